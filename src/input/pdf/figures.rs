//! Where a PDF has its figures: whatever is drawn above a figure's caption, and the pictures and drawings that have none.

use hayro_interpret::kurbo::Rect;
use rustc_hash::FxHashMap;

use super::ink::{Ink, MOST_PATCHES, Patch};
use super::lines::Line;
use super::median;
use crate::input::Source;
use crate::text::layout::{Figure, PictureLink};
use crate::text::span::Span;
use crate::text::{is_caption, is_han};

/// Of each kind on one page.
const MOST_FIGURES: usize = 12;
/// In points, on a page with no text.
const USUAL_EM: f64 = 10.0;
/// Prose that starts within so many ems to the right of a figure is of its column.
const COLUMN: f64 = 1.0;
/// In ems: the widest gap inside a figure, across and down.
const WIDEST_GAP: [f64; 2] = [3.0, 2.5];
/// In points: the least side of a drawing with a caption, and of one without.
const SMALLEST_DRAWING: f64 = 16.0;
const SMALLEST_UNCAPTIONED: f64 = 30.0;
/// A picture on more pages is a logo or a backdrop.
const MOST_REPEATS: usize = 2;
/// In Chinese characters. A longer label stays in the text too, where its terms can be tapped.
const LONGEST_HIDDEN: usize = 8;
/// In ems. A longer line is prose even if it has no full stop.
const LONGEST_LABEL: f64 = 26.0;

fn area_of(line: &Line) -> Rect {
    Rect::new(line.left, line.baseline - 0.9 * line.size, line.right, line.baseline + 0.25 * line.size)
}

fn is_prose(line: &Line) -> bool {
    let has_comma = line.text.contains(['，', ',', ':', '：']) && line.text.contains(is_han);
    let ends_sentence = line.text.contains('。') || (line.text.ends_with('.') && line.text.contains(is_han));
    ends_sentence || (has_comma && line.ems() > 14.0) || line.ems() > LONGEST_LABEL || is_caption(&line.text)
}

/// The drawing that `seed` is a part of, or is next to. It grows over the ink and the labels that `fits` allows.
fn grown(seed: Rect, em: f64, lines: &[Line], ink: &Ink, fits: impl Fn(&Rect) -> bool) -> Option<Rect> {
    let [across, down] = WIDEST_GAP.map(|ems| ems * em);
    let labels = lines.iter().filter(|line| !is_prose(line)).map(|line| (area_of(line), false));
    let parts = ink.patches.iter().map(|patch| (patch.area, true)).chain(labels.take(MOST_PATCHES));
    let mut parts: Vec<(Rect, bool)> = parts.filter(|(area, _)| fits(area)).collect();
    let (mut reach, mut taken) = (seed, Vec::new());
    while let Some(near) = parts.iter().position(|(area, _)| reach.inflate(across, down).overlaps(*area)) {
        taken.push(parts.swap_remove(near));
        reach = reach.union(taken[taken.len() - 1].0);
    }
    let drawn = taken.iter().filter(|(_, is_ink)| *is_ink).map(|(area, _)| *area).reduce(|a, b| a.union(b))?;
    // Words further above or below the drawing are a heading or a formula.
    let with_labels = taken.iter().map(|(area, _)| *area).filter(|it| drawn.y0 - em < it.y1 && it.y0 < drawn.y1 + em);
    (drawn.size().min_side() >= SMALLEST_DRAWING).then(|| with_labels.fold(drawn, |a, b| a.union(b)))
}

/// The bottom of the nearest prose above an area, and the top of the nearest below it.
fn room_around(area: Rect, em: f64, lines: &[Line]) -> [f64; 2] {
    let prose = lines.iter().filter(|line| is_prose(line) || (line.size > 1.25 * em && line.ems() > 5.0));
    let in_column = prose.map(area_of).filter(|it| it.x0 < area.x1 + COLUMN * em && area.x0 < it.x1);
    let (above, below): (Vec<Rect>, Vec<Rect>) = in_column.partition(|it| it.center().y < area.y0);
    [above.iter().map(|it| it.y1).fold(0.0, f64::max), below.iter().map(|it| it.y0).fold(f64::MAX, f64::min)]
}

fn drawing_above(caption: &Line, lines: &[Line], ink: &Ink) -> Option<Rect> {
    let (start, em) = (area_of(caption), caption.size);
    let [ceiling, _] = room_around(start, em, lines);
    grown(start, em, lines, ink, |area| area.y1 < start.y0 + 0.5 * em && area.y0 > ceiling - em)
}

/// A frame or a table has only level and upright strokes, and a box with round corners has prose in it.
fn drawing_around(patch: &Patch, em: f64, lines: &[Line], ink: &Ink) -> Option<Rect> {
    let [ceiling, floor] = room_around(patch.area, em, lines);
    let area = grown(patch.area, em, lines, ink, |area| area.y0 > ceiling - 0.3 * em && area.y1 < floor + 0.3 * em)?;
    let inner = area.inflate(0.0, -0.4 * em);
    let has_prose = lines.iter().any(|line| is_prose(line) && inner.overlaps(area_of(line)));
    (!has_prose && area.size().min_side() >= SMALLEST_UNCAPTIONED).then_some(area)
}

/// A figure, before the text that it will stand in is set.
pub(super) struct Found {
    pub page: u32,
    area: Rect,
    /// What one with no caption is known by, so that it is seen to recur.
    likeness: Option<u128>,
    /// The line that it stands beside: its caption, or else the one above it.
    line: String,
    labels: Vec<String>,
}

pub(super) fn on_page(page: u32, lines: &[Line], ink: &Ink) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    let is_new = |found: &[Found], area: Rect| {
        found.iter().all(|it| !it.area.contains_rect(area) && 2.0 * it.area.intersect(area).area() <= area.area())
    };
    let figure = |area: Rect, likeness: Option<u128>, caption: Option<&Line>| {
        let above = lines.iter().filter(|line| line.baseline < area.y0 && line.left < area.x1);
        let line = caption.or_else(|| above.max_by(|a, b| a.baseline.total_cmp(&b.baseline)));
        let inside = lines.iter().filter(|line| !is_prose(line) && area.inflate(1.0, 1.0).contains_rect(area_of(line)));
        let (line, labels) = (line.map(|it| it.text.clone()).unwrap_or_default(), inside.map(|it| it.text.clone()));
        Found { page, area, likeness, line, labels: labels.collect() }
    };
    let is_of_figure = |line: &&Line| is_caption(&line.text) && !line.text.starts_with(['表', 'T']) && !line.is_turned;
    for caption in lines.iter().filter(is_of_figure).take(MOST_FIGURES) {
        let area = drawing_above(caption, lines, ink).filter(|&area| is_new(&found, area));
        found.extend(area.map(|area| figure(area, None, Some(caption))));
    }
    let em = median(lines.iter().map(|line| line.size)).unwrap_or(USUAL_EM);
    let mut tries = 0;
    for patch in ink.patches.iter().filter(|patch| patch.is_curved) {
        if tries < MOST_FIGURES && is_new(&found, patch.area) {
            tries += 1;
            let area = drawing_around(patch, em, lines, ink).filter(|&area| is_new(&found, area));
            let place = |area: Rect| [area.x0, area.y0, area.y1].iter().fold(0, |sum, it| sum << 32 | *it as u128);
            found.extend(area.map(|area| figure(area, Some(place(area)), None)));
        }
    }
    for &(area, key) in &ink.pictures {
        if is_new(&found, area) {
            found.push(figure(area, Some(key), None));
        }
    }
    found
}

impl Found {
    /// The blocks of its page that hold nothing but its labels.
    fn labels_in(&self, source: &Source) -> Vec<Span> {
        let (page, blocks) = (source.page_range(self.page), &source.layout.blocks);
        let from = &blocks[blocks.partition_point(|block| (block.span.start as usize) < page.start)..];
        let on_page = from.iter().map(|block| block.span).take_while(|span| (span.start as usize) < page.end);
        let is_label =
            |words: &str| self.labels.iter().flat_map(|label| label.split('\t')).any(|it| it.trim() == words.trim());
        let is_short = |words: &str| words.chars().filter(|&c| is_han(c)).count() <= LONGEST_HIDDEN;
        on_page.filter(|span| span.of(&source.text).split('\t').all(|it| is_short(it) && is_label(it))).collect()
    }

    fn placed(&self, source: &Source) -> Figure {
        // A caption waits for the end of the paragraph that it cuts, which may be on the next page.
        let start = source.page_range(self.page).start;
        let pages = source.text.get(start..source.page_range(self.page + 1).end).unwrap_or_default();
        let (labels, is_captioned) = (self.labels_in(source), self.likeness.is_none());
        let beside = pages.find(&self.line).map(|at| start + at + if is_captioned { 0 } else { self.line.len() });
        let at = beside.map(|at| at as u32).or(labels.first().map(|label| label.start)).unwrap_or(start as u32);
        let Rect { x0, y0, x1, y1 } = self.area.inflate(2.0, 2.0).expand();
        let link = PictureLink::Area { page: self.page, area: [x0, y0, x1, y1].map(|edge| edge as u16) };
        Figure::new(at, link, &self.labels.join(" "), labels)
    }
}

/// In the order of the text.
pub(super) fn placed(found: &[Found], source: &Source) -> Vec<Figure> {
    let mut repeats: FxHashMap<u128, usize> = FxHashMap::default();
    for likeness in found.iter().filter_map(|figure| figure.likeness) {
        *repeats.entry(likeness).or_default() += 1;
    }
    let shown = found.iter().filter(|figure| figure.likeness.is_none_or(|it| repeats[&it] <= MOST_REPEATS));
    let mut figures: Vec<Figure> = shown.map(|figure| figure.placed(source)).collect();
    figures.sort_by_key(|figure| figure.at);
    figures
}
