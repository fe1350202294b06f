import { Vector3 } from 'three';
import { BabylonStudio } from './babylon.js';
import type { Kind, Point, Screen, Studio } from './studio.js';
import { ThreeStudio } from './three.js';

export function studioOf(kind: Kind, screen: Screen = {}): Studio {
  if (screen.isDrawn)
    document.querySelector('canvas')?.replaceWith(document.createElement('canvas'));
  return kind === 'three' ? new ThreeStudio(screen) : new BabylonStudio(kind !== 'babylon', screen);
}

export function run(studio: Studio, frames: number): void {
  for (let frame = 0; frame < frames; frame++) studio.frame(1 / 60);
}

export function eyeOf(studio: Studio): Point {
  return new Vector3().setFromMatrixPosition(studio.camera().world).toArray();
}

/** Where a point is drawn, from -1 to 1 across the picture and up it. */
export function onScreen(studio: Studio, point: Point): [number, number] {
  const { world, projection } = studio.camera();
  const { x, y } = new Vector3(...point).applyMatrix4(world.invert()).applyMatrix4(projection);
  return [x, y];
}
