// A Babylon.js model, as detection needs it.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { InstancedMesh } from '@babylonjs/core/Meshes/instancedMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Described, Face } from '../adapter/face.js';
import { Tree, type TreeEngine } from '../adapter/tree.js';
import { NOTES, type VrmNotes, notedParts } from '../adapter/vrm-notes.js';
import type { Vector } from '../common.js';
import type { Model } from '../model.js';
import { type Part, isBone, poseOf } from './joints.js';

export interface Description extends Described {
  readonly tree: Tree<Part>;
  readonly root: TransformNode;
  /** Whether model space is the root's own with x negated. */
  readonly isMirrored: boolean;
  /** Each mesh's morph targets. */
  readonly targets: readonly (readonly MorphTarget[])[];
}

export function describe(node: TransformNode): Description {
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
  const names = targets.map((own) => own.map((target) => target.name));
  const noted = notedParts(tree, notesOf, names);
  const model: Model = {
    name: node.name,
    id: [noted.usualFacing?.z, ...meshes.map((mesh) => sourceOf(mesh).geometry?.uniqueId)].join(),
    joints: tree.joints,
    meshes: surfaces(tree),
    ...noted,
  };
  const face = (joint: number, point: Readonly<Vector>): Face => {
    let holder = joint;
    while (isBone(tree.nodes[holder])) holder = tree.joints[holder].parent;
    return faceOn(tree.nodes[joint], tree.nodes[holder] as TransformNode, point);
  };
  const isSkinned = meshes.some((mesh) => mesh.skeleton);
  return { tree, root, isMirrored, targets, model, isSkinned, face };
}

function notesOf(part: Part): VrmNotes | undefined {
  const source = !isBone(part) && isMesh(part) ? sourceOf(part) : part;
  return (source.metadata as Partial<Record<string, VrmNotes>> | null)?.[NOTES];
}

/** `holder` is the joint itself, or the mesh that a bare bone hangs from. */
function faceOn(joint: Part, holder: TransformNode, local: Readonly<Vector>): Face {
  const from = holder.position.clone().set(local.x, local.y, local.z);
  const point = from.clone();
  const vectors = from.constructor as typeof Vector3;
  return {
    joint,
    place(to) {
      if (holder.isDisposed()) return false;
      const matrix = holder.computeWorldMatrix(true);
      if (isBone(joint)) joint.getAbsolutePositionFromLocalToRef(from, holder, point);
      else vectors.TransformCoordinatesToRef(from, matrix, point);
      to.x = point.x;
      to.y = point.y;
      to.z = point.z;
      return true;
    },
  };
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
      const bone = boneOf.get(part);
      if (!bone) return poseOf(part);
      const [position, scale] = [root.position.clone(), root.position.clone()];
      const rotation = root.rotation.toQuaternion();
      bone.getRestMatrix().decompose(scale, rotation, position);
      return [...position.asArray(), ...rotation.asArray(), ...scale.asArray()];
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
