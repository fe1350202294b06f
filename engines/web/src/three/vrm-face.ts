// A three-vrm model's expressions and gaze, which are shared with the game and its clips.

import type { Handle } from '../adapter/character.js';
import { Overlay, overlayOn } from '../adapter/overlay.js';
import { WeightOverlay } from '../adapter/weight.js';
import { turnOf } from './joints.js';
import type { Vrm } from './vrm.js';

export interface Expression {
  readonly expressionName: string;
  weight: number;
  readonly overrideBlink: string;
  /** Older versions of three-vrm keep them private. */
  readonly binds?: readonly object[];
}

interface MorphBind {
  readonly index?: number;
  readonly primitives?: readonly object[];
}

type LookAt = NonNullable<Vrm['lookAt']>;

const DEGREES = 180 / Math.PI;

class Weight extends WeightOverlay {
  constructor(readonly expression: Expression) {
    super();
  }

  protected get(to: number[], at: number): void {
    to[at] = this.expression.weight;
  }

  protected set(from: readonly number[], at: number): void {
    this.expression.weight = from[at];
  }
}

class Angles extends Overlay {
  constructor(readonly lookAt: LookAt) {
    super(2);
  }

  protected get(to: number[], at: number): void {
    to[at] = this.lookAt.yaw;
    to[at + 1] = this.lookAt.pitch;
  }

  protected set(from: readonly number[], at: number): void {
    this.lookAt.yaw = from[at];
    this.lookAt.pitch = from[at + 1];
  }
}

export function weightOf(expression: Expression): Overlay {
  return overlayOn(expression, 'weight', () => new Weight(expression));
}

/** Reads the most that three-vrm would add to a blink: of winks, and of those with a morph target of its. */
export function lidsOf(all: readonly Expression[]): Handle {
  const blink = all.find((it) => it.expressionName === 'blink');
  const isOfBlink = ({ index, primitives }: MorphBind): boolean | undefined =>
    blink?.binds?.some(
      (it: MorphBind) => primitives && it.index === index && it.primitives?.[0] === primitives[0],
    );
  const others = all.filter(
    (it) =>
      it !== blink &&
      (/^blink(Left|Right)$/.test(it.expressionName) ||
        (it.overrideBlink === 'none' && it.binds?.some(isOfBlink))),
  );
  return {
    read(weights, at) {
      weights[at] = 0;
      for (const { weight } of others) weights[at] = Math.max(weights[at], weight);
    },
    write() {},
  };
}

/** Gives a VRM's `lookAt` our gaze, over as much of its own as the head has taken hold of. */
export class VrmGaze {
  readonly #lookAt: LookAt;
  readonly #angles: Overlay;
  /** What the `lookAt` writes, and a clip may too: the eyes' bones, and the expressions that look. */
  readonly #applied: readonly Overlay[];
  readonly #numbers = new Float32Array(4);
  #isOn = false;

  constructor({ humanoid, expressionManager }: Vrm, lookAt: LookAt) {
    this.#lookAt = lookAt;
    this.#angles = overlayOn(lookAt, 'angles', () => new Angles(lookAt));
    const eyes = [humanoid.rawHumanBones, humanoid.normalizedHumanBones].flatMap((bones) =>
      [bones.leftEye, bones.rightEye].flatMap((eye) => (eye ? turnOf(eye.node) : [])),
    );
    const looks = expressionManager?.expressions.filter((it) =>
      /^look[A-Z]/.test(it.expressionName),
    );
    this.#applied = 'humanoid' in lookAt.applier ? eyes : (looks?.map(weightOf) ?? []);
  }

  /** Whether three-vrm will put its own target in the place of ours. */
  get isOverruled(): boolean {
    return this.#isOn && this.#lookAt.autoUpdate && !!this.#lookAt.target;
  }

  /** `gaze` is a yaw, a pitch and a hold, which are all 0 to give the VRM its own. */
  show(gaze: Float32Array): void {
    const numbers = this.#numbers;
    const applied = this.#applied;
    const wasOn = this.#isOn;
    this.#isOn = gaze[0] !== 0 || gaze[1] !== 0 || gaze[2] !== 0;
    if (!this.#isOn && !wasOn) return;
    for (let index = 0; index < applied.length; index++) applied[index].read(numbers, 0);
    this.#angles.read(numbers, 0);
    const hasOwnGaze = numbers[0] !== 0 || numbers[1] !== 0;
    numbers[0] = numbers[0] * (1 - gaze[2]) + gaze[0] * DEGREES;
    numbers[1] = numbers[1] * (1 - gaze[2]) - gaze[1] * DEGREES;
    this.#angles.write(numbers, 0);
    this.#lookAt.update(0);
    if (!this.#isOn && hasOwnGaze) return;
    for (let index = 0; index < applied.length; index++) {
      applied[index].adopt();
      if (!this.#isOn) applied[index].lift();
    }
  }
}
