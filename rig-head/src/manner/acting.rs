//! A clip's own head motion, to play on top of the aim.
//!
//! A clip holds the head somewhere, as a crouch looks at the floor, and moves it about that place,
//! as a nod or a blow does. The aim replaces the first. The second is what is left once a slow
//! average, the *habit*, is taken away.

use crate::aim::{Angles, Checked, Joints, Real, Rotor, Situation};

/// No pose of true rotations acts by more radians than this.
const MOST: f32 = 1.5;

/// Gives how far the clip has turned the face from its `habit`, and how far it has rolled it.
#[inline(always)]
pub(super) fn step<F: Real, J: Joints<F>>(
    Situation { plan, posture, .. }: &Situation<'_, F>,
    joints: &Checked<'_, F, J>,
    habit: &mut Rotor<F>,
) -> (Angles<F>, F) {
    let (layout, kept) = (plan.layout, posture.standing.splat(plan.habit_lag));
    let mut face = posture.chest.rotation * Rotor::splat(kept, layout.chest_inverse);
    for position in layout.above_chest..layout.links.len() {
        face = face * joints.rotation(position);
    }
    face = face * Rotor::splat(kept, layout.face);
    *habit = (*habit * kept + face * (-kept + 1.0).copysign(habit.dot(face))).normalized();

    // The turn's axis times the sine of its angle. That is the angle itself for a nod, and for
    // a somersault it rises to 57° and falls again, with no jump at half a turn.
    let turn = face * habit.inverse();
    let turn = turn.axis() * (turn.w * (2.0 * plan.config.settings().acting));
    // Measured against the horizon, a head that shakes while it looks down gains no roll.
    let (up, left) = (posture.level.up(), habit.left());
    let (yaw, pitch, roll) = (turn.dot(up), -turn.dot(left), turn.dot(left.cross(up)));
    let angles = Angles { yaw: yaw.within(-MOST, MOST), pitch: pitch.within(-MOST, MOST) };
    (angles, roll.within(-MOST, MOST))
}
