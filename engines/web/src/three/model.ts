// A three.js model, as detection needs it.

import type { BufferGeometry, Mesh, Object3D, SkinnedMesh } from 'three';
import type { Described, Face } from '../adapter/face.js';
import { Tree, type TreeEngine } from '../adapter/tree.js';
import { NOTES, type VrmNotes, notedParts } from '../adapter/vrm-notes.js';
import type { Vector } from '../common.js';
import type { Model } from '../model.js';
import { poseOf, restAsBound } from './rest.js';

export interface Description extends Described {
  readonly tree: Tree<Object3D>;
}

/** The root of three-vrm's second skeleton, which has no skin. */
export const NORMALIZED_ROOT = 'VRMHumanoidRig';

const NODES: Omit<TreeEngine<Object3D>, 'rest'> = {
  children: (node) => node.children.filter((child) => child.name !== NORMALIZED_ROOT),
  isMesh: (node) => 'isMesh' in node,
};

/** @param rest Gives a node's rest, if that is known. */
export function describe(node: Object3D, rest?: (node: Object3D) => number[]): Description {
  const tree = new Tree(rootOf(node), { ...NODES, rest: rest ?? poseOf });
  if (!rest) restAsBound(tree);
  const meshes = [...tree.meshes.keys()] as Mesh[];
  const noted = notedParts(
    tree,
    (it) => it.userData[NOTES] as VrmNotes | undefined,
    meshes.map(morphNames),
  );
  return {
    tree,
    model: {
      name: node.name,
      id: [noted.usualFacing?.z, ...meshes.map((mesh) => mesh.geometry.uuid)].join(),
      joints: tree.joints,
      meshes: surfaces(tree),
      ...noted,
    },
    isSkinned: meshes.some((mesh) => 'isSkinnedMesh' in mesh),
    face: (joint, point) => faceOn(tree.nodes[joint], tree.nodes[0], point),
  };
}

/** A skinned mesh may be beside its bones, not above them. For one, this is what holds both. */
function rootOf(node: Object3D): Object3D {
  const bone = (node as Partial<SkinnedMesh>).skeleton?.bones.at(0);
  let root = node;
  while (bone && root.parent && !isWithin(bone, root)) root = root.parent;
  return bone && !isWithin(bone, root) ? node : root;
}

function isWithin(node: Object3D | null, root: Object3D): boolean {
  return node === root || (node !== null && isWithin(node.parent, root));
}

function faceOn(joint: Object3D, root: Object3D, local: Readonly<Vector>): Face {
  const point = joint.position.clone();
  const from = point.clone().set(local.x, local.y, local.z);
  return {
    joint,
    place(to) {
      if (!isWithin(joint, root)) return false;
      joint.updateWorldMatrix(true, false);
      point.copy(from).applyMatrix4(joint.matrixWorld);
      to.x = point.x;
      to.y = point.y;
      to.z = point.z;
      return true;
    },
  };
}

function morphNames(mesh: Mesh): string[] {
  const names = (mesh.morphTargetInfluences ?? []).map(() => '');
  for (const [name, target] of Object.entries(mesh.morphTargetDictionary ?? {}))
    names[target] = name;
  return names;
}

function* surfaces(tree: Tree<Object3D>): NonNullable<Model['meshes']> {
  for (const [node, joint] of tree.meshes) {
    const { geometry } = node as Mesh;
    const triangles = {
      positions: numbers(geometry, 'position', 3),
      indices: geometry.index?.array,
    };
    if (!('isSkinnedMesh' in node)) {
      yield { ...triangles, joint };
      continue;
    }
    const { skeleton, bindMatrix } = node as SkinnedMesh;
    yield {
      ...triangles,
      skin: skeleton.bones.map((bone) => tree.indexOf(bone)),
      inverseBinds: skeleton.boneInverses.flatMap((it) => it.clone().multiply(bindMatrix).elements),
      joints: numbers(geometry, 'skinIndex', 4),
      weights: numbers(geometry, 'skinWeight', 4),
    };
  }
}

/** An attribute's values, which its array may hold interleaved or quantised. */
function numbers(geometry: BufferGeometry, name: string, size: number): Float32Array {
  if (!geometry.hasAttribute(name)) return new Float32Array();
  const attribute = geometry.getAttribute(name);
  return Float32Array.from({ length: attribute.count * size }, (_, index) =>
    attribute.getComponent(Math.floor(index / size), index % size),
  );
}
