// Reading the conformance suite, which the demo writes.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { demo } from '../../tools/serve.js';
import { rows } from '../browser.js';
import { type Case, Cells } from './cells.js';

/** Writes the suite into a site's folder, as `suite/`, and gives one system's cases. */
export function suiteOf(site: string, system: 'fight' | 'head'): Case[] {
  const folder = join(site, 'suite');
  demo('conformance', folder);
  const read = (file: string): string => file && readFileSync(join(folder, file), 'utf8');
  return rows(read('cases.csv')).flatMap((row) => {
    const cells = new Cells(row);
    if (cells.choice('system', ['fight', 'head']) !== system) return [];
    const name = cells.text('name');
    const found: Case = {
      name,
      preset: cells.text('preset'),
      classic: cells.choice('classic', ['0', '1']) === '1',
      config: read(cells.text('config')),
      stage: read(cells.text('stage')),
      shots: read(cells.text('shots')),
      seed: cells.number('seed'),
      hz: cells.number('hz'),
      clip: cells.text('clip'),
      log: rows(read(`${name}.csv`)),
      baked: rows(read(`${name}.baked.csv`)),
    };
    cells.finish();
    return [found];
  });
}
