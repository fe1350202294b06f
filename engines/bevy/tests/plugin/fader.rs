//! Fading leaves the game's materials as it found them.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use rig_bevy::prelude::*;
use rig_bevy::{Ball, FightScenery, NoFader, Occluder, Touch};

use crate::game::Game;
use crate::scenery::{IN_THE_WAY, pillar};

type Worn = MeshMaterial3d<StandardMaterial>;

fn count(game: &Game) -> usize {
    game.world().resource::<Assets<StandardMaterial>>().len()
}

#[test]
fn a_shared_material_is_untouched_and_no_copy_is_left_however_the_fade_ends() {
    let endings: [fn(&mut Game, Entity, Entity); 6] = [
        |game, _, pillar| game.place(pillar, Vec3::X * 9.0),
        |game, camera, _| _ = game.world_mut().despawn(camera),
        |game, camera, _| _ = game.world_mut().entity_mut(camera).remove::<FightCamera>(),
        |game, camera, _| game.edit::<Camera>(camera).is_active = false,
        |game, _, pillar| game.insert(pillar, Disabled),
        |game, _, pillar| _ = game.world_mut().despawn(pillar),
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut game = Game::new();
        let ([_, _, camera], [near, far]) = (game.fight(), [(); 2].map(|()| pillar(&mut game)));
        let own = game.get::<Worn>(near).clone();
        game.insert(far, (own.clone(), Transform::from_xyz(5.0, 1.5, -3.0)));
        game.frames(30);
        assert!(game.is_faded(near) && game.material(near).alpha_mode == AlphaMode::Blend);
        let shared = game.material(far);
        assert_eq!((shared.base_color, shared.alpha_mode), (Color::WHITE, AlphaMode::Opaque));

        let copy = game.world_mut().entity_mut(near).clone_and_spawn();
        game.place(copy, Vec3::X * -9.0);
        end(&mut game, camera, near);
        game.frames(120);
        for mesh in [near, far, copy] {
            assert!(game.world().get::<Worn>(mesh).is_none_or(|worn| *worn == own), "{index}");
        }
        assert_eq!(count(&game), 1, "{index}");
    }
}

#[test]
fn it_eases_and_keeps_up_with_what_the_game_does_to_the_material() {
    let mut game = Game::new();
    game.fight();
    game.frames(5);
    let pillar = pillar(&mut game);
    let own = game.get::<Worn>(pillar).id();
    let alphas = Vec::from_iter(
        (0..30).map(|_| (game.update(), game.material(pillar).base_color.alpha()).1),
    );
    assert!(
        alphas[0] > 0.8 && alphas.windows(2).all(|it| (0.0..0.3).contains(&(it[0] - it[1]))),
        "{alphas:?}"
    );

    game.world_mut().resource_mut::<Assets<StandardMaterial>>().get_mut(own).unwrap().metallic =
        0.7;
    game.frames(2);
    assert!(game.is_faded(pillar) && game.material(pillar).metallic == 0.7);

    let other: Worn = MeshMaterial3d(game.add(Color::BLACK));
    game.insert(pillar, other.clone());
    game.update();
    assert!(game.is_faded(pillar));
    game.place(pillar, Vec3::X * 9.0);
    game.frames(120);
    assert_eq!(game.get::<Worn>(pillar), &other);
}

#[test]
fn a_material_that_cannot_fade_is_named_once() {
    #[derive(Asset, AsBindGroup, TypePath, Clone)]
    struct Toon {}
    impl Material for Toon {}

    let mut game = Game::new();
    game.register_type::<MeshMaterial3d<Toon>>();
    game.fight();
    for pillar in [(); 2].map(|()| pillar(&mut game)) {
        game.world_mut()
            .entity_mut(pillar)
            .remove::<Worn>()
            .insert(MeshMaterial3d::<Toon>::default());
    }
    game.frames(60);
    game.assert_faults(&["no Toon can fade"]);
}

#[test]
fn a_game_may_fade_things_itself_or_say_what_fades() {
    let mut game = Game::new();
    let ([_, _, camera], [drawn, chosen]) = (game.fight(), [(); 2].map(|()| pillar(&mut game)));
    game.place(chosen, -IN_THE_WAY);
    game.insert(camera, NoFader);
    game.frames(30);
    let fades =
        Vec::from_iter(game.get::<FightView>(camera).fades().map(|(it, fade)| (it, fade.weight)));
    assert!(fades == [(Occluder::Entity(drawn), 1.0)] && !game.is_faded(drawn));

    let level = move |In(ball): In<Ball>| {
        Vec::from_iter((ball.direction.y > -0.9).then(|| Touch::new(chosen, 0.1)))
    };
    let system = game.world_mut().register_system(level);
    game.world_mut()
        .entity_mut(camera)
        .remove::<NoFader>()
        .insert(FightScenery::default().with_fading(system));
    game.frames(120);
    assert!(game.is_faded(chosen) && !game.is_faded(drawn));
}
