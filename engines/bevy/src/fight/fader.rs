//! Draws what is in the way through a fainter copy of its material, so the game's own is never
//! touched.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy::asset::AssetEventSystems;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::material::OpaqueRendererMethod;
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use super::scenery::material_type;
use super::{FightCamera, FightSystems, FightView, Occluder};

/// On a [`FightCamera`], leaves its [`FightView::fades`] to the game.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct NoFader;

/// A material that a [`FaderPlugin`] can fade.
pub trait Fadeable: Material {
    /// Multiplies the opacity of this copy, by a number from 0 to 1.
    fn fade(&mut self, opacity: f32);
}

impl Fadeable for StandardMaterial {
    fn fade(&mut self, opacity: f32) {
        let mut alpha = self.base_color.alpha();
        match self.alpha_mode {
            AlphaMode::Opaque => (self.alpha_mode, alpha) = (AlphaMode::Blend, 1.0),
            AlphaMode::Mask(_) | AlphaMode::AlphaToCoverage => self.alpha_mode = AlphaMode::Blend,
            AlphaMode::Premultiplied => {
                self.base_color = (self.base_color.to_linear() * opacity).into();
                self.emissive *= opacity;
            }
            AlphaMode::Blend | AlphaMode::Add | AlphaMode::Multiply => {}
        }
        self.base_color.set_alpha(alpha * opacity);
        self.opaque_render_method = OpaqueRendererMethod::Forward;
    }
}

impl<B: Fadeable, E: MaterialExtension> Fadeable for ExtendedMaterial<B, E> {
    fn fade(&mut self, opacity: f32) {
        self.base.fade(opacity);
    }
}

/// Fades meshes that have a material of type `M`. The camera's plugin adds the one for
/// [`StandardMaterial`].
#[derive(Debug)]
pub struct FaderPlugin<M>(PhantomData<M>);

impl<M> Default for FaderPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: Fadeable> Plugin for FaderPlugin<M> {
    fn build(&self, app: &mut App) {
        let known = &mut app.world_mut().get_resource_or_init::<Fading>().materials;
        known.push(TypeId::of::<MeshMaterial3d<M>>());
        let fade = fade::<M>.run_if(resource_exists::<Messages<AssetEvent<M>>>);
        app.add_systems(PostUpdate, fade.in_set(FightSystems::Fade).after(gather));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.register_type::<NoFader>()
        .add_plugins(FaderPlugin::<StandardMaterial>::default())
        .configure_sets(
            PostUpdate,
            FightSystems::Fade.after(FightSystems::Show).before(AssetEventSystems),
        )
        .add_systems(PostUpdate, gather.in_set(FightSystems::Fade));
}

#[derive(Resource, Default)]
struct Fading {
    /// Each mesh's least opacity for any camera.
    meshes: EntityHashMap<f32>,
    /// The types of the components whose materials can fade, and the names of those that cannot.
    materials: Vec<TypeId>,
    refused: HashSet<&'static str>,
}

/// A mesh that is drawn with a copy.
#[derive(Component, Clone)]
struct Faded<M: Material> {
    own: Handle<M>,
    copy: Handle<M>,
    opacity: f32,
}

/// The material that the game gave `mesh`.
pub(super) fn own_material<M: Material>(world: &World, mesh: Entity) -> Option<&Handle<M>> {
    let worn = &world.get::<MeshMaterial3d<M>>(mesh)?.0;
    Some(world.get::<Faded<M>>(mesh).filter(|it| it.copy == *worn).map_or(worn, |it| &it.own))
}

fn gather(
    cameras: Query<(&Camera, &FightView), (With<FightCamera>, Without<NoFader>)>,
    (meshes, children): (Query<(), With<Mesh3d>>, Query<&Children>),
    mut fading: ResMut<Fading>,
    mut commands: Commands,
) {
    let before = std::mem::take(&mut fading.meshes);
    for (occluder, fade) in cameras.iter().filter(|it| it.0.is_active).flat_map(|it| it.1.fades()) {
        let Occluder::Entity(thing) = occluder else { continue };
        let parts = match meshes.contains(thing) {
            true => vec![thing],
            false => children.iter_descendants(thing).filter(|&it| meshes.contains(it)).collect(),
        };
        for mesh in parts.into_iter().filter(|_| fade.opacity() < 1.0) {
            let opacity = fading.meshes.entry(mesh).or_insert(1.0);
            *opacity = opacity.min(fade.opacity());
            if !before.contains_key(&mesh) {
                commands.queue(move |world: &mut World| check_material(world, mesh));
            }
        }
    }
}

fn check_material(world: &mut World, mesh: Entity) {
    let (Ok(entity), Some(name)) = (world.get_entity(mesh), material_type(world, mesh)) else {
        return;
    };
    let can_fade =
        world.resource::<Fading>().materials.iter().any(|&it| entity.contains_type_id(it));
    if !can_fade && world.resource_mut::<Fading>().refused.insert(name) {
        let cure = format!("implement Fadeable for it, and add FaderPlugin::<{name}>");
        let message = format_args!("it is in the way, but no {name} can fade: {cure}");
        crate::fault::raise(world, Some(mesh), message);
    }
}

fn fade<M: Fadeable>(
    fading: Res<Fading>,
    mut meshes: Query<&mut MeshMaterial3d<M>, Allow<Disabled>>,
    mut faded: Query<(Entity, &mut Faded<M>), Allow<Disabled>>,
    (mut materials, mut events): (ResMut<Assets<M>>, MessageReader<AssetEvent<M>>),
    mut commands: Commands,
) {
    for (mesh, old) in faded.iter().filter(|(mesh, _)| !fading.meshes.contains_key(mesh)) {
        if let Some(mut worn) = meshes.get_mut(mesh).ok().filter(|worn| worn.0 == old.copy) {
            worn.0 = old.own.clone();
        }
        commands.entity(mesh).try_remove::<Faded<M>>();
    }
    let events = Vec::from_iter(events.read());
    for (&mesh, &opacity) in &fading.meshes {
        let Ok(mut worn) = meshes.get_mut(mesh) else { continue };
        let fainter = |materials: &Assets<M>, own: &Handle<M>| {
            let mut copy = materials.get(own)?.clone();
            copy.fade(opacity);
            Some(copy)
        };
        // The game may have changed its material, or given the mesh another.
        if let Some((_, mut old)) = faded.get_mut(mesh).ok().filter(|(_, it)| it.copy == worn.0) {
            if (old.opacity != opacity || events.iter().any(|event| event.is_modified(&old.own)))
                && let Some(material) = fainter(&materials, &old.own)
                && materials.insert(&old.copy, material).is_ok()
            {
                old.opacity = opacity;
            }
        } else if let Some(material) = fainter(&materials, &worn.0) {
            let copy = materials.add(material);
            let own = std::mem::replace(&mut worn.0, copy.clone());
            commands.entity(mesh).try_insert(Faded { own, copy, opacity });
        }
    }
}
