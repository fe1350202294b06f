// The original's own set-up: an orbit camera, and a player whose head follows it.

import {
  ArcRotateCamera,
  Color4,
  Engine,
  HemisphericLight,
  ImportMeshAsync,
  Scene,
  Vector3,
} from '@babylonjs/core';
import '@babylonjs/loaders/glTF/2.0/index.js';
import { HeadLook, type HeadLookOptions } from 'rig-web/babylon';

const MODES: Partial<Record<string, HeadLookOptions>> = {
  KeyN: { preset: 'natural' },
  KeyE: { preset: 'exact' },
  KeyC: { classic: true },
};

const engine = new Engine(document.querySelector('canvas'), true);
const scene = new Scene(engine);
scene.clearColor = new Color4(0.55, 0.65, 0.76);
new HemisphericLight('sky', new Vector3(0, 1, 0.5)).intensity = 1.3;
const camera = new ArcRotateCamera('camera', 0.8, 1.3, 2, new Vector3(0, 1.3, 0));
[camera.minZ, camera.lowerRadiusLimit, camera.wheelPrecision] = [0.1, 1, 50];
camera.attachControl();

const { meshes } = await ImportMeshAsync('character.glb', scene);
const look = new HeadLook(meshes[0], camera);

addEventListener('keydown', ({ code }) => {
  if (MODES[code]) look.configure(MODES[code]);
});
document.querySelector('output')?.append('Drag to orbit · N natural · E exact · C classic');
engine.runRenderLoop(() => {
  engine.resize();
  scene.render();
});
