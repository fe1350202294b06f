import type { Head } from 'rig-web';
import { type Gltf, HeadLook, keepVrm } from 'rig-web/three';
import * as T from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { Actor, Order, Stage, Thing } from './stage.js';

const ORDERS: Record<Order, (action: T.AnimationAction) => unknown> = {
  play: (action) => action.reset().setEffectiveWeight(1).play(),
  fadeIn: (action) => action.reset().fadeIn(0.3).play(),
  fadeOut: (action) => action.fadeOut(0.3),
  half: (action) => action.reset().setEffectiveWeight(0.4).play(),
  add: (action) => action.reset().setEffectiveWeight(0.5).play(),
  pause: (action) => (action.paused = !action.paused),
  stop: (action) => action.stop(),
  reset: (action) => action.getMixer().stopAllAction(),
};

export class ThreeStage implements Stage {
  readonly camera = new T.PerspectiveCamera(45, 16 / 9);
  readonly scene = new T.Scene();
  readonly #mixers: T.AnimationMixer[] = [];
  readonly #looks = new Set<Pick<Head, 'update'>>();

  vector: Stage['vector'] = (xyz) => new T.Vector3(...xyz);
  xyz: Stage['xyz'] = (it) => (it ? [it.x, it.y, it.z] : [NaN, NaN, NaN]);

  aimCamera: Stage['aimCamera'] = (eye, at) => {
    this.camera.position.set(...eye);
    this.camera.lookAt(...at);
  };

  marker(): Thing {
    return this.#thing(new T.Object3D());
  }

  async load(glb: Uint8Array): Promise<Actor> {
    const gltf = await new GLTFLoader().parseAsync(glb.slice().buffer, '');
    keepVrm(gltf);
    return this.#actor(gltf.scene, gltf.animations, gltf);
  }

  frame(dt = 0.016, between?: () => void): void {
    for (const mixer of this.#mixers) mixer.update(dt);
    between?.();
    for (const look of this.#looks) look.update(dt);
    this.scene.updateMatrixWorld();
  }

  #actor(root: T.Object3D, clips: T.AnimationClip[], gltf?: Gltf): Actor {
    const meshes = root.getObjectsByProperty('isMesh', true) as T.Mesh[];
    const face = meshes.find((mesh) => mesh.morphTargetInfluences) ?? meshes[0];
    const wink = new T.NumberKeyframeTrack(`${face.uuid}.morphTargetInfluences`, [0, 1], [0, 0.6]);
    const all = [...clips, new T.AnimationClip('wink', 1, [wink])];
    const additives = all.map((clip) => T.AnimationUtils.makeClipAdditive(clip.clone()));
    const mixer = new T.AnimationMixer(root);
    this.#mixers.push(mixer);
    const action = (name: string, among = all): T.AnimationAction =>
      mixer.clipAction(among[all.findIndex((clip) => clip.name === name)]);
    const joint = (name: string): T.Object3D =>
      root.getObjectsByProperty('isBone', true).filter((bone) => bone.userData.name === name)[0];
    const weights = face.morphTargetInfluences ?? [];
    return Object.assign(this.#thing(root), {
      body: meshes[0],
      look: (target, { manual, ...options } = {}) => {
        // Only the whole file knows the indices of its nodes.
        const model = typeof options.rig?.head === 'number' ? (gltf ?? root) : root;
        const look = new HeadLook(model, target as T.Object3D, options);
        if (!manual) this.#looks.add(options.crowd ?? look);
        return look;
      },
      turn: (name) => joint(name).quaternion.clone(),
      setTurn: (name, turn) => void joint(name).quaternion.copy(turn),
      position: (name) => joint(name).position.toArray(),
      setPlace: (name, position) => void joint(name).position.fromArray(position),
      matrix: (name) => joint(name).matrixWorld.clone(),
      morph: (weight, at = 0) => (weights[at] = weight ?? weights[at]),
      order: (order, clip) => void ORDERS[order](action(clip, order === 'add' ? additives : all)),
      seek(clip, seconds) {
        const playing = action(clip).play();
        [playing.time, playing.paused] = [seconds % playing.getClip().duration, true];
      },
      clone: () => this.#actor(clone(root), []),
    } satisfies Omit<Actor, keyof Thing>);
  }

  #thing(node: T.Object3D): Thing {
    this.scene.add(node);
    return {
      node,
      place(position, turn = new T.Quaternion()) {
        node.position.set(...position);
        node.quaternion.copy(turn);
      },
      setShown: (isShown) => void (node.visible = isShown),
      add: (child) => void node.add(child.node as T.Object3D),
    };
  }
}
