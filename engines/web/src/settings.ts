// The settings tables, for an editor: each key's range, unit and help, and each preset's values.

import { stringify } from 'smol-toml';
import { type FightPreset, PRESETS as FIGHTS } from './generated/fight-settings.js';
import { VERSIONS } from './generated/formats.js';
import { type HeadPreset, PRESETS as HEADS } from './generated/head-settings.js';
import { TABLES } from './generated/tables.js';
import { checkKeys } from './options.js';
import type { RigOverrides } from './rig.js';
import type { TableName, Values } from './settings-types.js';

export { FIGHT_PRESET_NAMES, STANDARD_SHOTS, TABLES } from './generated/tables.js';
export type * from './settings-types.js';

/** Every value of each of the camera's presets. */
export const FIGHT_PRESETS: Readonly<
  Record<FightPreset, Record<'axis' | 'camera' | 'classic_camera', Values>>
> = FIGHTS;

/** Every value of each of the head's presets. */
export const HEAD_PRESETS: Readonly<Record<HeadPreset, Record<'head' | 'classic_head', Values>>> =
  HEADS;

export interface SettingsFile extends Partial<Record<TableName, Values>> {
  rig?: RigOverrides;
}

/**
 * The text of a settings file, with each key's help. A file does not name a preset, so give a
 * preset's own values too.
 * @throws If a table or a key is unknown.
 */
export function writeSettings({ rig = {}, ...tables }: SettingsFile): string {
  checkKeys('table', tables, Object.keys(TABLES));
  const parts = [`version = ${VERSIONS.settings}`];
  for (const [name, settings] of Object.entries(TABLES)) {
    const values = tables[name as TableName];
    if (!values) continue;
    const keys = settings.map(({ key }) => key);
    checkKeys(`[${name}] setting`, values, keys);
    parts.push(`[${name}]`);
    for (const { key, help } of settings.filter(({ key }) => key in values)) {
      parts.push(`# ${help}\n${stringify({ [key]: values[key] }).trim()}`);
    }
  }
  if (Object.keys(rig).length > 0) parts.push(stringify({ rig }).trim());
  return `${parts.join('\n\n')}\n`;
}
