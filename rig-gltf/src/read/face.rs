//! Morph targets that blink and look, known by their names.

use rig_head::{Expression, Morph};

use super::schema::{Mesh, Root};
use crate::Model;

/// Adds the morph targets whose names tell what they do, for each kind that a VRM does not bind.
pub(super) fn add_named_morphs(root: &Root, model: &mut Model) {
    let binds = |blinks: bool| model.morphs.iter().any(|m| m.expression.is_blink() == blinks);
    let (has_blinks, has_looks) = (binds(true), binds(false));
    // A mesh may be on many nodes, and its names are read once.
    let named: Vec<_> = root.meshes.iter().map(expressions).collect();
    for &node in &model.scene {
        let Ok(targets) = root.nodes[node].mesh.of(&named, "mesh") else { continue };
        let is_new = |e: Expression| if e.is_blink() { !has_blinks } else { !has_looks };
        let targets = targets.iter().filter(|&&(_, expression)| is_new(expression));
        let room = super::vrm::MOST_MORPHS.saturating_sub(model.morphs.len());
        let morphs = targets.map(|&(target, expression)| Morph::new(expression, node, target));
        model.morphs.extend(morphs.take(room));
    }
}

fn expressions(mesh: &Mesh) -> Vec<(usize, Expression)> {
    let Some(first) = mesh.primitives.first() else { return Vec::new() };
    // glTF has no place for the names. Its specification suggests the mesh's extras, and older
    // exporters use the primitive's.
    let names = Some(&mesh.extras.target_names).filter(|names| !names.is_empty());
    Expression::from_morph_names(
        names.unwrap_or(&first.extras.target_names).iter().take(first.targets.len()),
    )
}
