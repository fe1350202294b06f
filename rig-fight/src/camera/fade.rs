//! Scenery that the camera goes behind: which pieces are in the way or soon will be, and how far
//! each has faded.

use rig_math::{Vec3, scalar, vector};

use super::{CameraConfig, CameraStep, floors::Floors, site::Site};

/// A piece stays faded for this many `fade_s` after it was last in the way.
const WAIT: f32 = 3.0;

/// A piece of [fading](crate::Stage::fade) scenery, and how far to fade it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fade {
    /// The id that its [`Hit`](crate::Hit) gave.
    pub id: u64,
    /// From 0, for solid, to 1, for as faint as the game draws it.
    pub weight: f32,
}

impl Fade {
    /// What the engines' own faders multiply its alpha by. Enough is left to tell that it is there.
    #[must_use]
    pub fn opacity(self) -> f32 {
        scalar::lerp(1.0, 0.15, self.weight)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Piece {
    pub(super) id: u64,
    /// Its weight before easing, and how long it has been out of the way, both in `fade_s`.
    pub(super) level: f32,
    pub(super) idle: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Fades {
    pub(super) pieces: [Piece; 24],
    pub(super) len: u8,
}

impl Fades {
    fn pieces(&self) -> &[Piece] {
        &self.pieces[..usize::from(self.len)]
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = Fade> {
        self.pieces().iter().map(|it| Fade { id: it.id, weight: scalar::smoothstep(it.level) })
    }

    /// Says that piece `id` is in the way. Gives false if there is no room for it.
    fn want(&mut self, id: u64) -> bool {
        let place = self.pieces().iter().position(|piece| piece.id == id);
        let Some(piece) = self.pieces.get_mut(place.unwrap_or(self.len.into())) else {
            return false;
        };
        *piece = Piece { id, level: place.map_or(0.0, |_| piece.level), idle: 0.0 };
        self.len += u8::from(place.is_none());
        true
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Piece) -> bool) {
        for index in 0..usize::from(core::mem::take(&mut self.len)) {
            let mut piece = core::mem::take(&mut self.pieces[index]);
            if keep(&mut piece) {
                (self.pieces[usize::from(self.len)], self.len) = (piece, self.len + 1);
            }
        }
    }

    /// Advances the weights. A piece comes back slowly, and only after a wait, so none flickers.
    fn advance(&mut self, config: &CameraConfig, dt: f32) {
        let change = dt / config.settings.fade_s;
        self.retain(|piece| {
            let way = if piece.idle < WAIT { 1.0 } else { -0.5 };
            piece.level = scalar::min(piece.level + way * change, 1.0);
            piece.idle = scalar::min(piece.idle + change, WAIT);
            piece.level > 0.0 || way > 0.0
        });
    }

    /// Takes in the pieces of `other`, which a rollback may have changed, with no jump in any weight.
    pub(super) fn follow(&mut self, config: &CameraConfig, other: &Self, dt: f32) {
        let (before, change) = (core::mem::replace(self, *other), dt / config.settings.fade_s);
        before
            .pieces()
            .iter()
            .filter(|old| old.level > 2.0 * change)
            .for_each(|old| _ = self.want(old.id));
        self.retain(|piece| {
            let old =
                before.pieces().iter().find(|old| old.id == piece.id).map_or(0.0, |old| old.level);
            piece.level = scalar::clamp(piece.level, old - 2.0 * change, old + 2.0 * change);
            true
        });
    }

    /// Finds what is between the fighters and `eye`, or soon will be. `dt` is `None`
    /// at a cut, which has nothing to ease from.
    pub(super) fn step(
        &mut self,
        site: &Site<'_>,
        eye: Vec3,
        dt: Option<f32>,
        report: &mut CameraStep,
    ) {
        if dt.is_none() {
            *self = Self::default();
        }
        let floors = Floors::find(site);
        self.retain(|piece| !floors.bears(piece.id));
        for fighter in site.group.fighters() {
            let marks = fighter.body.marks();
            // A ball sets out far enough on to spare a wall that the fighter only leans on.
            let mut cast = |from: Vec3, to: Vec3, radius: f32, found: &mut dyn FnMut(u64, bool)| {
                let stretch = scalar::min(2.0 * radius, 0.5 * vector::length(to - from));
                let from = from + vector::normalize_or(to - from, Vec3::zeros()) * stretch;
                site.stage.find_fading([from, to], radius, |hit| {
                    found(hit.id, !floors.has(hit.id) && self.want(hit.id));
                });
            };
            for (part, mark) in marks.into_iter().enumerate() {
                cast(mark, eye, site.thin(), &mut |id, fades| match fades {
                    true => report.add_occluder(id),
                    false if part == 0 && site.shot_weight == 0.0 => {
                        report.hidden = true;
                        // One who has fallen past the floor is hidden by no fault of the level.
                        let is_fault = floors.has(id) && floors.is_under(mark);
                        report.unfaded = is_fault.then_some(id).or(report.unfaded);
                    }
                    false => {}
                });
            }
            cast(marks[1], eye, site.radius, &mut |id, fades| {
                _ = fades.then(|| report.add_occluder(id))
            });
            // The widest ball that stays off the floor.
            let wide = 0.8 * (scalar::min(marks[1].y, eye.y) - site.ground);
            let wide = scalar::clamp(wide, site.thin(), 2.0 * fighter.body.radius + site.thin());
            let stride = rig_math::ground::flatten(fighter.velocity) * site.config.settings.fade_s;
            for (mark, share) in
                [(marks[0], 0.3), (marks[1], 0.0), (marks[1], 0.6), (marks[1], 1.0)]
            {
                cast(
                    mark + stride * share,
                    eye + (site.ahead[1] - site.now[1]) * share,
                    wide,
                    &mut |_, _| {},
                );
            }
        }
        self.advance(site.config, dt.unwrap_or(site.config.settings.fade_s));
    }
}
