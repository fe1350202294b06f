// Corrections to what is detected.

import { checkKeys } from './options.js';

/** A joint's name or its index: in a `Head`'s `joints`, or for a `HeadLook` among its glTF file's nodes. */
export type JointRef = string | number;

/** The parts of a rig that you choose: the `[rig]` table of a settings file. */
export interface RigOverrides<Ref = JointRef> {
  head?: Ref;
  neck?: readonly Ref[];
  spine?: readonly Ref[];
  eyes?: readonly Ref[];
  /** The way that the character faces, in its model's space. */
  facing?: readonly [number, number, number];
  up?: readonly [number, number, number];
  /** The way that the face points at rest, where that is not the way the body does. */
  face?: readonly [number, number, number];
  /** The point that it looks from, in the head joint's space. */
  eye_point_local?: readonly [number, number, number];
  /** Joints that turn less than they would. */
  joints?: readonly { joint: Ref; weight?: number; limit_deg?: number }[];
}

/** @internal */
export const VECTORS = ['facing', 'up', 'face', 'eye_point_local'] as const;

/** @internal The same corrections, with each joint as `call` calls it. */
export function withJoints<Ref>(
  rig: RigOverrides,
  call: (joint: JointRef, key: string) => Ref,
): RigOverrides<Ref> {
  checkKeys('key of rig', rig, ['head', 'neck', 'spine', 'eyes', ...VECTORS, 'joints']);
  const [neck, spine, eyes] = (['neck', 'spine', 'eyes'] as const).map(
    (key) => rig[key] && [rig[key]].flat().map((joint) => call(joint, `rig.${key}`)),
  );
  const joints = rig.joints?.map((tuned) => {
    checkKeys('key of rig.joints', tuned, ['joint', 'weight', 'limit_deg']);
    return { ...tuned, joint: call(tuned.joint, 'rig.joints') };
  });
  const head = rig.head === undefined ? undefined : call(rig.head, 'rig.head');
  return { ...rig, head, neck, spine, eyes, joints };
}
