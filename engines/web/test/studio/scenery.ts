// Scenery in the page. Each of these measures, and its test judges.

import { Staging, type Sweep } from 'rig-web';
import {
  BEHIND,
  type Filming,
  IN_FRONT,
  type Kind,
  type Options,
  type Point,
  SLAB,
  type Studio,
} from './studio.js';
import { eyeOf, onScreen, run, studioOf } from './studios.js';

const [WIDTH, HEIGHT] = [320, 180];

/** Babylon compiles its shaders between frames. */
async function picture(studio: Studio): Promise<OffscreenCanvasRenderingContext2D> {
  const { scene } = studio as { scene?: { whenReadyAsync(): Promise<void> } };
  run(studio, 1);
  await scene?.whenReadyAsync();
  run(studio, 1);
  const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
  if (!copy) throw new Error('there is no canvas');
  copy.drawImage(document.getElementsByTagName('canvas')[0], 0, 0, WIDTH, HEIGHT);
  return copy;
}

/** The mean red, green and blue round a point, from 0 to 1. */
async function colorsAt(studio: Studio, points: Point[]): Promise<number[][]> {
  const drawn = await picture(studio);
  return points.map((point) => {
    const [x, y] = onScreen(studio, point);
    const { data } = drawn.getImageData(
      ((x + 1) * WIDTH) / 2 - 4,
      ((1 - y) * HEIGHT) / 2 - 4,
      8,
      8,
    );
    const sum = (channel: number): number =>
      data.reduce((all, it, at) => all + (at % 4 === channel ? it : 0), 0);
    return [0, 1, 2].map((channel) => sum(channel) / 64 / 255);
  });
}

function namesOf(list: readonly { thing: unknown }[]): string[] {
  return list.map(({ thing }) => (thing as { name?: string }).name ?? String(thing));
}

function filmWithFaults(studio: Studio, options: Options = {}): [Filming, string[]] {
  const faults: string[] = [];
  return [studio.film({ ...options, onFault: ({ message }) => faults.push(message) }), faults];
}

export function sceneryNames(kind: Kind): string[][] {
  const { blockers, bystanders, lenses } = studioOf(kind);
  return [blockers, bystanders, lenses].map((all) => Object.keys(all));
}

/** The red fighter and the blocker's like: before fading, during it, and once the fight is disposed. */
export async function drawBlocker(
  kind: Kind,
  name: string,
): Promise<{ colors: number[][][]; eye: Point; isAsFound: boolean }> {
  const studio = studioOf(kind, { width: WIDTH, height: HEIGHT, isDrawn: true });
  studio.blockers[name]();
  const look = (): Promise<number[][]> => colorsAt(studio, [[-1, 1.2, 0], BEHIND]);
  const fight = studio.film({ fader: false });
  const before = await look();
  const found = studio.inventory();
  fight.fader = true;
  const during = await look();
  fight.dispose();
  const [isAsFound, after] = [studio.inventory(), await look()];
  return { colors: [before, during, after], eye: eyeOf(studio), isAsFound: isAsFound === found };
}

export function passBystander(kind: Kind, name: string): string[] {
  const studio = studioOf(kind);
  studio.bystanders[name]();
  const [fight, faults] = filmWithFaults(studio);
  run(studio, 30);
  return [...namesOf(fight.fades), ...faults];
}

/** What fades after each of these changes in play, and whether all is then as it was. */
export function changeScenery(kind: Kind): Record<string, string[] | boolean> {
  const studio = studioOf(kind);
  studio.box('floor', [30, 1, 30]).place([0, -0.5, 0]);
  const pillar = studio.box('pillar', SLAB).place(BEHIND);
  studio.box('shield', SLAB).putUnder(studio.fighters[0]).place([0.3, 1.2, 1]);
  studio.box('model', [0.6, 1.8, 0.6]).place([1, 0.9, 0]);
  const [fight, found] = [studio.film(), studio.inventory()];
  const after = (change: () => unknown): string[] => (
    change(),
    run(studio, 150),
    namesOf(fight.fades).sort()
  );
  const wall = { prop: pillar };
  return {
    start: after(() => undefined),
    moved: after(() => pillar.place(IN_FRONT)),
    occluders: namesOf(fight.occluders),
    added: after(() => (wall.prop = studio.box('wall', [9, 4, 0.3]).place([0, 2, 4]))),
    removed: after(() => wall.prop.remove()),
    opposite: after(() => (fight.opposite = true)),
    isAsFound: studio.inventory() === found,
  };
}

/** The meshes that fade for a character who stands aside, and whose hips then go in front. */
export async function passBy(
  kind: Kind,
): Promise<{ aside: number; inFront: string[]; eye: Point }> {
  const studio = studioOf(kind);
  const actor = await studio.actor();
  actor.place([-5, 0, 2]);
  const fight = studio.film({ solid: true, staging: new Staging() });
  run(studio, 10);
  const aside = fight.fades.length;
  actor.moveHips([4.4, 0, 0]);
  run(studio, 60);
  return { aside, inFront: namesOf(fight.fades), eye: eyeOf(studio) };
}

export function standOnLevel(kind: Kind): { fades: string[]; faults: string[]; framing: string } {
  const studio = studioOf(kind);
  studio.level(300);
  const [fight, faults] = filmWithFaults(studio);
  run(studio, 200);
  return { fades: namesOf(fight.fades), faults, framing: fight.framing };
}

/** What is said, and fades, as one fighter falls off the floor's edge and behind it. */
export function ringOut(kind: Kind): string[] {
  const studio = studioOf(kind);
  studio.box('floor', [6, 1, 12]).place([0, -0.5, 0]);
  const [fight, faults] = filmWithFaults(studio);
  const fades = Array.from({ length: 180 }, (_, frame) => {
    const fallen = Math.max(frame - 50, 0) / 60;
    studio.fighters[1].place([1 + Math.min(frame, 50) / 20, -5 * fallen ** 2, 0]);
    run(studio, 1);
    return namesOf(fight.fades);
  });
  return [...faults, ...fades.flat()];
}

/** A wall at z = 3, under each way to choose what it is. */
export function chooseScenery(
  kind: Kind,
): Record<string, { z: number; fades: string[]; isDrawn: boolean; faults: string[] }> {
  const staging = new Staging();
  const choices: Record<string, (wall: unknown) => Options> = {
    usual: () => ({}),
    noFader: () => ({ fader: false }),
    noFading: () => ({ fading: false }),
    filtered: () => ({ fading: (mesh) => mesh.name !== 'wall' }),
    solid: () => ({ solid: (mesh) => mesh.name === 'wall', staging }),
    cast: (wall) => ({
      cast: (sweep: Sweep) => sweep.from.x !== sweep.to.x && sweep.hit(wall, 0.5),
    }),
    throwing: () => ({
      cast: () => {
        throw new Error('no physics yet');
      },
    }),
  };
  const results = Object.entries(choices).map(([name, optionsOf]) => {
    const studio = studioOf(kind);
    const wall = studio.box('wall', [40, 30, 0.3]).place([0, 15, 3]);
    const [[fight, faults], found] = [
      filmWithFaults(studio, optionsOf(wall.node)),
      studio.inventory(),
    ];
    run(studio, 60);
    return [
      name,
      {
        z: eyeOf(studio)[2],
        fades: namesOf(fight.fades),
        isDrawn: studio.inventory() !== found,
        faults,
      },
    ] as const;
  });
  return Object.fromEntries(results);
}

/** Two fights fade one wall. Says whether it is as it was once each has been disposed. */
export function fadeTwice(kind: Kind): boolean[] {
  const studio = studioOf(kind);
  studio.blockers.shared();
  const [fights, found] = [[studio.film(), studio.film()], studio.inventory()];
  return fights.map((fight) => (run(studio, 30), fight.dispose(), studio.inventory() === found));
}

/** How many pixels debug lines change. */
export async function drawLines(kind: Kind): Promise<[number, number]> {
  const studio = studioOf(kind, { width: WIDTH, height: HEIGHT, isDrawn: true });
  const fight = studio.film();
  const pixels = async (): Promise<Uint32Array> =>
    new Uint32Array((await picture(studio)).getImageData(0, 0, WIDTH, HEIGHT).data.buffer);
  const before = await pixels();
  studio.drawLines(fight);
  return [(await pixels()).filter((pixel, at) => pixel !== before[at]).length, fight.fades.length];
}
