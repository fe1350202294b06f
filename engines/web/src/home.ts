import { inflateSync } from './inflate.js';

type Start = (options: { module: BufferSource }) => { memory: WebAssembly.Memory };

/** @internal A running WebAssembly module. A fight or a head lives in one. */
export class Home<Classes> {
  readonly classes: Classes;
  readonly #memory: WebAssembly.Memory;
  #floats = new Float32Array();
  #doubles = new Float64Array();

  constructor(start: Start, base64: string, classes: Classes) {
    const deflated = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    this.#memory = start({ module: inflateSync(deflated) }).memory;
    this.classes = classes;
  }

  /** All of its memory. Any call into the module may make that grow, so ask again after each. */
  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.#memory.buffer);
    return this.#floats;
  }

  /** The same memory. */
  get doubles(): Float64Array {
    if (this.#doubles.length === 0) this.#doubles = new Float64Array(this.#memory.buffer);
    return this.#doubles;
  }
}
