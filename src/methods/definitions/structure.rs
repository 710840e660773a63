//! What headings, lists and tables add to a definition.

use super::{Found, THRESHOLD};
use crate::text::cues::RENAMING;
use crate::text::layout::Kind;
use crate::text::span::Span;
use crate::text::{Document, Tokens};

/// A heading or a definition sets the topic for this many sentences.
const TOPIC_REACH: usize = 3;
const LONGEST_HEADING_TERM: usize = 6;
const MOST_ITEMS: usize = 30;

/// The heading just above a sentence, if it is short enough to be a term. A bare line of a few words counts.
pub(super) fn heading_above(doc: &Document, sentence: usize) -> Option<Tokens> {
    (sentence.saturating_sub(TOPIC_REACH)..sentence).rev().find_map(|at| {
        let all = doc.sentences[at].tokens.clone();
        let end = all.clone().find(|&at| doc.tokens[at].tag.is_break()).unwrap_or(all.end);
        let bare = end == all.end || doc.bracket_at(end, all.end).is_some_and(|inside| inside.end + 1 == all.end);
        (bare && (1..=LONGEST_HEADING_TERM).contains(&(end - all.start))).then_some(all.start..end)
    })
}

/// Whether a sentence has emphasis in it or leads in a list, which add to its score whatever its wording.
pub(super) fn is_marked(doc: &Document, sentence: usize) -> bool {
    !doc.span(doc.sentences[sentence].tokens.clone()).among(&doc.emphasis).is_empty()
        || list_after(doc, sentence).is_some()
}

/// A term's place before a comma is also where 简言之 and 按顺序 stand. And a sentence that opens with 又称 is about
/// the heading above it, not about the other names that it lists.
pub(super) fn can_be_defined(doc: &Document, phrase: &Tokens, sentence: &Tokens) -> bool {
    let (text, first) = (doc.folded(phrase.clone()), doc.word(phrase.start));
    let adverbial =
        ["地说", "来说", "来讲", "上讲", "言之", "而言", "所示"].iter().any(|ending| text.ends_with(ending));
    let governed = matches!(&*first.text, "按" | "从" | "在" | "如" | "有些" | "哪个" | "同一个");
    let lists_aliases = RENAMING.iter().any(|cue| doc.folded(sentence.clone()).starts_with(cue));
    !(adverbial || governed || lists_aliases)
}

/// A row of several short cells holds data. One that defines a term has most of its words in one cell.
#[inline(never)]
pub(super) fn is_data_row(doc: &Document, sentence: &Tokens) -> bool {
    let cells = doc.tokens[sentence.clone()].split(|token| &*doc.words[token.word as usize].text == "\t");
    let (count, longest) = cells.fold((0, 0), |(count, longest), cell| (count + 1, cell.len().max(longest)));
    count > 3 && 2 * longest < sentence.len()
}

/// The list items that follow a sentence ending in a colon.
pub fn list_after(doc: &Document, sentence: usize) -> Option<Span> {
    let lead_in = &doc.sentences[sentence];
    if doc.text_at(lead_in.tokens.end - 1) != ":" {
        return None;
    }
    // The list ends at an item that is less deep than its first.
    let Kind::Item(least_depth) = doc.sentences.get(sentence + 1)?.kind else { return None };
    if matches!(lead_in.kind, Kind::Item(own) if own > least_depth) {
        return None;
    }
    let is_in_list = |kind: Kind| matches!(kind, Kind::Item(depth) if depth >= least_depth);
    let items = doc.sentences[sentence + 1..].iter().take(MOST_ITEMS).take_while(|item| is_in_list(item.kind));
    let last = items.last().filter(|last| last.paragraph > lead_in.paragraph)?;
    Some(Span { start: doc.paragraph_span(lead_in.paragraph + 1).start, end: doc.paragraph_span(last.paragraph).end })
}

pub(super) fn give_topics(doc: &Document, found: &mut [Found]) {
    let mut last_defined: Option<(usize, Tokens)> = None;
    for found in found {
        match found.terms.first() {
            Some(term) if found.score >= THRESHOLD => last_defined = Some((found.sentence, term.clone())),
            Some(_) => {}
            None => {
                let defined = last_defined.clone().filter(|(at, _)| found.sentence - at <= TOPIC_REACH);
                let nearest = defined.map(|(_, term)| term).into_iter().chain(heading_above(doc, found.sentence));
                found.topic = nearest.max_by_key(|term| term.start);
            }
        }
    }
}
