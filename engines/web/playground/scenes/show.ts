// What the three scenes have in common.

import { computed, signal } from '@preact/signals';
import type { Vector } from 'rig-web';
import { castOf, mannequin } from '../model/cast.js';
import type { Pane } from '../view/pane.js';
import { UNCORRECTED, rig } from '../work/corrections.js';
import { inUse } from '../work/files.js';

/** A scene is made afresh when anything that its constructor reads is changed. */
export interface Show {
  /** Ours, and then the original if it is shown. */
  readonly panes: readonly Pane[];
  /** The least width over height at which a pane is worth seeing. */
  readonly narrowest: number;
  /** It is called again whenever a setting that it reads is changed. */
  configure(): void;
  frame(dt: number): void;
  dispose(): void;
}

/** Player 1 is the visitor's character, if they gave one. Player 2 is always the built-in one. */
export const casts = computed(
  () =>
    [castOf(inUse.model.value ?? mannequin, rig.value), castOf(mannequin, UNCORRECTED)] as const,
);

/** A line about what is happening. */
export const caption = signal('');
/** Figures, for when the debug lines are on. */
export const readout = signal('');

/** A place, for the readout. */
export function spell({ x, y, z }: Vector): string {
  return [x, y, z].map((it) => it.toFixed(2).padStart(6)).join(' ');
}
