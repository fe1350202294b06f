use core::f32::consts::PI;

use crate::{FightAxis, Skipped, Stage, Subject, Viewpoint, shot::Shelf, sound, subject::Group};

/// Everything that the camera reads in one step. Build it afresh each tick.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub(crate) subjects: &'a [Subject],
    pub(crate) axis: Option<&'a FightAxis>,
    pub(crate) stage: Option<&'a Stage<'a>>,
    pub(crate) shots: Shelf<'a>,
    pub(crate) aspect: f32,
    pub(crate) time_scale: f32,
    yaw: Option<f32>,
    viewpoint: Viewpoint,
}

impl<'a> Scene<'a> {
    /// These subjects on an open stage, at 16:9 and normal speed, seen from the camera's last yaw.
    ///
    /// Put player one first and player two second, which is where shots look for them.
    #[inline]
    #[must_use]
    pub fn new(subjects: &'a [Subject]) -> Self {
        Self {
            subjects,
            axis: None,
            stage: None,
            shots: Shelf::default(),
            aspect: 16.0 / 9.0,
            time_scale: 1.0,
            yaw: None,
            viewpoint: Viewpoint::Canonical,
        }
    }

    /// Watches from square to `axis`.
    #[inline]
    #[must_use]
    pub fn along(self, axis: &'a FightAxis) -> Self {
        Self { axis: Some(axis), ..self }
    }

    /// Turns to this yaw in radians, whatever the axis says. At 0 the camera looks along -Z.
    #[inline]
    #[must_use]
    pub fn yaw(self, yaw: f32) -> Self {
        Self { yaw: Some(yaw), ..self }
    }

    /// Watches from this side of the axis, or of the given yaw. A change is a cut.
    #[inline]
    #[must_use]
    pub fn viewpoint(self, viewpoint: Viewpoint) -> Self {
        Self { viewpoint, ..self }
    }

    /// Frames for a picture of this width over height, from 0.01 to 100.
    #[inline]
    #[must_use]
    pub fn aspect(self, aspect: f32) -> Self {
        Self { aspect, ..self }
    }

    /// Game seconds for each real second: 0 in a hit-stop or a pause, below 1 in slow motion.
    ///
    /// Following runs on game time. Shake runs on real time, and each shot chooses.
    #[inline]
    #[must_use]
    pub fn time_scale(self, time_scale: f32) -> Self {
        Self { time_scale, ..self }
    }

    /// Keeps the camera within `stage`.
    #[inline]
    #[must_use]
    pub fn stage(self, stage: &'a Stage<'a>) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// Reads playing shots from `library`. A step without it ends them.
    #[cfg(feature = "alloc")]
    #[inline]
    #[must_use]
    pub fn shots(self, library: &'a crate::ShotLibrary) -> Self {
        Self { shots: Shelf::of(library), ..self }
    }

    /// The yaw that the scene asks for, if any.
    #[inline]
    pub(crate) fn wanted_yaw(&self) -> Option<f32> {
        let yaw = self.yaw.or_else(|| self.axis.map(FightAxis::yaw))?;
        Some(if self.viewpoint == Viewpoint::Opposite { yaw + PI } else { yaw })
    }

    #[inline]
    pub(crate) fn check(&self, dt: f32) -> Result<Group<'a>, Skipped> {
        let is_span = |value: f32| (0.0..=f32::MAX).contains(&value);
        if !is_span(dt) || !is_span(self.time_scale) {
            Err(Skipped::Time)
        } else if !self.subjects.iter().all(Subject::is_usable) {
            Err(Skipped::Subject)
        } else if !(0.01..=100.0).contains(&self.aspect) {
            Err(Skipped::Aspect)
        } else if !self.yaw.is_none_or(sound::is_usable) {
            Err(Skipped::Yaw)
        } else if !self.stage.is_none_or(Stage::is_usable) {
            Err(Skipped::Stage)
        } else {
            Group::new(self.subjects).ok_or(Skipped::NoSubjects)
        }
    }
}
