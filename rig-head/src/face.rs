use rig_math::scalar;

use crate::aim::{Angles, Limits, ranged};
use crate::rig::EyeMap;
use crate::{Damping, Expression, EyeDrive, EyeRange, HeadConfig, HeadRig, Morph};

/// How much the lids close for each radian that the eyes look down: 0.3 at 20°.
const DROOP: f32 = 0.86;
/// They stay short of the half at which an all-or-nothing blink shuts.
const MOST_DROOP: f32 = 0.4;

/// What the eyes and the lids are doing, for a face of joints, morph targets or textures.
///
/// ```
/// # use rig_head::*;
/// # let pose = [Transform::IDENTITY];
/// let rig = HeadRig::builder([RigJoint::new(0, Role::Head, pose[0])])
///     .morph(Morph::new(Expression::LookLeft, 7, 0))
///     .build()?;
/// let aside = Target::direction([1.0, 0.0, -0.2]); // Further round than the neck goes.
/// let turn = Head::new(0).step(&HeadConfig::default(), &rig, &pose, Transform::IDENTITY, aside, 0.0);
/// for (morph, weight) in turn.face().morph_weights(&rig) {
///     assert!(morph.node == 7 && weight > 0.4);
/// }
/// # Ok::<(), RigError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// From the face, before an author's ranges.
    pub(crate) gaze: Angles<f32>,
    pub(crate) limits: Limits,
    pub(crate) blink: f32,
}

impl Default for Face {
    /// Open eyes that look straight ahead.
    fn default() -> Self {
        Self { gaze: Angles::default(), limits: Limits::FIELD_OF_VIEW, blink: 0.0 }
    }
}

impl Face {
    pub(crate) fn new(config: &HeadConfig, gaze: Angles<f32>) -> Self {
        Self { gaze, limits: config.eye_limits, blink: 0.0 }
    }

    /// How far the line of sight is to the character's left of the face, in radians. For a rig
    /// with a [`LookAt`](crate::LookAt) it is what goes into the ranges.
    #[must_use]
    pub fn yaw(&self) -> f32 {
        self.gaze.yaw
    }

    /// How far the line of sight is above the face, in radians.
    #[must_use]
    pub fn pitch(&self) -> f32 {
        self.gaze.pitch
    }

    /// The yaw and pitch to draw the left eye with, and then the right. They are the line of
    /// sight's, unless the rig's [`LookAt`](crate::LookAt) gives its eye bones ranges.
    #[must_use]
    pub fn eye_angles(&self, rig: &HeadRig) -> [[f32; 2]; 2] {
        let ranges = rig.look_at().filter(|look_at| look_at.drive == EyeDrive::Bones);
        [true, false].map(|is_left| {
            let map = ranges.map(|look_at| EyeMap::new(look_at, is_left));
            let angles = map.map_or(self.gaze, |map| self.gaze.through(&map));
            [angles.yaw, angles.pitch]
        })
    }

    /// The blink alone, from 0 for open to 1 for shut.
    #[must_use]
    pub fn blink(&self) -> f32 {
        self.blink
    }

    /// How far the upper lids are down, from 0 to 1: they blink, and follow eyes that look down.
    #[must_use]
    pub fn lids(&self) -> f32 {
        let down = -self.limits.clamp(self.gaze).pitch;
        scalar::lerp(scalar::clamp(down * DROOP, 0.0, MOST_DROOP), 1.0, self.blink)
    }

    /// The weight of an expression, from 0 to 1.
    ///
    /// A look is full at the eyes' limit, unless the rig's [`LookAt`](crate::LookAt) gives its
    /// expressions ranges. A blink is [`lids`](Self::lids), or [`blink`](Self::blink) alone where
    /// look morphs play, since those move the lids too.
    #[must_use]
    pub fn weight(&self, rig: &HeadRig, expression: Expression) -> f32 {
        let [side, up, down] = match rig.look_at() {
            Some(it) if it.drive == EyeDrive::Expressions => [it.outer, it.up, it.down],
            _ => [self.limits.side, self.limits.up, self.limits.down]
                .map(|at| EyeRange::new(at, 1.0)),
        };
        let weight = match expression {
            Expression::LookLeft => ranged(self.gaze.yaw, side),
            Expression::LookRight => ranged(-self.gaze.yaw, side),
            Expression::LookUp => ranged(self.gaze.pitch, up),
            Expression::LookDown => ranged(-self.gaze.pitch, down),
            _ if rig.layout.looks_by_morphs || rig.layout.droops_by_morphs => self.blink,
            _ => self.lids(),
        };
        scalar::min(weight, 1.0)
    }

    /// The weight to give each of the rig's [`morphs`](HeadRig::morphs). A target that plays in
    /// several expressions comes once, with their sum.
    ///
    /// Nothing is done twice: where joints turn the eyes, morphs only take the lids up and down with
    /// them, and single eyes do not blink where there is a morph for both. A
    /// [`HeadDriver`](crate::HeadDriver) also allows for the expressions that the game plays.
    pub fn morph_weights(self, rig: &HeadRig) -> impl Iterator<Item = (Morph, f32)> + '_ {
        let (morphs, part) = (rig.morphs(), self.parts(rig, &|_, _| 0.0));
        morphs.iter().enumerate().filter_map(move |(place, morph)| {
            let same = |other: &&Morph| (other.node, other.target) == (morph.node, morph.target);
            let sum = || morphs[place..].iter().filter(same).map(part).sum();
            (!morphs[..place].iter().any(|other| same(&other)))
                .then(|| (*morph, scalar::min(sum(), 1.0)))
        })
    }

    /// Gives each morph's part in its target's weight, beside the game's own weights, which `theirs`
    /// gives for a node and a target.
    pub(crate) fn parts<'a>(
        self,
        rig: &'a HeadRig,
        theirs: &dyn Fn(usize, usize) -> f32,
    ) -> impl Fn(&Morph) -> f32 + Copy + use<'a> {
        let on = |node, target| {
            rig.morphs().iter().filter(move |it| (it.node, it.target) == (node, target))
        };
        let mut left = [1.0; 2];
        for veto in rig.vetoes() {
            let ours = on(veto.node, veto.target).map(|it| self.part(rig, it, 1.0)).sum();
            let playing = scalar::max(theirs(veto.node, veto.target), ours) / veto.weight;
            for (left, damping) in left.iter_mut().zip([veto.blink, veto.look]) {
                *left -= match damping {
                    Damping::None => 0.0,
                    Damping::Blend => playing,
                    Damping::Block => f32::from(playing > 0.0),
                };
            }
        }
        // A lid that the game has shut by another morph target is not shut again.
        let is_ours =
            |morph: &Morph| on(morph.node, morph.target).any(|it| rig.layout.plays(it.expression));
        let others = rig.morphs().iter().filter(|it| it.expression.is_blink() && !is_ours(it));
        let open = 1.0 - others.map(|it| theirs(it.node, it.target)).fold(0.0, scalar::max);
        let [blinks, looks, open] = [left[0], left[1], open].map(|it| scalar::clamp(it, 0.0, 1.0));
        move |morph| match morph.expression.is_blink() {
            true => scalar::min(self.part(rig, morph, blinks), open),
            false => self.part(rig, morph, looks),
        }
    }

    /// A morph's part in its target's weight, when vetoes have `left` so much of its expression.
    fn part(self, rig: &HeadRig, morph: &Morph, left: f32) -> f32 {
        if !rig.layout.plays(morph.expression) {
            return 0.0;
        }
        let is_for_lids = morph.expression.is_vertical() && !rig.layout.looks_by_morphs;
        let weight =
            self.weight(rig, morph.expression) * if is_for_lids { 1.0 - self.blink } else { 1.0 };
        morph.weight
            * if morph.is_binary { f32::from(weight > 0.5 && left == 1.0) } else { weight * left }
    }
}

/// A morph target's weight, which a [`Face`] shares with the game and its clips. The greater is
/// shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SharedWeight {
    pub(crate) theirs: f32,
    pub(crate) shown: f32,
}

impl SharedWeight {
    /// The weight to write, given the one `found` in the engine and the face's. With 0 for
    /// `ours`, that gives the game's own back.
    pub fn show(&mut self, found: f32, ours: f32) -> f32 {
        self.read(found);
        self.put(ours)
    }

    /// A weight that is not the last one shown is the game's.
    pub(crate) fn read(&mut self, found: f32) {
        if found != self.shown {
            (self.theirs, self.shown) = (found, found);
        }
    }

    pub(crate) fn put(&mut self, ours: f32) -> f32 {
        self.shown = if ours > 0.0 { scalar::max(ours, self.theirs) } else { self.theirs };
        self.shown
    }
}
