//! Animated cameras.

use std::collections::BTreeSet;

use rig_anim::{Channel, Clip, Interpolation, Skeleton};
use rig_math::Transform;

use super::animation::Curve;
use super::{Document, each, nodes, schema};
use crate::camera::Move;
use crate::error::{Result, Within, invalid};
use crate::{CameraTrack, ErrorKind};

/// The path of a channel that moves a lens.
const LENS: &str = "pointer";

/// A channel that moves a camera.
struct Mover<'a> {
    animation: usize,
    /// An index into [`Move::rest`].
    joint: usize,
    path: &'a str,
    curve: &'a schema::Curve,
}

pub(super) fn tracks(document: &Document<'_>) -> Result<Vec<CameraTrack>> {
    let (root, skeleton) = (document.root, nodes::skeleton(document)?);
    let mut tracks = Vec::new();
    for node in nodes::scene(root, &skeleton)? {
        if root.nodes[node].camera.is_set() {
            let moves = tracks_of(document, &skeleton, node);
            tracks.extend(moves.within(format_args!("camera of node {node}"))?);
        }
    }
    Ok(tracks)
}

fn tracks_of(
    document: &Document<'_>,
    skeleton: &Skeleton,
    node: usize,
) -> Result<Vec<CameraTrack>> {
    let root = document.root;
    let camera = root.nodes[node].camera.required(root.cameras.len(), "camera")?;
    let mut chain: Vec<_> = [node].into_iter().chain(skeleton.ancestors(node)).collect();
    chain.reverse();
    let movers = movers(document, &chain, camera)?;
    if movers.is_empty() {
        return Ok(Vec::new());
    }
    let Some(fov_y) = root.cameras[camera].perspective.yfov else {
        return Err(ErrorKind::Unsupported.because("it is not a perspective camera with a yfov"));
    };
    let nodes = chain.iter().map(|&node| skeleton.rest(node));
    let rest: Vec<_> = nodes.chain([Transform::from_translation([fov_y, 0.0, 0.0])]).collect();

    // Older versions of Blender hang the camera from a node of its own, to turn it.
    let name = match skeleton.name(node).trim_end_matches("_Orientation") {
        "" => format!("camera {node}"),
        name => name.to_owned(),
    };
    // Blender writes an animation for each object. They are one move unless two set the same thing.
    let mut targets = BTreeSet::new();
    if movers.iter().all(|mover| targets.insert((mover.joint, mover.path))) {
        return Ok(vec![track(document, name, &rest, &movers)?]);
    }
    let each_animation = movers.chunk_by(|a, b| a.animation == b.animation).map(|movers| {
        let index = movers[0].animation;
        let animation = root.animations[index].name.clone().unwrap_or_else(|| index.to_string());
        track(document, format!("{name}/{animation}"), &rest, movers)
    });
    each_animation.collect()
}

/// The channels that move any node of `chain` or the lens of `camera`, in order of animation.
fn movers<'a>(document: &Document<'a>, chain: &[usize], camera: usize) -> Result<Vec<Mover<'a>>> {
    let (root, lens) = (document.root, format!("/cameras/{camera}/perspective/yfov"));
    let mut movers = Vec::new();
    each(&root.animations, "animation", |animation, json| {
        document.budget.spend(1 + json.channels.len(), size_of::<Mover>() + size_of_val(chain))?;
        each(&json.channels, "channel", |_, schema::Channel { sampler, target }| {
            let node = target.node.optional(root.nodes.len(), "node")?;
            let joint = match target.path.as_str() {
                "translation" | "rotation" | "scale" => chain.iter().position(|&n| Some(n) == node),
                LENS => (target.extensions.pointer.pointer == lens).then_some(chain.len()),
                _ => None,
            };
            if let Some(joint) = joint {
                let curve = sampler.of(&json.samplers, "sampler")?;
                movers.push(Mover { animation, joint, path: &target.path, curve });
            }
            Ok(())
        })
    })?;
    Ok(movers)
}

fn track(
    document: &Document<'_>,
    name: String,
    rest: &[Transform],
    movers: &[Mover<'_>],
) -> Result<CameraTrack> {
    let (mut channels, mut keys) = (Vec::new(), Vec::new());
    for mover in movers {
        let read = channel(document, mover, &mut keys);
        channels.extend(read.within(format_args!("animation {}", mover.animation))?);
    }
    let clip = Clip::new("", channels);
    Ok(CameraTrack {
        name,
        views: Move { rest: rest.to_vec(), clip, keys }.views(document.budget)?,
    })
}

/// Also adds the channel's keys to `keys`.
fn channel(
    document: &Document<'_>,
    &Mover { joint, path, curve, .. }: &Mover<'_>,
    keys: &mut Vec<(f32, bool)>,
) -> Result<Option<Channel>> {
    let curve = Curve::read(document, curve)?;
    keys.extend(curve.times.iter().enumerate().map(|(index, &time_s)| {
        let is_doubled = curve.times.get(index + 1) == Some(&time_s);
        (time_s, is_doubled || curve.ease == Interpolation::Step)
    }));
    if path != LENS {
        return curve.into_channel(joint, path);
    }
    let lenses = curve.output.floats::<1>().within("output")?;
    let places = lenses.into_iter().map(|[fov_y]| [fov_y, 0.0, 0.0]);
    let channel = Channel::translation(joint, curve.ease, curve.times, places);
    channel.map(Some).map_err(|error| invalid!("{error}"))
}
