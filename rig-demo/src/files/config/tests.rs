use std::fs;

use rig_math::settings::Tunable;

use super::*;

fn error(text: &str) -> String {
    format!("{:#}", Config::parse(Path::new("my.toml"), text, Presets::default()).unwrap_err())
}

fn with_lens(fov_deg: f32) -> Config {
    let mut config = Config::default();
    config.camera.fov_deg = fov_deg;
    config
}

/// Moves each field off its default, one way or the other, where the rest allows it.
fn disturb<S: Tunable>(config: &mut Config, table: fn(&mut Config) -> &mut S) {
    for field in S::FIELDS {
        let value = field.get(table(config));
        let near = [field.max, field.min].map(|end| value + (end - value) / 77.0);
        let changed = near.into_iter().chain([field.max, field.min]).find_map(|new| {
            let mut trial = config.clone();
            field.set(table(&mut trial), new);
            (trial != *config && trial.validate().is_ok()).then_some(trial)
        });
        *config = changed.expect(field.key);
    }
}

#[test]
fn every_setting_survives_saving_exactly() {
    let mut config = Config::default();
    disturb(&mut config, |config| &mut config.axis);
    disturb(&mut config, |config| &mut config.camera);
    disturb(&mut config, |config| &mut config.classic_camera);
    disturb(&mut config, |config| &mut config.head);
    disturb(&mut config, |config| &mut config.classic_head);
    config.rig.head = Some("a \"quoted\" name".into());
    config.rig.neck = Some(vec![3.into(), "Neck".into()]);
    config.rig.facing = Some([0.1, 0.0, -1.0]);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    config.save(&path).unwrap();
    assert_eq!(Config::load(&path).unwrap(), config);

    assert!(with_lens(900.0).save(&path).is_err());
    assert_eq!(Config::load(&path).unwrap(), config);
}

#[test]
fn the_examples_in_the_comments_on_rig_are_valid() {
    let text = Config::default().to_string().replace("\n#   ", "\n");
    assert!(Settings::parse(&text).unwrap().rig().eye_point_local.is_some());
}

#[test]
fn it_reads_as_editors_and_shells_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.toml");
    let marked = "\u{feff}[camera]\r\nfov_deg = 35\r\n";
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf16, b"# 35\xb0\rcamera.fov_deg = 35.0"] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(Config::load(&path).unwrap(), with_lens(35.0));
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_its_remedy() {
    for (text, expected) in [
        ("[camera]\n\nfov_dg = 40", "line 3: unknown key `fov_dg`; did you mean `fov_deg`?"),
        ("[camera]\r\nFOV = 40", "line 2: unknown key `FOV`; did you mean `fov_deg`?"),
        ("\n[camra]\nfov_deg = 40", "line 2: unknown key `camra`; did you mean `camera`?"),
        ("[rig]\nhaed = 3", "line 2: unknown key `haed`; did you mean `head`?"),
        ("fov_deg = 40", "`fov_deg` belongs under [camera]"),
        ("#\n[camera]\nfov_deg = 900", "line 3: [camera] fov_deg = 900 is outside its range, "),
        ("[camera]\nfov_deg = nan", "line 2: [camera] fov_deg = NaN is outside its range, "),
        ("[camera]\nfov_deg = \"wide\"", "line 2: `fov_deg = \"wide\"`: invalid type"),
        ("[camera]\nfov_deg = 40,5", "line 2: `fov_deg = 40,5`"),
        ("[rig]\nfacing = [0, 0, 1, 0]", "line 2: rig.facing has too many values: 4"),
        ("[rig]\n\nup = [\n0,5, 1, 0]", "line 3: rig.up has too many values: 4"),
        ("[rig]\neye_point_local = [0, 1]", "line 2: `eye_point_local = [0, 1]`: invalid length 2"),
        ("[hologram]\n[camera]\n[camera]", "line 3"),
    ] {
        let message = error(text);
        assert!(message.starts_with("my.toml: ") && message.contains(expected), "{message}");
    }
}

#[test]
fn a_newer_file_is_refused_for_its_version_and_not_for_its_new_keys() {
    let message = error("added = 1\nversion = 4\n[axis]\nalso_added = 2");
    assert!(message.contains("line 2") && message.contains("version 4 is newer"), "{message}");
}

/// The text of a file that held `old`, after its settings were edited and saved.
fn saved_over(old: &str, edit: impl FnOnce(&mut Config)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.toml");
    fs::write(&path, old).unwrap();
    let mut config = Config::load(&path).unwrap_or_default();
    edit(&mut config);
    config.save(&path).unwrap();
    for &fight in rig_fight::Preset::ALL {
        let presets = Presets { fight, head: rig_head::Preset::Natural };
        assert_eq!(
            Config::load_over(presets, Some(&path)).unwrap(),
            Config { preset: fight, ..config.clone() }
        );
    }
    fs::read_to_string(&path).unwrap()
}

#[test]
fn saving_keeps_comments_order_and_spelling() {
    let old = "# Stage 3\n\n[rig] # ours\nhead = 'Skull'\n\n[[rig.joints]]\njoint = 'neck' # stiff\n\
               weight = 0.1\n\n[camera]\n# Agreed on Monday\nfov_deg   = 35 # not wider\n\
               min_distance_m = 4\n";
    let new = saved_over(old, |config| config.camera.fov_deg = 31.5);
    assert!(new.starts_with(&old.replace("35", "31.5")), "{new}");
    assert_eq!(saved_over(&new, |_| {}), new);
}

#[test]
fn saving_changes_nothing_but_the_value_in_a_file_that_has_every_key() {
    let old = with_lens(35.0).to_string().replace("[head]", "# Mine\n[head]");
    let new = saved_over(&old, |config| config.camera.fov_deg = 31.0);
    assert_eq!(new, old.replace("fov_deg = 35.0", "fov_deg = 31.0"));
}

#[test]
fn saving_edits_dotted_keys_and_inline_tables_and_keeps_the_comments_of_a_removed_key() {
    for old in [
        "version = 1\ncamera.fov_deg = 35 # a\n# b\nrig.head = 'x' # c\n",
        "camera = { fov_deg = 35 } # a\n[rig]\n# b\nhead = 'x' # c\n",
        "# a\n[rig]\n# b\n[[rig.joints]] # c\njoint = 'x'\n",
        "[rig]\n# a\nfacing = [\n1, # b\n0, 0] # c\n",
        "# a\n# b\n# c",
    ] {
        let new = saved_over(old, |config| {
            *config = with_lens(31.0);
            config.rig.facing = Some([0.1, 0.0, -1.0]);
        });
        assert!(["# a", "# b", "# c"].iter().all(|comment| new.contains(comment)), "{new}");
    }
}

#[test]
fn a_file_that_is_not_settings_is_kept_as_comments_under_the_new_ones() {
    let new = saved_over("[camera]\nfov_dg = 3 # why\u{1}\n", |_| {});
    assert!(new.ends_with("# [camera]\n# fov_dg = 3 # why\n"), "{new}");
}
