use alloc::{collections::BTreeMap, string::String, vec::Vec};

use rig_math::{Transform, scalar};

use crate::{Channel, JointMask, Repeat};

/// A named animation: channels that share one clock.
///
/// Sampling writes only what a channel moves, and skips joints that the pose does not have. Call
/// [`Pose::reset`](crate::Pose::reset) first if something else has written to the pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: String,
    duration_s: f32,
    channels: Vec<Channel>,
    /// For each joint that it turns, the index of the channel that does so.
    rotations: BTreeMap<usize, usize>,
}

impl Clip {
    /// A clip that runs from 0 to its latest key. Of two channels for one thing, the later wins.
    #[must_use]
    pub fn new(name: impl Into<String>, channels: Vec<Channel>) -> Self {
        let duration_s = channels.iter().map(Channel::end_s).fold(0.0, scalar::max);
        let mut rotations = BTreeMap::new();
        for (index, channel) in channels.iter().enumerate() {
            if channel.is_rotation() {
                rotations.insert(channel.joint(), index);
            }
        }
        Self { name: name.into(), duration_s, channels, rotations }
    }

    /// Its name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its latest key, in seconds.
    #[must_use]
    pub fn duration_s(&self) -> f32 {
        self.duration_s
    }

    /// Its channels.
    #[must_use]
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// Writes the clip at `time_s` into `pose`, holding its ends.
    pub fn sample(&self, time_s: f32, pose: &mut [Transform]) {
        self.sample_masked(time_s, &JointMask::new(), pose);
    }

    /// Writes the clip at `time_s` into `pose`, looping it.
    pub fn sample_looped(&self, time_s: f32, pose: &mut [Transform]) {
        self.sample(Repeat::Loop.position(time_s, self.duration_s), pose);
    }

    /// As [`sample`](Self::sample), but leaves the joints in `mask` as they are.
    pub fn sample_masked(&self, time_s: f32, mask: &JointMask, pose: &mut [Transform]) {
        for channel in self.channels.iter().filter(|channel| !mask.contains(channel.joint())) {
            if let Some(local) = pose.get_mut(channel.joint()) {
                channel.apply(time_s, local);
            }
        }
    }

    /// The channel that sets the rotation of `joint`.
    pub(super) fn rotation_channel(&self, joint: usize) -> Option<&Channel> {
        self.rotations.get(&joint).map(|&index| &self.channels[index])
    }
}
