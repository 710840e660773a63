//! Products of matrices, where nearly all the reader's time goes.
//!
//! The stored weights are bytes, and they are multiplied as they are: each row of the input is rounded to 16 bits, and
//! one instruction multiplies eight of its numbers. Zeros are skipped, and most that follows a ReLU is zero.

use wide::bytemuck::{Pod, cast};
use wide::{f32x4, i16x8, i32x4, u32x4};

use crate::matrix::{LANES, Matrix, PANEL, greatest, row_of};

/// A smaller number counts for nothing, as most of attention's weights do.
const NEGLIGIBLE: f32 = 1e-7;

/// The bits of one number of the input, or of two short ones, with the line of the weights that it multiplies.
#[derive(Clone, Copy, Default)]
struct Factor {
    line: u32,
    bits: u32,
}

/// The factors of each row of the input, less those that are zero.
#[derive(Default)]
struct Factors {
    all: Vec<Factor>,
    ends: Vec<usize>,
}

impl Factors {
    #[inline(never)]
    fn push_row(&mut self, row: impl ExactSizeIterator<Item = u32>) {
        let start = self.all.len();
        self.all.resize(start + row.len(), Factor::default());
        let (room, mut kept) = (&mut self.all[start..], 0);
        // With no branch, since zeros come at random.
        for (line, bits) in row.enumerate() {
            room[kept] = Factor { line: line as u32, bits };
            kept += usize::from(bits != 0);
        }
        self.all.truncate(start + kept);
        self.ends.push(start + kept);
    }

    fn rows(&self) -> impl Iterator<Item = &[Factor]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.all[std::mem::replace(start, end)..end]))
    }
}

/// Weights in one vector, and what their products add up in.
trait Weights: Pod {
    type Sum: Pod + Default;
    fn add_product(sum: Self::Sum, factor: Self, weights: Self) -> Self::Sum;
    fn as_floats(sum: Self::Sum) -> f32x4;
}

impl Weights for f32x4 {
    type Sum = Self;

    fn add_product(sum: Self, factor: Self, weights: Self) -> Self {
        sum + factor * weights
    }

    fn as_floats(sum: Self) -> Self {
        sum
    }
}

/// Four columns of two lines.
impl Weights for i16x8 {
    type Sum = i32x4;

    fn add_product(sum: i32x4, factor: Self, weights: Self) -> i32x4 {
        sum + factor.dot(weights)
    }

    fn as_floats(sum: i32x4) -> f32x4 {
        sum.round_float()
    }
}

/// One row against one panel. Its sums all stay in registers.
#[inline(never)]
fn multiply_row<W: Weights>(factors: &[Factor], panel: &[[W; PANEL]], product: &mut [f32x4]) {
    let mut sums = [W::Sum::default(); PANEL];
    for factor in factors {
        let (weights, factor): (_, W) = (&panel[factor.line as usize], cast(u32x4::splat(factor.bits)));
        // Written out, since a worker is linked for size, and then a loop is not unrolled and keeps its sums in memory.
        let added = |at: usize| W::add_product(sums[at], factor, weights[at]);
        sums = [added(0), added(1), added(2), added(3), added(4), added(5), added(6), added(7)];
    }
    for (vector, sum) in product.iter_mut().zip(sums) {
        *vector = W::as_floats(sum);
    }
}

/// Weights cut into narrow panels, each of which stays in the processor's cache while all the rows pass.
struct Panels<W>(Vec<Vec<[W; PANEL]>>);

impl<W: Weights> Panels<W> {
    /// `vector` is given a line, and the first of four columns. The last ones may be past `width`.
    fn new(lines: usize, width: usize, vector: impl Fn(usize, usize) -> W) -> Self {
        let panel = |first| (0..lines).map(|line| std::array::from_fn(|at| vector(line, first + at * LANES))).collect();
        Self((0..width).step_by(PANEL * LANES).map(panel).collect())
    }

    fn multiply(&self, factors: &Factors) -> Matrix {
        let mut product = Matrix::zeros(factors.ends.len(), self.0.len() * PANEL * LANES);
        for (at, panel) in self.0.iter().enumerate() {
            for (factors, row) in factors.rows().zip(product.rows_mut()) {
                multiply_row(factors, panel, &mut row[at * PANEL..]);
            }
        }
        product
    }
}

/// The right side of a product, in floating point.
pub struct Floats(Panels<f32x4>);

impl Floats {
    /// `number` is given a line and a column.
    pub fn new(lines: usize, width: usize, number: impl Fn(usize, usize) -> f32) -> Self {
        let padded = |line, column| if column < width { number(line, column) } else { 0.0 };
        Self(Panels::new(lines, width, |line, first| {
            f32x4::from_array([0, 1, 2, 3].map(|at| padded(line, first + at)))
        }))
    }

    /// Each row has a number for each line.
    pub fn multiply(&self, rows: &[&[f32]]) -> Matrix {
        let mut factors = Factors::default();
        for row in rows {
            factors.push_row(row.iter().map(|number| number.to_bits() * u32::from(number.abs() > NEGLIGIBLE)));
        }
        self.0.multiply(&factors)
    }
}

/// The right side of a product, in bytes with a scale for each line.
pub struct Bytes {
    panels: Panels<i16x8>,
    scales: Vec<f32x4>,
    /// What the greatest number of a row is rounded to, so that no sum overflows.
    range: f32,
}

impl Bytes {
    /// `bytes` are line by line, and the lines are a multiple of 32.
    pub fn new(bytes: &[i8], scales: &[f32]) -> Self {
        let (lines, width) = (scales.len(), bytes.len() / scales.len());
        let padded = |line: usize, column: usize| if column < width { bytes[line * width + column].into() } else { 0 };
        let vector =
            |pair, first| i16x8::from_array(std::array::from_fn(|at| padded(2 * pair + at % 2, first + at / 2)));
        let range = (i32::MAX as usize / 128 / lines).min(i16::MAX as usize - 1) as f32;
        Self { panels: Panels::new(lines / 2, width, vector), scales: row_of(scales, 0.0), range }
    }

    /// Rounds a row into `rounded`, and gives the size of a step.
    #[inline(never)]
    fn round(&self, row: &[f32x4], rounded: &mut [i16x8]) -> f32 {
        let scaled = row.iter().zip(&self.scales).map(|(vector, scale)| (*vector * *scale).abs());
        let step = greatest(scaled).max(f32::MIN_POSITIVE * self.range) / self.range;
        let steps = f32x4::splat(1.0 / step);
        for ((rounded, pair), scales) in
            rounded.iter_mut().zip(row.as_chunks::<2>().0).zip(self.scales.as_chunks::<2>().0)
        {
            let halves =
                [(pair[0] * scales[0] * steps).fast_round_int(), (pair[1] * scales[1] * steps).fast_round_int()];
            *rounded = i16x8::from_i32x8_saturate(cast(halves));
        }
        step
    }

    pub fn multiply(&self, input: &Matrix) -> Matrix {
        let (mut factors, mut steps) = (Factors::default(), Vec::new());
        let mut rounded = vec![i16x8::ZERO; self.scales.len() / 2];
        for row in input.rows() {
            steps.push(f32x4::splat(self.round(row, &mut rounded)));
            factors.push_row(wide::bytemuck::cast_slice(&rounded).iter().copied());
        }
        let mut product = self.panels.multiply(&factors);
        for (row, step) in product.rows_mut().zip(steps) {
            for vector in row {
                *vector *= step;
            }
        }
        product
    }
}

#[cfg(test)]
mod tests {
    use wide::bytemuck::cast_slice_mut;

    use super::*;
    use crate::matrix::numbers;

    /// Both kinds of product are the plain one, to a ten-thousandth of the most that it could be.
    fn check(input: &Matrix, bytes: &[i8], scales: &[f32]) {
        let (lines, width) = (scales.len(), bytes.len() / scales.len());
        let weight = |line: usize, column: usize| f32::from(bytes[line * width + column]) * scales[line];
        let rows = input.columns(0, lines);
        for product in [Bytes::new(bytes, scales).multiply(input), Floats::new(lines, width, weight).multiply(&rows)] {
            assert_eq!(product.height(), rows.len());
            for (row, product) in rows.iter().zip(product.rows()) {
                let most: f32 = row.iter().zip(scales).map(|(number, scale)| 128.0 * number.abs() * scale).sum();
                for (column, found) in numbers(product)[..width].iter().enumerate() {
                    let plain: f32 = (0..lines).map(|line| row[line] * weight(line, column)).sum();
                    assert!((found - plain).abs() <= most * 1e-4, "{found} is not {plain}");
                }
            }
        }
    }

    #[test]
    fn products_are_right_for_any_shape_and_any_share_of_zeros() {
        let mut random = fastrand::Rng::with_seed(1);
        for zeros in [0.0, 0.5, 0.9, 0.999, 1.0].repeat(8) {
            let (lines, width) = (32 * random.usize(1..8), random.usize(1..70));
            let mut input = Matrix::zeros(random.usize(1..9), lines);
            for number in input.rows_mut().flat_map(cast_slice_mut::<_, f32>) {
                *number = if random.f32() < zeros { 0.0 } else { 20.0 * random.f32() - 10.0 };
            }
            let bytes = Vec::from_iter((0..lines * width).map(|_| random.i8(..)));
            check(&input, &bytes, &Vec::from_iter((0..lines).map(|_| 0.01 + random.f32())));
        }
    }

    #[test]
    fn the_greatest_sums_do_not_overflow() {
        let lines = 2048;
        let mut input = Matrix::zeros(1, lines);
        for row in input.rows_mut() {
            row.fill(f32x4::splat(-3.0));
        }
        check(&input, &vec![i8::MIN; lines], &vec![1.0; lines]);
    }
}
