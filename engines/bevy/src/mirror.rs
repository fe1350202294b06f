//! Reflected twins of the cores' settings, made from their tables.

/// Declares `$name`, with the fields of a table's list, and converts between it and `$core`.
/// Deprecated fields are left out, and each range is an attribute that inspectors read.
macro_rules! mirror {
    ({$(#[$meta:meta])* $name:ident of $core:ty} {$($group:tt {$(
        [$($help:tt)+] [$($why:literal)?] $key:ident: $type:ident
        [$($unit:tt, $min:literal, $max:literal)?]
    )+})+}) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, bevy::reflect::Reflect)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {$($(
            $(#[doc = $help])+
            $(#[cfg(false)] #[doc = $why])?
            $(#[reflect(@($min as $type..=$max as $type))])?
            pub $key: $type,
        )+)+}

        impl From<$core> for $name {
            fn from(core: $core) -> Self {
                Self { $($($(#[cfg(false)] #[doc = $why])? $key: core.$key,)+)+ }
            }
        }

        impl From<$name> for $core {
            fn from(twin: $name) -> Self {
                let mut core = Self::default();
                $($($(#[cfg(false)] #[doc = $why])? { core.$key = twin.$key; })+)+
                core
            }
        }
    };
}

pub(crate) use mirror;
