//! Records what the interpreter draws on one page. Lengths are in points, with y growing down the page.

use hayro_cmap::BfString;
use hayro_interpret::font::{self, GlyphRun};
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, PathSeg, Point, Rect, Shape, Vec2};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};

use super::ink::Ink;

/// Glyph outlines are this many units to the em.
const EM: f64 = 1000.0;
const MOST_GLYPHS: usize = 200_000;
/// A page with more straight strokes has a drawing, and not a table.
const MOST_RULES: usize = 4000;
const THICKEST_RULE: f64 = 2.5;
const TALLEST_HIGHLIGHT: f64 = 20.0;

#[derive(Clone)]
pub(super) struct Glyph {
    pub text: String,
    pub origin: Point,
    /// One em along its baseline.
    pub along: Vec2,
    pub size: f64,
    pub width: f64,
    /// Light grey or see-through, as watermarks are.
    pub is_faint: bool,
    pub is_invisible: bool,
}

#[derive(Default)]
pub(super) struct Drawn {
    pub area: Rect,
    /// What each open clip leaves of the page.
    clips: Vec<Rect>,
    pub glyphs: Vec<Glyph>,
    pub unmapped: usize,
    /// Level and upright strokes, each as a thin rectangle.
    pub rules: Vec<Rect>,
    /// The area that pictures cover, and that of the largest with what it is known by.
    pub pictured: f64,
    pub largest_picture: (f64, u128),
    pub ink: Ink,
}

impl Drawn {
    pub fn on(area: Rect) -> Self {
        Self { area, ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.glyphs.len() == MOST_GLYPHS
    }

    fn in_sight(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.area)
    }

    fn add(&mut self, glyph: Glyph) {
        let Vec2 { x, y } = glyph.along;
        // Slanted text is a watermark.
        let is_slanted = y.abs() > 0.2 * x.abs() && x.abs() > 0.2 * y.abs();
        // Bold is often faked by drawing each glyph again, a hair to the side.
        let mut recent = self.glyphs.iter().rev().take(64);
        let is_repeated =
            recent.any(|other| other.origin.distance(glyph.origin) < 0.1 * glyph.size && other.text == glyph.text);
        // A clip may run close around a line, and a page that is cropped or set on another has one around it.
        let is_inside = self.in_sight().inflate(0.5 * glyph.size, 0.5 * glyph.size).contains(glyph.origin)
            && self.area.inflate(1.0, 1.0).contains(glyph.origin);
        let is_seen = is_inside && glyph.size > 1.5 && glyph.size.is_finite();
        if is_seen && !is_slanted && !is_repeated && !glyph.text.trim().is_empty() && !self.is_full() {
            self.glyphs.push(glyph);
        }
    }
}

/// The least of its red, green and blue, and its opacity. `None` for a pattern.
fn paleness(paint: &Paint<'_>) -> Option<(f32, f32)> {
    let Paint::Color(colour) = paint else { return None };
    let [red, green, blue, opacity] = colour.to_rgba().components();
    Some((red.min(green).min(blue), opacity))
}

/// Whether a filled shape is a patch behind a line of text, or white. Its edges then part no cells, as a box's do.
fn is_shading(path: &BezPath, props: &DrawProps<'_>) -> bool {
    let outlines = path.iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count();
    let size = props.transform.transform_rect_bbox(path.bounding_box()).size();
    let is_white = paleness(&props.paint).is_some_and(|(least, _)| least > 0.98);
    outlines == 1 && size.min_side() >= THICKEST_RULE && (is_white || size.height < TALLEST_HIGHLIGHT)
}

impl Device<'_> for Drawn {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, mode: &DrawMode) {
        let is_faint = paleness(&props.paint).is_some_and(|(least, opacity)| opacity < 0.7 || least > 0.55);
        for glyph in run.glyphs() {
            let advance = match &**glyph {
                font::Glyph::Outline(outline) => outline.advance_width(),
                font::Glyph::Type3(drawn) => drawn.advance_width(),
            };
            let text = match glyph.as_unicode() {
                Some(BfString::Char(c)) => c.to_string(),
                Some(BfString::String(text)) => text,
                None => {
                    self.unmapped += 1;
                    continue;
                }
            };
            let transform: Affine = props.transform * glyph.transform();
            let origin = transform * Point::ZERO;
            let (along, up) = (transform * Point::new(EM, 0.0) - origin, transform * Point::new(0.0, EM) - origin);
            let width = along.hypot() * advance.map_or(0.5, |advance| f64::from(advance) / EM);
            let is_invisible = matches!(mode, DrawMode::Invisible);
            self.add(Glyph { text, origin, along, size: up.hypot(), width, is_faint, is_invisible });
        }
    }

    fn draw_image(&mut self, image: Image<'_, '_>, props: ImageDrawProps<'_>) {
        let area = props.transform.determinant().abs() * f64::from(image.width()) * f64::from(image.height());
        self.pictured += area;
        let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let shown = props.transform.transform_rect_bbox(whole).intersect(self.in_sight());
        self.ink.add_picture(shown, image.cache_key(), self.area);
        if area > self.largest_picture.0 {
            self.largest_picture = (area, image.cache_key());
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'_>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Fill(_)) && is_shading(path, &props) {
            return;
        }
        self.ink.add_path(path, props.transform, self.in_sight(), self.area);
        for segment in path.segments().take(MOST_RULES - self.rules.len()) {
            let PathSeg::Line(line) = segment else { continue };
            let rule = Rect::from_points(props.transform * line.p0, props.transform * line.p1);
            if rule.width().min(rule.height()) < THICKEST_RULE && rule.width().max(rule.height()) > 3.0 * THICKEST_RULE
            {
                self.rules.push(rule);
            }
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.in_sight().intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
