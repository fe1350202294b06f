// The playground in Chromium, as a visitor uses it.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { Fight, readToml } from 'rig-web';
import { demo } from '../tools/serve.js';
import { rows } from './browser.js';
import { CHARACTER, edited, inFolder } from './heads/support.js';
import { FOLDER, HOME, type Visitor, visit } from './playground/visit.js';

const HOSTILE = '<img src=x onerror="document.title=1">';
const STAGE = 'version = 1\nfloor_m = 0\nwalls = [[-7, -4], [7, -4], [7, 4], [-7, 4]]';
const SHOTS = `version = 3
[[shots]]
name = "<b>pan</b>"
keys = [{ time_s = 0, distance_m = 2 }, { time_s = 2, distance_m = 3, yaw_deg = 90, top_down_deg = 0 }]`;

/** Two who circle each other, as a German spreadsheet saves them. */
const LOG = [
  'P1 X (m);P1 Y (m);P1 Z (m);P2 X (m);P2 Y (m);P2 Z (m);recording_version;events',
  ...Array.from({ length: 700 }, (_, frame) => {
    const [x, z] = [Math.cos(frame / 90), Math.sin(frame / 90)];
    const events = { 200: 'preset arena', 380: 'trauma 0.9 & shot <B>PAN</B> p2' }[frame] ?? '';
    return [-x, 0, -z, x, 0, z, 3, events].join(';').replaceAll('.', ',');
  }),
].join('\r\n');

interface Glb {
  nodes: { name: string; scale?: number[] }[];
  meshes: { primitives: { attributes: { WEIGHTS_0: number } }[] }[];
  accessors: { bufferView: number; byteOffset?: number; componentType: number }[];
  bufferViews: { byteOffset?: number }[];
  animations?: unknown;
}

/** The built-in character pressed flat, with Unreal's names, no clips and a weight that is no number. */
function lowAndFlawed(): Uint8Array {
  const unreal = { upper_arm: 'upperarm', forearm: 'lowerarm', shin: 'calf', hips: 'pelvis' };
  let weights = NaN;
  const file = Buffer.from(
    edited((json) => {
      const glb = json as unknown as Glb;
      for (const node of glb.nodes) {
        node.name = node.name
          .replace(/upper_arm|forearm|shin|hips/, (it) => unreal[it as keyof typeof unreal])
          .replace(/^(l|r)(?:eft|ight)_(.*)/, '$2_$1');
      }
      glb.nodes[0].scale = [1, 0.05, 1];
      delete glb.animations;
      const accessor = glb.accessors[glb.meshes[0].primitives[0].attributes.WEIGHTS_0];
      assert.equal(accessor.componentType, 5126, 'the weights are floats');
      weights = (glb.bufferViews[accessor.bufferView].byteOffset ?? 0) + (accessor.byteOffset ?? 0);
    }),
  );
  file.writeFloatLE(NaN, 28 + file.readUInt32LE(12) + weights);
  return file;
}

async function standStill(visitor: Visitor): Promise<void> {
  await visitor.press(visitor.labelled('Rival fights back'), visitor.labelled('Debug lines'));
}

function isNear(a: number[], b: number[]): boolean {
  return a.every((it, axis) => Math.abs(it - b[axis]) < 0.011);
}

test('keys play it: a tap between two frames counts, and a key that is held as the window is left does not', () =>
  visit({}, async (visitor) => {
    const { page } = visitor;
    await visitor.arrive();
    await standStill(visitor);
    await page.keyboard.press('w');
    // A new stage starts a new round, with both on their marks.
    await visitor.button('Watch').waitFor();
    await visitor.press(visitor.labelled('Walls and pillars'));
    await visitor.until('P1', (place) => isNear(place, [-1.2, 0, 0]));

    await page.keyboard.down('a');
    await visitor.until('P1', ([x]) => x < -1.3);
    await page.evaluate("dispatchEvent(new Event('blur'))");
    assert.deepEqual(await visitor.place('P1'), await visitor.place('P1', 4));
    await page.keyboard.up('a');

    await page.evaluate(
      "for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code: 'Space' }))",
    );
    await visitor.until('P1', ([, y]) => y > 0);
    await page.keyboard.down('d');
    await visitor.until('P2', ([x]) => x > 1.25);
    await page.keyboard.down('Space');
    await visitor.sees('Player 1: RIGHT');
    for (const key of ['d', 'Space']) await page.keyboard.up(key);
    await page.keyboard.press('c');
    await visitor.sees('seen nearly level');
    assert.ok((await visitor.place('P2'))[0] > 1.25, 'a change of preset starts no new round');
    await visitor.press(visitor.labelled('Beside the original'));
    await visitor.sees(/^The original$/);
    await visitor.press('Circle');
    await visitor.sees('In front: it looks at you');
    // Until it is held, the camera goes round by itself, so it may start from either side.
    await page.mouse.move(60, 200);
    await page.mouse.down();
    let x = 60;
    for (const side of ['In front: it looks at you', 'Behind: it looks where you look']) {
      for (let moves = 0; !(await page.getByText(side).isVisible()); moves++) {
        assert.ok(moves < 50, `a drag never comes to "${side}"`);
        await page.mouse.move((x += 20), 200);
        await visitor.frames(2);
      }
    }
    await page.mouse.up();
    await visitor.press('Talk');
    await visitor.sees('Player 1 is speaking · Player 2 is listening');
    assert.deepEqual(await page.locator('.notice').allInnerTexts(), []);
  }));

test('a phone shows all of it, and plays by touch', () =>
  visit(
    { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
    async (visitor) => {
      const { page } = visitor;
      await visitor.arrive();
      await standStill(visitor);
      for (const size of [
        { width: 640, height: 340 },
        { width: 360, height: 640 },
      ]) {
        await page.setViewportSize(size);
        for (const control of [
          visitor.labelled('Stick'),
          ...['Punch', 'Talk', 'Open…', 'Files', 'Copy as options'].map((it) => visitor.button(it)),
        ]) {
          const { x, y, width, height } =
            (await control.boundingBox()) ?? assert.fail(String(control));
          assert.ok(
            x >= 0 &&
              y >= 0 &&
              x + width <= size.width &&
              y + height <= size.height &&
              height >= 28,
            String(control),
          );
        }
      }
      await visitor.press(visitor.labelled('Beside the original'));
      const [name, button] = await Promise.all(
        [page.locator('.stacked .pill').last(), visitor.button('Throw')].map(
          async (it) => (await it.boundingBox()) ?? assert.fail(),
        ),
      );
      assert.ok(name.y + name.height < button.y, 'the buttons cover the name of the lower pane');
      await visitor.press(visitor.labelled('Beside the original'));
      const touch = await page.context().newCDPSession(page);
      const stick = (await visitor.labelled('Stick').boundingBox()) ?? assert.fail();
      const thumb = { x: stick.x + 10, y: stick.y + stick.height / 2, id: 1 };
      await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [thumb] });
      await visitor.button('Watch').waitFor();
      await visitor.press(visitor.labelled('Walls and pillars'));
      await touch.send('Input.dispatchTouchEvent', {
        type: 'touchMove',
        touchPoints: [{ ...thumb, x: thumb.x - 4 }],
      });
      await visitor.until('P1', ([x, y, z]) => x < -1.5 && y === 0 && z === 0);
      const jump = (await visitor.button('Jump').boundingBox()) ?? assert.fail();
      const finger = { x: jump.x + 25, y: jump.y + 25, id: 2 };
      await touch.send('Input.dispatchTouchEvent', {
        type: 'touchStart',
        touchPoints: [thumb, finger],
      });
      await visitor.until('P1', ([, y]) => y > 0);
    },
  ));

test('it shows its progress, and says why it cannot start', () =>
  visit({}, async (visitor) => {
    const { page } = visitor;
    const session = await page.context().newCDPSession(page);
    const line = { offline: false, latency: 0, downloadThroughput: 200_000, uploadThroughput: -1 };
    await session.send('Network.emulateNetworkConditions', line);
    await page.goto(HOME);
    await visitor.sees(/Loading… [1-9]\d?%/);
    await page.route('**/app.js', (route) => route.fulfill({ status: 503 }));
    await page.reload();
    await visitor.sees('the server answered 503 for app.js');
    await page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
    await page.reload();
    await visitor.sees('no WebGL 2');
  }));

test('it runs from a disk, and reads compressed models there', () =>
  visit({}, async (visitor) => {
    await visitor.arrive(pathToFileURL(join(FOLDER, 'index.html')).href);
    await visitor.open('stage.toml', STAGE);
    for (const name of ['draco.glb', 'meshopt.glb']) {
      await visitor.open(name, readFileSync(`../../rig-gltf/tests/import/fixtures/${name}`));
    }
  }));

test('work outlasts a reload, replays as the demo bakes it, and is saved as the demo and the package read it', () =>
  visit({ permissions: ['clipboard-read', 'clipboard-write'] }, async (visitor) => {
    const { page } = visitor;
    const model = edited(({ nodes }) => (nodes[3].name = HOSTILE));
    await visitor.arrive();
    await visitor.open('settings.toml', '[camera]\ntop_down_deg = 12\n[head]\nblinks_per_min = 3');
    await visitor.labelled('Find a setting').fill('fov_deg');
    await visitor.labelled('fov_deg').first().fill('500');
    await page.keyboard.press('Enter');
    await visitor.sees(/fov_deg = 500.*range/);
    await visitor.labelled('fov_deg').first().fill('50');
    await page.keyboard.press('Enter');
    await visitor.open('stage.toml', STAGE);
    await visitor.open('shots.toml', SHOTS);
    await visitor.open('hero.glb', model);
    await visitor.button(`${HOSTILE} ×`).waitFor();
    await visitor.labelled('Head').selectOption({ label: HOSTILE });
    await visitor.open('match.csv', LOG);

    await visitor.arrive();
    await visitor.sees('hero.glb');
    assert.equal(await visitor.labelled('Head').locator(':checked').innerText(), HOSTILE);
    assert.deepEqual(
      [await page.title(), await page.locator('img').count()],
      ['Rig playground', 0],
    );

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      visitor.press('Save TOML'),
    ]);
    const saved = readFileSync(await download.path(), 'utf8');
    const { width, height } = (await page.locator('canvas').boundingBox()) ?? assert.fail();
    const [baked, found] = inFolder((folder) => {
      const files = { config: saved, stage: STAGE, shots: SHOTS, log: LOG, model };
      for (const [name, contents] of Object.entries(files))
        writeFileSync(join(folder, name), contents);
      const given = (name: string): string => `--${name}=${join(folder, name)}`;
      return [
        rows(
          demo(
            'bake',
            'fight',
            join(folder, 'log'),
            ...['config', 'stage', 'shots'].map(given),
            `--aspect=${width}:${height}`,
          ),
        ),
        demo('inspect', join(folder, 'model'), given('config')),
      ];
    });
    assert.match(found, /^Head +3 /m);
    assert.match(saved, /^fov_deg = 50$/m);
    new Fight(readToml(saved)).dispose();

    await visitor.press('Pause', visitor.labelled('Debug lines'));
    for (const tick of [650, 420, 100]) {
      await visitor.labelled('Log time').fill(String(tick));
      const { cam_x, cam_y, cam_z } = baked[tick];
      await visitor.until('Eye', (eye) => isNear(eye, [+cam_x, +cam_y, +cam_z]));
    }

    await visitor.press('Copy as options');
    await visitor.sees('Copied');
    const code = await page.evaluate<string>('navigator.clipboard.readText()');
    assert.deepEqual(
      JSON.parse(runInNewContext(`${code}; JSON.stringify([fightOptions, headOptions])`) as string),
      [
        { preset: 'close3d', camera: { fov_deg: 50, top_down_deg: 12 } },
        { preset: 'natural', head: { blinks_per_min: 3 }, rig: { head: HOSTILE } },
      ],
    );

    // At its last key, the shot is 3 m from a point 1 m over the attacker's feet.
    await visitor.press('Shots');
    await visitor.labelled('Shot time').fill('2');
    await visitor.sees('Shot: <b>pan</b>');
    const [[x, y, z], feet] = [await visitor.place('Eye'), await visitor.place('P1')];
    assert.ok(
      Math.abs(y - 1) < 0.02 && Math.hypot(x - feet[0], z - feet[2]) > 2.95,
      [x, y, z].join(),
    );
  }));

test('corrections stay with their model, and a low or a flawed one is shown', () =>
  visit({}, async (visitor) => {
    const options = async (): Promise<string> => {
      await visitor.press('Files');
      return (await visitor.labelled('Options').innerText()).replace(/\s/g, '');
    };
    const nameless = edited(({ nodes }) => (nodes[3].name = ''));
    await visitor.arrive();
    await visitor.open('lens.toml', '[camera]\nfov_deg = 50');
    await visitor.open('settings.toml', '[rig]\nfacing = [0, 0, -1]');
    await visitor.open('first.glb', nameless);
    await visitor.labelled('Head').selectOption({ label: '#3' });
    const corrected = /"fov_deg":50.*"rig":{"facing":\[0,0,-1\],"head":3}/;
    assert.match(await options(), corrected);

    await visitor.open('low.glb', lowAndFlawed());
    await visitor.sees('Clips: borrowed');
    await visitor.press('Look closer');
    await visitor.sees('Asks the body');
    assert.ok((await visitor.place('Camera'))[1] < 0.8, 'the camera looks over it');
    assert.doesNotMatch(await options(), /rig/);
    await visitor.open('first.glb', nameless);
    assert.match(await options(), corrected);
    await visitor.press('Close the model');
    await visitor.sees('.glb, .gltf or .vrm');
    assert.doesNotMatch(await options(), /rig/);
  }));

test('a bad or a huge file gets its cause, and changes nothing', () =>
  visit({}, async (visitor) => {
    const { page } = visitor;
    const gltf = (parts: object): string =>
      JSON.stringify({
        asset: { version: '2.0' },
        scenes: [{ nodes: [0] }],
        nodes: [{}],
        ...parts,
      });
    const mesh = {
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    };
    await visitor.arrive();
    await visitor.open('stage.toml', STAGE);
    for (const [name, contents, cause] of [
      ['huge.glb', 129 << 20, 'it is 129 MiB, and the limit for a model is 128 MiB'],
      ['huge.toml', 2 << 20, 'the limit for a TOML file is 1 MiB'],
      ['zeros.csv', 8 << 20, 'line 1: it is over 1048576 bytes long'],
      ['empty.vrm', '', 'the file is empty'],
      ['half.glb', CHARACTER.subarray(0, 5000), 'it is cut short'],
      ['page.glb', '<!doctype html>', 'it is not glTF'],
      ['broken.gltf', '{ "asset": ', 'it is damaged'],
      ['bare.gltf', gltf({}), 'it has no mesh'],
      ['loop.gltf', gltf({ nodes: [{ children: [1] }, { children: [0] }] }), 'is its own ancestor'],
      ['bomb.gltf', gltf({ ...mesh, accessors: [{ count: 2e9 }] }), '2,000,000,000 elements'],
      ['stray.gltf', gltf(mesh), 'it names accessor 0, and has only 0'],
      ['apart.gltf', gltf({ buffers: [{ uri: 'body.bin', byteLength: 4 }] }), 'it needs body.bin'],
      [
        'slip.toml',
        '[camera]\nfov_dg = 3',
        'line 2: unknown key `fov_dg`; did you mean `fov_deg`?',
      ],
      ['notes.toml', '# To do', 'it has no settings'],
      ['long.toml', `${'x'.repeat(1e6)} = 1`, 'line 1: unknown key'],
      ['walls.toml', 'version = 1\nwalls = [[0, 0], [1, 1]]', 'corners'],
      ['nan.csv', 'p1_x,p1_y,p1_z,p2_x,p2_y,p2_z\n0,0,0,1,NaN,0', 'line 2, column p2_y'],
      [`${HOSTILE}.fbx`, 'x', 'this is not a model'],
    ] as const) {
      await visitor.drop(name, contents);
      const message = await page.getByRole('alert').filter({ hasText: name }).innerText();
      assert.ok(message.includes(cause) && message.length < 400, message);
    }
    await visitor.press('Files', visitor.labelled('Debug lines'));
    assert.deepEqual(await page.locator('.part:has(button) > :nth-child(2)').allInnerTexts(), [
      'stage.toml',
    ]);
    const before = await visitor.place('Eye');
    await visitor.until('Eye', (eye) => !isNear(eye, before));
  }));
