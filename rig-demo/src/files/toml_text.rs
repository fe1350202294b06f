//! The text of TOML files that people write.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{Item, TableLike, Value};

pub(super) fn read(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        let mut bytes = Vec::new();
        File::open(path)?.take(rig_files::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(rig_files::text(&bytes)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Changes a value where it stands, with any comment beside it, or else adds it at the end.
pub(super) fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
