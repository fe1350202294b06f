//! How shots and keys are stored, in a library or on their own.
//!
//! Version 1 gave neither a version of its own, and formats such as postcard go by position. So in a
//! binary format each later version starts with a mark: a value for the first field that version 1 had no
//! use for. Text goes by name, and needs none.

use alloc::{string::String, vec::Vec};
use core::fmt;

use rig_anim::Ease;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};

use super::{EndSide, Framed, PointName, Shot, ShotKey};
use crate::row;

/// Takes a type, the marks of versions 2 and 3, and each field with the type that it is read as: the
/// first, the rest of version 1's, and those that later versions add. Never reorder them.
macro_rules! stored {
    (
        $type:ident, $marks:expr, $first:ident: $first_type:ty;
        $($old:ident: $old_type:ty),+;
        $($since:literal: $new:ident: $new_type:ty),+
    ) => { const _: () = {
        const FIELDS: &[&str] =
            &["mark", stringify!($first), $(stringify!($old),)+ $(stringify!($new)),+];

        #[derive(Deserialize)]
        #[serde(field_identifier)]
        #[allow(non_camel_case_types)]
        enum Field { mark, $first, $($old,)+ $($new),+ }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                let Self { $first, $($old,)+ $($new),+ } = self;
                let is_text = to.is_human_readable();
                let count = FIELDS.len() - usize::from(is_text);
                let mut fields = to.serialize_struct(stringify!($type), count)?;
                if !is_text {
                    fields.serialize_field(FIELDS[0], &$marks[1])?;
                }
                fields.serialize_field(stringify!($first), $first)?;
                $(fields.serialize_field(stringify!($old), $old)?;)+
                $(fields.serialize_field(stringify!($new), $new)?;)+
                fields.end()
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_struct(stringify!($type), FIELDS, Reader)
            }
        }

        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = $type;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!("a table of a ", stringify!($type), "'s fields"))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<$type, A::Error> {
                let mut value = $type::default();
                next::<_, $first_type, _>(&mut fields, &mut value.$first)?;
                let version = $marks.iter().position(|&mark| value.$first == mark).map_or(1, |at| at + 2);
                if version > 1 {
                    next::<_, $first_type, _>(&mut fields, &mut value.$first)?;
                }
                $(next::<_, $old_type, _>(&mut fields, &mut value.$old)?;)+
                $(if version >= $since {
                    next::<_, $new_type, _>(&mut fields, &mut value.$new)?;
                })+
                Ok(value)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<$type, A::Error> {
                let mut value = $type::default();
                while let Some(field) = fields.next_key()? {
                    match field {
                        Field::mark => _ = fields.next_value::<IgnoredAny>()?,
                        Field::$first => value.$first = fields.next_value()?,
                        $(Field::$old => value.$old = fields.next_value::<$old_type>()?.into(),)+
                        $(Field::$new => value.$new = fields.next_value()?,)+
                    }
                }
                Ok(value)
            }
        }
    };};
}

stored! {
    Shot, ["\0version 2", "\0version 3"], name: String;
    priority: i16, blend_in_s: f32, blend_out_s: f32, hold: bool, game_time: bool, mirror: bool,
    min_aspect: f32, keys: Vec<ShotKey>;
    2: smooth: bool, 2: fixed: bool, 2: cast_height_m: f32, 2: end_side: EndSide,
    3: cue: String, 3: weight: f32
}

stored! {
    ShotKey, [-2e38_f32, -3e38], time_s: f32;
    ease: Ease, between: f32, offset_m: Offset, yaw_deg: f32, top_down_deg: f32, roll_deg: f32,
    distance_m: f32, fov_deg: f32;
    2: point: PointName,
    3: frame: Framed, 3: fill: f32
}

/// Reads the next of `fields` into `field`, which keeps its default if there are no more.
fn next<'de, A: SeqAccess<'de>, Read: Deserialize<'de> + Into<T>, T>(
    fields: &mut A,
    field: &mut T,
) -> Result<(), A::Error> {
    if let Some(value) = fields.next_element::<Read>()? {
        *field = value.into();
    }
    Ok(())
}

struct Offset([f32; 3]);

impl<'de> Deserialize<'de> for Offset {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        row::read(from, "an offset as [forward, up, out]").map(Self)
    }
}

impl From<Offset> for [f32; 3] {
    fn from(offset: Offset) -> Self {
        offset.0
    }
}
