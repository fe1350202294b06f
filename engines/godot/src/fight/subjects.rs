//! From nodes to what the camera frames.

use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use rig_fight::Subject;

use super::subject::FightSubject;
use super::{FightCamera3D, USUAL_SIZE};
use crate::character::{Character, capsule};
use crate::figure::Figure;
use crate::link::{Link, children, within};
use crate::names;
use crate::problems::warn;

/// What is kept about the subjects from step to step.
#[derive(Default)]
pub(super) struct Cast {
    players: [Character; 2],
    others: Vec<Other>,
    /// How many others there have been.
    joined: u64,
}

struct Other {
    node: Link,
    id: u64,
    character: Character,
}

/// The subjects of one step.
pub(super) struct Subjects {
    /// The players first.
    pub(super) all: Vec<Subject>,
    /// The players where their nodes are, whatever their skeletons do.
    pub(super) placed: [Subject; 2],
}

impl FightCamera3D {
    /// Each player, while it has a place in the world.
    pub(super) fn fighters(&self) -> [Option<Gd<Node3D>>; 2] {
        [0, 1].map(|index| {
            let link = self.players[index];
            if link.is_picked() { link } else { self.managed(index) }.placed()
        })
    }

    /// Where the players' nodes are. One who is gone is in the other's place.
    pub(super) fn places(&self) -> [[f32; 3]; 2] {
        let [p1, p2] = self.fighters().map(|it| it.map(|node| node.get_global_position()));
        [p1.or(p2), p2.or(p1)].map(|place| place.unwrap_or_default().to_array())
    }

    pub(super) fn other_nodes(&self) -> Vec<Gd<Node3D>> {
        let nodes = self.others.clone().upcast_any_array();
        let nodes = nodes.iter_shared().filter_map(|node| node.try_to::<Gd<Node3D>>().ok());
        nodes.filter(|node| node.is_inside_tree()).collect()
    }

    pub(super) fn take_others(&mut self, nodes: &VarArray) {
        let read = |it: Variant| match it.get_type() {
            VariantType::OBJECT if it.object_id().is_none() => Ok(None),
            _ => it.try_to::<Option<Gd<Node3D>>>().map_err(|_| it),
        };
        match nodes.iter_shared().map(read).collect::<Result<Vec<_>, _>>() {
            Ok(nodes) => self.others = nodes.into_iter().collect(),
            Err(it) => warn(&self.base(), format_args!("others takes only Node3Ds, not {it}")),
        }
    }

    pub(super) fn check_players(&mut self) {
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
    }

    pub(super) fn subjects(
        &mut self,
        fighters: &[Option<Gd<Node3D>>; 2],
        others: &[Gd<Node3D>],
    ) -> Subjects {
        let placed = fighters.each_ref().map(|it| it.as_ref().map(|node| self.placed(node)));
        let others_placed = Vec::from_iter(others.iter().map(|node| self.placed(node)));
        let Self { cast, classic, .. } = self;
        let carry = |subject: Subject, node: &Gd<Node3D>, character: &mut Character| {
            let (figure, bones) = character.figure(node).filter(|_| !*classic)?;
            Some(
                subject
                    .carried_to((bones.get_global_transform() * figure.trunk(&bones)?).to_array()),
            )
        };
        let carried = [0, 1]
            .map(|n| carry(placed[n]?, fighters[n].as_ref()?, &mut cast.players[n]).or(placed[n]));
        let numbered = |players| {
            let [p1, p2] = Subject::players(players);
            [p1.id(0), p2.id(1)]
        };
        let mut all = Vec::from(numbered(carried));
        cast.others.retain(|other| others.iter().any(|node| Link::of(node) == other.node));
        for (node, subject) in others.iter().zip(others_placed) {
            let other = cast.other(node);
            all.push(carry(subject, node, &mut other.character).unwrap_or(subject).id(other.id));
        }
        Subjects { all, placed: numbered(placed) }
    }

    fn placed(&self, node: &Gd<Node3D>) -> Subject {
        let told = children::<FightSubject>(node).next();
        let told = told.as_ref().map(Gd::bind);
        let size = told.as_ref().filter(|it| it.height_m != 0.0).map(|it| {
            [it.height_m, if it.radius_m == 0.0 { it.height_m / 6.0 } else { it.radius_m }]
        });
        let is_shaped = size.is_none() && self.use_collision_shapes && !self.classic;
        let subject = match is_shaped.then(|| capsule(node)).flatten() {
            Some(([a, b], radius)) => Subject::between(a.to_array(), b.to_array(), radius),
            None => {
                let [height, radius] = size.unwrap_or_else(|| self.plain_size());
                Subject::capsule(node.get_global_position().to_array(), height, radius)
            }
        };
        told.map_or(subject, |told| told.apply(subject))
    }

    fn plain_size(&self) -> [f32; 2] {
        let height = self.operator.setup.rules.settings().fighter_height_m;
        let (set, scaled) =
            ([self.subject_height_m, self.subject_radius_m], [height, height / 6.0]);
        [0, 1].map(|n| if set[n] == USUAL_SIZE[n] { scaled[n] } else { set[n] })
    }
}

impl Cast {
    fn other(&mut self, node: &Gd<Node3D>) -> &mut Other {
        let node = Link::of(node);
        let place = self.others.iter().position(|other| other.node == node).unwrap_or_else(|| {
            self.others.push(Other { node, id: 2 + self.joined, character: Character::default() });
            self.joined += 1;
            self.others.len() - 1
        });
        &mut self.others[place]
    }

    /// The id that `node` has among the latest subjects, if it is one.
    pub(super) fn id(&self, node: Link, fighters: &[Option<Gd<Node3D>>; 2]) -> Option<u64> {
        let players = (0..).zip(fighters).map(|(id, it)| (id, Link::to(it.as_ref())));
        let mut all = players.chain(self.others.iter().map(|other| (other.id, other.node)));
        all.find(|&(_, it)| it == node).map(|(id, _)| id)
    }

    /// Where a shot's point is on a player: a node of that name, a bone, or for `face` the eyes.
    pub(super) fn point(
        &mut self,
        index: usize,
        fighter: &Gd<Node3D>,
        name: &str,
    ) -> Option<Vector3> {
        let root = fighter.clone().upcast();
        let mut face = || {
            let (figure, bones) = self.players[index].figure(fighter)?;
            Some(bones.get_global_transform() * figure.face(&bones)?)
        };
        let is_it = |node: &Gd<Node3D>| names::is_same(&node.get_name().to_string(), name);
        // A skinned mesh stays at the feet, and is often named as its bone is.
        let (skinned, plain) = match (name == "face").then(&mut face).flatten() {
            Some(face) => return Some(face),
            None => within(&root).into_iter().filter(is_it).partition::<Vec<_>, _>(is_skinned),
        };
        let bone = |bones: Gd<Skeleton3D>| {
            let bone = names::bone(&bones, name)?;
            Some(bones.get_global_transform() * Figure::of(&bones).pose(&bones, bone).origin)
        };
        let first = |nodes: Vec<Gd<Node3D>>| nodes.first().map(|node| node.get_global_position());
        first(plain).or_else(|| within(&root).into_iter().find_map(bone)).or_else(|| first(skinned))
    }
}

fn is_skinned(node: &Gd<Node3D>) -> bool {
    let mesh = node.clone().try_cast::<MeshInstance3D>();
    mesh.is_ok_and(|mesh| mesh.get_skin_reference().is_some())
}
