// The game's own camera, its fighters' bodies and its clock, in each engine.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Tab } from './browser.js';
import { KINDS } from './studio/studio.js';

const tab = await Tab.withCases();
after(() => tab.close());

const names = await Promise.all(KINDS.map((kind) => tab.call('sceneryNames', kind)));

for (const kind of KINDS) {
  const [, , lenses] = names[KINDS.indexOf(kind)];

  test(`${kind}: the fighters fill the picture, whatever is set on the camera`, async () => {
    for (const name of lenses) {
      const [most, least] = await tab.call('useLens', kind, name);
      assert.ok(most < 0.95 && least > 0.4, `${name}: ${least} to ${most}`);
    }
  });

  test(`${kind}: the game's planes are kept, unless the settings name others`, async () => {
    const unset = kind === 'three' ? [0.1, 2000] : [0.1, 10_000];
    assert.deepEqual(await tab.call('keepPlanes', kind), [
      unset,
      [0.3, 7000],
      [0.25, 80],
      [0.3, 7000],
    ]);
  });

  test(`${kind}: a body that leaves its node is followed, and under rollback decides no side`, async () => {
    for (const hasRollback of [false, true]) {
      const [reach, side] = await tab.call('throwBody', kind, hasRollback);
      assert.ok(reach < 0.9, String(reach));
      assert.equal(side, hasRollback ? 'LEFT' : 'RIGHT');
    }
  });

  test(`${kind}: a shot finds a face and a renamed joint, and names what it cannot`, async () => {
    const [gaps, faults] = await tab.call('followPoints', kind);
    assert.ok(gaps['left.hand'] < 1e-4 && gaps.face < 0.08, JSON.stringify(gaps));
    assert.equal(faults.length, 1);
    assert.match(faults[0], /"tail" of player 1 \(/);
  });

  test(`${kind}: 30 ticks a second are drawn smoothly, and a hit-stop shakes`, async () => {
    const [least, most] = await tab.call('drawBetweenTicks', kind);
    assert.ok(least > 0.008 && most < 0.0087, `${least} to ${most}`);
    assert.ok((await tab.call('shakeInHitStop', kind)) > 0.01);
  });
}

test("Babylon: outside `runRenderLoop`, shots and heads keep the clips' time", async () => {
  const [clip, ...ours] = await tab.call('renderByHand');
  assert.ok(
    clip > 1 && ours.every((seconds) => Math.abs(seconds / clip - 1) < 0.2),
    [clip, ours].join(),
  );
});

test('a fight 100 km off is drawn as one at the origin', async (context) => {
  // Babylon settles the precision of its matrices once.
  await tab.page.reload();
  for (const kind of KINDS) {
    const pixels = await tab.call('fightFarOff', kind);
    context.diagnostic(`${kind}: ${pixels} pixels`);
    assert.ok(pixels < 0.2, `${kind}: ${pixels}`);
  }
});
