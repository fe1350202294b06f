// A fight whose subjects are an engine's nodes.

import type { Vector } from '../common.js';
import { Fight, type FightOptions, type Player, Subject, type View } from '../fight.js';
import { checkKeys } from '../options.js';

/** What a fight needs of an engine. */
export interface FightEngine<Node> {
  /** Writes where a node is in the world. Gives false, and writes nothing, if it is gone. */
  place(node: Node, to: Vector): boolean;
  /** The node of this name below another. */
  find(root: Node, name: string): Node | undefined;
  /** The picture's width over its height. */
  aspect(): number;
  show(view: Readonly<View>): void;
}

/** The capsule of a subject. By default it is 1.8 m tall, and stands on its node's origin. */
export interface Shape {
  height?: number;
  radius?: number;
  /** How far above its feet the node's origin is. */
  origin?: number;
}

export interface NodeFightOptions extends Omit<FightOptions, 'leftHanded'> {
  /** The shape of both fighters. */
  shape?: Shape;
}

interface Watched<Node> {
  readonly node: Node;
  readonly origin: number;
  /** Its parts that shots have asked for. */
  readonly parts: Map<string, Node | undefined>;
}

export class NodeFight<Node> extends Fight {
  readonly #engine: FightEngine<Node>;
  readonly #shape: Shape | undefined;
  /** One for each of `subjects`. */
  readonly #watched: Watched<Node>[] = [];

  protected constructor(
    engine: FightEngine<Node>,
    fighters: readonly [Node, Node],
    { shape, ...options }: NodeFightOptions & FightOptions,
  ) {
    super(options);
    this.#engine = engine;
    this.#shape = shape;
    this.setFighter(1, fighters[0]);
    this.setFighter(2, fighters[1]);
  }

  /** Makes `node` a player. For a tag partner, call `handOver` too. */
  setFighter(player: Player, node: Node, shape = this.#shape): Subject {
    this.side(player);
    return this.#put(player - 1, node, shape);
  }

  /** Keeps one more node in the picture, until it is removed or gone. */
  add(node: Node, shape?: Shape): Subject {
    return this.#put(this.#watched.length, node, shape);
  }

  remove(node: Node): void {
    const index = this.#watched.findLastIndex((watched) => watched.node === node);
    if (index < 2) return;
    this.#watched.splice(index, 1);
    this.subjects.splice(index, 1);
  }

  /** Moves the camera between the last two updates, for a game that updates at fixed ticks. */
  show(tickFraction = 1): void {
    const view = this.view(tickFraction);
    if (view) this.#engine.show(view);
  }

  protected override watch(): void {
    const aspect = this.#engine.aspect();
    if (aspect > 0 && aspect < Infinity) this.aspect = aspect;
    for (let index = this.#watched.length - 1; index >= 0; index--) this.#watchSubject(index);
    for (let index = 0; index < this.points.length; index++) {
      const point = this.points[index];
      const { node, parts } = this.#watched[point.player - 1];
      if (!parts.has(point.name)) parts.set(point.name, this.#engine.find(node, point.name));
      const part = parts.get(point.name);
      if (!part || !this.#engine.place(part, point)) point.x = NaN;
    }
  }

  protected override stepped(): void {
    this.show();
  }

  #put(index: number, node: Node, shape: Shape = {}): Subject {
    checkKeys('key of shape', shape, ['height', 'radius', 'origin']);
    const { height = 1.8, radius = 0.3, origin = 0 } = shape;
    const subject = Object.assign(new Subject(), { height, radius });
    try {
      this.#engine.place(node, subject);
    } catch (cause) {
      throw new TypeError(`a subject must be a node of the scene, not ${String(node)}`, { cause });
    }
    this.#watched[index] = { node, origin, parts: new Map() };
    return (this.subjects[index] = subject);
  }

  #watchSubject(index: number): void {
    const { node, origin } = this.#watched[index];
    const subject = this.subjects[index];
    const wasGone = subject.isGone;
    subject.isGone = !this.#engine.place(node, subject);
    if (!subject.isGone) subject.y -= origin;
    else if (index >= 2) this.remove(node);
    else if (!wasGone)
      this.onFault(new Error(`player ${index + 1} has left the scene, so is not filmed`));
  }
}
