// Two characters in conversation. The page gives each its part, and the heads do the rest.

import type { Mode } from 'rig-web';
import { Actor, COLORS } from '../view/actor.js';
import { Pane } from '../view/pane.js';
import { headOptions } from '../work/settings.js';
import { Orbit } from './orbit.js';
import { type Show, caption, casts, readout } from './show.js';

/** One turn: its seconds, the speaker's part, and what the listener does as it begins. */
const TURN: readonly (readonly [number, Mode, ('nod' | 'shake' | 'glance')?])[] = [
  [2.2, 'speaking'],
  [2.4, 'speaking', 'nod'],
  [1.8, 'thinking', 'glance'],
  [2.2, 'speaking'],
  [1.4, 'speaking', 'shake'],
];

export class TalkShow implements Show {
  readonly panes;
  readonly narrowest = 1;
  readonly #actors;
  readonly #orbit;
  #beat = -1;
  #left = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.#orbit = new Orbit(
      canvas,
      'talk',
      { x: 0, y: 1.25, z: 0 },
      { eye: [1.5, 0.35, 2.5], turns: false },
    );
    this.panes = [new Pane(this.#orbit.camera, 3)];
    this.panes[0].lanterns.visible = false;
    this.#actors = casts.value.map(
      (cast, index) => new Actor(cast, COLORS[index], headOptions.peek()),
    );
    this.#actors.forEach((actor, index) => {
      const [other, side] = [this.#actors[1 - index], 2 * index - 1];
      [actor.root.position.x, actor.root.rotation.y] = [0.6 * side, -0.6 * side];
      actor.perform('idle');
      if (actor.look) actor.look.target = other.look ?? other.root;
      this.panes[0].scene.add(actor.root);
    });
  }

  configure(): void {
    for (const actor of this.#actors) actor.configure(headOptions.value);
  }

  frame(dt: number): void {
    this.#orbit.update(dt);
    if ((this.#left -= dt) <= 0) this.#nextBeat();
    for (const actor of this.#actors) actor.update(dt);
    const [one, two] = this.#actors.map(({ look }) => look);
    this.panes[0].drawLines(one, two);
    caption.value = `Player 1 is ${one?.mode ?? 'headless'} · Player 2 is ${two?.mode ?? 'headless'}`;
    readout.value = '';
  }

  dispose(): void {
    for (const part of [this.#orbit, ...this.#actors, ...this.panes]) part.dispose();
  }

  #nextBeat(): void {
    const [seconds, mode, answer] = TURN[++this.#beat % TURN.length];
    const index = Math.floor(this.#beat / TURN.length) % 2;
    const [speaker, listener] = [this.#actors[index].look, this.#actors[1 - index].look];
    this.#left = seconds;
    if (speaker) speaker.mode = mode;
    if (!listener) return;
    listener.mode = 'listening';
    if (answer === 'glance') listener.glance(this.#orbit.camera, 1.2);
    else if (answer) listener[answer]();
  }
}
