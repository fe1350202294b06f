//! Each frame: puts the picture on the camera.

use bevy::prelude::*;

use super::subjects::Watched;
use super::{FightCamera, FightState, FightView};
use crate::fault::Faults;

pub(super) fn show(
    mut cameras: Query<
        (Entity, (&FightState, &mut FightView, &Watched), &mut Projection, Option<&ChildOf>),
        With<FightCamera>,
    >,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
    mut faults: Faults,
) {
    for (entity, (state, mut view, watched), mut projection, child_of) in &mut cameras {
        view.pace.settle();
        if view.has_begun {
            view.operator.adopt(state.0);
        }
        let Some(mut picture) = view.picture() else { continue };
        match watched.part.map(|part| picture.through(&part)) {
            Some(Some(fitted)) => picture = fitted,
            Some(None) => faults.raise(entity, "no lens fits the fight into its sub_camera_view"),
            None => {}
        }
        if !picture.zoom(&mut projection) {
            faults.raise(
                entity,
                "it cannot zoom a custom Projection, so fighters may leave the picture",
            );
        }

        let mut place = picture.place;
        let parent = child_of.map(|of| transforms.p0().compute_global_transform(of.parent()));
        if let Some(Ok(parent)) = parent {
            place = GlobalTransform::from(place).reparented_to(&parent);
        }
        if !place.is_finite() {
            faults.raise(
                entity,
                "it holds still while its parent is not finite or has a scale of zero",
            );
        } else if let Ok(mut transform) = transforms.p1().get_mut(entity) {
            transform.set_if_neq(place);
        }
    }
}

/// The places of the cameras, while a rollback schedule may be saving and hashing their components.
///
/// A picture is one machine's own, and is drawn between ticks. So each `Transform` is the identity
/// from the start of a frame to the end of `PreUpdate`, where such schedules run.
#[derive(Resource, Default)]
pub(super) struct PutAside(Vec<(Entity, Transform, GlobalTransform)>);

pub(super) fn put_aside(
    mut cameras: Query<(Entity, &mut Transform, &GlobalTransform), With<FightCamera>>,
    mut aside: ResMut<PutAside>,
) {
    for (entity, mut place, global) in &mut cameras {
        aside.0.push((entity, std::mem::take(&mut *place), *global));
    }
}

/// Physics may have propagated transforms in the meantime.
pub(super) fn put_back(
    mut cameras: Query<(&mut Transform, &mut GlobalTransform)>,
    mut aside: ResMut<PutAside>,
) {
    for (entity, place, global) in aside.0.drain(..) {
        if let Ok(mut camera) = cameras.get_mut(entity) {
            (*camera.0, *camera.1) = (place, global);
        }
    }
}
