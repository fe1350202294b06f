use rig_math::{Quat, Transform, rotation, scalar};

use crate::{Clip, Repeat, clock::Clock, time};

/// The time between the points of a trail. At 90° a point, that follows 7½ turns a second.
const STRIDE_S: f32 = 1.0 / 30.0;
/// The most strides in a trail. A long fade takes longer ones, so that its cost is bounded.
const STRIDES: u8 = 32;

/// A clip that is playing. Every time here is on its own clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    pub(crate) clip: usize,
    pub(crate) repeat: Repeat,
    /// It is folded into the clip's length only once the fade is over.
    pub(crate) time: Clock,
    pub(crate) fade_start_s: f32,
    pub(crate) fade_end_s: f32,
    pub(crate) anchor: Anchor,
}

/// The moment of a fade at which each joint takes the short way from the clip below.
///
/// It never changes, so every sample finds the same way round with no memory of the joints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Anchor {
    pub(crate) time_s: f32,
    /// The same moment on the clock of the layer below.
    pub(crate) below_s: f32,
    pub(crate) stride_s: f32,
}

impl Anchor {
    /// An anchor for a fade that runs up to `reach_s` either side of it.
    pub(crate) fn new(time_s: f32, below_s: f32, reach_s: f32) -> Self {
        Self { time_s, below_s, stride_s: scalar::max(reach_s / f32::from(STRIDES), STRIDE_S) }
    }

    /// The turn from the clip `below` to the clip `above`, growing in steps from nothing to what
    /// it is at the anchor, and then changing with the clips up to a stride short of `now_s`.
    pub(super) fn trail(
        self,
        below: impl Fn(f32) -> Quat,
        above: impl Fn(f32) -> Quat,
        now_s: f32,
    ) -> impl Iterator<Item = Quat> {
        let turn = move |later_s: f32| {
            below(self.below_s + later_s).inverse() * above(self.time_s + later_s)
        };
        let (short_way, since_s) = (turn(0.0), now_s - self.time_s);
        let thirds = [1.0, 2.0, 3.0].map(|n| rotation::slerp(Quat::identity(), short_way, n / 3.0));
        let strides = (1..=STRIDES)
            .map(move |n| f32::from(n) * self.stride_s)
            .take_while(move |&span_s| span_s < since_s.abs())
            .map(move |span_s| turn(span_s.copysign(since_s)));
        thirds.into_iter().chain(strides)
    }
}

impl Layer {
    /// How much of what is below it covers, in 0..=1.
    pub(super) fn weight(&self) -> f32 {
        let faded_s = self.time.seconds - self.fade_start_s;
        scalar::smoothstep(time::progress(faded_s, self.fade_end_s - self.fade_start_s))
    }

    /// The seconds until its fade is over.
    pub(super) fn fade_left_s(&self) -> f32 {
        scalar::max(self.fade_end_s - self.time.seconds, 0.0)
    }

    /// Speeds its fade up, from the weight that it has now, so as to end within `limit_s`.
    pub(super) fn hurry(&mut self, limit_s: f32) {
        let (now_s, left_s) = (self.time.seconds, self.fade_left_s());
        if limit_s < left_s {
            self.fade_start_s = scalar::lerp(now_s, self.fade_start_s, limit_s / left_s);
            self.fade_end_s = now_s + limit_s;
        }
    }

    pub(super) fn advance(&mut self, clips: &[Clip], dt: f32) {
        self.time = self.time.after(dt);
        if self.time.has_reached(self.fade_end_s, dt) {
            let duration_s = clips.get(self.clip).map_or(0.0, Clip::duration_s);
            self.time = self.time.folded(self.repeat, duration_s);
            (self.fade_start_s, self.fade_end_s) = (0.0, 0.0);
        }
    }

    /// The rotation of `joint` in `layer` at any time. With no layer or no channel it is at `rest`.
    pub(super) fn rotations(
        layer: Option<&Self>,
        clips: &[Clip],
        joint: usize,
        rest: Transform,
    ) -> impl Fn(f32) -> Quat + Copy {
        let source = layer.and_then(|layer| {
            let clip = clips.get(layer.clip)?;
            Some((clip.rotation_channel(joint)?, layer.repeat, clip.duration_s()))
        });
        move |time_s| {
            let mut local = rest;
            if let Some((channel, repeat, duration_s)) = source {
                channel.apply(repeat.position(time_s, duration_s), &mut local);
            }
            local.rotation
        }
    }
}
