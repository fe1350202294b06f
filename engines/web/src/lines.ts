// Debug lines. A fight's are a download of their own, as a finished game has no use for them.

import { type Line, linesOf } from './common.js';
import type { FightHome } from './fight-controls.js';
import { Fight, SavedFight } from './fight.js';
import { BASE64 } from './generated/lines-bytes.js';
import * as wasm from './generated/lines.js';
import { copyState } from './held.js';
import { Home } from './home.js';
import { type Staging, stageOf } from './staging.js';

/** A fight or a head. */
export type LineSource = Fight | { debugLines(): Line[] };

/** A fight's like, in the module that can draw it. */
interface Twin {
  readonly recipe: Fight['recipe'];
  readonly fight: Fight;
  readonly from: SavedFight;
  readonly to: SavedFight;
}

let home: FightHome | undefined;
const twins = new WeakMap<Fight, Twin>();

function twinOf(fight: Fight): Twin {
  const [old, { recipe }] = [twins.get(fight), fight];
  if (old?.recipe === recipe) return old;
  old?.fight.dispose();
  home ??= new Home(wasm.initSync, BASE64, wasm);
  const staging = { home, handle: stageOf(wasm.Staging, recipe.stage ?? {}) } as Staging;
  const like = new Fight({ ...recipe.settings, leftHanded: recipe.leftHanded, staging });
  const twin = { recipe, fight: like, from: new SavedFight(), to: like.save() };
  twins.set(fight, twin);
  return twin;
}

/** For a fight: its axis, the zone in which that holds, its subjects, its stage and its safe frame. */
export function debugLines(source: LineSource): Line[] {
  if (!(source instanceof Fight)) return source.debugLines();
  const { fight, from, to } = twinOf(source);
  // A step gives it the subjects, and then the state undoes the step.
  fight.subjects.splice(0, Infinity, ...source.subjects);
  fight.aspect = source.aspect;
  fight.replay(0);
  copyState(source.copy(from, false), to);
  fight.restore(to);
  return linesOf((fight.wasm as wasm.Fight).debug_lines());
}
