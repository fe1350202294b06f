//! The shapes that release 1 stored. Never change one.

/// The keys of `[head]`, in their order.
pub(crate) const HEAD: &[&str] = &[
    "max_yaw_deg",
    "max_up_deg",
    "max_down_deg",
    "soft_edge_deg",
    "half_life_s",
    "max_speed_deg_per_s",
    "switch_s",
    "fade_s",
    "weight",
    "reached_within_deg",
    "hysteresis_deg",
    "flip_s",
    "spine_share",
    "neck_share",
    "mask_neck",
    "eye_max_yaw_deg",
    "eye_max_pitch_deg",
    "eye_half_life_s",
];

/// The keys of `[classic_head]`, in their order.
pub(crate) const CLASSIC_HEAD: &[&str] = &[
    "front_offset_rad",
    "front_min_beta_rad",
    "behind_offset_rad",
    "behind_min_beta_rad",
    "duration_s",
];

/// A tracker's `state`. Each pair of angles is a yaw and a pitch from the chest.
///
/// | Row | Holds |
/// |---|---|
/// | 0 | The angles, and their velocity |
/// | 1 | The goal, and where the switch began |
/// | 2 | The mark, and 1 for a point or 0 for a direction |
/// | 3 | The switch's progress and rate, the frontness, and the side |
/// | 4 | The target's kind times 65,536 plus its id, the fade, and the eyes |
pub(crate) type Tracker = [[f32; 4]; 5];
