// The head tracker, for any engine.

import { type Vector, warn } from './common.js';
import type { Crowd } from './crowd.js';
import type * as wasm from './generated/head.js';
import { Aim, Ids, type Presence, isVector } from './head-aim.js';
import { CAMERA, DIRECTION, KEPT, NOTHING, POINT } from './head-aim.js';
import { HeadCommands } from './head-commands.js';
import { ownHome } from './head-home.js';
import {
  BODY,
  GLANCE,
  INTEREST,
  IS_SKIPPED,
  POSE,
  TARGET,
  VIEWER,
  WEIGHT,
} from './head-results.js';
import type { HeadOptions, Lod, Morph, Viewer } from './head-types.js';
import { isViewer, writeViewer } from './head-viewer.js';
import { type Interest, Interests } from './interests.js';
import { type Model, withDescription } from './model.js';
import { numberOf } from './options.js';

export type { FaultHandler, Line, Vector } from './common.js';
export type { ClassicHeadSettings, HeadPreset, HeadSettings } from './generated/head-settings.js';
export type * from './head-types.js';
export { type Interest, type InterestOptions, Interests } from './interests.js';
export type { Joint, LookAt, Model, MorphBind, Veto } from './model.js';
export type { RigidMesh, SkinnedMesh, Triangles } from './model.js';
export type { JointRef, RigOverrides } from './rig.js';

/** A head's origin is the nearest point of a grid this wide, where 32 bits place it to 1/4,000. */
const GRID = 4096;

/** @internal Who each character is, so that none chooses to look at itself. */
export const IDENTITIES = new Ids(0);

/** What each saved state was glancing at, to be followed again. */
const glances = new WeakMap<Uint8Array, object | undefined>();
const glanceAim = new Aim();
let seeds = 0;
/** It counts frames: a new round begins when any head is updated again. */
let round = 0;

/** Turns a character's head toward a target, over any animation. */
export class Head extends HeadCommands {
  /** The model's joints that it reads. It moves the first `movedCount` of them. */
  readonly joints: readonly number[];
  readonly movedCount: number;
  /** The model's joint that carries the face. */
  readonly headJoint: number;
  /** Ten numbers for each of `joints`, as in its `rest`. Animate them, and `update` turns them. */
  readonly pose: Float32Array;
  /** The model's matrix to the world, by columns. It may mirror, as a left-handed world's does. */
  readonly body = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
  readonly morphs: readonly Morph[];
  /** One for each of `morphs`. Where your own weight is greater than the face's, it stays. */
  readonly morphWeights: Float32Array;
  /** What detection could only guess. The model's first head also gives it to `onFault`. */
  readonly doubt: string | undefined;
  readonly seed: number;
  /** The option of that name. */
  lod: Lod;
  /** @internal */
  readonly crowd: Crowd | undefined;
  /** @internal */
  declare readonly skeleton: Model['joints'];

  /** @internal */
  protected readonly aim = new Aim();
  /** @internal */
  protected interests: Interests | undefined;
  /** @internal */
  protected identity = IDENTITIES.of(this);
  #glanced: object | undefined;
  #field: wasm.Interests | undefined;
  #round = -2;
  #wasSkipped = false;
  #isResting = false;

  /** @throws If the model has no head, or an option is unknown or out of range. */
  constructor(model: Model, options: HeadOptions = {}) {
    const { rig = {}, seed = seeds++, crowd, lod = false, onFault = warn, ...settings } = options;
    if (typeof lod !== 'object') numberOf('lod', lod, 'boolean');
    const home = crowd?.home ?? ownHome();
    const [handle, doubt, isNew] = withDescription(home, model, rig, (described, isNew) => {
      const handle = new home.classes.Head(described, numberOf('seed', seed));
      return [handle, handle.doubt(described), isNew] as const;
    });
    super(home, handle);
    [this.onFault, this.crowd, this.doubt, this.seed] = [onFault, crowd, doubt, seed];
    this.lod = lod;
    if (model.name) this.title = `the head of "${model.name}"`;
    this.configure(settings);

    const pairs = handle.morphs();
    this.morphs = Array.from({ length: pairs.length / 2 }, (_, index) => ({
      mesh: pairs[2 * index],
      target: pairs[2 * index + 1],
    }));
    this.joints = Array.from(handle.joints());
    this.skeleton = model.joints;
    this.movedCount = handle.moved();
    this.headJoint = handle.head_joint();
    this.pose = this.numbers.subarray(POSE, POSE + 10 * this.joints.length);
    this.morphWeights = this.numbers.subarray(POSE + this.pose.length);
    this.joints.forEach((joint, index) => this.pose.set(model.joints[joint].rest, 10 * index));

    if (isNew && doubt) onFault(new Error(doubt));
    if (isNew) model.caveats?.forEach((caveat) => this.tell(caveat));
    crowd?.join(this);
  }

  /**
   * Looks at a camera while it is in front, and along its `forward` while it is behind.
   * A change of `id` is an eased switch to another target.
   */
  lookAtCamera(position: Readonly<Vector>, forward: Readonly<Vector>, id = 0): void {
    this.takeOver(undefined);
    this.aim.set(CAMERA, id, position, forward);
  }

  lookAt(point: Readonly<Vector>, id = 0): void {
    this.takeOver(undefined);
    this.aim.set(POINT, id, point);
  }

  lookAlong(direction: Readonly<Vector>, id = 0): void {
    this.takeOver(undefined);
    this.aim.set(DIRECTION, id, direction);
  }

  /** Chooses its own target in each update, dwells on it, and looks away now and then. */
  lookAmong(interests: Interests): void {
    if (!(interests instanceof Interests)) throw new TypeError('lookAmong needs an Interests');
    this.takeOver(interests);
  }

  /** Fades to the animated pose. */
  lookAtNothing(): void {
    this.takeOver(null);
    this.aim.kind = NOTHING;
  }

  /** What it has chosen to look at, while it looks among interests. */
  get interest(): Interest | undefined {
    return this.interests?.withId(this.numbers[INTEREST]);
  }

  /** Whether its `lod` let the last update leave `pose` and `morphWeights` alone. */
  get isResting(): boolean {
    return this.#isResting;
  }

  /**
   * Looks at a point, or follows anything else that could be its target, for so many seconds. Then
   * it looks back.
   */
  glance(target: object, seconds = 1): void {
    if (Object(target) !== target) throw new TypeError('a glance needs a target');
    const [handle, time] = [this.wasm, numberOf('seconds', seconds)];
    const glanced = isVector(target) ? { x: target.x, y: target.y, z: target.z } : target;
    const isThere = this.locate(glanced, glanceAim) === 'there';
    glanceAim.write(this.home.floats, this.at + GLANCE, this.origin);
    handle.glance(isThere ? time : 0);
    this.#glanced = glanced;
  }

  /** All that it remembers, for rollback or a saved game. Its settings are not in it. */
  saveState(): Uint8Array {
    const bytes = this.wasm.save();
    glances.set(bytes, this.#glanced);
    return bytes;
  }

  /**
   * Goes back to a state, from the next update. Its `weight` and its target stay as you set them.
   * @throws If the bytes are not a head's state. Nothing changes then.
   */
  restoreState(bytes: Uint8Array): void {
    this.wasm.restore(bytes);
    this.#glanced = glances.get(bytes);
  }

  /** Advances by `dt` seconds, and turns the head. Call it after the clips. */
  update(dt: number): void {
    if (this.crowd) throw new Error('this head is in a crowd: update the crowd');
    this.stand(dt);
    this.findTargets();
    this.send();
    this.pending?.advance(dt);
    this.receive();
  }

  /** Leaves the pose as it was animated, and frees its memory. Later updates do nothing. */
  dispose(): void {
    if (this.isDisposed) return;
    this.readPose();
    this.home.floats.set(this.numbers, this.at);
    this.wasm.give_back();
    this.copyBack();
    this.writePose();
    this.crowd?.leave(this);
    this.free();
  }

  /** For an adapter to set the target and the body. It may dispose of the head. */
  protected watch(): void {}

  /** For an adapter to copy its engine's joints and weights in. */
  protected readPose(): void {}

  /** For an adapter to copy them out. */
  protected writePose(): void {}

  /** @internal What its `lod` now sees, if that is a camera. */
  protected viewer(lod: Lod): Viewer | undefined {
    return isViewer(lod) ? lod : undefined;
  }

  /** @internal For an adapter to find its target, which a head that rests has no need of. */
  protected followTarget(): void {}

  /** @internal A call of `lookAt` or its kin, with what is left for an adapter to follow. */
  protected takeOver(target: Interests | null | undefined): void {
    this.interests = target ?? undefined;
  }

  /** @internal Whether it was updated in this frame or the last. */
  protected get isAwake(): boolean {
    return round - this.#round <= 1;
  }

  /** @internal Aims at a target where it now is. */
  locate(target: object, aim: Aim): Presence {
    if (target instanceof Head) return target.offerFace(aim);
    if (!isVector(target)) {
      this.tellOnce('was given something to look at that is no node, head or point');
      return 'hidden';
    }
    aim.set(POINT, 0, target);
    return 'there';
  }

  /** @internal Aims at its own face. */
  offerFace(aim: Aim): Presence {
    const { eye } = this;
    if (!eye) return this.isDisposed ? 'gone' : 'hidden';
    aim.set(POINT, 0, eye);
    aim.owner = this.identity;
    return 'there';
  }

  /** @internal What is to be advanced between `send` and `receive`, if anything is. */
  get pending(): wasm.Head | undefined {
    return this.isDisposed || this.#isResting ? undefined : this.wasm;
  }

  /** @internal An update's first part: where it stands, and so whether it rests. */
  stand(dt: number): void {
    if (this.#round === round) round++;
    if (!this.isDisposed) this.watch();
    if (this.isDisposed) return;
    this.#placeBody();
    this.#isResting = this.#rests(dt);
    if (this.#isResting) this.#round = round;
  }

  /** @internal The second, which alone looks at other heads. A handler of faults may dispose of any. */
  findTargets(): void {
    if (!this.pending) return;
    this.followTarget();
    this.#field = this.interests?.fieldFor(this, round);
    this.#writeAims();
  }

  /** @internal The third. */
  send(): void {
    const { pending } = this;
    if (!pending) return;
    this.#round = round;
    this.readPose();
    this.home.floats.set(this.numbers, this.at);
    pending.read(this.identity);
    if (this.#field) pending.look_among(this.#field);
  }

  /** @internal The last. */
  receive(): void {
    if (!this.pending) return;
    this.wasm.write();
    this.copyBack();
    this.writePose();
    if (this.glanceLeft === 0) this.#glanced = undefined;
    const isSkipped = this.numbers[IS_SKIPPED] !== 0;
    const isNews = isSkipped && !this.#wasSkipped;
    this.#wasSkipped = isSkipped;
    this.hasTurned = true;
    if (isNews && !this.isDisposed) this.tell(`holds its last turn while ${this.wasm.fault()}`);
  }

  #placeBody(): void {
    const { body, numbers, origin } = this;
    for (let index = 0; index < 16; index++) numbers[BODY + index] = body[index];
    // The `| 0` also makes 0 of what is not finite.
    numbers[BODY + 12] = body[12] - (origin.x = GRID * (Math.round(body[12] / GRID) | 0));
    numbers[BODY + 13] = body[13] - (origin.y = GRID * (Math.round(body[13] / GRID) | 0));
    numbers[BODY + 14] = body[14] - (origin.z = GRID * (Math.round(body[14] / GRID) | 0));
  }

  #rests(dt: number): boolean {
    if (!this.lod) return false;
    const viewer = this.viewer(this.lod);
    if (!viewer) {
      this.tellOnce('steps in every frame, as its lod needs the one camera that draws it');
      return false;
    }
    const { numbers, at } = this;
    const { floats } = this.home;
    writeViewer(viewer, numbers, VIEWER, this.origin);
    for (let index = VIEWER; index < TARGET; index++) floats[at + index] = numbers[index];
    return this.wasm.rests(dt);
  }

  #writeAims(): void {
    const { aim, numbers, origin } = this;
    numbers[WEIGHT] = this.weight;
    aim.write(numbers, TARGET, origin);
    if (this.interests) numbers[TARGET] = KEPT;
    else if (this.isClassic && (aim.kind === POINT || aim.kind === DIRECTION)) {
      this.tellOnce('is classic, so it follows only a camera');
    }
    if (!this.#glanced) numbers[GLANCE] = KEPT;
    else if (this.locate(this.#glanced, glanceAim) !== 'there') numbers[GLANCE] = NOTHING;
    else glanceAim.write(numbers, GLANCE, origin);
  }
}
