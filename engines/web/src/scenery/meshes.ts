// Sweeps through whatever a scene draws.

import { type Caster, Figure } from '../casts.js';
import type { Subject } from '../fight-types.js';
import { Ball } from './ball.js';
import { type Part, Parts } from './parts.js';

/** All of a scene's meshes, none, or those that pass a test. */
export type Choice<Mesh> = boolean | ((mesh: Mesh) => boolean);

/** What sweeping needs of an engine. */
export interface MeshEngine<Node, Mesh> {
  parent(node: Node): Node | null | undefined;
  /** Offers each mesh that is drawn to `enter`, and adds the parts of those that it takes. */
  search(meshes: Meshes<Node, Mesh>): void;
  /** 1 if only anticlockwise triangles are drawn, in a right-handed view; -1 if only the rest; or 0. */
  side(mesh: Mesh): number;
}

/** How far beyond its end a sweep looks for the far side of what it has entered, in its own lengths. */
const BEYOND = 3;

export class Meshes<Node, Mesh> {
  readonly parts = new Parts<Mesh>();
  /** The subjects' nodes and the camera. Nothing that hangs from them is scenery. */
  readonly exempt = new Set<Node>();
  subjects: readonly Subject[] = [];
  fading: Choice<Mesh> = true;
  solid: Choice<Mesh> = false;

  readonly #engine: MeshEngine<Node, Mesh>;
  readonly #ball = new Ball();
  /** The character that each skin and each joint belongs to. */
  readonly #figures = new WeakMap<object, Figure>();
  #searches = 0;
  #sweeps = 0;

  constructor(engine: MeshEngine<Node, Mesh>) {
    this.#engine = engine;
  }

  /** The character that a skin moves. Skins that share a joint are one's. */
  figureOf<Skin extends object>(skin: Skin, jointsOf: (skin: Skin) => readonly object[]): Figure {
    return this.#figures.get(skin) ?? this.#meet([skin, ...jointsOf(skin)]);
  }

  /** Says whether a mesh is scenery. If so, the next parts are its. */
  enter(mesh: Mesh & Node, figure?: Figure): boolean {
    for (let node: Node | null | undefined = mesh; node; node = this.#engine.parent(node)) {
      if (this.exempt.has(node)) return false;
      figure ??= this.#figures.get(node);
    }
    figure?.add(mesh, this.#searches);
    this.parts.mesh = mesh;
    this.parts.figure = figure;
    return true;
  }

  /** @internal */
  sweep(sweep: Caster, isSolid: boolean): void {
    const { from, to } = sweep;
    const { parts } = this;
    const ball = this.#ball;
    ball.path.x = to.x - (ball.from.x = from.x);
    ball.path.y = to.y - (ball.from.y = from.y);
    ball.path.z = to.z - (ball.from.z = from.z);
    ball.radius = sweep.radius;
    if (parts.lacks(ball)) {
      this.#searches++;
      this.#engine.search(this);
    }
    // Distance matters only to keep out, and to find a floor, which is by a sweep straight down.
    ball.isHasty = !isSolid && (ball.path.x !== 0 || ball.path.z !== 0);
    this.#sweeps = (this.#sweeps + 1) & 0xfffffff;
    for (let index = 0; index < parts.count; index++) {
      const part = parts.all[index];
      const { figure } = part;
      ball.reach = 1;
      if (figure?.sweep === this.#sweeps && ball.isHasty) continue;
      if (!ball.meets(part.box) || !this.#isChosen(part, isSolid)) continue;
      if (!this.#strikes(part, 0, 1) || (isSolid && !ball.hasHit)) continue;
      if (figure) figure.sweep = this.#sweeps;
      sweep.fraction = ball.hasHit ? ball.reach : 0;
      if (this.#isWorn(part) || (ball.isHasty && !figure && !this.#isSeen(part))) continue;
      sweep.keep(figure ?? part.mesh, part.instance);
    }
  }

  #meet(keys: object[]): Figure {
    const figure = keys.map((key) => this.#figures.get(key)).find(Boolean) ?? new Figure();
    for (const key of keys) this.#figures.set(key, figure);
    return figure;
  }

  /** A passer-by is solid only if a test says so. */
  #isChosen({ mesh, figure }: Part<Mesh>, isSolid: boolean): boolean {
    const { solid, fading } = this;
    if (typeof solid === 'function' ? solid(mesh) : solid && !figure) return isSolid;
    return !isSolid && (typeof fading === 'function' ? fading(mesh) : fading);
  }

  #strikes(part: Part<Mesh>, side: number, reach: number): boolean {
    const ball = this.#ball;
    ball.side = side;
    ball.reach = reach;
    ball.hasHit = ball.hasTouched = false;
    part.hull.sweep(ball, part.matrix);
    return ball.hasMet;
  }

  /**
   * Whether it has a side for the camera to see. A room whose walls face inward has none, but a
   * thick wall that the camera is inside does.
   */
  #isSeen(part: Part<Mesh>): boolean {
    const side = this.#engine.side(part.mesh);
    if (side === 0) return true;
    const m = part.matrix;
    const determinant =
      m[0] * (m[5] * m[10] - m[6] * m[9]) +
      m[1] * (m[6] * m[8] - m[4] * m[10]) +
      m[2] * (m[4] * m[9] - m[5] * m[8]);
    return this.#strikes(part, determinant < 0 ? -side : side, BEYOND);
  }

  /** Whether it is a subject's own model, which the game moves apart from the subject's node. */
  #isWorn(part: Part<Mesh>): boolean {
    const { all, count } = this.parts;
    let x = 0;
    let y = 0;
    let z = 0;
    let size = 0;
    let limbs = 0;
    for (let index = 0; index < count; index++) {
      const { figure, box } = all[index];
      if (part.figure ? figure !== part.figure : all[index] !== part) continue;
      x += box[0];
      y += box[1];
      z += box[2];
      size = Math.max(size, box[3], box[4], box[5]);
      limbs++;
    }
    for (let index = 0; index < this.subjects.length; index++) {
      const it = this.subjects[index];
      const aside = (x / limbs - it.x) ** 2 + (z / limbs - it.z) ** 2;
      const up = y / limbs - it.y;
      const isWithin = aside < it.radius ** 2 && up > 0.2 * it.height && up < it.height;
      if (isWithin && size < 0.7 * it.height && !it.isGone) return true;
    }
    return false;
  }
}
