//! Heads that are solved together.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use rig_head::{Puppet, Troupe};
use wasm_bindgen::prelude::*;

use crate::head::{Actor, Head};

/// The most heads that are laid end to end: few enough to stay in the cache.
const SQUAD: usize = 128;

#[wasm_bindgen]
#[derive(Default)]
pub struct Crowd {
    /// Those of one rig are together.
    members: Vec<Rc<RefCell<Actor>>>,
    troupe: Troupe,
}

fn puppet<'a>(actor: &'a mut RefMut<'_, Actor>) -> &'a mut Puppet {
    &mut actor.puppet
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, head: &Head) {
        let rig = |actor: &Rc<RefCell<Actor>>| Arc::as_ptr(&actor.borrow().rig);
        let place = self.members.partition_point(|member| rig(member) <= rig(&head.0));
        self.members.insert(place, head.0.clone());
    }

    pub fn remove(&mut self, head: &Head) {
        self.members.retain(|member| !Rc::ptr_eq(member, &head.0));
    }

    pub fn step(&mut self, dt: f32) {
        let mut members: Vec<_> = self.members.iter().map(|member| member.borrow_mut()).collect();
        let are_alike = |a: &RefMut<Actor>, b: &RefMut<Actor>| {
            Arc::ptr_eq(&a.rig, &b.rig)
                && a.classic.is_none()
                && b.classic.is_none()
                && a.config == b.config
        };
        for squad in members.chunk_by_mut(are_alike).flat_map(|alike| alike.chunks_mut(SQUAD)) {
            squad.iter_mut().for_each(|actor| actor.read());
            if let [alone] = squad {
                alone.step(dt);
            } else {
                let (config, rig) = (squad[0].config, squad[0].rig.clone());
                let step = self.troupe.step(&config, &rig, squad, puppet, dt);
                let any_skipped = step.is_ok_and(|step| step.skipped > 0);
                for actor in &mut *squad {
                    let cause = || actor.puppet.last_turn(&config, &rig).skipped();
                    actor.skipped = any_skipped.then(cause).flatten();
                }
            }
            squad.iter_mut().for_each(|actor| actor.write());
        }
    }
}
