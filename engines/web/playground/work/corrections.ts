// Corrections to what is detected. They belong to one model, which is known by its file's name.

import { computed } from '@preact/signals';
import type { RigOverrides } from 'rig-web';
import { inUse } from './files.js';
import { kept } from './kept.js';

/** A model's name has an ending, so it is neither of these. */
const [BUILT_IN, NEXT] = ['built-in', 'next'];
export const UNCORRECTED: RigOverrides = {};

const all = kept<Partial<Record<string, RigOverrides>>>('corrections', {});
const owner = computed(() => inUse.model.value?.name ?? BUILT_IN);

/** Those of player 1's model. */
export const rig = computed(() => all.value[owner.value] ?? UNCORRECTED);

export function setRig(table: RigOverrides): void {
  all.value = { ...all.peek(), [owner.peek()]: table, [NEXT]: undefined };
}

/** A settings file may be opened before the model that it is for. */
export function adoptRig(table: RigOverrides): void {
  setRig(table);
  if (owner.peek() === BUILT_IN) all.value = { ...all.peek(), [NEXT]: table };
}

/** Gives the model that has just been opened any that were waiting for one. */
export function claimRig(): void {
  const table = all.peek()[NEXT];
  if (!table) return;
  all.value = { ...all.peek(), [BUILT_IN]: undefined };
  setRig(table);
}

export function rigOf(name: string): RigOverrides {
  return all.peek()[NEXT] ?? all.peek()[name] ?? UNCORRECTED;
}
