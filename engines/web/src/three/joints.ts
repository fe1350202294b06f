// Reading and writing three.js's joints and morph weights.
//
// A mixer saves a property when an action first plays on it, blends from that, and writes it back
// when the last one stops. It saves with `toArray`, into a `Float64Array`, so such a call is given
// the clip's value and not ours. So is `clone`.

import type { Mesh, Object3D, Quaternion, Vector3 } from 'three';
import type { Handle, Motion } from '../adapter/character.js';
import { Overlay, overlayOn } from '../adapter/overlay.js';
import { WeightOverlay } from '../adapter/weight.js';

function isMixersBuffer(array: unknown): boolean {
  return array instanceof Float64Array;
}

class Turn extends Overlay {
  readonly #quaternion: Quaternion;

  constructor(node: Object3D) {
    super(4);
    this.#quaternion = node.quaternion;
    this.hideFrom(node.quaternion, 'toArray', isMixersBuffer);
    this.hideFrom(node, 'clone');
  }

  protected get(to: number[], at: number): void {
    const quaternion = this.#quaternion;
    to[at] = quaternion.x;
    to[at + 1] = quaternion.y;
    to[at + 2] = quaternion.z;
    to[at + 3] = quaternion.w;
  }

  /** The setters would put ours in the node's `rotation` too, which games and tracks change by parts. */
  protected set(from: readonly number[], at: number): void {
    const fields = this.#quaternion as unknown as Record<'_x' | '_y' | '_z' | '_w', number>;
    fields._x = from[at];
    fields._y = from[at + 1];
    fields._z = from[at + 2];
    fields._w = from[at + 3];
  }
}

class Place extends Overlay {
  readonly #position: Vector3;

  constructor(node: Object3D) {
    super(3);
    this.#position = node.position;
    this.hideFrom(node.position, 'toArray', isMixersBuffer);
    this.hideFrom(node, 'clone');
  }

  protected get(to: number[], at: number): void {
    const position = this.#position;
    to[at] = position.x;
    to[at + 1] = position.y;
    to[at + 2] = position.z;
  }

  protected set(from: readonly number[], at: number): void {
    this.#position.fromArray(from, at);
  }
}

class Influence extends WeightOverlay {
  readonly #influences: number[];
  readonly #target: number;

  constructor(mesh: Mesh, influences: number[], target: number) {
    super();
    [this.#influences, this.#target] = [influences, target];
    if (!('toArray' in influences)) addCopying(influences);
    this.hideFrom(influences, 'toArray');
    this.hideFrom(mesh, 'clone');
  }

  protected get(to: number[], at: number): void {
    to[at] = this.#influences[this.#target];
  }

  protected set(from: readonly number[], at: number): void {
    this.#influences[this.#target] = from[at];
  }
}

/** A mixer copies an array by these methods if it has them. */
function addCopying(array: number[]): void {
  const toArray = (to: Float64Array, at: number): void => to.set(array, at);
  const fromArray = (from: Float64Array, at: number): void => {
    for (let index = 0; index < array.length; index++) array[index] = from[at + index];
  };
  const [to, from] = [toArray, fromArray].map((value) => ({ value, configurable: true }));
  Object.defineProperties(array, { toArray: to, fromArray: from });
}

export function turnOf(node: Object3D): Overlay {
  return overlayOn(node, 'turn', () => new Turn(node));
}

export function jointOf(node: Object3D, motion: Motion): Handle {
  const { position, quaternion, scale } = node;
  const turn = motion === 'none' ? undefined : turnOf(node);
  const place = motion === 'carries' ? overlayOn(node, 'place', () => new Place(node)) : undefined;
  return {
    read(pose, at) {
      if (place) place.read(pose, at);
      else position.toArray(pose, at);
      if (turn) turn.read(pose, at + 3);
      else quaternion.toArray(pose, at + 3);
      scale.toArray(pose, at + 7);
    },
    write(pose, at) {
      place?.write(pose, at);
      turn?.write(pose, at + 3);
      if (!node.matrixAutoUpdate) node.updateMatrix();
    },
  };
}

export function morphOf(mesh: Mesh, target: number): Handle {
  const influences = mesh.morphTargetInfluences ?? [];
  return overlayOn(influences, target, () => new Influence(mesh, influences, target));
}
