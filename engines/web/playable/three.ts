import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { FightCamera, HeadLook } from 'rig-web/three';
import { Game, STAGING } from './game.js';

const canvas = document.querySelector('canvas') ?? undefined;
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(4, 8, 6);
sun.castShadow = true;
const stone = new THREE.MeshStandardMaterial({ color: 0x807468 });
const ring = new THREE.Mesh(new THREE.CylinderGeometry(6, 6, 0.2, 8), stone);
[ring.position.y, ring.receiveShadow] = [-0.1, true];
const scene = new THREE.Scene().add(sun, ring, new THREE.HemisphereLight(0xffffff, 0x444444, 1.5));
scene.background = new THREE.Color(0x8ca6c2);

const camera = new THREE.PerspectiveCamera();
const cast = await Promise.all(
  [1, 2].map(async () => {
    const { scene: body, animations } = await new GLTFLoader().loadAsync('character.glb');
    body.traverse((part) => (part.castShadow = true));
    scene.add(body);
    const mixer = new THREE.AnimationMixer(body);
    const actions = animations.map((clip) => mixer.clipAction(clip));
    return { body, mixer, actions, look: new HeadLook(body, camera) };
  }),
);
const fight = new FightCamera(camera, cast[0].body, cast[1].body, { staging: STAGING });
const game = new Game(fight);

function fit(): void {
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
}
addEventListener('resize', fit);
fit();

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const dt = timer.update().getDelta();
  game.update(dt);
  game.fighters.forEach(({ position, heading, clip }, index) => {
    const { body, mixer, actions } = cast[index];
    body.position.copy(position);
    body.rotation.y = heading;
    for (const action of actions) {
      if (action.getClip().name === clip) action.play();
      else action.stop();
    }
    mixer.update(dt);
  });
  fight.update(dt);
  for (const { look } of cast) look.update(dt);
  renderer.render(scene, camera);
});
