//! A stage and shots, from numbers in the order of `staging.ts`. NaN is one that is not given.
//! serde would add a third to the module.

use rig_fight::{Ease, EndSide, PictureBounds, PointName, Shot, ShotKey, ShotLibrary, StagePlan};
use wasm_bindgen::prelude::*;

use crate::fight::{Fight, player};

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

    pub fn add_shot(&mut self, name: String, numbers: &[f32]) {
        let (mut next, mut it) = (reader(numbers), Shot::new(name, []));
        for number in
            [&mut it.blend_in_s, &mut it.blend_out_s, &mut it.min_aspect, &mut it.cast_height_m]
        {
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
            time_s, between, yaw_deg, top_down_deg, roll_deg, distance_m, fov_deg, ..
        } = &mut it;
        for number in [time_s, between, yaw_deg, top_down_deg, roll_deg, distance_m, fov_deg] {
            *number = next().unwrap_or(*number);
        }
        it.ease = choose(Ease::ALL, next());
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
        let mut plan = staging.plan.clone();
        let depths = plan.walls.iter_mut().map(|it| &mut it[1]);
        for z in depths.chain(plan.pillars.iter_mut().map(|it| &mut it[1])) {
            *z = self.mirrored([0.0, 0.0, *z])[2];
        }
        let setup = &mut self.operator.setup;
        (setup.stage, setup.shots) =
            (plan.validate()?, ShotLibrary::with_standard(staging.shots.clone())?);
        self.point_names = setup.shots.point_names();
        Ok(self.point_names.iter().map(|name| name.as_str().into()).collect())
    }

    pub fn play_shot(&mut self, name: &str, is_second: bool) -> Result<bool, JsError> {
        Ok(self.operator.play_shot(name, player(is_second))?)
    }

    pub fn stop_shot(&mut self, name: &str) -> Result<(), JsError> {
        Ok(self.operator.stop_shot(name)?)
    }

    pub fn current_shot(&self) -> Option<String> {
        self.operator.current_shot().map(String::from)
    }
}

fn choose<T: Copy + Default>(all: &[T], index: Option<f32>) -> T {
    index.and_then(|index| all.get(index as usize)).copied().unwrap_or_default()
}
