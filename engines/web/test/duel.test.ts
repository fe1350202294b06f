// The lock-on and the orbit, in each engine.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Tab } from './browser.js';
import { KINDS } from './studio/studio.js';

const tab = await Tab.withCases();
after(() => tab.close());

for (const kind of KINDS) {
  test(`${kind}: a positive yaw looks to the screen's left, and a positive pitch up`, async () => {
    for (const preset of ['duel', 'arena', 'close3d'] as const) {
      for (const sign of [1, -1]) {
        const [x] = await tab.call('turnByHand', kind, preset, 0.3 * sign, 0);
        const [, y] = await tab.call('turnByHand', kind, preset, 0, 0.1 * sign);
        // What was ahead goes the other way.
        assert.ok(sign * x > 0.2 && sign * y < -0.1, `${preset}, ${sign}: ${x}, ${y}`);
      }
    }
  });

  test(`${kind}: a lock holds while its node is a subject, and says once when it is not`, async () => {
    const told = ['"boss" is not a subject, so the camera is locked on to nobody'];
    assert.deepEqual(await tab.call('lockOnNode', kind), {
      stranger: [false, told],
      added: [true, []],
      removed: [false, told],
      back: [true, []],
      gone: [false, told],
    });
  });
}
