//! The four methods, one folder for each paper. None uses another: [`crate::analysis`] runs them in order.

pub mod coreference;
pub mod definitions;
pub mod relatedness;
pub mod terms;
