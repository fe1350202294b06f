//! The page that overrides what detection found in a character.

use egui::Ui;
use rig_head::{JointRef, RigOverrides};

use super::ERROR_COLOR;

/// Each key of the `[rig]` table, and what it takes.
const KEYS: [(&str, &str); 8] = [
    ("head", "The joint that carries the face: a name or a node index"),
    ("neck", "Neck joints, with commas between, or `none`"),
    ("spine", "Spine joints that share the turn, with commas between, or `none`"),
    ("eyes", "Eye joints, with commas between, or `none`"),
    ("facing", "The way it faces at rest, as x, y, z in model space"),
    ("up", "Its up at rest, as x, y, z in model space"),
    ("eye_point_local", "The point it looks from, as x, y, z in the head joint's space"),
    ("face", "The way its face points at rest, as x, y, z in model space"),
];

/// The boxes' text. It is applied on request, since half a name is no joint.
#[derive(Debug, Default)]
pub(super) struct RigPage {
    boxes: [String; KEYS.len()],
    /// The overrides that the boxes were last filled from.
    shown: RigOverrides,
    error: Option<String>,
}

impl RigPage {
    pub(super) fn show(&mut self, ui: &mut Ui, overrides: &mut RigOverrides, summary: &str) {
        if self.shown != *overrides {
            *self = Self { boxes: write(overrides), shown: overrides.clone(), error: None };
        }
        ui.strong("In use");
        ui.label(summary);
        ui.add_space(6.0);
        ui.strong("Overrides");
        egui::Grid::new("overrides").num_columns(2).show(ui, |ui| {
            for ((key, help), text) in KEYS.into_iter().zip(&mut self.boxes) {
                ui.label(key).on_hover_text(help);
                ui.add(egui::TextEdit::singleline(text).hint_text("detected")).on_hover_text(help);
                ui.end_row();
            }
        });
        if ui.button("Apply").clicked() {
            self.error = read(&self.boxes, overrides).map(|read| *overrides = read).err();
        }
        if let Some(error) = &self.error {
            ui.colored_label(ERROR_COLOR, error);
        }
    }
}

fn write(overrides: &RigOverrides) -> [String; KEYS.len()] {
    let joint = |joint: &JointRef| joint.to_string().trim_matches('"').to_owned();
    let joints = |joints: &Option<Vec<JointRef>>| match joints.as_deref() {
        Some([]) => "none".to_owned(),
        joints => joints.unwrap_or_default().iter().map(joint).collect::<Vec<_>>().join(", "),
    };
    let vector = |xyz: Option<[f32; 3]>| xyz.map(|[x, y, z]| format!("{x}, {y}, {z}"));
    [
        overrides.head.as_ref().map(joint).unwrap_or_default(),
        joints(&overrides.neck),
        joints(&overrides.spine),
        joints(&overrides.eyes),
        vector(overrides.facing).unwrap_or_default(),
        vector(overrides.up).unwrap_or_default(),
        vector(overrides.eye_point_local).unwrap_or_default(),
        vector(overrides.face).unwrap_or_default(),
    ]
}

/// What has no box is as in `before`.
fn read(boxes: &[String; KEYS.len()], before: &RigOverrides) -> Result<RigOverrides, String> {
    let [head, neck, spine, eyes, facing, up, eye_point_local, face] =
        boxes.each_ref().map(|text| Some(text.trim()).filter(|text| !text.is_empty()));
    let joint = |text: &str| text.parse().map_or_else(|_| text.into(), JointRef::Index);
    let joints =
        |text: &str| text.split(',').map(str::trim).filter(|&n| n != "none").map(joint).collect();
    let vector = |text: &str| {
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        let numbers: Option<Vec<f32>> =
            numbers.map(|x| x.filter(|x: &f32| x.is_finite())).collect();
        numbers.and_then(|xyz| xyz.try_into().ok()).ok_or(format!("`{text}` is not three numbers"))
    };
    let mut overrides = before.clone();
    overrides.head = head.map(joint);
    [overrides.neck, overrides.spine, overrides.eyes] =
        [neck, spine, eyes].map(|text| text.map(joints));
    overrides.facing = facing.map(vector).transpose()?;
    overrides.up = up.map(vector).transpose()?;
    overrides.eye_point_local = eye_point_local.map(vector).transpose()?;
    overrides.face = face.map(vector).transpose()?;
    Ok(overrides)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_read_as_names_indices_and_vectors_and_write_back_the_same() {
        let boxes = ["Head Bone", "7, Neck", "none", "", "0, 0, -1", "", "", ""].map(String::from);
        let overrides = read(&boxes, &RigOverrides::default()).unwrap();
        assert_eq!(overrides.neck, Some(vec![7.into(), "Neck".into()]));
        assert_eq!((overrides.spine.as_deref(), overrides.eyes.as_deref()), (Some(&[][..]), None));
        assert_eq!(write(&overrides), boxes);
    }

    #[test]
    fn a_short_vector_is_refused() {
        let boxes = ["", "", "", "", "1, 0", "", "", ""].map(String::from);
        assert_eq!(
            read(&boxes, &RigOverrides::default()),
            Err("`1, 0` is not three numbers".into())
        );
    }
}
