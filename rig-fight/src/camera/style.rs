//! What following is asked for in one step: the look, and the way to face. The side view, a duel and a
//! broadcast differ only here.

use rig_math::{Vec3, angle, ground, scalar, vector};

use super::{
    CameraConfig,
    broadcast::Broadcast,
    confine,
    duel::{Before, Duel},
    follow::Follow,
    look::{Blend, Look},
    sights::Sights,
    subjects::{Group, Member},
};
use crate::{Scene, Stage, scene::Elapsed, subject::Capsule};

/// After a turn by hand, the springs run for this many seconds even in a pause.
const SETTLING_S: f32 = 1.5;

/// Where following is to stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stance {
    /// As in a [`Look`].
    pub(super) behind: f32,
    pub(super) aside: f32,
    /// The yaw that the player adds.
    pub(super) orbit: f32,
}

impl Stance {
    /// Where the camera stands when its turn has reached `yaw`.
    #[inline]
    pub(super) fn yaw(&self, yaw: f32) -> f32 {
        let turned = self.aside + self.orbit;
        if turned == 0.0 { yaw } else { angle::wrap_signed(yaw + turned) }
    }
}

/// What [`Style::step`] asks of following, beyond a config.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orders {
    pub(super) stance: Stance,
    /// With none, it keeps to the last.
    pub(super) yaw: Option<f32>,
    /// That yaw has nothing to do with the sides, or has jumped at the game's wish. It is turned to at leisure.
    pub(super) is_free: bool,
    /// The view is being changed, so the springs run even if the game does not.
    pub(super) is_changing: bool,
    pub(super) is_cut: bool,
}

/// What a style reads.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) group: &'a Group<'a>,
    /// The near and the far fighter of a duel.
    pub(super) pair: Option<[&'a Capsule; 2]>,
    /// As the last step left it.
    pub(super) follow: &'a Follow,
    /// `None` at a cut.
    pub(super) elapsed: Option<Elapsed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Style {
    blend: Blend,
    pub(super) duel: Duel,
    pub(super) broadcast: Broadcast,
    pub(super) sights: Sights,
    /// The last orbit, and how much longer the springs are to run on for its last change, in seconds.
    orbit: [f32; 2],
    settling_s: f32,
    /// What the last yaw was taken from: whether a lock-on, and the direction of the axis if that was locked.
    basis: (bool, Option<[f32; 3]>),
}

impl Style {
    /// Gives following's orders. If the picture is not the config's own, `shaped` is the config to use.
    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        brief: &Brief<'_>,
        shaped: &mut Option<CameraConfig>,
    ) -> Orders {
        let (scene, settings) = (brief.scene, &config.settings);
        let locked = scene.axis.filter(|axis| axis.is_locked()).map(|axis| axis.right_world());
        let basis = (settings.lock_on, locked);
        let dt = brief.elapsed.map(|it| it.real);
        self.settling_s = match core::mem::replace(&mut self.orbit, scene.orbit) == scene.orbit {
            true => scalar::max(self.settling_s - dt.unwrap_or(0.0), 0.0),
            false => SETTLING_S,
        };
        let mut orders = Orders {
            stance: Stance {
                behind: f32::from(settings.lock_on),
                aside: 0.0,
                orbit: scene.orbit[0],
            },
            is_free: core::mem::replace(&mut self.basis, basis) != basis || settings.lock_on,
            is_changing: self.settling_s > 0.0,
            ..Orders::default()
        };
        self.duel.tip(config, brief.pair, dt);
        orders.yaw = match settings.lock_on {
            true => brief.pair.and_then(|pair| {
                let Brief { follow, .. } = *brief;
                let before =
                    dt.map(|dt| Before { yaw: follow.turn.goal, eye: follow.unturned_eye(), dt });
                let lost =
                    |yaw| lost_room(config, brief, Stance { orbit: 0.0, ..orders.stance }, yaw);
                self.duel.yaw(
                    config,
                    pair,
                    before,
                    scene.stage.is_some_and(Stage::has_walls).then_some(lost),
                )
            }),
            false => scene.wanted_yaw(),
        };

        let dip = self.duel.tip.value - scene.orbit[1];
        if settings.is_broadcast() || !self.blend.is_at(settings) {
            let look = self.look(config, brief, &mut orders);
            (orders.stance.behind, orders.stance.aside) = (look.behind, look.aside);
            *shaped = Some(config.with(look.settings));
        }
        if dip != 0.0 {
            shaped.get_or_insert(*config).tip(dip);
        }
        orders
    }

    /// The look to show, which is not simply the settings' own.
    fn look(&mut self, config: &CameraConfig, brief: &Brief<'_>, orders: &mut Orders) -> Look {
        let (Brief { scene, elapsed, .. }, settings) = (*brief, &config.settings);
        let mut goal = Look::of(settings);
        if settings.is_broadcast() {
            orders.is_cut = elapsed.is_some_and(|it| {
                self.broadcast.is_due(settings, scene, brief.follow.turn.lag(), it)
            });
            if orders.is_cut {
                self.broadcast.cut(scene.seed, |angle| {
                    let Look { settings, behind, aside } = angle.look(settings);
                    let stance = Stance { behind, aside, ..orders.stance };
                    lost_room(
                        &config.with(settings),
                        brief,
                        stance,
                        orders.yaw.unwrap_or(brief.follow.turn.goal),
                    )
                });
            }
            goal = self.broadcast.look(settings);
        } else {
            self.broadcast.held_s = 0.0;
        }
        let dt = elapsed.filter(|_| !orders.is_cut).map(|it| it.real);
        let look = self.blend.step(config, goal, dt);
        orders.is_changing |= self.blend.is_under_way();
        look
    }
}

/// How much the stage would take of a settled camera's room behind the nearest subject, from 0 to 1.
fn lost_room(config: &CameraConfig, brief: &Brief<'_>, stance: Stance, yaw: f32) -> f32 {
    /// Fighters are taken to go on as they are for this many seconds.
    const AHEAD_S: f32 = 0.3;
    let Brief { scene, group, .. } = *brief;
    let Some(stage) = scene.stage.filter(|stage| stage.has_walls()) else { return 0.0 };
    let follow = Follow::settled(config, scene, group, stance, yaw);
    let (placement, radius) =
        (follow.placement(config), confine::clearance(config, 0.0, scene.aspect));
    let lost = |fighter: &Member| {
        let head = fighter.body.marks()[0];
        let onward = ground::flatten(fighter.velocity) * AHEAD_S;
        let way = placement.eye + onward - head;
        let eye = head + way + vector::normalize_or(way, Vec3::zeros()) * (2.0 * radius);
        let reach = stage.sight(head, eye, 0.1 * radius);
        scalar::min((1.0 - reach) * vector::length(way) / config.settings.min_distance_m, 1.0)
    };
    group.fighters().map(lost).fold(0.0, scalar::max)
}
