//! What the demo can show. A scene steps at 60 Hz and draws between its last two ticks.

mod actor;
mod cast;
mod crowd;
mod fight;
mod head;
mod hud;
mod in_place;
mod keys;
mod orbit;
mod talk;
mod timeline;

use std::rc::Rc;

use anyhow::{Result, anyhow};
use rig_fight::{Preset, ShotLibrary, StageLayout};
use rig_render::{Renderer, Viewport};

pub use self::fight::{Cue, FILLS, Rehearsal};
pub use self::{cast::Cast, hud::Hud, keys::Keys, orbit::Drag, timeline::Scrub};
use crate::files::config::Tuning;
use crate::game::scenario::SCENARIOS;
use crate::options::{SceneKind, SceneOptions};

/// The length of a tick, in seconds.
pub const TICK_S: f32 = 1.0 / 60.0;

/// One picture in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    /// Our algorithm.
    Ours,
    /// The original, on the same input.
    Classic,
    /// Ours, seen from outside by a camera that the mouse moves.
    Free,
}

/// What a tick depends on, beyond the settings.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The keyboard.
    pub keys: &'a Keys,
    /// The width over the height of a pane.
    pub aspect: f32,
    /// Whether the user chose that ratio, so that it wins over a recording's.
    pub aspect_is_chosen: bool,
    /// The pane whose picture the player steers by.
    pub lead: Pane,
    /// Whether a replay starts again at its end. If not, it holds its last row.
    pub loops: bool,
}

/// What to draw in one pane.
#[derive(Clone, Copy, Debug)]
pub struct Show<'a> {
    /// Which picture.
    pub pane: Pane,
    /// Its width over its height.
    pub aspect: f32,
    /// How far to draw from the tick before (0) to the latest (1).
    pub fraction: f32,
    /// The names of the overlays that are on.
    pub overlays: &'a [&'static str],
}

/// A quantity over the last seconds, for ours and for the original.
#[derive(Clone, Debug)]
pub struct Plot {
    /// Its name and unit.
    pub title: &'static str,
    /// Seconds from now and the value: ours, then the original's.
    pub traces: [Vec<[f64; 2]>; 2],
}

/// Something to show. It is stepped at least once before it is drawn.
pub trait Scene {
    /// Plays one tick on from the one on show.
    fn step(&mut self, tuning: &Tuning, input: &Input) -> Result<()>;

    /// A tick has passed in a pause. Says whether the scene had a use for it, as a photo mode has.
    fn step_paused(&mut self, _tuning: &Tuning, _input: &Input) -> Result<bool> {
        Ok(false)
    }

    /// Sets the view of an empty `viewport` and fills it.
    fn draw(&mut self, tuning: &Tuning, show: &Show, viewport: &mut Viewport);

    /// The renderer has drawn a frame, and `took` this long to submit it.
    fn drew(&mut self, _stats: rig_render::Stats, _took: std::time::Duration) {}

    /// Writes over a pane.
    fn hud(&self, pane: Pane, hud: &Hud);

    /// The mouse was dragged or scrolled over a pane.
    fn drag(&mut self, pane: Pane, drag: Drag);

    /// A few words on what is happening, for the window's title.
    fn status(&self, pane: Pane) -> String;

    /// The settings changed. A scene with a timeline plays its recent past again under them.
    fn retune(&mut self, _tuning: &Tuning) {}

    /// Goes on with the same character under another `[rig]`. False if it must be opened afresh.
    fn recast(&mut self, _cast: Rc<Cast>, _tuning: &Tuning) -> bool {
        false
    }

    /// The stage file changed.
    fn restage(&mut self, _stage: StageLayout, _tuning: &Tuning) {}

    /// The shots changed. [`retune`](Self::retune) is not called as well.
    fn set_shots(&mut self, _tuning: &Tuning, _shots: &ShotLibrary) {}

    /// Shows a rehearsal of `cue` in a picture of this aspect ratio, or goes back to its own play.
    fn rehearse(&mut self, _tuning: &Tuning, _cue: Option<Cue>, _aspect: f32) {}

    /// The rehearsal on show.
    fn rehearsal(&mut self) -> Option<&mut Rehearsal> {
        None
    }

    /// Its past, if it keeps one.
    fn timeline(&mut self) -> Option<&mut dyn Scrub> {
        None
    }

    /// What is worth plotting.
    fn plots(&self) -> Vec<Plot> {
        Vec::new()
    }

    /// The names of its overlays.
    fn overlays(&self) -> &'static [&'static str] {
        &[]
    }

    /// The names of its scenarios.
    fn scenarios(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Starts the scenario with this index on the next tick.
    fn play(&mut self, _scenario: usize) {}

    /// How many ticks it has, if it has an end.
    fn length(&self) -> Option<u32> {
        None
    }

    /// The width over height that its panes must have, if a recording says.
    fn aspect(&self) -> Option<f32> {
        None
    }

    /// Completes any file that it is writing, and says what it saved.
    fn finish(&mut self) -> Result<Option<String>> {
        Ok(None)
    }
}

/// The scene that `options` describe.
pub fn open(
    options: &SceneOptions,
    renderer: &Renderer,
    cast: Rc<Cast>,
    shots: &ShotLibrary,
) -> Result<Box<dyn Scene>> {
    let mut scene: Box<dyn Scene> = match options.scene {
        SceneKind::Fight => Box::new(fight::Fight::new(options, renderer, cast, shots)?),
        SceneKind::Head => Box::new(head::Head::new(options, renderer, cast)?),
        SceneKind::Crowd => Box::new(crowd::Crowd::new(options, renderer, cast)?),
        SceneKind::Talk => Box::new(talk::Talk::new(options, renderer, cast)?),
    };
    if let Some(wanted) = &options.scenario {
        let names = scene.scenarios();
        let index = names.iter().position(|&name| name == spelt(wanted)).ok_or_else(|| {
            anyhow!("there is no scenario `{wanted}` in this scene; it has {}", names.join(", "))
        })?;
        scene.play(index);
    }
    Ok(scene)
}

/// The preset that the scenario of this name is meant for, if it is not the default.
pub fn preset_for(scenario: &str) -> Option<Preset> {
    let scenario = SCENARIOS.iter().find(|known| known.name == spelt(scenario))?;
    scenario.venue.is_side_on().then_some(Preset::Platform)
}

fn spelt(scenario: &str) -> String {
    scenario.to_lowercase().replace([' ', '_'], "-")
}
