// Our turn on a node of Babylon.js that has no quaternion. It is given none, as that would hide the
// game's later changes to its Euler angles.

import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Overlay } from '../adapter/overlay.js';
import { readTurn, writeTurn } from './quaternion.js';

export class Angles extends Overlay {
  readonly #node: TransformNode;
  readonly #turn: Quaternion;
  /** The game's angles, and those that stand for `#turn`. */
  readonly #ownAngles: Vector3;
  readonly #angles: Vector3;

  constructor(node: TransformNode) {
    super(4);
    [this.#node, this.#turn] = [node, node.rotation.toQuaternion()];
    [this.#ownAngles, this.#angles] = [node.rotation.clone(), node.rotation.clone()];
  }

  protected get(to: number[], at: number): void {
    const { rotation } = this.#node;
    if (!this.#angles.equals(rotation)) {
      this.#ownAngles.copyFrom(this.#angles.copyFrom(rotation));
      (this.#turn.constructor as typeof Quaternion).FromEulerVectorToRef(rotation, this.#turn);
    }
    writeTurn(this.#turn, to, at);
  }

  protected set(from: readonly number[], at: number): void {
    this.#node.rotation.copyFrom(readTurn(from, at, this.#turn).toEulerAnglesToRef(this.#angles));
  }

  protected override showOwn(): void {
    super.showOwn();
    this.#node.rotation.copyFrom(this.#angles.copyFrom(this.#ownAngles));
  }
}
