//! What is wrong with a file, or left out of it, without stopping the import.

use std::fmt;

use rig_head::HeadRig;

use crate::Error;

/// Something that was repaired or left out. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// These extensions are not read.
    ExtensionsIgnored(Vec<String>),
    /// This node's matrix has a shear, which a transform cannot hold.
    ShearDropped(usize),
    /// Some primitives have no positions.
    NoPositions,
    /// Some primitives are points or lines.
    PointsAndLines,
    /// Some vertices of this mesh had weights that are not numbers, or are all zero. They now move
    /// as their neighbours do.
    WeightsRepaired(usize),
    /// This image cannot be used, for this reason.
    ImageLeftOut(usize, Error),
    /// This material's texture has no image of a kind that is read.
    TextureLeftOut(usize),
    /// This material gives off light on top of its base colour, and only that colour is kept.
    EmissionLeftOut(usize),
    /// Clips animate this property, which is not a node's translation, rotation or scale.
    AnimationLeftOut(String),
    /// This part of a VRM extension cannot be used, for this reason.
    VrmIgnored(String, Error),
    /// This VRM expression, which blinks or looks, also moves a texture or changes a colour. Only its
    /// morph targets are driven.
    BindsLeftOut(String),
    /// More morph targets blink and look than a rig can hold.
    MorphsLeftOut,
    /// The file has content that only this feature of the crate reads.
    FeatureOff(&'static str),
    /// There were more warnings than are kept.
    More,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ExtensionsIgnored(names) => {
                write!(f, "extensions ignored: {}", names.join(", ").escape_debug())
            }
            Self::ShearDropped(node) => {
                write!(f, "node {node}: the shear in its matrix is dropped")
            }
            Self::NoPositions => write!(f, "primitives with no POSITION are not drawn"),
            Self::PointsAndLines => write!(f, "points and lines are not drawn"),
            Self::WeightsRepaired(mesh) => write!(
                f,
                "mesh {mesh}: skin weights that are not numbers, or are all zero, are taken from \
                 the vertices beside them"
            ),
            Self::ImageLeftOut(image, why) => write!(f, "texture image {image} is left out: {why}"),
            Self::TextureLeftOut(material) => {
                write!(f, "material {material}: its texture is not a PNG, JPEG or WebP")
            }
            Self::EmissionLeftOut(material) => {
                write!(f, "material {material}: its emissive texture is not shown")
            }
            Self::AnimationLeftOut(path) if path == "weights" => {
                write!(f, "animation of morph target weights is not played")
            }
            Self::AnimationLeftOut(path) => {
                write!(f, "animation of {} is not played", path.escape_debug())
            }
            Self::VrmIgnored(part, why) => write!(f, "VRM {part} is ignored: {why}"),
            Self::BindsLeftOut(name) => write!(
                f,
                "VRM {name} has texture or colour binds, which are not driven: set them from the \
                 face's weight for that expression"
            ),
            Self::MorphsLeftOut => {
                write!(
                    f,
                    "only {} of the morph targets that blink and look are used",
                    HeadRig::MAX_MORPHS
                )
            }
            Self::FeatureOff(feature) => {
                write!(f, "what only the {feature:?} feature of rig-gltf reads is left out")
            }
            Self::More => write!(f, "further warnings are left out"),
        }
    }
}
