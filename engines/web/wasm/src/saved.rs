//! A fight's state. Its form as bytes and its debug lines are modules of their own, which few games
//! download, and JavaScript copies this value between their memories. They are built from one source
//! by one compiler, so they lay it out alike.

use rig_fight::OperatorState;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
#[repr(C)]
pub struct Saved {
    pub(crate) state: OperatorState,
    pub(crate) origin: [f64; 3],
}

#[wasm_bindgen]
impl Saved {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn size(&self) -> usize {
        size_of::<Self>()
    }

    pub fn address(&mut self) -> usize {
        std::ptr::from_mut(self).expose_provenance()
    }
}

#[cfg(feature = "state")]
#[wasm_bindgen]
impl Saved {
    /// The core's bytes, and then the origin if it has moved.
    pub fn to_bytes(&self, is_gameplay: bool) -> Vec<u8> {
        let mut bytes = if is_gameplay { self.state.gameplay() } else { self.state }.to_bytes();
        if self.origin != [0.0; 3] {
            bytes.extend(self.origin.map(f64::to_le_bytes).as_flattened());
        }
        bytes
    }

    pub fn read(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        let with_origin = |error| {
            let (bytes, tail) = bytes.split_last_chunk::<24>().ok_or(error)?;
            let origin = [0, 1, 2].map(|axis| f64::from_le_bytes(tail.as_chunks().0[axis]));
            let state = OperatorState::from_bytes(bytes).ok();
            let is_place = origin.iter().all(|metres| metres.abs() < 1e12) && origin != [0.0; 3];
            state.filter(|_| is_place).map(|state| (state, origin)).ok_or(error)
        };
        (self.state, self.origin) =
            OperatorState::from_bytes(bytes).map(|state| (state, [0.0; 3])).or_else(with_origin)?;
        Ok(())
    }
}
