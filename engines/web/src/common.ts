// What both systems use.

/** A point or a direction. Babylon.js's and three.js's vectors are these. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A rotation, as a unit quaternion. */
export interface Rotation extends Vector {
  w: number;
}

/**
 * @internal A plain `{ x, y, z }` shares its shape with the game's own, whose fields may hold
 * anything. Each number that is stored in one is then allocated.
 */
export class Numbers implements Vector {
  x = NaN;
  y = NaN;
  z = NaN;
}

/** A debug line in the scene's space. Its colour is red, green and blue in sRGB, and opacity. */
export interface Line {
  readonly from: Vector;
  readonly to: Vector;
  readonly color: readonly [number, number, number, number];
}

/** @internal Ten numbers make each: its two ends, and its colour. */
export function linesOf(numbers: ArrayLike<number>): Line[] {
  const point = (at: number): Vector => ({
    x: numbers[at],
    y: numbers[at + 1],
    z: numbers[at + 2],
  });
  return Array.from({ length: numbers.length / 10 }, (_, index) => {
    const at = 10 * index;
    const color = [numbers[at + 6], numbers[at + 7], numbers[at + 8], numbers[at + 9]] as const;
    return { from: point(at), to: point(at + 3), color };
  });
}

/** Hears of what goes wrong in the middle of a frame, once for each cause. The game goes on. */
export type FaultHandler = (fault: Error) => void;

/** @internal */
export function warn(fault: Error): void {
  console.warn(`rig-web: ${fault.message}`);
}

/** @internal */
export function readVector(from: ArrayLike<number>, at: number, to: Vector): void {
  to.x = from[at];
  to.y = from[at + 1];
  to.z = from[at + 2];
}

/** @internal */
export function writeVector(
  from: Readonly<Vector>,
  to: Float32Array | Float64Array,
  at: number,
): void {
  to[at] = from.x;
  to[at + 1] = from.y;
  to[at + 2] = from.z;
}
