//! Skeletons and the clips that move them.

mod channel;
mod clip;
mod mask;
mod mixer;
mod pose;
mod skeleton;

pub use channel::{Channel, ChannelError, Interpolation};
pub use clip::Clip;
pub use mask::JointMask;
pub use mixer::Mixer;
pub use pose::Pose;
pub use skeleton::{Joint, Skeleton, SkeletonError};
