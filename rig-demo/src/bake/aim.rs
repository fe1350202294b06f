//! The columns of a head's log that say what it looks at.

use anyhow::{Context, Result, bail};
use rig_head::{HeadDriver, Interest, Interests, Target, Viewer};
use rig_math::Vec3;

use crate::console;
use crate::files::recording::{VERSION_COLUMN, read_version};
use crate::files::table::{Column, Table};
use crate::rig::head;

pub(super) const CAMERA: [&str; 6] = ["cam_x", "cam_y", "cam_z", "look_x", "look_y", "look_z"];
pub(super) const POINT: [&str; 3] = ["point_x", "point_y", "point_z"];
const INTERESTS: [[&str; 4]; 3] = [
    ["interest1_x", "interest1_y", "interest1_z", "interest1_priority"],
    ["interest2_x", "interest2_y", "interest2_z", "interest2_priority"],
    ["interest3_x", "interest3_y", "interest3_z", "interest3_priority"],
];
const ONLY_CAMERAS: &str =
    "the original follows only a camera, so --classic needs cam and look columns";
/// The picture that `lod` goes by.
const FOV_Y_DEG: f32 = 45.0;
const ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Copy)]
enum Kind {
    Camera,
    Point,
    Interests,
    Nothing,
}

#[derive(Default)]
pub(super) struct Aim {
    camera: Option<[Column; 6]>,
    point: Option<[Column; 3]>,
    /// The rest are a recording's. In a plain log their names may be the game's own.
    version: Option<Column>,
    kind: Option<Column>,
    weight: Option<Column>,
    lod: Option<Column>,
    interests: Vec<(u16, [Column; 4])>,
    among: Interests,
}

impl Aim {
    pub(super) fn find(log: &Table, classic: bool) -> Result<Self> {
        let mut aim = Self { version: log.column(VERSION_COLUMN)?, ..Self::default() };
        if aim.version.is_some() {
            (aim.kind, aim.weight) = (log.column("target")?, log.column("weight")?);
            aim.lod = log.column("lod")?;
            for (id, names) in (1..).zip(INTERESTS) {
                aim.interests.extend(log.optional_columns(names)?.map(|columns| (id, columns)));
            }
        }
        (aim.camera, aim.point) = match (log.columns(CAMERA), log.columns(POINT)) {
            (Ok(camera), point) => {
                if point.is_ok() && aim.kind.is_none() {
                    console::warn(format_args!(
                        "{} has a camera and a point; the camera is followed",
                        log.name()
                    ));
                }
                (Some(camera), point.ok())
            }
            (Err(_), Ok(_)) if classic => bail!("{}: {ONLY_CAMERAS}", log.name()),
            (Err(_), Ok(point)) => {
                log.warn_of_ignored(&CAMERA, "a camera needs all six, so the point is followed");
                (None, Some(point))
            }
            // One set is there, so a column of it is named twice.
            (Err(error), Err(_)) if log.column(POINT[0])?.is_none() => return Err(error),
            (_, Err(error)) => return Err(error),
        };
        Ok(aim)
    }

    /// The current row's camera, if the head is to be paced by it.
    pub(super) fn viewer(&self, log: &Table) -> Result<Option<Viewer>> {
        let lod = self.lod.filter(|&column| !log.text(column).is_empty());
        if !lod.map_or(Ok(false), |column| log.flag(column))? {
            return Ok(None);
        }
        let [eye, look] = self.camera(log, "lod")?;
        Ok(Some(Viewer::perspective(eye, look - eye, FOV_Y_DEG.to_radians(), ASPECT)))
    }

    /// Where the current row's camera is and what it looks at, for the column that `needs` them.
    fn camera(&self, log: &Table, needs: &str) -> Result<[Vec3; 2]> {
        let columns = self.camera.with_context(|| lacks(log, needs, &CAMERA))?;
        let [eye @ .., x, y, z] = log.numbers(columns)?;
        Ok([eye.into(), [x, y, z].into()])
    }

    /// Gives the driver the current row's target. It has its body and its pose already.
    pub(super) fn tell(&mut self, log: &Table, driver: &mut HeadDriver) -> Result<()> {
        self.version.map(|column| log.parse(column, read_version)).transpose()?;
        let is_filled = |column: &Column| !log.text(*column).is_empty();
        let weight = self.weight.filter(is_filled).map(|column| log.within(column, 0.0..=1.0));
        driver.set_weight(weight.transpose()?.unwrap_or(1.0));

        let usual = if self.camera.is_some() { Kind::Camera } else { Kind::Point };
        match self.kind.filter(is_filled).map_or(Ok(usual), |column| log.parse(column, kind))? {
            Kind::Camera => {
                let [eye, look] = self.camera(log, "target")?;
                driver.look_at(head::camera(eye, look));
            }
            Kind::Point => {
                driver.look_at(Target::point(
                    log.numbers(self.point.with_context(|| lacks(log, "target", &POINT))?)?,
                ));
            }
            Kind::Interests => {
                let present = self.interests.iter().filter(|it| it.1.iter().any(is_filled));
                let interests = present.map(|&(id, columns)| {
                    let [at @ .., priority] = log.numbers(columns)?;
                    Ok(Interest::new(id, Target::point(at)).priority(priority))
                });
                self.among.set(interests.collect::<Result<Vec<_>>>()?);
                driver.look_among(&self.among);
            }
            Kind::Nothing => driver.look_at(Target::NONE),
        }
        Ok(())
    }
}

fn lacks(log: &Table, needs: &str, names: &[&str]) -> String {
    format!("{}: its {needs} needs {}", log.row_place(), names.join(", "))
}

fn kind(text: &str) -> Result<Kind> {
    Ok(match &*text.to_lowercase() {
        "camera" => Kind::Camera,
        "point" => Kind::Point,
        "interests" => Kind::Interests,
        "nothing" => Kind::Nothing,
        _ => {
            return Err(super::cues::unknown(
                text,
                "a target",
                "camera, point, interests, nothing",
            ));
        }
    })
}
