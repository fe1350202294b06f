import { BabylonWorld } from './babylon.js';
import { ThreeWorld } from './three.js';
import type { Kind, World, WorldOptions } from './world.js';

export function worldOf(kind: Kind, options: WorldOptions = {}): World {
  return kind.startsWith('babylon')
    ? new BabylonWorld(kind === 'babylon-right-handed', options)
    : new ThreeWorld(kind === 'three-vrm', options, kind === 'three-gltf');
}

export function run(world: World, frames: number): void {
  for (let frame = 0; frame < frames; frame++) world.frame(1 / 60);
}
