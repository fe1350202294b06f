// A layer on a property that is a few numbers, which are changed in place.

import { Layer, type State, roomFor } from './layer.js';

/** What the engine has just been found to hold. */
const found = [NaN, NaN, NaN, NaN];

export abstract class Overlay extends Layer {
  protected readonly values: number[];
  /** Where `values` has the value without us, to every bit, and where it has ours. */
  protected readonly own: number;
  protected readonly ours: number;
  readonly #size: number;
  #state: State = 'off';

  constructor(size: number) {
    super();
    [this.values, this.own] = roomFor(2 * size);
    [this.ours, this.#size] = [this.own + size, size];
  }

  protected abstract get(to: number[], at: number): void;
  protected abstract set(from: readonly number[], at: number): void;

  get isOn(): boolean {
    return this.#state === 'on';
  }

  read(to: Float32Array, at: number): void {
    this.#refresh();
    const { values, own } = this;
    for (let index = 0; index < this.#size; index++) to[at + index] = values[own + index];
  }

  write(from: Float32Array, at: number): void {
    const { values, own, ours } = this;
    let isOwn = true;
    for (let index = 0; index < this.#size; index++) {
      values[ours + index] = from[at + index];
      isOwn &&= from[at + index] === Math.fround(values[own + index]);
    }
    if (!isOwn) this.show();
    else if (this.#state === 'on') this.showOwn();
    this.#state = isOwn ? 'off' : 'on';
  }

  /** Takes what the engine has made of our other writes as ours too. */
  adopt(): void {
    this.get(this.values, this.ours);
    this.#state = 'on';
  }

  lift(): boolean {
    if (this.#state !== 'on' || this.#refresh()) return false;
    this.showOwn();
    this.#state = 'lifted';
    return true;
  }

  putBack(): void {
    if (this.#state !== 'lifted' || this.#refresh()) return;
    this.set(this.values, this.ours);
    this.#state = 'on';
  }

  mendCopy(isCopy: () => boolean, mend: () => void): void {
    if (this.#state !== 'on') return;
    const now = [...found];
    this.get(now, 0);
    this.set(this.values, this.ours);
    if (isCopy()) {
      this.showOwn();
      mend();
    }
    this.set(now, 0);
  }

  /** Writes ours, which it may change. */
  protected show(): void {
    this.set(this.values, this.ours);
  }

  /** Writes the value without us. */
  protected showOwn(): void {
    this.set(this.values, this.own);
  }

  /** Hears that the own value is one that someone else has just written. */
  protected taken(): void {}

  /** It says whether someone else has written a value. */
  #refresh(): boolean {
    const { values, own } = this;
    const size = this.#size;
    const last = this.#state === 'on' ? this.ours : own;
    this.get(found, 0);
    let isSame = true;
    for (let index = 0; index < size; index++) isSame &&= found[index] === values[last + index];
    if (isSame) return false;
    for (let index = 0; index < size; index++) values[own + index] = found[index];
    this.#state = 'off';
    this.taken();
    return true;
  }
}
