// A mesh's triangles, in a tree of boxes.

import type { Ball } from './ball.js';

/** The most triangles in a leaf. */
const LEAF = 8;

const placed = new Float64Array(6);

/** Writes the world's centre and half sizes for box `node`, which is two corners, under a matrix. */
function place(boxes: Float32Array, node: number, m: Float64Array, to: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    let centre = m[12 + axis];
    let half = 0;
    for (let own = 0; own < 3; own++) {
      const least = boxes[6 * node + own];
      const most = boxes[6 * node + own + 3];
      centre += 0.5 * m[4 * own + axis] * (most + least);
      half += 0.5 * Math.abs(m[4 * own + axis]) * (most - least);
    }
    to[axis] = centre;
    to[axis + 3] = half;
  }
}

/** Spreads ten bits out to every third place. */
function spread(bits: number): number {
  bits = (bits | (bits << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

/** It has one box until a ball first comes near, so distant scenery costs no tree. */
export class Hull {
  #positions: Float32Array;
  /** Three for each triangle. */
  #indices: Uint32Array;
  /** Each box is two corners. Box 0 is the root, and the children of `n` are `2n + 1` and `2n + 2`. */
  #boxes = new Float32Array(6);
  #leaf = Infinity;

  /** @param joint The joint that moves it, in a skinned mesh. */
  constructor(
    positions: Float32Array,
    indices: Uint32Array,
    readonly joint = -1,
  ) {
    [this.#positions, this.#indices] = [positions, indices];
    this.move(positions);
  }

  /** Takes new places for the same vertices. */
  move(positions: Float32Array): void {
    this.#positions = positions;
    this.#fit(0, 0, this.#indices.length / 3);
  }

  /** Writes its centre and half sizes in the world. */
  place(matrix: Float64Array, to: Float64Array): void {
    place(this.#boxes, 0, matrix, to);
  }

  sweep(ball: Ball, matrix: Float64Array): void {
    if (this.#leaf !== LEAF) this.#divide();
    this.#visit(ball, matrix, 0, 0, this.#indices.length / 3);
  }

  #visit(ball: Ball, matrix: Float64Array, node: number, from: number, to: number): void {
    if (ball.isHasty && ball.hasMet) return;
    place(this.#boxes, node, matrix, placed);
    if (!ball.meets(placed)) return;
    if (to - from > LEAF) {
      const middle = (from + to) >> 1;
      this.#visit(ball, matrix, 2 * node + 1, from, middle);
      this.#visit(ball, matrix, 2 * node + 2, middle, to);
      return;
    }
    for (let at = 3 * from; at < 3 * to; at++) {
      ball.setCorner(at % 3, this.#positions, 3 * this.#indices[at], matrix);
      if (at % 3 === 2) ball.roll();
    }
  }

  /** Sorts the triangles along a Morton curve, so that each run of them lies close together. */
  #divide(): void {
    const [positions, indices, box] = [this.#positions, this.#indices, this.#boxes];
    const count = indices.length / 3;
    const size = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
    const keys = new Float64Array(count).map((_, triangle) => {
      let code = 0;
      for (let axis = 0; axis < 3; axis++) {
        const share = (positions[3 * indices[3 * triangle] + axis] - box[axis]) / size;
        code |= spread(share * 1023) << axis;
      }
      return code * count + triangle;
    });
    keys.sort();
    this.#indices = indices.map((_, at) => indices[3 * (keys[(at / 3) | 0] % count) + (at % 3)]);
    this.#boxes = new Float32Array(6 * Math.ceil((4 * count) / LEAF));
    this.#leaf = LEAF;
    this.move(positions);
  }

  #fit(node: number, from: number, to: number): void {
    const boxes = this.#boxes;
    const isLeaf = to - from <= this.#leaf;
    if (!isLeaf) {
      this.#fit(2 * node + 1, from, (from + to) >> 1);
      this.#fit(2 * node + 2, (from + to) >> 1, to);
    }
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      if (isLeaf) {
        for (let at = 3 * from; at < 3 * to; at++) {
          // A vertex that is not a number passes neither test.
          const number = this.#positions[3 * this.#indices[at] + axis];
          if (number < least) least = number;
          if (number > most) most = number;
        }
      } else {
        least = Math.min(boxes[12 * node + 6 + axis], boxes[12 * node + 12 + axis]);
        most = Math.max(boxes[12 * node + 9 + axis], boxes[12 * node + 15 + axis]);
      }
      boxes[6 * node + axis] = least;
      boxes[6 * node + axis + 3] = most;
    }
  }
}

/** The vertices of a mesh's triangles, which without `indices` are all of them in order. */
export function trianglesOf(positions: Float32Array, indices?: ArrayLike<number>): Uint32Array {
  const all = indices?.length
    ? new Uint32Array(indices)
    : new Uint32Array(positions.length / 3).map((_, at) => at);
  return all.subarray(0, all.length - (all.length % 3));
}

/** A skinned mesh as rigid parts: each triangle goes with its first vertex's strongest joint. */
export function limbsOf(
  positions: Float32Array,
  triangles: Uint32Array,
  joints: ArrayLike<number>,
  weights: ArrayLike<number>,
): Hull[] {
  const limbs: (number[] | undefined)[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const first = 4 * triangles[at];
    let best = first;
    for (let it = first; it < first + 4; it++) if (weights[it] > weights[best]) best = it;
    (limbs[joints[best]] ??= []).push(triangles[at], triangles[at + 1], triangles[at + 2]);
  }
  return limbs.flatMap((limb = [], joint) => new Hull(positions, new Uint32Array(limb), joint));
}
