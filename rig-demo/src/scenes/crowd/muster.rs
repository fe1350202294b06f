//! Who stands where, and what each is doing.

use fastrand::Rng;
use rig_gltf::{ClipRole, Model};
use rig_math::{Transform, Vec3, ground, rotation};

use super::troupe::{Routine, Troupe};

/// About how many different poses a crowd holds at once.
const TROUPES: usize = 64;
/// The crowd solver takes up to this many heads at a time.
const LANES: usize = 16;
/// The least distance between neighbours, in metres.
const SPACING_M: f32 = 1.3;
/// Bodies face up to this far either side of +Z, so that it shows that heads do the looking.
const HEADING_SPREAD_DEG: f32 = 25.0;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// `count` characters on a disc round the origin, and the disc's radius in metres.
pub(super) fn muster(model: &Model, placement: Transform, count: usize) -> (Vec<Troupe>, f32) {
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

    let clips = repertoire(model);
    let members = count.div_ceil(TROUPES).next_multiple_of(if count < 200 { 1 } else { LANES });
    let troupes = bodies.chunks(members.max(1)).enumerate().map(|(index, bodies)| {
        let clip = clips[index % clips.len()];
        let routine = Routine { clip, offset_s: 10.0 * rng.f32(), rate: 0.85 + 0.3 * rng.f32() };
        Troupe::new(routine, bodies.to_vec(), (index * members) as u32)
    });
    (troupes.collect(), distance(count))
}

/// The clips that troupes take in turn: mostly standing, with some cheering and some marking time.
fn repertoire(model: &Model) -> [Option<usize>; 6] {
    let idle = model.clip_for(ClipRole::Idle).or(model.clip_for(ClipRole::Walk));
    let named = |name| model.find_clip(name).ok().or(idle);
    [idle, named("win"), idle, model.clip_for(ClipRole::Walk).or(idle), idle, named("guard")]
}
