use rig_math::{Vec3, scalar, vector};

/// The edges of the screen as gameplay knows them: two upright planes, square to the axis, that
/// stop the fighters from parting. [`FightAxis::screen_edges`](crate::FightAxis::screen_edges)
/// gives them.
///
/// They come from the rules and the positions alone, so they are the same on every peer and at
/// every aspect ratio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenEdges {
    pub(super) middle: Vec3,
    pub(super) right: Vec3,
    pub(super) half_width: f32,
}

impl ScreenEdges {
    #[cfg(feature = "alloc")]
    pub(crate) fn along(self, right_world: [f32; 3]) -> Self {
        Self { right: right_world.into(), ..self }
    }

    /// The point, moved along the axis until it is between the edges.
    #[must_use]
    pub fn confine(&self, point_world: impl Into<[f32; 3]>) -> [f32; 3] {
        let point = vector::from_xyz(point_world);
        let along = (point - self.middle).dot(&self.right);
        let over = scalar::max(along.abs() - self.half_width, 0.0);
        (point - self.right * over.copysign(along)).into()
    }
}
