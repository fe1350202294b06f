// The head tracker, for any engine.

import {
  type FaultHandler,
  Numbers,
  type Vector,
  readVector,
  warn,
  writeVector,
} from './common.js';
import type { Crowd } from './crowd.js';
import { BASE64 } from './generated/head-bytes.js';
import { PRESETS } from './generated/head-settings.js';
import * as wasm from './generated/head.js';
import type { HeadOptions, LookSettings, Morph } from './head-types.js';
import { Home } from './home.js';
import { type Model, addHints, outline } from './model.js';
import { checkKeys, numberOf, settingsOf } from './options.js';

export type { FaultHandler, Vector } from './common.js';
export type { ClassicHeadSettings, HeadPreset, HeadSettings } from './generated/head-settings.js';
export type * from './head-types.js';
export type { Joint, Model, RigOverrides, RigidMesh, SkinnedMesh, Triangles } from './model.js';

// Where each thing is among a head's numbers, as the module lays them out.
const [IS_SKIPPED, IN_FRONT, BODY_TURN, EYE_YAW, EYE_PITCH, LIDS, EYE, FACE] = [
  0, 1, 2, 3, 4, 5, 6, 9,
];
const [KIND, ID, WEIGHT, POSITION, FORWARD, BODY, POSE] = [12, 13, 14, 15, 18, 21, 37];
// The kinds of target.
const [NOTHING, CAMERA, POINT, DIRECTION] = [0, 1, 2, 3];

const SETTINGS = ['preset', 'head', 'classic', 'classic_head'];

/** @internal Its own module, or its crowd's. */
export type HeadHome = Home<{ Head: typeof wasm.Head; Model: typeof wasm.Model }>;

let ownHome: HeadHome | undefined;
let seeds = 0;

/** Turns a character's head toward a target, over any animation. */
export class Head {
  /** The model's joints that it reads. It moves the first `movedCount` of them. */
  readonly joints: readonly number[];
  readonly movedCount: number;
  /** The model's joint that carries the face. */
  readonly headJoint: number;
  /** Ten numbers for each of `joints`, as in its `rest`. Animate them, and `update` turns them. */
  readonly pose: Float32Array;
  /** The model's matrix to the world, by columns. It may mirror, as a left-handed world's does. */
  readonly body: Float32Array;
  readonly morphs: readonly Morph[];
  /** One for each of `morphs`. Where your own weight is greater than the face's, it stays. */
  readonly morphWeights: Float32Array;
  /** What detection could only guess. The model's first head also gives it to `onFault`. */
  readonly doubt: string | undefined;
  /** How much it tracks, from 0 to 1. A change is faded. */
  weight = 1;
  onFault: FaultHandler;
  /** @internal */
  readonly crowd: Crowd | undefined;

  readonly #home: HeadHome;
  #handle?: wasm.Head;
  readonly #numbers: Float32Array;
  /** Where the module has its own copy of them. */
  readonly #at: number;
  #isClassic = false;
  #hasTurned = false;
  #wasSkipped = false;
  readonly #eye = new Numbers();
  readonly #face = new Numbers();

  /** @throws If the model has no head, or an option is unknown or out of range. */
  constructor(model: Model, options: HeadOptions = {}) {
    const { rig = {}, seed = seeds++, crowd, onFault = warn, ...settings } = options;
    this.onFault = onFault;
    this.crowd = crowd;
    this.#home =
      crowd?.home ??
      (ownHome ??= new Home(wasm.initSync, BASE64, { Head: wasm.Head, Model: wasm.Model }));

    const described = outline(this.#home.classes.Model, model, rig);
    const isNew = !described.is_known();
    try {
      if (isNew) addHints(described, model);
      this.#handle = new this.#home.classes.Head(described, seed);
      this.doubt = this.#handle.doubt(described);
    } finally {
      described.free();
    }
    this.configure(settings);

    const pairs = this.#handle.morphs();
    const morph = (_: unknown, index: number): Morph => ({
      mesh: pairs[2 * index],
      target: pairs[2 * index + 1],
    });
    this.morphs = Array.from({ length: pairs.length / 2 }, morph);
    this.joints = Array.from(this.#handle.joints());
    this.movedCount = this.#handle.moved();
    this.headJoint = this.#handle.head_joint();

    const poseEnd = POSE + 10 * this.joints.length;
    this.#at = this.#handle.numbers();
    this.#numbers = new Float32Array(poseEnd + this.morphs.length);
    this.body = this.#numbers.subarray(BODY, POSE);
    this.pose = this.#numbers.subarray(POSE, poseEnd);
    this.morphWeights = this.#numbers.subarray(poseEnd);
    for (let axis = 0; axis < 4; axis++) this.body[5 * axis] = 1;
    this.joints.forEach((joint, index) => this.pose.set(model.joints[joint].rest, 10 * index));

    if (isNew && this.doubt) onFault(new Error(this.doubt));
    crowd?.join(this, this.#handle);
  }

  /**
   * Replaces all of the settings.
   * @throws If one is unknown or out of range. The last good ones then stay.
   */
  configure(settings: LookSettings): void {
    checkKeys('setting', settings, SETTINGS);
    const values = settingsOf(PRESETS, settings.preset ?? 'natural', settings);
    const isClassic = numberOf('classic', settings.classic, 'boolean') === 1;
    this.#wasm.configure(values, isClassic);
    this.#isClassic = isClassic;
  }

  /**
   * Looks at a camera while it is in front, and along its `forward` while it is behind.
   * A change of `id` is an eased switch to another target.
   */
  lookAtCamera(position: Readonly<Vector>, forward: Readonly<Vector>, id = 0): void {
    writeVector(position, this.#numbers, POSITION);
    writeVector(forward, this.#numbers, FORWARD);
    this.#aim(CAMERA, id);
  }

  lookAt(point: Readonly<Vector>, id = 0): void {
    writeVector(point, this.#numbers, POSITION);
    this.#aim(POINT, id);
  }

  lookAlong(direction: Readonly<Vector>, id = 0): void {
    writeVector(direction, this.#numbers, FORWARD);
    this.#aim(DIRECTION, id);
  }

  /** Fades to the animated pose. */
  lookAtNothing(): void {
    this.#aim(NOTHING, 0);
  }

  /** Advances by `dt` seconds, and turns the head. Call it after the clips. */
  update(dt: number): void {
    if (this.crowd) throw new Error('this head is in a crowd: update the crowd');
    if (!this.send()) return;
    this.#wasm.step(dt);
    this.receive();
  }

  /** Whether its target is in front of it. */
  get inFront(): boolean {
    return this.#numbers[IN_FRONT] !== 0;
  }

  /**
   * The radians that the game is asked to turn the body, positive to its left. It is 0 until the
   * target has stayed further round than the neck easily goes.
   */
  get bodyTurn(): number {
    return this.#numbers[BODY_TURN];
  }

  /** How far the eyes look to its left, in radians, for eyes that are textures. */
  get eyeYaw(): number {
    return this.#numbers[EYE_YAW];
  }

  /** How far the eyes look up, in radians. */
  get eyePitch(): number {
    return this.#numbers[EYE_PITCH];
  }

  /** How far the lids are down, from 0 to 1. */
  get lids(): number {
    return this.#numbers[LIDS];
  }

  /** The point in the world that it last looked from. Asking costs as much as an update. */
  get eye(): Readonly<Vector> | undefined {
    return this.#sense(EYE, this.#eye);
  }

  /** The direction in the world that its face last pointed, at the same cost. */
  get faceDirection(): Readonly<Vector> | undefined {
    return this.#sense(FACE, this.#face);
  }

  get isDisposed(): boolean {
    return !this.#handle;
  }

  /** Leaves the pose as it was animated, and frees its memory. Later updates do nothing. */
  dispose(): void {
    const handle = this.#handle;
    if (!handle) return;
    this.readPose();
    this.#home.floats.set(this.#numbers, this.#at);
    handle.give_back();
    this.#copyBack();
    this.writePose();
    this.crowd?.leave(this, handle);
    handle.free();
    this.#handle = undefined;
  }

  protected get isClassic(): boolean {
    return this.#isClassic;
  }

  /** For an adapter to set the target and the body. It may dispose of the head. */
  protected watch(): void {}

  /** For an adapter to copy its engine's joints and weights in. */
  protected readPose(): void {}

  /** For an adapter to copy them out. */
  protected writePose(): void {}

  /** @internal The first half of an update. It says whether there is one. */
  send(): boolean {
    if (!this.isDisposed) this.watch();
    if (this.isDisposed) return false;
    this.readPose();
    this.#numbers[WEIGHT] = this.weight;
    this.#home.floats.set(this.#numbers, this.#at);
    return true;
  }

  /** @internal The second half. */
  receive(): void {
    this.#copyBack();
    this.writePose();
    const isSkipped = this.#numbers[IS_SKIPPED] !== 0;
    const isNews = isSkipped && !this.#wasSkipped;
    this.#wasSkipped = isSkipped;
    this.#hasTurned = true;
    if (isNews) this.onFault(new Error(`the head holds its last turn while ${this.#wasm.fault()}`));
  }

  get #wasm(): wasm.Head {
    if (!this.#handle) throw new Error('this head has been disposed');
    return this.#handle;
  }

  #aim(kind: number, id: number): void {
    this.#numbers[KIND] = kind;
    this.#numbers[ID] = id & 0xffff;
  }

  #copyBack(): void {
    const from = this.#home.floats;
    const to = this.#numbers;
    const at = this.#at;
    for (let index = 0; index < to.length; index++) to[index] = from[at + index];
  }

  #sense(place: number, result: Vector): Vector | undefined {
    if (!this.#hasTurned || !this.#handle) return undefined;
    this.#handle.sense();
    readVector(this.#home.floats, this.#at + place, result);
    return result;
  }
}
