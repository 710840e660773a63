//! Rows of numbers, one for each piece, in vectors of four.

use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::f32x4;

pub const LANES: usize = 4;
/// A product is worked out so many vectors of a row at a time, and so every row is padded to a multiple of it.
pub const PANEL: usize = 8;

pub struct Matrix {
    /// Of a row, in vectors.
    stride: usize,
    vectors: Vec<f32x4>,
}

/// The numbers as one row.
pub fn row_of(numbers: &[f32], padding: f32) -> Vec<f32x4> {
    let mut row = vec![f32x4::splat(padding); numbers.len().div_ceil(LANES).next_multiple_of(PANEL)];
    cast_slice_mut(&mut row)[..numbers.len()].copy_from_slice(numbers);
    row
}

pub fn numbers(row: &[f32x4]) -> &[f32] {
    cast_slice(row)
}

pub fn add(row: &mut [f32x4], other: &[f32x4]) {
    for (own, other) in row.iter_mut().zip(other) {
        *own += *other;
    }
}

/// In one order on every processor.
pub fn total(vectors: impl Iterator<Item = f32x4>) -> f32 {
    let [a, b, c, d] = vectors.fold(f32x4::ZERO, |sum, vector| sum + vector).to_array();
    (a + b) + (c + d)
}

pub fn greatest(vectors: impl Iterator<Item = f32x4>) -> f32 {
    let [a, b, c, d] = vectors.fold(f32x4::splat(f32::MIN), f32x4::fast_max).to_array();
    a.max(b).max(c.max(d))
}

/// Turns scores into chances.
#[inline(never)]
pub fn softmax(row: &mut [f32x4]) {
    // Processors are slow at numbers that are all but zero.
    let (best, negligible) = (f32x4::splat(greatest(row.iter().copied())), f32x4::splat(-40.0));
    for scores in row.iter_mut() {
        *scores = (*scores - best).fast_max(negligible).exp();
    }
    let share = f32x4::splat(1.0 / total(row.iter().copied()));
    for chances in row {
        *chances *= share;
    }
}

impl Matrix {
    pub fn zeros(height: usize, width: usize) -> Self {
        let stride = width.div_ceil(LANES).next_multiple_of(PANEL);
        Self { stride, vectors: vec![f32x4::ZERO; height * stride] }
    }

    pub fn height(&self) -> usize {
        self.vectors.len() / self.stride
    }

    /// With its padding.
    pub fn width(&self) -> usize {
        self.stride * LANES
    }

    pub fn row(&self, at: usize) -> &[f32x4] {
        &self.vectors[at * self.stride..][..self.stride]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32x4]> {
        self.vectors.chunks_exact(self.stride)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32x4]> {
        self.vectors.chunks_exact_mut(self.stride)
    }

    /// The same columns of each row.
    pub fn columns(&self, first: usize, count: usize) -> Vec<&[f32]> {
        self.rows().map(|row| &numbers(row)[first..first + count]).collect()
    }

    pub fn add(&mut self, other: &Self) {
        add(&mut self.vectors, &other.vectors);
    }

    pub fn relu(mut self) -> Self {
        for vector in &mut self.vectors {
            *vector = vector.fast_max(f32x4::ZERO);
        }
        self
    }
}
