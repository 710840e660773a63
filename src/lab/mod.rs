//! What does each method do inside, on the visitor's own text? The figures behind the classroom views.

pub mod coreference;
pub mod definitions;
pub mod reading;
pub mod relatedness;
pub mod terms;
