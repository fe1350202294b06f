// A ball that moves along a line, against boxes and triangles.
//
// V8 allocates each fraction that is passed to a function, or returned, unless it inlines the call.
// So they are kept in fields and typed arrays.

import { Numbers, type Vector } from '../common.js';

export class Ball {
  readonly from: Vector = new Numbers();
  /** From its start to its end. */
  readonly path: Vector = new Numbers();
  radius = NaN;
  /** The share of its path that it may travel. Each hit brings this in. */
  reach = NaN;
  hasHit = false;
  /** Whether it began in contact with a triangle that it moves toward. */
  hasTouched = false;
  /** Whether any hit will do, and not only the first on its way. */
  isHasty = false;
  /** With 1 it meets only triangles whose fronts face its end, with -1 their backs, and with 0 all. */
  side = 0;
  /** A triangle's corners, from the ball's start. */
  readonly #corners = new Float64Array(9);

  get hasMet(): boolean {
    return this.hasHit || this.hasTouched;
  }

  /** Whether it may meet a box, which is a centre and three half sizes. */
  meets(box: Float64Array): boolean {
    const { from, path, radius } = this;
    let enter = 0;
    let leave = this.reach;
    for (let axis = 0; axis < 3; axis++) {
      const centre = box[axis] - (axis === 0 ? from.x : axis === 1 ? from.y : from.z);
      const pace = axis === 0 ? path.x : axis === 1 ? path.y : path.z;
      const half = box[axis + 3] + radius;
      if (pace === 0) {
        if (Math.abs(centre) > half) return false;
      } else {
        enter = Math.max(enter, centre / pace - half / Math.abs(pace));
        leave = Math.min(leave, centre / pace + half / Math.abs(pace));
      }
    }
    return enter <= leave;
  }

  /** Sets a corner of the next triangle to the position at `at`, under a matrix. */
  setCorner(corner: number, positions: Float32Array, at: number, m: Float64Array): void {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    const { from } = this;
    this.#corners[3 * corner] = m[0] * x + m[4] * y + m[8] * z + m[12] - from.x;
    this.#corners[3 * corner + 1] = m[1] * x + m[5] * y + m[9] * z + m[13] - from.y;
    this.#corners[3 * corner + 2] = m[2] * x + m[6] * y + m[10] * z + m[14] - from.z;
  }

  /** Meets the triangle's face, the cylinders round its edges and the spheres at its corners. */
  roll(): void {
    const v = this.#corners;
    const { x: dx, y: dy, z: dz } = this.path;
    const nx = (v[4] - v[1]) * (v[8] - v[2]) - (v[5] - v[2]) * (v[7] - v[1]);
    const ny = (v[5] - v[2]) * (v[6] - v[0]) - (v[3] - v[0]) * (v[8] - v[2]);
    const nz = (v[3] - v[0]) * (v[7] - v[1]) - (v[4] - v[1]) * (v[6] - v[0]);
    const area = Math.sqrt(nx * nx + ny * ny + nz * nz);
    const climb = (nx * dx + ny * dy + nz * dz) / area;
    if (!(area > 0) || (this.side !== 0 && this.side * climb <= 0)) return;
    const height = -(nx * v[0] + ny * v[1] + nz * v[2]) / area;
    const isNearing = height * climb < 0;
    const gap = Math.abs(height) - this.radius;
    const onPlane = gap > 0 ? gap / Math.abs(climb) : 0;
    if (gap > 0 && (!isNearing || onPlane > this.reach)) return;

    const rr = this.radius * this.radius;
    const dd = dx * dx + dy * dy + dz * dz;
    let first = Infinity;
    let isOverFace = true;
    for (let at = 0; at < 9; at += 3) {
      const px = v[at];
      const py = v[at + 1];
      const pz = v[at + 2];
      const ex = v[(at + 3) % 9] - px;
      const ey = v[(at + 4) % 9] - py;
      const ez = v[(at + 5) % 9] - pz;
      const inward =
        (ny * ez - nz * ey) * (dx * onPlane - px) +
        (nz * ex - nx * ez) * (dy * onPlane - py) +
        (nx * ey - ny * ex) * (dz * onPlane - pz);
      isOverFace &&= inward >= 0;

      const pd = px * dx + py * dy + pz * dz;
      const outside = px * px + py * py + pz * pz - rr;
      const onCorner = outside < 0 ? 0 : (pd - Math.sqrt(pd * pd - dd * outside)) / dd;
      if (onCorner >= 0 && onCorner < first) first = onCorner;

      const ee = ex * ex + ey * ey + ez * ez;
      const ed = ex * dx + ey * dy + ez * dz;
      const ep = ex * px + ey * py + ez * pz;
      const a = ee * dd - ed * ed;
      const b = ee * pd - ed * ep;
      const c = ee * outside - ep * ep;
      const onEdge = c < 0 ? 0 : (b - Math.sqrt(b * b - a * c)) / a;
      const along = onEdge * ed - ep;
      if (onEdge >= 0 && onEdge < first && along >= 0 && along <= ee) first = onEdge;
    }
    if (isOverFace) first = onPlane;
    if (first === 0) {
      this.hasTouched ||= isNearing;
    } else if (first <= this.reach) {
      this.reach = first;
      this.hasHit = true;
    }
  }
}
