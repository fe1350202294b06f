use rig_math::{Quat, Transform, scalar};

use super::{
    layer::{Anchor, Layer},
    way_round::WayRound,
};
use crate::{Clip, JointMask, Pose, Repeat, Skeleton, clock::Clock, slots::Slots, time};

/// Seven clips that show, and one that waits for room.
const LAYERS: usize = 8;

/// Which clips are playing, and how far each has faded in: small `Copy` state that rolls back.
///
/// Clips are named by their index in a slice that the caller keeps. A new clip fades in over
/// whatever is showing, an unfinished fade included, and starting one never moves the pose.
///
/// Through a fade each joint keeps to one way round: the way that is shortest in the fade's middle.
/// That holds while two clips turn against each other by up to 7 turns a second and 16 in the fade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mixer {
    /// Oldest first. Only the first can have finished its fade.
    pub(crate) layers: Slots<Layer, LAYERS>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// A mixer that plays nothing, and so gives the rest pose.
    #[must_use]
    pub const fn new() -> Self {
        Self { layers: Slots::EMPTY }
    }

    /// Starts `clip` from its beginning, fading it in over `fade_s` seconds.
    ///
    /// Seven clips can show at once. An eighth plays unseen until an earlier fade ends, which is
    /// hurried so that this takes at most half of `fade_s`, and then fades in over the time that is
    /// left. If another clip is started first, that takes its place.
    pub fn play(&mut self, clip: usize, repeat: Repeat, fade_s: f32) {
        let fade_s = time::span(fade_s);
        let wait_s = self.make_room(0.5 * fade_s);
        let middle_s = scalar::lerp(wait_s, fade_s, 0.5);
        let below_s = self.layers.as_slice().last().map_or(0.0, |below| below.time.seconds);
        self.layers.push(Layer {
            clip,
            repeat,
            time: Clock::at(0.0),
            fade_start_s: wait_s,
            fade_end_s: fade_s,
            anchor: Anchor::new(middle_s, below_s + middle_s, 0.5 * fade_s),
        });
        self.drop_covered();
    }

    /// The clip that was started last.
    #[must_use]
    pub fn current(&self) -> Option<usize> {
        self.layers.as_slice().last().map(|layer| layer.clip)
    }

    /// Moves every clip and fade on by `dt` seconds.
    pub fn advance(&mut self, clips: &[Clip], dt: f32) {
        self.layers.as_mut_slice().iter_mut().for_each(|layer| layer.advance(clips, dt));
        self.drop_covered();
    }

    /// Writes the whole of `pose`. Joints in `mask`, and clips that `clips` lacks, are at rest.
    ///
    /// `scratch` is working space; keep it between frames and nothing is allocated. To find the way
    /// round, a fade also reads its two clips' rotations every 1/30 s from its middle to the
    /// present, up to 32 times.
    pub fn sample(
        &self,
        skeleton: &Skeleton,
        clips: &[Clip],
        mask: &JointMask,
        scratch: &mut Pose,
        pose: &mut Pose,
    ) {
        pose.reset(skeleton);
        let layers = self.layers.as_slice();
        for layer in layers {
            scratch.reset(skeleton);
            if let Some(clip) = clips.get(layer.clip) {
                let time_s = layer.repeat.position(layer.time.seconds, clip.duration_s());
                clip.sample_masked(time_s, mask, scratch);
            }
            pose.blend(scratch, layer.weight());
        }
        let (base, fading) = match layers {
            [first, rest @ ..] if first.fade_left_s() == 0.0 => (Some(first), rest),
            all => (None, all),
        };
        if !fading.is_empty() {
            for joint in (0..skeleton.len()).filter(|&joint| !mask.contains(joint)) {
                pose[joint].rotation = rotation(base, fading, clips, joint, skeleton.rest(joint));
            }
        }
    }

    /// Frees a slot, and gives the seconds, at most `limit_s`, until a clip in it may show.
    fn make_room(&mut self, limit_s: f32) -> f32 {
        if self.layers.as_slice().len() < LAYERS - 1 {
            return 0.0;
        }
        self.layers.remove(LAYERS - 1..self.layers.as_slice().len());
        // The end of any fade but the first layer's covers a layer, which is then dropped.
        let fades = self.layers.as_mut_slice()[1..].iter_mut();
        fades.min_by(|a, b| a.fade_left_s().total_cmp(&b.fade_left_s())).map_or(0.0, |soonest| {
            soonest.hurry(limit_s);
            scalar::min(soonest.fade_left_s(), limit_s)
        })
    }

    pub(crate) fn drop_covered(&mut self) {
        let opaque = self.layers.as_slice().iter().rposition(|layer| layer.fade_left_s() == 0.0);
        self.layers.remove(0..opaque.unwrap_or(0));
    }
}

/// The rotation of `joint` with `fading` over `base`, along a trail through each clip in turn.
///
/// Each stretch of the trail depends only on the two clips at its ends, so it stays as it is when
/// older layers are dropped.
fn rotation(
    base: Option<&Layer>,
    fading: &[Layer],
    clips: &[Clip],
    joint: usize,
    rest: Transform,
) -> Quat {
    let mut below = Layer::rotations(base, clips, joint, rest);
    let mut from = below(base.map_or(0.0, |base| base.time.seconds));
    let mut way = WayRound::starting_at(from);
    for (index, layer) in fading.iter().enumerate() {
        let uncovered: f32 = fading[index..].iter().map(|layer| 1.0 - layer.weight()).product();
        let above = Layer::rotations(Some(layer), clips, joint, rest);
        let to = above(layer.time.seconds);
        let trail = layer.anchor.trail(below, above, layer.time.seconds).map(|turn| from * turn);
        trail.chain([to]).for_each(|point| way.pass(point, 1.0 - uncovered));
        way.blend_in(to, layer.weight());
        (below, from) = (above, to);
    }
    way.rotation()
}
