//! Stored forms that are more than a derive, and the shapes of earlier formats, read for good.

#[cfg(feature = "alloc")]
mod overrides;
mod tracker;
pub(crate) mod v1;
