//! Many animated characters whose heads all follow the camera.
//!
//! Clips are sampled once for each routine. Neighbours make up patches, whose heads are shared out
//! among threads. The further off a patch is, the less is spent on it.

mod detail;
mod muster;
mod patch;
mod routine;
mod skinning;
mod stopwatch;
#[cfg(test)]
mod tests;
mod throng;

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use egui::{Align2, Color32};
use rig_anim::Lerp;
use rig_math::{Orbit, Vec3, View, ground, scalar};
use rig_render::{Renderer, Stats, Viewport};

use self::stopwatch::Stopwatch;
use self::throng::{Throng, Watched};
use super::{Cast, Drag, Hud, Input, Pane, Scene, Show, TICK_S, orbit};
use crate::draw::{Figure, Scenery};
use crate::files::config::Tuning;
use crate::mannequin;
use crate::options::SceneOptions;

/// The point that the camera orbits.
const AIM: Vec3 = Vec3::new(0.0, 1.1, 0.0);
/// Left alone, the camera swings to each side by this angle or this arc, whichever is less.
const SWING_DEG: f32 = 32.0;
const SWING_M: f32 = 14.0;
const SWING_PERIOD_S: f64 = 10.0;
/// Shadows fall only this far round the nearest characters, to stay sharp.
const SHADOW_RADIUS_M: f32 = 18.0;
/// The original's heads are kept moving for this many ticks after they were last on show.
const CLASSIC_GRACE_TICKS: u64 = 60;

/// What an adapter is expected to draw smoothly.
struct Budget {
    characters: usize,
    triangles: usize,
}

const GPU: Budget = Budget { characters: 10_000, triangles: 5_000_000 };
const SOFTWARE: Budget = Budget { characters: 100, triangles: 100_000 };

#[derive(Debug, Default)]
struct Stages {
    clips: Stopwatch,
    heads: Stopwatch,
    poses: Stopwatch,
    instances: Stopwatch,
    submit: Stopwatch,
    frame: Stopwatch,
}

pub(super) struct Crowd {
    throng: Throng,
    field: Scenery,
    count: usize,
    in_view: usize,
    has_heads: bool,
    ticks: u64,
    /// Where the camera is wanted, or the middle of its swing.
    home: Orbit,
    swings: bool,
    /// At the tick before, and the latest.
    cameras: [Orbit; 2],
    free_camera: Orbit,
    classic_until_tick: u64,
    stages: Stages,
    drawn: Option<(Stats, Instant)>,
}

impl Crowd {
    pub(super) fn new(options: &SceneOptions, renderer: &Renderer, cast: Rc<Cast>) -> Result<Self> {
        let budget = if renderer.is_software() { SOFTWARE } else { GPU };
        let affordable = |figure: &Figure| budget.triangles / figure.triangle_count().max(1);
        let asked = options.count.map(|count| count as usize);
        let too_many = asked.unwrap_or(budget.characters) > affordable(&cast.figure);
        let low_poly = (too_many && options.model.is_none()).then(mannequin::build_low_poly);
        let figure = match &low_poly {
            Some(model) => Figure::new(renderer, model)?,
            None => cast.figure.clone(),
        };
        ensure!(figure.palette_len() > 0, "the model has no triangles to make a crowd of");
        let most = renderer.max_joints() / figure.palette_len();
        let count = asked.unwrap_or(affordable(&figure).min(most).clamp(1, budget.characters));
        ensure!(
            count.min(detail::MOST_NEAR) <= most,
            "a crowd of {count} is too large: {} holds the joints of {most} of this character",
            renderer.adapter_name()
        );

        let throng =
            Throng::new(renderer, cast.clone(), low_poly.as_ref().unwrap_or(&cast.model), count)?;
        let radius = throng.radius;
        let distance = radius + 4.5;
        let pitch_deg = scalar::atan2(0.75 * radius.sqrt(), distance).to_degrees();
        let home = orbit::from_degrees(options.camera_deg.unwrap_or([0.0, pitch_deg]), distance);
        Ok(Self {
            throng,
            field: Scenery::field(renderer, radius + 2.0)?,
            count,
            in_view: 0,
            has_heads: cast.rig.is_some(),
            ticks: 0,
            home,
            swings: options.camera_deg.is_none(),
            cameras: [home; 2],
            free_camera: orbit::from_degrees([-60.0, 40.0], 1.8 * distance),
            classic_until_tick: 0,
            stages: Stages::default(),
            drawn: None,
        })
    }

    fn time_s(&self, fraction: f32) -> f64 {
        (self.ticks as f64 - 1.0 + f64::from(fraction)) * f64::from(TICK_S)
    }

    fn move_camera(&mut self) {
        let mut camera = self.home;
        if self.swings {
            let phase = (self.time_s(1.0) / SWING_PERIOD_S).fract() as f32;
            let reach = SWING_DEG.to_radians().min(SWING_M / camera.radius);
            camera.alpha += reach * scalar::sin(std::f32::consts::TAU * phase);
        }
        self.cameras = [self.cameras[1], camera];
    }

    /// The ground under the characters who are nearest to the camera.
    fn shadowed(&self, view: &View) -> (Vec3, f32) {
        let radius = (self.throng.radius + 3.0).min(SHADOW_RADIUS_M);
        let ahead = ground::flatten(view.eye + view.forward() * 0.8 * radius);
        (ahead.cap_magnitude(self.throng.radius + 3.0 - radius), radius)
    }
}

impl Scene for Crowd {
    fn step(&mut self, tuning: &Tuning, input: &Input) -> Result<()> {
        self.ticks += 1;
        self.move_camera();
        let (time_s, by_ours) = (self.time_s(1.0), input.lead != Pane::Classic);
        let camera = Watched {
            view: orbit::view(self.cameras[1], AIM),
            by_ours,
            by_classic: !by_ours || self.ticks < self.classic_until_tick,
        };
        self.stages.clips.time(|| self.throng.animate(time_s));
        self.stages.heads.time(|| self.throng.turn_heads(tuning, &camera));
        Ok(())
    }

    fn draw(&mut self, _: &Tuning, show: &Show, viewport: &mut Viewport) {
        let [before, now] = self.cameras.map(|camera| orbit::view(camera, AIM));
        let view = View::lerp(&before, &now, show.fraction).with_aspect(show.aspect);
        viewport.view = view;
        match show.pane {
            Pane::Ours => {}
            Pane::Classic => self.classic_until_tick = self.ticks + CLASSIC_GRACE_TICKS,
            Pane::Free => {
                viewport.view = orbit::view(self.free_camera, AIM).with_aspect(show.aspect);
                rig_fight::debug::frustum(&view, 1.5, &mut |line| viewport.lines.push(line));
            }
        }
        // A large crowd is seen from far off, and the mountains are further still.
        viewport.view.far += 2.0 * self.throng.radius;
        let (time_s, is_classic) = (self.time_s(show.fraction), show.pane == Pane::Classic);
        self.stages.poses.time(|| self.throng.animate(time_s));
        let added =
            self.stages.instances.time(|| self.throng.add_to(viewport, is_classic, show.fraction));
        if show.pane != Pane::Free {
            self.in_view = added;
        }
        let (center, radius) = self.shadowed(&viewport.view);
        self.field.add_to(viewport, center, radius);
    }

    fn drew(&mut self, stats: Stats, took: Duration) {
        self.stages.submit.record(took);
        if let Some((_, last)) = self.drawn.replace((stats, Instant::now())) {
            self.stages.frame.record(last.elapsed());
        }
    }

    fn hud(&self, pane: Pane, hud: &Hud) {
        if pane == Pane::Free {
            return;
        }
        let headless = if self.has_heads { "" } else { " with no head to turn" };
        let noun = if self.count == 1 { "character" } else { "characters" };
        hud.label(
            Align2::LEFT_TOP,
            0.0,
            &format!("{} {noun}{headless}", self.count),
            26.0,
            Color32::WHITE,
        );

        let Stages { clips, heads, poses, instances, submit, frame } = &self.stages;
        let stages = [
            ("Clips", clips),
            ("Heads", heads),
            ("Shared poses", poses),
            ("Instances", instances),
            ("Upload and submit", submit),
            ("Whole frame", frame),
        ];
        let timed = |(name, watch): (&str, &Stopwatch)| {
            Some(format!("{name}  {:.2} ms", watch.median_ms()?))
        };
        let counted = self.drawn.map(|(Stats { draw_calls, triangles, .. }, _)| {
            format!(
                "{} in view, {draw_calls} draw calls, {:.2} million triangles",
                self.in_view,
                triangles as f64 / 1e6
            )
        });
        let rows: Vec<_> = stages.into_iter().filter_map(timed).chain(counted).collect();
        hud.label(Align2::LEFT_TOP, 48.0, &rows.join("\n"), 16.0, Color32::from_gray(235));
        hud.help(Align2::LEFT_BOTTOM, "Drag to orbit   Scroll to zoom");
    }

    fn drag(&mut self, pane: Pane, drag: Drag) {
        if pane == Pane::Free {
            self.free_camera = drag.apply(self.free_camera);
        } else {
            let swung = std::mem::take(&mut self.swings);
            self.home = drag.apply(if swung { self.cameras[1] } else { self.home });
        }
    }

    fn status(&self, _: Pane) -> String {
        let calls = self.drawn.map(|(stats, _)| format!(", {} draw calls", stats.draw_calls));
        format!("crowd of {}{}", self.count, calls.unwrap_or_default())
    }
}
