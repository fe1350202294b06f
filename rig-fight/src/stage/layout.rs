use alloc::vec::Vec;

use rig_math::Vec3;

use super::{
    LOW_WALL, Piece, Stage, StagePlan,
    pieces::Pieces,
    walls::{Wall, Walls},
};

/// A valid [`StagePlan`], ready for stepping. Reading one with serde checks it.
#[cfg_attr(
    feature = "serde",
    doc = r#"
```
# use rig_fight::*;
let text = "version = 1\nfloor_m = 0\nwalls = [[-8, -6], [8, -6], [8, 6], [-8, 6]]";
let layout: StageLayout = toml::from_str(text)?;

let (stage, subjects) = (layout.stage(), [Subject::fighter([0.0, 0.0, 3.0])]);
let mut camera = FightCamera::new();
camera.step(&CameraConfig::default(), &Scene::new(&subjects).stage(&stage), 1.0 / 60.0);
assert!(camera.view(1.0).eye.z < 6.0);
# Ok::<(), Box<dyn std::error::Error>>(())
```"#
)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StageLayout {
    plan: StagePlan,
    /// The walls that have the whole stage on one side, and that the eye cannot get past. Their
    /// planes bound it, which is smoother and quicker than sweeping.
    bounds: Vec<Wall>,
    centre: Vec3,
    /// The other walls, and then these again.
    all_walls: Vec<(Piece, Wall)>,
}

impl StageLayout {
    pub(super) fn prepare(plan: StagePlan) -> Self {
        /// Rounding may put a corner this far beyond a wall that it is in line with, in metres.
        const IN_LINE: f32 = 1e-3;
        let point = |[x, z]: [f32; 2]| Vec3::new(x, 0.0, z);
        let is_barrier = !plan.fade && plan.wall_height_m.is_none_or(|height| height >= LOW_WALL);
        let is_reversed = plan.area() > 0.0;
        let (mut bounds, mut all_walls) = (Vec::new(), Vec::new());
        for (index, a, b) in plan.sides() {
            let (start, end) = if is_reversed { (b, a) } else { (a, b) };
            let wall = Wall::between(point(start), point(end));
            if is_barrier && plan.walls.iter().all(|&corner| wall.beyond(point(corner)) < IN_LINE) {
                bounds.push((Piece::Wall(index), wall));
            } else {
                all_walls.push((Piece::Wall(index), wall));
            }
        }
        let centre = plan.walls.iter().map(|&corner| point(corner) / plan.walls.len() as f32).sum();
        all_walls.extend(&bounds);
        Self { plan, bounds: bounds.into_iter().map(|(_, wall)| wall).collect(), centre, all_walls }
    }

    /// The plan that this was made from.
    #[must_use]
    pub fn plan(&self) -> &StagePlan {
        &self.plan
    }

    /// The stage to give to [`Scene::stage`](crate::Scene::stage). The game's own scenery can be
    /// added to it.
    #[must_use]
    pub fn stage(&self) -> Stage<'_> {
        let plan = &self.plan;
        let top = plan.wall_height_m.map(|height| plan.floor_m.unwrap_or(0.0) + height);
        let walls = &self.all_walls[..self.all_walls.len() - self.bounds.len()];
        Stage {
            walls: Walls::Planes { walls: &self.bounds, centre: self.centre },
            floor: plan.floor_m,
            ceiling: plan.ceiling_m,
            pieces: Pieces { walls, top, pillars: &plan.pillars },
            pieces_fade: plan.fade,
            all_walls: &self.all_walls,
            picture: plan.picture,
            ..Stage::open()
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for StageLayout {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plan.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for StageLayout {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const KEYS: &[&str] = &[
            "version",
            "floor_m",
            "ceiling_m",
            "walls",
            "wall_height_m",
            "pillars",
            "fade",
            "picture",
        ];
        let plan: StagePlan = rig_math::Version::<1>::read_struct(deserializer, "StagePlan", KEYS)?;
        plan.validate().map_err(serde::de::Error::custom)
    }
}
