// What a head is given.

import type { FaultHandler, Vector } from './common.js';
import type { Crowd } from './crowd.js';
import type { ClassicHeadSettings, HeadPreset, HeadSettings } from './generated/head-settings.js';
import type { RigOverrides } from './rig.js';

/** All that can be changed later, by `configure`. */
export interface LookSettings {
  /** `natural`, the default, keeps a clip's acting, leads with the eyes and blinks. */
  preset?: HeadPreset;
  head?: HeadSettings;
  /** Whether to nod exactly as the original head tracker does. Its target must be a camera. */
  classic?: boolean;
  classic_head?: ClassicHeadSettings;
}

export interface HeadOptions extends LookSettings {
  /** For a model whose head is not found, or is found wrongly. */
  rig?: RigOverrides;
  /** Heads with different seeds blink and choose differently. By default each has its own. */
  seed?: number;
  /** The crowd that updates it. */
  crowd?: Crowd;
  /** With a camera, it steps less often while it is far from that or out of its view. */
  lod?: Lod;
  /** By default, a warning on the console. */
  onFault?: FaultHandler;
}

/**
 * The camera that draws a head: a `HeadLook`'s engine's own, or a `Viewer`. In Babylon.js, `true` is
 * the scene's active camera. With `false`, a head steps in every frame.
 */
export type Lod =
  boolean | Viewer | { projectionMatrix: object } | { getProjectionMatrix(): object };

/** A camera of any engine, in the world. It is read in each update, so change it in place. */
export interface Viewer {
  position: Vector;
  /** The way that it looks. */
  forward: Vector;
  /** The radians from the picture's bottom to its top, if it has perspective. */
  fovY?: number;
  /** The picture's height in the world's units, if it has none. */
  height?: number;
  /** The picture's width over its height. */
  aspect: number;
}

/** A part in a conversation. */
export type Mode = 'idle' | 'listening' | 'speaking' | 'thinking';

/** A morph target that the face drives. */
export interface Morph {
  /** An index into the model's `morphNames`. */
  readonly mesh: number;
  /** An index into that mesh's names. */
  readonly target: number;
}
