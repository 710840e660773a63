//! Gathers the glyphs of a page into lines, in the order in which they are drawn.

use hayro_cmap::BfString;
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::kurbo::{Affine, BezPath, Point};
use hayro_interpret::{BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask};

/// Glyph outlines are this many units to the em.
const EM: f64 = 1000.0;

/// In points, with y growing down the page.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
}

#[derive(Default)]
pub(super) struct Collector {
    lines: Vec<Line>,
    pub mapped: usize,
    pub unmapped: usize,
    pub pictures: usize,
    /// The last glyphs drawn. Bold is often faked by drawing each again, a hair to the side.
    recent: std::collections::VecDeque<(String, Point)>,
}

impl Collector {
    pub fn end_page(&mut self) -> Vec<Line> {
        self.recent.clear();
        std::mem::take(&mut self.lines)
    }

    fn place(&mut self, text: String, transform: Affine, advance: f64) {
        let origin = transform * Point::ZERO;
        let (along, up) = (transform * Point::new(EM, 0.0) - origin, transform * Point::new(0.0, EM) - origin);
        let size = up.hypot();
        let slanted = along.y.abs() > 0.2 * along.x.abs() && along.x.abs() > 0.2 * along.y.abs();
        let repeated = self.recent.iter().any(|(other, at)| at.distance(origin) < 0.1 * size && *other == text);
        // Slanted text is a watermark.
        if slanted || repeated || text.trim().is_empty() {
            return;
        }
        self.mapped += 1;
        let right = origin.x + along.x * advance / EM;
        match self.lines.last_mut() {
            Some(line)
                if (origin.y - line.baseline).abs() < 0.6 * size.max(line.size) && origin.x > line.left - size =>
            {
                let gap = (origin.x - line.right) / size;
                let latin = line.text.ends_with(|c: char| c.is_ascii()) && text.is_ascii();
                if gap > 2.5 {
                    line.text.push('\t');
                } else if gap > if latin { 0.15 } else { 0.45 } {
                    line.text.push(' ');
                }
                line.text.push_str(&text);
                line.right = right;
                if size > line.size && !text.is_ascii() {
                    (line.size, line.baseline) = (size, origin.y);
                }
            }
            _ => self.lines.push(Line { text: text.clone(), left: origin.x, right, baseline: origin.y, size }),
        }
        self.recent.truncate(63);
        self.recent.push_front((text, origin));
    }
}

impl Device<'_> for Collector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let advance = match &**glyph {
                Glyph::Outline(outline) => outline.advance_width(),
                Glyph::Type3(drawn) => drawn.advance_width(),
            };
            let text = match glyph.as_unicode() {
                // Fonts often map a glyph to the radical that looks like its character.
                Some(BfString::Char(c)) => crate::text::unify_radical(c).to_string(),
                Some(BfString::String(text)) => text,
                None => {
                    self.unmapped += 1;
                    continue;
                }
            };
            self.place(text, props.transform * glyph.transform(), advance.map_or(EM / 2.0, f64::from));
        }
    }

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.pictures += 1;
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
