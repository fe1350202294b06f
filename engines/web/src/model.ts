// A character as detection needs it, in a right-handed space with +Y up.

import type { Vector } from './common.js';
import type * as wasm from './generated/head.js';
import type { HeadHome } from './head-home.js';
import { numberOf, rowOf, textOf } from './options.js';
import { type RigOverrides, VECTORS, withJoints } from './rig.js';

/** Only `joints` is needed. Each of the others makes detection surer. */
export interface Model {
  joints: readonly Joint[];
  /** What faults call it. */
  name?: string;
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
  /** A VRM's ranges, by which its eyes follow the gaze. */
  lookAt?: LookAt;
  /** Morph targets that blink and look, whatever their names. */
  binds?: readonly MorphBind[];
  vetoes?: readonly Veto[];
  /** What its file asks for and cannot have. The model's first head gives each to `onFault`. */
  caveats?: readonly string[];
}

export interface LookAt {
  drive: 'bones' | 'expressions';
  /**
   * The inner, outer, up and down ranges. Each is the degrees of gaze at which the eye stops, and
   * how far it has gone by then: degrees for a bone, and a weight for an expression.
   */
  ranges: readonly (readonly [number, number])[];
}

export const EXPRESSIONS = [
  'blink',
  'blinkLeft',
  'blinkRight',
  'lookUp',
  'lookDown',
  'lookLeft',
  'lookRight',
] as const;

/** A morph target's part in an expression. */
export interface MorphBind {
  expression: (typeof EXPRESSIONS)[number];
  /** Indices into `morphNames`, and into that mesh's names. */
  mesh: number;
  target: number;
  /** Its weight when the expression is full. */
  weight: number;
  /** Whether the expression is all or nothing. */
  isBinary: boolean;
}

export const DAMPINGS = ['none', 'blend', 'block'] as const;

/** An expression that holds back blinks or looks, known by one of its morph targets. */
export interface Veto extends Pick<MorphBind, 'mesh' | 'target' | 'weight'> {
  blink: (typeof DAMPINGS)[number];
  look: (typeof DAMPINGS)[number];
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

let unnamed = 0;

/** @internal Describes a model to a module, for as long as `use` takes. */
export function withDescription<Result>(
  home: HeadHome,
  model: Model,
  rig: RigOverrides,
  use: (described: wasm.Model, isNew: boolean) => Result,
): Result {
  const described = outline(home.classes.Model, model, rig);
  try {
    const isNew = !described.is_known();
    if (isNew) addHints(described, model);
    return use(described, isNew);
  } finally {
    described.free();
  }
}

function outline(Model: typeof wasm.Model, model: Model, rig: RigOverrides): wasm.Model {
  const { joints } = model;
  const odd = joints.find((joint) => joint.rest.length !== 10);
  if (odd) throw new RangeError(`the rest of "${odd.name}" has ${odd.rest.length} numbers, not 10`);
  const names = joints.map((joint) => joint.name);
  const named = withJoints(rig, (joint, key) =>
    typeof joint === 'number' ? soleName(names, joint, key) : textOf(key, joint),
  );
  const [facing, up, face, eye] = VECTORS.map((key) =>
    Float32Array.from(rowOf(`rig.${key}`, rig[key], 3)),
  );
  const outlined = new Model(
    model.id === undefined ? `unnamed ${unnamed++}` : `named ${model.id}`,
    names,
    Int32Array.from(joints, (joint) => joint.parent),
    Float32Array.from(joints.flatMap((joint) => Array.from(joint.rest))),
  );
  outlined.choose_joints(
    named.head,
    named.neck?.slice(),
    named.spine?.slice(),
    named.eyes?.slice(),
  );
  outlined.choose_vectors(facing, up, face, eye);
  for (const { joint, weight, limit_deg } of named.joints ?? []) {
    outlined.tune_joint(joint, weight, limit_deg);
  }
  return outlined;
}

/** The module takes joints by name, so one that has none of its own is given one. */
function soleName(names: string[], joint: number, key: string): string {
  if (!(joint in names)) throw new RangeError(`${key}: there is no joint ${joint}`);
  const isShared = names.some((name, other) => name === names[joint] && other !== joint);
  if (isShared || !names[joint]) names[joint] += `#${joint}`;
  return names[joint];
}

function addHints(to: wasm.Model, model: Model): void {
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
  if (eye) to.set_eye_point(eye.joint, eye.point.x, eye.point.y, eye.point.z);
  addFace(to, model);
}

/** VRM's usual ranges. The rig has nothing for them to move. */
const OWN_EYES: LookAt = { drive: 'expressions', ranges: [0, 1, 2, 3].map(() => [90, 1]) };

function addFace(to: wasm.Model, model: Model): void {
  const { lookAt = model.hasOwnEyes ? OWN_EYES : undefined, binds = [], vetoes = [] } = model;
  if (lookAt) {
    const ranges = Float32Array.from(rowOf('lookAt.ranges', lookAt.ranges.flat(), 8));
    to.set_look_at(numberOf('lookAt.drive', lookAt.drive, ['expressions', 'bones']) > 0, ranges);
  }
  for (const { expression, mesh, target, weight, isBinary } of binds) {
    to.add_morph(numberOf('expression', expression, EXPRESSIONS), mesh, target, weight, isBinary);
  }
  for (const { mesh, target, weight, blink, look } of vetoes) {
    const dampings = [blink, look].map((it) => numberOf('override', it, DAMPINGS));
    to.add_veto(mesh, target, weight, dampings[0], dampings[1]);
  }
}
