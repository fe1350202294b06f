/// Declares a settings struct, its defaults and its [`Tunable`](crate::settings::Tunable) table.
///
/// It is for the rig crates alone. The calling crate needs a `serde` feature and dependency.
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
    (
        $(#[$meta:meta])*
        pub struct $name:ident in $table:literal {$(
            $group:literal {$(
                $(#[doc = $help:literal])+
                $key:ident: $type:ty = $default:expr
                    $(, $unit:literal, $min:literal..=$max:literal)?;
            )+}
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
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

        impl Default for $name {
            fn default() -> Self {
                Self { $($($key: $default,)+)+ }
            }
        }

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
                ),
            )+)+];
        }
    };
}
