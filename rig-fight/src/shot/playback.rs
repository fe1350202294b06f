//! One playing shot: its clock, its weight and its blend.

use rig_math::{angle, scalar};

use super::{
    Set, Shot, ShotFault,
    boom::Boom,
    casting::{Pair, SWING},
    director::{LATEST, Playing, Shown},
    framing::{self, Held},
    library::LONGEST,
    path::Span,
};

impl Playing {
    /// Advances, and blends the shot over `beneath`. Gives `None` once it is over.
    pub(super) fn step(
        &mut self,
        shot: &Shot,
        set: &Set<'_>,
        [real_dt, game_dt]: [f32; 2],
        beneath: &mut Boom,
    ) -> Option<Shown> {
        // After days, a tick is too small to add to the time. Every key and blend in is over by
        // `LONGEST`, so the blend out looks the same from there.
        if let Some(stopped_s) = self.stopped_s.filter(|&at| shot.hold && at > LONGEST) {
            self.time_s = LONGEST + scalar::max(self.time_s - stopped_s, 0.0);
            self.stopped_s = Some(LONGEST);
        }
        let (before, is_first) = (self.time_s, self.frame.is_none());
        if !is_first && !self.sought {
            let dt = if shot.game_time { game_dt } else { real_dt };
            self.time_s = scalar::min(self.time_s + dt, LATEST);
        }
        let weight = self.weight(shot)?;
        let sought = core::mem::take(&mut self.sought);
        let cut =
            if is_first { weight > 0.0 } else { sought || shot.cuts_between(before, self.time_s) };

        let pair = Pair::of(self.cast, set)?;
        let mut frame = self.frame.unwrap_or_else(|| pair.lay_out(shot));
        framing::trail(shot, &mut frame, pair.bodies(), (!cut).then_some(real_dt));
        let (mut boom, Span { from, to, t }) = pair.film(shot, &frame, self.time_s)?;
        let lacks_point = pair.lacks_point(&from) || pair.lacks_point(&to);

        let shortest = angle::delta(beneath.yaw, boom.yaw);
        let starts_blend = is_first || cut || weight >= 1.0;
        frame.swing += angle::delta(frame.swing, shortest);
        if starts_blend {
            frame.swing = shortest;
        }
        if weight >= 1.0 && frame.trail.is_some() {
            // A throw may have turned the fight, and the camera beneath with it.
            frame.longer_s[1] =
                scalar::max(set.away, angle::smallest_difference(frame.yaw, set.yaw)) / SWING;
        }
        if weight < 1.0 {
            boom.yaw = beneath.yaw + frame.swing;
        }
        let shares = framing::shares(&from, &to, t);
        let held = Held { set, bodies: pair.bodies(), shares, weight };
        *beneath = held.blend(beneath, &boom, &mut frame, (!cut).then_some(real_dt));
        self.frame = Some(frame);
        let both = shares[0] * shares[1];
        Some(Shown {
            cut,
            weight,
            looseness: 1.0 - both,
            cast: (both > 0.0).then(|| pair.bodies()),
            fault: lacks_point.then_some(ShotFault::NoSuchPoint),
        })
    }

    /// How much of the picture is the shot's; `None` once it has blended out.
    pub(super) fn weight(&self, shot: &Shot) -> Option<f32> {
        let end = if shot.hold { f32::MAX } else { shot.duration_s() };
        let (time_s, end) = (self.time_s, scalar::min(end, self.stopped_s.unwrap_or(f32::MAX)));
        let [longer_in, longer_out] = self.frame.map_or([0.0; 2], |frame| frame.longer_s);
        let ramp = |time: f32, span: f32, longer_s: f32| {
            if span > 0.0 { scalar::smoothstep(time / (span + longer_s)) } else { 1.0 }
        };
        let leaving =
            if time_s > end { ramp(time_s - end, shot.blend_out_s, longer_out) } else { 0.0 };
        (leaving < 1.0).then(|| ramp(time_s, shot.blend_in_s, longer_in) * (1.0 - leaving))
    }
}
