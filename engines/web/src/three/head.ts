// The head tracker in three.js.

import type { Object3D } from 'three';
import { NodeHead, type Sights, type Target } from '../adapter/head.js';
import type { HeadOptions } from '../head.js';
import { characterOf } from './character.js';
import { matrixOf } from './presence.js';
import { type Vrm, characterOfVrm } from './vrm.js';

export type { Target } from '../adapter/head.js';
export type { HeadOptions } from '../head.js';
export type { Vrm } from './vrm.js';

const DEGREES = 180 / Math.PI;

const SIGHTS: Sights<Object3D> = {
  isNode: (target): target is Object3D => 'isObject3D' in target,
  matrix: matrixOf,
  cameraSign: (node) => ('isCamera' in node ? -1 : 0),
};

/**
 * Turns a character's head toward a target. Call `update(dt)` in each frame, after the mixer's and
 * before a VRM's own.
 */
export class HeadLook extends NodeHead<Object3D> {
  /** three-vrm moves a VRM's eyes, by its own ranges. */
  readonly #vrmEyes: Vrm['lookAt'];

  /**
   * @param model The scene of a glTF, any other node above a skeleton, or a VRM.
   * @throws If the model has no head, or an option is unknown or out of range.
   */
  constructor(model: Object3D | Vrm, target: Target<Object3D>, options: HeadOptions = {}) {
    const isVrm = 'humanoid' in model;
    if (!isVrm && !SIGHTS.isNode(model)) {
      throw new TypeError('a head needs an Object3D or a VRM, such as gltf.scene');
    }
    super(isVrm ? characterOfVrm(model) : characterOf(model), SIGHTS, target, options);
    this.#vrmEyes = isVrm ? model.lookAt : undefined;
  }

  protected override writePose(): void {
    super.writePose();
    if (!this.#vrmEyes) return;
    this.#vrmEyes.yaw = this.eyeYaw * DEGREES;
    this.#vrmEyes.pitch = -this.eyePitch * DEGREES;
  }
}
