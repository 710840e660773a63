//! The inputs, with the tables that make them quick to ask about one word or sentence.

use super::leads::{self, Lead};
use crate::analysis::attribution::Attributed;
use crate::analysis::blocks::Blocks;
use crate::analysis::concepts::Inputs;
use crate::analysis::reading::Marks;
use crate::methods::definitions::cues::Cue;
use crate::text::span::Span;
use crate::text::{Context, Document, Tokens};

/// Words of more than this spread over general text are everyday ones.
const EVERYDAY_SPREAD: u8 = 20;

pub struct Text<'a> {
    pub inputs: Inputs<'a>,
    pub doc: &'a Document,
    pub context: Context<'a>,
    pub blocks: Blocks,
    /// In order. A name is there once for each way in which it is set apart.
    pub(super) leads: Vec<(Tokens, Lead)>,
    /// By word.
    cues: Vec<Cue>,
    /// By sentence.
    definitions: Vec<Option<&'a Attributed>>,
}

impl<'a> Text<'a> {
    pub(super) fn new(inputs: Inputs<'a>) -> Self {
        let doc = inputs.doc;
        let mut definitions = vec![None; doc.sentences.len()];
        for definition in inputs.definitions {
            definitions[definition.found.sentence] = Some(definition);
        }
        let context = Context::new(doc, inputs.lexicon);
        let (blocks, cues) = (Blocks::new(doc), Cue::of_words(doc));
        let mut text = Self { inputs, doc, context, blocks, leads: Vec::new(), cues, definitions };
        text.leads = leads::find(&text);
        text
    }

    /// Those that start among these tokens.
    pub fn leads_in(&self, tokens: Tokens) -> &[(Tokens, Lead)] {
        let [first, after] =
            [tokens.start, tokens.end].map(|at| self.leads.partition_point(|(name, _)| name.start < at));
        &self.leads[first..after]
    }

    #[inline]
    pub fn cue(&self, token: usize) -> Cue {
        self.cues[self.doc.tokens[token].word as usize]
    }

    /// Whether it is a Chinese word that says how a sentence speaks, and not of what.
    #[inline]
    pub fn is_everyday(&self, token: usize) -> bool {
        self.doc.word(token).chinese && self.context.usage(token).spread > EVERYDAY_SPREAD
    }

    /// The reader's. Empty if it has not been there.
    #[inline]
    pub fn marks(&self, folded: Span) -> &'a [Marks] {
        self.inputs.reading.map_or(&[], |reading| reading.of(folded))
    }

    /// The reader's marks of some tokens.
    pub fn marks_of(&self, tokens: Tokens) -> &'a [Marks] {
        if tokens.is_empty() { &[] } else { self.marks(self.doc.folded_span(tokens)) }
    }

    pub fn sentence_marks(&self, sentence: usize) -> &'a [Marks] {
        self.marks_of(self.doc.sentences[sentence].tokens.clone())
    }

    /// What the definition model made of a sentence.
    pub fn definition_in(&self, sentence: usize) -> Option<&'a Attributed> {
        *self.definitions.get(sentence)?
    }
}
