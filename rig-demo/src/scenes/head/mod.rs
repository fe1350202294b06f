//! One character whose head follows an orbit camera.

mod script;
mod stroll;

use std::rc::Rc;

use anyhow::Result;
use egui::{Align2, Color32};
use rig_anim::{Lerp, Repeat};
use rig_gltf::ClipRole;
use rig_head::{Interest, Interests, Target};
use rig_math::{Mat4, Orbit, Vec3, View, ground, rotation};
use rig_render::{Renderer, Viewport};

use self::script::{SCENARIOS, Scenario};
use self::stroll::Stroll;
use super::actor::Actor;
use super::timeline::Timeline;
use super::{Cast, Drag, Hud, Input, Pane, Plot, Scene, Scrub, Show, TICK_S, orbit};
use crate::draw::{self, Props, Scenery};
use crate::files::config::Tuning;
use crate::options::SceneOptions;
use crate::rig::head;

/// Where the camera starts, in degrees round from the front and up from level.
const START_DEG: [f32; 2] = [20.0, 8.0];
/// The camera aims below the eyes by this much of its distance, which takes in the feet.
const AIM_DROP: f32 = 0.16;
const BALL_M: f32 = 0.12;

/// What moves the camera.
#[derive(Clone, Copy, Debug)]
enum Operator {
    /// The mouse, which wants it here.
    Mouse(Orbit),
    /// It keeps this place in the character's own frame.
    Carried(Orbit),
    /// A scenario, this many ticks in.
    Script(&'static Scenario, u32),
}

#[derive(Clone, Debug)]
struct Tick {
    stroll: Stroll,
    operator: Operator,
    camera: Orbit,
    /// The character under our tracker, then under the original.
    actors: [Actor; 2],
}

pub(super) struct Head {
    cast: Rc<Cast>,
    plaza: Scenery,
    props: Props,
    tint: [f32; 3],
    /// The clip that was asked for.
    clip: Option<usize>,
    timeline: Timeline<Tick>,
    /// What to start afresh on the next tick.
    cue: Option<(Stroll, Operator)>,
    /// Where the mouse has put the camera since the last tick.
    dragged: Option<Orbit>,
    free_camera: Orbit,
}

impl Head {
    pub(super) fn new(options: &SceneOptions, renderer: &Renderer, cast: Rc<Cast>) -> Result<Self> {
        let clip = options.clip.as_ref().map(|clip| cast.model.find_clip(clip)).transpose()?;
        let walks = clip.is_none() && cast.model.clip_for(ClipRole::Walk).is_some();
        let operator = match options.camera_deg {
            Some(degrees) => Operator::Carried(orbit::from_degrees(degrees, script::RADIUS_M)),
            None => Operator::Mouse(orbit::from_degrees(START_DEG, script::RADIUS_M)),
        };
        Ok(Self {
            cast,
            plaza: Scenery::plaza(renderer)?,
            props: Props::new(renderer)?,
            tint: if options.model.is_some() { draw::UNTINTED } else { draw::YELLOW },
            clip,
            timeline: Timeline::new(),
            cue: Some((Stroll::new(walks), operator)),
            dragged: None,
            free_camera: orbit::from_degrees([-40.0, 35.0], 8.0),
        })
    }

    /// `None` if there is no head to ask.
    fn has_camera_in_front(&self, pane: Pane) -> Option<bool> {
        self.cast.rig.as_ref().and(self.timeline.now()).map(|now| {
            // Ours may be watching the ball, while the original keeps to the camera.
            now.actor(if now.ball().is_some() { Pane::Classic } else { pane }).in_front
        })
    }
}

impl Tick {
    fn new(cast: &Cast, stroll: Stroll, operator: Operator) -> Self {
        let camera = match operator {
            Operator::Mouse(orbit) | Operator::Carried(orbit) => orbit,
            Operator::Script(scenario, ticks) => scenario.orbit(ticks),
        };
        let actors = [false, true]
            .map(|classic| Actor::new(cast, stroll.position, stroll.heading, classic, 0));
        Self { stroll, operator, camera, actors }
    }

    fn move_camera(&mut self) {
        // A camera that went round with a turn toward it would never be faced.
        let heading = self.stroll.heading - self.stroll.pivoted;
        let carry = |orbit: Orbit| Orbit { alpha: orbit.alpha + heading, ..orbit };
        self.camera = match &mut self.operator {
            Operator::Mouse(wanted) => script::follow_mouse(self.camera, *wanted),
            Operator::Carried(orbit) => carry(*orbit),
            Operator::Script(scenario, ticks) => {
                *ticks += 1;
                carry(scenario.orbit(*ticks))
            }
        };
    }

    /// The point that the camera orbits.
    fn aim(&self, cast: &Cast) -> Vec3 {
        let eye = rotation::from_yaw(self.stroll.heading) * cast.eye;
        let drop = (AIM_DROP * (self.camera.radius - 0.7)).min(0.5 * eye.y);
        self.stroll.position + eye - Vec3::y() * drop
    }

    fn view(&self, cast: &Cast) -> View {
        orbit::view(self.camera, self.aim(cast))
    }

    /// Moves the actors on by a tick, to where the stroll and the camera now are.
    fn act(&mut self, clip: Option<usize>, cast: &Cast, tuning: &Tuning) {
        let role = if self.stroll.is_stepping() { ClipRole::Walk } else { ClipRole::Idle };
        let clip = clip.filter(|_| !self.stroll.is_walking).or(cast.model.clip_for(role));
        let camera = head::camera(self.view(cast).eye, self.aim(cast));
        let interests: Option<Interests> = self.ball().map(|ball| {
            let ball = Interest::new(2, Target::point(ball)).priority(15.0);
            [Interest::new(1, camera), ball].into_iter().collect()
        });
        for (actor, interests) in self.actors.iter_mut().zip([interests, None]) {
            (actor.position, actor.heading) = (self.stroll.position, self.stroll.heading);
            actor.play(cast, clip.map(|clip| (clip, Repeat::Loop)), TICK_S);
            actor.look(cast, tuning, TICK_S, |head| match &interests {
                Some(interests) => head.look_among(interests),
                None => head.look_at(camera),
            });
        }
    }

    fn ball(&self) -> Option<Vec3> {
        let Operator::Script(scenario, ticks) = self.operator else { return None };
        Some(self.stroll.position + scenario.ball(ticks)?)
    }

    fn actor(&self, pane: Pane) -> &Actor {
        &self.actors[usize::from(pane == Pane::Classic)]
    }
}

impl Scene for Head {
    fn step(&mut self, tuning: &Tuning, input: &Input) -> Result<()> {
        let cued =
            self.cue.take().map(|(stroll, operator)| Tick::new(&self.cast, stroll, operator));
        let Some(mut tick) = cued.or(self.timeline.now().cloned()) else { return Ok(()) };
        if let Some(wanted) = self.dragged.take() {
            tick.operator = Operator::Mouse(wanted);
        }
        let stood = tick.stroll.heading;
        tick.stroll.step(input.keys, tick.view(&self.cast).forward());
        if input.keys.pressed().next().is_some()
            && tick.stroll.heading != stood
            && !matches!(tick.operator, Operator::Mouse(_))
        {
            // Steering relative to a camera that turns with the character would only spin it.
            tick.operator = Operator::Mouse(tick.camera);
        }
        let turns = !matches!(tick.operator, Operator::Script(Scenario { turns: false, .. }, _));
        tick.stroll.pivot(if turns { tick.actor(input.lead).body_turn } else { 0.0 });
        tick.move_camera();
        tick.act(self.clip, &self.cast, tuning);
        self.timeline.push(tick);
        Ok(())
    }

    fn draw(&mut self, tuning: &Tuning, show: &Show, viewport: &mut Viewport) {
        let Some([before, now]) = self.timeline.pair() else { return };
        let actor = now.actor(show.pane);
        let place = actor.draw(
            (before.actor(show.pane), show.fraction),
            &self.cast,
            tuning,
            self.tint,
            viewport,
        );
        let view = View::lerp(&before.view(&self.cast), &now.view(&self.cast), show.fraction);
        viewport.view = view;
        let mut draw = |line| viewport.lines.push(line);
        if show.pane == Pane::Free {
            viewport.view = orbit::view(self.free_camera, place + Vec3::y());
            rig_fight::debug::frustum(&view.with_aspect(show.aspect), 0.7, &mut draw);
        }
        actor.overlays(&self.cast, tuning, show.overlays, &mut draw);
        if let Some((before, now)) = before.ball().zip(now.ball()) {
            let foot = before.lerp(&now, show.fraction) - Vec3::y() * (0.5 * BALL_M);
            self.props.ball.add_to(
                viewport,
                Mat4::new_translation(&foot),
                [BALL_M; 3],
                draw::BLUE,
                1.0,
            );
        }
        self.plaza.add_to(viewport, place, 9.0);
    }

    fn hud(&self, pane: Pane, hud: &Hud) {
        let (text, color) = match self.has_camera_in_front(pane) {
            _ if pane == Pane::Free => return,
            Some(true) => ("Camera in front", Color32::from_rgb(130, 235, 160)),
            Some(false) => ("Camera behind", Color32::from_rgb(255, 190, 100)),
            None => ("This model has no head", Color32::WHITE),
        };
        hud.label(Align2::LEFT_TOP, 0.0, text, 26.0, color);
        hud.help(Align2::LEFT_BOTTOM, "Drag to orbit   Scroll to zoom\nW A S D walk");
        hud.help(Align2::RIGHT_BOTTOM, "Drop a glTF or VRM character here");
    }

    fn drag(&mut self, pane: Pane, drag: Drag) {
        if pane == Pane::Free {
            self.free_camera = drag.apply(self.free_camera);
        } else if let Some(now) = self.timeline.now() {
            let wanted =
                if let Operator::Mouse(wanted) = now.operator { wanted } else { now.camera };
            self.dragged = Some(drag.apply(self.dragged.unwrap_or(wanted)));
        }
    }

    fn status(&self, pane: Pane) -> String {
        match self.has_camera_in_front(pane) {
            Some(true) => "head: camera in front".into(),
            Some(false) => "head: camera behind".into(),
            None => "head: no head found".into(),
        }
    }

    fn retune(&mut self, tuning: &Tuning) {
        self.timeline.redo(|before, tick| {
            let before =
                before.cloned().unwrap_or(Tick::new(&self.cast, tick.stroll, tick.operator));
            tick.actors = before.actors;
            tick.act(self.clip, &self.cast, tuning);
        });
    }

    fn timeline(&mut self) -> Option<&mut dyn Scrub> {
        Some(&mut self.timeline)
    }

    fn plots(&self) -> Vec<Plot> {
        let plot = |title, value: &dyn Fn(&Actor, &Actor) -> f32| Plot {
            title,
            traces: [0, 1].map(|index| {
                self.timeline.trace(|before, now| value(&before.actors[index], &now.actors[index]))
            }),
        };
        let yaw =
            |actor: &Actor| ground::signed_angle(ground::direction(actor.heading), actor.gaze);
        vec![
            plot("Head yaw, deg", &|_, now| yaw(now).to_degrees()),
            plot("Head pitch, deg", &|_, now| now.gaze.y.clamp(-1.0, 1.0).asin().to_degrees()),
            plot("Head speed, deg/s", &|before, now| now.head_speed_deg(before)),
        ]
    }

    fn overlays(&self) -> &'static [&'static str] {
        &Actor::OVERLAYS
    }

    fn scenarios(&self) -> Vec<&'static str> {
        SCENARIOS.iter().map(|scenario| scenario.name).chain(["stroll"]).collect()
    }

    fn play(&mut self, scenario: usize) {
        self.cue = Some(match SCENARIOS.get(scenario) {
            Some(scenario) => (Stroll::new(false), Operator::Script(scenario, 0)),
            None => (
                Stroll::new(true),
                Operator::Mouse(orbit::from_degrees(START_DEG, script::RADIUS_M)),
            ),
        });
    }
}
