//! The ground of a log that was not played on a flat floor, guessed from where its feet stood.

use std::collections::BTreeMap;

use rig_math::Vec3;

use crate::files::recording::Row;
use crate::game::{Block, Venue};

/// The side of one column of ground, in metres.
const CELL_M: f32 = 0.15;
/// Ground is drawn this many cells round a foot.
const REACH: i32 = 3;
/// A long log on rough ground is drawn only this far.
const MOST_CELLS: usize = 20_000;
/// One platform can be drawn over another in each of these, in metres.
const STOREY_M: f32 = 1.5;
/// Feet that stay in one place for fewer rows than this may be frozen in the air by a blow.
const STANDING_ROWS: usize = 40;
const ROWS_FOR_A_VISIT: usize = 300;
/// Heights nearer than this to the floor's are the floor, in metres.
const LEVEL_M: f32 = 0.02;

#[derive(Debug, Default)]
pub(super) struct Footholds {
    /// The height of the lowest feet, or 0 if that is lower.
    pub(super) floor: f32,
    /// By place and storey.
    cells: BTreeMap<([i32; 2], i32), Cell>,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    /// How near a foot came, and at what height.
    distance: f32,
    height: f32,
    /// How many times one came within reach.
    visits: usize,
}

impl Footholds {
    pub(super) fn of(rows: &[Row]) -> Self {
        if rows.iter().any(|row| row.venue != Venue::default()) {
            return Self::default();
        }
        let stands = || {
            (0..rows.len()).flat_map(|index| [0, 1].map(|who| stand(rows, index, who))).flatten()
        };
        let floor = rows.iter().flat_map(|row| [row.p1[1], row.p2[1]]).fold(0.0, f32::min);
        let mut found = Self { floor, cells: BTreeMap::new() };
        // On a flat floor, feet that stay in the air are stuck to a wall. So there must be a sign.
        let ends = [0, rows.len().saturating_sub(1)]
            .into_iter()
            .flat_map(|index| [0, 1].map(|who| stand(rows, index, who)));
        let has_ground = rows.iter().any(|row| row.bodies[0].ground.is_some());
        if floor < -LEVEL_M || has_ground || ends.flatten().any(|feet| feet.y > LEVEL_M) {
            stands().for_each(|feet| found.add(feet));
        }
        let all = found.cells.clone();
        found.cells.retain(|&(place, storey), cell| {
            let mut next = [-1, 1].iter().filter_map(|way| all.get(&(place, storey + way)));
            let is_same_ground = |other: &Cell| (other.height - cell.height).abs() < 0.5 * STOREY_M;
            // In a long log, ground that was hardly touched was more likely a dash through the air.
            cell.height > floor + LEVEL_M
                && cell.visits > rows.len() / ROWS_FOR_A_VISIT
                && !next.any(|other| is_same_ground(other) && other.distance < cell.distance)
        });
        found
    }

    fn add(&mut self, feet: Vec3) {
        let [x, z] =
            [feet.x, feet.z].map(|metres| (metres / CELL_M).round().clamp(-1e9, 1e9) as i32);
        let storey = (feet.y / STOREY_M).round() as i32;
        for place in
            (-REACH..=REACH).flat_map(|dx| (-REACH..=REACH).map(move |dz| [x + dx, z + dz]))
        {
            let (key, distance) = ((place, storey), (middle(place, feet.y) - feet).norm());
            if self.cells.len() < MOST_CELLS || self.cells.contains_key(&key) {
                let cell =
                    self.cells.entry(key).or_insert(Cell { distance, height: feet.y, visits: 0 });
                cell.visits += 1;
                if distance < cell.distance {
                    (cell.distance, cell.height) = (distance, feet.y);
                }
            }
        }
    }

    /// The columns of ground. Those that a fighter of `row` has fallen through are left out.
    pub(super) fn blocks(&self, row: &Row) -> impl Iterator<Item = Block> {
        let is_broken = move |top: Vec3| {
            [row.p1, row.p2]
                .map(Vec3::from)
                .iter()
                .any(|feet| (feet - top).xz().amax() < 0.55 && feet.y < top.y - 0.95)
        };
        let tops = self.cells.iter().map(|(&(place, _), cell)| middle(place, cell.height));
        tops.filter(move |&top| !is_broken(top)).map(|top| {
            // A high one is a ledge, so that it hides nothing beneath it.
            Block { top, size: Vec3::new(CELL_M, (top.y - self.floor).min(0.4), CELL_M) }
        })
    }
}

fn middle([x, z]: [i32; 2], height: f32) -> Vec3 {
    Vec3::new(x as f32 * CELL_M, height, z as f32 * CELL_M)
}

/// The ground under fighter `who` in one row: as given, or their feet unless they are in flight.
fn stand(rows: &[Row], index: usize, who: usize) -> Option<Vec3> {
    let feet = |index: usize| rows.get(index).map(|row| Vec3::from([row.p1, row.p2][who]));
    let (row, now) = (rows.get(index)?, feet(index)?);
    if let Some(ground) = row.bodies[who].ground {
        return Some(Vec3::new(now.x, ground, now.z));
    }
    let [before, after] =
        [index.saturating_sub(1), index + 1].map(|index| feet(index).unwrap_or(now));
    // In flight, gravity bends the path by several millimetres a tick, or else it is steep.
    let (bend, moved) = (before.y - 2.0 * now.y + after.y, after - before);
    let is_walking = bend.abs() < 1e-3
        && moved.y.abs() < 0.8 * moved.xz().norm()
        && before != now
        && now != after;
    let is_standing =
        || (index..index + STANDING_ROWS).all(|index| feet(index).is_none_or(|it| it == now));
    (row.time_scale > 0.5 && (is_walking || is_standing() || (index == 0 && bend.abs() < 1e-3)))
        .then_some(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn platforms_are_drawn_over_each_other_and_a_freeze_or_a_fall_in_the_air_is_not() {
        let walk = |y: f32| (0..60).map(move |tick| [0.03 * tick as f32, y, 0.0]);
        let fall = (0..30).map(|tick| [0.01 * tick as f32, 9.0 - 0.1 * tick as f32, 0.0]);
        let path = walk(1.0).chain([[1.0, 12.0, 0.0]; 10]).chain(fall).chain(walk(4.0));
        let rows: Vec<_> = path.map(|feet| Row::new(feet, [9.0, 0.0, 0.0])).collect();
        let found = Footholds::of(&rows);
        let elsewhere = Row::new([9.0; 3], [9.0; 3]);
        let heights = found.blocks(&elsewhere).map(|block| block.top.y as i32);
        assert_eq!(std::collections::BTreeSet::from_iter(heights), [1, 4].into());
    }
}
