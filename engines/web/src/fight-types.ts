// What a fight is given, and what it gives back.

import type { Cast } from './casts.js';
import { type FaultHandler, Numbers, type Rotation, type Vector } from './common.js';
import type {
  AxisSettings,
  CameraSettings,
  ClassicCameraSettings,
  FightPreset,
} from './generated/fight-settings.js';
import type { Staging } from './staging.js';

export type Player = 1 | 2;
export type Side = 'LEFT' | 'RIGHT';

/** `WIDENED` is through a wider lens, as the camera could not back away. `FAILED` leaves someone out, or hidden. */
export type Framing = 'FRAMED' | 'WIDENED' | 'FAILED';

/** Whom a duel's camera faces: the other player, one of the `subjects` or its node, or nobody. */
export type Lock<Node = never> = 'opponent' | Subject | Node | null;

/** How far the player has turned the camera, in radians. The signs are the same in every engine. */
export interface Orbit {
  /** A positive one looks further to the left. */
  yaw: number;
  /** A positive one looks further up. */
  pitch: number;
}

/** Why the sides changed. */
export interface Crossing {
  readonly kind: 'cross_up' | 'cross_under' | 'ground_pass' | 'forced' | 'hand_over';
  /** Who did most of the moving, unless it was the game's doing. */
  readonly player: Player | undefined;
}

/** The edges of the screen as gameplay knows them. They are the same on every peer. */
export interface ScreenEdges {
  /** Moves a point along the axis until it is between them. */
  confine(point: Vector): void;
}

/** All that can be changed later, by `configure`. */
export interface FightSettings {
  /** That of a settings file, whose tables for heads are passed over. */
  version?: number;
  /** What the tables start from. By default `close3d`. */
  preset?: FightPreset;
  axis?: AxisSettings;
  camera?: CameraSettings;
  /** Whether to move exactly as the original camera does, with no stage, shake or shots. */
  classic?: boolean;
  classic_camera?: ClassicCameraSettings;
}

export interface FightOptions extends FightSettings {
  /** Walls and shots. */
  staging?: Staging;
  /** Finds the scenery that fades when it is in the way. */
  cast?: Cast;
  /** Finds the scenery that the camera keeps out of. It needs a `staging`. */
  solidCast?: Cast;
  /** The first `seed`. By default 0. */
  seed?: number;
  /** Whether a camera looks along its +Z, as in Babylon.js, and not its -Z. Either way, +Y is up. */
  leftHanded?: boolean;
  /** By default, a warning on the console. */
  onFault?: FaultHandler;
}

/** Something to keep in the picture: an upright capsule, with its feet at x, y and z. */
export class Subject implements Vector {
  x = 0;
  y = 0;
  z = 0;
  /** With both caps. */
  height = 1.8;
  radius = 0.3;
  /** From 0 (ignored) to 1 (kept wholly in view). */
  weight = 1;
  /** The height of the floor beneath it, or NaN. With this, a climb is never taken for a jump. */
  ground = NaN;
  /** A player who is gone is not filmed, and the sides stay as they are. */
  isGone = false;
  /** Where its hips are, or NaN. When root motion or a ragdoll takes them away, the capsule follows. */
  readonly trunk: Vector = new Numbers();
  /** What a saved state knows any but a player by. By default they count from 2, in order of joining. */
  id: number | undefined = undefined;
}

/** Where a part of a player is, for the shots that name it. It is NaN until it is set. */
export interface ShotPoint extends Vector {
  readonly player: Player;
  readonly name: string;
}

export interface View {
  readonly position: Vector;
  readonly rotation: Rotation;
  /** The vertical field of view, in radians. */
  fovY: number;
  near: number;
  far: number;
  /** The point to focus on for depth of field. */
  readonly focus: Vector;
}

/** What a stick means for one fighter. */
export interface Command {
  /** 1 for forward, -1 for back, or 0. */
  forward: number;
  /** 1 for up, -1 for down, or 0. */
  up: number;
  /** 5 is neutral, 6 forward, 4 back, 8 up and 2 down. */
  numpad: number;
  /** The direction to walk in, or zero. */
  readonly walk: Vector;
  /** The direction to sidestep in, or zero. */
  readonly sidestep: Vector;
}
