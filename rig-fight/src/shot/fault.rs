use core::fmt;

/// What a playing shot needed and the [`Scene`](crate::Scene) did not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShotFault {
    /// A library. The shot has ended.
    NoLibrary,
    /// That shot in its library. The shot has ended.
    NoSuchShot,
    /// A finite point of the name that a key follows. The key follows the subject's middle.
    NoSuchPoint,
}

impl fmt::Display for ShotFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoLibrary => "a shot was played, but the scene has no library of shots",
            Self::NoSuchShot => "a shot was played that is not in the scene's library",
            Self::NoSuchPoint => "a shot follows a point that the scene does not give",
        })
    }
}

impl core::error::Error for ShotFault {}
