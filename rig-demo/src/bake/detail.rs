//! The columns that `--detail` adds to a head track.

use std::collections::HashSet;

use anyhow::Result;
use rig_anim::Skeleton;
use rig_head::{HeadRig, HeadTurn};

const COLUMNS: [&str; 5] = ["sight_x", "sight_y", "sight_z", "blink", "body_turn"];

/// The added part of the header, which follows the columns in `before`.
pub(super) fn header(before: &str, skeleton: &Skeleton, rig: &HeadRig) -> Result<String> {
    let mut taken: HashSet<String> = before.split(',').map(String::from).collect();
    let mut header = csv::Writer::from_writer(Vec::new());
    COLUMNS.iter().try_for_each(|name| header.write_field(name))?;
    for &joint in rig.turned() {
        let mut name = super::track::as_text(skeleton.name(joint));
        while name.is_empty() || !taken.insert(format!("{name}_qx")) {
            name += &format!("_{joint}");
        }
        "xyzw".chars().try_for_each(|part| header.write_field(format!("{name}_q{part}")))?;
    }
    header.write_record(None::<&[u8]>)?;
    Ok(format!(",{}", String::from_utf8(header.into_inner()?)?.trim_end()))
}

/// The added numbers of one row.
pub(super) fn numbers<'a>(turn: &'a HeadTurn<'_>) -> impl Iterator<Item = f32> + 'a {
    let rotations = turn.joints_xyzw().flat_map(|(_, xyzw)| xyzw);
    turn.sight_xyz().into_iter().chain([turn.face().blink(), turn.body_turn()]).chain(rotations)
}
