//! An [`Operator`], in a space of either hand.

use rig_fight::{
    AxisSettings, CameraSettings, Operator, OperatorFault, OperatorState, Player, PointName, Scene,
    Scenery, ShotPoint, Side, Sidestep, Stick, Subject, Viewpoint, classic,
};
use rig_math::{babylon, rotation};
use wasm_bindgen::prelude::*;

use crate::table;

/// A stick that is pushed less far than this is neutral.
const DEAD_ZONE: f32 = 0.25;

/// The most numbers that a call gives back.
const LONGEST_RESULT: usize = 13;

#[wasm_bindgen]
#[derive(Default)]
pub struct Fight {
    pub(crate) operator: Operator,
    is_left_handed: bool,
    pub(crate) point_names: Vec<PointName>,
    subjects: Vec<Subject>,
    fault: Option<OperatorFault>,
    numbers: Vec<f32>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Saved(OperatorState);

#[wasm_bindgen]
impl Saved {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

pub(crate) fn player(is_second: bool) -> Player {
    Player::BOTH[usize::from(is_second)]
}

#[wasm_bindgen]
impl Fight {
    #[wasm_bindgen(constructor)]
    pub fn new(is_left_handed: bool) -> Self {
        Self { is_left_handed, ..Self::default() }
    }

    /// Makes room for `count` numbers, and gives their index among the memory's floats.
    pub fn numbers(&mut self, count: usize) -> usize {
        self.numbers.resize(count.max(LONGEST_RESULT), 0.0);
        self.numbers.as_mut_ptr().expose_provenance() / size_of::<f32>()
    }

    /// Takes the three tables end to end.
    pub fn configure(&mut self, settings: &[f32], is_classic: bool) -> Result<(), JsError> {
        let (values, setup) = (&mut settings.iter().copied(), &mut self.operator.setup);
        (setup.rules, setup.config, setup.classic) = (
            table::<AxisSettings>(values).validate()?,
            table::<CameraSettings>(values).validate()?,
            Some(table::<classic::Settings>(values).validate()?).filter(|_| is_classic),
        );
        Ok(())
    }

    /// Reads the aspect, the time scale and whether it is opposite; then each point of each player;
    /// then each subject. Gives 1 for a cut, 2 for new sides and 4 for a fault, added up.
    pub fn step(&mut self, dt: f32, subject_count: usize, is_replay: bool) -> u8 {
        let Some((&[aspect, time_scale, opposite], rest)) = self.numbers.split_first_chunk() else {
            return 0;
        };
        let (places, bodies) = rest.split_at(6 * self.point_names.len());
        let names = self.point_names.iter().flat_map(|name| [(0, name), (1, name)]);
        let points: Vec<_> = (names.zip(places.as_chunks().0))
            .map(|((subject, name), &at)| ShotPoint::new(subject, name.as_str(), self.mirrored(at)))
            .collect();

        let mut subjects = std::mem::take(&mut self.subjects);
        let mut bodies = bodies.as_chunks().0.iter().take(subject_count).map(|it| self.subject(it));
        subjects.clear();
        subjects.extend(Subject::players([bodies.next().flatten(), bodies.next().flatten()]));
        subjects.extend(bodies.flatten());
        self.subjects = subjects;

        let viewpoint = if opposite == 0.0 { Viewpoint::Canonical } else { Viewpoint::Opposite };
        let scene = Scene::new(&self.subjects).points(&points).viewpoint(viewpoint);
        let scene = scene.aspect(aspect).time_scale(time_scale);
        if is_replay {
            self.operator.replay(&scene, Scenery::default(), dt);
            return 0;
        }
        let step = self.operator.step(&scene, Scenery::default(), dt);
        self.fault = step.fault;
        u8::from(step.cut) | u8::from(step.sides_changed) << 1 | u8::from(step.fault.is_some()) << 2
    }

    pub fn fault(&self) -> String {
        self.fault.map(|fault| fault.to_string()).unwrap_or_default()
    }

    /// Writes the position, the rotation, the field of view, the two planes and the focus.
    pub fn view(&mut self, tick_fraction: f32) -> bool {
        let Some(view) = self.operator.view(tick_fraction) else { return false };
        let turn = view.rotation_xyzw();
        let turn =
            if self.is_left_handed { rotation::to_xyzw(babylon::rotation(turn)) } else { turn };
        let focus = self.operator.focus_world(tick_fraction);
        let [eye, focus] = [view.eye_xyz(), focus].map(|point| self.mirrored(point));
        self.give(&[&eye, &turn, &[view.fov_y, view.near, view.far], &focus]);
        true
    }

    /// Writes forward, up, the numpad direction, and the directions to walk and to sidestep in.
    pub fn command(&mut self, is_second: bool, right: f32, up: f32, depth: i8) {
        let way = if depth > 0 { Sidestep::IntoScreen } else { Sidestep::OutOfScreen };
        let stick =
            Stick::from_analog(right, up, DEAD_ZONE).with_sidestep((depth != 0).then_some(way));
        let it = self.operator.command(player(is_second), stick);
        let [walk, sidestep] = [it.walk_world, it.sidestep_world].map(|way| self.mirrored(way));
        self.give(&[&[it.forward.into(), it.up.into(), it.numpad().into()], &walk, &sidestep]);
    }

    pub fn is_left(&self, is_second: bool) -> bool {
        self.operator.side(player(is_second)) == Side::Left
    }

    pub fn force_side(&mut self, is_second: bool, is_left: bool) {
        let side = if is_left { Side::Left } else { Side::Right };
        self.operator.force_side(player(is_second), side);
    }

    pub fn hold_input_side(&mut self, is_second: bool, is_held: bool) {
        self.operator.hold_input_side(player(is_second), is_held);
    }

    pub fn hand_over(&mut self, is_second: bool) {
        self.operator.hand_over(player(is_second));
    }

    pub fn add_trauma(&mut self, amount: f32) {
        self.operator.add_trauma(amount);
    }

    pub fn add_impulse(&mut self, x: f32, y: f32, z: f32) {
        let kick = self.mirrored([x, y, z]);
        self.operator.add_impulse(kick);
    }

    pub fn cut(&mut self) {
        self.operator.cut();
    }

    pub fn reset(&mut self, x1: f32, y1: f32, z1: f32, x2: f32, y2: f32, z2: f32) {
        self.operator.reset(self.mirrored([x1, y1, z1]), self.mirrored([x2, y2, z2]));
    }

    pub fn warp(&mut self, x: f32, y: f32, z: f32) {
        self.operator.warp(self.mirrored([x, y, z]));
    }

    pub fn save(&self, into: &mut Saved) {
        into.0 = self.operator.state();
    }

    pub fn restore(&mut self, saved: &Saved) {
        self.operator.restore(saved.0);
    }

    pub fn checksum(&self) -> u64 {
        self.operator.checksum()
    }

    /// A point or a direction from the engine's space to the cores', or back.
    pub(crate) fn mirrored(&self, point: [f32; 3]) -> [f32; 3] {
        if self.is_left_handed { babylon::point(point).into() } else { point }
    }

    /// A ground that is NaN is unknown.
    fn subject(
        &self,
        &[x, y, z, height, radius, weight, ground, is_gone]: &[f32; 8],
    ) -> Option<Subject> {
        let subject = Subject::capsule(self.mirrored([x, y, z]), height, radius).weight(weight);
        (is_gone == 0.0).then(|| if ground.is_nan() { subject } else { subject.ground(ground) })
    }

    fn give(&mut self, parts: &[&[f32]]) {
        self.numbers.iter_mut().zip(parts.iter().copied().flatten()).for_each(|(to, it)| *to = *it);
    }
}
