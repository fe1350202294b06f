/// Declares a settings struct, its defaults and its [`Tunable`](crate::settings::Tunable) table.
///
/// It is for the rig crates alone. The calling crate needs a `serde` feature and dependency.
/// A table that release 1 had names its keys of that time, with `, first stored as KEYS`, and one
/// that has lost keys names them with `, once with FORMER`.
///
/// `, listed by NAME` exports a macro for engines whose inspectors need real fields.
/// `NAME!(then {..})` calls `then!` with those braces, and with each group's name and its fields'
/// help, key, type, unit and range.
///
/// ```
/// rig_math::settings! {
///     /// How the lens behaves.
///     pub struct LensSettings in "lens" {
///         "Zoom" {
///             /// The vertical field of view.
///             fov_deg: f32 = 40.0, "deg", 10.0..=120.0;
///             /// Whether it may widen.
///             widen: bool = true;
///         }
///     }
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! settings {
    (@list [] $fields:tt) => {};
    (@list [$list:ident] $fields:tt) => {
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $list {
            ($then:ident $with:tt) => { $then! { $with $fields } };
        }
    };
    (
        $(#[$meta:meta])*
        pub struct $name:ident in $table:literal
            $(, first stored as $keys_v1:path)? $(, once with $former:path)?
            $(, listed by $list:ident)? {$(
            $group:tt {$(
                $(#[doc = $help:tt])+
                $key:ident: $type:ident = $default:expr
                    $(, $unit:tt, $min:literal..=$max:literal)?;
            )+}
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {$($(
            $(#[doc = $help])+
            #[doc = ""]
            #[doc = concat!(
                " Default: `", stringify!($default), "`",
                $(" ", $unit, " (", stringify!($min), " to ", stringify!($max), ")",)? "."
            )]
            pub $key: $type,
        )+)+}

        $crate::settings!(@list [$($list)?] {$($group {$(
            [$($help)+] $key: $type [$($unit, $min, $max)?]
        )+})+});

        impl Default for $name {
            fn default() -> Self {
                Self { $($($key: $default,)+)+ }
            }
        }

        impl $crate::settings::Tunable for $name {
            const TABLE: &'static str = $table;
            $(const FORMER: &'static [$crate::settings::Former] = $former;)?
            const FIELDS: &'static [$crate::settings::Field<Self>] = &[$($(
                $crate::settings::Field::declare(
                    [stringify!($key), $group, concat!($($unit)?), concat!($($help, "\n"),+)],
                    <$type as $crate::settings::Value>::KIND,
                    &[$($min as f32, $max as f32)?],
                    |settings: &Self| $crate::settings::Value::to_number(settings.$key),
                    |settings: &mut Self, number| {
                        settings.$key = $crate::settings::Value::from_number(number);
                    },
                ),
            )+)+];
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use $crate::settings::stored;

            impl stored::Stored for $name {
                const KEYS: &'static [&'static str] = &[$($(stringify!($key),)+)+];
            }
            const SHAPE: stored::Shape = stored::Shape {
                name: stringify!($name),
                bare: [$($keys_v1,)? <$name as stored::Stored>::KEYS][0],
            };

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    SHAPE.write(self, to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    SHAPE.read(from)
                }
            }
        };
    };
}
