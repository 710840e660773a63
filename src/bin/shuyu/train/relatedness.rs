//! What the relatedness model learns from: four sets of rated pairs on one scale, and pairs of technical terms.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shuyu::analysis::concepts::wanted::Need;
use shuyu::learn::Random;
use shuyu::methods::relatedness::features::Measures;
use shuyu::methods::relatedness::{Feature, Knowledge, Model, Profile, Rated, Recipe, Regression};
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
    ("cos960", 4.0, [0.5, 1.0]),
];
pub const WORDS_240: usize = 0;
pub const WORDSIM_297: usize = 1;
pub const MC_30: usize = 2;
pub const COS_960: usize = 3;
/// One pair in this many of COS960 is trained on. The rest are held out.
const COS_STRIDE: usize = 3;
/// The set of the pairs that are drawn and not rated.
const DRAWN: usize = 4;
/// How many are drawn, and the score that they are given: of terms of one chapter, of terms of two books, and of
/// everyday words.
const SAME_CHAPTER: (usize, f64) = (110, 0.55);
const TWO_BOOKS: (usize, f64) = (110, 0.1);
const EVERYDAY: (usize, f64) = (15, 0.0);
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

/// The books that are kept out of the index, and are not scored, so that the model meets terms as it will in use.
fn weighed_books() -> Vec<&'static str> {
    let rows = include_str!("../../../../models/labels/split.tsv").lines().map(|row| Vec::from_iter(row.split('\t')));
    rows.filter(|cells| cells.get(2) == Some(&"weigh")).map(|cells| cells[0]).collect()
}

/// Terms of one chapter, terms of two books, and everyday words at random.
pub fn drawn_pairs(folder: &Path, rated: &[Pair], index: &mut Opened) -> Result<Vec<Pair>> {
    let (books, mut chapters) = (weighed_books(), chapters::read(folder)?);
    chapters.retain(|chapter| books.contains(&chapter.book.as_str()) && taught_terms(chapter).len() > 2);
    ensure!(chapters.len() > 1, "{} has no labelled chapters", folder.display());
    let everyday: Vec<&String> =
        rated.iter().filter(|pair| pair.set == COS_960 && !pair.held_out).flat_map(|pair| &pair.words).collect();
    let (mut random, mut pairs) = (Random::new(1), Vec::new());
    for round in 0..SAME_CHAPTER.0 {
        let chapter = &chapters[random.below(chapters.len())];
        let others = Vec::from_iter(chapters.iter().filter(|other| other.book != chapter.book));
        ensure!(!others.is_empty(), "the chapters in {} are all of one book", folder.display());
        let [one, other] = [chapter, others[random.below(others.len())]].map(taught_terms);
        let kinds = [([&one, &one], SAME_CHAPTER), ([&one, &other], TWO_BOOKS), ([&everyday, &everyday], EVERYDAY)];
        for (lists, (_, score)) in kinds.into_iter().filter(|(_, (count, _))| round < *count) {
            let words = lists.map(|list| list[random.below(list.len())].clone());
            let rated = Rated { measures: measure(index, &words, Recipe::default())?, score, topical: false };
            if words[0] != words[1] && rated.measures.knowledge > Knowledge::TooLittle {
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
    let default = regression(pairs.iter().chain(&drawn_pairs(folder, &pairs, index)?), Feature::DEFAULT, [true; 2])?;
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
