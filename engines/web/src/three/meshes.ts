// A three.js scene as scenery.

import type * as T from 'three';
import { Hull, limbsOf, trianglesOf } from '../scenery/hull.js';
import type { MeshEngine, Meshes } from '../scenery/meshes.js';

type Attribute = T.BufferAttribute | T.InterleavedBufferAttribute;

/** Any kind of mesh, to be told apart by its flags. */
export type AnyMesh = T.Mesh &
  Partial<Pick<T.SkinnedMesh, 'skeleton' | 'bindMatrix' | 'bindMatrixInverse'>> &
  Partial<Pick<T.InstancedMesh, 'instanceMatrix'> & Pick<T.BatchedMesh, 'isBatchedMesh'>>;

/** It has no public way to list its instances. */
type Batch = T.BatchedMesh & {
  _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[];
};

interface Kept {
  readonly position: Attribute;
  readonly index: Attribute | null;
  readonly indexVersion: number | undefined;
  version: number;
  /** The whole, or each geometry of a batch. */
  readonly hulls: (Hull | undefined)[];
  limbs?: Hull[];
}

const [FRONT_SIDE, BACK_SIDE] = [0, 1];

const kept = new WeakMap<T.BufferGeometry, Kept>();

function floatsOf(attribute: Attribute, size: number): Float32Array {
  const { array, itemSize, count } = attribute;
  const isPlain = array instanceof Float32Array && itemSize === size && !('data' in attribute);
  return isPlain ? array : unpacked(attribute, size, count);
}

function unpacked(attribute: Attribute, size: number, count: number): Float32Array {
  const floats = new Float32Array(size * count);
  return floats.map((_, at) => attribute.getComponent((at / size) | 0, at % size));
}

/** Gives nothing for vertices that only the GPU has, or that only a shader places. */
function keptOf(mesh: AnyMesh): Kept | undefined {
  const { geometry } = mesh;
  const { index } = geometry;
  const position = geometry.attributes.position as Attribute | undefined;
  if (!position || 'isInstancedBufferGeometry' in geometry) return undefined;
  const version = 'data' in position ? position.data.version : position.version;
  let it = kept.get(geometry);
  if (it?.position !== position || it.index !== index || it.indexVersion !== index?.version) {
    if (!(position.array as unknown)) return undefined;
    kept.set(
      geometry,
      (it = { position, index, indexVersion: index?.version, version, hulls: [] }),
    );
  } else if (it.version !== version) {
    it.version = version;
    it.limbs = undefined;
    if (mesh.isBatchedMesh) it.hulls.length = 0;
    else it.hulls[0]?.move(floatsOf(position, 3));
  }
  return it;
}

function hullOf({ position, index }: Kept, range?: { start: number; count: number } | null): Hull {
  const positions = floatsOf(position, 3);
  if (!range) return new Hull(positions, trianglesOf(positions, index?.array));
  const { start, count } = range;
  const vertex = (_: number, at: number): number => index?.getX(start + at) ?? start + at;
  return new Hull(positions, new Uint32Array(count).map(vertex));
}

function skinnedOf({ position, index }: Kept, { attributes }: T.BufferGeometry): Hull[] {
  const positions = floatsOf(position, 3);
  const [joints, weights] = [floatsOf(attributes.skinIndex, 4), floatsOf(attributes.skinWeight, 4)];
  return limbsOf(positions, trianglesOf(positions, index?.array), joints, weights);
}

function isDrawn(material: T.Material | undefined): boolean {
  if (!material?.visible || !material.colorWrite) return false;
  return !material.transparent || material.opacity > 0;
}

const bonesOf = (skeleton: T.Skeleton): T.Bone[] => skeleton.bones;

/** @param materialOf A mesh's own material, though it is drawn faint. */
export function meshEngine(
  camera: T.Camera,
  materialOf: (mesh: T.Mesh) => T.Material | T.Material[],
): MeshEngine<T.Object3D, T.Mesh> {
  const local = camera.matrix.clone();

  function add(mesh: AnyMesh, meshes: Meshes<T.Object3D, T.Mesh>): void {
    const material = materialOf(mesh);
    if (!(Array.isArray(material) ? material.some(isDrawn) : isDrawn(material))) return;
    const { skeleton, bindMatrix, bindMatrixInverse, instanceMatrix, geometry } = mesh;
    if (!meshes.enter(mesh, skeleton && meshes.figureOf(skeleton, bonesOf))) return;
    const it = keptOf(mesh);
    if (!it) return;
    const { parts } = meshes;
    const world = mesh.matrixWorld.elements;
    if (skeleton && bindMatrix && bindMatrixInverse && 'skinIndex' in geometry.attributes) {
      const limbs = (it.limbs ??= skinnedOf(it, geometry));
      for (let index = 0; index < limbs.length; index++) {
        const { joint } = limbs[index];
        if (joint >= skeleton.bones.length) continue;
        local.multiplyMatrices(bindMatrixInverse, skeleton.bones[joint].matrixWorld);
        local.multiply(skeleton.boneInverses[joint]).multiply(bindMatrix);
        parts.add(limbs[index], world, local.elements);
      }
    } else if (mesh.isBatchedMesh) {
      const batch = mesh as Batch;
      for (let instance = 0; instance < batch._instanceInfo.length; instance++) {
        const { active, visible, geometryIndex: shape } = batch._instanceInfo[instance];
        if (!active || !visible) continue;
        const hull = (it.hulls[shape] ??= hullOf(it, batch.getGeometryRangeAt(shape)));
        parts.add(hull, world, batch.getMatrixAt(instance, local).elements, 0, instance);
      }
    } else if (!instanceMatrix) {
      parts.add((it.hulls[0] ??= hullOf(it)), world);
    } else {
      const hull = (it.hulls[0] ??= hullOf(it));
      for (let instance = 0; instance < mesh.count; instance++) {
        parts.add(hull, world, instanceMatrix.array, 16 * instance, instance);
      }
    }
  }

  function visit(node: T.Object3D, meshes: Meshes<T.Object3D, T.Mesh>): void {
    if (!node.visible || meshes.exempt.has(node)) return;
    if ('isMesh' in node && node.layers.test(camera.layers)) add(node as AnyMesh, meshes);
    const { children } = node;
    for (let index = 0; index < children.length; index++) visit(children[index], meshes);
  }

  let scene: T.Object3D | undefined;
  function climb(node: T.Object3D): void {
    if (scene && 'isScene' in scene) return;
    for (let above = node.parent; above; above = above.parent) scene = above;
  }

  return {
    parent: (node) => node.parent,
    search(meshes) {
      scene = undefined as T.Object3D | undefined;
      meshes.exempt.forEach(climb);
      // As the renderer is about to, or what has just been added would seem to be at the origin.
      if (scene?.matrixWorldAutoUpdate) scene.updateMatrixWorld();
      if (scene) visit(scene, meshes);
    },
    side(mesh) {
      const material = materialOf(mesh);
      const side: number = Array.isArray(material) ? material[0].side : material.side;
      return side === FRONT_SIDE ? 1 : side === BACK_SIDE ? -1 : 0;
    },
  };
}
