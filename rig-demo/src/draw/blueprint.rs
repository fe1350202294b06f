//! A model's parts, merged into as few meshes as their materials allow.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use rig_gltf::{Alpha, Model, Part};
use rig_math::Mat4;
use rig_render::{Material, Mesh, Renderer, Sampling, Texture, Vertex, Wrap};

use super::figure::{Figure, Slot};
use crate::mannequin;

/// How far an imported model is multiplied by its tint, which keeps its detail.
const TINT: f32 = 0.8;
/// Where a blended surface has this much alpha it is drawn as solid. Nothing is sorted, and many
/// exporters mark a whole character as blended for the sake of its lashes.
const SOLID: f32 = 0.9;

/// What [`Figure`]s are made from. Those of one blueprint share their textures and their palette.
#[derive(Debug)]
pub struct Blueprint {
    groups: BTreeMap<Look, (Vec<Vertex>, Vec<u32>)>,
    textures: Vec<Texture>,
    slots: Vec<Slot>,
    has_clothes: bool,
}

impl Blueprint {
    /// # Errors
    /// The model is too large for the adapter.
    pub fn new(renderer: &Renderer, model: &Model) -> Result<Self> {
        let mut merger = Merger::new(model);
        model.parts.iter().try_for_each(|part| merger.add(part))?;
        let textures = model.textures.iter().map(|texture| upload(renderer, texture));
        let Merger { groups, slots, clothes, .. } = merger;
        Ok(Self {
            groups,
            textures: textures.collect::<Result<_, _>>()?,
            slots,
            has_clothes: clothes.is_some(),
        })
    }

    /// # Errors
    /// The model is too large for the adapter.
    pub fn whole(&self, renderer: &Renderer) -> Result<Figure> {
        self.part(renderer, true, |_, indices| Ok(indices.to_vec()))
    }

    /// A figure of the triangles that `choose` gives for each mesh.
    pub(super) fn part(
        &self,
        renderer: &Renderer,
        casts_shadow: bool,
        choose: impl Fn(&[Vertex], &[u32]) -> Result<Vec<u32>>,
    ) -> Result<Figure> {
        let mut meshes = Vec::new();
        for (look, (vertices, indices)) in &self.groups {
            let indices = choose(vertices, indices)?;
            if indices.is_empty() {
                continue;
            }
            let mut material = Material::default();
            material.texture = look.texture.map(|index| self.textures[index].clone());
            material.alpha_cutoff = look.cutoff_bits.map(f32::from_bits);
            (material.double_sided, material.casts_shadow) = (look.double_sided, casts_shadow);
            meshes.push(Mesh::new(renderer, vertices, &indices, &material)?);
            if look.blended {
                (material.alpha_cutoff, material.blended, material.casts_shadow) =
                    (None, true, false);
                meshes.push(Mesh::new(renderer, vertices, &indices, &material)?);
            }
        }
        Ok(Figure { meshes, slots: self.slots.clone(), has_clothes: self.has_clothes })
    }

    /// As [`Figure::palette`].
    pub(super) fn palette<'a>(
        &'a self,
        nodes: &'a [Mat4],
    ) -> impl Iterator<Item = (usize, Mat4)> + 'a {
        self.slots.iter().map(|slot| slot.posed(nodes))
    }
}

/// What parts must have in common to be merged. The rest of a material goes into the vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    texture: Option<usize>,
    cutoff_bits: Option<u32>,
    blended: bool,
    double_sided: bool,
    mirrored: bool,
}

/// Gathers parts by look, and gives a slot to each joint that moves a vertex.
struct Merger<'a> {
    model: &'a Model,
    clothes: Option<usize>,
    rest: Vec<Mat4>,
    groups: BTreeMap<Look, (Vec<Vertex>, Vec<u32>)>,
    slots: Vec<Slot>,
    /// By node and the bits of the inverse bind matrix, since skins often repeat each other.
    slot_of: HashMap<(usize, [[u32; 4]; 4]), u16>,
}

impl<'a> Merger<'a> {
    fn new(model: &'a Model) -> Self {
        Self {
            model,
            clothes: mannequin::clothes(model),
            rest: model.rest_matrices(),
            groups: BTreeMap::new(),
            slots: Vec::new(),
            slot_of: HashMap::new(),
        }
    }

    fn add(&mut self, part: &Part) -> Result<()> {
        let material = self.model.materials[part.material];
        let slots = self.slots_for(part)?;
        let mirrors = slots.values().map(|&slot| self.slots[usize::from(slot)]).map(|slot| {
            (self.rest[slot.node] * slot.inverse_bind).fixed_view::<3, 3>(0, 0).determinant() < 0.0
        });
        let mirrors = mirrors.filter(|&mirrors| mirrors).count();
        let cutoff = match material.alpha {
            Alpha::Opaque => None,
            Alpha::Mask(cutoff) => Some(cutoff),
            Alpha::Blend => Some(SOLID),
        };
        let look = Look {
            texture: material.texture,
            cutoff_bits: cutoff.map(f32::to_bits),
            blended: material.alpha == Alpha::Blend,
            // A part that only some of its joints mirror has no one winding to cull by.
            double_sided: material.double_sided || (1..slots.len()).contains(&mirrors),
            mirrored: mirrors > 0,
        };
        let tint = self.clothes.map_or(TINT, |clothes| f32::from(clothes == part.material));

        let (vertices, indices) = self.groups.entry(look).or_default();
        indices.extend(part.indices.iter().map(|index| index + vertices.len() as u32));
        vertices.extend((0..part.positions.len()).map(|index| {
            let mut vertex = Vertex::new(part.positions[index], part.normals[index]);
            vertex.uv = part.uvs[index];
            vertex.color = std::array::from_fn(|c| part.colors[index][c] * material.base_color[c]);
            vertex.joints = part.joints[index].map(|joint| slots.get(&joint).copied().unwrap_or(0));
            vertex.weights = part.weights[index];
            (vertex.tint, vertex.glow) = (tint, f32::from(material.unlit));
            vertex
        }));
        Ok(())
    }

    /// The slot of each of the part's joints that has any weight.
    fn slots_for(&mut self, part: &Part) -> Result<BTreeMap<u16, u16>> {
        let pulls = part.joints.as_flattened().iter().zip(part.weights.as_flattened());
        let mut slots: BTreeMap<_, _> =
            pulls.filter(|pull| *pull.1 > 0.0).map(|pull| (*pull.0, 0)).collect();
        for (&joint, slot) in &mut slots {
            let (node, inverse_bind) = match part.skin.map(|skin| &self.model.skins[skin]) {
                Some(skin) => {
                    (skin.joints[usize::from(joint)], skin.inverse_bind[usize::from(joint)])
                }
                None => (part.node, Mat4::identity()),
            };
            let next = u16::try_from(self.slots.len())
                .ok()
                .context("more than 65,535 joints move the model")?;
            let key = (node, inverse_bind.data.0.map(|column| column.map(f32::to_bits)));
            *slot = *self.slot_of.entry(key).or_insert(next);
            if *slot == next {
                self.slots.push(Slot { node, inverse_bind });
            }
        }
        Ok(slots)
    }
}

fn upload(renderer: &Renderer, texture: &rig_gltf::Texture) -> Result<Texture, rig_render::Error> {
    let mut sampling = Sampling::default();
    sampling.nearest = texture.nearest;
    sampling.wrap = texture.wrap.map(|wrap| match wrap {
        rig_gltf::Wrap::Repeat => Wrap::Repeat,
        rig_gltf::Wrap::Mirror => Wrap::Mirror,
        rig_gltf::Wrap::Clamp => Wrap::Clamp,
    });
    Texture::new(renderer, [texture.width, texture.height], &texture.rgba, sampling)
}
