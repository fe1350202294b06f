// A three-vrm model, as a head needs it. Its normalised bones are turned, so that `vrm.update` then
// carries the turn to its own bones, its hair and its constraints.

import type { Object3D, Vector3 } from 'three';
import type { Character } from '../adapter/head.js';
import { Tree } from '../adapter/tree.js';
import type { Model } from '../head.js';
import { NODES, jointOf, place } from './character.js';

/** The parts of three-vrm's `VRM` that are used. */
export interface Vrm {
  readonly scene: Object3D;
  readonly meta: { readonly metaVersion: string };
  readonly humanoid: {
    readonly normalizedHumanBonesRoot: Object3D;
    readonly normalizedHumanBones: Partial<Record<string, { node: Object3D }>>;
    readonly normalizedRestPose: Partial<Record<string, { position?: readonly number[] }>>;
    getRawBoneNode(name: 'head'): Object3D | null;
  };
  readonly lookAt?: { offsetFromHeadBone: Vector3; yaw: number; pitch: number };
  readonly expressionManager?: {
    getValue(name: string): number | null;
    setValue(name: string, weight: number): void;
  };
}

export function characterOfVrm(vrm: Vrm): Character {
  const { humanoid, lookAt, expressionManager: expressions } = vrm;
  const tree = new Tree(humanoid.normalizedHumanBonesRoot, NODES);
  for (const [name, bone] of Object.entries(humanoid.normalizedHumanBones)) {
    const position = humanoid.normalizedRestPose[name]?.position;
    if (!bone || !position) continue;
    const rest = [...position, 0, 0, 0, 1, 1, 1, 1];
    Object.assign(tree.joints[tree.indexOf(bone.node)], { name, humanoid: name, rest });
  }
  const [raw, head] = [humanoid.getRawBoneNode('head'), humanoid.normalizedHumanBones.head?.node];
  const model: Model = {
    id: vrm.scene.uuid,
    joints: tree.joints,
    morphNames: [['blink']],
    usualFacing: { x: 0, y: 0, z: vrm.meta.metaVersion === '0' ? -1 : 1 },
  };
  if (lookAt && raw && head) {
    const point = head.worldToLocal(raw.localToWorld(lookAt.offsetFromHeadBone.clone()));
    model.eye = { joint: tree.indexOf(head), point };
  }
  return {
    model,
    joint: (index) => tree.handle(index, jointOf),
    morph: () => ({
      read: (weights, at) => void (weights[at] = expressions?.getValue('blink') ?? 0),
      write: (weights, at) => expressions?.setValue('blink', weights[at]),
    }),
    place: (body) => place(humanoid.normalizedHumanBonesRoot, body),
  };
}
