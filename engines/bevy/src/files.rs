//! Settings, stages and shots as assets.

use std::marker::PhantomData;
#[cfg(feature = "fight")]
use std::sync::Arc;

use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader};
use bevy::prelude::*;
use bevy::reflect::Reflectable;
use rig_files::Settings;
use rig_math::{SettingError, settings::Tunable};

/// A settings file, as the demo saves it. Only the keys that it names apply.
#[derive(Asset, Reflect, Clone, Debug, Deref)]
#[reflect(opaque, Clone, Debug)]
pub struct SettingsAsset(pub Settings);

/// A stage's walls, pillars and bounds.
#[cfg(feature = "fight")]
#[derive(Asset, Reflect, Clone, Debug, Deref)]
#[reflect(opaque, Clone, Debug)]
pub struct StageAsset(pub Arc<rig_fight::StageLayout>);

/// A library of shots. One that is loaded has the standard shots too, unless it takes their names.
#[cfg(feature = "fight")]
#[derive(Asset, Reflect, Clone, Debug, Deref)]
#[reflect(opaque, Clone, Debug)]
pub struct ShotsAsset(pub Arc<rig_fight::ShotLibrary>);

trait FromText: Asset + Reflectable + FromReflect {
    fn from_text(text: &str) -> Result<Self>;
}

impl FromText for SettingsAsset {
    fn from_text(text: &str) -> Result<Self> {
        let settings = Settings::parse(text)?;
        settings.check_ranges()?;
        Ok(Self(settings))
    }
}

#[cfg(feature = "fight")]
impl FromText for StageAsset {
    fn from_text(text: &str) -> Result<Self> {
        Ok(Self(rig_files::stage(text)?.into()))
    }
}

#[cfg(feature = "fight")]
impl FromText for ShotsAsset {
    fn from_text(text: &str) -> Result<Self> {
        use rig_fight::ShotLibrary;
        // The standard names keep their ids, by which a scene from release 2 knows a playing shot.
        let (own, standard) = (rig_files::shots(text)?, ShotLibrary::standard());
        let kept = standard
            .iter()
            .map(|(_, shot)| own.find(&shot.name).and_then(|id| own.get(id)).unwrap_or(shot));
        let added = own.iter().map(|(_, shot)| shot).filter(|it| standard.find(&it.name).is_none());
        Ok(Self(ShotLibrary::with_standard(kept.chain(added).cloned())?.into()))
    }
}

/// It claims no extension, which leaves `.toml` to the game. The handle's type chooses it.
#[derive(TypePath)]
struct Loader<A>(PhantomData<A>);

impl<A: FromText> AssetLoader for Loader<A> {
    type Asset = A;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<A> {
        let mut bytes = Vec::new();
        reader.take(rig_files::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        A::from_text(&rig_files::text(&bytes)?)
    }
}

/// Adds the assets, once, if the app has an asset server. Plugins call it as they are built and
/// again as they finish, so their order does not matter.
pub(crate) fn register(app: &mut App) {
    fn add<A: FromText>(app: &mut App) {
        let world = app.world();
        if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<A>>() {
            app.init_asset::<A>()
                .register_asset_reflect::<A>()
                .register_asset_loader(Loader::<A>(PhantomData));
        }
    }
    add::<SettingsAsset>(app);
    #[cfg(feature = "fight")]
    add::<StageAsset>(app);
    #[cfg(feature = "fight")]
    add::<ShotsAsset>(app);
}

/// The asset, if there is a handle and it has loaded.
pub(crate) fn loaded<'a, A: Asset>(
    assets: &'a Option<Res<Assets<A>>>,
    handle: &Option<Handle<A>>,
) -> Option<&'a A> {
    assets.as_ref()?.get(handle.as_ref()?)
}

/// Validates `base` with the keys of `file` on top, or words the fault.
pub(crate) fn validate<S: Tunable, Config>(
    base: S,
    file: Option<&SettingsAsset>,
    validate: fn(&S) -> Result<Config, SettingError>,
) -> Result<Config, String> {
    match file {
        Some(file) => validate(&file.over(base)).map_err(|error| file.locate(&error).to_string()),
        None => validate(&base).map_err(|error| error.to_string()),
    }
}
