use super::geometry::{Angles, Vector};

/// A point (`w` = 1) or a direction (`w` = 0).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mark<F> {
    pub(crate) at: Vector<F>,
    pub(crate) w: F,
}

/// All that a tracker remembers. Angles are in the chest frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State<F> {
    pub(crate) angles: Angles<F>,
    pub(crate) velocity: Angles<F>,
    /// What the spring was following at the end of the last step.
    pub(crate) goal: Angles<F>,
    /// Where the goal stood when the latest switch began.
    pub(crate) switch_from: Angles<F>,
    /// The last thing looked at, in model space.
    pub(crate) mark: Mark<F>,
    /// How far the latest switch has come, from 0 to 1, and how much that grows each second.
    pub(crate) switch_progress: F,
    pub(crate) switch_rate: F,
    /// The cosine of the angle between the facing and the target, on the ground.
    pub(crate) frontness: F,
    /// 1 in front, -1 behind, and 0 before the first step.
    pub(crate) side: F,
    /// The last target's kind and id.
    pub(crate) key: F,
    pub(crate) fade: F,
    /// The eyes, in the face frame.
    pub(crate) eyes: Angles<F>,
}

/// A state in rows of four, which vector instructions load and transpose.
pub(crate) type Rows<F> = [[F; 4]; 5];

impl<F: Copy> State<F> {
    #[inline(always)]
    pub(crate) fn from_rows([motion, goals, mark, switch, rest]: Rows<F>) -> Self {
        Self {
            angles: Angles { yaw: motion[0], pitch: motion[1] },
            velocity: Angles { yaw: motion[2], pitch: motion[3] },
            goal: Angles { yaw: goals[0], pitch: goals[1] },
            switch_from: Angles { yaw: goals[2], pitch: goals[3] },
            mark: Mark { at: Vector { x: mark[0], y: mark[1], z: mark[2] }, w: mark[3] },
            switch_progress: switch[0],
            switch_rate: switch[1],
            frontness: switch[2],
            side: switch[3],
            key: rest[0],
            fade: rest[1],
            eyes: Angles { yaw: rest[2], pitch: rest[3] },
        }
    }

    #[inline(always)]
    pub(crate) fn to_rows(self) -> Rows<F> {
        [
            [self.angles.yaw, self.angles.pitch, self.velocity.yaw, self.velocity.pitch],
            [self.goal.yaw, self.goal.pitch, self.switch_from.yaw, self.switch_from.pitch],
            [self.mark.at.x, self.mark.at.y, self.mark.at.z, self.mark.w],
            [self.switch_progress, self.switch_rate, self.frontness, self.side],
            [self.key, self.fade, self.eyes.yaw, self.eyes.pitch],
        ]
    }
}
