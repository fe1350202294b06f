// Reading and writing Babylon.js's joints. A glTF's are nodes; those of other formats are bare bones.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { JointHandle } from '../adapter/head.js';
import { readVector } from '../common.js';

export type Part = TransformNode | Bone;

export function isBone(part: Part): part is Bone {
  return 'getSkeleton' in part;
}

/**
 * A clip may hand a joint its own key's object, so a joint is given one of ours and is never changed
 * in place.
 */
export function jointOf(part: Part): JointHandle {
  const turn = isBone(part) ? part.getRotationQuaternion() : part.rotation.toQuaternion();
  const quaternions = turn.constructor as typeof Quaternion;
  const place = part.position.clone();
  const bone = isBone(part) ? part : undefined;
  return {
    read(pose, at) {
      part.position.toArray(pose, at);
      part.scaling.toArray(pose, at + 7);
      let found = bone ? turn : part.rotationQuaternion;
      bone?.getRotationQuaternionToRef(undefined, null, turn);
      found ??= quaternions.FromEulerVectorToRef(part.rotation, turn);
      found.toArray(pose, at + 3);
    },
    write(pose, at) {
      readVector(pose, at + 3, turn);
      turn.w = pose[at + 6];
      part.rotationQuaternion = turn;
      const { x, y, z } = part.position;
      if (
        Math.fround(x) === pose[at] &&
        Math.fround(y) === pose[at + 1] &&
        Math.fround(z) === pose[at + 2]
      )
        return;
      readVector(pose, at, place);
      part.position = place;
    },
  };
}
