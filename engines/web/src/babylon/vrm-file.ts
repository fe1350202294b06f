// A VRM that Babylon.js loads as a glTF.

import type { Node } from '@babylonjs/core/node.js';
import { noteVrm } from '../adapter/vrm-file.js';
import { NOTES, type VrmNotes } from '../adapter/vrm-notes.js';

/** The parts of Babylon's `GLTFLoader` that are used. */
export interface GltfLoader {
  readonly gltf: {
    readonly nodes?: readonly { _babylonTransformNode?: Node; _primitiveBabylonMeshes?: Node[] }[];
  };
}

export interface GltfExtension {
  readonly name: string;
  enabled: boolean;
  onReady(): void;
  dispose(): void;
}

/**
 * An extension of the glTF loader, which notes a VRM's bones, eye ranges and expressions in its
 * nodes' `metadata`. Before loading, call `registerGLTFExtension('keepVrm', false, keepVrm)`.
 */
export function keepVrm(loader: GltfLoader): GltfExtension {
  const notesOf = (node: Node): VrmNotes =>
    (((node.metadata ??= {}) as Partial<Record<string, VrmNotes>>)[NOTES] ??= {});
  return {
    name: 'keepVrm',
    enabled: true,
    onReady() {
      const { gltf } = loader;
      noteVrm(gltf, {
        joint(index) {
          const node = gltf.nodes?.[index]?._babylonTransformNode;
          return node && notesOf(node);
        },
        meshes: (index) => gltf.nodes?.[index]?._primitiveBabylonMeshes?.map(notesOf) ?? [],
      });
    },
    dispose() {},
  };
}
