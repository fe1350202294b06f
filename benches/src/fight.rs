//! Two fighters who never stand still.

use std::{f32::consts::TAU, hint::black_box};

use rig_fight::{
    AxisConfig, CameraConfig, FightAxis, FightCamera, Preset, Scene, StageLayout, StagePlan,
    Subject,
};

/// One tick, in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// The ticks in one loop of the fight.
const TICKS: usize = 1024;

/// A looping fight: the pair drifts, circles, parts to 8 m, jumps, and crosses over twice.
#[must_use]
pub fn positions() -> Vec<[[f32; 3]; 2]> {
    let pair = |phase: f32| {
        let wave = |cycles: f32| (TAU * cycles * phase).sin();
        let reach = 1.5 + 2.5 * wave(2.0);
        let (sin, cos) = (TAU * phase + 0.4 * wave(7.0)).sin_cos();
        let (x, z) = (2.0 * wave(3.0), 1.5 * wave(1.0));
        let [y1, y2] = [wave(9.0), -wave(5.0)].map(|lift| (4.0 * lift - 2.0).max(0.0));
        [[x - reach * cos, y1, z + reach * sin], [x + reach * cos, y2, z - reach * sin]]
    };
    (0..TICKS).map(|tick| pair(tick as f32 / TICKS as f32)).collect()
}

/// The default axis and camera, following [`positions`].
#[derive(Debug)]
pub struct Bout {
    rules: AxisConfig,
    config: CameraConfig,
    axis: FightAxis,
    camera: FightCamera,
    positions: Vec<[[f32; 3]; 2]>,
    layout: Option<StageLayout>,
}

impl Default for Bout {
    fn default() -> Self {
        Self::new()
    }
}

impl Bout {
    /// A bout that is about to start.
    #[must_use]
    pub fn new() -> Self {
        let (rules, config, axis, camera) = Default::default();
        Self { rules, config, axis, camera, positions: positions(), layout: None }
    }

    /// The same bout in a solid octagon 20 m across, with a blow that shakes the camera every second.
    ///
    /// # Panics
    /// Never: the octagon is valid.
    #[must_use]
    pub fn staged() -> Self {
        let corner = |index: u8| (TAU * (f32::from(index) + 0.5) / 8.0).sin_cos();
        let mut plan = StagePlan::default();
        plan.floor_m = Some(0.0);
        plan.walls = (0..8).map(corner).map(|(x, z)| [10.824 * x, 10.824 * z]).collect();
        Self { layout: Some(plan.validate().expect("an octagon")), ..Self::new() }
    }

    /// The same bout from over a shoulder.
    ///
    /// # Panics
    /// Never: presets are valid.
    #[must_use]
    pub fn duel() -> Self {
        Self { config: Preset::Duel.camera().validate().expect("presets are valid"), ..Self::new() }
    }

    /// How many steps one [`run`](Self::run) takes.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.positions.len()
    }

    /// For each tick of one loop: an axis step, a camera step and a view between ticks.
    pub fn run(&mut self) {
        let stage = self.layout.as_ref().map(StageLayout::stage);
        for (tick, pair) in self.positions.iter().enumerate() {
            let [p1, p2] = *black_box(pair);
            black_box(&self.axis.step(black_box(&self.rules), p1, p2));
            let subjects = [Subject::fighter(p1), Subject::fighter(p2)];
            let scene = Scene::new(&subjects).along(&self.axis).aspect(black_box(16.0 / 9.0));
            let scene = stage.as_ref().map_or(scene, |stage| scene.stage(black_box(stage)));
            if stage.is_some() && tick % 60 == 0 {
                self.camera.add_trauma(0.7);
                self.camera.add_impulse([0.05, 0.0, 0.0]);
            }
            black_box(&self.camera.step(black_box(&self.config), &scene, black_box(DT)));
            black_box(&self.camera.view(black_box(0.4)));
        }
    }
}
