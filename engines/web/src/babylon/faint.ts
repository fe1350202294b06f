// Drawing a plain Babylon.js mesh faint, by its `visibility`.

import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Fade } from '../casts.js';
import type { Veil } from '../scenery/fader.js';

const ALPHA_INTERPOLATE = 9;

export function sourceOf(mesh: AbstractMesh): Mesh {
  return mesh.isAnInstance ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);
}

/** Where `visibility` is kept. V8 allocates each fraction that its accessors are given, or give. */
export function insideOf(mesh: AbstractMesh): { _visibility: number } {
  return sourceOf(mesh)._internalAbstractMeshDataInfo;
}

/**
 * A material with a `transparencyMode`, as each from a glTF file has, is never blended for
 * `visibility`. So while a mesh fades, its material answers for that one mesh that it is.
 */
class Blending {
  readonly meshes: AbstractMesh[] = [];
  readonly #material: Material;
  readonly #own: PropertyDescriptor | undefined;
  readonly #answer: Material['needAlphaBlendingForMesh'];

  constructor(material: Material) {
    this.#material = material;
    this.#own = Object.getOwnPropertyDescriptor(material, 'needAlphaBlendingForMesh');
    const usual = material.needAlphaBlendingForMesh.bind(material);
    // What is blended casts no shadow, so for shadows and mirrors it stays opaque.
    this.#answer = (mesh) =>
      this.meshes.includes(mesh) ? !mesh.getScene()._isInIntermediateRendering() : usual(mesh);
  }

  add(mesh: AbstractMesh): void {
    if (this.meshes.push(mesh) === 1) this.#material.needAlphaBlendingForMesh = this.#answer;
  }

  remove(mesh: AbstractMesh): void {
    this.meshes.splice(this.meshes.indexOf(mesh), 1);
    if (this.meshes.length > 0) return;
    Reflect.deleteProperty(this.#material, 'needAlphaBlendingForMesh');
    if (this.#own) Object.defineProperty(this.#material, 'needAlphaBlendingForMesh', this.#own);
  }
}

const blendings = new WeakMap<Material, Blending>();

/** These read `visibility` only if their authors thought of it. */
function isCustom(material: Material | null | undefined): boolean {
  return ['ShaderMaterial', 'NodeMaterial'].includes(material?.getClassName() ?? '');
}

export class Faint implements Veil {
  readonly #mesh: Mesh;
  /** The game's own visibility, and the last one that was written. */
  #own = NaN;
  #written = NaN;
  #opacity = NaN;
  #material: Material | null | undefined;
  #blendings: Blending[] = [];

  constructor(mesh: Mesh) {
    this.#mesh = mesh;
  }

  draw(fade: Readonly<Fade>): void {
    const mesh = this.#mesh;
    if (mesh.material !== this.#material) {
      this.lift();
      this.#dress(mesh.material);
    }
    const inside = insideOf(mesh);
    if (inside._visibility !== this.#written) this.#own = inside._visibility;
    this.#opacity = fade.opacity;
    this.#written = this.#own * fade.opacity;
    // The accessor has work to do only to or from 1.
    if ((inside._visibility === 1) !== (this.#written === 1)) mesh.visibility = this.#written;
    inside._visibility = this.#written;
  }

  lift(): void {
    const mesh = this.#mesh;
    if (mesh.visibility === this.#written) mesh.visibility = this.#own;
    for (const blending of this.#blendings.splice(0)) blending.remove(mesh);
    if (isCustom(this.#material)) mesh.onBeforeBindObservable.removeCallback(this.#blendByHand);
    this.#written = NaN;
    this.#material = undefined;
  }

  #dress(material: Material | null): void {
    const mesh = this.#mesh;
    this.#material = material;
    if (isCustom(material)) mesh.onBeforeBindObservable.add(this.#blendByHand);
    const all = (material as Partial<MultiMaterial> | null)?.subMaterials ?? [material];
    this.#blendings = all.flatMap((it) => {
      if (!it || it.needAlphaBlendingForMesh(mesh)) return [];
      const blending = blendings.get(it) ?? new Blending(it);
      blendings.set(it, blending);
      blending.add(mesh);
      return blending;
    });
  }

  readonly #blendByHand = (): void => {
    const scene = this.#mesh.getScene();
    const opacity = this.#opacity;
    // This takes the place of a material's own alpha, which is missed less once it is faint.
    if (scene._isInIntermediateRendering() || (!this.#blendings.length && opacity > 0.5)) return;
    scene.getEngine().alphaState.setAlphaBlendConstants(opacity, opacity, opacity, opacity);
    scene.getEngine().setAlphaMode(ALPHA_INTERPOLATE);
  };
}
