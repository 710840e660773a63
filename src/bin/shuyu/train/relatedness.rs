//! What the relatedness model learns from: four sets of rated pairs on one scale, and pairs of technical terms.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shuyu::analysis::concepts::wanted::Need;
use shuyu::learn::Random;
use shuyu::methods::relatedness::features::Measures;
use shuyu::methods::relatedness::{Feature, Model, Profile, Rated, Recipe, Regression};
use shuyu::wiki;

use crate::chapters::{self, Chapter};
use crate::data::Data;
use crate::index::Opened;

/// Each set's file, the top of its scale, and where on ours its bottom and top fall. Even the least alike of
/// COS960's near-synonyms are fairly related, so that set covers only the upper part.
const SETS: [(&str, f64, [f64; 2]); 4] = [
    ("words240", 10.0, [0.0, 1.0]),
    ("wordsim297", 5.0, [0.0, 1.0]),
    ("mc30", 1.0, [0.1, 0.95]),
    ("cos960", 4.0, [0.35, 1.0]),
];
pub const WORDS_240: usize = 0;
pub const WORDSIM_297: usize = 1;
pub const MC_30: usize = 2;
pub const COS_960: usize = 3;
/// One pair in this many of COS960 is trained on. The rest are held out.
const COS_STRIDE: usize = 3;
/// The set of the pairs that are drawn and not rated, and how many there are of each of its three kinds.
const DRAWN: usize = 4;
const DRAWN_PAIRS: usize = 130;
/// The score given to two terms that one chapter teaches.
const SAME_CHAPTER: f64 = 0.55;
const RANDOM_PAIRS: usize = 2000;

#[derive(Clone)]
pub struct Pair {
    pub set: usize,
    /// In sorted order, so that a pair which two sets share can be told.
    pub words: [String; 2],
    pub rated: Rated,
    pub held_out: bool,
}

/// A pair with an unknown word has no measures to speak of, and is kept, since scores are over all pairs.
pub fn measure(index: &mut Opened, words: &[String; 2], recipe: Recipe) -> Result<Measures> {
    Ok(index.ask(|index| match &wiki::all(words.iter().map(|word| Profile::new(index, word, recipe)))?[..] {
        [Some(a), Some(b)] => Measures::with_joined(index, a, b),
        _ => Ok(Measures::default()),
    })?)
}

pub fn pairs(data: &Data, index: &mut Opened, recipe: Recipe) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    for (set, (name, top, [low, high])) in SETS.into_iter().enumerate() {
        for (at, (a, b, score)) in data.word_pairs(name)?.into_iter().enumerate() {
            let words = if a < b { [a, b] } else { [b, a] };
            let rated = Rated {
                measures: measure(index, &words, recipe)?,
                score: low + (high - low) * score / top,
                topical: set != COS_960,
            };
            pairs.push(Pair { set, words, rated, held_out: set == COS_960 && at % COS_STRIDE != 0 });
        }
    }
    Ok(pairs)
}

/// The terms that a chapter teaches, as topic AUC counts them.
pub fn taught_terms(chapter: &Chapter) -> Vec<&String> {
    let names = chapter.entries.iter().filter(|entry| entry.need == Need::Must).map(|entry| &entry.names[0]);
    names.filter(|name| name.chars().all(shuyu::text::is_han) && (2..=8).contains(&name.chars().count())).collect()
}

/// Terms of one chapter, terms of two books, and everyday words at random. No test chapter's book gives any.
pub fn drawn_pairs(data: &Data, folder: &Path, rated: &[Pair], index: &mut Opened) -> Result<Vec<Pair>> {
    let tested: Vec<String> =
        chapters::read(&data.folder.join("glossaries"))?.into_iter().map(|chapter| chapter.book).collect();
    let mut chapters = chapters::read(folder)?;
    chapters.retain(|chapter| !tested.contains(&chapter.book) && taught_terms(chapter).len() > 2);
    ensure!(chapters.len() > 1, "{} has no labelled chapters", folder.display());
    let everyday: Vec<&String> =
        rated.iter().filter(|pair| pair.set == COS_960 && !pair.held_out).flat_map(|pair| &pair.words).collect();
    let (mut random, mut pairs) = (Random::new(1), Vec::new());
    for _ in 0..DRAWN_PAIRS {
        let [one, other] = [(); 2].map(|()| taught_terms(&chapters[random.below(chapters.len())]));
        let kinds = [([&one, &one], SAME_CHAPTER), ([&one, &other], 0.0), ([&everyday, &everyday], 0.0)];
        for (lists, score) in kinds {
            let words = lists.map(|list| list[random.below(list.len())].clone());
            if words[0] != words[1] {
                let rated = Rated { measures: measure(index, &words, Recipe::default())?, score, topical: false };
                pairs.push(Pair { set: DRAWN, words, rated, held_out: false });
            }
        }
    }
    Ok(pairs)
}

pub fn regression<'a>(
    pairs: impl Iterator<Item = &'a Pair>,
    features: &[Feature],
    directions: [bool; 2],
) -> Result<Regression> {
    let rated: Vec<&Rated> = pairs.filter(|pair| !pair.held_out).map(|pair| &pair.rated).collect();
    Regression::fit(&rated, features, directions).context("the index has senses for none of the training pairs")
}

pub fn fit(data: &Data, folder: &Path, index: &mut Opened) -> Result<Model> {
    let pairs = pairs(data, index, Recipe::default())?;
    let default =
        regression(pairs.iter().chain(&drawn_pairs(data, folder, &pairs, index)?), Feature::DEFAULT, [true; 2])?;
    let paper = regression(pairs.iter().filter(|pair| pair.set == WORDS_240), Feature::PAPER, [true; 2])?;
    let words: Vec<&String> = pairs.iter().filter(|pair| pair.set != COS_960).flat_map(|pair| &pair.words).collect();
    let (mut random, mut scores) = (Random::new(1), Vec::new());
    for _ in 0..RANDOM_PAIRS {
        let drawn = [(); 2].map(|()| words[random.below(words.len())].clone());
        scores.push(default.score(&measure(index, &drawn, Recipe::default())?));
    }
    scores.sort_by(f64::total_cmp);
    Ok(Model { default, paper, chance: [50, 95].map(|percent| scores[RANDOM_PAIRS * percent / 100]) })
}
