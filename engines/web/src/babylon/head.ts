// The head tracker in Babylon.js.

import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { NodeHead, type Sights, type Target } from '../adapter/head.js';
import type { HeadOptions, Lod, Viewer } from '../head.js';
import { characterOf } from './character.js';
import { ClipGuard, type Guarded } from './clips.js';
import { describe } from './model.js';
import { schedule, unschedule } from './schedule.js';
import { worldOf } from './world.js';

export type { Target } from '../adapter/head.js';
export { type Interest, Interests, type Mode } from '../head.js';
export { keepVrm } from './vrm-file.js';

export interface HeadLookOptions extends HeadOptions {
  /** Whether the game calls `update` itself, on the head or on its crowd. */
  manual?: boolean;
}

const SIGHTS: Sights<Node> = {
  isNode: (target): target is Node => 'getWorldMatrix' in target,
  matrix: (node) => (node.isDisposed() ? undefined : node.computeWorldMatrix(true).m),
  cameraSign(node) {
    if (!('getViewMatrix' in node)) return 0;
    return node.getScene().useRightHandedSystem ? -1 : 1;
  },
  projection: (camera) => (camera as Camera).getProjectionMatrix().m,
  isShown: (node) => node.isEnabled(),
  // Each public way to its children makes an array.
  childCount: (node) => (node as unknown as { _children: Node[] | null })._children?.length ?? 0,
  describe: (node) => (isTransform(node) && !isJoint(node) ? describe(node) : undefined),
};

function isTransform(node: Node): node is TransformNode {
  return 'getChildTransformNodes' in Object(node);
}

function isJoint(node: TransformNode): boolean {
  const { skeletons } = node.getScene();
  return skeletons.some(({ bones }) => bones.some((bone) => bone.getTransformNode() === node));
}

/** Turns a character's head toward a target, in each frame of its scene. */
export class HeadLook extends NodeHead<Node> {
  readonly #scene: Scene;
  readonly #guard: ClipGuard;
  readonly #guarded: Guarded;
  readonly #isManual: boolean;
  readonly #root: TransformNode;
  readonly #isMirrored: boolean;
  readonly #stopListening: (() => void)[];
  #hasLostNode = false;

  /**
   * @param model The first mesh of an import, a node above that, or any mesh with a skeleton.
   * @throws If the model has no head, or an option is unknown or out of range.
   */
  constructor(
    model: TransformNode,
    target: Target<Node>,
    { manual = false, ...options }: HeadLookOptions = {},
  ) {
    if (!isTransform(model) || model.isDisposed()) {
      throw new TypeError('a head needs a node that is not disposed, such as meshes[0]');
    }
    const character = characterOf(model);
    super(character, SIGHTS, target, options);
    const { root, isMirrored, tree, overlays } = character;
    [this.#scene, this.#isManual] = [model.getScene(), manual];
    [this.#root, this.#isMirrored] = [root, isMirrored];
    this.#guard = ClipGuard.of(this.#scene);
    this.#guarded = this.#guard.add(overlays, manual);
    this.#stopListening = [0, ...this.joints].map((joint) => {
      const { onDisposeObservable } = tree.nodes[joint];
      const observer = onDisposeObservable.add(() => (this.#hasLostNode = true));
      return () => onDisposeObservable.remove(observer);
    });
    if (!manual) schedule(this.#scene, 'heads', options.crowd ?? this);
  }

  override dispose(): void {
    if (this.isDisposed) return;
    unschedule(this.#scene, 'heads', this);
    this.#guard.mendNew(true);
    this.#guard.remove(this.#guarded);
    for (const stop of this.#stopListening) stop();
    super.dispose();
  }

  protected override watch(): void {
    if (this.#hasLostNode) {
      this.dispose();
      this.tell('is disposed, as its character has been disposed');
      return;
    }
    if (this.#isManual) this.#guard.mendNew(false);
    const { body } = this;
    const world = worldOf(this.#root);
    for (let index = 0; index < 16; index++) body[index] = world[index];
    for (let index = 0; this.#isMirrored && index < 3; index++) body[index] = -body[index];
  }

  /** @internal Of several active cameras, any may be the one that draws it. */
  protected override viewer(lod: Lod): Viewer | undefined {
    if (lod !== true) return super.viewer(lod);
    const { activeCamera, activeCameras } = this.#scene;
    const camera = activeCameras?.length
      ? activeCameras.length === 1 && activeCameras[0]
      : activeCamera;
    return camera ? super.viewer(camera) : undefined;
  }

  /** @internal */
  protected override followTarget(): void {
    super.followTarget();
    const { target } = this;
    if (!this.isClassic || !('alpha' in Object(target))) return;
    // The original starts a new ease whenever its angles change, so they must not pick up rounding.
    const { alpha, beta } = target as ArcRotateCamera;
    const { forward } = this.aim;
    forward.x = -Math.cos(alpha) * Math.sin(beta);
    forward.y = -Math.cos(beta);
    forward.z = -Math.sin(alpha) * Math.sin(beta);
  }

  protected override writePose(): void {
    if (this.#isManual || !this.isSuperseded) super.writePose();
    else this.tellOnce('gives way to a newer HeadLook on the same model');
    this.#guarded.written();
  }
}
