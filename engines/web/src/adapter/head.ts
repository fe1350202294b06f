// A head whose joints and targets are an engine's nodes.

import { Numbers, type Vector, readVector } from '../common.js';
import { Head, type HeadOptions, type Model } from '../head.js';

/** One joint in an engine. Its ten numbers are laid out as its `rest` is. */
export interface JointHandle {
  read(pose: Float32Array, at: number): void;
  /** Only the position and the rotation change. */
  write(pose: Float32Array, at: number): void;
}

/** One morph target's weight in an engine. */
export interface MorphHandle {
  read(weights: Float32Array, at: number): void;
  write(weights: Float32Array, at: number): void;
}

/** What a head needs of one character in an engine. */
export interface Character {
  readonly model: Model;
  joint(index: number): JointHandle;
  morph(mesh: number, target: number): MorphHandle;
  /** Writes the model's matrix. Gives false if it has been disposed. */
  place(body: Float32Array): boolean;
}

/** What a head needs of the things that it looks at. */
export interface Sights<Node> {
  isNode(target: object): target is Node & object;
  /** Its matrix to the world, by columns, unless it is gone. */
  matrix(node: Node): ArrayLike<number> | undefined;
  /** 1 for a camera that looks along its +Z, -1 for one along its -Z, and 0 for anything else. */
  cameraSign(node: Node): number;
}

/** A camera, any other node's origin, another head's eyes, a point, or nothing. */
export type Target<Node> = Node | Head | Readonly<Vector> | null;

const position = new Numbers();
const forward = new Numbers();

export class NodeHead<Node> extends Head {
  /**
   * What it looks at. A call of `lookAt` or its kin takes over, and makes this `undefined`.
   * A target that leaves the scene becomes `null`.
   */
  target: Target<Node> | undefined;

  readonly #character: Character;
  readonly #sights: Sights<Node>;
  readonly #joints: readonly JointHandle[];
  readonly #morphs: readonly MorphHandle[];
  #lastTarget: Target<Node> | undefined;
  #targetId = 0;

  protected constructor(
    character: Character,
    sights: Sights<Node>,
    target: Target<Node> | undefined,
    options: HeadOptions,
  ) {
    super(character.model, options);
    this.target = target;
    this.#character = character;
    this.#sights = sights;
    this.#joints = this.joints.map((joint) => character.joint(joint));
    this.#morphs = this.morphs.map(({ mesh, target }) => character.morph(mesh, target));
  }

  override lookAtCamera(position: Readonly<Vector>, forward: Readonly<Vector>, id?: number): void {
    this.target = undefined;
    super.lookAtCamera(position, forward, id);
  }

  override lookAt(point: Readonly<Vector>, id?: number): void {
    this.target = undefined;
    super.lookAt(point, id);
  }

  override lookAlong(direction: Readonly<Vector>, id?: number): void {
    this.target = undefined;
    super.lookAlong(direction, id);
  }

  override lookAtNothing(): void {
    this.target = null;
  }

  protected override watch(): void {
    if (!this.#character.place(this.body)) {
      this.dispose();
      this.onFault(new Error("a head's character has been disposed, so the head is too"));
      return;
    }
    const { target } = this;
    if (target !== this.#lastTarget) this.#targetId++;
    this.#lastTarget = target;
    if (target === null) super.lookAtNothing();
    if (target && !this.#aim(target)) {
      this.target = null;
      super.lookAtNothing();
      this.onFault(new Error("a head's target has left the scene, so it looks at nothing"));
    }
  }

  protected override readPose(): void {
    const joints = this.#joints;
    const morphs = this.#morphs;
    for (let index = 0; index < joints.length; index++) joints[index].read(this.pose, 10 * index);
    for (let index = 0; index < morphs.length; index++)
      morphs[index].read(this.morphWeights, index);
  }

  protected override writePose(): void {
    const joints = this.#joints;
    const morphs = this.#morphs;
    for (let index = 0; index < this.movedCount; index++)
      joints[index].write(this.pose, 10 * index);
    for (let index = 0; index < morphs.length; index++)
      morphs[index].write(this.morphWeights, index);
  }

  /** Gives whether the target is still there. */
  #aim(target: NonNullable<Target<Node>>): boolean {
    if (target instanceof Head) {
      const { eye } = target;
      if (eye) super.lookAt(eye, this.#targetId);
      return !target.isDisposed;
    }
    if (!this.#sights.isNode(target)) {
      super.lookAt(target as Vector, this.#targetId);
      return true;
    }
    const matrix = this.#sights.matrix(target);
    if (!matrix) return false;
    const sign = this.#sights.cameraSign(target);
    readVector(matrix, 12, position);
    forward.x = sign * matrix[8];
    forward.y = sign * matrix[9];
    forward.z = sign * matrix[10];
    if (sign === 0) super.lookAt(position, this.#targetId);
    else super.lookAtCamera(position, forward, this.#targetId);
    return true;
  }
}
