//! The default method. One linear model reads the sentence, another looks for the phrase that it defines, and
//! boosted trees join the two with what the rest of the text says.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::cues::Cue;
use super::features::{Features, word_feature};
use super::{Found, LOWEST_THRESHOLD, Pace, Reason, THRESHOLD, labels, structure};
use crate::hot::hot;
use crate::learn::gradient_boost::{GradientBoost, Options, Row};
use crate::learn::linear::{Linear, Problem, Schedule, log_sum};
use crate::learn::{Stacked, columns, parallel_map, sigmoid};
use crate::text::{Context, Document, Lexicon, Tag, Tokens};

columns! {
    /// What the trees know of a sentence and its likeliest term. The last count its cue words, by class.
    pub(super) struct SentenceRow {
        cue_after_term,
        cue_before_term,
        cue_after_pronoun,
        as_any_phrase,
        as_sentence,
        as_both,
        as_both_leaning_to_phrase,
        best_phrase,
        best_behind_any,
        unnamed_behind_any,
        best_earlier,
        sentence_before,
        sentence_after,
        definitions_nearby,
        term_count,
        term_uses_before,
        term_is_title,
        term_opening,
        term_followed_by,
        term_characters,
        term_spread,
        term_burst,
        term_has_name,
        words,
        words_after_term,
        opens_paragraph,
        ends_in_colon,
        names,
        numbers,
        formulas,
        uses_of_de,
        meaning_cues,
        naming_cues,
        so_called_cues,
        renaming_cues,
        being_cues,
        regarding_cues,
        composition_cues,
        inclusion_cues,
        purpose_cues,
        description_cues,
        genus_cues,
        one_of_cues,
        opinion_cues,
    }
}

/// Added to the log odds, so that a score of a half falls where F1 and F2 are both near their best.
const LEAN: f32 = 0.95;
/// The log odds that emphasis, a matching heading and a following list add. No labelled text has the first two.
const EMPHASIS: f32 = 1.2;
const HEADING: f32 = 0.6;
const LIST: f32 = 1.5;
/// A further term of a sentence must have this score, and be within this much of the first.
const FURTHER_TERM: (f32, f32) = (0.5, 2.5);
/// The user's labels are tried with ever more training, until each is this far on its side of the threshold.
const ADAPTING_EPOCHS: [usize; 7] = [1, 2, 3, 4, 6, 10, 16];
const MARGIN: f32 = 0.2;
/// Skimming looks for no term in a sentence of lower log odds, and weighs no phrase whose ends give it less, unless
/// the layout marks the sentence.
const UNPROMISING_SENTENCE: f32 = -4.5;
const UNPROMISING_PHRASE: f32 = -7.0;

#[derive(Clone, Serialize, Deserialize)]
struct Readers {
    sentence: Linear,
    phrase: Linear,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Learned {
    readers: Readers,
    pub trees: GradientBoost,
}

/// What the linear models make of one sentence. Scores are log odds.
#[derive(Default)]
struct Reading {
    sentence: usize,
    as_sentence: f32,
    as_any_phrase: f32,
    as_unnamed: f32,
    /// Best first, none overlapping.
    terms: Vec<(Tokens, f32)>,
    under_heading: bool,
    /// Whether only `as_sentence` was worked out, and `as_any_phrase` is a guess from it.
    is_passed_over: bool,
}

fn readable(doc: &Document) -> impl Iterator<Item = usize> {
    let worth = |sentence: &crate::text::Sentence| {
        !sentence.kind.is_heading()
            && sentence.tokens.len() > 2
            && doc.is_chinese(sentence)
            && !structure::is_data_row(doc, &sentence.tokens)
    };
    (0..doc.sentences.len()).filter(move |&at| worth(&doc.sentences[at]))
}

/// The two problems of each readable sentence, with their answers.
fn lessons(text: &labels::Text, lexicon: &Lexicon) -> Vec<[Problem; 2]> {
    let context = Context::new(&text.doc, lexicon);
    let features = Features::new(&context);
    let lesson = |at: usize| {
        let (sentence, label) = (&text.doc.sentences[at], text.definition_at(at));
        let words = features.sentence(sentence);
        let (mut choice, phrases) = features.phrases(sentence, &words, None);
        if let Some(label) = label {
            let wanted = label.term_tokens(&text.doc, sentence);
            choice.right.extend((0..phrases.len()).filter(|&option| wanted.contains(&phrases[option])));
            match (wanted.is_empty() && !label.terms.is_empty(), choice.right.is_empty()) {
                (true, _) => choice.right.push(phrases.len()),
                (_, true) => choice.right.extend(0..=phrases.len()),
                _ => {}
            }
        }
        [Problem::single(words, label.is_some()), choice]
    };
    readable(&text.doc).map(lesson).collect()
}

impl Readers {
    fn refit(&self, texts: &[&Vec<[Problem; 2]>], schedule: Schedule) -> Self {
        let problems =
            |which: usize| texts.iter().flat_map(|text| text.iter().map(move |both| &both[which])).collect::<Vec<_>>();
        Self {
            sentence: self.sentence.refit(&problems(0), schedule),
            phrase: self.phrase.refit(&problems(1), schedule),
        }
    }

    fn read(&self, features: &Features, pace: Pace) -> Vec<Reading> {
        let doc = features.context.doc;
        let reading = |at: usize| {
            let words = features.sentence(&doc.sentences[at]);
            let as_sentence = self.sentence.sum(&words);
            let is_skimmed = pace == Pace::Skimming && !structure::is_marked(doc, at);
            if is_skimmed && as_sentence < UNPROMISING_SENTENCE {
                return Reading {
                    sentence: at,
                    as_sentence,
                    as_any_phrase: as_sentence - 0.5,
                    is_passed_over: true,
                    ..Reading::default()
                };
            }
            let (choice, phrases) =
                features.phrases(&doc.sentences[at], &words, is_skimmed.then_some((&self.phrase, UNPROMISING_PHRASE)));
            let scores = self.phrase.scores(&choice);
            let heading = structure::heading_above(doc, at).map(|heading| doc.folded(heading));
            let best = scores.iter().copied().fold(f32::MIN, f32::max);
            let mut ranked: Vec<(Tokens, f32)> =
                phrases.into_iter().zip(scores.iter().copied()).filter(|p| p.1 > best - 6.0).collect();
            for (phrase, score) in &mut ranked {
                *score += EMPHASIS * f32::from(doc.is_emphasised(phrase.clone()));
                *score += HEADING * f32::from(heading == Some(doc.folded(phrase.clone())));
            }
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            let mut terms: Vec<(Tokens, f32)> = Vec::new();
            for (phrase, score) in ranked {
                let strong = terms.first().is_none_or(|first| score > FURTHER_TERM.0.max(first.1 - FURTHER_TERM.1));
                let apart = |(other, _): &(Tokens, f32)| {
                    (other.end < phrase.start || phrase.end < other.start)
                        && doc.folded(other.clone()) != doc.folded(phrase.clone())
                };
                if strong && terms.iter().all(apart) {
                    terms.push((phrase, score));
                }
            }
            Reading {
                sentence: at,
                as_sentence,
                is_passed_over: false,
                as_any_phrase: log_sum(&scores),
                as_unnamed: scores[scores.len() - 1],
                under_heading: terms.first().is_some_and(|term| heading == Some(doc.folded(term.0.clone()))),
                terms,
            }
        };
        readable(doc).map(hot(reading)).collect()
    }
}

/// One for each sentence that was not passed over.
fn rows(features: &Features, readings: &[Reading]) -> Vec<[f32; SentenceRow::COUNT]> {
    let (context, doc) = (features.context, features.context.doc);
    let odds = |at: usize| readings.get(at).map_or(-4.0, |reading| reading.as_any_phrase);
    // By term: the best score that it has had so far.
    let mut earlier: FxHashMap<&str, f32> = FxHashMap::default();
    let row = |(at, reading): (usize, &Reading)| {
        let sentence = &doc.sentences[reading.sentence];
        let all = &sentence.tokens;
        let (term, best) = reading.terms.first().cloned().unwrap_or((all.start..all.start + 1, -12.0));
        let (seen, usage) = (features.seen(&term), context.usage(term.end - 1));
        let before = earlier.entry(doc.folded(term.clone())).or_insert(-12.0);
        let count = |test: &dyn Fn(usize) -> bool| all.clone().filter(|&at| test(at)).count() as f32;
        let opens_paragraph =
            reading.sentence == 0 || doc.sentences[reading.sentence - 1].paragraph != sentence.paragraph;
        let mut classes = [0.0; Cue::COUNT];
        for at in all.clone() {
            classes[features.cue(at, all) as usize] += 1.0;
        }
        let row = SentenceRow {
            cue_after_term: f32::from(features.cue(features.predicate(features.after(term.end, all).0, all), all) as u8),
            cue_before_term: f32::from(features.cue(term.start.wrapping_sub(1), all) as u8),
            cue_after_pronoun: features
                .pronoun_subject(all)
                .map_or(-1.0, |end| f32::from(features.cue(features.predicate(end, all), all) as u8)),
            as_any_phrase: reading.as_any_phrase,
            as_sentence: reading.as_sentence,
            as_both: reading.as_any_phrase + reading.as_sentence,
            as_both_leaning_to_phrase: 2.0 * reading.as_any_phrase + reading.as_sentence,
            best_phrase: best,
            best_behind_any: best - reading.as_any_phrase,
            unnamed_behind_any: reading.as_unnamed - reading.as_any_phrase,
            best_earlier: std::mem::replace(before, before.max(best)),
            sentence_before: odds(at.wrapping_sub(1)),
            sentence_after: odds(at + 1),
            definitions_nearby: (1..=4)
                .map(|step| sigmoid(odds(at.wrapping_sub(step))) + sigmoid(odds(at + step)))
                .sum(),
            term_count: seen.count as f32,
            term_uses_before: seen.before as f32,
            term_is_title: f32::from(context.is_title(term.clone())),
            term_opening: features.opening(term.start, all) as f32,
            term_followed_by: features.after(term.end, all).1 as f32,
            term_characters: context.chars(term.clone()) as f32,
            term_spread: f32::from(usage.spread),
            term_burst: f32::from(usage.burst),
            term_has_name: f32::from(term.clone().any(|at| doc.tokens[at].tag.is_name())),
            words: all.len() as f32,
            words_after_term: (all.end - term.end) as f32,
            opens_paragraph: f32::from(opens_paragraph),
            ends_in_colon: f32::from(doc.text_at(all.end - 1) == ":"),
            names: count(&|at| doc.tokens[at].tag.is_name()),
            numbers: count(&|at| matches!(doc.tokens[at].tag, Tag::Number | Tag::Time)),
            formulas: count(&|at| doc.tokens[at].tag == Tag::Opaque),
            uses_of_de: count(&|at| doc.text_at(at) == "的"),
            meaning_cues: classes[Cue::Meaning as usize],
            naming_cues: classes[Cue::Naming as usize],
            so_called_cues: classes[Cue::SoCalled as usize],
            renaming_cues: classes[Cue::Renaming as usize],
            being_cues: classes[Cue::Being as usize],
            regarding_cues: classes[Cue::Regarding as usize],
            composition_cues: classes[Cue::Composition as usize],
            inclusion_cues: classes[Cue::Inclusion as usize],
            purpose_cues: classes[Cue::Purpose as usize],
            description_cues: classes[Cue::Description as usize],
            genus_cues: classes[Cue::Genus as usize],
            one_of_cues: classes[Cue::OneOf as usize],
            opinion_cues: classes[Cue::Opinion as usize],
        };
        row.values()
    };
    readings.iter().enumerate().filter(|(_, reading)| !reading.is_passed_over).map(hot(row)).collect()
}

impl Learned {
    pub fn fit(texts: &[&labels::Text], lexicon: &Lexicon) -> Self {
        let lessons = parallel_map(texts, |text| lessons(text, lexicon));
        // A phrase's score sums some sixty weights, so they keep the fine steps that `Linear::fit` would round.
        let blank = Readers { sentence: Linear::default(), phrase: Linear::default() };
        let readers =
            Stacked::fit(&lessons, |lessons| blank.refit(lessons, Schedule { epochs: 8, rate: 0.06, dropout: 0.3 }));
        let numbered: Vec<_> = texts.iter().enumerate().collect();
        let rows = parallel_map(&numbered, |&(at, text)| {
            let context = Context::new(&text.doc, lexicon);
            let features = Features::new(&context);
            let readings = readers.without(at).read(&features, Pace::Thorough);
            let row = |(features, reading): (_, &Reading)| Row {
                features,
                positive: text.definition_at(reading.sentence).is_some(),
                weight: 1.0,
            };
            rows(&features, &readings).into_iter().zip(&readings).map(row).collect::<Vec<_>>()
        });
        let trees = GradientBoost::fit(&rows.concat(), Options { trees: 200, depth: 4, rate: 0.05, shrink: 20.0 });
        Self { readers: readers.whole, trees }
    }

    /// Learns only from the sentences that it gets wrong, and no more than it takes to get them right. People label
    /// mostly definitions, and learning from all of those would teach it that everything is one.
    pub fn adapt(&self, texts: &[&labels::Text], lexicon: &Lexicon) -> Self {
        let lessons = parallel_map(texts, |text| lessons(text, lexicon)).concat();
        let (mut adapted, mut hard) = (self.clone(), vec![false; lessons.len()]);
        for epochs in ADAPTING_EPOCHS {
            let wrong = parallel_map(texts, |text| adapted.mistakes(text, lexicon)).concat();
            if !wrong.contains(&true) {
                break;
            }
            for (hard, wrong) in hard.iter_mut().zip(wrong) {
                *hard |= wrong;
            }
            let chosen = lessons.iter().zip(&hard).filter(|pair| *pair.1).map(|pair| pair.0.clone()).collect();
            adapted.readers = self.readers.refit(&[&chosen], Schedule { epochs, rate: 0.12, dropout: 0.0 });
        }
        adapted
    }

    /// By readable sentence: whether the verdict or its term differs from the label, or is a close call.
    fn mistakes(&self, text: &labels::Text, lexicon: &Lexicon) -> Vec<bool> {
        let wrong = |found: Found| match text.definition_at(found.sentence) {
            Some(label) => {
                let wanted = label.term_tokens(&text.doc, &text.doc.sentences[found.sentence]);
                let named = wanted.is_empty() || found.terms.first().is_some_and(|term| wanted.contains(term));
                found.score < THRESHOLD + MARGIN || !named
            }
            None => found.score > THRESHOLD - MARGIN,
        };
        self.judge(&Context::new(&text.doc, lexicon), Pace::Thorough).into_iter().map(wrong).collect()
    }

    /// A verdict on every sentence that could be a definition at all, but for those that skimming passes over.
    pub fn judge(&self, context: &Context, pace: Pace) -> Vec<Found> {
        let (features, doc) = (Features::new(context), context.doc);
        let readings = self.readers.read(&features, pace);
        let chances = self.trees.predict(&rows(&features, &readings));
        let verdict = |(reading, chance): (Reading, f32)| {
            let all = &doc.sentences[reading.sentence].tokens;
            let named = reading
                .terms
                .iter()
                .filter(|term| term.1 > reading.as_unnamed && structure::can_be_defined(doc, &term.0, all));
            let terms: Vec<Tokens> = named.map(|term| term.0.clone()).collect();
            let list = structure::list_after(doc, reading.sentence);
            let explicit = || ["是指", "所称", "指的是"].iter().any(|cue| doc.folded(all.clone()).contains(cue));
            let rules = [
                (Reason::Emphasis, EMPHASIS, terms.first().is_some_and(|term| doc.is_emphasised(term.clone()))),
                (Reason::Heading, HEADING, reading.under_heading),
                (Reason::LeadsList, LIST, list.is_some() && explicit()),
            ];
            let rules = rules.into_iter().filter(|rule| rule.2);
            let score =
                sigmoid(libm::logf(chance / (1.0 - chance)) + LEAN + rules.clone().map(|rule| rule.1).sum::<f32>());
            let mut reasons =
                if score < LOWEST_THRESHOLD { Vec::new() } else { self.reasons(&features, all, terms.first()) };
            reasons.extend(rules.map(|rule| rule.0));
            Found { sentence: reading.sentence, score, terms, topic: None, list, reasons }
        };
        readings.into_iter().filter(|reading| !reading.is_passed_over).zip(chances).map(hot(verdict)).collect()
    }

    fn reasons(&self, features: &Features, all: &Tokens, term: Option<&Tokens>) -> Vec<Reason> {
        let doc = features.context.doc;
        let weight = |at: usize| self.readers.sentence.weight(word_feature(doc.word(at).hash));
        let telling =
            |&at: &usize| weight(at) > 0.3 && doc.word(at).chinese && term.is_none_or(|term| !term.contains(&at));
        let mut cues: Vec<usize> = all.clone().filter(telling).collect();
        cues.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        cues.dedup_by_key(|at| doc.tokens[*at].word);
        let cues: Vec<String> = cues.into_iter().take(3).map(|at| doc.spelling(at..at + 1)).collect();
        let of_term = term.into_iter().flat_map(|term| {
            [
                (Reason::TermOpens, features.opening(term.start, all) < 2),
                (Reason::FirstMention, features.seen(term).before == 0),
                (Reason::Gloss, features.after(term.end, all).1 & 2 != 0),
                (Reason::WikipediaTitle, features.context.is_title(term.clone())),
            ]
        });
        let worded = !cues.is_empty();
        [(Reason::Wording(cues), worded)]
            .into_iter()
            .chain(of_term)
            .filter(|reason| reason.1)
            .map(|reason| reason.0)
            .collect()
    }
}
