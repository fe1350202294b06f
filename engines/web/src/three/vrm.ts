// A three-vrm model, as a head needs it.

import type { Object3D, Vector3 } from 'three';
import { type Handle, STILL } from '../adapter/character.js';
import { EXPRESSIONS, type LookAt, type Model } from '../model.js';
import { type ThreeCharacter, characterOf } from './character.js';
import { type Expression, lidsOf, weightOf } from './vrm-face.js';
import { twinned } from './vrm-twins.js';

/** The parts of three-vrm's `VRM` that are used. */
export interface Vrm {
  readonly scene: Object3D;
  readonly meta: { readonly metaVersion: string };
  readonly humanoid: {
    readonly autoUpdateHumanBones: boolean;
    readonly normalizedHumanBonesRoot: Object3D;
    readonly normalizedHumanBones: Partial<Record<string, { node: Object3D }>>;
    readonly rawHumanBones: Partial<Record<string, { node: Object3D }>>;
    readonly rawRestPose: Partial<Record<string, Partial<Record<Part, readonly number[]>>>>;
  };
  readonly lookAt?: {
    readonly offsetFromHeadBone: Vector3;
    readonly applier: object;
    readonly target?: object | null;
    readonly autoUpdate: boolean;
    yaw: number;
    pitch: number;
    update(dt: number): void;
  };
  readonly expressionManager?: { readonly expressions: readonly Expression[] };
}

type Part = 'position' | 'rotation';
type RangeMaps = Partial<Record<string, { inputMaxValue: number; outputScale: number }>>;

const RANGES = ['HorizontalInner', 'HorizontalOuter', 'VerticalUp', 'VerticalDown'];

/** With an applier of the game's own, which has no ranges, they are VRM's usual ones. */
function lookAtOf(applier: object, isByBones: boolean): LookAt {
  const ranges = RANGES.map((name): [number, number] => {
    const map = (applier as RangeMaps)[`rangeMap${name}`];
    return map ? [map.inputMaxValue, map.outputScale] : [90, isByBones ? 10 : 1];
  });
  return { drive: isByBones ? 'bones' : 'expressions', ranges };
}

/** A character whose face is `expressions`, and whose bones each have a normalised twin. */
function withExpressions(
  character: ThreeCharacter,
  expressions: readonly Expression[],
  drivesLooks: boolean,
  more: Partial<Model>,
): ThreeCharacter {
  const named = (name: string): Handle => {
    const expression = expressions.find((it) => it.expressionName === name);
    return expression ? weightOf(expression) : STILL;
  };
  const looks = more.lookAt?.drive === 'expressions' ? EXPRESSIONS.slice(3) : [];
  // The second is only read. It stands for all else that shuts a lid.
  const handles = [named('blink'), lidsOf(expressions)];
  handles.push(...looks.map((name) => (drivesLooks ? named(name) : STILL)));
  const morphNames = [['blink', 'blinkLeft', ...looks]];
  const id = `${character.model.id ?? ''} ${JSON.stringify(more)}`;
  return {
    ...character,
    model: { ...character.model, id, morphNames, binds: [], vetoes: [], caveats: [], ...more },
    morph: (_, target) => handles[target],
  };
}

/** three-vrm moves its eyes, from the gaze that its `lookAt` is given. */
export function characterOfVrm({
  scene,
  meta,
  humanoid,
  lookAt,
  expressionManager,
}: Vrm): ThreeCharacter {
  const plain = characterOf(scene);
  const { tree } = plain;
  const twins = new Map<Object3D, Object3D>();
  const more: Partial<Model> = {
    usualFacing: { x: 0, y: 0, z: meta.metaVersion === '0' ? -1 : 1 },
  };
  for (const [name, bone] of Object.entries(humanoid.rawHumanBones)) {
    const joint = tree.joints.at(tree.indexOf(bone?.node ?? null));
    const [twin, rest] = [humanoid.normalizedHumanBones[name], humanoid.rawRestPose[name]];
    if (!bone || !joint || !twin) continue;
    joint.humanoid = name;
    if (rest?.position && rest.rotation) {
      joint.rest = [...rest.position, ...rest.rotation, ...bone.node.scale];
    }
    twins.set(bone.node, twin.node);
  }
  if (lookAt) {
    const { x, y, z } = lookAt.offsetFromHeadBone;
    const joint = tree.indexOf(humanoid.rawHumanBones.head?.node ?? null);
    if (x || y || z) more.eye = { joint, point: { x, y, z } };
    more.lookAt = lookAtOf(lookAt.applier, 'humanoid' in lookAt.applier);
  }
  const joint = twinned(tree, twins, () => humanoid.autoUpdateHumanBones);
  const isEye = (index: number): boolean => !!tree.joints[index].humanoid?.endsWith('Eye');
  return {
    ...withExpressions(plain, expressionManager?.expressions ?? [], false, more),
    joint: (index, motion) =>
      lookAt && isEye(index) ? STILL : (joint(index, motion) ?? plain.joint(index, motion)),
  };
}

/** A VRM's scene does not lead back to the VRM, so all that is known of it is in its nodes. */
export function characterOfVrmScene(scene: Object3D, normalized: Object3D): ThreeCharacter {
  const plain = characterOf(scene);
  const twins = new Map<Object3D, Object3D>();
  for (const node of plain.tree.nodes) {
    const twin = normalized.getObjectByName(`Normalized_${node.name}`);
    if (twin) twins.set(node, twin);
  }
  const expressions = scene.children.filter(
    (it) => 'expressionName' in it,
  ) as unknown as Expression[];
  const hasLooks = expressions.some((it) => it.expressionName === 'lookLeft' && it.binds?.length);
  const hasEyes = hasLooks || [...twins.keys()].some((node) => /eye/i.test(node.name));
  const more: Partial<Model> = {
    lookAt: plain.model.lookAt ?? (hasEyes ? lookAtOf({}, !hasLooks) : undefined),
  };
  if (hasEyes && !plain.model.lookAt) {
    more.caveats = ['has the usual ranges for its eyes: give the VRM, not its scene, for its own'];
  }
  const joint = twinned(plain.tree, twins, watchCopying(twins));
  return {
    ...withExpressions(plain, expressions, true, more),
    joint: (index, motion) => joint(index, motion) ?? plain.joint(index, motion),
  };
}

/** Gives whether the VRM has been seen to copy a twin's rotation to its bone. */
function watchCopying(twins: ReadonlyMap<Object3D, Object3D>): () => boolean {
  let isCopied = false;
  for (const [{ quaternion }, twin] of [...twins].slice(0, 1)) {
    const copy = quaternion.copy.bind(quaternion);
    quaternion.copy = (from) => {
      isCopied ||= from === twin.quaternion;
      return copy(from);
    };
  }
  return () => isCopied;
}
