// The stages, the built-in character, and measuring.

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MathUtils, type Quaternion, Vector3 } from 'three';
import { demo } from '../../tools/serve.js';
import { BabylonStage } from './babylon.js';
import type { Actor, Stage, Xyz } from './stage.js';
import { ThreeStage } from './three.js';

export const STAGES: [string, (isWide?: boolean) => Stage][] = [
  ['babylon', (isWide) => new BabylonStage(false, isWide)],
  ['babylon-right-handed', (isWide) => new BabylonStage(true, isWide)],
  ['three', () => new ThreeStage()],
];

/** Those of the built-in character that a head turns. */
export const JOINTS = ['spine', 'chest', 'neck', 'head', 'left_eye', 'right_eye'];

/** A warning that no test has asked for is a failure. */
console.warn = (message: unknown) => assert.fail(String(message));

export function inFolder<Result>(use: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'rig-web-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const CHARACTER = inFolder((folder) => {
  demo('export', join(folder, 'character.glb'));
  return new Uint8Array(readFileSync(join(folder, 'character.glb')));
});

/** A .glb with its JSON changed. */
export function edited(
  edit: (json: { nodes: { name: string; mesh?: number }[] }) => void,
  file: Uint8Array = CHARACTER,
): Uint8Array {
  const whole = Buffer.from(file);
  const end = 20 + whole.readUInt32LE(12);
  const json = JSON.parse(whole.toString('utf8', 20, end)) as Parameters<typeof edit>[0];
  edit(json);
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const glb = Buffer.concat([whole.subarray(0, 20), chunk, whole.subarray(end)]);
  glb.writeUInt32LE(glb.length, 8);
  glb.writeUInt32LE(chunk.length, 12);
  return new Uint8Array(glb);
}

export function run(stage: Stage, frames: number): void {
  for (let frame = 0; frame < frames; frame++) stage.frame();
}

export function degreesApart(one: Quaternion, other: Quaternion): number {
  const { x, y, z, w } = one.clone().conjugate().multiply(other);
  return 2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * MathUtils.RAD2DEG;
}

export function degreesBetween(one: Xyz, other: Xyz): number {
  return new Vector3(...one).angleTo(new Vector3(...other)) * MathUtils.RAD2DEG;
}

/** The most degrees by which two characters' turned joints differ. */
export function posesApart(one: Actor, other: Actor): number {
  return Math.max(...JOINTS.map((joint) => degreesApart(one.turn(joint), other.turn(joint))));
}

/** The point between the built-in character's eyes. */
export function faceOf(actor: Actor): Vector3 {
  const [left, right] = ['left_eye', 'right_eye'].map((eye) =>
    new Vector3().setFromMatrixPosition(actor.matrix(eye)),
  );
  return left.lerp(right, 0.5);
}

/** The degrees by which its face misses a point. */
export function miss(actor: Actor, point: Vector3): number {
  const ahead = new Vector3().setFromMatrixColumn(actor.matrix('head'), 2);
  return degreesBetween(ahead.toArray(), point.clone().sub(faceOf(actor)).toArray());
}

export function assertUnder(found: number, most: number, what = ''): void {
  assert.ok(found < most, `${what} ${found} is not under ${most}`);
}

/** Seeded whole numbers from 0 up to a count. */
export function diceOf(seed: number): (count: number) => number {
  let state = seed;
  return (count) => Math.floor(count * MathUtils.seededRandom((state += 0x6d2b79f5)));
}
