// How this machine steers its camera: the lock-on and the orbit. No saved state holds any of it.

import { FightControls, isSecond } from './fight-controls.js';
import type { Lock, Orbit, Player } from './fight-types.js';
import { nameOf } from './options.js';

function checkAngles(yaw: number, pitch: number): void {
  if (Number.isFinite(yaw) && Number.isFinite(pitch)) return;
  const found = [yaw, pitch].map((it) => (typeof it === 'number' ? it : JSON.stringify(it)));
  throw new TypeError(`a yaw and a pitch must be numbers, not ${found[0]} and ${found[1]}`);
}

/** `Node` is what an engine's subjects are made from. */
export abstract class FightSteering<Node extends object> extends FightControls {
  #behind: Player = 1;
  #lock: Lock<Node> = 'opponent';
  #lastId = 1;
  /** What the lock was on, when it was last found to be no subject. */
  #stray: unknown;
  readonly #orbit: Orbit = { yaw: NaN, pitch: NaN };

  /** The player that this machine stands behind in a duel. A change is eased. */
  get behind(): Player {
    return this.#behind;
  }

  set behind(player: Player) {
    this.wasm.set_behind(isSecond(player));
    this.#behind = player;
  }

  /** Whom it then faces. A change is eased. While that is no subject, it faces nobody. */
  get lock(): Lock<Node> {
    return this.#lock;
  }

  set lock(lock: Lock<Node>) {
    if (lock !== 'opponent' && typeof lock !== 'object') {
      throw new TypeError(`a lock is "opponent", a subject or null, not ${nameOf(lock)}`);
    }
    this.#lock = lock;
    this.#passLock();
  }

  /** How far the last update showed the camera turned by hand. Each call overwrites the same object. */
  get orbit(): Readonly<Orbit> {
    const at = this.wasm.numbers(0);
    this.wasm.orbit();
    this.#orbit.yaw = this.home.doubles[at];
    this.#orbit.pitch = this.home.doubles[at + 1];
    return this.#orbit;
  }

  /**
   * Turns the camera further, as a mouse or a stick does, by radians to the left and up. Once left alone
   * it drifts back, if `orbit_returns` says so. Zeros leave it alone.
   */
  turnOrbit(yaw: number, pitch = 0): void {
    checkAngles(yaw, pitch);
    this.wasm.turn_orbit(yaw, pitch);
  }

  /** Takes it to these angles, and keeps it there until it is turned or released. */
  holdOrbit(yaw: number, pitch = 0): void {
    checkAngles(yaw, pitch);
    this.wasm.hold_orbit(yaw, pitch);
  }

  /** Ends a `holdOrbit`. */
  releaseOrbit(): void {
    this.wasm.release_orbit();
  }

  /** Where an object is among the subjects, or -1. */
  protected indexOfSubject(thing: unknown): number {
    return (this.subjects as unknown[]).indexOf(thing);
  }

  /** @internal */
  protected idOf(index: number): number {
    return index < 2 ? index : (this.subjects[index].id ??= ++this.#lastId);
  }

  /** @internal Finds the lock among the subjects as they now are. */
  protected watchLock(): void {
    if (typeof this.#lock === 'object' && this.#lock) this.#passLock();
  }

  /** @internal Says what is wrong, once each time that the lock is on something that is no subject. */
  protected lockFault(): string {
    const lock = this.#lock;
    const isStray = lock !== 'opponent' && lock !== null && this.indexOfSubject(lock) < 0;
    const isNew = isStray && lock !== this.#stray;
    this.#stray = isStray ? lock : undefined;
    return isNew ? `${nameOf(lock)} is not a subject, so the camera is locked on to nobody` : '';
  }

  #passLock(): void {
    const index = this.indexOfSubject(this.#lock);
    this.wasm.set_lock(this.#lock === 'opponent', index < 0 ? NaN : this.idOf(index));
  }
}
