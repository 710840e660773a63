//! Shuyu (术语) turns technical Chinese text into a glossary.
//!
//! ```
//! use shuyu::glossary::{Edits, Glossary};
//! use shuyu::input::{Corpus, Source};
//!
//! let corpus = Corpus::new(&[Source::plain("", "升力是指机翼在气流中受到的向上的力。升力随速度增大。")])?;
//! let settings = shuyu::Settings::default();
//! let analysis = shuyu::analyze(&corpus, &settings, shuyu::Models::bundled());
//! let glossary = Glossary::new(&corpus, &analysis, &Edits::default(), settings.definition_threshold);
//! assert!(glossary.listed().any(|entry| entry.term == "升力" && entry.definition.is_some()));
//! # Ok::<(), shuyu::input::InputError>(())
//! ```

pub mod analysis;
#[cfg(target_arch = "wasm32")]
pub mod app;
pub mod coreference;
pub mod definitions;
pub mod export;
pub mod glossary;
pub mod input;
pub mod lab;
pub mod learn;
pub mod pipeline;
pub mod relatedness;
pub mod span;
pub mod stored;
pub mod terms;
pub mod text;
pub mod wiki;

pub use analysis::{Analysis, Settings};
pub use pipeline::Models;

/// The whole pipeline but relatedness, which waits for the index: see [`glossary::SeeAlso`].
pub fn analyze(corpus: &input::Corpus, settings: &Settings, models: Models) -> Analysis {
    let mut doc = pipeline::segment(corpus, settings);
    let english_tags = text::english::tag(&text::english::sentences(&doc));
    text::english::apply(&mut doc, &english_tags);
    // Coreference, then definitions, whose pronouns it resolves, then terms, which both inform.
    pipeline::Findings::new(doc, settings, models, |_| ()).analysis(settings, models)
}
