// Our turn, laid over what an engine's clips and its game wrote, in such a way that they get their own back.

/** Ours on one property in an engine: a rotation, a position or a weight. All heads on it share one. */
export abstract class Layer {
  abstract get isOn(): boolean;

  /** Gives the value without us. */
  abstract read(to: Float32Array, at: number): void;

  /** Shows a value. If that is the one that `read` gave, the engine has its own again. */
  abstract write(from: Float32Array, at: number): void;

  /** Gives the engine its own value. It says whether ours was on. */
  abstract lift(): boolean;

  /** Undoes `lift`, unless the value has been written since. */
  abstract putBack(): void;

  /**
   * For a copy that the engine took of the value while ours was on: calls `mend` with the own value
   * showing, if `isCopy` holds with ours showing.
   */
  abstract mendCopy(isCopy: () => boolean, mend: () => void): void;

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
}

/** Lifted, ours is off for a while, and goes back unless the own value changes. */
export type State = 'off' | 'on' | 'lifted';

/** Layers that are made in turn keep their numbers side by side, where they are read much sooner. */
const PAGE = 1024;
let page: number[] = [];

/** Gives an array, and the index from which so many of its numbers are the caller's. */
export function roomFor(count: number): [number[], number] {
  if (page.length >= PAGE) page = [];
  for (let index = 0; index < count; index++) page.push(NaN);
  return [page, page.length - count];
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

const layers = new WeakMap<object, Map<string | number, Layer>>();

/** The one layer on a property of an object. */
export function layerOn<It extends Layer>(
  object: object,
  key: string | number,
  make: () => It,
): It {
  const all = layers.get(object) ?? new Map<string | number, Layer>();
  const layer = (all.get(key) as It | undefined) ?? make();
  layers.set(object, all.set(key, layer));
  return layer;
}

export function layersOn(object: object): Layer[] {
  return [...(layers.get(object)?.values() ?? [])];
}

/** Runs `read` on an object as its clips left it. */
export function withoutLayers<Result>(object: object, read: () => Result): Result {
  const lifted = layersOn(object).filter((layer) => layer.lift());
  const result = read();
  for (const layer of lifted) layer.putBack();
  return result;
}
