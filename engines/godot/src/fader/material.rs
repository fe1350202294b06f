//! A see-through copy of any material.

use std::collections::HashMap;

use godot::classes::base_material_3d::{Feature, Transparency};
use godot::classes::{BaseMaterial3D, Material, Shader, ShaderMaterial};
use godot::prelude::*;

use super::shader;
use crate::link::Link;

/// The most passes of a material that are drawn.
const MOST_PASSES: usize = 8;

/// Keeps shaders compiled between fades, for as long as the game has their source.
#[derive(Default)]
pub(super) struct Spares {
    /// A copy of each material, as Godot frees the shader of the last one of its kind.
    materials: HashMap<Link, Gd<Material>>,
    /// For each shader, its code and our version.
    shaders: HashMap<Link, (GString, Gd<Shader>)>,
}

impl Spares {
    fn shader(&mut self, source: Option<&Gd<Shader>>) -> Gd<Shader> {
        let code = source.map_or_else(|| shader::DEFAULT.into(), |it| it.get_code());
        let key = Link::to(source);
        if let Some((_, known)) = self.shaders.get(&key).filter(|(old, _)| *old == code) {
            return known.clone();
        }
        let path = source.map(|it| it.get_path()).unwrap_or_default();
        let mut fading = Shader::new_gd();
        fading.set_code(&shader::fading(&code.to_string(), &path));
        self.shaders.insert(key, (code, fading.clone()));
        fading
    }

    fn forget_freed(&mut self) {
        let lives = |link: &Link| !link.is_picked() || link.get::<Resource>().is_some();
        self.materials.retain(|link, _| lives(link));
        self.shaders.retain(|link, _| lives(link));
    }
}

pub(super) struct Faint {
    source: Option<Gd<Material>>,
    /// The copy of the material, and then that of each next pass.
    passes: Vec<Pass>,
}

struct Pass {
    source: Option<Gd<Material>>,
    copy: Gd<Material>,
    /// A shader's own, which the game may be animating.
    uniforms: Vec<StringName>,
}

impl Faint {
    pub(super) fn new(source: Option<&Gd<Material>>, spares: &mut Spares) -> Self {
        spares.forget_freed();
        let next = source.and_then(|it| it.get_next_pass());
        let later = std::iter::successors(next, |it| it.get_next_pass()).map(Some);
        let sources = std::iter::once(source.cloned()).chain(later).take(MOST_PASSES);
        let passes = Vec::from_iter(sources.map(|source| Pass::new(source, spares)));
        for (index, pass) in passes.iter().enumerate() {
            pass.copy.clone().set_next_pass(passes.get(index + 1).map(|next| &next.copy));
        }
        Self { source: source.cloned(), passes }
    }

    pub(super) fn source(&self) -> Option<&Gd<Material>> {
        self.source.as_ref()
    }

    pub(super) fn at(&mut self, opacity: f32) -> &Gd<Material> {
        self.passes.iter().for_each(|pass| pass.set(opacity));
        &self.passes[0].copy
    }
}

impl Pass {
    fn new(source: Option<Gd<Material>>, spares: &mut Spares) -> Self {
        if let Some(standard) = cast::<BaseMaterial3D>(source.as_ref()) {
            let mut copy = standard.duplicate_resource();
            copy.set_transparency(Transparency::ALPHA);
            // It makes a material opaque, whatever its alpha.
            copy.set_feature(Feature::REFRACTION, false);
            spares.materials.insert(Link::of(&standard), copy.clone().upcast());
            return Self { source, copy: copy.upcast(), uniforms: Vec::new() };
        }
        let own = cast::<ShaderMaterial>(source.as_ref()).and_then(|it| it.get_shader());
        let (mut fading, mut uniforms) = (spares.shader(own.as_ref()), Vec::new());
        if let Some(own) = own {
            let name = |it: Variant| it.try_to::<VarDictionary>().ok()?.get("name");
            let names = own.get_shader_uniform_list();
            uniforms
                .extend(names.iter_shared().filter_map(name).map(|it| (&it.stringify()).into()));
            for name in &uniforms {
                if let Some(texture) = own.get_default_texture_parameter(name) {
                    fading.set_default_texture_parameter(name, &texture);
                }
            }
        }
        let mut copy = ShaderMaterial::new_gd();
        copy.set_shader(&fading);
        copy.set_render_priority(source.as_ref().map_or(0, |it| it.get_render_priority()));
        Self { source, copy: copy.upcast(), uniforms }
    }

    fn set(&self, opacity: f32) {
        match_class! { self.copy.clone(),
            mut copy @ BaseMaterial3D => {
                let Some(source) = cast::<BaseMaterial3D>(self.source.as_ref()) else { return };
                let color = source.get_albedo();
                let is_opaque = source.get_transparency() == Transparency::DISABLED;
                copy.set_albedo(color.with_alpha(opacity * if is_opaque { 1.0 } else { color.a }));
            },
            mut copy @ ShaderMaterial => {
                copy.set_shader_parameter(shader::OPACITY, &opacity.to_variant());
                let Some(source) = cast::<ShaderMaterial>(self.source.as_ref()) else { return };
                for name in &self.uniforms {
                    let value = source.get_shader_parameter(name);
                    if value != copy.get_shader_parameter(name) {
                        copy.set_shader_parameter(name, &value);
                    }
                }
            },
            _ => {}
        }
    }
}

fn cast<T: Inherits<Material>>(material: Option<&Gd<Material>>) -> Option<Gd<T>> {
    material?.clone().try_cast().ok()
}
