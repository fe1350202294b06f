// One character, who watches a camera that circles it. This is the original's own set-up.

import type { Vector3Like, Vector3Tuple } from 'three';
import { Actor, COLORS } from '../view/actor.js';
import { Pane } from '../view/pane.js';
import { clip, isCompared } from '../work/choices.js';
import { headOptions } from '../work/settings.js';
import { Orbit } from './orbit.js';
import { type Show, caption, casts, readout, spell } from './show.js';

/** A little under its face, which may be anywhere on a creature. */
function pivotOf(actor: Actor): Vector3Like {
  actor.perform('idle');
  actor.update(0);
  const { x, y, z } = actor.look?.eye ?? { x: 0, y: 1.5, z: 0 };
  return { x, y: 0.8 * Math.max(y, 0), z };
}

export class CircleShow implements Show {
  readonly panes;
  readonly narrowest = 0.4;
  readonly #actors;
  readonly #orbit;

  constructor(canvas: HTMLCanvasElement) {
    this.#actors = (isCompared.value ? [false, true] : [false]).map(
      (classic) => new Actor(casts.value[0], COLORS[0], { ...headOptions.peek(), classic }),
    );
    const first = { eye: [1.9, 0.45, 1.7] as Vector3Tuple, turns: true };
    const { camera } = (this.#orbit = new Orbit(canvas, 'circle', pivotOf(this.#actors[0]), first));
    this.panes = this.#actors.map(({ root, look }) => {
      const pane = new Pane(camera, 3);
      pane.scene.add(root);
      if (look) look.target = camera;
      return pane;
    });
  }

  gesture(kind: 'nod' | 'shake'): void {
    this.#actors[0].look?.[kind]();
  }

  configure(): void {
    const chosen = casts.peek()[0].clips.find(({ name }) => name === clip.value);
    for (const actor of this.#actors) {
      actor.configure(headOptions.value);
      if (chosen) actor.play(chosen);
      else actor.perform('idle');
    }
  }

  frame(dt: number): void {
    this.#orbit.update(dt);
    this.#actors.forEach((actor, index) => {
      actor.update(dt);
      this.panes[index].drawLines(actor.look);
    });
    const { look } = this.#actors[0];
    if (!look) caption.value = 'No head was found. Choose one under Model';
    else
      caption.value = look.inFront
        ? 'In front: it looks at you'
        : 'Behind: it looks where you look';
    const degrees = (radians = 0): string => `${Math.round((180 * radians) / Math.PI)}°`;
    readout.value = [
      `Eyes ${degrees(look?.eyeYaw)} left, ${degrees(look?.eyePitch)} up`,
      `Asks the body to turn ${degrees(look?.bodyTurn)}`,
      `Camera ${spell(this.#orbit.camera.position)}`,
    ].join('\n');
  }

  dispose(): void {
    for (const part of [this.#orbit, ...this.#actors, ...this.panes]) part.dispose();
  }
}
