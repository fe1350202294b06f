import { type VRM, VRMLoaderPlugin } from '@pixiv/three-vrm';
import type { Fight, Head } from 'rig-web';
import { FightCamera, HeadLook } from 'rig-web/three';
import * as T from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Character, Thing, World, WorldOptions } from './world.js';

export class ThreeWorld implements World {
  readonly hand = 1;
  readonly vrms: VRM[] = [];
  readonly #loader = new GLTFLoader();
  readonly #scene = new T.Scene();
  readonly #camera: T.PerspectiveCamera;
  readonly #renderer?: T.WebGLRenderer;
  readonly #nodes = new Map<Thing | undefined, T.Object3D>();
  readonly #fights: Fight[] = [];
  readonly #looks = new Set<Pick<Head, 'update'>>();

  constructor(
    readsVrm: boolean,
    { width = 1280, height = 720, isDrawn }: WorldOptions,
    readonly givesGltf = false,
  ) {
    this.#camera = new T.PerspectiveCamera(50, width / height);
    if (readsVrm) this.#loader.register((parser) => new VRMLoaderPlugin(parser));
    if (isDrawn)
      this.#renderer = new T.WebGLRenderer({
        canvas: document.querySelector('canvas') ?? undefined,
      });
    this.#renderer?.setSize(width, height, false);
  }

  marker(color?: 'red' | 'blue'): Thing {
    const shape = new T.CylinderGeometry(0.3, 0.3, 1.8).translate(0, 0.9, 0);
    return this.#thing(
      color ? new T.Mesh(shape, new T.MeshBasicMaterial({ color })) : new T.Object3D(),
    );
  }

  async load(url: string): Promise<Character> {
    const gltf = await this.#loader.loadAsync(url);
    const { scene, animations, parser, userData } = gltf;
    const vrm = userData.vrm as VRM | undefined;
    if (vrm) this.vrms.push(vrm);
    const nodes = (await parser.getDependencies('node')) as T.Object3D[];
    const mixer = new T.AnimationMixer(scene);
    const morphed = scene.getObjectsByProperty('isMesh', true) as T.Mesh[];
    const weights = morphed.find((mesh) => mesh.morphTargetInfluences)?.morphTargetInfluences ?? [];
    return Object.assign(this.#thing(scene), {
      play(clip) {
        mixer.stopAllAction();
        if (clip !== undefined) mixer.clipAction(animations[clip]).play();
      },
      seek: (seconds) => void mixer.setTime(seconds),
      look: (options, target) => {
        const model = vrm ?? (this.givesGltf ? gltf : scene);
        const look = new HeadLook(model, this.#nodes.get(target) ?? this.#camera, options);
        this.#looks.add(options.crowd ?? look);
        return look;
      },
      matrix: (index) => nodes[index].matrixWorld.clone(),
      morph: (weight) => (weights[0] = weight ?? weights[0]),
    } satisfies Omit<Character, keyof Thing>);
  }

  fight: World['fight'] = (one, two, options) => {
    const [first, second] = [one, two].flatMap((thing) => this.#nodes.get(thing) ?? []);
    // A camera may ride on something.
    const dolly = new T.Group().translateX(3).rotateY(1).add(this.#camera);
    this.#scene.add(dolly);
    this.#fights.push(new FightCamera(this.#camera, first, second, options));
    return this.#fights[this.#fights.length - 1];
  };

  aimCamera: World['aimCamera'] = (eye, at) => {
    this.#camera.position.copy(eye);
    this.#camera.lookAt(at);
  };

  camera: World['camera'] = () => ({
    matrix: this.#camera.matrixWorldInverse.clone().invert(),
    fovY: 2 * Math.atan(1 / this.#camera.projectionMatrix.elements[5]),
  });

  frame(dt: number): void {
    for (const updated of [...this.#fights, ...this.#looks, ...this.vrms]) updated.update(dt);
    this.#scene.updateMatrixWorld();
    this.#renderer?.render(this.#scene, this.#camera);
  }

  #thing(node: T.Object3D): Thing {
    const thing: Thing = {
      place(position, turn = new T.Quaternion()) {
        node.position.copy(position);
        node.quaternion.copy(turn);
      },
      remove: () => node.removeFromParent(),
    };
    this.#scene.add(node);
    this.#nodes.set(thing, node);
    return thing;
  }
}
