//! People and beasts of random build. What is found must not depend on what has nothing to do with it.

use fastrand::Rng;
use rig_head::rig_math::{Vec3, rotation};
use rig_head::{HeadRig, RigOverrides, Transform};

use crate::figure::{Figure, agree};

/// A head and a neck, in as many languages.
const TONGUES: [[&str; 2]; 12] = [
    ["Head", "Neck"],
    ["head", "neck"],
    ["Kopf", "Hals"],
    ["tête", "cou"],
    ["CABEZA", "CUELLO"],
    ["Cabeça", "Pescoço"],
    ["testa", "collo"],
    ["Głowa", "Szyja"],
    ["Голова", "Шея"],
    ["頭", "首"],
    ["머리", "목"],
    ["Baş", "Boyun"],
];

/// What is added to a body: each outline, under the joint of that role. `H` is the head's height.
const EXTRAS: [(&str, &str); 9] = [
    ("hand", "Axe .8 1.4 0 | mesh .8 1.9 0 .3"),
    ("hand", "AxeHead .8 2.2 0 | skin .8 2.3 0 .3"),
    ("chest", "Chest_Box 0 1.3 -.3 | mesh 0 1.6 -.4 .3"),
    ("head", "Hat 0 H 0 | skin 0 H 0 .2"),
    ("head", "HeadBand 0 H 0 | skin 0 H .05 .03"),
    (
        "head",
        "Hair_{L/R} .1 H -.05 | skin .2 1.3 -.1 .1\n Hair2_{L/R} .25 1 -.1 | skin .25 .7 -.1 .1",
    ),
    ("hips", "Tail 0 .9 -.8 | skin 0 .9 -.9 .07\n Tail2 0 1 -1 | skin 0 1.2 -1.1 .06"),
    ("root", "IK_Foot_{L/R} .1 .08 0\nPole_Knee_{L/R} .1 .5 .9\nIK_Hand_{L/R} .7 1.4 0"),
    ("root", "Head_Target 0 H 1.5\nhead_ik 0 H 0"),
];

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A skinned body that faces +Z, whose joints are named in a `tongue`, or else only numbered.
fn body(rng: &mut Rng, tongue: Option<[&str; 2]>, is_beast: bool) -> Figure {
    let [head, neck] = tongue.unwrap_or(["Bone"; 2]);
    let (skull, leg, wide) =
        (between(rng, 0.11, 0.3), between(rng, 0.6, 1.0), between(rng, 0.1, 0.2));
    let mut lines = vec!["root 0 0 0 root".to_owned()];
    let mut add = |depth: usize,
                   name: &str,
                   [x, y, z]: [f32; 3],
                   role: &str,
                   (to, radius): ([f32; 2], f32)| {
        let (indent, [up, on]) = (" ".repeat(depth), to);
        lines.push(format!(
            "{indent}{name} {x} {y} {z} {role} | skin {x} {} {} {radius}",
            y + up,
            z + on
        ));
    };
    // A place so far along the trunk from the hips.
    let along = |far: f32| {
        if is_beast { [0.0, leg + 0.1 * far, 2.0 * far - 0.5] } else { [0.0, leg + far, 0.0] }
    };
    let aside = |[_, y, z]: [f32; 3], x: f32, drop: f32| [x, y - drop, z];
    add(1, "hips", along(0.0), "hips", ([0.0; 2], 0.18));
    add(2, "thigh_{L/R}", aside(along(0.0), wide, 0.05), "", ([-0.2, 0.0], 0.13));
    add(3, "shin_{L/R}", aside(along(0.0), wide, 0.5 * leg), "", ([-0.15, 0.0], 0.1));
    add(4, "foot_{L/R}", aside(along(0.0), wide, leg - 0.08), "", ([-0.04, 0.06], 0.07));
    let (spines, necks) = (rng.usize(1..5), rng.usize(0..3));
    for joint in 1..=spines {
        let role = if joint == spines { "chest" } else { "" };
        add(
            1 + joint,
            "spine",
            along(0.35 * joint as f32 / spines as f32),
            role,
            ([0.05, 0.0], 0.17),
        );
    }
    let hand = if is_beast { [wide, leg - 0.05] } else { [0.7, between(rng, 0.0, 0.4)] };
    add(2 + spines, "arm_{L/R}", aside(along(0.45), wide + 0.02, 0.0), "", ([0.0; 2], 0.1));
    add(3 + spines, "hand_{L/R}", aside(along(0.45), hand[0], hand[1]), "hand", ([0.0; 2], 0.07));
    let lift = |[x, y, z]: [f32; 3]| [x, y + 0.2 * f32::from(is_beast), z];
    for joint in 0..necks {
        add(
            2 + spines + joint,
            neck,
            lift(along(0.5 + 0.04 * joint as f32)),
            "",
            ([0.02, 0.0], 0.05),
        );
    }
    add(2 + spines + necks, head, lift(along(0.6)), "head", ([0.8 * skull, 0.02], skull));
    let mut figure = Figure::parse(&lines.join("\n"));
    for node in figure.0.iter_mut().filter(|_| tongue.is_none()) {
        node.name = "Bone".into();
    }
    figure
}

fn dress(figure: &mut Figure, rng: &mut Rng) {
    let top = (figure.0[figure.all("head")[0]].at.y + 0.3).to_string();
    for (role, outline) in EXTRAS.into_iter().filter(|_| rng.bool()) {
        let (carrier, first) = (figure.all(role)[0], figure.0.len());
        for mut node in Figure::parse(&outline.replace(" H ", &format!(" {top} "))).0 {
            node.parent = Some(node.parent.map_or(carrier, |parent| parent + first));
            figure.0.push(node);
        }
    }
}

fn rename(figure: &mut Figure, rng: &mut Rng) {
    let prefix =
        ["", "mixamorig:", "Bip01 ", "b_", "DEF-", "Hero_", "Armature_", "x_", "Rig|Sword_"]
            [rng.usize(..9)];
    let suffix = ["", "_jnt", ".x", "_Wolf", "_Armature", " Bone", "_End_Boss"][rng.usize(..7)];
    let is_numbered = rng.bool();
    for (index, node) in figure.0.iter_mut().enumerate() {
        let number = if is_numbered { format!("_{index:03}") } else { String::new() };
        node.name = format!("{prefix}{}{suffix}{number}", node.name);
    }
}

/// Finds the rig under a root that scales, mirrors and turns the whole body, and says whether it is sure.
pub(crate) fn check(figure: &Figure, rng: &mut Rng) -> Result<bool, String> {
    let scale = [0.01, 1.0, 39.37][rng.usize(..3)];
    let root = Transform::IDENTITY.with_rotation(rotation::from_yaw(rng.f32() * 7.0));
    let root = root.with_scale([if rng.bool() { -scale } else { scale }, scale, scale]);
    let figure = figure.shuffled(rng);
    let skeleton = figure.placed(root, Default::default);
    let rig = HeadRig::detect_with(&skeleton, &figure.hints(), &RigOverrides::default());
    let rig = rig.map_err(|error| error.to_string())?;
    let (head, facing) = (&figure.0[rig.head()], root.transform_vector(Vec3::z()));
    match head.role == "head" && agree(rig.facing(), facing) {
        true => Ok(rig.doubt().is_none()),
        false => {
            Err(format!("{:?} at {:?}, facing {:?}", head.name, head.at, rig.facing().dot(&facing)))
        }
    }
}

#[test]
fn order_names_extras_and_the_roots_transform_change_nothing() {
    let (mut faults, mut guesses) = (Vec::new(), 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (tongue, is_beast) = (TONGUES.get(rng.usize(..16)).copied(), rng.u8(..4) == 0);
        let mut figure = body(rng, tongue, is_beast);
        for change in [|_: &mut Figure, _: &mut Rng| {}, dress, rename] {
            change(&mut figure, rng);
            match check(&figure, rng) {
                Ok(is_sure) => guesses += usize::from(!is_sure && tongue.is_some()),
                Err(fault) => {
                    faults.push(format!("seed {seed}, {tongue:?}, beast {is_beast}: {fault}"))
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(20)]);
    assert!(guesses < 70, "{guesses} of those that are named were guesses");
}
