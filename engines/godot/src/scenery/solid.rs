//! The walls that the camera keeps out of.

use godot::classes::{PhysicsDirectSpaceState3D, SphereShape3D};
use godot::prelude::*;
use rig_fight::{Hit, Sweep};

use super::probe::{MOST_BODIES, Path, Probe};
use super::{Kind, Rules};

/// Sweeps a ball as far as the first wall.
pub(crate) struct Solid<'a> {
    probe: Probe<'a>,
    ball: Gd<SphereShape3D>,
}

impl<'a> Solid<'a> {
    pub(crate) fn new(space: &Gd<PhysicsDirectSpaceState3D>, rules: &'a Rules) -> Self {
        let ball = SphereShape3D::new_gd();
        Self { probe: Probe::new(space, rules, Kind::Solid, &ball.clone().upcast()), ball }
    }

    fn cast(&self, path: Path) -> Option<f32> {
        let (from, motion) = (path.from, path.motion());
        self.ball.clone().set_radius(path.radius);
        for _ in 0..MOST_BODIES {
            let [safe, hit] = self.probe.cast(from, motion)?;
            let place = Transform3D::new(Basis::IDENTITY, from + motion * hit);
            if self.probe.overlaps(place, &[], 1).iter().all(|body| self.probe.wants(body)) {
                // A cast is good to about 1/256 of its length, which would show as a tremor.
                // The second overlaps both ends, as Godot may miss a contact at either.
                let (start, span) = ((2.0 * safe - hit).max(0.0), 3.0 * (hit - safe));
                let finer = self.probe.cast(from + motion * start, motion * span);
                return Some(finer.map_or(safe, |[safe, _]| (start + span * safe).min(hit)));
            }
        }
        None
    }
}

impl Sweep for Solid<'_> {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)) {
        let path = Path::new(from, to, radius_m);
        // A cast is blind to all of a shape that it starts against, which may be the whole room.
        let seen = self.probe.ray(path, &[]);
        let seen = seen.map(|(_, fraction)| fraction - path.radius / path.motion().length());
        for fraction in [self.cast(path), seen].into_iter().flatten() {
            report(Hit::new(fraction, 0));
        }
    }
}
