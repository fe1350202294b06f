// Reading a VRM 0.x or 1.0 for an engine whose loader drops what it says.

import { DAMPINGS, EXPRESSIONS, type LookAt } from '../model.js';
import type { VrmNotes } from './vrm-notes.js';

/** Where a file's node went in the engine. */
export interface NoteTaker {
  joint(node: number): VrmNotes | undefined;
  /** One for each of the node's primitives. */
  meshes(node: number): VrmNotes[];
}

/** A part of a file. Any of it may be missing or of the wrong type. */
type Json = { readonly [key: string]: Json } | undefined;

interface Bind {
  node: unknown;
  target: unknown;
  weight: number;
}

const RANGES = ['HorizontalInner', 'HorizontalOuter', 'VerticalUp', 'VerticalDown'];
/** The names of `EXPRESSIONS` in 0.x. */
const OLD_NAMES = ['blink', 'blink_l', 'blink_r', 'lookup', 'lookdown', 'lookleft', 'lookright'];

/** Notes on a model's nodes what its glTF's `json` says, if it is a VRM. */
export function noteVrm(json: object, taker: NoteTaker): void {
  const { extensions, nodes } = json as NonNullable<Json>;
  const [current, old] = [extensions?.VRMC_vrm, extensions?.VRM];
  const bones = (current ?? old)?.humanoid?.humanBones;
  let head: VrmNotes | undefined;
  for (const [key, bone] of Object.entries(bones ?? {})) {
    const notes = taker.joint(numberOf(bone?.node, -1));
    if (notes) notes.humanoid = current ? key : textOf(bone?.bone);
    if (notes?.humanoid === 'head') head = notes;
  }
  if (!head) return;
  const reader = new Reader(head, taker);
  if (current) reader.current(current);
  else reader.old(old, listOf(nodes));
}

class Reader {
  readonly #caveats: string[] = [];

  constructor(
    readonly head: VrmNotes,
    readonly taker: NoteTaker,
  ) {
    head.caveats = this.#caveats;
  }

  current({ lookAt, expressions }: NonNullable<Json>): void {
    this.head.usualFacing = { x: 0, y: 0, z: 1 };
    if (lookAt) {
      const maps = RANGES.map((name) => lookAt[`rangeMap${name}`]);
      const isByBones = textOf(lookAt.type) !== 'expression';
      this.head.lookAt = lookAtOf(isByBones, maps, 'inputMaxValue', 'outputScale');
      const [x, y, z] = [0, 1, 2].map((axis) => numberOf(lookAt.offsetFromHeadBone?.[axis], 0));
      if (x || y || z) this.head.eyePoint = { x, y, z };
    }
    for (const table of ['preset', 'custom']) {
      for (const [name, it] of Object.entries(expressions?.[table] ?? {})) {
        const binds = listOf(it?.morphTargetBinds).map((bind) => bindOf(bind?.node, bind, 1));
        const kind = table === 'preset' ? (EXPRESSIONS as readonly string[]).indexOf(name) : -1;
        this.#bind(kind, it, binds, [it?.textureTransformBinds, it?.materialColorBinds]);
        this.#veto(name, kind, it, binds);
      }
    }
  }

  old(vrm: Json, nodes: Json[]): void {
    this.head.usualFacing = { x: 0, y: 0, z: -1 };
    const view = vrm?.firstPerson;
    if (view?.lookAtTypeName) {
      const maps = RANGES.map((name) => view[`lookAt${name}`]);
      const isByBones = textOf(view.lookAtTypeName) !== 'BlendShape';
      this.head.lookAt = lookAtOf(isByBones, maps, 'xRange', 'yRange');
    }
    const [x, y, z] = ['x', 'y', 'z'].map((it) => numberOf(view?.firstPersonBoneOffset?.[it], 0));
    const bone = this.taker.joint(numberOf(view?.firstPersonBone, -1)) ?? this.head;
    // It is stored in Unity's axes, whose Z is the opposite of the file's.
    if (x || y || z) bone.eyePoint = { x, y, z: -z };
    for (const group of listOf(vrm?.blendShapeMaster?.blendShapeGroups)) {
      const binds = listOf(group?.binds).flatMap((bind) =>
        nodes.flatMap((node, at) => (node?.mesh === bind?.mesh ? bindOf(at, bind, 100) : [])),
      );
      const kind = OLD_NAMES.indexOf(textOf(group?.presetName));
      this.#bind(kind, group, binds, [group?.materialValues]);
    }
  }

  /** `kind` is a place in `EXPRESSIONS`, or -1. `others` are its lists of binds that are not to morphs. */
  #bind(kind: number, it: Json, binds: Bind[], others: Json[]): void {
    if (kind < 0) return;
    const [expression, isBinary] = [EXPRESSIONS[kind], (it?.isBinary as unknown) === true];
    if (others.some((list) => listOf(list).length > 0)) {
      this.#caveats.push(`leaves out the texture and colour binds of the VRM's ${expression}`);
    }
    for (const { node, target, weight } of binds) {
      for (const mesh of this.taker.meshes(numberOf(node, -1))) {
        (mesh.binds ??= []).push({ expression, target: numberOf(target, -1), weight, isBinary });
      }
    }
  }

  /** An expression that blinks or looks does nothing to its own kind. */
  #veto(name: string, kind: number, it: Json, binds: Bind[]): void {
    const damping = (key: string, isOwn: boolean): (typeof DAMPINGS)[number] =>
      DAMPINGS.find((known) => !isOwn && known === textOf(it?.[key])) ?? 'none';
    const blink = damping('overrideBlink', kind >= 0 && kind < 3);
    const look = damping('overrideLookAt', kind >= 3);
    if (blink === 'none' && look === 'none') return;
    const heaviest = binds.sort((a, b) => b.weight - a.weight).at(0);
    const mesh = this.taker.meshes(numberOf(heaviest?.node, -1)).at(0);
    if (mesh && heaviest?.weight) {
      const { target, weight } = heaviest;
      (mesh.vetoes ??= []).push({ target: numberOf(target, -1), weight, blink, look });
    } else {
      this.#caveats.push(
        `cannot obey the overrides of the VRM's ${name}, which has no morph target`,
      );
    }
  }
}

function bindOf(node: unknown, bind: Json, full: number): Bind {
  const weight = Math.min(Math.max(numberOf(bind?.weight, full) / full, 0), 1);
  return { node, target: bind?.index, weight };
}

function lookAtOf(isByBones: boolean, maps: Json[], input: string, output: string): LookAt {
  const range = (map: Json): [number, number] => [
    numberOf(map?.[input], 90),
    numberOf(map?.[output], isByBones ? 10 : 1),
  ];
  return { drive: isByBones ? 'bones' : 'expressions', ranges: maps.map(range) };
}

function listOf(json: unknown): Json[] {
  return Array.isArray(json) ? (json as Json[]) : [];
}

function numberOf(json: unknown, fallback: number): number {
  return typeof json === 'number' ? json : fallback;
}

function textOf(json: unknown): string {
  return typeof json === 'string' ? json : '';
}
