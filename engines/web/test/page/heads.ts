import * as B from '@babylonjs/core';
import { Crowd, type HeadOptions } from 'rig-web';
import { HeadLook } from 'rig-web/babylon';
import { HeadLook as ThreeLook } from 'rig-web/three';
import { Bone, Group, Matrix4, Quaternion, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { load, render, sceneOf } from './babylon.js';
import { ThreeWorld } from './three.js';
import { type Character, type Kind, type Row, type World, vectorOf } from './world.js';
import { run, worldOf } from './worlds.js';

const DEGREES = 180 / Math.PI;
const loaded = new Map<string, [World, Character]>();

function turnOf(row: Row, prefix: string): Quaternion {
  return new Quaternion(...vectorOf(row, prefix), +row[`${prefix}w`]).normalize();
}

export interface Looking {
  url: string;
  /** The head's node in the file. */
  head: number;
  clip?: number;
  hz: number;
}

/** Plays a log. Gives the most degrees by which the head's rotation differs from `baked`. */
export async function playHead(kind: Kind, it: Looking, log: Row[], baked: Row[]): Promise<number> {
  if (!loaded.has(kind + it.url)) {
    const world = worldOf(kind);
    loaded.set(kind + it.url, [world, await world.load(it.url)]);
  }
  const [world, character] = loaded.get(kind + it.url) ?? [];
  if (!world || !character) return NaN;
  character.play(it.clip);
  // Babylon's bones know their rest, so there the head is added in the middle of a clip.
  if (kind.startsWith('babylon')) character.seek(0.3);
  const look = character.look({ preset: 'exact', onFault: () => undefined });
  const errors = log.map((row, frame) => {
    character.seek(frame / it.hz);
    character.place(new Vector3(...vectorOf(row, 'body_')), turnOf(row, 'body_q'));
    world.aimCamera(new Vector3(...vectorOf(row, 'cam_')), new Vector3(...vectorOf(row, 'look_')));
    world.frame(1 / it.hz);
    const turn = new Quaternion().setFromRotationMatrix(
      new Matrix4().extractRotation(character.matrix(it.head)),
    );
    return turn.normalize().angleTo(turnOf(baked[frame], 'head_q')) * DEGREES;
  });
  look.dispose();
  return Math.max(...errors);
}

/** A minute's weights of the morph target that blinks, over the game's own, and then after it. */
export async function blinks(kind: Kind): Promise<number[]> {
  const world = worldOf(kind);
  const character = await world.load('character.glb');
  world.aimCamera(new Vector3(0, 1.6, 3), new Vector3(0, 1.6, 0));
  character.morph(0.25);
  const look = character.look({});
  const weights = Array.from({ length: 3600 }, () => (run(world, 1), character.morph()));
  for (let frame = 0; frame < 3600 && character.morph() < 0.8; frame++) run(world, 1);
  look.dispose();
  return [...weights, character.morph()];
}

/** The head's matrices of characters who walk and watch, each alone or all in a crowd. */
export async function watchers(kind: Kind, head: number, isCrowd: boolean): Promise<number[][]> {
  const world = worldOf(kind);
  const crowd = isCrowd ? new Crowd() : undefined;
  const cast = await Promise.all(Array.from({ length: 6 }, () => world.load('character.glb')));
  const settings: HeadOptions[] = [{}, {}, {}, {}, { preset: 'exact' }, { classic: true }];
  const looks = cast.map((character, seed) => {
    character.place(new Vector3(seed, 0, 0));
    character.play(1);
    return character.look({ ...settings[seed], seed, crowd });
  });
  for (let frame = 0; frame < 90; frame++) {
    if (frame === 45) looks[1].dispose();
    for (const character of cast) character.seek(frame / 60);
    world.aimCamera(new Vector3(frame / 10, 2, 3), new Vector3(3, 1, 0));
    run(world, 1);
  }
  return cast.map((character) => character.matrix(head).elements);
}

/** The original's set-up. Gives the neck's pitch after each row of a drag that it recorded. */
export async function dragClassic(drag: Row[]): Promise<number[]> {
  const scene = sceneOf();
  const { meshes } = await load('character.glb', scene);
  meshes[0].rotationQuaternion = B.Quaternion.Identity();
  const camera = new B.ArcRotateCamera('camera', 0, 1, 3, new B.Vector3(0, 1, 0), scene);
  new HeadLook(meshes[0], camera, { classic: true });
  return drag.map((row) => {
    [camera.alpha, camera.beta] = [+row.alpha, +row.beta];
    camera.target.x += 0.01;
    render(scene, 1 / 60);
    return scene.getTransformNodeByName('neck')?.rotationQuaternion?.toEulerAngles().x ?? NaN;
  });
}

/** Bare bones, as a .babylon file has them. Gives the way that the face then points. */
export function bareBones(): number[] {
  const scene = sceneOf();
  new B.FreeCamera('camera', B.Vector3.Zero(), scene);
  const mesh = B.MeshBuilder.CreateBox('body', {}, scene);
  mesh.skeleton = new B.Skeleton('bones', 'bones', scene);
  let head: B.Bone | null = null;
  for (const name of ['hips', 'spine', 'neck', 'head']) {
    head = new B.Bone(name, mesh.skeleton, head, B.Matrix.Translation(0, 0.4, 0));
  }
  new HeadLook(mesh, new B.Vector3(100, 1.6, 100), { preset: 'exact', rig: { facing: [0, 0, 1] } });
  render(scene, 1 / 60);
  return head?.getDirection(B.Axis.Z, mesh).asArray() ?? [];
}

/** Gives a VRM's own yaw and pitch of the eyes, in degrees, just after its target has moved up and left. */
export async function vrmGlance(url: string): Promise<number[]> {
  const world = new ThreeWorld(true, {});
  const [character, target] = [await world.load(url), world.marker()];
  const [{ lookAt, meta }] = world.vrms;
  const ahead = meta.metaVersion === '0' ? -100 : 100;
  target.place(new Vector3(0, 1.5, ahead));
  character.look({ head: { saccade_deg: 0, head_weight: 0, spine_weight: 0 } }, target);
  run(world, 5);
  target.place(new Vector3(0.07 * ahead, 6.5, ahead));
  run(world, 10);
  const ours = [lookAt?.yaw ?? NaN, lookAt?.pitch ?? NaN];
  lookAt?.lookAt(new Vector3(0.07 * ahead, 6.5, ahead));
  return [...ours, lookAt?.yaw ?? NaN, lookAt?.pitch ?? NaN];
}

/**
 * Under the exact preset, with the eyes alone: the yaw that a VRM is given for a target 50° aside.
 * Then under the natural one, while the game winks by half: the most that a lid is shut, and 1 if it has lids.
 */
export async function vrmFace(url: string): Promise<number[]> {
  const world = new ThreeWorld(true, {});
  const [character, target] = [await world.load(url), world.marker()];
  const [{ lookAt, meta, expressionManager: expressions }] = world.vrms;
  const ahead = meta.metaVersion === '0' ? -100 : 100;
  target.place(new Vector3(Math.tan((50 * Math.PI) / 180) * ahead, 1.5, ahead));
  const look = character.look(
    { preset: 'exact', head: { head_weight: 0, spine_weight: 0 } },
    target,
  );
  run(world, 5);
  const yaw = lookAt?.yaw ?? NaN;

  look.configure({});
  expressions?.setValue('blinkLeft', 0.5);
  let most = 0;
  for (let frame = 0; frame < 600; frame++) {
    run(world, 1);
    const [both, left] = ['blink', 'blinkLeft'].map((name) => expressions?.getValue(name) ?? 0);
    most = Math.max(most, both + left);
  }
  return [yaw, most, Number(expressions?.getValue('blink') != null)];
}

/** Nodes that use Euler angles. Gives the face's x after `lookAt`, and then the spine's yaw once it is let go. */
export function eulerNodes(): number[] {
  const scene = sceneOf();
  const camera = new B.FreeCamera('camera', new B.Vector3(-3, 1.6, 3), scene);
  const nodes = ['root', 'hips', 'spine', 'neck', 'head'].map(
    (name) => new B.TransformNode(name, scene),
  );
  nodes.slice(1).forEach((node, index) => {
    [node.parent, node.position.y] = [nodes[index], 0.4];
  });
  const look = new HeadLook(nodes[0], camera, { preset: 'exact', rig: { facing: [0, 0, 1] } });
  look.lookAt({ x: 100, y: 1.6, z: 100 });
  for (let frame = 0; frame < 200; frame++) render(scene, 1 / 60);
  nodes[4].computeWorldMatrix(true);
  const faceX = nodes[4].forward.x;
  look.dispose();
  nodes[2].rotation.y += 0.5;
  nodes[2].computeWorldMatrix(true);
  return [faceX, Math.asin(nodes[2].forward.x)];
}

/** A skin whose root bone, which moves nothing, is bound on its back. Gives the way that the face then points. */
export function junkRoot(): number[] {
  const bones = ['root', 'hips', 'spine', 'neck', 'head'].map((name) =>
    Object.assign(new Bone(), { name }),
  );
  bones.slice(1).forEach((bone, index) => bones[index].add(bone.translateY(0.4)));
  const mesh = new SkinnedMesh();
  const model = new Group().add(bones[0], mesh);
  bones[1].position.set(0, 0, 0.4);
  bones[1].quaternion.set(Math.fround(Math.SQRT1_2), 0, 0, Math.fround(Math.SQRT1_2));
  bones[0].quaternion.copy(bones[1].quaternion).conjugate();
  model.updateMatrixWorld();
  mesh.bind(new Skeleton(bones), new Matrix4());
  mesh.skeleton.boneInverses[0].makeRotationX(Math.PI);
  const look = new ThreeLook(model, new Vector3(100, 1.6, 100), {
    preset: 'exact',
    rig: { facing: [0, 0, 1] },
  });
  look.update(1 / 60);
  return bones[4].getWorldDirection(new Vector3()).toArray();
}
