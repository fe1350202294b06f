use crate::{Scene, Subject, subject::Capsule};

/// Whom a camera with [`lock_on`](crate::CameraSettings::lock_on) faces. It is local, as a
/// [`Viewpoint`](crate::Viewpoint) is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lock {
    /// The other player.
    #[default]
    Opponent,
    /// The subject with this [`id`](Subject::id), or else one that has none, at this index. While
    /// there is no such subject, it is as [`Nobody`](Self::Nobody).
    Subject(u64),
    /// No one. The camera follows its own fighter, and turns only by hand.
    Nobody,
}

/// The indices of the fighter that the camera stands behind, and of the subject that it faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Duelists {
    pub(crate) near: usize,
    pub(crate) far: Option<usize>,
}

impl Duelists {
    /// `None` while there is nobody to stand behind.
    pub(crate) fn of(scene: &Scene<'_>) -> Option<Self> {
        let ((behind, lock), all) = (scene.lock_on, scene.subjects);
        let far = match lock {
            Lock::Opponent => Some(behind.opponent().index()),
            Lock::Subject(id) => {
                (all.iter().position(|it| it.id == Some(id))).or(usize::try_from(id)
                    .ok()
                    .filter(|&at| all.get(at).is_some_and(|it| it.id.is_none())))
            }
            Lock::Nobody => None,
        };
        let (near, counts) = (behind.index(), |at| all.get(at).is_some_and(Subject::counts));
        counts(near).then(|| Self { near, far: far.filter(|&far| far != near && counts(far)) })
    }

    #[inline]
    pub(crate) fn bodies<'a>(self, scene: &Scene<'a>) -> Option<[&'a Capsule; 2]> {
        Some([self.near, self.far?].map(|index| &scene.subjects[index].body))
    }

    #[inline]
    pub(crate) fn has(self, index: usize) -> bool {
        index == self.near || Some(index) == self.far
    }
}
