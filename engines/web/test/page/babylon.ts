import * as B from '@babylonjs/core';
import '@babylonjs/loaders/glTF/2.0/index.js';
import { FightCamera, HeadLook } from 'rig-web/babylon';
import { Matrix4, Quaternion } from 'three';
import type { Character, Thing, World, WorldOptions } from './world.js';

interface Loaded {
  _internalMetadata?: { gltf?: { pointers: string[] } };
}

export function sceneOf({
  width = 1280,
  height = 720,
  isDrawn,
  isPrecise,
}: WorldOptions = {}): B.Scene {
  const size = { renderWidth: width, renderHeight: height, useHighPrecisionMatrix: isPrecise };
  const options = Object.assign(new B.NullEngineOptions(), size);
  return new B.Scene(
    isDrawn ? new B.Engine(document.querySelector('canvas')) : new B.NullEngine(options),
  );
}

export function render(scene: B.Scene, dt: number): void {
  scene.getEngine().getDeltaTime = () => dt * 1000;
  scene.render();
}

export function load(url: string, scene: B.Scene): Promise<B.ISceneLoaderAsyncResult> {
  const pluginExtension = url.endsWith('.gltf') ? '.gltf' : '.glb';
  return B.ImportMeshAsync(url, scene, {
    pluginExtension,
    pluginOptions: { gltf: { skipMaterials: true } },
  });
}

export class BabylonWorld implements World {
  readonly hand: number;
  readonly #scene: B.Scene;
  readonly #camera: B.FreeCamera;
  readonly #nodes = new Map<Thing | undefined, B.TransformNode>();

  constructor(isRightHanded: boolean, options: WorldOptions) {
    this.hand = isRightHanded ? 1 : -1;
    this.#scene = sceneOf(options);
    this.#scene.useRightHandedSystem = isRightHanded;
    this.#camera = new B.FreeCamera('camera', B.Vector3.Zero(), this.#scene);
  }

  marker(color?: 'red' | 'blue'): Thing {
    const node = new B.TransformNode('marker', this.#scene);
    if (color) {
      const body = B.MeshBuilder.CreateCylinder(color, { height: 1.8, diameter: 0.6 }, this.#scene);
      const emissiveColor = color === 'red' ? B.Color3.Red() : B.Color3.Blue();
      body.material = Object.assign(new B.StandardMaterial(color, this.#scene), { emissiveColor });
      [body.parent, body.position.y] = [node, 0.9];
    }
    return this.#thing(node);
  }

  async load(url: string): Promise<Character> {
    const { meshes, transformNodes, animationGroups: clips } = await load(url, this.#scene);
    const player = new B.TransformNode('player', this.#scene);
    meshes[0].parent = player;
    // The loader mirrors x, and this world mirrors z.
    meshes[0].rotationQuaternion = B.Quaternion.Identity();
    const nodes = [...transformNodes, ...meshes];
    const rests = nodes.map(
      (it) =>
        [it.position.clone(), it.rotationQuaternion?.clone() ?? null, it.scaling.clone()] as const,
    );
    const morphed = meshes.find((mesh) => mesh.morphTargetManager);
    let playing: B.AnimationGroup | undefined;
    let looks = 0;
    return Object.assign(this.#thing(player), {
      play(clip) {
        for (const group of clips) group.stop();
        rests.forEach(([position, rotation, scaling], index) => {
          const copies = { position: position.clone(), scaling: scaling.clone() };
          Object.assign(nodes[index], copies, { rotationQuaternion: rotation?.clone() ?? null });
        });
        playing = clip === undefined ? undefined : clips[clip].start(true).pause();
      },
      seek: (seconds) => void playing?.goToFrame((seconds * 60) % (playing.to || 1)),
      // Each of the nodes that a game might give, in turn.
      look: (options, target) => {
        const roots = [meshes[0], player, meshes.find((mesh) => mesh.skeleton) ?? player];
        return new HeadLook(roots[looks++ % 3], this.#nodes.get(target) ?? this.#camera, options);
      },
      matrix: (index) => {
        const isIt = (it: unknown): boolean =>
          !!(it as Loaded)._internalMetadata?.gltf?.pointers.includes(`/nodes/${index}`);
        return this.#mirror().multiply(
          new Matrix4().fromArray(nodes.filter(isIt)[0].computeWorldMatrix(true).m),
        );
      },
      morph(weight) {
        const target = morphed?.morphTargetManager?.getTarget(0);
        return target ? (target.influence = weight ?? target.influence) : NaN;
      },
    } satisfies Omit<Character, keyof Thing>);
  }

  fight: World['fight'] = (one, two, options) => {
    const [first, second] = [one, two].flatMap((thing) => this.#nodes.get(thing) ?? []);
    return new FightCamera(this.#camera, first, second, options);
  };

  aimCamera: World['aimCamera'] = (eye, at) => {
    this.#camera.position.set(eye.x, eye.y, this.hand * eye.z);
    this.#camera.setTarget(new B.Vector3(at.x, at.y, this.hand * at.z));
  };

  camera: World['camera'] = () => {
    const view = new Matrix4().fromArray(this.#scene.getViewMatrix().m);
    const fovY = 2 * Math.atan(1 / this.#scene.getProjectionMatrix().m[5]);
    return { matrix: this.#mirror().multiply(view.invert()).multiply(this.#mirror()), fovY };
  };

  frame(dt: number): void {
    render(this.#scene, dt);
  }

  #mirror(): Matrix4 {
    return new Matrix4().makeScale(1, 1, this.hand);
  }

  #thing(node: B.TransformNode): Thing {
    const thing: Thing = {
      place: ({ x, y, z }, turn = new Quaternion()) => {
        node.position.set(x, y, this.hand * z);
        node.rotationQuaternion = new B.Quaternion(
          this.hand * turn.x,
          this.hand * turn.y,
          turn.z,
          turn.w,
        );
      },
      remove: () => node.dispose(),
    };
    this.#nodes.set(thing, node);
    return thing;
  }
}
