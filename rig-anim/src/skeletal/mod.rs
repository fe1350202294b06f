//! Skeletons and the clips that move them.

mod channel;
mod clip;
pub(crate) mod layer;
mod mask;
mod mixer;
mod pose;
mod skeleton;
mod way_round;

pub use channel::{Channel, ChannelError, Interpolation};
pub use clip::Clip;
pub use mask::JointMask;
pub use mixer::Mixer;
pub use pose::Pose;
pub use skeleton::{Joint, Skeleton, SkeletonError};
