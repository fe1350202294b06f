//! The game: player one is on the keys, and player two stands and takes it.

use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::{Sidestep, Stick};

const WALK_M_S: f32 = 2.5;
const JUMP_M_S: f32 = 9.0;
const GRAVITY_M_S2: f32 = 20.0;
const REACH_M: f32 = 1.3;
/// How near two fighters on the ground may stand, and how far from the middle.
const NEAREST_M: f32 = 0.7;
const RING_M: f32 = 5.0;
const BLOW_TICKS: u32 = 26;
const HIT_STOP_TICKS: u32 = 8;

#[derive(Component)]
pub(crate) struct Fighter {
    pub(crate) player: Player,
    pub(crate) velocity: Vec3,
    /// The clip of a punch or a hit, and the ticks that it has left.
    pub(crate) blow: Option<(&'static str, u32)>,
    /// How far it moved in the last tick.
    stride: Vec3,
}

impl Fighter {
    pub(crate) fn new(player: Player) -> Self {
        Self { player, velocity: Vec3::ZERO, blow: None, stride: Vec3::ZERO }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, tick).add_systems(Update, (strike, draw_between_ticks));
}

fn tick(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(&mut FightCamera, &FightState, &FightSetup)>,
    mut fighters: Query<(&mut Fighter, &mut Transform)>,
) {
    let (mut camera, state, setup) = camera.into_inner();
    let Ok([mut p1, mut p2]) = fighters.get_many_mut(camera.fighters) else { return };
    let is_hit_stop = p2.0.blow.is_some_and(|(_, left)| left > BLOW_TICKS);
    camera.time_scale = f32::from(!is_hit_stop);

    let axis = |less, more| i8::from(keys.pressed(more)) - i8::from(keys.pressed(less));
    if p1.1.translation.y == 0.0 {
        // W is up for a duel, and a sidestep for the side view. Space jumps in both.
        let up = axis(KeyCode::KeyS, KeyCode::KeyW);
        let sidestep = match up {
            0 => None,
            1 => Some(Sidestep::IntoScreen),
            _ => Some(Sidestep::OutOfScreen),
        };
        let stick = Stick::new(axis(KeyCode::KeyA, KeyCode::KeyD), up).with_sidestep(sidestep);
        let command = state.operator(setup).command(Player::One, stick);
        let walk = Vec3::from(command.walk_world) + Vec3::from(command.sidestep_world);
        let jump = Vec3::Y * JUMP_M_S * f32::from(keys.pressed(KeyCode::Space));
        p1.0.velocity = walk.normalize_or_zero() * WALK_M_S + jump;
    }

    let dt = time.delta_secs() * camera.time_scale;
    let others = [p2.1.translation, p1.1.translation];
    for ((fighter, place), other) in [&mut p1, &mut p2].into_iter().zip(others) {
        fighter.velocity.y -= GRAVITY_M_S2 * dt;
        let mut to = place.translation + fighter.velocity * dt;
        if (to.y - other.y).abs() < 1.0 {
            let apart = (to - other).with_y(0.0);
            to += apart.normalize_or_zero() * (NEAREST_M - apart.length()).clamp(0.0, 0.05);
        }
        to = to.with_y(0.0).clamp_length_max(RING_M).with_y(to.y.max(0.0));
        if to.y == 0.0 {
            fighter.velocity.y = 0.0;
        }
        (fighter.stride, place.translation) = (to - place.translation, to);
        fighter.blow = fighter.blow.and_then(|(clip, left)| Some((clip, left.checked_sub(1)?)));

        // A glTF character faces +Z, which is the back of a Bevy entity.
        let forward = Vec3::from(state.axis.forward_world(fighter.player));
        let facing = Transform::IDENTITY.looking_to(-forward, Vec3::Y).rotation;
        place.rotation = place.rotation.rotate_towards(facing, 12.0 * dt);
    }
}

fn strike(
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(&FightCamera, &mut FightState, &FightSetup)>,
    mut fighters: Query<(&mut Fighter, &Transform)>,
) {
    let (camera, mut state, setup) = camera.into_inner();
    let Ok([mut p1, mut p2]) = fighters.get_many_mut(camera.fighters) else { return };
    if keys.just_pressed(KeyCode::KeyK) {
        state.play(setup, "taunt", Player::One);
    }
    if keys.just_pressed(KeyCode::KeyT) {
        state.cue(setup, "throw", Player::One);
    }
    if keys.just_pressed(KeyCode::KeyJ) && p1.0.blow.is_none() {
        p1.0.blow = Some(("punch", BLOW_TICKS));
        if p1.1.translation.distance(p2.1.translation) < REACH_M {
            p2.0.blow = Some(("hit", BLOW_TICKS + HIT_STOP_TICKS));
            state.camera.add_trauma(0.7);
        }
    }
}

/// The camera is drawn between the last two ticks, so each fighter's model is too.
fn draw_between_ticks(
    view: Single<&FightView>,
    fighters: Query<(&Fighter, &Transform)>,
    mut models: Query<(&ChildOf, &mut Transform), (With<WorldAssetRoot>, Without<Fighter>)>,
) {
    for (child_of, mut model) in &mut models {
        if let Ok((fighter, place)) = fighters.get(child_of.parent()) {
            let behind = fighter.stride * (view.tick_fraction() - 1.0);
            model.translation = place.rotation.inverse() * behind;
        }
    }
}
