//! What an [`Operator`] gives an engine to draw.

use core::borrow::Borrow;

use rig_math::{Line, Vec3, View};

use super::{Operator, OperatorSetup};
use crate::{CameraSettings, Fade, Scene, debug};

impl<S: Borrow<OperatorSetup>> Operator<S> {
    /// The view between the last two steps, the earlier at 0 and the latest at 1. There is none
    /// until a step has had someone to film.
    #[must_use]
    pub fn view(&self, tick_fraction: f32) -> Option<View> {
        self.state.has_picture.then(|| match self.is_classic() {
            true => self.state.classic.view(tick_fraction).with_aspect(self.classic_scene.0),
            false if self.is_restored => self.state.fight.camera.view(tick_fraction),
            false => self.smoother.view(tick_fraction),
        })
    }

    /// The point to focus on for depth of field, in world space.
    #[must_use]
    pub fn focus_world(&self, tick_fraction: f32) -> [f32; 3] {
        match self.is_classic() {
            true => self.classic_scene.1.into(),
            false => self.state.fight.camera.focus_world(tick_fraction),
        }
    }

    /// The scenery to draw faded, as [`FightCamera::fades`](crate::FightCamera::fades).
    pub fn fades(&self) -> impl Iterator<Item = Fade> {
        let restored = self.state.fight.camera.fades().filter(|_| self.is_restored);
        restored
            .chain(self.smoother.fades().filter(|_| !self.is_restored))
            .filter(|_| !self.is_classic())
    }

    /// The near and far planes to give the engine's camera, from those that it has. Each stays as the
    /// game set it, and later steps allow for it, unless the settings have other than the default.
    pub fn planes(&mut self, own_m: [f32; 2]) -> [f32; 2] {
        let (setup, usual) = (self.setup.borrow(), CameraSettings::default());
        let (settings, scale) = (setup.config.settings(), setup.rules.scale);
        let chosen = |set: f32, usual: f32, own: f32| {
            if set == usual || setup.classic.is_some() { own } else { set * scale }
        };
        let planes = [
            chosen(settings.near_m, usual.near_m, own_m[0]),
            chosen(settings.far_m, usual.far_m, own_m[1]),
        ];
        self.own_planes = own_m;
        planes
    }

    /// Draws the axis, the zone in which it holds, the subjects of `scene`, the setup's stage, and the
    /// safe frame.
    pub fn debug_lines(&self, scene: &Scene<'_>, draw: &mut impl FnMut(Line)) {
        let setup = self.setup.borrow();
        debug::subjects(scene.subjects, draw);
        if self.is_classic() {
            if let ([p1, p2, ..], Some(view)) = (scene.subjects, self.view(1.0)) {
                debug::projection(&view, p1.body.feet, p2.body.feet, draw);
            }
            return;
        }
        if let Some([p1, p2]) = scene.players() {
            debug::axis(self.axis(), p1.body.feet, p2.body.feet, draw);
            debug::hold_zone(self.axis(), &setup.rules, p1.body.feet, p2.body.feet, draw);
        }
        debug::stage(&setup.stage.stage(), draw);
        if let Some(view) = self.view(1.0) {
            let depth = (Vec3::from(self.focus_world(1.0)) - view.eye).dot(&view.forward());
            debug::safe_frame(&setup.config, &view, depth, draw);
        }
    }
}
