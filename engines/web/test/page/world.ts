// One face for both engines. Whatever the engine's hand, all that passes here is right-handed.

import type { Fight, Head, HeadOptions } from 'rig-web';
import type { FightCameraOptions } from 'rig-web/three';
import type { Matrix4, Quaternion, Vector3 } from 'three';

export type Row = Record<string, string>;
export type Kind = 'babylon' | 'babylon-right-handed' | 'three' | 'three-gltf' | 'three-vrm';

export interface Thing {
  place(position: Vector3, rotation?: Quaternion): void;
  /** Disposes of it, or takes it out of the scene. */
  remove(): void;
}

export interface Character extends Thing {
  /** Makes a clip, or none, the one that is posed. */
  play(clip: number | undefined): void;
  /** Poses the clip at this time, looped. */
  seek(seconds: number): void;
  /** With no target, it watches the camera. */
  look(options: HeadOptions, target?: Thing): Head;
  /** The final matrix of one of its file's nodes. */
  matrix(node: number): Matrix4;
  /** The weight of its first morph target, which may be set first. */
  morph(weight?: number): number;
}

export interface World {
  /** What a vector's z is multiplied by, to be the engine's. */
  readonly hand: number;
  marker(color?: 'red' | 'blue'): Thing;
  load(url: string): Promise<Character>;
  fight(one: Thing, two: Thing, options?: Omit<FightCameraOptions, 'fading' | 'solid'>): Fight;
  aimCamera(eye: Vector3, at: Vector3): void;
  /** The final matrix of a camera that looks along -Z, and its vertical field of view. */
  camera(): { matrix: Matrix4; fovY: number };
  frame(dt: number): void;
}

export interface WorldOptions {
  width?: number;
  height?: number;
  /** Whether to draw on the page's canvas. */
  isDrawn?: boolean;
  /** Whether Babylon keeps its matrices in doubles. */
  isPrecise?: boolean;
}

export function vectorOf(row: Row, prefix: string): [number, number, number] {
  return [+row[`${prefix}x`], +row[`${prefix}y`], +row[`${prefix}z`]];
}
