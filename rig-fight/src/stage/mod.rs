//! Where the camera may go.

#[cfg(feature = "alloc")]
mod layout;
mod picture;
mod pieces;
#[cfg(feature = "alloc")]
mod plan;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod rows;
mod sweep;
pub(crate) mod walls;

use core::fmt;

#[cfg(feature = "alloc")]
pub use layout::StageLayout;
pub use picture::PictureBounds;
pub use pieces::Piece;
use pieces::Pieces;
#[cfg(feature = "alloc")]
pub use plan::{StageError, StagePlan};
use rig_math::{Vec3, scalar, vector};
pub use sweep::{Hit, Sweep};
use walls::Walls;

use crate::{soft, sound};

/// Further than anything can be, in metres.
pub(crate) const FAR: f32 = 1e14;
/// A solid wall lower than this can be looked over, in metres. It is above the usual eye.
const LOW_WALL: f32 = 2.0;

/// The space that the camera must stay in, and the scenery in it. All is in world space.
///
/// Short of room, the camera slides, widens, turns a little and rises. To let it go behind a wall
/// instead, give that wall to [`fade`](Self::fade). Polygons and pillars come from a `StageLayout`.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub(crate) walls: Walls<'a>,
    pub(crate) floor: Option<f32>,
    pub(crate) ceiling: Option<f32>,
    pub(crate) picture: Option<PictureBounds>,
    pub(crate) pieces: Pieces<'a>,
    pieces_fade: bool,
    /// Every wall of a layout, for fighters so large that they are all low.
    all_walls: &'a [(Piece, walls::Wall)],
    pub(crate) solid: Option<&'a dyn Sweep>,
    fading: Option<&'a dyn Sweep>,
}

impl Default for Stage<'_> {
    fn default() -> Self {
        Self::OPEN
    }
}

impl<'a> Stage<'a> {
    pub(crate) const OPEN: Self = Self {
        walls: Walls::None,
        floor: None,
        ceiling: None,
        picture: None,
        pieces: Pieces { walls: &[], top: None, pillars: &[] },
        pieces_fade: false,
        all_walls: &[],
        solid: None,
        fading: None,
    };

    /// A stage with no bounds at all.
    #[must_use]
    pub fn open() -> Self {
        Self::OPEN
    }

    /// A room between two corners, with its floor and ceiling.
    #[must_use]
    pub fn boxed(min_world: impl Into<[f32; 3]>, max_world: impl Into<[f32; 3]>) -> Self {
        let (min, max) = (vector::from_xyz(min_world), vector::from_xyz(max_world));
        Self { walls: Walls::Box { min, max }, ..Self::open() }.floor(min.y).ceiling(max.y)
    }

    /// A round wall about `center_world`, which is on the floor.
    #[must_use]
    pub fn ring(center_world: impl Into<[f32; 3]>, radius_m: f32) -> Self {
        let centre = vector::from_xyz(center_world);
        Self { walls: Walls::Ring { centre, radius: radius_m }, ..Self::open() }.floor(centre.y)
    }

    /// The same stage with its floor at this height. A subject who falls below it is let go.
    #[must_use]
    pub fn floor(self, height_m: f32) -> Self {
        Self { floor: Some(height_m), ..self }
    }

    /// The same stage with its ceiling at this height.
    #[must_use]
    pub fn ceiling(self, height_m: f32) -> Self {
        Self { ceiling: Some(height_m), ..self }
    }

    /// The same stage with bounds on what the picture may show. They apply to a locked axis.
    #[must_use]
    pub fn picture(self, bounds: PictureBounds) -> Self {
        Self { picture: Some(bounds), ..self }
    }

    /// Keeps the camera out of this scenery, and in front of any that would hide a subject. If it
    /// cannot get there in a quarter of a second, it cuts.
    #[must_use]
    pub fn keep_out_of(self, scenery: &'a dyn Sweep) -> Self {
        Self { solid: Some(scenery), ..self }
    }

    /// Lets the camera go behind this scenery, and says what to fade in
    /// [`FightCamera::fades`](crate::FightCamera::fades).
    #[must_use]
    pub fn fade(self, scenery: &'a dyn Sweep) -> Self {
        Self { fading: Some(scenery), ..self }
    }

    pub(crate) fn is_usable(&self) -> bool {
        let inverted = self.floor.zip(self.ceiling).is_some_and(|(floor, top)| floor >= top);
        self.walls.is_usable()
            && !inverted
            && self.floor.into_iter().chain(self.ceiling).all(sound::is_usable)
            && self.picture.is_none_or(|bounds| bounds.is_usable())
    }

    /// The layout's pieces if they are of this kind, and then the game's own.
    #[inline]
    fn scenery(&self, fades: bool) -> impl Iterator<Item = &dyn Sweep> {
        let has_pieces = self.pieces_fade == fades && !self.pieces.is_empty();
        let pieces = (crate::HAS_STAGING && has_pieces).then_some(&self.pieces as &dyn Sweep);
        pieces.into_iter().chain(if fades { self.fading } else { self.solid })
    }

    /// The same stage for fighters who are `scale` times larger than people.
    pub(crate) fn sized(&self, scale: f32) -> Self {
        let height = self.pieces.top.map(|top| top - self.floor.unwrap_or(0.0));
        if height.is_none_or(|height| height >= LOW_WALL * scale) {
            return *self;
        }
        Self {
            walls: Walls::None,
            pieces: Pieces { walls: self.all_walls, ..self.pieces },
            ..*self
        }
    }

    #[inline]
    pub(crate) fn has_fading(&self) -> bool {
        self.scenery(true).next().is_some()
    }

    /// Reports the fading scenery that a ball touches on its way.
    pub(crate) fn find_fading(
        &self,
        [from, to]: [Vec3; 2],
        radius: f32,
        mut found: impl FnMut(Hit),
    ) {
        for scenery in self.scenery(true).filter(|_| from != to) {
            scenery.sweep(from.into(), to.into(), radius, &mut |hit| {
                if (0.0..=1.0).contains(&hit.fraction) {
                    found(hit);
                }
            });
        }
    }

    /// Whether anything can come between the subjects and the eye.
    #[inline]
    pub(crate) fn has_walls(&self) -> bool {
        let is_open = matches!(self.walls, Walls::None | Walls::Planes { walls: [], .. });
        self.has_scenery() || (crate::HAS_STAGING && !is_open)
    }

    /// A point near `point` that is `clearance` inside the bounds.
    #[inline]
    pub(crate) fn confine(&self, point: Vec3, clearance: f32) -> Vec3 {
        let mut point = self.walls.confine(point, clearance, 0.0);
        point.y = self.confine_height(point.y, clearance, 0.0);
        point
    }

    /// How far a ball at `point` is sure to be free to go. A game's own scenery may be anywhere.
    #[inline]
    pub(crate) fn room(&self, point: Vec3, radius: f32) -> f32 {
        let heights = [self.floor.map(|y| point.y - y), self.ceiling.map(|y| y - point.y)];
        let pieces = (crate::HAS_STAGING && !self.pieces_fade).then(|| self.pieces.distance(point));
        let others = [Some(self.walls.distance(point)), pieces, self.solid.map(|_| 0.0)];
        let nearest = heights.into_iter().chain(others).flatten().fold(FAR, scalar::min);
        scalar::max(nearest - radius, 0.0)
    }

    #[inline]
    pub(crate) fn has_scenery(&self) -> bool {
        crate::HAS_STAGING && self.scenery(false).next().is_some()
    }

    /// The share of the way that a ball gets before it touches solid scenery. What it starts in
    /// contact with is left out, since engines report that as 0, as less, or not at all.
    #[inline]
    pub(crate) fn reach(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let mut reach = 1.0;
        for scenery in self.scenery(false).filter(|_| from != to) {
            scenery.sweep(from.into(), to.into(), radius, &mut |hit| {
                if hit.fraction > 0.0 {
                    reach = scalar::min(hit.fraction, reach);
                }
            });
        }
        reach
    }

    /// The share of a line of sight that is clear of both the walls and solid scenery.
    pub(crate) fn sight(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        scalar::min(self.walls.reach(from, to), self.reach(from, to, radius))
    }

    /// A height near `height` that is `clearance` from the floor and the ceiling.
    #[inline]
    pub(crate) fn confine_height(&self, height: f32, clearance: f32, cushion: f32) -> f32 {
        let (floor, ceiling) = (self.floor.unwrap_or(-FAR), self.ceiling.unwrap_or(FAR));
        soft::within(height, floor + clearance, ceiling - clearance, cushion)
    }
}

impl fmt::Debug for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("walls", &self.walls)
            .field("floor", &self.floor)
            .field("ceiling", &self.ceiling)
            .field("picture", &self.picture)
            .finish_non_exhaustive()
    }
}
