// A game that changes its meshes while they fade.

import * as B from '@babylonjs/core';
import * as T from 'three';
import { BEHIND, IN_FRONT, SLAB } from './studio.js';
import { run, studioOf } from './studios.js';

export function meddleInThree(): Record<string, boolean> {
  const studio = studioOf('three');
  const wall = studio.box('wall', SLAB).place(IN_FRONT).node as T.Mesh<T.BoxGeometry, T.Material>;
  const [first, second] = [
    wall.material,
    new T.MeshBasicMaterial({ transparent: true, opacity: 0.5 }),
  ];
  const fight = studio.film();
  run(studio, 5);
  wall.material.name = 'painted';
  const copy = wall.clone();
  wall.parent?.add(copy);
  copy.position.set(...BEHIND);
  wall.material = second;
  run(studio, 5);
  const isFaint = wall.material.opacity < 0.1 && wall.material instanceof T.MeshBasicMaterial;
  fight.dispose();
  return {
    'a write reaches the material': first.name === 'painted',
    'a copy has the material itself': copy.material === first,
    'a new material fades too': isFaint,
    'and stays': wall.material === second && second.opacity === 0.5,
  };
}

export function meddleInBabylon(): Record<string, boolean> {
  const studio = studioOf('babylon');
  const wall = studio.box('wall', SLAB).place(IN_FRONT).node as B.Mesh;
  const instance = (studio.box('source', SLAB).place(BEHIND).node as B.Mesh).createInstance('one');
  instance.position.set(0.5, 1.2, -3);
  const materials = [wall.material, new B.StandardMaterial('second')];
  const [fight, count] = [studio.film(), wall.getScene().meshes.length];
  run(studio, 5);
  const hasCopy = wall.getScene().meshes.length === count + 1;
  [wall.visibility, wall.material] = [0.5, materials[1]];
  instance.dispose();
  run(studio, 5);
  const isFaint = wall.visibility < 0.1;
  const hasNoCopy = wall.getScene().meshes.length === count - 1;
  fight.dispose();
  return {
    'a new visibility fades too': isFaint,
    'and stays': wall.visibility === 0.5 && wall.material === materials[1],
    'no material is marked': !materials.some(
      (it) => it && Object.hasOwn(it, 'needAlphaBlendingForMesh'),
    ),
    "a disposed instance's copy goes at once": hasCopy && hasNoCopy,
  };
}
