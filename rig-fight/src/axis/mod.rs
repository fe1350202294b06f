//! The fight axis: the gameplay half of the camera.

mod edges;
mod ending;
mod event;
mod hold;
mod lift;
mod settings;
mod state;
#[cfg(feature = "serde")]
mod stored;

pub use edges::ScreenEdges;
pub(crate) use ending::Ending;
pub use event::{AxisStep, Crossing};
use rig_math::{Vec3, ground, ground::Side, scalar, vector};
pub use settings::{AxisConfig, AxisSettings};
use state::{Mode, State, on_ground};

use crate::{Command, Player, Skipped, Stick, player::facing_sign, sound};

/// The line that two fighters face each other along, and who is on which side of it.
///
/// This is gameplay state. It reads only positions and game time: no lens, wall or viewpoint. Save
/// it for rollback by copying it. Sides and directions here are canonical, which means as seen from
/// [`Viewpoint::Canonical`](crate::Viewpoint::Canonical).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightAxis {
    state: State,
}

impl Default for FightAxis {
    fn default() -> Self {
        Self::new()
    }
}

impl FightAxis {
    /// An axis whose first step picks the sides as seen from +Z, and reports no crossing.
    #[must_use]
    pub fn new() -> Self {
        Self { state: State::along(Vec3::x()) }
    }

    /// An axis with player one on the left, wherever the two stand. Use it to start a round.
    #[must_use]
    pub fn between(p1_world: impl Into<[f32; 3]>, p2_world: impl Into<[f32; 3]>) -> Self {
        let line = ground::flatten(vector::from_xyz(p2_world) - vector::from_xyz(p1_world));
        Self { state: State::along(vector::normalize_or(line, Vec3::x())) }
    }

    /// Follows the fighters to these positions of their feet. Call it once a tick, which it takes
    /// for a sixtieth of a second of play. For other rates and for hit-stops, use
    /// [`advance`](Self::advance).
    ///
    /// A small height difference that lasts is taken for the ground's, and not for a jump.
    pub fn step(
        &mut self,
        config: &AxisConfig,
        p1_world: impl Into<[f32; 3]>,
        p2_world: impl Into<[f32; 3]>,
    ) -> AxisStep {
        self.step_on_ground(config, p1_world, p2_world, [0.0; 2])
    }

    /// [`step`](Self::step) for a game that knows the height of the floor under each fighter. A
    /// ledge of any height is then never taken for a jump.
    pub fn step_on_ground(
        &mut self,
        config: &AxisConfig,
        p1_world: impl Into<[f32; 3]>,
        p2_world: impl Into<[f32; 3]>,
        ground_m: [f32; 2],
    ) -> AxisStep {
        self.advance(config, p1_world, p2_world, ground_m, 1.0 / 60.0)
    }

    /// [`step_on_ground`](Self::step_on_ground) for a tick of `game_dt` seconds of play, which is 0
    /// in a hit-stop or a pause. If the floors are not known, give zeros.
    pub fn advance(
        &mut self,
        config: &AxisConfig,
        p1_world: impl Into<[f32; 3]>,
        p2_world: impl Into<[f32; 3]>,
        ground_m: [f32; 2],
        game_dt: f32,
    ) -> AxisStep {
        if !(0.0..=f32::MAX).contains(&game_dt) {
            return AxisStep { crossing: None, skipped: Some(Skipped::Time) };
        }
        let feet @ [p1, p2] = [vector::from_xyz(p1_world), vector::from_xyz(p2_world)];
        if !feet.into_iter().all(sound::is_usable_point)
            || !ground_m.into_iter().all(sound::is_usable)
        {
            return AxisStep { crossing: None, skipped: Some(Skipped::Position) };
        }
        let rise = lift::over_known_ground(p2.y - p1.y, ground_m[1] - ground_m[0]);
        AxisStep { crossing: self.state.step(config, feet, rise, game_dt), skipped: None }
    }

    /// The gameplay edges of the screen, `screen_width_m` apart about the fighters' middle.
    ///
    /// Take them before the fighters move, and confine the new positions. One who backs away is
    /// then stopped, and the other is never dragged along.
    ///
    /// ```
    /// # use rig_fight::*;
    /// let (rules, axis) = (AxisConfig::default(), FightAxis::new());
    /// let edges = axis.screen_edges(&rules, [-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]);
    /// assert_eq!(edges.confine([4.1, 1.0, 0.0]), [4.0, 1.0, 0.0]);
    /// ```
    #[must_use]
    pub fn screen_edges(
        &self,
        config: &AxisConfig,
        p1_world: impl Into<[f32; 3]>,
        p2_world: impl Into<[f32; 3]>,
    ) -> ScreenEdges {
        let middle = (vector::from_xyz(p1_world) + vector::from_xyz(p2_world)) * 0.5;
        let [x, z] = self.state.parted_at;
        ScreenEdges {
            middle: if sound::is_usable_point(middle) { middle } else { on_ground([x, z]) },
            right: if config.sized.locked {
                config.locked_right
            } else {
                on_ground(self.state.right)
            },
            half_width: 0.5 * config.sized.screen_width_m,
        }
    }

    /// The side that `player` is on.
    #[inline]
    #[must_use]
    pub fn side(&self, player: Player) -> Side {
        player.side_given(self.state.p1_side)
    }

    /// The level unit direction from the left side to the right side, in world space.
    #[inline]
    #[must_use]
    pub fn right_world(&self) -> [f32; 3] {
        on_ground(self.state.right).into()
    }

    /// The level unit direction into the screen, in world space.
    #[inline]
    #[must_use]
    pub fn depth_world(&self) -> [f32; 3] {
        ground::perpendicular(on_ground(self.state.right)).into()
    }

    /// The direction along the axis that `player` faces, in world space.
    #[inline]
    #[must_use]
    pub fn forward_world(&self, player: Player) -> [f32; 3] {
        (on_ground(self.state.right) * facing_sign(self.side(player))).into()
    }

    /// The yaw of a camera that is square to the axis, in radians from -π to π.
    #[inline]
    #[must_use]
    pub fn yaw(&self) -> f32 {
        let [x, z] = self.state.right;
        scalar::atan2(0.0 - z, x)
    }

    /// Whether the fighters are so near on the ground that the axis has stopped turning.
    #[inline]
    #[must_use]
    pub fn is_overlapping(&self) -> bool {
        self.state.hold.overlapping
    }

    /// Whether one fighter is closing in over or under the other, or has just done so.
    #[inline]
    #[must_use]
    pub fn is_passing(&self) -> bool {
        self.state.hold.passing
    }

    /// Reads a canonical stick as forward, back, numpad notation and world directions.
    #[must_use]
    pub fn command(&self, player: Player, stick: Stick) -> Command {
        Command::new(stick, self.input_side(player), on_ground(self.state.right))
    }

    /// The side that [`command`](Self::command) reads `player`'s stick from.
    #[must_use]
    pub fn input_side(&self, player: Player) -> Side {
        self.state.held_inputs[player.index()].unwrap_or(self.side(player))
    }

    /// Keeps `player`'s input side as it is now, so that a cross-up cannot spoil a motion input.
    pub fn hold_input_side(&mut self, player: Player) {
        self.state.held_inputs[player.index()] = Some(self.input_side(player));
    }

    /// Lets `player`'s input side follow their side again.
    pub fn release_input_side(&mut self, player: Player) {
        self.state.held_inputs[player.index()] = None;
    }

    /// Puts `player` on `side` now, as at the end of a throw.
    ///
    /// The side stays while the fighters overlap. If they stand or part the other way round, the
    /// axis turns about to make it true and the camera cuts; a locked axis changes sides again.
    pub fn force_side(&mut self, player: Player, side: Side) {
        self.state.p1_side = player.side_given(side);
        self.state.mode = Mode::Forced;
    }

    /// Says that `player`'s next position is a tag partner's.
    ///
    /// The axis takes the shorter turn to the new line, and `player`'s input side is released.
    pub fn hand_over(&mut self, player: Player) {
        self.release_input_side(player);
        self.state.hold = hold::Hold::default();
        if self.state.mode == Mode::Tracking {
            self.state.mode = Mode::HandingOver;
        }
    }

    /// Follows a shift of the whole world. An offset that is not finite is ignored.
    pub fn warp(&mut self, offset_world: impl Into<[f32; 3]>) {
        let offset = vector::from_xyz(offset_world);
        if sound::is_usable_point(offset) {
            self.state.parted_at[0] += offset.x;
            self.state.parted_at[1] += offset.z;
        }
    }

    /// A hash of the whole state, the same on every CPU, for a netcode's desync check. In a
    /// [`Fight`](crate::Fight), that includes a side which a playing shot is to force.
    #[must_use]
    pub fn checksum(&self) -> u64 {
        self.state.checksum().0
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn ending(&mut self) -> &mut Option<Ending> {
        &mut self.state.ending
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn choices(&mut self) -> &mut crate::shot::Choices<[u32; 3]> {
        &mut self.state.choices
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.state.locked
    }

    /// How many times larger than people the fighters are.
    pub(crate) fn scale(&self) -> f32 {
        self.state.scale
    }

    /// How far from the axis a passing fighter may now be without turning it.
    pub(crate) fn slack(&self) -> f32 {
        self.state.hold.slack
    }
}
