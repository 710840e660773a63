//! A definition as the glossary shows it. It is only ever cut and joined from the text's own words.

mod as_read;
mod bounds;
mod citations;
mod clauses;
mod close_cutter;
mod cutter;
mod limits;
mod quotation;
mod ties;

use serde::{Deserialize, Serialize};

use self::citations::without_citations;
pub use self::close_cutter::CloseCutter;
pub use self::cutter::Cutter;
pub(super) use self::quotation::quoted;
use self::ties::points_back;
use super::Lesson;
use super::propose::{Offer, Proposals, Text};
use super::wanted::Wanted;
use crate::analysis::blocks::HeadShape;
use crate::analysis::reading::Marks;
use crate::input::{Corpus, Place};
use crate::methods::definitions::list_after;
use crate::text::span::Span;
use crate::text::{Document, Tag, Tokens};

/// In bytes. A longer formula is a derivation.
const LONGEST_FORMULA: usize = 400;
/// In words: a comma, two words, the formula and the stop.
const LONGEST_LEAD_IN: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub text: String,
    /// Where it came from. `None` if the user wrote it from nothing.
    pub source: Option<Place>,
    /// Whether the user has changed the source's words.
    #[serde(default)]
    pub edited: bool,
}

impl Wording {
    /// A stretch of the text that the user picked.
    pub fn selected(corpus: &Corpus, span: Span) -> Self {
        Self { text: quoted(corpus, span), source: Some(corpus.place(span.start)), edited: false }
    }
}

/// The offer's sentence, or in a row of a table the cell that has the meaning.
fn said_of(text: &Text, offer: &Offer) -> Tokens {
    match text.doc.headword_over(offer.sentence).filter(|headword| headword.term == offer.mention.tokens) {
        Some(headword) => headword.meaning.clone(),
        None => text.doc.sentences[offer.sentence].tokens.clone(),
    }
}

/// These words. A pronoun for the offer's name gives way to that in ［］, the mark of an editor's substitution.
fn with_name_for_pronoun(proposals: &Proposals, offer: &Offer, words: Tokens) -> String {
    let (text, name) = (&proposals.text, &proposals.names[offer.name]);
    let quote = |tokens: Tokens| {
        if tokens.is_empty() { String::new() } else { quoted(text.inputs.corpus, text.doc.span(tokens)) }
    };
    let is_its_own = || text.found_for(name, offer.sentence).is_some_and(|found| found.is_main_term);
    match text.definition_in(offer.sentence).and_then(|definition| definition.pronoun.as_ref()) {
        Some(pronoun) if words.start <= pronoun.start && pronoun.end <= words.end && is_its_own() => {
            format!("{}［{}］{}", quote(words.start..pronoun.start), name.term.term, quote(pronoun.end..words.end))
        }
        _ => quote(words),
    }
}

/// The sentence that the words point back to, if they only give a name to what that describes.
fn description_before(doc: &Document, offer: &Offer, words: &Tokens) -> Option<Span> {
    let (before, name) = (doc.sentences[..offer.sentence].last()?, &offer.mention.tokens);
    let opening = doc.sentences[offer.sentence].tokens.start;
    let open_sentence = (opening..opening + 3).contains(&words.start);
    (open_sentence && !before.kind.is_heading() && points_back(doc, words, name))
        .then(|| doc.span(before.tokens.clone()))
}

/// The next sentence, if the offer's only gives a headword another name: 迎角：又称攻角。翼弦与气流的夹角。
pub(super) fn explanation_after(text: &Text, offer: &Offer) -> Option<Span> {
    let next = offer.sentence + 1;
    let is_in_block = text.blocks.of(offer.sentence).sentences.contains(&next);
    let head = text.blocks.own_head(offer.sentence).filter(|head| head.shape == HeadShape::BeforeColon);
    let has_head =
        head.is_some_and(|head| head.sentence == offer.sentence && head.name.start == offer.mention.tokens.start);
    (is_in_block && has_head && text.only_renames(offer))
        .then(|| text.doc.span(text.doc.sentences[next].tokens.clone()))
}

/// The wording that these words of the offer's sentence make, with what they lean on before and after. The span is of
/// the sentences that it was cut from.
fn written_out(proposals: &Proposals, offer: &Offer, words: Tokens) -> (Wording, Span) {
    let (doc, corpus, at) = (proposals.text.doc, proposals.text.inputs.corpus, offer.sentence);
    let sentence = &doc.sentences[at].tokens;
    let mut span = doc.span(words.start.min(sentence.start)..words.end.max(sentence.end));
    let source = Some(corpus.place(doc.span(sentence.clone()).start));
    let mut text = with_name_for_pronoun(proposals, offer, words.clone());
    if let Some(before) = description_before(doc, offer, &words) {
        span.start = before.start;
        text.insert_str(0, &quoted(corpus, before));
    }
    let is_cut_short = words.end < sentence.end;
    if text.ends_with(['；', ';']) || (is_cut_short && text.ends_with(['，', ','])) {
        text.pop();
        text.push('。');
    } else if is_cut_short && !text.ends_with(['。', '．', '.']) && doc.text_at(sentence.end - 1) == "。" {
        text.push('。');
    }
    let ends_with_sentence = words.end == sentence.end;
    if let Some(next) = explanation_after(&proposals.text, offer).filter(|_| ends_with_sentence) {
        span.end = next.end;
        text.push_str(&quoted(corpus, next));
    } else if ends_with_sentence && let Some(sequel) = list_after(doc, at).or_else(|| formula_after(doc, corpus, at)) {
        for line in quotation::lines(corpus, sequel) {
            text.extend(["\n", &line]);
        }
    }
    (Wording { text: without_citations(text), source, edited: false }, span)
}

/// With the stretch of the text that it was cut from.
#[inline(never)]
pub(super) fn worded(proposals: &Proposals, offer: &Offer) -> (Wording, Span) {
    let (text, inputs) = (&proposals.text, proposals.text.inputs);
    let words =
        if is_marked(text, offer) { inputs.close_cutter.cut(proposals, offer) } else { inputs.cutter.cut(text, offer) };
    written_out(proposals, offer, with_closing_formula(text, offer, words))
}

/// A last clause that only brings in a formula, as in "，记作 $v$。", is kept: the cutters see no more of it than one blank.
fn with_closing_formula(text: &Text, offer: &Offer, words: Tokens) -> Tokens {
    let (doc, end) = (text.doc, said_of(text, offer).end);
    let is_closing = (words.end + 3..=words.end + LONGEST_LEAD_IN).contains(&end)
        && doc.tokens[end - 2].tag == Tag::Opaque
        && doc.span(end - 2..end - 1).of(&doc.text).starts_with('$');
    if is_closing { words.start..end } else { words }
}

/// Whether a reader has said where the wordings of the offer's sentence are.
fn is_marked(text: &Text, offer: &Offer) -> bool {
    text.marks_of(said_of(text, offer)).first().is_some_and(Marks::knows_wordings)
}

/// The offers for the entries that have wordings labelled, each with its entry.
fn labelled_offers<'a>(lesson: &'a Lesson) -> impl Iterator<Item = (&'a Offer, &'a Wanted)> {
    let entries = lesson.entries();
    let offers = lesson.proposals.offers.iter();
    let with_entries = offers.filter_map(move |offer| Some((offer, &lesson.wanted[entries[offer.name]?])));
    with_entries.filter(|(_, wanted)| wanted.has_wordings())
}

/// The formula that a sentence breaks off for.
fn formula_after(doc: &Document, corpus: &Corpus, at: usize) -> Option<Span> {
    let sentence = doc.sentences[at].tokens.clone();
    if matches!(doc.text_at(sentence.end - 1), "。" | "." | "?" | "!" | ";") {
        return None;
    }
    let (end, code) = (doc.span(sentence).end, &corpus.layout.code);
    let next = *code.get(code.partition_point(|span| span.start < end))?;
    let is_next = corpus.text[end as usize..next.start as usize].trim_start().is_empty();
    Some(next).filter(|next| is_next && next.of(&corpus.text).starts_with('$') && next.range().len() < LONGEST_FORMULA)
}
