// What a glTF's file says, and three.js does not keep in its nodes.

import type { Object3D } from 'three';
import { noteVrm } from '../adapter/vrm-file.js';
import { NOTES, type VrmNotes } from '../adapter/vrm-notes.js';
import { poseOf } from './rest.js';

/** The parts of what `GLTFLoader` gives that are used. */
export interface Gltf {
  readonly scene: Object3D;
  readonly userData: object;
  readonly parser: {
    readonly json: object;
    readonly associations: ReadonlyMap<object, { nodes?: number }>;
  };
}

type NodeJson = Partial<Record<'translation' | 'rotation' | 'scale' | 'matrix', number[]>>;

/** Gives each node's rest as the file has it. No clip moves a node that has a matrix. */
export function restsIn({ parser }: Gltf): (node: Object3D) => number[] {
  const { nodes = [] } = parser.json as { nodes?: (NodeJson | undefined)[] };
  return (node) => {
    const json = nodes[parser.associations.get(node)?.nodes ?? -1];
    if (!json || json.matrix) return poseOf(node);
    const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = json;
    return [...translation, ...rotation, ...scale];
  };
}

/**
 * Notes a VRM's bones, eye ranges and expressions in its nodes' `userData`, for heads on its scene
 * and on clones of that. It leaves any other glTF as it is.
 */
export function keepVrm({ scene, parser }: Gltf): void {
  const indexOf = (node: Object3D): number | undefined => parser.associations.get(node)?.nodes;
  const nodes = new Map<number | undefined, Object3D>();
  scene.traverse((node) => {
    nodes.set(indexOf(node), node);
    Reflect.deleteProperty(node.userData, NOTES);
  });
  const notesOf = ({ userData }: Object3D): VrmNotes => (userData[NOTES] ??= {}) as VrmNotes;
  noteVrm(parser.json, {
    joint(index) {
      const node = nodes.get(index);
      return node && notesOf(node);
    },
    meshes(index) {
      const node = nodes.get(index);
      const pieces = node?.children.filter((child) => indexOf(child) === undefined) ?? [];
      return [node ?? [], pieces]
        .flat()
        .filter((it) => 'isMesh' in it)
        .map(notesOf);
    },
  });
}
