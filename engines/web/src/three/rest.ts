// A three.js model's rest pose. The engine keeps none, but a skin remembers the pose that it was
// bound in, whatever clip has played since.

import type { Matrix4, Object3D, Quaternion, SkinnedMesh } from 'three';
import type { Tree } from '../adapter/tree.js';

/** A skin's top bone is taken to be at rest if it is within this many radians of its bind, 45°. */
const NEAR = 0.79;

/** A node's transform, as its clips left it: a joint gives that to a `Float64Array`. */
export function poseOf({ position, quaternion, scale }: Object3D): number[] {
  const pose = new Float64Array(10);
  position.toArray(pose, 0);
  quaternion.toArray(pose, 3);
  scale.toArray(pose, 7);
  return [...pose];
}

/** The rest of each joint from the root down to `joint`, as new matrices in the root's space. */
export function restFrames(tree: Tree<Object3D>, joint: number): Matrix4[] {
  const [{ matrix, position, quaternion }] = tree.nodes;
  const [rest, { parent }] = [Array.from(tree.joints[joint].rest), tree.joints[joint]];
  const [place, scale] = [0, 7].map((at) => position.clone().fromArray(rest, at));
  const local = matrix.clone().compose(place, quaternion.clone().fromArray(rest, 3), scale);
  const above = parent < 0 ? [] : restFrames(tree, parent);
  return [...above, parent < 0 ? local : local.premultiply(above[above.length - 1])];
}

/** Gives each bone of the tree its bind pose for a rest. */
export function restAsBound(tree: Tree<Object3D>): void {
  const [root] = tree.nodes;
  const [position, turn, scale] = [root.position.clone(), root.quaternion.clone(), root.up.clone()];
  const skins = ([...tree.meshes.keys()] as SkinnedMesh[]).filter(isBoundAsItStands);
  const split = (matrix: Matrix4): number[] => {
    matrix.decompose(position, turn, scale);
    return [...position, ...turn.normalize(), ...scale];
  };

  tree.nodes.forEach((bone, index) => {
    const joint = tree.joints[index];
    const own = skins.filter((skin) => index > 0 && inverseBindOf(skin, bone));
    const local = own.map((skin) => boundLocalOf(skin, bone)).find((it) => it);
    if (local) {
      // No pose moves or scales most bones. A bind that does may be junk, as Sketchfab's roots' are.
      const [now, bound] = [Array.from(joint.rest), split(local)];
      joint.rest = isOnlyTurned(now, bound) ? bound : likeliest(now, [bound], turn);
    }
    if (local || own.length === 0) return;

    // A top bone is bound in the space of its mesh or of some node above that: exporters differ.
    const toParent = restFrames(tree, joint.parent).at(-1)?.invert();
    const bound = inverseBindOf(own[0], bone)?.clone().multiply(own[0].bindMatrix).invert();
    if (!toParent || !bound) return;
    const tries = restFrames(tree, tree.meshes.get(own[0]) ?? 0).map((frame) =>
      split(frame.premultiply(toParent).multiply(bound)),
    );
    joint.rest = likeliest(Array.from(joint.rest), tries, turn);
  });
}

function isOnlyTurned(now: number[], bound: number[]): boolean {
  const moved = Math.hypot(...[0, 1, 2].map((axis) => now[axis] - bound[axis]));
  return moved <= 0.05 * Math.hypot(...now.slice(0, 3)) && Math.abs(bound[7] / now[7] - 1) < 0.05;
}

/** Of some guesses at a bone's rest, the one to take, given its pose `now`. */
function likeliest(now: number[], tries: number[][], turn: Quaternion): number[] {
  const posed = turn.clone().fromArray(now, 3);
  const angles = tries.map((rest) => turn.fromArray(rest, 3).angleTo(posed));
  const least = Math.min(...angles);
  // Far from them all, either a clip has laid it down or it was bound in a space of its own. A
  // file's numbers are 32-bit, and a mixer's are not.
  const isOfFile = now.slice(3, 7).every((number) => Math.fround(number) === number);
  if (!(least < NEAR) && (isOfFile || Number.isNaN(least))) return now;
  const near = least < NEAR ? tries.filter((_, index) => angles[index] < least + 1e-3) : tries;
  const whole = near.find((rest) => Math.abs(rest[7] / now[7] - 1) < 0.01);
  // A quantised mesh has its own origin and unit, which leaves only the rotation of use.
  return whole ?? [...now.slice(0, 3), ...near[0].slice(3, 7), ...now.slice(7)];
}

function inverseBindOf({ skeleton }: SkinnedMesh, bone: Object3D | null): Matrix4 | undefined {
  return skeleton.boneInverses[(skeleton.bones as unknown[]).indexOf(bone)];
}

function boundLocalOf(skin: SkinnedMesh, bone: Object3D): Matrix4 | undefined {
  const [above, own] = [inverseBindOf(skin, bone.parent), inverseBindOf(skin, bone)];
  return above && own?.clone().invert().premultiply(above);
}

/** Whether it has a skin in which most bones are as long as they now are. Some files' binds are junk. */
function isBoundAsItStands(mesh: SkinnedMesh): boolean {
  if (!(mesh as Partial<SkinnedMesh>).skeleton) return false;
  const errors = mesh.skeleton.bones.flatMap((bone) => {
    const length = Math.hypot(...(boundLocalOf(mesh, bone)?.elements.slice(12, 15) ?? [NaN]));
    return Number.isNaN(length) ? [] : Math.abs(length - bone.position.length()) - 0.05 * length;
  });
  return errors.filter((error) => error <= 0).length > errors.length / 2;
}
