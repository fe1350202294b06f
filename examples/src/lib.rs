//! Engine integrations, in `examples/`, and the tests that compile every snippet in the manual.

/// Makes each page's Rust blocks doctests.
macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        struct $name;
    )+};
}

pages! {
    Engines: "docs/engines.md",
    HeadTracking: "docs/head-tracking.md",
    Models: "docs/models.md",
    Tuning: "docs/tuning.md",
}
