// Checking what a caller wrote. The modules check ranges; names and kinds are checked here.

/** @internal */
export type Kind = 'number' | 'boolean' | readonly string[];

type Table = Record<string, number | boolean>;

/** @internal */
export function checkKeys(what: string, given: object, known: readonly string[]): void {
  const stray = Object.keys(given).find((key) => !known.includes(key));
  if (stray !== undefined) {
    throw new TypeError(`there is no ${what} "${stray}" among: ${known.join(', ')}`);
  }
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
    const given: Record<string, unknown> = { ...table };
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
