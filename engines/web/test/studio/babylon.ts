import * as B from '@babylonjs/core';
import '@babylonjs/loaders/glTF/2.0/index.js';
import type { Fight } from 'rig-web';
import { FightCamera } from 'rig-web/babylon';
import { DebugLines } from 'rig-web/babylon/lines';
import { Matrix4 } from 'three';
import { render, sceneOf } from '../page/babylon.js';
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

const nodeOf = (prop: Prop): B.Mesh => prop.node as B.Mesh;

export class BabylonStudio implements Studio {
  readonly hand: number;
  readonly fighters: [Prop, Prop];
  readonly scene: B.Scene;
  readonly #camera: B.FreeCamera;
  readonly #green: B.Material;

  constructor(isRightHanded: boolean, screen: Screen) {
    this.hand = isRightHanded ? 1 : -1;
    this.scene = sceneOf(screen);
    if (screen.isDrawn) this.scene.getEngine().setSize(screen.width ?? 1280, screen.height ?? 720);
    this.scene.useRightHandedSystem = isRightHanded;
    this.scene.clearColor.set(0, 0, 0, 1);
    this.#camera = new B.FreeCamera('camera', B.Vector3.Zero());
    this.#green = plain(B.Color3.Green());
    const fighter = (color: B.Color3, x: number): Prop => {
      const body = B.CreateCylinder('fighter', { height: 1.8, diameter: 0.6 });
      body.bakeTransformIntoVertices(B.Matrix.Translation(0, 0.9, 0)).material = plain(color);
      return this.#prop(body).place([x, 0, 0]);
    };
    this.fighters = [fighter(B.Color3.Red(), -1), fighter(B.Color3.Blue(), 1)];
  }

  get planes(): readonly [number, number] {
    return [this.#camera.minZ, this.#camera.maxZ];
  }

  set planes([minZ, maxZ]) {
    Object.assign(this.#camera, { minZ, maxZ });
  }

  empty(): Prop {
    return this.#prop(new B.TransformNode('empty'));
  }

  box(name: string, [width, height, depth]: Point): Prop {
    const mesh = B.CreateBox(name, { width, height, depth });
    mesh.material = this.#green;
    return this.#prop(mesh);
  }

  level(subdivisions: number): Prop {
    const floor = B.CreateGround('floor', { width: 40, height: 40, subdivisions });
    const wall = nodeOf(this.box('wall', [8, 4, 0.2]).place([0, 2, 3]));
    const whole = B.Mesh.MergeMeshes([floor, wall], true, true) ?? floor;
    return this.#prop(Object.assign(whole, { name: 'level' }));
  }

  async actor(isCopy = false): Promise<Actor> {
    const source = isCopy ? new Uint8Array(await dottedCharacter()) : 'character.glb';
    const file = await B.LoadAssetContainerAsync(source, this.scene, { pluginExtension: '.glb' });
    for (const clip of file.animationGroups) clip.stop();
    if (!isCopy) file.addAllToScene();
    const [model] = (isCopy ? file.instantiateModelsToScene() : file).rootNodes;
    const root = (model.parent = new B.TransformNode('actor'));
    // Babylon culls a body by where it rests.
    for (const mesh of root.getChildMeshes()) mesh.alwaysSelectAsActiveMesh = true;
    const find = (name: string): B.TransformNode =>
      root.getChildTransformNodes().find((it) => it.name.replace('Clone of ', '') === name) ?? root;
    const rest = find('hips').computeWorldMatrix(true).getTranslation();
    return Object.assign(this.#prop(root), {
      moveHips: (by: Point) =>
        void find('hips').setAbsolutePosition(this.#vector(by).add(rest).add(root.position)),
      joint: (name: string): Point => {
        const { x, y, z } = find(name).computeWorldMatrix(true).getTranslation();
        return [x, y, this.hand * z];
      },
    });
  }

  film(options: Options = {}, [one, two]: readonly Prop[] = this.fighters): Filming {
    return new FightCamera(this.#camera, nodeOf(one), nodeOf(two), options);
  }

  frame(dt: number): void {
    render(this.scene, dt);
  }

  camera: Studio['camera'] = () => {
    const mirror = new Matrix4().makeScale(1, 1, this.hand);
    const view = new Matrix4().fromArray(this.#camera.getViewMatrix().m);
    return {
      world: view.invert().premultiply(mirror).multiply(mirror),
      projection: new Matrix4().fromArray(this.#camera.getProjectionMatrix().m).multiply(mirror),
    };
  };

  inventory(): string {
    const meshes = this.scene.meshes.map((it) => [
      it.name,
      it.visibility,
      it.layerMask,
      it.isVisible,
    ]);
    const materials = this.scene.materials.map((it): unknown => [
      Object.hasOwn(it, 'needAlphaBlendingForMesh'),
      it.alpha,
      it.transparencyMode,
    ]);
    return JSON.stringify([meshes, materials]);
  }

  drawLines(fight: Fight): void {
    new DebugLines(this.scene).draw(fight);
  }

  castRay(from: Point, to: Point): number {
    const ray = B.Ray.CreateNewFromTo(this.#vector(from), this.#vector(to));
    return this.scene.multiPickWithRay(ray)?.length ?? 0;
  }

  readonly blockers = {
    shared: () => this.#pair(this.#green),
    multiMaterial: () => {
      const both = new B.MultiMaterial('both');
      both.subMaterials = [opaque(), this.#green];
      for (const mesh of this.#pair(both)) {
        mesh.subMeshes = [];
        for (const half of [0, 1]) B.SubMesh.CreateFromIndices(half, 18 * half, 18, mesh);
      }
    },
    fromGltf: () => this.#pair(opaque()),
    frozen: () => {
      const material = opaque();
      for (const mesh of this.#pair(material)) mesh.freezeWorldMatrix();
      material.freeze();
    },
    shader: () => {
      const declared = 'attribute vec3 position; uniform mat4 worldViewProjection;\n';
      const vertexSource = declared + VERTEX_SHADER('worldViewProjection');
      this.#pair(
        new B.ShaderMaterial('own', this.scene, { vertexSource, fragmentSource: GREEN_SHADER }),
      );
    },
    plane: (): B.Mesh[] =>
      this.#pair(this.#green, () => {
        const plane = B.CreatePlane('plane', { width: SLAB[0], height: SLAB[1] });
        // It faces -Z in either hand.
        plane.rotation.y = this.hand > 0 ? Math.PI : 0;
        return plane;
      }),
    mirroredPlane: () => this.blockers.plane().forEach((it) => (it.scaling.x = -1)),
    instance: () => this.#prop(this.#slab(BEHIND).createInstance('instance')).place(IN_FRONT),
    source: () => this.#prop(this.#slab(IN_FRONT).createInstance('instance')).place(BEHIND),
    thin: () => {
      const places = [BEHIND, IN_FRONT].flatMap(([x, y, z]) => [
        ...B.Matrix.Translation(x, y, this.hand * z).asArray(),
      ]);
      this.#slab([0, 0, 0]).thinInstanceSetBuffer('matrix', new Float32Array(places), 16, true);
    },
  };

  readonly bystanders = {
    invisible: () => (this.#slab(IN_FRONT).isVisible = false),
    disabled: () => this.#slab(IN_FRONT).setEnabled(false),
    noVisibility: () => (this.#slab(IN_FRONT).visibility = 0),
    clear: () => this.#pair(Object.assign(plain(B.Color3.Green()), { alpha: 0 })),
    otherLayer: () => (this.#slab(IN_FRONT).layerMask = 0x10000000),
    turnedAway: () => this.blockers.plane().forEach((it) => (it.rotation.y += Math.PI)),
    skyBox: () => (B.CreateBox('sky', { size: 4 }).infiniteDistance = true),
    skyDome: () => B.CreateSphere('sky', { diameter: 160, sideOrientation: B.Mesh.BACKSIDE }),
    inwardRoom: () =>
      (B.CreateBox('room', {
        width: 8,
        height: 9,
        depth: 6,
        sideOrientation: B.Mesh.BACKSIDE,
      }).position.y = 3),
    onTheCamera: () =>
      (nodeOf(this.box('visor', [1, 1, 0.1]).place([0, 0, -1])).parent = this.#camera),
    onABone: () => {
      const bone = new B.Bone('hand', new B.Skeleton('arm', 'arm', this.scene));
      this.#slab([0.5, 1.2, 3]).attachToBone(bone, nodeOf(this.fighters[0]));
    },
  };

  readonly lenses = {
    plain: () => undefined,
    horizontalFov: () => (this.#camera.fovMode = B.Camera.FOVMODE_HORIZONTAL_FIXED),
    viewport: () => (this.#camera.viewport = new B.Viewport(0.6, 0, 0.4, 1)),
    parent: () => {
      const dolly = (this.#camera.parent = new B.TransformNode('dolly'));
      dolly.position.x = 3;
      dolly.rotation.set(0.4, 1, 0);
      dolly.scaling.setAll(2);
    },
  };

  #slab(at: Point): B.Mesh {
    return Object.assign(nodeOf(this.box('slab', SLAB).place(at)), { material: opaque() });
  }

  #pair(material: B.Material, make = () => nodeOf(this.box('slab', SLAB))): B.Mesh[] {
    return [IN_FRONT, BEHIND].map((at) =>
      Object.assign(nodeOf(this.#prop(make()).place(at)), { material }),
    );
  }

  #vector([x, y, z]: Point): B.Vector3 {
    return new B.Vector3(x, y, this.hand * z);
  }

  #prop(node: B.TransformNode): Prop {
    const prop: Prop = {
      node,
      place: (at) => (node.position.copyFrom(this.#vector(at)), prop),
      putUnder: (parent) => ((node.parent = nodeOf(parent)), prop),
      remove: () => node.dispose(),
    };
    return prop;
  }
}

function plain(emissiveColor: B.Color3): B.Material {
  return Object.assign(new B.StandardMaterial('plain'), { emissiveColor });
}

/** As the glTF loader makes them. */
function opaque(): B.Material {
  const look = {
    unlit: true,
    albedoColor: B.Color3.Green(),
    transparencyMode: B.Material.MATERIAL_OPAQUE,
  };
  return Object.assign(new B.PBRMaterial('opaque'), look);
}
