//! What the neural reader thinks of each token, for the linker that hears it.

use crate::text::Tokens;

/// A span that the reader proposes has no more tokens.
const MOST_TOKENS: usize = 12;
/// From this chance, a span or a link of the reader's is weighed whatever it is made of.
const LEAST_PROPOSED: f32 = 0.08;

#[derive(Clone, Copy, Debug, Default)]
pub struct Opinion {
    /// The chances that a mention opens with the token, closes with it, and holds it.
    pub opens: f32,
    pub closes: f32,
    pub inside: f32,
    /// The last tokens of the likeliest antecedents of that mention, each with its chance.
    pub antecedents: [(usize, f32); 2],
    /// Where the passage starts. The reader saw little before it.
    pub first_in_sight: usize,
}

/// By token.
#[derive(Clone, Copy)]
pub(super) struct Opinions<'a>(pub &'a [Opinion]);

impl Opinions<'_> {
    /// The least chance that a token of the span is in a mention.
    pub fn inside(self, span: &Tokens) -> f32 {
        self.0[span.clone()].iter().map(|opinion| opinion.inside).fold(1.0, f32::min)
    }

    /// The chance that the span is one whole mention.
    pub fn as_mention(self, span: &Tokens) -> f32 {
        self.0[span.start].opens.min(self.0[span.end - 1].closes).min(self.inside(span))
    }

    /// The spans of a sentence that it takes for mentions.
    pub fn spans(self, sentence: &Tokens) -> impl Iterator<Item = Tokens> {
        let starts = sentence.clone().filter(move |&start| self.0[start].opens >= LEAST_PROPOSED);
        let spans = starts.flat_map(|start| (start + 1..=sentence.end).take(MOST_TOKENS).map(move |end| start..end));
        spans.filter(move |span| self.as_mention(span) >= LEAST_PROPOSED)
    }

    /// The chance that a mention points at a token which passes the test.
    pub fn pointing(self, anaphor: &Tokens, is_wanted: impl Fn(usize) -> bool) -> f32 {
        let targets = self.0[anaphor.clone()].iter().flat_map(|opinion| opinion.antecedents);
        let wanted = targets.filter(|&(token, chance)| chance > 0.0 && is_wanted(token));
        wanted.map(|(_, chance)| chance).sum::<f32>() / anaphor.len() as f32
    }

    /// The tokens that a mention may point at.
    pub fn targets(self, anaphor: &Tokens) -> impl Iterator<Item = usize> {
        let targets = self.0[anaphor.clone()].iter().flat_map(|opinion| opinion.antecedents);
        targets.filter(|&(_, chance)| chance >= LEAST_PROPOSED).map(|(token, _)| token)
    }
}

/// A chance on a scale that is fine near 0.
pub(super) fn level(chance: f32) -> u64 {
    (chance.sqrt().sqrt() * 10.0) as u64
}
