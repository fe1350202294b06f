//! Camera or point positions to a head track.

use anyhow::{Context, Result, bail};
use rig_anim::{Clip, Pose, Skeleton};
use rig_gltf::Model;
use rig_head::{HeadDriver, HeadRig, HeadTurn, PuppetRig, RigOverrides, Skipped};
use rig_math::{Transform, rotation};

use super::aim::{Aim, CAMERA, POINT};
use super::cues::Cues;
use super::detail;
use super::tally::Tally;
use super::track::{Cells, Track};
use crate::character;
use crate::files::config::Config;
use crate::files::table::{self, Clock, Column, Table};
use crate::options::BakeOptions;
use crate::rig::head;

const POSITION: [&str; 3] = ["body_x", "body_y", "body_z"];
const ROTATION: [&str; 4] = ["body_qx", "body_qy", "body_qz", "body_qw"];
const HEADER: &str =
    "in_front,eye_x,eye_y,eye_z,gaze_x,gaze_y,gaze_z,head_qx,head_qy,head_qz,head_qw";
const CLASSIC_HEADER: &str = ",goal_pitch,neck_pitch";

pub(super) fn run(bake: &BakeOptions) -> Result<()> {
    let config = Config::load_over(bake.presets(), bake.config.as_deref())?;
    let tuning = config.validate()?;
    let (model, rig, clip) = character(bake, &config.rig)?;
    let mut log = Table::new(table::open(&bake.input)?, &[&CAMERA, &POINT])?;
    let (mut aim, columns) = (Aim::find(&log, bake.classic)?, Columns::find(&log)?);
    let mut clock = Clock::new(&log, bake.time_column.as_deref(), bake.hz)?;
    let mut header = [HEADER, if bake.classic { CLASSIC_HEADER } else { "" }].concat();
    if bake.detail {
        header += &detail::header(&header, &model.skeleton, &rig)?;
    }
    header.extend(bake.full.then_some(",reached,interest"));
    let mut track = Track::create(bake.output.as_deref(), &header)?;
    let mut cues = Cues::find(&log, tuning.head.settings().natural && !bake.classic)?;
    let mut driver = head::driver(&PuppetRig::new(&rig)?.into(), &tuning, bake.classic, bake.seed);
    let mut pose = model.skeleton.rest_pose();
    let (mut held, mut numbers) = (Tally::default(), Vec::new());

    while log.advance()? {
        cues.tell(&log, &mut driver)?;
        columns.tell(&log, &mut driver)?;
        let moment = clock.tick(&log)?;
        if let Some(clip) = clip.map(|clip| &model.clips[clip]) {
            sample_looped(clip, moment.time_s, &mut pose);
        }
        let turn = step(&mut driver, &mut aim, &log, &pose, moment.dt)?;
        match turn.skipped() {
            None => {}
            Some(Skipped::Scale) => held.add(|| {
                format!("{}: {}", log.row_place(), odd_scale(&model.skeleton, &rig, &pose))
            }),
            Some(cause) => bail!("{}: {cause}", log.row_place()),
        }

        numbers.clear();
        numbers.extend(
            turn.eye_xyz().into_iter().chain(turn.gaze_xyz()).chain(turn.head_rotation_xyzw()),
        );
        let before_detail = numbers.len();
        if bake.detail {
            numbers.extend(detail::numbers(&turn));
        }
        let more = bake.full.then(|| match driver.interest() {
            Some(id) => format!(",{},{id}", u8::from(driver.reached())),
            None => format!(",{},", u8::from(driver.reached())),
        });
        if let Some(classic) = driver.classic() {
            numbers
                .splice(before_detail..before_detail, [classic.goal_pitch(), classic.neck_pitch()]);
        }
        track.row(
            format_args!(
                "{},{}{}",
                u8::from(driver.in_front()),
                Cells(&numbers),
                more.unwrap_or_default()
            ),
            log.may_wait(),
        )?;
    }
    if bake.quiet {
        return track.finish();
    }
    clock.warn(&log, &table::follow_column_or_rate);
    cues.warn(track.frame());
    held.warn(track.frame(), "the head holds its last turn there");
    track.finish()
}

/// Turns the head as the current row asks. It has its body already.
fn step<'a>(
    driver: &'a mut HeadDriver,
    aim: &mut Aim,
    log: &Table,
    pose: &Pose,
    dt: f32,
) -> Result<HeadTurn<'a>> {
    let pace = aim.viewer(log)?.map(|viewer| driver.pace(&viewer, dt));
    driver.read_pose(pose);
    aim.tell(log, driver)?;
    if pace.is_none() {
        return Ok(driver.step(dt));
    }
    driver.advance(dt);
    Ok(driver.last_turn())
}

/// Poses a clip that has looped for `time_s`. In f32, the clock of a long log would lose whole frames
/// before it was wrapped.
pub(crate) fn sample_looped(clip: &Clip, time_s: f64, pose: &mut Pose) {
    clip.sample((time_s % f64::from(clip.duration_s().max(f32::MIN_POSITIVE))) as f32, pose);
}

/// Names the joint that is farthest from its full size, of those that carry the head and eyes.
fn odd_scale(skeleton: &Skeleton, rig: &HeadRig, pose: &Pose) -> String {
    let oddity = |&joint: &usize| pose[joint].scale.map(|factor| factor.abs().ln().abs()).max();
    let joints = skeleton.ancestors(rig.head()).chain([rig.head()]).chain(rig.eyes());
    let joint = joints.max_by(|a, b| oddity(a).total_cmp(&oddity(b))).unwrap_or(rig.head());
    let (name, scale) = (skeleton.name(joint), pose[joint].scale);
    format!("the pose scales node {joint} {name:?} by {:?}", scale.as_slice())
}

/// The model, its rig and the index of the clip to play.
fn character(
    bake: &BakeOptions,
    overrides: &RigOverrides,
) -> Result<(Model, HeadRig, Option<usize>)> {
    let (model, name) = character::load(bake.model.as_deref(), bake.allow_outside)?;
    let rig = character::head_rig(&model, &name, overrides).with_context(|| name.clone())?;
    let clip = bake.clip.as_ref().map(|clip| model.find_clip(clip)).transpose().context(name)?;
    Ok((model, rig, clip))
}

/// The columns that place the body.
struct Columns {
    position: Option<[Column; 3]>,
    rotation: Option<[Column; 4]>,
}

impl Columns {
    fn find(log: &Table) -> Result<Self> {
        let (position, rotation) =
            (log.optional_columns(POSITION)?, log.optional_columns(ROTATION)?);
        log.warn_of_near_misses(&[&POSITION, &ROTATION, &Cues::COLUMNS]);
        Ok(Self { position, rotation })
    }

    fn tell(&self, log: &Table, driver: &mut HeadDriver) -> Result<()> {
        let mut body = Transform::IDENTITY;
        if let Some(columns) = self.position {
            body.translation = log.numbers(columns)?.into();
        }
        if let Some(columns) = self.rotation {
            body.rotation = rotation::try_from_xyzw(log.numbers(columns)?).with_context(|| {
                format!(
                    "{}: the rotation is all zeros; for none, set body_qw to 1",
                    log.place(columns[3])
                )
            })?;
        }
        driver.set_body(body);
        Ok(())
    }
}
