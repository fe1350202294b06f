//! Every weight and threshold of detection. A length is a share of the body's size, and a mass is a
//! share of its surface, unless a line says otherwise.

// Confidence.
pub(super) const SURE: f32 = 0.7; // Anything less is a guess.
pub(super) const GUESS: f32 = 0.5;
pub(super) const CLEAR: f32 = 0.3; // How far the best score must lead its rival's to be sure.

// Between joints that are named for the head.
pub(super) const PLAIN_NAME: f32 = 1.0; // Not `HeadGear` or `head_ctrl`.
pub(super) const ON_A_NECK: f32 = 0.5;
pub(super) const ON_A_HEAD: f32 = -1.2; // A mesh or a marker that hangs from another.
pub(super) const A_CONTROL: f32 = -0.4;
pub(super) const A_WHOLE_BODY: f32 = -1.5;
pub(super) const ON_A_LIMB: f32 = -3.0; // The head of an axe.
pub(super) const ADRIFT: f32 = -0.8; // It lies on its parent and carries nothing, as a mesh does.

// Between branches that may be a neck and a head. Height counts for names too.
pub(super) const HEIGHT: f32 = 0.6; // At the very top.
pub(super) const PAST_THE_ARMS: f32 = 0.8; // It goes on from the hips through the shoulders.
pub(super) const CALLED_A_NECK: f32 = 0.7;
pub(super) const HAS_A_FACE: f32 = 0.7; // Something on it is called an eye, a jaw or a face.
pub(super) const BULK: f32 = 0.6; // Times the root of its mass.
pub(super) const LEADS: f32 = 0.3; // A beast's end that points the usual way; less for the other.
pub(super) const TAPERS: f32 = -0.3; // As a tail does.
pub(super) const CALLED_OTHERWISE: f32 = -1.5;
pub(super) const TOO_SLIGHT: f32 = -2.0;
pub(super) const NO_BODY: f32 = -0.6; // Its only limbs are two points with no names.
pub(super) const ENOUGH: f32 = 0.3; // The least score of a head.

// Front against back. Each clue votes from -1 to 1, and is times its weight.
pub(super) const LEAN: f32 = 4.0; // The head is ahead of the limbs, as a beast's is.
pub(super) const FACE_PARTS: f32 = 3.0; // Eyes and a jaw are ahead, and a tail is behind.
pub(super) const TOES: f32 = 2.5;
pub(super) const SOLES: f32 = 2.5;
pub(super) const FLAT: f32 = 3.0; // Those two vote by this times the square of how far ahead they point.
pub(super) const PAWS: f32 = 0.25; // What is left of those two for a beast, whose feet point any way.
pub(super) const AIM: f32 = 1.5; // A control for the head floats where it looks.
pub(super) const BROW: f32 = 1.0; // A skull is ahead of its joint.
pub(super) const SIDES: f32 = 1.6; // What is called left is on the left.
pub(super) const STATED: f32 = 2.0; // The format says which way its characters face.
pub(super) const USUAL: f32 = 0.8; // Most face +Z.
pub(super) const DECIDED: f32 = 2.0; // The lead that is sure.
pub(super) const UPRIGHT: f32 = 0.2; // The sine of a lean that says nothing; twice it votes in full.
pub(super) const AHEAD: f32 = 0.025; // The length by which a part leads, to vote in full.
pub(super) const ANKLE: f32 = 0.15; // Feet are within this of the floor.

// Limbs.
pub(super) const TWINS: f32 = 0.06; // Unnamed twins' bones differ in length by less, as a share.
pub(super) const ABREAST: f32 = 0.25; // They start equally far from the body, to this share of their span.
pub(super) const SHORTEST_LIMB: f32 = 0.3; // As a share of the longest.
pub(super) const NECK_LENGTH: f32 = 0.8; // A pair within this many trunks past the arms is hair.

// Surfaces.
pub(super) const DETAIL: f32 = 0.12; // What moves less than this share of a skull is only a part of it.
pub(super) const LEAST_HEAD: f32 = 0.015;
pub(super) const NECK: f32 = 0.045; // A neck moves less than this mass, and a skull more.
pub(super) const SWELL: f32 = 2.0; // A skull is this many times its neck's mass.
pub(super) const TIP: f32 = 0.3; // What moves less than this share of a skull is beyond it.
pub(super) const ON_THE_SKULL: f32 = 1.4; // In the skull's radii, from its middle.

// Places.
pub(super) const APART: f32 = 0.02; // Nearer joints give no direction.
pub(super) const MIDWAY: f32 = 0.1; // How far a head or a foot is to one side, to be on that side.
pub(super) const NEAR: f32 = 0.3; // How far from the head a part of the face may be.
pub(super) const SKULL: f32 = 0.09; // From a head's joint to its crown, at least.

// Poses, in radians.
pub(super) const SAME_BONE: f32 = 0.25; // A bind pose keeps each bone to this share of its length.
pub(super) const SAME_POSE: f32 = 0.01;
pub(super) const MIRRORED: f32 = 0.03; // Limbs that differ by more are posed.
pub(super) const ON_AXIS: f32 = 0.1; // The farthest that a posed body's facing is rounded to an axis.
pub(super) const TWISTED: f32 = 0.25; // Parts that face further apart than this disagree.
pub(super) const IN_LINE: f32 = 0.5; // Legs that are this near the trunk's line, or the arms', stand.
pub(super) const LYING: f32 = 0.9; // How far from +Y a body must be for another axis to be up.
