//! The mesh: a martial artist whose clothes take the instance's tint.

use std::f32::consts::TAU;

use rig_math::{Mat4, Vec3, scalar};

use super::bones::{self, CHEST, HALVES, HEAD, HIPS, Half, NECK, SPINE};
use super::{Detail, EYE_RADIUS, LID_OPEN_DEG};
use crate::shapes::{Ring, Shapes, at, hex, turn};

/// An sRGB colour code, and whether it takes the tint.
type Paint = (u32, bool);

const SKIN: Paint = (0xf0b98d, false);
const NOSE: Paint = (0xe39c70, false);
const LID: Paint = (0xe9ab7e, false);
const LIPS: Paint = (0x8a3f34, false);
const HAIR: Paint = (0x3a2822, false);
const BLACK: Paint = (0x24222b, false);
const WHITE: Paint = (0xfbf8f0, false);
const GLOVE: Paint = (0xc9352d, false);
const JACKET: Paint = (0xffffff, true);
const TROUSERS: Paint = (0xdcdcdc, true);

/// The height at which each joint of the trunk has the whole say.
const BACK: [(f32, usize); 3] = [(0.96, HIPS), (1.08, SPINE), (1.24, CHEST)];

pub(super) fn build(detail: Detail) -> Shapes {
    let mut body = Body { shapes: Shapes::default(), fine: detail == Detail::Full };
    body.shapes.brush.smooth = true;
    body.torso();
    body.head();
    for half in HALVES {
        if body.fine {
            body.eye(half)
        } else {
            body.painted_face(half)
        }
        body.arm(half);
        body.leg(half);
    }
    if body.fine {
        body.trim();
        body.features();
    }
    body.shapes
}

struct Body {
    shapes: Shapes,
    fine: bool,
}

impl Body {
    /// Adds a part that follows `joints`. Each is paired with the height at which it has the whole
    /// say, from the lowest up, and neighbours share what lies between.
    fn part(&mut self, paint: Paint, joints: &[(f32, usize)], build: impl FnOnce(&mut Shapes)) {
        let first = self.shapes.vertices.len();
        self.shapes.group(Mat4::identity(), |shapes| {
            shapes.brush.tint = f32::from(paint.1);
            build(shapes.color(hex(paint.0)).sides(if self.fine { 12 } else { 5 }));
        });
        for vertex in &mut self.shapes.vertices[first..] {
            let y = vertex.position[1];
            let next = joints.partition_point(|&(height, _)| height < y);
            let (low, high) = (joints[next.saturating_sub(1)], joints[next.min(joints.len() - 1)]);
            let share = if low.1 == high.1 { 0.0 } else { (y - low.0) / (high.0 - low.0) };
            vertex.joints = [low.1 as u16, high.1 as u16, 0, 0];
            vertex.weights = [1.0 - share, share, 0.0, 0.0];
        }
    }

    fn rigid(&mut self, paint: Paint, joint: usize, build: impl FnOnce(&mut Shapes)) {
        self.part(paint, &[(0.0, joint)], build);
    }

    /// All of `rings`, or for a crowd only those at `coarse`.
    fn rings(&self, rings: &[Ring], coarse: &[usize]) -> Vec<Ring> {
        if self.fine { rings.to_vec() } else { coarse.iter().map(|&ring| rings[ring]).collect() }
    }

    /// The brush for the torso and the head, which are squarer than limbs and need more sides.
    fn broad(&self) -> impl Fn(&mut Shapes) -> &mut Shapes + use<> {
        let sides = if self.fine { 20 } else { 8 };
        move |shapes| {
            shapes.brush.squareness = 0.22;
            shapes.sides(sides)
        }
    }

    fn torso(&mut self) {
        let jacket = [
            [0.84, 0.0, 0.0],
            [0.82, 0.185, 0.125],
            [0.9, 0.17, 0.118],
            [0.99, 0.14, 0.1],
            [1.08, 0.152, 0.11],
            [1.2, 0.178, 0.125],
            [1.3, 0.192, 0.125],
            [1.37, 0.185, 0.105],
            [1.415, 0.12, 0.075],
            [1.43, 0.0, 0.0],
        ];
        let (jacket, broad) = (self.rings(&jacket, &[1, 3, 6, 8, 9]), self.broad());
        self.part(JACKET, &BACK, |s| broad(s).loft(Mat4::identity(), &jacket));
        let belt =
            [[0.94, 0.15, 0.1], [0.945, 0.166, 0.12], [1.005, 0.152, 0.112], [1.01, 0.13, 0.09]];
        let belt = self.rings(&belt, &[1, 2]);
        self.part(BLACK, &BACK, |s| broad(s).loft(Mat4::identity(), &belt));
        let neck = [[1.39, 0.068, 0.062], [1.45, 0.054, 0.054], [1.53, 0.056, 0.056]];
        let neck = self.rings(&neck, &[0, 2]);
        self.part(SKIN, &[(1.39, CHEST), (1.45, NECK), (1.53, HEAD)], |s| {
            s.loft(Mat4::identity(), &neck)
        });
    }

    /// The jacket's lapels and the belt's knot.
    fn trim(&mut self) {
        let collar = [[1.375, 0.105, 0.088], [1.432, 0.084, 0.074], [1.436, 0.05, 0.05]];
        self.rigid(WHITE, CHEST, |s| s.sides(20).loft(at([0.0, 0.0, -0.012]), &collar));
        self.rigid(BLACK, HIPS, |s| s.ball(at([0.0, 0.975, 0.12]), [0.036, 0.03, 0.024]));
        for Half { sign, .. } in HALVES {
            // From the middle out: bare chest, then the lapel, at each height down the jacket's front.
            let front = [
                (-0.014, 1.0, 0.103),
                (-0.014, 1.08, 0.112),
                (-0.014, 1.2, 0.127),
                (0.022, 1.3, 0.127),
                (0.046, 1.37, 0.107),
                (0.054, 1.415, 0.078),
                (0.052, 1.432, 0.03),
            ];
            for (paint, lapel, lift) in [(SKIN, false, 0.001), (WHITE, true, 0.004 + sign * 0.001)]
            {
                let across = |(x, y, z): (f32, f32, f32)| {
                    let [a, b] =
                        if lapel { [x, x + 0.028] } else { [0.0, x.max(0.0)] }.map(|x| sign * x);
                    [a.min(b), a.max(b)].map(|x| Vec3::new(x, y, z + lift))
                };
                for pair in front.windows(2) {
                    let (low, high) = (across(pair[0]), across(pair[1]));
                    self.part(paint, &BACK, |s| s.face(&[low[0], low[1], high[1], high[0]]));
                }
            }
            let hanging = at([0.0, 0.97, 0.122]) * turn(0.0, -8.0, 180.0 + sign * 20.0);
            self.rigid(BLACK, HIPS, |s| s.block(hanging, [0.04, 0.17, 0.012]));
        }
    }

    fn head(&mut self) {
        let skull = [
            [1.455, 0.0, 0.0],
            [1.462, 0.05, 0.075],
            [1.49, 0.092, 0.107],
            [1.54, 0.119, 0.123],
            [1.61, 0.128, 0.128],
            [1.68, 0.127, 0.127],
        ];
        let hair =
            [[1.69, 0.132, 0.132], [1.735, 0.117, 0.12], [1.768, 0.07, 0.08], [1.778, 0.0, 0.0]];
        let band =
            [[1.668, 0.12, 0.12], [1.67, 0.136, 0.136], [1.708, 0.135, 0.135], [1.71, 0.12, 0.12]];
        let broad = self.broad();
        for (paint, rings) in [
            (SKIN, self.rings(&skull, &[0, 2, 4, 5])),
            (HAIR, self.rings(&hair, &[0, 2, 3])),
            (JACKET, self.rings(&band, &[1, 2])),
        ] {
            self.rigid(paint, HEAD, |s| broad(s).loft(Mat4::identity(), &rings));
        }
        let nape = self.rings(
            &[[1.5, 0.0, 0.0], [1.51, 0.094, 0.08], [1.58, 0.126, 0.098], [1.672, 0.127, 0.088]],
            &[1, 3],
        );
        self.rigid(HAIR, HEAD, |s| broad(s).loft(at([0.0, 0.0, -0.044]), &nape));
        let nose =
            [[1.548, 0.0, 0.0], [1.556, 0.021, 0.036], [1.57, 0.018, 0.034], [1.615, 0.0, 0.0]];
        let nose = self.rings(&nose, &[0, 1, 3]);
        self.rigid(NOSE, HEAD, |s| s.loft(at([0.0, 0.0, 0.122]), &nose));
    }

    /// What is too small to see in a crowd.
    fn features(&mut self) {
        self.rigid(LIPS, HEAD, |s| s.ball(at([0.0, 1.518, 0.112]), [0.036, 0.007, 0.009]));
        self.rigid(JACKET, HEAD, |s| s.ball(at([0.0, 1.688, -0.142]), [0.026, 0.024, 0.02]));
        for Half { sign, .. } in HALVES {
            self.rigid(SKIN, HEAD, |s| {
                s.ball(at([sign * 0.129, 1.59, 0.01]), [0.016, 0.034, 0.024])
            });
            let brow = at([sign * 0.056, 1.648, 0.127]) * turn(sign * 14.0, 0.0, sign * 12.0);
            self.rigid(HAIR, HEAD, |s| s.ball(brow, [0.04, 0.011, 0.014]));
            let tail = at([0.0, 1.69, -0.145]) * turn(0.0, 14.0, 180.0 + sign * 22.0);
            self.rigid(JACKET, HEAD, |s| s.block(tail, [0.034, 0.19, 0.008]));
        }
        // Spikes of hair, by where they stand and how far they lean back. The tallest reach 1.8 m.
        let spikes =
            [(0.0, 0.07, 38.0), (0.06, 0.05, 25.0), (0.0, 0.0, -14.0), (0.07, -0.03, -40.0)];
        for (x, z, lean) in spikes.into_iter().chain([(0.0, -0.06, -52.0)]) {
            for side in if x == 0.0 { &[1.0][..] } else { &[1.0, -1.0] } {
                let place = at([side * x, 1.712, z]) * turn(0.0, lean, -side * x * 500.0);
                let length = 0.088 / place.m22;
                self.rigid(HAIR, HEAD, |s| s.sides(6).post(place, length, 0.062, 0.0));
            }
        }
    }

    /// The white stays in its socket, the pupil turns with the eye's joint, and the lid is a dome
    /// that rolls down over both.
    fn eye(&mut self, Half { eye, lid, .. }: Half) {
        let center = at(bones::position(eye));
        self.rigid(WHITE, HEAD, |s| s.sides(16).ball(center, [EYE_RADIUS; 3]));
        let pupil = center * at([0.0, 0.0, 0.038]) * turn(0.0, 90.0, 0.0);
        self.rigid(BLACK, eye, |s| s.ball(pupil, [0.016, 0.007, 0.018]));
        let glint = center * at([0.005, 0.007, 0.0435]);
        self.rigid(WHITE, eye, |s| s.sides(6).ball(glint, [0.004, 0.004, 0.002]));

        let open = center * turn(0.0, -LID_OPEN_DEG, 0.0);
        let ring = |radius: f32, degrees: f32| {
            let (sin, cos) = scalar::sin_cos(degrees.to_radians());
            [radius * sin, radius * cos.max(0.0), radius * cos.max(0.0)]
        };
        let dome = [4.0, 20.0, 36.0, 52.0, 70.0, 90.1].map(|degrees| ring(0.0475, degrees));
        self.rigid(LID, lid, |s| s.sides(20).loft(open, &dome));
        let lashes = [ring(0.041, 0.0), ring(0.0485, 0.0), ring(0.0485, 4.0), ring(0.047, 5.0)];
        self.rigid(HAIR, lid, |s| s.sides(20).loft(open, &lashes));
    }

    /// Half of a crowd's face, as flat patches: an eye, its pupil, a brow and half of the mouth.
    fn painted_face(&mut self, Half { eye, sign, .. }: Half) {
        let y = bones::position(eye).y;
        let patches = [
            (WHITE, [0.045, y, 0.125], [0.034, 0.036], 0.0, 7),
            (BLACK, [0.043, y, 0.129], [0.018, 0.02], 0.0, 6),
            (HAIR, [0.048, y + 0.042, 0.131], [0.044, 0.012], 12.0, 4),
            (LIPS, [0.012, 1.518, 0.117], [0.026, 0.008], 0.0, 4),
        ];
        for (paint, [x, y, z], [width, height], roll, sides) in patches {
            let place = at([sign * x, y, z]) * turn(0.0, 0.0, sign * roll);
            let corner = |side: u8| {
                let (sin, cos) = scalar::sin_cos(TAU * f32::from(side) / f32::from(sides));
                Vec3::new(width * cos, height * sin, 0.0)
            };
            let corners: Vec<_> = (0..sides).map(corner).collect();
            self.rigid(paint, HEAD, |s| s.group(place, |s| s.face(&corners)));
        }
    }

    fn arm(&mut self, Half { arm: [shoulder, elbow, wrist], .. }: Half) {
        let axis = at([bones::position(shoulder).x, 0.0, 0.0]);
        let round = |rings: &[[f32; 2]]| rings.iter().map(|&[y, r]| [y, r, r]).collect::<Vec<_>>();
        let sleeve = round(&[
            [1.2, 0.0],
            [1.19, 0.071],
            [1.33, 0.074],
            [1.372, 0.06],
            [1.394, 0.034],
            [1.4, 0.0],
        ]);
        let sleeve = self.rings(&sleeve, &[1, 3, 5]);
        self.rigid(JACKET, shoulder, |s| s.loft(axis, &sleeve));
        let arm =
            round(&[[0.86, 0.037], [1.0, 0.052], [1.08, 0.047], [1.16, 0.057], [1.24, 0.058]]);
        let arm = self.rings(&arm, &[0, 2, 4]);
        self.part(SKIN, &[(1.02, elbow), (1.14, shoulder)], |s| s.loft(axis, &arm));
        self.rigid(GLOVE, wrist, |s| s.ball(axis * at([0.0, 0.8, 0.0]), [0.06, 0.074, 0.066]));
        if self.fine {
            self.rigid(WHITE, elbow, |s| s.post(axis * at([0.0, 0.85, 0.0]), 0.06, 0.046, 0.048));
            self.rigid(SKIN, elbow, |s| s.ball(axis * at([0.0, 1.08, 0.0]), [0.043; 3]));
        }
    }

    fn leg(&mut self, Half { leg: [hip, knee, ankle], .. }: Half) {
        let axis = at([bones::position(hip).x, 0.0, 0.0]);
        let trousers = [
            [0.17, 0.0, 0.0],
            [0.16, 0.052, 0.056],
            [0.22, 0.074, 0.08],
            [0.4, 0.076, 0.082],
            [0.48, 0.078, 0.088],
            [0.56, 0.082, 0.09],
            [0.78, 0.09, 0.102],
            [0.93, 0.062, 0.085],
        ];
        let trousers = self.rings(&trousers, &[1, 4, 6, 7]);
        let joints = [(0.41, knee), (0.55, hip), (0.8, hip), (0.97, HIPS)];
        self.part(TROUSERS, &joints, |s| s.loft(axis, &trousers));
        let shoe = [
            [0.0; 3],
            [0.0, 0.056, 0.125],
            [0.04, 0.058, 0.125],
            [0.078, 0.042, 0.085],
            [0.09, 0.0, 0.0],
        ];
        let shoe = if self.fine { shoe.to_vec() } else { vec![shoe[1], [0.2, 0.0, 0.0]] };
        self.rigid(BLACK, ankle, |s| s.loft(axis * at([0.0, 0.0, 0.045]), &shoe));
        if self.fine {
            let wrap = [[0.05, 0.042, 0.05], [0.2, 0.046, 0.046]];
            self.part(WHITE, &[(0.06, ankle), (0.16, knee)], |s| s.loft(axis, &wrap));
        }
    }
}
