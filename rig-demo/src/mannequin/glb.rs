//! The container of binary glTF: one buffer, with an accessor for each list in it.

use bytemuck::Pod;
use serde_json::{Value, json};

/// A number that glTF can store.
pub(super) trait Number: Pod + PartialOrd + Into<Value> {
    const COMPONENT_TYPE: u32;
}

impl Number for u16 {
    const COMPONENT_TYPE: u32 = 5123;
}

impl Number for u32 {
    const COMPONENT_TYPE: u32 = 5125;
}

impl Number for f32 {
    const COMPONENT_TYPE: u32 = 5126;
}

#[derive(Default)]
pub(super) struct Glb {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Glb {
    /// Stores scalars, vectors or 4 by 4 matrices, and gives the index of their accessor.
    pub(super) fn add<T: Number, const N: usize>(&mut self, items: &[[T; N]]) -> usize {
        let (index, bytes) = (self.accessors.len(), bytemuck::cast_slice(items.as_flattened()));
        let bound = |is_beyond: fn(&T, &T) -> bool| -> Vec<Option<T>> {
            let furthest = |a, b| if is_beyond(&b, &a) { b } else { a };
            (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(furthest)).collect()
        };
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.accessors.push(json!({
            "bufferView": index, "componentType": T::COMPONENT_TYPE, "type": kind,
            "count": items.len(), "min": Value::from(bound(T::lt)), "max": Value::from(bound(T::gt)),
        }));
        let (offset, length) = (self.buffer.len(), bytes.len());
        self.views.push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": length }));
        self.buffer.extend_from_slice(bytes);
        index
    }

    /// The whole file, given the rest of its JSON.
    pub(super) fn finish(self, mut root: Value) -> Vec<u8> {
        root["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        (root["bufferViews"], root["accessors"]) = (self.views.into(), self.accessors.into());
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let chunk = |kind: &[u8], bytes: &[u8]| [&word(bytes.len()), kind, bytes].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.buffer)].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }
}
