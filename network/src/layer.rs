//! One layer: a convolution for the words around a piece, perhaps attention, and a feed-forward step.

use wide::f32x4;

use crate::attention::{Attention, Places};
use crate::matrix::{Matrix, row_of, total};
use crate::weights::{Linear, Weights};

/// The convolution sees so many pieces, with its own in the middle.
const WINDOW: usize = 5;
const LEAST_VARIANCE: f32 = 1e-5;

pub struct Norm {
    scale: Vec<f32x4>,
    bias: Vec<f32x4>,
}

impl Norm {
    pub fn new(weights: &Weights, name: &str, width: usize) -> Option<Self> {
        let row = |part| weights.row(&format!("{name}.{part}"), width);
        Some(Self { scale: row("weight")?, bias: row("bias")? })
    }

    pub fn apply(&self, states: &Matrix) -> Matrix {
        let (mut normal, count) = (Matrix::zeros(states.height(), states.width()), states.width() as f32);
        for (normal, row) in normal.rows_mut().zip(states.rows()) {
            let mean = f32x4::splat(total(row.iter().copied()) / count);
            let variance = total(row.iter().map(|&vector| (vector - mean) * (vector - mean))) / count;
            let narrowing = f32x4::splat(1.0 / (variance + LEAST_VARIANCE).sqrt());
            for (at, normal) in normal.iter_mut().enumerate() {
                *normal = (row[at] - mean) * narrowing * self.scale[at] + self.bias[at];
            }
        }
        normal
    }
}

pub struct Layer {
    norm: Norm,
    /// For each place in the window, a weight for each column.
    neighbours: [Vec<f32x4>; WINDOW],
    attention: Option<(Attention, Norm)>,
    wider: Linear,
    narrower: Linear,
}

impl Layer {
    pub fn new(weights: &Weights, name: &str, width: usize) -> Option<Self> {
        let by_column = weights.floats(&format!("{name}.neighbours")).filter(|it| it.len() == WINDOW * width)?;
        let at_place = |place| row_of(&Vec::from_iter(by_column.iter().copied().skip(place).step_by(WINDOW)), 0.0);
        let attention = match Norm::new(weights, &format!("{name}.norms.1"), width) {
            Some(norm) => Some((Attention::new(weights, &format!("{name}.attention"), width)?, norm)),
            None => None,
        };
        let wider = weights.linear(&format!("{name}.wider"), width)?;
        Some(Self {
            norm: Norm::new(weights, &format!("{name}.norms.0"), width)?,
            neighbours: std::array::from_fn(at_place),
            attention,
            narrower: weights.linear(&format!("{name}.narrower"), wider.outputs).filter(|it| it.outputs == width)?,
            wider,
        })
    }

    fn convolve(&self, states: &Matrix) -> Matrix {
        let mut near = Matrix::zeros(states.height(), states.width());
        for (piece, sums) in near.rows_mut().enumerate() {
            for (place, weights) in self.neighbours.iter().enumerate() {
                let Some(other) = (piece + place).checked_sub(WINDOW / 2).filter(|&at| at < states.height()) else {
                    continue;
                };
                for ((sum, weights), vector) in sums.iter_mut().zip(weights).zip(states.row(other)) {
                    *sum += *weights * *vector;
                }
            }
        }
        near
    }

    pub fn apply(&self, states: &mut Matrix, places: &Places) {
        let mut inputs = self.norm.apply(states);
        let near = self.convolve(&inputs);
        inputs.add(&near);
        if let Some((attention, norm)) = &self.attention {
            states.add(&near);
            states.add(&attention.apply(&inputs, places));
            inputs = norm.apply(states);
        }
        states.add(&self.narrower.apply(&self.wider.apply(&inputs).relu()));
    }
}
