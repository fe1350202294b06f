//! A headless game at 60 frames and 60 ticks a second, with a folder of assets of its own.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rig_bevy::FoundHead;
use rig_bevy::prelude::*;
use rig_bevy::rig_head::Preset;
use tempfile::TempDir;

pub(crate) const TICK: Duration = Duration::from_nanos(16_666_667);

#[derive(Deref, DerefMut)]
pub(crate) struct Game {
    #[deref]
    app: App,
    pub(crate) folder: TempDir,
}

#[derive(Resource)]
struct Inbox<M>(Vec<M>);

fn keep<M: Message + Clone>(app: &mut App) {
    let keep = |mut new: MessageReader<M>, mut inbox: ResMut<Inbox<M>>| {
        inbox.0.extend(new.read().cloned());
    };
    app.insert_resource(Inbox::<M>(Vec::new())).add_systems(Last, keep);
}

pub(crate) fn exact() -> LookSettings {
    LookSettings::preset(Preset::Exact)
}

pub(crate) fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.cross(b).length().atan2(a.dot(b)).to_degrees()
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::with_assets(None, false)
    }

    /// One that reloads files as they change.
    pub(crate) fn watching() -> Self {
        Self::with_assets(None, true)
    }

    pub(crate) fn with_assets(assets: Option<&Path>, watch: bool) -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let file_path = assets.unwrap_or(folder.path()).display().to_string();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..default() };
        app.add_plugins((DefaultPlugins.set(assets).disable::<LogPlugin>(), RigPlugins))
            .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
            .insert_resource(Time::<Fixed>::from_duration(TICK));
        keep::<RigFault>(&mut app);
        keep::<SidesChanged>(&mut app);
        keep::<CameraCut>(&mut app);
        keep::<OccludersChanged>(&mut app);
        app.finish();
        app.cleanup();
        // No time passes in the first frame.
        app.update();
        Self { app, folder }
    }

    pub(crate) fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    /// Runs frames until something that another thread does has happened.
    #[track_caller]
    pub(crate) fn until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            self.update();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The messages of this kind since the last call.
    pub(crate) fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Inbox<M>>().0)
    }

    /// Checks that the faults since the last call have these words, one each.
    #[track_caller]
    pub(crate) fn assert_faults(&mut self, words: &[&str]) {
        let faults = self.take::<RigFault>();
        let is_met = faults.iter().zip(words).all(|(fault, words)| fault.message.contains(words));
        assert!(is_met && faults.len() == words.len(), "{faults:#?}");
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub(crate) fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    #[track_caller]
    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub(crate) fn has<C: Component>(&self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    #[track_caller]
    pub(crate) fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub(crate) fn place(&mut self, entity: Entity, at: impl Into<Vec3>) {
        self.edit::<Transform>(entity).translation = at.into();
    }

    pub(crate) fn global(&self, entity: Entity) -> GlobalTransform {
        *self.get(entity)
    }

    pub(crate) fn server(&self) -> &AssetServer {
        self.world().resource()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), bytes).unwrap();
    }

    /// An asset that has loaded.
    #[track_caller]
    pub(crate) fn load<A: Asset>(&mut self, name: &str) -> Handle<A> {
        let handle = self.server().load(name.to_owned());
        self.until(|game| !game.server().recursive_dependency_load_state(&handle).is_loading());
        let state = self.server().recursive_dependency_load_state(&handle);
        assert!(state.is_loaded(), "{name}: {state:?}");
        handle
    }

    pub(crate) fn demo(&self, arguments: &[&str]) -> String {
        crate::demo::run(self.folder.path(), arguments)
    }

    /// Two fighters 2 m apart, and their camera.
    pub(crate) fn fight(&mut self) -> [Entity; 3] {
        let [p1, p2] = [-1.0, 1.0].map(|x| self.spawn(Transform::from_xyz(x, 0.0, 0.0)));
        [p1, p2, self.spawn(FightCamera::new(p1, p2))]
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
