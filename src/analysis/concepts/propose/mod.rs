//! Gathers, generously, every name that may be a term and every sentence that may define one.

mod disowned;
mod leads;
mod names;
mod offers;
mod opposites;
mod ownership;
mod pairs;
mod parts;
mod text;

use std::ops::Range;

pub use leads::Lead;
pub use names::{Mention, Name};
pub use offers::Offer;
pub use pairs::{Meeting, NamePair};
pub use parts::LocalName;
pub use text::Text;

use super::Inputs;
use crate::text::Key;

pub struct Proposals<'a> {
    pub(super) text: Text<'a>,
    /// Those of the ranked list in its order, and then the others.
    pub(super) names: Vec<Name>,
    /// The sentences of each part of the text.
    pub(super) parts: Vec<Range<usize>>,
    /// By name, and then by part.
    pub(super) local_names: Vec<LocalName>,
    /// In the order of the local names.
    pub(super) offers: Vec<Offer>,
    in_text_order: Vec<names::MentionId>,
}

impl<'a> Proposals<'a> {
    pub fn new(inputs: Inputs<'a>) -> Self {
        let text = Text::new(inputs);
        let mut names = names::gather(&text);
        let in_text_order = names::in_text_order(&names);
        names::note_nesting(&text, &mut names, &in_text_order);
        let parts = parts::parts(inputs.doc);
        let local_names = parts::local_names(&names, &parts);
        let mut proposals = Self { text, names, parts, local_names, offers: Vec::new(), in_text_order };
        proposals.offers = offers::gather(&proposals);
        proposals
    }

    pub fn is_read(&self) -> bool {
        self.text.inputs.reading.is_some()
    }

    /// Whether the judges look at a name with one of these keys. `None` if none is proposed at all.
    pub fn is_judged(&self, keys: &[Key]) -> Option<bool> {
        let named = self.names.iter().filter(|name| name.term.keys.iter().any(|key| keys.contains(key)));
        named.map(|name| name.is_judged).max()
    }

    /// The mentions of the judged names, each with its name, in order and outer ones first.
    pub(super) fn mentions_in_order(&self) -> impl Iterator<Item = (&Mention, usize)> {
        self.in_text_order.iter().map(|id| (id.among(&self.names), id.name as usize))
    }

    pub(super) fn mentions_of(&self, local: &LocalName) -> &[Mention] {
        &self.names[local.name].mentions[local.mentions.clone()]
    }
}
