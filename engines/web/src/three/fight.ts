// The fighting-game camera in three.js.

import type { Mesh, Object3D, PerspectiveCamera, Skeleton, SkinnedMesh } from 'three';
import type { BodyEngine } from '../adapter/body.js';
import { NodeFight, type NodeFightOptions } from '../adapter/fight.js';
import { type Vector, readVector } from '../common.js';
import { lensOf } from './lens.js';
import { meshEngine } from './meshes.js';
import { matrixOf } from './presence.js';
import { materialOf, veilOf } from './veil.js';

export type { Shape } from '../adapter/fight.js';

export type FightCameraOptions = NodeFightOptions<Mesh>;

/** Moves a camera to film two fighters. Call `update(dt)` in each frame, after they have moved. */
export class FightCamera extends NodeFight<Object3D, Mesh> {
  /** @throws If an option is unknown or out of range. */
  constructor(
    camera: PerspectiveCamera,
    player1: Object3D,
    player2: Object3D,
    options: FightCameraOptions = {},
  ) {
    if (!('isPerspectiveCamera' in (camera as object))) {
      throw new TypeError('a fight needs a PerspectiveCamera');
    }
    super(
      {
        camera,
        lens: lensOf(camera),
        bodies: BODIES,
        meshes: meshEngine(camera, materialOf),
        veiler: veilOf,
        loadFaces: (staging) => staging.faces.three(),
      },
      [player1, player2],
      options,
    );
  }
}

function place(node: Object3D, to: Vector): boolean {
  const matrix = matrixOf(node);
  if (matrix) readVector(matrix, 12, to);
  return matrix !== undefined;
}

function nodesOf(root: Object3D): Object3D[] {
  return root.children.flatMap((child) => [child, ...nodesOf(child)]);
}

/** The largest skeleton at or below a node. */
function skinOf(node: Object3D): Skeleton | undefined {
  let largest = (node as Partial<SkinnedMesh>).skeleton;
  for (let index = 0; index < node.children.length; index++) {
    const skin = skinOf(node.children[index]);
    if (skin && skin.bones.length > (largest?.bones.length ?? 0)) largest = skin;
  }
  return largest;
}

const BODIES: BodyEngine<Object3D> = {
  place,
  skinOf,
  nodesOf,
  isMesh: (node) => 'isMesh' in node || node.children.some((child) => 'isMesh' in child),
  // Each of a model's meshes may have a skeleton of only the bones that it needs.
  jointsOf(root) {
    const skins = [root, ...nodesOf(root)].map((node) => (node as Partial<SkinnedMesh>).skeleton);
    const bones: Object3D[] = [...new Set(skins.flatMap((skin) => skin?.bones ?? []))];
    const indexOf = (node: Object3D | null): number =>
      !node ? -1 : bones.includes(node) ? bones.indexOf(node) : indexOf(node.parent);
    return bones.map((bone) => ({
      name: bone.name,
      above: indexOf(bone.parent),
      place: (to) => place(bone, to),
    }));
  },
};
