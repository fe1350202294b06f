//! Making a shot of a camera that was animated elsewhere.

use alloc::{string::String, vec::Vec};

use rig_anim::Ease;
use rig_math::{View, rotation, scalar, vector};

use super::{KeySpace, Shot, ShotKey, library::LONGEST};

/// How far the keys may stray from the track, in metres and radians: 3 mm and 0.03°.
const TOLERANCE: [f32; 2] = [3e-3, 5e-4];
/// How often the time between two views may be halved to keep within that.
const MOST_HALVINGS: u8 = 8;

/// A view of the track, and the key that shows it.
#[derive(Clone, Copy)]
struct Sample {
    view: View,
    key: ShotKey,
}

impl Shot {
    /// A shot that plays these views, each at its time in seconds, with enough keys to keep within
    /// 3 mm and 0.03° of them. Two views with one time make a cut.
    ///
    /// They are of an attacker who starts on the origin and faces +X, with the usual camera toward
    /// +Z. The shot cuts in, is [`fixed`](Self::fixed) there, and neither scales nor backs away.
    #[must_use]
    pub fn from_views(
        name: impl Into<String>,
        views: impl IntoIterator<Item = (f32, View)>,
    ) -> Self {
        let mut samples = Vec::new();
        for (time_s, view) in views {
            extend(&mut samples, time_s, view, MOST_HALVINGS);
            if time_s > LONGEST {
                // A library will refuse it for this key, however many more there are.
                break;
            }
        }
        let mut keys = Vec::new();
        for run in samples.chunk_by(|a, b| a.key.time_s < b.key.time_s) {
            keys.push(run[0].key);
            thin(run, &mut keys);
        }
        Self { blend_in_s: 0.0, fixed: true, min_aspect: 0.0, ..Self::new(name, keys) }
    }
}

/// Adds a view, after as many on the straight way to it as keys, which swing, need to keep to that.
fn extend(samples: &mut Vec<Sample>, time_s: f32, view: View, halvings: u8) {
    let last = samples.last().copied();
    // Each focus is the point in sight that is nearest the default one, at the attacker's waist.
    let mut like = ShotKey::at(time_s).with_ease(Ease::Linear);
    if let Some(Sample { key, .. }) = last {
        (like.yaw_deg, like.roll_deg) = (key.yaw_deg, key.roll_deg);
    }
    let key = KeySpace::WORLD.key_showing(&like, &view);
    if let Some(last) = last.filter(|_| halvings > 0) {
        let (middle_s, middle) = (0.5 * (last.key.time_s + time_s), halfway(&last.view, &view));
        let is_between = last.key.time_s < middle_s && middle_s < time_s;
        if is_between && error(&last.key, &key, middle_s, &middle) > 0.5 {
            extend(samples, middle_s, middle, halvings - 1);
            return extend(samples, time_s, view, halvings - 1);
        }
    }
    samples.push(Sample { view, key });
}

/// Adds the keys that `run` needs after its first, by splitting it where it is worst served.
fn thin(run: &[Sample], keys: &mut Vec<ShotKey>) {
    let [first, inner @ .., last] = run else { return };
    let errors = inner.iter().map(|at| error(&first.key, &last.key, at.key.time_s, &at.view));
    match (1..).zip(errors).max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((worst, error)) if error > 1.0 => {
            // Keeping off the ends bounds the depth, and so the time, whatever the track.
            let margin = run.len() / 16;
            let split = usize::clamp(worst, margin, run.len() - 1 - margin);
            thin(&run[..=split], keys);
            thin(&run[split..], keys);
        }
        _ => keys.push(last.key),
    }
}

fn halfway(a: &View, b: &View) -> View {
    View::new(0.5 * (a.eye + b.eye), rotation::nlerp(a.rotation, b.rotation, 0.5))
        .with_fov_y(0.5 * (a.fov_y + b.fov_y))
}

/// How far the camera between two keys is from `view` at `time_s`, in tolerances.
fn error(from: &ShotKey, to: &ShotKey, time_s: f32, view: &View) -> f32 {
    let t = (time_s - from.time_s) / (to.time_s - from.time_s);
    let shown = KeySpace::WORLD.boom(from).toward(&KeySpace::WORLD.boom(to), t).view();
    let turn = rotation::angle_between(shown.rotation, view.rotation);
    let radians = scalar::max(turn, (shown.fov_y - view.fov_y).abs());
    scalar::max(vector::length(shown.eye - view.eye) / TOLERANCE[0], radians / TOLERANCE[1])
}
