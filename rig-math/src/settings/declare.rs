/// Declares a settings struct, its defaults and its [`Tunable`](crate::settings::Tunable) table.
///
/// It is for the rig crates alone. The calling crate needs a `serde` feature and dependency.
/// A table that release 1 had names its keys of that time, with `, first stored as KEYS`.
///
/// `, listed by NAME` exports a macro for engines whose inspectors need real fields.
/// `NAME!(then {..})` calls `then!` with those braces, and with each group's name and its fields'
/// help, reason for being deprecated, key, type, unit and range.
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
            $(, first stored as $keys_v1:path)? $(, listed by $list:ident)? {$(
            $group:tt {$(
                $(#[doc = $help:tt])+
                $(#[deprecated = $why:literal])?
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
            $(#[deprecated = $why])?
            pub $key: $type,
        )+)+}

        $crate::settings!(@list [$($list)?] {$($group {$(
            [$($help)+] [$($why)?] $key: $type [$($unit, $min, $max)?]
        )+})+});

        #[allow(deprecated)]
        impl Default for $name {
            fn default() -> Self {
                Self { $($($key: $default,)+)+ }
            }
        }

        #[allow(deprecated)]
        impl $crate::settings::Tunable for $name {
            const TABLE: &'static str = $table;
            const FIELDS: &'static [$crate::settings::Field<Self>] = &[$($(
                $crate::settings::Field::declare(
                    [stringify!($key), $group, concat!($($unit)?), concat!($($help, "\n"),+)],
                    <$type as $crate::settings::Value>::KIND,
                    &[$($min as f32, $max as f32)?],
                    |settings: &Self| $crate::settings::Value::to_number(settings.$key),
                    |settings: &mut Self, number| {
                        settings.$key = $crate::settings::Value::from_number(number);
                    },
                )$(.deprecate($why))?,
            )+)+];
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use $crate::settings::stored;

            impl stored::Stored for $name {
                const NAME: &'static str = stringify!($name);
                const KEYS: &'static [&'static str] = &[$($(stringify!($key),)+)+];
                const KEYS_V1: &'static [&'static str] = [$($keys_v1,)? Self::KEYS][0];
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    stored::write(self, to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    stored::read(from)
                }
            }
        };
    };
}
