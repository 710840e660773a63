//! English definitions: which noun phrase does a sentence introduce? The model is fetched only for English text.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Found, LOWEST_THRESHOLD, Reason};
use crate::learn::judge::{Answered, Case, Judge};
use crate::learn::linear::{bucket, templates};
use crate::learn::stored::{Columns, ModelFile};
use crate::learn::{Random, columns, leaning, log_count, parallel_map};
use crate::text::span::Span;
use crate::text::{Context, Tag, Tokens, hash};

const LONGEST_TERM: usize = 5;
/// Only the first few uses of a phrase are weighed, and later ones that open a sentence or follow "called".
const FIRST_USES: usize = 2;
/// Training keeps one negative in this many.
const THINNING: usize = 5;
/// The chance at which F1 is best. It is scored a half.
const EVEN: f32 = 0.21;
/// A later sentence keeps this much of its score, if an earlier one has that share of it.
const REPEATED: f32 = 0.45;
const AS_GOOD: f32 = 0.6;
/// No labelled text has emphasis, so it is a rule: this chance becomes a half.
const EVEN_IF_EMPHASISED: f32 = 0.04;

templates! {
    /// What suggests that a noun phrase is being defined.
    enum PhraseFeature {
        Bias = 0,
        WordBefore = 1,
        SecondBefore = 2,
        TwoBefore = 3,
        ThirdAndSecondBefore = 4,
        WordAfter = 5,
        TwoAfter = 6,
        WordAndShapesAfter = 7,
        WordsAround = 8,
        OpeningAndWordAfter = 9,
        OpeningAndTwoAfter = 10,
        TagPattern = 11,
        Ending = 12,
        FirstWord = 13,
        LastWord = 14,
        TagsAround = 15,
        SentenceOpening = 16,
        FirstAndThirdAfter = 17,
        EarlierUses = 18,
        FourthAndThirdBefore = 19,
        SecondAndThirdAfter = 20,
    }
}

columns! {
    struct PhraseRow {
        wording,
        draft,
        words,
        uses,
        uses_before,
        head_uses,
        head_uses_before,
        least_spread,
        head_spread,
        words_before,
        words_after,
        opens_paragraph,
        noun_before,
        noun_after,
        is_capitalised,
        abbreviation_after,
        first_tag,
        last_tag,
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Model(Judge);

impl ModelFile for Model {
    const FILE: &str = "english.bin";
    const NAME: &str = "English definition model";
    const KIND: u8 = b'E';

    fn columns(&mut self) -> Columns<'_> {
        self.0.columns(PhraseRow::NAMES)
    }
}

/// Without case and plural.
pub fn key(phrase: &str) -> u64 {
    hash(phrase.to_lowercase().trim_end_matches('s').trim_end_matches('e'))
}

fn noun_phrases(context: &Context) -> Vec<(usize, Tokens)> {
    let doc = context.doc;
    let is_content =
        |at: usize| !doc.word(at).stop && !doc.tokens[at].tag.is_break() && doc.tokens[at].tag != Tag::Number;
    let modifies = |at: usize| {
        let is_participle = ["ing", "ed"].iter().any(|ending| doc.text_at(at).ends_with(ending));
        is_content(at)
            && (is_participle
                || !matches!(doc.tokens[at].tag, Tag::Verb | Tag::Adverb | Tag::Preposition | Tag::Particle))
    };
    let mut phrases = Vec::new();
    for (at, sentence) in doc
        .sentences
        .iter()
        .enumerate()
        .filter(|(_, it)| it.tokens.len() > 4 && !it.kind.is_heading() && !doc.is_chinese(it))
    {
        for start in sentence.tokens.clone().filter(|&start| modifies(start)) {
            let joins = |last: usize| modifies(last) || matches!(doc.text_at(last), "of" | "'" | "s");
            let lasts =
                (start..sentence.tokens.end).take(LONGEST_TERM).take_while(|&last| last == start || joins(last - 1));
            phrases.extend(
                lasts
                    .filter(|&last| is_content(last) && doc.tokens[last].tag != Tag::Adverb)
                    .map(|last| (at, start..last + 1)),
            );
        }
    }
    phrases
}

/// The phrases that might be introduced, each with its sentence.
fn cases(context: &Context) -> (Vec<(usize, Tokens)>, Vec<Case<{ PhraseRow::COUNT }>>) {
    let (doc, phrases) = (context.doc, noun_phrases(context));
    let keys: Vec<u64> = phrases.iter().map(|(_, phrase)| key(doc.folded(phrase.clone()))).collect();
    let mut uses: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for ((_, phrase), &key) in phrases.iter().zip(&keys) {
        uses.entry(key).or_default().push(phrase.start);
    }
    let counts = |key: u64, at: usize| {
        uses.get(&key).map_or([0, 0], |uses| [uses.len(), uses.partition_point(|&start| start < at)])
    };
    let case = |((at, phrase), &own): ((usize, Tokens), &u64)| {
        let (all, last) = (&doc.sentences[at].tokens, phrase.end - 1);
        let ([count, earlier], [heads, earlier_heads]) =
            (counts(own, phrase.start), counts(key(doc.text_at(last)), last));
        let is_named =
            phrase.start > 1 && (phrase.start - 2..phrase.start).any(|at| matches!(doc.text_at(at), "called" | "as"));
        if earlier >= FIRST_USES && phrase.start >= all.start + 2 && !is_named {
            return None;
        }
        let bracket = doc.bracket_at(phrase.end, all.end);
        let end = bracket.as_ref().map_or(phrase.end, |inside| inside.end + 1);
        let is_noun = |at: usize| {
            all.contains(&at)
                && !doc.word(at).stop
                && (doc.tokens[at].tag.is_nominal() || doc.tokens[at].tag == Tag::Adjective)
        };
        let row = PhraseRow {
            wording: 0.0,
            draft: 0.0,
            words: phrase.len() as f32,
            uses: log_count(count),
            uses_before: earlier as f32,
            head_uses: log_count(heads),
            head_uses_before: log_count(earlier_heads),
            least_spread: phrase.clone().map(|at| context.usage(at).spread).min().map_or(0.0, f32::from),
            head_spread: f32::from(context.usage(last).spread),
            words_before: (phrase.start - all.start) as f32,
            words_after: (all.end - end) as f32,
            opens_paragraph: f32::from(at == 0 || doc.sentences[at - 1].paragraph != doc.sentences[at].paragraph),
            noun_before: f32::from(is_noun(phrase.start.wrapping_sub(1))),
            noun_after: f32::from(is_noun(phrase.end)),
            is_capitalised: f32::from(last > all.start && doc.is_capitalised(last)),
            abbreviation_after: bracket.map_or(0.0, |inside| inside.len() as f32),
            first_tag: f32::from(doc.tokens[phrase.start].tag as u8),
            last_tag: f32::from(doc.tokens[last].tag as u8),
        };
        let before = |step: usize| context.word(phrase.start.wrapping_sub(step), all);
        let after = |step: usize| context.word(end + step, all);
        let ending =
            &doc.text_at(last)[doc.text_at(last).floor_char_boundary(doc.text_at(last).len().saturating_sub(3))..];
        let (opening, shape) = (bucket(phrase.start - all.start), |step: usize| context.shape(end + step, all));
        let words = vec![
            PhraseFeature::Bias.with([]),
            PhraseFeature::WordBefore.with([before(1)]),
            PhraseFeature::SecondBefore.with([before(2)]),
            PhraseFeature::TwoBefore.with([before(2), before(1)]),
            PhraseFeature::ThirdAndSecondBefore.with([before(3), before(2)]),
            PhraseFeature::WordAfter.with([after(0)]),
            PhraseFeature::TwoAfter.with([after(0), after(1)]),
            PhraseFeature::WordAndShapesAfter.with([after(0), shape(1), shape(2)]),
            PhraseFeature::WordsAround.with([before(1), after(0)]),
            PhraseFeature::OpeningAndWordAfter.with([opening, after(0)]),
            PhraseFeature::OpeningAndTwoAfter.with([opening, after(0), after(1)]),
            PhraseFeature::TagPattern.with([context.pattern(phrase.clone())]),
            PhraseFeature::Ending.with([hash(ending)]),
            PhraseFeature::FirstWord.with([doc.word(phrase.start).hash, u64::from(phrase.len() > 1)]),
            PhraseFeature::LastWord.with([doc.word(last).hash, u64::from(phrase.len() > 1)]),
            PhraseFeature::TagsAround.with([context.tag(phrase.start.wrapping_sub(1), all), context.tag(end, all)]),
            PhraseFeature::SentenceOpening.with([doc.word(all.start).hash, opening]),
            PhraseFeature::EarlierUses.with([before(1), context.tag(end, all), bucket(earlier)]),
            PhraseFeature::FourthAndThirdBefore.with([before(4), before(3)]),
            PhraseFeature::SecondAndThirdAfter.with([after(1), after(2)]),
            PhraseFeature::FirstAndThirdAfter.with([after(0), after(2)]),
        ];
        Some(((at, phrase), Case { row: row.values(), words, is_read: false }))
    };
    phrases.iter().cloned().zip(&keys).filter_map(case).unzip()
}

/// A text, the terms that it introduces, and the number of its book.
pub struct Lesson<'a> {
    pub context: Context<'a>,
    pub terms: Vec<Span>,
    pub book: usize,
}

impl Model {
    /// For each of four books a model that has not seen it, and then one of all.
    pub fn fit(lessons: &[Lesson]) -> Vec<Self> {
        let kept = parallel_map(lessons, |Lesson { context, terms, book }| {
            let ((phrases, cases), mut random) = (cases(context), Random::new(1));
            let answers = phrases.into_iter().map(|(_, phrase)| terms.contains(&context.doc.span(phrase)));
            cases
                .into_iter()
                .zip(answers)
                .filter(|(_, yes)| *yes || random.below(THINNING) == 0)
                .map(|(case, yes)| (case, yes, *book))
                .collect::<Vec<_>>()
        });
        let answered = kept.iter().flatten().map(|(case, yes, fold)| Answered {
            case,
            yes: *yes,
            weight: if *yes { 1.0 } else { THINNING as f32 },
            fold: *fold,
        });
        Judge::fit(&answered.collect::<Vec<_>>()).into_iter().map(Self).collect()
    }

    /// In reading order, with one term each, so a sentence that introduces two is there twice.
    pub fn find(&self, context: &Context) -> Vec<Found> {
        let (doc, (phrases, cases)) = (context.doc, cases(context));
        let score = |((at, phrase), verdict): ((usize, Tokens), crate::learn::judge::Verdict)| {
            let even = if doc.is_emphasised(phrase.clone()) { EVEN_IF_EMPHASISED } else { EVEN };
            (leaning(verdict.chance, even), at, phrase)
        };
        let mut scored: Vec<_> =
            phrases.into_iter().zip(self.0.decide(&cases)).map(score).filter(|it| it.0 >= LOWEST_THRESHOLD).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut found, mut is_taken) = (Vec::new(), vec![false; doc.tokens.len()]);
        for (score, sentence, phrase) in scored {
            if !is_taken[phrase.clone()].contains(&true) {
                is_taken[phrase.clone()].fill(true);
                let reasons = doc.is_emphasised(phrase.clone()).then_some(Reason::Emphasis).into_iter().collect();
                found.push(Found { sentence, score, terms: vec![phrase], topic: None, list: None, reasons });
            }
        }
        found.sort_by_key(|found| found.sentence);
        // A term is introduced once. Later sentences that look alike only go over it again.
        let mut best: FxHashMap<u64, f32> = FxHashMap::default();
        for found in &mut found {
            let earlier = best.entry(key(doc.folded(found.terms[0].clone()))).or_default();
            let is_repeat = *earlier > AS_GOOD * found.score;
            *earlier = earlier.max(found.score);
            found.score *= if is_repeat { REPEATED } else { 1.0 };
        }
        found
    }
}

/// One for each sentence, with the terms that are nearly as sure as its best. A sentence that opens with "It is" or
/// "This X is" goes on with the term that the one before ends on.
pub(crate) fn by_sentence(context: &Context, found: Vec<Found>) -> Vec<(Found, Option<Tokens>)> {
    let doc = context.doc;
    let mut joined = Vec::new();
    for same in found.chunk_by(|a, b| a.sentence == b.sentence) {
        let sure = same.iter().filter(|other| other.score >= same[0].score.min(super::THRESHOLD));
        let best = Found { terms: sure.flat_map(|other| other.terms.clone()).collect(), ..same[0].clone() };
        let (own, next) = (
            &doc.sentences[best.sentence].tokens,
            doc.sentences.get(best.sentence + 1).filter(|next| next.tokens.len() > 5),
        );
        let is_only_named = own.len() < best.terms[0].len() + 9 && own.end < best.terms[0].end + 2;
        let subject = next.filter(|_| is_only_named).and_then(|next| {
            let start = next.tokens.start;
            let verb = (start + 1..start + 3)
                .find(|&at| matches!(doc.text_at(at), "is" | "are" | "refers" | "means" | "describes"))?;
            matches!(doc.text_at(start), "it" | "this" | "they" | "these").then_some(start..verb)
        });
        joined.push((Found { sentence: best.sentence + usize::from(subject.is_some()), ..best }, subject));
    }
    joined.dedup_by_key(|(found, _)| found.sentence);
    joined
}
