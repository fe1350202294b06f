// Things that heads choose among.

import { Numbers, type Vector } from './common.js';
import type * as wasm from './generated/head.js';
import { Aim, NOTHING, type Presence, copyVector } from './head-aim.js';
import type { HeadHome } from './head-home.js';
import { checkKeys, numberOf } from './options.js';

export interface Interest {
  /** Anything that could be a head's target. A character is looked at in the face, and never by itself. */
  readonly target: object;
  /** What tells it from the others, in a saved state too. */
  readonly id: number;
  /** How many times as much it draws the eye. With 0 it is never chosen. */
  priority: number;
}

export interface InterestOptions {
  /** 1 by default. */
  priority?: number;
  /** From 0 to 32,767. By default, the next that is free. */
  id?: number;
}

/** @internal A head, as far as its interests need it. */
export interface Watcher {
  readonly home: HeadHome;
  readonly origin: Readonly<Vector>;
  locate(target: object, aim: Aim): Presence;
}

/** The interests as one module has them, from one origin, in one round of updates. */
interface Field {
  readonly home: HeadHome;
  readonly handle: wasm.Interests;
  readonly origin: Vector;
  round: number;
}

const IDS = 0x8000;
/** An aim, a priority and an owner. */
const NUMBERS = 10;

const aim = new Aim();

/**
 * What there is to look at. Make one for all heads: each then weighs only those that are near. One
 * that is hidden is passed over, and one that is gone is removed.
 */
export class Interests {
  readonly #all: Interest[] = [];
  readonly #byId = new Map<number, Interest>();
  readonly #fields: Field[] = [];
  #nextId = 0;

  constructor(targets: Iterable<object> = []) {
    for (const target of targets) this.add(target);
  }

  get all(): readonly Interest[] {
    return this.#all;
  }

  /** @throws If the target is no object, or the id is taken or out of range. */
  add(target: object, options: InterestOptions = {}): Interest {
    if (Object(target) !== target) throw new TypeError('an interest needs a target');
    checkKeys('option of an interest', options, ['priority', 'id']);
    const { priority = 1, id = this.#freeId() } = options;
    if (!Number.isInteger(id) || id < 0 || id >= IDS || this.#byId.has(id)) {
      throw new RangeError(`an interest's id must be a free one from 0 to ${IDS - 1}, not ${id}`);
    }
    const interest = { target, id, priority: numberOf('priority', priority) };
    this.#all.push(interest);
    this.#byId.set(id, interest);
    this.#spoil();
    return interest;
  }

  /** Takes out an interest, or each that has this target. */
  remove(it: object): void {
    for (let index = this.#all.length - 1; index >= 0; index--) {
      const interest = this.#all[index];
      if (interest === it || interest.target === it) this.#removeAt(index);
    }
    this.#spoil();
  }

  /** @internal */
  withId(id: number): Interest | undefined {
    return this.#byId.get(id);
  }

  /** @internal They are found once in each round, for the first head that asks. */
  fieldFor(watcher: Watcher, round: number): wasm.Interests {
    const { home, origin } = watcher;
    let spare: Field | undefined;
    for (let index = 0; index < this.#fields.length; index++) {
      const field = this.#fields[index];
      if (field.home !== home) continue;
      const { x, y, z } = field.origin;
      if (field.round !== round) spare = field;
      else if (x === origin.x && y === origin.y && z === origin.z) return field.handle;
    }
    if (!spare) {
      spare = { home, handle: new home.classes.Interests(), origin: new Numbers(), round };
      this.#fields.push(spare);
    }
    this.#fill(spare.handle, watcher);
    copyVector(origin, spare.origin);
    spare.round = round;
    return spare.handle;
  }

  #fill(handle: wasm.Interests, watcher: Watcher): void {
    const start = handle.numbers(this.#all.length);
    for (let index = this.#all.length - 1; index >= 0; index--) {
      const interest = this.#all[index];
      const presence = watcher.locate(interest.target, aim);
      if (presence !== 'there') aim.kind = NOTHING;
      if (presence === 'gone') this.#removeAt(index);
      const { floats } = watcher.home;
      const at = start + NUMBERS * index;
      aim.id = interest.id;
      aim.write(floats, at, watcher.origin);
      floats[at + 8] = interest.priority;
      floats[at + 9] = aim.owner;
    }
    handle.read();
  }

  #removeAt(index: number): void {
    this.#byId.delete(this.#all.splice(index, 1)[0].id);
  }

  #spoil(): void {
    for (const field of this.#fields) field.round = -1;
  }

  /** One that was just let go is not given again, as a head would take the new for the old. */
  #freeId(): number {
    while (this.#byId.size < IDS && this.#byId.has(this.#nextId % IDS)) this.#nextId++;
    return this.#nextId++ % IDS;
  }
}
