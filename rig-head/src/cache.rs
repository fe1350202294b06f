//! Finding a head once for each model.

use alloc::{sync::Arc, vec::Vec};

use rig_anim::Skeleton;

use crate::{DetectError, HeadRig, PuppetRig, RigHints, RigOverrides};

/// Models that no character has are forgotten once there are this many.
const MOST_IDLE: usize = 64;

/// The models that an engine has looked at, so that their characters share a rig. `M` tells one
/// model's meshes from another's: a list of their ids, say.
#[derive(Clone, Debug)]
pub struct RigCache<M> {
    known: Vec<Known<M>>,
}

#[derive(Clone, Debug)]
struct Known<M> {
    meshes: M,
    skeleton: Skeleton,
    overrides: RigOverrides,
    found: Result<Arc<PuppetRig>, DetectError>,
}

impl<M> Default for RigCache<M> {
    fn default() -> Self {
        Self { known: Vec::new() }
    }
}

impl<M: PartialEq> RigCache<M> {
    /// What [`detect`](Self::detect) gave for the same model, if it is remembered.
    #[must_use]
    pub fn get(
        &self,
        meshes: &M,
        skeleton: &Skeleton,
        overrides: &RigOverrides,
    ) -> Option<Result<Arc<PuppetRig>, DetectError>> {
        let is_same = |it: &&Known<M>| {
            (&it.meshes, &it.overrides, &it.skeleton) == (meshes, overrides, skeleton)
        };
        self.known.iter().find(is_same).map(|model| model.found.clone())
    }

    /// Finds a model's rig, and remembers the result. Call it only when [`get`](Self::get) has none.
    /// Once 64 models are known, those whose rigs nobody holds are forgotten.
    ///
    /// # Errors
    /// As [`HeadRig::detect_with`].
    pub fn detect(
        &mut self,
        meshes: M,
        skeleton: &Skeleton,
        hints: &RigHints,
        overrides: &RigOverrides,
    ) -> Result<Arc<PuppetRig>, DetectError> {
        if self.known.len() >= MOST_IDLE {
            self.known.retain(|it| it.found.as_ref().is_ok_and(|rig| Arc::strong_count(rig) > 1));
        }
        let found = HeadRig::detect_with(skeleton, hints, overrides)
            .and_then(|rig| Ok(Arc::new(PuppetRig::new(&rig)?)));
        let (skeleton, overrides) = (skeleton.clone(), overrides.clone());
        self.known.push(Known { meshes, skeleton, overrides, found: found.clone() });
        found
    }
}
