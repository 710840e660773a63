//! Two words' concept vectors, and what k does to their cosine.

use serde::{Deserialize, Serialize};

use crate::methods::relatedness::{Profile, Recipe, SharedConcept};
use crate::wiki::{self, Index, Missing};

pub const KS: [usize; 8] = [5, 10, 20, 40, 70, 100, 150, 200];
const SHOWN: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vectors {
    /// The heaviest of the first word alone, of both, and of the second alone.
    pub concepts: Vec<SharedConcept>,
    /// F8 at each of [`KS`].
    pub by_k: Vec<f64>,
}

/// Empty if the index knows nothing of a word.
pub fn vectors(index: &Index, words: [&str; 2], k: usize) -> Result<Vectors, Missing> {
    let profiles = |k| wiki::all(words.map(|word| Profile::new(index, word, Recipe { k, ..Recipe::default() })));
    let [Some(a), Some(b)] = &profiles(k)?[..] else { return Ok(Vectors::default()) };
    let worths: [fn([f32; 2], u32) -> f32; 3] =
        [|[a, b], _| if b == 0.0 { a } else { 0.0 }, |[a, b], _| a * b, |[a, b], _| if a == 0.0 { b } else { 0.0 }];
    let concepts = wiki::all(worths.map(|worth| SharedConcept::heaviest(index, [a, b], worth, SHOWN)))?.concat();
    let cosine = |k| match &profiles(k)?[..] {
        [Some(a), Some(b)] => Ok(a.concepts.cosine(&b.concepts).into()),
        _ => Ok(0.0),
    };
    Ok(Vectors { concepts, by_k: wiki::all(KS.map(cosine))? })
}
