// From an engine's tree of nodes to a list of joints.

import type { Joint } from '../model.js';
import { type Named, fileNameOf } from './names.js';

export interface TreeEngine<Node> {
  children(node: Node): readonly Node[];
  isMesh(node: Node): boolean;
  rest(node: Node): number[];
}

const IDENTITY = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

/** Joint 0 stands for the root, whose own transform is the body's. */
export class Tree<Node extends Named> {
  readonly joints: Joint[];
  readonly nodes: Node[];
  /** Each mesh, and the joint whose space it lies in. */
  readonly meshes = new Map<Node, number>();
  readonly #indices = new Map<Node, number>();

  /** With `isMirrored`, model space is the root's own with x negated. */
  constructor(root: Node, engine: TreeEngine<Node>, isMirrored = false) {
    this.joints = [{ name: '', parent: -1, rest: IDENTITY.with(7, isMirrored ? -1 : 1) }];
    this.nodes = [root];
    for (const [parent, node] of this.nodes.entries()) {
      this.#indices.set(node, parent);
      if (engine.isMesh(node)) this.meshes.set(node, parent);
      for (const child of engine.children(node)) {
        const rest = engine.rest(child);
        // A loader gives each of a mesh's materials a child of its own, which is no joint.
        const isPiece = engine.isMesh(child) && engine.children(child).length === 0;
        if (isPiece && rest.every((number, index) => number === IDENTITY[index])) {
          this.meshes.set(child, parent);
        } else {
          this.joints.push({ name: fileNameOf(child), parent, rest });
          this.nodes.push(child);
        }
      }
    }
  }

  /** A node that is no joint gets an index that is out of range, which detection ignores. */
  indexOf(node: Node | null): number {
    return (node && this.#indices.get(node)) ?? this.joints.length;
  }
}
