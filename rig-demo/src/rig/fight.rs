//! The fight axis and either camera, driven by the rows of a recording.

use rig_fight::{
    CameraStep, Crossing, Fight, FightAxis, FightStep, Framing, KeySpace, Player, Scene, ShotId,
    ShotKey, ShotPoint, Side, Subject, classic,
};
use rig_math::{Vec3, View};

use super::staging::Staging;
use crate::files::config::Tuning;
use crate::files::recording::{Event, Row};

/// The aspect ratio of a row that gives none.
pub const DEFAULT_ASPECT: f32 = 16.0 / 9.0;

/// All the state that a fight's picture depends on. The same rows give the same bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightRig {
    fight: Fight,
    /// The original camera, if that is filming. It knows of no events and no stage.
    classic: Option<classic::Camera>,
    aspect: f32,
    report: FightStep,
}

impl FightRig {
    /// A rig that has seen no row yet.
    pub fn new(classic: bool) -> Self {
        let classic = classic.then(classic::Camera::new);
        Self { fight: Fight::new(), classic, aspect: DEFAULT_ASPECT, report: FightStep::default() }
    }

    /// Applies the row's events, then follows its positions for `dt` real seconds.
    pub fn step(&mut self, tuning: &Tuning, staging: &Staging, row: &Row, dt: f32) {
        self.step_with_points(tuning, staging, row, &[], dt);
    }

    /// As [`step`](Self::step), with these points for shots to follow.
    pub fn step_with_points(
        &mut self,
        tuning: &Tuning,
        staging: &Staging,
        row: &Row,
        points: &[ShotPoint<'_>],
        dt: f32,
    ) {
        self.aspect = row.aspect.unwrap_or(DEFAULT_ASPECT);
        row.events.iter().for_each(|event| self.apply(event, staging, row));
        let (subjects, stage) = (subjects(row), staging.stage(row));
        let scene = Scene::new(&subjects).stage(&stage).shots(staging.shots());
        let scene = scene.points(points).aspect(self.aspect).time_scale(row.time_scale);
        self.report = self.fight.step(&tuning.axis, &tuning.camera, &scene, dt);
        if let Some(classic) = &mut self.classic {
            classic.step(&tuning.classic_camera, row.p1, row.p2, dt * row.time_scale);
            self.report.camera = CameraStep::default();
        }
    }

    fn apply(&mut self, event: &Event, staging: &Staging, row: &Row) {
        let fight = &mut self.fight;
        match *event {
            Event::ForceSide(player, side) => fight.axis.force_side(player, side),
            Event::HoldSide(player) => fight.axis.hold_input_side(player),
            Event::ReleaseSide(player) => fight.axis.release_input_side(player),
            Event::HandOver(player) => fight.axis.hand_over(player),
            Event::Reset => fight.reset(row.p1, row.p2),
            Event::Trauma(amount) => fight.camera.add_trauma(amount),
            Event::Impulse(kick) => fight.camera.add_impulse(kick),
            Event::Shot(ref shot, attacker) => {
                if let Some(id) = staging.find_shot(shot).filter(|_| self.classic.is_none()) {
                    fight.play_shot(staging.shots(), id, attacker);
                }
            }
        }
    }

    /// The view between the last two steps: the earlier at 0 and the latest at 1.
    pub fn view(&self, tick_fraction: f32) -> View {
        match &self.classic {
            None => self.fight.camera.view(tick_fraction),
            Some(camera) => camera.view(tick_fraction).with_aspect(self.aspect),
        }
    }

    /// The side that the chosen algorithm says `player` is on.
    pub fn side(&self, player: Player) -> Side {
        match &self.classic {
            None => self.fight.axis.side(player),
            Some(camera) => camera.side(player),
        }
    }

    /// Whether the camera jumped on purpose in the last step.
    pub fn cut(&self) -> bool {
        self.report.camera.cut
    }

    /// How the axis changed sides in the last step, if it did.
    pub fn crossing(&self) -> Option<Crossing> {
        self.report.axis.crossing
    }

    /// What the default camera said of the last step. The original says nothing.
    pub fn report(&self) -> &CameraStep {
        &self.report.camera
    }

    /// Whether the subjects of `row`, which was the last, are in the picture.
    pub fn framing(&self, row: &Row) -> Framing {
        let Some(_) = self.classic else { return self.report.camera.framing };
        let (view, ends) = (
            self.view(1.0),
            [row.p1, row.p2].map(|feet| [0.0, 1.8].map(|up| Vec3::from(feet) + Vec3::y() * up)),
        );
        let is_seen =
            |&point: &Vec3| view.project(point).is_some_and(|seen| seen.xy().amax() <= 1.0);
        if ends.as_flattened().iter().all(is_seen) { Framing::Framed } else { Framing::Failed }
    }

    /// The point to focus on after `row`. For the original it is between the fighters' waists.
    pub fn focus(&self, row: &Row) -> [f32; 3] {
        match &self.classic {
            None => self.fight.camera.focus_world(1.0),
            Some(_) => (0.5 * (Vec3::from(row.p1) + Vec3::from(row.p2)) + Vec3::y() * 0.9).into(),
        }
    }

    /// How far into shot `id` the camera is, if that is on top.
    pub fn shot_time_s(&self, id: ShotId) -> Option<f32> {
        self.fight.camera.current_shot().filter(|&(top, _)| top == id).map(|(_, time_s)| time_s)
    }

    /// What `key` is measured from in the shot on top, after a step with this `row` and `points`.
    pub fn key_space(
        &self,
        staging: &Staging,
        row: &Row,
        points: &[ShotPoint<'_>],
        key: &ShotKey,
    ) -> Option<KeySpace> {
        let subjects = subjects(row);
        let scene = Scene::new(&subjects).shots(staging.shots()).points(points);
        self.fight.camera.key_space(&scene.aspect(self.aspect), key)
    }

    /// The axis, which is stepped under either camera.
    pub fn axis(&self) -> &FightAxis {
        &self.fight.axis
    }
}

/// The eight subjects of a row. One who is absent keeps its place, with no weight.
pub fn subjects(row: &Row) -> [Subject; 8] {
    let absent = Subject::fighter(row.p1).weight(0.0);
    row.subjects().map(|subject| subject.map_or(absent, |(feet, body)| body.subject(feet)))
}
