// A scene with a camera and two fighters, in either engine. All that passes here is right-handed.

import type { Fight, Subject } from 'rig-web';
import type { FightCameraOptions } from 'rig-web/three';
import type { Matrix4 } from 'three';

export type Kind = 'babylon' | 'babylon-right-handed' | 'three';
export type Point = readonly [number, number, number];

export const KINDS: readonly Kind[] = ['babylon', 'babylon-right-handed', 'three'];

export interface Prop {
  /** The engine's own. */
  readonly node: { name: string };
  place(at: Point): Prop;
  putUnder(parent: Prop): Prop;
  remove(): void;
}

export interface Actor extends Prop {
  /** Moves its hips from their rest, in the world, as root motion or a ragdoll does. */
  moveHips(by: Point): void;
  /** Where a joint is in the world. */
  joint(name: string): Point;
}

export type Options = Omit<FightCameraOptions, 'fading' | 'solid'> & {
  fading?: boolean | ((mesh: { name: string }) => boolean);
  solid?: boolean | ((mesh: { name: string }) => boolean);
  /** Whether `frame` only draws. */
  manual?: boolean;
};

export type Filming = Fight & {
  fader: boolean;
  ready: Promise<void>;
  add(node: never): Subject;
  remove(node: never): void;
  show(tickFraction?: number): void;
};

export interface Studio {
  /** What a vector's z is multiplied by, to be the engine's. */
  readonly hand: number;
  /** A red cylinder at x = -1, and a blue one at x = 1. */
  readonly fighters: readonly [Prop, Prop];
  /** The camera's near and far planes. */
  planes: readonly [number, number];
  empty(): Prop;
  /** A green one, whose material the others share. */
  box(name: string, size: Point): Prop;
  /** One mesh: a floor of `2 * cells * cells` triangles, and a wall at z = 3. */
  level(cells: number): Prop;
  /** The built-in character. With `isCopy` its joints have dots in its file, and it is a renamed copy. */
  actor(isCopy?: boolean): Promise<Actor>;
  film(options?: Options, fighters?: readonly [Prop, Prop]): Filming;
  frame(dt: number): void;
  /** The matrices that are drawn with: the world's of a camera that looks along -Z, and its projection. */
  camera(): { world: Matrix4; projection: Matrix4 };
  /** Text that changes if any mesh or material does. */
  inventory(): string;
  drawLines(fight: Fight): void;
  /** The engine's own ray cast, for the meshes that are between two points. */
  castRay(from: Point, to: Point): number;
  /** Scenery of the engine's own kinds. Some hides the red fighter, and its like stands behind the blue. */
  readonly blockers: Record<string, () => unknown>;
  /** Scenery that is not to fade. */
  readonly bystanders: Record<string, () => unknown>;
  /** What a game may have set on its camera. */
  readonly lenses: Record<string, () => unknown>;
}

export interface Screen {
  width?: number;
  height?: number;
  /** Whether to draw on the page's canvas. */
  isDrawn?: boolean;
  /** Whether Babylon keeps its matrices in doubles, as it must to draw far from the origin. */
  isPrecise?: boolean;
}

/** Where a blocker and its like stand, and their size. */
export const [IN_FRONT, BEHIND]: Point[] = [
  [-0.5, 1.2, 3],
  [3, 1.2, -2],
];
export const SLAB: Point = [0.8, 2.4, 0.2];

export const VERTEX_SHADER = (matrix: string): string =>
  `void main() { gl_Position = ${matrix} * vec4(position, 1.0); }`;
export const GREEN_SHADER = 'void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }';

/** The built-in character, with a dot in each joint's name. The file's length stays. */
export async function dottedCharacter(): Promise<ArrayBuffer> {
  const file = await (await fetch('character.glb')).arrayBuffer();
  const json = new Uint8Array(file, 20, new DataView(file).getUint32(12, true));
  const text = new TextDecoder().decode(json).replace(/"(left|right)_/g, '"$1.');
  json.set(new TextEncoder().encode(text));
  return file;
}
