// Drawing a fight's fades, and putting everything back.

import type { Fade } from '../casts.js';

/** An engine's way to draw one mesh, or one of its instances, faint. */
export interface Veil {
  /** Called in each step of a fade. */
  draw(fade: Readonly<Fade>): void;
  /** Leaves the mesh as it was found. It may be drawn faint again. */
  lift(): void;
}

/** Gives nothing for a thing that is no mesh. */
export type Veiler = (thing: object, instance: number) => Veil | undefined;

interface Shared {
  readonly veil: Veil | undefined;
  /** How many fights fade it now. Two may film one scene. */
  users: number;
}

const veils = new WeakMap<object, Map<number, Shared>>();

export class Fader {
  readonly #veiler: Veiler;
  /** The first `#count` are drawn faint. The other list is for the next step. */
  #drawn: Shared[] = [];
  #spare: Shared[] = [];
  #count = 0;

  constructor(veiler: Veiler) {
    this.#veiler = veiler;
  }

  draw(fades: readonly Fade[]): void {
    const before = this.#drawn;
    const now = this.#spare;
    let count = 0;
    for (let index = 0; index < fades.length; index++) {
      const fade = fades[index];
      if (typeof fade.thing !== 'object' || !fade.thing) continue;
      const shared = (now[count++] = this.#shared(fade.thing, fade.instance));
      shared.users++;
      shared.veil?.draw(fade);
    }
    for (let index = 0; index < this.#count; index++) {
      if (--before[index].users === 0) before[index].veil?.lift();
    }
    this.#drawn = now;
    this.#spare = before;
    this.#count = count;
  }

  #shared(thing: object, instance: number): Shared {
    let all = veils.get(thing);
    if (!all) veils.set(thing, (all = new Map<number, Shared>()));
    let shared = all.get(instance);
    if (!shared) all.set(instance, (shared = { veil: this.#veiler(thing, instance), users: 0 }));
    return shared;
  }
}
