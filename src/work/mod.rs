//! What does the user bring, decide and keep? Her termbase and her edits meet the analysis here, and nowhere below.

pub mod check;
pub mod glossary;
pub mod import;
pub mod project;
pub mod quiz;
pub mod termbase;
