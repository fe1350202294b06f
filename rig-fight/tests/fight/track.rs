//! Runs a fight through the axis and the camera, and measures the result from outside.

use rig_fight::{
    AxisConfig, CameraConfig, CameraStep, Crossing, FightAxis, FightCamera, Player, Preset, Scene,
    Side, Stage, Subject, View,
    rig_math::{Vec3, angle, rotation, scalar, vector},
};

pub(crate) type Pair = [Vec3; 2];

pub(crate) const RATES: [f32; 5] = [30.0, 60.0, 90.0, 144.0, 240.0];
pub(crate) const WIDE: f32 = 16.0 / 9.0;
pub(crate) const TICK: f32 = 1.0 / 60.0;

/// The tick rate that a seed is tried at.
pub(crate) fn rate(seed: u64) -> f32 {
    RATES[seed as usize % RATES.len()]
}

pub(crate) fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Two fighters on the X axis, `separation` apart.
pub(crate) fn apart(separation: f32) -> Pair {
    [at(-0.5 * separation, 0.0, 0.0), at(0.5 * separation, 0.0, 0.0)]
}

/// A game's camera code.
#[derive(Clone, Copy)]
pub(crate) struct Rig<'a> {
    pub(crate) rules: AxisConfig,
    pub(crate) config: CameraConfig,
    pub(crate) axis: FightAxis,
    pub(crate) camera: FightCamera,
    pub(crate) aspect: f32,
    pub(crate) time_scale: f32,
    pub(crate) stage: Option<&'a Stage<'a>>,
    pub(crate) shots: Option<&'a rig_fight::ShotLibrary>,
}

/// What one step gave.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) fighters: Pair,
    pub(crate) crossing: Option<Crossing>,
    pub(crate) side: Side,
    pub(crate) step: CameraStep,
    pub(crate) view: View,
    pub(crate) camera: FightCamera,
}

impl Rig<'_> {
    pub(crate) fn new() -> Self {
        Self {
            rules: AxisConfig::default(),
            config: CameraConfig::default(),
            axis: FightAxis::new(),
            camera: FightCamera::new(),
            aspect: WIDE,
            time_scale: 1.0,
            stage: None,
            shots: None,
        }
    }

    pub(crate) fn of(preset: Preset) -> Self {
        let (rules, config) = (preset.axis().validate(), preset.camera().validate());
        Self { rules: rules.unwrap(), config: config.unwrap(), ..Self::new() }
    }

    pub(crate) fn step(&mut self, fighters: Pair, dt: f32) -> Frame {
        let crossing = self
            .axis
            .advance(
                &self.rules,
                fighters[0],
                fighters[1],
                [0.0; 2],
                (dt * self.time_scale).min(f32::MAX),
            )
            .crossing;
        let subjects = fighters.map(Subject::fighter);
        let mut scene =
            Scene::new(&subjects).along(&self.axis).aspect(self.aspect).time_scale(self.time_scale);
        scene = self.stage.map_or(scene, |stage| scene.stage(stage));
        scene = self.shots.map_or(scene, |shots| scene.shots(shots));
        let step = self.camera.step(&self.config, &scene, dt);
        let (side, view) = (self.axis.side(Player::One), self.camera.view(1.0));
        Frame { fighters, crossing, side, step, view, camera: self.camera }
    }

    /// Steps through `path` from 0 to `seconds`, both included.
    pub(crate) fn run(
        &mut self,
        hz: f32,
        seconds: f32,
        mut path: impl FnMut(f32) -> Pair,
    ) -> Vec<Frame> {
        let ticks = (seconds * hz).round() as u32;
        (0..=ticks).map(|tick| self.step(path(tick as f32 / hz), 1.0 / hz)).collect()
    }
}

impl Frame {
    /// Yaw, pitch and lens, in radians.
    pub(crate) fn angles(&self) -> [f32; 3] {
        let (yaw, pitch, _) = rotation::to_yaw_pitch_roll(self.view.rotation);
        [yaw, pitch, self.view.fov_y]
    }

    pub(crate) fn degrees_from(&self, yaw: f32) -> f32 {
        angle::smallest_difference(self.angles()[0], yaw).to_degrees()
    }

    /// How many degrees the camera is from square to the line between the fighters.
    pub(crate) fn degrees_off_square(&self) -> f32 {
        let line = self.fighters[1] - self.fighters[0];
        let off = vector::angle_between(at(line.x, 0.0, line.z), self.view.right()).to_degrees();
        off.min(180.0 - off)
    }

    /// The side that player one's chest is on in the picture.
    pub(crate) fn side_on_screen(&self) -> Side {
        let [p1, p2] = self.fighters.map(|feet| self.view.project(feet + Vec3::y()).unwrap().x);
        if p1 < p2 { Side::Left } else { Side::Right }
    }

    /// Whether the picture shows the sides that the axis says, or the fighters have none to show.
    pub(crate) fn shows_true_sides(&self) -> bool {
        self.are_overlapping() || self.side == self.side_on_screen()
    }

    /// Within the axis's core, as in the middle of a throw, there is no line to be square to.
    pub(crate) fn are_overlapping(&self) -> bool {
        (self.fighters[1] - self.fighters[0]).xz().norm() < 0.53
    }

    /// The distance from the eye to the nearer fighter's capsule.
    pub(crate) fn metres_from_fighters(&self) -> f32 {
        let eye = self.view.eye;
        let nearest = |feet: Vec3| at(feet.x, eye.y.clamp(feet.y + 0.3, feet.y + 1.5), feet.z);
        -largest(self.fighters.map(|feet| 0.3 - (eye - nearest(feet)).norm()))
    }

    pub(crate) fn shows_both(&self) -> bool {
        self.fighters.iter().all(|&feet| room(&self.view, feet, 1.0) >= 0.0)
    }
}

/// The least distance from a fighter's capsule to a plane of the frustum, with the picture
/// shrunk to `share` of its size. It is negative when part of the capsule is outside.
pub(crate) fn room(view: &View, feet: Vec3, share: f32) -> f32 {
    [0.3, 1.5]
        .map(|up| ball_room(view, feet + Vec3::y() * up, 0.3, share))
        .into_iter()
        .fold(f32::MAX, f32::min)
}

pub(crate) fn ball_room(view: &View, centre: Vec3, radius: f32, share: f32) -> f32 {
    let local = view.rotation.inverse() * (centre - view.eye);
    let tan = scalar::tan(0.5 * view.fov_y) * share;
    let plane =
        |off: f32, slope: f32| (-local.z * slope - off.abs()) / (1.0 + slope * slope).sqrt();
    plane(local.x, tan * view.aspect).min(plane(local.y, tan)).min(-local.z - view.near) - radius
}

pub(crate) fn largest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().inspect(|value| assert!(!value.is_nan())).reduce(f32::max).unwrap()
}

pub(crate) fn near_corners(view: &View) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| view.unproject([x, y, view.near]))
}

pub(crate) fn changes(frames: &[Frame]) -> usize {
    let flips = frames.windows(2).filter(|pair| pair[0].side != pair[1].side).count();
    assert_eq!(flips, frames.iter().filter(|frame| frame.crossing.is_some()).count());
    flips
}

pub(crate) fn cuts(frames: &[Frame]) -> usize {
    frames.iter().filter(|frame| frame.step.cut).count()
}

/// Each three frames in a row that have no cut between them.
pub(crate) fn unbroken(frames: &[Frame]) -> impl Iterator<Item = &[Frame]> {
    frames.windows(3).filter(|f| !f[1].step.cut && !f[2].step.cut)
}

/// The eye's peak acceleration between cuts, in m/s².
pub(crate) fn peak_acceleration(frames: &[Frame], hz: f32) -> f32 {
    let change = |f: &[Frame]| (f[2].view.eye - f[1].view.eye) - (f[1].view.eye - f[0].view.eye);
    largest(unbroken(frames).map(|f| change(f).norm() * hz * hz))
}

/// The peak acceleration of yaw, pitch or lens, in degrees/s².
pub(crate) fn peak_angular_acceleration(frames: &[Frame], hz: f32) -> f32 {
    largest(frames.windows(3).flat_map(|f| {
        let [a, b, c] = [f[0].angles(), f[1].angles(), f[2].angles()];
        [0, 1, 2].map(|i| {
            (angle::delta(b[i], c[i]) - angle::delta(a[i], b[i])).abs().to_degrees() * hz * hz
        })
    }))
}

/// How far the camera alone jolts a fighter's chest between cuts, in pixels at 1080p for each frame
/// squared at 60 Hz. Faster ticks are sampled at about that rate, as a screen would.
pub(crate) fn worst_jolt(frames: &[Frame], hz: f32) -> f32 {
    let stride = ((hz / 60.0) as usize).max(1);
    let per_frame = hz / 60.0 / stride as f32;
    let spans = frames.windows(2 * stride + 1).filter(|f| cuts(&f[1..]) == 0);
    largest(spans.flat_map(|f| {
        f[stride].fighters.map(|feet| {
            let seen =
                |tick: usize| f[tick * stride].view.project(feet + Vec3::y()).unwrap_or_default();
            let jolt = (seen(0) - seen(1) * 2.0 + seen(2)).component_mul(&at(
                540.0 * f[0].view.aspect,
                540.0,
                0.0,
            ));
            jolt.norm() * per_frame * per_frame
        })
    }))
}

/// The yaw's accelerations between cuts, in degrees/s².
pub(crate) fn yaw_accelerations(frames: &[Frame], hz: f32) -> impl Iterator<Item = f32> {
    unbroken(frames).map(move |f| {
        let [a, b, c] = [0, 1, 2].map(|tick| f[tick].angles()[0]);
        (angle::delta(b, c) - angle::delta(a, b)).abs().to_degrees() * hz * hz
    })
}

/// The gap between two views, in metres and degrees.
pub(crate) fn gap(a: &View, b: &View) -> (f32, f32) {
    let turn = rotation::angle_between(a.rotation, b.rotation).max((a.fov_y - b.fov_y).abs());
    ((a.eye - b.eye).norm(), turn.to_degrees())
}

/// Asserts that a figure is under its limit. `--nocapture` shows the margin.
#[track_caller]
pub(crate) fn assert_under(what: &str, figure: f32, limit: f32) {
    println!("{what}: {figure} (limit {limit})");
    assert!(figure < limit, "{what}: {figure} is not under {limit}");
}
