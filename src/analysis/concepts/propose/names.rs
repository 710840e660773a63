//! The names that may be terms, and where the text mentions each: the ranked terms, the leads, and the reader's finds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::leads::Lead;
use super::text::Text;
use crate::analysis::reading::{Reading, as_name};
use crate::hot::hot;
use crate::methods::terms::{self, Term};
use crate::text::span::Span;
use crate::text::{Key, Tokens, is_han};

/// A term that the ranker gives less is judged only if something else speaks for it.
const LEAST_SCORE: f32 = 0.03;

#[derive(Clone)]
pub struct Mention {
    pub folded: Span,
    /// Those that it overlaps.
    pub tokens: Tokens,
    pub sentence: usize,
    /// Whether a lead, the definition model or the reader took these very words for a name.
    pub is_marked: bool,
    /// A bit for each [`Lead`] that sets it apart.
    leads: u8,
    pub inside: Nesting,
}

impl Mention {
    pub fn has(&self, lead: Lead) -> bool {
        self.leads & 1 << lead as u8 != 0
    }

    pub fn is_lead(&self) -> bool {
        self.leads != 0
    }
}

/// What speaks for the longer names that hold a mention.
#[derive(Clone, Copy, Default)]
pub struct Nesting {
    /// The best score that the term ranker gives one.
    pub ranked: f32,
    /// The best chance that the reader gives one.
    pub read: f32,
    pub is_lead: bool,
}

pub struct Name {
    pub term: Term,
    /// In the ranked list, if it is there.
    pub rank: Option<usize>,
    /// In order, none overlapping.
    pub mentions: Vec<Mention>,
    /// Whether the judges look at it. The others only wait under "More terms".
    pub is_judged: bool,
    /// The key of its gloss.
    pub english: Option<Key>,
}

impl Name {
    /// Folded.
    pub fn text(&self) -> &str {
        self.term.keys[0].as_str()
    }

    pub fn is_chinese(&self) -> bool {
        self.text().contains(is_han)
    }

    pub fn is_spelled(&self, folded: &str) -> bool {
        self.term.keys.iter().any(|key| key.as_str() == folded)
    }
}

/// A place that something has taken for a name, with the bits of its leads.
type Marked = (Span, u8);

/// The terms at these places that the ranked list lacks.
fn unranked(text: &Text, places: impl Iterator<Item = Span>) -> Vec<Term> {
    let (doc, inputs) = (text.doc, text.inputs);
    let mut seen: FxHashSet<&str> = inputs.ranking.terms.iter().flat_map(|term| &term.keys).map(Key::as_str).collect();
    let stopped: Vec<Key> = inputs.settings.stop_words.iter().map(|word| Key::of(word)).collect();
    let mut terms = Vec::new();
    for folded in places {
        let (name, tokens) = (doc.folded_at(folded), doc.tokens_at(folded));
        let is_plain = tokens.clone().all(|at| !doc.tokens[at].tag.is_break() || "-/·'".contains(doc.text_at(at)));
        let is_in_one_sentence = doc.sentence_of(tokens.start) == doc.sentence_of(tokens.end - 1);
        let is_stopped = stopped.iter().any(|word| name.contains(word.as_str()));
        if is_plain && is_in_one_sentence && !is_stopped && name.contains(char::is_alphabetic) && seen.insert(name) {
            let term = doc.spelling_at(folded);
            terms.push(Term {
                keys: vec![Key::of(&term)],
                term,
                score: 0.0,
                variants: Vec::new(),
                gloss: None,
                count: 1,
            });
        }
    }
    terms
}

/// `found` are the places where the text spells it, and `marked` those of them that were taken for a name.
#[inline(never)]
fn mentions(text: &Text, mut found: Vec<Span>, mut marked: Vec<Marked>) -> Vec<Mention> {
    let doc = text.doc;
    marked.sort_unstable();
    found.extend(marked.iter().map(|&(folded, _)| folded));
    let mut mentions = Vec::with_capacity(found.len());
    for folded in Span::outermost(found) {
        let tokens = doc.tokens_at(folded);
        let sentence = doc.sentence_of(tokens.start);
        let marks = marked[marked.partition_point(|mark| mark.0 < folded)..].iter().take_while(|mark| mark.0 == folded);
        let (is_marked, leads) = marks.fold((false, 0), |(_, leads), mark| (true, leads | mark.1));
        if tokens.end <= doc.sentences[sentence].tokens.end {
            mentions.push(Mention { folded, tokens, sentence, is_marked, leads, inside: Nesting::default() });
        }
    }
    mentions
}

/// The English after a mention that is surely a whole name. The term ranker gives English only to likely terms.
fn gloss(text: &Text, mentions: &[Mention]) -> Option<String> {
    let is_whole = |mention: &&Mention| mention.is_lead() || as_name(text.marks(mention.folded)) > 0.5;
    mentions.iter().filter(is_whole).find_map(|mention| terms::gloss_after(text.doc, mention.tokens.clone()))
}

pub fn gather(text: &Text) -> Vec<Name> {
    let (doc, inputs) = (text.doc, text.inputs);
    let mut proposed: Vec<Marked> =
        text.leads.iter().map(|(name, lead)| (doc.folded_span(name.clone()), 1 << *lead as u8)).collect();
    proposed.extend(inputs.reading.map(Reading::names).unwrap_or_default().into_iter().map(|folded| (folded, 0)));
    let is_learned = inputs.settings.term_method == terms::Method::Learned;
    let others = if is_learned { unranked(text, proposed.iter().map(|&(folded, _)| folded)) } else { Vec::new() };

    let defined = inputs.definitions.iter().flat_map(|definition| &definition.found.terms);
    let found_before = defined.chain(doc.headwords.iter().map(|headword| &headword.term));
    let mut marked: FxHashMap<&str, Vec<Marked>> = FxHashMap::default();
    for mark in found_before.map(|tokens| (doc.folded_span(tokens.clone()), 0)).chain(proposed) {
        marked.entry(doc.folded_at(mark.0)).or_default().push(mark);
    }

    let is_judged =
        |term: &Term| term.score >= LEAST_SCORE || term.keys.iter().any(|it| marked.contains_key(it.as_str()));
    let ranked =
        inputs.ranking.terms.iter().enumerate().filter(|(rank, term)| *rank < inputs.ranks_kept || is_judged(term));
    let ranked = ranked.map(|(rank, term)| (Some(rank), term.clone()));
    let terms: Vec<(Option<usize>, Term)> = ranked.chain(others.into_iter().map(|term| (None, term))).collect();

    let mut places = doc.find_folded(&terms.iter().flat_map(|(_, term)| &term.keys).collect::<Vec<_>>()).into_iter();
    let name = |(rank, mut term): (Option<usize>, Term)| {
        let own: Vec<Marked> = term.keys.iter().filter_map(|key| marked.get(key.as_str())).flatten().copied().collect();
        let is_judged = is_judged(&term);
        let mentions = mentions(text, places.by_ref().take(term.keys.len()).flatten().collect(), own);
        if is_judged && term.gloss.is_none() {
            term.gloss = gloss(text, &mentions);
        }
        Name { english: term.gloss.as_deref().map(Key::of), term, rank, mentions, is_judged }
    };
    terms.into_iter().map(hot(name)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MentionId {
    pub name: u32,
    mention: u32,
}

impl MentionId {
    pub fn among(self, names: &[Name]) -> &Mention {
        &names[self.name as usize].mentions[self.mention as usize]
    }
}

/// The mentions of the judged names, outer ones first.
pub fn in_text_order(names: &[Name]) -> Vec<MentionId> {
    let mut all: Vec<(u64, MentionId)> = Vec::new();
    for (name, Name { mentions, .. }) in (0..).zip(names).filter(|(_, name)| name.is_judged) {
        all.extend((0..).zip(mentions).map(|(mention, it)| (it.folded.outer_first(), MentionId { name, mention })));
    }
    all.sort_unstable();
    all.into_iter().map(|(_, id)| id).collect()
}

pub fn note_nesting(text: &Text, names: &mut [Name], in_text_order: &[MentionId]) {
    let mut open: Vec<(Span, Nesting)> = Vec::new();
    for id in in_text_order {
        let Name { mentions, term, .. } = &mut names[id.name as usize];
        let mention = &mut mentions[id.mention as usize];
        open.retain(|(other, _)| other.end > mention.folded.start);
        for (_, holder) in open.iter().filter(|(other, _)| other.contains(mention.folded)) {
            mention.inside.ranked = mention.inside.ranked.max(holder.ranked);
            mention.inside.read = mention.inside.read.max(holder.read);
            mention.inside.is_lead |= holder.is_lead;
        }
        let read = as_name(text.marks(mention.folded));
        open.push((mention.folded, Nesting { ranked: term.score, read, is_lead: mention.is_lead() }));
    }
}
