//! The original add-on's fighter manager.

use godot::prelude::*;
use rig_fight::Player;

use super::FightCamera3D;
use super::sides::side_name;
use crate::link::Link;
use crate::problems::is_editor;

/// What the original add-on's fighter manager calls each player, and that player's side.
const MANAGED: [(&str, &str); 2] = [("CharPJ1", "current_sidePJ1"), ("CharPJ2", "current_sidePJ2")];

impl FightCamera3D {
    /// The manager's fighter for the player at `index`.
    pub(super) fn managed(&self, index: usize) -> Link {
        let node = self.manager.get::<Node>().and_then(|it| it.get(MANAGED[index].0).try_to().ok());
        Link::to::<Node3D>(node.as_ref())
    }

    pub(super) fn check_manager(&mut self) {
        // The editor's stand-in for a script has only its exported variables.
        let can_tell = self.manager.is_picked() && !is_editor();
        let problem = match self.manager.get::<Node>() {
            _ if !can_tell => None,
            None => Some("fighter_manager has been freed".into()),
            Some(manager) => MANAGED
                .iter()
                .find(|(_, side)| {
                    !Variant::evaluate(
                        &side.to_variant(),
                        &manager.to_variant(),
                        VariantOperator::IN,
                    )
                    .is_some_and(|has| has.booleanize())
                })
                .map(|(_, side)| format!("fighter_manager has no variable {side}")),
        };
        self.problems.set("fighter_manager", problem);
    }

    pub(super) fn tell_manager(&mut self) {
        let Some(mut manager) = self.manager.get::<Node>() else { return };
        let sides = Player::BOTH.map(|player| side_name(self.operator.side(player)));
        // Its setters may call back.
        let _unbound = self.base_mut();
        for ((_, variable), side) in MANAGED.into_iter().zip(sides) {
            manager.set(variable, &side.to_variant());
        }
    }
}
