// The fighting-game camera, for any engine.

import {
  type FaultHandler,
  Numbers,
  type Vector,
  readVector,
  warn,
  writeVector,
} from './common.js';
import {
  type Command,
  type FightOptions,
  type FightSettings,
  type Player,
  type ShotPoint,
  type Side,
  Subject,
  type View,
} from './fight-types.js';
import { BASE64 } from './generated/fight-bytes.js';
import { PRESETS } from './generated/fight-settings.js';
import * as wasm from './generated/fight.js';
import type * as staged from './generated/staging.js';
import { Home } from './home.js';
import { checkKeys, checkSettings, numberOf, settingsOf, textOf } from './options.js';
import type { Staging } from './staging.js';

export type { FaultHandler, Rotation, Vector } from './common.js';
export * from './fight-types.js';
export type {
  AxisSettings,
  CameraSettings,
  ClassicCameraSettings,
  FightPreset,
} from './generated/fight-settings.js';

/** The bits of a step's result. */
const [CUT, SIDES_CHANGED, FAULT] = [1, 2, 4];

/** @internal Its own module, or its staging's. */
export type FightHome = Home<{ Fight: typeof wasm.Fight; Saved: typeof wasm.Saved }>;

let ownHome: FightHome | undefined;

/** All that a fight remembers from tick to tick, from its `save`. */
export class SavedFight {
  /** @internal */
  handle?: wasm.Saved;
}

function isSecond(player: number): boolean {
  if (player !== 1 && player !== 2) throw new RangeError(`a player is 1 or 2, not ${player}`);
  return player === 2;
}

/** A camera that films two fighters, and tells the game who is on the left. */
export class Fight {
  /** Player 1, player 2, and any others that you add. Move them before each `update`. */
  readonly subjects: Subject[] = [new Subject(), new Subject()];
  /** The picture's width over its height. */
  aspect = 16 / 9;
  /** Game seconds for each real one. Set it to 0 in a hit-stop: shake, turning and shots go on. */
  timeScale = 1;
  /** Whether to film from the far side of the fight. It changes no side or command. */
  opposite = false;
  onSidesChanged?: (player1Side: Side) => void;
  /** The picture has jumped on purpose. */
  onCut?: () => void;
  onFault: FaultHandler;

  readonly #home: FightHome;
  #handle?: wasm.Fight;
  #points: ShotPoint[] = [];
  readonly #view: View = {
    position: new Numbers(),
    rotation: Object.assign(new Numbers(), { w: NaN }),
    fovY: 0,
    near: 0,
    far: 0,
    focus: new Numbers(),
  };
  readonly #command: Command = {
    forward: 0,
    up: 0,
    numpad: 5,
    walk: new Numbers(),
    sidestep: new Numbers(),
  };

  /** @throws If an option is unknown or out of range. */
  constructor({ leftHanded = false, onFault = warn, staging, ...settings }: FightOptions = {}) {
    this.onFault = onFault;
    this.#home =
      staging?.home ??
      (ownHome ??= new Home(wasm.initSync, BASE64, { Fight: wasm.Fight, Saved: wasm.Saved }));
    this.#handle = new this.#home.classes.Fight(leftHanded);
    this.configure(settings);
    if (staging) this.setStaging(staging);
  }

  /**
   * Replaces all of the settings.
   * @throws If one is unknown or out of range. The last good ones then stay.
   */
  configure(settings: FightSettings): void {
    checkSettings(settings, ['preset', 'classic']);
    const values = settingsOf(PRESETS, settings.preset ?? 'close3d', settings);
    this.#wasm.configure(values, numberOf('classic', settings.classic, 'boolean') === 1);
  }

  /**
   * Replaces the staging that it was made with.
   * @throws If a stage or a shot is not valid. The last good ones then stay.
   */
  setStaging(staging: Staging): void {
    const names = this.#staged.set_staging(staging.handle);
    this.#points = names.flatMap((name) =>
      ([1, 2] as const).map((player) => Object.assign(new Numbers(), { player, name })),
    );
  }

  /** One for each player and each `point` that a shot names. Move them before each `update`. */
  get points(): readonly ShotPoint[] {
    return this.#points;
  }

  /** Advances by `dt` real seconds. */
  update(dt: number): void {
    // Any handler may dispose of it.
    if (!this.isDisposed) this.watch();
    if (this.isDisposed) return;
    const news = this.#step(dt, false);
    const side = this.side(1);
    this.stepped();
    if (news & FAULT) this.onFault(new Error(this.#wasm.fault()));
    if (news & CUT) this.onCut?.();
    if (news & SIDES_CHANGED) this.onSidesChanged?.(side);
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
    const at = this.#wasm.numbers(0);
    if (!this.#wasm.view(tickFraction)) return undefined;
    const numbers = this.#home.floats;
    const view = this.#view;
    readVector(numbers, at, view.position);
    readVector(numbers, at + 3, view.rotation);
    view.rotation.w = numbers[at + 6];
    view.fovY = numbers[at + 7];
    view.near = numbers[at + 8];
    view.far = numbers[at + 9];
    readVector(numbers, at + 10, view.focus);
    return view;
  }

  side(player: Player): Side {
    return this.#wasm.is_left(isSecond(player)) ? 'LEFT' : 'RIGHT';
  }

  /**
   * What a stick means for a player. It is taken to the nearest of eight directions, and is neutral
   * within 0.25 of the middle. A positive `sidestep` is into the screen. Each call overwrites the same object.
   */
  command(player: Player, right: number, up = 0, sidestep = 0): Readonly<Command> {
    const at = this.#wasm.numbers(0);
    this.#wasm.command(isSecond(player), right, up, Math.sign(sidestep));
    const numbers = this.#home.floats;
    const command = this.#command;
    command.forward = numbers[at];
    command.up = numbers[at + 1];
    command.numpad = numbers[at + 2];
    readVector(numbers, at + 3, command.walk);
    readVector(numbers, at + 6, command.sidestep);
    return command;
  }

  /** Makes commands keep their meaning though the sides change, as in a jump, or lets them go. */
  holdInputSide(player: Player, isHeld: boolean): void {
    this.#wasm.hold_input_side(isSecond(player), isHeld);
  }

  /** Puts a player on a side. The camera goes round to make it so. */
  forceSide(player: Player, side: Side): void {
    checkKeys('side', { [side]: true }, ['LEFT', 'RIGHT']);
    this.#wasm.force_side(isSecond(player), side === 'LEFT');
  }

  /** Says that a player is a tag partner from the next update on. */
  handOver(player: Player): void {
    this.#wasm.hand_over(isSecond(player));
  }

  /** Rattles the picture. Try 0.3 for a jab and 0.8 for a knockout. */
  addTrauma(amount: number): void {
    this.#wasm.add_trauma(amount);
  }

  /** Kicks the camera by this many metres, after which it swings back. Try 0.05. */
  addImpulse(kick: Readonly<Vector>): void {
    this.#wasm.add_impulse(kick.x, kick.y, kick.z);
  }

  /**
   * Plays a shot from the next update, and says whether it began.
   * @throws If there is none of this name, or it has no `staging`.
   */
  playShot(name: string, attacker: Player = 1): boolean {
    return this.#staged.play_shot(textOf('a shot', name), isSecond(attacker));
  }

  /** Makes a shot blend out. */
  stopShot(name: string): void {
    this.#staged.stop_shot(textOf('a shot', name));
  }

  get currentShot(): string | undefined {
    return this.#home === ownHome ? undefined : this.#staged.current_shot();
  }

  /** Makes the next update cut to a settled view. */
  cut(): void {
    this.#wasm.cut();
  }

  /** Starts a round where the players now stand, with player 1 on the left. */
  reset(): void {
    this.watch();
    const [one, two] = this.subjects;
    this.#wasm.reset(one.x, one.y, one.z, two.x, two.y, two.z);
  }

  /** Follows a shift of the whole world, with no cut. */
  warp(offset: Readonly<Vector>): void {
    this.#wasm.warp(offset.x, offset.y, offset.z);
  }

  /** Copies its state, for rollback. Given an old one to overwrite, it allocates nothing. */
  save(into = new SavedFight()): SavedFight {
    const { Saved } = this.#home.classes;
    if (!(into.handle instanceof Saved)) into.handle = new Saved();
    this.#wasm.save(into.handle);
    return into;
  }

  /** @throws Unless it was saved by a fight that, like this one, has a staging or has none. */
  restore(saved: SavedFight): void {
    const { handle } = saved;
    if (!(handle instanceof this.#home.classes.Saved)) {
      throw new TypeError('this is not what a fight of this kind has saved');
    }
    this.#wasm.restore(handle);
  }

  /** A hash of all that decides sides and commands, for peers to compare. */
  checksum(): bigint {
    return this.#wasm.checksum();
  }

  get isDisposed(): boolean {
    return !this.#handle;
  }

  /** Frees its memory now, and not when it is collected. Later updates do nothing. */
  dispose(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  /** For an adapter to bring the subjects, the points and the aspect up to date. */
  protected watch(): void {}

  /** For an adapter to show an update's view, before any handler hears of it. */
  protected stepped(): void {}

  get #wasm(): wasm.Fight {
    if (!this.#handle) throw new Error('this camera has been disposed');
    return this.#handle;
  }

  get #staged(): staged.Fight {
    if (this.#home !== ownHome) return this.#wasm as staged.Fight;
    throw new Error(
      "shots and stages need the option { staging: new Staging() }, from 'rig-web/staging'",
    );
  }

  #step(dt: number, isReplay: boolean): number {
    const { subjects, points } = this;
    let at = this.#wasm.numbers(3 + 3 * points.length + 8 * subjects.length);
    const numbers = this.#home.floats;
    numbers[at++] = this.aspect;
    numbers[at++] = this.timeScale;
    numbers[at++] = this.opposite ? 1 : 0;
    for (let index = 0; index < points.length; index++, at += 3) {
      writeVector(points[index], numbers, at);
    }
    for (let index = 0; index < subjects.length; index++, at += 8) {
      const subject = subjects[index];
      writeVector(subject, numbers, at);
      numbers[at + 3] = subject.height;
      numbers[at + 4] = subject.radius;
      numbers[at + 5] = subject.weight;
      numbers[at + 6] = subject.ground;
      numbers[at + 7] = subject.isGone ? 1 : 0;
    }
    return this.#wasm.step(dt, subjects.length, isReplay);
  }
}
