//! An animated camera, as plain views.

use rig_anim::Clip;
use rig_math::{Mat4, Transform, View, rotation, vector};

use crate::error::{Result, ensure};
use crate::limits::Budget;

/// Views a second. A camera that goes round twice a second at 4 m strays 1.4 mm from their chords.
const RATE: f32 = 240.0;

/// Where an animated camera is at each moment, in the file's own space and units.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CameraTrack {
    /// The name of its node. If animations give it several moves, each is `NODE/ANIMATION`.
    pub name: String,
    /// Seconds, in order, and the eye, rotation and lens then: at every key, and at least 240 times
    /// a second between. Two views with one time are a jump.
    pub views: Vec<(f32, View)>,
}

/// A camera, the nodes that it hangs from, and one move of them.
#[derive(Debug)]
pub(crate) struct Move {
    /// The nodes from the root down, then a stand-in whose X is the vertical field of view.
    pub rest: Vec<Transform>,
    /// Its joints are indices into `rest`.
    pub clip: Clip,
    /// The time of every key, and whether anything may jump there.
    pub keys: Vec<(f32, bool)>,
}

impl Move {
    pub(crate) fn views(mut self, budget: &Budget) -> Result<Vec<(f32, View)>> {
        /// A smaller change than this is no jump, in metres or radians.
        const UNSEEN: f32 = 1e-3;
        self.keys.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        self.keys.dedup_by_key(|key| key.0);
        let work = (self.rest.len() + self.clip.channels().len()) * size_of::<Mat4>();
        let (mut views, mut last_s) = (Vec::new(), self.keys.first().map_or(0.0, |key| key.0));
        for &(time_s, may_jump) in &self.keys {
            let steps = ((time_s - last_s) * RATE).ceil() as usize;
            budget.spend(steps.saturating_add(2), work)?;
            for step in 1..steps {
                let between_s = last_s + (time_s - last_s) * (step as f32 / steps as f32);
                views.push((between_s, self.view(between_s)?));
            }
            let view = self.view(time_s)?;
            if may_jump {
                let before = self.view(time_s.next_down())?;
                let turn = rotation::angle_between(before.rotation, view.rotation);
                if (before.eye - view.eye).norm() + turn + (before.fov_y - view.fov_y).abs()
                    > UNSEEN
                {
                    views.push((time_s, before));
                }
            }
            views.push((time_s, view));
            last_s = time_s;
        }
        Ok(views)
    }

    fn view(&self, time_s: f32) -> Result<View> {
        let mut pose = self.rest.clone();
        self.clip.sample(time_s, &mut pose);
        let fov_y = pose.pop().map_or(0.0, |lens| lens.translation.x);
        let matrix = pose.iter().fold(Mat4::identity(), |above, node| above * node.matrix());
        let [up, back, eye] = [1, 2, 3].map(|column| matrix.column(column).xyz());
        let has_axes = vector::try_normalize(up.cross(&back)).is_some();
        ensure!(has_axes && vector::is_finite(eye), "at {time_s} s it has no place or direction");
        ensure!(
            fov_y > 0.0 && fov_y < std::f32::consts::PI,
            "at {time_s} s its yfov is {fov_y}, which is not between 0 and π"
        );
        Ok(View::new(eye, rotation::look(-back, up)).with_fov_y(fov_y))
    }
}
