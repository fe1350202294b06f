//! Reflected twins of the cores' settings, made from their tables.

/// Declares `$name`, with the fields that `$list` gives for `$core`, and converts between the two.
/// Deprecated fields are left out, and each range is an attribute that inspectors read.
///
/// `$d` is a `$`, for the macro inside.
macro_rules! mirror {
    ($d:tt $(#[$meta:meta])* $name:ident of $core:ty, from $list:path) => {
        macro_rules! declare {
            ($d([$d($d help:literal)+] [$d($d why:literal)?] $d key:ident: $d type:ty
                [$d($d min:literal, $d max:literal)?])+) => {
                $(#[$meta])*
                #[derive(Clone, Copy, Debug, PartialEq, bevy::reflect::Reflect)]
                #[reflect(Clone, Debug, PartialEq)]
                #[non_exhaustive]
                pub struct $name {$d(
                    $d(#[doc = $d help])+
                    $d(#[cfg(false)] #[doc = $d why])?
                    $d(#[reflect(@($d min as $d type..=$d max as $d type))])?
                    pub $d key: $d type,
                )+}

                impl From<$core> for $name {
                    fn from(core: $core) -> Self {
                        Self { $d($d(#[cfg(false)] #[doc = $d why])? $d key: core.$d key,)+ }
                    }
                }

                impl From<$name> for $core {
                    fn from(twin: $name) -> Self {
                        let mut core = Self::default();
                        $d($d(#[cfg(false)] #[doc = $d why])? { core.$d key = twin.$d key; })+
                        core
                    }
                }
            };
        }
        $list!(declare);
    };
}

pub(crate) use mirror;
