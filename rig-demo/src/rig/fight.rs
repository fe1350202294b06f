//! The fight axis and either camera, driven by the rows of a recording.

use std::sync::LazyLock;

use rig_fight::{
    CameraStep, Crossing, FightAxis, FightCamera, Hit, Player, Scene, ShotLibrary, Side, Stage,
    Subject, classic,
};
use rig_math::{Vec3, View};

use crate::files::config::Tuning;
use crate::files::recording::{Event, Row};

/// How far the walls of the walled stage are from its middle, in metres.
pub const WALL_HALF_SIZE_M: f32 = 9.0;
/// How far from the middle the camera may go on that stage, along X or Z and upward, in metres.
pub const CAMERA_BOUND_M: f32 = 15.0;
/// The aspect ratio of a row that gives none.
pub const DEFAULT_ASPECT: f32 = 16.0 / 9.0;
/// The direction from the middle to each wall. A wall's index is its id as an occluder.
pub const WALLS: [Vec3; 4] = [
    Vec3::new(1.0, 0.0, 0.0),
    Vec3::new(-1.0, 0.0, 0.0),
    Vec3::new(0.0, 0.0, 1.0),
    Vec3::new(0.0, 0.0, -1.0),
];

/// The shots that recordings name.
pub static SHOTS: LazyLock<ShotLibrary> = LazyLock::new(ShotLibrary::standard);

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
}

impl FightRig {
    /// A rig that has seen no row yet.
    pub fn new(classic: bool) -> Self {
        let camera = match classic {
            true => Camera::Classic(classic::Camera::new()),
            false => Camera::Ours(FightCamera::new()),
        };
        let (axis, report) = (FightAxis::new(), CameraStep::default());
        Self { axis, camera, aspect: DEFAULT_ASPECT, crossing: None, report }
    }

    /// Applies the row's events, then follows its positions for `dt` real seconds.
    pub fn step(&mut self, tuning: &Tuning, row: &Row, dt: f32) {
        self.aspect = row.aspect.unwrap_or(DEFAULT_ASPECT);
        row.events.iter().for_each(|&event| self.apply(event, row));
        self.crossing = self.axis.step(&tuning.axis, row.p1, row.p2).crossing;
        match &mut self.camera {
            Camera::Ours(camera) => {
                let (subjects, stage) = ([row.p1, row.p2].map(Subject::fighter), stage(row.walled));
                let scene = Scene::new(&subjects).along(&self.axis).stage(&stage).shots(&SHOTS);
                let scene = scene.aspect(self.aspect).time_scale(row.time_scale);
                self.report = camera.step(&tuning.camera, &scene, dt);
            }
            Camera::Classic(camera) => {
                camera.step(&tuning.classic_camera, row.p1, row.p2, dt * row.time_scale);
            }
        }
    }

    fn apply(&mut self, event: Event, row: &Row) {
        match (event, &mut self.camera) {
            (Event::ForceSide(player, side), _) => self.axis.force_side(player, side),
            (Event::HoldSide(player), _) => self.axis.hold_input_side(player),
            (Event::ReleaseSide(player), _) => self.axis.release_input_side(player),
            (Event::Reset, camera) => {
                self.axis = FightAxis::between(row.p1, row.p2);
                if let Camera::Ours(camera) = camera {
                    camera.reset();
                }
            }
            (Event::Trauma(amount), Camera::Ours(camera)) => camera.add_trauma(amount),
            (Event::Impulse(kick), Camera::Ours(camera)) => camera.add_impulse(kick),
            (Event::Shot(shot, attacker), Camera::Ours(camera)) => {
                if let Some(id) = SHOTS.find(shot.name()) {
                    camera.play_shot(&SHOTS, id, attacker);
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

    /// Whether the wall that lies this way from the middle hides a fighter, and should fade.
    pub fn is_hidden_by_wall(&self, toward_wall: impl Into<[f32; 3]>) -> bool {
        let toward_wall = Vec3::from(toward_wall.into());
        let mut walls = self.report.occluders().iter().filter_map(|&id| WALLS.get(id as usize));
        walls.any(|wall| wall.dot(&toward_wall) > 0.9)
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

/// The camera's bounds. It may pass the low walls, which then fade, but not go far beyond them.
pub fn stage(walled: bool) -> Stage<'static> {
    if !walled {
        return Stage::open();
    }
    Stage::boxed([-CAMERA_BOUND_M, 0.0, -CAMERA_BOUND_M], [CAMERA_BOUND_M; 3]).fade(&sweep_walls)
}

/// Height is left out: a wall too low to hide a fighter's chest still hides the feet.
fn sweep_walls(from: [f32; 3], to: [f32; 3], _radius_m: f32, report: &mut dyn FnMut(Hit)) {
    for (id, wall) in (0..).zip(WALLS) {
        let [start, end] = [from, to].map(|point| wall.dot(&Vec3::from(point)) - WALL_HALF_SIZE_M);
        if (start > 0.0) != (end > 0.0) {
            report(Hit::new(start / (start - end), id));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::recording::ShotName;

    #[test]
    fn every_shot_that_a_recording_can_name_is_in_the_library() {
        assert!(ShotName::ALL.iter().all(|shot| SHOTS.find(shot.name()).is_some()));
    }

    #[test]
    fn at_a_wall_the_camera_keeps_its_bound_and_only_that_wall_fades() {
        let mut rig = FightRig::new(false);
        let row = Row { walled: true, ..Row::new([-6.0, 0.0, 8.4], [6.0, 0.0, 8.4]) };
        rig.step(&Tuning::default(), &row, 1.0 / 60.0);
        assert!((WALL_HALF_SIZE_M..CAMERA_BOUND_M).contains(&rig.view(1.0).eye.z));
        assert_eq!(WALLS.map(|wall| rig.is_hidden_by_wall(wall)), [false, false, true, false]);
    }
}
