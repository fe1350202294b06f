//! Reflected twins of the cores' settings, made from their tables.

/// Declares `$name`, with the fields of a table's list, and converts between it and `$core`.
/// Each range is an attribute that inspectors read.
///
/// It is stored as the core's table is, by key, so a saved scene outlasts a change of fields. `once`
/// gives the order of its fields when a binary scene held their bare values.
macro_rules! mirror {
    ({$(#[$meta:meta])* $name:ident of $core:ty, once $bare:expr $(, reflecting $more:ident)?} {$($group:tt {$(
        [$($help:tt)+] $key:ident: $type:ident
        [$($unit:tt, $min:literal, $max:literal)?]
    )+})+}) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, bevy::reflect::Reflect)]
        #[reflect(Clone, Debug, Default, PartialEq, Serialize, Deserialize $(, $more)?)]
        #[non_exhaustive]
        pub struct $name {$($(
            $(#[doc = $help])+
            $(#[reflect(@($min as $type..=$max as $type))])?
            pub $key: $type,
        )+)+}

        impl Default for $name {
            fn default() -> Self {
                <$core>::default().into()
            }
        }

        impl From<$core> for $name {
            fn from(core: $core) -> Self {
                Self { $($($key: core.$key,)+)+ }
            }
        }

        impl From<$name> for $core {
            fn from(twin: $name) -> Self {
                let mut core = Self::default();
                $($(core.$key = twin.$key;)+)+
                core
            }
        }

        const _: () = {
            use rig_math::settings::stored::Shape;
            const SHAPE: Shape = Shape { name: stringify!($name), bare: $bare };

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    SHAPE.write(&<$core>::from(*self), to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    SHAPE.read::<$core, D>(from).map(Self::from)
                }
            }
        };
    };
}

pub(crate) use mirror;
