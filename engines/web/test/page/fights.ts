import { type FightSettings, type Shot, type Stage, Staging } from 'rig-web';
import { Euler, Matrix4, Vector3 } from 'three';
import { type Kind, type Row, type WorldOptions, vectorOf } from './world.js';
import { run, worldOf } from './worlds.js';

export interface Play extends WorldOptions {
  settings?: FightSettings;
  staging?: { stage: Stage & Required<Pick<Stage, 'walls' | 'pillars'>>; shots: Shot[] };
}

/** Plays a log. Gives the camera's greatest difference from `baked`, and the frames with other news. */
export function playFight(
  kind: Kind,
  log: Row[],
  baked: Row[],
  play: Play,
): { worst: number; wrong: number[] } {
  const world = worldOf(kind, play);
  const fighters = [world.marker(), world.marker()];
  const given = play.staging;
  const staging =
    given &&
    new Staging({
      shots: given.shots,
      stage: {
        ...given.stage,
        walls: given.stage.walls.map(([x, z]) => [x, world.hand * z]),
        pillars: given.stage.pillars.map(([x, z, radius]) => [x, world.hand * z, radius]),
      },
    });
  const fight = world.fight(fighters[0], fighters[1], { ...play.settings, staging });
  const result = { worst: 0, wrong: [] as number[] };
  let [cut, side] = ['0', baked[0].p1_side];
  fight.onCut = () => (cut = '1');
  fight.onSidesChanged = (now) => (side = now);

  log.forEach((row, frame) => {
    fighters.forEach((it, index) => it.place(new Vector3(...vectorOf(row, `p${index + 1}_`))));
    fight.timeScale = 'time_scale' in row ? +row.time_scale : 1;
    const [event, what, who] = 'events' in row ? row.events.split(' ') : [];
    if (event === 'trauma') fight.addTrauma(+what);
    if (event === 'shot') fight.playShot(what, who === 'p1' ? 1 : 2);
    if (event === 'reset') fight.reset();
    cut = '0';
    world.frame(1 / 60);

    const wanted = baked[frame];
    const angles = new Euler(+wanted.cam_pitch, +wanted.cam_yaw, +wanted.cam_roll, 'YXZ');
    const place = new Matrix4()
      .makeRotationFromEuler(angles)
      .setPosition(...vectorOf(wanted, 'cam_'));
    const { matrix, fovY } = world.camera();
    const errors = matrix.elements.map((number, index) => number - place.elements[index]);
    result.worst = Math.max(result.worst, ...[...errors, fovY - +wanted.fov_y].map(Math.abs));
    if (cut !== wanted.cut || [side, fight.side(1)].some((it) => it !== wanted.p1_side))
      result.wrong.push(frame);
  });
  return result;
}

/** Player 1 stands, jumps over player 2, and walks half way round. Each gives a side, and a picture's. */
export async function drawSides(kind: Kind): Promise<[string, string][]> {
  const world = worldOf(kind, { isDrawn: true, width: 480, height: 270 });
  const [red, blue] = [world.marker('red'), world.marker('blue')];
  blue.place(new Vector3(1, 0, 0));
  const fight = world.fight(red, blue);
  const legs = [
    () => new Vector3(-1, 0, 0),
    (share: number) => new Vector3(4 * share - 1, 2 * Math.sin(Math.PI * share), 0),
    (share: number) => new Vector3(1 + 2 * Math.cos(3 * share), 0, 2 * Math.sin(3 * share)),
  ];
  const seen: [string, string][] = [];
  for (const leg of legs) {
    for (let frame = 0; frame <= 60; frame++) {
      red.place(leg(Math.min(frame / 40, 1)));
      await new Promise(requestAnimationFrame);
      run(world, 1);
    }
    const [reds, blues] = columns();
    seen.push([fight.side(1), reds < blues ? 'LEFT' : reds > blues ? 'RIGHT' : 'not shown']);
  }
  return seen;
}

/** The first columns of the canvas's middle row that are red and that are blue. */
function columns(): number[] {
  const copy = new OffscreenCanvas(480, 270).getContext('2d');
  copy?.drawImage(document.getElementsByTagName('canvas')[0], 0, 0, 480, 270);
  const row = copy?.getImageData(0, 135, 480, 1).data ?? [];
  const pixels = Array.from({ length: 480 }, (_, x) => row.slice(4 * x, 4 * x + 3).join());
  return ['255,0,0', '0,0,255'].map((color) =>
    pixels.includes(color) ? pixels.indexOf(color) : NaN,
  );
}
