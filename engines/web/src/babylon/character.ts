// A Babylon.js model, as a head needs it.

import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { type Character, type Handle, STILL } from '../adapter/character.js';
import type { Overlay } from '../adapter/overlay.js';
import { type Part, influenceOf, placeOf, rotationOf, turnOf } from './joints.js';
import { describe } from './model.js';

export interface BabylonCharacter extends Character<TransformNode> {
  /** Those of the joints and the morph targets that have been asked for. */
  readonly overlays: readonly Overlay[];
}

export function characterOf(node: TransformNode): BabylonCharacter {
  const described = describe(node);
  const { root, tree, targets, isMirrored } = described;
  const used: Part[] = [root];
  const overlays: Overlay[] = [];
  return {
    ...described,
    overlays,
    joint(index, isMoved) {
      const part = tree.nodes[index];
      used.push(part);
      if (index === 0 || !isMoved) return index === 0 ? STILL : readOnly(part);
      const [place, turn] = [placeOf(part), turnOf(part)];
      overlays.push(place, turn);
      return {
        read(pose, at) {
          place.read(pose, at);
          turn.read(pose, at + 3);
          part.scaling.toArray(pose, at + 7);
        },
        write(pose, at) {
          place.write(pose, at);
          turn.write(pose, at + 3);
        },
      };
    },
    morph: (mesh, index) => overlays[overlays.push(influenceOf(targets[mesh][index])) - 1],
    place(body) {
      if (used.some(isDisposed)) return false;
      body.set(root.computeWorldMatrix(true).m);
      for (let index = 0; isMirrored && index < 3; index++) body[index] = -body[index];
      return true;
    },
  };
}

function readOnly(part: Part): Handle {
  const spare = part.rotation.toQuaternion();
  return {
    read(pose, at) {
      part.position.toArray(pose, at);
      rotationOf(part, spare).toArray(pose, at + 3);
      part.scaling.toArray(pose, at + 7);
    },
    write() {},
  };
}

function isDisposed(part: Part): boolean {
  return part.isDisposed();
}
