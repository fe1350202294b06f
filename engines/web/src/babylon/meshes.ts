// A Babylon.js scene as scenery.

import type { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Geometry } from '@babylonjs/core/Meshes/geometry.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Figure } from '../casts.js';
import { Hull, limbsOf, trianglesOf } from '../scenery/hull.js';
import type { MeshEngine, Meshes } from '../scenery/meshes.js';
import { insideOf, sourceOf } from './faint.js';
import { layersOf, thinMatricesOf } from './veil.js';

interface Kept {
  readonly indices: unknown;
  readonly count: number;
  data: unknown;
  readonly hull: Hull;
  limbs?: Hull[];
}

const CLOCKWISE = 0;
/** Nothing tells of a change to updatable vertices, so they are read again after this many searches. */
const REREAD = 16;

const kept = new WeakMap<Geometry, Kept>();
/** For each skeleton, one of the meshes that it moves. */
const leaders = new WeakMap<Skeleton, AbstractMesh>();

function floatsOf(geometry: Geometry, kind: string): Float32Array {
  const data = geometry.getVerticesData(kind) ?? [];
  return data instanceof Float32Array ? data : new Float32Array(data);
}

function keptOf(geometry: Geometry, isDue: boolean): Kept | undefined {
  const buffer = geometry.getVertexBuffer('position');
  const data = buffer?.getData();
  const indices = geometry.getIndices() ?? undefined;
  const count = geometry.getTotalVertices();
  let it = kept.get(geometry);
  if (!data) return it;
  if (!it || it.indices !== indices || it.count !== count) {
    const positions = floatsOf(geometry, 'position');
    const hull = new Hull(positions, trianglesOf(positions, indices));
    kept.set(geometry, (it = { indices, count, data, hull }));
  } else if (it.data !== data || (isDue && buffer?.isUpdatable())) {
    it.data = data;
    it.hull.move(floatsOf(geometry, 'position'));
  }
  return it;
}

function skinnedOf(geometry: Geometry): Hull[] {
  const [positions, joints, weights] = ['position', 'matricesIndices', 'matricesWeights'].map(
    (kind) => floatsOf(geometry, kind),
  );
  const triangles = trianglesOf(positions, geometry.getIndices() ?? undefined);
  return limbsOf(positions, triangles, joints, weights);
}

/** Babylon keeps a matrix for a whole frame, though its node has moved since. */
function matrixOf(mesh: AbstractMesh): ArrayLike<number> {
  return mesh.computeWorldMatrix(!mesh.isSynchronized()).m;
}

const jointsOf = ({ bones }: Skeleton): Node[] =>
  bones.flatMap((bone) => [bone, bone.getTransformNode() ?? bone]);
const noJoints = (): Node[] => [];

/** Copies of a character may share a skeleton. Those that stand elsewhere are figures of their own. */
function figureOf(mesh: AbstractMesh, skeleton: Skeleton, all: Meshes<Node, AbstractMesh>): Figure {
  let leader = leaders.get(skeleton);
  if (!leader || leader.isDisposed()) leaders.set(skeleton, (leader = mesh));
  const own = matrixOf(mesh);
  const other = matrixOf(leader);
  const isWithIt = own[12] === other[12] && own[13] === other[13] && own[14] === other[14];
  return isWithIt ? all.figureOf(skeleton, jointsOf) : all.figureOf(mesh, noJoints);
}

function isDrawn(mesh: AbstractMesh, camera: Camera): boolean {
  const { material } = mesh;
  if (!mesh.isVisible || !mesh.isEnabled() || !(insideOf(mesh)._visibility > 0) || mesh.isBlocked)
    return false;
  if (material && (!(material.alpha > 0) || material.disableColorWrite)) return false;
  const isLines = 'intersectionThreshold' in mesh;
  return (layersOf(mesh) & camera.layerMask) !== 0 && !mesh.infiniteDistance && !isLines;
}

export function meshEngine(camera: Camera): MeshEngine<Node, AbstractMesh> {
  const scene = camera.getScene();
  let searches = 0;

  function add(mesh: AbstractMesh, meshes: Meshes<Node, AbstractMesh>, isDue: boolean): void {
    const { geometry, skeleton } = sourceOf(mesh) as Partial<Mesh>;
    if (!geometry || !isDrawn(mesh, camera)) return;
    if (!meshes.enter(mesh, skeleton ? figureOf(mesh, skeleton, meshes) : undefined)) return;
    const it = keptOf(geometry, isDue);
    if (!it) return;
    const { parts } = meshes;
    const world = matrixOf(mesh);
    const thin = thinMatricesOf(mesh);
    if (thin) {
      // Each of these fades by itself, though they have one skeleton.
      parts.figure = undefined;
      for (let instance = 0; instance < (mesh as Mesh).thinInstanceCount; instance++) {
        parts.add(it.hull, world, thin, 16 * instance, instance);
      }
    } else if (skeleton && geometry.isVerticesDataPresent('matricesIndices')) {
      const limbs = (it.limbs ??= skinnedOf(geometry));
      const pose = skeleton.getTransformMatrices(mesh);
      for (let index = 0; index < limbs.length; index++) {
        parts.add(limbs[index], world, pose, 16 * limbs[index].joint);
      }
    } else {
      parts.add(it.hull, world);
    }
  }

  return {
    // What is attached to a bone goes with the mesh that it was attached for.
    parent: (node) =>
      (node as { _transformToBoneReferal?: Node })._transformToBoneReferal ?? node.parent,
    search(meshes) {
      searches = (searches + 1) % REREAD;
      for (let index = 0; index < scene.meshes.length; index++) {
        add(scene.meshes[index], meshes, index % REREAD === searches);
      }
    },
    side(mesh) {
      const { material } = mesh;
      if (material && (!material.backFaceCulling || 'subMaterials' in material)) return 0;
      const source: Partial<Mesh> = sourceOf(mesh);
      const front = material?.sideOrientation ?? source.sideOrientation;
      // Early versions keep this elsewhere.
      if (source.sideOrientation === undefined) return 0;
      const side = (front === CLOCKWISE) === scene.useRightHandedSystem ? -1 : 1;
      return material?.cullBackFaces === false ? -side : side;
    },
  };
}
