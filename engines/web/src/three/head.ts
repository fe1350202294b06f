// The head tracker in three.js.

import type { Camera, Object3D } from 'three';
import { NodeHead, type Sights, type Target } from '../adapter/head.js';
import { HOLD } from '../head-results.js';
import type { HeadOptions } from '../head.js';
import { type ThreeCharacter, characterOf } from './character.js';
import { NORMALIZED_ROOT, describe } from './model.js';
import { matrixOf } from './presence.js';
import { VrmGaze } from './vrm-face.js';
import { type Gltf, keepVrm, restsIn } from './gltf.js';
import { type Vrm, characterOfVrm, characterOfVrmScene } from './vrm.js';

export type { Target } from '../adapter/head.js';
export { type HeadOptions, type Interest, Interests, type Mode } from '../head.js';
export { type Gltf, keepVrm } from './gltf.js';
export type { Vrm } from './vrm.js';

const SIGHTS: Sights<Object3D> = {
  isNode: (target): target is Object3D => 'isObject3D' in target,
  matrix: matrixOf,
  cameraSign: (node) => ('isCamera' in node ? -1 : 0),
  projection: (camera) => (camera as Camera).projectionMatrix.elements,
  isShown,
  childCount: (node) => node.children.length,
  describe: (node) => ('isBone' in node ? undefined : describe(node)),
};

const everInScene = new WeakSet<Object3D>();

/** A node leaves the scene, too, with any node above it. */
function isShown(node: Object3D): boolean {
  let top = node;
  while (top.visible && top.parent) top = top.parent;
  if ('isScene' in top) everInScene.add(node);
  return top.visible && ('isScene' in top || !everInScene.has(node));
}

const gaze = new Float32Array(3);

/**
 * Turns a character's head toward a target. Call `update(dt)` in each frame, after the mixer's and
 * before a VRM's own.
 */
export class HeadLook extends NodeHead<Object3D> {
  readonly #root: Object3D;
  readonly #vrmGaze: VrmGaze | undefined;
  #isLeaving = false;

  /**
   * @param model What `GLTFLoader` gave, its scene, any other node above a skeleton, or a VRM.
   * @throws If the model has no head, or an option is unknown or out of range.
   */
  constructor(model: Object3D | Gltf | Vrm, target: Target<Object3D>, options: HeadOptions = {}) {
    const vrm = vrmOf(model);
    const character = vrm ? characterOfVrm(vrm) : characterIn(model);
    const indices = isGltf(model) ? model.parser.associations : undefined;
    super(
      { ...character, indexInFile: (node) => indices?.get(node)?.nodes },
      SIGHTS,
      target,
      options,
    );
    this.#root = character.root;
    this.#vrmGaze = vrm?.lookAt && new VrmGaze(vrm, vrm.lookAt);
  }

  override dispose(): void {
    this.#isLeaving = true;
    super.dispose();
  }

  /** A character may be taken out of the scene and put back, so it is never gone. */
  protected override watch(): void {
    this.#root.updateWorldMatrix(true, false);
    this.body.set(this.#root.matrixWorld.elements);
  }

  protected override writePose(): void {
    super.writePose();
    if (!this.#vrmGaze) return;
    gaze[0] = this.eyeYaw;
    gaze[1] = this.eyePitch;
    gaze[2] = this.numbers[HOLD];
    this.#vrmGaze.show(this.#isLeaving ? gaze.fill(0) : gaze);
    if (this.#vrmGaze.isOverruled)
      this.tellOnce('cannot turn the eyes while vrm.lookAt.target is set');
  }
}

function vrmOf(model: object): Vrm | undefined {
  if ('humanoid' in Object(model)) return model as Vrm;
  return isGltf(model) ? (model.userData as { vrm?: Vrm }).vrm : undefined;
}

function isGltf(model: object): model is Gltf {
  return 'parser' in Object(model);
}

function characterIn(model: object): ThreeCharacter {
  if (isGltf(model)) {
    keepVrm(model);
    return characterOf(model.scene, restsIn(model));
  }
  if (!SIGHTS.isNode(Object(model) as object)) {
    throw new TypeError('a head needs an Object3D, a glTF or a VRM, such as gltf.scene');
  }
  const normalized = (model as Object3D).getObjectByName(NORMALIZED_ROOT);
  return normalized?.parent
    ? characterOfVrmScene(normalized.parent, normalized)
    : characterOf(model as Object3D);
}
