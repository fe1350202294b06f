// Our turn on a node of Babylon.js.
//
// A clip may hand a node its own key's quaternion, and a game may hold on to one. So ours is not
// written into the node's own, but takes its place, and lifting the turn only swaps them back.

import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Layer, type State, roomFor } from '../adapter/layer.js';
import { Angles } from './angles.js';
import { isTurn, readTurn, writeTurn } from './quaternion.js';

/** The setter would also clear the node's Euler angles, which are far off in memory and are not in use. */
function swap(node: TransformNode, turn: Quaternion | null): void {
  const { position } = node;
  (node as unknown as { _rotationQuaternion: Quaternion | null })._rotationQuaternion = turn;
  // This marks the node as changed.
  node.position = position;
}

export class Turn extends Layer {
  readonly #node: TransformNode;
  /** From `#at`, what was last written, and then the own value that it was laid over. */
  readonly #values: number[];
  readonly #at: number;
  #state: State = 'off';
  #own: Quaternion;
  readonly #ours: Quaternion;
  /** It serves while the node has no quaternion. */
  #angles: Angles | undefined;

  constructor(node: TransformNode) {
    super();
    this.#node = node;
    [this.#values, this.#at] = roomFor(8);
    this.#ours = node.rotation.toQuaternion();
    this.#own = this.#ours.clone();
  }

  get isOn(): boolean {
    return this.#angles?.isOn ?? this.#state === 'on';
  }

  read(to: Float32Array, at: number): void {
    const shown = this.#node.rotationQuaternion;
    if (shown !== this.#ours) this.#take(shown);
    else if (!isTurn(shown, this.#values, this.#at)) this.lift();
    if (this.#angles) this.#angles.read(to, at);
    else writeTurn(this.#own, to, at);
  }

  write(from: Float32Array, at: number): void {
    if (this.#angles) {
      this.#angles.write(from, at);
      return;
    }
    const values = this.#values;
    const start = this.#at;
    const ours = this.#ours;
    writeTurn(readTurn(from, at, ours), values, start);
    writeTurn(this.#own, values, start + 4);
    let isOwn = true;
    for (let part = 0; isOwn && part < 4; part++) {
      isOwn = from[at + part] === Math.fround(values[start + 4 + part]);
    }
    if (!isOwn || this.#state === 'on') swap(this.#node, isOwn ? this.#own : ours);
    this.#state = isOwn ? 'off' : 'on';
  }

  lift(): boolean {
    if (this.#angles) return this.#angles.lift();
    const ours = this.#ours;
    if (this.#node.rotationQuaternion !== ours) return false;
    const isIntact = isTurn(ours, this.#values, this.#at);
    // Whoever wrote into ours meant the node's own.
    if (!isIntact) this.#own.copyFrom(ours);
    swap(this.#node, this.#own);
    this.#state = isIntact ? 'lifted' : 'off';
    return isIntact;
  }

  putBack(): void {
    this.#angles?.putBack();
    if (this.#state !== 'lifted') return;
    const shown = this.#node.rotationQuaternion;
    if (shown === this.#ours) return;
    this.#take(shown);
    if (!shown || !isTurn(shown, this.#values, this.#at + 4)) return;
    swap(this.#node, readTurn(this.#values, this.#at, this.#ours));
    this.#state = 'on';
  }

  mendCopy(isCopy: () => boolean, mend: () => void): void {
    this.#angles?.mendCopy(isCopy, mend);
    if (this.#state !== 'on') return;
    const [shown, past] = [this.#node.rotationQuaternion, this.#ours.clone()];
    swap(this.#node, readTurn(this.#values, this.#at, past));
    if (isCopy()) {
      readTurn(this.#values, this.#at + 4, past);
      mend();
    }
    swap(this.#node, shown);
  }

  /** Takes what the node has as its own. */
  #take(shown: Quaternion | null): void {
    this.#state = 'off';
    if (!shown) {
      this.#angles ??= new Angles(this.#node);
      return;
    }
    this.#angles?.lift();
    this.#angles = undefined;
    this.#own = shown;
  }
}
