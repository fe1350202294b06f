// Each character of RIG_MODELS, in each engine.

import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Tab, rows } from './browser.js';
import { compare } from './head-bakes.js';
import type { Kind } from './page/world.js';

const folder = process.env.RIG_MODELS ?? assert.fail('RIG_MODELS is not set');
const models = rows(readFileSync(join(folder, 'manifest.csv'), 'utf8')).filter((row) => row.head);
assert.ok(models.length >= 9);
const tab = await Tab.withCases();
symlinkSync(folder, join(tab.site.folder, 'models'));
after(() => tab.close());

for (const { local_file: file, traps } of models) {
  const kinds: Kind[] = ['babylon', 'babylon-right-handed', 'three-gltf'];
  // A bake rests as the file does, and a three.js scene alone gives only the pose of its skin.
  if (!traps.includes('rest pose is posed')) kinds.push('three');
  if (file.endsWith('.vrm')) kinds.push('three-vrm');
  test(`${file} faces as in its bakes`, async (context) => {
    context.diagnostic(await compare(tab, kinds, `models/${file}`));
  });
  if (!file.endsWith('.vrm')) continue;
  test(`three-vrm turns the eyes of ${file} as it would itself`, async () => {
    const [yaw, pitch, ownYaw, ownPitch] = await tab.call('vrmGlance', `models/${file}`);
    assert.ok(
      yaw > 2 && Math.hypot(yaw - ownYaw, pitch - ownPitch) < 0.5,
      [yaw, pitch, ownYaw, ownPitch].join(),
    );
  });
  test(`three-vrm is given the whole gaze of ${file}, and shuts no lid twice`, async () => {
    const [yaw, most, hasLids] = await tab.call('vrmFace', `models/${file}`);
    // A weight of ours is signed in its last bits, which takes up to a millionth from it.
    const isFull = most <= hasLids && most > hasLids - 1e-6;
    assert.ok(Math.abs(yaw - 50) < 0.5 && isFull, `${yaw} ${most}`);
  });
}
