//! Five rounds of twelve seconds, each with a circle, a cross-up, a launch and a shot.

use rig_fight::{
    AxisConfig, CameraConfig, FightAxis, FightCamera, Operator, Player, Preset, Scene, Scenery,
    ShotLibrary, Side, Stage, StageLayout, StagePlan, Subject, ViewSmoother, classic,
};
use rig_math::{Vec3, View, ground, scalar};

use crate::Outcome;

const ROUND_TICKS: u32 = 12 * 60;

pub(crate) struct Fight {
    axis: FightAxis,
    camera: FightCamera,
    classic: classic::Camera,
    shots: ShotLibrary,
    room: StageLayout,
    smoother: ViewSmoother,
    /// It goes between a duel and a broadcast, and is turned by hand and given cues.
    operator: Operator,
}

impl Fight {
    pub(crate) fn new() -> Self {
        let mut room = StagePlan::default();
        room.walls.extend([
            [-7.0, -6.0],
            [9.0, -7.0],
            [9.0, 3.0],
            [4.0, 4.0],
            [3.0, 9.0],
            [-7.0, 6.0],
        ]);
        room.pillars.push([-2.0, -4.0, 0.5]);
        let (room, mut operator) =
            (room.validate().expect("the walls do not cross"), Operator::default());
        (operator.setup.stage, operator.setup.shots) = (room.clone(), ShotLibrary::standard());
        Self {
            operator,
            axis: FightAxis::new(),
            camera: FightCamera::new(),
            classic: classic::Camera::new(),
            shots: ShotLibrary::standard(),
            room,
            smoother: ViewSmoother::new(),
        }
    }

    pub(crate) fn step(&mut self, tick: u32, dt: f32, outcome: &mut Outcome) -> View {
        let (round, beat) = (tick / ROUND_TICKS, tick % ROUND_TICKS);
        let [p1, p2] = positions(round as f32, beat as f32 / 60.0);
        let time_scale = self.cue(round, beat);

        let crossed = self.axis.step(&AxisConfig::default(), p1, p2);
        let fireball = Subject::sphere(p1 + Vec3::new(2.0, 1.2, 1.0), 0.3);
        let fireball = fireball.weight(scalar::sin(beat as f32 / 40.0));
        let subjects = [Subject::fighter(p1), Subject::fighter(p2), fireball];
        let stage = match round {
            0 => Stage::open(),
            1 => Stage::ring([0.0; 3], 12.0),
            3 => self.room.stage(),
            _ => Stage::boxed([-12.0, 0.0, -11.0], [12.0, 9.0, 11.0]),
        };
        let scene = Scene::new(&subjects).along(&self.axis).stage(&stage).shots(&self.shots);
        let scene = scene.aspect(1.0 + 0.3 * round as f32).time_scale(time_scale);
        let mut guess = self.camera;
        let report = self.camera.step(&CameraConfig::default(), &scene, dt);
        // Now and then what is shown is a wrong guess, which the next tick corrects.
        guess.step(&CameraConfig::default(), &scene.time_scale(0.5), dt);
        self.smoother.step(
            &CameraConfig::default(),
            if tick % 50 == 7 { &guess } else { &self.camera },
            dt,
        );
        self.classic.step(&classic::Config::default(), p1, p2, dt);

        outcome.view(&self.direct(round, beat, &subjects, dt));

        outcome.side_changes += u32::from(crossed.sides_changed());
        outcome.cuts += u32::from(report.cut);
        outcome.shot_ticks += u32::from(self.camera.current_shot().is_some());
        outcome.shake_ticks += u32::from(self.camera.trauma() > 0.0);
        outcome.faults += u32::from(crossed.skipped.is_some() || report.skipped.is_some());
        outcome.word(self.axis.checksum());
        outcome.word(u64::from(report.cut) | (report.framing as u64) << 1);
        for view in [
            self.camera.view(0.4),
            self.camera.view(1.0),
            self.smoother.view(0.5),
            self.classic.view(0.7),
        ] {
            outcome.view(&view);
        }
        self.camera.view(1.0)
    }

    fn direct(&mut self, round: u32, beat: u32, subjects: &[Subject], dt: f32) -> View {
        let operator = &mut self.operator;
        match beat {
            60 => {
                let preset = [Preset::Duel, Preset::Broadcast][round as usize % 2];
                operator.setup.config = preset.camera().validate().expect("presets are valid");
            }
            150..190 => operator.orbit.turn(0.03, -0.01),
            600 => {
                let cue = ["throw", "ko", "win"][round as usize % 3];
                operator.cue(cue, Player::One).expect("a standard cue");
            }
            _ => {}
        }
        operator.step(&Scene::new(subjects), Scenery::default(), dt);
        operator.view(0.4).expect("there is someone to film")
    }

    /// Tells the camera what happens on this beat, and gives the time scale.
    fn cue(&mut self, round: u32, beat: u32) -> f32 {
        let attacker = Player::BOTH[round as usize % 2];
        match beat {
            0 if round % 2 == 1 => self.camera.reset(),
            100 | 250 | 420 | 430 => {
                self.camera.add_trauma(0.55);
                self.camera.add_impulse([0.06, 0.01, -0.02]);
            }
            520 => {
                let (id, _) = self.shots.iter().nth(round as usize % 4).expect("four shots");
                self.camera.play_shot(&self.shots, id, attacker);
            }
            690 => self.axis.force_side(attacker, Side::Right),
            _ => {}
        }
        match beat {
            420..428 => 0.0,
            520..580 => 0.3,
            _ => 1.0,
        }
    }
}

/// Player one circles for four seconds and then jumps across; player two is launched away.
fn positions(round: f32, time: f32) -> [Vec3; 2] {
    let progress = |from: f32, to: f32| scalar::clamp((time - from) / (to - from), 0.0, 1.0);
    let arc = |t: f32, height: f32| Vec3::y() * (4.0 * height * t * (1.0 - t));
    let line = ground::direction(round + 5.0 * scalar::smoothstep(progress(0.0, 4.0)));
    let (jump, launch) = (progress(5.0, 5.9), progress(7.0, 8.3));
    let centre = Vec3::new(round - 2.0, 0.0, 0.3 * scalar::sin(time));
    let off_the_line = ground::perpendicular(line) * 0.15;
    [
        centre + line * (2.5 - 4.0 * jump) + off_the_line + arc(jump, 2.2),
        centre + line * (6.0 * launch) + arc(launch, 3.0 + round * 0.5),
    ]
}
