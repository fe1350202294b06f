use alloc::vec::Vec;

/// A set of joints that clips leave alone, such as a neck that something else turns.
///
/// Collect one from joint indices: `let mask: JointMask = [neck, head].into_iter().collect()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct JointMask {
    /// Sorted, with no repeats.
    joints: Vec<usize>,
}

impl JointMask {
    /// A mask that holds back no joint.
    #[must_use]
    pub const fn new() -> Self {
        Self { joints: Vec::new() }
    }

    /// Disconnects clips from `joint`.
    pub fn insert(&mut self, joint: usize) {
        if let Err(place) = self.joints.binary_search(&joint) {
            self.joints.insert(place, joint);
        }
    }

    /// Whether clips are disconnected from `joint`.
    #[inline]
    #[must_use]
    pub fn contains(&self, joint: usize) -> bool {
        self.joints.binary_search(&joint).is_ok()
    }
}

impl FromIterator<usize> for JointMask {
    fn from_iter<I: IntoIterator<Item = usize>>(joints: I) -> Self {
        let mut mask = Self::new();
        joints.into_iter().for_each(|joint| mask.insert(joint));
        mask
    }
}
