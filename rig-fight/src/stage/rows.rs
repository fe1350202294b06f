//! Reads lists of corners and of pillars.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer};

pub(super) fn read<'de, D: Deserializer<'de>, const N: usize>(
    from: D,
) -> Result<Vec<[f32; N]>, D::Error> {
    Ok(Vec::<Row<N>>::deserialize(from)?.into_iter().map(|row| row.0).collect())
}

struct Row<const N: usize>([f32; N]);

impl<'de, const N: usize> Deserialize<'de> for Row<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let expected = if N == 2 { "a corner as [x, z]" } else { "a pillar as [x, z, radius]" };
        crate::row::read(from, expected).map(Self)
    }
}
