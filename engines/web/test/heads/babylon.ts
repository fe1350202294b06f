import * as B from '@babylonjs/core';
import { registerGLTFExtension } from '@babylonjs/loaders/glTF/2.0/index.js';
import { GLTFLoaderAnimationStartMode } from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { HeadLook, keepVrm } from 'rig-web/babylon';
import { Matrix4, Quaternion } from 'three';
import { render } from '../page/babylon.js';
import type { Actor, Order, Stage, Thing } from './stage.js';

B.Logger.LogLevels = B.Logger.ErrorLogLevel;
registerGLTFExtension('keepVrm', false, keepVrm);

function start(group: B.AnimationGroup, weight: number, blends = false): void {
  [group.stop().enableBlending, group.blendingSpeed, group.weight] = [blends, 0.05, weight];
  group.start(true);
}

const ORDERS: Record<Order, (group: B.AnimationGroup) => unknown> = {
  play: (group) => start(group, -1),
  fadeIn: (group) => start(group, -1, true),
  fadeOut: (group) => (group.weight = 0.1),
  half: (group) => start(group, 0.4),
  add: (group) => start(group, 0.5),
  pause: (group) => (group.isPlaying ? group.pause() : group.isStarted && group.restart()),
  stop: (group) => group.stop(),
  reset: (group) => group.reset().stop(),
};

export class BabylonStage implements Stage {
  readonly scene: B.Scene;
  readonly camera: B.FreeCamera;
  readonly #hand: number;

  /** A wide one has 64-bit matrices, as Babylon.js needs far from the origin. */
  constructor(isRightHanded: boolean, isWide = false) {
    const options = { useHighPrecisionMatrix: isWide };
    this.scene = new B.Scene(new B.NullEngine(Object.assign(new B.NullEngineOptions(), options)));
    this.#hand = isRightHanded ? 1 : -1;
    this.scene.useRightHandedSystem = isRightHanded;
    this.scene.useConstantAnimationDeltaTime = true;
    this.camera = new B.FreeCamera('camera', B.Vector3.Zero(), this.scene);
    this.camera.fov = Math.PI / 4;
  }

  vector = ([x, y, z]: number[]): B.Vector3 => new B.Vector3(x, y, this.#hand * z);
  xyz: Stage['xyz'] = (it) => (it ? [it.x, it.y, this.#hand * it.z] : [NaN, NaN, NaN]);

  aimCamera: Stage['aimCamera'] = (eye, at) => {
    this.camera.position = this.vector(eye);
    this.camera.setTarget(this.vector(at));
  };

  marker(): Thing {
    return this.#thing(new B.TransformNode('marker', this.scene));
  }

  async load(glb: Uint8Array): Promise<Actor> {
    const container = await B.LoadAssetContainerAsync(glb, this.scene, {
      pluginExtension: '.glb',
      pluginOptions: {
        gltf: { skipMaterials: true, animationStartMode: GLTFLoaderAnimationStartMode.NONE },
      },
    });
    container.addAllToScene();
    return this.#actor(container, container.meshes[0], container.animationGroups);
  }

  frame(dt = 0.016, between?: () => void): void {
    this.scene.useConstantAnimationDeltaTime = dt === 0.016;
    if (between) this.scene.onBeforeRenderObservable.addOnce(between);
    render(this.scene, dt);
  }

  #actor(container: B.AssetContainer, root: B.TransformNode, clips: B.AnimationGroup[]): Actor {
    // The loader mirrors x, and this stage mirrors z.
    [root.position, root.rotationQuaternion] = [B.Vector3.Zero(), B.Quaternion.Identity()];
    const meshes = root.getChildMeshes().filter((mesh) => mesh.skeleton);
    const manager = meshes.find((mesh) => mesh.morphTargetManager)?.morphTargetManager;
    const lid = manager?.getTarget(0);
    const wink = new B.Animation('wink', 'influence', 60, B.Animation.ANIMATIONTYPE_FLOAT);
    wink.setKeys([0, 1].map((at) => ({ frame: 60 * at, value: 0.6 * at })));
    const all = [...clips, new B.AnimationGroup('wink', this.scene)];
    if (lid) all[clips.length].addTargetedAnimation(wink, lid);
    const named = (name: string): B.AnimationGroup => all.filter((it) => it.name === name)[0];
    const additives: Partial<Record<string, B.AnimationGroup>> = {};
    const additive = (name: string): B.AnimationGroup =>
      (additives[name] ??= B.AnimationGroup.MakeAnimationAdditive(named(name), {
        cloneOriginalAnimationGroup: true,
        cloneOriginalAnimation: true,
      }));
    const joint = (name: string): B.TransformNode =>
      root.getChildTransformNodes(false, (it) => it.name.replace('Clone of ', '') === name)[0];
    const player = this.marker();
    player.add(this.#thing(root));
    return Object.assign(player, {
      body: meshes[0],
      look: (target, options) => new HeadLook(root, target as B.Node, options),
      turn: (name) => new Quaternion(...(joint(name).rotationQuaternion?.asArray() ?? [])),
      setTurn: (name, turn) => void (joint(name).rotationQuaternion = new B.Quaternion(...turn)),
      position: (name) => joint(name).position.asArray(),
      setPlace: (name, position) => void (joint(name).position = B.Vector3.FromArray(position)),
      matrix: (name) =>
        new Matrix4()
          .makeScale(1, 1, this.#hand)
          .multiply(new Matrix4().fromArray(joint(name).computeWorldMatrix(true).m)),
      morph(weight, at = 0) {
        const target = manager?.getTarget(at);
        return target ? (target.influence = weight ?? target.influence) : NaN;
      },
      order: (order, clip) => void ORDERS[order](order === 'add' ? additive(clip) : named(clip)),
      seek(clip, seconds) {
        const group = named(clip);
        (group.isStarted ? group : group.start(true).pause()).goToFrame((seconds * 60) % group.to);
      },
      clone: () => {
        // It copies only what has no parent.
        const { parent } = root;
        root.parent = null;
        const [copy] = container.instantiateModelsToScene().rootNodes;
        root.parent = parent;
        return this.#actor(container, copy as B.TransformNode, []);
      },
    } satisfies Omit<Actor, keyof Thing>);
  }

  #thing(node: B.TransformNode): Thing {
    return {
      node,
      place: (position, { x, y, z, w } = new Quaternion()) => {
        node.position = this.vector(position);
        node.rotationQuaternion = new B.Quaternion(this.#hand * x, this.#hand * y, z, w);
      },
      setShown: (isShown) => node.setEnabled(isShown),
      add: (child) => void ((child.node as B.Node).parent = node),
    };
  }
}
