//! Text and plates over one pane, sized to fit it.

use egui::{Align2, Color32, FontId, Painter, Pos2, vec2};

/// What text stands on, so that it reads over any picture.
const PLATE: Color32 = Color32::from_black_alpha(165);

/// Draws over one pane. Lengths are in points of a pane 1280 wide and 720 high.
pub struct Hud<'a> {
    painter: &'a Painter,
    scale: f32,
    shows_help: bool,
}

impl std::fmt::Debug for Hud<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hud").field("pane", &self.painter.clip_rect()).finish_non_exhaustive()
    }
}

impl<'a> Hud<'a> {
    /// A display over all that `painter` may draw on. Panes that share the window show no help.
    pub fn new(painter: &'a Painter, shows_help: bool) -> Self {
        let size = painter.clip_rect().size();
        let scale = (size.x / 1280.0).min(size.y / 720.0).clamp(0.55, 2.0);
        Self { painter, scale, shows_help: shows_help && size.x >= 560.0 }
    }

    /// Writes `text` on a plate at a corner or an edge, `inset` further from the top or bottom.
    pub fn label(&self, anchor: Align2, inset: f32, text: &str, size: f32, color: Color32) {
        let font = FontId::proportional((size * self.scale).max(10.0).round());
        let padding = vec2(10.0, 5.0) * self.scale;
        let widest = self.painter.clip_rect().width() - 6.0 * padding.x;
        let galley = self.painter.layout(text.to_owned(), font, color, widest);
        let plate = anchor.anchor_size(self.place(anchor, inset), galley.size() + 2.0 * padding);
        self.painter.rect_filled(plate, 5.0 * self.scale, PLATE);
        self.painter.galley(plate.min + padding, galley, color);
    }

    /// Lists some controls along the bottom, if there is room.
    pub fn help(&self, anchor: Align2, text: &str) {
        self.help_at(anchor, 0.0, text);
    }

    /// The same, `inset` further from the top or bottom.
    pub fn help_at(&self, anchor: Align2, inset: f32, text: &str) {
        if self.shows_help {
            self.label(anchor, inset, text, 15.0, Color32::from_gray(230));
        }
    }

    /// Draws a bar at a top corner that is `fraction` full, emptying toward that corner.
    pub fn bar(&self, anchor: Align2, fraction: f32, color: Color32) {
        let size = vec2(0.36 * self.painter.clip_rect().width(), 20.0 * self.scale);
        let frame = anchor.anchor_size(self.place(anchor, 0.0), size);
        let inside = frame.shrink(3.0 * self.scale);
        let filled = anchor.align_size_within_rect(inside.size() * vec2(fraction, 1.0), inside);
        self.painter.rect_filled(frame, 5.0 * self.scale, PLATE);
        self.painter.rect_filled(filled, 3.0 * self.scale, color);
    }

    fn place(&self, anchor: Align2, inset: f32) -> Pos2 {
        let margin = vec2(16.0, 14.0 + inset) * self.scale;
        anchor.pos_in_rect(&self.painter.clip_rect().shrink2(margin))
    }
}
