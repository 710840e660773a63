//! Two words' concept vectors, what k does to their cosine, and the Gaussian process that makes a score of it.

use serde::{Deserialize, Serialize};

use crate::input::Corpus;
use crate::methods::relatedness::document::Cooccurrence;
use crate::methods::relatedness::features::Measures;
use crate::methods::relatedness::{Estimate, Feature, Profile, Recipe, Regression, SharedConcept, Slice};
use crate::text::is_han;
use crate::wiki::{self, Index, Missing};
use crate::work::glossary::{Entry, Glossary};

pub const KS: [usize; 8] = [5, 10, 20, 40, 70, 100, 150, 200];
const SHOWN: usize = 3;
const CURVE_STEPS: usize = 24;
/// Two words are suggested from so many of the most used terms.
const MOST_USED: usize = 20;

/// The published method at work on two words, with one k.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Working {
    /// The heaviest of the first word alone, of both, and of the second alone.
    pub concepts: Vec<SharedConcept>,
    /// F8 at each of [`KS`].
    pub by_k: Vec<f64>,
    /// Along the root of F8.
    pub process: Slice,
    pub estimate: Option<Estimate>,
}

/// Empty if the index knows nothing of a word.
pub fn working(index: &Index, paper: &Regression, words: [&str; 2], k: usize) -> Result<Working, Missing> {
    let profiles = |k| wiki::all(words.map(|word| Profile::new(index, word, Recipe { k, ..Recipe::default() })));
    let [Some(a), Some(b)] = &profiles(k)?[..] else { return Ok(Working::default()) };
    let worths: [fn([f32; 2]) -> f32; 3] =
        [|[a, b]| if b == 0.0 { a } else { 0.0 }, |[a, b]| a * b, |[a, b]| if a == 0.0 { b } else { 0.0 }];
    let concepts = wiki::all(worths.map(|worth| SharedConcept::heaviest(index, [a, b], worth, SHOWN)))?.concat();
    let cosine = |k| match &profiles(k)?[..] {
        [Some(a), Some(b)] => Ok(a.concepts.cosine(&b.concepts).into()),
        _ => Ok(0.0),
    };
    let measures = Measures::new(index, a, b);
    Ok(Working {
        concepts,
        by_k: wiki::all(KS.map(cosine))?,
        process: paper.slice(&measures, Feature::F8, CURVE_STEPS).unwrap_or_default(),
        estimate: paper.estimate(&measures),
    })
}

/// The index is likelier to know a Chinese term of three characters, and likelier still one of two.
fn shortness(entry: &Entry) -> u8 {
    match entry.term.chars().count() {
        length @ (2 | 3) if entry.term.chars().all(is_han) => 4 - length as u8,
        _ => 0,
    }
}

/// Two words to begin with: a short term that the text uses much, and the one that keeps it company most. `None` if the
/// glossary has no two terms.
pub fn suggested_words(corpus: &Corpus, glossary: &Glossary) -> Option<[String; 2]> {
    let mut entries: Vec<&Entry> = glossary.listed().map(|entry| &**entry).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse((shortness(entry), entry.occurrences.len())));
    entries.truncate(MOST_USED);
    let first = entries.first()?;
    let partners = Cooccurrence::new(&corpus.passages, entries.iter().map(|entry| &entry.occurrences[..])).partners(0);
    let worth = |at: usize| {
        let company = partners.iter().find(|partner| partner.0 == at).map_or(0.0, |partner| partner.1.cosine());
        let is_distinct = !entries[at].term.contains(|character| first.term.contains(character));
        company + 0.5 * f64::from(shortness(entries[at])) + f64::from(is_distinct)
    };
    let second = (1..entries.len()).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
    Some([first.term.clone(), entries[second].term.clone()])
}
