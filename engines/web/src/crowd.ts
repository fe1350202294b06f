// Many heads at once, with SIMD.

import { BASE64 } from './generated/crowd-bytes.js';
import * as wasm from './generated/crowd.js';
import type { HeadHome } from './head-home.js';
import type { Head } from './head.js';
import { Home } from './home.js';

/** So many are read, solved and written at a time, which keeps their nodes in the CPU's cache. */
const SQUAD = 32;

let home: HeadHome | undefined;

/** Solves its heads together, with the same results in any order. Give it to each as the `crowd` option. */
export class Crowd {
  /** @internal */
  readonly home = (home ??= new Home(wasm.initSync, BASE64, {
    Head: wasm.Head,
    Interests: wasm.Interests,
    Model: wasm.Model,
  }));
  readonly #wasm = new wasm.Crowd();
  #heads: Head[] = [];

  /** Advances each head by `dt` seconds. Call it after the clips. */
  update(dt: number): void {
    // A head that leaves on the way stays in this list, and does nothing.
    const heads = this.#heads;
    const count = heads.length;
    for (let index = 0; index < count; index++) heads[index].stand(dt);
    // No face has moved yet, so what a head sees of another does not depend on which is first.
    for (let index = 0; index < count; index++) heads[index].findTargets();
    for (let start = 0; start < count; start += SQUAD) {
      const end = Math.min(start + SQUAD, count);
      for (let index = start; index < end; index++) {
        heads[index].send();
        const { pending } = heads[index];
        if (pending) this.#wasm.add(pending);
      }
      this.#wasm.advance(dt);
      for (let index = start; index < end; index++) heads[index].receive();
    }
  }

  /** @internal */
  join(head: Head): void {
    this.#heads.push(head);
  }

  /** @internal */
  leave(head: Head): void {
    this.#heads = this.#heads.filter((other) => other !== head);
  }
}
