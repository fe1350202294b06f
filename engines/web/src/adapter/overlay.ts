// Our turn, laid over what an engine's clips and its game wrote, in such a way that they get their own back.

/** What the engine has just been found to hold. */
const found = [NaN, NaN, NaN, NaN];

/** Overlays that are made in turn keep their values side by side, where they are read much sooner. */
const PAGE = 1024;
let page: number[] = [];

/** One property in an engine: a rotation, a position or a weight. All heads on it share one. */
export abstract class Overlay {
  protected readonly values: number[];
  /** Where `values` has the value without us, to every bit, and where it has ours. */
  protected readonly own: number;
  protected readonly ours: number;
  readonly #size: number;
  /** Lifted, ours is off for a while, and goes back unless the own value changes. */
  #state: 'off' | 'on' | 'lifted' = 'off';

  constructor(size: number) {
    if (page.length >= PAGE) page = [];
    [this.values, this.own, this.ours, this.#size] = [page, page.length, page.length + size, size];
    for (let index = 0; index < 2 * size; index++) page.push(NaN);
  }

  protected abstract get(to: number[], at: number): void;
  protected abstract set(from: readonly number[], at: number): void;

  get isOn(): boolean {
    return this.#state === 'on';
  }

  /** Gives the value without us. */
  read(to: Float32Array, at: number): void {
    this.#refresh();
    const { values, own } = this;
    for (let index = 0; index < this.#size; index++) to[at + index] = values[own + index];
  }

  /** Shows a value. If that is the one that `read` gave, the engine has its own again. */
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

  /** Gives the engine its own value. It says whether ours was on. */
  lift(): boolean {
    if (this.#state !== 'on' || this.#refresh()) return false;
    this.showOwn();
    this.#state = 'lifted';
    return true;
  }

  /** Undoes `lift`, unless the value has been written since. */
  putBack(): void {
    if (this.#state !== 'lifted' || this.#refresh()) return;
    this.set(this.values, this.ours);
    this.#state = 'on';
  }

  /**
   * For a copy that the engine took of the value while ours was on: calls `mend` with the own value
   * showing, if `isCopy` holds with ours showing.
   */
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

  /** Makes a method of one object see the value without us, in the calls that `when` picks. */
  hideFrom(object: object, method: string, when: (first: unknown) => boolean = () => true): void {
    wrap(object, method, (call, first) => {
      if (!when(first) || !this.lift()) return call();
      try {
        return call();
      } finally {
        this.putBack();
      }
    });
  }

  /** The same for a method whose caller goes on to read the value. Ours stays lifted. */
  liftAt(object: object, method: string): void {
    wrap(object, method, (call) => (this.lift(), call()));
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

/** Changes a method of one object, and of no other of its class. */
function wrap(
  object: object,
  method: string,
  around: (call: () => unknown, first: unknown) => unknown,
): void {
  const inner = Reflect.get(object, method) as ((...given: unknown[]) => unknown) | undefined;
  const value = (...given: unknown[]): unknown =>
    around(() => inner?.apply(object, given), given[0]);
  if (inner) Object.defineProperty(object, method, { value, configurable: true, writable: true });
}

const overlays = new WeakMap<object, Map<string | number, Overlay>>();

/** The one overlay on a property of an object. */
export function overlayOn(object: object, key: string | number, make: () => Overlay): Overlay {
  const all = overlays.get(object) ?? new Map<string | number, Overlay>();
  const overlay = all.get(key) ?? make();
  overlays.set(object, all.set(key, overlay));
  return overlay;
}

export function overlaysOn(object: object): Overlay[] {
  return [...(overlays.get(object)?.values() ?? [])];
}

/** Runs `read` on an object as its clips left it. */
export function withoutOverlays<Result>(object: object, read: () => Result): Result {
  const lifted = overlaysOn(object).filter((overlay) => overlay.lift());
  const result = read();
  for (const overlay of lifted) overlay.putBack();
  return result;
}
