// The conformance suite's fights, in each engine.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { parse } from 'smol-toml';
import { Tab } from './browser.js';
import { suiteOf } from './conformance/suite.js';
import { KINDS } from './studio/studio.js';

const tab = await Tab.withCases();
after(() => tab.close());
const cases = suiteOf(tab.site.folder, 'fight');

for (const given of cases) {
  test(`${given.name} gives its bake`, async () => {
    const { axis, camera, classic_camera } = parse(given.config);
    for (const kind of KINDS) {
      assert.deepEqual(await tab.call('playFightCase', kind, given), [], kind);
      if (!given.config) continue;
      const options = { axis, camera, classic_camera };
      assert.deepEqual(await tab.call('playFightCase', kind, given, options), [], kind);
    }
  });
}

test('what the runner does not know fails', async () => {
  assert.ok(cases.length >= 14);
  const [{ log, baked }] = cases;
  const play = (input: object, output: object): Promise<string[]> =>
    tab.call('playFightCase', 'three', {
      ...cases[0],
      log: [{ ...log[0], ...input }],
      baked: [{ ...baked[0], ...output }],
    });
  await assert.rejects(play({ events: 'dance' }, {}), /unknown event: dance/);
  await assert.rejects(play({ wind: '1' }, {}), /unknown columns: wind/);
  await assert.rejects(play({}, { blur: '1' }), /unknown columns: blur/);
  assert.match((await play({}, { cam_x: '0.001' })).join(), /cam_x/);
});
