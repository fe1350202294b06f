// The joints of one head in Babylon.js, read and written together.

import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Binding, Motion } from '../adapter/character.js';
import type { Layer } from '../adapter/layer.js';
import { writeVector } from '../common.js';
import { type Part, placeOf, rotationOf, turnOf } from './joints.js';
import { writeTurn } from './quaternion.js';

interface Joint {
  readonly part: Part;
  /** Where its ten numbers are in a pose. */
  readonly start: number;
  readonly place: Layer | undefined;
  readonly turn: Layer | undefined;
}

export class Pose implements Binding {
  readonly #joints: Joint[] = [];
  readonly #spare: Quaternion;

  /** `spare` is room for the rotation of a part that keeps no quaternion. */
  constructor(spare: Quaternion) {
    this.#spare = spare;
  }

  get layers(): Layer[] {
    return this.#joints.flatMap(({ place, turn }) => [place ?? [], turn ?? []].flat());
  }

  add(part: Part, motion: Motion, start: number): void {
    const place = motion === 'carries' ? placeOf(part) : undefined;
    this.#joints.push({ part, start, place, turn: motion === 'none' ? undefined : turnOf(part) });
  }

  /** Most of the time is a wait for memory, and in short loops the joints' waits overlap. */
  read(pose: Float32Array): void {
    for (const { part, start } of this.#joints) {
      writeVector(part.position, pose, start);
      writeVector(part.scaling, pose, start + 7);
    }
    for (const { part, start, place, turn } of this.#joints) {
      place?.read(pose, start);
      if (turn) turn.read(pose, start + 3);
      else writeTurn(rotationOf(part, this.#spare), pose, start + 3);
    }
  }

  write(pose: Float32Array): void {
    for (const { start, place, turn } of this.#joints) {
      place?.write(pose, start);
      turn?.write(pose, start + 3);
    }
  }
}
