// Reading and writing Babylon.js's joints and morph weights. A glTF's joints are nodes; those of
// other formats are bare bones.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { type Layer, layerOn, withoutLayers } from '../adapter/layer.js';
import { Overlay } from '../adapter/overlay.js';
import { WeightOverlay } from '../adapter/weight.js';
import { readTurn, writeTurn } from './quaternion.js';
import { Turn } from './turn.js';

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
  return withoutLayers(part, () => [
    ...part.position.asArray(),
    ...rotationOf(part, part.rotation.toQuaternion()).asArray(),
    ...part.scaling.asArray(),
  ]);
}

/** `instantiateModelsToScene` copies each node, and then its transform again. */
function hiddenFromCopying(layer: Layer, part: Part): Layer {
  if (!isBone(part)) for (const method of ['clone', 'createInstance']) layer.liftAt(part, method);
  return layer;
}

class BoneTurn extends Overlay {
  readonly #bone: Bone;
  readonly #turn: Quaternion;

  constructor(bone: Bone) {
    super(4);
    [this.#bone, this.#turn] = [bone, bone.rotation.toQuaternion()];
  }

  protected get(to: number[], at: number): void {
    writeTurn(rotationOf(this.#bone, this.#turn), to, at);
  }

  protected set(from: readonly number[], at: number): void {
    this.#bone.rotationQuaternion = readTurn(from, at, this.#turn);
  }
}

/** A clip may hand a part its own key's vector, so the part is given one of ours to be changed. */
class Place extends Overlay {
  readonly #part: Part;
  readonly #position: Vector3;

  constructor(part: Part) {
    super(3);
    [this.#part, this.#position] = [part, part.position.clone()];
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

export function turnOf(part: Part): Layer {
  return layerOn(part, 'turn', () =>
    hiddenFromCopying(isBone(part) ? new BoneTurn(part) : new Turn(part), part),
  );
}

export function placeOf(part: Part): Layer {
  return layerOn(part, 'place', () => hiddenFromCopying(new Place(part), part));
}

export function influenceOf(target: MorphTarget): Layer {
  return layerOn(target, 'influence', () => new Influence(target));
}
