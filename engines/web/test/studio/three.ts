import type { Fight } from 'rig-web';
import { FightCamera } from 'rig-web/three';
import { DebugLines } from 'rig-web/three/lines';
import * as T from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import {
  type Actor,
  BEHIND,
  type Filming,
  GREEN_SHADER,
  IN_FRONT,
  type Options,
  type Point,
  type Prop,
  SLAB,
  type Screen,
  type Studio,
  VERTEX_SHADER,
  dottedCharacter,
} from './studio.js';

const nodeOf = (prop: Prop): T.Object3D => prop.node as T.Object3D;

export class ThreeStudio implements Studio {
  readonly hand = 1;
  readonly fighters: [Prop, Prop];
  readonly #scene = new T.Scene();
  readonly #camera: T.PerspectiveCamera;
  readonly #renderer?: T.WebGLRenderer;
  readonly #green = new T.MeshBasicMaterial({ color: 0x00ff00 });
  readonly #fights: Fight[] = [];
  readonly #rays = new T.Raycaster();

  constructor({ width = 1280, height = 720, isDrawn }: Screen) {
    this.#camera = new T.PerspectiveCamera(50, width / height);
    const canvas = document.querySelector('canvas') ?? undefined;
    if (isDrawn) this.#renderer = new T.WebGLRenderer({ canvas });
    this.#renderer?.setSize(width, height, false);
    const shape = new T.CylinderGeometry(0.3, 0.3, 1.8).translate(0, 0.9, 0);
    const fighter = (color: string, x: number): Prop =>
      this.#prop(new T.Mesh(shape, new T.MeshBasicMaterial({ color }))).place([x, 0, 0]);
    this.fighters = [fighter('red', -1), fighter('blue', 1)];
    this.#scene.add(new T.AmbientLight(0xffffff, 3));
  }

  get planes(): readonly [number, number] {
    return [this.#camera.near, this.#camera.far];
  }

  set planes([near, far]) {
    Object.assign(this.#camera, { near, far });
  }

  empty(): Prop {
    return this.#prop(new T.Group());
  }

  box(name: string, size: Point): Prop {
    return this.#prop(Object.assign(new T.Mesh(new T.BoxGeometry(...size), this.#green), { name }));
  }

  level(cells: number): Prop {
    const floor = new T.PlaneGeometry(40, 40, cells, cells).rotateX(-Math.PI / 2);
    const whole = mergeGeometries([floor, new T.BoxGeometry(8, 4, 0.2).translate(0, 2, 3)]);
    return this.#prop(Object.assign(new T.Mesh(whole, this.#green), { name: 'level' }));
  }

  async actor(isCopy = false): Promise<Actor> {
    const loader = new GLTFLoader();
    const model = isCopy
      ? clone((await loader.parseAsync(await dottedCharacter(), '')).scene)
      : (await loader.loadAsync('character.glb')).scene;
    const find = (name: string): T.Object3D =>
      model.getObjectByName(name.replace('.', '')) ?? model;
    const rest = find('hips').position.clone();
    return Object.assign(this.#prop(model), {
      moveHips: (by: Point) =>
        void find('hips')
          .position.set(...by)
          .add(rest),
      joint: (name: string) => find(name).getWorldPosition(new T.Vector3()).toArray(),
    });
  }

  film({ manual, ...options }: Options = {}, [one, two]: readonly Prop[] = this.fighters): Filming {
    const fight = new FightCamera(this.#camera, nodeOf(one), nodeOf(two), options);
    if (!manual) this.#fights.push(fight);
    return fight;
  }

  frame(dt: number): void {
    for (const fight of this.#fights) fight.update(dt);
    this.#renderer?.render(this.#scene, this.#camera);
  }

  camera: Studio['camera'] = () => ({
    world: this.#camera.matrixWorldInverse.clone().invert(),
    projection: this.#camera.projectionMatrix,
  });

  inventory(): string {
    const meshes = this.#scene.getObjectsByProperty('isMesh', true) as T.InstancedMesh[];
    const listed = (it: T.Material): unknown => [it.uuid, it.version, Object.keys(it), it.toJSON()];
    return JSON.stringify(
      meshes.map((it) => [it.instanceMatrix, [it.material].flat().map(listed)]),
    );
  }

  drawLines(fight: Fight): void {
    const lines = new DebugLines();
    this.#scene.add(lines);
    lines.draw(fight);
  }

  castRay(from: Point, to: Point): number {
    const { ray } = this.#rays;
    const path = ray.direction.set(...to).sub(ray.origin.set(...from));
    this.#rays.far = path.length();
    path.normalize();
    return this.#rays.intersectObject(this.#scene).length;
  }

  readonly blockers = {
    shared: () => this.#pair(this.#green),
    multiMaterial: () => this.#pair(Array.from({ length: 6 }, () => this.#green)),
    lit: () => this.#pair(new T.MeshStandardMaterial({ color: 0x00ff00, side: T.DoubleSide })),
    alphaTested: () => this.#pair(new T.MeshBasicMaterial({ color: 0x00ff00, alphaTest: 0.5 })),
    shader: () => {
      const vertexShader = VERTEX_SHADER('projectionMatrix * modelViewMatrix');
      this.#pair(new T.ShaderMaterial({ vertexShader, fragmentShader: GREEN_SHADER }));
    },
    plane: () => this.#pair(this.#green, new T.PlaneGeometry(...SLAB.slice(0, 2))),
    mirroredPlane: () => this.blockers.plane().forEach((it) => (it.scale.x = -1)),
    instanced: () => {
      const mesh = new T.InstancedMesh(new T.BoxGeometry(...SLAB), this.#green, 2);
      [BEHIND, IN_FRONT].forEach((at, id) =>
        mesh.setMatrixAt(id, new T.Matrix4().setPosition(...at)),
      );
      this.#scene.add(mesh);
    },
    batched: () => {
      const mesh = new T.BatchedMesh(2, 100, 100, this.#green);
      mesh.addGeometry(new T.BoxGeometry(0.01, 0.01, 0.01));
      const shape = mesh.addGeometry(new T.BoxGeometry(...SLAB));
      for (const at of [BEHIND, IN_FRONT]) {
        mesh.setMatrixAt(mesh.addInstance(shape), new T.Matrix4().setPosition(...at));
      }
      this.#scene.add(mesh);
    },
  };

  readonly bystanders = {
    invisible: () => this.#pair(this.#green).forEach((it) => (it.visible = false)),
    invisibleParent: () =>
      (this.#scene
        .add(new T.Group().add(...this.#pair(this.#green)))
        .children.reverse()[0].visible = false),
    invisibleMaterial: () => this.#pair(new T.MeshBasicMaterial({ visible: false })),
    clear: () => this.#pair(new T.MeshBasicMaterial({ transparent: true, opacity: 0 })),
    otherLayer: () => this.#pair(this.#green).forEach((it) => it.layers.set(3)),
    turnedAway: () => this.blockers.plane().forEach((it) => it.rotateY(Math.PI)),
    skyDome: () =>
      this.#pair(new T.MeshBasicMaterial({ side: T.BackSide }), new T.SphereGeometry(80)),
    inwardRoom: () => {
      const walls = new T.BoxGeometry(8, 9, 6).translate(0, 3, 0);
      this.#scene.add(new T.Mesh(walls, new T.MeshBasicMaterial({ side: T.BackSide })));
    },
    onTheCamera: () => {
      const visor = new T.Mesh(new T.BoxGeometry(1, 1, 0.1).translate(0, 0, -1), this.#green);
      this.#scene.add(this.#camera.add(visor));
    },
  };

  readonly lenses = {
    plain: () => undefined,
    zoom: () => (this.#camera.zoom = 3),
    filmOffset: () => (this.#camera.filmOffset = 14),
    viewOffset: () => this.#camera.setViewOffset(1920, 1080, 1000, 100, 700, 600),
    shiftedView: () => this.#camera.setViewOffset(1280, 720, -400, 200, 1280, 720),
    ownMatrix: () => (this.#camera.matrixAutoUpdate = false),
    ownWorldMatrix: () => (this.#camera.matrixWorldAutoUpdate = false),
    parent: () =>
      this.#scene.add(new T.Group().translateX(3).rotateY(1).rotateX(0.4).add(this.#camera)),
  };

  #pair(
    material: T.Material | T.Material[],
    shape: T.BufferGeometry = new T.BoxGeometry(...SLAB),
  ): T.Object3D[] {
    return [IN_FRONT, BEHIND].map((at) =>
      nodeOf(this.#prop(new T.Mesh(shape, material)).place(at)),
    );
  }

  #prop(node: T.Object3D): Prop {
    this.#scene.add(node);
    const prop: Prop = {
      node,
      place: (at) => (node.position.set(...at), prop),
      putUnder: (parent) => (nodeOf(parent).add(node), prop),
      remove: () => node.removeFromParent(),
    };
    return prop;
  }
}
