//! What can go wrong.

use std::fmt;

/// Why something could not be created or drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The machine has no usable graphics adapter. The message says what to install.
    NoAdapter(String),
    /// The adapter refused to open, ran out of memory or was lost.
    Device(String),
    /// The window cannot be drawn to.
    Surface(String),
    /// A mesh, a texture, an image or a viewport contradicts itself.
    Invalid(String),
    /// Something is larger than the adapter allows.
    #[non_exhaustive]
    TooLarge {
        /// What was counted, such as "joint matrices in one viewport".
        what: &'static str,
        /// How many were asked for.
        count: u64,
        /// How many the adapter allows.
        limit: u64,
    },
}

impl Error {
    pub(crate) fn check_limit(what: &'static str, count: u64, limit: u64) -> Result<(), Self> {
        if count > limit { Err(Self::TooLarge { what, count, limit }) } else { Ok(()) }
    }
}

const INSTALL: &str = if cfg!(target_os = "macos") {
    "This needs a Mac that supports Metal."
} else if cfg!(windows) {
    "Install a graphics driver that supports Direct3D 12 or Vulkan."
} else {
    "Install your graphics card's Vulkan driver, or a software one: \
     `sudo apt install mesa-vulkan-drivers libvulkan1` on Debian and Ubuntu, \
     `sudo dnf install mesa-vulkan-drivers vulkan-loader` on Fedora, \
     `sudo pacman -S vulkan-swrast vulkan-icd-loader` on Arch."
};

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAdapter(cause) => write!(f, "no graphics adapter found. {INSTALL} ({cause})"),
            Self::Device(cause) => write!(f, "the graphics device failed: {cause}"),
            Self::Surface(cause) => write!(f, "cannot draw to the window: {cause}"),
            Self::Invalid(cause) => f.write_str(cause),
            Self::TooLarge { what, count, limit } => {
                write!(f, "{count} {what} is more than this adapter's limit of {limit}")
            }
        }
    }
}

impl std::error::Error for Error {}
