//! From the frozen shapes toward today's.

use rig_math::Vec3;

use super::{v1, v2};

/// What a player would miss of an earlier release's camera. Its springs start afresh.
pub(crate) struct Kept {
    pub(crate) start: v1::Start,
    pub(crate) yaw: f32,
    pub(crate) distance: f32,
    pub(crate) director: v2::Director,
    pub(crate) shake: v2::Shake,
    pub(crate) views: v2::Views,
}

impl<D: Into<v2::Director>> From<v2::Camera<D>> for Kept {
    fn from(v2::Camera { start, follow, director, shake, views, .. }: v2::Camera<D>) -> Self {
        let (yaw, distance) = (follow.turn.goal - follow.turn.lag, follow.distance);
        Self { start, yaw, distance, director: director.into(), shake, views }
    }
}

impl From<v1::Camera> for Kept {
    fn from(v1::Camera { start, follow, director, shake, reel, .. }: v1::Camera) -> Self {
        /// Release 1 kept the height of the feet, and the focus is at that of the middle.
        const HALF_A_FIGHTER: f32 = 0.9;
        let v1::Footprint { centre, rise, .. } = follow.footprint;
        let focus = centre + Vec3::y() * (0.5 * rise + HALF_A_FIGHTER);
        let [before, latest] = [0, 1].map(|tick| {
            let eye = reel.eyes_and_fovs[tick];
            v2::Pose { eye: eye.xyz(), rotation: reel.rotations[tick], fov: eye.w, focus }
        });
        let v1::Reel { aspect, near, far, .. } = reel;
        let v1::Shake { trauma, cell, phase, impulses, .. } = shake;
        Self {
            start,
            yaw: follow.turn.yaw.value,
            distance: follow.dolly.distance.value,
            director: director.into(),
            shake: v2::Shake { trauma, cell, phase, impulses },
            views: v2::Views { before, latest, aspect, near, far, since_cut: 1 },
        }
    }
}

impl From<v1::Director> for v2::Director {
    fn from(old: v1::Director) -> Self {
        let playing = |old: v1::Playing| {
            let v1::Playing { id, priority, cast, time_s, stopped_s, sought, frame } = old;
            let frame = frame.map(|v1::Frame { yaw, mirrored, swing }| v2::Frame {
                yaw,
                mirrored,
                swing,
                fixed_feet: None,
                scales: [1.0; 2],
                end_side: None,
            });
            v2::Playing { id, priority, cast, time_s, stopped_s, sought, frame }
        };
        Self { slots: old.slots.map(|slot| slot.map(playing)), dropped: old.dropped }
    }
}

impl From<v1::Axis> for v2::Axis {
    fn from(old: v1::Axis) -> Self {
        /// So far along the axis that the first stride cannot read as a sidestep, in metres.
        const FAR: f32 = 1000.0;
        let v1::Axis { right, parted_at, hold, mode, p1_side, reported_side, held_inputs } = old;
        let v1::Hold { overlapping, passing, farthest, slack } = hold;
        let stride_from = right.map(|component| component * FAR);
        Self {
            right,
            parted_at,
            hold: v2::Hold { overlapping, passing, farthest, slack, stride_from },
            steady_rise: 0.0,
            steady_steps: 0,
            locked: false,
            mode,
            p1_side,
            reported_side,
            held_inputs,
        }
    }
}
