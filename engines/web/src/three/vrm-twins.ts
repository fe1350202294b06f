// three-vrm gives each humanoid bone a normalised twin, which rests unturned. Clips move the twins,
// and `vrm.update` copies them to the bones, unless the game has turned that off and moves the bones.
// So a joint is read from whichever is moved, and is written to both.

import type { Object3D } from 'three';
import type { Handle, Motion } from '../adapter/character.js';
import type { Tree } from '../adapter/tree.js';
import { jointOf, turnOf } from './joints.js';
import { NORMALIZED_ROOT } from './model.js';
import { restFrames } from './rest.js';

/** Gives the handle of a joint, if it has a twin. */
export function twinned(
  tree: Tree<Object3D>,
  twins: ReadonlyMap<Object3D, Object3D>,
  isCopied: () => boolean,
): (index: number, motion: Motion) => Handle | undefined {
  return (index, motion) => {
    const bone = tree.nodes[index];
    const twin = twins.get(bone);
    if (!twin) return undefined;
    const [own, twinTurn] = [jointOf(bone, motion), turnOf(twin)];

    // With the rests of the parent and of the bone in model space, bone = parent⁻¹ · twin · rest.
    const frames = restFrames(tree, index).slice(-2);
    const [position, turn] = [bone.position.clone(), bone.quaternion.clone()];
    const [parent, rest] = frames.map((frame) => {
      frame.decompose(position, turn, position);
      return turn.clone().normalize();
    });
    const [unparent, unrest] = [parent.clone().invert(), rest.clone().invert()];
    const toParent = frames[0].invert();
    // Only the hips' position is copied.
    const isHips = twin.parent?.name === NORMALIZED_ROOT;
    const [animated, numbers] = [new Float32Array(4), new Float32Array(4)];
    return {
      read(pose, at) {
        own.read(pose, at);
        twinTurn.read(numbers, 0);
        if (isCopied()) {
          turn
            .fromArray(numbers)
            .premultiply(unparent)
            .multiply(rest)
            .toArray(pose, at + 3);
          if (isHips) position.copy(twin.position).applyMatrix4(toParent).toArray(pose, at);
        }
        for (let part = 0; part < 4; part++) animated[part] = pose[at + 3 + part];
      },
      write(pose, at) {
        own.write(pose, at);
        let isTurned = false;
        for (let part = 0; part < 4; part++) isTurned ||= animated[part] !== pose[at + 3 + part];
        if (isTurned)
          turn
            .fromArray(pose, at + 3)
            .premultiply(parent)
            .multiply(unrest)
            .toArray(numbers);
        twinTurn.write(numbers, 0);
      },
    };
  };
}
