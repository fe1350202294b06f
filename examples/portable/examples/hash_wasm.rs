//! The hash of the scripted minute as a WebAssembly export, for `hash.mjs`.

/// Plays the minute.
#[expect(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
pub extern "C" fn rig_portable_hash() -> u64 {
    rig_portable::play().hash
}
