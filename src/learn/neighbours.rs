//! Exact nearest neighbours by Euclidean distance, through an inverted index of the features.

use super::{Example, parallel_map};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub example: usize,
    pub distance: f32,
}

/// An example's nearest others, nearest first.
#[derive(Clone, Debug)]
pub struct Neighbourhood {
    pub any_class: Vec<Neighbour>,
    pub own_class: Vec<Neighbour>,
}

impl Neighbourhood {
    /// The mean distance to the nearest of its own class.
    pub fn isolation(&self) -> f32 {
        self.own_class.iter().map(|neighbour| neighbour.distance).sum::<f32>() / self.own_class.len().max(1) as f32
    }
}

pub fn neighbourhoods(examples: &[Example], count: usize) -> Vec<Neighbourhood> {
    let mut holders: Vec<Vec<(u32, f32)>> = Vec::new();
    for (at, example) in (0..).zip(examples) {
        for &(feature, value) in &example.features.0 {
            holders.resize_with(holders.len().max(feature as usize + 1), Vec::new);
            holders[feature as usize].push((at, value));
        }
    }
    let lengths: Vec<f32> = examples.iter().map(|example| example.features.squared_length()).collect();
    let places: Vec<usize> = (0..examples.len()).collect();
    parallel_map(&places, |&at| {
        let mut squares: Vec<f32> = lengths.iter().map(|length| length + lengths[at]).collect();
        for &(feature, value) in &examples[at].features.0 {
            for &(other, theirs) in &holders[feature as usize] {
                squares[other as usize] -= 2.0 * value * theirs;
            }
        }
        let nearest = |admits: &dyn Fn(usize) -> bool| {
            let mut best: Vec<(usize, f32)> = Vec::with_capacity(count + 1);
            for (other, &square) in squares.iter().enumerate() {
                if (best.len() < count || square < best[count - 1].1) && other != at && admits(other) {
                    best.insert(best.partition_point(|kept| kept.1 <= square), (other, square));
                    best.truncate(count);
                }
            }
            best.into_iter().map(|(example, square)| Neighbour { example, distance: square.max(0.0).sqrt() }).collect()
        };
        Neighbourhood {
            any_class: nearest(&|_| true),
            own_class: nearest(&|other| examples[other].positive == examples[at].positive),
        }
    })
}
