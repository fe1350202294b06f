//! Settings to commented TOML, from the same tables that validate them.

use std::fmt::{self, Formatter};

use rig_math::settings::{Field, Kind, Tunable};

use super::{Config, VERSION};

const INTRODUCTION: &str = "\
# Settings for rig-fight and rig-head. A key that is left out keeps its default.
# The tables are independent: a game reads the ones that it needs with serde.";

const RIG_HELP: &str = "\
# Overrides for the joints that are detected in a character, by name or by node index:
#   head = \"Head\"
#   neck = [\"Neck\"]
#   spine = [\"Spine1\", \"Spine2\"]
#   eyes = [12, 13]
# and for the directions, in model space, and the point that it looks from, in the head's space:
#   facing = [0.0, 0.0, 1.0]
#   up = [0.0, 1.0, 0.0]
#   face = [0.0, 0.0, 1.0]
#   eye_point_local = [0.0, 0.1, 0.1]
# and for a joint's own weight, from 0 to 1, and limit:
#   joints = [{ joint = \"Neck\", weight = 0.5, limit_deg = 20 }]";

/// The whole file.
impl fmt::Display for Config {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{INTRODUCTION}\n\nversion = {VERSION}")?;
        table(f, &self.axis)?;
        table(f, &self.camera)?;
        table(f, &self.classic_camera)?;
        table(f, &self.head)?;
        table(f, &self.classic_head)?;
        writeln!(f, "\n[rig]\n{RIG_HELP}")?;
        let rig = toml::Table::try_from(&self.rig).map_err(|_| fmt::Error)?;
        rig.iter().try_for_each(|(key, value)| writeln!(f, "{key} = {value}"))
    }
}

fn table<S: Tunable>(f: &mut Formatter<'_>, settings: &S) -> fmt::Result {
    writeln!(f, "\n[{}]", S::TABLE)?;
    for group in S::FIELDS.chunk_by(|a, b| a.group == b.group) {
        writeln!(f, "\n# ---- {} ----", group[0].group)?;
        for field in group {
            writeln!(f)?;
            field.help.lines().try_for_each(|line| writeln!(f, "#{line}"))?;
            let default = spell(field, field.get(&S::default()));
            writeln!(f, "# Takes {}. Default: {default}", allowed(field))?;
            writeln!(f, "{} = {}", field.key, spell(field, field.get(settings)))?;
        }
    }
    Ok(())
}

fn allowed<S>(field: &Field<S>) -> String {
    match field.kind {
        Kind::Flag => "true or false".into(),
        Kind::Choice(names) => format!("\"{}\"", names.join("\", \"")),
        _ => format!("{} to {} {}", field.min, field.max, field.unit).trim_end().into(),
    }
}

pub(super) fn spell<S>(field: &Field<S>, value: f32) -> String {
    match field.kind {
        Kind::Flag => (value != 0.0).to_string(),
        Kind::Integer => value.to_string(),
        Kind::Choice(names) => format!("{:?}", names[value as usize]),
        _ => format!("{value:?}"),
    }
}
