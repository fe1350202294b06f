// The game's own camera, its fighters' bodies and its clock, in the page.

import type * as B from '@babylonjs/core';
import { type Shot, Staging } from 'rig-web';
import { HeadLook } from 'rig-web/babylon';
import { BabylonStudio } from './babylon.js';
import type { Kind, Point, Studio } from './studio.js';
import { eyeOf, onScreen, run, studioOf } from './studios.js';

/** How far from the picture's middle any head or foot is, where 1 is its edge. */
function reachOf(studio: Studio, feet: Point[]): number {
  const ends = feet.flatMap(([x, y, z]): Point[] => [
    [x, y, z],
    [x, y + 1.8, z],
  ]);
  return Math.max(...ends.flatMap((end) => onScreen(studio, end).map(Math.abs)));
}

/** The most and the least of that, while the fighters part and circle. */
export function useLens(kind: Kind, name: string): [number, number] {
  const studio = studioOf(kind);
  studio.lenses[name]();
  studio.film();
  const reaches = Array.from({ length: 400 }, (_, frame) => {
    const [x, z] = [Math.cos, Math.sin].map((part) => (1 + frame / 100) * part(frame / 150));
    const feet: Point[] = [
      [-x, 0, -z],
      [x, 0, z],
    ];
    feet.forEach((at, index) => studio.fighters[index].place(at));
    run(studio, 1);
    return reachOf(studio, feet);
  });
  return [Math.max(...reaches), Math.min(...reaches)];
}

/** The planes: untouched, as the game sets them, under settings, and without those again. */
export function keepPlanes(kind: Kind): (readonly number[])[] {
  const studio = studioOf(kind);
  const fight = studio.film();
  const changes = [
    () => undefined,
    () => (studio.planes = [0.3, 7000]),
    () => fight.configure({ camera: { near_m: 0.25, far_m: 80 } }),
    () => fight.configure({}),
  ];
  return changes.map((change) => (change(), run(studio, 2), studio.planes));
}

/** The most pixels, of 1080, by which a fight 100 km off differs from one at the origin. */
export function fightFarOff(kind: Kind): number {
  const [near, far] = [0, 1e5].map((off) => {
    const studio = studioOf(kind, { isPrecise: true });
    const walls = [
      [-7, -7],
      [7, -7],
      [7, 5],
      [-7, 5],
    ].map(([x, z]) => [off + x, studio.hand * (z - off)] as const);
    studio.film({ staging: new Staging({ stage: { floor_m: off, walls } }) });
    return Array.from({ length: 300 }, (_, frame) => {
      const feet: Point = [off - 1 - Math.sin(frame / 50), off, frame / 400 - off];
      studio.fighters[0].place(feet);
      studio.fighters[1].place([off + 1.5, off, -off]);
      run(studio, 1);
      return onScreen(studio, feet);
    }).flat();
  });
  return 540 * Math.max(...near.map((number, at) => Math.abs(number - far[at])));
}

/** The furthest that a body's hips get from the picture's middle, as they leave its node by 6 m. */
export async function throwBody(kind: Kind, hasRollback: boolean): Promise<[number, string]> {
  const studio = studioOf(kind);
  const node = studio.empty().place([-1, 0, 0]);
  const fight = studio.film({}, [node, studio.fighters[1]]);
  if (hasRollback) fight.save();
  run(studio, 2);
  const actor = await studio.actor();
  actor.putUnder(node);
  const reaches = Array.from({ length: 150 }, (_, frame) => {
    const share = Math.min(frame / 60, 1);
    actor.moveHips([6 * share, 2.5 * Math.sin(Math.PI * share) - 0.7 * share, 0]);
    run(studio, 1);
    return Math.max(...onScreen(studio, actor.joint('hips')).map(Math.abs));
  });
  return [Math.max(...reaches), fight.side(1)];
}

/** How far each shot's focus is from the joint that it should be near, and any faults. */
export async function followPoints(kind: Kind): Promise<[Record<string, number>, string[]]> {
  const studio = studioOf(kind);
  const [one, two] = [await studio.actor(true), await studio.actor()];
  two.place([2, 0, 0]);
  const joints = { 'left.hand': 'left.hand', face: 'left.eye', tail: 'hips' };
  const shots = Object.keys(joints).map((point): Shot => ({
    name: point,
    hold: true,
    blend_in_s: 0,
    blend_out_s: 0,
    keys: [{ time_s: 0, point, offset_m: [0, 0, 0] }],
  }));
  const faults: string[] = [];
  const fight = studio.film(
    { staging: new Staging({ shots }), onFault: ({ message }) => faults.push(message) },
    [one, two],
  );
  await fight.ready;
  one.moveHips([0, -0.4, 0.2]);
  const gaps = Object.entries(joints).map(([name, joint]) => {
    fight.playShot(name);
    run(studio, 5);
    const [[x, y, z], focus] = [one.joint(joint), fight.view()?.focus ?? { x: NaN, y: 0, z: 0 }];
    fight.stopShot(name);
    return [name, Math.hypot(focus.x - x, focus.y - y, studio.hand * focus.z - z)] as const;
  });
  return [Object.fromEntries(gaps), faults];
}

/** The least and the most that the eye moves in a frame at 120 Hz, after a walk at 30 ticks a second. */
export function drawBetweenTicks(kind: Kind): [number, number] {
  const studio = studioOf(kind);
  const fight = studio.film({ manual: true });
  const xs = Array.from({ length: 600 }, (_, frame) => {
    if (frame % 4 === 0) {
      studio.fighters.forEach((it, index) => it.place([2 * index + frame / 120, 0, 0]));
      fight.update(1 / 30);
    }
    fight.show((frame % 4) / 4);
    studio.frame(1 / 120);
    return eyeOf(studio)[0];
  }).slice(500);
  const moves = xs.slice(1).map((x, at) => x - xs[at]);
  return [Math.min(...moves), Math.max(...moves)];
}

/** How far the picture shakes in a hit-stop, in which Babylon's clips are stopped too. */
export function shakeInHitStop(kind: Kind): number {
  const studio = studioOf(kind);
  const fight = studio.film();
  run(studio, 5);
  if (studio instanceof BabylonStudio) studio.scene.animationTimeScale = 0;
  fight.timeScale = 0;
  fight.addTrauma(0.8);
  const xs = Array.from({ length: 12 }, () => (run(studio, 1), onScreen(studio, [0, 1, 0])[0]));
  return Math.max(...xs) - Math.min(...xs);
}

/** The seconds that pass for a clip, a shot and a head, when a game renders with no `runRenderLoop`. */
export async function renderByHand(): Promise<number[]> {
  const studio = new BabylonStudio(false, {});
  const { scene } = studio;
  const shots = [{ name: 'long', keys: [{ time_s: 0 }, { time_s: 600 }] }];
  const fight = studio.film({ staging: new Staging({ shots }) });
  const look = new HeadLook((await studio.actor()).node as B.TransformNode, scene.cameras[0]);
  const timed = { clip: 0, head: 0 };
  const update = look.update.bind(look);
  look.update = (dt) => {
    timed.head += dt;
    update(dt);
  };
  scene.onAfterAnimationsObservable.add(() => (timed.clip += (scene.deltaTime || 0) / 1000));
  for (let frame = 0; frame < 40; frame++) {
    if (frame === 5) timed.clip = timed.head = +!fight.playShot('long');
    scene.render();
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  return [timed.clip, fight.shotTime ?? 0, timed.head];
}
