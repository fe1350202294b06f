//! Reads a short array of numbers. `toml` would drop a number too many in silence, and so take
//! `[x, y, z, radius]` for a pillar of radius `z`.

use core::fmt;

use serde::{
    Deserializer,
    de::{Error, IgnoredAny, SeqAccess, Visitor},
};

/// Exactly `N` numbers. An error says that it `expected` this.
pub(crate) fn read<'de, D: Deserializer<'de>, const N: usize>(
    from: D,
    expected: &'static str,
) -> Result<[f32; N], D::Error> {
    from.deserialize_tuple(N, Row(expected))
}

struct Row<const N: usize>(&'static str);

impl<'de, const N: usize> Visitor<'de> for Row<N> {
    type Value = [f32; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut numbers: A) -> Result<[f32; N], A::Error> {
        let mut row = [0.0; N];
        for (index, number) in row.iter_mut().enumerate() {
            *number = numbers.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        match numbers.next_element::<IgnoredAny>()? {
            Some(_) => Err(Error::custom(format_args!("too many numbers, expected {}", self.0))),
            None => Ok(row),
        }
    }
}
