//! Settings files that change every key between them. A new key is in them as soon as it is declared.

use rig_fight::{AxisSettings, CameraSettings};
use rig_head::HeadSettings;
use rig_math::settings::{Field, Kind, Tunable};

/// Keys that would make no difference at four fifths of their defaults.
const CHOSEN: [(&str, f32); 24] = [
    ("airborne_m", 0.5),
    ("pass_closing_m", 0.9),
    ("ground_s", 0.3),
    ("ground_step_m", 2.0),
    ("swap_angle_deg", 30.0),
    ("fall_m", 7.0),
    ("acting_half_life_s", 0.1),
    ("glance_deg", 5.0),
    ("saccade_deg", 3.0),
    ("soft_edge_deg", 20.0),
    ("locked_yaw_deg", 20.0),
    ("core_exit_m", 0.3),
    ("swap_margin_m", 0.25),
    ("max_distance_m", 12.0),
    ("max_fov_deg", 40.0),
    ("max_lag_deg", 25.0),
    ("teleport_m", 0.5),
    ("shake_limit_m", 0.06),
    ("tilt_deg", 3.0),
    ("zoomed_tilt_deg", -4.0),
    ("max_speed_deg_per_s", 200.0),
    ("max_tilt_deg", 15.0),
    ("reached_within_deg", 25.0),
    ("look_away_every_s", 3.0),
];

/// Keys that count only with a flag turned, or that other changes would hide.
const WITH_FLAGS: [&str; 3] = ["locked_yaw_deg", "teleport_m", "reached_within_deg"];

/// Flags that make another kind of camera, and so have a file each.
const APART: [&str; 2] = ["lock_on", "broadcast"];

/// Every number, changed.
pub(super) fn numbers() -> String {
    file(false)
}

/// Every other flag, turned from what the default camera and a natural head have.
pub(super) fn switches() -> String {
    file(true)
}

fn file(has_flags: bool) -> String {
    [
        table(&AxisSettings::default(), has_flags),
        table(&CameraSettings::default(), has_flags),
        table(&rig_fight::classic::Settings::default(), has_flags),
        table::<HeadSettings>(&rig_head::Preset::Natural.settings(), has_flags),
        table(&rig_head::classic::Settings::default(), has_flags),
    ]
    .join("\n")
}

fn table<S: Tunable>(usual: &S, has_flags: bool) -> String {
    let line = |field: &Field<S>| {
        let (key, value) = (field.key, field.get(usual));
        if field.kind == Kind::Flag {
            return (has_flags && !APART.contains(&key))
                .then(|| format!("{key} = {}\n", value == 0.0));
        }
        let chosen = CHOSEN.iter().find(|it| it.0 == key).map_or(0.8 * value, |it| it.1);
        let changed = (chosen * 1e4).round() / 1e4;
        (!has_flags || WITH_FLAGS.contains(&key)).then(|| format!("{key} = {changed:?}\n"))
    };
    format!("[{}]\n{}", S::TABLE, String::from_iter(S::FIELDS.iter().filter_map(line)))
}
