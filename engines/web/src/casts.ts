// The game's scenery as the module meets it: sweeps go out, and hits come back under lasting ids.

import { Numbers, type Vector, readVector } from './common.js';
import type { Home } from './home.js';

/** A ball to move through the scenery. Each cast is given the same object. */
export interface Sweep {
  readonly from: Readonly<Vector>;
  readonly to: Readonly<Vector>;
  readonly radius: number;
  /**
   * Reports something that the ball touches, in any order. Never report a fighter.
   * @param thing What is drawn, such as a mesh, or any other name for it. It comes back in `fades`.
   * @param fraction How far the ball got, from 0 to 1.
   * @param instance Which of a mesh's instances it is, if it has them.
   */
  hit(thing: unknown, fraction: number, instance?: number): void;
}

/** The game's own collision query. It may not call the fight. */
export type Cast = (sweep: Sweep) => void;

/** A piece of scenery that is in the way. */
export interface Occluder {
  /** A mesh, what a cast reported, or a stage's own piece, such as `'wall 0'` or `'pillar 2'`. */
  readonly thing: unknown;
  /** Which of a mesh's instances it is, or -1. */
  readonly instance: number;
}

export interface Fade extends Occluder {
  /** From 0, for solid, to 1. */
  readonly weight: number;
  /** What to multiply its alpha by. */
  readonly opacity: number;
}

/** The meshes of a character, which fade as one. */
export class Figure {
  readonly meshes: unknown[] = [];
  count = 0;
  /** The last sweep that met it. */
  sweep = -1;
  #search = -1;

  /** The first mesh of each search of the scene starts the list again. */
  add(mesh: unknown, search: number): void {
    if (search !== this.#search) this.count = 0;
    this.#search = search;
    this.meshes[this.count++] = mesh;
  }
}

interface Known extends Occluder {
  readonly id: number;
  isUsed: boolean;
}

/** The numbers of a sweep, and the most hits that follow them. The module has the same two. */
const [SWEEP, MOST_HITS] = [7, 32];
/** How many things it knows before it forgets those that it has not met again. */
const REMEMBERED = 1024;

/** @internal */
export class Caster implements Sweep {
  readonly from = new Numbers();
  readonly to = new Numbers();
  radius = NaN;
  /** That of the next hit. As an argument, V8 might allocate it. */
  fraction = NaN;
  fading: Cast | undefined;
  solid: Cast | undefined;
  /** What a cast has thrown. It must not unwind the module. */
  error: unknown;

  readonly #home: Home<unknown>;
  readonly #byThing = new Map<unknown, Map<number, Known>>();
  readonly #byId = new Map<number, Known>();
  #lastId = 0;
  /** Each hit's fraction and id, and room for one more. */
  readonly #hits = new Float64Array(2 * MOST_HITS + 2);
  #count = 0;

  constructor(home: Home<unknown>) {
    this.#home = home;
  }

  /** The module calls this with the place of a sweep. It gives the number of hits. */
  cast(at: number, isSolid: boolean): number {
    readVector(this.#home.doubles, at, this.from);
    readVector(this.#home.doubles, at + 3, this.to);
    this.radius = this.#home.doubles[at + 6];
    this.#count = 0;
    try {
      (isSolid ? this.solid : this.fading)?.(this);
    } catch (error) {
      this.error = error;
    }
    const numbers = this.#home.doubles;
    for (let it = 0; it < 2 * this.#count; it++) numbers[at + SWEEP + it] = this.#hits[it];
    return this.#count;
  }

  hit(thing: unknown, fraction: number, instance = -1): void {
    this.fraction = fraction;
    this.keep(thing, instance);
  }

  /** A stage's own pieces have negative ids: odd for walls, and even for pillars. */
  find(id: number): Occluder | undefined {
    const known = this.#byId.get(id);
    if (known) known.isUsed = true;
    if (known || id >= 0) return known;
    return this.#learn(`${id % 2 ? 'wall' : 'pillar'} ${(-id - 1) >> 1}`, -1, id);
  }

  /** Keeps a hit at `fraction`, in place of the farthest if there are too many. */
  keep(thing: unknown, instance: number): void {
    const hits = this.#hits;
    const last = 2 * this.#count;
    hits[last] = this.fraction;
    if (!(hits[last] >= 0 && hits[last] <= 1)) return;
    const known = this.#byThing.get(thing)?.get(instance) ?? this.#learn(thing, instance);
    known.isUsed = true;
    hits[last + 1] = known.id;
    if (this.#count < MOST_HITS) {
      this.#count++;
      return;
    }
    let farthest = last;
    for (let at = 0; at < last; at += 2) if (hits[at] > hits[farthest]) farthest = at;
    hits.copyWithin(farthest, last);
  }

  #learn(thing: unknown, instance: number, id = ++this.#lastId): Known {
    if (id % REMEMBERED === 0) this.#forget();
    const known = { thing, instance, id, isUsed: true };
    this.#byId.set(id, known);
    const instances = this.#byThing.get(thing) ?? new Map<number, Known>();
    this.#byThing.set(thing, instances.set(instance, known));
    return known;
  }

  #forget(): void {
    for (const known of this.#byId.values()) {
      if (!known.isUsed) {
        const instances = this.#byThing.get(known.thing);
        instances?.delete(known.instance);
        if (instances?.size === 0) this.#byThing.delete(known.thing);
        this.#byId.delete(known.id);
      }
      known.isUsed = false;
    }
  }
}

class Listed implements Fade {
  thing: unknown = undefined;
  instance = -1;
  weight = NaN;
  opacity = NaN;
}

/** @internal A list of fades that keeps its objects, and the same array while its length stays. */
export class FadeList {
  readonly #pool: Listed[] = [];
  /** An array for each length, as V8 frees and allocates the store of one that changes. */
  readonly #lists: (readonly Listed[] | undefined)[] = [];

  /** Reads `count` of: an id, a weight and an opacity. */
  read(caster: Caster, numbers: Float64Array, at: number, count: number): readonly Fade[] {
    let length = 0;
    for (const end = at + 3 * count; at < end; at += 3) {
      const found = caster.find(numbers[at] | 0);
      if (!found) continue;
      const figure = found.thing instanceof Figure ? found.thing : undefined;
      for (let index = 0; index < (figure?.count ?? 1); index++) {
        const fade = (this.#pool[length++] ??= new Listed());
        fade.thing = figure ? figure.meshes[index] : found.thing;
        fade.instance = found.instance;
        fade.weight = numbers[at + 1];
        fade.opacity = numbers[at + 2];
      }
    }
    return (this.#lists[length] ??= this.#pool.slice(0, length));
  }
}
