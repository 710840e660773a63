//! Turns a sentence into two problems: is it a definition, and which of its phrases, if any, does it define?

use rustc_hash::FxHashMap;

use super::cues::Cue;
use crate::hot::hot;
use crate::learn::linear::{Linear, Problem, bucket, templates};
use crate::text::{Context, Sentence, Tag, Token, Tokens};

const MOST_TOKENS: usize = 9;
const FEATURES_PER_TOKEN: usize = 32;
const MOST_CHARS: usize = 30;
/// How far after a phrase the words that complete a pattern (由…组成) are looked for.
const PATTERN_REACH: usize = 24;
/// Shapes up to this are tags, and the others are words.
const LAST_TAG_SHAPE: u64 = 32;

templates! {
    /// Of a whole sentence. A shape is a common word itself, and the tag of any other.
    enum SentenceFeature {
        Word = 0,
        Length = 1,
        IsItemAndStop = 2,
        FirstWord = 3,
        LastWord = 4,
        ShapeBigram = 5,
        ShapeTrigram = 6,
        Cue = 7,
        CueBigram = 8,
    }
}

templates! {
    /// Of the place where a phrase starts.
    enum StartFeature {
        WordBefore = 10,
        WordAndShapeBefore = 11,
        ShapeBeforeAndFirstTag = 12,
        FirstWord = 13,
        PlaceInSentence = 14,
        PlaceInClause = 15,
        ThreeShapesBefore = 16,
        TagBeforeAndSpread = 17,
        SentenceOpening = 18,
        CharacterBefore = 19,
        CueBefore = 60,
        TwoCuesBefore = 61,
    }
}

templates! {
    /// Of the place where a phrase ends, and of the predicate that follows it.
    enum EndFeature {
        WordAfter = 20,
        TwoWordsAfter = 21,
        ThreeShapesAfter = 22,
        LastWord = 23,
        LastCharacter = 24,
        LastTagAndShapeAfter = 25,
        Bracket = 26,
        BracketAndShapeAfter = 27,
        ClauseLength = 28,
        ClauseLastWord = 29,
        ClauseLastShapes = 30,
        LastWordUsage = 31,
        ClauseEndsAsPhrase = 32,
        TwoShapesAfter = 33,
        LaterWord = 34,
        VerbCue = 62,
        VerbAndNextCue = 63,
        VerbAndClauseEndCue = 64,
        VerbAndComplement = 65,
        Verb = 66,
        VerbAndLaterCue = 69,
    }
}

templates! {
    /// Of a phrase as a whole.
    enum PhraseFeature {
        LengthAndIsTitle = 40,
        Characters = 41,
        TagPattern = 42,
        CountAndNovelty = 43,
        ShapesAround = 44,
        OpeningAndShapeAfter = 45,
        OpeningAndBracket = 46,
        InnerStopWord = 47,
        Spread = 48,
        OpeningAndVerb = 67,
        CueBeforeAndVerb = 68,
    }
}

templates! {
    /// Of a sentence that may define a term without naming it.
    enum UnnamedFeature {
        VerbAfterPronoun = 50,
        FirstShape = 51,
        FirstTwoShapes = 52,
        FirstThreeShapes = 53,
    }
}

pub(super) struct Features<'a> {
    pub context: &'a Context<'a>,
    /// By token: how often the text has this word, and this word with the next, and whether it had them before.
    words: Vec<Seen>,
    pairs: Vec<Seen>,
    /// By word of the document.
    cues: Vec<Cue>,
    /// The hash of 的.
    of: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub count: u32,
    pub before: u32,
}

/// Each number is below `distinct`.
fn tally(numbers: impl Iterator<Item = u32> + Clone, distinct: usize) -> Vec<Seen> {
    let mut counts = vec![0; distinct];
    let mut seen: Vec<Seen> = Vec::new();
    for number in numbers.clone() {
        seen.push(Seen { count: 0, before: counts[number as usize] });
        counts[number as usize] += 1;
    }
    for (seen, number) in seen.iter_mut().zip(numbers) {
        seen.count = counts[number as usize];
    }
    seen
}

/// The feature of one word anywhere in a sentence.
pub(super) fn word_feature(word: u64) -> u32 {
    SentenceFeature::Word.with([word])
}

impl<'a> Features<'a> {
    pub fn new(context: &'a Context) -> Self {
        let tokens = &context.doc.tokens;
        let mut numbers: FxHashMap<(u32, u32), u32> = FxHashMap::default();
        numbers.reserve(tokens.len() / 3);
        let number = |pair: &[Token]| {
            let next = numbers.len() as u32;
            *numbers.entry((pair[0].word, pair[1].word)).or_insert(next)
        };
        let pairs: Vec<u32> = tokens.windows(2).map(hot(number)).collect();
        Self {
            context,
            cues: Cue::of_words(context.doc),
            of: crate::text::hash("的"),
            words: tally(tokens.iter().map(|token| token.word), context.doc.words.len()),
            pairs: tally(pairs.iter().copied(), numbers.len()),
        }
    }

    /// A phrase is taken to be as rare, and as new, as its rarest and newest pair of words.
    pub fn seen(&self, phrase: &Tokens) -> Seen {
        let rarest = |a: Seen, b: &Seen| Seen { count: a.count.min(b.count), before: a.before.min(b.before) };
        self.pairs[phrase.start..phrase.end - 1].iter().fold(self.words[phrase.start], rarest)
    }

    /// [`Cue::None`] outside `all`.
    #[inline]
    pub fn cue(&self, token: usize, all: &Tokens) -> Cue {
        if all.contains(&token) { self.cues[self.context.doc.tokens[token].word as usize] } else { Cue::None }
    }

    /// The class of a cue word, and for any other its shape.
    #[inline]
    fn kind(&self, token: usize, all: &Tokens) -> u64 {
        match self.cue(token, all) {
            Cue::None => self.context.shape(token, all),
            cue => LAST_TAG_SHAPE + cue as u64,
        }
    }

    /// The classes of the cue words among some tokens, as feature values.
    fn cues_among(&self, tokens: Tokens, all: &Tokens) -> impl Iterator<Item = u64> {
        tokens.map(|at| self.cue(at, all)).filter(|&cue| cue != Cue::None).map(|cue| cue as u64)
    }

    /// The first token from `at` on that is no comma or adverb: the verb, if a subject ends at `at`.
    pub fn predicate(&self, at: usize, all: &Tokens) -> usize {
        let doc = self.context.doc;
        let skipped = |at: usize| {
            let filler = doc.tokens[at].tag == Tag::Adverb
                || matches!(doc.text_at(at), "," | "则" | "可以" | "可" | "被" | "主要" | "一般");
            (filler || doc.tokens[at].tag == Tag::Opaque) && self.cue(at, all) == Cue::None && doc.text_at(at) != "不"
        };
        (at..all.end).find(|&at| !skipped(at)).unwrap_or(all.end)
    }

    pub fn sentence(&self, sentence: &Sentence) -> Vec<u32> {
        let (context, all) = (self.context, &sentence.tokens);
        let shapes: Vec<u64> =
            [0, 0].into_iter().chain(all.clone().map(|at| context.shape(at, all))).chain([0]).collect();
        let mut features = Vec::with_capacity(4 * shapes.len());
        features.extend([
            SentenceFeature::Length.with([bucket(all.len() / 2)]),
            SentenceFeature::IsItemAndStop.with([sentence.kind.is_item().into(), context.shape(all.end - 1, all)]),
            SentenceFeature::FirstWord.with([context.word(all.start, all)]),
            SentenceFeature::LastWord.with([context.word(all.end.wrapping_sub(2), all)]),
        ]);
        features.extend(
            all.clone().filter(|&at| context.usage(at).spread > 12).map(|at| word_feature(context.word(at, all))),
        );
        features.extend(shapes.windows(2).map(|pair| SentenceFeature::ShapeBigram.with([pair[0], pair[1]])));
        features
            .extend(shapes.windows(3).map(|three| SentenceFeature::ShapeTrigram.with([three[0], three[1], three[2]])));
        let classes: Vec<u64> = self.cues_among(all.clone(), all).collect();
        features.extend(classes.iter().map(|&class| SentenceFeature::Cue.with([class])));
        features.extend(classes.windows(2).map(|pair| SentenceFeature::CueBigram.with([pair[0], pair[1]])));
        features.sort_unstable();
        features.dedup();
        features
    }

    /// The token after a phrase that ends at `end`, past its closing quote and brackets, and what those held:
    /// 1 for a quote, 2 for a foreign gloss, 4 for another remark.
    #[inline]
    pub fn after(&self, end: usize, all: &Tokens) -> (usize, u64) {
        let doc = self.context.doc;
        let quoted = end < all.end && matches!(doc.text_at(end), "”" | "\"");
        let end = end + usize::from(quoted);
        match doc.bracket_at(end, all.end) {
            Some(inside) if inside.clone().any(|at| doc.tokens[at].tag == Tag::Foreign) => {
                (inside.end + 1, u64::from(quoted) | 2)
            }
            Some(inside) => (inside.end + 1, u64::from(quoted) | 4),
            None => (end, u64::from(quoted)),
        }
    }

    /// The token after the 它 or 该方法 that opens a sentence, if one does.
    pub fn pronoun_subject(&self, all: &Tokens) -> Option<usize> {
        match self.context.doc.text_at(all.start) {
            "它" | "它们" | "其" => Some(all.start + 1),
            "该" | "这种" | "这类" | "这个" | "此" => Some(all.start + 2),
            _ => None,
        }
        .filter(|&end| end < all.end)
    }

    /// The token before a phrase, past its opening quote.
    #[inline]
    fn before(&self, start: usize, all: &Tokens) -> usize {
        let quoted = start > all.start && matches!(self.context.doc.text_at(start - 1), "“" | "\"");
        start.wrapping_sub(1 + usize::from(quoted))
    }

    /// 0 at the start of the sentence, 1 at that of a clause, 2 elsewhere.
    pub fn opening(&self, start: usize, all: &Tokens) -> u64 {
        let start = self.before(start, all).wrapping_add(1);
        if start == all.start { 0 } else { 2 - u64::from(self.context.opens_clause(start, all)) }
    }

    fn start_bag(&self, start: usize, all: &Tokens) -> [u32; 12] {
        let (context, before) = (self.context, self.before(start, all));
        let (word, shape) = (|at| context.word(at, all), |at| context.shape(at, all));
        let clause = (all.start..=start).rfind(|&at| context.opens_clause(at, all)).unwrap_or(all.start);
        [
            StartFeature::WordBefore.with([word(before)]),
            StartFeature::WordAndShapeBefore.with([word(before), shape(before.wrapping_sub(1))]),
            StartFeature::ShapeBeforeAndFirstTag.with([shape(before), context.tag(start, all)]),
            StartFeature::FirstWord.with([word(start)]),
            StartFeature::CueBefore.with([self.kind(before, all)]),
            StartFeature::TwoCuesBefore.with([self.kind(before, all), self.kind(before.wrapping_sub(1), all)]),
            StartFeature::PlaceInSentence.with([bucket(start - all.start), self.opening(start, all)]),
            StartFeature::PlaceInClause.with([shape(clause), bucket(start - clause).min(3), shape(before)]),
            StartFeature::ThreeShapesBefore.with([
                shape(before),
                shape(before.wrapping_sub(1)),
                shape(before.wrapping_sub(2)),
            ]),
            StartFeature::TagBeforeAndSpread
                .with([context.tag(before, all), u64::from(context.usage(start).spread / 4)]),
            StartFeature::SentenceOpening.with([
                shape(all.start),
                self.opening(start, all),
                u64::from(clause == all.start),
            ]),
            StartFeature::CharacterBefore.with([if all.contains(&before) { context.last_char(before) } else { 0 }]),
        ]
    }

    fn end_bag(&self, end: usize, all: &Tokens) -> Vec<u32> {
        let (context, (next, skipped), last) = (self.context, self.after(end, all), end - 1);
        let (word, shape) = (|at| context.word(at, all), |at| context.shape(at, all));
        let (verb, kind) = (self.predicate(next, all), |at| self.kind(at, all));
        let clause_end =
            (verb + 1..all.end).find(|&at| matches!(context.doc.text_at(at), "," | ";" | "。")).unwrap_or(all.end);
        let usage = context.usage(last);
        let mut bag = Vec::with_capacity(32);
        bag.extend([
            EndFeature::WordAfter.with([word(next)]),
            EndFeature::TwoWordsAfter.with([word(next), word(next + 1)]),
            EndFeature::ThreeShapesAfter.with([shape(next), shape(next + 1), shape(next + 2)]),
            EndFeature::LastWord.with([word(last)]),
            EndFeature::LastCharacter.with([context.last_char(last)]),
            EndFeature::LastTagAndShapeAfter.with([context.tag(last, all), shape(next)]),
            EndFeature::Bracket.with([skipped]),
            EndFeature::BracketAndShapeAfter.with([skipped, shape(next)]),
            EndFeature::ClauseLength.with([shape(next), bucket(clause_end.saturating_sub(next))]),
            EndFeature::ClauseLastWord.with([shape(next), word(clause_end - 1)]),
            EndFeature::ClauseLastShapes.with([shape(next), shape(clause_end - 1), shape(clause_end.wrapping_sub(2))]),
            EndFeature::LastWordUsage.with([u64::from(usage.closes), u64::from(usage.spread / 4)]),
            EndFeature::ClauseEndsAsPhrase.with([
                shape(next),
                u64::from(clause_end > next + 1 && context.last_char(clause_end - 1) == context.last_char(last)),
            ]),
            EndFeature::TwoShapesAfter.with([shape(next), shape(next + 1)]),
            EndFeature::VerbCue.with([kind(verb)]),
            EndFeature::VerbAndNextCue.with([kind(verb), kind(verb + 1)]),
            EndFeature::VerbAndClauseEndCue.with([kind(verb), kind(clause_end - 1)]),
            EndFeature::VerbAndComplement.with([
                kind(verb),
                bucket(clause_end.saturating_sub(verb) / 2),
                u64::from(word(clause_end.wrapping_sub(2)) == self.of),
            ]),
            EndFeature::Verb.with([word(verb)]),
        ]);
        if next < all.end && !context.doc.tokens[next].tag.is_nominal() && context.doc.text_at(next) != "的" {
            let later =
                (next + 1..clause_end.min(next + PATTERN_REACH)).map(shape).filter(|&shape| shape > LAST_TAG_SHAPE);
            bag.extend(later.map(|later| EndFeature::LaterWord.with([shape(next), later])));
            let classes = self.cues_among(verb + 1..clause_end.min(next + PATTERN_REACH), all);
            bag.extend(classes.map(|class| EndFeature::VerbAndLaterCue.with([kind(verb), class])));
        }
        bag
    }

    fn phrase_bag(&self, phrase: &Tokens, all: &Tokens) -> [u32; 11] {
        let (context, seen, (next, skipped)) = (self.context, self.seen(phrase), self.after(phrase.end, all));
        let (opening, title) = (self.opening(phrase.start, all), u64::from(context.is_title(phrase.clone())));
        let verb = self.kind(self.predicate(next, all), all);
        let (before, next) = (context.shape(self.before(phrase.start, all), all), context.shape(next, all));
        let (length, new) = (phrase.len() as u64, u64::from(seen.before.min(2)));
        let inner_stop = phrase.clone().find(|&at| context.doc.word(at).stop).map_or(0, |at| context.word(at, all));
        [
            PhraseFeature::LengthAndIsTitle.with([length, title]),
            PhraseFeature::Characters.with([context.chars(phrase.clone()).min(12) as u64]),
            PhraseFeature::TagPattern.with([context.pattern(phrase.clone())]),
            PhraseFeature::CountAndNovelty.with([bucket(seen.count as usize), new, length.min(3)]),
            PhraseFeature::ShapesAround.with([before, next]),
            PhraseFeature::OpeningAndShapeAfter.with([opening, next, new]),
            PhraseFeature::OpeningAndBracket.with([opening, skipped, title]),
            PhraseFeature::InnerStopWord.with([inner_stop]),
            PhraseFeature::OpeningAndVerb.with([opening, verb]),
            PhraseFeature::CueBeforeAndVerb.with([self.kind(self.before(phrase.start, all), all), verb, skipped & 2]),
            PhraseFeature::Spread
                .with([if length == 1 { u64::from(context.usage(phrase.start).spread / 2) } else { 99 }, title]),
        ]
    }

    /// The options are the phrases given, and then one more: the term is not in this sentence. With a model and a
    /// least score, a phrase is left out unless its sentence and the words at its two ends give it that much.
    pub fn phrases(
        &self,
        sentence: &Sentence,
        sentence_features: &[u32],
        sieve: Option<(&Linear, f32)>,
    ) -> (Problem, Vec<Tokens>) {
        let (context, doc, all) = (self.context, self.context.doc, &sentence.tokens);
        let (mut problem, mut phrases) = (Problem::with_capacity(FEATURES_PER_TOKEN * all.len()), Vec::new());
        let bag = |problem: &mut Problem, features: &[u32]| {
            (problem.bag(features.iter().copied()), sieve.map_or(0.0, |(model, _)| model.sum(features)))
        };
        let (shared, shared_score) = bag(&mut problem, sentence_features);
        let least = sieve.map_or(f32::MIN, |(_, least)| least) - shared_score;
        let edge = |at: usize| {
            let word = doc.word(at);
            !(doc.tokens[at].tag.is_break() || (word.stop && (word.chars > 1 || word.is_one_of("的了是"))))
        };
        // Many terms end in a character that is a function word elsewhere: 升阻比, 内能.
        let closes = |at: usize| edge(at) && (!doc.word(at).stop || doc.word(at).is_one_of("比能会地向对"));
        let pronoun = |at: usize| doc.word(at).stop && doc.tokens[at].tag == Tag::Pronoun;
        let ends: Vec<Option<(u32, f32)>> =
            all.clone().map(|at| closes(at).then(|| bag(&mut problem, &self.end_bag(at + 1, all)))).collect();
        for start in all.clone().filter(|&at| (edge(at) && !pronoun(at)) || matches!(doc.text_at(at), "基于" | "其他"))
        {
            let (opening, opening_score) = bag(&mut problem, &self.start_bag(start, all));
            for last in start..all.end.min(start + MOST_TOKENS) {
                let phrase = start..last + 1;
                let joins = matches!(doc.text_at(last), "-" | "/" | "·");
                if (doc.tokens[last].tag.is_break() && !joins)
                    || doc.text_at(last) == "是"
                    || (self.cue(last, all).is_link() && doc.word(last).stop)
                    || context.chars(phrase.clone()) > MOST_CHARS
                {
                    break;
                }
                let symbol =
                    doc.tokens[last].tag == Tag::Number || (doc.word(last).chars == 1 && !doc.word(last).chinese);
                let end = ends[last - all.start].filter(|(_, closing_score)| opening_score + closing_score >= least);
                if let Some((closing, _)) = end.filter(|_| !symbol || phrase.len() > 1) {
                    let own = problem.bag(self.phrase_bag(&phrase, all));
                    problem.options.push([shared, opening, closing, own]);
                    phrases.push(phrase);
                }
            }
        }
        let [first, second, third] = [0, 1, 2].map(|step| context.shape(all.start + step, all));
        let unnamed = problem.bag([
            UnnamedFeature::VerbAfterPronoun
                .with([self.pronoun_subject(all).map_or(0, |end| self.kind(self.predicate(end, all), all))]),
            UnnamedFeature::FirstShape.with([first]),
            UnnamedFeature::FirstTwoShapes.with([first, second]),
            UnnamedFeature::FirstThreeShapes.with([first, second, third]),
        ]);
        // What follows a pronoun says as much as it would after the term.
        let predicate = self.pronoun_subject(all).map_or(Problem::EMPTY, |end| problem.bag(self.end_bag(end, all)));
        problem.options.push([shared, unnamed, predicate, Problem::EMPTY]);
        (problem, phrases)
    }
}
