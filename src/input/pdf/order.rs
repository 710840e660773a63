//! Puts the lines of a page in reading order: column by column, and across the page where a line spans them.

use super::labelled;
use super::lines::Line;

/// A column of prose is at least so many ems wide.
const NARROWEST_COLUMN: f64 = 7.0;
/// Its full lines end within so many ems of the next column.
const WIDEST_GUTTER: f64 = 8.0;
const MOST_COLUMNS: usize = 4;

pub(super) fn reading_order(lines: Vec<Line>) -> Vec<Line> {
    let (turned, mut lines): (Vec<Line>, Vec<Line>) = lines.into_iter().partition(|line| line.is_turned);
    lines.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut ordered = Vec::new();
    arrange(labelled::joined(lines), MOST_COLUMNS, &mut ordered);
    ordered.extend(turned);
    ordered
}

/// The left edge of a column that has a column of full lines beside it. `lines` are in order from the top.
fn gutter(lines: &[Line]) -> Option<f64> {
    let wide: Vec<&Line> = lines.iter().filter(|line| line.ems() >= NARROWEST_COLUMN && !line.is_row).collect();
    // For each line that has prose to its left: where that ends, and where the line starts.
    let mut gaps: Vec<(f64, f64, f64)> = Vec::new();
    for line in &wide {
        let near = &wide[wide.partition_point(|other| other.baseline < line.baseline - line.size)..];
        let beside = near.iter().take_while(|other| other.baseline < line.baseline + line.size).take(16);
        let end = beside.map(|other| other.right).filter(|&end| end < line.left).reduce(f64::max);
        gaps.extend(end.map(|end| (end, line.left, line.size)));
    }
    // Prose fills its column, so most of its lines end at one place. The cells of a table do not.
    let support = |&(end, start, size): &(f64, f64, f64)| {
        let same_column = || gaps.iter().filter(|gap| (gap.1 - start).abs() < 2.5 * size);
        let full = same_column().filter(|gap| (gap.0 - end).abs() < 1.2 * size).count();
        let is_near = start - end < WIDEST_GUTTER * size;
        if is_near && 2 * full >= same_column().count() { full } else { 0 }
    };
    let best = gaps.iter().take(200).max_by_key(|gap| support(gap)).filter(|gap| support(gap) > 1)?;
    let starts = gaps.iter().map(|gap| gap.1).filter(|start| (start - best.1).abs() < 2.5 * best.2);
    Some(best.0.midpoint(starts.fold(best.1, f64::min)))
}

fn arrange(lines: Vec<Line>, columns: usize, ordered: &mut Vec<Line>) {
    let Some(gutter) = gutter(&lines).filter(|_| columns > 1) else { return ordered.extend(rows(lines)) };
    let mut sides: [Vec<Line>; 2] = Default::default();
    let mut across = Vec::new();
    for line in lines {
        let is_beside_one_across =
            across.last().is_some_and(|other: &Line| line.baseline - other.baseline < 0.5 * line.size);
        if is_beside_one_across || (line.left < gutter && gutter < line.right) {
            for side in std::mem::take(&mut sides) {
                arrange(side, columns - 1, ordered);
            }
            across.push(line);
        } else {
            ordered.extend(rows(std::mem::take(&mut across)));
            sides[usize::from(line.left >= gutter)].push(line);
        }
    }
    ordered.extend(rows(across));
    for side in sides {
        arrange(side, columns - 1, ordered);
    }
}

/// Joins the lines that stand at one height, with tabs between them.
fn rows(mut lines: Vec<Line>) -> Vec<Line> {
    let row = |cells: &mut [Line]| {
        cells.sort_by(|a, b| a.left.total_cmp(&b.left));
        let (first, last) = (&cells[0], &cells[cells.len() - 1]);
        let text = cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("\t");
        Line { text, right: last.right, last_cell: last.last_cell, ..first.clone() }
    };
    lines.chunk_by_mut(|a, b| b.baseline - a.baseline < 0.5 * a.size.min(b.size)).map(row).collect()
}
