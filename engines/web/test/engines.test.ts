// The adapters, in the real engines.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { demo } from '../tools/serve.js';
import { Tab, rows } from './browser.js';
import { compare, headOf } from './head-bakes.js';
import type { Play } from './page/fights.js';
import type { Kind } from './page/world.js';

const KINDS: Kind[] = ['babylon', 'babylon-right-handed', 'three'];

const tab = await Tab.withCases();
after(() => tab.close());

function write(file: string, text: string): string {
  writeFileSync(join(tab.site.folder, file), text);
  return join(tab.site.folder, file);
}

async function compareFight(path: string, play: Play, ...options: string[]): Promise<void> {
  const [log, baked] = [readFileSync(path, 'utf8'), demo('bake', 'fight', path, ...options)].map(
    rows,
  );
  for (const kind of KINDS) {
    const { worst, wrong } = await tab.call('playFight', kind, log, baked, play);
    assert.ok(
      worst < 1e-4 && wrong.length === 0,
      `${path} in ${kind}: ${worst}, frames ${wrong.join()}`,
    );
  }
}

test('settings, a stage, shots and a tall picture give the camera of their bake', async () => {
  const events = new Map([
    [30, 'trauma 0.8'],
    [90, 'shot swap p2'],
    [250, 'shot super p1'],
    [550, 'reset'],
  ]);
  const lines = Array.from({ length: 600 }, (_, frame) => {
    const [x, z] = [Math.cos(frame / 80), Math.sin(frame / 80)];
    return [2 - x, 0, 2 - z, 2 + x, 0, 2 + z, 2, events.get(frame)].join();
  });
  const log = write(
    'log.csv',
    ['p1_x,p1_y,p1_z,p2_x,p2_y,p2_z,recording_version,events', ...lines].join('\n'),
  );
  const stage: NonNullable<Play['staging']>['stage'] = {
    floor_m: 0,
    ceiling_m: 7,
    wall_height_m: 5,
    walls: [
      [-8, -6],
      [8, -6],
      [8, 7],
      [-8, 7],
    ],
    pillars: [[-2, 4, 0.4]],
  };
  const shot = {
    name: 'swap',
    end_side: 'swapped',
    blend_in_s: 0.1,
    blend_out_s: 0.6,
    min_aspect: 1,
    cast_height_m: 2,
    fixed: true,
    mirror: false,
  } as const;
  const key = {
    time_s: 1,
    ease: 'in_sine',
    between: 0.3,
    offset_m: [0.1, 1.2, 0.3],
    yaw_deg: 60,
    top_down_deg: 9,
    roll_deg: 4,
    distance_m: 3,
    fov_deg: 50,
  } as const;
  const toml = (table: object): string =>
    Object.entries(table)
      .map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`)
      .join('');
  const shots = `version = 2\n[[shots]]\n${toml(shot)}[[shots.keys]]\ntime_s = 0\n[[shots.keys]]\n${toml(key)}`;
  const play: Play = {
    width: 600,
    height: 800,
    settings: { preset: 'arena', camera: { fov_deg: 50 } },
    staging: { stage, shots: [{ ...shot, keys: [{ time_s: 0 }, key] }] },
  };
  const files = { config: '[camera]\nfov_deg = 50', stage: toml({ version: 1, ...stage }), shots };
  const options = Object.entries(files).map(
    ([name, text]) => `--${name}=${write(`${name}.toml`, text)}`,
  );
  await compareFight(log, play, '--preset=arena', '--aspect=3:4', ...options);
});

test('the built-in character faces as in its bakes', async (context) => {
  context.diagnostic(await compare(tab, KINDS, 'character.glb'));
});

test('classic mode nods as the original did in its own set-up', async () => {
  const drag = rows(readFileSync('../../rig-head/tests/data/drag.csv', 'utf8'));
  const pitches = await tab.call('dragClassic', drag);
  const worst = Math.max(...drag.map((row, frame) => Math.abs(pitches[frame] - +row.neck_pitch)));
  assert.ok(worst < 1e-4, String(worst));
});

test("Babylon's nodes keep their Euler angles, and `lookAt` outranks a target", async () => {
  const [faceX, yaw] = await tab.call('eulerNodes');
  assert.ok(
    Math.abs(faceX - Math.SQRT1_2) < 0.01 && Math.abs(yaw - 0.5) < 1e-3,
    `${faceX}, ${yaw}`,
  );
});

test("three.js's rest is not spoilt by a root bone's junk bind", async () => {
  const [x, y, z] = await tab.call('junkRoot');
  assert.ok(Math.hypot(x - Math.SQRT1_2, y, z - Math.SQRT1_2) < 0.01, [x, y, z].join());
});

test("Babylon's bare bones turn too", async () => {
  const [x, y, z] = await tab.call('bareBones');
  assert.ok(Math.hypot(x - Math.SQRT1_2, y, z - Math.SQRT1_2) < 0.01, [x, y, z].join());
});

for (const kind of KINDS) {
  test(`${kind}: a morph target blinks, and the game's own weight shows through`, async () => {
    const weights = await tab.call('blinks', kind);
    const count = weights.filter(
      (weight, frame) => weight >= 0.8 && weights[frame - 1] < 0.8,
    ).length;
    assert.ok(count >= 6 && count <= 30, String(count));
    assert.deepEqual([Math.min(...weights), weights.at(-1)], [0.25, 0.25]);
  });

  test(`${kind}: a crowd gives the bits of its heads alone`, async () => {
    const head = headOf(join(tab.site.folder, 'character.glb'));
    assert.deepEqual(
      await tab.call('watchers', kind, head, true),
      await tab.call('watchers', kind, head, false),
    );
  });

  test(`${kind}: each fault gives one message, and the game goes on`, async () => {
    const expected: Record<string, RegExp[]> = {
      nothing: [],
      nanTarget: [/holds its last turn while .*target/],
      goneTarget: [/target has left the scene/],
      nanFighter: [/camera holds still/],
      goneFighter: [/player 2 has left/],
      goneCharacter:
        kind === 'three'
          ? [/player 1 has left/]
          : [/player 1 has left/, /character has been disposed/],
    };
    for (const [fault, [messages, goesOn]] of Object.entries(await tab.call('breakThings', kind))) {
      assert.ok(goesOn, fault);
      assert.equal(messages.length, expected[fault].length, `${fault}: ${messages.join('; ')}`);
      messages.forEach((message, index) => assert.match(message, expected[fault][index]));
    }
  });

  test(`${kind}: the fighter called LEFT is on the left of a screenshot`, async () => {
    await tab.page.reload();
    const sides = ['LEFT', 'RIGHT', 'RIGHT'].map((side) => [side, side]);
    assert.deepEqual(await tab.call('drawSides', kind), sides);
    await tab.screenshot(`sides-${kind}`);
  });
}

for (const engine of ['babylon', 'three'] as const) {
  test(`${engine}: a frame allocates nothing`, async () => {
    await tab.page.reload();
    await tab.call('prepareFrames', engine);
    for (let round = 0; round < 10; round++) await tab.call('runFrames', 10_000);
    const all = await tab.allocations(() => tab.call('runFrames', 50_000));
    // The least that can be allocated in each frame is 12 bytes. The call into the page takes a little.
    assert.ok(all.reduce((sum, [, size]) => sum + size, 0) < 2 * 50_000, JSON.stringify(all));
  });
}
