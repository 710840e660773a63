//! What no cut of a definition may do, whichever model chooses it: leave a bracket open, or leave nothing said.

use super::clauses::nesting;
use crate::analysis::concepts::propose::{Offer, Text};
use crate::text::{Document, Tokens};

/// Whether these words leave no more brackets and quotations open than all of `words` do.
pub fn keeps_pairs(doc: &Document, cut: Tokens, words: &Tokens) -> bool {
    let open = |tokens: Tokens| tokens.map(|at| nesting(doc.text_at(at))).sum::<isize>();
    !cut.is_empty() && open(cut).abs() <= open(words.clone()).abs()
}

/// How many of these words say something, beside the name and its cue.
pub fn content_words(text: &Text, offer: &Offer, cut: Tokens) -> usize {
    let is_content = |&at: &usize| {
        let word = text.doc.word(at);
        word.chinese && !word.stop && !text.cue(at).is_link() && !offer.mention.tokens.contains(&at)
    };
    cut.filter(is_content).count()
}
