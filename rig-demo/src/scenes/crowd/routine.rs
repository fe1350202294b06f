//! A clip that many characters play in step. They are scattered through the crowd, so nobody sees that.

use rig_anim::Pose;
use rig_gltf::Model;
use rig_head::{HeadRig, PuppetRig};
use rig_math::Transform;

use super::skinning::Skinning;
use crate::draw::Figure;

#[derive(Debug, Default)]
pub(super) struct Routine {
    clip: Option<usize>,
    offset_s: f32,
    rate: f32,
    pub(super) pose: Pose,
    /// The joints of that pose which a head reads.
    pub(super) chain: Vec<Transform>,
    pub(super) skinning: Skinning,
}

impl Routine {
    pub(super) fn new(clip: Option<usize>, offset_s: f32, rate: f32) -> Self {
        Self { clip, offset_s, rate, ..Self::default() }
    }

    pub(super) fn animate(&mut self, model: &Model, cut: Option<&PuppetRig>, time_s: f64) {
        self.pose.reset(&model.skeleton);
        if let Some(clip) = self.clip.map(|clip| &model.clips[clip]) {
            let played = f64::from(self.offset_s) + f64::from(self.rate) * time_s;
            let duration = f64::from(clip.duration_s()).max(f64::MIN_POSITIVE);
            clip.sample(played.rem_euclid(duration) as f32, &mut self.pose);
        }
        self.chain.clear();
        self.chain
            .extend(cut.into_iter().flat_map(PuppetRig::joints).map(|&joint| self.pose[joint]));
    }

    pub(super) fn skin(&mut self, model: &Model, figure: &Figure, rig: Option<&HeadRig>) {
        self.skinning.prepare(figure, &model.skeleton, &self.pose, rig);
    }
}
