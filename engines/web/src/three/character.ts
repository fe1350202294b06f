// A three.js model, as a head needs it.

import type { Mesh, Object3D } from 'three';
import { type Character, STILL } from '../adapter/character.js';
import type { Tree } from '../adapter/tree.js';
import { jointOf, morphOf } from './joints.js';
import { describe } from './model.js';

export interface ThreeCharacter extends Character<Object3D> {
  readonly tree: Tree<Object3D>;
}

export function characterOf(node: Object3D, rest?: (node: Object3D) => number[]): ThreeCharacter {
  const described = describe(node, rest);
  const { nodes } = described.tree;
  const [root] = nodes;
  const meshes = [...described.tree.meshes.keys()] as Mesh[];
  return {
    ...described,
    root,
    joint: (index, motion) => (index === 0 ? STILL : jointOf(nodes[index], motion)),
    morph: (mesh, target) => morphOf(meshes[mesh], target),
    // A character may be taken out of the scene and put back, so it is never gone.
    place(body) {
      root.updateWorldMatrix(true, false);
      body.set(root.matrixWorld.elements);
      return true;
    },
  };
}
