// A three.js model, as a head needs it.

import type { BufferGeometry, Mesh, Object3D, SkinnedMesh } from 'three';
import type { Character, JointHandle } from '../adapter/head.js';
import { Tree, type TreeEngine } from '../adapter/tree.js';
import type { Model } from '../head.js';

export const NODES: TreeEngine<Object3D> = {
  children: (node) => node.children,
  isMesh: (node) => 'isMesh' in node,
  rest: (node) => [...node.position, ...node.quaternion, ...node.scale],
};

export function characterOf(root: Object3D): Character {
  const tree = new Tree(root, NODES);
  const meshes = [...tree.meshes.keys()] as Mesh[];
  const model: Model = {
    id: meshes.map((mesh) => mesh.geometry.uuid).join(),
    joints: tree.joints,
    meshes: surfaces(tree),
    morphNames: meshes.map(morphNames),
  };
  return {
    model,
    joint: (index) => tree.handle(index, jointOf),
    morph(mesh, target) {
      const influences = meshes[mesh].morphTargetInfluences ?? [];
      return {
        read: (weights, at) => void (weights[at] = influences[target]),
        write: (weights, at) => void (influences[target] = weights[at]),
      };
    },
    place: (body) => place(root, body),
  };
}

/** A character may be taken out of the scene and put back, so it is never gone. */
export function place(root: Object3D, body: Float32Array): boolean {
  root.updateWorldMatrix(true, false);
  body.set(root.matrixWorld.elements);
  return true;
}

export function jointOf({ position, quaternion, scale }: Object3D): JointHandle {
  return {
    read(pose, at) {
      position.toArray(pose, at);
      quaternion.toArray(pose, at + 3);
      scale.toArray(pose, at + 7);
    },
    write(pose, at) {
      position.fromArray(pose, at);
      quaternion.fromArray(pose, at + 3);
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
