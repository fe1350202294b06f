// Drawing debug lines in Babylon.js.

import { LinesMesh } from '@babylonjs/core/Meshes/linesMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type LineSource, debugLines } from '../lines.js';

/** Call `draw` in each frame. */
export class DebugLines extends LinesMesh {
  constructor(scene: Scene) {
    super('debug lines', scene, null, null, false, true, true);
    this.isPickable = false;
    this.alwaysSelectAsActiveMesh = true;
    // A later group is drawn over the rest.
    this.renderingGroupId = 1;
  }

  /** Shows the lines of these fights and heads, in place of the last ones. */
  draw(...sources: readonly LineSource[]): void {
    const lines = sources.flatMap(debugLines);
    this.isVisible = lines.length > 0;
    if (!this.isVisible) return;
    const positions = lines.flatMap(({ from, to }) => [from.x, from.y, from.z, to.x, to.y, to.z]);
    const colors = lines.flatMap(({ color }) => [...color, ...color]);
    this.setVerticesData('position', positions);
    this.setVerticesData('color', colors);
    this.setIndices(lines.flatMap((_, index) => [2 * index, 2 * index + 1]));
  }
}
