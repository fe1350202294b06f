// A Babylon.js model, as a head needs it.

import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Character } from '../adapter/character.js';
import { type Named, fileNameOf } from '../adapter/names.js';
import type { Overlay } from '../adapter/overlay.js';
import type { Tree } from '../adapter/tree.js';
import { type Part, influenceOf } from './joints.js';
import { describe } from './model.js';
import { Pose } from './pose.js';

export interface BabylonCharacter extends Character<TransformNode> {
  readonly tree: Tree<Part>;
  /** Whether model space is the root's own with x negated. */
  readonly isMirrored: boolean;
  /** Those of the joints and the morph targets that have been asked for. */
  readonly overlays: readonly Overlay[];
}

/** The loader notes where each node was. A copy loses that, but one that had no name is called by it. */
function indexInFile(
  node: Named & { _internalMetadata?: { gltf?: { pointers?: string[] } } },
): number | undefined {
  const signs = [...(node._internalMetadata?.gltf?.pointers ?? []), fileNameOf(node)];
  const found = signs.map((sign) => /^(?:\/nodes\/|node)(\d+)$/.exec(sign)).find(Boolean);
  return found ? Number(found[1]) : undefined;
}

export function characterOf(node: TransformNode): BabylonCharacter {
  const described = describe(node);
  const { root, tree, targets } = described;
  const overlays: Overlay[] = [];
  return {
    ...described,
    overlays,
    indexInFile,
    joints(indices, motions) {
      const pose = new Pose(root.rotation.toQuaternion());
      // The root's own transform is the body's.
      indices.forEach((index, at) => {
        if (index !== 0) pose.add(tree.nodes[index], motions[at], 10 * at);
      });
      overlays.push(...pose.overlays);
      return pose;
    },
    morph: (mesh, index) => overlays[overlays.push(influenceOf(targets[mesh][index])) - 1],
  };
}
