//! A headless game at 60 frames and 60 ticks a second, with a folder of assets of its own.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::Plugins;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rig_bevy::prelude::*;
use rig_bevy::rig_head::Preset;
use tempfile::TempDir;

pub(crate) const TICK: Duration = Duration::from_nanos(16_666_667);

#[derive(Deref, DerefMut)]
pub(crate) struct Game {
    #[deref]
    app: App,
    pub(crate) folder: TempDir,
    /// The built-in character's file. To load it later would spawn its scenes again.
    pub(crate) file: Option<Handle<Gltf>>,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OwnTick;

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

/// Numbers from -1 to 1, which are the same for each `seed`.
pub(crate) fn noise(seed: u32) -> impl FnMut() -> f32 {
    let mut state = u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 23) as f32 - 1.0
    }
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
        Self::build(assets, watch, RigPlugins)
    }

    /// One with avian's physics.
    pub(crate) fn with_physics() -> Self {
        Self::build(None, false, (RigPlugins, avian3d::PhysicsPlugins::default()))
    }

    /// One whose camera steps only in [`Self::tick`], as under rollback.
    pub(crate) fn rolling_back() -> Self {
        Self::build(None, false, RigPlugins.set(FightCameraPlugin::in_schedule(OwnTick)))
    }

    /// One with only what a camera needs, for long recordings.
    pub(crate) fn bare(assets: Option<&Path>, rolls_back: bool) -> Self {
        let camera = if rolls_back { FightCameraPlugin::in_schedule(OwnTick) } else { default() };
        Self::start(assets, false, |app, assets| {
            app.add_plugins((MinimalPlugins, TransformPlugin, assets, camera));
        })
    }

    pub(crate) fn build<M>(assets: Option<&Path>, watch: bool, plugins: impl Plugins<M>) -> Self {
        Self::start(assets, watch, |app, assets| {
            app.add_plugins(crate::headless::plugins(assets)).init_asset::<StandardMaterial>();
            app.add_plugins(plugins);
        })
    }

    fn start(assets: Option<&Path>, watch: bool, add: impl FnOnce(&mut App, AssetPlugin)) -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let file_path = assets.unwrap_or(folder.path()).display().to_string();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..default() };
        add(&mut app, assets);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
            .insert_resource(Time::<Fixed>::from_duration(TICK));
        keep::<RigFault>(&mut app);
        keep::<SidesChanged>(&mut app);
        keep::<CameraCut>(&mut app);
        keep::<OccludersChanged>(&mut app);
        app.finish();
        app.cleanup();
        // Unoptimised, handing systems to threads takes longer than running them.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        // No time passes in the first frame.
        app.update();
        Self { app, folder, file: None }
    }

    /// Runs the tick of this number, from 1, each of which is `length` long.
    pub(crate) fn tick(&mut self, number: u32, length: Duration) {
        let mut time = Time::<()>::default();
        time.advance_by(length * (number - 1));
        time.advance_by(length);
        self.insert_resource(time).world_mut().run_schedule(OwnTick);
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
}
