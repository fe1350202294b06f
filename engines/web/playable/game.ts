// The game, with no engine: player one is on the keys, and player two stands and takes it.

import { type Fight, type FightPreset, type Player, Staging, type Vector } from 'rig-web';

const [WALK_M_S, JUMP_M_S, GRAVITY_M_S2, REACH_M, BLOW_S] = [2.5, 9, 20, 1.3, 0.43];
/** How near two fighters at one height may stand, and how far from the middle. */
const [NEAREST_M, RING_M] = [0.7, 5];
const KEYS = 'W A S D move · Space jump · J punch · K super · C next camera · drag to turn it';
const PRESETS: FightPreset[] = ['close3d', 'duel', 'broadcast'];
const RADIANS_PER_PIXEL = 0.005;

export const STAGING = new Staging({ stage: { floor_m: 0 } });

export interface Fighter {
  readonly player: Player;
  readonly position: Vector;
  readonly velocity: Vector;
  /** The turn about +Y that makes a model that faces +Z face its rival. */
  heading: number;
  clip: string;
  /** The seconds that a punch or a hit has left. */
  blow: number;
}

export class Game {
  readonly fighters = ([1, 2] as const).map((player): Fighter => ({
    player,
    position: { x: player === 1 ? -1.2 : 1.2, y: 0, z: 0 },
    velocity: { x: 0, y: 0, z: 0 },
    heading: 0,
    clip: 'guard',
    blow: 0,
  }));
  readonly #held = new Set<string>();
  readonly #fight: Fight;
  #preset = PRESETS[0];

  constructor(fight: Fight) {
    this.#fight = fight;
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('keydown', ({ code, repeat }) => {
      this.#held.add(code);
      if (code === 'KeyK' && !repeat) fight.cue('super');
      if (code === 'KeyC' && !repeat) this.#nextPreset();
      if (code === 'KeyJ' && !repeat) this.#punch();
    });
    addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
      if (buttons) fight.turnOrbit(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    });
    fight.onSidesChanged = () => this.#showStatus();
    this.#showStatus();
  }

  update(seconds: number): void {
    const [one, two] = this.fighters;
    if (one.position.y === 0) {
      const axis = (less: string, more: string): number =>
        +this.#held.has(more) - +this.#held.has(less);
      const [right, away] = [axis('KeyA', 'KeyD'), axis('KeyS', 'KeyW')];
      // Over the shoulder, up on the stick is toward the opponent.
      const { walk, sidestep } =
        this.#preset === 'duel'
          ? this.#fight.command(1, right, away)
          : this.#fight.command(1, right, 0, away);
      one.velocity.x = (walk.x + sidestep.x) * WALK_M_S;
      one.velocity.y = this.#held.has('Space') ? JUMP_M_S : 0;
      one.velocity.z = (walk.z + sidestep.z) * WALK_M_S;
    }
    const dt = Math.min(seconds, 0.05);
    move(one, two.position, dt);
    move(two, one.position, dt);
  }

  #nextPreset(): void {
    this.#preset = PRESETS[(PRESETS.indexOf(this.#preset) + 1) % PRESETS.length];
    this.#fight.configure({ preset: this.#preset });
    this.#showStatus();
  }

  #punch(): void {
    const [one, two] = this.fighters;
    if (one.blow > 0) return;
    [one.clip, one.blow] = ['punch', BLOW_S];
    const [a, b] = [one.position, two.position];
    if (Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z) > REACH_M) return;
    [two.clip, two.blow] = ['hit', BLOW_S];
    this.#fight.addTrauma(0.7);
  }

  #showStatus(): void {
    const sides = `Player 1: ${this.#fight.side(1)} · Player 2: ${this.#fight.side(2)}`;
    document
      .querySelector('output')
      ?.replaceChildren(`${sides} · Camera: ${this.#preset}\n${KEYS}`);
  }
}

function move(fighter: Fighter, rival: Vector, dt: number): void {
  const { position: at, velocity } = fighter;
  velocity.y -= GRAVITY_M_S2 * dt;
  const [x, z] = [at.x - rival.x, at.z - rival.z];
  const apart = Math.hypot(x, z) || NEAREST_M;
  const push = Math.abs(at.y - rival.y) < 1 ? Math.max(NEAREST_M - apart, 0) / apart / 2 : 0;
  at.x += velocity.x * dt + x * push;
  at.y = Math.max(at.y + velocity.y * dt, 0);
  at.z += velocity.z * dt + z * push;
  const inside = Math.min(RING_M / Math.hypot(at.x, at.z), 1);
  [at.x, at.z] = [at.x * inside, at.z * inside];
  if (at.y === 0) velocity.y = 0;

  const toTurn = Math.atan2(-x, -z) - fighter.heading;
  fighter.heading += Math.atan2(Math.sin(toTurn), Math.cos(toTurn)) * Math.min(12 * dt, 1);
  fighter.blow -= dt;
  const isWalking = velocity.x !== 0 || velocity.z !== 0;
  if (fighter.blow <= 0) fighter.clip = at.y > 0 ? 'jump' : isWalking ? 'step' : 'guard';
}
