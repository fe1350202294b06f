//! A stage as a person writes it, and the checks on that.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use rig_math::{Version, scalar};

use super::{PictureBounds, StageLayout};

/// The most corners, and the most pillars, that a stage may have.
const MOST_PIECES: usize = 1024;
/// The furthest that any part may be from the origin, in metres.
const FURTHEST: f32 = 1e6;

/// The walls, pillars and bounds of a stage, not yet checked. Take the default and assign its
/// fields, or read a [`StageLayout`] with serde. All is in world space.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct StagePlan {
    version: Version<1>,
    /// The height of the floor. The camera stays above it, and lets go of a subject who falls below.
    pub floor_m: Option<f32>,
    /// The height of the ceiling.
    pub ceiling_m: Option<f32>,
    /// The X and Z of the corners of a polygon, either way round. Empty for no walls.
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "super::rows::read"))]
    pub walls: Vec<[f32; 2]>,
    /// The walls' height over the floor, or over 0. Without it they reach the ceiling or the sky.
    /// The camera can look over solid walls that are lower than 2 m, and stays inside higher ones.
    pub wall_height_m: Option<f32>,
    /// The X, Z and radius of each pillar.
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "super::rows::read"))]
    pub pillars: Vec<[f32; 3]>,
    /// Let the camera go behind the walls and pillars, and report them as occluders.
    #[cfg_attr(feature = "serde", serde(default))]
    pub fade: bool,
    /// What may be shown, for a locked axis.
    pub picture: Option<PictureBounds>,
}

impl StagePlan {
    /// Checks the plan and prepares it for stepping.
    ///
    /// # Errors
    /// A number that is not finite or is beyond 1000 km, bounds that enclose nothing, walls that
    /// cross, or more than 1,024 corners or pillars.
    pub fn validate(&self) -> Result<StageLayout, StageError> {
        self.check().map(|()| StageLayout::prepare(self.clone())).map_err(StageError)
    }

    fn check(&self) -> Result<(), String> {
        for (key, count) in [("walls", self.walls.len()), ("pillars", self.pillars.len())] {
            if count > MOST_PIECES {
                return Err(format!("{key} has {count} entries, and the most is {MOST_PIECES}"));
            }
        }
        let picture = self.picture.unwrap_or_default();
        let numbers: [(&str, &[f32]); 3] = [
            ("wall_height_m", self.wall_height_m.as_slice()),
            ("walls", self.walls.as_flattened()),
            ("pillars", self.pillars.as_flattened()),
        ];
        numbers.into_iter().try_for_each(|(key, numbers)| check_numbers(key, numbers))?;
        check_order(("floor_m", self.floor_m), ("ceiling_m", self.ceiling_m))?;
        check_order(("left_m", picture.left_m), ("right_m", picture.right_m))?;
        check_order(("bottom_m", picture.bottom_m), ("top_m", picture.top_m))?;
        if let Some(height) = self.wall_height_m.filter(|&height| height <= 0.0) {
            return Err(format!("wall_height_m = {height} must be more than 0"));
        }
        if let Some(index) = self.pillars.iter().position(|&[.., radius]| radius <= 0.0) {
            return Err(format!("pillar {} needs a radius of more than 0", index + 1));
        }
        self.check_polygon()
    }

    fn check_polygon(&self) -> Result<(), String> {
        let sides: Vec<_> = self.sides().collect();
        for (place, &(first, a, b)) in sides.iter().enumerate() {
            let crosses = |&&(_, c, d): &&(u16, [f32; 2], [f32; 2])| {
                turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
            };
            if let Some((second, ..)) = sides[place + 1..].iter().find(crosses) {
                return Err(format!(
                    "the walls from corners {} and {} cross; list the corners in order round the stage",
                    first + 1,
                    second + 1
                ));
            }
        }
        if !self.walls.is_empty() && self.area().abs() < 1e-4 {
            return Err("walls needs three or more corners that are not in one line".into());
        }
        Ok(())
    }

    /// Each wall's first corner's index, and its two ends. A corner given twice makes no wall.
    pub(super) fn sides(&self) -> impl Iterator<Item = (u16, [f32; 2], [f32; 2])> {
        let ends = self.walls.iter().zip(self.walls.iter().cycle().skip(1));
        let is_long =
            |a: [f32; 2], b: [f32; 2]| scalar::max((a[0] - b[0]).abs(), (a[1] - b[1]).abs()) > 1e-4;
        (0..)
            .zip(ends)
            .map(|(index, (&a, &b))| (index, a, b))
            .filter(move |&(_, a, b)| is_long(a, b))
    }

    /// The area inside the walls: positive if the corners run from +X toward +Z.
    pub(super) fn area(&self) -> f32 {
        self.sides().map(|(_, a, b)| 0.5 * turn(self.walls[0], a, b)).sum()
    }
}

/// Twice the signed area of a triangle.
fn turn(a: [f32; 2], b: [f32; 2], c: [f32; 2]) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn check_numbers(key: &str, numbers: &[f32]) -> Result<(), String> {
    match numbers.iter().find(|number| !(-FURTHEST..=FURTHEST).contains(*number)) {
        Some(number) => {
            Err(format!("{number} in {key} is outside its range, -{FURTHEST} to {FURTHEST}"))
        }
        None => Ok(()),
    }
}

fn check_order(low: (&str, Option<f32>), high: (&str, Option<f32>)) -> Result<(), String> {
    [low, high].iter().try_for_each(|(key, number)| check_numbers(key, number.as_slice()))?;
    match low.1.zip(high.1) {
        Some((a, b)) if a >= b => {
            Err(format!("{} = {a} must be less than {} = {b}", low.0, high.0))
        }
        _ => Ok(()),
    }
}

/// A stage that cannot be used. Its message names the key and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageError(String);

impl fmt::Display for StageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for StageError {}
