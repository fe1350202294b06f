// What is in the way, in each engine.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Tab } from './browser.js';
import { KINDS } from './studio/studio.js';

/** Where the camera is for these fighters on an open stage. */
const OPEN_Z = 5.75;

const tab = await Tab.withCases();
after(() => tab.close());

const names = await Promise.all(KINDS.map((kind) => tab.call('sceneryNames', kind)));

for (const kind of KINDS) {
  const [blockers, bystanders] = names[KINDS.indexOf(kind)];

  test(`${kind}: what hides a fighter is drawn faint, alone, and is left as it was`, async () => {
    for (const name of blockers) {
      const { colors, eye, isAsFound } = await tab.call('drawBlocker', kind, name);
      const [[hidden, like], [seen, likeThen], afterward] = colors;
      const told = `${name}: ${JSON.stringify(colors)}`;
      assert.ok(hidden[0] < 0.3 && hidden[1] > 0.8 && like[1] > 0.8, told);
      assert.ok(seen[0] > 0.7 && seen[1] > 0.03 && seen[1] < 0.35, told);
      assert.deepEqual([likeThen, afterward], [like, colors[0]], told);
      assert.ok(isAsFound && Math.abs(eye[2] - OPEN_Z) < 1e-3, name);
    }
  });

  test(`${kind}: what is not drawn in the way does not fade`, async () => {
    for (const name of bystanders)
      assert.deepEqual(await tab.call('passBystander', kind, name), [], name);
  });

  test(`${kind}: meshes may come, move and go, and a fighter's own never fade`, async () => {
    assert.deepEqual(await tab.call('changeScenery', kind), {
      start: [],
      moved: ['pillar'],
      occluders: ['pillar'],
      added: ['pillar', 'wall'],
      removed: ['pillar'],
      opposite: [],
      isAsFound: true,
    });
  });

  test(`${kind}: a passer-by fades where their body is, and never moves the camera`, async () => {
    const { aside, inFront, eye } = await tab.call('passBy', kind);
    assert.ok(aside === 0 && inFront.length > 0, `${aside}, ${inFront.join()}`);
    assert.ok(Math.hypot(eye[0], eye[2] - OPEN_Z) < 1e-3, eye.join());
  });

  test(`${kind}: a level that is one mesh stays, and is named once`, async () => {
    const { fades, faults, framing } = await tab.call('standOnLevel', kind);
    assert.deepEqual([fades, faults.length, framing], [[], 1, 'FAILED']);
    assert.match(faults[0], /^"level" hides a fighter/);
  });

  test(`${kind}: a ring-out fades no floor, and is no fault`, async () => {
    assert.deepEqual(await tab.call('ringOut', kind), []);
  });

  test(`${kind}: the game chooses what fades, what is solid and who draws`, async () => {
    const { solid, ...rest } = await tab.call('chooseScenery', kind);
    assert.ok(solid.z < 2.8 && solid.fades.length === 0, JSON.stringify(solid));
    for (const [name, { z, fades, isDrawn, faults }] of Object.entries(rest)) {
      assert.ok(Math.abs(z - OPEN_Z) < 1e-3, name);
      assert.deepEqual(fades, ['usual', 'noFader', 'cast'].includes(name) ? ['wall'] : [], name);
      assert.equal(isDrawn, ['usual', 'cast'].includes(name), name);
      assert.deepEqual(
        faults,
        name === 'throwing' ? ['a cast threw, and was passed over: no physics yet'] : [],
      );
    }
  });

  test(`${kind}: what two fights fade is put back by the last`, async () => {
    assert.deepEqual(await tab.call('fadeTwice', kind), [false, true]);
  });

  test(`${kind}: debug lines are drawn, and are no scenery`, async () => {
    const [pixels, fades] = await tab.call('drawLines', kind);
    await tab.screenshot(`lines-${kind}`);
    assert.ok(pixels > 500 && fades === 0, `${pixels}, ${fades}`);
  });
}

test('what a game does to a mesh while it fades is kept', async () => {
  for (const name of ['meddleInThree', 'meddleInBabylon'] as const) {
    for (const [promise, isKept] of Object.entries(await tab.call(name)))
      assert.ok(isKept, promise);
  }
});

for (const kind of ['babylon', 'three'] as const) {
  test(`${kind}: a frame that fades allocates nothing`, async (context) => {
    await tab.page.reload();
    await tab.call('prepareFading', kind);
    await tab.call('runFading', 6000);
    // The browser optimises in its own time. The least that could be allocated in each frame is
    // 12 bytes, and a little is as a fade begins or ends.
    const [frames, rounds] = [6000, [] as string[]];
    for (let bytes = Infinity; bytes >= 4 * frames;) {
      assert.ok(rounds.length < 30, rounds.at(-1));
      const sizes = await tab.allocations(async () =>
        assert.ok((await tab.call('runFading', frames)) >= 8),
      );
      bytes = sizes.reduce((sum, [, size]) => sum + size, 0);
      context.diagnostic(`${bytes} bytes in ${frames} frames`);
      rounds.push(JSON.stringify(sizes));
    }
  });
}
