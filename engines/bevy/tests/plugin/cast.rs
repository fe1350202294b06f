//! Fighters, characters and props for a [`Game`], and measurements of them.

use bevy::prelude::*;
use rig_bevy::FoundHead;
use rig_bevy::prelude::*;

use crate::game::{Game, degrees};

impl Game {
    /// Two fighters 2 m apart, and their camera.
    pub(crate) fn fight(&mut self) -> [Entity; 3] {
        let [p1, p2] = [-1.0, 1.0].map(|x| self.spawn(Transform::from_xyz(x, 0.0, 0.0)));
        [p1, p2, self.spawn(FightCamera::new(p1, p2))]
    }

    pub(crate) fn cue(&mut self, camera: Entity, name: &str, attacker: Player) -> bool {
        let setup = self.get::<FightSetup>(camera).clone();
        self.edit::<FightState>(camera).cue(&setup, name, attacker)
    }

    pub(crate) fn add<A: Asset>(&mut self, asset: impl Into<A>) -> Handle<A> {
        self.world_mut().resource_mut::<Assets<A>>().add(asset)
    }

    /// Something that is drawn, with a material of its own.
    pub(crate) fn prop(&mut self, mesh: impl Into<Mesh>, at: impl Into<Vec3>) -> Entity {
        let looks =
            (Mesh3d(self.add(mesh)), MeshMaterial3d::<StandardMaterial>(self.add(Color::WHITE)));
        self.spawn((looks, Transform::from_translation(at.into())))
    }

    /// The material that `mesh` is drawn with now.
    #[track_caller]
    pub(crate) fn material(&self, mesh: Entity) -> &StandardMaterial {
        let materials = self.world().resource::<Assets<StandardMaterial>>();
        materials.get(self.get::<MeshMaterial3d<StandardMaterial>>(mesh)).unwrap()
    }

    pub(crate) fn is_faded(&self, mesh: Entity) -> bool {
        self.material(mesh).base_color.alpha() < 0.2
    }

    /// The built-in character, with no head to turn, once its scene is spawned and has a material.
    pub(crate) fn model(&mut self, bundle: impl Bundle) -> Entity {
        if self.file.is_none() {
            self.demo(&["export", "character.glb"]);
            self.file = Some(self.load("character.glb"));
        }
        let model = self.spawn((self.character(), bundle));
        self.until(|game| game.has::<Children>(model));
        let material = MeshMaterial3d::<StandardMaterial>(self.add(Color::WHITE));
        self.meshes(model).into_iter().for_each(|mesh| self.insert(mesh, material.clone()));
        model
    }

    pub(crate) fn meshes(&self, model: Entity) -> Vec<Entity> {
        self.descendants(model).into_iter().filter(|&it| self.has::<Mesh3d>(it)).collect()
    }

    /// Readies a [`Self::model`] to play these clips. Gives its player, and each clip's node.
    pub(crate) fn animate(
        &mut self,
        model: Entity,
        clips: &[&str],
    ) -> (Entity, Vec<AnimationNodeIndex>) {
        let file =
            self.world().resource::<Assets<Gltf>>().get(self.file.as_ref().unwrap()).unwrap();
        let (graph, nodes) = AnimationGraph::from_clips(
            clips.iter().map(|&clip| file.named_animations[clip].clone()),
        );
        let player =
            self.descendants(model).into_iter().find(|&it| self.has::<AnimationPlayer>(it));
        let graph = AnimationGraphHandle(self.add(graph));
        self.insert(player.unwrap(), (graph, AnimationTransitions::new()));
        self.frames(2);
        (player.unwrap(), nodes)
    }

    /// The built-in character's scene, which is yet to load.
    pub(crate) fn character(&self) -> WorldAssetRoot {
        if !self.folder.path().join("character.glb").exists() {
            self.demo(&["export", "character.glb"]);
        }
        WorldAssetRoot(self.server().load("character.glb#Scene0"))
    }

    /// The built-in character, once its head is found.
    pub(crate) fn looker(&mut self, bundle: impl Bundle) -> Entity {
        let character = self.spawn((self.character(), bundle));
        self.until(|game| game.has::<Gaze>(character));
        character
    }

    /// A camera at `eye` that looks at the head of a character on the origin.
    pub(crate) fn camera(&mut self, eye: impl Into<Vec3>) -> Entity {
        let place = Transform::from_translation(eye.into()).looking_at(Vec3::Y * 1.6, Vec3::Y);
        self.spawn((Camera3d::default(), place))
    }

    pub(crate) fn descendants(&self, entity: Entity) -> Vec<Entity> {
        let children = self.world().get::<Children>(entity).into_iter().flatten();
        children.flat_map(|&child| [vec![child], self.descendants(child)].concat()).collect()
    }

    #[track_caller]
    pub(crate) fn part(&self, character: Entity, name: &str) -> Entity {
        let is_it = |&part: &Entity| self.world().get::<Name>(part).is_some_and(|it| &**it == name);
        self.descendants(character).into_iter().find(is_it).unwrap()
    }

    /// Where a character looks from, and the way that its face points.
    pub(crate) fn face(&self, character: Entity) -> (Vec3, Vec3) {
        let head = self.get::<FoundHead>(character);
        (head.eye(&self.global(head.joint)), head.forward(&self.global(head.joint)))
    }

    /// The degrees by which its face misses `point`.
    pub(crate) fn miss(&self, character: Entity, point: impl Into<Vec3>) -> f32 {
        let (eye, forward) = self.face(character);
        degrees(forward, point.into() - eye)
    }

    /// Whether `point` is in the picture of `camera`, and if so how far to its right, from -1 to 1.
    pub(crate) fn seen(&self, camera: Entity, point: impl Into<Vec3>) -> Option<f32> {
        let in_view = self.global(camera).affine().inverse().transform_point3(point.into());
        let on_screen = self.get::<Projection>(camera).get_clip_from_view().project_point3(in_view);
        (in_view.z < 0.0 && on_screen.xy().abs().max_element() < 1.0).then_some(on_screen.x)
    }
}
