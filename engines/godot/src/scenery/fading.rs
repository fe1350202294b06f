//! The drawn things that the camera goes behind.

use std::cell::RefCell;

use godot::classes::{CapsuleShape3D, PhysicsDirectSpaceState3D};
use godot::prelude::*;
use rig_fight::{Hit, Sweep};

use super::probe::{Body, MOST_BODIES, Path, Probe};
use super::{Kind, Rules, Surveys};

/// A ball that is narrower than this share of its path is taken for a ray.
const THIN: f32 = 0.01;

/// Reports each drawn piece on a ball's way.
pub(crate) struct Fading<'a> {
    probe: Probe<'a>,
    capsule: Gd<CapsuleShape3D>,
    surveys: RefCell<&'a mut Surveys>,
}

impl<'a> Fading<'a> {
    pub(crate) fn new(
        space: &Gd<PhysicsDirectSpaceState3D>,
        rules: &'a Rules,
        surveys: &'a mut Surveys,
    ) -> Self {
        let capsule = CapsuleShape3D::new_gd();
        let probe = Probe::new(space, rules, Kind::Fading, &capsule.clone().upcast());
        Self { probe, capsule, surveys: RefCell::new(surveys) }
    }

    /// Each body on a path, and how far along if its middle meets it. A cast would miss a shape that it
    /// starts against, and a capsule may miss the back of a triangle, so there are rays and a capsule.
    fn touched(&self, path: Path) -> Vec<(Body, Option<f32>)> {
        let (mut touched, mut passed) = (Vec::new(), Vec::new());
        while passed.len() < MOST_BODIES
            && let Some((body, fraction)) = self.probe.ray(path, &passed)
        {
            passed.push(body.rid);
            touched.push((body, Some(fraction)));
        }
        let Some(place) = self.lay_capsule(path) else { return touched };
        while passed.len() < MOST_BODIES {
            // A body is listed once for each of its shapes or triangles, so they may fill the list.
            let found = self.probe.overlaps(place, &passed, MOST_BODIES);
            let is_all = found.len() < MOST_BODIES;
            for body in found {
                if !passed.contains(&body.rid) {
                    passed.push(body.rid);
                    touched.extend(self.probe.wants(&body).then_some((body, None)));
                }
            }
            if is_all {
                break;
            }
        }
        touched
    }

    /// Fits the capsule to a path that is no ray, and gives its place.
    fn lay_capsule(&self, path: Path) -> Option<Transform3D> {
        let length = path.motion().length();
        let along = path.motion().try_normalized().filter(|_| path.radius > 0.0)?;
        let mut capsule = self.capsule.clone();
        capsule.set_radius(path.radius);
        capsule.set_height(length + 2.0 * path.radius);
        let aside = if along.y.abs() < 0.5 { Vector3::UP } else { Vector3::RIGHT };
        let aside = along.cross(aside).normalized();
        let basis = Basis::from_cols(aside, along, aside.cross(along));
        Some(Transform3D::new(basis, path.from.lerp(path.to, 0.5)))
    }
}

impl Sweep for Fading<'_> {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)) {
        let (path, mut surveys) = (Path::new(from, to, radius_m), self.surveys.borrow_mut());
        let is_thin = path.radius <= THIN * path.motion().length();
        let path = if is_thin { Path { radius: 0.0, ..path } } else { path };
        let mut met = Vec::new();
        for (body, ray) in self.touched(path) {
            let Some(node) = body.node else { continue };
            for (piece, fraction) in surveys.meet(&node, self.probe.rules, path, ray) {
                met.push(piece);
                report(Hit::new(fraction, piece));
            }
        }
        // The floor of a level that is one mesh may have another's collision, or none.
        if path.is_down() {
            surveys
                .meet_rooms(path, &met)
                .for_each(|(id, fraction)| report(Hit::new(fraction, id)));
        }
    }
}
