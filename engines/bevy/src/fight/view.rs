//! What the player is shown and the game is told. None of it is rolled back.

use std::time::Duration;

use bevy::prelude::*;
use rig_fight::{Crossing, Fight, FightStep, Framing, Player, View, ViewSmoother};

use super::clock::{Clock, Tick};
use super::{FightCamera, FightSide, Occluder};

/// A tick up to this long before the newest is a rollback's. An earlier one begins a new match.
const LONGEST_ROLLBACK: Duration = Duration::from_secs(1);

/// The fighters have changed sides.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SidesChanged {
    /// The [`FightCamera`].
    pub camera: Entity,
    /// The side that player one is now on.
    pub p1_side: FightSide,
    /// How it came about. `None` if it was by a rollback or a reset.
    pub crossing: Option<Crossing>,
}

/// The picture has jumped on purpose. Drop motion blur and temporal history for this frame.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CameraCut {
    /// The [`FightCamera`].
    pub camera: Entity,
}

/// Other things now hide the subjects.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OccludersChanged {
    /// The [`FightCamera`].
    pub camera: Entity,
    /// Those to fade out.
    pub added: Vec<Occluder>,
    /// Those to bring back.
    pub removed: Vec<Occluder>,
}

/// What a [`FightCamera`] is showing. It eases the picture over a rollback's corrections.
#[derive(Component, Clone, Debug, Default)]
pub struct FightView {
    smoother: ViewSmoother,
    /// When the newest tick ended.
    newest: Option<Duration>,
    p1_side: Option<FightSide>,
    occluders: Vec<Occluder>,
    framing: Framing,
    focus: Vec3,
    has_picture: bool,
}

impl FightView {
    /// The point to focus on for depth of field, in world space.
    #[must_use]
    pub fn focus(&self) -> Vec3 {
        self.focus
    }

    /// Whether every subject is in the picture.
    #[must_use]
    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// What hides a subject now.
    #[must_use]
    pub fn occluders(&self) -> &[Occluder] {
        &self.occluders
    }

    /// Follows a shift of the whole world. Give the same offset to the `warp` of the
    /// [`FightState`](super::FightState)'s axis and camera.
    pub fn warp(&mut self, offset: Vec3) {
        self.smoother.warp(offset);
    }

    pub(super) fn has_begun(&self) -> bool {
        self.newest.is_some()
    }
}

/// Gives the camera's view a step, and sends a message for each thing that has changed.
pub(super) fn take_in(
    world: &mut World,
    camera: Entity,
    tick: Tick,
    fight: &Fight,
    report: &FightStep,
    smooth: impl FnOnce(&mut World, &mut ViewSmoother) -> bool,
) {
    let Some(mut view) = world.get_mut::<FightView>(camera) else { return };
    if !view.has_begun() {
        // A preview is nothing to cut from.
        view.smoother = ViewSmoother::new();
    }
    if let Tick::Scheduled { at, .. } = tick {
        if view.newest.is_some_and(|newest| at <= newest && newest - at < LONGEST_ROLLBACK) {
            return;
        }
        view.newest = Some(at);
    }
    let mut smoother = view.smoother;
    let is_cut = smooth(world, &mut smoother);
    let Some(mut view) = world.get_mut::<FightView>(camera) else { return };
    view.smoother = smoother;
    if report.camera.skipped.is_some() {
        return;
    }
    (view.framing, view.has_picture) = (report.camera.framing, true);
    view.focus = fight.camera.focus_world(1.0).into();
    if !view.has_begun() {
        return;
    }

    let p1_side = fight.axis.side(Player::One).into();
    let has_crossed = view.p1_side.replace(p1_side).is_some_and(|old| old != p1_side);
    let now: Vec<_> =
        report.camera.occluders().iter().filter_map(|&id| Occluder::from_id(id)).collect();
    let only = |these: &[Occluder], not: &[Occluder]| -> Vec<_> {
        these.iter().copied().filter(|occluder| !not.contains(occluder)).collect()
    };
    let (added, removed) = (only(&now, &view.occluders), only(&view.occluders, &now));
    view.occluders = now;
    if is_cut {
        world.write_message(CameraCut { camera });
    }
    if has_crossed {
        world.write_message(SidesChanged { camera, p1_side, crossing: report.axis.crossing });
    }
    if !added.is_empty() || !removed.is_empty() {
        world.write_message(OccludersChanged { camera, added, removed });
    }
}

pub(super) fn show(
    clock: Res<Clock>,
    mut cameras: Query<(Entity, &FightView, &mut Projection, Option<&ChildOf>), With<FightCamera>>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    for (entity, shown, mut projection, child_of) in &mut cameras {
        if !shown.has_picture {
            continue;
        }
        let view = shown.smoother.view(clock.fraction);
        let mut place = Transform::from_translation(view.eye_xyz().into())
            .with_rotation(Quat::from_array(view.rotation_xyzw()));
        let parent = child_of.map(|of| transforms.p0().compute_global_transform(of.parent()));
        if let Some(Ok(parent)) = parent {
            place = GlobalTransform::from(place).reparented_to(&parent);
        }
        if let Ok(mut transform) = transforms.p1().get_mut(entity)
            && place.is_finite()
        {
            transform.set_if_neq(place);
        }
        let View { fov_y: fov, aspect: aspect_ratio, near, far, .. } = view;
        let lens = PerspectiveProjection { fov, aspect_ratio, near, far, ..default() };
        *projection = Projection::Perspective(lens);
    }
}
