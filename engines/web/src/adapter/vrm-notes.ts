// What a VRM's file says of its face. It is noted on the engine's own nodes, so that clones have it too.

import type { Vector } from '../common.js';
import type { LookAt, Model, MorphBind, Veto } from '../model.js';
import type { Named } from './names.js';
import type { Tree } from './tree.js';

export interface VrmNotes {
  /** Of a joint. */
  humanoid?: string;
  eyePoint?: Vector;
  /** Of a mesh. */
  binds?: Omit<MorphBind, 'mesh'>[];
  vetoes?: Omit<Veto, 'mesh'>[];
  /** Of the head, for the whole model. */
  usualFacing?: Vector;
  lookAt?: LookAt;
  caveats?: string[];
}

/** The key of the notes in a node's `userData` or `metadata`. */
export const NOTES = 'rigVrm';

/** The parts of a model that its nodes' notes give, with its `morphNames`. */
export function notedParts<Node extends Named>(
  tree: Tree<Node>,
  notesOf: (node: Node) => VrmNotes | undefined,
  morphNames: readonly (readonly string[])[],
): Partial<Model> {
  const parts: Partial<Model> = { morphNames };
  tree.nodes.forEach((node, joint) => {
    const { humanoid, eyePoint, usualFacing, lookAt, caveats } = notesOf(node) ?? {};
    if (humanoid) tree.joints[joint].humanoid = humanoid;
    if (eyePoint) parts.eye = { joint, point: eyePoint };
    if (usualFacing) Object.assign(parts, { usualFacing, lookAt, caveats });
  });
  const notes = [...tree.meshes.keys()].map(notesOf);
  // A file may name a morph target that it lacks.
  const ofMeshes = <It extends { target: number }>(
    listOf: (notes: VrmNotes) => It[] | undefined,
  ): (It & { mesh: number })[] =>
    notes
      .flatMap((own, mesh) => (own && listOf(own))?.map((it) => ({ ...it, mesh })) ?? [])
      .filter(({ mesh, target }) => target in morphNames[mesh]);
  [parts.binds, parts.vetoes] = [ofMeshes((it) => it.binds), ofMeshes((it) => it.vetoes)];
  return parts;
}
