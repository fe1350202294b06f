//! The scripted fights: one for each thing that a fight camera must get right.

use super::Attack::{Launcher, Punch, Super, Throw};
use super::script::Move::{Circle, Leap, Range, Strike, Wait, Walk};
use super::script::{Cue, Script};
use super::{Game, Venue};

/// Where a round starts.
pub const MARKS: [[f32; 3]; 2] = [[-1.5, 0.0, 0.0], [1.5, 0.0, 0.0]];
const CLOSE: [[f32; 3]; 2] = [[-0.9, 0.0, 0.0], [0.9, 0.0, 0.0]];

/// A fight that plays itself, over and over.
#[derive(Debug, PartialEq)]
pub struct Scenario {
    /// Its name on the command line and in the panel.
    pub name: &'static str,
    marks: [[f32; 3]; 2],
    walled: bool,
    /// Where it is set.
    pub venue: Venue,
    blue_health: f32,
    cues: &'static [Cue],
}

impl Scenario {
    const fn new(name: &'static str, marks: [[f32; 3]; 2], cues: &'static [Cue]) -> Self {
        Self { name, marks, walled: false, venue: Venue::Courtyard, blue_health: 1.0, cues }
    }

    /// Its first moment.
    pub fn start(&self) -> (Game, Script) {
        let mut game = Game::new(self.marks, self.walled, self.venue);
        game.fighters[1].health = self.blue_health;
        (game, Script::new(self.cues))
    }
}

/// Every scenario. The first is what the demo opens with.
pub const SCENARIOS: &[Scenario] = &[
    Scenario { walled: true, ..Scenario::new("match", MARKS, MATCH) },
    Scenario::new(
        "cross-up",
        CLOSE,
        &[(30, Wait, Wait), (110, Leap(1.0, 0.0), Wait), (110, Wait, Leap(1.0, 0.0))],
    ),
    Scenario::new(
        "near-miss",
        CLOSE,
        &[(30, Wait, Wait), (110, Leap(1.0, 0.07), Wait), (110, Wait, Leap(1.0, -0.07))],
    ),
    Scenario::new(
        "sidestep-circle",
        CLOSE,
        &[(20, Wait, Wait), (600, Circle(1.0), Wait), (60, Wait, Wait)],
    ),
    Scenario::new("launcher", CLOSE, &[(40, Range(1.0), Wait), (190, Strike(Launcher), Wait)]),
    Scenario { walled: true, ..Scenario::new("wall", [[3.0, 0.0, 6.5], [5.5, 0.0, 6.5]], WALL) },
    Scenario::new("throw", CLOSE, &[(40, Range(0.9), Wait), (200, Strike(Throw), Wait)]),
    Scenario::new("super", CLOSE, &[(40, Range(1.3), Wait), (230, Strike(Super), Wait)]),
    Scenario {
        blue_health: 0.05,
        ..Scenario::new("ko", CLOSE, &[(40, Range(1.0), Wait), (600, Strike(Punch), Wait)])
    },
    Scenario::new("highlights", CLOSE, HIGHLIGHTS),
    Scenario {
        venue: Venue::Stairs,
        ..Scenario::new("stairs", [[-3.0, 0.0, 0.0], [-1.5, 0.0, 0.0]], STAIRS)
    },
    Scenario {
        venue: Venue::Room,
        ..Scenario::new("corner", [[2.5, 0.0, 2.0], [4.0, 0.0, 2.6]], CORNER)
    },
    Scenario {
        venue: Venue::Deck,
        ..Scenario::new(
            "floor-break",
            [[-0.9, 8.0, 0.0], [0.9, 8.0, 0.0]],
            &[(50, Range(0.9), Wait), (300, Strike(Throw), Wait)],
        )
    },
    Scenario { venue: Venue::Platforms, ..Scenario::new("platform", MARKS, PLATFORM) },
];

/// Up one flight, a sidestep on the steps, and down the other.
const STAIRS: &[Cue] = &[
    (20, Wait, Wait),
    (110, Walk(1.0), Walk(-1.0)),
    (30, Range(1.0), Wait),
    (40, Circle(1.0), Wait),
    (40, Wait, Wait),
    (40, Circle(-1.0), Wait),
    (280, Walk(1.0), Walk(-1.0)),
    (50, Wait, Wait),
];

/// Blue is driven into the corner, and yellow circles until the camera has nowhere to stand.
const CORNER: &[Cue] = &[
    (20, Wait, Wait),
    (130, Walk(1.0), Walk(-1.0)),
    (30, Strike(Punch), Wait),
    (30, Range(1.2), Wait),
    (45, Circle(1.0), Wait),
    (90, Wait, Wait),
    (70, Circle(-1.0), Wait),
    (60, Range(1.0), Wait),
    (150, Strike(Launcher), Wait),
    (120, Range(4.0), Wait),
];

/// Both climb the platforms and come down again, while two guests come and go.
const PLATFORM: &[Cue] = &[
    (70, Walk(-1.0), Walk(-1.0)),
    (70, Leap(0.0, 0.0), Leap(0.0, 0.0)),
    (70, Leap(1.0, 0.0), Wait),
    (90, Wait, Walk(-1.0)),
    (70, Leap(0.0, 0.0), Walk(-1.0)),
    (120, Walk(1.0), Wait),
    (150, Range(1.0), Range(1.0)),
    (170, Strike(Launcher), Wait),
    (160, Range(5.0), Wait),
];

/// Blue is cornered, then yellow backs right off and circles so that the camera meets the wall.
const WALL: &[Cue] = &[
    (100, Range(1.0), Range(4.0)),
    (30, Strike(Punch), Wait),
    (200, Range(8.0), Wait),
    (150, Range(2.5), Wait),
    (200, Circle(-1.0), Wait),
    (60, Wait, Wait),
];

/// The two cases that the original loses, back to back.
const HIGHLIGHTS: &[Cue] = &[
    (15, Wait, Wait),
    (85, Leap(1.0, 0.07), Wait),
    (30, Range(1.0), Wait),
    (150, Strike(Launcher), Wait),
];

/// A whole round, ending in a knock-out.
const MATCH: &[Cue] = &[
    (30, Wait, Wait),
    (50, Range(1.8), Wait),
    (70, Circle(1.0), Wait),
    (15, Range(1.8), Wait),
    (75, Leap(1.0, 0.04), Wait),
    (40, Range(1.0), Range(1.0)),
    (30, Strike(Punch), Wait),
    (20, Wait, Range(1.0)),
    (30, Wait, Strike(Punch)),
    (100, Range(7.0), Range(7.0)),
    (70, Circle(-1.0), Circle(-1.0)),
    (100, Range(1.0), Range(1.0)),
    (165, Strike(Launcher), Wait),
    (60, Wait, Range(0.9)),
    (150, Wait, Strike(Throw)),
    (80, Range(1.8), Circle(1.0)),
    (75, Wait, Leap(1.0, -0.04)),
    (40, Range(0.9), Range(0.9)),
    (150, Strike(Throw), Wait),
    (50, Range(1.0), Wait),
    (30, Strike(Punch), Wait),
    (20, Range(1.0), Wait),
    (30, Strike(Punch), Wait),
    (20, Range(1.0), Wait),
    (30, Strike(Punch), Wait),
    (20, Range(1.0), Wait),
    (600, Strike(Launcher), Wait),
];
