// Finding a model's face, with no head to turn it.

import type { Vector } from '../common.js';
import { type HeadHome, ownHome } from '../head-home.js';
import { type Model, withDescription } from '../model.js';

/** The point that a character looks from. */
export interface Face {
  /** The engine's node or bone that carries it. */
  readonly joint: object;
  /** Writes where it now is in the world. Gives false, and writes nothing, if its joint is gone. */
  place(to: Vector): boolean;
}

/** A character in an engine, as detection needs it. */
export interface Described {
  readonly model: Model;
  /** Whether any of its meshes has a skin. */
  readonly isSkinned: boolean;
  /** A face at `point`, in the space of one of the model's joints. */
  face(joint: number, point: Readonly<Vector>): Face;
}

/** @internal A guess is taken only in a model with a skin, as one without may be any prop. */
export function detectFace(described: Described, home?: HeadHome): Face | undefined {
  const { model, isSkinned } = described;
  // Detection reads every vertex, which is too dear to try on scenery.
  if (!isSkinned && !model.joints.some((it) => /head/i.test(it.humanoid ?? it.name))) return;
  const found = withDescription(home ?? ownHome(), model, {}, (it) => it.face());
  const [joint, x, y, z, isGuess] = found;
  return found.length > 0 && (isSkinned || !isGuess)
    ? described.face(joint, { x, y, z })
    : undefined;
}
