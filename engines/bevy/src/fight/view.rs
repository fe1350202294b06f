//! What the player is shown and the game is told. None of it is rolled back.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use rig_fight::{Crossing, Fade, Framing, Operator, OperatorSetup, OperatorStep, Piece, Player};

use super::clock::{Pace, Tick};
use super::lens::Picture;
use super::{FightSetup, FightSide, Occluder};

/// The fighters have changed sides.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SidesChanged {
    /// The [`FightCamera`](super::FightCamera).
    pub camera: Entity,
    /// The side that player one is now on.
    pub p1_side: FightSide,
    /// How it came about. `None` if it was by a rollback or a reset.
    pub crossing: Option<Crossing>,
}

/// The picture has jumped on purpose. Drop motion blur and temporal history for this frame.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CameraCut {
    /// The [`FightCamera`](super::FightCamera).
    pub camera: Entity,
}

/// Other things now hide the subjects.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OccludersChanged {
    /// The [`FightCamera`](super::FightCamera).
    pub camera: Entity,
    /// Those that have come into the way.
    pub added: Vec<Occluder>,
    /// Those that have left it.
    pub removed: Vec<Occluder>,
}

/// What a [`FightCamera`](super::FightCamera) is showing. It eases the picture over a rollback's
/// corrections, and is where the player [turns](Self::turn_orbit) the camera.
#[derive(Component, Clone, Debug)]
pub struct FightView {
    /// The driver, which is lent the [`FightState`](super::FightState) for each step.
    pub(crate) operator: Operator<Arc<OperatorSetup>>,
    pub(super) pace: Pace,
    /// Whether it has had a step that was no preview.
    pub(super) has_begun: bool,
    /// Whether the orbit has been given an angle that the game is yet to be warned of.
    pub(super) has_bad_angle: bool,
    /// The entities that its own sweeps have met. A state from elsewhere has ids of other things.
    pub(super) met: EntityHashSet,
    /// The two ends of the newest tick, or a preview.
    ticked: Option<[Picture; 2]>,
    is_between_ticks: bool,
    occluders: Vec<Occluder>,
    report: OperatorStep,
}

impl Default for FightView {
    fn default() -> Self {
        Self {
            operator: Operator::new(FightSetup::default().shared),
            pace: default(),
            has_begun: false,
            has_bad_angle: false,
            met: default(),
            ticked: None,
            is_between_ticks: false,
            occluders: Vec::new(),
            report: default(),
        }
    }
}

impl FightView {
    /// The point to focus on for depth of field, in world space.
    #[must_use]
    pub fn focus(&self) -> Vec3 {
        self.picture().map_or(Vec3::ZERO, |picture| picture.focus)
    }

    /// Whether every subject is in the picture.
    #[must_use]
    pub fn framing(&self) -> Framing {
        self.report.fight.camera.framing
    }

    /// How the fighters crossed in the latest step, if they did.
    #[must_use]
    pub fn crossing(&self) -> Option<Crossing> {
        self.report.fight.axis.crossing
    }

    /// What hides a subject now.
    #[must_use]
    pub fn occluders(&self) -> &[Occluder] {
        &self.occluders
    }

    /// What is not to be drawn solid, each with its [`opacity`](Fade::opacity). A thing starts to
    /// fade before it is in the way, and comes back a while after.
    pub fn fades(&self) -> impl Iterator<Item = (Occluder, Fade)> {
        self.operator.fades().filter_map(|fade| Some((self.occluder(fade.id)?, fade)))
    }

    /// How far this frame's picture is from the tick before the latest (0) to the latest (1). Draw
    /// the fighters there too.
    #[must_use]
    pub fn tick_fraction(&self) -> f32 {
        self.pace.fraction()
    }

    /// Does nothing: the picture follows a warp of the [`FightState`](super::FightState).
    #[deprecated = "delete the call"]
    pub fn warp(&mut self, _offset: Vec3) {}

    pub(super) fn occluder(&self, id: u64) -> Option<Occluder> {
        let entity = || Entity::try_from_bits(id).filter(|entity| self.met.contains(entity));
        Piece::from_id(id).map(Occluder::Piece).or_else(|| entity().map(Occluder::Entity))
    }

    pub(super) fn picture(&self) -> Option<Picture> {
        let fraction = self.pace.fraction();
        match self.ticked {
            Some([preview, _]) if !self.has_begun => Some(preview),
            // Steps of lost time have been made since the tick, a part of which is yet to be shown.
            Some(ticked) if self.is_between_ticks => {
                Some(Picture::of(&self.operator, 1.0)?.undo(ticked, 1.0 - fraction))
            }
            _ => Picture::of(&self.operator, fraction),
        }
    }

    /// Takes in the driver after a step, and gives the messages for what has changed.
    pub(super) fn take_in(
        &mut self,
        camera: Entity,
        tick: Tick,
        operator: Operator<Arc<OperatorSetup>>,
        report: OperatorStep,
    ) -> (Option<CameraCut>, Option<SidesChanged>, Option<OccludersChanged>) {
        self.is_between_ticks = matches!(tick, Tick::Lost { .. });
        if !self.is_between_ticks || report.cut || !self.has_begun {
            let [before, latest] = [0.0, 1.0].map(|fraction| Picture::of(&operator, fraction));
            self.ticked = before.zip(latest).map(Into::into);
        }
        if matches!(tick, Tick::Preview) {
            return default();
        }
        self.pace.take(tick);
        (self.operator, self.report, self.has_begun) = (operator, report, true);

        let ids = report.fight.camera.occluders();
        let now: Vec<_> = ids.iter().filter_map(|&id| self.occluder(id)).collect();
        let only = |these: &[Occluder], not: &[Occluder]| -> Vec<_> {
            these.iter().copied().filter(|occluder| !not.contains(occluder)).collect()
        };
        let (added, removed) = (only(&now, &self.occluders), only(&self.occluders, &now));
        let has_changed = !added.is_empty() || !removed.is_empty();
        self.occluders = now;
        self.met.retain(|entity| self.operator.fades().any(|fade| fade.id == entity.to_bits()));

        let (p1_side, crossing) = (self.operator.side(Player::One).into(), self.crossing());
        (
            report.cut.then_some(CameraCut { camera }),
            report.sides_changed.then_some(SidesChanged { camera, p1_side, crossing }),
            has_changed.then_some(OccludersChanged { camera, added, removed }),
        )
    }
}
