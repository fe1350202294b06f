//! Who stands where, and what each is doing.

use fastrand::Rng;
use rig_gltf::{ClipRole, Model};
use rig_math::{Transform, Vec3, ground, rotation};

use super::patch::{MEMBERS, Member, Patch};
use super::routine::Routine;

/// How many different poses a crowd holds at once.
const ROUTINES: usize = 64;
/// The least distance between neighbours, in metres.
const SPACING_M: f32 = 1.3;
/// Bodies face up to this far either side of +Z, so that it shows that heads do the looking.
const HEADING_SPREAD_DEG: f32 = 25.0;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// `count` characters on a disc round the origin, and the disc's radius in metres.
pub(super) fn patches(model: &Model, placement: Transform, count: usize) -> (Vec<Patch>, f32) {
    let mut rng = Rng::with_seed(1);
    // A sunflower's seeds: evenly spread at any count, with no rows.
    let size = placement.transform_vector(model.bounds().size());
    let spacing = SPACING_M.max(0.8 * size.z.abs());
    let distance =
        |index: usize| 0.56 * spacing * (index as f32 + 0.5 * index.min(1) as f32).sqrt();
    let place = |index: usize| {
        let bearing = (index as f64 * GOLDEN_ANGLE) % std::f64::consts::TAU;
        let heading = (HEADING_SPREAD_DEG * (2.0 * rng.f32() - 1.0)).to_radians();
        let (turn, scale) = (rotation::from_yaw(heading), 0.92 + 0.12 * rng.f32());
        let spot: Vec3 = ground::direction(bearing as f32) * distance(index);
        Transform {
            translation: spot + turn * placement.translation * scale,
            rotation: turn * placement.rotation,
            scale: placement.scale * scale,
        }
    };
    let mut bodies: Vec<_> = (0..count).map(place).collect();
    rng.shuffle(&mut bodies);
    let mut members: Vec<_> =
        bodies.into_iter().enumerate().map(|(number, body)| Member { body, number }).collect();
    sort_into_patches(&mut members);
    (members.chunks(MEMBERS).map(Patch::new).collect(), distance(count))
}

/// Halves the ground across its longer side, again and again, so that each patch is about square.
fn sort_into_patches(members: &mut [Member]) {
    if members.len() <= MEMBERS {
        return;
    }
    let spots = members.iter().map(|member| member.body.translation);
    let (low, high) = spots
        .fold((Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN)), |(low, high), spot| {
            (low.inf(&spot), high.sup(&spot))
        });
    let (axis, half) = ((high - low).imax(), (members.len() / 2).next_multiple_of(MEMBERS));
    members.select_nth_unstable_by(half, |a, b| {
        a.body.translation[axis].total_cmp(&b.body.translation[axis])
    });
    let (first, second) = members.split_at_mut(half);
    sort_into_patches(first);
    sort_into_patches(second);
}

/// What a crowd of `count` is doing.
pub(super) fn routines(model: &Model, count: usize) -> Vec<Routine> {
    let mut rng = Rng::with_seed(2);
    let routine = |clip| Routine::new(clip, 10.0 * rng.f32(), 0.85 + 0.3 * rng.f32());
    repertoire(model).into_iter().cycle().take(count.min(ROUTINES)).map(routine).collect()
}

/// The clips that routines take in turn: mostly standing, with some cheering and some marking time.
fn repertoire(model: &Model) -> [Option<usize>; 6] {
    let idle = model.clip_for(ClipRole::Idle).or(model.clip_for(ClipRole::Walk));
    let named = |name| model.find_clip(name).ok().or(idle);
    [idle, named("win"), idle, model.clip_for(ClipRole::Walk).or(idle), idle, named("guard")]
}
