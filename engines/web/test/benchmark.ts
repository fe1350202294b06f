// What 1,000 walking characters' heads cost in Chromium, with their joints' reads and writes: ours, and a
// BoneLookController on each joint that ours turns. Each is a median of alternating frames.

import { cpus } from 'node:os';
import { Tab } from './browser.js';

const tab = await Tab.withCases();
const times = await tab.call('timeHeads', 1000);
console.log(`${cpus()[0].model}, Chromium ${tab.page.context().browser()?.version() ?? ''}`);
for (const [name, ms] of Object.entries(times)) {
  console.log(
    `${name}: ${ms.toFixed(1)} ms, a ratio of ${(ms / times.BoneLookController).toFixed(2)}`,
  );
}
await tab.close();
