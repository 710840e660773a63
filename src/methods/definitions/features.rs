//! Turns a sentence into two problems: is it a definition, and which of its phrases, if any, does it define?

use rustc_hash::FxHashMap;

use super::cues;
use crate::hot::hot;
use crate::learn::linear::{Linear, Problem, bucket, feature};
use crate::text::{Context, Sentence, Tag, Token, Tokens};

const MOST_TOKENS: usize = 9;
const FEATURES_PER_TOKEN: usize = 32;
const MOST_CHARS: usize = 30;
/// How far after a phrase the words that complete a pattern (由…组成) are looked for.
const PATTERN_REACH: usize = 24;

pub(super) struct Features<'a> {
    pub context: &'a Context<'a>,
    /// By token: how often the text has this word, and this word with the next, and whether it had them before.
    words: Vec<Seen>,
    pairs: Vec<Seen>,
    /// By word of the document.
    classes: Vec<u8>,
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
    feature(0, [word])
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
            classes: cues::classes(context.doc),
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

    /// The class of the cue word at `token`; 0 if it is none, or is outside `all`.
    #[inline]
    pub fn class(&self, token: usize, all: &Tokens) -> u64 {
        if all.contains(&token) { self.classes[self.context.doc.tokens[token].word as usize].into() } else { 0 }
    }

    /// The class of a cue word, and for any other its shape. Tags are shapes up to 32.
    #[inline]
    fn kind(&self, token: usize, all: &Tokens) -> u64 {
        Some(self.class(token, all))
            .filter(|&class| class > 0)
            .map_or(self.context.shape(token, all), |class| 32 + class)
    }

    /// The first token from `at` on that is no comma or adverb: the verb, if a subject ends at `at`.
    pub fn predicate(&self, at: usize, all: &Tokens) -> usize {
        let doc = self.context.doc;
        let skipped = |at: usize| {
            let filler = doc.tokens[at].tag == Tag::Adverb
                || matches!(doc.text_at(at), "," | "则" | "可以" | "可" | "被" | "主要" | "一般");
            (filler || doc.tokens[at].tag == Tag::Opaque) && self.class(at, all) == 0 && doc.text_at(at) != "不"
        };
        (at..all.end).find(|&at| !skipped(at)).unwrap_or(all.end)
    }

    pub fn sentence(&self, sentence: &Sentence) -> Vec<u32> {
        let (context, all) = (self.context, &sentence.tokens);
        let shapes: Vec<u64> =
            [0, 0].into_iter().chain(all.clone().map(|at| context.shape(at, all))).chain([0]).collect();
        let mut features = Vec::with_capacity(4 * shapes.len());
        features.extend([
            feature(1, [bucket(all.len() / 2)]),
            feature(2, [sentence.kind.is_item().into(), context.shape(all.end - 1, all)]),
            feature(3, [context.word(all.start, all)]),
            feature(4, [context.word(all.end.wrapping_sub(2), all)]),
        ]);
        features.extend(
            all.clone().filter(|&at| context.usage(at).spread > 12).map(|at| word_feature(context.word(at, all))),
        );
        features.extend(shapes.windows(2).map(|pair| feature(5, [pair[0], pair[1]])));
        features.extend(shapes.windows(3).map(|three| feature(6, [three[0], three[1], three[2]])));
        let classes: Vec<u64> = all.clone().map(|at| self.class(at, all)).filter(|&class| class > 0).collect();
        features.extend(classes.iter().map(|&class| feature(7, [class])));
        features.extend(classes.windows(2).map(|pair| feature(8, [pair[0], pair[1]])));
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
            feature(10, [word(before)]),
            feature(11, [word(before), shape(before.wrapping_sub(1))]),
            feature(12, [shape(before), context.tag(start, all)]),
            feature(13, [word(start)]),
            feature(60, [self.kind(before, all)]),
            feature(61, [self.kind(before, all), self.kind(before.wrapping_sub(1), all)]),
            feature(14, [bucket(start - all.start), self.opening(start, all)]),
            feature(15, [shape(clause), bucket(start - clause).min(3), shape(before)]),
            feature(16, [shape(before), shape(before.wrapping_sub(1)), shape(before.wrapping_sub(2))]),
            feature(17, [context.tag(before, all), u64::from(context.usage(start).spread / 4)]),
            feature(18, [shape(all.start), self.opening(start, all), u64::from(clause == all.start)]),
            feature(19, [if all.contains(&before) { context.last_char(before) } else { 0 }]),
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
            feature(20, [word(next)]),
            feature(21, [word(next), word(next + 1)]),
            feature(22, [shape(next), shape(next + 1), shape(next + 2)]),
            feature(23, [word(last)]),
            feature(24, [context.last_char(last)]),
            feature(25, [context.tag(last, all), shape(next)]),
            feature(26, [skipped]),
            feature(27, [skipped, shape(next)]),
            feature(28, [shape(next), bucket(clause_end.saturating_sub(next))]),
            feature(29, [shape(next), word(clause_end - 1)]),
            feature(30, [shape(next), shape(clause_end - 1), shape(clause_end.wrapping_sub(2))]),
            feature(31, [u64::from(usage.closes), u64::from(usage.spread / 4)]),
            feature(
                32,
                [
                    shape(next),
                    u64::from(clause_end > next + 1 && context.last_char(clause_end - 1) == context.last_char(last)),
                ],
            ),
            feature(33, [shape(next), shape(next + 1)]),
            feature(62, [kind(verb)]),
            feature(63, [kind(verb), kind(verb + 1)]),
            feature(64, [kind(verb), kind(clause_end - 1)]),
            feature(
                65,
                [
                    kind(verb),
                    bucket(clause_end.saturating_sub(verb) / 2),
                    u64::from(word(clause_end.wrapping_sub(2)) == self.of),
                ],
            ),
            feature(66, [word(verb)]),
        ]);
        if next < all.end && !context.doc.tokens[next].tag.is_nominal() && context.doc.text_at(next) != "的" {
            // Shapes up to 32 are tags.
            let later = (next + 1..clause_end.min(next + PATTERN_REACH)).map(shape).filter(|&shape| shape > 32);
            bag.extend(later.map(|later| feature(34, [shape(next), later])));
            let classes = (verb + 1..clause_end.min(next + PATTERN_REACH))
                .map(|at| self.class(at, all))
                .filter(|&class| class > 0);
            bag.extend(classes.map(|class| feature(69, [kind(verb), class])));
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
            feature(40, [length, title]),
            feature(41, [context.chars(phrase.clone()).min(12) as u64]),
            feature(42, [context.pattern(phrase.clone())]),
            feature(43, [bucket(seen.count as usize), new, length.min(3)]),
            feature(44, [before, next]),
            feature(45, [opening, next, new]),
            feature(46, [opening, skipped, title]),
            feature(47, [inner_stop]),
            feature(67, [opening, verb]),
            feature(68, [self.kind(self.before(phrase.start, all), all), verb, skipped & 2]),
            feature(48, [if length == 1 { u64::from(context.usage(phrase.start).spread / 2) } else { 99 }, title]),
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
                    || (cues::is_link(self.class(last, all) as u8) && doc.word(last).stop)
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
            feature(50, [self.pronoun_subject(all).map_or(0, |end| self.kind(self.predicate(end, all), all))]),
            feature(51, [first]),
            feature(52, [first, second]),
            feature(53, [first, second, third]),
        ]);
        // What follows a pronoun says as much as it would after the term.
        let predicate = self.pronoun_subject(all).map_or(Problem::EMPTY, |end| problem.bag(self.end_bag(end, all)));
        problem.options.push([shared, unnamed, predicate, Problem::EMPTY]);
        (problem, phrases)
    }
}
