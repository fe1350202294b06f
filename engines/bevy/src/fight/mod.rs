//! The fight camera.
//!
//! ```text
//! each tick:   clock ─ settings ─ subjects ─ step ─ sides
//! each frame:  view
//! ```

mod camera;
mod clock;
mod scenery;
mod settings;
mod sides;
mod step;
mod subjects;
mod view;

use bevy::camera::CameraUpdateSystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use camera::{FightCamera, FightState};
use clock::Clock;
pub use scenery::{Ball, FightScenery, Occluder, SweepSystem, Touch};
pub use settings::{AxisTuning, CameraTuning, FightSettings, FightSetup};
pub use sides::FightSide;
pub use subjects::FightSubject;
#[cfg(feature = "gizmos")]
pub(crate) use subjects::Watched;
pub use view::{CameraCut, FightView, OccludersChanged, SidesChanged};

/// Runs every [`FightCamera`].
///
/// It steps at each fixed tick, in [`FixedPostUpdate`], so fighters that move in [`FixedUpdate`]
/// need no ordering. The picture is interpolated between ticks.
#[derive(Clone, Debug, Default)]
pub struct FightCameraPlugin {
    schedule: Option<InternedScheduleLabel>,
}

impl FightCameraPlugin {
    /// Steps in `schedule` instead, by its own [`Time`], and shows the latest step. It is for a
    /// rollback schedule: a tick that is run again sends no message twice.
    #[must_use]
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: Some(schedule.intern()) }
    }
}

/// The camera's systems.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FightSystems {
    /// Each tick: follows the fighters, and sets their [`FightSide`]s.
    Step,
    /// Each frame, in [`PostUpdate`]: sets the camera's [`Transform`] and [`Projection`].
    Show,
}

impl Plugin for FightCameraPlugin {
    fn build(&self, app: &mut App) {
        crate::fault::register(app);
        crate::files::register(app);
        app.insert_resource(Clock::new(self.schedule.is_none()))
            .register_type::<(FightCamera, FightState, FightSettings, FightSubject, FightSide)>()
            .add_message::<SidesChanged>()
            .add_message::<CameraCut>()
            .add_message::<OccludersChanged>();

        // The step has the whole world only to lend it to scenery systems. Its neighbours read all
        // that it does, so real ambiguities are still reported.
        let step = || (settings::prepare, subjects::watch, step::step.ambiguous_with_all()).chain();
        let tick = (clock::begin_tick, step(), sides::tell).chain();
        let frame = (clock::begin_frame, step().run_if(clock::is_needed_between_ticks), view::show);
        let show = FightSystems::Show.before(TransformSystems::Propagate);
        app.add_systems(
            self.schedule.unwrap_or(FixedPostUpdate.intern()),
            tick.in_set(FightSystems::Step),
        )
        .configure_sets(PostUpdate, show.before(CameraUpdateSystems))
        .add_systems(PostUpdate, frame.chain().in_set(FightSystems::Show));
    }

    fn finish(&self, app: &mut App) {
        crate::files::register(app);
    }
}
