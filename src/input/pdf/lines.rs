//! Gathers the glyphs of a page into lines, whichever way they run and in whatever order they were drawn.

use hayro_interpret::kurbo::{Affine, Rect};

use super::glyphs::{Drawn, Glyph};
use super::{median, tables};
use crate::input::scripts;
use crate::text::{is_han, is_wide};

/// Glyphs more ems apart are in different columns or cells.
const WIDEST_GAP: f64 = 1.4;
/// Faint text this many times the size of the page's is a watermark.
const WATERMARK_SCALE: f64 = 1.8;

/// On a page turned so that it runs from left to right.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// With tabs between cells.
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    /// Where its last cell starts.
    pub last_cell: f64,
    /// A whole row of a ruled table.
    pub is_row: bool,
    /// Not set the way that the rest of the page is.
    pub is_turned: bool,
}

impl Line {
    pub fn ems(&self) -> f64 {
        (self.right - self.left) / self.size
    }
}

/// Right, down, left or up.
fn direction(glyph: &Glyph) -> usize {
    (glyph.along.atan2() / std::f64::consts::FRAC_PI_2).round().rem_euclid(4.0) as usize % 4
}

/// Vertical text has upright glyphs, each under the one before.
fn is_vertical(glyphs: &[Glyph]) -> bool {
    let is_under = |pair: &&[Glyph]| {
        let step = (pair[1].origin - pair[0].origin) / pair[0].size;
        direction(&pair[0]) == 0 && pair[0].text.contains(is_han) && step.x.abs() < 0.3 && (0.8..1.4).contains(&step.y)
    };
    2 * glyphs.windows(2).filter(is_under).count() > glyphs.len()
}

pub(super) fn of(page: Drawn) -> Vec<Line> {
    let Drawn { mut glyphs, rules, .. } = page;
    let usual_size = median(glyphs.iter().map(|glyph| glyph.size)).unwrap_or_default();
    // A scan's recognised text is all invisible.
    let is_recognised = 2 * glyphs.iter().filter(|glyph| glyph.is_invisible).count() > glyphs.len();
    let is_light = 2 * glyphs.iter().filter(|glyph| glyph.is_faint).count() > glyphs.len();
    glyphs.retain(|glyph| {
        let is_watermark = glyph.is_faint && !is_light && glyph.size > WATERMARK_SCALE * usual_size;
        !is_watermark && (is_recognised || !glyph.is_invisible)
    });
    let is_vertical = is_vertical(&glyphs);
    let mut by_direction: [Vec<Glyph>; 4] = Default::default();
    for mut glyph in glyphs {
        let mut direction = direction(&glyph);
        if is_vertical && direction == 0 {
            (direction, glyph.width) = (1, glyph.size);
            glyph.origin.y -= 0.88 * glyph.size;
        }
        by_direction[direction].push(glyph);
    }
    let most = by_direction.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = Vec::new();
    for (direction, mut glyphs) in by_direction.into_iter().enumerate().filter(|(_, glyphs)| !glyphs.is_empty()) {
        let turn = Affine::rotate(-(direction as f64) * std::f64::consts::FRAC_PI_2);
        for glyph in &mut glyphs {
            glyph.origin = turn * glyph.origin;
        }
        let rules: Vec<Rect> = rules.iter().map(|&rule| turn.transform_rect_bbox(rule)).collect();
        let is_turned = glyphs.len() < most;
        lines.extend(level(glyphs, &rules).into_iter().map(|line| Line { is_turned, ..line }));
    }
    lines
}

/// The lines of glyphs that all run to the right.
pub(super) fn level(glyphs: Vec<Glyph>, rules: &[Rect]) -> Vec<Line> {
    let grid = tables::Grid::new(rules);
    grid.rows(joined(runs(glyphs, &grid), &grid).into_iter().map(Run::line).collect())
}

struct Run {
    glyphs: Vec<Glyph>,
    left: f64,
    right: f64,
    /// Those of its largest glyph.
    baseline: f64,
    size: f64,
}

impl Run {
    fn of(glyph: Glyph) -> Self {
        let (left, baseline) = (glyph.origin.x, glyph.origin.y);
        Self { left, right: left + glyph.width, baseline, size: glyph.size, glyphs: vec![glyph] }
    }

    fn meets(&self, other: &Self, grid: &tables::Grid) -> bool {
        let size = self.size.max(other.size);
        let (from, to) = (self.right.min(other.right), self.left.max(other.left));
        (self.baseline - other.baseline).abs() < 0.6 * size
            && size < 2.5 * self.size.min(other.size)
            && to - from < WIDEST_GAP * size
            && (to - from < 0.3 * size || !grid.parts(from, to, self.baseline - 0.3 * size))
    }

    fn take(&mut self, other: Self) {
        if other.size > 1.1 * self.size && (other.glyphs[0].text.contains(is_han) || self.glyphs.len() < 4) {
            (self.baseline, self.size) = (other.baseline, other.size);
        }
        (self.left, self.right) = (self.left.min(other.left), self.right.max(other.right));
        self.glyphs.extend(other.glyphs);
    }

    /// Above the line, on it or below it.
    fn level(&self, glyph: &Glyph) -> i8 {
        match (self.baseline - glyph.origin.y) / self.size {
            _ if glyph.size > 0.88 * self.size => 0,
            0.2.. => 1,
            ..-0.08 => -1,
            _ => 0,
        }
    }

    fn line(mut self) -> Line {
        self.glyphs.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
        let gap = |a: &Glyph, b: &Glyph| (b.origin.x - a.origin.x - a.width) / self.size;
        let gaps = |test: fn(&Glyph) -> bool| {
            self.glyphs
                .windows(2)
                .filter(|pair| pair.iter().all(test))
                .map(|pair| gap(&pair[0], &pair[1]))
                .collect::<Vec<_>>()
        };
        // A justified line may space out all its letters, or all its characters.
        let spacing = |gaps: Vec<f64>| median(gaps.iter().copied()).filter(|_| gaps.len() > 2).unwrap_or(0.0).max(0.0);
        let between_letters = spacing(gaps(|glyph| glyph.text.contains(|c: char| c.is_ascii_alphabetic())));
        let between_characters = spacing(gaps(|glyph| glyph.text.contains(is_han)));
        let (mut text, mut before) = (String::new(), None::<&Glyph>);
        for stretch in self.glyphs.chunk_by(|a, b| self.level(a) == self.level(b)) {
            let mut part = String::new();
            for glyph in stretch {
                let is_spaced = before.replace(glyph).is_some_and(|before| {
                    match [before, glyph].map(|it| it.text.contains(is_wide)) {
                        [false, false] => gap(before, glyph) > between_letters + 0.15,
                        _ => gap(before, glyph) > between_characters + 0.45,
                    }
                });
                part.extend([if is_spaced { " " } else { "" }, &glyph.text]);
            }
            text.push_str(&match self.level(&stretch[0]) {
                1 if !text.is_empty() => scripts::raised(&text, &part),
                -1 if !text.is_empty() && !part.contains(is_wide) => scripts::lowered(&part),
                _ => part,
            });
        }
        let Self { left, right, baseline, size, .. } = self;
        Line { text, left, right, baseline, size, last_cell: left, ..Line::default() }
    }
}

/// Glyphs that were drawn one after another, side by side.
fn runs(glyphs: Vec<Glyph>, grid: &tables::Grid) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for next in glyphs.into_iter().map(Run::of) {
        match runs.last_mut() {
            Some(run) if run.meets(&next, grid) => run.take(next),
            _ => runs.push(next),
        }
    }
    runs
}

/// Joins runs that lie side by side though they were drawn apart, as punctuation and Latin text often are.
fn joined(mut runs: Vec<Run>, grid: &tables::Grid) -> Vec<Run> {
    runs.sort_by(|a, b| a.left.total_cmp(&b.left));
    let (mut done, mut open) = (Vec::new(), Vec::<Run>::new());
    for next in runs {
        done.extend(open.extract_if(.., |run| run.right + 3.0 * WIDEST_GAP * run.size < next.left));
        match open.iter_mut().find(|run| run.meets(&next, grid)) {
            Some(run) => run.take(next),
            None => open.push(next),
        }
    }
    done.append(&mut open);
    done
}

/// Adds a wrapped line to the text before it. A hyphen that only broke a word goes.
pub(super) fn run_on(text: &mut String, next: &str) {
    let is_broken = text.strip_suffix('-').is_some_and(|word| word.ends_with(|c: char| c.is_ascii_lowercase()));
    if is_broken && next.starts_with(|c: char| c.is_ascii_lowercase()) {
        text.pop();
    } else if text.ends_with(|c: char| c.is_ascii() && c != '-') && next.starts_with(|c: char| c.is_ascii()) {
        text.push(' ');
    }
    text.push_str(next);
}
