//! The fading scenery that is under the fighters. It is never faded, or a level that is one mesh
//! would vanish.

use rig_math::{Vec3, scalar};

use super::site::Site;

#[derive(Clone, Copy, Default)]
struct Under {
    id: u64,
    height: f32,
    /// A fighter stands on it, or on something over it, such as a mat.
    bears: bool,
}

pub(super) struct Floors {
    found: [Under; 32],
    len: usize,
    /// Whatever is lower than this is a floor even in a jump, unlike a wall that is only jumped over.
    level: f32,
}

impl Floors {
    pub(super) fn find(site: &Site<'_>) -> Self {
        let mut floors = Self { found: [Under::default(); 32], len: 0, level: f32::MAX };
        for fighter in site.group.fighters() {
            let (hips, drop) = (fighter.body.centre(), 4.0 * fighter.body.height);
            let (first, mut nearest) = (floors.len, f32::MIN);
            site.stage.find_fading([hips, hips - Vec3::y() * drop], site.thin(), |hit| {
                if hit.fraction > 0.0 {
                    let height = hips.y - hit.fraction * drop;
                    nearest = scalar::max(nearest, height);
                    floors.add(first, Under { id: hit.id, height, bears: false });
                }
            });
            for under in &mut floors.found[first..floors.len] {
                under.bears = fighter.body.feet.y - nearest < site.radius;
                floors.level = scalar::min(floors.level, nearest + site.radius);
            }
        }
        floors
    }

    /// Lists a piece once among those from `first` on.
    fn add(&mut self, first: usize, under: Under) {
        if let Some(old) = self.found[first..self.len].iter_mut().find(|it| it.id == under.id) {
            old.height = scalar::min(old.height, under.height);
        } else if let Some(slot) = self.found.get_mut(self.len) {
            (*slot, self.len) = (under, self.len + 1);
        }
    }

    pub(super) fn has(&self, id: u64) -> bool {
        self.found[..self.len].iter().any(|it| it.id == id && (it.bears || it.height < self.level))
    }

    /// Whether the lowest floor is under `point`.
    pub(super) fn is_under(&self, point: Vec3) -> bool {
        self.level < point.y
    }

    /// Whether a fighter's weight is on it now.
    pub(super) fn bears(&self, id: u64) -> bool {
        self.found[..self.len].iter().any(|it| it.id == id && it.bears)
    }
}
