//! A whole camera, for an engine's node to wrap.

mod report;
mod setup;

pub use report::{OperatorFault, OperatorStep};
use rig_math::{Version, View, ground};
pub use setup::{OperatorSetup, Scenery, UnknownShot};

use crate::{
    Command, Fight, FightStep, Player, Scene, Side, Skipped, Stick, ViewSmoother, classic,
};

/// A [`Fight`] or the original camera, with its settings, stage and shots, and the picture that is
/// shown. It is what an engine's camera node wraps.
///
/// ```
/// use rig_fight::*;
///
/// let mut operator = Operator::default();
/// operator.setup.shots = ShotLibrary::standard();
/// let subjects = [[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]].map(Subject::fighter);
/// operator.play_shot("intro", Player::One)?;
///
/// // Each tick:
/// operator.step(&Scene::new(&subjects), Scenery::default(), 1.0 / 60.0);
/// assert_eq!(operator.side(Player::One), Side::Right);
///
/// // Each drawn frame:
/// assert!(operator.view(0.5).is_some());
/// # Ok::<(), UnknownShot>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Operator {
    /// It may be changed between steps.
    pub setup: OperatorSetup,
    /// To roll back, [`restore`](Self::restore) a copy of this.
    pub state: OperatorState,
    smoother: ViewSmoother,
    /// Player one's side after the last step that gave a picture.
    shown_side: Option<Side>,
    /// Whether the state has been changed since the smoother saw it.
    is_restored: bool,
    /// Whether it has been reset since the last step.
    is_reset: bool,
    fault: Option<OperatorFault>,
}

/// All that an [`Operator`] remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct OperatorState {
    version: Version<1>,
    /// Shake it, cut it and force its sides here. The original camera heeds none of that.
    pub fight: Fight,
    classic: classic::Camera,
    has_picture: bool,
}

impl OperatorState {
    fn step_classic(&mut self, config: &classic::Config, scene: &Scene<'_>, dt: f32) -> FightStep {
        let mut step = FightStep::default();
        step.camera.skipped = match scene.subjects {
            [p1, p2, ..] if p1.counts() && p2.counts() => {
                self.classic.step(config, p1.body.feet, p2.body.feet, dt * scene.time_scale).skipped
            }
            _ => Some(Skipped::NoSubjects),
        };
        step
    }
}

impl Operator {
    /// Advances by `dt` real seconds. The scene is as for [`Fight::step`], and is given the setup's
    /// stage and shots.
    pub fn step(&mut self, scene: &Scene<'_>, scenery: Scenery<'_>, dt: f32) -> OperatorStep {
        let fight = self.replay(scene, scenery, dt);
        let fault = OperatorFault::of(&fight);
        let is_new = core::mem::replace(&mut self.fault, fault) != fault;
        let mut report =
            OperatorStep { fault: fault.filter(|_| is_new), fight, ..Default::default() };
        let is_cut = match self.setup.classic {
            Some(_) => self.is_reset,
            None => self.smoother.step(&self.setup.config, &self.state.fight.camera, dt),
        };
        report.cut = is_cut && self.shown_side.is_some();
        (self.is_restored, self.is_reset) = (false, false);
        if fight.camera.skipped.is_none() {
            let side = self.side(Player::One);
            report.sides_changed = self.shown_side.replace(side).is_some_and(|old| old != side);
        }
        report
    }

    /// Runs again a tick that has been shown, after a [`restore`](Self::restore). The next
    /// [`step`](Self::step) eases the picture over whatever has been corrected.
    pub fn replay(&mut self, scene: &Scene<'_>, scenery: Scenery<'_>, dt: f32) -> FightStep {
        let Self { setup, state, .. } = self;
        let step = if let Some(config) = &setup.classic {
            state.step_classic(config, scene, dt)
        } else {
            let stage = setup.stage(scenery);
            state.fight.step(
                &setup.rules,
                &setup.config,
                &scene.stage(&stage).shots(&setup.shots),
                dt,
            )
        };
        state.has_picture |= step.camera.skipped.is_none();
        step
    }

    /// Goes back to a state that was copied from [`state`](Self::state).
    pub fn restore(&mut self, state: OperatorState) {
        (self.state, self.is_restored) = (state, true);
    }

    /// The view between the last two steps, the earlier at 0 and the latest at 1. There is none
    /// until a step has had someone to film.
    #[must_use]
    pub fn view(&self, tick_fraction: f32) -> Option<View> {
        self.state.has_picture.then(|| match self.setup.classic {
            Some(_) => self.state.classic.view(tick_fraction),
            None if self.is_restored => self.state.fight.camera.view(tick_fraction),
            None => self.smoother.view(tick_fraction),
        })
    }

    /// The side that `player` is on.
    #[must_use]
    pub fn side(&self, player: Player) -> Side {
        match self.setup.classic {
            Some(_) => self.state.classic.side(player),
            None => self.state.fight.axis.side(player),
        }
    }

    /// A hash of all that decides sides and commands, for peers to compare.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        if self.setup.classic.is_none() {
            return self.state.fight.axis.checksum();
        }
        let yaw = self.state.classic.target().yaw.to_bits();
        u64::from(yaw) << 1 | u64::from(self.side(Player::One) == Side::Left)
    }

    /// What `stick` means for `player`.
    #[must_use]
    pub fn command(&self, player: Player, stick: Stick) -> Command {
        if self.setup.classic.is_none() {
            return self.state.fight.axis.command(player, stick);
        }
        let back = ground::direction(self.state.classic.target().yaw);
        Command::new(stick, self.side(player), ground::perpendicular(back))
    }

    /// As [`Fight::reset`]. The original camera starts afresh too, and chooses its own sides.
    pub fn reset(&mut self, p1_world: impl Into<[f32; 3]>, p2_world: impl Into<[f32; 3]>) {
        self.state.fight.reset(p1_world, p2_world);
        (self.state.classic, self.is_reset) = (classic::Camera::new(), true);
    }

    /// Follows a shift of the whole world, with no cut. The original camera eases there instead.
    pub fn warp(&mut self, offset_world: impl Into<[f32; 3]>) {
        let offset = offset_world.into();
        self.state.fight.axis.warp(offset);
        self.state.fight.camera.warp(offset);
        self.smoother.warp(offset);
    }

    /// As [`Fight::play_shot`]. The original camera plays none.
    ///
    /// # Errors
    /// If the setup has no shot of this name.
    pub fn play_shot(&mut self, name: &str, attacker: Player) -> Result<bool, UnknownShot> {
        let (id, fight) = (self.setup.shot(name)?, &mut self.state.fight);
        Ok(self.setup.classic.is_none() && fight.play_shot(&self.setup.shots, id, attacker))
    }

    /// As [`Fight::stop_shot`].
    ///
    /// # Errors
    /// If the setup has no shot of this name.
    pub fn stop_shot(&mut self, name: &str) -> Result<(), UnknownShot> {
        self.setup.shot(name).map(|id| self.state.fight.stop_shot(id))
    }

    /// The name of the shot that is on top.
    #[must_use]
    pub fn current_shot(&self) -> Option<&str> {
        let (id, _) = self.state.fight.camera.current_shot()?;
        Some(&self.setup.shots.get(id)?.name)
    }
}
