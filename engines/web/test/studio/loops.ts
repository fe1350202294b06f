// Loops among scenery, for the benchmark and for the test of allocation.

import { type Filming, type Kind, type Point, type Studio } from './studio.js';
import { eyeOf, studioOf } from './studios.js';

function scatter(studio: Studio, count: number, across: number): void {
  let seed = 1;
  const random = (): number => (seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5;
  studio.box('floor', [across, 1, across]).place([0, -0.5, 0]);
  for (let made = 1; made < count; made++) {
    studio.box('post', [0.4, 3, 0.4]).place([across * random(), 1.5, across * random()]);
  }
}

function median(times: number[]): number {
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/** The milliseconds of an update that fades, and of the engine's own rays to each head, hips and feet. */
export function timeScenery(
  kind: Kind,
  scenery: 'meshes' | 'level',
): { ours: number; rays: number; first: number } {
  const studio = studioOf(kind);
  if (scenery === 'meshes') scatter(studio, 1000, 60);
  else studio.level(500);
  const fight = studio.film({ manual: true, onFault: () => undefined });
  const time = (times: number, work: () => void): number => {
    const start = performance.now();
    for (let done = 0; done < times; done++) work();
    return (performance.now() - start) / times;
  };
  let [tick, feet] = [0, [] as Point[]];
  const update = (): void => {
    const [x, z] = [Math.cos(++tick / 100), Math.sin(tick / 100)];
    feet = [
      [-x, 0, -z],
      [x, 0, z],
    ];
    feet.forEach((at, index) => studio.fighters[index].place(at));
    fight.update(1 / 60);
  };
  const rays = (): void => {
    const eye = eyeOf(studio);
    for (const [x, , z] of feet) for (const y of [1.6, 0.9, 0.3]) studio.castRay([x, y, z], eye);
  };
  const first = time(1, update);
  const rounds = Array.from({ length: 21 }, () => [
    time(50, update),
    time(scenery === 'meshes' ? 10 : 1, rays),
  ]);
  const [ours, peer] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  return { ours, rays: peer, first };
}

let fight: Filming | undefined;
let walker = { x: 0 };
let step = 0;

/** Prepares `runFading`, in which a fighter walks to and fro behind each kind of scenery. */
export async function prepareFading(kind: Kind): Promise<void> {
  const studio = studioOf(kind);
  scatter(studio, 30, 16);
  for (const add of Object.values(studio.blockers)) add();
  const [one, passer] = [await studio.actor(), await studio.actor()];
  passer.place([0.6, 0, 2]);
  fight = studio.film({ manual: true }, [one, studio.fighters[1]]);
  walker = (one.node as unknown as { position: { x: number } }).position;
}

/** Gives how many things then fade. */
export function runFading(count: number): number {
  for (let done = 0; done < count; done++) {
    step = (step + 1) % 600;
    walker.x = -1 - 0.1 * Math.sin((step * Math.PI) / 300);
    fight?.update(1 / 60);
  }
  return fight?.fades.length ?? 0;
}
