// A Babylon.js model, as a head needs it.

import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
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
    joint(index, motion) {
      const part = tree.nodes[index];
      used.push(part);
      if (index === 0) return STILL;
      const turn = motion === 'none' ? undefined : turnOf(part);
      const place = motion === 'carries' ? placeOf(part) : undefined;
      overlays.push(...[turn ?? [], place ?? []].flat());
      return new JointHandle(part, turn, place);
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

class JointHandle implements Handle {
  readonly #spare: Quaternion;

  constructor(
    readonly part: Part,
    readonly turn: Overlay | undefined,
    readonly place: Overlay | undefined,
  ) {
    this.#spare = part.rotation.toQuaternion();
  }

  read(pose: Float32Array, at: number): void {
    const { part, turn, place } = this;
    if (place) place.read(pose, at);
    else part.position.toArray(pose, at);
    if (turn) turn.read(pose, at + 3);
    else rotationOf(part, this.#spare).toArray(pose, at + 3);
    part.scaling.toArray(pose, at + 7);
  }

  write(pose: Float32Array, at: number): void {
    this.place?.write(pose, at);
    this.turn?.write(pose, at + 3);
  }
}

function isDisposed(part: Part): boolean {
  return part.isDisposed();
}
