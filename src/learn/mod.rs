//! How is a model fitted to numbers? Nothing here knows a language, and all chance comes from a seed.

pub mod adaboost;
mod columns;
pub mod forest;
pub mod gaussian_process;
pub mod gradient_boost;
pub(crate) mod judge;
pub mod linear;
pub mod metrics;
pub mod neighbours;
pub mod resample;
pub mod select;
mod sparse;
pub mod stored;
pub mod tree;

pub(crate) use columns::columns;
pub use sparse::{Example, Sparse};

pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-x))
}

/// Moves a chance so that `even` becomes a half.
pub fn leaning(chance: f32, even: f32) -> f32 {
    chance * (1.0 - even) / (chance * (1.0 - even) + (1.0 - chance) * even)
}

/// ln(1 + count): the scale on which counts become features.
pub fn log_count(count: impl TryInto<u32>) -> f32 {
    libm::log1pf(count.try_into().unwrap_or(u32::MAX) as f32)
}

/// A seeded generator that draws the same numbers on 32-bit and 64-bit machines.
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.u64(..bound as u64) as usize
    }

    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f32 {
        self.0.f32()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, self.below(at + 1));
        }
    }

    /// Deals `count` items into `folds` folds of equal size, and gives each item's fold.
    pub fn folds(&mut self, count: usize, folds: usize) -> Vec<usize> {
        let mut dealt: Vec<usize> = (0..count).map(|item| item % folds).collect();
        self.shuffle(&mut dealt);
        dealt
    }
}

/// Maps over `items` on every core where there are threads. The order is kept.
pub fn parallel_map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(not(target_arch = "wasm32"))]
    {
        use rayon::prelude::*;
        items.par_iter().map(work).collect()
    }
    #[cfg(target_arch = "wasm32")]
    items.iter().map(work).collect()
}

/// The same for work that changes the items.
pub fn parallel_for_each<T: Send>(items: Vec<&mut T>, work: impl Fn(&mut T) + Sync + Send) {
    #[cfg(not(target_arch = "wasm32"))]
    {
        use rayon::prelude::*;
        items.into_par_iter().for_each(work);
    }
    #[cfg(target_arch = "wasm32")]
    for item in items {
        work(item);
    }
}

/// A model of all the items, and models that each lack one fold of them. Whatever learns from the first one's
/// output must be shown the others' instead, since output on training items is too good.
pub struct Stacked<M> {
    pub whole: M,
    partial: Vec<M>,
}

impl<M: Send> Stacked<M> {
    const FOLDS: usize = 5;

    pub fn fit<T: Sync>(items: &[T], fit: impl Fn(&[&T]) -> M + Sync + Send) -> Self {
        let folds: Vec<usize> = (0..=Self::FOLDS).collect();
        let mut partial = parallel_map(&folds, |&fold| {
            let others = items.iter().enumerate().filter(|(at, _)| at % Self::FOLDS != fold);
            fit(&others.map(|(_, item)| item).collect::<Vec<_>>())
        });
        Self { whole: partial.remove(Self::FOLDS), partial }
    }

    /// The model that has not seen the item at this place.
    pub fn without(&self, item: usize) -> &M {
        &self.partial[item % Self::FOLDS]
    }
}
