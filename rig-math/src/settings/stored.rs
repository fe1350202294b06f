//! How a settings table is stored, so that adding a field never breaks a file.
//!
//! | Format | Written | Also read |
//! |---|---|---|
//! | Text | Each value under its key | |
//! | Binary | A mark, then a map from key to value | Version 1: the bare values, in that version's order |
//!
//! A table can be stored on its own, with no version beside it. Every version 1 table starts with
//! a number, so a number that no setting allows tells the two binary forms apart.

use core::{fmt, marker::PhantomData};

use serde::{
    Deserializer, Serialize, Serializer,
    de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};

use super::{Field, Former, Kind, Tunable};

const MARK: f32 = f32::MIN;
const MARK_KEY: &str = "_mark";
const VALUES_KEY: &str = "_values";

/// What serde needs to know of a table, beyond its fields.
pub trait Stored: Tunable {
    /// The key of each field.
    const KEYS: &'static [&'static str];
}

/// The struct that a table is stored as: its own, or an engine's twin of it.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The struct's name.
    pub name: &'static str,
    /// Its keys when it was stored as bare values, in their order.
    pub bare: &'static [&'static str],
}

impl Shape {
    /// Writes a table.
    ///
    /// # Errors
    /// The serializer's.
    pub fn write<S: Stored, W: Serializer>(self, settings: &S, to: W) -> Result<W::Ok, W::Error> {
        if !to.is_human_readable() {
            let mut table = to.serialize_struct(self.name, 2)?;
            table.serialize_field(MARK_KEY, &MARK)?;
            table.serialize_field(VALUES_KEY, &ByKey(settings))?;
            return table.end();
        }
        let mut table = to.serialize_struct(self.name, S::FIELDS.len())?;
        for field in S::FIELDS {
            table.serialize_field(field.key, &Entry::of(field, settings))?;
        }
        table.end()
    }

    /// Reads a table. A key that is left out keeps its default.
    ///
    /// # Errors
    /// The deserializer's, or a key that is unknown or repeated.
    pub fn read<'de, S: Stored, D: Deserializer<'de>>(self, from: D) -> Result<S, D::Error> {
        let table = Table { is_map: false, bare: self.bare, of: PhantomData };
        from.deserialize_struct(self.name, S::KEYS, table)
    }
}

struct ByKey<'a, S>(&'a S);

impl<S: Stored> Serialize for ByKey<'_, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_map(S::FIELDS.iter().map(|field| (field.key, Entry::of(field, self.0))))
    }
}

/// One field's value, stored as the type that the field has.
struct Entry(Kind, f32);

impl Entry {
    fn of<S>(field: &Field<S>, settings: &S) -> Self {
        Self(field.kind, field.get(settings))
    }
}

impl Serialize for Entry {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        match *self {
            Self(Kind::Number, value) => value.serialize(serializer),
            Self(Kind::Flag, value) => (value != 0.0).serialize(serializer),
            Self(Kind::Integer | Kind::Choice(_), value) => (value as u32).serialize(serializer),
        }
    }
}

/// Reads an [`Entry`] of this kind.
struct ValueOf(Kind);

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = f32;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<f32, D::Error> {
        use serde::Deserialize;
        match self.0 {
            Kind::Number => f32::deserialize(value),
            Kind::Flag => bool::deserialize(value).map(f32::from),
            Kind::Integer | Kind::Choice(_) => u32::deserialize(value).map(|whole| whole as f32),
        }
    }
}

/// Reads the struct, or the map inside its binary form.
struct Table<S> {
    is_map: bool,
    bare: &'static [&'static str],
    of: PhantomData<S>,
}

impl<S> Table<S> {
    const MAP: Self = Self { is_map: true, bare: &[], of: PhantomData };
}

impl<'de, S: Stored> DeserializeSeed<'de> for Table<S> {
    type Value = S;

    fn deserialize<D: Deserializer<'de>>(self, values: D) -> Result<S, D::Error> {
        values.deserialize_map(self)
    }
}

impl<'de, S: Stored> Visitor<'de> for Table<S> {
    type Value = S;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the table [{}]", S::TABLE)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<S, A::Error> {
        let mut first = values.next_element::<f32>()?;
        if first == Some(MARK) {
            let settings = values.next_element_seed(Self::MAP)?;
            return settings.ok_or_else(|| Error::missing_field(VALUES_KEY));
        }
        let mut settings = S::default();
        for slot in self.bare.iter().filter_map(|key| Slot::of::<S>(key)) {
            let value = match first.take() {
                None => values.next_element_seed(ValueOf(slot.kind))?,
                first => first,
            };
            let Some(value) = value else { break };
            slot.fill(&mut settings, value);
        }
        Ok(settings)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<S, A::Error> {
        let (mut settings, mut seen) = (S::default(), 0_u128);
        while let Some(key) = entries.next_key_seed(KeyOf(&self))? {
            match key {
                Key::Mark => _ = entries.next_value::<f32>()?,
                Key::Values => settings = entries.next_value_seed(Self::MAP)?,
                Key::Field(index) if seen >> index & 1 == 1 => {
                    return Err(Error::duplicate_field(S::KEYS[index]));
                }
                Key::Field(index) => {
                    let field = &S::FIELDS[index];
                    field.set(&mut settings, entries.next_value_seed(ValueOf(field.kind))?);
                    seen |= 1 << index;
                }
                Key::Former(slot) => {
                    let value = entries.next_value_seed(ValueOf(slot.kind))?;
                    // Today's key wins, whichever comes first.
                    if slot.field.is_some_and(|index| seen >> index & 1 == 0) {
                        slot.fill(&mut settings, value);
                    }
                }
            }
        }
        Ok(settings)
    }
}

enum Key {
    Mark,
    Values,
    Field(usize),
    Former(Slot),
}

/// Where the value under a key goes, be it one of today's keys or a former one.
struct Slot {
    kind: Kind,
    field: Option<usize>,
    divisor: f32,
}

impl Slot {
    fn of<S: Stored>(key: &str) -> Option<Self> {
        let index = |key| S::KEYS.iter().position(|&known| known == key);
        if let Some(index) = index(key) {
            return Some(Self { kind: S::FIELDS[index].kind, field: Some(index), divisor: 1.0 });
        }
        let &Former { kind, heir, .. } = S::FORMER.iter().find(|former| former.key == key)?;
        let (heir, divisor) = heir.unzip();
        Some(Self { kind, field: heir.and_then(index), divisor: divisor.unwrap_or(1.0) })
    }

    fn fill<S: Stored>(&self, settings: &mut S, value: f32) {
        if let Some(index) = self.field {
            S::FIELDS[index].set(settings, value / self.divisor);
        }
    }
}

struct KeyOf<'a, S>(&'a Table<S>);

impl<'de, S: Stored> DeserializeSeed<'de> for KeyOf<'_, S> {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<Key, D::Error> {
        if self.0.is_map { key.deserialize_str(self) } else { key.deserialize_identifier(self) }
    }
}

impl<S: Stored> Visitor<'_> for KeyOf<'_, S> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a setting's key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<Key, E> {
        match (key, S::KEYS.iter().position(|&known| known == key)) {
            (_, Some(index)) => Ok(Key::Field(index)),
            (MARK_KEY, _) if !self.0.is_map => Ok(Key::Mark),
            (VALUES_KEY, _) if !self.0.is_map => Ok(Key::Values),
            _ => Slot::of::<S>(key).map(Key::Former).ok_or_else(|| E::unknown_field(key, S::KEYS)),
        }
    }
}
