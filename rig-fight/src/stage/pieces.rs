//! The walls and pillars of a layout, as scenery to sweep a ball through.

use rig_math::{Vec3, scalar, vector};

use super::{
    Hit, Sweep,
    walls::{Wall, through_circle},
};

/// A wall or a pillar of a stage's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// The wall from the corner with this index to the next.
    Wall(u16),
    /// The pillar with this index.
    Pillar(u16),
}

/// The ids of pieces are the highest that there are, to leave the rest to the game.
const FIRST_WALL: u64 = u64::MAX - 0x1_ffff;
const FIRST_PILLAR: u64 = u64::MAX - 0xffff;

impl Piece {
    /// The piece that an [occluder](crate::CameraStep::occluders) is, unless it is the game's own.
    #[must_use]
    pub fn from_id(id: u64) -> Option<Self> {
        match id {
            FIRST_PILLAR.. => Some(Self::Pillar((id - FIRST_PILLAR) as u16)),
            FIRST_WALL.. => Some(Self::Wall((id - FIRST_WALL) as u16)),
            _ => None,
        }
    }

    /// Its id as an occluder.
    #[must_use]
    pub fn id(self) -> u64 {
        match self {
            Self::Wall(index) => FIRST_WALL + u64::from(index),
            Self::Pillar(index) => FIRST_PILLAR + u64::from(index),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pieces<'a> {
    pub(crate) walls: &'a [(Piece, Wall)],
    /// The height of the walls' top, unless they reach the ceiling or the sky.
    pub(crate) top: Option<f32>,
    /// The X, Z and radius of each.
    pub(crate) pillars: &'a [[f32; 3]],
}

impl Pieces<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.pillars.is_empty()
    }

    /// How far `point` is from the nearest of them.
    #[inline]
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        let above = self.top.map_or(0.0, |top| scalar::max(point.y - top, 0.0));
        let walls = self.walls.iter().map(|(_, wall)| {
            let along = (point - wall.start).dot(&wall.along());
            let past = along - scalar::clamp(along, 0.0, wall.length);
            vector::length(Vec3::new(wall.beyond(point), past, above))
        });
        let pillar =
            |&[x, z, radius]: &[f32; 3]| vector::length(point - Vec3::new(x, point.y, z)) - radius;
        walls.chain(self.pillars.iter().map(pillar)).fold(f32::MAX, scalar::min)
    }

    /// The share of the way at which a ball first touches `wall`, taken as a box grown by the radius.
    fn touch(&self, wall: &Wall, from: Vec3, to: Vec3, radius: f32) -> Option<f32> {
        let local =
            |point: Vec3| [wall.beyond(point), (point - wall.start).dot(&wall.along()), point.y];
        let (from, to) = (local(from), local(to));
        let spans = [[0.0, 0.0], [0.0, wall.length], [f32::MIN, self.top.unwrap_or(f32::MAX)]];
        let (mut enters, mut leaves) = (0.0, 1.0);
        for ((from, to), [low, high]) in from.into_iter().zip(to).zip(spans) {
            let (low, high) = (low - radius, high + radius);
            if scalar::min(from, to) > high || scalar::max(from, to) < low {
                return None;
            } else if from != to {
                let [a, b] = [low, high].map(|face| (face - from) / (to - from));
                enters = scalar::max(enters, scalar::min(a, b));
                leaves = scalar::min(leaves, scalar::max(a, b));
            }
        }
        (enters <= leaves).then_some(enters)
    }
}

impl Sweep for Pieces<'_> {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius: f32, report: &mut dyn FnMut(Hit)) {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        for (piece, wall) in self.walls {
            if let Some(fraction) = self.touch(wall, from, to, radius) {
                report(Hit::new(fraction, piece.id()));
            }
        }
        for (index, &[x, z, size]) in (0..=u16::MAX).zip(self.pillars) {
            if let Some([enters, leaves]) =
                through_circle(from - Vec3::new(x, 0.0, z), to - from, size + radius)
                && enters <= 1.0
                && leaves >= 0.0
            {
                report(Hit::new(scalar::max(enters, 0.0), Piece::Pillar(index).id()));
            }
        }
    }
}
