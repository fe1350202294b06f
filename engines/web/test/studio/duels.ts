// The lock-on and the orbit, in the page.

import type { FightPreset } from 'rig-web';
import { Vector3 } from 'three';
import type { Kind, Point, Studio } from './studio.js';
import { onScreen, run, studioOf } from './studios.js';

/** A point far off, in the middle of the picture. */
function aheadOf(studio: Studio): Point {
  return new Vector3(0, 0, -100).applyMatrix4(studio.camera().world).toArray();
}

/** Where the far scenery that was in the middle of the picture is drawn, after this turn. */
export function turnByHand(
  kind: Kind,
  preset: FightPreset,
  yaw: number,
  pitch: number,
): [number, number] {
  const studio = studioOf(kind);
  const fight = studio.film({ preset });
  run(studio, 5);
  const ahead = aheadOf(studio);
  fight.turnOrbit(yaw, pitch);
  run(studio, 20);
  return onScreen(studio, ahead);
}

/** After each change to a third fighter who is locked on to: whether the camera faces them, and what it has said. */
export function lockOnNode(kind: Kind): Record<string, [boolean, string[]]> {
  const studio = studioOf(kind);
  const faults: string[] = [];
  const fight = studio.film({ preset: 'duel', onFault: ({ message }) => faults.push(message) });
  const boss = studio.box('boss', [0.5, 0.5, 0.5]);
  run(studio, 5);
  const changes = {
    stranger: () => (fight.lock = boss.node),
    added: () => fight.add(boss.node as never),
    removed: () => fight.remove(boss.node as never),
    back: () => fight.add(boss.node as never),
    gone: () => boss.remove(),
  };
  const results = Object.entries(changes).map(([name, change], index) => {
    // It goes further round player 1 each time, so that only a lock keeps it ahead.
    const [x, z] = [Math.cos(2 + 2 * index), Math.sin(2 + 2 * index)];
    boss.place([6 * x - 1, 0, 6 * z]);
    change();
    run(studio, 120);
    const isFaced = new Vector3(...aheadOf(studio)).angleTo(new Vector3(x, 0, z)) < 0.6;
    return [name, [isFaced, faults.splice(0)]];
  });
  return Object.fromEntries(results) as ReturnType<typeof lockOnNode>;
}
