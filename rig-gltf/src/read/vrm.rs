//! What VRM 0.x and 1.0 say of a character: its bones, how its eyes move, and its expressions.
//!
//! None of it is needed to draw the model, so a part that is wrong is a warning.

use rig_head::{Damping, Expression, EyeDrive, EyeRange, HeadRig, LookAt, Morph, Veto};
use serde::Deserialize;
use serde_json::Value;

use super::Document;
use super::schema::Id;
use crate::error::{Result, ensure, invalid};
use crate::{Model, Warning};

/// Enough morphs to tell that there are more than a rig holds.
pub(super) const MOST_MORPHS: usize = HeadRig::MAX_MORPHS + 1;

/// How the names of the inner, outer, up and down ranges end, in both versions.
const RANGES: [&str; 4] = ["HorizontalInner", "HorizontalOuter", "VerticalUp", "VerticalDown"];

/// Each expression's preset name in 1.0, and in 0.x.
const PRESETS: [(Expression, &str, &str); 7] = [
    (Expression::Blink, "blink", "blink"),
    (Expression::BlinkLeft, "blinkLeft", "blink_l"),
    (Expression::BlinkRight, "blinkRight", "blink_r"),
    (Expression::LookUp, "lookUp", "lookup"),
    (Expression::LookDown, "lookDown", "lookdown"),
    (Expression::LookLeft, "lookLeft", "lookleft"),
    (Expression::LookRight, "lookRight", "lookright"),
];

pub(super) fn describe(document: &Document<'_>, model: &mut Model) {
    let (extensions, reader) = (&document.root.extensions, Reader(document));
    if extensions.vrm1.is_object() {
        reader.version_1(&extensions.vrm1, model);
    } else if extensions.vrm0.is_object() {
        reader.version_0(&extensions.vrm0, model);
    }
    // Exporters write zeros where the author has set no offset.
    model.eye_point = model.eye_point.filter(|(_, offset)| *offset != [0.0; 3]);
}

struct Reader<'a>(&'a Document<'a>);

impl Reader<'_> {
    fn version_1(&self, vrm: &Value, model: &mut Model) {
        model.usual_facing = Some([0.0, 0.0, 1.0]);
        model.humanoid = self.humanoid(vrm);
        let look = &vrm["lookAt"];
        model.look_at = self.part("lookAt", look, || {
            let is_bone = look["type"] != "expression";
            let maps = RANGES.map(|map| &look[format!("rangeMap{map}")]);
            look_at(is_bone, maps, ["inputMaxValue", "outputScale"])
        });
        let offset = &look["offsetFromHeadBone"];
        let offset = self.part("offsetFromHeadBone", offset, || point(offset, [0, 1, 2]));
        model.eye_point = head(model).zip(offset);
        for (expression, name, _) in PRESETS {
            let preset = &vrm["expressions"]["preset"][name];
            for bind in list(&preset["morphTargetBinds"]).take(MOST_MORPHS) {
                model.morphs.extend(self.part(name, bind, || {
                    let node = id(&bind["node"])?.required(self.0.root.nodes.len(), "node")?;
                    self.morph(Morph::new(expression, node, 0), preset, bind, 1.0)
                }));
            }
            self.warn_of_binds(name, preset, &["textureTransformBinds", "materialColorBinds"]);
        }
        for kind in ["preset", "custom"] {
            for (name, expression) in vrm["expressions"][kind].as_object().into_iter().flatten() {
                let own = PRESETS.iter().find(|it| kind == "preset" && it.1 == name).map(|it| it.0);
                let part = format!("override of {:?}", name.chars().take(80).collect::<String>());
                let veto = self.part(&part, expression, || {
                    let veto = self.veto(expression, own)?;
                    let has_room = veto.is_none() || model.vetoes.len() < HeadRig::MAX_VETOES;
                    ensure!(has_room, "a rig holds only {}", HeadRig::MAX_VETOES);
                    Ok(veto)
                });
                model.vetoes.extend(veto.flatten());
            }
        }
    }

    /// What an expression does to blinks and looks, if anything. It may be one of those itself, its
    /// `own`, and then does nothing to its kind.
    fn veto(&self, expression: &Value, own: Option<Expression>) -> Result<Option<Veto>> {
        let damping = |key: &str, is_blink| match expression[key].as_str() {
            _ if own.is_some_and(|own| own.is_blink() == is_blink) => Ok(Damping::None),
            None | Some("none") => Ok(Damping::None),
            Some("blend") => Ok(Damping::Blend),
            Some("block") => Ok(Damping::Block),
            Some(_) => Err(invalid!("{key} is not none, blend or block")),
        };
        let (blink, look) = (damping("overrideBlink", true)?, damping("overrideLookAt", false)?);
        if (blink, look) == (Damping::None, Damping::None) {
            return Ok(None);
        }
        let mut heaviest = None::<Morph>;
        for bind in list(&expression["morphTargetBinds"]) {
            let node = id(&bind["node"])?.required(self.0.root.nodes.len(), "node")?;
            let morph =
                self.morph(Morph::new(Expression::Blink, node, 0), expression, bind, 1.0)?;
            heaviest = heaviest.filter(|it| it.weight >= morph.weight).or(Some(morph));
        }
        let Some(Morph { node, target, weight, .. }) = heaviest.filter(|it| it.weight > 0.0) else {
            return Err(invalid!("it has no morph target, by which to tell when it plays"));
        };
        let mut veto = Veto::new(node, target, blink, look);
        veto.weight = weight;
        Ok(Some(veto))
    }

    fn warn_of_binds(&self, name: &str, expression: &Value, kinds: &[&str]) {
        if kinds.iter().any(|&kind| list(&expression[kind]).next().is_some()) {
            self.0.warn(Warning::BindsLeftOut(name.into()));
        }
    }

    fn version_0(&self, vrm: &Value, model: &mut Model) {
        let root = self.0.root;
        model.usual_facing = Some([0.0, 0.0, -1.0]);
        model.humanoid = self.humanoid(vrm);
        let view = &vrm["firstPerson"];
        model.look_at = self.part("firstPerson", &view["lookAtTypeName"], || {
            let is_bone = view["lookAtTypeName"] != "BlendShape";
            look_at(is_bone, RANGES.map(|map| &view[format!("lookAt{map}")]), ["xRange", "yRange"])
        });
        let offset = &view["firstPersonBoneOffset"];
        let eye_point = self.part("firstPersonBoneOffset", offset, || {
            let bone = id(&view["firstPersonBone"])?.optional(root.nodes.len(), "node")?;
            // It is stored in Unity's axes, whose Z is the opposite of the file's.
            let [x, y, z] = point(offset, ["x", "y", "z"])?;
            Ok(bone.or(head(model)).map(|bone| (bone, [x, y, -z])))
        });
        model.eye_point = eye_point.flatten();
        for (expression, _, name) in PRESETS {
            let mut groups = list(&vrm["blendShapeMaster"]["blendShapeGroups"]);
            let Some(group) = groups.find(|group| group["presetName"] == name) else { continue };
            self.warn_of_binds(name, group, &["materialValues"]);
            for bind in list(&group["binds"]).take(MOST_MORPHS) {
                let morphs = self.part(name, bind, || {
                    let mesh = id(&bind["mesh"])?;
                    mesh.required(root.meshes.len(), "mesh")?;
                    let holders = (0..root.nodes.len()).filter(|&n| root.nodes[n].mesh == mesh);
                    let morph =
                        |node| self.morph(Morph::new(expression, node, 0), group, bind, 100.0);
                    holders.take(MOST_MORPHS).map(morph).collect::<Result<Vec<_>>>()
                });
                model.morphs.extend(morphs.into_iter().flatten());
            }
        }
    }

    /// What `read` makes of `json`; `None` if that is absent or, with a warning, wrong.
    fn part<T>(&self, name: &str, json: &Value, read: impl FnOnce() -> Result<T>) -> Option<T> {
        let warn = |error| self.0.warn(Warning::VrmIgnored(name.into(), error));
        if json.is_null() { None } else { read().map_err(warn).ok() }
    }

    /// Each bone's name and node. 1.0 keys them by name; 0.x lists them.
    fn humanoid(&self, vrm: &Value) -> Vec<(String, usize)> {
        let entries: Vec<(&str, &Value)> = match &vrm["humanoid"]["humanBones"] {
            Value::Object(map) => map.iter().map(|(name, bone)| (name.as_str(), bone)).collect(),
            bones => list(bones).filter_map(|bone| Some((bone["bone"].as_str()?, bone))).collect(),
        };
        let bone = |(name, bone): (&str, &Value)| {
            let node = || id(&bone["node"])?.optional(self.0.root.nodes.len(), "node");
            Some((name.to_owned(), self.part(&format!("bone {name:?}"), bone, node)??))
        };
        entries.into_iter().filter_map(bone).collect()
    }

    /// Completes `morph` from one bind of an expression, whose weight is out of `full`.
    fn morph(
        &self,
        mut morph: Morph,
        expression: &Value,
        bind: &Value,
        full: f32,
    ) -> Result<Morph> {
        let mesh = self.0.root.nodes[morph.node].mesh.of(&self.0.root.meshes, "mesh")?;
        let targets = mesh.primitives.first().map_or(0, |primitive| primitive.targets.len());
        morph.target = id(&bind["index"])?.required(targets, "morph target")?;
        morph.weight = (number(&bind["weight"], full)? / full).clamp(0.0, 1.0);
        morph.is_binary = expression["isBinary"] == true;
        Ok(morph)
    }
}

/// `maps` are the inner, outer, up and down ranges, and `keys` name their input and output.
fn look_at(is_bone: bool, maps: [&Value; 4], keys: [&str; 2]) -> Result<LookAt> {
    let range = |map: &Value| {
        let input = number(&map[keys[0]], 90.0)?;
        let output = number(&map[keys[1]], if is_bone { 10.0 } else { 1.0 })?;
        ensure!(input >= 0.0 && output >= 0.0, "a range of {input} to {output} is negative");
        Ok(EyeRange::new(input.to_radians(), if is_bone { output.to_radians() } else { output }))
    };
    let [inner, outer, up, down] = maps.map(range);
    let drive = if is_bone { EyeDrive::Bones } else { EyeDrive::Expressions };
    Ok(LookAt::new(drive, inner?, outer?, up?, down?))
}

fn head(model: &Model) -> Option<usize> {
    model.humanoid.iter().find(|(bone, _)| bone == "head").map(|&(_, node)| node)
}

fn list(json: &Value) -> impl Iterator<Item = &Value> {
    json.as_array().into_iter().flatten()
}

fn id(json: &Value) -> Result<Id> {
    Id::deserialize(json).map_err(|error| invalid!("{error}"))
}

fn number(json: &Value, if_absent: f32) -> Result<f32> {
    let number = Option::<f32>::deserialize(json).map_err(|error| invalid!("{error}"))?;
    let number = number.unwrap_or(if_absent);
    ensure!(number.abs() < 1e6, "{number} is out of range");
    Ok(number)
}

fn point(json: &Value, keys: [impl serde_json::value::Index; 3]) -> Result<[f32; 3]> {
    let [x, y, z] = keys.map(|key| number(&json[key], 0.0));
    Ok([x?, y?, z?])
}
