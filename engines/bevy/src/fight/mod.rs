//! The fight camera: a host of the core's `Operator`.
//!
//! ```text
//! each tick:   clock ─ setup ─ subjects (body) ─ steering ─ step (scenery) ─ view (orbit) ─ sides
//! each frame:  show (lens) ─ fader
//! ```

mod body;
mod camera;
mod clock;
#[cfg(feature = "fader")]
mod fader;
mod lens;
mod orbit;
mod scenery;
mod settings;
mod setup;
mod show;
mod sides;
mod state;
mod steering;
mod step;
mod subjects;
mod view;

use bevy::camera::CameraUpdateSystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use camera::FightCamera;
use clock::{Clock, Tick};
#[cfg(feature = "fader")]
pub use fader::{Fadeable, FaderPlugin, NoFader};
pub use scenery::{Ball, FightScenery, NotScenery, Occluder, SolidScenery, SweepSystem, Touch};
pub use settings::{AxisTuning, CameraTuning, ClassicCamera, FightSettings};
pub use setup::FightSetup;
pub use sides::FightSide;
pub use state::{FightState, Operating};
pub use steering::{FightBehind, FightLock, FightSeed};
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
    /// Steps in `schedule` instead, by its own [`Time`]. It is for a rollback schedule: a tick that
    /// is run again sends no message twice, and nothing that peers do not share decides a side.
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
    /// After that, with the `fader` feature: fades what is in the way.
    Fade,
}

impl Plugin for FightCameraPlugin {
    fn build(&self, app: &mut App) {
        crate::fault::register(app);
        crate::files::register(app);
        let rolls_back = self.schedule.is_some();
        app.insert_resource(Clock { rolls_back, tick: Tick::Preview })
            .init_resource::<scenery::Survey>()
            .register_type::<(FightCamera, FightState, FightSettings, FightSubject, FightSide)>()
            .register_type::<(ClassicCamera, SolidScenery, NotScenery)>()
            .register_type::<(FightBehind, FightLock, FightSeed)>()
            .add_message::<SidesChanged>()
            .add_message::<CameraCut>()
            .add_message::<OccludersChanged>();

        // The step has the whole world only to lend it to scenery systems. Its neighbours read all
        // of the game's that it does, so real ambiguities are still reported.
        let step = || {
            let step = step::step.ambiguous_with_all();
            (setup::prepare, subjects::measure, subjects::watch, steering::steer, step).chain()
        };
        let schedule = self.schedule.unwrap_or(FixedPostUpdate.intern());
        let tick = (clock::begin_tick, step(), sides::tell);
        let frame = (
            clock::begin_frame,
            step().run_if(clock::has_lost_time.or_else(clock::has_new_camera)),
            sides::tell.run_if(clock::has_lost_time),
            show::show,
        );
        let show = FightSystems::Show.before(TransformSystems::Propagate);
        let has_meshes = resource_exists::<Messages<AssetEvent<Mesh>>>;
        app.add_systems(schedule, tick.chain().in_set(FightSystems::Step))
            .add_systems(
                RunFixedMainLoop,
                clock::pace.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
            .configure_sets(PostUpdate, show.before(CameraUpdateSystems))
            .add_systems(PostUpdate, frame.chain().in_set(FightSystems::Show))
            .add_systems(Last, scenery::forget_changed_meshes.run_if(has_meshes));
        if rolls_back {
            let put_back = show::put_back.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
            app.init_resource::<show::PutAside>()
                .add_systems(First, show::put_aside)
                .add_systems(RunFixedMainLoop, put_back);
        }
        #[cfg(feature = "avian")]
        app.configure_sets(
            schedule,
            FightSystems::Step.after(avian3d::prelude::PhysicsSystems::Writeback),
        );
        #[cfg(feature = "head")]
        crate::head::FacesPlugin::add_to(app);
        #[cfg(feature = "fader")]
        app.add_plugins(fader::plugin);
    }

    fn finish(&self, app: &mut App) {
        crate::files::register(app);
    }
}
