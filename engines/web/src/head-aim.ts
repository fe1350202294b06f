// What a head looks at, on its way to the module.

import { Numbers, type Vector } from './common.js';

/** @internal The kinds of aim. With the last, the module keeps what it has. */
export const [NOTHING, CAMERA, POINT, DIRECTION, KEPT] = [0, 1, 2, 3, 4];

/** @internal Whether a target can be looked at. One that is hidden may come back. */
export type Presence = 'there' | 'hidden' | 'gone';

/** @internal It takes eight of a module's numbers. */
export class Aim {
  kind = NOTHING;
  id = 0;
  /** The identity of the character whose face it is, or -1. */
  owner = -1;
  readonly position = new Numbers();
  readonly forward = new Numbers();

  set(kind: number, id: number, position: Readonly<Vector>, forward = position): void {
    this.kind = kind;
    this.id = id & 0xffff;
    this.owner = -1;
    copyVector(position, this.position);
    copyVector(forward, this.forward);
  }

  /** The module's numbers are 32-bit, so its positions are from an `origin` that is near. */
  write(to: Float32Array, at: number, origin: Readonly<Vector>): void {
    const { position, forward } = this;
    to[at] = this.kind;
    to[at + 1] = this.id;
    to[at + 2] = position.x - origin.x;
    to[at + 3] = position.y - origin.y;
    to[at + 4] = position.z - origin.z;
    to[at + 5] = forward.x;
    to[at + 6] = forward.y;
    to[at + 7] = forward.z;
  }
}

/** @internal */
export function copyVector(from: Readonly<Vector>, to: Vector): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

/** @internal */
export function isVector(it: object): it is Vector {
  return typeof it === 'object' && 'x' in it && 'y' in it && 'z' in it;
}

/** @internal Numbers objects in the order that it meets them, from `first` and within 16 bits. */
export class Ids {
  readonly #known = new WeakMap<object, number>();
  #count = 0;

  constructor(readonly first: number) {}

  of(object: object): number {
    let id = this.#known.get(object);
    if (id === undefined) {
      id = this.first + (this.#count++ % (0xffff - this.first));
      this.#known.set(object, id);
    }
    return id;
  }
}
