// A fight whose subjects are an engine's nodes, and whose scenery is its meshes.

import type { Fade } from '../casts.js';
import { Fight, type FightOptions, type Player, Subject, type View } from '../fight.js';
import { checkKeys, nameOf } from '../options.js';
import { Fader, type Veiler } from '../scenery/fader.js';
import { type Choice, type MeshEngine, Meshes } from '../scenery/meshes.js';
import type { Staging } from '../staging.js';
import { Body, type BodyEngine, type FaceFinder } from './body.js';
import type { Named } from './names.js';

/** The game's camera. */
export interface Lens {
  /** Writes the picture's aspect and the two planes. Gives the cause, if it cannot frame a fight. */
  read(to: { aspect: number; near: number; far: number }): string | undefined;
  setPlanes(view: Readonly<View>): void;
  show(view: Readonly<View>): void;
  /** Whether the scene is drawn through it. */
  isLive(): boolean;
}

/** What a fight needs of an engine. */
export interface FightEngine<Node, Mesh> {
  readonly camera: Node;
  readonly lens: Lens;
  readonly bodies: BodyEngine<Node>;
  readonly meshes: MeshEngine<Node, Mesh>;
  readonly veiler: Veiler;
  loadFaces(staging: Staging): Promise<{ findFace: FaceFinder<Node> }>;
}

/** The capsule of a subject. By default it is `fighter_height_m` tall, and stands on its node's origin. */
export interface Shape {
  height?: number;
  radius?: number;
  /** How far above its feet the node's origin is. */
  origin?: number;
}

export interface NodeFightOptions<Mesh> extends Omit<FightOptions, 'leftHanded'> {
  /** The shape of both fighters. */
  shape?: Shape;
  /** Which meshes fade when they are in the way. By default all do, unless there is a `cast`. */
  fading?: Choice<Mesh>;
  /** Which meshes the camera keeps out of, in place of fading them. It needs a `staging`. */
  solid?: Choice<Mesh>;
  /** Whether to draw the fades. Without it, read `fades` and draw them yourself. */
  fader?: boolean;
}

const NO_FADES: readonly Fade[] = [];

export class NodeFight<Node extends Named, Mesh> extends Fight<Node> {
  /** Whether it draws the fades. */
  fader: boolean;
  /** Settles once shots can follow each `face`. Until then they follow the top of the capsule. */
  ready: Promise<void> = Promise.resolve();

  readonly #engine: FightEngine<Node, Mesh>;
  readonly #shape: Shape | undefined;
  /** One for each of `subjects`. */
  readonly #bodies: Body<Node>[] = [];
  readonly #ids = new WeakMap<Node, number | undefined>();
  readonly #meshes: Meshes<Node, Mesh>;
  readonly #fader: Fader;
  #findFace: FaceFinder<Node> | undefined;
  #lensFault: string | undefined;
  /** The planes that the camera had and was given, so that the game's own can be told from ours. */
  readonly #own = { aspect: NaN, near: NaN, far: NaN };
  readonly #given = { near: NaN, far: NaN };

  protected constructor(
    engine: FightEngine<Node, Mesh>,
    fighters: readonly [Node, Node],
    {
      shape,
      fading,
      solid = false,
      fader = true,
      ...options
    }: NodeFightOptions<Mesh> & FightOptions,
  ) {
    super(options);
    this.fader = fader;
    this.#engine = engine;
    this.#shape = shape;
    this.#fader = new Fader(engine.veiler);
    const meshes = (this.#meshes = new Meshes(engine.meshes));
    const { cast, solidCast, staging } = options;
    Object.assign(meshes, { subjects: this.subjects, fading: fading ?? !cast, solid });
    const join = (own: typeof cast, isOn: unknown, isSolid: boolean): typeof cast =>
      isOn
        ? (sweep) => {
            own?.(sweep);
            meshes.sweep(this.caster, isSolid);
          }
        : own;
    this.setCasts(join(cast, meshes.fading, false), join(solidCast, solid, true));
    this.setFighter(1, fighters[0]);
    this.setFighter(2, fighters[1]);
    if (staging) this.#loadFaces(staging);
  }

  override setStaging(staging: Staging): void {
    super.setStaging(staging);
    if (#engine in this) this.#loadFaces(staging);
  }

  /** Makes `node` a player. For a tag partner, call `handOver` too. */
  setFighter(player: Player, node: Node, shape = this.#shape): Subject {
    this.side(player);
    return this.#put(player - 1, node, shape);
  }

  /** Keeps one more node in the picture, until it is removed or gone. */
  add(node: Node, shape?: Shape): Subject {
    return this.#put(this.#bodies.length, node, shape);
  }

  remove(node: Node): void {
    const index = this.#bodies.findLastIndex((body) => body.node === node);
    if (index < 2) return;
    this.#bodies.splice(index, 1);
    this.#ids.set(node, this.subjects.splice(index, 1)[0].id);
    this.#exempt();
  }

  /** Moves the camera between the last two updates, for a game that updates at fixed ticks. */
  show(tickFraction = 1): void {
    const view = this.view(tickFraction);
    if (view) this.#engine.lens.show(view);
  }

  /** Also puts back whatever it has faded. */
  override dispose(): void {
    this.#fader.draw(NO_FADES);
    super.dispose();
  }

  protected override watch(): void {
    this.#watchLens();
    this.#meshes.parts.expire();
    for (let index = this.#bodies.length - 1; index >= 0; index--) this.#watchSubject(index);
    for (let index = 0; index < this.points.length; index++) {
      const point = this.points[index];
      this.#bodies[point.player - 1].placePoint(point.name, point, this.#findFace);
      if (point.name !== 'face' || this.#findFace || !Number.isNaN(point.x)) continue;
      const subject = this.subjects[point.player - 1];
      point.x = subject.x;
      point.y = subject.y + 0.92 * subject.height;
      point.z = subject.z;
    }
  }

  protected override stepped(): void {
    const { lens } = this.#engine;
    const view = this.view();
    if (view) {
      lens.setPlanes(view);
      this.#given.near = view.near;
      this.#given.far = view.far;
      lens.show(view);
    }
    this.#fader.draw(this.fader && lens.isLive() ? this.fades : NO_FADES);
  }

  protected override indexOfSubject(thing: unknown): number {
    for (let index = 0; index < this.#bodies.length; index++) {
      if (this.#bodies[index].node === thing) return index;
    }
    return super.indexOfSubject(thing);
  }

  protected override describe(index: number): string {
    return `${super.describe(index)} (${nameOf(this.#bodies.at(index)?.node)})`;
  }

  #loadFaces(staging: Staging): void {
    if (this.#findFace || !this.points.some((point) => point.name === 'face')) return;
    this.ready = this.#engine.loadFaces(staging).then(
      ({ findFace }) => {
        this.#findFace = findFace;
        for (const body of this.#bodies) body.forget();
      },
      (cause: unknown) => this.tell('face detection did not load, so faces are guessed', cause),
    );
  }

  #put(index: number, node: Node, shape: Shape = {}): Subject {
    checkKeys('key of shape', shape, ['height', 'radius', 'origin']);
    const { height = this.usualHeight, radius = this.usualHeight / 6, origin = 0 } = shape;
    const subject = Object.assign(new Subject(), { height, radius, id: this.#ids.get(node) });
    this.#ids.delete(node);
    try {
      this.#engine.bodies.place(node, subject);
    } catch (cause) {
      throw new TypeError(`a subject must be a node of the scene, not ${nameOf(node)}`, {
        cause,
      });
    }
    this.#bodies[index] = new Body(this.#engine.bodies, node, origin);
    this.#exempt();
    return (this.subjects[index] = subject);
  }

  #exempt(): void {
    const { exempt } = this.#meshes;
    exempt.clear();
    for (const { node } of this.#bodies) exempt.add(node);
    exempt.add(this.#engine.camera);
  }

  #watchLens(): void {
    const own = this.#own;
    const fault = this.#engine.lens.read(own);
    if (own.aspect > 0 && own.aspect < Infinity) this.aspect = own.aspect;
    if (own.near !== this.#given.near)
      this.near = Number.isNaN(own.near) ? this.usualHeight / 18 : own.near;
    if (own.far !== this.#given.far) this.far = own.far;
    if (fault === this.#lensFault) return;
    this.#lensFault = fault;
    if (fault) this.tell(`the camera ${nameOf(this.#engine.camera)} ${fault}`);
  }

  #watchSubject(index: number): void {
    const body = this.#bodies[index];
    const subject = this.subjects[index];
    const wasGone = subject.isGone;
    subject.isGone = !this.#engine.bodies.place(body.node, subject);
    if (!subject.isGone) {
      subject.y -= body.origin;
      body.placeTrunk(subject.trunk, this.home.classes.trunk_joint);
    } else if (index >= 2) {
      this.remove(body.node);
    } else if (!wasGone) {
      this.onFault(
        new Error(`player ${index + 1} has left the scene, so ${nameOf(body.node)} is not filmed`),
      );
    }
  }
}
