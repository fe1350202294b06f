//! The fight axis and either camera, driven by the rows of a recording.

use rig_fight::{
    CameraStep, Crossing, FightAxis, FightCamera, Framing, KeySpace, Player, Scene, ShotId,
    ShotKey, ShotPoint, Side, Subject, classic,
};
use rig_math::{Vec3, View};

use super::staging::Staging;
use crate::files::config::Tuning;
use crate::files::recording::{Event, Row};

/// The aspect ratio of a row that gives none.
pub const DEFAULT_ASPECT: f32 = 16.0 / 9.0;

/// Which camera is filming.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would not be Copy")]
pub enum Camera {
    /// The default.
    Ours(FightCamera),
    /// The original. It knows of no events and no stage.
    Classic(classic::Camera),
}

/// All the state that a fight's picture depends on. The same rows give the same bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightRig {
    axis: FightAxis,
    camera: Camera,
    aspect: f32,
    crossing: Option<Crossing>,
    report: CameraStep,
    /// A shot whose attacker is to be put on a side when it reaches its last key.
    ending: Option<(ShotId, Player, Side)>,
}

impl FightRig {
    /// A rig that has seen no row yet.
    pub fn new(classic: bool) -> Self {
        let camera = match classic {
            true => Camera::Classic(classic::Camera::new()),
            false => Camera::Ours(FightCamera::new()),
        };
        let (axis, report) = (FightAxis::new(), CameraStep::default());
        Self { axis, camera, aspect: DEFAULT_ASPECT, crossing: None, report, ending: None }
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
        self.end_shot(staging, dt);
        row.events.iter().for_each(|event| self.apply(event, staging, row));
        // Only the difference matters, so with one of the two there is nothing to tell the axis.
        let ground = row.bodies[0].ground.zip(row.bodies[1].ground).map_or([0.0; 2], Into::into);
        self.crossing = self.axis.step_on_ground(&tuning.axis, row.p1, row.p2, ground).crossing;
        match &mut self.camera {
            Camera::Ours(camera) => {
                let (subjects, stage) = (subjects(row), staging.stage(row));
                let scene =
                    Scene::new(&subjects).along(&self.axis).stage(&stage).shots(staging.shots());
                let scene = scene.points(points).aspect(self.aspect).time_scale(row.time_scale);
                self.report = camera.step(&tuning.camera, &scene, dt);
            }
            Camera::Classic(camera) => {
                camera.step(&tuning.classic_camera, row.p1, row.p2, dt * row.time_scale);
            }
        }
    }

    /// Forces the side that a shot ends on, as a game would at the end of the move.
    fn end_shot(&mut self, staging: &Staging, dt: f32) {
        let (Some((id, attacker, side)), Camera::Ours(camera)) = (self.ending, &self.camera) else {
            return;
        };
        let end_s = staging.shots().get(id).map_or(0.0, |shot| shot.duration_s());
        if camera.current_shot().is_none_or(|(top, time_s)| top == id && time_s + dt >= end_s) {
            self.axis.force_side(attacker, side);
            self.ending = None;
        }
    }

    fn apply(&mut self, event: &Event, staging: &Staging, row: &Row) {
        match (event, &mut self.camera) {
            (&Event::ForceSide(player, side), _) => self.axis.force_side(player, side),
            (&Event::HoldSide(player), _) => self.axis.hold_input_side(player),
            (&Event::ReleaseSide(player), _) => self.axis.release_input_side(player),
            (&Event::HandOver(player), _) => self.axis.hand_over(player),
            (Event::Reset, camera) => {
                (self.axis, self.ending) = (FightAxis::between(row.p1, row.p2), None);
                if let Camera::Ours(camera) = camera {
                    camera.reset();
                }
            }
            (&Event::Trauma(amount), Camera::Ours(camera)) => camera.add_trauma(amount),
            (&Event::Impulse(kick), Camera::Ours(camera)) => camera.add_impulse(kick),
            (Event::Shot(shot, attacker), Camera::Ours(camera)) => {
                let Some(id) = staging.find_shot(shot) else { return };
                let began_on = self.axis.side(*attacker);
                let side = staging.shots().get(id).and_then(|shot| shot.end_side.side(began_on));
                if camera.play_shot(staging.shots(), id, *attacker) {
                    self.ending = side.map(|side| (id, *attacker, side)).or(self.ending);
                }
            }
            (_, Camera::Classic(_)) => {}
        }
    }

    /// The view between the last two steps: the earlier at 0 and the latest at 1.
    pub fn view(&self, tick_fraction: f32) -> View {
        match &self.camera {
            Camera::Ours(camera) => camera.view(tick_fraction),
            Camera::Classic(camera) => camera.view(tick_fraction).with_aspect(self.aspect),
        }
    }

    /// The side that the chosen algorithm says `player` is on.
    pub fn side(&self, player: Player) -> Side {
        match &self.camera {
            Camera::Ours(_) => self.axis.side(player),
            Camera::Classic(camera) => camera.side(player),
        }
    }

    /// Whether the camera jumped on purpose in the last step.
    pub fn cut(&self) -> bool {
        self.report.cut
    }

    /// How the axis changed sides in the last step, if it did.
    pub fn crossing(&self) -> Option<Crossing> {
        self.crossing
    }

    /// What the default camera said of the last step. The original says nothing.
    pub fn report(&self) -> &CameraStep {
        &self.report
    }

    /// Whether the subjects of `row`, which was the last, are in the picture.
    pub fn framing(&self, row: &Row) -> Framing {
        let Camera::Classic(_) = self.camera else { return self.report.framing };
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
        match &self.camera {
            Camera::Ours(camera) => camera.focus_world(1.0),
            Camera::Classic(_) => {
                (0.5 * (Vec3::from(row.p1) + Vec3::from(row.p2)) + Vec3::y() * 0.9).into()
            }
        }
    }

    /// How far into shot `id` the camera is, if that is on top.
    pub fn shot_time_s(&self, id: ShotId) -> Option<f32> {
        let Camera::Ours(camera) = &self.camera else { return None };
        camera.current_shot().filter(|&(top, _)| top == id).map(|(_, time_s)| time_s)
    }

    /// What `key` is measured from in the shot on top, after a step with this `row` and `points`.
    pub fn key_space(
        &self,
        staging: &Staging,
        row: &Row,
        points: &[ShotPoint<'_>],
        key: &ShotKey,
    ) -> Option<KeySpace> {
        let (Camera::Ours(camera), subjects) = (&self.camera, subjects(row)) else { return None };
        let scene = Scene::new(&subjects).shots(staging.shots()).points(points);
        camera.key_space(&scene.aspect(self.aspect), key)
    }

    /// The axis, which is stepped under either camera.
    pub fn axis(&self) -> &FightAxis {
        &self.axis
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }
}

/// The eight subjects of a row. One who is absent keeps its place, with no weight.
pub fn subjects(row: &Row) -> [Subject; 8] {
    let absent = Subject::fighter(row.p1).weight(0.0);
    row.subjects().map(|subject| subject.map_or(absent, |(feet, body)| body.subject(feet)))
}
