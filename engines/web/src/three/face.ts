// Finding the face of a three.js model.

import type { Object3D } from 'three';
import { type Face, detectFace } from '../adapter/face.js';
import { describe } from './model.js';

/** @param node A character's root, a node above that, or one of its skinned meshes. */
export function findFace(node: Object3D): Face | undefined {
  return detectFace(describe(node));
}
