use core::fmt;

/// Why a step left the axis or the camera as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skipped {
    /// `dt` or the time scale is negative or not finite.
    Time,
    /// A fighter's position or ground height is not finite, or is beyond 1e9 m.
    Position,
    /// A subject has a negative radius, or a number that is not finite or is beyond 1e9.
    Subject,
    /// No subject has any weight.
    NoSubjects,
    /// The aspect ratio is outside 0.01 to 100, as it is for a minimised window.
    Aspect,
    /// The yaw or the orbit is not finite.
    Yaw,
    /// A stage bound is not finite, or the bounds enclose nothing.
    Stage,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "dt or the time scale is negative or not finite",
            Self::Position => "a fighter's position is not within ±1e9",
            Self::Subject => "a subject has a negative radius or a number that is not within ±1e9",
            Self::NoSubjects => "no subject has any weight",
            Self::Aspect => "the aspect ratio is not between 0.01 and 100",
            Self::Yaw => "the yaw or the orbit is not finite",
            Self::Stage => "a stage bound is not finite, or the bounds enclose nothing",
        })
    }
}

impl core::error::Error for Skipped {}
