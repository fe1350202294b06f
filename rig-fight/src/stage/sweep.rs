/// The game's own collision query. A closure with the signature of [`Sweep::sweep`] is one too.
pub trait Sweep {
    /// Moves a ball from `from_world` to `to_world` and reports what it touches, in any order.
    ///
    /// Report scenery only, never the fighters. To keep the camera out, the nearest hit is enough.
    /// What a ball that starts in contact reports does not matter.
    fn sweep(
        &self,
        from_world: [f32; 3],
        to_world: [f32; 3],
        radius_m: f32,
        report: &mut dyn FnMut(Hit),
    );
}

impl<F: Fn([f32; 3], [f32; 3], f32, &mut dyn FnMut(Hit))> Sweep for F {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)) {
        self(from, to, radius_m, report);
    }
}

/// Something that a [`Sweep`] touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far the ball got before touching it, from 0 to 1. A hit with any other value is ignored.
    pub fraction: f32,
    /// The game's own name for it, handed back as an occluder. The highest 2¹⁷ are a
    /// layout's own [`Piece`](crate::Piece)s.
    pub id: u64,
}

impl Hit {
    /// A hit on object `id`, a `fraction` of the way along the sweep.
    #[must_use]
    pub fn new(fraction: f32, id: u64) -> Self {
        Self { fraction, id }
    }
}
