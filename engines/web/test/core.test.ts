// The package with no engine, in Node.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Fight, Head, type Model, SavedFight, Staging, Subject } from 'rig-web';

const DT = 1 / 60;

function circle(fight: Fight, from: number, to: number): string[] {
  return Array.from({ length: to - from }, (_, tick) => {
    Object.assign(fight.subjects[0], {
      x: -Math.cos((from + tick) / 20),
      z: Math.sin((from + tick) / 20),
    });
    fight.update(DT);
    return `${JSON.stringify(fight.view())} ${fight.checksum()}`;
  });
}

function chain(...names: string[]): Model {
  const rest = [0, 0.4, 0, 0, 0, 0, 1, 1, 1, 1];
  return { joints: names.map((name, index) => ({ name, parent: index - 1, rest })) };
}

test('a restored fight goes on with the same bits', () => {
  const fight = new Fight({ staging: new Staging() });
  circle(fight, 0, 30);
  fight.addTrauma(0.9);
  assert.ok(fight.playShot('throw', 2));
  const [saved, first] = [fight.save(), circle(fight, 30, 60)];
  assert.equal(fight.currentShot, 'throw');
  for (const restored of [fight, new Fight({ staging: new Staging() })]) {
    restored.restore(saved);
    assert.deepEqual(circle(restored, 30, 60), first);
  }
});

test("a rollback's correction is eased, and calls no handler", () => {
  const fight = new Fight();
  fight.subjects[1].x = 2;
  fight.update(DT);
  const saved = fight.save();
  for (let tick = 0; tick < 8; tick++) fight.update(DT);
  const x = (): number => fight.view()?.position.x ?? NaN;
  const shown = x();
  fight.onCut = () => assert.fail('it cut');
  fight.restore(saved);
  for (let tick = 0; tick < 8; tick++) {
    fight.subjects[1].x += 0.15;
    fight.replay(DT);
  }
  fight.update(DT);
  const eased = x() - shown;
  fight.restore(fight.save());
  assert.ok(eased < 0.5 * (x() - shown), String(eased));
});

test('a stick means the same in either hand', () => {
  for (const leftHanded of [false, true]) {
    const fight = new Fight({ leftHanded });
    fight.subjects[0].x = 2;
    fight.subjects.push(new Subject());
    fight.update(DT);
    const { forward, numpad, walk, sidestep } = fight.command(1, 0.5, 1, 1);
    assert.deepEqual([fight.side(1), forward, numpad, walk.x], ['RIGHT', -1, 7, 1]);
    assert.ok(
      sidestep.z * (fight.view()?.position.z ?? NaN) < -1,
      'a sidestep goes into the screen',
    );
  }
});

test('a shot follows a point', () => {
  const keys = [{ time_s: 0, point: 'fist', offset_m: [0, 0, 0] as const }];
  const fight = new Fight({
    leftHanded: true,
    staging: new Staging({ shots: [{ name: 'close', hold: true, keys }] }),
  });
  for (const point of fight.points) Object.assign(point, { x: 0, y: 1.5, z: point.player / 4 });
  fight.playShot('close', 2);
  circle(fight, 0, 60);
  assert.deepEqual({ ...fight.view()?.focus }, { x: 0, y: 1.5, z: 0.5 });
});

test('a head turns its pose, knows its own turn, and gives the pose back', () => {
  const head = new Head(chain('hips', 'spine', 'neck', 'head'), {
    preset: 'exact',
    rig: { facing: [0, 0, 1] },
  });
  const rest = head.pose.slice();
  head.lookAlong({ x: 1, y: 0, z: 1 });
  for (let frame = 0; frame < 60; frame++) head.update(DT);
  assert.ok(Math.abs((head.faceDirection?.x ?? NaN) - Math.SQRT1_2) < 1e-4);
  assert.notDeepEqual(head.pose, rest);
  head.dispose();
  assert.deepEqual(head.pose, rest);
});

test('a guess is told once for a model', () => {
  const told: string[] = [];
  const model = { ...chain('neck', 'head'), id: 'lamp' };
  const heads = [1, 2].map(() => new Head(model, { onFault: ({ message }) => told.push(message) }));
  assert.deepEqual(told, [heads[1].doubt]);
  assert.match(told[0], /facing is a guess/);
});

test('each error names its cause, and changes nothing', () => {
  const fight = new Fight({ camera: { fov_deg: 30 }, staging: new Staging() });
  const neck = chain('neck', 'head');
  const shot = (key: object): Staging =>
    new Staging({ shots: [{ name: 'ko', keys: [{ time_s: 0, ...key }] }] });
  const errors: [() => unknown, RegExp][] = [
    [
      () => fight.configure({ camera: { fov_deg: 500 } }),
      /\[camera\] fov_deg = 500 is outside its range, 10 to 90/,
    ],
    [() => fight.configure({ camera: { min_distance_m: 40 } }), /must not exceed max_distance_m/],
    [
      () => fight.configure({ camera: { fov: 50 } as object }),
      /no \[camera\] setting "fov" among: fov_deg/,
    ],
    [
      () => fight.configure({ axis: { locked: 1 } as object }),
      /\[axis\] locked must be a boolean, not 1/,
    ],
    [() => fight.configure({ camera: { fov_deg: NaN } }), /fov_deg must be a number, not NaN/],
    [() => fight.configure({ preset: 'tekken' } as object), /no preset "tekken" among: close3d/],
    [() => fight.configure({ fov_deg: 50 } as object), /no setting "fov_deg"/],
    [() => fight.setStaging(new Staging({ stage: { floor_m: 2, ceiling_m: 1 } })), /ceiling_m/],
    [() => fight.setStaging(shot({ fov_deg: 0 })), /shot "ko": key 1: fov_deg = 0/],
    [() => shot({ ease: 'bounce' }), /"bounce" among: in_out_cubic/],
    [() => shot({ offset_m: [1, 2] }), /offset_m must be 3 numbers/],
    [() => fight.playShot('finisher'), /no shot "finisher" among: intro/],
    [() => new Fight().playShot('ko'), /rig-web\/staging/],
    [() => fight.side(0 as 1), /a player is 1 or 2, not 0/],
    [() => fight.restore(new SavedFight()), /not what a fight/],
    [() => fight.restore(new Fight().save()), /not what a fight/],
    [() => new Head(chain('crate')), /no head was found/],
    [() => new Head(neck, { rig: { head: 'skull' } }), /rig.head: there is no joint "skull"/],
    [() => new Head(neck, { rig: { joints: [{ joint: 'neck', weight: 2 }] } }), /weight = 2/],
    [() => new Head(neck, { head: { max_yaw_deg: -1 } }), /max_yaw_deg = -1 is outside/],
    [() => new Head({ joints: [{ ...neck.joints[0], parent: 0 }] }), /its own ancestor/],
    [() => new Head({ joints: [] }), /no head was found/],
  ];
  for (const [cause, message] of errors) assert.throws(cause, message);
  circle(fight, 0, 1);
  assert.ok(Math.abs((fight.view()?.fovY ?? NaN) - Math.PI / 6) < 1e-6 && fight.playShot('ko'));
  fight.dispose();
  assert.throws(() => fight.side(1), /disposed/);
});

test('a resting stick is neutral, a handler may dispose, and a wrong type is named', () => {
  const fight = new Fight({ staging: new Staging() });
  assert.equal(fight.command(1, 0.01, 0.02).numpad, 5);
  assert.throws(() => fight.playShot(3 as never), /a shot must be a name, not 3/);
  assert.throws(() => new Fight({ camera: 50 as never }), /camera must be an object/);
  assert.throws(() => new Fight({ classic: 'false' as never }), /classic must be a boolean/);
  fight.subjects[1].x = 2;
  fight.update(1 / 60);
  fight.onCut = () => fight.dispose();
  fight.forceSide(1, 'RIGHT');
  fight.update(1 / 60);
  assert.ok(fight.isDisposed);
});
