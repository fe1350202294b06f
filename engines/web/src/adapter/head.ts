// A head whose joints and targets are an engine's nodes.

import { Numbers, type Vector, readVector } from '../common.js';
import { type Aim, CAMERA, Ids, NOTHING, POINT, type Presence, isVector } from '../head-aim.js';
import { Head, type HeadOptions, IDENTITIES, Interests, type Lod, type Viewer } from '../head.js';
import { type Binding, type Character, type Handle, chosenIn } from './character.js';
import { type Described, type Face, detectFace } from './face.js';
import { viewerOf } from './viewer.js';

/** What a head needs of the things that it looks at. */
export interface Sights<Node> {
  isNode(target: object): target is Node & object;
  /** Its matrix to the world, by columns, unless it is gone. */
  matrix(node: Node): ArrayLike<number> | undefined;
  /** 1 for a camera that looks along its +Z, -1 for one along its -Z, and 0 for anything else. */
  cameraSign(node: Node): number;
  /** A camera's projection, by columns. */
  projection(camera: Node): ArrayLike<number>;
  /** Whether it and all above it are switched on. */
  isShown(node: Node): boolean;
  childCount(node: Node): number;
  /** The model at it or below it, unless it cannot be a character's root or body. */
  describe(node: Node): Described | undefined;
}

/**
 * A camera; a character, or its head, for its face; any other node's origin; a point; interests to
 * choose among; or nothing.
 */
export type Target<Node> = Node | Head | Readonly<Vector> | Interests | null;

/** The face that was found below a node, when it had so many children. */
const faces = new WeakMap<object, { face: Face | undefined; children: number }>();
/** The newest head on each character, by its root and by its head joint. */
const heads = new WeakMap<object, Head>();

const position = new Numbers();
const forward = new Numbers();

export class NodeHead<Node extends object> extends Head {
  /**
   * What it looks at. A call of `lookAt` or its kin takes over, and makes this `undefined`.
   * A target that leaves the scene becomes `null`, and one that is switched off is let go meanwhile.
   */
  target: Target<Node> | undefined;

  readonly #character: Character<Node>;
  readonly #sights: Sights<Node>;
  readonly #joints: Binding;
  readonly #morphs: readonly Handle[];
  readonly #face: Face;
  /** Its targets' ids are above its interests'. All points are one target, whose id is 0. */
  readonly #ids = new Ids(0x8000);
  #followed: object | undefined;
  #followedId = 0;

  protected constructor(
    character: Character<Node>,
    sights: Sights<Node>,
    target: Target<Node> | undefined,
    options: HeadOptions,
  ) {
    super(character.model, { ...options, rig: chosenIn(character, options.rig) });
    this.target = target;
    this.#character = character;
    this.#sights = sights;
    const carried = this.wasm.companions();
    const motions = this.joints.map((_, at) =>
      carried.includes(at) ? 'carries' : at < this.movedCount ? 'turns' : 'none',
    );
    this.#joints = character.joints(this.joints, motions);
    this.#morphs = this.morphs.map(({ mesh, target }) => character.morph(mesh, target));
    const [x, y, z] = this.wasm.eye_point();
    this.#face = character.face(this.headJoint, { x, y, z });
    this.identity = IDENTITIES.of(this.#face.joint);
    heads.set(character.root, this).set(this.#face.joint, this);
  }

  /** @internal */
  override locate(target: object, aim: Aim): Presence {
    const sights = this.#sights;
    if (typeof target !== 'object' || !sights.isNode(target)) return super.locate(target, aim);
    const matrix = sights.matrix(target);
    if (!matrix) return 'gone';
    const sign = sights.cameraSign(target);
    readVector(matrix, 12, position);
    forward.x = sign * matrix[8];
    forward.y = sign * matrix[9];
    forward.z = sign * matrix[10];
    aim.set(sign === 0 ? POINT : CAMERA, 0, position, forward);
    if (sign !== 0) return 'there';
    if (!sights.isShown(target)) return 'hidden';
    if (heads.get(target)?.offerFace(aim) !== 'there') this.#raiseToFace(target, aim);
    return 'there';
  }

  /** @internal While it is not updated, its face is where its joints are. */
  override offerFace(aim: Aim): Presence {
    const { root } = this.#character;
    if (this.isDisposed) return 'gone';
    if (!this.#sights.matrix(root) || !this.#sights.isShown(root)) return 'hidden';
    if (this.isAwake && this.hasTurned) return super.offerFace(aim);
    if (!this.#face.place(position)) return 'gone';
    aim.set(POINT, 0, position);
    aim.owner = this.identity;
    return 'there';
  }

  /** @internal Whether a newer head, which is not disposed, is on the same joints. */
  protected get isSuperseded(): boolean {
    const newest = heads.get(this.#face.joint);
    return newest !== this && newest?.isDisposed === false;
  }

  /** @internal */
  protected override takeOver(target: Interests | null | undefined): void {
    super.takeOver(target);
    this.target = target;
  }

  /** @internal */
  protected override viewer(lod: Lod): Viewer | undefined {
    const sights = this.#sights;
    if (typeof lod !== 'object' || !sights.isNode(lod)) return super.viewer(lod);
    const sign = sights.cameraSign(lod);
    const matrix = sign === 0 ? undefined : sights.matrix(lod);
    return matrix && viewerOf(matrix, sign, sights.projection(lod));
  }

  /** @internal */
  protected override followTarget(): void {
    const { target, aim } = this;
    this.interests = target instanceof Interests ? target : undefined;
    if (target === undefined || this.interests) return;
    const presence = target === null ? 'hidden' : this.locate(target, aim);
    if (presence !== 'there') aim.kind = NOTHING;
    else if (target && !isVector(target)) aim.id = this.#idOf(target);
    if (presence !== 'gone') return;
    this.target = null;
    this.tell('looks at nothing, as its target has left the scene');
  }

  protected override readPose(): void {
    const { pose, morphWeights } = this;
    const morphs = this.#morphs;
    this.#joints.read(pose);
    for (let index = 0; index < morphs.length; index++) morphs[index].read(morphWeights, index);
  }

  protected override writePose(): void {
    const { pose, morphWeights } = this;
    const morphs = this.#morphs;
    this.#joints.write(pose);
    for (let index = 0; index < morphs.length; index++) morphs[index].write(morphWeights, index);
  }

  #idOf(target: object): number {
    if (target !== this.#followed) this.#followedId = this.#ids.of(target);
    this.#followed = target;
    return this.#followedId;
  }

  /** Moves an aim from a node's origin to the face below it, if it has one. */
  #raiseToFace(node: Node, aim: Aim): void {
    // A model may be put below its node later, or be changed for another.
    const children = this.#sights.childCount(node);
    let known = faces.get(node);
    if (known?.children !== children || known.face?.place(position) === false) {
      known = { face: this.#findFace(node), children };
      faces.set(node, known);
      known.face?.place(position);
    }
    if (!known.face) return;
    aim.set(POINT, 0, position);
    aim.owner = IDENTITIES.of(known.face.joint);
    heads.get(known.face.joint)?.offerFace(aim);
  }

  #findFace(node: Node): Face | undefined {
    try {
      const described = this.#sights.describe(node);
      return described && detectFace(described, this.home);
    } catch (cause) {
      this.tell(`looks at its target's origin, as no face can be sought in that: ${String(cause)}`);
      return undefined;
    }
  }
}
