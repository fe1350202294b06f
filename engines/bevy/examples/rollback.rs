//! The camera under bevy_ggrs. A sync test runs every tick again from each of the seven before it,
//! and compares the results.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount};
use rig_bevy::prelude::*;

const FRAMES: usize = 3600;

/// An input is one byte of buttons.
type Config = GgrsConfig<u8>;

const FORWARD: u8 = 1;
const SIDESTEP: u8 = 2;
const JUMP: u8 = 4;
const THROW: u8 = 8;

#[derive(Component, Clone, Copy)]
struct Fighter {
    player: Player,
    velocity: Vec3,
}

#[derive(Resource, Clone, Copy)]
struct RoundTimer(usize);

#[derive(Resource, Default, Debug)]
struct Tally {
    mismatches: usize,
    told_crossings: usize,
    seen_crossings: usize,
}

fn main() -> Result {
    let session = SessionBuilder::<Config>::new()
        .with_num_players(2)?
        .with_check_distance(7)
        .add_player(PlayerType::Local, 0)?
        .add_player(PlayerType::Local, 1)?
        .start_synctest_session()?;

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default()))
        .add_plugins(FightCameraPlugin::in_schedule(GgrsSchedule))
        .add_systems(GgrsSchedule, (fight.before(FightSystems::Step), count_down))
        .rollback_component_with_clone::<FightCamera>()
        .update_component_with_map_entities::<FightCamera>()
        .rollback_component_with_copy::<FightState>()
        .rollback_component_with_copy::<FightSide>()
        .rollback_component_with_copy::<Fighter>()
        .rollback_component_with_copy::<Transform>()
        .rollback_resource_with_copy::<RoundTimer>()
        .insert_resource(RoundTimer(FRAMES))
        .checksum_component::<FightState>(checksum)
        .checksum_component::<Transform>(|place| mix(0, place.translation.into()))
        .insert_resource(Session::SyncTest(session))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .init_resource::<Tally>()
        .add_systems(Startup, spawn)
        .add_systems(ReadInputs, mash_buttons)
        .add_systems(Update, count_crossings)
        .add_observer(|_: On<SyncTestMismatch>, mut tally: ResMut<Tally>| tally.mismatches += 1);
    (0..FRAMES).for_each(|_| app.update());

    let (tally, ticks) =
        (app.world().resource::<Tally>(), app.world().resource::<RollbackFrameCount>());
    println!("{} ticks: {tally:?}", ticks.0);
    assert!(ticks.0 as usize > FRAMES - 5 && tally.mismatches == 0);
    assert!(tally.seen_crossings > 5 && tally.told_crossings == tally.seen_crossings);
    Ok(())
}

/// Between machines, give only `state.axis.checksum()`: each one's picture has its own shape. On
/// one machine the picture must repeat too, so this takes in the eye.
fn checksum(state: &FightState) -> u64 {
    mix(state.axis.checksum(), state.camera.view(1.0).eye_xyz())
}

fn mix(sum: u64, point: [f32; 3]) -> u64 {
    point.iter().fold(sum, |sum, x| sum.rotate_left(21) ^ u64::from(x.to_bits()))
}

fn spawn(mut commands: Commands) {
    let [p1, p2] = [(Player::One, -1.5), (Player::Two, 1.5)].map(|(player, x)| {
        let fighter = Fighter { player, velocity: Vec3::ZERO };
        commands.spawn((fighter, Transform::from_xyz(x, 0.0, 0.0), Rollback)).id()
    });
    commands.spawn((FightCamera::new(p1, p2), Rollback));
}

fn mash_buttons(
    mut commands: Commands,
    players: Res<LocalPlayers>,
    frame: Res<RollbackFrameCount>,
) {
    let buttons = |player: usize| {
        let noise = (frame.0 as u32 / 25 * 2 + player as u32).wrapping_mul(0x9e37_79b9);
        (noise >> 29) as u8 | if frame.0 % 500 == 100 + 250 * player as i32 { THROW } else { 0 }
    };
    let inputs = players.0.iter().map(|&player| (player, buttons(player)));
    commands.insert_resource(LocalInputs::<Config>(inputs.collect()));
}

/// "Forward" comes from the axis, so a wrong rollback of it would send the fighters elsewhere.
fn fight(
    time: Res<Time>,
    inputs: Res<PlayerInputs<Config>>,
    mut fighters: Query<(&mut Fighter, &mut Transform)>,
    camera: Single<(&mut FightState, &FightSetup)>,
) {
    let (mut state, setup) = camera.into_inner();
    for (mut fighter, mut transform) in &mut fighters {
        let held = |button| f32::from(inputs[fighter.player.index()].0 & button != 0);
        if held(THROW) > 0.0 {
            state.cue(setup, "throw", fighter.player);
            state.camera.add_trauma(0.6);
        }
        if transform.translation.y <= 0.0 {
            let forward = Vec3::from(state.axis.forward_world(fighter.player));
            let depth = Vec3::from(state.axis.depth_world());
            fighter.velocity =
                forward * 3.0 * held(FORWARD) + depth * held(SIDESTEP) + Vec3::Y * 8.0 * held(JUMP);
        }
        fighter.velocity.y -= 20.0 * time.delta_secs();
        transform.translation += fighter.velocity * time.delta_secs();
        transform.translation.y = transform.translation.y.max(0.0);
    }
}

/// A system that shares nothing with the camera needs no order.
fn count_down(mut timer: ResMut<RoundTimer>) {
    timer.0 = timer.0.saturating_sub(1);
}

/// Though each tick runs eight times, a crossing is told once.
fn count_crossings(
    mut told: MessageReader<SidesChanged>,
    state: Single<&FightState>,
    mut was_right: Local<bool>,
    mut tally: ResMut<Tally>,
) {
    let is_right = FightSide::from(state.axis.side(Player::One)) == FightSide::Right;
    tally.seen_crossings += usize::from(std::mem::replace(&mut *was_right, is_right) != is_right);
    tally.told_crossings += told.read().count();
}
