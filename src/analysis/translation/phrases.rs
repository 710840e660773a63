//! Chooses each term's English among the phrases of its sentences' translations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::{Bilingual, stems};
use super::{Rendering, is_english};
use crate::analysis::concepts::Concept;
use crate::learn::sigmoid;
use crate::text::{Document, Tag, Tokens, english, hash};

const LONGEST_PHRASE: usize = 5;
/// A term's English is sought in so many of its sentences.
const MOST_SENTENCES: usize = 80;
const CHARACTERS_A_WORD: f32 = 2.4;
const MOST_RENDERINGS: usize = 4;
/// The best phrase is taken for the term's English from this score.
const SURE: f32 = 0.04;
/// The log odds that a phrase is right: to start with, for the log of its score, and for the log of its lead.
const ODDS: [f32; 3] = [0.0, 0.7, 1.45];

/// The phrases of a sentence, each with a key that ignores plurals and hyphens.
fn phrases<'a>(doc: &'a Document, sentence: usize, singular: &'a [u64]) -> impl Iterator<Item = (u64, Tokens)> + 'a {
    let all = doc.sentences[sentence].tokens.clone();
    let is_word = |at: usize| !doc.tokens[at].tag.is_break() && !doc.word(at).chinese || doc.text_at(at) == "'";
    let is_edge = move |at: usize| is_word(at) && !doc.word(at).stop && doc.text_at(at) != "'";
    all.clone().filter(move |&start| is_edge(start)).flat_map(move |start| {
        let ends = (start..all.end).take(LONGEST_PHRASE).take_while(move |&last| is_word(last));
        let keyed = ends.scan(0u64, move |key, last| {
            *key = key.rotate_left(9) ^ singular[doc.tokens[last].word as usize];
            Some((*key, start..last + 1))
        });
        keyed.filter(move |(_, phrase)| is_edge(phrase.end - 1))
    })
}

/// What the dictionary makes of each run of a term's characters: their places in it, and their English stems.
fn glossed_runs(term: &str, dictionary: &Bilingual) -> Vec<(Tokens, Vec<u64>)> {
    let edges: Vec<usize> = term.char_indices().map(|(at, _)| at).chain([term.len()]).take(17).collect();
    let runs = (0..edges.len()).flat_map(|start| (start + 1..edges.len()).map(move |end| start..end));
    let gloss = |run: Tokens| {
        let text = &term[edges[run.start]..edges[run.end]];
        let is_whole_word = |at: usize| {
            !term[..at].ends_with(|c: char| c.is_ascii()) || !term[at..].starts_with(|c: char| c.is_ascii())
        };
        let is_foreign = text.is_ascii() && is_whole_word(edges[run.start]) && is_whole_word(edges[run.end]);
        (run, if is_foreign { stems(text) } else { dictionary.senses(text).flat_map(stems).collect() })
    };
    runs.map(gloss).collect()
}

/// From the dictionary, the phrase's shape and its length.
fn fitness(
    doc: &Document,
    phrase: &Tokens,
    term: &str,
    runs: &[(Tokens, Vec<u64>)],
    dictionary: &Bilingual,
    trust: f32,
) -> f32 {
    let words = stems(doc.folded(phrase.clone()));
    let length = term.chars().count().max(1);
    let explained = words.iter().filter(|word| runs.iter().any(|run| run.1.contains(word))).count();
    let covers = |at: &usize| {
        runs.iter().any(|run| {
            run.0.contains(at) && run.0.len() < length.max(3) && words.iter().any(|word| run.1.contains(word))
        })
    };
    let is_sense = dictionary.senses(term).any(|sense| stems(sense) == words);
    let agreement = if is_sense {
        2.4
    } else {
        explained as f32 / words.len().max(1) as f32 + (0..length).filter(covers).count() as f32 / length as f32
    };
    let is_noun = |at: usize| doc.tokens.get(at).is_some_and(|token| token.tag.is_nominal());
    let ends_well = is_noun(phrase.end - 1) || doc.text_at(phrase.end - 1).ends_with("ing");
    let has_glue = phrase.clone().any(|at| {
        (doc.word(at).stop && !matches!(doc.text_at(at), "of" | "'" | "s")) || doc.tokens[at].tag == Tag::Number
    });
    let characters: f32 = term.chars().map(|c| if c.is_ascii() { 0.35 } else { 1.0 }).sum();
    let misfit = libm::logf(words.len().max(1) as f32 / (characters / CHARACTERS_A_WORD).max(1.0));
    libm::expf(trust * (agreement - 1.0) - 0.8 * misfit * misfit)
        * if ends_well { 1.0 } else { 0.5 }
        * if has_glue { 0.4 } else { 1.0 }
}

/// A phrase in the translations of a term's sentences.
struct Met {
    phrase: Tokens,
    /// The Chinese sentences, in order.
    sentences: Vec<usize>,
    /// How often it stood with no noun beside it.
    alone: usize,
}

/// The chance that a phrase is the term's English, by its score and that of the best other one.
fn confidence(score: f32, other: f32) -> f32 {
    let odds = ODDS[0] + ODDS[1] * libm::logf(score) + ODDS[2] * libm::logf(score / other.max(0.05 * score));
    if score > 0.0 { sigmoid(odds) } else { 0.0 }
}

/// Gives each Chinese concept its renderings. `aligned` has each sentence's translation.
pub(super) fn render(doc: &Document, dictionary: &Bilingual, aligned: &[Option<usize>], concepts: &mut [Concept]) {
    let known: FxHashSet<&str> = doc.words.iter().map(|word| &*word.text).collect();
    let singular_of = |word: &str| english::singulars(word).find(|singular| known.contains(singular.as_str()));
    let singular: Vec<u64> =
        doc.words.iter().map(|word| hash(singular_of(&word.text).as_deref().unwrap_or(&word.text))).collect();
    // Only in sentences that are translations, since the English edition may have more.
    let mut counts: FxHashMap<u64, u32> = FxHashMap::default();
    for &sentence in aligned.iter().flatten() {
        for key in phrases(doc, sentence, &singular).map(|(key, _)| key).collect::<FxHashSet<u64>>() {
            *counts.entry(key).or_default() += 1;
        }
    }
    for concept in concepts.iter_mut().filter(|concept| !concept.term.is_ascii()) {
        let mut own: Vec<usize> =
            concept.occurrences.iter().map(|&span| doc.sentence_of(doc.tokens_in(span).start)).collect();
        own.dedup();
        own.retain(|&at| aligned.get(at).is_some_and(Option::is_some));
        let (all, step) = (own.len() as f32, own.len().div_ceil(MOST_SENTENCES).max(1));
        let mut met: FxHashMap<u64, Met> = FxHashMap::default();
        for &at in own.iter().step_by(step) {
            for (key, phrase) in aligned[at].into_iter().flat_map(|sentence| phrases(doc, sentence, &singular)) {
                let is_joined =
                    |at: usize| doc.tokens.get(at).is_some_and(|token| token.tag.is_nominal()) && !doc.word(at).stop;
                let is_alone = !is_joined(phrase.start.wrapping_sub(1)) && !is_joined(phrase.end);
                let found = met.entry(key).or_insert(Met { phrase, sentences: Vec::new(), alone: 0 });
                found.alone += usize::from(is_alone);
                found.sentences.extend((found.sentences.last() != Some(&at)).then_some(at));
            }
        }
        let (term, fewest) = (concept.keys[0].as_str(), 1 + usize::from(own.len() > 12));
        let runs = glossed_runs(term, dictionary);
        // The more often a term is used, the more its sentences say, and the less the dictionary is needed.
        let trust = 1.0 / (1.0 + all / 12.0);
        met.retain(|_, met| met.sentences.len() >= fewest);
        let mut extended: FxHashMap<u64, usize> = FxHashMap::default();
        for Met { phrase, sentences, .. } in met.values().filter(|met| met.phrase.len() > 1 && met.sentences.len() > 1)
        {
            let is_compound = phrase
                .clone()
                .all(|at| !doc.word(at).stop && (doc.tokens[at].tag != Tag::Verb || doc.text_at(at).ends_with("ing")));
            for part in [phrase.start + 1..phrase.end, phrase.start..phrase.end - 1].into_iter().filter(|_| is_compound)
            {
                let key = part.fold(0u64, |key, at| key.rotate_left(9) ^ singular[doc.tokens[at].word as usize]);
                extended.entry(key).and_modify(|most| *most = sentences.len().max(*most)).or_insert(sentences.len());
            }
        }
        let score = |key: u64, met: &Met| {
            let dice = 2.0 * (met.sentences.len() * step) as f32 / (all + counts[&key] as f32);
            // A phrase that is mostly a part of one longer phrase is not the term.
            let nested = extended.get(&key).map_or(0.0, |&most| most as f32 / met.sentences.len() as f32);
            let whole = (1.0 - 0.85 * nested * nested) * if met.alone > 0 { 1.0 } else { 0.6 };
            dice.min(1.0).powf(1.2) * fitness(doc, &met.phrase, term, &runs, dictionary, trust) * whole
        };
        let mut ranked: Vec<(f32, Met)> = met.into_iter().map(|(key, met)| (score(key, &met), met)).collect();
        ranked.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then((a.1.phrase.start, a.1.phrase.end).cmp(&(b.1.phrase.start, b.1.phrase.end)))
        });
        let rendering = |(rank, (score, met)): (usize, &(f32, Met))| {
            let (spelling, sentence) = (doc.spelling(met.phrase.clone()), doc.sentence_of(met.phrase.start));
            let is_capital_by_place = met.phrase.start == doc.sentences[sentence].tokens.start
                || matches!(doc.text_at(met.phrase.start - 1), "\t" | "." | "。")
                || !is_english(doc, &doc.sentences[sentence])
                || doc.sentences[sentence].kind.is_heading();
            let is_abbreviated = spelling.split(' ').any(|word| word.chars().skip(1).any(char::is_uppercase));
            let mut english = if is_capital_by_place && !is_abbreviated { spelling.to_lowercase() } else { spelling };
            if let Some((last, singular)) =
                english.rsplit(' ').next().and_then(|last| Some((last.len(), singular_of(last)?)))
            {
                english.replace_range(english.len() - last.., &singular);
            }
            let elsewhere = met.sentences.iter().filter(|at| ranked[0].1.sentences.binary_search(at).is_err()).count();
            let is_rival = elsewhere > 1 && 4 * elsewhere >= 3 * met.sentences.len() && *score > 0.3 * ranked[0].0;
            Rendering {
                english,
                sentences: [met.sentences[0], sentence].map(|at| doc.span(doc.sentences[at].tokens.clone())),
                confidence: confidence(*score, ranked.get(usize::from(rank == 0)).map_or(0.0, |other| other.0)),
                is_rival,
                is_sure: false,
            }
        };
        concept.renderings = ranked.iter().take(MOST_RENDERINGS).enumerate().map(rendering).collect();
        if let Some(best) = concept.renderings.first_mut() {
            best.is_sure = ranked[0].0 >= SURE;
        }
    }
}
