// The fighting-game camera in Babylon.js.

import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { BodyEngine } from '../adapter/body.js';
import { NodeFight, type NodeFightOptions } from '../adapter/fight.js';
import { type Vector, readVector } from '../common.js';
import { lensOf } from './lens.js';
import { meshEngine } from './meshes.js';
import { schedule, unschedule } from './schedule.js';
import { veilOf } from './veil.js';

export type { Shape } from '../adapter/fight.js';

export interface FightCameraOptions extends NodeFightOptions<AbstractMesh> {
  /** Whether the game calls `update` itself, as at fixed ticks or under rollback. */
  manual?: boolean;
}

/** Moves a camera to film two fighters, in each frame of their scene. */
export class FightCamera extends NodeFight<Node, AbstractMesh> {
  readonly #camera: TargetCamera;

  /**
   * @param camera A `TargetCamera`, a `FreeCamera` or a `UniversalCamera`.
   * @throws If an option is unknown or out of range.
   */
  constructor(
    camera: TargetCamera,
    player1: TransformNode,
    player2: TransformNode,
    { manual = false, ...options }: FightCameraOptions = {},
  ) {
    if (!('rotation' in (camera as object)) || 'alpha' in camera) {
      throw new TypeError('a fight needs a FreeCamera or a TargetCamera');
    }
    const scene = camera.getScene();
    super(
      {
        camera,
        lens: lensOf(camera),
        bodies: BODIES,
        meshes: meshEngine(camera),
        veiler: veilOf,
        loadFaces: async (staging) => {
          const { findFace } = await staging.faces.babylon();
          return { findFace: (root) => findFace(root as TransformNode) };
        },
      },
      [player1, player2],
      { ...options, leftHanded: !scene.useRightHandedSystem },
    );
    this.#camera = camera;
    if (!manual) schedule(scene, 'cameras', this);
  }

  override dispose(): void {
    unschedule(this.#camera.getScene(), 'cameras', this);
    super.dispose();
  }
}

function place(node: Node, to: Vector): boolean {
  if (node.isDisposed()) return false;
  readVector(node.computeWorldMatrix(true).m, 12, to);
  return true;
}

/** The mesh with the largest skeleton, at or below a node. */
function skinOf(root: Node): AbstractMesh | undefined {
  const { meshes } = root.getScene();
  let largest: AbstractMesh | undefined;
  for (let index = 0; index < meshes.length; index++) {
    const mesh = meshes[index];
    const count = mesh.skeleton?.bones.length ?? 0;
    if (count <= (largest?.skeleton?.bones.length ?? 0)) continue;
    if ((mesh === root || mesh.isDescendantOf(root)) && mesh.isEnabled()) largest = mesh;
  }
  return largest;
}

const BODIES: BodyEngine<Node> = {
  place,
  skinOf,
  nodesOf: (root) => root.getDescendants(),
  isMesh: (node) => [node, ...node.getChildren()].some((it) => 'subMeshes' in it),
  jointsOf(root) {
    const mesh = skinOf(root);
    const bones = mesh?.skeleton?.bones;
    if (!mesh || !bones) return [];
    const point = mesh.position.clone();
    return bones.map((bone) => {
      // A copy of a model may share its bones, whose nodes are then the original's.
      const linked = bone.getTransformNode();
      const node = linked?.isDescendantOf(root) ? linked : undefined;
      return {
        name: bone.name,
        above: bones.findIndex((it) => it === bone.getParent()),
        place(to) {
          if (node) return place(node, to);
          mesh.computeWorldMatrix(true);
          bone.getAbsolutePositionToRef(mesh, point);
          to.x = point.x;
          to.y = point.y;
          to.z = point.z;
          return true;
        },
      };
    });
  },
};
