//! The character that a scene shows, ready to animate, track and draw.

use std::sync::Arc;

use anyhow::{Context, Result};
use rig_anim::Repeat;
use rig_gltf::{ClipRole, Model};
use rig_head::{HeadRig, PuppetRig, RigOverrides};
use rig_math::{Transform, Vec3};
use rig_render::Renderer;

use super::in_place::in_place;
use crate::draw::Figure;
use crate::files::config::Config;
use crate::game::Action;
use crate::options::SceneOptions;
use crate::{character, console};

/// Where a character with no head is taken to look from.
const HEADLESS_EYE: Vec3 = Vec3::new(0.0, 1.5, 0.0);

/// One character. Any number of actors share it.
#[derive(Debug)]
pub struct Cast {
    /// Its skeleton, clips and meshes.
    pub model: Model,
    /// Its meshes, on the adapter.
    pub figure: Figure,
    /// Its head chain, if it has a head.
    pub rig: Option<HeadRig>,
    /// The same, for drivers to share.
    pub cut: Option<Arc<PuppetRig>>,
    /// Stands model space on the origin, 1.8 m tall and facing +Z.
    pub placement: Transform,
    /// The point that it looks from, at rest and so placed.
    pub eye: Vec3,
    /// Whether it is the built-in character, whose lids are joints.
    pub has_lids: bool,
    /// What was found in it, for a person to read.
    pub summary: String,
}

impl Cast {
    /// The point that a shot follows to see its face. Each joint is a point too.
    pub const FACE: &str = "face";

    /// The model that `options` name, or the built-in one. Warnings go to standard error.
    pub fn load(options: &SceneOptions, config: &Config, renderer: &Renderer) -> Result<Self> {
        let (mut model, name) = character::load(options.model.as_deref(), options.allow_outside)?;
        let (rig, summary) = match character::head_rig(&model, &name, &config.rig) {
            Ok(rig) => {
                let summary = summarize(&model, &rig);
                (Some(rig), summary)
            }
            // A model with no head can still be shown, but overrides that fail are a mistake.
            Err(error) if config.rig == RigOverrides::default() => {
                console::warn(format_args!("{name}: {error}"));
                (None, error.to_string())
            }
            Err(error) => return Err(error).context(format!("[rig] does not fit {name}")),
        };
        let placement = model.placement_with(rig.as_ref(), &config.rig);
        // The built-in clips are made in place, and its fall is meant to end beside its mark.
        if let Some(rig) = rig.as_ref().filter(|_| options.model.is_some()) {
            let trunk = rig.spine().next().unwrap_or(rig.head());
            for clip in &mut model.clips {
                if let Some(held) = in_place(clip, &model.skeleton, trunk, &placement) {
                    *clip = held;
                }
            }
        }
        let eye = rig.as_ref().map_or(HEADLESS_EYE, |rig| {
            let head = model.skeleton.rest_pose().model_matrix(&model.skeleton, rig.head());
            placement.transform_point((head * rig.eye_point_local().push(1.0)).xyz())
        });
        let figure = Figure::new(renderer, &model).context(name)?;
        let cut = rig.as_ref().map(PuppetRig::new).transpose()?.map(Arc::new);
        Ok(Self {
            model,
            figure,
            rig,
            cut,
            placement,
            eye,
            has_lids: options.model.is_none(),
            summary,
        })
    }

    /// The clip that shows `action`: one of that name, or else the nearest that the model has.
    pub(super) fn clip_for(&self, action: Action) -> Option<(usize, Repeat)> {
        let (role, repeat) = match action {
            Action::Guard | Action::Win => (ClipRole::Idle, Repeat::Loop),
            Action::Step => (ClipRole::Walk, Repeat::Loop),
            Action::Jump => (ClipRole::Jump, Repeat::Once),
            Action::Punch | Action::Uppercut | Action::Super | Action::Throw => {
                (ClipRole::Punch, Repeat::Once)
            }
            Action::Hit | Action::Down => (ClipRole::Hit, Repeat::Once),
            Action::Tumble | Action::Thrown => (ClipRole::Hit, Repeat::Loop),
        };
        let name = match action {
            Action::Thrown => Action::Tumble.name(),
            Action::Super => Action::Uppercut.name(),
            _ => action.name(),
        };
        let named = self.model.clips.iter().position(|clip| clip.name() == name);
        let fitting = named.or_else(|| self.model.clip_for(role)).map(|clip| (clip, repeat));
        fitting.or_else(|| Some((self.model.clip_for(ClipRole::Idle)?, Repeat::Loop)))
    }
}

fn summarize(model: &Model, rig: &HeadRig) -> String {
    let names = |joints: &mut dyn Iterator<Item = usize>| {
        let names: Vec<_> =
            joints.map(|joint| format!("{} ({joint})", model.skeleton.name(joint))).collect();
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    };
    let facing = character::facing(rig);
    format!(
        "head: {}\nneck: {}\nspine: {}\neyes: {}\nfacing: {facing}\nconfidence: {:.2}",
        names(&mut [rig.head()].into_iter()),
        names(&mut rig.neck()),
        names(&mut rig.spine()),
        names(&mut rig.eyes()),
        rig.confidence(),
    )
}
