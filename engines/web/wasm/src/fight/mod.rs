//! An [`Operator`], in a space of either hand and at any distance from its origin.

mod cast;
mod commands;
#[cfg(feature = "lines")]
mod lines;
mod reading;
mod space;
#[cfg(feature = "staging")]
mod staging;
mod steering;

use cast::{Cast, Caster};
use rig_fight::{
    AxisSettings, CameraSettings, Operator, OperatorStep, Player, PointName, Scene, Scenery,
    ScreenEdges, ShotPoint, Subject, classic,
};
use space::Space;
use wasm_bindgen::prelude::*;

use crate::{saved::Saved, table};

/// The most numbers that a call gives back: three for each of the most fades.
const LONGEST_RESULT: usize = 72;

/// A subject's feet, height, radius, weight, ground, whether it is gone, its id and its trunk.
type Body = [f64; 12];

#[wasm_bindgen]
#[derive(Default)]
pub struct Fight {
    operator: Operator,
    space: Space,
    /// The stage, in the engine's space.
    #[cfg(feature = "staging")]
    plan: rig_fight::StagePlan,
    point_names: Vec<PointName>,
    subjects: Vec<Subject>,
    has_rollback: bool,
    /// For the engine's camera, if its own are known.
    planes: Option<[f64; 2]>,
    edges: Option<ScreenEdges>,
    last: OperatorStep,
    numbers: Vec<f64>,
}

fn player(is_second: bool) -> Player {
    Player::BOTH[usize::from(is_second)]
}

/// A parent that is negative is none.
#[wasm_bindgen]
pub fn trunk_joint(parents: &[i32]) -> usize {
    let parents: Vec<_> = parents.iter().map(|&parent| parent.try_into().ok()).collect();
    rig_fight::trunk_joint(&parents).unwrap_or_default()
}

#[wasm_bindgen]
impl Fight {
    #[wasm_bindgen(constructor)]
    pub fn new(is_left_handed: bool) -> Self {
        let mut fight = Self::default();
        fight.space.is_left_handed = is_left_handed;
        fight
    }

    /// Makes room for `count` numbers, and gives their index among the memory's doubles.
    pub fn numbers(&mut self, count: usize) -> usize {
        self.numbers.resize(count.max(LONGEST_RESULT), 0.0);
        self.numbers.as_mut_ptr().expose_provenance() / size_of::<f64>()
    }

    /// Takes the three tables end to end.
    pub fn configure(&mut self, settings: &[f32], is_classic: bool) -> Result<(), JsError> {
        let (values, setup) = (&mut settings.iter().copied(), &mut self.operator.setup);
        (setup.rules, setup.config, setup.classic) = (
            table::<AxisSettings>(values).validate()?,
            table::<CameraSettings>(values).validate()?,
            Some(table::<classic::Settings>(values).validate()?).filter(|_| is_classic),
        );
        self.set_origin(self.space.origin);
        Ok(())
    }

    /// Reads the aspect, the time scale, the two planes and whether it has each kind of cast; then
    /// each point of each player; then each subject. Gives the bits that `fight.ts` names.
    pub fn step(&mut self, dt: f32, count: usize, caster: &Caster, is_replay: bool) -> u8 {
        let numbers = std::mem::take(&mut self.numbers);
        let Some((&[aspect, time_scale, near, far, fades, is_solid], rest)) =
            numbers.split_first_chunk()
        else {
            return 0;
        };
        let (places, bodies) = rest.split_at(6 * self.point_names.len());
        let placed = self.watch(&bodies.as_chunks().0[..count]);
        self.allow_for([near, far]);
        let space = self.space;
        let names = self.point_names.iter().flat_map(|name| [(0, name), (1, name)]);
        let points: Vec<_> = (names.zip(places.as_chunks().0))
            .map(|((subject, name), &at)| ShotPoint::new(subject, name.as_str(), space.inward(at)))
            .collect();
        self.numbers = numbers;

        let scene = Scene::new(&self.subjects).points(&points);
        let scene = placed.iter().fold(scene, Scene::placed);
        let scene = scene.aspect(aspect as f32).time_scale(time_scale as f32);
        let [fading, solid] = [false, true].map(|is_solid| Cast { caster, space, is_solid });
        let mut scenery = Scenery::default();
        scenery.fading = (fades != 0.0).then_some(&fading as _);
        scenery.solid = (is_solid != 0.0).then_some(&solid as _);
        if is_replay {
            self.operator.replay(&scene, scenery, dt);
            return 0;
        }
        let step = self.operator.step(&scene, scenery, dt);
        let framing = std::mem::replace(&mut self.last, step).fight.camera.framing;
        u8::from(step.cut)
            | u8::from(step.sides_changed) << 1
            | u8::from(step.fault.is_some()) << 2
            | u8::from(step.fight.axis.crossing.is_some()) << 3
            | u8::from(step.fight.camera.framing != framing) << 4
            | u8::from(step.unfaded.is_some()) << 5
    }

    pub fn save(&mut self, into: &mut Saved, is_rollback: bool) {
        (into.state, into.origin) = (self.operator.state(), self.space.origin);
        self.has_rollback |= is_rollback;
    }

    pub fn restore(&mut self, saved: &Saved) {
        self.operator.restore(saved.state);
        self.has_rollback = true;
        if saved.origin != self.space.origin {
            self.set_origin(saved.origin);
        }
    }

    pub fn checksum(&self) -> u64 {
        self.operator.checksum()
    }

    /// Under rollback, gives the players as they were before animation carried them off.
    fn watch(&mut self, bodies: &[Body]) -> Option<[Subject; 2]> {
        let [one, two, others @ ..] = bodies else { return None };
        // The original camera cannot follow a shift of the origin.
        if self.operator.setup.classic.is_none() || self.operator.view(1.0).is_none() {
            let feet = |it: &Body, other: &Body| {
                let it = if it[7] == 0.0 { it } else { other };
                [it[0], it[1], it[2]]
            };
            self.centre_on([feet(one, two), feet(two, one)]);
        }
        let space = self.space;
        let placed = |&[x, y, z, height, radius, weight, ground, is_gone, id, ..]: &Body| {
            let ground = (ground - space.origin[1]) as f32;
            let it = Subject::capsule(space.inward([x, y, z]), height as f32, radius as f32);
            let it = it.weight(weight as f32).id(id as u64);
            (is_gone == 0.0).then(|| if ground.is_nan() { it } else { it.ground(ground) })
        };
        let carried = |body @ &[.., x, y, z]: &Body| {
            placed(body).map(|it| it.carried_to(space.inward([x, y, z])))
        };
        self.subjects.clear();
        self.subjects.extend(Subject::players([carried(one), carried(two)]));
        self.subjects.extend(others.iter().filter_map(carried));
        self.has_rollback.then(|| Subject::players([placed(one), placed(two)]))
    }

    /// A plane that is the engine's own keeps all of its digits.
    fn allow_for(&mut self, [near, far]: [f64; 2]) {
        let wanted = self.operator.planes([near as f32, far as f32]);
        let choose = |own: f64, wanted: f32| if wanted == own as f32 { own } else { wanted.into() };
        self.planes =
            (!(near + far).is_nan()).then(|| [choose(near, wanted[0]), choose(far, wanted[1])]);
    }

    /// Keeps the cores' numbers small, so that `f32` holds them finely.
    fn centre_on(&mut self, players: [[f64; 3]; 2]) {
        let (old, origin) = (self.space.origin, self.space.origin_near(players));
        if origin != old {
            self.set_origin(origin);
            self.operator.warp(self.space.inward(old));
        }
    }

    fn set_origin(&mut self, origin: [f64; 3]) {
        self.space.origin = origin;
        #[cfg(feature = "staging")]
        if let Ok(stage) = self.laid_out(&self.plan) {
            self.operator.setup.stage = stage;
        }
    }
}
