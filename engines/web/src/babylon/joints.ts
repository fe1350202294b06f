// Reading and writing Babylon.js's joints. A glTF's are nodes; those of other formats are bare bones.

import type { Bone } from '@babylonjs/core/Bones/bone.js';
import type { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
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
  // A node with no quaternion keeps its Euler angles, as one would hide the game's later changes to them.
  let angles: Vector3 | undefined;
  return {
    read(pose, at) {
      part.position.toArray(pose, at);
      part.scaling.toArray(pose, at + 7);
      let found = bone ? turn : part.rotationQuaternion;
      bone?.getRotationQuaternionToRef(undefined, null, turn);
      found ??= angles?.equals(part.rotation)
        ? turn
        : quaternions.FromEulerVectorToRef(part.rotation, turn);
      found.toArray(pose, at + 3);
    },
    write(pose, at) {
      readVector(pose, at + 3, turn);
      turn.w = pose[at + 6];
      if (bone ?? part.rotationQuaternion) part.rotationQuaternion = turn;
      else part.rotation.copyFrom(turn.toEulerAnglesToRef((angles ??= place.clone())));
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
