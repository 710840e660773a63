//! A label that stands beside the middle of a wrapped text, as in a mind map or a table with no rules. Read row by row,
//! it would land inside that text.

use super::lines::{Line, run_on};
use crate::text::is_han;

/// In ems.
const LONGEST_LABEL: f64 = 14.0;
const NARROWEST_TEXT: f64 = 7.0;
const MOST_LINES: usize = 12;
/// A page with more lines is a chart.
const MOST_LINES_ON_PAGE: usize = 1000;

/// The places of the lines that stand closely under one another from the one at `first`, flush with it.
fn stack(lines: &[Line], first: usize) -> Vec<usize> {
    let under = |&at: &usize| {
        let line = &lines[at];
        let mut near = (at + 1..lines.len()).take_while(|&next| lines[next].baseline < line.baseline + 1.8 * line.size);
        near.find(|&next| (lines[next].left - line.left).abs() < 0.3 * line.size && !lines[next].is_row)
    };
    std::iter::successors(Some(first), under).collect()
}

/// The place of the line that is nearest on the left, if it is the only one there and is level with the text's middle.
fn label(lines: &[Line], stack: &[usize]) -> Option<usize> {
    let (first, last) = (&lines[stack[0]], &lines[*stack.last()?]);
    let heights = first.baseline - first.size..last.baseline + first.size;
    let beside =
        || (0..lines.len()).filter(|&at| lines[at].right < first.left && heights.contains(&lines[at].baseline));
    let nearest = beside().max_by(|&a, &b| lines[a].right.total_cmp(&lines[b].right))?;
    let label = &lines[nearest];
    let is_alone = beside().all(|at| at == nearest || lines[at].right < label.left);
    let is_centred = (label.baseline - first.baseline.midpoint(last.baseline)).abs() < 0.35 * first.size;
    let is_name =
        label.ems() < LONGEST_LABEL && label.text.contains(is_han) && !label.text.contains(['。', '，', '\t']);
    (is_alone && is_centred && is_name).then_some(nearest)
}

/// Makes one row of each such label and its text. `lines` are in order from the top.
pub(super) fn joined(mut lines: Vec<Line>) -> Vec<Line> {
    let (mut is_seen, mut is_taken) = (vec![lines.len() > MOST_LINES_ON_PAGE; lines.len()], vec![false; lines.len()]);
    for first in 0..lines.len() {
        if is_seen[first] || lines[first].is_row {
            continue;
        }
        let stack = stack(&lines, first);
        for &at in &stack {
            is_seen[at] = true;
        }
        let is_text = (2..=MOST_LINES).contains(&stack.len()) && lines[first].ems() >= NARROWEST_TEXT;
        let Some(label) = is_text.then(|| label(&lines, &stack)).flatten().filter(|&at| !is_taken[at]) else {
            continue;
        };
        let mut row = Line { right: lines[first].right, is_row: true, ..lines[label].clone() };
        row.text.push('\t');
        for (count, &at) in stack.iter().enumerate() {
            if count == 0 {
                row.text.push_str(&lines[at].text)
            } else {
                run_on(&mut row.text, &lines[at].text)
            }
            is_taken[at] = true;
        }
        lines[label] = row;
    }
    lines.into_iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(line, _)| line).collect()
}
