//! Every weight and threshold of detection. A length is a share of the body's size, a mass is a
//! share of its surface, and an angle is in radians, unless a line says otherwise.

// For a joint being the head, as log odds against there being none.
pub(super) const NAMED: f32 = 6.5; // It is named for the head, and moves some surface.
pub(super) const PLAIN_NAME: f32 = 5.5; // Not `HeadGear` or `head_ctrl`.
pub(super) const ON_A_HEAD: f32 = -10.0; // It hangs from a joint with both of those.
pub(super) const CALLED_OTHERWISE: f32 = -9.0; // A limb, a tail, a prop or a control.
pub(super) const CALLED_A_TORSO: f32 = -6.0; // Or by an unknown word, short of the arms.
pub(super) const RIGIFY: f32 = 6.0; // Blender's own human has `spine.006` for a head, which is no torso.
pub(super) const NO_LIMBS: f32 = -3.5; // The skeleton has none.
pub(super) const ONE_OF_A_PAIR: f32 = -3.5;
pub(super) const PAST_THE_ARMS: f32 = 3.5; // It goes on from the hips through the shoulders.
pub(super) const ENDS_A_NECK: f32 = 1.0; // It stops, forks or bears a crown's marker,
pub(super) const PAST_THAT: f32 = -2.0; // or a joint before it does.
pub(super) const SWELLS: f32 = 2.0; // It moves more than the neck before it.
pub(super) const BESIDE_LIMBS: f32 = -2.0; // There is no such neck: its parent carries limbs.
pub(super) const HIGH: f32 = 3.0; // It is `FAR_OUT` above the body's middle.
pub(super) const ASIDE: f32 = -4.0; // It is `FAR_ASIDE`.
pub(super) const BULKY: f32 = 6.5; // It moves a `LARGE_HEAD`.
pub(super) const SLIGHT: f32 = -4.0; // Its branch moves nothing. This fades out at a `SMALL_HEAD`.
pub(super) const MOST_OF_IT: f32 = -3.0; // Its branch moves everything. This fades out at `MOST`.
pub(super) const SPRAWLS: f32 = -2.5; // Its branch is `STRAGGLING`.
pub(super) const FLAT_OR_LONG: f32 = -4.0; // Its flesh is a sheet or a rod, and no ball.
pub(super) const DETAILED: f32 = 4.0; // That has more than its share of the triangles.
pub(super) const OUTWARD: f32 = 0.5; // Its surface lies beyond it, seen from the body's middle.

// For a direction being the front, and not the back.
pub(super) const LEAN: f32 = 3.0; // The head is ahead of the limbs, as a beast's is.
pub(super) const FACE_PARTS: f32 = 2.0; // Eyes and a jaw are ahead of the head's joint.
pub(super) const FEATURES: f32 = 2.5; // The head's triangles crowd there.
pub(super) const BROW: f32 = 1.0; // A skull is ahead of its joint.
pub(super) const TOES: f32 = 2.5;
pub(super) const SOLES: f32 = 1.5;
pub(super) const SHINS: f32 = 2.0; // The foot of a leg's surface `JUTS` that way,
pub(super) const CHIN: f32 = 1.5; // and so does the head's.
pub(super) const FRONT: f32 = 2.0; // The whole body's triangles crowd there.
pub(super) const SIDES: f32 = 2.2; // What is called left is on the left.
pub(super) const STATED: f32 = 2.5; // The format says which way its characters face.
pub(super) const USUAL: f32 = 0.5; // Most face +Z.

// Confidence.
pub(super) const NAME_LEADS: f32 = 5.0; // How far a named head must lead every other joint to be sure,
pub(super) const SHAPE_LEADS: f32 = 5.5; // one with no name,
pub(super) const DECIDED: f32 = 2.0; // and the front must lead the back.
pub(super) const FAINT: f32 = 0.05; // A lesser vote for the back is only rounding.
pub(super) const TWISTED: f32 = 0.3; // A chest and hips that face further apart leave a doubt.
pub(super) const GUESS: f32 = 0.5; // The confidence of what is not sure.
pub(super) const SUGGESTIONS: usize = 5; // How many joints an error suggests.

// Names.
pub(super) const TAG: f32 = 0.667; // A word in a greater share of the names says nothing,
pub(super) const FEW_NAMES: usize = 4; // if that is more than so many.
pub(super) const LONGEST_WORD: usize = 32; // In bytes: how far in a word may be split in two.

// Limbs.
pub(super) const TWINS: f32 = 0.06; // Unnamed twins' bones differ in length by less, as a share.
pub(super) const STUB: f32 = 0.1; // The length of a limb with no bone or surface, as a share of its offset.
pub(super) const SHORTEST_LIMB: f32 = 0.3; // As a share of the longest; or of the trunk, for a leg that is stood on.
pub(super) const FORELEG: f32 = 0.5; // An arm that hangs as a leg does, to this share of it, is stood on.
pub(super) const ANKLE: f32 = 0.15; // Feet are within this share of the head's height from the floor.
pub(super) const BRANCHES: usize = 32; // So many of a joint's children are compared,
pub(super) const BONES: usize = 8; // by so many bones, so the work is linear.

// Surfaces.
pub(super) const MOST: f32 = 0.5; // Of any whole.
pub(super) const ALONE: f32 = 0.9; // A joint with more of a vertex's weight carries it alone.
pub(super) const LARGE_HEAD: f32 = 0.25;
pub(super) const SMALL_HEAD: f32 = 0.03; // A neck that moves less has no skull on it.
pub(super) const MERE_PART: f32 = 0.12; // What moves less than this share of a skull is only a part of it.
pub(super) const STRAGGLING: f32 = 2.0; // Times as wide for its mass as the whole body is.
pub(super) const CROWDED: f32 = 0.3; // How far off centre, in radii, triangles crowd to count in full.
pub(super) const FRONTED: f32 = 0.1; // The same, for a whole body's.
pub(super) const JUTS: f32 = 0.1; // The share of its spread by which a surface slants, to count in full.
pub(super) const ON_A_SKULL: f32 = 1.4; // In the skull's radii from its middle: where a face's parts are,
pub(super) const IN_THE_SKULL: f32 = 0.9; // and where anything at all is one of them,
pub(super) const AROUND_A_SKULL: f32 = 1.1; // if its own radius is less than this.
pub(super) const ALL_BODY: f32 = 0.75; // A head that carries more has the body hanging from it,
pub(super) const TRAILS: f32 = 0.5; // in each large branch this far behind and below, as a share of its distance.

// Places.
pub(super) const SAME_PLACE: f32 = 0.001;
pub(super) const APART: f32 = 0.02; // Nearer joints give no direction.
pub(super) const FAR_ASIDE: f32 = 0.2; // From the plane between two limbs: no head is further.
pub(super) const NEAR: f32 = 0.3; // How far from the head a part of the face may be.
pub(super) const FAR_OUT: f32 = 0.5; // From a body's middle, or from the origin that it was animated about.
pub(super) const SKULL: f32 = 0.09; // From a head's joint to its crown, at least.
pub(super) const HIGHEST_EYES: f32 = 0.15; // How far above or ahead of the head's joint eyes are put, at most,
pub(super) const EYES_AHEAD: f32 = 0.5; // and how far ahead at least, as a share of their height.

// Directions and poses.
pub(super) const PLUMB: f32 = 0.999; // The cosine between an axis and a line that lies along it.
pub(super) const UPRIGHT: f32 = 0.2; // The sine of a lean that says nothing; twice it counts in full.
pub(super) const FLAT: f32 = 0.58; // The cosine at which a foot points ahead in full.
pub(super) const IN_LINE: f32 = 0.5; // Two lines that are this near go the same way,
pub(super) const LYING: f32 = 0.9; // and one this far from another lies across it.
pub(super) const SAME_BONE: f32 = 0.25; // A bind pose keeps each bone to this share of its length.
pub(super) const SQUARE: f32 = 0.03; // A chest's own axis lies this near the line across its arms.
pub(super) const ROUNDING: f32 = 0.005; // Any facing is rounded this far to an axis,
pub(super) const ON_AXIS: f32 = 0.15; // and a posed body's this far.

/// The sum of each weight times its clue, which counts from -1 to 1, or not at all if it is not a number.
pub(super) fn weigh(clues: &[(f32, f32)]) -> f32 {
    clues.iter().map(|&(weight, clue)| weight * vote(clue)).sum()
}

pub(super) fn vote(clue: f32) -> f32 {
    if clue.is_nan() { 0.0 } else { rig_math::scalar::clamp(clue, -1.0, 1.0) }
}
