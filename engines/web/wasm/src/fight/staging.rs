//! A stage and shots, from numbers in the order of `staging.ts`. NaN is one that is not given.
//! serde would add a third to the module.

use rig_fight::{
    Ease, EndSide, Framed, PictureBounds, PointName, Shot, ShotKey, ShotLibrary, StageError,
    StageLayout, StagePlan,
};
use rig_math::ground;
use wasm_bindgen::prelude::*;

use super::{Fight, player};

#[wasm_bindgen]
pub struct Staging {
    plan: StagePlan,
    shots: Vec<Shot>,
}

/// Each call gives the next of `numbers`.
fn reader(numbers: &[f32]) -> impl FnMut() -> Option<f32> {
    let mut numbers = numbers.iter().copied();
    move || numbers.next().filter(|number| !number.is_nan())
}

#[wasm_bindgen]
impl Staging {
    #[wasm_bindgen(constructor)]
    pub fn new(numbers: &[f32], walls: &[f32], pillars: &[f32], picture: &[f32]) -> Self {
        let (mut next, mut plan) = (reader(numbers), StagePlan::default());
        [plan.floor_m, plan.ceiling_m, plan.wall_height_m] = [next(), next(), next()];
        plan.fade = next() == Some(1.0);
        (plan.walls, plan.pillars) = (walls.as_chunks().0.into(), pillars.as_chunks().0.into());
        let (mut next, mut it) = (reader(picture), PictureBounds::default());
        [it.left_m, it.right_m, it.bottom_m, it.top_m] = [next(), next(), next(), next()];
        plan.picture = (it != PictureBounds::default()).then_some(it);
        Self { plan, shots: Vec::new() }
    }

    pub fn add_shot(&mut self, name: String, cue: String, numbers: &[f32]) {
        let (mut next, mut it) = (reader(numbers), Shot::new(name, []));
        it.cue = cue;
        let Shot { blend_in_s, blend_out_s, min_aspect, cast_height_m, weight, .. } = &mut it;
        for number in [blend_in_s, blend_out_s, min_aspect, cast_height_m, weight] {
            *number = next().unwrap_or(*number);
        }
        for flag in [&mut it.hold, &mut it.game_time, &mut it.mirror, &mut it.smooth, &mut it.fixed]
        {
            *flag = next().map_or(*flag, |number| number == 1.0);
        }
        it.priority = next().map_or(it.priority, |number| number as i16);
        it.end_side = choose(EndSide::ALL, next());
        self.shots.push(it);
    }

    /// Adds to the last shot.
    pub fn add_key(&mut self, numbers: &[f32], point: &str) -> Result<(), JsError> {
        let (mut next, mut it) = (reader(numbers), ShotKey::default());
        let ShotKey {
            time_s,
            between,
            yaw_deg,
            top_down_deg,
            roll_deg,
            distance_m,
            fov_deg,
            fill,
            ..
        } = &mut it;
        for number in [time_s, between, yaw_deg, top_down_deg, roll_deg, distance_m, fov_deg, fill]
        {
            *number = next().unwrap_or(*number);
        }
        it.ease = choose(Ease::ALL, next());
        it.frame = choose(Framed::ALL, next());
        it.offset_m = it.offset_m.map(|metres| next().unwrap_or(metres));
        it.point =
            PointName::new(point).ok_or_else(|| JsError::new("a point's name is too long"))?;
        self.shots.last_mut().into_iter().for_each(|shot| shot.keys.push(it));
        Ok(())
    }
}

#[wasm_bindgen]
impl Fight {
    /// Gives the names of the points that the shots follow.
    pub fn set_staging(&mut self, staging: &Staging) -> Result<Vec<String>, JsError> {
        let stage = self.laid_out(&staging.plan)?;
        let setup = &mut self.operator.setup;
        (setup.shots, setup.stage) = (ShotLibrary::with_standard(staging.shots.clone())?, stage);
        self.plan = staging.plan.clone();
        self.point_names = setup.shots.point_names();
        Ok(self.point_names.iter().map(|name| name.as_str().into()).collect())
    }

    pub fn play_shot(&mut self, name: &str, is_second: bool) -> Result<bool, JsError> {
        Ok(self.operator.play_shot(name, player(is_second))?)
    }

    pub fn cue(&mut self, name: &str, is_second: bool) -> Result<(), JsError> {
        Ok(self.operator.cue(name, player(is_second))?)
    }

    pub fn stop_shot(&mut self, name: &str) -> Result<(), JsError> {
        Ok(self.operator.stop_shot(name)?)
    }

    pub fn seek_shot(&mut self, name: &str, time_s: f32) -> Result<(), JsError> {
        Ok(self.operator.seek_shot(name, time_s)?)
    }

    /// A plan in the engine's space, as a stage in the cores'.
    pub(super) fn laid_out(&self, plan: &StagePlan) -> Result<StageLayout, StageError> {
        let (mut plan, [x, y, z]) = (plan.clone(), self.space.inward([0.0; 3]));
        let corners = plan.walls.iter_mut().map(|[x, z]| (x, z));
        for (own_x, own_z) in corners.chain(plan.pillars.iter_mut().map(|[x, z, _]| (x, z))) {
            (*own_x, *own_z) = (*own_x + x, self.space.mirrored([0.0, 0.0, *own_z])[2] + z);
        }
        let shift = |bounds: [&mut Option<f32>; 2], by: f32| {
            for bound in bounds {
                *bound = bound.map(|metres| metres + by);
            }
        };
        shift([&mut plan.floor_m, &mut plan.ceiling_m], y);
        if let Some(it) = &mut plan.picture {
            let yaw = self.operator.setup.rules.settings().locked_yaw_deg.to_radians();
            let right = ground::perpendicular(ground::direction(yaw));
            shift([&mut it.left_m, &mut it.right_m], right.x * x + right.z * z);
            shift([&mut it.bottom_m, &mut it.top_m], y);
        }
        plan.validate()
    }
}

fn choose<T: Copy + Default>(all: &[T], index: Option<f32>) -> T {
    index.and_then(|index| all.get(index as usize)).copied().unwrap_or_default()
}
