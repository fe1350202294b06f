// Reading and writing Babylon.js's joints and morph weights. A glTF's joints are nodes; those of
// other formats are bare bones.
//
// A clip may hand a joint its own key's object, so a joint is given one of ours and is never changed
// in place.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { Overlay, overlayOn, withoutOverlays } from '../adapter/overlay.js';
import { WeightOverlay } from '../adapter/weight.js';

export type Part = TransformNode | Bone;

export function isBone(part: Part): part is Bone {
  return 'getSkeleton' in part;
}

/** A part's rotation, which is `spare` if it keeps no quaternion. */
export function rotationOf(part: Part, spare: Quaternion): Quaternion {
  if (isBone(part)) part.getRotationQuaternionToRef(undefined, null, spare);
  else if (part.rotationQuaternion) return part.rotationQuaternion;
  else (spare.constructor as typeof Quaternion).FromEulerVectorToRef(part.rotation, spare);
  return spare;
}

/** A part's transform, as its clips left it. */
export function poseOf(part: Part): number[] {
  return withoutOverlays(part, () => [
    ...part.position.asArray(),
    ...rotationOf(part, part.rotation.toQuaternion()).asArray(),
    ...part.scaling.asArray(),
  ]);
}

/** `instantiateModelsToScene` copies each node, and then its transform again. */
function hideFromCopying(overlay: Overlay, part: Part): void {
  if (isBone(part)) return;
  overlay.liftAt(part, 'clone');
  overlay.liftAt(part, 'createInstance');
}

/** The setter would also clear the node's Euler angles, which are far off in memory and are not in use. */
function swapTurn(node: Part, turn: Quaternion): void {
  const { position } = node;
  (node as unknown as { _rotationQuaternion: Quaternion })._rotationQuaternion = turn;
  // This marks the node as changed.
  node.position = position;
}

class Turn extends Overlay {
  readonly #part: Part;
  readonly #isBone: boolean;
  readonly #turn: Quaternion;
  /** The one with the own value that ours took the place of. A clip or the game may still hold it. */
  #ownTurn: Quaternion | null = null;
  /**
   * A node with no quaternion keeps its Euler angles, as one would hide the game's later changes to
   * them. These are the game's, and those that stand for `#turn`.
   */
  readonly #ownAngles: Vector3;
  readonly #angles: Vector3;

  constructor(part: Part) {
    super(4);
    [this.#part, this.#isBone, this.#turn] = [part, isBone(part), part.rotation.toQuaternion()];
    [this.#ownAngles, this.#angles] = [part.rotation.clone(), part.rotation.clone()];
    hideFromCopying(this, part);
  }

  protected get(to: number[], at: number): void {
    const part = this.#part;
    if (this.#isBone) rotationOf(part, this.#turn);
    else this.#followOwn();
    if (!this.#isBone && !part.rotationQuaternion && !this.#angles.equals(part.rotation)) {
      this.#ownAngles.copyFrom(this.#angles.copyFrom(part.rotation));
      rotationOf(part, this.#turn);
    }
    const turn = (this.#isBone ? null : part.rotationQuaternion) ?? this.#turn;
    to[at] = turn.x;
    to[at + 1] = turn.y;
    to[at + 2] = turn.z;
    to[at + 3] = turn.w;
  }

  protected set(from: readonly number[], at: number): void {
    const part = this.#part;
    const turn = this.#turn;
    turn.x = from[at];
    turn.y = from[at + 1];
    turn.z = from[at + 2];
    turn.w = from[at + 3];
    if (this.#isBone) {
      part.rotationQuaternion = turn;
    } else if (part.rotationQuaternion) {
      swapTurn(part, turn);
    } else {
      part.rotation.copyFrom(turn.toEulerAnglesToRef(this.#angles));
    }
  }

  protected override showOwn(): void {
    const part = this.#part;
    if (this.#ownTurn && part.rotationQuaternion && this.#holds(this.#ownTurn, this.own)) {
      swapTurn(part, this.#ownTurn);
      return;
    }
    super.showOwn();
    if (this.#isBone || part.rotationQuaternion) return;
    part.rotation.copyFrom(this.#angles.copyFrom(this.#ownAngles));
  }

  /** A write to ours was meant for the node's own, and a write to that one is to show. */
  #followOwn(): void {
    const shown = this.#part.rotationQuaternion;
    const own = this.#ownTurn;
    if (shown !== this.#turn) this.#ownTurn = shown;
    else if (own && !this.#holds(shown, this.ours)) swapTurn(this.#part, own.copyFrom(shown));
    else if (own && !this.#holds(own, this.own)) swapTurn(this.#part, own);
  }

  #holds({ x, y, z, w }: Quaternion, at: number): boolean {
    const { values } = this;
    return x === values[at] && y === values[at + 1] && z === values[at + 2] && w === values[at + 3];
  }
}

class Place extends Overlay {
  readonly #part: Part;
  readonly #position: Vector3;

  constructor(part: Part) {
    super(3);
    [this.#part, this.#position] = [part, part.position.clone()];
    hideFromCopying(this, part);
  }

  protected get(to: number[], at: number): void {
    this.#part.position.toArray(to, at);
  }

  protected set(from: readonly number[], at: number): void {
    const position = this.#position;
    position.x = from[at];
    position.y = from[at + 1];
    position.z = from[at + 2];
    this.#part.position = position;
  }
}

class Influence extends WeightOverlay {
  constructor(readonly target: MorphTarget) {
    super();
    this.hideFrom(target, 'clone');
  }

  protected get(to: number[], at: number): void {
    to[at] = this.target.influence;
  }

  protected set(from: readonly number[], at: number): void {
    this.target.influence = from[at];
  }
}

export function turnOf(part: Part): Overlay {
  return overlayOn(part, 'turn', () => new Turn(part));
}

export function placeOf(part: Part): Overlay {
  return overlayOn(part, 'place', () => new Place(part));
}

export function influenceOf(target: MorphTarget): Overlay {
  return overlayOn(target, 'influence', () => new Influence(target));
}
