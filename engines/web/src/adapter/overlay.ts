// Our turn, laid over what an engine's clips and its game wrote, in such a way that they get their own back.

/** One property in an engine: a rotation, a position or a weight. All heads on it share one. */
export abstract class Overlay {
  /** The value without us, to every bit. */
  protected readonly own: number[];
  readonly #ours: number[];
  readonly #found: number[];
  /** Lifted, ours is off for a while, and goes back unless the own value changes. */
  #state: 'off' | 'on' | 'lifted' = 'off';

  constructor(size: number) {
    const numbers = (): number[] => Array.from({ length: size }, () => NaN);
    [this.own, this.#ours, this.#found] = [numbers(), numbers(), numbers()];
  }

  protected abstract get(to: number[]): void;
  protected abstract set(from: readonly number[]): void;

  /** Gives the value without us. */
  read(to: Float32Array | Float64Array, at: number): void {
    this.#refresh();
    const { own } = this;
    for (let index = 0; index < own.length; index++) to[at + index] = own[index];
  }

  /** Shows a value. If that is the one that `read` gave, the engine has its own again. */
  write(from: Float32Array, at: number): void {
    const { own } = this;
    const ours = this.#ours;
    let isOwn = true;
    for (let index = 0; index < own.length; index++) {
      ours[index] = from[at + index];
      isOwn &&= ours[index] === Math.fround(own[index]);
    }
    if (!isOwn) this.show(ours);
    else if (this.#state === 'on') this.set(own);
    this.#state = isOwn ? 'off' : 'on';
  }

  /** Takes what the engine has made of our other writes as ours too. */
  adopt(): void {
    this.get(this.#ours);
    this.#state = 'on';
  }

  /** Gives the engine its own value. It says whether ours was on. */
  lift(): boolean {
    if (this.#state !== 'on' || this.#refresh()) return false;
    this.set(this.own);
    this.#state = 'lifted';
    return true;
  }

  /** Undoes `lift`, unless the value has been written since. */
  putBack(): void {
    if (this.#state !== 'lifted' || this.#refresh()) return;
    this.set(this.#ours);
    this.#state = 'on';
  }

  /**
   * For a copy that the engine took of the value while ours was on: calls `mend` with the own value
   * showing, if `isCopy` holds with ours showing.
   */
  mendCopy(isCopy: () => boolean, mend: () => void): void {
    if (this.#state !== 'on') return;
    const now = this.#found;
    this.get(now);
    this.set(this.#ours);
    if (isCopy()) {
      this.set(this.own);
      mend();
    }
    this.set(now);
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

  /** Writes a value of ours, which it may change. */
  protected show(ours: number[]): void {
    this.set(ours);
  }

  /** Makes the own value of one that someone else has written. */
  protected take(found: readonly number[]): void {
    for (let index = 0; index < found.length; index++) this.own[index] = found[index];
  }

  /** It says whether someone else has written a value. */
  #refresh(): boolean {
    const found = this.#found;
    this.get(found);
    if (areEqual(found, this.#state === 'on' ? this.#ours : this.own)) return false;
    this.take(found);
    this.#state = 'off';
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

function areEqual(one: readonly number[], other: readonly number[]): boolean {
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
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
