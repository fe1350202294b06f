// Plays a fight's case in an engine, through the package's public interface.

import {
  type Crossing,
  type FightPreset,
  type Player,
  type Stage,
  Staging,
  type Subject,
  readToml,
  restoreState,
  saveState,
} from 'rig-web';
import { Euler, Matrix4 } from 'three';
import type { Filming, Kind, Options, Prop, Studio } from '../studio/studio.js';
import { studioOf } from '../studio/studios.js';
import { type Case, Cells } from './cells.js';

const PLAYERS: Record<string, Player | undefined> = { p1: 1, p2: 2 };
const [POSITION, OTHER] = [2e-4, 1e-4];

function playerOf(word: string): Player {
  const player = PLAYERS[word];
  if (!player) throw new Error(`unknown player: ${word}`);
  return player;
}

/** Right, up and into the screen. */
function stickOf(byte: number): [number, number, number] {
  const way = (shift: number): number => ((byte >> shift) & 1) - ((byte >> (shift + 1)) & 1);
  return [way(0), way(2), way(4)];
}

function stagingOf({ stage, shots }: Case, hand: number): Staging | undefined {
  if (!stage && !shots) return undefined;
  const plan: Stage = readToml(stage);
  const walls = plan.walls?.map(([x, z]) => [x, hand * z] as const);
  const pillars = plan.pillars?.map(([x, z, radius]) => [x, hand * z, radius] as const);
  return new Staging({ stage: { ...plan, walls, pillars }, shots: readToml(shots) });
}

class Match {
  readonly #studio: Studio;
  readonly #fight: Filming;
  readonly #hz: number;
  readonly #settings: Options;
  readonly #props: Prop[];
  readonly #subjects: (Subject | undefined)[];
  #saved: Uint8Array = new Uint8Array();
  #heard: { cut?: boolean; side?: string; crossing?: Crossing } = {};

  /** With `settings`, those stand for the case's file. */
  constructor(kind: Kind, given: Case, settings?: object) {
    const studio = (this.#studio = studioOf(kind, { width: 720 * +given.log[0].aspect }));
    studio.planes = [0.1, 500];
    const options: Options = { preset: given.preset as FightPreset, classic: given.classic };
    const staging = stagingOf(given, studio.hand);
    this.#settings = { ...options, ...(settings ?? readToml(given.config)) };
    const fight = studio.film({
      ...(settings ? options : this.#settings),
      staging,
      seed: given.seed,
    });
    if (settings) fight.configure(this.#settings);
    fight.onCut = () => (this.#heard.cut = true);
    fight.onSidesChanged = (side, crossing) => Object.assign(this.#heard, { side, crossing });
    [this.#fight, this.#hz] = [fight, given.hz];
    this.#props = [...studio.fighters, studio.empty(), studio.empty()];
    this.#subjects = [...fight.subjects];
  }

  /** Gives what the row is to be compared with, unless it is a replay. */
  play(row: Cells): Record<string, string | number> | undefined {
    const fight = this.#fight;
    row.text('recording_version');
    fight.timeScale = row.number('time_scale');
    fight.opposite = row.choice('viewpoint', ['canonical', 'opposite']) === 'opposite';
    this.#props.forEach((prop, index) => this.#place(prop, index, row));
    this.#steer(row);
    const events = row.events();
    for (const [name, ...words] of events) this.#obey(name, words);
    this.#heard = {};
    const isReplay = events.some(([name]) => name === 'replay');
    if (isReplay) fight.replay(1 / this.#hz);
    else this.#studio.frame(1 / this.#hz);
    if (Math.abs(fight.aspect - row.number('aspect')) > 1e-6) throw new Error('the aspect differs');
    const sticks = [row.number('p1_stick'), row.number('p2_stick')].map(stickOf);
    return isReplay ? undefined : { ...this.#picture(), ...this.#gameplay(sticks) };
  }

  /** The greatest difference between the camera's axes and those of these angles. */
  turnFrom(pitch: number, yaw: number, roll: number): number {
    const wanted = new Matrix4().makeRotationFromEuler(new Euler(pitch, yaw, roll, 'YXZ'));
    const axes = this.#studio.camera().world.elements.slice(0, 12);
    return Math.max(...axes.map((number, at) => Math.abs(number - wanted.elements[at])));
  }

  #place(prop: Prop, index: number, row: Cells): void {
    const own = `p${index + 1}_`;
    const feet = row.vector(own);
    const [ground, height, radius, weight] = ['ground', 'height', 'radius', 'weight'].map((key) =>
      row.number(own + key),
    );
    if (Number.isNaN(feet[0])) {
      this.#fight.remove(prop.node as never);
      this.#subjects[index] = undefined;
    } else {
      const subject = (this.#subjects[index] ??= this.#fight.add(prop.node as never));
      Object.assign(subject, { ground, height, radius, weight });
      prop.place(feet);
    }
  }

  #steer(row: Cells): void {
    const fight = this.#fight;
    fight.behind = playerOf(row.text('behind'));
    const lock = row.choice('lock', ['opponent', 'none', 'p1', 'p2', 'p3', 'p4']);
    if (lock === 'opponent') fight.lock = lock;
    else fight.lock = lock === 'none' ? null : this.#props[+lock[1] - 1].node;
    const [yaw, pitch] = [row.number('orbit_yaw'), row.number('orbit_pitch')];
    if (Number.isNaN(yaw) && Number.isNaN(pitch)) fight.releaseOrbit();
    else fight.holdOrbit(yaw, pitch);
  }

  #obey(name: string, [first, second, third]: string[]): void {
    const fight = this.#fight;
    const vector = { x: +first, y: +second, z: this.#studio.hand * +third };
    const commands: Record<string, (() => unknown) | undefined> = {
      trauma: () => fight.addTrauma(+first),
      impulse: () => fight.addImpulse(vector),
      shot: () => fight.playShot(first, playerOf(second)),
      cue: () => fight.cue(first, playerOf(second)),
      turn: () => fight.turnOrbit(+first, +second),
      preset: () => fight.configure({ ...this.#settings, preset: first as FightPreset }),
      stop_shot: () => fight.stopShot(first),
      seek_shot: () => fight.seekShot(first, +second),
      force_side: () => fight.forceSide(playerOf(first), second.toUpperCase() as 'LEFT'),
      hold_side: () => fight.holdInputSide(playerOf(first), true),
      release_side: () => fight.holdInputSide(playerOf(first), false),
      hand_over: () => fight.handOver(playerOf(first)),
      reset: () => fight.reset(),
      cut: () => fight.cut(),
      warp: () => fight.warp(vector),
      save: () => (this.#saved = saveState(fight)),
      restore: () => restoreState(fight, this.#saved),
      replay: () => undefined,
    };
    const command = commands[name];
    if (!command) throw new Error(`unknown event: ${name}`);
    command();
  }

  #picture(): Record<string, string | number> {
    const [fight, studio] = [this.#fight, this.#studio];
    const { world, projection } = studio.camera();
    const [cam_x, cam_y, cam_z] = world.elements.slice(12);
    const { x, y, z } = fight.view()?.focus ?? { x: NaN, y: NaN, z: NaN };
    return {
      cam_x,
      cam_y,
      cam_z,
      fov_y: 2 * Math.atan(1 / projection.elements[5]),
      near: studio.planes[0],
      far: studio.planes[1],
      focus_x: x,
      focus_y: y,
      focus_z: studio.hand * z,
      cut: this.#heard.cut ? '1' : '0',
      framing: fight.framing,
      shot: fight.currentShot ?? '',
      shot_time: fight.shotTime ?? '',
      turned_yaw: fight.orbit.yaw,
      turned_pitch: fight.orbit.pitch,
      occluders: String(fight.occluders.length),
      fade: fight.fades.reduce((sum, fade) => sum + fade.weight, 0),
    };
  }

  #gameplay([one, two]: [number, number, number][]): Record<string, string | number> {
    const [fight, { hand }, { side, crossing }] = [this.#fight, this.#studio, this.#heard];
    if (side && (side !== fight.side(1) || crossing !== fight.crossing))
      throw new Error('the event is wrong');
    const { numpad, walk, sidestep } = fight.command(1, ...one);
    const move = { p1_move_x: walk.x + sidestep.x, p1_move_z: hand * (walk.z + sidestep.z) };
    const [feet] = fight.subjects;
    const edge = { x: feet.x + 30, y: feet.y, z: feet.z + hand * 30 };
    fight.screenEdges().confine(edge);
    return {
      p1_side: fight.side(1),
      p1_screen_side: fight.screenSide(1),
      sides_changed: side ? '1' : '0',
      crossing: fight.crossing?.kind ?? '',
      crossing_player: fight.crossing?.player ? `p${fight.crossing.player}` : '',
      p1_input: String(numpad),
      p2_input: String(fight.canonicalCommand(2, fight.canonicalStick(...two)).numpad),
      ...move,
      p1_sent: String(fight.canonicalStick(...one)),
      edge_x: edge.x,
      edge_z: hand * edge.z,
      checksum: fight.checksum().toString(16).padStart(16, '0'),
    };
  }
}

/** Gives the first few cells that differ from the bake's. It throws for anything that it does not know. */
export function playFightCase(kind: Kind, given: Case, settings?: object): string[] {
  const match = new Match(kind, given, settings);
  const wrong = given.log.flatMap((row, frame) => {
    const [input, baked] = [new Cells(row), new Cells(given.baked[frame])];
    const found = match.play(input);
    input.finish();
    const blanks = Object.fromEntries(
      Object.keys(given.baked[frame]).map((column) => [column, '']),
    );
    const cells = Object.entries({ ...(found ?? blanks), frame: String(frame) }) as [
      string,
      string | number,
    ][];
    const wrong = cells.flatMap(([column, own]) => {
      const most = /^(cam|focus|edge)_/.test(column) ? POSITION : OTHER;
      // A number is printed with the fewest digits that give its `f32`.
      const isRight =
        typeof own === 'string'
          ? own === baked.text(column)
          : Math.abs(own - Math.fround(baked.number(column))) <= most;
      return isRight ? [] : `${frame}: ${column} is ${own}, not ${baked.text(column)}`;
    });
    const [pitch, yaw, roll] = ['pitch', 'yaw', 'roll'].map((angle) =>
      baked.number(`cam_${angle}`),
    );
    if (found && !(match.turnFrom(pitch, yaw, roll) <= OTHER)) wrong.push(`${frame}: the rotation`);
    baked.finish();
    return wrong;
  });
  return wrong.slice(0, 8);
}
