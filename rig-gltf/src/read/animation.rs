//! Animations.

use rig_anim::{Channel, Clip, Interpolation};

use super::accessor::Accessor;
use super::{Document, each, schema};
use crate::Warning;
use crate::error::{Result, Within, invalid};

pub(super) fn clips(document: &Document<'_>) -> Result<Vec<Clip>> {
    each(&document.root.animations, "animation", |_, animation| {
        let channels = each(&animation.channels, "channel", |_, json| {
            channel(document, &json.target, json.sampler.of(&animation.samplers, "sampler")?)
        })?;
        let name = animation.name.clone().unwrap_or_default();
        Ok(Clip::new(name, channels.into_iter().flatten().collect()))
    })
}

/// `None` for a channel that moves something other than a node.
fn channel(
    document: &Document<'_>,
    target: &schema::ChannelTarget,
    curve: &schema::Curve,
) -> Result<Option<Channel>> {
    let Some(node) = target.node.optional(document.root.nodes.len(), "node")? else {
        return Ok(None);
    };
    let channel = Curve::read(document, curve)?.into_channel(node, &target.path)?;
    if channel.is_none() {
        document.warn(Warning::AnimationLeftOut(target.path.clone()));
    }
    Ok(channel)
}

/// A sampler whose times have been read.
pub(super) struct Curve<'a> {
    pub ease: Interpolation,
    pub times: Vec<f32>,
    pub output: &'a Accessor<'a>,
}

impl<'a> Curve<'a> {
    pub(super) fn read(document: &Document<'a>, curve: &schema::Curve) -> Result<Self> {
        let input = Accessor::get(document.accessors, curve.input).within("input")?;
        let output = Accessor::get(document.accessors, curve.output).within("output")?;
        let ease = match curve.interpolation.as_deref() {
            None | Some("LINEAR") => Interpolation::Linear,
            Some("STEP") => Interpolation::Step,
            Some("CUBICSPLINE") => Interpolation::CubicSpline,
            Some(other) => return Err(invalid!("unknown interpolation {other:?}")),
        };
        Ok(Self { ease, times: input.floats::<1>().within("input")?.into_flattened(), output })
    }

    /// `None` if `path` is no part of a transform.
    pub(super) fn into_channel(self, joint: usize, path: &str) -> Result<Option<Channel>> {
        let Self { ease, times, output } = self;
        let vectors = || output.floats::<3>().within("output");
        let channel = match path {
            "translation" => Channel::translation(joint, ease, times, vectors()?),
            "scale" => Channel::scale(joint, ease, times, vectors()?),
            "rotation" => {
                Channel::rotation(joint, ease, times, output.floats::<4>().within("output")?)
            }
            _ => return Ok(None),
        };
        channel.map(Some).map_err(|error| invalid!("{error}"))
    }
}
