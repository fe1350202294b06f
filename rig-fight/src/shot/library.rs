use alloc::{format, string::String, vec::Vec};
use core::{fmt, ops::RangeInclusive};

use rig_math::Version;

use super::{PointName, Shot, ShotId, ShotKey};

/// The longest time in a shot, in seconds.
pub(super) const LONGEST: f32 = 3600.0;

/// Valid [`Shot`]s, ready to be played. Reading one with serde checks every shot in it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ShotLibrary {
    version: Version<3>,
    shots: Vec<Shot>,
    /// Every id, in the order of the shots' names.
    #[cfg_attr(feature = "serde", serde(skip))]
    by_name: Vec<ShotId>,
}

impl ShotLibrary {
    /// An empty library.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Shots for the cues `intro`, `hit`, `throw`, `super`, `ko` and `win`, which scale with their cast.
    /// Four have their cue's own name: `intro`, `throw`, `super` and `ko`.
    #[must_use]
    pub fn standard() -> Self {
        Self::with_standard([]).unwrap_or_default()
    }

    /// Checks `shot` and adds it. Ids count up from the first shot added.
    ///
    /// # Errors
    /// The shot has no keys, keys out of order, a number out of range, or a name already used.
    pub fn add(&mut self, shot: Shot) -> Result<ShotId, ShotError> {
        let checked = match (u16::try_from(self.shots.len()), self.search(&shot.name)) {
            (Err(_), _) => Err("the library is full".into()),
            (_, Ok(_)) => Err("its name is already used".into()),
            (Ok(index), Err(place)) => check_shot(&shot).map(|()| (ShotId(index), place)),
        };
        let (id, place) = checked.map_err(|cause| ShotError { shot: shot.name.clone(), cause })?;
        self.by_name.insert(place, id);
        self.shots.push(shot);
        Ok(id)
    }

    /// These shots, and then the [`standard`](Self::standard) ones whose names they do not take. One that
    /// takes a standard shot's name takes its cue too, unless it has another.
    ///
    /// # Errors
    /// The first shot that [`add`](Self::add) refuses.
    pub fn with_standard(own: impl IntoIterator<Item = Shot>) -> Result<Self, ShotError> {
        let mut library = Self::new();
        own.into_iter().try_for_each(|shot| library.add(shot).map(drop))?;
        for shot in super::standard::shots() {
            match library.find(&shot.name).map(|id| &mut library.shots[usize::from(id.0)]) {
                Some(own) if own.cue.is_empty() => own.cue = shot.cue,
                Some(_) => {}
                None => _ = library.add(shot)?,
            }
        }
        Ok(library)
    }

    /// The names of the [points](crate::ShotPoint) that any of its shots follows, each once.
    #[must_use]
    pub fn point_names(&self) -> Vec<PointName> {
        let keys = self.shots.iter().flat_map(|shot| &shot.keys);
        let mut names: Vec<_> = keys.map(|key| key.point).filter(|it| !it.is_empty()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The cues that its shots answer to, each once, in the order of their first shots.
    #[must_use]
    pub fn cues(&self) -> Vec<&str> {
        let mut cues = Vec::new();
        for cue in self.shots.iter().map(|shot| shot.cue.as_str()) {
            if !cue.is_empty() && !cues.contains(&cue) {
                cues.push(cue);
            }
        }
        cues
    }

    /// The id of the shot with this name.
    #[must_use]
    pub fn find(&self, name: &str) -> Option<ShotId> {
        self.search(name).ok().map(|place| self.by_name[place])
    }

    /// Where a name is in `by_name`, or else where it would go.
    fn search(&self, name: &str) -> Result<usize, usize> {
        self.by_name.binary_search_by_key(&name, |id| &self.shots[usize::from(id.0)].name)
    }

    /// The shot with this id.
    #[must_use]
    pub fn get(&self, id: ShotId) -> Option<&Shot> {
        self.shots.get(usize::from(id.0))
    }

    /// Every shot, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (ShotId, &Shot)> {
        (0..=u16::MAX).map(ShotId).zip(&self.shots)
    }
}

fn check(key: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{key} = {value} is outside its range, {} to {}", range.start(), range.end()))
}

fn check_shot(shot: &Shot) -> Result<(), String> {
    check("blend_in_s", shot.blend_in_s, 0.0..=LONGEST)?;
    check("blend_out_s", shot.blend_out_s, 0.0..=LONGEST)?;
    check("min_aspect", shot.min_aspect, 0.0..=10.0)?;
    check("cast_height_m", shot.cast_height_m, 0.0..=1000.0)?;
    check("weight", shot.weight, 0.0..=1000.0)?;
    if shot.keys.is_empty() {
        return Err("it has no keys".into());
    }
    let mut earliest = 0.0;
    for (index, key) in shot.keys.iter().enumerate() {
        check_key(key, earliest).map_err(|cause| format!("key {}: {cause}", index + 1))?;
        earliest = key.time_s;
    }
    Ok(())
}

fn check_key(key: &ShotKey, earliest: f32) -> Result<(), String> {
    check("time_s", key.time_s, earliest..=LONGEST)?;
    check("between", key.between, -10.0..=10.0)?;
    key.offset_m.iter().try_for_each(|&metres| check("offset_m", metres, -1000.0..=1000.0))?;
    check("yaw_deg", key.yaw_deg, -3600.0..=3600.0)?;
    check("top_down_deg", key.top_down_deg, -90.0..=90.0)?;
    check("roll_deg", key.roll_deg, -3600.0..=3600.0)?;
    check("distance_m", key.distance_m, 0.0..=1000.0)?;
    check("fill", key.fill, 0.05..=0.95)?;
    check("fov_deg", key.fov_deg, 1.0..=150.0)
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for ShotLibrary {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Unchecked {
            version: Version<3>,
            #[serde(default)]
            shots: Vec<Shot>,
        }
        let Unchecked { version, shots } =
            Version::<3>::read_struct(deserializer, "ShotLibrary", &["version", "shots"])?;
        let mut library = Self { version, ..Self::new() };
        for shot in shots {
            library.add(shot).map_err(serde::de::Error::custom)?;
        }
        Ok(library)
    }
}

/// A shot that cannot be used. Its message names the shot, the key and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShotError {
    shot: String,
    cause: String,
}

impl fmt::Display for ShotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shot \"{}\": {}", self.shot, self.cause)
    }
}

impl core::error::Error for ShotError {}
