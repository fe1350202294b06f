// What a game tells a head, apart from what to look at.

import { type FaultHandler, warn } from './common.js';
import { PRESETS } from './generated/head-settings.js';
import { HeadResults } from './head-results.js';
import type { LookSettings, Mode } from './head-types.js';
import { checkSettings, numberOf, settingsOf } from './options.js';

/** In the order that the module takes them. */
const MODES = ['idle', 'listening', 'speaking', 'thinking'] as const;
const [EYES, HEAD, SPINE] = [0, 1, 2];

export class HeadCommands extends HeadResults {
  /** How much it tracks, from 0 to 1. A change is faded. */
  weight = 1;
  onFault: FaultHandler = warn;
  /** @internal What its faults call it. */
  protected title = 'a head';

  #isClassic = false;
  #told: Set<string> | undefined;

  /**
   * Replaces all of the settings.
   * @throws If one is unknown or out of range. The last good ones then stay.
   */
  configure(settings: LookSettings): void {
    checkSettings(settings, ['preset', 'classic']);
    const values = settingsOf(PRESETS, settings.preset ?? 'natural', settings);
    const isClassic = numberOf('classic', settings.classic, 'boolean') === 1;
    this.wasm.configure(values, isClassic);
    this.#isClassic = isClassic;
  }

  /** How much its eyes turn, from 0 to 1: the setting `eye_weight`. */
  get eyeWeight(): number {
    return this.wasm.part_weight(EYES);
  }

  set eyeWeight(weight: number) {
    this.wasm.set_part_weight(EYES, weight);
  }

  /** The same for its neck and head. */
  get headWeight(): number {
    return this.wasm.part_weight(HEAD);
  }

  set headWeight(weight: number) {
    this.wasm.set_part_weight(HEAD, weight);
  }

  /** The same for its spine. */
  get spineWeight(): number {
    return this.wasm.part_weight(SPINE);
  }

  set spineWeight(weight: number) {
    this.wasm.set_part_weight(SPINE, weight);
  }

  /** Its part in a conversation with its target. With none it looks steadily. */
  get mode(): Mode | null {
    return MODES.at(this.wasm.mode()) ?? null;
  }

  set mode(mode: Mode | null | undefined) {
    if ((mode ?? null) === this.mode) return;
    this.wasm.set_mode(mode == null ? MODES.length : numberOf('mode', mode, MODES));
    if (mode) this.#needNatural();
  }

  /** Nods for about a second, over its aim and its clip. */
  nod(): void {
    this.wasm.nod();
    this.#needNatural();
  }

  /** Shakes its head for about a second. */
  shake(): void {
    this.wasm.shake();
    this.#needNatural();
  }

  /**
   * Starts the next update settled on its target, as after a teleport, a cut or a new round. A glance
   * or a gesture ends.
   */
  reset(): void {
    this.wasm.reset();
  }

  protected get isClassic(): boolean {
    return this.#isClassic;
  }

  /** @internal Reports a fault, naming the head. */
  protected tell(fault: string): void {
    this.onFault(new Error(`${this.title} ${fault}`));
  }

  /** @internal */
  protected tellOnce(fault: string): void {
    if (this.#told?.has(fault)) return;
    (this.#told ??= new Set()).add(fault);
    this.tell(fault);
  }

  #needNatural(): void {
    if (!this.wasm.is_natural()) this.tellOnce('is not natural, so it shows no mode, nod or shake');
  }
}
