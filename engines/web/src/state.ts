// A fight's state as bytes, to send or to keep. It is a download of its own, for the games that do.

import { type Fight, SavedFight } from './fight.js';
import { BASE64 } from './generated/state-bytes.js';
import * as wasm from './generated/state.js';
import { type Held, copyState } from './held.js';
import { Home } from './home.js';

let own: (Held & { handle: wasm.Saved }) | undefined;
/** A state to pass through, for each fight. */
const spares = new WeakMap<Fight, SavedFight>();

function start(): Held & { handle: wasm.Saved } {
  return (own ??= { home: new Home(wasm.initSync, BASE64, {}), handle: new wasm.Saved() });
}

function savedOf(from: Fight | SavedFight): SavedFight {
  if (from instanceof SavedFight) return from;
  const saved = from.save(spares.get(from));
  spares.set(from, saved);
  return saved;
}

function write(from: Fight | SavedFight, isGameplay: boolean): Uint8Array {
  copyState(savedOf(from), start());
  return start().handle.to_bytes(isGameplay);
}

/** All that a fight remembers, or did when it was saved. Every later release reads these. */
export function saveState(from: Fight | SavedFight): Uint8Array {
  return write(from, false);
}

/** The same without the picture, and so equal on every peer. Hash these, and restore the whole. */
export function gameplayBytes(from: Fight | SavedFight): Uint8Array {
  return write(from, true);
}

/**
 * Goes to a state that `saveState` gave, on any machine.
 * @throws If the bytes are anything else. The fight then stays as it was.
 */
export function restoreState(fight: Fight, bytes: Uint8Array | ArrayBuffer): void {
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) {
    throw new TypeError('a state must be a Uint8Array or an ArrayBuffer');
  }
  start().handle.read(new Uint8Array(bytes));
  const saved = savedOf(fight);
  copyState(start(), saved);
  fight.restore(saved);
}
