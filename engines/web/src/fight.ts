// The fighting-game camera, for any engine.

import { type Cast, Caster, type Fade, FadeList, type Occluder } from './casts.js';
import { type FaultHandler, Numbers, readVector, warn, writeVector } from './common.js';
import { FightSteering } from './fight-steering.js';
import type {
  Crossing,
  FightOptions,
  FightSettings,
  Framing,
  Player,
  ShotPoint,
  Side,
  View,
} from './fight-types.js';
import { PRESETS } from './generated/fight-settings.js';
import { checkSettings, nameOf, numberOf, settingsOf } from './options.js';
import type { Stage, Staging } from './staging.js';

export type { Cast, Fade, Occluder, Sweep } from './casts.js';
export type { FaultHandler, Line, Rotation, Vector } from './common.js';
export { SavedFight } from './fight-controls.js';
export * from './fight-types.js';
export type {
  AxisSettings,
  CameraSettings,
  ClassicCameraSettings,
  FightPreset,
} from './generated/fight-settings.js';

/** The bits of a step's result. */
const [CUT, SIDES_CHANGED, FAULT, CROSSING, FRAMING, UNFADED] = [1, 2, 4, 8, 16, 32];

/** A camera that films two fighters, and tells the game who is on the left. */
export class Fight<Node extends object = object> extends FightSteering<Node> {
  /** The picture's width over its height. */
  aspect = 16 / 9;
  /** The planes of the game's own camera, which are then kept and allowed for, or NaN. */
  near = NaN;
  far = NaN;
  /** Game seconds for each real one. Set it to 0 in a hit-stop: shake, turning and shots go on. */
  timeScale = 1;
  /** There is no `crossing` when a reset or a restore changes them. */
  onSidesChanged?: (player1Side: Side, crossing?: Crossing) => void;
  /** The picture has jumped on purpose. */
  onCut?: () => void;
  onFault: FaultHandler;

  /** @internal */
  protected readonly caster = new Caster(this.home);
  /** @internal The height of a subject whose size the game does not give. */
  protected usualHeight = 1.8;
  /** @internal What it has been given, to make its like from. */
  recipe: { leftHanded: boolean; settings?: FightSettings; stage?: Stage };
  #points: ShotPoint[] = [];
  #crossing: Crossing | undefined;
  #framing: Framing = 'FRAMED';
  readonly #fades = new FadeList();
  readonly #occluders = new FadeList();
  readonly #told = new Set<string>();
  readonly #view: View = {
    position: new Numbers(),
    rotation: Object.assign(new Numbers(), { w: NaN }),
    fovY: 0,
    near: 0,
    far: 0,
    focus: new Numbers(),
  };

  /** @throws If an option is unknown or out of range. */
  constructor({
    leftHanded = false,
    onFault = warn,
    staging,
    cast,
    solidCast,
    seed = 0,
    ...settings
  }: FightOptions = {}) {
    super(staging?.home, leftHanded);
    this.onFault = onFault;
    this.seed = seed;
    this.recipe = { leftHanded };
    this.configure(settings);
    if (staging) this.setStaging(staging);
    this.setCasts(cast, solidCast);
  }

  /**
   * Replaces all of the settings. In play, the picture blends to them.
   * @throws If one is unknown or out of range. The last good ones then stay.
   */
  configure(settings: FightSettings): void {
    checkSettings(settings, ['preset', 'classic']);
    const values = settingsOf(PRESETS, settings.preset ?? 'close3d', settings);
    this.wasm.configure(values, numberOf('classic', settings.classic, 'boolean') === 1);
    const [before, height] = [this.usualHeight, settings.axis?.fighter_height_m ?? 1.8];
    for (const it of this.subjects) {
      if (it.height === before && it.radius === before / 6)
        [it.height, it.radius] = [height, height / 6];
    }
    this.usualHeight = height;
    this.recipe = { ...this.recipe, settings };
  }

  /**
   * Replaces the staging that it was made with.
   * @throws If a stage or a shot is not valid. The last good ones then stay.
   */
  setStaging(staging: Staging): void {
    const names = this.staged.set_staging(staging.handle);
    this.recipe = { ...this.recipe, stage: staging.stage };
    this.#points = names.flatMap((name) =>
      ([1, 2] as const).map((player) => Object.assign(new Numbers(), { player, name })),
    );
  }

  /** One for each player and each `point` that a shot names. Move them before each `update`. */
  get points(): readonly ShotPoint[] {
    return this.#points;
  }

  /** How the sides changed in the last update, if they did so in play. */
  get crossing(): Crossing | undefined {
    return this.#crossing;
  }

  /** Whether the last update could show every subject. */
  get framing(): Framing {
    return this.#framing;
  }

  /** The scenery to draw faint: what is in the way, or soon will be. Each call overwrites the same objects. */
  get fades(): readonly Fade[] {
    return this.#list(this.#fades, false);
  }

  /** The fading scenery that hides a fighter now. Each call overwrites the same objects. */
  get occluders(): readonly Occluder[] {
    return this.#list(this.#occluders, true);
  }

  /** Advances by `dt` real seconds. */
  update(dt: number): void {
    // Any handler may dispose of it.
    if (!this.isDisposed) this.watch();
    if (this.isDisposed) return;
    const news = this.#step(dt, false);
    const side = this.side(1);
    const crossing = (this.#crossing = news & CROSSING ? this.#readCrossing() : undefined);
    if (news & FRAMING) this.#framing = this.wasm.framing() as Framing;
    const fault = news & FAULT ? this.#readFault() : '';
    const unfaded = news & UNFADED ? this.caster.find(this.wasm.unfaded()) : undefined;
    const lockFault = this.lockFault();
    this.stepped();
    if (fault) this.onFault(new Error(fault));
    if (lockFault) this.onFault(new Error(lockFault));
    if (unfaded) {
      const cure = 'Make the floor a mesh of its own';
      this.tell(
        `${nameOf(unfaded.thing)} hides a fighter, and is not faded, as they stand on it. ${cure}`,
      );
    }
    const { error } = this.caster;
    this.caster.error = undefined;
    if (error) this.tell(`a cast threw, and was passed over: ${(error as Error).message}`, error);
    if (news & CUT) this.onCut?.();
    if (news & SIDES_CHANGED) this.onSidesChanged?.(side, crossing);
  }

  /**
   * Runs again a tick that has been shown, after `restore`. It calls no handler, and the next
   * `update` eases the picture over whatever has been corrected.
   */
  replay(dt: number): void {
    this.watch();
    this.#step(dt, true);
  }

  /**
   * The view between the last two updates: the earlier at 0 and the latest at 1. There is none
   * before the first. Each call overwrites the same object.
   */
  view(tickFraction = 1): Readonly<View> | undefined {
    const at = this.wasm.numbers(0);
    if (!this.wasm.view(tickFraction)) return undefined;
    const numbers = this.home.doubles;
    const view = this.#view;
    readVector(numbers, at, view.position);
    readVector(numbers, at + 3, view.focus);
    view.near = numbers[at + 6];
    view.far = numbers[at + 7];
    readVector(numbers, at + 8, view.rotation);
    view.rotation.w = numbers[at + 11];
    view.fovY = numbers[at + 12];
    return view;
  }

  /** For an adapter to show an update's view, before any handler hears of it. */
  protected stepped(): void {}

  /** How a message names a subject. */
  protected describe(index: number): string {
    return `${index < 2 ? 'player' : 'subject'} ${index + 1}`;
  }

  /** @internal */
  protected setCasts(fading: Cast | undefined, solid: Cast | undefined): void {
    for (const cast of [fading, solid]) {
      if (cast !== undefined && typeof cast !== 'function')
        throw new TypeError('a cast must be a function');
    }
    if (solid) this.needStaging();
    [this.caster.fading, this.caster.solid] = [fading, solid];
  }

  /** @internal Reports a fault, unless it already has. */
  protected tell(message: string, cause?: unknown): void {
    if (this.#told.has(message)) return;
    this.#told.add(message);
    this.onFault(new Error(message, { cause }));
  }

  #list(list: FadeList, areOccluders: boolean): readonly Fade[] {
    const at = this.wasm.numbers(0);
    const count = this.wasm.fades(areOccluders);
    return list.read(this.caster, this.home.doubles, at, count);
  }

  #readCrossing(): Crossing {
    const player = (this.wasm.crossing_player() || undefined) as Player | undefined;
    return { kind: this.wasm.crossing() as Crossing['kind'], player };
  }

  /** The module's message, and whom it is about. */
  #readFault(): string {
    const fault = this.wasm.fault();
    const culprits = fault.includes('point')
      ? this.points.flatMap((it) =>
          Number.isFinite(it.x) ? [] : `"${it.name}" of ${this.describe(it.player - 1)}`,
        )
      : this.subjects.flatMap((it, index) =>
          it.isGone || Number.isFinite(it.x + it.y + it.z + it.height + it.radius)
            ? []
            : this.describe(index),
        );
    return culprits.length > 0 ? `${fault}: ${culprits.join(', ')}` : fault;
  }

  #step(dt: number, isReplay: boolean): number {
    const { subjects, points, caster } = this;
    let at = this.wasm.numbers(6 + 3 * points.length + 12 * subjects.length);
    const numbers = this.home.doubles;
    numbers[at++] = this.aspect;
    numbers[at++] = this.timeScale;
    numbers[at++] = this.near;
    numbers[at++] = this.far;
    numbers[at++] = caster.fading ? 1 : 0;
    numbers[at++] = caster.solid ? 1 : 0;
    for (let index = 0; index < points.length; index++, at += 3) {
      writeVector(points[index], numbers, at);
    }
    for (let index = 0; index < subjects.length; index++, at += 12) {
      const subject = subjects[index];
      writeVector(subject, numbers, at);
      numbers[at + 3] = subject.height;
      numbers[at + 4] = subject.radius;
      numbers[at + 5] = subject.weight;
      numbers[at + 6] = subject.ground;
      numbers[at + 7] = subject.isGone ? 1 : 0;
      numbers[at + 8] = this.idOf(index);
      writeVector(subject.trunk, numbers, at + 9);
    }
    this.watchLock();
    return this.wasm.step(dt, subjects.length, caster, isReplay);
  }
}
