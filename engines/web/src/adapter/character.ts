// What a head needs of one character in an engine.

import type { Described } from './face.js';
import { type Named, findNamed } from './names.js';
import type { Tree } from './tree.js';
import { type RigOverrides, withJoints } from '../rig.js';

/** A joint's ten numbers, laid out as its `rest` is, or a morph target's weight. */
export interface Handle {
  /** Gives it as the clips and the game left it. */
  read(to: Float32Array, at: number): void;
  write(from: Float32Array, at: number): void;
}

/** All of a head's joints, with ten numbers for each. */
export interface Binding {
  read(pose: Float32Array): void;
  write(pose: Float32Array): void;
}

/** What a head does to a joint. Only a companion, such as a jaw beside the head, is carried. */
export type Motion = 'none' | 'turns' | 'carries';

export interface Character<Node> extends Described {
  readonly root: Node;
  readonly tree: Tree<Named>;
  joints(indices: readonly number[], motions: readonly Motion[]): Binding;
  morph(mesh: number, target: number): Handle;
  /** Which of its glTF file's nodes one of the tree's is, if that can be told. */
  indexInFile?(node: Named): number | undefined;
}

/** For what is neither read nor written. A pose already holds its rest. */
export const STILL: Handle = { read: () => undefined, write: () => undefined };

/** Lets `rig` call a joint by its name in the engine, or by its name or its index in its file. */
export function chosenIn(character: Character<unknown>, rig: RigOverrides = {}): RigOverrides {
  const { nodes, joints } = character.tree;
  // An error suggests joints by name, and its numbers are not the file's.
  joints.forEach((joint, at) => {
    const index = joint.name ? undefined : character.indexInFile?.(nodes[at]);
    if (index !== undefined) joint.name = `#${index}`;
  });
  return withJoints(rig, (joint, key) => {
    if (typeof joint === 'number') {
      const index = nodes.findIndex((node) => character.indexInFile?.(node) === joint);
      if (index >= 0) return index;
      throw new RangeError(
        `${key}: no joint is known to be node ${joint} of its file. A copy of a model, or in three.js a scene without its gltf, may need names`,
      );
    }
    if (typeof joint !== 'string' || joints.some(({ name }) => name === joint)) return joint;
    const node = findNamed(nodes.slice(1), joint);
    if (node) joints[nodes.indexOf(node)].name = joint;
    return joint;
  });
}
