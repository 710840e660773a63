//! Finds the TeX formulas in a definition, so that each export can show them its own way.

use super::noise::formula;
use super::span::Span;

#[derive(Debug, PartialEq)]
pub enum Stretch<'a> {
    Text(&'a str),
    /// Without its dollar signs or other delimiters.
    Tex(&'a str),
}

/// Each formula with its delimiters, and without them.
pub fn formula_spans(text: &str) -> impl Iterator<Item = (Span, Span)> {
    let mut done = 0;
    text.match_indices(['$', '\\']).filter_map(move |(at, _)| {
        let (delimiter, length) = formula(&text[at..]).filter(|_| at >= done)?;
        done = at + length;
        Some((Span::new(at, done), Span::new(at + delimiter, done - delimiter)))
    })
}

pub fn stretches(text: &str) -> Vec<Stretch<'_>> {
    let (mut found, mut done) = (Vec::new(), 0);
    for (whole, tex) in formula_spans(text) {
        found.extend([Stretch::Text(&text[done..whole.start as usize]), Stretch::Tex(tex.of(text))]);
        done = whole.end as usize;
    }
    found.push(Stretch::Text(&text[done..]));
    found
}
