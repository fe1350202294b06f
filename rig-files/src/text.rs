use crate::Error;

/// The largest file that is read: far more than any needs, and a quick refusal of something else.
pub const MAX_BYTES: usize = 1 << 20;

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark, which is what PowerShell's `>`
/// writes. Its lines end in `\n`.
///
/// # Errors
/// If there are more than [`MAX_BYTES`].
pub fn text(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new("it is larger than the limit of 1 MiB"));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
