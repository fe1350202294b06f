// The tab that shows what was detected in a character, and corrects it.

import mannequinBytes from 'character.glb';
import type { JSX } from 'preact';
import type { RigOverrides } from 'rig-web';
import { type Cast, jointRef } from '../model/cast.js';
import { casts } from '../scenes/show.js';
import { hasLines, scene } from '../work/choices.js';
import { rig, setRig } from '../work/corrections.js';
import { inUse } from '../work/files.js';
import { shorten } from '../work/notices.js';
import { download } from './download.js';
import { OpenButton } from './files-tab.js';

const WAYS = {
  '+Z': [0, 0, 1],
  '−Z': [0, 0, -1],
  '+X': [1, 0, 0],
  '−X': [-1, 0, 0],
  '+Y': [0, 1, 0],
  '−Y': [0, -1, 0],
} as const;

/** With no value, the part is detected again. */
function correct<Part extends keyof RigOverrides>(part: Part, value: RigOverrides[Part]): void {
  const entries = Object.entries<unknown>({ ...rig.peek(), [part]: value });
  setRig(Object.fromEntries(entries.filter(([, it]) => it !== undefined)));
}

export function ModelTab(): JSX.Element {
  const [cast] = casts.value;
  const { character, found, fault, clips } = cast;
  const isBorrowed = clips.length > 0 && character.gltf.animations.length === 0;
  return (
    <>
      <div class="card">
        <div class="row">
          <strong>{shorten(character.name, 60)}</strong>
          <OpenButton>{inUse.model.value ? 'Change' : 'Use yours'}</OpenButton>
        </div>
        <p class="help">
          {inUse.model.value
            ? `Nodes: ${character.nodeNames.length} · Clips: ${isBorrowed ? 'borrowed' : clips.length} · Eye morphs: ${found?.morphs ?? 0}`
            : 'Drop a GLB, glTF or VRM anywhere on the page. It stays in your browser.'}
        </p>
      </div>
      {fault && <p class="fault">{shorten(fault, 600)}</p>}
      {found && (
        <p class={found.doubt ? 'doubt' : 'sure'}>
          {found.doubt
            ? `A guess: ${shorten(found.doubt, 600)}`
            : `Detected, with a confidence of ${found.confidence.toFixed(2)}`}
        </p>
      )}
      <Part name="head" title="Head">
        <JointMenu
          cast={cast}
          label="Head"
          chosen={found?.head}
          choose={(name) => correct('head', jointRef(character, name))}
        />
      </Part>
      {found && (
        <>
          <Joints cast={cast} part="neck" title="Neck" names={found.neck} />
          <Joints cast={cast} part="spine" title="Spine" names={found.spine} />
          <Joints cast={cast} part="eyes" title="Eyes" names={found.eyes} />
          <Way part="facing" title="Faces" way={found.facing} />
          <Way part="up" title="Up" way={found.up} />
        </>
      )}
      <div class="row wraps">
        <button onClick={() => ([scene.value, hasLines.value] = ['circle', true])}>
          Look closer
        </button>
        {!inUse.model.value && (
          <button onClick={() => download('fighter.glb', mannequinBytes)}>Save as GLB</button>
        )}
        {Object.keys(rig.value).length > 0 && (
          <button onClick={() => setRig({})}>Clear corrections</button>
        )}
      </div>
      <p class="help">Corrections are saved with the settings, as their [rig] table.</p>
    </>
  );
}

function Part({
  name,
  title,
  children,
}: {
  name: keyof RigOverrides;
  title: string;
  children: JSX.Element;
}): JSX.Element {
  return (
    <div class="part" role="group" aria-label={`${title} part`}>
      <span class={name in rig.value ? 'changed' : ''}>{title}</span>
      {children}
      {name in rig.value && (
        <button
          class="quiet"
          aria-label={`Detect ${name} again`}
          title="Detect it again"
          onClick={() => correct(name, undefined)}
        >
          ↺
        </button>
      )}
    </div>
  );
}

interface MenuProps {
  cast: Cast;
  label: string;
  chosen?: string;
  choose: (name: string) => void;
}

function JointMenu({ cast, label, chosen, choose }: MenuProps): JSX.Element {
  const names = [...new Set(cast.character.nodeNames)];
  return (
    <select
      aria-label={label}
      value={names.indexOf(chosen ?? '')}
      onChange={(event) => choose(names[+event.currentTarget.value])}
    >
      <option value={-1} disabled>
        {label === 'Head' ? 'Choose…' : 'Add…'}
      </option>
      {names.map((name, index) => (
        <option key={name} value={index}>
          {shorten(name, 60)}
        </option>
      ))}
    </select>
  );
}

interface JointsProps {
  cast: Cast;
  part: 'neck' | 'spine' | 'eyes';
  title: string;
  names: readonly string[];
}

function Joints({ cast, part, title, names }: JointsProps): JSX.Element {
  const set = (names: readonly string[]): void =>
    correct(
      part,
      names.map((name) => jointRef(cast.character, name)),
    );
  return (
    <Part name={part} title={title}>
      <div class="joints">
        {names.map((name, index) => (
          <button key={index} title="Leave it out" onClick={() => set(names.toSpliced(index, 1))}>
            {shorten(name, 40)} ×
          </button>
        ))}
        <JointMenu
          cast={cast}
          label={`Add to the ${part}`}
          choose={(name) => set([...new Set([...names, name])])}
        />
      </div>
    </Part>
  );
}

function Way({
  part,
  title,
  way,
}: {
  part: 'facing' | 'up';
  title: string;
  way: readonly number[];
}): JSX.Element {
  const names = Object.keys(WAYS) as (keyof typeof WAYS)[];
  const along = names.find((name) =>
    WAYS[name].every((it, axis) => Math.abs(it - way[axis]) < 0.01),
  );
  return (
    <Part name={part} title={title}>
      <select
        aria-label={title}
        value={along ?? ''}
        onChange={(event) => correct(part, WAYS[event.currentTarget.value as keyof typeof WAYS])}
      >
        {!along && (
          <option value="" disabled>
            {way.map((it) => it.toFixed(2)).join(', ')}
          </option>
        )}
        {names.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </Part>
  );
}
