//! Terms that the layout sets apart from what is said of them: on a line of their own, or in a cell.
//!
//! Steps, rows of data and headings over ordinary prose look the same. Later stages tell them apart.

use serde::{Deserialize, Serialize};

use super::{Document, Tag, Tokens};
use crate::text::layout::Kind;

const LONGEST_TERM: usize = 8;
/// A meaning has at least so many words.
const SHORTEST_MEANING: usize = 3;
/// A cell of so many Chinese words says something, where a shorter one may give a class or another name.
const STATEMENT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shape {
    /// A short line over a paragraph, or an item over a deeper one.
    Line,
    Heading,
    /// The first cell of a row, or a word before a space.
    Row,
    /// A row of a table whose head says that it holds definitions.
    GlossaryRow,
    /// A numbered term with its English, or any numbered term under 术语和定义.
    Clause,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Headword {
    pub term: Tokens,
    pub english: Option<Tokens>,
    /// The sentence that may define it, and the part of that sentence which does.
    pub sentence: usize,
    pub meaning: Tokens,
    pub shape: Shape,
}

fn is_foreign(doc: &Document, tokens: Tokens) -> bool {
    tokens.clone().all(|at| !doc.word(at).chinese)
        && doc.folded(tokens).chars().filter(char::is_ascii_alphabetic).count() > 2
}

/// A term and its English, if `tokens` hold nothing else.
fn head(doc: &Document, tokens: Tokens) -> Option<(Tokens, Option<Tokens>)> {
    let (start, end) = (tokens.start, tokens.end - usize::from(doc.text_at(tokens.end - 1) == ":"));
    let is_inside =
        |at: usize| !doc.tokens[at].tag.is_break() || (at > start && matches!(doc.text_at(at), "-" | "/" | "·"));
    let is_spaced = |at: usize| at > start && doc.span(at - 1..at).end < doc.span(at..at + 1).start;
    let opens_english = |at: usize| is_spaced(at) && doc.word(at - 1).chinese && is_foreign(doc, at..end);
    let term_end = (start..end).find(|&at| !is_inside(at) || opens_english(at)).unwrap_or(end);
    let rest = match doc.bracket_at(term_end, end) {
        Some(inside) if inside.end + 1 == end => inside,
        _ if (term_end..end).all(|at| !doc.word(at).chinese) => {
            term_end + usize::from(term_end < end && doc.text_at(term_end) == "\t")..end
        }
        _ => return None,
    };
    let english = rest.start..rest.clone().find(|&at| matches!(doc.text_at(at), ";" | "," | "(")).unwrap_or(rest.end);
    let english = english.start + usize::from(!english.is_empty() && doc.text_at(english.start) == ":")..english.end;
    let is_words = |english: &Tokens| is_foreign(doc, english.clone()) && !doc.folded(english.clone()).contains('=');
    let english = Some(english).filter(|english| !english.is_empty() && is_words(english));
    (1..=LONGEST_TERM).contains(&(term_end - start)).then_some((start..term_end, english))
}

#[inline(never)]
fn cells(doc: &Document, row: Tokens) -> Vec<Tokens> {
    let tabs = row.clone().filter(|&at| doc.text_at(at) == "\t");
    let mut start = row.start;
    let cells = tabs.chain([row.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
    // A row may open with its number.
    cells
        .filter(|cell| !cell.is_empty())
        .skip_while(|cell| cell.len() == 1 && doc.tokens[cell.start].tag == Tag::Number)
        .collect()
}

fn in_row(doc: &Document, sentence: usize, cells: &[Tokens], shape: Shape) -> Option<Headword> {
    let (foreign, chinese): (Vec<Tokens>, Vec<Tokens>) =
        cells.iter().cloned().partition(|cell| is_foreign(doc, cell.clone()));
    let (first, others) = if chinese.len() > 1 { chinese.split_first()? } else { cells.split_first()? };
    let (term, english) = head(doc, first.clone())?;
    // Examples and remarks follow the meaning, and are often longer.
    let first_statement =
        others.iter().find(|cell| (*cell).clone().filter(|&at| doc.word(at).chinese).count() >= STATEMENT);
    let longest = || others.iter().max_by_key(|cell| cell.len()).filter(|cell| cell.len() >= SHORTEST_MEANING);
    let meaning = first_statement.or_else(longest)?.clone();
    let english = english.or_else(|| foreign.into_iter().find(|cell| cell != first && *cell != meaning));
    (!is_foreign(doc, meaning.clone())).then_some(Headword { term, english, sentence, meaning, shape })
}

#[inline(never)]
fn over_next(doc: &Document, at: usize, in_terms_clause: bool) -> Option<Headword> {
    let (line, mut sentence) = (&doc.sentences[at], at + 1);
    let (term, mut english) = head(doc, line.tokens.clone())?;
    // The English, or another name, may have a line of its own.
    if english.is_none() && is_foreign(doc, doc.sentences.get(sentence)?.tokens.clone()) && doc.word(term.start).chinese
    {
        english = Some(doc.sentences[sentence].tokens.clone()).filter(|line| line.len() <= LONGEST_TERM);
        sentence += 1;
    }
    let next = doc.sentences.get(sentence)?;
    let is_rest_of_item = line.kind.is_item() && !doc.has_label(next.paragraph);
    let is_under = match (line.kind, next.kind) {
        (Kind::Item(above), Kind::Item(below)) => below > above || is_rest_of_item,
        (_, next) => matches!(next, Kind::Paragraph | Kind::Item(_) | Kind::Note),
    };
    let shape = match line.kind {
        _ if doc.is_numbered(line.paragraph) && (english.is_some() || in_terms_clause) => Shape::Clause,
        _ if is_rest_of_item && english.is_some() && doc.text_at(next.tokens.end - 1) == "。" => Shape::Clause,
        Kind::Heading(_) => Shape::Heading,
        _ => Shape::Line,
    };
    let is_meaning = next.tokens.len() >= SHORTEST_MEANING
        && doc.is_chinese(next)
        && !doc.folded(next.tokens.clone()).contains('\t');
    let is_title = doc.folded(term.clone()).contains("术语");
    (is_under && is_meaning && !is_title).then(|| Headword {
        term,
        english,
        sentence,
        meaning: next.tokens.clone(),
        shape,
    })
}

/// In the order of their meanings.
pub(super) fn find(doc: &Document) -> Vec<Headword> {
    let (mut found, mut row_shape, mut in_terms_clause) = (Vec::new(), Shape::Row, false);
    for (at, sentence) in doc.sentences.iter().enumerate() {
        if at > 0 && doc.sentences[at - 1].paragraph == sentence.paragraph {
            continue;
        }
        let (text, cells) = (doc.folded(sentence.tokens.clone()), cells(doc, sentence.tokens.clone()));
        let is_alone = doc.sentences.get(at + 1).is_none_or(|next| next.paragraph != sentence.paragraph);
        let is_short = is_alone && sentence.tokens.len() <= LONGEST_TERM;
        if is_short && !text.ends_with('。') && (text.contains("术语") || !doc.is_numbered(sentence.paragraph)) {
            in_terms_clause = text.contains("术语");
        }
        let heads_meanings = |cell: &Tokens| {
            cell.len() < 4
                && ["定义", "含义", "释义", "解释", "涵义"].iter().any(|word| doc.folded(cell.clone()).ends_with(word))
        };
        if cells.len() > 1 && cells[1..].iter().any(heads_meanings) {
            row_shape = Shape::GlossaryRow;
        } else if let Some(headword) = in_row(doc, at, &cells, row_shape) {
            found.push(headword);
        } else if cells.len() < 2 || (cells.len() == 2 && !sentence.kind.is_cell()) {
            row_shape = Shape::Row;
            found.extend(is_alone.then(|| over_next(doc, at, in_terms_clause)).flatten());
        }
    }
    found.sort_by_key(|headword| headword.sentence);
    found.dedup_by_key(|headword| headword.sentence);
    found
}
