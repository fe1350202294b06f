// A character as detection needs it, in a right-handed space with +Y up.

import type { Vector } from './common.js';
import type * as wasm from './generated/head.js';
import { checkKeys, rowOf, textOf } from './options.js';

/** Only `joints` is needed. Each of the others makes detection surer. */
export interface Model {
  joints: readonly Joint[];
  /** Models with the same id and joints are looked at once, and a crowd solves them together. */
  id?: string;
  /** They are not read if the model has been seen before. */
  meshes?: Iterable<RigidMesh | SkinnedMesh>;
  /** The names of each mesh's morph targets, in the order of `meshes`. Those that blink and look are driven. */
  morphNames?: readonly (readonly string[])[];
  /** The way that characters face in its file's format. */
  usualFacing?: Vector;
  /** The point that it looks from, in the space of a joint. */
  eye?: { joint: number; point: Vector };
  /** Whether you move its eyes, from `eyeYaw` and `eyePitch`. Those then go up to a right angle. */
  hasOwnEyes?: boolean;
}

export interface Joint {
  name: string;
  /** An index into the joints, or -1. */
  parent: number;
  /** Ten numbers in its parent's space: a position, a rotation as x, y, z, w, and a scale. */
  rest: ArrayLike<number>;
  /** Its VRM humanoid bone, such as `head` or `leftEye`. */
  humanoid?: string;
}

export interface Triangles {
  positions: ArrayLike<number>;
  /** Without them, each three positions are a triangle. */
  indices?: ArrayLike<number>;
}

export interface RigidMesh extends Triangles {
  /** The joint whose space it lies in. */
  joint: number;
}

export interface SkinnedMesh extends Triangles {
  /** Indices into the joints. */
  skin: readonly number[];
  /** Sixteen numbers for each of those, by columns. */
  inverseBinds: ArrayLike<number>;
  /** Four places in `skin` for each vertex, and their weights. */
  joints: ArrayLike<number>;
  weights: ArrayLike<number>;
}

/** The parts of a rig that you choose, with joints by name: the `[rig]` table of a settings file. */
export interface RigOverrides {
  head?: string;
  neck?: readonly string[];
  spine?: readonly string[];
  eyes?: readonly string[];
  /** The way that the character faces, in its model's space. */
  facing?: readonly [number, number, number];
  up?: readonly [number, number, number];
  /** The way that the face points at rest, where that is not the way the body does. */
  face?: readonly [number, number, number];
  /** The point that it looks from, in the head joint's space. */
  eye_point_local?: readonly [number, number, number];
  /** Joints that turn less than they would. */
  joints?: readonly { joint: string; weight?: number; limit_deg?: number }[];
}

const VECTORS = ['facing', 'up', 'face', 'eye_point_local'] as const;

let unnamed = 0;

/** @internal The caller frees it. */
export function outline(Model: typeof wasm.Model, model: Model, rig: RigOverrides): wasm.Model {
  const { joints } = model;
  const odd = joints.find((joint) => joint.rest.length !== 10);
  if (odd) throw new RangeError(`the rest of "${odd.name}" has ${odd.rest.length} numbers, not 10`);
  checkKeys('key of rig', rig, ['head', 'neck', 'spine', 'eyes', ...VECTORS, 'joints']);
  const outlined = new Model(
    model.id === undefined ? `unnamed ${unnamed++}` : `named ${model.id}`,
    joints.map((joint) => joint.name),
    Int32Array.from(joints, (joint) => joint.parent),
    Float32Array.from(joints.flatMap((joint) => Array.from(joint.rest))),
  );
  const [neck, spine, eyes] = [rig.neck, rig.spine, rig.eyes].map(
    (names) => names && [names].flat().map((name) => textOf('a joint', name)),
  );
  outlined.choose_joints(
    rig.head === undefined ? undefined : textOf('rig.head', rig.head),
    neck,
    spine,
    eyes,
  );
  const [facing, up, face, eye] = VECTORS.map((key) =>
    Float32Array.from(rowOf(`rig.${key}`, rig[key], 3)),
  );
  outlined.choose_vectors(facing, up, face, eye);
  for (const tuned of rig.joints ?? []) {
    checkKeys('key of rig.joints', tuned, ['joint', 'weight', 'limit_deg']);
    outlined.tune_joint(textOf('a joint', tuned.joint), tuned.weight, tuned.limit_deg);
  }
  return outlined;
}

/** @internal */
export function addHints(to: wasm.Model, model: Model): void {
  let count = 0;
  for (const mesh of model.meshes ?? []) {
    to.set_morphed_node(count++);
    const positions = Float32Array.from(mesh.positions);
    const indices = mesh.indices
      ? Uint32Array.from(mesh.indices)
      : Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
    if ('joint' in mesh) {
      to.add_rigid_mesh(mesh.joint, positions, indices);
    } else {
      const [skin, binds] = [Uint32Array.from(mesh.skin), Float32Array.from(mesh.inverseBinds)];
      const [joints, weights] = [Uint16Array.from(mesh.joints), Float32Array.from(mesh.weights)];
      to.add_skinned_mesh(skin, binds, positions, indices, joints, weights);
    }
  }
  model.morphNames?.forEach((names, mesh) => to.add_morph_names(mesh, [...names]));
  model.joints.forEach(({ humanoid }, joint) => {
    if (humanoid) to.set_humanoid_bone(humanoid, joint);
  });
  const { usualFacing: facing, eye } = model;
  if (facing) to.set_usual_facing(facing.x, facing.y, facing.z);
  if (model.hasOwnEyes) to.leave_eyes();
  if (eye) to.set_eye_point(eye.joint, eye.point.x, eye.point.y, eye.point.z);
}
