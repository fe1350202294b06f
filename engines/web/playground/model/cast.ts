// A character made ready for a scene: detected, corrected, stood on the floor and given moves.

import mannequinBytes from 'character.glb';
import type { JointRef, RigOverrides } from 'rig-web';
import { type Detected, detectedRig } from 'rig-web/detected';
import { type Gltf, HeadLook } from 'rig-web/three';
import { type AnimationClip, Box3, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { causeOf } from '../work/notices.js';
import { borrowClips } from './borrow.js';
import { type Character, loadCharacter } from './load.js';

export const HEIGHT_M = 1.8;
const LONGEST_M = 2.4;

export interface Cast {
  readonly character: Character;
  /** What its heads are given. It has none without this. */
  readonly rig?: RigOverrides;
  readonly found?: Detected & { doubt?: string; morphs: number };
  /** Why it has no head, or why the corrections were passed over. */
  readonly fault?: string;
  /** Stands it on the origin, facing +Z and as tall as a person. */
  readonly stance: Matrix4;
  readonly clips: readonly AnimationClip[];
}

/** The built-in character. */
export let mannequin: Character;
const lastCasts = new WeakMap<Character, { table: RigOverrides; cast: Cast }>();

export async function loadMannequin(): Promise<void> {
  mannequin = await loadCharacter({ name: 'The built-in character', bytes: mannequinBytes }, []);
}

/** @throws If it has nothing to draw. */
export function castOf(character: Character, table: RigOverrides): Cast {
  const last = lastCasts.get(character);
  if (last?.table === table) return last.cast;
  const detection = detect(character, table);
  const stance = stanceOf(character, detection.found);
  const own = character.gltf.animations;
  const clips = own.length > 0 ? own : borrowClips(mannequin, character, stance);
  const cast = { character, ...detection, stance, clips };
  lastCasts.set(character, { table, cast });
  return cast;
}

/** A copy that still knows which node of the file each of its nodes is, and so their rests. */
export function copyOf({ gltf }: Character): Gltf {
  const scene = clone(gltf.scene);
  const associations = new Map<object, { nodes?: number }>();
  const pair = (from: Object3D, to: Object3D): void => {
    associations.set(to, gltf.parser.associations.get(from) ?? {});
    from.children.forEach((child, index) => pair(child, to.children[index]));
  };
  pair(gltf.scene, scene);
  return { scene, userData: {}, parser: { json: gltf.parser.json as object, associations } };
}

/** How a settings file calls the joint of this name. */
export function jointRef({ nodeNames }: Character, name: string): JointRef {
  const index = nodeNames.indexOf(name);
  return name === `#${index}` ? index : name;
}

function detect(character: Character, rig: RigOverrides): Pick<Cast, 'rig' | 'found' | 'fault'> {
  try {
    const look = new HeadLook(copyOf(character), null, { rig, onFault: () => undefined });
    const found = { ...detectedRig(look), doubt: look.doubt, morphs: look.morphs.length };
    look.dispose();
    return { rig, found };
  } catch (error) {
    if (Object.keys(rig).length === 0) return { fault: causeOf(error) };
    return { ...detect(character, {}), fault: `The corrections do not fit: ${causeOf(error)}` };
  }
}

function stanceOf(character: Character, found: Detected | undefined): Matrix4 {
  const [up, facing] = [found?.up ?? [0, 1, 0], found?.facing ?? [0, 0, 1]];
  const from = new Matrix4().lookAt(new Vector3(...facing), new Vector3(), new Vector3(...up));
  const turn = new Quaternion().setFromRotationMatrix(from).invert();
  const { scene } = copyOf(character);
  scene.quaternion.copy(turn);
  scene.updateMatrixWorld(true);
  const box = new Box3().setFromObject(scene, true);
  if (box.isEmpty()) throw new Error('it has no mesh to draw');
  const size = box.getSize(new Vector3());
  const scale = Math.min(HEIGHT_M / size.y, LONGEST_M / Math.max(size.x, size.z));
  if (!(scale > 0 && scale < Infinity)) throw new Error('its size is nothing, or is not finite');
  // Its own origin is the best guess at its feet, unless it stands elsewhere.
  const feet = box.getCenter(new Vector3()).setY(box.min.y);
  if (box.containsPoint(new Vector3(0, feet.y, 0))) feet.set(0, feet.y, 0);
  return new Matrix4().compose(feet.multiplyScalar(-scale), turn, new Vector3().setScalar(scale));
}
