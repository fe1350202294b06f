// Giving a view to a three.js camera, whatever else the game has set on it.

import type { PerspectiveCamera } from 'three';
import type { Lens } from '../adapter/fight.js';
import type { View } from '../fight.js';

const DEGREES = 180 / Math.PI;
/** Each brings the lens several times nearer to the one that is needed. */
const ROUNDS = 6;

export function lensOf(camera: PerspectiveCamera): Lens {
  const toParent = camera.matrix.clone();
  const turn = camera.quaternion.clone();
  const angles = camera.rotation.clone();

  /**
   * Sets the lens. `filmOffset` and a view offset show a part of a wider picture, off its middle.
   * Then the lens is one that makes that part span the view, and the camera is turned to face it.
   */
  function project({ fovY }: Readonly<View>): void {
    const m = camera.projectionMatrix.elements;
    const part = camera.view?.enabled ? camera.view.height / camera.view.fullHeight : 1;
    let tangent = (Math.tan(fovY / 2) * camera.zoom) / part;
    for (let round = 0; round <= ROUNDS; round++) {
      camera.fov = Math.min(2 * DEGREES * Math.atan(tangent), 179);
      camera.updateProjectionMatrix();
      if (Math.abs(m[8]) + Math.abs(m[9]) < 1e-9) return;
      const left = Math.atan((m[8] - 1) / m[0]);
      const right = Math.atan((m[8] + 1) / m[0]);
      const bottom = Math.atan((m[9] - 1) / m[5]);
      const top = Math.atan((m[9] + 1) / m[5]);
      const across = (left + right) / 2;
      const up = (bottom + top) / 2;
      const fovX = 2 * Math.atan((Math.tan(fovY / 2) * m[5]) / m[0]);
      tangent *= Math.max(
        fovX / ((right - left) * Math.cos(up)),
        fovY / ((top - bottom) * Math.cos(across)),
      );
      angles.set(-Math.atan(Math.tan(up) * Math.cos(across)), across, 0, 'XYZ');
    }
    camera.quaternion.multiply(turn.setFromEuler(angles));
  }

  return {
    read(to) {
      const { view } = camera;
      to.aspect = camera.aspect;
      if (view?.enabled)
        to.aspect *= (view.width * view.fullHeight) / (view.height * view.fullWidth);
      to.near = camera.near;
      to.far = camera.far;
      return camera.zoom > 0 ? undefined : 'has a zoom that is not above 0, so it shows nothing';
    },
    setPlanes(view) {
      camera.near = view.near;
      camera.far = view.far;
    },
    show(view) {
      camera.position.x = view.position.x;
      camera.position.y = view.position.y;
      camera.position.z = view.position.z;
      camera.quaternion.copy(view.rotation);
      project(view);

      const { parent, matrix, position, quaternion, scale } = camera;
      scale.setScalar(1);
      camera.updateMatrix();
      if (parent) {
        parent.updateWorldMatrix(true, false);
        matrix.premultiply(toParent.copy(parent.matrixWorld).invert());
        matrix.decompose(position, quaternion, scale);
      }
      if (!camera.matrixWorldAutoUpdate) {
        camera.matrixWorld.copy(matrix);
        if (parent) camera.matrixWorld.premultiply(parent.matrixWorld);
      }
      camera.updateMatrixWorld(true);
    },
    isLive: () => true,
  };
}
