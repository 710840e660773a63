//! Joins a PDF's lines into paragraphs, and leaves out page numbers and running heads.

use rustc_hash::FxHashMap;

use super::lines::Line;
use crate::input::Source;
use crate::input::writer::{Style, Writer};

/// Text this much larger than the body's is a heading.
const HEADING_SCALE: f64 = 1.15;
/// How many lines either side show where the column ends.
const NEARBY: usize = 6;

pub(super) fn assemble(mut pages: Vec<Vec<Line>>) -> Source {
    drop_furniture(&mut pages);
    let mut sizes: Vec<f64> =
        pages.iter().flatten().filter(|line| line.text.len() > 40).map(|line| line.size).collect();
    sizes.sort_by(f64::total_cmp);
    let heading_size = sizes.get(sizes.len() / 2).map_or(f64::INFINITY, |body| body * HEADING_SCALE);
    let mut out = Writer::default();
    // The line before, if it ran to the edge of its column.
    let mut full: Option<&Line> = None;
    for page in &pages {
        for (at, line) in page.iter().enumerate() {
            let nearby = &page[at.saturating_sub(NEARBY)..page.len().min(at + NEARBY + 1)];
            let column = nearby.iter().filter(|other| other.left < line.right && line.left < other.right);
            let (left, right) =
                column.fold((line.left, line.right), |edge, l| (edge.0.min(l.left), edge.1.max(l.right)));
            match full {
                Some(before) if continues(before, line, line.left - left) => {
                    let latin = before.text.ends_with(|c: char| c.is_ascii() && c != '-');
                    out.push(if latin && line.text.starts_with(|c: char| c.is_ascii()) { " " } else { "" });
                }
                _ => out.end_paragraph(),
            }
            if at == 0 {
                out.start_page();
            }
            if line.size > heading_size && line.text.len() < 120 && !line.text.contains(['，', '。']) {
                out.styled(Style::Heading, &line.text);
            } else {
                out.push(&line.text);
            }
            let long = line.right - line.left > 10.0 * line.size && !line.text.contains('\t');
            full = (long && line.right > right - 2.0 * line.size).then_some(line);
        }
        if page.is_empty() {
            out.start_page();
        }
    }
    out.source
}

fn continues(before: &Line, line: &Line, indent: f64) -> bool {
    let finished = before.text.ends_with(['。', '.', '！', '？', '：', ':', '；', ';']);
    let same_size = (before.size - line.size).abs() < 0.2 * before.size;
    let numbered = line.text.starts_with(|c: char| c.is_numeric() || "(（第•".contains(c));
    same_size
        && line.baseline - before.baseline < 3.2 * line.size
        && !(finished && (numbered || indent > 0.8 * line.size))
}

/// Furniture is on the top or bottom row of a page, and is a bare number, or recurs, or holds the page's number.
fn drop_furniture(pages: &mut [Vec<Line>]) {
    let outermost = |page: &[Line]| -> Vec<bool> {
        let (top, bottom) = page.iter().fold((f64::MAX, f64::MIN), |y, l| (y.0.min(l.baseline), y.1.max(l.baseline)));
        page.iter().map(|line| line.baseline < top + line.size || line.baseline > bottom - line.size).collect()
    };
    // What a line would share with its fellows on other pages: its words, or its number less the page's.
    let marks = |page: usize, line: &Line| {
        let words: String = line.text.chars().filter(|c| c.is_alphabetic()).collect();
        let ends = [line.text.split(['\t', ' ']).next(), line.text.rsplit(['\t', ' ']).next()];
        let number = ends.into_iter().flatten().find_map(|end| end.parse::<i32>().ok());
        let row = (line.baseline / 8.0) as i32;
        [Some((row, words)), number.map(|number| (row, (i64::from(number) - page as i64).to_string()))]
            .into_iter()
            .flatten()
    };
    let mut seen: FxHashMap<(i32, String), usize> = FxHashMap::default();
    for (number, page) in pages.iter().enumerate() {
        for (line, _) in page.iter().zip(outermost(page)).filter(|pair| pair.1) {
            marks(number, line).for_each(|mark| *seen.entry(mark).or_default() += 1);
        }
    }
    let often = pages.len().clamp(2, 3);
    for (number, page) in pages.iter_mut().enumerate() {
        let mut outer = outermost(page).into_iter();
        page.retain(|line| {
            let recurs = || marks(number, line).any(|mark| mark.1.is_empty() || seen[&mark] >= often);
            !(outer.next() == Some(true) && !line.text.contains('。') && recurs())
        });
    }
}
