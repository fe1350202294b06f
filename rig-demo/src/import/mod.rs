//! Reads glTF, GLB and VRM files. A file is untrusted: it gives a [`Model`] or an error that names
//! the place and the cause.

mod accessor;
mod animation;
mod attributes;
mod buffers;
mod container;
mod extensions;
mod limits;
mod material;
mod mesh;
mod nodes;
mod schema;
mod uri;

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::model::Model;
use accessor::Accessor;
use limits::Budget;
pub use limits::Limits;
use uri::Files;

/// What an import may do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether a URI may name a file outside the model's folder. The network is never used.
    pub allow_outside: bool,
    /// The most that the file may hold.
    pub limits: Limits,
}

/// Reads and validates a whole model.
///
/// # Errors
/// One line that names the file, the place in it and the cause.
pub fn load(path: &Path, options: &Options) -> Result<Model> {
    let budget = Budget::new(options.limits);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = Some(folder.unwrap_or(Path::new(".")));
    let files = Files { folder, allow_outside: options.allow_outside };
    uri::read_file(path, &budget)
        .and_then(|bytes| read(&bytes, files, &budget))
        .map_err(|error| anyhow!("{}: {error:#}", path.display()))
}

/// As [`load`], for a model that is in memory and so can name no other files.
pub fn from_bytes(bytes: &[u8], limits: Limits) -> Result<Model> {
    let files = Files { folder: None, allow_outside: false };
    limits::check(bytes.len(), limits.file_bytes, "bytes in a file")
        .and_then(|()| read(bytes, files, &Budget::new(limits)))
        .map_err(|error| anyhow!("{error:#}"))
}

/// A file whose buffers, views and accessors have been checked.
struct Document<'a> {
    root: &'a schema::Root,
    views: &'a [buffers::View<'a>],
    accessors: &'a [Accessor<'a>],
    files: Files<'a>,
    budget: &'a Budget,
    warnings: RefCell<Vec<String>>,
}

impl Document<'_> {
    /// Notes something that does not stop the import, once.
    fn warn(&self, warning: impl Into<String>) {
        const MOST: usize = 100;
        let mut warnings = self.warnings.borrow_mut();
        let warning = match warnings.len() {
            ..MOST => warning.into(),
            _ => "further warnings are left out".into(),
        };
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

fn read(bytes: &[u8], files: Files<'_>, budget: &Budget) -> Result<Model> {
    let (root, binary) = &container::open(bytes, &budget.limits)?;
    limits::check(root.nodes.len(), budget.limits.nodes, "nodes")?;
    let warnings = RefCell::new(extensions::check(root)?.into_iter().collect());
    let buffers = buffers::buffers(root, *binary, files, budget)?;
    let views = &buffers::views(&root.buffer_views, &buffers, budget)?;
    let accessors = &each(&root.accessors, "accessor", |_, a| Accessor::new(a, views, budget))?;
    let document = &Document { root, views, accessors, files, budget, warnings };

    let skeleton = nodes::skeleton(document)?;
    let scene = nodes::scene(root, &skeleton)?;
    let skins = nodes::skins(document)?;
    let (materials, textures) = material::materials(document)?;
    let parts = mesh::parts(document, &scene, &skins)?;
    let clips = animation::clips(document)?;
    let (humanoid, usual_facing) = extensions::humanoid(document);
    let warnings = document.warnings.take();
    let model = Model {
        skeleton,
        scene,
        clips,
        parts,
        skins,
        materials,
        textures,
        humanoid,
        usual_facing,
        warnings,
    };
    check_range(&model)?;
    Ok(model)
}

/// Finite numbers can still multiply past the range of a float.
fn check_range(model: &Model) -> Result<()> {
    const FARTHEST: f32 = 1e15;
    let is_sane = |numbers: &[f32]| numbers.iter().all(|x| x.abs() < FARTHEST);
    let nodes = model.rest_matrices();
    if let Some(node) = nodes.iter().position(|matrix| !is_sane(matrix.as_slice())) {
        return Err(anyhow!("node {node}: its transform in the scene is over {FARTHEST:e}"));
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
    items.map(|(i, item)| convert(i, item).with_context(|| format!("{what} {i}"))).collect()
}
