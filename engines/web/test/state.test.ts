// A fight's state as bytes, and its files, with no engine.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  Fight,
  type FightOptions,
  SavedFight,
  Staging,
  debugLines,
  gameplayBytes,
  readToml,
  restoreState,
  saveState,
} from 'rig-web';
import { demo } from '../tools/serve.js';

const DATA = '../../rig-fight/tests/data';

function play(fight: Fight, from: number, to: number, off = 0): string[] {
  return Array.from({ length: to - from }, (_, index) => {
    const tick = from + index;
    Object.assign(fight.subjects[0], {
      x: off + tick / 2 + 2 * Math.sin(tick / 17),
      y: Math.abs(2 * Math.cos(tick / 17)),
      z: Math.sin(tick / 40),
    });
    fight.subjects[1].x = off + tick / 2;
    if (tick % 50 === 0) fight.addTrauma(0.7);
    fight.update(1 / 60);
    return `${JSON.stringify(fight.view())} ${fight.side(1)} ${fight.checksum()}`;
  });
}

test('a spectator who joins at any tick, anywhere, goes on with the same bits', () => {
  const kinds = (): FightOptions[] => [{}, { staging: new Staging() }];
  for (const off of [0, 980, -1e5]) {
    for (let tick = 1; tick < 200; tick += 23) {
      const [host, guest] = (tick % 2 ? kinds() : kinds().reverse()).map((it) => new Fight(it));
      play(host, 0, tick, off);
      restoreState(guest, saveState(host));
      assert.deepEqual(saveState(guest), saveState(host.save()));
      assert.deepEqual(play(guest, tick, 220, off), play(host, tick, 220, off));
    }
  }
});

test('a fight that walks for kilometres is never cut', () => {
  const fight = new Fight();
  fight.onCut = () => assert.fail('it cut');
  for (let x = 0; x < 2500; x += 0.1) {
    [fight.subjects[0].x, fight.subjects[1].x] = [x - 1, x + 1];
    fight.update(1 / 60);
    assert.ok(Math.abs((fight.view()?.position.x ?? NaN) - x) < 3, String(x));
  }
});

test('peers with other windows, viewpoints and scenery have the same gameplay bytes', () => {
  const peers = [
    new Fight(),
    new Fight({ cast: (sweep) => sweep.to.y > 0 && sweep.hit('fog', 0.5) }),
  ];
  Object.assign(peers[1], { aspect: 0.6, opposite: true });
  for (const peer of peers) play(peer, 0, 90);
  assert.deepEqual(gameplayBytes(peers[0]), gameplayBytes(peers[1]));
  assert.notDeepEqual(saveState(peers[0]), saveState(peers[1]));
});

test("release 2's bytes are read, and any others change nothing", () => {
  const fight = new Fight();
  restoreState(fight, readFileSync(`${DATA}/operator-v1.postcard`));
  assert.ok(fight.view());
  const bytes = saveState(fight);
  for (const bad of [bytes.slice(0, 40), Uint8Array.of(...bytes, 0), new Uint8Array(99).fill(9)]) {
    assert.throws(() => restoreState(fight, bad), /not a saved state/);
  }
  assert.throws(() => restoreState(fight, 'state' as never), /must be a Uint8Array/);
  assert.throws(() => saveState(new SavedFight()), /not what a fight has saved/);
  assert.deepEqual(saveState(fight), bytes);
});

test("the demo's files are read, from every release", () => {
  const file = (name: string): object => readToml(readFileSync(`${DATA}/${name}`, 'utf8'));
  const printed = new Fight(readToml(demo('config', '--preset', 'arena')));
  assert.deepEqual(play(printed, 0, 30), play(new Fight({ preset: 'arena' }), 0, 30));
  for (const shots of [file('shots-v1.toml'), file('shots-v2.toml')]) {
    const staging = new Staging({ stage: file('stage-v1.toml'), shots });
    assert.ok(play(new Fight({ ...file('settings-v1.toml'), staging }), 0, 1)[0].includes('fovY'));
  }
  assert.throws(() => new Fight({ version: 99 }), /settings of versions 1 to \d, not 99/);
  assert.throws(() => readToml('[camera]\nfov_deg = = 3'), /2:/);
  assert.throws(() => new Fight({ solidCast: () => undefined }), /rig-web\/staging/);
});

test('fighters are as tall as the settings say, unless the game says', () => {
  const fight = new Fight({ axis: { fighter_height_m: 18 } });
  fight.subjects[1].height = 12;
  assert.deepEqual([fight.subjects[0].height, fight.subjects[0].radius], [18, 3]);
  fight.configure({});
  assert.deepEqual(
    fight.subjects.map((it) => it.height),
    [1.8, 12],
  );
});

test("debug lines are in the game's space, and change nothing", () => {
  const stage = { pillars: [[5003, 7, 0.5]] } as const;
  const fight = new Fight({ leftHanded: true, staging: new Staging({ stage }) });
  play(fight, 0, 5, 5000);
  const [before, ends] = [fight.checksum(), debugLines(fight).map((line) => line.from)];
  const isNear = (x: number, z: number, most: number): boolean =>
    ends.some((end) => Math.hypot(end.x - x, end.z - z) < most);
  assert.ok(isNear(5003, 7, 0.51) && !isNear(5003, -7, 1));
  assert.ok(isNear(fight.subjects[0].x, fight.subjects[0].z, 0.01));
  assert.equal(fight.checksum(), before);
});
