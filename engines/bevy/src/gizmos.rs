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
        (&crate::FightState, &crate::FightSetup, &crate::fight::Watched),
        With<ShowRigGizmos>,
    >,
    mut gizmos: Gizmos<RigGizmos>,
) {
    use rig_fight::debug;
    let draw = &mut pen(&mut gizmos);
    for (state, setup, watched) in &cameras {
        let [p1, p2] = watched.fighters;
        debug::axis(&state.axis, p1, p2, draw);
        debug::hold_zone(&state.axis, setup.rules(), p1, p2, draw);
        debug::subjects(&watched.subjects, draw);
        if let Some(layout) = setup.stage() {
            debug::stage(&layout.stage(), draw);
        }
    }
}

#[cfg(feature = "head")]
fn heads(gazes: Query<&crate::Gaze, With<ShowRigGizmos>>, mut gizmos: Gizmos<RigGizmos>) {
    use rig_head::debug;
    let draw = &mut pen(&mut gizmos);
    for gaze in &gazes {
        let turn = gaze.driver.last_turn();
        debug::gaze(&turn, 1.0, draw);
        debug::sight(&turn, 1.5, draw);
        debug::limits(&turn, gaze.driver.config(), 0.4, draw);
    }
}
