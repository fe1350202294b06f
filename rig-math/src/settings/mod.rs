//! Settings that describe themselves.
//!
//! Each settings struct in the rig crates lists its fields with their key, unit, range and help.
//! That one table drives validation, and can drive an editor's sliders and a file's comments.

mod declare;
mod error;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod stored;

pub use error::SettingError;

/// A settings struct with a table of its fields.
pub trait Tunable: Default + Sized + 'static {
    /// The name of its table in a settings file.
    const TABLE: &'static str;
    /// Its fields, with each group's together.
    const FIELDS: &'static [Field<Self>];
    /// The keys that only old files have.
    #[doc(hidden)]
    const FORMER: &'static [Former] = &[];

    /// Checks each field against its own range.
    ///
    /// # Errors
    /// The first field that is out of range or not finite.
    fn check_ranges(&self) -> Result<(), SettingError> {
        Self::FIELDS.iter().try_for_each(|field| {
            let value = field.get(self);
            if (field.min..=field.max).contains(&value) {
                return Ok(());
            }
            Err(SettingError::out_of_range(Self::TABLE, field.key, value, field.min, field.max))
        })
    }
}

/// A key that an earlier release had.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Former {
    pub key: &'static str,
    pub kind: Kind,
    /// The key that takes its value, and what that is divided by. With none it is dropped.
    pub heir: Option<(&'static str, f32)>,
}

/// What sort of value a field holds. Every sort is read and written as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Any number in its range.
    Number,
    /// A whole number in its range.
    Integer,
    /// Off (0) or on (1).
    Flag,
    /// An index into these names, which are how a file spells it.
    Choice(&'static [&'static str]),
}

/// One field of the settings struct `S`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Field<S> {
    /// Its name in code and in files.
    pub key: &'static str,
    /// The heading that it belongs under.
    pub group: &'static str,
    /// Its unit, such as `deg`; empty if it has none.
    pub unit: &'static str,
    /// What it does, as lines that each start with a space. A build that has no editor can leave
    /// it out, with `--cfg rig_no_help`.
    pub help: &'static str,
    /// What sort of value it holds.
    pub kind: Kind,
    /// The least valid value.
    pub min: f32,
    /// The greatest valid value.
    pub max: f32,
    get: fn(&S) -> f32,
    set: fn(&mut S, f32),
}

impl<S> Field<S> {
    #[doc(hidden)]
    #[must_use]
    pub const fn declare(
        [key, group, unit, help]: [&'static str; 4],
        kind: Kind,
        range: &[f32],
        get: fn(&S) -> f32,
        set: fn(&mut S, f32),
    ) -> Self {
        let (min, max) = match (range, kind) {
            (&[min, max], _) => (min, max),
            (_, Kind::Flag) => (0.0, 1.0),
            (_, Kind::Choice(names)) => (0.0, names.len() as f32 - 1.0),
            _ => (f32::MIN, f32::MAX),
        };
        let help = if cfg!(rig_no_help) { "" } else { help };
        Self { key, group, unit, help, kind, min, max, get, set }
    }

    /// The field's value in `settings`.
    #[must_use]
    pub fn get(&self, settings: &S) -> f32 {
        (self.get)(settings)
    }

    /// Sets the field in `settings`, without checking its range.
    pub fn set(&self, settings: &mut S, value: f32) {
        (self.set)(settings, value);
    }
}

/// A type that a field can have.
#[doc(hidden)]
pub trait Value: Copy {
    const KIND: Kind;
    fn to_number(self) -> f32;
    fn from_number(number: f32) -> Self;
}

impl Value for f32 {
    const KIND: Kind = Kind::Number;
    fn to_number(self) -> f32 {
        self
    }
    fn from_number(number: f32) -> Self {
        number
    }
}

impl Value for u32 {
    const KIND: Kind = Kind::Integer;
    fn to_number(self) -> f32 {
        self as f32
    }
    fn from_number(number: f32) -> Self {
        libm::roundf(number) as Self
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Flag;
    fn to_number(self) -> f32 {
        f32::from(self)
    }
    fn from_number(number: f32) -> Self {
        number >= 0.5
    }
}
