// The settings: a preset of each system, and the keys that have been changed from it.

import { batch, computed } from '@preact/signals';
import { Fight, type FightPreset, Head, type HeadPreset, Staging } from 'rig-web';
import {
  FIGHT_PRESETS,
  HEAD_PRESETS,
  type SettingsFile,
  TABLES,
  type TableName,
  type Values,
  writeSettings,
} from 'rig-web/settings';
import { adoptRig, rig } from './corrections.js';
import { kept, keptChoice } from './kept.js';
import { causeOf, notify } from './notices.js';

type Changes = Partial<Record<TableName, Values>>;

const NAMES = Object.keys(TABLES) as TableName[];
const ABOVE = [0, 1, 0, 0, 0, 0, 1, 1, 1, 1];
const JOINTS = ['neck', 'head'].map((name, index) => ({ name, parent: index - 1, rest: ABOVE }));

export const fightPreset = keptChoice('camera', Object.keys(FIGHT_PRESETS) as FightPreset[]);
export const headPreset = keptChoice<HeadPreset>('heads', ['natural', 'exact']);
export const changes = kept<Changes>('changes', {}, (it) => check(it, fightPreset.peek()));

export const presetValues = computed(() => ({
  ...FIGHT_PRESETS[fightPreset.value],
  ...HEAD_PRESETS[headPreset.value],
}));

export const fightOptions = computed(() => {
  const { axis, camera, classic_camera } = changes.value;
  return { preset: fightPreset.value, axis, camera, classic_camera };
});

export const headOptions = computed(() => {
  const { head, classic_head } = changes.value;
  return { preset: headPreset.value, head, classic_head };
});

export function valueOf(table: TableName, key: string): number | boolean {
  return changes.value[table]?.[key] ?? presetValues.value[table][key];
}

/** Gives the cause, and changes nothing, if the package refuses it. */
export function setValue(
  table: TableName,
  key: string,
  value: number | boolean,
): string | undefined {
  try {
    adopt({ ...changes.peek(), [table]: { ...changes.peek()[table], [key]: value } });
    return undefined;
  } catch (error) {
    return causeOf(error);
  }
}

export function resetTables(tables: readonly TableName[]): void {
  const others = Object.entries(changes.peek()).filter(([it]) => !tables.includes(it as TableName));
  changes.value = Object.fromEntries(others);
}

export function chooseFightPreset(preset: FightPreset): void {
  try {
    check(changes.peek(), preset);
    fightPreset.value = preset;
  } catch (error) {
    notify('error', `That preset conflicts with a change of yours: ${causeOf(error)}`);
  }
}

/**
 * As in the demo, a file's keys go on top of the presets, in place of all earlier changes.
 * Corrections to the joints stay, unless it has its own. So do the changes, if it has nothing else.
 */
export function adoptFile({ rig: joints = {}, ...tables }: SettingsFile): void {
  const hasKeys = (table: object): boolean => Object.keys(table).length > 0;
  const hasValues = Object.values(tables).some(hasKeys);
  if (!hasValues && !hasKeys(joints)) throw new Error('it has no settings, stage or shots');
  batch(() => {
    if (hasValues) adopt(tables);
    if (hasKeys(joints)) adoptRig(joints);
  });
}

/** Every value, so that it reads the same under any preset. */
export function asToml(): string {
  const tables = NAMES.map((name) => [
    name,
    { ...presetValues.value[name], ...changes.value[name] },
  ]);
  return writeSettings({ ...(Object.fromEntries(tables) as Changes), rig: rig.value });
}

/** Only what differs from the presets. */
export function asOptions(): string {
  const joints = Object.keys(rig.value).length > 0 ? rig.value : undefined;
  const spell = (options: object): string => JSON.stringify(options, undefined, 2);
  return [
    `const fightOptions = ${spell(fightOptions.value)};`,
    `const headOptions = ${spell({ ...headOptions.value, rig: joints })};\n`,
  ].join('\n');
}

function adopt(given: Changes): void {
  check(given, fightPreset.peek());
  const tables = NAMES.flatMap((name): [TableName, Values][] => {
    const own = Object.entries(given[name] ?? {});
    const changed = own.filter(([key, value]) => value !== presetValues.peek()[name][key]);
    return changed.length > 0 ? [[name, Object.fromEntries(changed)]] : [];
  });
  changes.value = Object.fromEntries(tables);
}

/** The package is the judge: it throws for a range, and for two keys that conflict. */
function check(given: Changes, preset: FightPreset): void {
  new Fight({ ...given, preset, staging: new Staging() }).dispose();
  const options = { ...given, rig: { head: 'head', facing: [0, 0, 1] as const } };
  new Head({ id: 'check', joints: JOINTS }, { ...options, onFault: () => undefined }).dispose();
}
