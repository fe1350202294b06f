//! What a game tells the axis and the camera, and how a recording spells it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use rig_fight::{Player, Side};

const PLAYERS: [&str; 2] = ["p1", "p2"];
const SPELLINGS: &str = "`trauma AMOUNT`, `impulse X Y Z`, `shot intro|throw|super|ko PLAYER`, \
    `force_side PLAYER left|right`, `hold_side PLAYER`, `release_side PLAYER` or `reset`, where \
    PLAYER is p1 or p2";

/// Something that happens just before a row's step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Add this much trauma, from 0 to 1.
    Trauma(f32),
    /// Kick the eye by this many metres, in world space.
    Impulse([f32; 3]),
    /// Play a shot with this player as the attacker.
    Shot(ShotName, Player),
    /// Put this player on this side.
    ForceSide(Player, Side),
    /// Keep this player's input side as it is.
    HoldSide(Player),
    /// Let this player's input side follow their side again.
    ReleaseSide(Player),
    /// Start a new round: player one is on the left, and the camera cuts.
    Reset,
}

/// A shot of the standard library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotName {
    /// The start of a match.
    Intro,
    /// A throw.
    Throw,
    /// A super move.
    Super,
    /// A knock-out.
    Ko,
}

impl ShotName {
    /// Every shot.
    pub const ALL: [Self; 4] = [Self::Intro, Self::Throw, Self::Super, Self::Ko];

    /// Its name in the library and in recordings.
    pub fn name(self) -> &'static str {
        ["intro", "throw", "super", "ko"][self as usize]
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = |player: Player| PLAYERS[player.index()];
        match *self {
            Self::Trauma(amount) => write!(f, "trauma {amount}"),
            Self::Impulse([x, y, z]) => write!(f, "impulse {x} {y} {z}"),
            Self::Shot(shot, attacker) => write!(f, "shot {} {}", shot.name(), who(attacker)),
            Self::ForceSide(player, Side::Left) => write!(f, "force_side {} left", who(player)),
            Self::ForceSide(player, Side::Right) => write!(f, "force_side {} right", who(player)),
            Self::HoldSide(player) => write!(f, "hold_side {}", who(player)),
            Self::ReleaseSide(player) => write!(f, "release_side {}", who(player)),
            Self::Reset => f.write_str("reset"),
        }
    }
}

impl FromStr for Event {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.to_lowercase().replace(',', ".");
        from_words(&words.split_whitespace().collect::<Vec<_>>())
            .ok_or_else(|| anyhow!("{:?} is not an event; expected {SPELLINGS}", text.trim()))
    }
}

fn from_words(words: &[&str]) -> Option<Event> {
    let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
    let who = |word: &str| Player::BOTH.into_iter().find(|player| PLAYERS[player.index()] == word);
    let shot = |word: &str| ShotName::ALL.into_iter().find(|shot| shot.name() == word);
    Some(match *words {
        ["trauma", amount] => Event::Trauma(number(amount)?),
        ["impulse", x, y, z] => Event::Impulse([number(x)?, number(y)?, number(z)?]),
        ["shot", name, attacker] => Event::Shot(shot(name)?, who(attacker)?),
        ["force_side", player, "left"] => Event::ForceSide(who(player)?, Side::Left),
        ["force_side", player, "right"] => Event::ForceSide(who(player)?, Side::Right),
        ["hold_side", player] => Event::HoldSide(who(player)?),
        ["release_side", player] => Event::ReleaseSide(who(player)?),
        ["reset"] => Event::Reset,
        _ => return None,
    })
}
