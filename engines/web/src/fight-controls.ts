// What a game tells a fight, and asks of it, between updates.

import { Numbers, type Vector, readVector, writeVector } from './common.js';
import { type Command, type Player, type ScreenEdges, type Side, Subject } from './fight-types.js';
import { BASE64 } from './generated/fight-bytes.js';
import * as wasm from './generated/fight.js';
import type * as staged from './generated/staging.js';
import { Home } from './home.js';
import { checkKeys, numberOf, textOf } from './options.js';

/** @internal Its own module, or its staging's. */
export type FightHome = Home<Pick<typeof wasm, 'Fight' | 'Saved' | 'trunk_joint'>>;

let ownHome: FightHome | undefined;

/** All that a fight remembers from tick to tick, from its `save`. */
export class SavedFight {
  /** @internal */
  handle?: wasm.Saved;
  /** @internal */
  home?: FightHome;
}

/** @internal */
export function isSecond(player: number): boolean {
  if (player !== 1 && player !== 2) throw new RangeError(`a player is 1 or 2, not ${player}`);
  return player === 2;
}

export abstract class FightControls {
  /** Player 1, player 2, and any others that you add. Move them before each `update`. */
  readonly subjects: Subject[] = [new Subject(), new Subject()];

  /** @internal */
  protected readonly home: FightHome;
  #handle?: wasm.Fight;
  #isOpposite = false;
  #seed = 0;
  readonly #command: Command = {
    forward: 0,
    up: 0,
    numpad: 5,
    walk: new Numbers(),
    sidestep: new Numbers(),
  };
  readonly #edges: ScreenEdges = {
    confine: (point) => {
      const at = this.wasm.numbers(0);
      writeVector(point, this.home.doubles, at);
      this.wasm.confine();
      readVector(this.home.doubles, at, point);
    },
  };

  /** @internal */
  constructor(home: FightHome | undefined, isLeftHanded: boolean) {
    this.home =
      home ??
      (ownHome ??= new Home(wasm.initSync, BASE64, {
        Fight: wasm.Fight,
        Saved: wasm.Saved,
        trunk_joint: wasm.trunk_joint,
      }));
    this.#handle = new this.home.classes.Fight(isLeftHanded);
  }

  /** Whether this machine films from the far side of the fight, and so turns its sticks about. */
  get opposite(): boolean {
    return this.#isOpposite;
  }

  set opposite(isOpposite: boolean) {
    this.wasm.set_opposite((this.#isOpposite = isOpposite));
  }

  /** Gives another run of choices, for cues and a broadcast's angles. Peers must agree on it. */
  get seed(): number {
    return this.#seed;
  }

  set seed(seed: number) {
    if (numberOf('a seed', seed) !== seed >>> 0) {
      throw new RangeError(`a seed is a whole number from 0 to 4294967295, not ${seed}`);
    }
    this.wasm.set_seed((this.#seed = seed));
  }

  /** The same on every peer, whether or not it is `opposite`. */
  side(player: Player): Side {
    return this.wasm.is_left(isSecond(player), false) ? 'LEFT' : 'RIGHT';
  }

  /** The side of this screen that a player is on. */
  screenSide(player: Player): Side {
    return this.wasm.is_left(isSecond(player), true) ? 'LEFT' : 'RIGHT';
  }

  /**
   * What a stick on this screen means for a player. It is taken to the nearest of eight directions, and is
   * neutral within 0.25 of the middle. A positive `sidestep` is into the screen. Under a lock-on, up is toward
   * the opponent, `right` goes round them, and a positive `sidestep` is a jump. Each call overwrites the same object.
   */
  command(player: Player, right: number, up = 0, sidestep = 0): Readonly<Command> {
    return this.canonicalCommand(player, this.canonicalStick(right, up, sidestep));
  }

  /** A stick on this screen, as one byte to send to peers. */
  canonicalStick(right: number, up = 0, sidestep = 0): number {
    const at = this.wasm.numbers(0);
    const numbers = this.home.doubles;
    numbers[at] = right;
    numbers[at + 1] = up;
    numbers[at + 2] = sidestep;
    return this.wasm.canonical_stick();
  }

  /** What such a byte means for a player, on every peer. */
  canonicalCommand(player: Player, stick: number): Readonly<Command> {
    const at = this.wasm.numbers(0);
    this.wasm.command(isSecond(player), stick);
    const numbers = this.home.doubles;
    const command = this.#command;
    command.forward = numbers[at];
    command.up = numbers[at + 1];
    command.numpad = numbers[at + 2];
    readVector(numbers, at + 3, command.walk);
    readVector(numbers, at + 6, command.sidestep);
    return command;
  }

  /** The edges for where the players now stand. Ask before they move, and `confine` them after. */
  screenEdges(): ScreenEdges {
    this.watch();
    const at = this.wasm.numbers(0);
    writeVector(this.subjects[0], this.home.doubles, at);
    writeVector(this.subjects[1], this.home.doubles, at + 3);
    this.wasm.find_edges();
    return this.#edges;
  }

  /** Makes commands keep their meaning though the sides change, as in a jump, or lets them go. */
  holdInputSide(player: Player, isHeld: boolean): void {
    this.wasm.hold_input_side(isSecond(player), isHeld);
  }

  /** Puts a player on a side. The camera goes round to make it so. */
  forceSide(player: Player, side: Side): void {
    checkKeys('side', { [side]: true }, ['LEFT', 'RIGHT']);
    this.wasm.force_side(isSecond(player), side === 'LEFT');
  }

  /** Says that a player is a tag partner from the next update on. */
  handOver(player: Player): void {
    this.wasm.hand_over(isSecond(player));
  }

  /** Rattles the picture. Try 0.3 for a jab and 0.8 for a knockout. */
  addTrauma(amount: number): void {
    this.wasm.add_trauma(amount);
  }

  /** Kicks the camera by this many metres, after which it swings back. Try 0.05. */
  addImpulse(kick: Readonly<Vector>): void {
    this.wasm.add_impulse(kick.x, kick.y, kick.z);
  }

  /**
   * Plays a shot from the next update, and says whether it began.
   * @throws If there is none of this name, or it has no `staging`.
   */
  playShot(name: string, attacker: Player = 1): boolean {
    return this.staged.play_shot(textOf('a shot', name), isSecond(attacker));
  }

  /**
   * Lets the next update choose among the shots that answer to a cue, such as `throw` or `ko`.
   * @throws If none does, or it has no `staging`.
   */
  cue(name: string, attacker: Player = 1): void {
    this.staged.cue(textOf('a cue', name), isSecond(attacker));
  }

  /** Makes a shot blend out. */
  stopShot(name: string): void {
    this.staged.stop_shot(textOf('a shot', name));
  }

  /** Cuts to this many seconds into a shot, if it is playing. */
  seekShot(name: string, seconds: number): void {
    this.staged.seek_shot(textOf('a shot', name), seconds);
  }

  /** How many seconds into the current shot it is. */
  get shotTime(): number | undefined {
    const seconds = this.wasm.shot_time();
    return Number.isNaN(seconds) ? undefined : seconds;
  }

  /** The shot that is on top. With none, a broadcast gives its angle: `wide`, `close` or `low`. */
  get currentShot(): string | undefined {
    return this.wasm.current_shot();
  }

  /** Makes the next update cut to a settled view. */
  cut(): void {
    this.wasm.cut();
  }

  /** Starts a round where the players now stand, with player 1 on the left. */
  reset(): void {
    this.watch();
    const [one, two] = this.subjects;
    this.wasm.reset(one.x, one.y, one.z, two.x, two.y, two.z);
  }

  /** Follows a shift of the whole world, with no cut. */
  warp(offset: Readonly<Vector>): void {
    this.wasm.warp(offset.x, offset.y, offset.z);
  }

  /** Copies its state, for rollback. Given an old one to overwrite, it allocates nothing. */
  save(into = new SavedFight()): SavedFight {
    return this.copy(into, true);
  }

  /** @internal */
  copy(into: SavedFight, isRollback: boolean): SavedFight {
    const { Saved } = this.home.classes;
    if (!(into.handle instanceof Saved)) into.handle = new Saved();
    this.wasm.save(into.handle, isRollback);
    into.home = this.home;
    return into;
  }

  /** @throws Unless it was saved by a fight that, like this one, has a staging or has none. */
  restore(saved: SavedFight): void {
    const { handle } = saved;
    if (!(handle instanceof this.home.classes.Saved)) {
      throw new TypeError('this is not what a fight of this kind has saved');
    }
    this.wasm.restore(handle);
  }

  /** A hash of all that decides sides and commands, for peers to compare. */
  checksum(): bigint {
    return this.wasm.checksum();
  }

  get isDisposed(): boolean {
    return !this.#handle;
  }

  /** Frees its memory now, and not when it is collected. Later updates do nothing. */
  dispose(): void {
    this.#handle?.free();
    this.#handle = undefined;
  }

  /** For an adapter to bring the subjects, the points and the picture's shape up to date. */
  protected watch(): void {}

  /** @internal */
  get wasm(): wasm.Fight {
    if (!this.#handle) throw new Error('this camera has been disposed');
    return this.#handle;
  }

  /** @internal */
  protected get staged(): staged.Fight {
    this.needStaging();
    return this.wasm as staged.Fight;
  }

  /** @internal */
  protected needStaging(): void {
    if (this.home !== ownHome) return;
    throw new Error(
      "shots, cues, stages and solid scenery need the option { staging: new Staging() }, from 'rig-web/staging'",
    );
  }
}
