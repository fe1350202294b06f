// Opening files. One that is refused changes nothing.

import { batch, signal } from '@preact/signals';
import type { DemoStage, Tick } from 'rig-web/files';
import { castOf } from '../model/cast.js';
import { loadCharacter } from '../model/load.js';
import { lazyScript } from '../script.js';
import { clip, scene, tab, timeColumn } from './choices.js';
import { claimRig, rigOf } from './corrections.js';
import { type Opened, SLOTS, type Slot, inUse, keep, keptFiles } from './files.js';
import { causeOf, notices, notify, shorten } from './notices.js';
import { adoptFile, fightPreset } from './settings.js';

const MIB = 1 << 20;
/** In the order that they are opened in: settings may correct a model, and a log may name shots. */
const KINDS = [
  { kind: 'model', ending: /\.(glb|gltf|vrm)$/i, what: 'model', mostBytes: 128 * MIB },
  { kind: 'toml', ending: /\.toml(\.txt)?$/i, what: 'TOML file', mostBytes: MIB },
  { kind: 'log', ending: /\.(csv|tsv|txt|log)$/i, what: 'log', mostBytes: 64 * MIB },
] as const;

const readers = lazyScript<typeof import('../parts/readers.js')>('readers.js', 'rigReaders');
let queue = Promise.resolve();

/** The name of the file that is being read. */
export const opening = signal('');

const READ: Record<Slot, (files: readonly Opened[], column?: string) => Promise<void>> = {
  async stage([{ name, bytes }]) {
    inUse.stage.value = { name, stage: (await readers()).readStage(bytes) };
  },
  async shots([{ name, bytes }]) {
    inUse.shots.value = { name, shots: (await readers()).readShots(bytes) };
  },
  async model([file, ...beside]) {
    const character = await loadCharacter(file, beside);
    // It throws for a model that cannot be stood up.
    castOf(character, rigOf(file.name));
    batch(() => {
      inUse.model.value = character;
      claimRig();
    });
  },
  async log([{ name, bytes }], column) {
    const { Log, demoStage } = await readers();
    const shots = inUse.shots.peek()?.shots;
    const log = new Log(bytes, { name, shots, timeColumn: column || undefined });
    const stages = new Map<string, DemoStage>();
    const stageOf = (tick: Tick): DemoStage => {
      const key = [tick.stage, tick.walled].join();
      const stage = stages.get(key) ?? demoStage(tick);
      stages.set(key, stage);
      return stage;
    };
    const old = inUse.log.peek();
    inUse.log.value = { name, log, stageOf };
    timeColumn.value = column ?? '';
    old?.log.dispose();
  },
};

export function openFiles(files: readonly File[]): void {
  notices.value = [];
  const kindOf = (file: File): (typeof KINDS)[number] | undefined =>
    KINDS.find(({ ending }) => ending.test(file.name));
  const others = files.filter((file) => !kindOf(file));
  for (const kind of KINDS) {
    for (const file of files.filter((it) => kindOf(it) === kind)) {
      attempt(file.name, () => open(kind, file, kind.kind === 'model' ? others : []));
    }
  }
  if (files.some((file) => kindOf(file)?.kind === 'model')) return;
  for (const { name } of others) {
    const kinds = 'a model (.glb, .gltf, .vrm), a log (.csv) or a .toml file';
    notify('error', `${name}: by its name, this is not ${kinds}`);
  }
}

/** Brings back the files of the last visit. */
export async function reopenFiles(): Promise<void> {
  for (const slot of SLOTS) {
    const files = await keptFiles(slot).catch(() => undefined);
    if (files) attempt(files[0].name, () => READ[slot](files, timeColumn.peek()));
  }
  await queue;
}

/** Reads the log again, by the times in this column or with none at 60 rows a second. */
export function followColumn(column: string): void {
  notices.value = [];
  attempt(inUse.log.peek()?.name ?? '', async () => {
    await READ.log((await keptFiles('log')) ?? [], column);
    warnOf('log');
  });
}

/** Files are read one at a time, so the last to be dropped is the one that stays. */
function attempt(name: string, work: () => Promise<void>): void {
  queue = queue.then(async () => {
    opening.value = name;
    try {
      await work();
    } catch (error) {
      const cause = causeOf(error);
      notify('error', cause.startsWith(`${name}: `) ? cause : `${shorten(name, 80)}: ${cause}`);
    }
    opening.value = '';
  });
}

async function open(
  { kind, what, mostBytes }: (typeof KINDS)[number],
  file: File,
  beside: readonly File[],
): Promise<void> {
  const size = beside.reduce((sum, it) => sum + it.size, file.size);
  if (size > mostBytes) {
    const limit = `the limit for a ${what} is ${mostBytes / MIB} MiB`;
    throw new Error(`it is ${Math.ceil((10 * size) / MIB) / 10} MiB, and ${limit}`);
  }
  if (file.size === 0) throw new Error('the file is empty');
  const read = async (it: File): Promise<Opened> => ({
    name: it.name,
    bytes: new Uint8Array(await it.arrayBuffer()),
  });
  const files = await Promise.all([file, ...beside].map(read));
  const slot = kind === 'toml' ? (await readers()).kindOfToml(files[0].bytes) : kind;
  if (slot === 'settings') {
    adoptFile((await readers()).readSettings(files[0].bytes, fightPreset.peek()));
  } else {
    await READ[slot](files);
    await keep(slot, files);
    bringForward(slot);
    warnOf(slot);
  }
  notify('done', `Opened ${file.name} as the ${slot}`);
}

/** Goes to where the file can be seen. */
function bringForward(slot: Slot): void {
  batch(() => {
    if (slot === 'model') [tab.value, clip.value] = ['model', ''];
    else scene.value = 'fight';
    if (slot === 'shots') tab.value = 'shots';
    if (slot === 'log' && inUse.log.peek()?.log.unfollowedColumn) tab.value = 'files';
  });
}

function warnOf(slot: Slot): void {
  const found = slot === 'log' ? inUse.log.peek()?.log : slot === 'model' && inUse.model.peek();
  if (found) for (const warning of found.warnings) notify('warning', warning);
}
