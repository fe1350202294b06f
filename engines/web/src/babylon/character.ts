// A Babylon.js model, as a head needs it.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Character } from '../adapter/head.js';
import { Tree, type TreeEngine } from '../adapter/tree.js';
import type { Model } from '../head.js';
import { type Part, isBone, jointOf } from './joints.js';

export function characterOf(node: TransformNode): Character {
  const root = rootOf(node);
  // The glTF loader's root mirrors a model into a left-handed scene, so its own space is
  // right-handed. A space that is not, such as that of a node above it, is mirrored here.
  const isFlipped = root.computeWorldMatrix(true).determinant() < 0;
  const isMirrored = isFlipped === root.getScene().useRightHandedSystem;
  const tree = new Tree<Part>(root, partsOf(root), isMirrored);
  const meshes = [...tree.meshes.keys()] as AbstractMesh[];
  const targets = meshes.map(({ morphTargetManager: manager }) =>
    manager
      ? Array.from({ length: manager.numTargets }, (_, index) => manager.getTarget(index))
      : [],
  );
  const model: Model = {
    id: meshes.map((mesh) => sourceOf(mesh).geometry?.uniqueId).join(),
    joints: tree.joints,
    meshes: surfaces(tree),
    morphNames: targets.map((own) => own.map((target) => target.name)),
  };
  const used: Part[] = [root];
  return {
    model,
    joint(index) {
      used.push(tree.nodes[index]);
      return tree.handle(index, jointOf);
    },
    morph(mesh, index) {
      const target = targets[mesh][index];
      return {
        read: (weights, at) => void (weights[at] = target.influence),
        write: (weights, at) => void (target.influence = weights[at]),
      };
    },
    place(body) {
      if (used.some(isDisposed)) return false;
      body.set(root.computeWorldMatrix(true).m);
      for (let index = 0; isMirrored && index < 3; index++) body[index] = -body[index];
      return true;
    },
  };
}

function isDisposed(part: Part): boolean {
  return part.isDisposed();
}

function isMesh(node: Node): node is AbstractMesh {
  return 'getTotalVertices' in node && (node as AbstractMesh).getTotalVertices() > 0;
}

function sourceOf(mesh: AbstractMesh): Mesh {
  return 'sourceMesh' in mesh ? (mesh as InstancedMesh).sourceMesh : (mesh as Mesh);
}

/** A glTF's skinned mesh is beside its joints, not above them. For one, this is its model's root. */
function rootOf(node: TransformNode): TransformNode {
  const joint = isMesh(node) ? node.skeleton?.bones.at(0)?.getTransformNode() : undefined;
  if (!joint || joint.isDescendantOf(node)) return node;
  let root = node;
  while (root.parent && !root.name.endsWith('__root__')) root = root.parent as TransformNode;
  return root;
}

function partsOf(root: TransformNode): TreeEngine<Part> {
  const meshes = [root, ...root.getChildMeshes()].filter(isMesh);
  const skeletons = new Set(meshes.flatMap((mesh) => mesh.skeleton ?? []));
  const bones = [...skeletons].flatMap((skeleton) => skeleton.bones);
  const boneOf = new Map<Part, Bone>(bones.map((bone) => [bone.getTransformNode() ?? bone, bone]));
  // Bare bones hang from the first mesh that they move.
  const holderOf = (bone: Bone): Part | undefined =>
    meshes.find((mesh) => mesh.skeleton === bone.getSkeleton());
  const bare = bones.filter((bone) => !bone.getTransformNode() && !bone.getParent());
  return {
    children: (part) =>
      isBone(part)
        ? part.children
        : [...part.getChildTransformNodes(true), ...bare.filter((bone) => holderOf(bone) === part)],
    isMesh,
    // A bone knows its rest after its clips have started.
    rest(part) {
      const rest = new Float32Array(10);
      const bone = boneOf.get(part);
      if (!bone) jointOf(part).read(rest, 0);
      else {
        const [position, scale] = [root.position.clone(), root.position.clone()];
        const rotation = root.rotation.toQuaternion();
        bone.getRestMatrix().decompose(scale, rotation, position);
        rest.set([...position.asArray(), ...rotation.asArray(), ...scale.asArray()]);
      }
      return [...rest];
    },
  };
}

function* surfaces(tree: Tree<Part>): NonNullable<Model['meshes']> {
  for (const [node, joint] of tree.meshes) {
    const mesh = sourceOf(node as AbstractMesh);
    const indices = mesh.getIndices();
    const triangles = {
      positions: mesh.getVerticesData('position') ?? [],
      indices: indices?.length ? indices : undefined,
    };
    const [joints, weights] = ['matricesIndices', 'matricesWeights'].map((it) =>
      mesh.getVerticesData(it),
    );
    if (!mesh.skeleton || !joints || !weights) {
      yield { ...triangles, joint };
      continue;
    }
    const bones = mesh.skeleton.bones.filter((bone) => bone.getIndex() >= 0);
    bones.sort((a, b) => a.getIndex() - b.getIndex());
    yield {
      ...triangles,
      skin: bones.map((bone) => tree.indexOf(bone.getTransformNode() ?? bone)),
      inverseBinds: bones.flatMap((bone) => Array.from(bone.getAbsoluteInverseBindMatrix().m)),
      joints,
      weights,
    };
  }
}
