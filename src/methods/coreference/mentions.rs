//! Finds the mentions: scores every candidate span, and keeps the best of those that overlap.

use rustc_hash::FxHashMap;

use super::attributes::{self, Form, Gender, Kind, Number};
use super::names::Names;
use super::opinions::{Opinions, level};
use super::{rules, spans};
use crate::hot::hot;
use crate::learn::linear::{Linear, bucket, templates};
use crate::learn::sigmoid;
use crate::text::{Context, Tokens, hash};

/// Repetition is counted within a stretch of about this many tokens and the stretches either side of it.
const STRETCH: usize = 200;
/// A span less likely than this to be in a chain is not kept even as an antecedent.
const LEAST_CHANCE: f32 = 0.006;

templates! {
    /// What suggests that a phrase is a mention.
    enum MentionFeature {
        FormAndLength = 0,
        TagPattern = 1,
        ShapeBefore = 2,
        ShapeAfter = 3,
        TagsAtStart = 4,
        TagsAtEnd = 5,
        FirstShape = 6,
        LastWord = 7,
        LastCharacter = 8,
        Repeats = 9,
        NeighbourVariety = 10,
        NameAndRepeats = 11,
        IsTitle = 12,
        Spread = 13,
        Topicality = 14,
        PlaceInSentence = 15,
        ShapesAround = 16,
        Characters = 17,
        WordAfter = 18,
        TwoShapesAfter = 19,
        NameAndNeighbours = 20,
        InnerStopWord = 21,
        ReadAsMention = 22,
        ReadOpening = 23,
        ReadClosing = 24,
        ReadInside = 25,
    }
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub tokens: Tokens,
    pub sentence: usize,
    pub form: Form,
    pub kind: Kind,
    pub gender: Option<Gender>,
    pub number: Option<Number>,
    /// The chance, from the span alone, that it is in a chain.
    pub chance: f32,
    pub(super) names: [f32; 3],
    /// The hash of its folded text, and how often that stands nearby.
    pub(super) key: u64,
    pub(super) repeats: u32,
    pub(super) quoted: bool,
}

pub(super) struct Candidate {
    pub tokens: Tokens,
    features: [u32; 22],
    as_read: Option<[u32; 4]>,
    sentence: usize,
    names: [f32; 3],
    key: u64,
    repeats: u32,
}

impl Candidate {
    pub fn features(&self) -> impl Iterator<Item = u32> {
        self.features.into_iter().chain(self.as_read.into_iter().flatten())
    }
}

/// A text, and how much of it is looked at.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub context: &'a Context<'a>,
    pub names: &'a Names,
    pub opinions: Option<Opinions<'a>>,
    /// By sentence.
    pub in_sight: &'a dyn Fn(usize) -> bool,
}

/// Those of the sentences that are in sight.
pub(super) fn find(search: Search, model: &Linear) -> Vec<Mention> {
    let mut mentions = Vec::new();
    each_stretch(search, |candidates| mentions.extend(choose(search.context, model, &candidates)));
    mentions
}

fn read_features(opinions: Opinions, span: &Tokens, form: Form) -> [u32; 4] {
    let (form, is_long) = ((form as u64).min(2), u64::from(span.len() > 1));
    let spills_to = |token: usize| u64::from(opinions.0.get(token).is_some_and(|opinion| opinion.inside > 0.3));
    [
        MentionFeature::ReadAsMention.with([level(opinions.as_mention(span)), form]),
        MentionFeature::ReadOpening.with([level(opinions.0[span.start].opens), spills_to(span.start.wrapping_sub(1))]),
        MentionFeature::ReadClosing.with([level(opinions.0[span.end - 1].closes), spills_to(span.end)]),
        MentionFeature::ReadInside.with([level(opinions.inside(span)), is_long]),
    ]
}

/// Hands over the candidates of the sentences in sight, a stretch of sentences at a time.
pub(super) fn each_stretch(search: Search, mut take: impl FnMut(Vec<Candidate>)) {
    let Search { context, names, opinions, in_sight } = search;
    let doc = context.doc;
    let chinese: Vec<usize> = (0..doc.sentences.len()).filter(|&at| doc.is_chinese(&doc.sentences[at])).collect();
    let place = |sentence: &usize| doc.sentences[*sentence].tokens.start / STRETCH;
    let stretches: Vec<&[usize]> = chinese.chunk_by(|a, b| place(a) == place(b)).collect();
    let spans_of = |stretch: usize| {
        let of_sentence = |&at: &usize| {
            let mut spans = spans::candidates(doc, &doc.sentences[at].tokens);
            if let Some(opinions) = opinions {
                spans.extend(opinions.spans(&doc.sentences[at].tokens));
                spans.sort_unstable_by_key(|span| (span.start, span.end));
                spans.dedup();
            }
            spans.into_iter().map(move |span| (hash(doc.folded(span.clone())), at, span))
        };
        (stretch, stretches[stretch].iter().flat_map(of_sentence).collect::<Vec<_>>())
    };
    // The spans of a stretch and of its neighbours.
    let (mut near, mut counts) = (Vec::new(), FxHashMap::<u64, u32>::default());
    for stretch in (0..stretches.len()).filter(|&at| stretches[at].iter().any(|&sentence| in_sight(sentence))) {
        near.retain(|(other, _)| other + 1 >= stretch);
        near.extend((stretch.saturating_sub(1) + near.len()..stretches.len().min(stretch + 2)).map(spans_of));
        counts.clear();
        for (key, ..) in near.iter().flat_map(|(_, spans)| spans) {
            *counts.entry(*key).or_default() += 1;
        }
        let candidate = |(key, sentence, tokens): &(u64, usize, Tokens)| {
            let names = names.chances(context, tokens, &doc.sentences[*sentence].tokens);
            let features = features(context, tokens, *sentence, *key, names, &counts);
            let as_read = opinions.map(|opinions| read_features(opinions, tokens, attributes::form(doc, tokens)));
            Candidate {
                tokens: tokens.clone(),
                features,
                as_read,
                sentence: *sentence,
                names,
                key: *key,
                repeats: counts[key],
            }
        };
        let own = &near[stretch.min(1)].1;
        take(own.iter().filter(|(_, sentence, _)| in_sight(*sentence)).map(hot(candidate)).collect());
    }
}

fn features(
    context: &Context,
    span: &Tokens,
    sentence: usize,
    key: u64,
    names: [f32; 3],
    counts: &FxHashMap<u64, u32>,
) -> [u32; 22] {
    let (doc, all) = (context.doc, &context.doc.sentences[sentence].tokens);
    let (first, last, before, after) = (span.start, span.end - 1, span.start.wrapping_sub(1), span.end);
    let (word, tag, shape) = (|at| context.word(at, all), |at| context.tag(at, all), |at| context.shape(at, all));
    let form = attributes::form(doc, span) as u64;
    let (repeats, length) = (counts[&key], span.len().min(4) as u64);
    // 0 if it cannot grow that way, 1 if the longer span is rarer, 2 if it is just as common.
    let grown = |span: Tokens| {
        let count =
            (all.contains(&span.start) && span.end <= all.end).then(|| counts.get(&hash(doc.folded(span)))).flatten();
        count.map_or(0, |&count| 1 + u64::from(count >= repeats))
    };
    let (left, right, often) = (grown(before..after), grown(first..after + 1), bucket(repeats as usize));
    let name = (names.iter().sum::<f32>().sqrt() * 5.0) as u64;
    let (title, usage) = (u64::from(context.lexicon.is_title(key)), context.usage(last));
    let topical = |at: usize| u64::from(context.usage(at).burst / 2);
    [
        MentionFeature::FormAndLength.with([form, length]),
        MentionFeature::TagPattern.with([context.pattern(span.clone())]),
        MentionFeature::ShapeBefore.with([shape(before), form]),
        MentionFeature::ShapeAfter.with([shape(after), form]),
        MentionFeature::TagsAtStart.with([tag(before), tag(first)]),
        MentionFeature::TagsAtEnd.with([tag(last), tag(after)]),
        MentionFeature::FirstShape.with([shape(first), length.min(2)]),
        MentionFeature::LastWord.with([word(last), form.min(2)]),
        MentionFeature::LastCharacter.with([context.last_char(last)]),
        MentionFeature::Repeats.with([often, length, form.min(2)]),
        MentionFeature::NeighbourVariety.with([left, right, often.min(3)]),
        MentionFeature::NameAndRepeats.with([name, often.min(3)]),
        MentionFeature::IsTitle.with([title, length, often.min(3)]),
        MentionFeature::Spread.with([u64::from(usage.spread / 3), length.min(2), often.min(2)]),
        MentionFeature::Topicality.with([topical(last), tag(last)]),
        MentionFeature::PlaceInSentence.with([
            bucket(first - all.start),
            u64::from(context.opens_clause(first, all)),
            form.min(2),
        ]),
        MentionFeature::ShapesAround.with([shape(before), shape(after)]),
        MentionFeature::Characters.with([context.chars(span.clone()).min(10) as u64, form.min(2)]),
        MentionFeature::WordAfter.with([word(after), form.min(2)]),
        MentionFeature::TwoShapesAfter.with([shape(after), shape(after + 1)]),
        MentionFeature::NameAndNeighbours.with([name, left, right]),
        MentionFeature::InnerStopWord.with([span
            .clone()
            .skip(1)
            .find(|&at| doc.tokens[at].tag.is_break() || doc.word(at).stop)
            .map_or(0, word)]),
    ]
}

#[inline(never)]
pub(super) fn choose(context: &Context, model: &Linear, candidates: &[Candidate]) -> Vec<Mention> {
    let doc = context.doc;
    let chance = |candidate: &Candidate| match rules::declared_at(doc, candidate.tokens.start, candidate.sentence) {
        Some((_, name)) if name == candidate.tokens => 1.0,
        _ => sigmoid(model.sum(&candidate.features) + candidate.as_read.map_or(0.0, |more| model.sum(&more))),
    };
    let mut ranked: Vec<(&Candidate, f32)> =
        candidates.iter().map(|c| (c, chance(c))).filter(|c| c.1 >= LEAST_CHANCE).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let base = candidates.first().map_or(0, |candidate| candidate.tokens.start);
    let mut taken = vec![false; candidates.iter().map(|candidate| candidate.tokens.end - base).max().unwrap_or(0)];
    ranked.retain(|(candidate, _)| {
        let place = &mut taken[candidate.tokens.start - base..candidate.tokens.end - base];
        let free = !place.contains(&true);
        for taken in place.iter_mut() {
            *taken |= free;
        }
        free
    });
    ranked.sort_by_key(|(candidate, _)| candidate.tokens.start);
    let mention = |(candidate, chance): (&Candidate, f32)| {
        let Candidate { tokens, sentence, names, key, repeats, .. } = candidate;
        let form = attributes::form(doc, tokens);
        let kind = attributes::kind(doc, tokens, form, *names);
        Mention {
            tokens: tokens.clone(),
            sentence: *sentence,
            form,
            kind,
            gender: attributes::gender(doc, tokens, kind),
            number: attributes::number(doc, tokens, form, kind),
            chance,
            names: *names,
            key: *key,
            repeats: *repeats,
            quoted: matches!(form, Form::First | Form::Second) && rules::opening_quote(doc, tokens.start).is_some(),
        }
    };
    ranked.into_iter().map(mention).collect()
}
