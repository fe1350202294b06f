// Shrinks each module in a folder, and turns it into TypeScript. Inlined, it needs no fetch, no
// `await` and no bundler's plugin. It is deflated first, as gzip does poorly on base64.

import { deflateAsync } from '@gfx/zopfli';
import { execFile } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const SMALLEST = [
  ...['-Oz', '--flatten', '--rereloop', '-Oz', '-Oz', '--converge', '-tnh', '-lmu'],
  ...['--zero-filled-memory', '--strip-target-features'],
  // These two make a module longer, but it deflates to less.
  ...['--skip-pass=local-cse', '--one-caller-inline-max-function-size=200'],
];
const folder = process.argv[2];

async function inline(path: string): Promise<void> {
  const passes = path.endsWith('crowd_bg.wasm') ? ['-O2'] : SMALLEST;
  const options = ['--strip-debug', '--strip-producers', ...passes, path, '-o', path];
  await promisify(execFile)('node_modules/.bin/wasm-opt', options);
  const deflated = Buffer.from(await deflateAsync(readFileSync(path), { numiterations: 15 }));
  const text = `export const BASE64: string = '${deflated.toString('base64')}';\n`;
  writeFileSync(path.replace('_bg.wasm', '-bytes.ts'), text);
  rmSync(path);
  rmSync(`${path}.d.ts`);
}

const modules = readdirSync(folder).filter((file) => file.endsWith('_bg.wasm'));
await Promise.all(modules.map((file) => inline(join(folder, file))));
