use core::{fmt, ops::Range};

/// A list of at most `N` items that is `Copy`, which the usual fixed-capacity vectors are not.
///
/// The array exists only once there is an item to fill it with, so `T` needs no default.
#[derive(Clone, Copy)]
pub(crate) struct Slots<T: Copy, const N: usize> {
    items: Option<[T; N]>,
    len: usize,
}

impl<T: Copy, const N: usize> Slots<T, N> {
    pub(crate) const EMPTY: Self = Self { items: None, len: 0 };

    pub(crate) fn as_slice(&self) -> &[T] {
        self.items.as_ref().map_or(&[], |items| &items[..self.len])
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        self.items.as_mut().map_or(&mut [], |items| &mut items[..self.len])
    }

    /// Appends `item`, and says whether there was room.
    pub(crate) fn push(&mut self, item: T) -> bool {
        let Some(slot) = self.items.get_or_insert([item; N]).get_mut(self.len) else {
            return false;
        };
        *slot = item;
        self.len += 1;
        true
    }

    pub(crate) fn remove(&mut self, range: Range<usize>) {
        self.as_mut_slice().copy_within(range.end.., range.start);
        self.len -= range.len();
    }

    #[cfg(feature = "serde")]
    pub(crate) fn map<U: Copy>(&self, change: impl FnMut(T) -> U) -> Slots<U, N> {
        Slots { items: self.items.map(|items| items.map(change)), len: self.len }
    }
}

impl<T: Copy + PartialEq, const N: usize> PartialEq for Slots<T, N> {
    fn eq(&self, other: &Self) -> bool {
        self.as_slice() == other.as_slice()
    }
}

impl<T: Copy + fmt::Debug, const N: usize> fmt::Debug for Slots<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

/// Stored as a sequence of the items in use; serde derives nothing for arrays longer than 32.
#[cfg(feature = "serde")]
mod stored {
    use core::fmt;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Slots;

    impl<T: Copy + Serialize, const N: usize> Serialize for Slots<T, N> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.as_slice().serialize(serializer)
        }
    }

    impl<'de, T: Copy + Deserialize<'de>, const N: usize> Deserialize<'de> for Slots<T, N> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_seq(Self::EMPTY)
        }
    }

    impl<'de, T: Copy + Deserialize<'de>, const N: usize> de::Visitor<'de> for Slots<T, N> {
        type Value = Self;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a list of at most {N} items")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
            while let Some(item) = items.next_element()? {
                if !self.push(item) {
                    return Err(de::Error::invalid_length(N + 1, &self));
                }
            }
            Ok(self)
        }
    }
}
