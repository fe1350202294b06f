//! From nodes to what the camera frames.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionShape3D, CylinderShape3D, Skeleton3D, SphereShape3D,
};
use godot::prelude::*;
use rig_fight::{Side, Subject};

use super::FightCamera3D;
use crate::head::HeadLookModifier3D;
use crate::link::{Link, within};

/// What the original add-on's fighter manager calls each player, and that player's side.
const MANAGED: [(&str, &str); 2] = [("CharPJ1", "current_sidePJ1"), ("CharPJ2", "current_sidePJ2")];

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Left => "LEFT",
        Side::Right => "RIGHT",
    }
}

impl FightCamera3D {
    /// Each player, while it has a place in the world.
    pub(super) fn fighters(&self) -> [Option<Gd<Node3D>>; 2] {
        [0, 1].map(|index| {
            let managed = || self.manager.get::<Node>()?.get(MANAGED[index].0).try_to().ok();
            let link = self.players[index];
            if link.is_picked() { link } else { Link::to::<Node3D>(managed().as_ref()) }.placed()
        })
    }

    pub(super) fn other_subjects(&self) -> Vec<Gd<Node3D>> {
        let nodes = self.others.clone().upcast_any_array();
        let nodes = nodes.iter_shared().filter_map(|node| node.try_to::<Gd<Node3D>>().ok());
        nodes.filter(|node| node.is_inside_tree()).collect()
    }

    pub(super) fn check_nodes(&mut self) {
        for (index, fighter) in self.fighters().into_iter().enumerate() {
            let property = ["player_1", "player_2"][index];
            let cause = match (self.players[index].is_picked(), self.manager.is_picked()) {
                (true, _) => "has been freed or has left the tree, so it is not filmed",
                (false, true) => {
                    "is not set, and the manager's variable for it is not a Node3D in the tree"
                }
                (false, false) => "is not set: pick a fighter",
            };
            self.problems.set(property, fighter.is_none().then(|| format!("{property} {cause}")));
        }
        // The editor's stand-in for a script has only its exported variables.
        let can_tell = self.manager.is_picked() && !crate::problems::is_editor();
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
        let sides = rig_fight::Player::BOTH.map(|player| side_name(self.operator.side(player)));
        // Its setters may call back.
        let _unbound = self.base_mut();
        for ((_, variable), side) in MANAGED.into_iter().zip(sides) {
            manager.set(variable, &side.to_variant());
        }
    }

    pub(super) fn subject(&self, node: &Gd<Node3D>) -> Subject {
        let shaped = (self.use_collision_shapes && !self.classic).then(|| shaped(node)).flatten();
        shaped.unwrap_or_else(|| {
            let feet = node.get_global_position().to_array();
            Subject::capsule(feet, self.subject_height_m, self.subject_radius_m)
        })
    }
}

/// A capsule along the Y of the first collision shape.
fn shaped(node: &Gd<Node3D>) -> Option<Subject> {
    let children = node.get_children();
    let holder = children.iter_shared().find_map(|it| it.try_cast::<CollisionShape3D>().ok())?;
    let (height, radius) = match_class! { holder.get_shape()?,
        it @ CapsuleShape3D => (it.get_height(), it.get_radius()),
        it @ CylinderShape3D => (it.get_height(), it.get_radius()),
        it @ BoxShape3D => (it.get_size().y, 0.5 * it.get_size().x.max(it.get_size().z)),
        it @ SphereShape3D => (0.0, it.get_radius()),
        _ => return None,
    };
    let Transform3D { basis, origin } = holder.get_global_transform();
    let reach = basis.col_b() * (0.5 * height - radius).max(0.0);
    let [a, b] = [origin - reach, origin + reach].map(|cap| cap.to_array());
    Some(Subject::between(a, b, radius * basis.col_a().length()))
}

/// Where a shot's point is: a node of that name, a bone, or for `face` the eyes of a found head.
pub(super) fn point(fighter: &Gd<Node3D>, name: &str) -> Option<Vector3> {
    let root = fighter.clone().upcast();
    let eyes = || within::<HeadLookModifier3D>(&root).iter().find_map(|it| it.bind().eye());
    let node = || within::<Node3D>(&root).into_iter().find(|it| it.get_name() == name);
    let bone = |skeleton: Gd<Skeleton3D>| {
        let bone = Some(skeleton.find_bone(name)).filter(|&bone| bone >= 0)?;
        Some(skeleton.get_global_transform() * skeleton.get_bone_global_pose(bone).origin)
    };
    ((name == "face").then(eyes).flatten())
        .or_else(|| node().map(|node| node.get_global_position()))
        .or_else(|| within(&root).into_iter().find_map(bone))
}
