// Lends the built-in character's moves to a humanoid that has none, as most VRMs do not.
//
// At rest no joint of the lender is rotated, and its limbs hang straight down. So a joint's rotation
// in the world is how far it has turned from there. The borrower's joint is swung until its limb
// hangs too, and is then given the same turn.

import {
  AnimationClip,
  AnimationMixer,
  Group,
  type Matrix4,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import type { GltfJson } from './check.js';
import type { Character } from './load.js';

const KEYS_A_SECOND = 30;
const DOWN = new Vector3(0, -1, 0);

/** Chains of joints, by their names in the lender and in a VRM's map, and then in Mixamo's and Unreal's skeletons. */
const TRUNK = [
  'hips hips Hips pelvis',
  'spine spine Spine spine_01',
  'chest chest Spine1 spine_02',
  'neck neck Neck neck_01',
  'head head Head',
];
const LIMBS = ['left', 'right'].flatMap((side) =>
  [
    ['upper_arm UpperArm Arm upperarm', 'forearm LowerArm ForeArm lowerarm', 'hand Hand Hand hand'],
    ['thigh UpperLeg UpLeg thigh', 'shin LowerLeg Leg calf', 'foot Foot Foot foot'],
  ].map((limb) =>
    limb.map((names) => {
      const [own, mapped, mixamo, unreal] = names.split(' ');
      return `${side}_${own} ${side}${mapped} ${side}${mixamo} ${unreal}_${side[0]}`;
    }),
  ),
);

interface Pair {
  readonly from: Object3D;
  readonly to: Object3D;
  /** The borrower's rotation in the world when it stands as the lender rests. */
  readonly hanging: Quaternion;
}

/** Gives none unless the borrower has hips, two arms and two legs. */
export function borrowClips(
  lender: Character,
  borrower: Character,
  stance: Matrix4,
): AnimationClip[] {
  const [from, to] = [lender, borrower].map(({ gltf }) => gltf.scene.clone());
  new Group().add(to).applyMatrix4(stance);
  const find = finder(borrower, to);
  const pair = (names: string): Pair[] => {
    const [own, mapped, ...named] = names.split(' ');
    const [a, b] = [from.getObjectByName(own), find(mapped, named)];
    return a && b ? [{ from: a, to: b, hanging: b.getWorldQuaternion(new Quaternion()) }] : [];
  };
  const [trunk, limbs] = [TRUNK.flatMap(pair), LIMBS.map((limb) => limb.flatMap(pair))];
  if (trunk.at(0)?.from.name !== 'hips' || limbs.some((limb) => limb.length < 3)) return [];

  for (const [upper, lower, end] of limbs) {
    upper.hanging.premultiply(swingDown(upper.to, lower.to));
    lower.hanging.premultiply(swingDown(lower.to, end.to));
    if (end.from.name.endsWith('hand')) end.hanging.premultiply(swingDown(lower.to, end.to));
  }
  const pairs = [...trunk, ...limbs.flat()];
  const rests = [placeOf(trunk[0].from), placeOf(trunk[0].to)] as const;
  return lender.gltf.animations.map((clip) => borrow(clip, from, pairs, rests));
}

function borrow(
  clip: AnimationClip,
  lender: Object3D,
  pairs: readonly Pair[],
  [lentHips, ownHips]: readonly [Vector3, Vector3],
): AnimationClip {
  const mixer = new AnimationMixer(lender);
  mixer.clipAction(clip).play();
  const steps = Math.ceil(clip.duration * KEYS_A_SECOND);
  const times = Array.from({ length: steps + 1 }, (_, key) => (clip.duration * key) / steps);
  const [turns, places, [hips]] = [pairs.map((): number[] => []), new Array<number>(), pairs];
  for (const time of times) {
    // At its very end, a clip would start again.
    mixer.setTime(0.9999 * time);
    const shift = placeOf(hips.from).sub(lentHips);
    const place = shift.multiplyScalar(ownHips.y / lentHips.y).add(ownHips);
    places.push(...(hips.to.parent?.worldToLocal(place) ?? place));
    pairs.forEach(({ from, to, hanging }, index) => {
      const toParent = to.parent?.getWorldQuaternion(new Quaternion()).invert() ?? new Quaternion();
      const world = from.getWorldQuaternion(new Quaternion()).multiply(hanging);
      turns[index].push(...to.quaternion.copy(toParent.multiply(world)));
    });
  }
  mixer.stopAllAction();
  return new AnimationClip(clip.name, clip.duration, [
    new VectorKeyframeTrack(`${hips.to.name}.position`, times, places),
    ...pairs.map(
      ({ to }, at) => new QuaternionKeyframeTrack(`${to.name}.quaternion`, times, turns[at]),
    ),
  ]);
}

/** Finds a joint in a copy of the character, by its file's humanoid map or else by its name. */
function finder(
  { gltf }: Character,
  copy: Object3D,
): (mapped: string, named: readonly string[]) => Object3D | undefined {
  const { VRM, VRMC_vrm } = (gltf.parser.json as GltfJson).extensions ?? {};
  const map = new Map([
    ...(VRM?.humanoid?.humanBones ?? []).map(({ bone, node }) => [bone, node] as const),
    ...Object.entries(VRMC_vrm?.humanoid?.humanBones ?? {}).map(
      ([bone, { node }]) => [bone, node] as const,
    ),
  ]);
  const nodes: Object3D[] = [];
  gltf.scene.traverse((node) => nodes.push(node));
  return (mapped, named) => {
    const found = nodes.find((node) =>
      map.size > 0
        ? gltf.parser.associations.get(node)?.nodes === (map.get(mapped) ?? NaN)
        : named.some((name) => node.name.toLowerCase().endsWith(name.toLowerCase())),
    );
    return found && copy.getObjectByName(found.name);
  };
}

function placeOf(node: Object3D): Vector3 {
  return node.getWorldPosition(new Vector3());
}

function swingDown(joint: Object3D, next: Object3D): Quaternion {
  return new Quaternion().setFromUnitVectors(placeOf(next).sub(placeOf(joint)).normalize(), DOWN);
}
