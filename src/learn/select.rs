//! How much the presence of a feature says about the class.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Criterion {
    InformationGain,
    ChiSquared,
}

impl Criterion {
    /// `with` counts the negatives and positives that have the feature, and `all` counts them all.
    pub fn score(self, with: [u32; 2], all: [u32; 2]) -> f64 {
        let [a, b, c, d] = [with[0], with[1], all[0] - with[0], all[1] - with[1]].map(f64::from);
        let total = a + b + c + d;
        match self {
            Self::InformationGain => {
                let bits = |count: f64| if count > 0.0 { count * libm::log2(count) } else { 0.0 };
                let information = |no: f64, yes: f64| bits(no + yes) - bits(no) - bits(yes);
                (information(a + c, b + d) - information(a, b) - information(c, d)) / total
            }
            Self::ChiSquared => {
                let margins = (a + b) * (c + d) * (a + c) * (b + d);
                if margins > 0.0 { total * (a * d - b * c) * (a * d - b * c) / margins } else { 0.0 }
            }
        }
    }
}
