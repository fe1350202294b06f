//! The built-in character: a martial artist 1.8 m tall who stands on the origin and faces +Z.
//!
//! | Clips | Kind |
//! |---|---|
//! | `idle`, `walk` | Upright loops |
//! | `guard`, `step`, `tumble`, `win` | Loops for a fight |
//! | `jump`, `punch`, `uppercut`, `throw`, `hit` | Played once, ending on guard |
//! | `down` | Played once, ending flat on the ground |

mod body;
mod bones;
mod clips;
mod export;
mod glb;
mod stance;

pub use export::to_glb;
use rig_gltf::{Material, Model, Part, Skin};
use rig_head::Face;
use rig_math::{Mat4, Transform, rotation};

use crate::shapes::Shapes;

/// The speed at which `walk` keeps its feet from sliding, in metres a second.
pub const WALK_SPEED: f32 = 1.2;
/// When `punch` connects, in seconds.
pub const PUNCH_CONTACT_S: f32 = 0.12;
/// When `uppercut` connects, in seconds.
pub const UPPERCUT_CONTACT_S: f32 = 0.2;

/// How far above the middle of the eye the edge of an open lid is, and how far it falls to shut.
const LID_OPEN_DEG: f32 = 29.0;
const LID_TRAVEL_DEG: f32 = 80.0;
const EYE_RADIUS: f32 = 0.042;

const CLOTHES: usize = 0;
const FLESH: usize = 1;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    Crowd,
}

/// The character.
pub fn build() -> Model {
    model(Detail::Full)
}

/// The same skeleton and clips under a mesh of a few hundred triangles, for crowds.
pub fn build_low_poly() -> Model {
    model(Detail::Crowd)
}

/// The material of the clothes, if `model` is the built-in character.
pub fn clothes(model: &Model) -> Option<usize> {
    (model.skeleton == bones::skeleton()).then_some(CLOTHES)
}

/// Sets the lids in a pose of the character. They also lift for eyes that look up.
pub fn pose_lids(face: Face, pose: &mut [Transform]) {
    let lift = 0.7 * face.pitch().max(0.0) * (1.0 - face.blink());
    let fall = LID_TRAVEL_DEG.to_radians() * face.lids() - lift;
    for half in bones::HALVES {
        pose[half.lid].rotation = rotation::from_yaw_pitch_roll(0.0, fall, 0.0);
    }
}

fn model(detail: Detail) -> Model {
    let shapes = body::build(detail);
    let joints: Vec<_> = (0..bones::COUNT).collect();
    let mut skin = Skin::default();
    skin.inverse_bind =
        joints.iter().map(|&j| Mat4::new_translation(&-bones::position(j))).collect();
    skin.joints.clone_from(&joints);
    let mut model = Model::default();
    model.skeleton = bones::skeleton();
    model.scene = joints;
    model.clips = clips::build();
    model.parts = vec![part(&shapes, CLOTHES), part(&shapes, FLESH)];
    model.skins = vec![skin];
    model.materials = vec![Material::default(); 2];
    model
}

/// The triangles of one material: the clothes are those that take the tint.
fn part(shapes: &Shapes, material: usize) -> Part {
    let mut part = Part::default();
    (part.node, part.skin, part.material) = (bones::HIPS, Some(0), material);
    let mut renumbered = vec![None; shapes.vertices.len()];
    for (old, vertex) in shapes.vertices.iter().enumerate() {
        if (vertex.tint > 0.0) == (material == CLOTHES) {
            renumbered[old] = Some(part.positions.len() as u32);
            part.positions.push(vertex.position);
            part.normals.push(vertex.normal);
            part.uvs.push(vertex.uv);
            part.colors.push(vertex.color);
            part.joints.push(vertex.joints);
            part.weights.push(vertex.weights);
        }
    }
    part.indices = shapes.indices.iter().filter_map(|&old| renumbered[old as usize]).collect();
    part
}
