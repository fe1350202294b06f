// Giving a view to a Babylon.js camera, whatever else the game has set on it.

import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Lens } from '../adapter/fight.js';

const [PERSPECTIVE, FOV_IS_VERTICAL] = [0, 0];
/** A new camera's, which would clip a close shot. */
const UNSET_MIN_Z = 1;

export function lensOf(camera: TargetCamera): Lens {
  const scene = camera.getScene();
  const turn = camera.rotation.toQuaternion();
  const [parentTurn, scale] = [turn.clone(), camera.position.clone()];
  const toParent = camera.getWorldMatrix().clone();
  let isBackward: boolean | undefined;

  /** In a right-handed scene, versions before 8.56 have an unturned camera look along +Z. */
  function findBackward(): boolean {
    const { parent } = camera;
    camera.parent = null;
    turn.copyFromFloats(0, 0, 0, 1);
    const isBackward = camera.getViewMatrix(true).m[10] < 0;
    camera.parent = parent;
    return isBackward;
  }

  function isDistorted(): boolean {
    if (!camera.parent) return false;
    camera.parent.computeWorldMatrix(true).decompose(scale);
    return Math.abs(scale.x - scale.y) + Math.abs(scale.x - scale.z) > 1e-3 * scale.x;
  }

  return {
    read(to) {
      to.aspect = camera.getEngine().getAspectRatio(camera);
      to.near = camera.minZ === UNSET_MIN_Z ? NaN : camera.minZ;
      to.far = camera.maxZ;
      if (camera.isDisposed()) return 'has been disposed, so the fight only keeps the sides';
      if (camera.mode !== PERSPECTIVE) return 'is orthographic, so it cannot be zoomed';
      if (camera.lockedTarget) return 'has a lockedTarget, so it cannot be turned';
      return isDistorted() ? 'has a parent that mirrors or stretches the picture' : undefined;
    },
    setPlanes(view) {
      camera.minZ = view.near;
      camera.maxZ = view.far;
    },
    show(view) {
      const { position, rotation } = view;
      camera.rotationQuaternion = turn;
      camera.updateUpVectorFromRotation = true;
      isBackward ??= findBackward();
      turn.x = isBackward ? -rotation.z : rotation.x;
      turn.y = isBackward ? rotation.w : rotation.y;
      turn.z = isBackward ? rotation.x : rotation.z;
      turn.w = isBackward ? -rotation.y : rotation.w;
      camera.position.x = position.x;
      camera.position.y = position.y;
      camera.position.z = position.z;
      if (camera.parent) {
        camera.parent.computeWorldMatrix(true).invertToRef(toParent).decompose(scale, parentTurn);
        parentTurn.multiplyToRef(turn, turn);
        const { x, y, z } = position;
        const { m } = toParent;
        camera.position.x = m[0] * x + m[4] * y + m[8] * z + m[12];
        camera.position.y = m[1] * x + m[5] * y + m[9] * z + m[13];
        camera.position.z = m[2] * x + m[6] * y + m[10] * z + m[14];
      }
      camera.fov = view.fovY;
      if (camera.fovMode !== FOV_IS_VERTICAL) {
        const aspect = camera.getEngine().getAspectRatio(camera);
        camera.fov = 2 * Math.atan(Math.tan(view.fovY / 2) * aspect);
      }
    },
    isLive: () => scene.activeCamera === camera || !!scene.activeCameras?.includes(camera),
  };
}
