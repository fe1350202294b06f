import { Vector3 } from 'three';
import type { Kind } from './world.js';
import { run, worldOf } from './worlds.js';

/** Breaks one thing after another. Gives the messages of each, and what the game then shows. */
export async function breakThings(kind: Kind): Promise<Record<string, [string[], boolean]>> {
  const world = worldOf(kind);
  const messages: string[] = [];
  const onFault = (fault: Error): number => messages.push(fault.message);
  const after = (breakIt: () => void, goesOn: () => boolean): [string[], boolean] => {
    breakIt();
    run(world, 120);
    return [messages.splice(0), goesOn()];
  };
  const [one, two, target] = [await world.load('character.glb'), world.marker(), world.marker()];
  one.play(undefined);
  two.place(new Vector3(2, 0, 0));
  target.place(new Vector3(2, 1.6, 2));
  const fight = world.fight(one, two, { onFault });
  const look = one.look({ preset: 'exact', onFault }, target);
  const isFinite = (): boolean => world.camera().matrix.elements.every(Number.isFinite);
  const cameraX = (): number => world.camera().matrix.elements[12];
  const faceX = (): number => look.faceDirection?.x ?? NaN;
  return {
    nothing: after(
      () => undefined,
      () => faceX() > 0.6,
    ),
    nanTarget: after(
      () => target.place(new Vector3(NaN, 0, 0)),
      () => faceX() > 0.6,
    ),
    goneTarget: after(
      () => target.remove(),
      () => Math.abs(faceX()) < 0.01,
    ),
    nanFighter: after(() => two.place(new Vector3(NaN, 0, 0)), isFinite),
    goneFighter: after(
      () => two.remove(),
      () => Math.abs(cameraX()) < 0.5 && fight.side(1) === 'LEFT',
    ),
    goneCharacter: after(() => one.remove(), isFinite),
  };
}
