// What three.js's loader takes on trust: a file that breaks one of these would hang the page, or
// fail with no cause.

import { type Object3D, SkinnedMesh } from 'three';

const [MOST_NODES, MOST_LEVELS, MOST_ELEMENTS, MOST_VERTICES] = [10_000, 500, 30e6, 3e6];
/** An accessor with no buffer view takes memory that the file's size does not show. */
const MOST_UNSTORED = 30e6;

/** The parts of a glTF's JSON that are read here. */
export interface GltfJson {
  nodes?: { name?: unknown; children?: number[]; mesh?: number }[];
  meshes?: { primitives: { attributes: Partial<Record<string, number>>; indices?: number }[] }[];
  accessors?: { count: number; bufferView?: number }[];
  bufferViews?: unknown[];
  skins?: { joints: number[] }[];
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  scenes?: unknown[];
  extensionsUsed?: string[];
  extensions?: {
    VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } };
    VRMC_vrm?: { humanoid?: { humanBones?: Record<string, { node: number }> } };
  };
}

/** Gives the file's JSON. */
export function checkGltf(bytes: Uint8Array): GltfJson {
  const json = JSON.parse(new TextDecoder().decode(jsonOf(bytes))) as GltfJson;
  checkJson(json);
  checkIndices(json);
  return json;
}

function jsonOf(bytes: Uint8Array): Uint8Array {
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  if (start.trimStart().startsWith('{')) return bytes;
  if (start.startsWith('version https://git-lfs')) {
    throw new Error('it is a Git LFS pointer, and not the model itself');
  }
  if (!start.startsWith('glTF'))
    throw new Error('it is not glTF: it starts as neither GLB nor JSON');
  const header = new DataView(bytes.buffer);
  const length = bytes.length < 20 ? 20 : header.getUint32(8, true);
  if (length > bytes.length) {
    throw new Error(`it is cut short: it has ${bytes.length} of its ${length} bytes`);
  }
  return bytes.subarray(20, 20 + header.getUint32(12, true));
}

function checkJson({ nodes = [], meshes = [], accessors = [], scenes }: GltfJson): void {
  if (!scenes?.length) throw new Error('it has no scene');
  within('nodes', nodes.length, MOST_NODES);
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if (!Number.isInteger(child) || !(child in nodes))
        throw new Error(`node ${parent} has a child that is not there`);
      if (parents.has(child)) throw new Error(`node ${child} has two parents`);
      parents.set(child, parent);
    }
  });
  for (const node of parents.keys()) {
    let above = parents.get(node);
    for (let level = 1; above !== undefined; level++, above = parents.get(above)) {
      if (above === node) throw new Error(`node ${node} is its own ancestor`);
      within('levels of nodes', level, MOST_LEVELS);
    }
  }

  let [vertices, unstored] = [0, 0];
  for (const { count, bufferView } of accessors) {
    within('elements in an accessor', count, MOST_ELEMENTS);
    if (bufferView === undefined) unstored += count;
  }
  within('elements with no data', unstored, MOST_UNSTORED);
  for (const { mesh } of nodes) {
    for (const { attributes } of meshes.at(mesh ?? Infinity)?.primitives ?? []) {
      vertices += accessors.at(attributes.POSITION ?? Infinity)?.count ?? 0;
    }
  }
  within('vertices', vertices, MOST_VERTICES);
}

function checkIndices({
  nodes = [],
  meshes = [],
  skins = [],
  accessors = [],
  bufferViews = [],
}: GltfJson): void {
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  const lists = {
    node: [nodes, skins.flatMap((skin) => skin.joints)],
    mesh: [meshes, nodes.map((node) => node.mesh)],
    accessor: [
      accessors,
      primitives.flatMap((it) => [it.indices, ...Object.values(it.attributes)]),
    ],
    'buffer view': [bufferViews, accessors.map((accessor) => accessor.bufferView)],
  } as const;
  for (const [what, [list, indices]] of Object.entries(lists)) {
    const stray = indices.find((index) => index !== undefined && !(index in list));
    if (stray !== undefined)
      throw new Error(`it names ${what} ${stray}, and has only ${list.length}`);
  }
}

/**
 * What can be told only once its data has been decoded. A vertex whose weights are not numbers, as
 * some exporters leave a few, follows its first joint, like one with none.
 */
export function checkSkins(scene: Object3D): void {
  scene.traverse((node) => {
    if (!(node instanceof SkinnedMesh)) return;
    const { geometry, skeleton } = node as SkinnedMesh;
    const [joints, weights] = ['skinIndex', 'skinWeight'].map((it) => geometry.getAttribute(it));
    for (let at = 0; at < 4 * joints.count; at++) {
      if (Number.isNaN(weights.getComponent(at >> 2, at % 4))) weights.setXYZW(at >> 2, 1, 0, 0, 0);
      const joint = joints.getComponent(at >> 2, at % 4);
      if (joint < skeleton.bones.length || weights.getComponent(at >> 2, at % 4) === 0) continue;
      throw new Error(
        `a vertex follows joint ${joint} of a skin that has ${skeleton.bones.length}`,
      );
    }
  });
}

function within(what: string, count: number, most: number): void {
  if (count >= 0 && count <= most) return;
  const [found, limit] = [count, most].map((it) => it.toLocaleString('en'));
  throw new Error(`it has ${found} ${what}, and the limit is ${limit}`);
}
