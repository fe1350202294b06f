// The tab that lists the files in use, and the buttons that take work in and out.

import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { tab, timeColumn } from '../work/choices.js';
import { type Slot, close, forgetFiles, inUse } from '../work/files.js';
import { forgetValues } from '../work/kept.js';
import { notify, shorten } from '../work/notices.js';
import { followColumn, openFiles } from '../work/open.js';
import { asOptions, asToml } from '../work/settings.js';
import { download } from './download.js';

const HINTS: Record<Slot, [string, string]> = {
  model: ['Model', '.glb, .gltf or .vrm'],
  log: ['Log', '.csv with p1_x to p2_z'],
  stage: ['Stage', '.toml with walls or a floor'],
  shots: ['Shots', '.toml with [[shots]]'],
};

export function OpenButton({ children }: { children: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>{children}</button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          openFiles([...(currentTarget.files ?? [])]);
          // So that the same file can be opened again, once it has been edited.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

export function FilesTab(): JSX.Element {
  const column = timeColumn.value || inUse.log.value?.log.unfollowedColumn;
  return (
    <>
      <div class="card">
        <div class="row">
          <strong>Drop files on the page</strong>
          <OpenButton>Choose</OpenButton>
        </div>
        <p class="help">A model, a log, a stage, shots or settings. Nothing is sent anywhere.</p>
      </div>
      {Object.entries(HINTS).map(([key, [title, hint]]) => {
        const name = inUse[key as Slot].value?.name;
        return (
          <div class="part" key={key}>
            <span>{title}</span>
            {name ? <span>{shorten(name, 60)}</span> : <span class="help">{hint}</span>}
            {name && (
              <button
                class="quiet"
                aria-label={`Close the ${key}`}
                onClick={() => void close(key as Slot)}
              >
                ×
              </button>
            )}
          </div>
        );
      })}
      {inUse.log.value && column && (
        <label class="toggle">
          <input
            type="checkbox"
            checked={timeColumn.value !== ''}
            onChange={(event) => followColumn(event.currentTarget.checked ? column : '')}
          />
          Follow the log's column {shorten(column, 40)}
        </label>
      )}
      <h2>Your options</h2>
      <pre aria-label="Options">{asOptions()}</pre>
      <p class="help">Give them to FightCamera and HeadLook. In any other engine, load the TOML.</p>
      <button onClick={() => void startOver()}>Start over</button>
    </>
  );
}

export function SaveButtons(): JSX.Element {
  return (
    <footer>
      <button class="main" onClick={() => download('settings.toml', asToml())}>
        Save TOML
      </button>
      <button onClick={() => void copyOptions()}>Copy as options</button>
    </footer>
  );
}

async function copyOptions(): Promise<void> {
  try {
    await navigator.clipboard.writeText(asOptions());
    notify('done', 'Copied the options');
  } catch {
    tab.value = 'files';
    notify('warning', 'This page may not use the clipboard. Select the options under Files.');
  }
}

async function startOver(): Promise<void> {
  if (!confirm('Forget your settings, and the files that you have opened here?')) return;
  await Promise.allSettled([forgetFiles(), Promise.resolve().then(forgetValues)]);
  location.reload();
}
