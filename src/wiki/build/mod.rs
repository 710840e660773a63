//! Builds an index in two passes over its sources, keeping no text in memory.
//!
//! 1. [`Census`] learns the titles, redirects and anchors.
//! 2. [`Counter`] segments each article, counts its words and resolves its links.
//!
//! [`Counter::write`] then cuts the sorted records into shards.

mod abridge;
mod census;
mod counter;
mod shards;
pub mod sources;
mod wikitext;
mod writer;

pub use abridge::abridge;
pub use census::Census;
pub use counter::Counter;
pub use wikitext::{Article, Wikilink};

#[derive(Clone, Debug)]
pub struct Options {
    /// The most articles kept for a word.
    pub k: usize,
    /// A word in fewer articles is left out, unless it is a title or has a vector.
    pub fewest_articles: u32,
    /// Where links are inferred, a title with no article is a concept if this many articles mention it.
    pub fewest_mentions: u32,
    /// Larger link sets are sampled.
    pub most_in_links: usize,
    pub most_out_links: usize,
    /// The size that a word shard stays under, unless one record alone is larger.
    pub shard_bytes: usize,
    pub credit: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            k: 200,
            fewest_articles: 5,
            fewest_mentions: 5,
            most_in_links: 6000,
            most_out_links: 32,
            shard_bytes: 18_000,
            credit: "Computed from Chinese Wikipedia, by its contributors, under CC BY-SA 4.0".to_owned(),
        }
    }
}

/// The key of a word or a title. `|` separates keys in the manifest.
fn key(text: &str) -> String {
    crate::text::fold(&text.replace(['_', '|'], " ")).replace(" (", "(")
}
