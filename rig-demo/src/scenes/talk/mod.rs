//! Two characters who talk, and notice a third who walks by.

mod party;

use std::rc::Rc;

use anyhow::Result;
use egui::{Align2, Color32};
use rig_math::{Orbit, Vec3};
use rig_render::{Renderer, Viewport};

use self::party::Party;
use super::actor::Actor;
use super::timeline::Timeline;
use super::{Cast, Drag, Hud, Input, Pane, Scene, Scrub, Show, orbit};
use crate::draw::{self, Scenery};
use crate::files::config::Tuning;
use crate::options::SceneOptions;
use crate::rig::head;

/// Where the camera starts, in degrees round from the front and up from level, and how far off.
const START_DEG: [f32; 2] = [0.0, 4.0];
const START_M: f32 = 4.6;
/// A long lens shows faces, and keeps the walker in proportion.
const FOV_DEG: f32 = 20.0;
/// It looks this far below their eyes.
const AIM_DROP_M: f32 = 0.2;

pub(super) struct Talk {
    cast: Rc<Cast>,
    plaza: Scenery,
    tints: [[f32; 3]; 3],
    /// The party under our tracker, then under the original.
    timeline: Timeline<[Party; 2]>,
    camera: Orbit,
}

impl Talk {
    pub(super) fn new(options: &SceneOptions, renderer: &Renderer, cast: Rc<Cast>) -> Result<Self> {
        let own = [draw::YELLOW, draw::BLUE, draw::UNTINTED];
        Ok(Self {
            cast,
            plaza: Scenery::plaza(renderer)?,
            tints: if options.model.is_some() { [draw::UNTINTED; 3] } else { own },
            timeline: Timeline::new(),
            camera: orbit::from_degrees(options.camera_deg.unwrap_or(START_DEG), START_M),
        })
    }

    fn aim(&self) -> Vec3 {
        Vec3::y() * (self.cast.eye.y - AIM_DROP_M).max(0.5 * self.cast.eye.y)
    }

    fn camera_target(&self) -> rig_head::Target {
        head::camera(orbit::view(self.camera, self.aim()).eye, self.aim())
    }

    fn doings(&self) -> [&'static str; 2] {
        [0, 1].map(|id| self.timeline.now().map_or("", |[ours, _]| ours.doing(id)))
    }
}

/// The parties a tick after `before`, or at their start.
fn after(
    before: Option<&[Party; 2]>,
    cast: &Cast,
    tuning: &Tuning,
    camera: rig_head::Target,
) -> [Party; 2] {
    let mut parties =
        before.cloned().unwrap_or_else(|| [false, true].map(|it| Party::new(cast, it)));
    parties.iter_mut().for_each(|party| party.step(cast, tuning, camera));
    parties
}

impl Scene for Talk {
    fn step(&mut self, tuning: &Tuning, _: &Input) -> Result<()> {
        self.timeline.push(after(self.timeline.now(), &self.cast, tuning, self.camera_target()));
        Ok(())
    }

    fn draw(&mut self, tuning: &Tuning, show: &Show, viewport: &mut Viewport) {
        let Some(pair) = self.timeline.pair() else { return };
        let [before, now] =
            pair.map(|parties| &parties[usize::from(show.pane == Pane::Classic)].actors);
        viewport.view = orbit::view(self.camera, self.aim());
        viewport.view.fov_y = FOV_DEG.to_radians();
        for ((actor, before), tint) in now.iter().zip(before).zip(self.tints) {
            actor.draw((before, show.fraction), &self.cast, tuning, tint, viewport);
            actor
                .overlays(&self.cast, tuning, show.overlays, &mut |line| viewport.lines.push(line));
        }
        self.plaza.add_to(viewport, Vec3::zeros(), 9.0);
    }

    fn hud(&self, pane: Pane, hud: &Hud) {
        if pane == Pane::Ours {
            for (corner, doing) in
                [Align2::LEFT_TOP, Align2::RIGHT_TOP].into_iter().zip(self.doings())
            {
                hud.label(corner, 0.0, doing, 26.0, Color32::WHITE);
            }
        }
        hud.help(Align2::LEFT_BOTTOM, "Drag to orbit   Scroll to zoom");
        hud.help(Align2::RIGHT_BOTTOM, "Drop a glTF or VRM character here");
    }

    fn drag(&mut self, _: Pane, drag: Drag) {
        self.camera = drag.apply(self.camera);
    }

    fn status(&self, _: Pane) -> String {
        format!("talk: {}", self.doings().join(" and "))
    }

    fn retune(&mut self, tuning: &Tuning) {
        let camera = self.camera_target();
        self.timeline.redo(|before, parties| {
            // The oldest that is kept has nothing to be played from.
            if before.is_some() {
                *parties = after(before, &self.cast, tuning, camera);
            }
        });
    }

    fn timeline(&mut self) -> Option<&mut dyn Scrub> {
        Some(&mut self.timeline)
    }

    fn overlays(&self) -> &'static [&'static str] {
        &Actor::OVERLAYS
    }
}
