//! Meshes: from primitives on nodes to complete, checked parts.

use anyhow::{Context, Result, bail, ensure};
use rig_math::{Vec3, vector};

use super::accessor::{Accessor, ensure_finite};
use super::attributes::Attributes;
use super::schema::{Mesh, Primitive, TextureUse};
use super::{Document, each, limits, material};
use crate::model::{Part, Skin};

/// The size of one vertex across a part's lists.
const VERTEX_BYTES: usize = 72;
/// How many sets of four joints are read for each vertex. The heaviest four are kept.
const JOINT_SETS: usize = 4;

/// The parts that the scene draws. Meshes that it does not draw are checked too.
pub(super) fn parts(document: &Document<'_>, scene: &[usize], skins: &[Skin]) -> Result<Vec<Part>> {
    let root = document.root;
    let held = each(&root.nodes, "node", |_, node| {
        let mesh = node.mesh.optional(root.meshes.len(), "mesh")?;
        Ok((mesh, node.skin.optional(skins.len(), "skin")?))
    })?;
    let drawn = scene.iter().filter_map(|&node| Some((node, held[node].0?, held[node].1)));
    let count = drawn.clone().map(|(_, mesh, _)| root.meshes[mesh].primitives.len()).sum();
    limits::check(count, document.budget.limits.parts, "primitives drawn")?;

    let read = |index: usize, skin: Option<usize>| {
        let (mesh, skin) = (&root.meshes[index], skin.map(|i| (i, &skins[i])));
        each(&mesh.primitives, "primitive", |_, primitive| part(document, mesh, primitive, skin))
            .with_context(|| format!("mesh {index}"))
    };
    let (mut parts, mut checked) = (Vec::new(), vec![false; root.meshes.len()]);
    for (node, mesh, skin) in drawn {
        parts.extend(read(mesh, skin)?.into_iter().flatten().map(|part| Part { node, ..part }));
        checked[mesh] = true;
    }
    for mesh in (0..checked.len()).filter(|&mesh| !checked[mesh]) {
        read(mesh, None)?;
    }
    Ok(parts)
}

/// `None` for a primitive with no triangles.
fn part(
    document: &Document<'_>,
    mesh: &Mesh,
    primitive: &Primitive,
    skin: Option<(usize, &Skin)>,
) -> Result<Option<Part>> {
    let materials = &document.root.materials;
    let material = primitive.material.optional(materials.len(), "material")?;
    // Each of these is walked again for every node that draws the mesh.
    document.budget.spend(primitive.attributes.len() + primitive.targets.len(), 64)?;
    let Some(attributes) = &Attributes::new(document, primitive)? else {
        document.warn("primitives with no POSITION are not drawn");
        return Ok(None);
    };
    let count = attributes.count;
    document.budget.spend(count, VERTEX_BYTES)?;
    let mut positions = attributes.get("POSITION")?.unwrap_or_default();
    morph(document, mesh, primitive, &mut positions)?;
    let positions = ensure_finite(positions).context("POSITION")?;
    let indices = triangles(document, attributes).context("indices")?;
    let skin = skin.filter(|_| attributes.accessor("JOINTS_0").is_some());
    let (joints, weights) = match skin {
        Some((_, skin)) => influences(attributes, skin.joints.len())?,
        None => (vec![[0; 4]; count], vec![[1.0, 0.0, 0.0, 0.0]; count]),
    };
    let part = Part {
        node: 0,
        skin: skin.map(|(index, _)| index),
        material: material.unwrap_or(materials.len()),
        normals: normals(attributes.get("NORMAL")?, &positions, &indices),
        uvs: uvs(attributes, material.and_then(|i| material::texture_use(&materials[i])))?,
        colors: colors(attributes)?,
        positions,
        joints,
        weights,
        indices,
    };
    Ok((!part.indices.is_empty()).then_some(part))
}

/// Bakes in the mesh's default morph weights.
fn morph(
    document: &Document<'_>,
    mesh: &Mesh,
    primitive: &Primitive,
    positions: &mut [[f32; 3]],
) -> Result<()> {
    each(&primitive.targets, "morph target", |index, target| {
        let weight = mesh.weights.get(index).copied().unwrap_or_default();
        target.position.optional(document.accessors.len(), "accessor")?;
        if weight != 0.0 && target.position.is_set() {
            let shifts =
                Accessor::get(document.accessors, target.position)?.shifts(positions.len())?;
            for (position, shift) in positions.iter_mut().zip(shifts) {
                *position = (Vec3::from(*position) + Vec3::from(shift) * weight).into();
            }
        }
        Ok(())
    })?;
    Ok(())
}

fn triangles(document: &Document<'_>, attributes: &Attributes<'_>) -> Result<Vec<u32>> {
    let list = attributes.indices()?;
    let unrolled = |corners: fn(usize) -> [usize; 3]| {
        document.budget.spend(list.len(), size_of::<[u32; 3]>())?;
        Ok((0..list.len().saturating_sub(2)).flat_map(corners).map(|i| list[i]).collect())
    };
    match attributes.mode() {
        0..=3 => {
            document.warn("points and lines are not drawn");
            Ok(Vec::new())
        }
        4 if list.len() % 3 != 0 => bail!("{} is not a whole number of triangles", list.len()),
        4 => Ok(list),
        5 => unrolled(|i| [i, i + 1 + i % 2, i + 2 - i % 2]),
        6 => unrolled(|i| [i + 1, i + 2, 0]),
        mode => bail!("unknown mode {mode}"),
    }
}

/// The given normals at unit length. Missing, zero and NaN ones come from the triangles.
fn normals(given: Option<Vec<[f32; 3]>>, positions: &[[f32; 3]], indices: &[u32]) -> Vec<[f32; 3]> {
    let mut sums = vec![Vec3::zeros(); positions.len()];
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec3::from(positions[index as usize]));
        triangle.iter().for_each(|&index| sums[index as usize] += (b - a).cross(&(c - a)));
    }
    let normal = |(vertex, sum): (usize, Vec3)| {
        let given = given.as_ref().and_then(|given| vector::try_normalize(given[vertex].into()));
        given.unwrap_or_else(|| vector::normalize_or(sum, Vec3::y())).into()
    };
    sums.into_iter().enumerate().map(normal).collect()
}

fn uvs(attributes: &Attributes<'_>, used: Option<&TextureUse>) -> Result<Vec<[f32; 2]>> {
    let untextured = TextureUse::default();
    let used = used.unwrap_or(&untextured);
    let transform = &used.extensions.transform;
    let set = if transform.tex_coord.is_set() { transform.tex_coord } else { used.tex_coord };
    let set = set.optional(usize::MAX, "texCoord")?.unwrap_or(0);
    let uvs = attributes.get(&format!("TEXCOORD_{set}"))?;
    let ([du, dv], [su, sv]) = (transform.offset, transform.scale.unwrap_or([1.0; 2]));
    let (sin, cos) = transform.rotation.sin_cos();
    let place = |[u, v]: [f32; 2]| {
        let uv = [du + cos * su * u + sin * sv * v, dv - sin * su * u + cos * sv * v];
        uv.map(|x| if x.is_finite() { x } else { 0.0 })
    };
    Ok(uvs.unwrap_or_else(|| vec![[0.0; 2]; attributes.count]).into_iter().map(place).collect())
}

fn colors(attributes: &Attributes<'_>) -> Result<Vec<[f32; 4]>> {
    let colors = if attributes.accessor("COLOR_0").is_some_and(|accessor| accessor.width == 3) {
        let rgb = attributes.get("COLOR_0")?.unwrap_or_default();
        rgb.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect()
    } else {
        attributes.get("COLOR_0")?.unwrap_or_else(|| vec![[1.0; 4]; attributes.count])
    };
    let tidy = |x: f32| if x.is_nan() { 1.0 } else { x.clamp(0.0, 1.0) };
    Ok(colors.into_iter().map(|color| color.map(tidy)).collect())
}

type Influences = (Vec<[u16; 4]>, Vec<[f32; 4]>);

/// Each vertex's heaviest four joints, with weights that sum to 1.
fn influences(attributes: &Attributes<'_>, skin_joints: usize) -> Result<Influences> {
    let mut heaviest = vec![[(0_u16, 0.0_f32); 4]; attributes.count];
    for set in 0..JOINT_SETS {
        let (joints_name, weights_name) = (format!("JOINTS_{set}"), format!("WEIGHTS_{set}"));
        let Some(joints) = attributes.get::<4>(&joints_name)? else { break };
        let weights = attributes.get::<4>(&weights_name)?;
        let weights = weights.with_context(|| format!("{joints_name} has no {weights_name}"))?;
        let weights = ensure_finite(weights).context(weights_name)?;
        for (vertex, kept) in heaviest.iter_mut().enumerate() {
            // Exporters leave anything in the slots whose weight is zero.
            let pulls = joints[vertex].into_iter().zip(weights[vertex]).filter(|pull| pull.1 > 0.0);
            for (joint, weight) in pulls {
                ensure!(
                    (0.0..skin_joints as f32).contains(&joint),
                    "{joints_name}: joint {joint} of vertex {vertex} is out of range: \
                     the skin has {skin_joints}"
                );
                if weight > kept[3].1 {
                    kept[3] = (joint as u16, weight);
                    kept.sort_by(|a, b| b.1.total_cmp(&a.1));
                }
            }
        }
    }
    let split = |kept: [(u16, f32); 4]| {
        let total: f64 = kept.iter().map(|pull| f64::from(pull.1)).sum();
        let share = |pull: (u16, f32)| (f64::from(pull.1) / total) as f32;
        (kept.map(|pull| pull.0), if total > 0.0 { kept.map(share) } else { [1.0, 0.0, 0.0, 0.0] })
    };
    Ok(heaviest.into_iter().map(split).unzip())
}
