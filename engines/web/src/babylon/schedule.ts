// Updating in each frame of a scene: after its animations, its cameras' inputs and the game's own
// `onBeforeRenderObservable`, and before anything is drawn.

import type { Scene } from '@babylonjs/core/scene.js';

export interface Updated {
  update(dt: number): void;
}

/** Cameras go first, so that heads look at where they now are. */
export type Phase = 'cameras' | 'heads';

const schedules = new WeakMap<Scene, Record<Phase, Updated[]>>();

export function schedule(scene: Scene, phase: Phase, updated: Updated): void {
  const list = (schedules.get(scene) ?? start(scene))[phase];
  if (!list.includes(updated)) list.push(updated);
}

export function unschedule(scene: Scene, phase: Phase, updated: Updated): void {
  const list = schedules.get(scene)?.[phase] ?? [];
  if (list.includes(updated)) list.splice(list.indexOf(updated), 1);
}

function start(scene: Scene): Record<Phase, Updated[]> {
  const phases: Record<Phase, Updated[]> = { cameras: [], heads: [] };
  const clock = new Clock(scene);
  let lastFrame = NaN;
  // It is notified again for each camera.
  scene.onBeforeRenderTargetsRenderObservable.add(() => {
    if (lastFrame === scene.getFrameId()) return;
    lastFrame = scene.getFrameId();
    const dt = clock.tick() / 1000;
    updateAll(phases.cameras, dt);
    updateAll(phases.heads, dt * Math.abs(scene.animationTimeScale));
  });
  schedules.set(scene, phases);
  return phases;
}

/** The engine measures only the frames of its own loop. Outside that, clips go by the wall clock. */
class Clock {
  readonly #scene: Scene;
  #engineFrame = NaN;
  #now = NaN;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** The milliseconds since the last tick. */
  tick(): number {
    const engine = this.#scene.getEngine();
    const frames = engine.frameId - this.#engineFrame;
    const before = this.#now;
    this.#engineFrame = engine.frameId;
    this.#now = performance.now();
    if (this.#scene.useConstantAnimationDeltaTime) return 16;
    // A game that sets the pace itself does so by replacing `getDeltaTime`.
    const isMeasured =
      frames === 1 || Number.isNaN(frames) || Object.hasOwn(engine, 'getDeltaTime');
    return isMeasured ? engine.getDeltaTime() : this.#now - before;
  }
}

/** Backward, as one may leave on the way. */
function updateAll(list: readonly Updated[], dt: number): void {
  for (let index = list.length - 1; index >= 0; index--) list.at(index)?.update(dt);
}
