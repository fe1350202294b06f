// Checking what a caller wrote. The modules check ranges; names and kinds are checked here.

import { FORMER, VERSIONS } from './generated/formats.js';

/** @internal */
export type Kind = 'number' | 'boolean' | readonly string[];

type Table = Record<string, number | boolean>;

/** The keys of a settings file. Each system reads its own tables, and passes over the other's. */
const FILE = ['version', 'axis', 'camera', 'classic_camera', 'head', 'classic_head', 'rig'];

/** @internal */
export function checkKeys(what: string, given: object, known: readonly string[]): void {
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray !== undefined) {
    throw new TypeError(`there is no ${what} "${stray.slice(0, 60)}" among: ${known.join(', ')}`);
  }
}

/** @internal */
export function checkVersion(format: keyof typeof VERSIONS, file: { version?: number }): void {
  const [version, newest] = [file.version ?? 1, VERSIONS[format]];
  if (Number.isInteger(version) && version >= 1 && version <= newest) return;
  throw new RangeError(`this release reads ${format} of versions 1 to ${newest}, not ${version}`);
}

/** @internal They may have a system's `own` keys, and those of a whole settings file. */
export function checkSettings(settings: object, own: readonly string[]): void {
  checkVersion('settings', settings);
  checkKeys('setting', settings, [...new Set([...own, ...FILE])]);
}

/** A table with the keys of earlier releases converted, or dropped. */
function upgraded(name: string, table: object | null): Record<string, unknown> {
  const entries = Object.entries(table ?? {}).flatMap(([key, value]): [string, unknown][] => {
    const former = FORMER.find((it) => it.table === name && it.key === key);
    if (!former) return [[key, value]];
    return former.heir ? [[former.heir, numberOf(`[${name}] ${key}`, value) / former.divisor]] : [];
  });
  return Object.fromEntries(entries);
}

/** @internal Every value of a preset's tables, end to end, with those that `options` gives. */
export function settingsOf<Name extends string>(
  presets: Record<string, Record<Name, Table>>,
  preset: string,
  options: Partial<Record<NoInfer<Name>, object>>,
): Float32Array {
  checkKeys('preset', { [preset]: true }, Object.keys(presets));
  const tables = Object.entries<Table>(presets[preset]).flatMap(([name, defaults]) => {
    const table: unknown = options[name as Name] ?? {};
    if (typeof table !== 'object') throw new TypeError(`${name} must be an object`);
    const given = upgraded(name, table);
    checkKeys(`[${name}] setting`, given, Object.keys(defaults));
    return Object.entries(defaults).map(([key, fallback]) =>
      numberOf(`[${name}] ${key}`, given[key] ?? fallback, typeof fallback as Kind),
    );
  });
  return Float32Array.from(tables);
}

/** @internal A number, a flag or one of some names, as a number. NaN is one that is not given. */
export function numberOf(what: string, value: unknown, kind: Kind = 'number'): number {
  if (value === undefined) return NaN;
  if (typeof kind !== 'string') {
    checkKeys(what, { [value as string]: true }, kind);
    return kind.indexOf(value as string);
  }
  if (typeof value === kind && Number.isFinite(Number(value))) return Number(value);
  const found = typeof value === 'number' ? value : JSON.stringify(value);
  throw new TypeError(`${what} must be a ${kind}, not ${found}`);
}

/** @internal Exactly `length` numbers, or none if they are not given. */
export function rowOf(what: string, row: readonly number[] | undefined, length: number): number[] {
  if (row && row.length !== length) throw new TypeError(`${what} must be ${length} numbers`);
  return Array.from(row ?? [], (number) => numberOf(what, number));
}

/** @internal */
export function textOf(what: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw new TypeError(`${what} must be a name, not ${JSON.stringify(value)}`);
}

/** @internal */
export function nameOf(thing: unknown): string {
  const { name = thing } = Object(thing) as { name?: unknown };
  const isNameless = name === '' || (typeof name === 'object' && name !== null);
  return isNameless ? 'an object with no name' : JSON.stringify(name);
}
