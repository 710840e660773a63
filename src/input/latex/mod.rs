//! LaTeX source: its prose, headings, lists, tables and formulas.

mod body;
mod commands;
mod cursor;
mod macros;

use super::writer::Writer;
use super::{Heading, Source, Warning, with_line_feeds};
use crate::text::layout::Kind;

pub(super) fn is_document(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('%'));
    first.is_some_and(|line| ["\\documentclass", "\\chapter{", "\\section{"].iter().any(|it| line.starts_with(it)))
}

pub(super) fn read(latex: &str) -> Source {
    let latex = macros::expanded(&macros::without_comments(&with_line_feeds(latex)));
    let document = latex.split_once("\\begin{document}").map_or(&*latex, |(_, document)| document);
    let (mut body, mut out) = (body::Body::default(), Writer::default());
    body.group(cursor::Cursor(document).until("\\end{document}"), &mut out);
    let mut source = out.finish();
    let chapters = source.layout.spans(|kind| kind == Kind::Heading(1)).into_iter();
    source.contents =
        chapters.map(|span| Heading { start: span.start, level: 1, title: span.of(&source.text).to_owned() }).collect();
    source.warnings.extend((!body.other_files.is_empty()).then_some(Warning::Lacking(body.other_files)));
    source
}
