//! Keyframed shots, laid over the following camera.
//!
//! The slots of playing shots are part of the camera with or without `alloc`, so that its stored
//! form is the same either way.

#[cfg(feature = "alloc")]
mod boom;
#[cfg(feature = "alloc")]
mod casting;
#[cfg(feature = "alloc")]
mod choice;
mod cues;
#[cfg(feature = "alloc")]
mod data;
mod director;
mod fault;
#[cfg(feature = "alloc")]
mod framing;
#[cfg(feature = "alloc")]
mod library;
#[cfg(feature = "alloc")]
mod path;
#[cfg(feature = "alloc")]
mod playback;
#[cfg(feature = "alloc")]
mod point;
#[cfg(feature = "alloc")]
mod space;
#[cfg(feature = "alloc")]
mod standard;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod stored;
#[cfg(feature = "alloc")]
mod track;

pub(crate) use cues::{Choices, Cues};
#[cfg(feature = "alloc")]
pub(crate) use director::LATEST;
pub(crate) use director::{Director, Shown};
pub use fault::ShotFault;
#[cfg(feature = "alloc")]
pub use {
    data::{EndSide, Framed, Shot, ShotKey},
    library::{ShotError, ShotLibrary},
    point::{PointName, ShotPoint},
    space::KeySpace,
};

use crate::{FightAxis, Player, Scene, Subject};

/// What shots read in one step.
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "no shot can play"))]
pub(crate) struct Set<'a> {
    pub(crate) subjects: &'a [Subject],
    pub(crate) axis: Option<&'a FightAxis>,
    pub(crate) shots: Shelf<'a>,
    pub(crate) aspect: f32,
    /// The yaw that following is turning to.
    pub(crate) yaw: f32,
    /// How far from that a lock-on or the player has put the camera, in radians.
    pub(crate) away: f32,
    /// The share of the picture's width and height that is safe.
    pub(crate) safe: [f32; 2],
}

impl<'a> Set<'a> {
    #[inline]
    pub(crate) fn of(scene: &Scene<'a>, yaw: f32) -> Self {
        let Scene { subjects, axis, shots, aspect, .. } = *scene;
        Self { subjects, axis, shots, aspect, yaw, away: 0.0, safe: [1.0; 2] }
    }
}

/// A shot's place in its library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ShotId(u16);

/// A shot that is found again by its name when its library is loaded afresh, in whatever order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Link {
    /// Where it was last found.
    pub(crate) id: ShotId,
    /// A hash of its name. A state from an earlier release has none until it meets a library.
    pub(crate) name: Option<u32>,
}

/// What a state knows a name by.
#[cfg(feature = "alloc")]
fn hash(name: &str) -> u32 {
    let hash = crate::checksum::Checksum::EMPTY.bytes(name.bytes()).0;
    (hash ^ hash >> 32) as u32
}

#[cfg(feature = "alloc")]
impl Link {
    pub(crate) fn to(id: ShotId, shot: &Shot) -> Self {
        Self { id, name: Some(hash(&shot.name)) }
    }

    /// The shot, if `library` has it.
    pub(crate) fn find<'a>(&mut self, library: &'a ShotLibrary) -> Option<&'a Shot> {
        if !crate::HAS_STAGING {
            return None;
        }
        let (id, shot) = match self.name {
            Some(name) => {
                let here = library.get(self.id).map(|shot| (self.id, shot));
                here.into_iter().chain(library.iter()).find(|(_, shot)| hash(&shot.name) == name)?
            }
            // The standard library of an earlier release had no variants to count.
            None => {
                library.iter().filter(|it| !standard::is_variant(it.1)).nth(self.id.0.into())?
            }
        };
        *self = Self::to(id, shot);
        Some(shot)
    }
}

/// Whom a shot is about, as indices into the scene's subjects.
///
/// A [`Player`] converts to the cast in which that player attacks the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cast {
    attacker: u16,
    defender: u16,
}

impl Cast {
    /// These two subjects. An index past the end of the subjects means the last one.
    #[must_use]
    pub fn new(attacker: usize, defender: usize) -> Self {
        let narrow = |index| u16::try_from(index).unwrap_or(u16::MAX);
        Self { attacker: narrow(attacker), defender: narrow(defender) }
    }
}

impl From<Player> for Cast {
    fn from(attacker: Player) -> Self {
        Self::new(attacker.index(), attacker.opponent().index())
    }
}

/// The library and the points that a scene has borrowed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shelf<'a> {
    #[cfg(feature = "alloc")]
    pub(crate) library: Option<&'a ShotLibrary>,
    #[cfg(feature = "alloc")]
    pub(crate) points: &'a [ShotPoint<'a>],
    #[cfg(not(feature = "alloc"))]
    _library: core::marker::PhantomData<&'a ()>,
}
