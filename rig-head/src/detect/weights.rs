//! Every weight and threshold of detection. A length is a share of the body's size, a mass is a
//! share of its surface, and an angle is in radians, unless a line says otherwise.

// For a joint being the head, as log odds against there being none.
pub(super) const NAMED: f32 = 4.0; // It is named for the head, and moves some surface.
pub(super) const PLAIN_NAME: f32 = 5.0; // Not `HeadGear` or `head_ctrl`.
pub(super) const ON_A_HEAD: f32 = -7.5; // It hangs from a joint with both of those.
pub(super) const CALLED_OTHERWISE: f32 = -8.0; // A limb, a tail, a prop or a control.
pub(super) const CALLED_A_TORSO: f32 = -4.0; // Or by an unknown word, short of the arms.
pub(super) const ONLY_A_TORSO: f32 = -5.0; // And it is beside named limbs: a head would be named too.
pub(super) const RIGIFY: f32 = 4.5; // Blender's own human has `spine.006` for a head.
pub(super) const HAS_A_FACE: f32 = 2.0; // Something on it is called an eye, a jaw or a face.
pub(super) const NO_LIMBS: f32 = -5.0; // The skeleton has none.
pub(super) const CARRIES_LIMBS: f32 = -4.5; // All of them.
pub(super) const ONE_OF_A_PAIR: f32 = -2.5;
pub(super) const PAST_THE_ARMS: f32 = 3.0; // It goes on from the hips through the shoulders.
pub(super) const BESIDE_LIMBS: f32 = -2.0; // As a neck is.
pub(super) const FAR_ALONG: f32 = -1.0; // It is the third past the limbs, or later.
pub(super) const FORKS: f32 = 3.0; // Into eyes, ears, hair or a jaw.
pub(super) const PAST_A_FORK: f32 = -1.5;
pub(super) const UNDER_A_CROWN: f32 = 4.0; // With no surface to go by.
pub(super) const BARE_END: f32 = 1.0; // It has no child, and there is no surface to go by.
pub(super) const ADRIFT: f32 = -3.5; // It lies on its parent, as a mesh does.
pub(super) const GROUPS: f32 = 2.0; // Its child does, as one that only groups the face.
pub(super) const SWELLS: f32 = 2.0; // It moves more than the neck before it.
pub(super) const HIGH: f32 = 2.0; // It is `FAR_OUT` from the body's middle, along +Y
pub(super) const ABOVE_THE_LEGS: f32 = 1.5; // or from the ends of the limbs to their roots.
pub(super) const ASIDE: f32 = -5.0; // It is `FAR_ASIDE` from the plane between the limbs.
pub(super) const BULKY: f32 = 8.0; // It moves a `LARGE_HEAD`.
pub(super) const SLIGHT: f32 = -3.0; // Its branch moves nothing. This fades out at a `SMALL_HEAD`.
pub(super) const MOST_OF_IT: f32 = -5.0; // Its branch moves everything. This fades out at `MOST`.
pub(super) const DETAILED: f32 = 1.5; // It has more than its share of triangles.
pub(super) const SPRAWLS: f32 = -5.5; // Its branch is `STRAGGLING`.
pub(super) const OUTWARD: f32 = 2.5; // Its surface lies beyond it, seen from the body's middle.

// What those clues are measured by, and how far the best score must lead the next to be sure.
pub(super) const FAR_ASIDE: f32 = 0.2;
pub(super) const FAR_OUT: f32 = 0.5;
pub(super) const LARGE_HEAD: f32 = 0.25;
pub(super) const SMALL_HEAD: f32 = 0.03;
pub(super) const STRAGGLING: f32 = 2.0; // Times as wide for its mass as the whole body is.
pub(super) const NAME_LEADS: f32 = 0.0;
pub(super) const SHAPE_LEADS: f32 = 3.0;
pub(super) const ANOTHER_HEAD: f32 = 9.0; // A named joint far off that scores more casts doubt.
pub(super) const GUESS: f32 = 0.5; // The confidence of what is not sure.

// For a direction being the front, and not the back.
pub(super) const LEAN: f32 = 3.0; // The head is ahead of the limbs, as a beast's is.
pub(super) const FACE_PARTS: f32 = 2.0; // Eyes and a jaw are ahead of the head's joint.
pub(super) const FEATURES: f32 = 2.0; // The head's triangles crowd there.
pub(super) const BROW: f32 = 1.0; // A skull is ahead of its joint.
pub(super) const FRONT: f32 = 1.25; // The whole body's triangles crowd there.
pub(super) const TOES: f32 = 2.5;
pub(super) const SOLES: f32 = 2.0;
pub(super) const SHOES: f32 = 1.5; // The feet's triangles crowd there.
pub(super) const SIDES: f32 = 2.2; // What is called left is on the left.
pub(super) const STATED: f32 = 2.5; // The format says which way its characters face.
pub(super) const USUAL: f32 = 0.5; // Most face +Z.

// What those clues are measured by, and the lead that is sure.
pub(super) const ON_A_FACE: f32 = 0.3; // How far off centre triangles crowd to count in full, in a head's radii,
pub(super) const ON_A_BODY: f32 = 0.1; // and in those of feet or a body.
pub(super) const AHEAD: f32 = 0.025; // How far a part leads to count in full.
pub(super) const UPRIGHT: f32 = 0.2; // The sine of a lean that says nothing; twice it counts in full.
pub(super) const FLAT: f32 = 0.58; // The cosine at which a foot points ahead in full.
pub(super) const PAWS: f32 = 0.25; // What is left of the feet's clues for a beast, whose feet point any way.
pub(super) const ANKLE: f32 = 0.15; // Feet are within this share of the head's height from the floor.
pub(super) const SIDED_JOINTS: f32 = 2.0; // So many that are called left or right count in full.
pub(super) const DECIDED: f32 = 2.0;
pub(super) const NO_FRONT: f32 = 0.15; // A body whose shape leads by less is alike before and behind,
pub(super) const DECIDED_UNSEEN: f32 = 3.0; // and needs this lead: more than names that may be swapped.

// Names.
pub(super) const TAG: f32 = 0.667; // A word in a greater share of the names says nothing,
pub(super) const FEW_NAMES: usize = 4; // if that is more than so many.
pub(super) const LONGEST_WORD: usize = 32; // In bytes: how far in a word may be split in two.

// Limbs.
pub(super) const NAMED_TWINS: f32 = 2.0; // Left and right in names outweigh any difference in length.
pub(super) const TWINS: f32 = 0.06; // Unnamed twins' bones differ in length by less, as a share.
pub(super) const ABREAST: f32 = 0.25; // They start equally far from the body, to this share of their span.
pub(super) const LOPSIDED: f32 = 0.3; // Neither moves less than this share of what the other does.
pub(super) const SLENDER: f32 = 0.4; // A branch with pairs longer than this share of itself is a body.
pub(super) const STUB: f32 = 0.1; // The length of a limb with no bone or surface, as a share of its offset.
pub(super) const SHORTEST_LIMB: f32 = 0.3; // As a share of the longest.
pub(super) const NECK_LENGTH: f32 = 0.8; // A pair within this many trunks past the arms is hair.
pub(super) const FORELEG: f32 = 0.5; // An arm that hangs this share of a leg may be stood on.
pub(super) const SHORT_LEG: f32 = 0.3; // A shorter one, in trunks, does not tell which way is up.
pub(super) const BRANCHES: usize = 32; // So many of a joint's children are compared,
pub(super) const BONES: usize = 8; // by so many bones, so the work is linear.
pub(super) const PAIRS: usize = 8; // So many of those nearest the head give the facing.

// Surfaces.
pub(super) const MOST: f32 = 0.5; // Of any whole.
pub(super) const ALONE: f32 = 0.9; // A joint with more of a vertex's weight carries it alone.
pub(super) const MERE_PART: f32 = 0.12; // What moves less than this share of a skull is only a part of it.
pub(super) const NECK: f32 = 0.045; // A neck that moves more has the skull on it.
pub(super) const ON_THE_SKULL: f32 = 1.4; // In the skull's radii from its middle: where a face's parts are,
pub(super) const IN_THE_SKULL: f32 = 0.9; // and where anything at all is one of them,
pub(super) const AROUND_A_SKULL: f32 = 1.1; // if its own radius is less than this.
pub(super) const ALL_BODY: f32 = 0.75; // A head that carries more has the body hanging from it,
pub(super) const LARGE_BRANCH: f32 = 0.3; // in each branch of this mass or length
pub(super) const TRAILS: f32 = 0.5; // that lies this far behind and below, as a share of its distance.

// Places.
pub(super) const SAME_PLACE: f32 = 0.001;
pub(super) const APART: f32 = 0.02; // Nearer joints give no direction.
pub(super) const MIDWAY: f32 = 0.1; // How far a head may be from the plane between two limbs.
pub(super) const NEAR: f32 = 0.3; // How far from the head a part of the face may be.
pub(super) const AWAY: f32 = 0.5; // A body further from the origin was not animated about it.
pub(super) const SKULL: f32 = 0.09; // From a head's joint to its crown, at least;
pub(super) const OVER_A_NECK: f32 = 1.6; // or so many times the bone before it.
pub(super) const HIGHEST_EYES: f32 = 0.15; // How far above or ahead of the head's joint eyes are put, at most,
pub(super) const EYES_AHEAD: f32 = 0.5; // and how far ahead at least, as a share of their height.

// Directions and poses.
pub(super) const STEEP: f32 = 0.7; // The cosine to up of a line that is more upright than level,
pub(super) const PLUMB: f32 = 0.999; // and of one that gives no level direction.
pub(super) const IN_LINE: f32 = 0.5; // Legs that are this near the trunk's line, or the arms', stand.
pub(super) const LYING: f32 = 0.9; // A trunk or a leg this far from another line lies across it.
pub(super) const SAME_BONE: f32 = 0.25; // A bind pose keeps each bone to this share of its length.
pub(super) const SAME_POSE: f32 = 0.01;
pub(super) const MIRRORED: f32 = 0.03; // Limbs that differ by more are posed,
pub(super) const POSED_BONES: usize = 3; // over so many of their joints.
pub(super) const GLANCE: f32 = 0.5; // The farthest that a posed head is taken to be turned.
pub(super) const ROUNDING: f32 = 0.005; // Any facing is rounded this far to an axis,
pub(super) const ON_AXIS: f32 = 0.1; // and a posed body's this far.
pub(super) const TWISTED: f32 = 0.25; // Parts that face further apart disagree,
pub(super) const WIDEST_TWIST: f32 = 0.9; // and one this far from the chest says nothing.

/// The sum of each weight times its clue, which counts from -1 to 1, or not at all if it is not a number.
pub(super) fn weigh(clues: &[(f32, f32)]) -> f32 {
    clues.iter().map(|&(weight, clue)| weight * vote(clue)).sum()
}

pub(super) fn vote(clue: f32) -> f32 {
    if clue.is_nan() { 0.0 } else { rig_math::scalar::clamp(clue, -1.0, 1.0) }
}
