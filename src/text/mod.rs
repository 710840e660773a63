//! What are the words and sentences of this text, and where did each come from?

mod context;
pub mod cues;
mod dictionary;
mod document;
pub mod english;
mod exams;
mod finder;
mod fold;
mod formulas;
mod headwords;
mod key;
mod label;
pub mod layout;
mod lexicon;
mod lines;
mod nesting;
mod noise;
mod normal_forms;
mod outline;
mod script;
mod sentences;
mod shapes;
mod shown;
pub mod span;
mod stop_words;
mod tag;
mod titles;
mod tokens;
mod word_list;

pub use context::Context;
pub use dictionary::Dictionary;
pub use document::{Document, Sentence, Token, Tokens, Word};
pub use finder::Finder;
pub use fold::{find_all, fold};
pub use formulas::{Stretch, formula_spans, stretches};
pub use headwords::{Headword, Shape};
pub use key::Key;
pub use label::starts_with_label;
pub use lexicon::{Lexicon, LexiconBuilder, Usage};
pub use outline::{Section, outline, sections};
pub use script::{has_char, is_han, is_mostly_traditional, is_wide, simplified_pairs, simplify, unify_radical};
pub use shapes::{ends_sentence, is_caption, is_headword, opens_entry};
pub use shown::{ShownBlock, shown_blocks};
pub use stop_words::is_stop_word;
pub use tag::Tag;
pub use tokens::is_inside_locants;
pub use word_list::{Listed, WordList};

/// A hash that is the same on every platform and in every release: models and indexes store it.
pub fn hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}
