// The parts of a subject that a fight follows: its trunk, and the points that shots name.

import type { Vector } from '../common.js';
import { type Named, findNamed } from './names.js';

/** Something on a body. It writes where it is in the world, or gives false if it is gone. */
export interface Marker {
  place(to: Vector): boolean;
}

export interface Joint extends Marker, Named {
  /** Its parent's index among the joints, or -1. */
  readonly above: number;
}

/** What a body needs of an engine. */
export interface BodyEngine<Node> {
  /** Writes where a node is in the world. Gives false, and writes nothing, if it is gone. */
  place(node: Node, to: Vector): boolean;
  /** Anything that changes when another skinned model is put under a node. It allocates nothing. */
  skinOf(root: Node): unknown;
  jointsOf(root: Node): Joint[];
  /** Every node below another. */
  nodesOf(root: Node): Node[];
  isMesh(node: Node): boolean;
}

export type FaceFinder<Node> = (root: Node) => Marker | undefined;

export class Body<Node extends Named> {
  readonly #engine: BodyEngine<Node>;
  #skin: unknown;
  #trunk: Marker | undefined;
  readonly #points = new Map<string, Marker | undefined>();

  /** @param origin How far above its feet its node is. */
  constructor(
    engine: BodyEngine<Node>,
    readonly node: Node,
    readonly origin: number,
  ) {
    this.#engine = engine;
  }

  /** Writes where its trunk is, or NaN. A model may be loaded late, or be replaced. */
  placeTrunk(to: Vector, trunkJoint: (parents: Int32Array) => number): void {
    const skin = this.#engine.skinOf(this.node);
    if (skin !== this.#skin) {
      this.#skin = skin;
      this.forget();
      const joints = this.#engine.jointsOf(this.node);
      this.#trunk = joints.at(trunkJoint(Int32Array.from(joints, aboveOf)));
    }
    if (!this.#trunk?.place(to)) to.x = NaN;
  }

  /** Writes where a point is, or NaN. */
  placePoint(name: string, to: Vector, findFace: FaceFinder<Node> | undefined): void {
    if (!this.#points.has(name)) this.#points.set(name, this.#find(name, findFace));
    if (!this.#points.get(name)?.place(to)) to.x = NaN;
  }

  /** Makes it look for its points again. */
  forget(): void {
    this.#points.clear();
  }

  /** A mesh called `face` has its origin anywhere, so detection outranks that, and no other node. */
  #find(name: string, findFace: FaceFinder<Node> | undefined): Marker | undefined {
    const engine = this.#engine;
    const nodes = engine.nodesOf(this.node);
    const own = nodes.find((node) => node.name === name && !engine.isMesh(node));
    if (name === 'face' && !own) return findFace?.(this.node);
    const node = own ?? findNamed(nodes, name);
    if (node) return { place: (to) => engine.place(node, to) };
    return findNamed(engine.jointsOf(this.node), name);
  }
}

const aboveOf = (joint: Joint): number => joint.above;
