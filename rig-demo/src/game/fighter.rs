//! One fighter's own movement.

use rig_anim::damp;
use rig_math::{Vec3, ground, rotation};

use super::Venue;

const WALK_SPEED: f32 = 2.2;
const SIDESTEP_SPEED: f32 = 2.3;
/// The half-life in which a fighter on the ground reaches the speed asked for, in seconds.
const GRIP_S: f32 = 0.045;
/// Together these make a jump 2 m high and 0.85 s long.
const GRAVITY: f32 = 22.0;
const JUMP_SPEED: f32 = 9.4;
/// The ground speed of a jump across, which carries it 3.7 m.
const LEAP_SPEED: f32 = 4.4;

/// What a fighter is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Guard,
    Step,
    Jump,
    Punch,
    Uppercut,
    Throw,
    Hit,
    Tumble,
    Thrown,
    Down,
    Win,
    Super,
}

impl Action {
    const NAMES: [(Self, &str); 12] = [
        (Self::Guard, "guard"),
        (Self::Step, "step"),
        (Self::Jump, "jump"),
        (Self::Punch, "punch"),
        (Self::Uppercut, "uppercut"),
        (Self::Throw, "throw"),
        (Self::Hit, "hit"),
        (Self::Tumble, "tumble"),
        (Self::Thrown, "thrown"),
        (Self::Down, "down"),
        (Self::Win, "win"),
        (Self::Super, "super"),
    ];

    /// How a recording spells it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The action that a recording spells this way.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|named| named.0)
    }

    /// How long it lasts, if time is what ends it.
    fn duration_s(self) -> Option<f32> {
        match self {
            Self::Punch | Self::Hit => Some(0.35),
            Self::Uppercut | Self::Super => Some(0.55),
            Self::Throw => Some(1.0),
            Self::Down => Some(1.1),
            _ => None,
        }
    }
}

/// An attack button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Punch,
    Launcher,
    Throw,
    Super,
}

/// What a player asks for in one tick, relative to the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// 1 is toward the opponent and -1 is away.
    pub advance: f32,
    /// 1 is round the opponent to the fighter's own left, and -1 to the right.
    pub sidestep: f32,
    /// Jump, in the direction that the other two give.
    pub jump: bool,
    /// Start this attack.
    pub attack: Option<Attack>,
}

/// One of the two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    /// Where the feet are.
    pub position: Vec3,
    /// From 1 down to 0.
    pub health: f32,
    /// What it is doing.
    pub action: Action,
    pub(super) velocity: Vec3,
    /// Game seconds since the action began.
    pub(super) clock_s: f32,
    /// Whether the attack under way has had its one chance to connect.
    pub(super) spent: bool,
}

impl Fighter {
    pub(super) fn new(position: Vec3) -> Self {
        let (velocity, action) = (Vec3::zeros(), Action::Guard);
        Self { position, health: 1.0, action, velocity, clock_s: 0.0, spent: false }
    }

    /// Whether it can start something new.
    pub fn is_free(&self) -> bool {
        matches!(self.action, Action::Guard | Action::Step)
    }

    pub(super) fn begin(&mut self, action: Action) {
        (self.action, self.clock_s, self.spent) = (action, 0.0, false);
    }

    pub(super) fn step(
        &mut self,
        controls: Controls,
        toward: Vec3,
        separation: f32,
        venue: Venue,
        dt: f32,
    ) {
        self.clock_s += dt;
        let wish = if self.is_free() {
            self.obey(controls, toward, separation, dt)
        } else {
            Vec3::zeros()
        };
        match self.action {
            Action::Thrown => {}
            Action::Jump | Action::Tumble => self.fly(venue, dt),
            _ => {
                self.velocity = damp(self.velocity, wish, GRIP_S, dt);
                self.position += self.velocity * dt;
                self.keep_footing(venue);
            }
        }
        let is_over = self.action.duration_s().is_some_and(|duration_s| self.clock_s >= duration_s);
        if is_over && self.health > 0.0 {
            self.begin(Action::Guard);
        }
    }

    /// Starts what the controls ask for, and gives the ground velocity to aim for.
    fn obey(&mut self, controls: Controls, toward: Vec3, separation: f32, dt: f32) -> Vec3 {
        let left = ground::perpendicular(toward);
        if let Some(attack) = controls.attack {
            self.begin(match attack {
                Attack::Punch => Action::Punch,
                Attack::Launcher => Action::Uppercut,
                Attack::Throw => Action::Throw,
                Attack::Super => Action::Super,
            });
            return Vec3::zeros();
        }
        if controls.jump {
            self.begin(Action::Jump);
            let leap = (toward * controls.advance + left * controls.sidestep) * LEAP_SPEED;
            self.velocity = leap + Vec3::y() * JUMP_SPEED;
            return Vec3::zeros();
        }
        let moving = controls.advance != 0.0 || controls.sidestep != 0.0;
        self.action = if moving { Action::Step } else { Action::Guard };
        // Momentum is carried round with the circle, or a sidestep would spiral outward.
        let turn = -self.velocity.dot(&left) * dt / separation.max(0.5);
        self.velocity = rotation::from_yaw(turn) * self.velocity;
        toward * (controls.advance * WALK_SPEED) + left * (controls.sidestep * SIDESTEP_SPEED)
    }

    /// How far its feet are above the floor.
    pub(super) fn height(&self, venue: Venue) -> f32 {
        self.position.y - venue.ground(self.position)
    }

    /// Takes a step up or down, or falls off an edge.
    fn keep_footing(&mut self, venue: Venue) {
        if self.height(venue) <= Venue::STEP_M {
            self.position.y = venue.ground(self.position);
        } else {
            self.begin(if self.action == Action::Down { Action::Tumble } else { Action::Jump });
        }
    }

    fn fly(&mut self, venue: Venue, dt: f32) {
        let (fall, ground) = (Vec3::y() * (GRAVITY * dt), venue.ground(self.position));
        self.position += (self.velocity - fall * 0.5) * dt;
        self.velocity -= fall;
        if self.position.y <= ground && self.velocity.y < 0.0 {
            (self.position.y, self.velocity.y) = (ground, 0.0);
            self.begin(if self.action == Action::Jump { Action::Guard } else { Action::Down });
        }
    }
}
