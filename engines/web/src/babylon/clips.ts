// Keeping our turn from a scene's animations.
//
// One that blends in starts from the pose that it finds, so the turn is lifted before they run. Each
// also copies its property when it is started, to mix with and to reset to. That may be between
// frames, while the turn is on, so those copies are mended.

import type { Animatable } from '@babylonjs/core/Animations/animatable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type Overlay, overlaysOn } from '../adapter/overlay.js';

type Value = number | { equals(other: Value): boolean; clone(): Value };

/** The private parts of a `RuntimeAnimation` that are used. */
interface Playing {
  readonly targetPath: string;
  readonly _target: object;
  readonly _activeTargets: readonly Record<string, Value>[];
  readonly _originalValue: (Value | undefined)[];
  _originalBlendValue: Value | null;
}

/** One head's overlays. They are not looked at while none has anything on, as when the head rests. */
export class Guarded {
  #state: 'off' | 'on' | 'lifted' = 'off';

  constructor(readonly overlays: readonly Overlay[]) {}

  /** Hears that the head has written them. */
  written(): void {
    this.#state = this.overlays.some(isOn) ? 'on' : 'off';
  }

  lift(): void {
    if (this.#state !== 'on') return;
    for (const overlay of this.overlays) overlay.lift();
    this.#state = 'lifted';
  }

  putBack(): void {
    if (this.#state === 'off') return;
    for (const overlay of this.overlays) overlay.putBack();
    this.#state = 'on';
  }
}

function isOn(overlay: Overlay): boolean {
  return overlay.isOn;
}

const guards = new WeakMap<Scene, ClipGuard>();

export class ClipGuard {
  readonly #scene: Scene;
  readonly #all = new Set<Guarded>();
  /** The heads that the game updates, which may not be again before the frame is drawn. */
  readonly #manual = new Set<Guarded>();
  readonly #seen = new WeakSet<Animatable>();

  static of(scene: Scene): ClipGuard {
    return guards.get(scene) ?? new ClipGuard(scene);
  }

  private constructor(scene: Scene) {
    this.#scene = scene;
    guards.set(scene, this);
    const lift = (): void => {
      this.mendNew(true);
      this.#all.forEach(liftOne);
    };
    const putBack = (): void => this.#manual.forEach(putOneBack);
    scene.onBeforeAnimationsObservable.add(lift, undefined, true);
    scene.onAfterAnimationsObservable.add(putBack, undefined, true);
    // A frame may be drawn with no animations.
    scene.onBeforeRenderObservable.add(putBack, undefined, true);
  }

  add(overlays: readonly Overlay[], isManual: boolean): Guarded {
    const head = new Guarded(overlays);
    this.#all.add(head);
    if (isManual) this.#manual.add(head);
    return head;
  }

  remove(head: Guarded): void {
    this.#all.delete(head);
    this.#manual.delete(head);
  }

  /**
   * Mends the animations that have started since the last call, which must come before a turn changes.
   * Those are the last in the scene's list, unless it has several play orders: `isThorough` allows for that.
   */
  mendNew(isThorough: boolean): void {
    const all = this.#scene.animatables;
    const isMixed = isThorough && all.at(0)?.playOrder !== all.at(-1)?.playOrder;
    for (let index = all.length - 1; index >= 0; index--) {
      if (!this.#seen.has(all[index])) this.#mend(all[index]);
      else if (!isMixed) return;
    }
  }

  #mend(animatable: Animatable): void {
    this.#seen.add(animatable);
    for (const playing of animatable.getAnimations() as unknown as Playing[]) {
      [playing._target].flat().forEach((target, index) => {
        for (const overlay of overlaysOn(target)) mend(playing, index, overlay);
      });
    }
  }
}

function mend(playing: Playing, index: number, overlay: Overlay): void {
  const now = (): Value => playing._activeTargets[index][playing.targetPath];
  const isNow = (value: Value | null | undefined): boolean =>
    typeof value === 'object' ? !!value?.equals(now()) : value === now();
  const copy = (value = now()): Value => (typeof value === 'object' ? value.clone() : value);
  overlay.mendCopy(
    () => isNow(playing._originalValue[index]),
    () => (playing._originalValue[index] = copy()),
  );
  overlay.mendCopy(
    () => isNow(playing._originalBlendValue),
    () => (playing._originalBlendValue = copy()),
  );
}

function liftOne(head: Guarded): void {
  head.lift();
}

function putOneBack(head: Guarded): void {
  head.putBack();
}
