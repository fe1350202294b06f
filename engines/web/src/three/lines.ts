// Drawing debug lines in three.js.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineBasicMaterial,
  LineSegments,
  SRGBColorSpace,
} from 'three';
import { type LineSource, debugLines } from '../lines.js';

/** Add it to a scene, and call `draw` in each frame. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor() {
    const look = { vertexColors: true, transparent: true, depthTest: false, toneMapped: false };
    super(new BufferGeometry(), new LineBasicMaterial(look));
    this.frustumCulled = false;
    this.renderOrder = Infinity;
  }

  /** Shows the lines of these fights and heads, in place of the last ones. */
  draw(...sources: readonly LineSource[]): void {
    const lines = sources.flatMap(debugLines);
    const positions = lines.flatMap(({ from, to }) => [from.x, from.y, from.z, to.x, to.y, to.z]);
    const colors = lines.flatMap(({ color: [red, green, blue, opacity] }) => {
      const color = [...new Color().setRGB(red, green, blue, SRGBColorSpace), opacity];
      return [...color, ...color];
    });
    this.geometry.dispose();
    this.geometry.setAttribute('position', new BufferAttribute(new Float32Array(positions), 3));
    this.geometry.setAttribute('color', new BufferAttribute(new Float32Array(colors), 4));
  }
}
