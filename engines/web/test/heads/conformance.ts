// One of the suite's head cases, through an engine's public interface.

import assert from 'node:assert/strict';
import { type HeadOptions, Interests } from 'rig-web';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { type Case, Cells } from '../conformance/cells.js';
import type { Actor, Look, Stage, Xyz } from './stage.js';
import { JOINTS, degreesApart, degreesBetween } from './support.js';

const MODES = ['', 'idle', 'listening', 'speaking', 'thinking'] as const;

/** A character who plays a case's log, row by row. */
export class Player {
  readonly look: Look;
  readonly #interests = new Interests();
  #saved: Uint8Array = new Uint8Array();

  constructor(
    readonly stage: Stage,
    readonly actor: Actor,
    readonly of: Case,
    options: HeadOptions,
  ) {
    assert.deepEqual([of.stage, of.shots], ['', '']);
    const onFault = ({ message }: Error): void => assert.match(message, /not natural|is classic/);
    const preset = of.preset as HeadOptions['preset'];
    this.look = actor.look(null, {
      preset,
      classic: of.classic,
      seed: of.seed,
      onFault,
      ...options,
    });
  }

  give(frame: number): void {
    const { stage, actor, look, of } = this;
    const cells = new Cells(of.log[frame]);
    cells.text('recording_version');
    look.mode = cells.choice('mode', MODES) || null;
    for (const event of cells.events()) this.#obey(event);
    actor.place(cells.vector('body_'), turnOf(cells, 'body_q'));
    if (of.clip) actor.seek(of.clip, frame / of.hz);
    look.weight = cells.number('weight');
    stage.aimCamera(cells.vector('cam_'), cells.vector('look_'));
    look.lod = cells.text('lod') === '1' && stage.camera;
    for (const id of [1, 2, 3]) this.#placeInterest(cells, id);
    const point = stage.vector(cells.vector('point_'));
    const targets = { camera: stage.camera, point, interests: this.#interests, nothing: null };
    look.target = targets[cells.choice('target', ['camera', 'point', 'interests', 'nothing'])];
    cells.finish();
  }

  /** Each column's error, as a share of what is allowed. */
  compare(frame: number): Record<string, number> {
    const { stage, actor, look, of } = this;
    const cells = new Cells(of.baked[frame]);
    const same = (column: string, found: number | boolean | undefined): number =>
      cells.text(column) === (found === undefined ? '' : String(+found)) ? 0 : Infinity;
    const way = (prefix: string, found: Xyz): number => degreesBetween(cells.vector(prefix), found);
    const head = new Matrix4().extractRotation(actor.matrix('head'));
    const errors: Record<string, number> = {
      frame: same('frame', frame),
      in_front: same('in_front', look.inFront),
      reached: same('reached', look.reached),
      interest: same('interest', look.interest?.id),
      eye:
        new Vector3(...cells.vector('eye_')).distanceTo(new Vector3(...stage.xyz(look.eye))) / 1e-3,
      gaze: way('gaze_', stage.xyz(look.gaze)) / 0.1,
      sight: way('sight_', stage.xyz(look.sight)) / 0.1,
      head_q:
        degreesApart(turnOf(cells, 'head_q'), new Quaternion().setFromRotationMatrix(head)) / 0.1,
      blink: Math.abs(cells.number('blink') - look.blink) / 0.01,
      body_turn: Math.abs(cells.number('body_turn') - look.bodyTurn) / 0.01,
    };
    for (const joint of JOINTS) {
      const baked = turnOf(cells, joint === 'head' ? 'head_4_q' : `${joint}_q`);
      errors[joint] = degreesApart(baked, actor.turn(joint)) / 0.1;
    }
    if (of.classic) for (const column of ['goal_pitch', 'neck_pitch']) cells.text(column);
    cells.finish();
    return errors;
  }

  #obey([name, ...words]: string[]): void {
    const [look, [x, y, z, seconds]] = [this.look, words.map(Number)];
    if (name === 'nod' || name === 'shake' || name === 'reset') look[name]();
    else if (name === 'glance') look.glance(this.stage.vector([x, y, z]), seconds);
    else if (name === 'save') this.#saved = look.saveState().slice();
    else if (name === 'restore') look.restoreState(this.#saved);
    else assert.fail(`the event ${name} is unknown`);
    assert.equal(words.length, name === 'glance' ? 4 : 0);
  }

  #placeInterest(cells: Cells, id: number): void {
    const point = this.stage.vector(cells.vector(`interest${id}_`));
    const priority = cells.number(`interest${id}_priority`);
    const old = this.#interests.all.find((it) => it.id === id);
    if (Number.isNaN(priority)) {
      if (old) this.#interests.remove(old);
    } else if (old) {
      Object.assign(old.target, { x: point.x, y: point.y, z: point.z });
      old.priority = priority;
    } else {
      this.#interests.add(point, { id, priority });
    }
  }
}

function turnOf(cells: Cells, prefix: string): Quaternion {
  return new Quaternion(...cells.vector(prefix), cells.number(`${prefix}w`)).normalize();
}
