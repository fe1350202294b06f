// Bundling pages, and serving them on loopback with the built-in character.

import { build, context } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Site {
  readonly url: string;
  /** What is served, as well as the bundles. */
  readonly folder: string;
  close(): Promise<void>;
}

export function demo(...words: string[]): string {
  const program = process.env.RIG_DEMO;
  if (!program) throw new Error('RIG_DEMO must name the rig-demo program');
  return execFileSync(program, words, { encoding: 'utf8', maxBuffer: 1 << 26, stdio: 'pipe' });
}

/** The page is the playable one's, which runs `entry` as `main.js`. */
export async function serve(entry: string | undefined, port = 0): Promise<Site> {
  const folder = mkdtempSync(join(tmpdir(), 'rig-web-'));
  copyFileSync('playable/index.html', join(folder, 'index.html'));
  demo('export', join(folder, 'character.glb'));
  if (entry) {
    const entryPoints = { main: entry };
    await build({ entryPoints, outdir: folder, bundle: true, splitting: true, format: 'esm' });
  }
  const server = await context({});
  const served = await server.serve({ servedir: folder, host: '127.0.0.1', port });
  return {
    url: `http://127.0.0.1:${served.port}/`,
    folder,
    async close() {
      await server.dispose();
      rmSync(folder, { recursive: true });
    },
  };
}
