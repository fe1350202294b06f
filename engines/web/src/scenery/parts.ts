// The pieces of a scene that lie near the camera's lines of sight.

import type { Figure } from '../casts.js';
import type { Ball } from './ball.js';
import type { Hull } from './hull.js';

/** A rigid piece of what is drawn: a mesh, one of its instances, or one of its limbs. */
export class Part<Mesh> {
  mesh!: Mesh;
  hull!: Hull;
  instance = -1;
  figure: Figure | undefined = undefined;
  readonly matrix = new Float64Array(16);
  /** Its centre and half sizes in the world. */
  readonly box = new Float64Array(6);
}

/** A step's sweeps lie close together, so one search of the scene serves them all. */
export class Parts<Mesh> {
  /** The first `count` are near. */
  readonly all: Part<Mesh>[] = [];
  count = 0;
  /** Whose the next parts are. */
  mesh!: Mesh;
  figure: Figure | undefined = undefined;
  /** Two corners each: what is searched, and what this step's sweeps have crossed. */
  readonly #searched = new Float64Array(6);
  readonly #swept = new Float64Array(6);
  #isStale = true;

  /** Starts a step, whose sweeps will be near the last one's. */
  expire(): void {
    if (!this.#isStale) this.#search();
    this.#swept.fill(Infinity, 0, 3).fill(-Infinity, 3);
    this.#isStale = true;
  }

  /** Says whether the scene must be searched for this sweep. If so, it has been emptied. */
  lacks({ from, path, radius }: Ball): boolean {
    const swept = this.#swept;
    let isOutside = false;
    for (let axis = 0; axis < 3; axis++) {
      const start = axis === 0 ? from.x : axis === 1 ? from.y : from.z;
      const end = start + (axis === 0 ? path.x : axis === 1 ? path.y : path.z);
      swept[axis] = Math.min(swept[axis], start - radius, end - radius);
      swept[axis + 3] = Math.max(swept[axis + 3], start + radius, end + radius);
      isOutside ||= swept[axis] < this.#searched[axis];
      isOutside ||= swept[axis + 3] > this.#searched[axis + 3];
    }
    if (isOutside) this.#search();
    else if (!this.#isStale) return false;
    this.#isStale = false;
    this.count = 0;
    return true;
  }

  /** Adds a hull under the matrix `world`, after the one at `at` in `locals`, if there is one. */
  add(
    hull: Hull,
    world: ArrayLike<number>,
    locals?: ArrayLike<number>,
    at = 0,
    instance = -1,
  ): void {
    if (this.count === this.all.length) this.all.push(new Part());
    const part = this.all[this.count];
    const { matrix, box } = part;
    for (let column = 0; column < 16; column += 4) {
      for (let row = 0; row < 3; row++) {
        matrix[column + row] = locals
          ? world[row] * locals[at + column] +
            world[row + 4] * locals[at + column + 1] +
            world[row + 8] * locals[at + column + 2] +
            (column === 12 ? world[row + 12] : 0)
          : world[column + row];
      }
    }
    hull.place(matrix, box);
    for (let axis = 0; axis < 3; axis++) {
      if (!(box[axis] + box[axis + 3] >= this.#searched[axis])) return;
      if (!(box[axis] - box[axis + 3] <= this.#searched[axis + 3])) return;
    }
    part.mesh = this.mesh;
    part.figure = this.figure;
    part.hull = hull;
    part.instance = instance;
    this.count++;
  }

  /** Takes what has been swept, with room for it to move. */
  #search(): void {
    const swept = this.#swept;
    const room = 0.2 * Math.max(swept[3] - swept[0], swept[4] - swept[1], swept[5] - swept[2]);
    for (let at = 0; at < 6; at++) this.#searched[at] = swept[at] + (at < 3 ? -room : room);
  }
}
