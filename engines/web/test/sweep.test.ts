// The sweep through triangles, against a slow search with three.js's closest points.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Euler, Matrix4, Quaternion, Triangle, Vector3 } from 'three';
import { Ball } from '../src/scenery/ball.js';
import { Hull, trianglesOf } from '../src/scenery/hull.js';

let seed = 7;
const random = (): number => (seed = (seed * 16807) % 2147483647) / 2147483647;
const within = (size: number): Vector3 =>
  new Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(size);

/** Goes on by the room that it has, until there is none. */
function creep(triangles: Triangle[], from: Vector3, path: Vector3, radius: number): number {
  const [at, nearest] = [new Vector3(), new Vector3()];
  for (let share = 0; share <= 1;) {
    at.copy(from).addScaledVector(path, share);
    const room =
      Math.min(...triangles.map((it) => it.closestPointToPoint(at, nearest).distanceTo(at))) -
      radius;
    if (room < 1e-7) return share;
    share += room / path.length();
  }
  return Infinity;
}

test('a ball stops where it first touches, under any matrix and after vertices move', () => {
  const counts = { hits: 0, misses: 0 };
  for (let round = 0; round < 150; round++) {
    const soup = (): Float32Array =>
      Float32Array.from(
        Array.from({ length: 1 + round }, () => within(6)).flatMap((at) =>
          [1, 2, 3].flatMap(() => within(1.5).add(at).toArray()),
        ),
      );
    let positions = soup();
    const hull = new Hull(positions, trianglesOf(positions));
    const turn = new Quaternion().setFromEuler(new Euler(...within(6).toArray()));
    const matrix = new Matrix4().compose(within(2), turn, within(1).addScalar(round % 2 ? 1 : -1));
    for (let sweep = 0; sweep < 6; sweep++) {
      if (sweep === 3) hull.move((positions = soup()));
      const corner = (at: number): Vector3 =>
        new Vector3().fromArray(positions, at).applyMatrix4(matrix);
      const triangles = Array.from(
        { length: 1 + round },
        (_, it) => new Triangle(corner(9 * it), corner(9 * it + 3), corner(9 * it + 6)),
      );
      const [from, radius] = [within(2).setX(-12), 0.02 + 0.5 * random() ** 2];
      const path = within(4).setX(24 * random());
      const ball = Object.assign(new Ball(), { from, path, radius, reach: 1 });
      hull.sweep(ball, Float64Array.from(matrix.elements));
      const wanted = creep(triangles, from, path, radius);
      assert.equal(ball.hasHit, wanted <= 1);
      assert.ok(!ball.hasHit || Math.abs(ball.reach - wanted) < 1e-5, `${ball.reach}, ${wanted}`);
      counts[ball.hasHit ? 'hits' : 'misses']++;
    }
  }
  assert.ok(counts.hits > 200 && counts.misses > 200, JSON.stringify(counts));
});
