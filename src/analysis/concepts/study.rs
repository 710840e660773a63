//! All that is known of a text's names, gathered for the judges.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::attribution::Attributed;
use crate::analysis::reading::{Marks, Reading};
use crate::analysis::{Findings, Settings};
use crate::hot::hot;
use crate::methods::definitions::cues::Cue;
use crate::methods::terms::{Ranking, Term};
use crate::text::span::Span;
use crate::text::{Context, Document, Key, Lexicon, Tokens, is_han};

/// A longer text is judged in parts of about so many tokens, since a chapter teaches what a book takes as known.
const PART_TOKENS: usize = 2000;
/// A term that the ranker gives less is weighed only if something else speaks for it.
const LEAST_SCORE: f32 = 0.03;
/// The draft of a long text judges a name in the first so many parts that have it, and in those that set it apart.
const FIRST_STAYS: usize = 2;

#[derive(Clone)]
pub(super) struct Use {
    pub folded: Span,
    pub tokens: Tokens,
    pub sentence: usize,
    /// The best score of a longer name that holds this use.
    pub covered: f32,
    /// Whether an earlier stage took it for the term of a definition, or for a name.
    is_marked: bool,
}

pub(super) struct Name {
    pub term: Term,
    /// In the ranked list. `None` if only the reader proposes it.
    pub rank: Option<usize>,
    /// In order, none overlapping.
    pub uses: Vec<Use>,
    /// Whether the judges look at it. The others only wait under "More terms".
    pub is_weighed: bool,
    /// Its gloss.
    pub english: Option<Key>,
    /// A bit for each of its characters. Names that share no bit share no character.
    pub letters: u64,
}

impl Name {
    pub fn text(&self) -> &str {
        self.term.keys[0].as_str()
    }

    pub fn is_chinese(&self) -> bool {
        self.text().contains(is_han)
    }
}

/// The uses of one name in one part of the text.
pub(super) struct Stay {
    pub name: usize,
    pub part: usize,
    pub uses: Range<usize>,
    /// From 1, among the weighed names of its part.
    pub rank: usize,
}

pub struct Study<'a> {
    pub(super) context: Context<'a>,
    /// By word: its class as a cue of definitions.
    classes: Vec<Cue>,
    pub(super) definitions: &'a [Attributed],
    definitions_by_sentence: Vec<Option<&'a Attributed>>,

    pub(super) settings: &'a Settings,
    pub(super) reading: Option<&'a Reading>,
    pub(super) names: Vec<Name>,
    order: Vec<(u32, u32)>,
    pub(super) known: FxHashSet<Key>,
    pub(super) cut_off: usize,
    pub(super) stays: Vec<Stay>,
    /// The sentences of each part.
    pub(super) parts: Vec<Range<usize>>,
}

/// Parts of like size, which start at headings where they can.
fn parts(doc: &Document) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    for (at, sentence) in doc.sentences.iter().enumerate() {
        let length = sentence.tokens.start - doc.sentences[starts[starts.len() - 1]].tokens.start;
        let enough = if sentence.kind.is_heading() { PART_TOKENS * 3 / 4 } else { PART_TOKENS * 3 / 2 };
        if length > enough && doc.tokens.len() - sentence.tokens.start > PART_TOKENS / 2 {
            starts.push(at);
        }
    }
    starts.push(doc.sentences.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// By name, and then by part. A book uses its common terms in every part, and teaches each in few: `is_skimmed`
/// leaves out the parts where nothing suggests that it does.
fn stays(doc: &Document, names: &[Name], parts: &[Range<usize>], is_skimmed: bool) -> Vec<Stay> {
    let is_set_apart = |place: &Use| {
        place.is_marked || doc.is_emphasised(place.tokens.clone()) || doc.sentences[place.sentence].kind.is_heading()
    };
    let (mut stays, mut ranks) = (Vec::new(), vec![0; parts.len()]);
    for (name, Name { uses, .. }) in names.iter().enumerate().filter(|(_, name)| name.is_weighed) {
        let (mut start, mut earlier) = (0, 0);
        while let Some(first) = uses.get(start) {
            let part = parts.partition_point(|part| part.end <= first.sentence);
            let end = start + uses[start..].iter().take_while(|place| place.sentence < parts[part].end).count();
            ranks[part] += 1;
            if !is_skimmed || earlier < FIRST_STAYS || uses[start..end].iter().any(is_set_apart) {
                stays.push(Stay { name, part, uses: start..end, rank: ranks[part] });
            }
            (start, earlier) = (end, earlier + 1);
        }
    }
    stays
}

/// The names that the reader proposes and the ranked list lacks.
fn proposed(doc: &Document, ranking: &Ranking, settings: &Settings, proposals: &[Span]) -> Vec<Term> {
    let mut seen: FxHashSet<Key> = ranking.terms.iter().flat_map(|term| term.keys.clone()).collect();
    let stopped: Vec<Key> = settings.stop_words.iter().map(|word| Key::of(word)).collect();
    let term = |&folded: &Span| {
        let (term, tokens) = (doc.spelling_at(folded), doc.tokens_at(folded));
        let key = Key::of(&term);
        let is_stopped = stopped.iter().any(|word| key.as_str().contains(word.as_str()));
        let is_plain = tokens.clone().all(|at| {
            !doc.tokens[at].tag.is_break()
                || "-/·'".contains(doc.text_at(at))
                || doc.tokens[at].tag == crate::text::Tag::Number
        });
        let is_one =
            doc.sentence_of(tokens.start) == doc.sentence_of(tokens.end - 1) && term.contains(char::is_alphabetic);
        (is_plain && is_one && !is_stopped && seen.insert(key.clone())).then(|| Term {
            term,
            score: 0.0,
            variants: Vec::new(),
            keys: vec![key],
            gloss: None,
            count: 1,
        })
    };
    proposals.iter().filter_map(term).collect()
}

impl<'a> Study<'a> {
    pub fn new(
        findings: &'a Findings,
        ranking: &Ranking,
        settings: &'a Settings,

        lexicon: &'a Lexicon,
        reading: Option<&'a Reading>,
    ) -> Self {
        let doc = &findings.doc;
        let proposals = reading.map(Reading::names).unwrap_or_default();
        let ranked = ranking.terms.iter().cloned().zip((0..).map(Some));
        let unranked = proposed(doc, ranking, settings, &proposals).into_iter().map(|term| (term, None));
        let terms: Vec<(Term, Option<usize>)> = ranked.chain(unranked).collect();
        let mut marked: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        let defined = findings.definitions.iter().flat_map(|definition| &definition.found.terms);
        let set_apart = defined.chain(doc.headwords.iter().map(|headword| &headword.term));
        for folded in set_apart.map(|tokens| doc.folded_span(tokens.clone())).chain(proposals) {
            marked.entry(doc.folded_at(folded)).or_default().push(folded);
        }
        let mut places =
            doc.find_folded(&terms.iter().flat_map(|(term, _)| &term.keys).collect::<Vec<_>>()).into_iter();
        let is_in_sentence = |place: &Use| place.tokens.end <= doc.sentences[place.sentence].tokens.end;
        let name = |(term, rank): (Term, Option<usize>)| {
            let mut marked: Vec<Span> =
                term.keys.iter().filter_map(|key| marked.get(key.as_str())).flatten().copied().collect();
            marked.sort_unstable();
            let is_weighed = term.score >= LEAST_SCORE || !marked.is_empty();
            let place = |folded: Span| {
                let tokens = doc.tokens_at(folded);
                Use {
                    folded,
                    sentence: doc.sentence_of(tokens.start),
                    tokens,
                    covered: 0.0,
                    is_marked: marked.binary_search(&folded).is_ok(),
                }
            };
            let found = Span::outermost(
                places.by_ref().take(term.keys.len()).flatten().chain(marked.iter().copied()).collect(),
            );
            Name {
                english: term.gloss.as_deref().map(Key::of),
                letters: term.keys[0].as_str().chars().fold(0, |letters, c| letters | 1 << (c as u32 % 61)),
                term,
                rank,
                uses: found.into_iter().map(place).filter(is_in_sentence).collect(),
                is_weighed,
            }
        };
        let mut names: Vec<Name> = terms.into_iter().map(hot(name)).collect();
        let order = in_text_order(&names);
        cover(&mut names, &order);
        let parts = parts(doc);
        let stays = stays(doc, &names, &parts, doc.is_long() && reading.is_none());
        let (context, definitions) = (Context::new(doc, lexicon), findings.definitions.as_slice());
        let mut definitions_by_sentence = vec![None; doc.sentences.len()];
        for definition in definitions {
            definitions_by_sentence[definition.found.sentence] = Some(definition);
        }
        Self {
            context,
            classes: Cue::of_words(doc),
            definitions,
            definitions_by_sentence,

            settings,
            reading,
            names,
            order,
            known: settings.known_terms.iter().map(|term| Key::of(term)).collect(),
            cut_off: ranking.cut_off,
            stays,
            parts,
        }
    }

    pub fn is_read(&self) -> bool {
        self.reading.is_some()
    }

    #[inline]
    pub(super) fn doc(&self) -> &'a Document {
        self.context.doc
    }

    /// The uses of the weighed names that are `wanted`, each with its name, in order and outer ones first.
    pub(super) fn uses_in_order(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = (&Use, usize)> {
        let own = self.order.iter().filter(move |(name, _)| wanted(*name as usize));
        own.map(|&(name, at)| (&self.names[name as usize].uses[at as usize], name as usize))
    }

    #[inline]
    pub(super) fn cue_class(&self, token: usize) -> Cue {
        self.classes[self.doc().tokens[token].word as usize]
    }

    pub(super) fn uses(&self, stay: &Stay) -> &[Use] {
        &self.names[stay.name].uses[stay.uses.clone()]
    }

    /// Empty if the reader has not been there.
    #[inline]
    pub(super) fn marks(&self, folded: Span) -> &'a [Marks] {
        self.reading.map_or(&[], |reading| reading.of(folded))
    }

    pub(super) fn definition_in(&self, sentence: usize) -> Option<&'a Attributed> {
        *self.definitions_by_sentence.get(sentence)?
    }
}

/// The uses of the weighed names, each as its name's place and its own, outer ones first.
fn in_text_order(names: &[Name]) -> Vec<(u32, u32)> {
    let mut all: Vec<(u64, u32, u32)> = Vec::new();
    for (name, Name { uses, .. }) in (0..).zip(names).filter(|(_, name)| name.is_weighed) {
        all.extend((0..).zip(uses).map(|(at, place)| (place.folded.outer_first(), name, at)));
    }
    all.sort_unstable();
    all.into_iter().map(|(_, name, at)| (name, at)).collect()
}

fn cover(names: &mut [Name], order: &[(u32, u32)]) {
    let mut open: Vec<(Span, f32)> = Vec::new();
    for &(name, at) in order {
        let Name { uses, term, .. } = &mut names[name as usize];
        let place = &mut uses[at as usize];
        open.retain(|(other, _)| other.end > place.folded.start);
        let holding = open.iter().filter(|(other, _)| other.contains(place.folded));
        place.covered = holding.map(|(_, score)| *score).fold(0.0, f32::max);
        open.push((place.folded, term.score));
    }
}
