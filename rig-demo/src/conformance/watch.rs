//! A head that is asked everything once.

use rig_math::{Vec3, ground, rotation, scalar};

use super::log::Log;

/// The log. The original tracker's has only the camera.
pub(super) fn log(is_classic: bool) -> String {
    let mut log = Log::new();
    log.set("target", "camera").set("weight", 1).set("mode", "").set("lod", 0);
    log.place("cam", around(30.0, 0.0))
        .place("look", Vec3::new(0.0, 1.0, 0.07))
        .place("point", around(0.0, 0.0));
    stand(&mut log, Vec3::zeros(), [0.0; 2]);
    (1..=3).for_each(|id| interest(&mut log, id, None));
    camera(&mut log);
    if !is_classic {
        points(&mut log);
        talk(&mut log);
        interests(&mut log);
        far_and_unseen(&mut log);
    }
    log.finish()
}

/// A point 3 m from a head over the origin, so many degrees to its left and up.
fn around(yaw_deg: f32, pitch_deg: f32) -> Vec3 {
    let (up, level) = scalar::sin_cos(pitch_deg.to_radians());
    (ground::direction(yaw_deg.to_radians()) * level + Vec3::y() * up) * 3.0 + Vec3::y() * 1.65
}

fn stand(log: &mut Log, at: Vec3, [yaw_deg, roll_deg]: [f32; 2]) {
    let turn = rotation::from_yaw_pitch_roll(yaw_deg.to_radians(), 0.0, roll_deg.to_radians());
    log.place("body", at);
    for (part, number) in "xyzw".chars().zip(rotation::to_xyzw(turn)) {
        log.set(&format!("body_q{part}"), number);
    }
}

fn interest(log: &mut Log, id: u8, it: Option<(Vec3, f32)>) {
    log.place(&format!("interest{id}"), it.map(|it| it.0));
    log.set(&format!("interest{id}_priority"), it.map(|it| it.1.to_string()).unwrap_or_default());
}

fn camera(log: &mut Log) {
    log.wait(0.3);
    log.play(1.0, |log, t| _ = log.place("cam", around(30.0 + 10.0 * t, 65.0 * t)));
    log.play(2.0, |log, t| _ = log.place("cam", around(40.0 + 130.0 * t, 65.0 - 15.0 * t)));
    log.play(1.3, |log, t| _ = log.place("look", Vec3::new(t, 1.0, 0.07)));
    log.events("save")
        .play(1.0, |log, t| _ = log.place("cam", around(170.0 + 150.0 * t, 50.0 - 60.0 * t)));
    log.wait(1.2);
    log.events("restore").wait(0.5);
    log.play(1.0, |log, t| stand(log, Vec3::new(0.5, 0.2, -0.5) * t, [-50.0 * t, 0.0]));
    stand(log, Vec3::zeros(), [0.0; 2]);
    log.events("reset").wait(0.4);
}

fn points(log: &mut Log) {
    log.set("target", "point").place("point", around(50.0, 10.0)).wait(0.8);
    for [yaw, pitch] in [[-80.0, 0.0], [-68.0, 5.0], [10.0, 80.0], [0.0, -80.0]] {
        log.place("point", around(yaw, pitch)).wait(0.8);
    }
    log.place("point", around(150.0, 0.0)).wait(2.8);
    log.place("point", around(25.0, 0.0)).wait(0.6);
    log.play(1.5, |log, t| stand(log, Vec3::zeros(), [0.0, 280.0 * t * (1.0 - t)]));
    log.set("weight", 0.5).wait(0.5);
    log.set("weight", 1).set("target", "nothing").wait(0.6);
}

fn talk(log: &mut Log) {
    log.set("target", "point");
    for (mode, events) in
        [("listening", "nod"), ("speaking", "shake"), ("thinking", ""), ("idle", "")]
    {
        log.set("mode", mode).events(events).wait(1.8);
    }
    log.set("mode", "").events("glance -2 1.2 2 0.6").wait(1.3);
}

fn interests(log: &mut Log) {
    log.set("target", "interests");
    interest(log, 1, Some((around(108.0, 0.0), 1.0)));
    log.wait(0.7);
    interest(log, 1, Some((Vec3::new(6.0, 1.5, 17.0), 1.0)));
    log.wait(0.7);
    interest(log, 1, Some((around(30.0, 0.0), 1.0)));
    interest(log, 2, Some((around(-35.0, 10.0), 1.25)));
    log.wait(7.0);
    log.play(1.5, |log, t| interest(log, 3, Some((around(60.0 - 90.0 * t, -15.0), 6.0))));
    (1..=3).for_each(|id| interest(log, id, None));
    log.wait(0.5);
}

/// It is never both at once, as the joints then leave the turn that the results still tell of.
fn far_and_unseen(log: &mut Log) {
    log.set("lod", 1).set("target", "point").place("look", Vec3::y());
    log.play(1.5, |log, t| {
        log.place("cam", Vec3::new(0.0, 1.65, 3.0 + 90.0 * t));
        log.place("point", around(50.0 - 100.0 * t, 10.0));
    });
    log.events("save").place("point", around(20.0, -10.0)).wait(0.4);
    log.events("restore").wait(0.4);
    log.place("cam", around(0.0, 0.0)).place("look", Vec3::z() * 9.0).set("target", "interests");
    log.play(0.7, |log, t| interest(log, 1, Some((around(60.0 * t, 0.0), 6.0))));
    log.set("lod", 0).wait(0.2);
}
