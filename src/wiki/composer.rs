//! Gives any Chinese term a vector, whether or not an index has it: the sum of those of its runs of characters.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Record;
use crate::learn::stored::ModelFile;

const LONGEST_RUN: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Composer {
    /// In order, each with the length of its vector in fiftieths.
    runs: Vec<(Box<str>, u8)>,
    /// Of each run in turn, as an index's records hold them.
    #[serde(with = "serde_bytes")]
    vectors: Vec<u8>,
    /// Folded names of Taiwan and Hong Kong, each with the mainland's, in order.
    regional: Vec<(Box<str>, Box<str>)>,
}

impl ModelFile for Composer {
    const FILE: &str = "composer.bin";
    const NAME: &str = "composer of word vectors";
    const KIND: u8 = b'V';
}

fn length(vector: &[f32]) -> f32 {
    vector.iter().map(|value| value * value).sum::<f32>().sqrt()
}

impl Composer {
    pub fn new(mut runs: Vec<(String, Vec<f32>)>, regional: FxHashMap<String, String>) -> Self {
        runs.sort_by(|a, b| a.0.cmp(&b.0));
        let mut regional: Vec<_> = regional.into_iter().map(|(name, usual)| (name.into(), usual.into())).collect();
        regional.sort();
        Self {
            vectors: runs.iter().flat_map(|(_, vector)| Record::quantise(vector)).collect(),
            runs: runs.into_iter().map(|(run, vector)| (run.into(), (50.0 * length(&vector)).round() as u8)).collect(),
            regional,
        }
    }

    /// The mainland's name for a folded word.
    pub fn usual_name<'a>(&'a self, key: &'a str) -> &'a str {
        self.regional.binary_search_by(|pair| (*pair.0).cmp(key)).map_or(key, |at| &self.regional[at].1)
    }

    /// The vector of a folded word, on no particular scale, and those of its runs that are known. `None` if none is.
    pub fn vector<'a>(&self, key: &'a str) -> Option<(Vec<f32>, Vec<&'a str>)> {
        let width = self.vectors.len().checked_div(self.runs.len())?;
        let edges: Vec<usize> = key.char_indices().map(|(at, _)| at).chain([key.len()]).take(64).collect();
        let (mut sum, mut known) = (vec![0.0; 2 * width], Vec::new());
        for run in (1..=LONGEST_RUN).flat_map(|n| edges.windows(n + 1).map(move |run| &key[run[0]..run[n]])) {
            let Ok(at) = self.runs.binary_search_by(|known| (*known.0).cmp(run)) else { continue };
            let vector = Record::widen(&self.vectors[at * width..][..width]);
            let scale = f32::from(self.runs[at].1) / length(&vector);
            for (sum, value) in sum.iter_mut().zip(vector) {
                *sum += scale * value;
            }
            known.push(run);
        }
        (!known.is_empty()).then_some((sum, known))
    }
}
