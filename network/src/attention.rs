//! The two steps in which each piece scores every other: attention, and the pointers.

use wide::f32x4;

use crate::matrix::{LANES, Matrix, numbers, row_of, softmax};
use crate::products::Floats;
use crate::weights::{Linear, Weights};

pub const HEAD_SIZE: usize = 64;
const POINTER_SIZE: usize = 32;
/// A pointer has a query and a key, and says how much nearness, lateness and "none" count.
const POINTER_PARTS: usize = 2 * POINTER_SIZE + 3;
/// By pointer, whether it may point only back. An antecedent does.
const ONLY_BACK: [bool; 2] = [false, true];
const RULED_OUT: f32 = -1e4;
/// What a head takes off its score for each piece to the left, each to the right, and each sentence away.
const SLOPES: [[f32; 3]; 5] = [[0.25, 0.25, 0.0], [0.02, 0.3, 0.7], [0.3, 0.02, 0.7], [0.0; 3], [0.01, 0.01, 1.5]];

/// Where the pieces of a passage stand, each as a row.
pub struct Places {
    pieces: Vec<f32x4>,
    sentences: Vec<f32x4>,
    /// Added to scores, it rules out the row's padding.
    padding: Vec<f32x4>,
}

impl Places {
    pub fn new(sentences: &[i32]) -> Self {
        Self {
            pieces: row_of(&Vec::from_iter((0..sentences.len()).map(|at| at as f32)), 0.0),
            sentences: row_of(&Vec::from_iter(sentences.iter().map(|&sentence| sentence as f32)), 0.0),
            padding: row_of(&vec![0.0; sentences.len()], RULED_OUT),
        }
    }

    /// Turns the scores that one piece gives the others into chances. `adjusted` is given four scores, how many pieces
    /// those are ahead of it, and how many sentences.
    #[inline(never)]
    fn weigh(&self, piece: usize, scores: &mut [f32x4], adjusted: impl Fn(f32x4, f32x4, f32x4) -> f32x4) {
        let (own_place, own_sentence) = (f32x4::splat(piece as f32), f32x4::splat(numbers(&self.sentences)[piece]));
        for (at, scores) in scores.iter_mut().enumerate() {
            *scores =
                adjusted(*scores, self.pieces[at] - own_place, self.sentences[at] - own_sentence) + self.padding[at];
        }
        softmax(scores);
    }
}

/// Of each query against each key. They are `size` columns of `parts`, from `query` and from `key`.
fn scores(parts: &Matrix, query: usize, key: usize, size: usize) -> Matrix {
    let (keys, scale) = (parts.columns(key, size), 1.0 / (size as f32).sqrt());
    Floats::new(size, keys.len(), |line, piece| keys[piece][line] * scale).multiply(&parts.columns(query, size))
}

pub struct Attention {
    queries: Linear,
    attended: Linear,
}

impl Attention {
    pub fn new(weights: &Weights, name: &str, width: usize) -> Option<Self> {
        Some(Self {
            queries: weights.linear(&format!("{name}.queries"), width).filter(|it| it.outputs == 3 * width)?,
            attended: weights.linear(&format!("{name}.attended"), width).filter(|it| it.outputs == width)?,
        })
    }

    pub fn apply(&self, states: &Matrix, places: &Places) -> Matrix {
        let (parts, length, width) = (self.queries.apply(states), states.height(), states.width());
        let mut heard = Matrix::zeros(length, width);
        for (head, first) in (0..width).step_by(HEAD_SIZE).enumerate() {
            let [left, right, by_sentence] = SLOPES[head.min(SLOPES.len() - 1)].map(f32x4::splat);
            let mut weights = scores(&parts, first, width + first, HEAD_SIZE);
            for (piece, row) in weights.rows_mut().enumerate() {
                places.weigh(piece, row, |score, ahead, sentences| {
                    score - (right * ahead).fast_max(left * -ahead) - by_sentence * sentences.abs()
                });
            }
            let values = parts.columns(2 * width + first, HEAD_SIZE);
            let values = Floats::new(length, HEAD_SIZE, |piece, column| values[piece][column]);
            for (all, own) in heard.rows_mut().zip(values.multiply(&weights.columns(0, length)).rows()) {
                all[first / LANES..][..own.len()].copy_from_slice(own);
            }
        }
        self.attended.apply(&heard)
    }
}

pub struct Pointers(Linear);

impl Pointers {
    pub fn new(weights: &Weights, width: usize) -> Option<Self> {
        weights.linear("heads.pointers", width).filter(|it| it.outputs == ONLY_BACK.len() * POINTER_PARTS).map(Self)
    }

    /// By pointer, by piece and by target.
    pub fn chances(&self, states: &Matrix, places: &Places) -> Vec<f32> {
        let (parts, mut chances) = (self.0.apply(states), Vec::new());
        for (first, only_back) in (0..).step_by(POINTER_PARTS).zip(ONLY_BACK) {
            let mut scores = scores(&parts, first, first + POINTER_SIZE, POINTER_SIZE);
            let leanings = parts.columns(first + 2 * POINTER_SIZE, 3);
            for (piece, (row, leaning)) in scores.rows_mut().zip(leanings).enumerate() {
                let later = leaning[1] + if only_back { RULED_OUT } else { 0.0 };
                let [nearness, lateness, none] = [1.0 + leaning[0], later, leaning[2]].map(f32x4::splat);
                places.weigh(piece, row, |score, ahead, _| {
                    let (is_later, is_itself) = (ahead.simd_gt(f32x4::ZERO), ahead.simd_eq(f32x4::ZERO));
                    score - nearness * (f32x4::ONE + ahead.abs()).ln() + (lateness & is_later) + (none & is_itself)
                });
                chances.extend_from_slice(&numbers(row)[..states.height()]);
            }
        }
        chances
    }
}
