//! A primitive's vertex data, whether it lies in accessors or in a Draco stream.

use anyhow::{Context, Result, ensure};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};

use super::Document;
use super::accessor::Accessor;
use super::limits::check;
use super::schema::{Draco, Primitive};

pub(super) struct Attributes<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    draco: Option<(&'a Draco, draco_core::Mesh)>,
    /// How many vertices there are.
    pub count: usize,
}

impl<'a> Attributes<'a> {
    /// `None` for a primitive with no positions, which glTF says to skip.
    pub(super) fn new(
        document: &'a Document<'a>,
        primitive: &'a Primitive,
    ) -> Result<Option<Self>> {
        for (name, id) in &primitive.attributes {
            id.optional(document.accessors.len(), "accessor").with_context(|| name.clone())?;
        }
        let mut this = Self { document, primitive, draco: None, count: 0 };
        let Some(positions) = this.accessor("POSITION") else { return Ok(None) };
        let limit = document.budget.limits.vertices;
        this.count = positions.count;
        check(this.count, limit, "vertices")?;
        if let Some(draco) = &primitive.extensions.draco {
            let mesh = decompress(document, draco).context("Draco")?;
            // Encoding merges and splits vertices, and not every tool updates the accessors.
            this.count = mesh.num_points();
            check(this.count, limit, "vertices")?;
            this.draco = Some((draco, mesh));
        }
        Ok(Some(this))
    }

    pub(super) fn accessor(&self, name: &str) -> Option<&'a Accessor<'a>> {
        Accessor::get(self.document.accessors, *self.primitive.attributes.get(name)?).ok()
    }

    /// One element a vertex, or `None` if the primitive lacks the attribute.
    pub(super) fn get<const N: usize>(&self, name: &str) -> Result<Option<Vec<[f32; N]>>> {
        let values = self.accessor(name).map(|accessor| self.read(name, accessor));
        values.transpose().with_context(|| name.to_owned())
    }

    fn read<const N: usize>(&self, name: &str, accessor: &Accessor<'_>) -> Result<Vec<[f32; N]>> {
        let stream = self.draco.as_ref();
        let Some((id, mesh)) = stream.and_then(|(d, mesh)| Some((d.attributes.get(name)?.0, mesh)))
        else {
            let (found, count) = (accessor.count, self.count);
            ensure!(found == count, "its count is {found}, but there are {count} vertices");
            return accessor.floats();
        };
        accessor.expect_width(N)?;
        let attribute = u32::try_from(id).ok().and_then(|id| mesh.attribute_by_unique_id(id));
        let attribute = attribute.with_context(|| format!("Draco has no attribute {id}"))?;
        self.document.budget.spend(self.count, size_of::<[f32; N]>())?;
        let values = attribute.read_f32s(self.count, N);
        Ok(values.as_chunks::<N>().0.iter().map(|v| v.map(|x| accessor.dequantize(x))).collect())
    }

    /// Vertex indices in drawing order, each in range.
    pub(super) fn indices(&self) -> Result<Vec<u32>> {
        let indices: Vec<u32> = match &self.draco {
            Some((_, mesh)) => mesh.faces().iter().flatten().map(|point| point.0).collect(),
            None if self.primitive.indices.is_set() => {
                Accessor::get(self.document.accessors, self.primitive.indices)?.indices()?
            }
            None => (0..self.count as u32).collect(),
        };
        let (count, highest) = (self.count, indices.iter().max().copied().unwrap_or_default());
        ensure!(
            indices.is_empty() || (highest as usize) < count,
            "index {highest} is out of range: there are {count} vertices"
        );
        Ok(indices)
    }

    /// The glTF drawing mode of [`Attributes::indices`]. Draco always decodes to a triangle list.
    pub(super) fn mode(&self) -> usize {
        self.primitive.mode.filter(|_| self.draco.is_none()).map_or(4, |mode| mode.0)
    }
}

fn decompress(document: &Document<'_>, draco: &Draco) -> Result<draco_core::Mesh> {
    let bytes = &draco.buffer_view.of(document.views, "buffer view")?.bytes;
    let budget = document.budget;
    budget.spend(bytes.len(), 1)?;
    let limits = DecodeLimits::default()
        .with_max_points(budget.limits.vertices as u64)
        .with_max_faces(budget.limits.accessor_elements as u64 / 3)
        .with_max_decoded_bytes(budget.limits.decoded_bytes as u64 / 4);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
        .context("cannot decompress it")?;
    budget.spend(mesh.num_faces(), size_of::<[u32; 3]>())?;
    for id in 0..mesh.num_attributes() {
        budget.spend(mesh.attribute(id).buffer().data().len(), 1)?;
    }
    Ok(mesh)
}
