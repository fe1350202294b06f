//! What a game asks about the picture.

use godot::classes::GeometryInstance3D;
use godot::prelude::*;
use rig_fight::{Fade, Piece};

use super::FightCamera3D;

#[godot_api(secondary)]
impl FightCamera3D {
    /// The name of the shot that is shown, or an empty string. Between shots, a broadcast gives its
    /// angle: `wide`, `close` or `low`.
    #[func]
    fn get_current_shot(&self) -> GString {
        self.operator.current_shot().unwrap_or_default().into()
    }

    /// How many seconds into that shot the camera is, or -1 if there is none.
    #[func]
    fn get_shot_time(&self) -> f32 {
        self.operator.shot_time_s().unwrap_or(-1.0)
    }

    /// The point to focus on for depth of field.
    #[func]
    fn get_focus(&self) -> Vector3 {
        Vector3::from_array(self.operator.focus_world(1.0))
    }

    /// Whether the last step showed every subject: `"FRAMED"`, `"WIDENED"` if that took a wider
    /// lens, or `"FAILED"`.
    #[func]
    fn get_framing(&self) -> GString {
        self.framing.key().into()
    }

    /// The bodies that hide a subject and may fade.
    #[func]
    pub(super) fn get_occluders(&self) -> Array<Gd<Node3D>> {
        self.fades.bodies.iter().filter_map(|body| body.get::<Node3D>()).collect()
    }

    /// Each piece of scenery that is in the way, soon will be, or lately was.
    ///
    /// The keys are `weight` (eased from 0 to 1), `opacity` (what to multiply its alpha by), `hides`
    /// (whether it is in the way now), `body` and `meshes`. A piece of `stage_file` has no body or
    /// meshes, and has its index under `wall` or `pillar`.
    #[func]
    fn get_fades(&self) -> Array<VarDictionary> {
        self.operator.fades().map(|fade| self.describe(fade)).collect()
    }

    fn describe(&self, fade: Fade) -> VarDictionary {
        let piece = self.fades.surveys.piece(fade.id);
        let meshes = piece.iter().flat_map(|piece| &piece.meshes).filter_map(|mesh| mesh.get());
        let meshes: Array<Gd<GeometryInstance3D>> = meshes.collect();
        let mut described = vdict! {
            "weight" => fade.weight,
            "opacity" => fade.opacity(),
            "hides" => self.fades.occluders.contains(&fade.id),
            "body" => &piece.and_then(|piece| piece.body.get::<Node3D>()).to_variant(),
            "meshes" => &meshes.to_variant(),
        };
        match Piece::from_id(fade.id) {
            Some(Piece::Wall(index)) => described.set("wall", index),
            Some(Piece::Pillar(index)) => described.set("pillar", index),
            _ => {}
        }
        described
    }
}
