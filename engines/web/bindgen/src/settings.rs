//! TypeScript for the cores' settings tables: their types, with help, and their presets' values.

use rig_math::settings::{Field, Former, Kind, Tunable};
use serde_json::{Value, json, to_value};

pub(crate) fn fight() -> String {
    use rig_fight::{AxisSettings, CameraSettings, Preset, classic};
    let preset = |it: &Preset| (it.key(), [values(&it.axis()), values(&it.camera())].concat());
    [
        interface::<AxisSettings>("AxisSettings"),
        interface::<CameraSettings>("CameraSettings"),
        interface::<classic::Settings>("ClassicCameraSettings"),
        presets(
            "FightPreset",
            Preset::ALL.iter().map(preset),
            &values(&classic::Settings::default()),
        ),
    ]
    .concat()
}

pub(crate) fn head() -> String {
    use rig_head::{HeadSettings, Preset, classic};
    let preset = |it: &Preset| (it.key(), values(&it.settings()));
    [
        interface::<HeadSettings>("HeadSettings"),
        interface::<classic::Settings>("ClassicHeadSettings"),
        presets(
            "HeadPreset",
            Preset::ALL.iter().map(preset),
            &values(&classic::Settings::default()),
        ),
    ]
    .concat()
}

/// The names that a shot's file gives its choices, in the order that the module takes them.
pub(crate) fn choices() -> serde_json::Result<String> {
    use rig_fight::{Ease, EndSide, Framed};
    let lists = [
        ("EASES", to_value(Ease::ALL)?),
        ("END_SIDES", to_value(EndSide::ALL)?),
        ("FRAMES", to_value(Framed::ALL)?),
    ];
    Ok(lists.map(|(name, list)| format!("export const {name} = {list} as const;\n")).concat())
}

/// The newest version of each kind of file, and the settings that earlier releases had.
pub(crate) fn formats() -> serde_json::Result<String> {
    use rig_fight::{AxisSettings, CameraSettings, SettingsFile, ShotLibrary, StagePlan};
    let versions = json!({
        "settings": to_value(SettingsFile::default())?["version"],
        "stages": to_value(StagePlan::default())?["version"],
        "shots": to_value(ShotLibrary::new())?["version"],
    });
    let former =
        [former::<AxisSettings>(), former::<CameraSettings>(), former::<rig_head::HeadSettings>()];
    let former = Value::from(former.concat());
    Ok(format!("export const VERSIONS = {versions};\nexport const FORMER = {former};\n"))
}

fn former<S: Tunable>() -> Vec<Value> {
    let entry = |it: &Former| {
        let (heir, divisor) = it.heir.unwrap_or(("", 1.0));
        json!({ "table": S::TABLE, "key": it.key, "heir": heir, "divisor": divisor })
    };
    S::FORMER.iter().map(entry).collect()
}

fn interface<S: Tunable>(name: &str) -> String {
    let member = |field: &Field<S>| {
        let Field { key, group, unit, min, max, .. } = field;
        let (kind, range) = match field.kind {
            Kind::Flag => ("boolean", String::new()),
            _ => ("number", format!(" From {min} to {}.", format!("{max} {unit}").trim_end())),
        };
        let (help, default) = (field.help.replace('\n', ""), value(field, &S::default()));
        format!("  /** {group}:{help}{range} Without a preset, {default}. */\n  {key}?: {kind};\n")
    };
    let members: String = S::FIELDS.iter().map(member).collect();
    format!(
        "/** The `[{}]` table of a settings file. */\nexport interface {name} {{\n{members}}}\n\n",
        S::TABLE
    )
}

/// Each preset has every table, and each table has every key, in the order of its fields.
fn presets(name: &str, all: impl Iterator<Item = (&'static str, String)>, classic: &str) -> String {
    let (keys, entries): (Vec<_>, String) = all
        .map(|(key, tables)| (format!("'{key}'"), format!("  {key}: {{ {tables}{classic}}},\n")))
        .unzip();
    format!(
        "export type {name} = {};\n\nexport const PRESETS = {{\n{entries}}};\n",
        keys.join(" | ")
    )
}

fn values<S: Tunable>(table: &S) -> String {
    let entry = |field: &Field<S>| format!("{}: {}, ", field.key, value(field, table));
    format!("{}: {{ {}}}, ", S::TABLE, String::from_iter(S::FIELDS.iter().map(entry)))
}

fn value<S>(field: &Field<S>, table: &S) -> String {
    match field.kind {
        Kind::Flag => (field.get(table) != 0.0).to_string(),
        _ => field.get(table).to_string(),
    }
}
