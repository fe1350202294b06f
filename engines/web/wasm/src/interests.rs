//! What heads choose among. The numbers of each are its aim, its priority, and its owner or -1.

use rig_head::{Interest, Target};
use wasm_bindgen::prelude::*;

use crate::head::{AIM, aim};

#[wasm_bindgen]
#[derive(Default)]
pub struct Interests {
    pub(crate) all: rig_head::Interests,
    numbers: Vec<[f32; AIM + 2]>,
}

#[wasm_bindgen]
impl Interests {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes room for `count`, and gives the index of their numbers among the memory's floats.
    pub fn numbers(&mut self, count: usize) -> usize {
        self.numbers.resize(count, Default::default());
        self.numbers.as_mut_ptr().expose_provenance() / size_of::<f32>()
    }

    pub fn read(&mut self) {
        self.all.set(self.numbers.iter().filter_map(|&[ref numbers @ .., priority, owner]| {
            let target = aim(numbers).filter(|&it| it != Target::NONE)?;
            let interest = Interest::new(numbers[1] as u16, target).priority(priority);
            Some(if owner < 0.0 { interest } else { interest.owner(owner as u16) })
        }));
    }
}
