//! The parts of glTF's JSON that are read.
//!
//! The `gltf` crate's types refuse files that exporters really write: an index of -1 for "none",
//! a channel with no node, a scene with no nodes, `3.0` for a count. These take all of those, and
//! hold indices in a type that cannot be used unchecked.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::error::{Result, invalid};

/// A count, length or offset.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Size(pub usize);

impl TryFrom<f64> for Size {
    type Error = String;

    fn try_from(number: f64) -> std::result::Result<Self, String> {
        if number >= 0.0 && number.fract() == 0.0 {
            Ok(Self(number as usize))
        } else {
            Err(format!("expected a whole number from 0 up, found {number}"))
        }
    }
}

/// An index into one of the file's lists, which may be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Option<f64>")]
pub(super) struct Id(Option<usize>);

impl TryFrom<Option<f64>> for Id {
    type Error = String;

    fn try_from(number: Option<f64>) -> std::result::Result<Self, String> {
        let index = number.filter(|&n| n != -1.0).map(Size::try_from).transpose()?;
        Ok(Self(index.map(|size| size.0)))
    }
}

impl Id {
    pub(super) fn is_set(self) -> bool {
        self.0.is_some()
    }

    /// The index, if there is one, checked against a list of `len` items called `what`.
    pub(super) fn optional(self, len: usize, what: &str) -> Result<Option<usize>> {
        match self.0 {
            Some(index) if index >= len => {
                Err(invalid!("{what} {index} is out of range: there are {len}"))
            }
            index => Ok(index),
        }
    }

    /// As [`Id::optional`], but absence is an error.
    pub(super) fn required(self, len: usize, what: &str) -> Result<usize> {
        self.optional(len, what)?.ok_or_else(|| invalid!("no {what} is given"))
    }

    /// The item that this names.
    pub(super) fn of<'a, T>(self, list: &'a [T], what: &str) -> Result<&'a T> {
        Ok(&list[self.required(list.len(), what)?])
    }
}

/// Reads a member that a model can do without, so that a fault in it does not cost the model.
fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    json: D,
) -> std::result::Result<T, D::Error> {
    Ok(T::deserialize(Value::deserialize(json)?).unwrap_or_default())
}

/// Declares JSON objects whose camelCase members all have defaults.
macro_rules! objects {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Debug, Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub(super) struct $name { $($(#[$meta])* pub $field: $type,)* }
    )*};
}

pub(super) type Attributes = BTreeMap<String, Id>;

objects! {
    Root {
        asset: Asset,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        extensions: RootExtensions,
        scene: Id,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        skins: Vec<Skin>,
        #[serde(deserialize_with = "or_default")] cameras: Vec<Camera>,
        meshes: Vec<Mesh>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        animations: Vec<Animation>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
    }
    Asset { version: Option<String>, min_version: Value, }
    RootExtensions {
        #[serde(rename = "VRM")] vrm0: Value,
        #[serde(rename = "VRMC_vrm")] vrm1: Value,
    }
    Scene { nodes: Vec<Id>, }
    Node {
        name: Option<String>,
        children: Vec<Id>,
        matrix: Option<[f32; 16]>,
        translation: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        mesh: Id,
        skin: Id,
        #[serde(deserialize_with = "or_default")] camera: Id,
        #[serde(deserialize_with = "or_default")] weights: Vec<f32>,
        #[serde(deserialize_with = "or_default")] extensions: NodeExtensions,
    }
    NodeExtensions { #[serde(rename = "KHR_node_visibility")] visibility: Visibility, }
    Visibility { visible: Option<bool>, }
    Skin { joints: Vec<Id>, inverse_bind_matrices: Id, }
    Camera { perspective: Perspective, }
    Perspective { yfov: Option<f32>, }

    Mesh {
        primitives: Vec<Primitive>,
        weights: Vec<f32>,
        #[serde(deserialize_with = "or_default")] extras: MorphNames,
    }
    MorphNames { target_names: Vec<String>, }
    Primitive {
        attributes: Attributes,
        indices: Id,
        material: Id,
        mode: Option<Size>,
        targets: Vec<MorphTarget>,
        extensions: PrimitiveExtensions,
        #[serde(deserialize_with = "or_default")] extras: MorphNames,
    }
    MorphTarget { #[serde(rename = "POSITION")] position: Id, }
    PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco>, }
    Draco { buffer_view: Id, attributes: BTreeMap<String, Size>, }

    Material {
        #[serde(rename = "pbrMetallicRoughness")] pbr: Surface,
        #[serde(deserialize_with = "or_default")] emissive_factor: [f32; 3],
        #[serde(deserialize_with = "or_default")] emissive_texture: Option<TextureUse>,
        alpha_mode: Option<String>,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    Surface {
        #[serde(alias = "diffuseFactor")] base_color_factor: Option<[f32; 4]>,
        #[serde(alias = "diffuseTexture")] base_color_texture: Option<TextureUse>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossy: Option<Surface>,
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<IgnoredAny>,
        #[serde(rename = "VRMC_materials_mtoon")] mtoon: Option<IgnoredAny>,
    }
    TextureUse { index: Id, tex_coord: Id, extensions: TextureUseExtensions, }
    TextureUseExtensions { #[serde(rename = "KHR_texture_transform")] transform: UvTransform, }
    UvTransform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Id, }
    Texture { source: Id, sampler: Id, extensions: TextureExtensions, }
    TextureExtensions { #[serde(rename = "EXT_texture_webp")] webp: Source, }
    Source { source: Id, }
    Sampler { mag_filter: Size, wrap_s: Size, wrap_t: Size, }
    Image { uri: Option<String>, buffer_view: Id, }

    Animation { name: Option<String>, channels: Vec<Channel>, samplers: Vec<Curve>, }
    Channel { sampler: Id, target: ChannelTarget, }
    ChannelTarget {
        node: Id,
        path: String,
        #[serde(deserialize_with = "or_default")] extensions: TargetExtensions,
    }
    TargetExtensions { #[serde(rename = "KHR_animation_pointer")] pointer: Pointer, }
    Pointer { pointer: String, }
    Curve { input: Id, output: Id, interpolation: Option<String>, }

    Accessor {
        buffer_view: Id,
        byte_offset: Size,
        component_type: Size,
        normalized: bool,
        count: Size,
        #[serde(rename = "type")] shape: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: Size, indices: SparsePart, values: SparsePart, }
    SparsePart { buffer_view: Id, byte_offset: Size, component_type: Size, }
    View {
        buffer: Id,
        byte_offset: Size,
        byte_length: Size,
        byte_stride: Size,
        extensions: MeshoptExtension,
    }
    Buffer { uri: Option<String>, byte_length: Size, extensions: MeshoptExtension, }
    MeshoptExtension {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Box<Meshopt>>,
    }
    Meshopt {
        fallback: bool,
        buffer: Id,
        byte_offset: Size,
        byte_length: Size,
        byte_stride: Size,
        count: Size,
        mode: String,
        filter: Option<String>,
    }
}
