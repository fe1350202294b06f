// Finding the face of a Babylon.js model.

import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { type Face, detectFace } from '../adapter/face.js';
import { describe } from './model.js';

/** @param node A character's root, a node above that, or one of its skinned meshes. */
export function findFace(node: TransformNode): Face | undefined {
  return detectFace(describe(node));
}
