// Fading a Babylon.js mesh. Instances have only their source's `visibility`, so one that fades is
// hidden, and a plain copy is drawn in its place.

import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Fade } from '../casts.js';
import type { Veil } from '../scenery/fader.js';
import { Faint, sourceOf } from './faint.js';

const NOWHERE = new Float32Array(16);

/** The layers that a hidden instance was on, and none for a copy. */
const layers = new WeakMap<AbstractMesh, number>();

/** The layers that the game has a mesh on. */
export function layersOf(mesh: AbstractMesh): number {
  return layers.get(mesh) ?? mesh.layerMask;
}

export function thinMatricesOf(mesh: AbstractMesh): Float32Array | undefined {
  if (!mesh.hasThinInstances) return undefined;
  return (mesh as Mesh).getVertexBuffer('world0')?.getData() as Float32Array | undefined;
}

export function veilOf(thing: object, instance: number): Veil | undefined {
  if (!('visibility' in thing && 'subMeshes' in thing)) return undefined;
  const mesh = thing as AbstractMesh;
  const plain = new Faint(mesh as Mesh);
  let veil: Veil | undefined;
  return {
    draw(fade) {
      const isShared = mesh.isAnInstance || mesh.hasInstances || instance >= 0;
      if (mesh.isDisposed()) this.lift();
      else (veil ??= isShared ? new StandIn(mesh, instance) : plain).draw(fade);
    },
    lift() {
      veil?.lift();
      veil = undefined;
    },
  };
}

class StandIn implements Veil {
  readonly #mesh: AbstractMesh;
  readonly #instance: number;
  readonly #copy: Mesh;
  readonly #faint: Faint;

  constructor(mesh: AbstractMesh, instance: number) {
    [this.#mesh, this.#instance] = [mesh, instance];
    const copy = (this.#copy = sourceOf(mesh).clone(`${mesh.name} (fading)`, null, true, false));
    copy.parent = copy.actionManager = null;
    copy.isPickable = copy.checkCollisions = false;
    copy.doNotSerialize = copy.alwaysSelectAsActiveMesh = true;
    copy.layerMask = mesh.layerMask;
    copy.setEnabled(true);
    copy.freezeWorldMatrix(mesh.getWorldMatrix().clone());
    layers.set(copy, 0);
    this.#faint = new Faint(copy);
  }

  draw(fade: Readonly<Fade>): void {
    const mesh = this.#mesh;
    const copy = this.#copy;
    const thin = this.#instance >= 0 && thinMatricesOf(mesh);
    const matrix = copy.getWorldMatrix();
    if (thin) {
      for (let at = 0; at < 16; at++)
        (matrix.m as unknown as number[])[at] = thin[16 * this.#instance + at];
      matrix.markAsUpdated();
      matrix.multiplyToRef(mesh.getWorldMatrix(), matrix);
      this.#upload(NOWHERE);
    } else {
      matrix.copyFrom(mesh.getWorldMatrix());
      if (mesh.layerMask !== 0) layers.set(mesh, (copy.layerMask = mesh.layerMask));
      mesh.layerMask = 0;
    }
    copy.freezeWorldMatrix(matrix);
    copy.material = mesh.material;
    const isThere = !thin || this.#instance < (mesh as Mesh).thinInstanceCount;
    copy.isVisible = isThere && mesh.isVisible && mesh.isEnabled();
    this.#faint.draw(fade);
  }

  lift(): void {
    const [mesh, at] = [this.#mesh, 16 * this.#instance];
    this.#faint.lift();
    this.#copy.dispose();
    if (at >= 0) this.#upload(thinMatricesOf(mesh)?.subarray(at, at + 16));
    mesh.layerMask ||= layersOf(mesh);
    layers.delete(mesh);
  }

  /** Changes a thin instance's matrix on the GPU alone, so the game's own numbers stay. */
  #upload(matrix: Float32Array | undefined): void {
    const mesh = this.#mesh as Mesh;
    const buffer = mesh.getVertexBuffer('world0')?.getBuffer();
    if (!matrix || !buffer || this.#instance >= mesh.thinInstanceCount) return;
    mesh.getEngine().updateDynamicVertexBuffer(buffer, matrix, 64 * this.#instance);
  }
}
