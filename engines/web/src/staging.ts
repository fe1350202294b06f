// Walls and shots. They are a download of their own, for the games that have them.

import type { FightHome } from './fight-controls.js';
import { EASES, END_SIDES, FRAMES } from './generated/choices.js';
import { BASE64 } from './generated/staging-bytes.js';
import * as wasm from './generated/staging.js';
import { Home } from './home.js';
import { type Kind, checkKeys, checkVersion, numberOf, rowOf, textOf } from './options.js';
import type { Shot, ShotLibrary, Stage } from './staging-types.js';

export type * from './staging-types.js';

type Kinds = Record<string, Kind>;

function all(kind: Kind, keys: string): Kinds {
  return Object.fromEntries(keys.split(' ').map((key) => [key, kind]));
}

/** The values of the keys of `kinds`, in their order, which is the one that the module reads. */
function numbersOf(what: string, given: object, kinds: Kinds, others: string[] = []): number[] {
  checkKeys(`key of ${what}`, given, [...Object.keys(kinds), ...others]);
  const values: Record<string, unknown> = { ...given };
  return Object.entries(kinds).map(([key, kind]) => numberOf(`${what}: ${key}`, values[key], kind));
}

/** @internal */
export function stageOf(Made: typeof wasm.Staging, stage: Stage): wasm.Staging {
  checkVersion('stages', stage);
  const kinds: Kinds = { ...all('number', 'floor_m ceiling_m wall_height_m'), fade: 'boolean' };
  const [numbers, walls, pillars, picture] = [
    numbersOf('the stage', stage, kinds, ['walls', 'pillars', 'picture', 'version']),
    stage.walls?.flatMap((corner) => rowOf('a corner of the walls', corner, 2)) ?? [],
    stage.pillars?.flatMap((pillar) => rowOf('a pillar', pillar, 3)) ?? [],
    numbersOf('the picture', stage.picture ?? {}, all('number', 'left_m right_m bottom_m top_m')),
  ].map((list) => Float32Array.from(list));
  return new Made(numbers, walls, pillars, picture);
}

function addShot(to: wasm.Staging, shot: Partial<Shot>): void {
  if (typeof shot.name !== 'string') throw new TypeError('a shot needs a name');
  const what = `shot "${shot.name}"`;
  const kinds: Kinds = {
    ...all('number', 'blend_in_s blend_out_s min_aspect cast_height_m weight'),
    ...all('boolean', 'hold game_time mirror smooth fixed'),
    priority: 'number',
    end_side: END_SIDES,
  };
  const own = numbersOf(what, shot, kinds, ['name', 'cue', 'keys']);
  to.add_shot(shot.name, textOf(`${what}: cue`, shot.cue ?? ''), Float32Array.from(own));
  const keyKinds = {
    ...all('number', 'time_s between yaw_deg top_down_deg roll_deg distance_m fov_deg fill'),
    ease: EASES,
    frame: FRAMES,
  };
  for (const key of shot.keys ?? []) {
    const numbers = numbersOf(what, key, keyKinds, ['offset_m', 'point']);
    const offset = rowOf(`${what}: offset_m`, key.offset_m, 3);
    to.add_key(Float32Array.from([...numbers, ...offset]), key.point ?? '');
  }
}

let home: FightHome | undefined;

/**
 * A stage and shots, to give to a fight as its `staging` option. With nothing, it gives an open
 * stage and the standard shots, for the cues `intro`, `hit`, `throw`, `super`, `ko` and `win`.
 */
export class Staging {
  /** @internal */
  readonly home = (home ??= new Home(wasm.initSync, BASE64, {
    Fight: wasm.Fight,
    Saved: wasm.Saved,
    trunk_joint: wasm.trunk_joint,
  }));
  /** @internal */
  readonly handle: wasm.Staging;
  /** @internal */
  readonly stage: Stage;
  /** @internal Detection is a download of its own, which is fetched only for a shot that follows a face. */
  readonly faces = {
    babylon: () => import('./babylon/face.js'),
    three: () => import('./three/face.js'),
  };

  /** @throws If a key is unknown or of the wrong kind. Ranges are checked by the fight. */
  constructor(parts: { stage?: Stage; shots?: readonly Shot[] | ShotLibrary } = {}) {
    checkKeys('part of a staging', parts, ['stage', 'shots']);
    this.stage = parts.stage ?? {};
    this.handle = stageOf(wasm.Staging, this.stage);
    const library = (
      Array.isArray(parts.shots) ? { shots: parts.shots } : (parts.shots ?? {})
    ) as ShotLibrary;
    checkVersion('shots', library);
    checkKeys('key of the shots', library, ['version', 'shots']);
    for (const shot of library.shots ?? []) addShot(this.handle, shot);
  }
}
