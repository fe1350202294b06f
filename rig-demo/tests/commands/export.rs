//! The built-in character as a file.

use rig_head::Expression;

use crate::run::{Desk, log};

#[test]
fn the_exported_character_loads_cleanly_and_moves_as_the_built_in_one() {
    let desk = Desk::new();
    assert_eq!(desk.output("export hero.glb"), "");
    let (model, built_in) =
        (rig_gltf::load(desk.path("hero.glb")).unwrap(), rig_demo::mannequin::build());
    assert_eq!(model.warnings, []);
    assert_eq!(Vec::from_iter(model.morphs.iter().map(|it| it.expression)), [Expression::Blink]);
    assert!((model.bounds().size() - built_in.bounds().size()).norm() < 1e-5);

    desk.write("log.csv", log("point_x,point_y,point_z", (0..90).map(|_| [1.0, 2.0, 3.0])));
    for clip in built_in.clips.iter().map(|clip| clip.name()) {
        let [exported, own] = ["--model hero.glb", ""].map(|model| {
            desk.track(&format!("bake head log.csv --clip {clip} {model}")).vectors("eye_")
        });
        let apart = exported.iter().zip(own).map(|(a, b)| (a - b).norm()).fold(0.0, f32::max);
        assert!(apart < 0.01, "{clip}: {apart} m");
    }
}

#[test]
fn another_kind_of_file_or_a_missing_folder_is_refused() {
    let desk = Desk::new();
    let usage = desk.command("export hero.gltf").output().unwrap();
    assert!(String::from_utf8_lossy(&usage.stderr).contains("must end in .glb"));
    assert!(!usage.status.success() && !desk.path("hero.gltf").exists());
    desk.assert_fails("export nowhere/hero.glb", &["cannot write", "nowhere/hero.glb"]);
}
