//! Debug lines.

use rig_fight::{Line, Stage, Subject, debug};

use crate::track::*;

fn collect(draw: impl FnOnce(&mut dyn FnMut(Line))) -> Vec<Line> {
    let mut lines = Vec::new();
    draw(&mut |line| lines.push(line));
    assert!(!lines.is_empty());
    lines
}

#[test]
fn each_shape_lies_where_its_geometry_is() {
    let (mut rig, [p1, p2]) = (Rig::new(), apart(2.0));
    let view = rig.step([p1, p2], TICK).view;
    for line in collect(|mut draw| debug::safe_frame(&rig.config, &view, 2.0, &mut draw)) {
        assert!((view.project(line.to).unwrap().abs() - at(0.96, 0.96, 2.0)).norm() < 1e-4);
    }
    for line in collect(|mut draw| debug::frustum(&view, 3.0, &mut draw)) {
        assert!((view.project(line.to).unwrap().abs() - at(1.0, 1.0, 3.0)).norm() < 1e-4);
    }
    for line in collect(|mut draw| debug::hold_zone(&rig.axis, &rig.rules, p1, p2, &mut draw)) {
        assert!(((line.to - p2).xz().norm() - 0.45).abs() < 1e-4);
    }
    for line in collect(|mut draw| debug::stage(&Stage::ring(p1, 7.0), &mut draw)) {
        assert!(((line.to - p1).xz().norm() - 7.0).abs() < 1e-4);
    }
    for line in collect(|mut draw| debug::subjects(&[Subject::fighter(p1)], &mut draw)) {
        assert!(((line.to - at(p1.x, line.to.y.clamp(0.3, 1.5), 0.0)).norm() - 0.3).abs() < 1e-4);
    }
    let axis = collect(|mut draw| debug::axis(&rig.axis, p1, p2, &mut draw));
    assert!(axis[1].to.x > p2.x && axis[1].from.x < p1.x);
    let projected =
        collect(|mut draw| debug::projection(&view, p1, p2, &mut draw)).pop().unwrap().to;
    assert!(projected.x.abs() < 1e-4 && projected.z > 1.0);
}
