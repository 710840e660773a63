//! Gives the recognised lines of a picture to the stages that a PDF's own lines go through.

use hayro_interpret::kurbo::{Point, Rect, Vec2};

use super::glyphs::Glyph;
use super::lines::{self, Line};
use super::{Page, median};
use crate::input::scan::{Area, RecognisedLine, RecognisedPage};

/// In points. Photos are taken from any distance, so each is scaled until its type has this size.
const USUAL_SIZE: f64 = 10.5;
/// A wide picture with more lines is two pages of a book.
const MOST_LINES_ON_SLIDE: usize = 24;
/// In ems: the baseline is this far under the middle of a line.
const BASELINE: f64 = 0.38;
/// Of its height: how far a page may shift on a scanner.
const DRIFT: f64 = 0.015;

/// `longer_side` is that of the page in points, if it is known.
pub(super) fn page(recognised: &RecognisedPage, longer_side: Option<f64>) -> Page {
    let RecognisedPage { width, height, lines, rules, .. } = recognised;
    // Blots read as stops and bullets.
    if !lines.iter().any(|line| line.text.contains(char::is_alphanumeric)) {
        return Page::default();
    }
    let by_type = || USUAL_SIZE / median(lines.iter().map(|line| line.size.into())).unwrap_or(USUAL_SIZE);
    let scale = longer_side.map_or_else(by_type, |side| side / f64::from(*width.max(height)));
    let in_points = |area: &Area| {
        let [left, top, right, bottom] = area.map(|edge| scale * f64::from(edge));
        Rect::new(left, top, right, bottom)
    };
    let glyph = |line: &RecognisedLine| {
        let (area, size) = (in_points(&line.area), scale * f64::from(line.size));
        let (origin, along) = (Point::new(area.x0, area.center().y + BASELINE * size), Vec2::new(size, 0.0));
        Glyph {
            text: line.text.clone(),
            origin,
            along,
            size,
            width: area.width(),
            is_faint: false,
            is_invisible: false,
        }
    };
    let level = lines.iter().filter(|line| !line.is_turned).map(glyph).collect();
    let mut set = lines::level(level, &rules.iter().map(in_points).collect::<Vec<_>>());
    for turned in lines.iter().filter(|line| line.is_turned) {
        set.extend(lines::level(vec![glyph(turned)], &[]).into_iter().map(|line| Line { is_turned: true, ..line }));
    }
    let is_slide = width > height && lines.len() <= MOST_LINES_ON_SLIDE;
    Page { lines: set, is_slide, drift: DRIFT * scale * f64::from(*height) }
}
