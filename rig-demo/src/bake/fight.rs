//! Fighter positions to a camera track.

use anyhow::Result;
use rig_fight::{Framing, Player};
use rig_math::{Vec3, rotation};

use super::tally::Tally;
use super::track::{Cells, Track};
use crate::cli::BakeFightArgs;
use crate::files::config::Config;
use crate::files::recording::Reader;
use crate::rig::fight::FightRig;

const HEADER: &str = "cam_x,cam_y,cam_z,cam_pitch,cam_yaw,cam_roll,fov_y,p1_side,cut";

pub(super) fn run(BakeFightArgs { bake, aspect }: &BakeFightArgs) -> Result<()> {
    let tuning = Config::load_or_default(bake.tuning.config.as_deref())?.validate()?;
    let mut log = Reader::open(&bake.input)?;
    let mut track = Track::create(bake.output_file(), HEADER)?;
    let mut rig = FightRig::new(bake.tuning.classic);
    let mut unframed = Tally::default();

    while let Some(mut row) = log.next().transpose()? {
        row.aspect = aspect.or(row.aspect);
        rig.step(&tuning, &row, 1.0 / bake.hz);
        if rig.report().framing == Framing::Failed {
            unframed.add(|| {
                let apart = (Vec3::from(row.p1) - Vec3::from(row.p2)).norm();
                format!(
                    "{}: fighters {apart:.1} m apart do not fit in the picture",
                    log.row_place()
                )
            });
        }

        let view = rig.view(1.0);
        let (yaw, pitch, roll) = rotation::to_yaw_pitch_roll(view.rotation);
        let camera = Cells(&[view.eye.x, view.eye.y, view.eye.z, pitch, yaw, roll, view.fov_y]);
        let (side, cut) = (rig.side(Player::One), u8::from(rig.cut()));
        track.row(format_args!("{camera},{side},{cut}"), log.may_wait())?;
    }
    unframed.warn(track.frame(), "check that the log is in metres, or let the camera go farther");
    track.finish()
}
