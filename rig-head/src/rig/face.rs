//! How a face's eyes and lids move, as its author set them up.

use rig_math::scalar;

/// What moves a character's eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum EyeDrive {
    /// The eye joints turn.
    Bones,
    /// The look [`Expression`]s play, and no joint turns.
    Expressions,
}

/// How far an eye goes in one direction: in proportion to the gaze's angle, up to a limit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct EyeRange {
    /// The angle of the gaze from the face at which the eye stops, in radians.
    pub input: f32,
    /// How far it has gone by then: radians for a bone, and a weight for an expression.
    pub output: f32,
}

impl EyeRange {
    /// A range that gives `output` at a gaze of `input` radians and beyond.
    #[must_use]
    pub fn new(input: f32, output: f32) -> Self {
        Self { input, output }
    }
}

/// How the eyes follow the gaze, as VRM's `lookAt` describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct LookAt {
    /// What moves them.
    pub drive: EyeDrive,
    /// Toward the nose. Expressions do not use it.
    pub inner: EyeRange,
    /// Away from the nose; for expressions, to either side.
    pub outer: EyeRange,
    /// Upward.
    pub up: EyeRange,
    /// Downward.
    pub down: EyeRange,
}

impl LookAt {
    /// Eyes with these four ranges.
    #[must_use]
    pub fn new(
        drive: EyeDrive,
        inner: EyeRange,
        outer: EyeRange,
        up: EyeRange,
        down: EyeRange,
    ) -> Self {
        Self { drive, inner, outer, up, down }
    }

    /// Of its weakest range: the part of a gaze that is seen, up to 1, and the gaze at which it stops.
    pub(crate) fn gain_and_stop(self) -> [f32; 2] {
        /// A look expression at its full weight is taken for this turn of the eye, 30°.
        const FULL_LOOK: f32 = core::f32::consts::FRAC_PI_6;
        let (inner, turn) = match self.drive {
            EyeDrive::Bones => (self.inner, 1.0),
            EyeDrive::Expressions => (self.outer, FULL_LOOK),
        };
        [inner, self.outer, self.up, self.down].iter().fold([1.0, f32::MAX], |[gain, stop], it| {
            let own = turn * it.output / scalar::max(it.input, 1e-3);
            [scalar::min(gain, own), scalar::min(stop, it.input)]
        })
    }

    pub(crate) fn is_sound(&self) -> bool {
        let ranges = [self.inner, self.outer, self.up, self.down];
        ranges.iter().flat_map(|range| [range.input, range.output]).all(|x| (0.0..1e6).contains(&x))
    }
}

/// Something that the lids or the eyes do. Left and right are the character's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Expression {
    /// Both eyes close.
    #[default]
    Blink,
    /// The left eye closes.
    BlinkLeft,
    /// The right eye closes.
    BlinkRight,
    /// The eyes look up.
    LookUp,
    /// The eyes look down.
    LookDown,
    /// The eyes look left.
    LookLeft,
    /// The eyes look right.
    LookRight,
}

impl Expression {
    /// Whether it closes an eye.
    #[must_use]
    pub fn is_blink(self) -> bool {
        matches!(self, Self::Blink | Self::BlinkLeft | Self::BlinkRight)
    }

    /// Whether it looks up or down, which moves the lids too.
    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::LookUp | Self::LookDown)
    }
}

/// A morph target that plays a part in an [`Expression`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Morph {
    /// What it does.
    pub expression: Expression,
    /// The node that holds its mesh.
    pub node: usize,
    /// Its place among that mesh's morph targets.
    pub target: usize,
    /// Its weight when the expression is full, from 0 to 1.
    pub weight: f32,
    /// Whether the expression is all or nothing, switching at a half.
    pub is_binary: bool,
}

impl Morph {
    /// A target that follows the expression smoothly, up to a weight of 1.
    #[must_use]
    pub fn new(expression: Expression, node: usize, target: usize) -> Self {
        Self { expression, node, target, weight: 1.0, is_binary: false }
    }

    pub(crate) fn is_sound(&self) -> bool {
        (0.0..=1.0).contains(&self.weight)
    }
}

/// How an expression that the game plays holds back blinks or looks, as VRM describes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Damping {
    /// It leaves them alone.
    #[default]
    None,
    /// They fade out as it fades in.
    Blend,
    /// They stop as soon as it shows at all.
    Block,
}

/// An expression that holds back the morph targets that blink or look, such as a smile that shuts
/// the eyes. How far it is playing is read from one of its own morph targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Veto {
    /// The node that holds that target's mesh.
    pub node: usize,
    /// Its place among that mesh's morph targets.
    pub target: usize,
    /// Its weight when the expression is full: above 0, and up to 1.
    pub weight: f32,
    /// What it does to blinks: VRM's `overrideBlink`.
    pub blink: Damping,
    /// What it does to looks: VRM's `overrideLookAt`.
    pub look: Damping,
}

impl Veto {
    /// An expression that is full when its morph target has a weight of 1.
    #[must_use]
    pub fn new(node: usize, target: usize, blink: Damping, look: Damping) -> Self {
        Self { node, target, weight: 1.0, blink, look }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.weight > 0.0 && self.weight <= 1.0
    }
}
