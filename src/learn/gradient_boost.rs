//! Gradient-boosted oblivious trees for two classes.
//!
//! Every node on one level of an oblivious tree asks the same question. That regularises well on little data,
//! and lets a tree be applied to a block of rows with no branch, in SIMD.

use serde::{Deserialize, Serialize};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4, u8x16};

use super::{Random, parallel_map, sigmoid};

const BINS: usize = 32;
const BLOCK: usize = 256;
const LANES: usize = 16;

#[derive(Clone, Copy)]
pub struct Options {
    pub trees: usize,
    /// At most 8.
    pub depth: usize,
    pub rate: f32,
    /// The L2 penalty on a leaf's value.
    pub shrink: f32,
}

/// Training rows of `N` features.
#[derive(Clone)]
pub struct Row<const N: usize> {
    pub features: [f32; N],
    pub positive: bool,
    pub weight: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct ObliviousTree {
    /// A feature, and the bin that it must exceed.
    questions: Vec<(u16, u8)>,
    /// In steps of [`LEAF_STEP`].
    leaves: Vec<i16>,
}

const LEAF_STEP: f32 = 1.0 / 1024.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct GradientBoost {
    base: f32,
    /// By feature, the upper edges of its bins.
    edges: Vec<Vec<f32>>,
    trees: Vec<ObliviousTree>,
}

impl GradientBoost {
    pub fn fit<const N: usize>(rows: &[Row<N>], options: Options) -> Self {
        let edges: Vec<Vec<f32>> = (0..N).map(|at| edges(rows.iter().map(|row| row.features[at]).collect())).collect();
        let class =
            |positive| 1e-3 + rows.iter().filter(|row| row.positive == positive).map(|row| row.weight).sum::<f32>();
        let mut model = Self { base: libm::logf(class(true) / class(false)), edges, trees: Vec::new() };
        let mut columns = vec![vec![0u8; rows.len().next_multiple_of(LANES)]; N];
        for (at, column) in columns.iter_mut().enumerate() {
            let mut values: Vec<f32> = rows.iter().map(|row| row.features[at]).collect();
            values.resize(column.len(), 0.0);
            bin_all(&values, &model.edges[at], column);
        }
        let (mut scores, mut random) = (vec![model.base; rows.len()], Random::new(1));
        for _ in 0..options.trees {
            let slope = |(row, &score): (&Row<N>, &f32)| {
                let chance = sigmoid(score);
                [row.weight * (f32::from(row.positive) - chance), row.weight * chance * (1.0 - chance)]
            };
            let slopes: Vec<[f32; 2]> = rows.iter().zip(&scores).map(slope).collect();
            let (tree, leaves) = grow(&columns, &slopes, options, &mut random);
            for (score, leaf) in scores.iter_mut().zip(leaves) {
                *score += f32::from(tree.leaves[leaf as usize]) * LEAF_STEP;
            }
            model.trees.push(tree);
        }
        model
    }

    /// How many columns it reads.
    pub fn width(&self) -> usize {
        self.edges.len()
    }

    /// The same trees for rows of `width` columns, in which each column that they know has moved to its place in
    /// `places`. `None` if they are not well formed.
    pub fn with_columns_at(&self, places: &[usize], width: usize) -> Option<Self> {
        let mut moved = Self { base: self.base, edges: vec![Vec::new(); width], trees: self.trees.clone() };
        for (edges, &place) in self.edges.iter().zip(places) {
            moved.edges.get_mut(place)?.clone_from(edges);
        }
        for tree in &mut moved.trees {
            if tree.questions.len() > 8 || tree.leaves.len() != 1 << tree.questions.len() {
                return None;
            }
            for (feature, _) in &mut tree.questions {
                *feature = *places.get(*feature as usize)? as u16;
            }
        }
        Some(moved)
    }

    /// The chance that each row is positive.
    pub fn predict<const N: usize>(&self, rows: &[[f32; N]]) -> Vec<f32> {
        let (mut chances, mut columns) = (Vec::with_capacity(rows.len()), vec![[0u8; BLOCK]; N]);
        let mut values = [0.0; BLOCK];
        for block in rows.chunks(BLOCK) {
            for (feature, column) in columns.iter_mut().enumerate() {
                for (value, row) in values.iter_mut().zip(block) {
                    *value = row[feature];
                }
                bin_all(&values[..block.len().next_multiple_of(LANES)], &self.edges[feature], column);
            }
            chances.extend(
                self.sums(&columns, block.len())[..block.len()]
                    .iter()
                    .map(|&sum| sigmoid(self.base + sum as f32 * LEAF_STEP)),
            );
        }
        chances
    }

    /// Of the leaves of the first `count` rows of a block.
    #[inline(never)]
    fn sums(&self, columns: &[[u8; BLOCK]], count: usize) -> [i32; BLOCK] {
        let (mut sums, count) = ([0; BLOCK], count.next_multiple_of(LANES));
        // No leaf's number is out of its bounds, so the sums need no check.
        let mut values = [0i16; 256];
        for tree in &self.trees {
            let mut leaves = [0u8; BLOCK];
            for &(feature, bin) in &tree.questions {
                descend(&mut leaves[..count], &columns[feature as usize], bin);
            }
            values[..tree.leaves.len()].copy_from_slice(&tree.leaves);
            for (sum, &leaf) in sums.iter_mut().zip(&leaves[..count]) {
                *sum += i32::from(values[usize::from(leaf)]);
            }
        }
        sums
    }
}

/// Gives the values of one feature their bins: the number of edges that each exceeds. Both are padded to whole lanes.
#[inline(never)]
fn bin_all(values: &[f32], edges: &[f32], bins: &mut [u8]) {
    let edges: Vec<f32x4> = edges.iter().map(|&edge| f32x4::splat(edge)).collect();
    for (values, bins) in values.as_chunks::<LANES>().0.iter().zip(bins.as_chunks_mut::<LANES>().0) {
        let [a, b, c, d]: [f32x4; 4] = cast(*values);
        let mut counts = [i32x4::ZERO; 4];
        for &edge in &edges {
            // A lane that exceeds it is all ones, which is -1.
            let exceeds = |values: f32x4| cast::<_, i32x4>(values.simd_gt(edge));
            counts = [counts[0] - exceeds(a), counts[1] - exceeds(b), counts[2] - exceeds(c), counts[3] - exceeds(d)];
        }
        for (bin, &count) in bins.iter_mut().zip(&cast::<_, [i32; LANES]>(counts)) {
            *bin = count as u8;
        }
    }
}

/// Takes each row one level down. Both slices are padded to whole lanes.
fn descend(leaves: &mut [u8], column: &[u8], bin: u8) {
    let (bin, one) = (u8x16::splat(bin), const { u8x16::splat(1) });
    for (leaves, &values) in leaves.as_chunks_mut::<LANES>().0.iter_mut().zip(column.as_chunks::<LANES>().0) {
        let exceeds = u8x16::from(values).saturating_sub(bin).min(one);
        *leaves = (u8x16::from(*leaves) + u8x16::from(*leaves) + exceeds).to_array();
    }
}

/// Half the edges follow the quantiles of the rows and half those of the distinct values, so that a rare high
/// count gets bins of its own.
fn edges(mut values: Vec<f32>) -> Vec<f32> {
    let quantiles = |values: &[f32]| -> Vec<f32> {
        (0..BINS / 2).filter_map(|step| values.get(step * values.len() * 2 / BINS).copied()).collect()
    };
    values.sort_by(f32::total_cmp);
    let mut edges = quantiles(&values);
    values.dedup();
    edges.extend(quantiles(&values));
    edges.sort_by(f32::total_cmp);
    edges.dedup();
    edges
}

/// One Newton step. Each level chooses from a random third of the features. Gives each row's leaf too.
fn grow(columns: &[Vec<u8>], slopes: &[[f32; 2]], options: Options, random: &mut Random) -> (ObliviousTree, Vec<u8>) {
    let (mut leaves, mut questions) = (vec![0u8; slopes.len().next_multiple_of(LANES)], Vec::new());
    let mut features: Vec<usize> = (0..columns.len()).collect();
    for level in 0..options.depth {
        random.shuffle(&mut features);
        let offered = &features[..columns.len().div_ceil(3)];
        let cuts = parallel_map(offered, |&at| best_cut(&columns[at], &leaves, slopes, 1 << level, options.shrink));
        let best = offered.iter().zip(cuts).max_by(|a, b| a.1.1.total_cmp(&b.1.1));
        let Some((&feature, (bin, _))) = best else { break };
        descend(&mut leaves, &columns[feature], bin);
        questions.push((feature as u16, bin));
    }
    let mut sums = vec![[0.0; 2]; 1 << questions.len()];
    for (&leaf, slope) in leaves.iter().zip(slopes) {
        add(&mut sums[leaf as usize], slope);
    }
    let value = |sum: [f32; 2]| (options.rate * sum[0] / (sum[1] + options.shrink) / LEAF_STEP).round() as i16;
    (ObliviousTree { questions, leaves: sums.into_iter().map(value).collect() }, leaves)
}

fn add(sum: &mut [f32; 2], slope: &[f32; 2]) {
    *sum = [sum[0] + slope[0], sum[1] + slope[1]];
}

/// The bin of one feature that best divides all the leaves at once, and its worth.
fn best_cut(column: &[u8], leaves: &[u8], slopes: &[[f32; 2]], leaf_count: usize, shrink: f32) -> (u8, f32) {
    let mut histogram = vec![[[0.0; 2]; BINS]; leaf_count];
    for ((&bin, &leaf), slope) in column.iter().zip(leaves).zip(slopes) {
        add(&mut histogram[leaf as usize][bin as usize % BINS], slope);
    }
    let worth = |sum: [f32; 2]| sum[0] * sum[0] / (sum[1] + shrink);
    let mut worths = [0.0; BINS];
    for bins in &histogram {
        let (mut all, mut low) = ([0.0; 2], [0.0; 2]);
        for bin in bins {
            add(&mut all, bin);
        }
        for (total, bin) in worths.iter_mut().zip(bins) {
            add(&mut low, bin);
            *total += worth(low) + worth([all[0] - low[0], all[1] - low[1]]);
        }
    }
    (0..).zip(worths).min_by(|a, b| b.1.total_cmp(&a.1)).unwrap_or_default()
}
