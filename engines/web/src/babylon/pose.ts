// The joints of one head in Babylon.js, read and written together.

import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Binding, Motion } from '../adapter/character.js';
import type { Overlay } from '../adapter/overlay.js';
import { writeVector } from '../common.js';
import { type Part, placeOf, rotationOf, turnOf } from './joints.js';

export class Pose implements Binding {
  readonly overlays: Overlay[] = [];
  readonly #parts: Part[] = [];
  /** Where the numbers of each of those start in a pose. */
  readonly #overlayStarts: number[] = [];
  readonly #partStarts: number[] = [];
  readonly #spare: Quaternion;

  /** `spare` is room for the rotation of a part that keeps no quaternion. */
  constructor(spare: Quaternion) {
    this.#spare = spare;
  }

  /** Binds the ten numbers from `start`. */
  add(part: Part, motion: Motion, start: number): void {
    this.#parts.push(part);
    this.#partStarts.push(start);
    if (motion === 'carries') this.#lay(placeOf(part), start);
    if (motion !== 'none') this.#lay(turnOf(part), start + 3);
  }

  /** Most of the time is a wait for memory, and only in loops this short do the joints' waits overlap. */
  read(pose: Float32Array): void {
    const { overlays } = this;
    const parts = this.#parts;
    const starts = this.#partStarts;
    for (let at = 0; at < parts.length; at++) writeVector(parts[at].position, pose, starts[at]);
    for (let at = 0; at < parts.length; at++) writeVector(parts[at].scaling, pose, starts[at] + 7);
    for (let at = 0; at < parts.length; at++) {
      const turn = rotationOf(parts[at], this.#spare);
      pose[starts[at] + 3] = turn.x;
      pose[starts[at] + 4] = turn.y;
      pose[starts[at] + 5] = turn.z;
      pose[starts[at] + 6] = turn.w;
    }
    for (let at = 0; at < overlays.length; at++) overlays[at].read(pose, this.#overlayStarts[at]);
  }

  write(pose: Float32Array): void {
    const { overlays } = this;
    for (let at = 0; at < overlays.length; at++) overlays[at].write(pose, this.#overlayStarts[at]);
  }

  #lay(overlay: Overlay, start: number): void {
    this.overlays.push(overlay);
    this.#overlayStarts.push(start);
  }
}
