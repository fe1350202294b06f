//! What the two systems are deciding, drawn as lines.

use bevy::prelude::*;
use rig_math::Line;

/// Draws a camera's axis, subjects and stage, or a character's gaze and limits.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ShowRigGizmos;

/// The group to configure those lines by, in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
pub struct RigGizmos;

/// Draws for every entity with [`ShowRigGizmos`], if the app has Bevy's gizmos.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RigGizmosPlugin;

impl Plugin for RigGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<ShowRigGizmos>();
    }

    fn finish(&self, app: &mut App) {
        if !app.is_plugin_added::<bevy::gizmos::GizmoPlugin>() {
            return;
        }
        app.init_gizmo_group::<RigGizmos>();
        #[cfg(feature = "fight")]
        app.add_systems(PostUpdate, fights.after(crate::FightSystems::Show));
        #[cfg(feature = "head")]
        app.add_systems(PostUpdate, heads.after(crate::HeadSystems::Turn));
    }
}

fn pen(gizmos: &mut Gizmos<RigGizmos>) -> impl FnMut(Line) {
    |Line { from, to, color: [r, g, b, a], .. }| {
        let [from, to] = [from, to].map(|point| Vec3::from_array(point.into()));
        gizmos.line(from, to, Color::srgba(r, g, b, a));
    }
}

#[cfg(feature = "fight")]
fn fights(
    cameras: Query<
        (&crate::FightView, &crate::fight::Watched),
        (With<crate::FightCamera>, With<ShowRigGizmos>),
    >,
    mut gizmos: Gizmos<RigGizmos>,
) {
    for (view, watched) in &cameras {
        view.operator.debug_lines(&rig_fight::Scene::new(&watched.subjects), &mut pen(&mut gizmos));
    }
}

#[cfg(feature = "head")]
fn heads(gazes: Query<&crate::Gaze, With<ShowRigGizmos>>, mut gizmos: Gizmos<RigGizmos>) {
    gazes.iter().for_each(|gaze| gaze.driver.debug_lines(&mut pen(&mut gizmos)));
}
