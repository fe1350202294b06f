// Drawing a three.js mesh faint. For as long as that lasts it wears a view of its own material,
// which reads and writes through to it but for its opacity. So others that share it are untouched.

import type * as T from 'three';
import type { Veil } from '../scenery/fader.js';
import type { AnyMesh } from './meshes.js';

type Materials = T.Material | T.Material[];

/** The most instances of one mesh that fade at once, which is the most that a fight fades. */
const SLOTS = 24;
const MAIN = /void\s+main\s*\([^)]*\)\s*{/;

const cloaks = new WeakMap<T.Mesh, Cloak>();
let lastId = 0;

/** A mesh's own material, though it is drawn faint. One that wears another's view is given its own. */
export function materialOf(mesh: T.Mesh): Materials {
  const cloak = cloaks.get(mesh);
  if (cloak?.worn === mesh.material) return cloak.own;
  // A copy of a mesh that was fading has that mesh's views.
  const { material } = mesh;
  if (!Array.isArray(material)) return (mesh.material = unveiled(material));
  for (let index = 0; index < material.length; index++) material[index] = unveiled(material[index]);
  return material;
}

/** Only views have negative ids. */
function unveiled(material: T.Material): T.Material {
  const isView = ((material as { id?: number } | undefined)?.id ?? 0) < 0;
  return isView ? (Object.getPrototypeOf(material) as T.Material) : material;
}

export function veilOf(thing: object, instance: number): Veil | undefined {
  if (!('isMesh' in thing)) return undefined;
  const mesh = thing as AnyMesh;
  const cloak = cloaks.get(mesh) ?? new Cloak(mesh);
  cloaks.set(mesh, cloak);
  const { slots } = cloak;
  let at = -1;
  return {
    draw(fade) {
      for (let free = 0; at < 0 && free < slots.length; free += 2) if (!slots[free + 1]) at = free;
      if (at < 0) return;
      slots[at] = instance;
      slots[at + 1] = Math.max(1 - fade.opacity, 1e-6);
      cloak.opacity = fade.opacity;
      cloak.wear();
    },
    lift() {
      if (at >= 0) slots[at + 1] = 0;
      at = -1;
      for (let share = 1; share < slots.length; share += 2) if (slots[share] > 0) return;
      cloak.doff();
    },
  };
}

class Cloak {
  opacity = NaN;
  /** For each fade, an instance or -1, and how much of it to leave out. */
  readonly slots = new Float32Array(2 * SLOTS);
  own: Materials = [];
  worn: Materials | undefined = undefined;
  readonly #mesh: AnyMesh;
  /** Each view, under its material and under itself. */
  readonly #views = new WeakMap<T.Material, T.Material>();
  readonly #list: T.Material[] = [];

  constructor(mesh: AnyMesh) {
    this.#mesh = mesh;
  }

  /** The game may have given it another material since the last time, or changed one of several. */
  wear(): void {
    const mesh = this.#mesh;
    const isNew = mesh.material !== this.worn;
    const own = (this.own = isNew ? mesh.material : this.own);
    const list = this.#list;
    if (Array.isArray(own)) {
      if (!isNew) this.#takeChanges(own);
      if (list.length !== own.length) list.length = own.length;
      for (let index = 0; index < own.length; index++) list[index] = this.#viewOf(own[index]);
    }
    mesh.material = this.worn = Array.isArray(own) ? list : this.#viewOf(own);
  }

  doff(): void {
    this.opacity = 1;
    if (this.#mesh.material === this.worn) {
      if (Array.isArray(this.own)) this.#takeChanges(this.own);
      this.#mesh.material = this.own;
    }
    this.worn = undefined;
  }

  #takeChanges(own: T.Material[]): void {
    const list = this.#list;
    for (let index = 0; index < list.length; index++) {
      if (this.#views.get(list[index]) !== list[index]) own[index] = list[index];
    }
  }

  /** A list of materials may have gaps. */
  #viewOf(material: T.Material): T.Material {
    return (material as unknown) ? (this.#views.get(material) ?? this.#make(material)) : material;
  }

  #make(material: T.Material): T.Material {
    const { instanceMatrix, isBatchedMesh } = this.#mesh;
    const instance = isBatchedMesh
      ? 'getIndirectIndex(gl_DrawID)'
      : instanceMatrix && 'gl_InstanceID';
    const changes =
      instance || 'isShaderMaterial' in material
        ? stippled(material, this.slots, instance)
        : blended(material, this);
    Object.assign(changes, { id: --lastId, uuid: `${material.uuid}${lastId}` });
    const view = new Proxy(Object.setPrototypeOf(changes, material) as T.Material, {
      set: (_, key, value) => Reflect.set(material, key, value),
    });
    this.#views.set(material, view).set(view, view);
    return view;
  }
}

function blended(material: T.Material, cloak: Cloak): Partial<T.Material> {
  return {
    transparent: true,
    // Otherwise the renderer changes `side` as it draws.
    forceSinglePass: true,
    get opacity() {
      return (material.transparent || material.alphaTest ? material.opacity : 1) * cloak.opacity;
    },
    get alphaTest() {
      return material.alphaTest * cloak.opacity;
    },
    get depthWrite() {
      return material.depthWrite && cloak.opacity > 0.7;
    },
  };
}

/** Neither a game's own shader nor one instance has an opacity, so a share of pixels is left out. */
function stippled(
  material: T.Material,
  slots: Float32Array,
  instance?: string,
): Partial<T.Material> {
  const isOld = 'isRawShaderMaterial' in material && !Reflect.get(material, 'glslVersion');
  const id = isOld ? undefined : instance;
  return {
    customProgramCacheKey: () => `${material.customProgramCacheKey()} rig ${id ?? ''}`,
    onBeforeCompile(shader, renderer) {
      material.onBeforeCompile(shader, renderer);
      shader.uniforms = { ...shader.uniforms, rigFades: { value: slots } };
      if (id) {
        const vertex = `flat out float rigId; $& rigId = float(${id});`;
        shader.vertexShader = shader.vertexShader.replace(MAIN, vertex);
      }
      shader.fragmentShader = shader.fragmentShader.replace(
        MAIN,
        `${id ? 'flat in float rigId;' : ''} uniform highp vec2 rigFades[${SLOTS}]; $&
highp float rigNoise = fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
for (int i = 0; i < ${SLOTS}; i++)
if (rigNoise < rigFades[i].y ${id ? '&& (rigFades[i].x < 0. || rigFades[i].x == rigId)' : ''}) discard;`,
      );
    },
  };
}
