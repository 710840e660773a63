//! Which concept is a kind of which, and which a part.
//!
//! 1. [`sightings`] finds where two concepts meet, in a sentence or in the outline, and the words around them.
//! 2. [`patterns`] and [`heads`] say what the set phrases and the names make of them.
//! 3. [`evidence`] gathers all that for each pair, with their definitions as the close reading chose and cut them.
//! 4. [`model`] judges each pair, and then again in the light of what it made of the pairs around it.

mod evidence;
mod heads;
mod model;
mod neighbours;
mod patterns;
mod sightings;
mod training;

use serde::{Deserialize, Serialize};

use self::evidence::Scene;
pub(in crate::analysis) use self::heads::link_across_chapters;
pub use self::model::Model;
pub use self::training::{Labels, Lesson};
use super::wording::quoted;
use super::{Concept, Listing, Proposals, Tuning};
use crate::text::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tie {
    KindOf,
    PartOf,
    SeeAlso,
}

/// From one concept to another. A named tie leads to the broader one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub tie: Tie,
    pub to: Key,
    /// The sentence that shows it. Empty if the names do, or the user made it.
    pub evidence: String,
}

/// Whether `from` may yet be linked to `to` as the narrower.
fn may_link(concepts: &[Concept], from: usize, to: usize) -> bool {
    let links = |a: usize, b: usize| concepts[a].links.iter().any(|link| link.to == concepts[b].keys[0]);
    let is_inverted = concepts[to].keys[0].as_str().ends_with(concepts[from].keys[0].as_str());
    from != to && !links(from, to) && !links(to, from) && !is_inverted
}

impl Model {
    /// Links each of the likelier concepts to the broader ones among them, the surest link first.
    pub fn link(&self, proposals: &Proposals, listing: &mut Listing, tuning: &Tuning) {
        let (corpus, doc) = (proposals.text.inputs.corpus, proposals.text.doc);
        for found in self.judge(&Scene::new(proposals, listing)) {
            if found.chance >= tuning.link_from && may_link(&listing.concepts, found.narrower, found.broader) {
                let shown_by = found.sentence.map(|at| quoted(corpus, doc.span(doc.sentences[at].tokens.clone())));
                let to = listing.concepts[found.broader].keys[0].clone();
                let link = Link { tie: found.tie, to, evidence: shown_by.unwrap_or_default() };
                listing.concepts[found.narrower].links.push(link);
            }
        }
    }
}
