//! Godot takes back a modifier's bones when it is turned off, but not its lids or its lines, and does
//! not tell it. So one watch, in each frame, looks for heads that show those and have stopped turning.
//! Heads that processed for themselves would have Godot sort all processing nodes again at each blink.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use godot::prelude::*;

use super::HeadLookModifier3D;
use crate::link::Link;
use crate::problems::is_editor;

/// The heads that have something to take back, and whether each has turned since the last watch.
fn guarded() -> MutexGuard<'static, BTreeMap<Link, bool>> {
    static GUARDED: Mutex<BTreeMap<Link, bool>> = Mutex::new(BTreeMap::new());
    GUARDED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl HeadLookModifier3D {
    /// Call it after each turn. In the editor a head processes, and ends its own preview.
    pub(super) fn guard(&mut self, is_needed: bool) {
        static WATCH: Once = Once::new();
        if !is_needed || is_editor() {
            if let Some(link) = self.guarded.take() {
                guarded().remove(&link);
            }
            return;
        }
        if !WATCH.is_completed()
            && let Some(mut tree) = self.base().get_tree_or_null()
        {
            let callable = Callable::from_sync_fn("watch_heads", |_| watch());
            WATCH.call_once(|| _ = tree.connect("process_frame", &callable));
        }
        let link = self.guarded.unwrap_or_else(|| Link::of(&self.to_gd()));
        self.guarded = Some(link);
        guarded().insert(link, true);
    }
}

fn watch() {
    let has_stopped = |(&link, has_turned): (&Link, &mut bool)| (!take(has_turned)).then_some(link);
    let stopped = Vec::from_iter(guarded().iter_mut().filter_map(has_stopped));
    for link in stopped {
        match link.get::<HeadLookModifier3D>() {
            // It is paused, or waits for a tick.
            Some(head) if head.is_active() => {}
            Some(mut head) => head.bind_mut().rest(),
            None => _ = guarded().remove(&link),
        }
    }
}
