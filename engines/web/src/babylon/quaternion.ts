// Between quaternions and arrays, which Babylon.js's own methods do only in its later versions.

import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';

export function readTurn(from: ArrayLike<number>, at: number, to: Quaternion): Quaternion {
  to.x = from[at];
  to.y = from[at + 1];
  to.z = from[at + 2];
  to.w = from[at + 3];
  return to;
}

export function writeTurn(from: Quaternion, to: Float32Array | number[], at: number): void {
  to[at] = from.x;
  to[at + 1] = from.y;
  to[at + 2] = from.z;
  to[at + 3] = from.w;
}

export function isTurn({ x, y, z, w }: Quaternion, values: readonly number[], at: number): boolean {
  return x === values[at] && y === values[at + 1] && z === values[at + 2] && w === values[at + 3];
}
