// The demo's files, from their text.

import { parse } from 'smol-toml';

/**
 * Reads a TOML file. Settings can be given to either system as its options, and a stage or shots
 * to a `Staging`. Those check the keys.
 * @throws If it is not TOML, with the line.
 */
export function readToml(text: string): object {
  return parse(text.replace(/^\uFEFF/, ''));
}
