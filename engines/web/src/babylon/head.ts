// The head tracker in Babylon.js.

import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { NodeHead, type Sights, type Target } from '../adapter/head.js';
import { Numbers } from '../common.js';
import type { HeadOptions } from '../head.js';
import { characterOf } from './character.js';
import { schedule, unschedule } from './schedule.js';

export type { Target } from '../adapter/head.js';

export interface HeadLookOptions extends HeadOptions {
  /** Whether the game calls `update` itself, on the head or on its crowd. */
  manual?: boolean;
}

const SIGHTS: Sights<Node> = {
  isNode: (target): target is Node => 'getWorldMatrix' in target,
  matrix: (node) => (node.isDisposed() ? undefined : node.computeWorldMatrix(true).m),
  cameraSign(node) {
    if (!('getViewMatrix' in node)) return 0;
    return node.getScene().useRightHandedSystem ? -1 : 1;
  },
};

const forward = new Numbers();

/** Turns a character's head toward a target, in each frame of its scene. */
export class HeadLook extends NodeHead<Node> {
  readonly #scene: Scene;

  /**
   * @param model The first mesh of an import, a node above that, or any mesh with a skeleton.
   * @throws If the model has no head, or an option is unknown or out of range.
   */
  constructor(
    model: TransformNode,
    target: Target<Node>,
    { manual = false, ...options }: HeadLookOptions = {},
  ) {
    if (!('getChildTransformNodes' in Object(model)) || model.isDisposed()) {
      throw new TypeError('a head needs a node that is not disposed, such as meshes[0]');
    }
    super(characterOf(model), SIGHTS, target, options);
    this.#scene = model.getScene();
    if (!manual) schedule(this.#scene, 'heads', options.crowd ?? this);
  }

  override dispose(): void {
    unschedule(this.#scene, 'heads', this);
    super.dispose();
  }

  /** The original starts a new ease whenever its angles change, so they must not pick up rounding. */
  protected override watch(): void {
    super.watch();
    const { target } = this;
    if (!this.isClassic || !target || !('alpha' in target)) return;
    const { alpha, beta, position } = target as ArcRotateCamera;
    forward.x = -Math.cos(alpha) * Math.sin(beta);
    forward.y = -Math.cos(beta);
    forward.z = -Math.sin(alpha) * Math.sin(beta);
    this.lookAtCamera(position, forward);
    this.target = target;
  }
}
