import {
  Color3,
  Color4,
  DirectionalLight,
  Engine,
  FreeCamera,
  HemisphericLight,
  ImportMeshAsync,
  MeshBuilder,
  Scene,
  ShadowGenerator,
  StandardMaterial,
  TransformNode,
  Vector3,
} from '@babylonjs/core';
import '@babylonjs/loaders/glTF/2.0/index.js';
import { FightCamera, HeadLook } from 'rig-web/babylon';
import { Game, STAGING } from './game.js';

const engine = new Engine(document.querySelector('canvas'), true);
const scene = new Scene(engine);
scene.clearColor = new Color4(0.55, 0.65, 0.76);
new HemisphericLight('sky', Vector3.Up()).intensity = 0.7;
const sun = new DirectionalLight('sun', new Vector3(-1, -2, 1.5));
const shadows = new ShadowGenerator(1024, sun);
[sun.shadowFrustumSize, sun.shadowMinZ, sun.shadowMaxZ] = [14, -10, 15];
shadows.usePercentageCloserFiltering = true;
const ring = MeshBuilder.CreateCylinder('ring', { diameter: 12, height: 0.2, tessellation: 8 });
ring.material = Object.assign(new StandardMaterial('stone'), {
  diffuseColor: new Color3(0.36, 0.33, 0.3),
  specularColor: Color3.Black(),
});
[ring.position.y, ring.receiveShadows] = [-0.1, true];

const camera = new FreeCamera('camera', Vector3.Zero());
const bodies = [new TransformNode('one'), new TransformNode('two')];
const clips = await Promise.all(
  bodies.map(async (body) => {
    const { meshes, animationGroups } = await ImportMeshAsync('character.glb', scene);
    meshes[0].parent = body;
    shadows.addShadowCaster(meshes[0]);
    new HeadLook(meshes[0], camera);
    return animationGroups;
  }),
);
const game = new Game(new FightCamera(camera, bodies[0], bodies[1], { staging: STAGING }));

scene.onBeforeRenderObservable.add(() => {
  game.update(engine.getDeltaTime() / 1000);
  game.fighters.forEach(({ position, heading, clip }, index) => {
    bodies[index].position.set(position.x, position.y, position.z);
    bodies[index].rotation.y = heading;
    for (const group of clips[index]) {
      if (group.name !== clip) group.stop();
      else if (!group.isPlaying) group.start(true);
    }
  });
});
engine.runRenderLoop(() => {
  engine.resize();
  scene.render();
});
