//! A small fight in a window. The title bar has the keys.

mod clips;
mod fighter;

use bevy::asset::io::file::FileAssetReader;
use bevy::gltf::GltfMaterialName;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use fighter::Fighter;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::Preset;

const CHARACTER: &str = "character.glb";
const KEYS: &str = "W A S D move, Space jump, J punch, K shot, T cue, V preset, arrows turn, \
    G lines, P pause";
const PRESETS: [Preset; 3] = [Preset::Close3d, Preset::Duel, Preset::Broadcast];
const TURN_RAD_S: f32 = 2.0;

fn main() -> AppExit {
    let character = FileAssetReader::get_base_path().join("assets").join(CHARACTER);
    if !character.is_file() {
        eprintln!("error: there is no character; run `rig-demo export {}`", character.display());
        return AppExit::error();
    }
    App::new()
        .add_plugins((DefaultPlugins, RigPlugins, fighter::plugin, clips::plugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.85)))
        .add_systems(Startup, (spawn_cast, spawn_set))
        .add_systems(Update, (dress, show_sides, turn_bodies, turn_camera))
        .add_systems(Update, next_preset.run_if(input_just_pressed(KeyCode::KeyV)))
        .add_systems(Update, toggle_lines.run_if(input_just_pressed(KeyCode::KeyG)))
        .add_systems(Update, toggle_pause.run_if(input_just_pressed(KeyCode::KeyP)))
        .run()
}

fn spawn_cast(mut commands: Commands, assets: Res<AssetServer>) {
    let scene = WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(CHARACTER)));
    let settings = assets.load("settings.toml");
    let looks = LookSettings::default().with_file(settings.clone());

    let [p1, p2] = [(Player::One, -1.2), (Player::Two, 1.2)].map(|(player, x)| {
        let place = Transform::from_xyz(x, 0.0, 0.0);
        let body = (Fighter::new(player), place, Visibility::default(), PointOfInterest::default());
        commands.spawn((body, looks.clone(), children![scene.clone()])).id()
    });
    commands.entity(p1).insert(HeadLook::at(p2));
    commands.entity(p2).insert(HeadLook::at(p1));

    let camera = FightCamera::new(p1, p2)
        .with_stage(assets.load("stage.toml"))
        .with_shots(assets.load("shots.toml"));
    commands.spawn((camera, FightSettings::default().with_file(settings)));

    // Onlookers, just outside the stage: some watch the camera, and the others choose a fighter.
    for index in 0..24 {
        let turn = Quat::from_rotation_y((15.0 * index as f32).to_radians());
        let place = Transform::from_translation(turn * Vec3::Z * 10.5);
        let target = if index % 2 == 0 { LookTarget::Camera } else { LookTarget::Interests };
        let place = place.looking_to(place.translation, Vec3::Y);
        commands.spawn((scene.clone(), place, HeadLook::at(target), looks.clone()));
    }
}

fn spawn_set(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let sun = DirectionalLight { shadow_maps_enabled: true, illuminance: 6000.0, ..default() };
    commands.spawn((sun, Transform::from_xyz(2.0, 5.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
    commands.insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() });
    let tile = meshes.add(Plane3d::new(Vec3::Y, Vec2::ONE));
    let shades = [0.38, 0.45].map(|it| materials.add(Color::srgb(it + 0.06, it, it - 0.06)));
    for (x, z) in (0..12).flat_map(|x| (0..12).map(move |z| (x, z))) {
        let place = Transform::from_xyz(2.0 * x as f32 - 11.0, 0.0, 2.0 * z as f32 - 11.0);
        commands.spawn((Mesh3d(tile.clone()), MeshMaterial3d(shades[(x + z) % 2].clone()), place));
    }
}

fn dress(
    mut parts: Query<
        (Entity, &GltfMaterialName, &mut MeshMaterial3d<StandardMaterial>),
        Added<Mesh3d>,
    >,
    parents: Query<&ChildOf>,
    fighters: Query<&Fighter>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let colors = [Color::srgb(0.25, 0.45, 0.9), Color::srgb(0.9, 0.3, 0.2)];
    for (part, _, mut material) in parts.iter_mut().filter(|(_, name, _)| name.0 == "Clothes") {
        if let Ok(fighter) = fighters.get(parents.root_ancestor(part)) {
            material.0 = materials.add(colors[fighter.player.index()]);
        }
    }
}

fn show_sides(
    fighters: Query<(&Fighter, &FightSide), Changed<FightSide>>,
    mut window: Single<&mut Window>,
) {
    for (_, side) in fighters.iter().filter(|(fighter, _)| fighter.player == Player::One) {
        window.title = format!("Blue is on the {side:?}. {KEYS}");
    }
}

/// An onlooker turns when its neck asks.
fn turn_bodies(time: Res<Time>, mut onlookers: Query<(&Gaze, &mut Transform), Without<Fighter>>) {
    for (gaze, mut place) in &mut onlookers {
        place.rotate_y((3.0 * gaze.body_turn()).clamp(-2.0, 2.0) * time.delta_secs());
    }
}

fn turn_camera(time: Res<Time>, keys: Res<ButtonInput<KeyCode>>, mut view: Single<&mut FightView>) {
    let turn = |less, more| {
        let axis = f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
        axis * TURN_RAD_S * time.delta_secs()
    };
    view.turn_orbit(
        turn(KeyCode::ArrowRight, KeyCode::ArrowLeft),
        turn(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
}

fn next_preset(mut settings: Single<&mut FightSettings>, mut index: Local<usize>) {
    *index = (*index + 1) % PRESETS.len();
    settings.set_preset(PRESETS[*index]);
}

fn toggle_lines(
    all: Query<(Entity, Has<ShowRigGizmos>), Or<(With<FightCamera>, With<Fighter>)>>,
    mut commands: Commands,
) {
    for (entity, is_shown) in &all {
        match is_shown {
            true => commands.entity(entity).remove::<ShowRigGizmos>(),
            false => commands.entity(entity).insert(ShowRigGizmos),
        };
    }
}

fn toggle_pause(mut time: ResMut<Time<Virtual>>) {
    time.toggle();
}
