// A three-vrm model, as a head needs it. Its normalised bones are turned, so that `vrm.update` then
// carries the turn to its own bones, its hair and its constraints.

import type { Object3D, Vector3 } from 'three';
import type { Character, MorphHandle } from '../adapter/head.js';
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
    readonly expressions: readonly Expression[];
  };
}

interface Expression {
  readonly expressionName: string;
  readonly weight: number;
  readonly overrideBlink: string;
  /** Older versions of three-vrm keep them private. */
  readonly binds?: readonly object[];
}

interface MorphBind {
  readonly index?: number;
  readonly primitives?: readonly object[];
}

/** The expressions that three-vrm would add to a blink: winks, and those with a morph target of its. */
function shuttingLids(all: readonly Expression[]): Expression[] {
  const blink = all.find((it) => it.expressionName === 'blink');
  const isOfBlink = ({ index, primitives }: MorphBind): boolean | undefined =>
    blink?.binds?.some(
      (it: MorphBind) => primitives && it.index === index && it.primitives?.[0] === primitives[0],
    );
  return all.filter(
    (it) =>
      it !== blink &&
      (/^blink(Left|Right)$/.test(it.expressionName) ||
        (it.overrideBlink === 'none' && it.binds?.some(isOfBlink))),
  );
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
    // The second is only read. It stands for all else that shuts a lid.
    morphNames: [['blink', 'blinkLeft']],
    hasOwnEyes: true,
    usualFacing: { x: 0, y: 0, z: vrm.meta.metaVersion === '0' ? -1 : 1 },
  };
  if (lookAt && raw && head) {
    const point = head.worldToLocal(raw.localToWorld(lookAt.offsetFromHeadBone.clone()));
    model.eye = { joint: tree.indexOf(head), point };
  }
  const others = shuttingLids(expressions?.expressions ?? []);
  const morphs: MorphHandle[] = [
    {
      read: (weights, at) => void (weights[at] = expressions?.getValue('blink') ?? 0),
      write: (weights, at) => expressions?.setValue('blink', weights[at]),
    },
    {
      read(weights, at) {
        weights[at] = 0;
        for (const { weight } of others) weights[at] = Math.max(weights[at], weight);
      },
      write() {},
    },
  ];
  return {
    model,
    joint: (index) => tree.handle(index, jointOf),
    morph: (_, target) => morphs[target],
    place: (body) => place(humanoid.normalizedHumanBonesRoot, body),
  };
}
