//! From a file's bytes to a [`Model`], checking everything on the way.

mod accessor;
mod animation;
mod attributes;
mod buffers;
mod cameras;
mod container;
#[cfg_attr(not(feature = "draco"), path = "no_draco.rs")]
mod draco;
mod extensions;
mod face;
mod material;
mod mesh;
mod meshopt;
mod nodes;
mod schema;
mod texture;
mod uri;
mod vrm;
mod weights;

use std::cell::RefCell;

use rig_head::HeadRig;

use crate::error::{Result, Within, ensure, invalid};
use crate::limits::{self, Budget};
use crate::{CameraTrack, Model, Warning};
use accessor::Accessor;
pub(crate) use uri::{Files, file};

/// A file whose buffers, views and accessors have been checked.
struct Document<'a> {
    root: &'a schema::Root,
    views: &'a [buffers::View<'a>],
    accessors: &'a [Accessor<'a>],
    files: Files<'a>,
    budget: &'a Budget,
    warnings: RefCell<Vec<Warning>>,
}

impl Document<'_> {
    /// Notes something that does not stop the import, once.
    fn warn(&self, warning: Warning) {
        const MOST: usize = 100;
        let mut warnings = self.warnings.borrow_mut();
        let warning = match warnings.len() {
            ..MOST => warning,
            _ => Warning::More,
        };
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

pub(crate) fn model(bytes: &[u8], files: Files<'_>, budget: &Budget) -> Result<Model> {
    open(bytes, files, budget, character)
}

pub(crate) fn cameras(bytes: &[u8], files: Files<'_>, budget: &Budget) -> Result<Vec<CameraTrack>> {
    open(bytes, files, budget, cameras::tracks)
}

pub(crate) fn outline(bytes: &[u8], files: Files<'_>, budget: &Budget) -> Result<Model> {
    let (root, _) = &container::open(bytes, &budget.limits)?;
    limits::check(root.nodes.len(), budget.limits.nodes, "nodes")?;
    let warnings = RefCell::default();
    let document = &Document { root, views: &[], accessors: &[], files, budget, warnings };
    let skeleton = nodes::skeleton(document)?;
    let scene = nodes::scene(root, &skeleton)?;
    finish(document, Model { skeleton, scene, ..Model::default() })
}

fn open<T>(
    bytes: &[u8],
    files: Files<'_>,
    budget: &Budget,
    read: fn(&Document<'_>) -> Result<T>,
) -> Result<T> {
    let (root, binary) = &container::open(bytes, &budget.limits)?;
    limits::check(root.nodes.len(), budget.limits.nodes, "nodes")?;
    let warnings = RefCell::new(extensions::check(root)?.into_iter().collect());
    let buffers = buffers::buffers(root, *binary, files, budget)?;
    let views = &buffers::views(&root.buffer_views, &buffers, budget)?;
    let accessors = &each(&root.accessors, "accessor", |_, a| Accessor::new(a, views, budget))?;
    read(&Document { root, views, accessors, files, budget, warnings })
}

fn character(document: &Document<'_>) -> Result<Model> {
    let root = document.root;
    let skeleton = nodes::skeleton(document)?;
    let scene = nodes::scene(root, &skeleton)?;
    let skins = nodes::skins(document)?;
    let (materials, textures) = material::materials(document)?;
    let parts = mesh::parts(document, &nodes::visible(root, &skeleton, &scene), &skins)?;
    let clips = animation::clips(document)?;
    let model =
        Model { skeleton, scene, clips, parts, skins, materials, textures, ..Model::default() };
    finish(document, model)
}

/// Adds the face and the warnings.
fn finish(document: &Document<'_>, mut model: Model) -> Result<Model> {
    vrm::describe(document, &mut model);
    face::add_named_morphs(document.root, &mut model);
    if model.morphs.len() > HeadRig::MAX_MORPHS {
        model.morphs.truncate(HeadRig::MAX_MORPHS);
        document.warn(Warning::MorphsLeftOut);
    }
    model.warnings = document.warnings.take();
    check_range(&model)?;
    Ok(model)
}

/// Finite numbers can still multiply past the range of a float.
fn check_range(model: &Model) -> Result<()> {
    const FARTHEST: f32 = 1e15;
    let is_sane = |numbers: &[f32]| numbers.iter().all(|x| x.abs() < FARTHEST);
    let nodes = model.rest_matrices();
    if let Some(node) = nodes.iter().position(|matrix| !is_sane(matrix.as_slice())) {
        return Err(invalid!("node {node}: its transform in the scene is over {FARTHEST:e}"));
    }
    for part in &model.parts {
        let fits = model.posed_positions(part, &nodes).iter().all(|p| is_sane(p.as_slice()));
        ensure!(fits, "node {}: its mesh reaches over {FARTHEST:e} from the origin", part.node);
    }
    Ok(())
}

/// Converts each item of one of the file's lists, naming the item in any error.
fn each<'a, T, U>(
    list: &'a [T],
    what: &str,
    mut convert: impl FnMut(usize, &'a T) -> Result<U>,
) -> Result<Vec<U>> {
    let items = list.iter().enumerate();
    items.map(|(i, item)| convert(i, item).within(format_args!("{what} {i}"))).collect()
}
