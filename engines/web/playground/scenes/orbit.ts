// A camera that the visitor drags round a point.

import { PerspectiveCamera, type Vector3Like, type Vector3Tuple } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FURTHEST_M = 7;

/** Where each scene's was left, from its pivot, so that a change of model or of joints does not move it. */
const left = new Map<string, { eye: Vector3Tuple; turns: boolean }>();

export class Orbit {
  readonly camera = new PerspectiveCamera(36, 1, 0.05, 500);
  readonly #controls: OrbitControls;
  readonly #scene: string;

  /** `eye` is from the `pivot`. With `turns`, it goes round by itself until it is dragged. */
  constructor(
    canvas: HTMLCanvasElement,
    scene: string,
    pivot: Vector3Like,
    first: { eye: Vector3Tuple; turns: boolean },
  ) {
    const { eye, turns } = left.get(scene) ?? first;
    this.camera.position.set(...eye).add(pivot);
    const controls = (this.#controls = new OrbitControls(this.camera, canvas));
    controls.target.copy(pivot);
    Object.assign(controls, { enableDamping: true, dampingFactor: 0.15, enablePan: false });
    Object.assign(controls, { minDistance: 0.7, maxDistance: FURTHEST_M });
    // It stays above the floor.
    controls.maxPolarAngle = Math.acos(-Math.min(pivot.y / FURTHEST_M, 1));
    Object.assign(controls, { autoRotate: turns, autoRotateSpeed: 4 });
    controls.addEventListener('start', () => (controls.autoRotate = false));
    this.#scene = scene;
  }

  update(dt: number): void {
    this.#controls.update(dt);
  }

  dispose(): void {
    left.set(this.#scene, {
      eye: this.camera.position.clone().sub(this.#controls.target).toArray(),
      turns: this.#controls.autoRotate,
    });
    this.#controls.dispose();
  }
}
