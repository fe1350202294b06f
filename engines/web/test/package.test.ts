// The archive in an empty folder, with the README's own examples.

import { buildSync } from 'esbuild';
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Tab } from './browser.js';

const tab = await Tab.open(undefined);
after(() => tab.close());
const { folder, url } = tab.site;

function run(command: string): string {
  return execSync(command, { cwd: folder, encoding: 'utf8' });
}

/** Writes the block that starts with a comment of this name. */
function extract(file: string): void {
  const block = README.split('```').find((block) => block.split('\n').at(1)?.includes(` ${file}`));
  writeFileSync(join(folder, file), block?.replace(/.*/, '') ?? assert.fail(file));
}

writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
run(`npm install --silent "${process.env.RIG_ARCHIVE ?? assert.fail('RIG_ARCHIVE is not set')}"`);
const README = readFileSync(join(folder, 'node_modules/rig-web/README.md'), 'utf8');
for (const name of ['@babylonjs', '@react-three', '@types', 'react', 'react-dom', 'three']) {
  symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
}
renameSync(join(folder, 'character.glb'), join(folder, 'fighter.glb'));

test('the example with no engine runs in Node', () => {
  extract('server.mjs');
  assert.match(run('node server.mjs'), /^RIGHT .*z: 5\.75 .*Float32Array\(20\)/s);
});

test('the types stand alone', () => {
  writeFileSync(join(folder, 'typed.ts'), "export * from 'rig-web';\n");
  assert.equal(
    run('tsc typed.ts --strict --noEmit --target es2022 --module nodenext --typeRoots none'),
    '',
  );
});

test('the rollback example disagrees until it is corrected', () => {
  extract('rollback.mjs');
  assert.equal(run('node rollback.mjs'), 'false\ntrue\n');
});

test('the Babylon.js example checks, bundles and runs', async () => {
  extract('fight.ts');
  run('tsc fight.ts --strict --noEmit --skipLibCheck --target es2022 --module preserve');
  run(/^echo '<canvas.*/m.exec(README)?.[0] ?? 'false');
  run(`${/esbuild fight.ts .*/.exec(README)?.[0] ?? 'false'} --log-level=error`);
  await tab.page.goto(url);
  await tab.page.waitForFunction("document.title === 'LEFT'");
  await tab.untilDrawn();
  await tab.screenshot('readme-babylon');
});

test("the react-three-fiber example outlives StrictMode's second run of its effects", async () => {
  extract('app.tsx');
  const flags = '--strict --noEmit --skipLibCheck --target es2022 --module preserve';
  run(`tsc app.tsx ${flags} --jsx react-jsx --types react`);
  // Every camera and head that is updated or disposed of.
  const spy = `
    import { FightCamera, HeadLook } from 'rig-web/three';
    const rigs = (window.rigs = new Set());
    for (const { prototype } of [FightCamera, HeadLook]) {
      for (const name of ['update', 'dispose']) {
        const own = prototype[name];
        prototype[name] = function (dt) { rigs.add(this); own.call(this, dt); };
      }
    }
    await import('./app.tsx');`;
  writeFileSync(join(folder, 'spy.js'), spy);
  run('esbuild spy.js --bundle --format=esm --jsx=automatic --outfile=app.js --log-level=error');
  const page = '<div style="height: 520px"></div><script type="module" src="app.js"></script>';
  writeFileSync(join(folder, 'app.html'), page);
  await tab.page.goto(`${url}app.html`);
  await tab.page.waitForFunction("document.title === 'LEFT'");
  await tab.untilDrawn();
  await tab.screenshot('readme-react');
  const states = await tab.page.evaluate(
    "[...rigs].map((it) => it.isDisposed ? 'disposed' : it.framing ?? it.inFront)",
  );
  assert.deepEqual(states, ['disposed', 'disposed', 'disposed', 'FRAMED', true, true]);
});

test('the three.js example runs as a plain page', async () => {
  extract('index.html');
  await tab.page.goto(url);
  await tab.page.waitForFunction("document.title === 'LEFT'");
  await tab.untilDrawn();
  await tab.screenshot('readme-three');
});

test('each system alone is within its download', (context) => {
  const imports = [
    ['Fight', '', 71_000],
    ['FightCamera', '/babylon', 78_000],
    ['FightCamera', '/three', 77_000],
    ['Staging', '/staging', 96_000],
    ['TABLES, FIGHT_PRESETS, STANDARD_SHOTS, writeSettings', '/settings', 11_000],
    ['Log, readSettings', '/files', 450_000],
    ['Head', '', 147_000],
    ['HeadLook', '/babylon', 147_000],
    ['HeadLook', '/three', 147_000],
  ] as const;
  for (const [name, path, most] of imports) {
    const stdin = { contents: `export { ${name} } from 'rig-web${path}';`, resolveDir: folder };
    const { outputFiles } = buildSync({
      stdin,
      bundle: true,
      minify: true,
      format: 'esm',
      // It is fetched only for a shot that follows a face.
      external: name === 'Staging' ? ['*/face.js'] : [],
      write: false,
    });
    const bytes = gzipSync(outputFiles[0].contents).length;
    context.diagnostic(`${name} from rig-web${path}: ${bytes} bytes`);
    assert.ok(bytes < most, `${name}: ${bytes}`);
  }
});
