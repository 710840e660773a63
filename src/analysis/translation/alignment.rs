//! Finds each Chinese sentence's translation, in time linear in the text. Rare words propose matches from anywhere,
//! which allows for omissions and reordering, and matches that follow each other win.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dictionary::{Bilingual, stems};
use super::is_english;
use crate::text::Document;

/// A word in more English sentences proposes none.
const COMMONEST: usize = 60;
const PROPOSED: usize = 3;
/// What it costs to stay on an English sentence, to take the next, to skip a few, and to go anywhere else.
const STEP_COSTS: [f32; 6] = [0.07, 0.0, 0.042, 0.084, 0.126, 0.168];
const JUMP_COST: f32 = 0.42;
const BEAM: usize = 24;

/// The English sentence that translates a Chinese one.
#[derive(Clone, Copy)]
pub(super) struct Match {
    /// Its place in the document, and among the English sentences.
    pub sentence: usize,
    pub place: usize,
    /// The share of its words that the Chinese accounts for, less if their lengths differ.
    pub likeness: f32,
}

struct Side {
    sentences: Vec<usize>,
    /// The English stems of each sentence, or those that its words may be translated by. Sorted.
    stems: Vec<Vec<u64>>,
}

fn side(doc: &Document, by_word: &[Vec<u64>], wanted: impl Fn(&crate::text::Sentence) -> bool) -> Side {
    let sentences: Vec<usize> = (0..doc.sentences.len()).filter(|&at| wanted(&doc.sentences[at])).collect();
    let of = |&at: &usize| {
        let words = doc.tokens[doc.sentences[at].tokens.clone()].iter();
        let mut stems: Vec<u64> = words.flat_map(|token| by_word[token.word as usize].iter().copied()).collect();
        stems.sort_unstable();
        stems.dedup();
        stems
    };
    Side { stems: sentences.iter().map(of).collect(), sentences }
}

/// The English stems that go with each Chinese word in the sentences aligned so far, which the dictionary may lack.
fn learn(doc: &Document, aligned: &[Option<Match>], by_word: &mut [Vec<u64>]) {
    let words = |at: usize| {
        doc.tokens[doc.sentences[at].tokens.clone()].iter().map(|token| token.word).collect::<FxHashSet<u32>>()
    };
    let (mut together, mut counts) = (FxHashMap::<[u32; 2], u32>::default(), vec![0u32; doc.words.len()]);
    for (chinese, english) in
        aligned.iter().enumerate().filter_map(|(at, other)| Some((words(at), words((*other)?.sentence))))
    {
        for &word in chinese.iter().chain(&english) {
            counts[word as usize] += 1;
        }
        let means = |word: &&u32| !doc.words[**word as usize].stop && doc.words[**word as usize].chars > 1;
        for &own in chinese.iter().filter(means).filter(|&&word| doc.words[word as usize].chinese) {
            for &other in english.iter().filter(means) {
                *together.entry([own, other]).or_default() += 1;
            }
        }
    }
    for ([own, other], both) in together {
        if both > 2 && 6 * both > counts[own as usize] + counts[other as usize] {
            by_word[own as usize].extend(stems(&doc.words[other as usize].text));
        }
    }
}

/// By sentence of the document: the English sentence that translates it, if it is Chinese and has one.
pub(super) fn align(doc: &Document, dictionary: &Bilingual) -> Vec<Option<Match>> {
    let translated = |word: &crate::text::Word| match word.chinese {
        true if word.stop => Vec::new(),
        true => dictionary.senses(&word.text).flat_map(stems).collect(),
        false => stems(&word.text),
    };
    let mut by_word: Vec<Vec<u64>> = doc.words.iter().map(translated).collect();
    learn(doc, &align_by(doc, &by_word), &mut by_word);
    align_by(doc, &by_word)
}

fn align_by(doc: &Document, by_word: &[Vec<u64>]) -> Vec<Option<Match>> {
    let english = side(doc, by_word, |sentence| is_english(doc, sentence));
    let chinese = side(doc, by_word, |sentence| doc.is_chinese(sentence) && !is_english(doc, sentence));
    let mut places: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (at, stems) in english.stems.iter().enumerate() {
        for &stem in stems {
            places.entry(stem).or_default().push(at);
        }
    }
    let rarity = |stem: &u64| libm::logf(2.0 + english.sentences.len() as f32 / places[stem].len() as f32);
    let weights: Vec<f32> = english.stems.iter().map(|stems| stems.iter().map(rarity).sum()).collect();
    let likeness = |from: usize, to: usize| {
        let shared: f32 =
            english.stems[to].iter().filter(|stem| chinese.stems[from].binary_search(stem).is_ok()).map(rarity).sum();
        let [a, b] =
            [chinese.sentences[from], english.sentences[to]].map(|at| doc.sentences[at].tokens.len() as f32 + 3.0);
        shared / (weights[to] + 6.0) * (a.min(b) / a.max(b)).sqrt()
    };
    let propose = |stems: &Vec<u64>| {
        let mut votes: FxHashMap<usize, f32> = FxHashMap::default();
        for (stem, holders) in
            stems.iter().filter_map(|stem| Some((stem, places.get(stem)?))).filter(|found| found.1.len() <= COMMONEST)
        {
            let weight = rarity(stem);
            for &to in holders {
                *votes.entry(to).or_default() += weight / (weights[to] + 20.0);
            }
        }
        let mut votes: Vec<(usize, f32)> = votes.into_iter().collect();
        votes.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        votes.into_iter().take(PROPOSED).map(|vote| vote.0).collect()
    };
    let proposed: Vec<Vec<usize>> = chinese.stems.iter().map(propose).collect();
    let path = best_path(&proposed, english.sentences.len(), likeness);
    let mut aligned = vec![None; doc.sentences.len()];
    for (from, (&at, to)) in chinese.sentences.iter().zip(path).enumerate() {
        aligned[at] =
            to.map(|place| Match { sentence: english.sentences[place], place, likeness: likeness(from, place) });
    }
    aligned
}

/// A beam search for the run of matches that are most alike and follow each other best.
fn best_path(proposed: &[Vec<usize>], count: usize, likeness: impl Fn(usize, usize) -> f32) -> Vec<Option<usize>> {
    // For each Chinese sentence: an English one, the score of the best path to it, and that path's step before.
    let mut beams: Vec<Vec<(usize, f32, usize)>> = vec![vec![(0, 0.0, 0)]];
    for (from, proposed) in proposed.iter().enumerate() {
        let last = &beams[from];
        let mut tried: Vec<usize> =
            last.iter().flat_map(|step| step.0..step.0 + STEP_COSTS.len()).chain(proposed.iter().copied()).collect();
        tried.retain(|&to| to < count);
        tried.sort_unstable();
        tried.dedup();
        let reach = |to: usize| {
            let cost = |before: usize| {
                to.checked_sub(before).and_then(|step| STEP_COSTS.get(step).copied()).unwrap_or(JUMP_COST)
            };
            let (back, score) =
                last.iter().map(|step| step.1 - cost(step.0)).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((to, score + likeness(from, to), back))
        };
        let mut beam: Vec<_> = tried.into_iter().filter_map(reach).collect();
        beam.sort_by(|a, b| b.1.total_cmp(&a.1));
        beam.truncate(BEAM);
        beams.push(beam);
    }
    let (mut path, mut at) = (vec![None; proposed.len()], 0);
    for (from, beam) in beams[1..].iter().enumerate().rev() {
        let Some(&(to, _, back)) = beam.get(at) else { break };
        (path[from], at) = (Some(to), back);
    }
    path
}
