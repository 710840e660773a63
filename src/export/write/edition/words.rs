//! The words of a block as HTML, with its terms, references, formulas, code and emphasis.

use rustc_hash::FxHashSet;

use crate::export::on_one_line;
use crate::export::write::formulas::{formula_as_html, with_formulas};
use crate::export::write::{Contents, escape};
use crate::input::Corpus;
use crate::input::chapters::{self, Chapter};
use crate::text::span::Span;
use crate::text::{formula_spans, is_han, is_wide};
use crate::work::glossary::Entry;

/// Words that can be tapped.
struct Mark {
    span: Span,
    /// The entry that they name, or that what they stand for names.
    entry: Option<usize>,
    stands_for: Option<Span>,
}

pub(super) struct Words<'a> {
    pub corpus: &'a Corpus,
    /// In order, and disjoint.
    marks: Vec<Mark>,
    /// The places that links lead to, in order, each with its id.
    targets: Vec<(u32, String)>,
}

/// A short name that one chapter gives a term, such as 单元 for 记忆单元, is an ordinary word in the others.
fn holds_there(entry: &Entry, span: Span, text: &str, chapters: &[Chapter]) -> bool {
    let words = span.of(text);
    let is_short_name = words.contains(is_han) && words.len() < entry.term.len();
    !is_short_name || entry.taught_in.is_empty() || entry.taught_in.contains(&chapters::at(chapters, span.start))
}

/// Where terms overlap, the outer one is marked.
fn terms(contents: &Contents, text: &str) -> Vec<Mark> {
    let entries = contents.entries.iter().enumerate();
    let mut all: Vec<(Span, usize)> =
        entries.flat_map(|(at, entry)| entry.occurrences.iter().map(move |&span| (span, at))).collect();
    all.retain(|&(span, at)| holds_there(&contents.entries[at], span, text, &contents.order.listing.coverage.chapters));
    all.sort_unstable_by_key(|(span, entry)| (span.outer_first(), *entry));
    all.dedup_by(|later, kept| later.0.start < kept.0.end);
    all.into_iter().map(|(span, entry)| Mark { span, entry: Some(entry), stands_for: None }).collect()
}

fn overlapping(marks: &[Mark], span: Span) -> &[Mark] {
    let from = &marks[marks.partition_point(|mark| mark.span.end <= span.start)..];
    &from[..from.partition_point(|mark| mark.span.start < span.end)]
}

/// The parts of `whole` that lie in one of the `sorted` spans, and those between, each with whether it is the first kind.
fn cut(whole: Span, sorted: impl Iterator<Item = Span>) -> Vec<(Span, bool)> {
    let (mut parts, mut done) = (Vec::new(), whole.start);
    for span in sorted {
        let inside = Span { start: span.start.clamp(done, whole.end), end: span.end.clamp(done, whole.end) };
        parts.extend([(Span { start: done, end: inside.start }, false), (inside, true)]);
        done = inside.end;
    }
    parts.push((Span { start: done, end: whole.end }, false));
    parts.retain(|(span, _)| span.start < span.end);
    parts
}

impl<'a> Words<'a> {
    pub fn new(contents: &Contents, corpus: &'a Corpus) -> Self {
        let terms = terms(contents, &corpus.text);
        // A name that has an entry means what the entry says.
        let is_term = |span: Span| overlapping(&terms, span).iter().any(|term| term.span.contains(span));
        let references = contents.order.edition.references.iter().filter(|reference| !is_term(reference.span));
        let mark = |span: Span, meaning: Span| {
            let named = overlapping(&terms, meaning).last().filter(|term| term.span.end == meaning.end);
            Mark { span, entry: named.and_then(|term| term.entry), stands_for: Some(meaning) }
        };
        let mut marks: Vec<Mark> = references.map(|it| mark(it.span, it.meaning)).collect();
        let definitions =
            contents.entries.iter().enumerate().filter_map(|(at, it)| Some((it.found?.start, format!("d{at}"))));
        let meanings =
            marks.iter().filter_map(|mark| mark.stands_for).map(|span| (span.start, format!("m{}", span.start)));
        let mut targets: Vec<(u32, String)> = definitions.chain(meanings).collect();
        targets.sort_unstable();
        targets.dedup();
        let free: Vec<Mark> = terms.into_iter().filter(|term| overlapping(&marks, term.span).is_empty()).collect();
        marks.extend(free);
        marks.sort_by_key(|mark| mark.span.start);
        Self { corpus, marks, targets }
    }

    /// Empty elements for the links that lead into this stretch.
    pub fn targets(&self, span: Span) -> String {
        let from = &self.targets[self.targets.partition_point(|(at, _)| *at < span.start)..];
        let inside = from.iter().take_while(|(at, _)| *at < span.end);
        inside.map(|(_, id)| format!("<span id=\"{id}\"></span>")).collect()
    }

    /// Text that was pasted from Markdown still has its stars.
    fn emphasised(&self, span: Span) -> String {
        let part = |(part, is_stressed): (Span, bool)| {
            let words = escape(part.of(&self.corpus.text)).replace("**", "");
            if is_stressed { format!("<strong>{words}</strong>") } else { words }
        };
        cut(span, span.among(&self.corpus.layout.emphasis).iter().copied()).into_iter().map(part).collect()
    }

    /// Only a term's first use in a block is a link, so that a keyboard or a screen reader is not stopped at every one.
    fn marked(&self, mark: &Mark, words: &str, linked: &mut FxHashSet<usize>) -> String {
        let entry = mark.entry.map(|entry| format!(" data-entry=\"{entry}\"")).unwrap_or_default();
        match (mark.stands_for, mark.entry) {
            (Some(meaning), _) => {
                let (start, title) = (meaning.start, escape(&on_one_line(meaning.of(&self.corpus.text))));
                format!("<a class=\"reference\" href=\"#m{start}\" data-means=\"{title}\"{entry}>{words}</a>")
            }
            (None, Some(at)) if linked.insert(at) => format!("<a class=\"term\" href=\"#t{at}\"{entry}>{words}</a>"),
            (None, _) => format!("<span class=\"term\"{entry}>{words}</span>"),
        }
    }

    fn prose(&self, span: Span, linked: &mut FxHashSet<usize>) -> String {
        let marks = overlapping(&self.marks, span);
        let part = |(part, is_marked): (Span, bool)| match overlapping(marks, part).first().filter(|_| is_marked) {
            Some(mark) => self.marked(mark, &self.emphasised(part), linked),
            None => self.emphasised(part),
        };
        cut(span, marks.iter().map(|mark| mark.span)).into_iter().map(part).collect()
    }

    /// A reader has marked its formulas as code. In plain text they are known by their delimiters.
    fn line(&self, line: Span, linked: &mut FxHashSet<usize>) -> String {
        let (text, mut html) = (&self.corpus.text, String::new());
        for (part, is_code) in cut(line, line.among(&self.corpus.layout.code).iter().copied()) {
            let words = part.of(text);
            if !is_code {
                let formulas = formula_spans(words).map(|(whole, _)| whole.shifted(part.start as usize));
                for (part, is_formula) in cut(part, formulas) {
                    html += &if is_formula { with_formulas(part.of(text)) } else { self.prose(part, linked) };
                }
            } else if let Some(tex) = words.strip_prefix('$').and_then(|rest| rest.strip_suffix('$')) {
                html.extend(tex.split("$$").map(formula_as_html));
            } else {
                html += &format!("<code>{}</code>", escape(words));
            }
        }
        html
    }

    /// Lines that were wrapped run on, with a space unless they meet at Chinese.
    pub fn of(&self, lines: &[Span]) -> String {
        let (text, mut linked, mut html) = (&self.corpus.text, FxHashSet::default(), String::new());
        for (at, &line) in lines.iter().enumerate() {
            if at > 0 && !lines[at - 1].of(text).ends_with(is_wide) && !line.of(text).starts_with(is_wide) {
                html.push(' ');
            }
            html += &self.line(line, &mut linked);
        }
        html
    }
}
