// The built-in character as a VRM: in each engine's own loader, and in three-vrm.

import { type VRM, VRMLoaderPlugin } from '@pixiv/three-vrm';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { HeadOptions } from 'rig-web';
import { HeadLook } from 'rig-web/three';
import * as T from 'three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { STAGES, assertUnder, degreesApart, run } from './heads/support.js';
import { expressiveVrm, vrmOf } from './heads/vrm.js';

const EYES_ALONE: HeadOptions = { preset: 'exact', head: { head_weight: 0, spine_weight: 0 } };
const BLINKING: HeadOptions = { head: { blinks_per_min: 60, blink_s: 0.5 } };
/** It is 45° to the left of a character who faces +Z. */
const ASIDE = new T.Vector3(1000, 1.6, 1000);
const STRAIGHT = new T.Quaternion();

for (const [kind, makeStage] of STAGES) {
  test(`${kind}: a VRM looks by its expressions, and obeys an override`, async () => {
    const stage = makeStage();
    const actor = await stage.load(expressiveVrm());
    const look = actor.look(stage.vector(ASIDE.toArray()), EYES_ALONE);
    run(stage, 5);
    assertUnder(Math.abs(actor.morph(undefined, 2) - 0.3), 0.002);
    assertUnder(degreesApart(actor.turn('left_eye'), STRAIGHT), 0.01);
    look.configure(BLINKING);
    const blinks = [0, 0.1].map((smile) => {
      actor.morph(smile, 1);
      return Array.from({ length: 200 }, () => (stage.frame(), actor.morph())).some(Boolean);
    });
    assert.deepEqual(blinks, [true, false]);
  });

  for (const version of [0, 1] as const) {
    test(`${kind}: a VRM ${version}'s eyes keep to its ranges, in a copy too`, async () => {
      const stage = makeStage();
      const actor = await stage.load(vrmOf(version));
      for (const each of [actor, actor.clone()]) {
        each.look(stage.vector(ASIDE.toArray()), { ...EYES_ALONE, rig: { facing: [0, 0, 1] } });
        run(stage, 5);
        // The outer range makes 12° of 90°, and the inner one 8°.
        assertUnder(Math.abs(degreesApart(each.turn('left_eye'), STRAIGHT) - 6), 0.05);
        assertUnder(Math.abs(degreesApart(each.turn('right_eye'), STRAIGHT) - 4), 0.05);
      }
    });

    test(`${kind}: a VRM ${version} blinks by its binds, and tells of those that are left out`, async () => {
      const stage = makeStage();
      const [actor, told] = [await stage.load(vrmOf(version, true)), [] as string[]];
      actor.look(null, {
        ...BLINKING,
        rig: { facing: [0, 0, 1] },
        onFault: (it) => told.push(it.message),
      });
      const most = Math.max(...Array.from({ length: 200 }, () => (stage.frame(), actor.morph())));
      assertUnder(Math.abs(most - 0.8), 0.01);
      assert.match(told.join('\n'), /^[^\n]*texture and colour binds of the VRM's blink$/);
    });
  }
}

async function load(autoUpdateHumanBones = true): Promise<GLTF & { vrm: VRM }> {
  const loader = new GLTFLoader();
  loader.register((parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones }));
  const gltf = await loader.parseAsync(vrmOf(1).slice().buffer, '');
  return { ...gltf, vrm: gltf.userData.vrm as VRM };
}

function play(vrm: VRM, frames: number, ...updated: { update(dt: number): unknown }[]): void {
  for (let frame = 0; frame < frames; frame++)
    for (const it of [...updated, vrm]) it.update(1 / 60);
}

function worldTurn(vrm: VRM, bone: 'head' | 'leftEye'): T.Quaternion {
  return vrm.humanoid.getRawBoneNode(bone)?.getWorldQuaternion(new T.Quaternion()) ?? assert.fail();
}

function sway(vrm: VRM, node: T.Object3D | null): T.AnimationMixer {
  const turn = new T.Quaternion().setFromEuler(new T.Euler(0.2, 0.3, 0)).toArray();
  const track = new T.QuaternionKeyframeTrack(`${node?.uuid ?? ''}.quaternion`, [0], turn);
  const mixer = new T.AnimationMixer(vrm.scene);
  mixer
    .clipAction(new T.AnimationClip('sway', 1, [track]))
    .fadeIn(0.5)
    .play();
  return mixer;
}

for (const isCopied of [true, false]) {
  for (const given of ['vrm', 'scene', 'gltf'] as const) {
    test(`three-vrm: a head on the ${given} turns, with autoUpdateHumanBones ${String(isCopied)}`, async () => {
      const [loaded, twin] = [await load(isCopied), await load(isCopied)];
      const { vrm } = loaded;
      const told: Error[] = [];
      const model = given === 'gltf' ? loaded : loaded[given];
      const look = new HeadLook(model, ASIDE, { preset: 'exact', onFault: (it) => told.push(it) });
      play(vrm, 10, look);
      const [mixer, twinMixer] = [vrm, twin.vrm].map((it) =>
        sway(it, it.humanoid[isCopied ? 'getNormalizedBoneNode' : 'getRawBoneNode']('spine')),
      );
      play(vrm, 90, mixer, look);
      play(twin.vrm, 90, twinMixer);
      const aside = new T.Quaternion().setFromEuler(new T.Euler(0, Math.PI / 4, 0));
      assertUnder(degreesApart(worldTurn(vrm, 'head'), aside), 0.1);
      look.dispose();
      play(vrm, 1);
      assertUnder(degreesApart(worldTurn(vrm, 'leftEye'), worldTurn(twin.vrm, 'leftEye')), 0.01);
      mixer.stopAllAction();
      play(vrm, 1);
      assertUnder(degreesApart(worldTurn(vrm, 'leftEye'), STRAIGHT), 0.01);
      assert.equal(told.length, given === 'scene' ? 1 : 0);
    });
  }
}

test("three-vrm: a clip's own gaze is back at a weight of 0, and after disposal", async () => {
  for (const isByAngles of [true, false]) {
    const { vrm } = await load();
    const lookAt = vrm.lookAt ?? assert.fail();
    if (isByAngles) lookAt.yaw = -30;
    play(vrm, 1);
    const clips = isByAngles ? [] : [sway(vrm, vrm.humanoid.getNormalizedBoneNode('leftEye'))];
    play(vrm, 60, ...clips);
    const own = worldTurn(vrm, 'leftEye');
    const look = new HeadLook(vrm, ASIDE, EYES_ALONE);
    for (const letGo of [() => (look.weight = 0), () => look.dispose()]) {
      look.weight = 1;
      play(vrm, 60, ...clips, look);
      assertUnder(Math.abs(lookAt.yaw - 45), 0.1);
      letGo();
      play(vrm, 90, ...clips, look);
      assert.equal(lookAt.yaw, isByAngles ? -30 : 0);
      assertUnder(degreesApart(worldTurn(vrm, 'leftEye'), own), 0.01);
    }
  }
});

test("three-vrm: an expression's clip that starts in a blink leaves the lids open", async () => {
  const { vrm } = await load();
  const blink = vrm.expressionManager?.getExpression('blink') ?? assert.fail();
  const look = new HeadLook(vrm, null, BLINKING);
  const mixer = new T.AnimationMixer(vrm.scene);
  const track = new T.NumberKeyframeTrack(`${blink.name}.weight`, [0, 1], [0, 0.5]);
  for (let frame = 0; frame < 600 && blink.weight < 0.7; frame++) play(vrm, 1, look);
  assert.ok(blink.weight >= 0.7);
  const action = mixer.clipAction(new T.AnimationClip('wink', 1, [track])).play();
  play(vrm, 30, mixer, look);
  action.stop();
  look.dispose();
  assert.equal(blink.weight, 0);
});
