//! The evidence that the learned ranker weighs for each candidate.

use super::baselines::weakest_association;
use super::candidates::{Candidate, Candidates};
use super::rules::Combine;
use crate::learn::linear::{bucket, templates};
use crate::learn::{columns, log_count};
use crate::text::{Context, Tag, cues};

templates! {
    /// What the words of a candidate say of it.
    enum TermFeature {
        CountForTextLength = 0,
        FirstWord = 1,
        LastWord = 2,
        LastCharacter = 3,
        FirstCharacter = 4,
        TagPattern = 5,
        SecondWord = 6,
        SecondLastWord = 7,
        WordLengths = 8,
        LastCharacterAndLength = 9,
    }
}

columns! {
    /// What the trees know of a candidate. A share is of its words or of its occurrences.
    pub(super) struct TermRow {
        wording,
        defined,
        count,
        text_length,
        density,
        share_of_best_weight,
        weight,
        words,
        characters,
        is_title,
        dictionary_frequency,
        least_confidence,
        most_confidence,
        association,
        first_tag,
        last_tag,
        nominal_share,
        verb_share,
        name_share,
        function_tag_share,
        stop_word_share,
        foreign_share,
        single_character_share,
        least_spread,
        most_spread,
        first_spread,
        last_spread,
        first_burst,
        last_burst,
        first_opens_beyond_spread,
        last_closes_beyond_spread,
        last_closes,
        first_opens,
        share_of_first_word,
        share_of_last_word,
        mean_word_count,
        fellows_with_its_head,
        commonest_left,
        commonest_right,
        commonest_neighbour_count,
        least_variety,
        free_share,
        free_count,
        after_content,
        before_content,
        before_noun,
        after_of,
        before_of,
        after_comma,
        enumerated_count,
        quoted_count,
        before_bracket_count,
        before_copula_count,
        after_naming_count,
        in_title_count,
        first_place,
        extent,
        clustered,
    }
}

/// The surroundings of a frequent phrase are judged from this many of its occurrences, evenly spread.
const SAMPLED: usize = 64;
/// The spread of a word that is in every article.
const WIDEST_SPREAD: f32 = 34.0;

/// What a token is to a phrase that it stands beside.
#[derive(Clone, Copy, PartialEq)]
enum Neighbour {
    Content,
    Function,
    Of,
    Comma,
    Enumeration,
    Quote,
    Bracket,
    Copula,
    Naming,
}

pub(super) struct Features<'a> {
    context: &'a Context<'a>,
    candidates: &'a Candidates,
    /// By word.
    neighbours: Vec<Neighbour>,
    /// By sentence: whether it is a heading, or is short and has no full stop, as titles have none.
    title: Vec<bool>,
    /// By word: how many recurring candidates end in it.
    heads: Vec<u32>,
    best_weight: f32,
}

impl<'a> Features<'a> {
    pub fn new(context: &'a Context, candidates: &'a Candidates) -> Self {
        let doc = context.doc;
        let neighbours = doc.words.iter().map(|word| match &*word.text {
            "的" => Neighbour::Of,
            "," | "。" | ";" | "." | ":" | "?" | "!" | "\t" => Neighbour::Comma,
            "、" | "和" | "与" | "或" | "及" | "等" | "以及" | "或者" => Neighbour::Enumeration,
            "“" | "”" | "\"" => Neighbour::Quote,
            "(" => Neighbour::Bracket,
            "是" | "是指" | "指" | "为" | "就是" => Neighbour::Copula,
            text if cues::introduces_name(text) => Neighbour::Naming,
            text if word.stop || !text.contains(char::is_alphanumeric) => Neighbour::Function,
            _ => Neighbour::Content,
        });
        let title = doc.sentences.iter().map(|sentence| {
            let unclosed = doc.tokens[sentence.tokens.end - 1].tag != Tag::Punctuation && sentence.tokens.len() < 32;
            sentence.kind.is_heading() || (!sentence.kind.is_item() && unclosed)
        });
        let mut heads = vec![0; doc.words.len()];
        for candidate in candidates.all.iter().filter(|candidate| candidate.count() > 1) {
            heads[doc.tokens[candidate.tokens().end - 1].word as usize] += 1;
        }
        let (neighbours, title) = (neighbours.collect(), title.collect());
        let mut features = Self { context, candidates, neighbours, title, heads, best_weight: 0.0 };
        features.best_weight = candidates.all.iter().map(|candidate| features.weight(candidate)).fold(1.0, f32::max);
        features
    }

    /// TF-IDF, against Wikipedia.
    fn weight(&self, candidate: &Candidate) -> f32 {
        let rarity: f32 = candidate.tokens().map(|at| WIDEST_SPREAD - f32::from(self.context.usage(at).spread)).sum();
        candidate.count() as f32 * rarity
    }

    /// Features of the wording alone, for the linear model whose score is `wording` in [`Self::row`].
    pub fn wording(&self, candidate: &Candidate) -> [u32; 10] {
        let (context, tokens) = (self.context, candidate.tokens());
        let (first, last, several) = (tokens.start, tokens.end - 1, u64::from(tokens.len() > 1));
        let word = |at: usize| context.word(at, &tokens);
        [
            TermFeature::CountForTextLength.with([bucket(context.doc.tokens.len() / 64), bucket(candidate.count())]),
            TermFeature::FirstWord.with([word(first), several]),
            TermFeature::LastWord.with([word(last), several]),
            TermFeature::LastCharacter.with([context.last_char(last), several]),
            TermFeature::FirstCharacter
                .with([context.first_char(first), u64::from(context.doc.word(first).chars == 1)]),
            TermFeature::TagPattern.with([context.pattern(tokens.clone())]),
            TermFeature::SecondWord.with([word(first + 1), u64::from(tokens.len() > 2)]),
            TermFeature::SecondLastWord.with([word(last.wrapping_sub(1)), u64::from(tokens.len() > 2)]),
            TermFeature::WordLengths
                .with([tokens.clone().fold(0, |shape, at| shape << 3 | u64::from(context.doc.word(at).chars.min(5)))]),
            TermFeature::LastCharacterAndLength
                .with([context.last_char(last), context.chars(tokens.clone()).min(6) as u64]),
        ]
    }

    /// The score of [`Self::wording`] without its first feature, which is there to absorb length and frequency.
    pub fn row(&self, candidate: &Candidate, wording: f32) -> TermRow {
        let (context, doc, tokens) = (self.context, self.context.doc, candidate.tokens());
        let (first, last) = (tokens.start, tokens.end - 1);
        let (count, length) = (candidate.count() as f32, doc.tokens.len() as f32);
        let share =
            |test: &dyn Fn(usize) -> bool| tokens.clone().filter(|&at| test(at)).count() as f32 / tokens.len() as f32;
        let tag = |at: usize| doc.tokens[at].tag;
        let spreads = || tokens.clone().map(|at| f32::from(context.usage(at).spread));
        let (opening, closing) = (context.usage(first), context.usage(last));
        let around = self.surroundings(candidate);
        let beside = |side: usize, kind: Neighbour| around.kinds[side][kind as usize];
        TermRow {
            wording,
            defined: candidate.defined,
            count: log_count(candidate.count()),
            text_length: log_count(doc.tokens.len()),
            density: count / length,
            share_of_best_weight: self.weight(candidate) / self.best_weight,
            weight: self.weight(candidate) / length.sqrt(),
            words: tokens.len() as f32,
            characters: context.chars(tokens.clone()) as f32,
            is_title: f32::from(context.is_title(tokens.clone())),
            dictionary_frequency: if tokens.len() == 1 {
                log_count(doc.dictionary.frequency(doc.text_at(first)))
            } else {
                -1.0
            },
            least_confidence: self.candidates.confidence(candidate, Combine::Minimum),
            most_confidence: self.candidates.confidence(candidate, Combine::Maximum),
            association: weakest_association(self.candidates, candidate, doc.tokens.len()),
            first_tag: tag(first) as u8 as f32,
            last_tag: tag(last) as u8 as f32,
            nominal_share: share(&|at| tag(at).is_nominal()),
            verb_share: share(&|at| tag(at) == Tag::Verb),
            name_share: share(&|at| tag(at).is_name()),
            function_tag_share: share(&|at| tag(at) as u8 >= Tag::Time as u8),
            stop_word_share: share(&|at| doc.word(at).stop),
            foreign_share: share(&|at| !doc.word(at).chinese),
            single_character_share: share(&|at| doc.word(at).chars == 1),
            least_spread: spreads().fold(f32::MAX, f32::min),
            most_spread: spreads().fold(0.0, f32::max),
            first_spread: f32::from(opening.spread),
            last_spread: f32::from(closing.spread),
            first_burst: f32::from(opening.burst),
            last_burst: f32::from(closing.burst),
            first_opens_beyond_spread: f32::from(opening.opens) * 2.0 - f32::from(opening.spread),
            last_closes_beyond_spread: f32::from(closing.closes) * 2.0 - f32::from(closing.spread),
            last_closes: f32::from(closing.closes),
            first_opens: f32::from(opening.opens),
            share_of_first_word: count / doc.word(first).count as f32,
            share_of_last_word: count / doc.word(last).count as f32,
            mean_word_count: tokens.clone().map(|at| log_count(doc.word(at).count)).sum::<f32>() / tokens.len() as f32,
            fellows_with_its_head: log_count(self.heads[doc.tokens[last].word as usize]),
            commonest_left: around.commonest[0],
            commonest_right: around.commonest[1],
            commonest_neighbour_count: around.commonest[0].max(around.commonest[1]) * count,
            least_variety: around.variety[0].min(around.variety[1]),
            free_share: around.free,
            free_count: around.free * count,
            after_content: beside(0, Neighbour::Content),
            before_content: beside(1, Neighbour::Content),
            before_noun: around.before_noun,
            after_of: beside(0, Neighbour::Of),
            before_of: beside(1, Neighbour::Of),
            after_comma: beside(0, Neighbour::Comma),
            enumerated_count: (beside(0, Neighbour::Enumeration) + beside(1, Neighbour::Enumeration)) * count,
            quoted_count: beside(0, Neighbour::Quote).min(beside(1, Neighbour::Quote)) * count,
            before_bracket_count: beside(1, Neighbour::Bracket) * count,
            before_copula_count: beside(1, Neighbour::Copula) * count,
            after_naming_count: beside(0, Neighbour::Naming) * count,
            in_title_count: around.in_title * count,
            first_place: first as f32 / length,
            extent: (candidate.occurrences[candidate.count() - 1].0 as usize - first) as f32 / length,
            clustered: around.clustered,
        }
    }

    fn surroundings(&self, candidate: &Candidate) -> Surroundings {
        let doc = self.context.doc;
        let step = candidate.count().div_ceil(SAMPLED);
        let (mut around, mut words) = (Surroundings::default(), [[0u32; SAMPLED]; 2]);
        let (mut seen, mut content) = (0, [0, 0]);
        for (at, &(start, end)) in candidate.occurrences.iter().enumerate().step_by(step) {
            let sentence = doc.sentence_of(start as usize);
            let mut free = true;
            for (side, place) in [(start as usize).wrapping_sub(1), end as usize].into_iter().enumerate() {
                let token = doc.tokens.get(place).filter(|_| doc.sentence_of(place) == sentence);
                let kind = token.map_or(Neighbour::Comma, |token| self.neighbours[token.word as usize]);
                around.kinds[side][kind as usize] += 1.0;
                if let Some(token) = token.filter(|_| kind == Neighbour::Content) {
                    words[side][content[side]] = token.word;
                    content[side] += 1;
                    free &= !token.tag.is_nominal();
                    around.before_noun += f32::from(side == 1 && token.tag.is_nominal());
                }
            }
            around.free += f32::from(free);
            around.in_title += f32::from(self.title[sentence]);
            around.clustered += f32::from(candidate.occurrences.get(at + 1).is_some_and(|next| next.0 - start < 100));
            seen += 1;
        }
        for side in 0..2 {
            let words = &mut words[side][..content[side]];
            words.sort_unstable();
            let runs = || words.chunk_by(|a, b| a == b);
            around.commonest[side] = runs().map(<[u32]>::len).max().unwrap_or(0) as f32;
            around.variety[side] = (runs().count() + seen - words.len()) as f32;
        }
        let Surroundings { kinds, commonest, variety, free, before_noun, in_title, clustered } = &mut around;
        let shares =
            kinds.iter_mut().flatten().chain(commonest).chain(variety).chain([free, before_noun, in_title, clustered]);
        for share in shares {
            *share /= seen as f32;
        }
        around
    }
}

/// Shares of a candidate's occurrences. Pairs are for its left and its right.
#[derive(Default)]
struct Surroundings {
    kinds: [[f32; 9]; 2],
    /// With the one content word that most often stands there: near 1 for a fragment.
    commonest: [f32; 2],
    variety: [f32; 2],
    /// With no noun on either side.
    free: f32,
    before_noun: f32,
    in_title: f32,
    /// Followed soon by another.
    clustered: f32,
}
