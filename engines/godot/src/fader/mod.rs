//! Draws scenery faded. It speaks only to the rendering server, so no node or material of the game's
//! changes, and a scene that is saved or copied meanwhile has no trace of it.
//!
//! `GeometryInstance3D.transparency` would do in Forward+ alone, and not for a shader that sets `ALPHA`.

mod material;
mod shader;
mod shadow;

use std::collections::HashMap;

use godot::classes::{GeometryInstance3D, Material, MeshInstance3D, RenderingServer};
use godot::prelude::*;

use crate::link::Link;
use crate::scenery::mesh_of;
use material::{Faint, Spares};
use shadow::Shadow;

/// What has no material that can be replaced, such as a label, is hidden below this opacity.
const HIDDEN_BELOW: f32 = 0.6;

#[derive(Default)]
pub(crate) struct Fader {
    faded: HashMap<Link, Faded>,
    spares: Spares,
}

impl Fader {
    /// Draws these nodes at these opacities, and all others as the game has them.
    pub(crate) fn show(&mut self, opacities: &HashMap<Link, f32>) {
        self.faded.retain(|link, _| opacities.contains_key(link) && link.placed().is_some());
        for (&link, &opacity) in opacities {
            let Some(Ok(node)) = link.placed().map(Gd::try_cast) else { continue };
            let slots = slots(&node);
            if self.faded.get(&link).is_some_and(|faded| !faded.is_of(&slots)) {
                self.faded.remove(&link);
            }
            let new = || Faded::new(&node, &slots, &mut self.spares);
            self.faded.entry(link).or_insert_with(new).show(&node, opacity);
        }
    }
}

/// Where a node has a material.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Override,
    Overlay,
    Surface(i32),
}

/// A place, and the material that is drawn there. None is Godot's default.
type Slot = (Place, Option<Gd<Material>>);

impl Place {
    fn put(self, instance: Rid, material: Option<&Gd<Material>>) {
        let (mut server, rid) = (RenderingServer::singleton(), rid_of(material));
        match self {
            Self::Override => server.instance_geometry_set_material_override(instance, rid),
            Self::Overlay => server.instance_geometry_set_material_overlay(instance, rid),
            Self::Surface(index) => {
                server.instance_set_surface_override_material(instance, index, rid)
            }
        }
    }

    /// Gives the server what the node itself has here.
    fn put_back(self, node: &Gd<GeometryInstance3D>) {
        let own = match self {
            Self::Override => node.get_material_override(),
            Self::Overlay => node.get_material_overlay(),
            Self::Surface(index) if index >= surface_count(node) => return,
            Self::Surface(index) => surface_override(node, index),
        };
        self.put(node.get_instance(), own.as_ref());
    }
}

fn rid_of(material: Option<&Gd<Material>>) -> Rid {
    material.map_or(Rid::Invalid, |material| material.get_rid())
}

fn surface_count(node: &Gd<GeometryInstance3D>) -> i32 {
    mesh_of(node).map_or(0, |mesh| mesh.get_surface_count())
}

fn surface_override(node: &Gd<GeometryInstance3D>, index: i32) -> Option<Gd<Material>> {
    let node = node.clone().try_cast::<MeshInstance3D>().ok()?;
    (index < node.get_surface_override_material_count())
        .then(|| node.get_surface_override_material(index))?
}

/// The materials that a node is drawn with. There are none if they cannot be replaced.
fn slots(node: &Gd<GeometryInstance3D>) -> Vec<Slot> {
    let of = |index| {
        surface_override(node, index).or_else(|| mesh_of(node)?.surface_get_material(index))
    };
    let count = surface_count(node);
    let mut slots = match node.get_material_override() {
        Some(material) => vec![(Place::Override, Some(material))],
        // The server has no override for one surface of a `MultiMesh`.
        None if node.is_class("MultiMeshInstance3D") && count == 1 => {
            vec![(Place::Override, of(0))]
        }
        None if node.is_class("MultiMeshInstance3D") || count == 0 => return Vec::new(),
        None => (0..count).map(|index| (Place::Surface(index), of(index))).collect(),
    };
    slots.extend(node.get_material_overlay().map(|overlay| (Place::Overlay, Some(overlay))));
    slots
}

/// One node, which is drawn as the game has it again when this is dropped.
struct Faded {
    node: Link,
    materials: Vec<(Place, Faint)>,
    shadow: Option<Shadow>,
}

impl Faded {
    fn new(node: &Gd<GeometryInstance3D>, slots: &[Slot], spares: &mut Spares) -> Self {
        let faint = |(place, source): &Slot| (*place, Faint::new(source.as_ref(), spares));
        let shadow = Shadow::new(node, slots);
        Self { node: Link::of(node), materials: slots.iter().map(faint).collect(), shadow }
    }

    fn is_of(&self, slots: &[Slot]) -> bool {
        let ours = self.materials.iter().map(|(place, faint)| (*place, faint.source()));
        ours.eq(slots.iter().map(|(place, source)| (*place, source.as_ref())))
    }

    /// It is all said again in each frame, as the node overrules it whenever the game changes that.
    fn show(&mut self, node: &Gd<GeometryInstance3D>, opacity: f32) {
        for (place, faint) in &mut self.materials {
            place.put(node.get_instance(), Some(faint.at(opacity)));
        }
        if self.materials.is_empty() {
            set_shown(node, opacity >= HIDDEN_BELOW);
        }
        self.shadow.iter().for_each(|shadow| shadow.follow(node));
    }
}

impl Drop for Faded {
    fn drop(&mut self) {
        let Some(node) = self.node.get::<GeometryInstance3D>() else { return };
        self.materials.iter().for_each(|(place, _)| place.put_back(&node));
        if self.materials.is_empty() {
            set_shown(&node, true);
        }
    }
}

fn set_shown(node: &Gd<GeometryInstance3D>, is_shown: bool) {
    let is_visible = is_shown && node.is_inside_tree() && node.is_visible_in_tree();
    RenderingServer::singleton().instance_set_visible(node.get_instance(), is_visible);
}
