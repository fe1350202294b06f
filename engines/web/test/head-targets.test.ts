// What a head looks at, and how a game directs it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, Head, type HeadOptions, Interests } from 'rig-web';
import { type Object3D, Quaternion, Vector3 } from 'three';
import { findNamed } from '../src/adapter/names.js';
import type { Actor, Stage } from './heads/stage.js';
import {
  CHARACTER,
  STAGES,
  assertUnder,
  diceOf,
  edited,
  faceOf,
  miss,
  posesApart,
  run,
} from './heads/support.js';
import { ThreeStage } from './heads/three.js';

const EXACT: HeadOptions = { preset: 'exact' };

/** Characters on a ring 1.5 m round the origin, who face inward. */
async function ring(stage: Stage, count: number): Promise<Actor[]> {
  const cast = await Promise.all(Array.from({ length: count }, () => stage.load(CHARACTER)));
  cast.forEach((actor, index) => {
    const angle = (2 * Math.PI * index) / count;
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle + Math.PI + 0.3);
    actor.place([1.5 * Math.sin(angle), 0, 1.5 * Math.cos(angle)], turn);
  });
  return cast;
}

for (const [kind, makeStage] of STAGES) {
  test(`${kind}: a character is looked at in the face, by whatever node it is given`, async () => {
    const stage = makeStage();
    const [one, two] = await ring(stage, 2);
    const look = one.look(null, EXACT);
    const check = (target: object, what: string): void => {
      look.target = target;
      run(stage, 60);
      assertUnder(miss(one, faceOf(two)), 0.5, what);
    };
    two.seek('guard', 0.4);
    check(two.node, 'its root');
    check(two.body, 'its body');
    const other = two.look(stage.vector([3, 1, 0]), EXACT);
    check(two.node, 'its root, with a head');
    check(other, 'its head');
    other.dispose();
    two.seek('down', 0.2);
    check(two.node, 'its root, once the head has gone');
    const holder = stage.marker();
    look.target = holder.node;
    run(stage, 60);
    assertUnder(miss(one, new Vector3()), 0.5, 'an empty node');
    holder.add(two);
    check(holder.node, 'a node that it was put below');
  });

  test(`${kind}: a head that is not updated is followed where its character goes`, async () => {
    const stage = makeStage();
    const [one, two] = await ring(stage, 2);
    const resting = two.look(null, { manual: true });
    resting.update(0.016);
    one.look(resting, EXACT);
    two.place([1, 0.5, -1]);
    run(stage, 60);
    assertUnder(miss(one, faceOf(two)), 0.5);
  });

  test(`${kind}: a target that is switched off is let go until it is back`, async () => {
    const stage = makeStage();
    const [one, two, three] = await ring(stage, 3);
    const look = one.look(null, EXACT);
    for (const target of [two.node, new Interests([two.node]), two.look(null)]) {
      look.target = target;
      two.setShown(false);
      run(stage, 120);
      if (target instanceof Interests) assert.equal(look.interest, undefined);
      else assertUnder(posesApart(one, three), 0.01);
      two.setShown(true);
      run(stage, 50);
      assert.ok(target instanceof Interests ? look.interest : miss(one, faceOf(two)) < 0.5);
    }
  });

  test(`${kind}: new vectors are one moving point, and the scene may be 100 km out`, async () => {
    const stage = makeStage(true);
    const cast = await Promise.all([1, 2, 3].map(() => stage.load(CHARACTER)));
    const point = stage.vector([0, 0, 0]);
    const looks = cast.map((actor) => actor.look(point, EXACT));
    for (let frame = 0; frame < 120; frame++) {
      // The far one walks over a line of the origins' grid.
      const [x, far] = [2 * Math.sin(frame / 20), 100_351.5 + frame / 120];
      Object.assign(point, stage.vector([x, 1.5, 2]));
      looks[1].target = stage.vector([x, 1.5, 2]);
      cast[2].place([far, 0, 0]);
      looks[2].target = stage.vector([far + x, 1.5, 2]);
      stage.frame();
      for (const actor of cast) assertUnder(posesApart(actor, cast[0]), 0.02, `frame ${frame}`);
    }
  });

  test(`${kind}: a group is its own interests, alone or as a crowd`, async () => {
    const chosen = async (crowd?: Crowd): Promise<(number | undefined)[][]> => {
      const stage = makeStage();
      const cast = await ring(stage, 4);
      const interests = new Interests();
      const looks = cast.map((actor, seed) => actor.look(interests, { seed, crowd }));
      cast.forEach((actor, id) => interests.add(id % 2 ? actor.node : looks[id], { id }));
      const rows = Array.from({ length: 400 }, () => {
        stage.frame(0.1);
        return looks.map((look) => look.interest?.id);
      });
      interests.all[0].priority = 0;
      cast[1].setShown(false);
      run(stage, 2);
      assert.ok([3, undefined].includes(looks[2].interest?.id));
      looks[2].dispose();
      run(stage, 2);
      assert.deepEqual(
        interests.all.map((it) => it.id),
        [0, 1, 3],
      );
      return rows;
    };
    const rows = await chosen();
    for (const own of [0, 1, 2, 3]) {
      const ids = new Set(rows.flatMap((row) => row[own] ?? []));
      assert.deepEqual([...ids].sort(), [0, 1, 2, 3].toSpliced(own, 1));
    }
    assert.deepEqual(await chosen(new Crowd()), rows);
  });

  test(`${kind}: a glance follows a character, and a reset ends a swing`, async () => {
    const stage = makeStage();
    const [one, two] = await ring(stage, 2);
    const point = new Vector3(2, 1, 0);
    const look = one.look(stage.vector(point.toArray()), EXACT);
    look.glance(two.node, 1.5);
    run(stage, 40);
    two.place([-1.5, 0, -1]);
    run(stage, 45);
    assert.ok(miss(one, faceOf(two)) < 0.5 && look.glanceLeft > 0);
    run(stage, 70);
    assert.ok(miss(one, point) < 0.5 && look.reached && look.glanceLeft === 0);
    one.place([3, 0, -1]);
    look.reset();
    run(stage, 1);
    assertUnder(miss(one, point), 0.5);
    const gaze = look.debugLines().map(({ from }) => new Vector3(...stage.xyz(from)));
    assert.ok(gaze.some((from) => from.distanceTo(faceOf(one)) < 1e-3));
  });

  test(`${kind}: each of the three weights holds its own joints still`, async () => {
    const stage = makeStage();
    const [actor, still] = [await stage.load(CHARACTER), await stage.load(CHARACTER)];
    const look = actor.look(stage.vector([3, 1, 1]), EXACT);
    const turned = (): boolean[] =>
      ['chest', 'neck', 'left_eye'].map((it) => actor.turn(it).angleTo(still.turn(it)) > 0.01);
    look.spineWeight = 0;
    look.headWeight = 0.5;
    run(stage, 60);
    assert.deepEqual(turned(), [false, true, true]);
    look.headWeight = 0;
    run(stage, 60);
    assert.deepEqual(turned(), [false, false, true]);
    look.eyeWeight = 0;
    run(stage, 60);
    assert.deepEqual(turned(), [false, false, false]);
    assert.throws(() => (look.eyeWeight = 2), /eye_weight = 2 is outside/);
    assert.equal(look.eyeWeight, 0);
  });

  test(`${kind}: rig takes the file's names, in a copy too`, async () => {
    const stage = makeStage();
    const renamed = edited(({ nodes }) =>
      nodes.forEach((it) => (it.name = `rig:${it.name}.x [1]`)),
    );
    const actor = await stage.load(renamed);
    const rig = { head: 'rig:neck.x [1]', neck: ['rig:chest.x [1]'], facing: [0, 0, 1] as const };
    for (const each of [actor, actor.clone()]) {
      each.look(stage.vector([3, 1, 1]), { ...EXACT, rig });
      run(stage, 2);
      const angles = ['neck', 'head'].map((it) =>
        each.turn(`rig:${it}.x [1]`).angleTo(new Quaternion()),
      );
      assert.ok(angles[0] > 0.2 && angles[1] < 1e-3, angles.join());
    }
  });

  test(`${kind}: rig takes the indices of the file's nodes, with names or without`, async () => {
    const rig = {
      head: 3,
      neck: [2],
      spine: [],
      joints: [{ joint: 2, weight: 0.5 }],
      facing: [0, 0, 1] as const,
    };
    for (const name of [undefined, '', 'bone']) {
      const stage = makeStage();
      const file = edited(({ nodes }) =>
        nodes.slice(2, 4).forEach((it) => (it.name = name ?? it.name)),
      );
      const [actor, named] = [await stage.load(file), await stage.load(CHARACTER)];
      const target = stage.vector([3, 1, 1]);
      const byName = {
        ...rig,
        head: 'neck',
        neck: ['chest'],
        joints: [{ joint: 'chest', weight: 0.5 }],
      };
      named.look(target, { ...EXACT, rig: byName });
      actor.look(target, { ...EXACT, rig });
      run(stage, 2);
      assertUnder(faceOf(actor).distanceTo(faceOf(named)), 1e-4, name);
      assert.ok(named.turn('neck').angleTo(new Quaternion()) > 0.2);
      assert.throws(() => actor.look(target, { rig: { head: 99 } }), /rig.head: .* node 99/);
      const copy = (): unknown => actor.clone().look(target, { rig });
      if (name === '' && kind !== 'three') copy();
      else assert.throws(copy, /may need names/);
    }
  });

  test(`${kind}: what cannot work says so once, or throws and changes nothing`, async () => {
    const stage = makeStage();
    const actor = await stage.load(CHARACTER);
    const told: string[] = [];
    const look = actor.look('camera' as never, {
      ...EXACT,
      onFault: ({ message }) => told.push(message),
    });
    look.nod();
    look.mode = 'idle';
    run(stage, 3);
    look.configure({ classic: true });
    look.target = stage.vector([1, 1, 1]);
    run(stage, 3);
    const causes = [/is not natural/, /no node, head or point/, /follows only a camera/];
    assert.equal(told.length, causes.length, told.join('; '));
    told.forEach((message, index) => assert.match(message, causes[index]));

    const saved = look.saveState();
    assert.throws(() => look.restoreState(saved.slice(1)), /not a saved state/);
    assert.throws(() => look.restoreState('bytes' as never), /not a saved state/);
    assert.throws(() => (look.mode = 'angry' as never), /no mode "angry"/);
    assert.throws(() => look.glance(stage.camera, NaN), /seconds must be a number/);
    assert.throws(() => look.glance(null as never), /a glance needs a target/);
    assert.throws(() => new Interests().add(look, { id: -1 }), /id must be/);
    assert.deepEqual(look.saveState(), saved);
  });
}

test('three: a target is let go while a node above it is out of the scene', async () => {
  const stage = new ThreeStage();
  const [one, two, still] = await ring(stage, 3);
  one.look(two.body, EXACT);
  run(stage, 5);
  (two.node as Object3D).removeFromParent();
  run(stage, 120);
  assertUnder(posesApart(one, still), 0.01);
});

test("a file's name finds its node, whatever a loader or a copy has made of it", () => {
  const spine = { name: 'spine' };
  const copies = ['Clone of Clone of a:b.c', 'instance of a:b.c', 'abc', 'p1_a:b.c'];
  const nodes = [
    ...copies.map((name) => ({ name })),
    { name: 'abc_1', userData: { name: 'a:b.c' } },
    { name: 'spine.a:b.c', parent: spine },
  ];
  for (const node of nodes) assert.equal(findNamed([spine, node], 'a:b.c'), node);
  const second = { name: 'Clone of spine.001', parent: { name: 'Clone of spine' } };
  assert.equal(findNamed([spine, second], 'spine.001'), second);
  assert.equal(findNamed([spine, second], 'pine'), undefined);
});

test('a crowd of any size gives the bits of its heads alone, while faults take some away', () => {
  const joints = [{ name: 'head', parent: -1, rest: [0, 1.6, 0, 0, 0, 0, 1, 1, 1, 1] }];
  const [crowd, roll] = [new Crowd(), diceOf(9)];
  const headsIn = (crowd?: Crowd): Head[] =>
    Array.from({ length: 100 }, (_, seed) => {
      const model = { joints, id: `kind ${seed % 3}` };
      return new Head(model, { seed, crowd, rig: { facing: [0, 0, 1] } });
    });
  const [alone, together] = [headsIn(), headsIn(crowd)];
  for (const head of alone) head.onFault = () => undefined;
  for (const head of together) head.onFault = () => together[roll(100)].dispose();
  for (let frame = 0; frame < 60; frame++) {
    alone.forEach((head, index) => {
      const point = { x: roll(150) ? roll(9) - 4 : NaN, y: 1, z: 3 };
      for (const each of [head, together[index]]) each.lookAt(point);
      head.update(1 / 60);
    });
    crowd.update(1 / 60);
    together.forEach((head, index) => {
      if (!head.isDisposed) assert.deepEqual(head.pose, alone[index].pose);
    });
  }
  assert.ok(together.filter((head) => head.isDisposed).length > 10);
});

test('heads who watch each other in a crowd give the same bits in any order', () => {
  const joints = [{ name: 'head', parent: -1, rest: [0, 1.6, 0, 0, 0, 0, 1, 1, 1, 1] }];
  const lod = {
    position: { x: 0, y: 2, z: 9 },
    forward: { x: 0, y: 0, z: -1 },
    fovY: 1,
    aspect: 2,
  };
  const seeds = Array.from({ length: 80 }, (_, seed) => seed);
  const posesIn = (order: number[]): Float32Array[] => {
    const [crowd, heads] = [new Crowd(), new Array<Head>()];
    for (const seed of order) {
      const options = {
        seed,
        crowd,
        lod: seed % 3 === 0 && lod,
        rig: { head: 0, facing: [0, 0, 1] as const },
      };
      heads[seed] = new Head({ joints, id: 'watcher' }, options);
    }
    for (let frame = 0; frame < 60; frame++) {
      heads.forEach((head, seed) => {
        if (frame === 1) head.glance(heads[(seed + 37) % heads.length], 5);
        head.pose.set(joints[0].rest);
        head.body.set([5 * Math.sin(seed + frame / 20), 0, 5 * Math.cos(seed)], 12);
      });
      crowd.update(1 / 60);
    }
    return heads.map((head) => head.pose);
  };
  const [poses, roll] = [posesIn(seeds), diceOf(4)];
  assert.ok(poses.filter((pose) => pose[6] < 0.99).length > 40);
  const lots = seeds.map(() => roll(1000));
  assert.deepEqual(posesIn(seeds.toSorted((a, b) => lots[a] - lots[b])), poses);
});
