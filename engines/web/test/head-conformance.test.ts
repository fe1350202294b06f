// The conformance suite's head cases in each engine: alone, and in a crowd.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Crowd, type HeadOptions } from 'rig-web';
import { readToml } from 'rig-web/toml';
import { suiteOf } from './conformance/suite.js';
import { Player } from './heads/conformance.js';
import { STAGES, inFolder } from './heads/support.js';

const [cases, character] = inFolder(
  (folder) =>
    [
      suiteOf(folder, 'head'),
      new Uint8Array(readFileSync(join(folder, 'suite/character.glb'))),
    ] as const,
);
assert.ok(cases.length >= 8);

for (const [kind, makeStage] of STAGES) {
  for (const it of cases) {
    test(`${kind}: the head case ${it.name} gives its bake`, async (context) => {
      const [stage, crowd] = [makeStage(), new Crowd()];
      const file = it.config ? readToml(it.config) : {};
      const { head, classic_head } = file as HeadOptions;
      // The file whole, and its keys as options. Two in a crowd are solved together.
      const ways = [
        file,
        { head, classic_head },
        { ...file, crowd },
        { head, classic_head, crowd },
      ];
      const players: Player[] = [];
      for (const way of ways) players.push(new Player(stage, await stage.load(character), it, way));
      let worst = 0;
      it.log.forEach((_, frame) => {
        for (const player of players) player.give(frame);
        stage.frame(1 / it.hz);
        for (const [way, player] of players.entries()) {
          for (const [column, error] of Object.entries(player.compare(frame))) {
            if (!(error <= 1))
              assert.fail(`way ${way}, frame ${frame}: ${column} is off by ${error}`);
            worst = Math.max(worst, error);
          }
        }
      });
      assert.equal(it.baked.length, it.log.length);
      context.diagnostic(`${(100 * worst).toFixed(0)}% of the tolerance at worst`);
    });
  }
}
