// The fighting-game camera in Babylon.js.

import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { type FightEngine, NodeFight, type NodeFightOptions } from '../adapter/fight.js';
import { readVector } from '../common.js';
import { schedule, unschedule } from './schedule.js';

export type { Shape } from '../adapter/fight.js';

export interface FightCameraOptions extends NodeFightOptions {
  /** Whether the game calls `update` itself, as at fixed ticks or under rollback. */
  manual?: boolean;
}

const FOV_IS_VERTICAL = 0;

/** Moves a camera to film two fighters, in each frame of their scene. */
export class FightCamera extends NodeFight<TransformNode> {
  readonly #camera: TargetCamera;
  #hasCamera = true;

  /**
   * @param camera A `TargetCamera`, a `FreeCamera` or a `UniversalCamera`, with no parent.
   * @throws If an option is unknown or out of range.
   */
  constructor(
    camera: TargetCamera,
    player1: TransformNode,
    player2: TransformNode,
    { manual = false, ...options }: FightCameraOptions = {},
  ) {
    if (!('rotation' in (camera as object)) || 'alpha' in camera || camera.parent) {
      throw new TypeError('a fight needs a FreeCamera or a TargetCamera, with no parent');
    }
    const scene = camera.getScene();
    super(engineOf(camera), [player1, player2], {
      ...options,
      leftHanded: !scene.useRightHandedSystem,
    });
    this.#camera = camera;
    if (!manual) schedule(scene, 'cameras', this);
  }

  override update(dt: number): void {
    if (this.#hasCamera && this.#camera.isDisposed()) {
      this.#hasCamera = false;
      this.onFault(new Error("a fight's camera has been disposed, so it only keeps the sides"));
    }
    super.update(dt);
  }

  override dispose(): void {
    unschedule(this.#camera.getScene(), 'cameras', this);
    super.dispose();
  }
}

function engineOf(camera: TargetCamera): FightEngine<TransformNode> {
  const turn = camera.rotation.toQuaternion();
  let isBackward: boolean | undefined;
  return {
    place(node, to) {
      if (node.isDisposed()) return false;
      readVector(node.computeWorldMatrix(true).m, 12, to);
      return true;
    },
    find: (root, name) => root.getChildTransformNodes(false, (node) => node.name === name).at(0),
    aspect: () => camera.getEngine().getAspectRatio(camera),
    show({ position, rotation, fovY, near, far }) {
      camera.rotationQuaternion = turn;
      camera.updateUpVectorFromRotation = true;
      // In a right-handed scene, versions before 8.56 have an unturned camera look along +Z.
      if (isBackward === undefined) {
        turn.copyFromFloats(0, 0, 0, 1);
        isBackward = camera.getViewMatrix(true).m[10] < 0;
      }
      turn.x = isBackward ? -rotation.z : rotation.x;
      turn.y = isBackward ? rotation.w : rotation.y;
      turn.z = isBackward ? rotation.x : rotation.z;
      turn.w = isBackward ? -rotation.y : rotation.w;
      camera.position.x = position.x;
      camera.position.y = position.y;
      camera.position.z = position.z;
      camera.fovMode = FOV_IS_VERTICAL;
      camera.fov = fovY;
      camera.minZ = near;
      camera.maxZ = far;
    },
  };
}
