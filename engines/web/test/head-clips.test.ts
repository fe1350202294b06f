// An engine's animation never reads our turn back.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as B from '@babylonjs/core';
import { Crowd } from 'rig-web';
import { HeadLook } from 'rig-web/babylon';
import * as T from 'three';
import { BabylonStage } from './heads/babylon.js';
import { type Actor, type Look, ORDERS, type Stage } from './heads/stage.js';
import {
  CHARACTER,
  JOINTS,
  STAGES,
  assertUnder,
  degreesApart,
  diceOf,
  posesApart,
  run,
} from './heads/support.js';
import { ThreeStage } from './heads/three.js';

const CLIPS = ['idle', 'walk', 'hit', 'punch', 'wink'];
/** It blinks for much of the time. */
const BLINKING = { blinks_per_min: 60, blink_s: 0.5 };

function assertAlike(one: Actor, other: Actor, what: string): void {
  assertUnder(posesApart(one, other), 0.01, what);
  assertUnder(Math.abs(one.morph() - other.morph()), 1e-4, `${what}, the lids:`);
}

/**
 * Gives the same orders to a character with a head and to a twin with none. A puppet has no clips,
 * and is given the twin's pose, so its head shows what the first one's should.
 */
async function followOrders(stage: Stage, seed: number): Promise<void> {
  const roll = diceOf(seed);
  const [actor, twin, puppet] = await Promise.all([1, 2, 3].map(() => stage.load(CHARACTER)));
  const crowd = seed % 2 ? new Crowd() : undefined;
  let looks: Look[] = [];
  // A track of morph weights that three.js bound before any head has a test of its own.
  let clips = CLIPS.filter((clip) => clip !== 'wink' || !(stage instanceof ThreeStage));
  const order = (): void => {
    const [order, clip] = [ORDERS[roll(ORDERS.length)], clips[roll(clips.length)]];
    for (const each of [actor, twin]) each.order(order, clip);
  };
  for (let frame = 0; frame < 500; frame++) {
    const what = `seed ${seed}, frame ${frame}:`;
    if (roll(8) === 0) order();
    if (frame < 400 && looks.length === 0 && roll(10) === 0) {
      const target = stage.vector([roll(2) ? 3 : -3, roll(3), 1.5]);
      looks = [actor, puppet].map((it) => it.look(target, { seed, crowd, head: BLINKING }));
      clips = CLIPS;
    } else if (frame === 400 || roll(100) === 0) {
      for (const look of looks.splice(0)) look.dispose();
    }
    if (roll(150) === 0) assertAlike(actor.clone(), twin, `${what} a clone`);
    stage.frame(undefined, () => {
      if (roll(20) === 0) order();
      for (const joint of JOINTS) puppet.setTurn(joint, twin.turn(joint));
      puppet.morph(twin.morph());
      // No head turns the hips, but it reads them.
      puppet.setTurn('hips', twin.turn('hips'));
      puppet.setPlace('hips', twin.position('hips'));
    });
    assertAlike(actor, looks.length > 0 ? puppet : twin, what);
  }
}

for (const [kind, makeStage] of STAGES) {
  test(`${kind}: clips play as on a twin with no head, whatever is done with them`, async () => {
    for (let seed = 0; seed < 12; seed++) await followOrders(makeStage(), seed);
  });

  test(`${kind}: a head has the true rest in mid-clip, on a clone, and over another head`, async () => {
    const stage = makeStage();
    const cast = await Promise.all([1, 2, 3, 4].map(() => stage.load(CHARACTER)));
    const [fresh, late, lying, second] = cast;
    const told: string[] = [];
    const target = stage.vector([-1, 2, 2]);
    const looks = [fresh.look(target, { preset: 'exact' })];
    second.look(stage.vector([3, 1, 1]), { onFault: ({ message }) => told.push(message) });
    for (const [actor, clip] of [
      [late, 'hit'],
      [lying, 'down'],
    ] as const)
      actor.seek(clip, 0.31);
    run(stage, 30);
    const clone = second.clone();
    looks.push(...[late, lying, second, clone].map((it) => it.look(target, { preset: 'exact' })));
    late.order('stop', 'hit');
    lying.order('stop', 'down');
    for (const actor of cast) actor.seek('walk', 0.2);
    run(stage, 2);
    for (const joint of ['hips', ...JOINTS]) clone.setTurn(joint, second.clone().turn(joint));
    clone.setPlace('hips', second.position('hips'));
    for (const look of looks) look.reset();
    run(stage, 5);
    for (const actor of [late, lying, second, clone]) assertUnder(posesApart(actor, fresh), 0.01);
    assert.equal(told.length, kind === 'three' ? 0 : 1);
  });
}

test("three: a track of one morph target, or of an angle, ends at the game's own", async () => {
  const stage = new ThreeStage();
  const actor = await stage.load(CHARACTER);
  const root = actor.node as T.Object3D;
  const face = root
    .getObjectsByProperty('isMesh', true)
    .filter((it) => (it as T.Mesh).morphTargetInfluences)[0];
  const paths = [`${face.uuid}.morphTargetInfluences[0]`, 'chest.rotation[y]'];
  const tracks = paths.map((path) => new T.NumberKeyframeTrack(path, [0, 1], [0, 0.5]));
  const mixer = new T.AnimationMixer(root);
  const action = mixer.clipAction(new T.AnimationClip('gesture', 1, tracks));
  const twin = actor.clone();
  for (const each of [actor, twin]) each.morph(0.25);
  const look = actor.look(stage.vector([3, 1, 1]), { head: BLINKING });
  for (let round = 0; round < 3; round++) {
    do stage.frame();
    while (actor.morph() < 0.7);
    action.play();
    for (let frame = 0; frame < 30; frame++) stage.frame(undefined, () => mixer.update(0.016));
    action.stop();
  }
  look.dispose();
  assertAlike(actor, twin, 'after it');
});

test("three: a game that sets one of a joint's angles does not keep our others", async () => {
  const stage = new ThreeStage();
  const [actor, twin] = [await stage.load(CHARACTER), await stage.load(CHARACTER)];
  const look = actor.look(stage.vector([3, 1, 1]));
  const chests = [actor, twin].flatMap(
    (it) => (it.node as T.Object3D).getObjectByName('chest') ?? [],
  );
  for (let frame = 0; frame < 60; frame++) {
    stage.frame(undefined, () => chests.forEach((chest) => (chest.rotation.x += 0.002)));
  }
  look.dispose();
  assertAlike(actor, twin, 'after it');
});

test('babylon: a manual head keeps its turn through frames in which it is not updated', async () => {
  const stage = new BabylonStage(false);
  const [actor, twin] = [await stage.load(CHARACTER), await stage.load(CHARACTER)];
  const look = new HeadLook(actor.node as B.Mesh, new B.Vector3(3, 1, -1), { manual: true });
  look.update(0.016);
  const turned = posesApart(actor, twin);
  run(stage, 2);
  stage.scene.render(true, true);
  assert.ok(turned > 10 && posesApart(actor, twin) === turned);
  for (const each of [actor, twin]) each.order('half', 'hit');
  look.target = new B.Vector3(-3, 1, -1);
  for (let frame = 0; frame < 20; frame++) {
    look.update(0.016);
    stage.frame();
    assertUnder(degreesApart(actor.turn('head'), twin.turn('head')), 0.01, `frame ${frame}`);
  }
});

test('babylon: a joint ends as on a twin, in whatever way the game has turned it', async () => {
  const angles = (roll: (count: number) => number): B.Vector3 =>
    new B.Vector3(roll(9) / 20, roll(9) / 20, roll(9) / 20);
  type Write = (node: B.TransformNode, to: B.Vector3, held: B.Quaternion) => unknown;
  const outright: Write[] = [
    (node, to) => (node.rotationQuaternion = to.toQuaternion()),
    (node, to) => node.rotationQuaternion?.copyFrom(to.toQuaternion()),
    (node, to) => (node.rotation = to.clone()),
    (node, _, held) => (node.rotationQuaternion = held),
    (_, to, held) => held.copyFrom(to.toQuaternion()),
  ];
  const bySteps: Write[] = [
    (node) => node.rotate(B.Axis.X, 0.02),
    (node) => node.rotationQuaternion ?? (node.rotation.y += 0.02),
  ];
  for (let seed = 0; seed < 20; seed++) {
    const [stage, roll] = [new BabylonStage(false), diceOf(seed)];
    const cast = [await stage.load(CHARACTER), await stage.load(CHARACTER)];
    const necks = cast.map(
      ({ node }) =>
        (node as B.Mesh).getChildTransformNodes(false, ({ name }) => name === 'neck')[0],
    );
    const held = necks.map((neck) => neck.rotationQuaternion ?? assert.fail());
    const write = (ways: Write[]): void => {
      const [way, to] = [ways.at(roll(2 * ways.length)), angles(roll)];
      necks.forEach((neck, index) => way?.(neck, to, held[index]));
    };
    const look = cast[0].look(stage.vector([3, 1, 1]));
    for (let frame = 0; frame < 60; frame++) {
      write(outright);
      stage.frame(undefined, () => {
        write([...outright, ...bySteps]);
        const [ours, twins] = necks.map(
          (it) => it.rotationQuaternion ?? it.rotation.toQuaternion(),
        );
        assert.ok(ours.equalsWithEpsilon(twins, 1e-6), `seed ${seed}, frame ${frame}`);
      });
    }
    look.dispose();
    const [ours, twins] = necks.map((it) => it.rotationQuaternion ?? it.rotation.toQuaternion());
    assert.ok(ours.equalsWithEpsilon(twins, 1e-6), `seed ${seed}`);
  }
});

test('babylon: a body is where it is drawn, however it was moved since the last update', async () => {
  const [stage, roll] = [new BabylonStage(true), diceOf(3)];
  const actor = await stage.load(CHARACTER);
  const [top, middle] = [stage.marker().node, stage.marker().node] as B.TransformNode[];
  const root = actor.node as B.TransformNode;
  [root.parent, middle.parent] = [middle, top];
  const look = new HeadLook(root, stage.camera, { manual: true });
  const moves: ((node: B.TransformNode) => unknown)[] = [
    () => stage.frame(),
    (node) => (node.position.x += 1),
    (node) => (node.position = new B.Vector3(0, roll(5), 1)),
    (node) => node.rotate(B.Axis.Y, 0.3),
    (node) => node.scaling.setAll(1 + roll(3)),
    (node) => node.computeWorldMatrix(roll(2) === 0),
    () => (root.parent = [null, top, middle][roll(3)]),
  ];
  const worldOf = (node: B.TransformNode | null): B.Matrix => {
    if (!node) return B.Matrix.Identity();
    const turn = node.rotationQuaternion ?? node.rotation.toQuaternion();
    const local = B.Matrix.Compose(node.scaling, turn, node.position);
    return local.multiply(worldOf(node.parent as B.TransformNode | null));
  };
  for (let trial = 0; trial < 2000; trial++) {
    for (let left = roll(4); left > 0; left--) {
      moves[roll(moves.length)]([top, middle, root][roll(3)]);
    }
    look.update(0.016);
    assert.deepEqual([...look.body], Array.from(worldOf(root).m), `trial ${trial}`);
  }
});
