// The lock-on, the orbit, cues and the broadcast, with no engine.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type FightOptions, Fight, Staging, Subject, restoreState, saveState } from 'rig-web';

function facing(options: FightOptions = {}): Fight {
  const fight = new Fight(options);
  [fight.subjects[0].x, fight.subjects[1].x] = [-1, 1];
  fight.update(1 / 60);
  return fight;
}

/** Gives each tick's view. */
function run(fight: Fight, ticks: number): string[] {
  return Array.from({ length: ticks }, () => (fight.update(1 / 60), JSON.stringify(fight.view())));
}

function eyeOf(fight: Fight): { x: number; y: number; z: number } {
  return { ...(fight.view()?.position ?? assert.fail('there is no view')) };
}

test('with no staging, a fight blends to a duel, behind either player, and back', () => {
  const fight = facing();
  fight.onCut = () => assert.fail('it cut');
  const side = eyeOf(fight);
  fight.configure({ preset: 'duel' });
  run(fight, 1);
  assert.ok(Math.abs(eyeOf(fight).x - side.x) < 0.2);
  for (const [player, sign] of [
    [1, -1],
    [2, 1],
  ] as const) {
    fight.behind = player;
    run(fight, 180);
    assert.ok(sign * eyeOf(fight).x > 2, JSON.stringify(eyeOf(fight)));
    assert.equal(fight.command(player, 0, 1).forward, 1);
  }
  fight.configure({});
  run(fight, 300);
  assert.ok(Math.hypot(eyeOf(fight).x - side.x, eyeOf(fight).z - side.z) < 0.1);
});

test('a broadcast is the same with no staging, and its seed chooses its angles', () => {
  const watch = (options: FightOptions): [string | undefined, string][] => {
    const fight = facing({ preset: 'broadcast', ...options });
    return Array.from({ length: 120 }, () => [fight.currentShot, run(fight, 30)[0]]);
  };
  const plain = watch({ seed: 5 });
  assert.deepEqual(new Set(plain.map(([angle]) => angle)), new Set(['wide', 'close', 'low']));
  assert.deepEqual(watch({ seed: 5, staging: new Staging() }), plain);
  assert.notDeepEqual(watch({ seed: 6 }), plain);
});

test('a lock keeps to its subject when another leaves, and to nobody when it does', () => {
  const told: string[] = [];
  const fight = facing({ preset: 'duel', onFault: ({ message }) => told.push(message) });
  const [first, second] = [6, -6].map((z) => Object.assign(new Subject(), { x: -1, z }));
  fight.subjects.push(first, second);
  fight.lock = second;
  fight.subjects.splice(2, 1);
  run(fight, 120);
  assert.ok(eyeOf(fight).z > 1 && told.length === 0);

  const free = facing({ preset: 'duel' });
  free.restore(fight.save());
  free.lock = null;
  fight.subjects.pop();
  assert.deepEqual(run(fight, 60), run(free, 60));
  assert.equal(fight.lock, second);
  assert.match(told.join(), /^an object with no name is not a subject[^,]*, [^,]*$/);
});

test('a rollback leaves the orbit, the lock and the seed alone', () => {
  const [fight, steady] = [1, 2].map(() => facing({ preset: 'duel', staging: new Staging() }));
  const [saved, bytes] = [fight.save(), saveState(fight)];
  for (const it of [fight, steady]) {
    Object.assign(it, { behind: 2, lock: null, seed: 9 });
    it.turnOrbit(1, -0.2);
  }
  for (const restore of [() => fight.restore(saved), () => restoreState(fight, bytes)]) {
    for (const it of [fight, steady]) run(it, 4);
    restore();
    for (let tick = 0; tick < 4; tick++) fight.replay(1 / 60);
    assert.ok(fight.orbit.yaw > 0.05);
    assert.deepEqual(fight.orbit, steady.orbit);
  }
  for (const it of [fight, steady]) run(it, 240);
  assert.deepEqual(fight.orbit, steady.orbit);
  assert.deepEqual([fight.behind, fight.lock, fight.seed], [2, null, 9]);
  assert.equal(fight.checksum(), steady.checksum());
});

test("a game's own cue goes by its shots' weights, and their keys frame", () => {
  const distances = [0.4, 0.8].map((fill) => {
    const keys = [{ time_s: 0, frame: 'defender', fill }] as const;
    const shots = [0, 1].map((weight) => ({
      name: `bow${weight}`,
      cue: 'taunt',
      hold: true,
      weight,
      keys,
    }));
    const fight = facing({ staging: new Staging({ shots }) });
    for (let time = 0; time < 4; time++) {
      fight.cue('taunt', 2);
      run(fight, 60);
      assert.equal(fight.currentShot, 'bow1');
    }
    assert.ok(Math.abs((fight.view()?.focus.x ?? NaN) + 1) < 0.1);
    return eyeOf(fight).z;
  });
  assert.ok(distances[0] > 1.5 * distances[1], distances.join());
});

test('each bad cue, angle, lock or seed names its cause, and changes nothing', () => {
  const [fight, untouched] = [1, 2].map(() => facing({ preset: 'duel', staging: new Staging() }));
  for (const it of [fight, untouched]) {
    it.cue('throw');
    it.holdOrbit(0.5);
  }
  const stage = (shot: object, key: object = {}): void =>
    fight.setStaging(
      new Staging({ shots: [{ name: 'a', keys: [{ time_s: 0, ...key }], ...shot }] }),
    );
  const errors: [() => unknown, RegExp][] = [
    [() => fight.cue('taunt'), /no cue "taunt" among: intro, throw, super, ko, hit, win$/],
    [() => fight.cue(''), /no cue "" among/],
    [() => fight.cue(3 as never), /a cue must be a name, not 3/],
    [() => fight.cue('ko', 0 as never), /a player is 1 or 2, not 0/],
    [() => new Fight().cue('ko'), /cues.*rig-web\/staging/],
    [() => fight.turnOrbit(1, NaN), /must be numbers, not 1 and NaN/],
    [() => fight.turnOrbit('1' as never), /must be numbers, not "1" and 0/],
    [() => fight.holdOrbit(undefined as never), /must be numbers, not undefined and 0/],
    [() => (fight.behind = 0 as never), /a player is 1 or 2, not 0/],
    [() => (fight.lock = 'boss' as never), /a lock is "opponent", a subject or null, not "boss"/],
    [() => (fight.lock = 2 as never), /a lock is .*, not 2/],
    [() => (fight.lock = undefined as never), /a lock is .*, not undefined/],
    [() => (fight.seed = -1), /whole number from 0 to 4294967295, not -1/],
    [() => (fight.seed = 2 ** 32), /not 4294967296/],
    [() => new Fight({ seed: 0.5 }), /not 0.5/],
    [() => stage({ cue: 3 }), /shot "a": cue must be a name, not 3/],
    [() => stage({ weight: -1 }), /shot "a": weight = -1 is outside/],
    [() => stage({}, { frame: 'all' }), /"all" among: none, attacker, defender, both/],
    [() => stage({}, { fill: 0 }), /shot "a": key 1: fill = 0 is outside/],
  ];
  for (const [cause, message] of errors) assert.throws(cause, message);
  assert.deepEqual([fight.behind, fight.lock, fight.seed], [1, 'opponent', 0]);
  assert.deepEqual(saveState(fight), saveState(untouched));
  assert.deepEqual(run(fight, 120), run(untouched, 120));
});
