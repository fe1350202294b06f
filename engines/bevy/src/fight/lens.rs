//! From the driver's view to a `Projection`, keeping what the game has set on it.

use std::borrow::Borrow;

use bevy::camera::{ScalingMode, SubCameraView};
use bevy::prelude::*;
use rig_fight::{Operator, OperatorSetup};

/// What to show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture {
    pub(super) place: Transform,
    pub(super) focus: Vec3,
    fov: f32,
    aspect: f32,
}

impl Picture {
    pub(super) fn of(
        operator: &Operator<impl Borrow<OperatorSetup>>,
        fraction: f32,
    ) -> Option<Self> {
        let view = operator.view(fraction)?;
        let place = Transform::from_translation(view.eye_xyz().into())
            .with_rotation(Quat::from_array(view.rotation_xyzw()));
        let focus = operator.focus_world(fraction).into();
        Some(Self { place, focus, fov: view.fov_y, aspect: view.aspect })
    }

    /// The same, less a share of the change between two others.
    pub(super) fn undo(mut self, [before, after]: [Self; 2], share: f32) -> Self {
        let turn = before.place.rotation * after.place.rotation.inverse();
        self.place.rotation = (Quat::IDENTITY.lerp(turn, share) * self.place.rotation).normalize();
        self.place.translation += (before.place.translation - after.place.translation) * share;
        self.focus += (before.focus - after.focus) * share;
        self.fov += (before.fov - after.fov) * share;
        self
    }

    /// The view whose `part`, which may be off its middle, shows all of this one. `None` if that
    /// part is too far out for any lens.
    pub(super) fn through(self, part: &SubCameraView) -> Option<Self> {
        const CORNERS: [Vec2; 4] = [vec2(-1., -1.), vec2(-1., 1.), vec2(1., -1.), vec2(1., 1.)];
        // The part, on a plane where the whole is 2 high.
        let (whole, size) = (part.full_size.as_vec2(), part.size.as_vec2());
        let middle = (2.0 * part.offset + size - whole) * vec2(1.0, -1.0) / whole.y;
        let half = size / whole.y;
        let wanted = vec2(self.aspect, 1.0) * ops::tan(0.5 * self.fov);
        // For a lens of this tangent: the turn that looks through the part, if that is then enough.
        let fit = |tangent: f32| {
            let rays = CORNERS.map(|it| ((middle + half * it) * tangent).extend(-1.0).normalize());
            let turn = Transform::IDENTITY.looking_to(rays.iter().sum::<Vec3>(), Vec3::Y).rotation;
            let is_seen = |ray: Vec3| {
                let from_middle = ray.xy() / (-ray.z * tangent) - middle;
                ray.z < 0.0 && from_middle.abs().cmple(half).all()
            };
            CORNERS.iter().all(|&it| is_seen(turn * (wanted * it).extend(-1.0))).then_some(turn)
        };
        let mut tangents = (0..60).map(|step| 0.5 * wanted.y / half.y * 1.1_f32.powi(step));
        let mut enough = tangents.find(|&tangent| fit(tangent).is_some())?;
        let mut too_little = enough / 1.1;
        for _ in 0..16 {
            let tangent = 0.5 * (enough + too_little);
            *if fit(tangent).is_some() { &mut enough } else { &mut too_little } = tangent;
        }
        let place = self.place.with_rotation(self.place.rotation * fit(enough)?.inverse());
        Some(Self { place, fov: 2.0 * ops::atan(enough), ..self })
    }

    /// Sets how much `projection` takes in. Gives false for one of the game's own making.
    pub(super) fn zoom(&self, projection: &mut Projection) -> bool {
        match projection {
            Projection::Perspective(lens) => {
                (lens.fov, lens.aspect_ratio) = (self.fov, self.aspect)
            }
            Projection::Orthographic(lens) => {
                let depth = self.place.forward().dot(self.focus - self.place.translation);
                let height = 2.0 * depth.max(0.01) * ops::tan(0.5 * self.fov);
                let size = vec2(self.aspect, 1.0) * height;
                lens.scaling_mode =
                    ScalingMode::FixedVertical { viewport_height: height / lens.scale };
                lens.area = Rect::from_center_size(Vec2::ZERO, size);
            }
            Projection::Custom(_) => return false,
        }
        true
    }
}

/// The near and far planes that the game gave its camera, which settings may have written over.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct Planes {
    own: [f32; 2],
    written: Option<[f32; 2]>,
}

impl Planes {
    /// Tells `operator` of the game's planes, and gives `projection` those that it answers with.
    pub(super) fn agree(
        &mut self,
        projection: &mut Projection,
        operator: &mut Operator<impl Borrow<OperatorSetup>>,
    ) {
        let Projection::Perspective(lens) = projection else { return };
        for (plane, found) in [lens.near, lens.far].into_iter().enumerate() {
            if self.written.is_none_or(|written| written[plane] != found) {
                self.own[plane] = found;
            }
        }
        [lens.near, lens.far] = *self.written.insert(operator.planes(self.own));
    }
}
