//! Interests that many characters share, in a tree of boxes.

use alloc::vec::Vec;

use rig_math::{Vec3, scalar, vector};

use super::{Field, Interest, Watcher};
use crate::target::Kind;

/// A box with no more interests than this is not split.
const LEAF: usize = 4;

/// What there is to look at, for [`HeadDriver::look_among`](crate::HeadDriver::look_among).
///
/// Fill it once a frame, for all characters. Each then weighs only those that are near and strong
/// enough to matter, so a crowd can be its own interests. It allocates only as it grows.
#[derive(Clone, Debug, Default)]
pub struct Interests {
    /// Those of each box are together.
    all: Vec<Interest>,
    /// Each one's id and place, in order.
    by_id: Vec<(u16, usize)>,
    /// The box at `n` holds those at `2n + 1` and `2n + 2`, which halve its interests.
    boxes: Vec<Bounds>,
}

/// The corners of a box, and the highest priority in it.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    low: Vec3,
    high: Vec3,
    priority: f32,
}

impl Interests {
    /// Replaces them all. No two should have the same id.
    pub fn set(&mut self, interests: impl IntoIterator<Item = Interest>) {
        let is_sound =
            |it: &Interest| (Vec3::from(it.target.position).sum() + it.priority).is_finite();
        self.all.clear();
        self.all.extend(interests.into_iter().filter(is_sound));
        self.boxes.resize(2 * self.all.len().div_ceil(LEAF).next_power_of_two(), Bounds::default());
        split(&mut self.all, &mut self.boxes, 0);
        self.by_id.clear();
        self.by_id.extend(self.all.iter().map(Interest::id).zip(0..));
        self.by_id.sort_unstable();
    }

    fn visit_box(
        &self,
        (index, within): (usize, &[Interest]),
        (watcher, least): (&Watcher<'_>, f32),
        visit: &mut dyn FnMut(&Interest),
    ) {
        let Some(&Bounds { low, high, priority }) = self.boxes.get(index) else { return };
        let outside = (low - watcher.eye).sup(&(watcher.eye - high)).sup(&Vec3::zeros());
        if watcher.most(priority, vector::length(outside)) <= least {
            return;
        } else if within.len() <= LEAF {
            return within.iter().for_each(visit);
        }
        let (first, second) = within.split_at(within.len() / 2);
        self.visit_box((2 * index + 1, first), (watcher, least), visit);
        self.visit_box((2 * index + 2, second), (watcher, least), visit);
    }
}

impl FromIterator<Interest> for Interests {
    fn from_iter<I: IntoIterator<Item = Interest>>(interests: I) -> Self {
        let mut all = Self::default();
        all.set(interests);
        all
    }
}

impl Field for Interests {
    fn find(&self, id: u16) -> Option<Interest> {
        let &(found, place) = self.by_id.get(self.by_id.partition_point(|it| it.0 < id))?;
        (found == id).then(|| self.all[place])
    }

    fn visit(&self, watcher: &Watcher<'_>, least: f32, visit: &mut dyn FnMut(&Interest)) {
        self.visit_box((0, &self.all), (watcher, least), visit);
    }
}

/// Bounds some interests at `index`, and halves them along their longest side.
fn split(within: &mut [Interest], boxes: &mut [Bounds], index: usize) {
    let (mut low, mut high) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN));
    let mut priority = 0.0;
    for Interest { target, priority: own, .. } in &*within {
        // Only a point draws less with distance, so any other is everywhere.
        let reach = Vec3::repeat(if target.key.kind == Kind::Point { 0.0 } else { f32::INFINITY });
        let at = Vec3::from(target.position);
        (low, high) = (low.inf(&(at - reach)), high.sup(&(at + reach)));
        priority = scalar::max(priority, *own);
    }
    boxes[index] = Bounds { low, high, priority };
    if within.len() > LEAF {
        let (side, half) = (longest_side(within), within.len() / 2);
        within.select_nth_unstable_by(half, |a, b| {
            a.target.position[side].total_cmp(&b.target.position[side])
        });
        let (first, second) = within.split_at_mut(half);
        split(first, boxes, 2 * index + 1);
        split(second, boxes, 2 * index + 2);
    }
}

fn longest_side(within: &[Interest]) -> usize {
    let first = Vec3::from(within[0].target.position);
    within.iter().map(|it| (Vec3::from(it.target.position) - first).abs()).sum::<Vec3>().imax()
}
