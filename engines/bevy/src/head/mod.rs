//! Heads.
//!
//! ```text
//! settings ─ find ─ faces ─ (Bevy's clips) ─ targets ─ solve ─ write ─ (Bevy's propagation)
//! ```

mod convert;
mod faces;
mod find;
mod gaze;
#[cfg(feature = "gltf")]
mod gltf;
mod hints;
mod look;
mod outline;
mod settings;
mod targets;
mod turn;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
pub use faces::FoundHead;
#[cfg(feature = "fight")]
pub(crate) use faces::{Faces, FacesPlugin};
pub use gaze::Gaze;
pub use look::{HeadLod, HeadLook, HeadMode, InterestId, LookTarget, PointOfInterest};
pub use settings::{ChosenRig, ClassicHead, HeadTuning, LookSettings};

/// Runs every [`HeadLook`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HeadLookPlugin;

/// The heads' systems, all in [`PostUpdate`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeadSystems {
    /// Before animation: takes in settings, and finds the heads of new characters.
    Find,
    /// After animation, and before transforms propagate: turns joints and sets morph weights.
    Turn,
}

impl Plugin for HeadLookPlugin {
    fn build(&self, app: &mut App) {
        crate::fault::register(app);
        crate::files::register(app);
        faces::FacesPlugin::add_to(app);
        let turn = HeadSystems::Turn.before(TransformSystems::Propagate);
        #[cfg(feature = "fight")]
        let turn = turn.after(crate::FightSystems::Show);
        app.init_resource::<targets::Sights>()
            .init_resource::<turn::Workers>()
            .register_type::<(HeadLook, HeadLod, LookSettings, HeadMode, ClassicHead)>()
            .register_type::<(PointOfInterest, InterestId)>()
            .add_observer(find::search_new_scene)
            .add_observer(gaze::forget)
            .add_observer(gaze::give_back)
            .configure_sets(PostUpdate, (HeadSystems::Find, AnimationSystems, turn).chain())
            .add_systems(
                PostUpdate,
                (
                    (settings::prepare, find::search_new_children, find::find)
                        .chain()
                        .in_set(HeadSystems::Find),
                    (targets::survey, turn::solve, turn::write).chain().in_set(HeadSystems::Turn),
                ),
            );
    }

    fn finish(&self, app: &mut App) {
        crate::files::register(app);
    }
}
