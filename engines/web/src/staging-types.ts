// Stages and shots, with the keys of their TOML files. Lengths are metres in the game's own space.

import type { EASES, END_SIDES, FRAMES } from './generated/choices.js';

/** Where the camera may go. */
export interface Stage {
  version?: number;
  /** The height of the floor. The camera stays above it. */
  floor_m?: number;
  ceiling_m?: number;
  /** The x and z of each corner of a polygon. */
  walls?: readonly (readonly [number, number])[];
  /** The camera can look over walls that are lower than 2 m. */
  wall_height_m?: number;
  /** The x, z and radius of each. */
  pillars?: readonly (readonly [number, number, number])[];
  /** Whether the camera may go behind the walls and pillars. */
  fade?: boolean;
  /** What may be shown, for a locked axis. */
  picture?: { left_m?: number; right_m?: number; bottom_m?: number; top_m?: number };
}

/** A file of shots. */
export interface ShotLibrary {
  version?: number;
  shots?: readonly Shot[];
}

/** A camera move for an intro, a throw, a super or a knockout, written for an attacker on the left. */
export interface Shot {
  name: string;
  /** In order of time. Two with the same time make a cut. */
  keys: readonly ShotKey[];
  priority?: number;
  blend_in_s?: number;
  blend_out_s?: number;
  /** Whether to stay on the last key until it is stopped. */
  hold?: boolean;
  /** Whether to slow down and stop with the time scale. */
  game_time?: boolean;
  /** Whether to mirror it for an attacker on the right. */
  mirror?: boolean;
  /** The narrowest picture that it was composed for. */
  min_aspect?: number;
  /** Whether to pass through the keys without stopping. */
  smooth?: boolean;
  /** Whether to measure from where the fighters were as it began. */
  fixed?: boolean;
  /** The height of the fighters that it was composed for. It then scales with its cast. */
  cast_height_m?: number;
  /** The attacker's side once it is over. */
  end_side?: (typeof END_SIDES)[number];
  /** The cue that it answers to. */
  cue?: string;
  /** How often it is chosen, against the others of its cue. By default 1, and at 0 it never is. */
  weight?: number;
}

/** Where a shot has the camera at one moment: looking at a focus, from a place in orbit of it. */
export interface ShotKey {
  time_s: number;
  ease?: (typeof EASES)[number];
  /** What the focus follows: 0 is the attacker's feet and 1 the defender's. */
  between?: number;
  /** The focus from there: toward the defender, up, and toward the usual camera. */
  offset_m?: readonly [number, number, number];
  /** Round the focus from the usual camera. At 90 it looks the attacker in the face. */
  yaw_deg?: number;
  top_down_deg?: number;
  roll_deg?: number;
  distance_m?: number;
  fov_deg?: number;
  /** The name of a part of the fighters to follow, in place of their feet: a node's, or `face`. */
  point?: string;
  /** Whom to keep wholly in the picture. The distance is then solved, and without a `point` the focus is their middle. */
  frame?: (typeof FRAMES)[number];
  /** How much of the picture's width or height they may then fill. By default 0.75. */
  fill?: number;
}
