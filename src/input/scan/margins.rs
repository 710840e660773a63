//! A translated book prints the page numbers of its original in the margin, where they read as words of a line.

use super::RecognisedLine;
use crate::input::pdf::median;

/// So many lines that end at one edge, if they are half of the page's, show that it is justified.
const FEWEST_JUSTIFIED: usize = 5;
/// In ems: how far beyond the text's edge such a number ends.
const REACH: std::ops::Range<f64> = 1.0..5.0;

/// What comes before a closing number such as 15 or 15(II).
fn before_number(text: &str) -> Option<&str> {
    let numbered = text.trim_end_matches(|c| "()（）IVXⅠⅡⅢ".contains(c));
    let words = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    // A lone digit may be the number of an item.
    (words.len() < numbered.len() && text.len() - words.len() > 1).then(|| words.trim_end())
}

pub(super) fn drop_numbers(lines: &mut Vec<RecognisedLine>) {
    let edge = |line: &RecognisedLine, side: usize| f64::from(line.area[side]);
    let Some(em) = median(lines.iter().map(|line| line.size.into())) else { return };
    let right = median(lines.iter().map(|line| edge(line, 2))).unwrap_or_default();
    let justified = || lines.iter().filter(|line| (edge(line, 2) - right).abs() < em);
    let left = median(justified().map(|line| edge(line, 0))).unwrap_or_default();
    if justified().count() < FEWEST_JUSTIFIED.max(lines.len() / 2) {
        return;
    }
    for line in lines.iter_mut() {
        let Some(kept) = before_number(&line.text).map(str::len) else { continue };
        let is_in_right = REACH.contains(&((edge(line, 2) - right) / em));
        let is_in_left = kept == 0 && edge(line, 2) < left;
        if is_in_right || is_in_left {
            line.text.truncate(kept);
            line.doubts.retain(|&at| (at as usize) < kept);
            line.area[2] = line.area[2].min(right as u16).max(line.area[0]);
        }
    }
    lines.retain(|line| !line.text.is_empty());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_the_margins_go_and_those_in_the_text_stay() {
        let line = |(text, left, right): (&str, u16, u16)| RecognisedLine {
            text: text.to_owned(),
            area: [left, 0, right, 30],
            size: 30.0,
            ..Default::default()
        };
        let body = [("窑温升到1200", 150, 1000); 5];
        let others = [("釉色的变15(I)", 150, 1090), ("14", 50, 110), ("3.1.12", 30, 140), ("2", 90, 110)];
        let mut lines: Vec<RecognisedLine> = body.into_iter().chain(others).map(line).collect();
        drop_numbers(&mut lines);
        let texts: Vec<&str> = lines[4..].iter().map(|line| line.text.as_str()).collect();
        assert_eq!(texts, ["窑温升到1200", "釉色的变", "3.1.12", "2"]);
    }
}
