// The fight: played or replayed at fixed ticks, and drawn between them.

import { TICK_S } from '../game/game.js';
import { Pad } from '../game/pad.js';
import type { Pane } from '../view/pane.js';
import { isCompared, isRoom } from '../work/choices.js';
import { inUse } from '../work/files.js';
import { Film } from './film.js';
import { Live } from './live.js';
import { Replay } from './replay.js';
import { holdShot, playAlone } from './shots.js';
import { type Show, caption, casts, readout, spell } from './show.js';
import { attacker, isPaused, scrubbed, shotName, shotSeconds, sides } from './transport.js';

const RADIANS_A_PIXEL = 0.005;
const FRAMINGS = { FRAMED: '', WIDENED: 'Lens widened to fit', FAILED: 'Someone is out of sight' };

export class FightShow implements Show {
  readonly panes: readonly Pane[];
  readonly narrowest = 0.85;
  readonly pad: Pad;
  readonly #films: readonly Film[];
  readonly #source;
  readonly #listening = new AbortController();
  /** The time since the last tick. The first is due at once. */
  #carry = TICK_S;

  constructor(canvas: HTMLCanvasElement) {
    const { signal } = this.#listening;
    const [stage, log] = [inUse.stage.value?.stage, inUse.log.value];
    const kinds = isCompared.value ? [false, true] : [false];
    const films = kinds.map(
      (isClassic) => new Film(casts.value, inUse.shots.value?.shots ?? [], isClassic),
    );
    [this.#films, this.panes, this.pad] = [films, films.map(({ pane }) => pane), new Pad(signal)];
    this.#source = log
      ? new Replay(films, log, stage)
      : new Live(films, this.pad, stage, isRoom.value);
    scrubbed.value = undefined;

    let last: PointerEvent | undefined;
    const press = (event: PointerEvent): void => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
    };
    const drag = (event: PointerEvent): void => {
      if (!event.buttons || last?.pointerId !== event.pointerId) return;
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      films[0].fight.turnOrbit(-x * RADIANS_A_PIXEL, -y * RADIANS_A_PIXEL);
      last = event;
    };
    canvas.addEventListener('pointerdown', press, { signal });
    canvas.addEventListener('pointermove', drag, { signal });
    canvas.addEventListener('lostpointercapture', () => (last = undefined), { signal });
  }

  configure(): void {
    for (const film of this.#films) film.configure();
    if (this.#source instanceof Replay) this.#source.refresh();
  }

  /** Plays a shot as a game would, with its blends. */
  playShot(name: string): void {
    scrubbed.value = undefined;
    isPaused.value &&= this.#source instanceof Live;
    playAlone(this.#films[0].fight, name, attacker.peek());
  }

  stopShot(): void {
    scrubbed.value = undefined;
    if (shotName.peek()) this.#films[0].fight.stopShot(shotName.peek());
  }

  frame(dt: number): void {
    const [ours] = this.#films;
    const held = scrubbed.peek();
    const ticks = Math.floor((this.#carry += dt) / TICK_S);
    this.#carry -= ticks * TICK_S;
    const isDropped = held && !holdShot(ours.fight, held.name, attacker.peek(), held.seconds);
    if (!held) this.#source.advance(ticks);
    const isStill = held !== undefined || isPaused.peek();
    for (const film of this.#films) {
      film.draw(isStill ? 1 : this.#carry / TICK_S, isStill ? 0 : dt * ours.fight.timeScale);
    }
    this.#report();
    if (isDropped) caption.value = 'The stage leaves this shot no clear view from here';
  }

  dispose(): void {
    this.#listening.abort();
    for (const film of this.#films) film.dispose();
  }

  #report(): void {
    const { fight, pane } = this.#films[0];
    [sides[0].value, sides[1].value] = [fight.screenSide(1), fight.screenSide(2)];
    shotName.value = fight.shotTime === undefined ? '' : (fight.currentShot ?? '');
    shotSeconds.value = fight.shotTime ?? 0;
    const shot = fight.currentShot === undefined ? '' : `Shot: ${fight.currentShot}`;
    caption.value = shot || FRAMINGS[fight.framing];
    readout.value = [
      `P1  ${spell(fight.subjects[0])}`,
      `P2  ${spell(fight.subjects[1])}`,
      `Eye ${spell(pane.camera.position)}`,
      `${pane.camera.fov.toFixed(1)}° ${fight.framing}`,
    ].join('\n');
  }
}
