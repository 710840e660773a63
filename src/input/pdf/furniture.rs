//! Page numbers, running heads and stamps: what stands at the edge of a page, or in one place, page after page.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Page;
use super::lines::Line;

/// Running heads take up to so many rows at the top and at the bottom.
const EDGE_ROWS: usize = 3;

/// What a line would share with its fellows on other pages: its height with its words, or with its number less the
/// page's.
fn marks(page: usize, drift: f64, line: &Line) -> impl Iterator<Item = (i32, String)> {
    let words: String = line.text.chars().filter(|c| c.is_alphabetic()).collect();
    let ends = [line.text.split(' ').next(), line.text.rsplit(' ').next()];
    let number = ends.into_iter().flatten().find_map(|end| end.parse::<i32>().ok());
    let row = (line.baseline / drift) as i32;
    [Some(words), number.map(|number| (i64::from(number) - page as i64).to_string())]
        .into_iter()
        .flatten()
        .map(move |mark| (row, mark))
}

fn is_page_number(line: &Line) -> bool {
    line.text.len() < 16 && line.text.chars().all(|c| c.is_numeric() || " -–—·/第页頁".contains(c))
}

pub(super) fn remove(pages: &mut [Page]) {
    let drift = pages.iter().map(|page| page.drift).fold(0.0, f64::max);
    let mut seen: FxHashMap<(i32, String), usize> = FxHashMap::default();
    for (number, page) in pages.iter().enumerate() {
        let short = page.lines.iter().filter(|line| !line.text.contains('。'));
        // A head that drifts may fall on either side of a row's edge.
        let drifted = |(row, mark): (i32, String)| {
            [(row.saturating_sub(1), mark.clone()), (row.saturating_add(1), mark.clone()), (row, mark)]
        };
        let marks: FxHashSet<_> = short.flat_map(|line| marks(number, drift, line)).flat_map(drifted).collect();
        for mark in marks {
            *seen.entry(mark).or_default() += 1;
        }
    }
    let count = pages.iter().filter(|page| !page.lines.is_empty()).count();
    for (number, page) in pages.iter_mut().enumerate() {
        let repeats = |line: &Line| {
            let worded = marks(number, drift, line).filter(|mark| !mark.1.is_empty() && !line.text.contains('。'));
            worded.filter_map(|mark| seen.get(&mark).copied()).max().unwrap_or(0)
        };
        page.lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
        let rows: Vec<&[Line]> = page.lines.chunk_by(|a, b| b.baseline - a.baseline < 0.5 * a.size).collect();
        let is_head = |&(from_edge, row): &(usize, &&[Line])| {
            // A table's row has numbers too, and more beside them.
            let is_numbered = row.iter().any(is_page_number) && (row.len() == 1 || (row.len() == 2 && from_edge == 0));
            let recurs = row.iter().any(|line| repeats(line) >= count.clamp(2, 3));
            (is_numbered || recurs) && !row.iter().any(|line| line.text.contains('。'))
        };
        let lines = |(_, row): (usize, &&[Line])| row.len();
        let top: usize = rows.iter().take(EDGE_ROWS).enumerate().take_while(is_head).map(lines).sum();
        let bottom: usize = rows.iter().rev().take(EDGE_ROWS).enumerate().take_while(is_head).map(lines).sum();
        page.lines.truncate(page.lines.len() - bottom);
        page.lines.drain(..top.min(page.lines.len()));
        page.lines.retain(|line| count < 3 || 5 * repeats(line) < 4 * count);
    }
}
