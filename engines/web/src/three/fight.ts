// The fighting-game camera in three.js.

import type { Object3D, PerspectiveCamera } from 'three';
import { type FightEngine, NodeFight, type NodeFightOptions } from '../adapter/fight.js';
import { readVector } from '../common.js';
import { matrixOf } from './presence.js';

export type { NodeFightOptions as FightCameraOptions, Shape } from '../adapter/fight.js';

/** Moves a camera to film two fighters. Call `update(dt)` in each frame, after they have moved. */
export class FightCamera extends NodeFight<Object3D> {
  /** @throws If an option is unknown or out of range. */
  constructor(
    camera: PerspectiveCamera,
    player1: Object3D,
    player2: Object3D,
    options: NodeFightOptions = {},
  ) {
    if (!('isPerspectiveCamera' in (camera as object))) {
      throw new TypeError('a fight needs a PerspectiveCamera');
    }
    super(engineOf(camera), [player1, player2], options);
  }
}

function engineOf(camera: PerspectiveCamera): FightEngine<Object3D> {
  const toParent = camera.matrix.clone();
  return {
    place(node, to) {
      const matrix = matrixOf(node);
      if (matrix) readVector(matrix, 12, to);
      return matrix !== undefined;
    },
    find: (root, name) => root.getObjectByName(name),
    aspect: () => camera.aspect,
    show({ position, rotation, fovY, near, far }) {
      camera.position.copy(position);
      camera.quaternion.copy(rotation);
      if (camera.parent) {
        camera.scale.setScalar(1);
        camera.parent.updateWorldMatrix(true, false);
        camera.applyMatrix4(toParent.copy(camera.parent.matrixWorld).invert());
      }
      camera.fov = (fovY * 180) / Math.PI;
      camera.near = near;
      camera.far = far;
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
    },
  };
}
