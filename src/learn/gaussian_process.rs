//! Exact Gaussian process regression.

use std::sync::OnceLock;

use ndarray::{Array1, Array2, ArrayView1, Axis, s};
use serde::{Deserialize, Serialize};
use wide::f64x4;

/// k(a, b) = linear · mean(a·b) + smooth · exp(−mean((a − b)²) / 2 length²), over standardised features.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kernel {
    pub linear: f64,
    pub smooth: f64,
    pub length: f64,
    /// The variance of an observation about the function.
    pub noise: f64,
}

impl Kernel {
    fn between(self, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
        let (product, square) =
            a.iter().zip(b).fold((0.0, 0.0), |sum, (a, b)| (sum.0 + a * b, sum.1 + (a - b) * (a - b)));
        let width = a.len() as f64;
        self.linear * product / width + self.smooth * libm::exp(-square / (2.0 * width * self.length * self.length))
    }

    /// The lower Cholesky factor of the covariance of the observations. Each row is solved for against those above.
    /// Noise on the diagonal keeps what is left under the root positive.
    fn factor(self, inputs: &Array2<f64>) -> Array2<f64> {
        let mut lower = Array2::zeros((inputs.nrows(), inputs.nrows()));
        for (at, input) in inputs.rows().into_iter().enumerate() {
            let to_earlier = (0..at).map(|earlier| self.between(input, inputs.row(earlier))).collect();
            let row = solve_lower(&lower, to_earlier);
            lower[(at, at)] = (self.between(input, input) + self.noise - row.dot(&row)).sqrt();
            lower.slice_mut(s![at, ..at]).assign(&row);
        }
        lower
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GaussianProcess {
    kernel: Kernel,
    centre: Array1<f64>,
    scale: Array1<f64>,
    /// The mean and standard deviation of the targets.
    target: (f64, f64),
    inputs: Array2<f64>,
    weights: Array1<f64>,
    /// Only uncertainty needs the factor, and it is large, so it is remade on first use.
    #[serde(skip)]
    factor: OnceLock<Array2<f64>>,
    #[serde(skip)]
    lanes: OnceLock<Vec<f64x4>>,
}

impl GaussianProcess {
    /// Fits with whichever of `kernels` makes the targets likeliest. There must be a kernel and a row.
    pub fn fit(rows: &[Vec<f64>], targets: &[f64], kernels: &[Kernel]) -> Self {
        let raw = Array2::from_shape_fn((rows.len(), rows[0].len()), |(row, column)| rows[row][column]);
        let usable = |deviation: f64| if deviation > 1e-9 { deviation } else { 1.0 };
        let (centre, scale) = (raw.sum_axis(Axis(0)) / rows.len() as f64, raw.std_axis(Axis(0), 0.0).mapv(usable));
        let inputs = (raw - &centre) / &scale;
        let targets = Array1::from(targets.to_vec());
        let target = (targets.sum() / rows.len() as f64, usable(targets.std(0.0)));
        let targets = (targets - target.0) / target.1;
        let fits = kernels.iter().map(|&kernel| {
            let factor = kernel.factor(&inputs);
            let whitened = solve_lower(&factor, targets.clone());
            let evidence = -0.5 * whitened.dot(&whitened) - factor.diag().mapv(libm::log).sum();
            (evidence, kernel, factor, whitened)
        });
        let (_, kernel, factor, mut weights) = fits.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a kernel is given");
        for row in (0..rows.len()).rev() {
            weights[row] /= factor[(row, row)];
            let weight = weights[row];
            weights.slice_mut(s![..row]).scaled_add(-weight, &factor.slice(s![row, ..row]));
        }
        Self { kernel, centre, scale, target, inputs, weights, factor: factor.into(), lanes: OnceLock::new() }
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    fn standardised(&self, features: &[f64]) -> Array1<f64> {
        (&ArrayView1::from(features) - &self.centre) / &self.scale
    }

    /// Four observations at a time: their weights, and then each of their features.
    fn in_lanes(&self) -> Vec<f64x4> {
        let columns: Vec<ArrayView1<f64>> = [self.weights.view()].into_iter().chain(self.inputs.columns()).collect();
        let four = |column: &ArrayView1<f64>, first: usize| {
            f64x4::from_array(std::array::from_fn(|lane| column.get(first + lane).copied().unwrap_or(0.0)))
        };
        (0..self.weights.len()).step_by(4).flat_map(|first| columns.iter().map(move |it| four(it, first))).collect()
    }

    /// The weighted sum of the covariances. An export asks for it ten times an entry, so it is done in SIMD.
    pub fn mean(&self, features: &[f64]) -> f64 {
        let point = self.standardised(features);
        let (Kernel { linear, smooth, length, .. }, width) = (self.kernel, point.len() as f64);
        let point: Vec<f64x4> = point.iter().map(|&value| f64x4::splat(value)).collect();
        let (mut linear_sum, mut smooth_sum) = (f64x4::ZERO, f64x4::ZERO);
        for rows in self.lanes.get_or_init(|| self.in_lanes()).chunks_exact(point.len() + 1) {
            let (mut product, mut square) = (f64x4::ZERO, f64x4::ZERO);
            for (&theirs, &own) in rows[1..].iter().zip(&point) {
                product += theirs * own;
                square += (theirs - own) * (theirs - own);
            }
            linear_sum += rows[0] * product;
            smooth_sum += rows[0] * (square * (-0.5 / (width * length * length))).exp();
        }
        self.target.0 + self.target.1 * (linear * linear_sum.reduce_add() / width + smooth * smooth_sum.reduce_add())
    }

    /// The features and the target of each row that it was fitted to. A target is the mean there plus its noise.
    pub fn observations(&self) -> impl Iterator<Item = (Vec<f64>, f64)> {
        self.inputs.rows().into_iter().zip(&self.weights).map(|(input, weight)| {
            let features = (&input * &self.scale + &self.centre).to_vec();
            let target = self.mean(&features) + self.target.1 * self.kernel.noise * weight;
            (features, target)
        })
    }

    /// The standard deviation of a new observation at this point.
    pub fn deviation(&self, features: &[f64]) -> f64 {
        let point = self.standardised(features);
        let to_inputs = self.inputs.rows().into_iter().map(|row| self.kernel.between(row, point.view())).collect();
        let own = self.kernel.between(point.view(), point.view());
        let explained = solve_lower(self.factor.get_or_init(|| self.kernel.factor(&self.inputs)), to_inputs);
        self.target.1 * (own + self.kernel.noise - explained.dot(&explained)).max(0.0).sqrt()
    }
}

/// Forward substitution along rows, which are contiguous.
#[inline(never)]
fn solve_lower(factor: &Array2<f64>, mut values: Array1<f64>) -> Array1<f64> {
    for row in 0..values.len() {
        values[row] = (values[row] - factor.slice(s![row, ..row]).dot(&values.slice(s![..row]))) / factor[(row, row)];
    }
    values
}
