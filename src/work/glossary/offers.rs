//! What may fill each field of an entry, where it came from, and the one rule that picks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::concepts::{Concept, Link, ScoredWording, Wording};
use crate::analysis::translation::Rendering;
use crate::methods::definitions::Reason;
use crate::text::{Key, is_han};
use crate::work::termbase::Record;

/// In the order of their precedence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Typed,
    /// A project of format version 2 had it, and did not record whether it was typed or accepted.
    Saved,
    /// She labelled its sentence as a definition.
    Label,
    Termbase,
    #[default]
    Text,
    Translation,
    /// It is shown only if she picks it.
    Dictionary,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> Offer<T> {
    pub fn typed(value: T) -> Self {
        Self { value, origin: Origin::Typed }
    }
}

impl<T: Clone> Offer<&T> {
    pub fn owned(&self) -> Offer<T> {
        Offer { value: self.value.clone(), origin: self.origin }
    }
}

/// At most one offer for each field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fields {
    pub name: Option<Offer<String>>,
    /// Names add up, so these are beside whatever others an entry has.
    pub variants: Vec<String>,
    /// An empty English or definition is one that she has deleted.
    pub english: Option<Offer<String>>,
    pub definition: Option<Offer<Wording>>,
}

/// The rule: what she typed or picked, then what she accepted, then the offer of the best origin. A field that was
/// blank when she accepted the entry is filled by a source that she brings, but not by second thoughts about the text.
///
/// `accepted` is `None` if she has not accepted the entry, and `Some(None)` if she did with this field blank.
fn pick<'a, T: Clone + PartialEq + 'a>(
    own: Option<&Offer<T>>,
    accepted: Option<&Option<Offer<T>>>,
    offers: impl Iterator<Item = Offer<&'a T>> + Clone,
) -> Option<Offer<T>> {
    // What an older project saved is known for a mere copy if a source still offers it.
    let original =
        |saved: &Offer<T>| offers.clone().find(|offer| saved.origin == Origin::Saved && *offer.value == saved.value);
    if let Some(own) = own.filter(|own| original(own).is_none()) {
        return Some(own.clone());
    }
    if let Some(Some(accepted)) = accepted {
        return Some(original(accepted).map_or_else(|| accepted.clone(), |offer| offer.owned()));
    }
    let open = offers.clone().filter(|offer| accepted.is_none() || offer.origin != Origin::Text);
    open.min_by_key(|offer| offer.origin).map(|offer| offer.owned())
}

/// All that makes offers to one entry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    pub concepts: Vec<Arc<Concept>>,
    pub records: Vec<Arc<Record>>,
    /// The least score at which one of the text's wordings is shown unasked.
    pub(super) threshold: f32,
    /// Names that the text's concept has, and that her termbase gives to a term of their own.
    pub(super) ceded: Vec<Key>,
}

fn from<T>(origin: Origin) -> impl Fn(T) -> Offer<T> + Clone {
    move |value| Offer { value, origin }
}

impl Sources {
    pub(super) fn is_empty(&self) -> bool {
        self.concepts.is_empty() && self.records.is_empty()
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.concepts.extend(other.concepts.iter().cloned());
        self.records.extend(other.records.iter().cloned());
        self.threshold = other.threshold;
    }

    /// A termbase's row for an abbreviation does not rename the Chinese term that it stands for.
    fn names(&self) -> impl Iterator<Item = Offer<&String>> + Clone {
        let in_text = self.concepts.iter().map(|concept| &concept.term);
        let is_chinese = || self.concepts.first().is_some_and(|concept| concept.term.contains(is_han));
        let hers = self.records.iter().map(|record| &record.term);
        let hers = hers.filter(move |term| term.contains(is_han) || !is_chinese());
        hers.map(from(Origin::Termbase)).chain(in_text.map(from(Origin::Text)))
    }

    /// The text's wordings and the labelled ones, each concept's best first.
    pub fn wordings(&self) -> impl Iterator<Item = Offer<&ScoredWording>> + Clone {
        let origin = |found: &ScoredWording| {
            if found.reasons.contains(&Reason::Labelled) { Origin::Label } else { Origin::Text }
        };
        self.concepts
            .iter()
            .flat_map(|concept| &concept.offers)
            .map(move |value| Offer { value, origin: origin(value) })
    }

    pub fn termbase_definitions(&self) -> impl Iterator<Item = Wording> {
        self.records.iter().filter_map(|record| record.wording())
    }

    pub fn renderings(&self) -> impl Iterator<Item = &Rendering> + Clone {
        self.concepts.iter().flat_map(|concept| &concept.renderings)
    }

    /// With `all`, also the renderings that are not sure enough to be shown unasked.
    pub fn english(&self, all: bool) -> impl Iterator<Item = Offer<&String>> + Clone {
        let hers = self.records.iter().map(|record| &record.english).filter(|english| !english.is_empty());
        let in_text = self.concepts.iter().filter_map(|concept| concept.gloss.as_ref());
        let translated = self.renderings().filter(move |it| all || it.is_sure).map(|it| &it.english);
        (hers.map(from(Origin::Termbase)))
            .chain(in_text.map(from(Origin::Text)))
            .chain(translated.map(from(Origin::Translation)))
    }

    pub(super) fn links(&self) -> impl Iterator<Item = &Link> {
        let hers = self.records.iter().flat_map(|record| &record.links);
        hers.chain(self.concepts.iter().flat_map(|concept| &concept.links))
    }

    /// Applies the rule to every field. The variants are all the names that there are, the picked one among them.
    pub(super) fn pick(&self, own: &Fields, accepted: Option<&Fields>) -> Fields {
        let hers: Vec<Wording> = self.termbase_definitions().collect();
        let sure = self.wordings().filter(|offer| offer.value.score >= self.threshold);
        let definitions = (hers.iter().map(from(Origin::Termbase)))
            .chain(sure.map(|Offer { value, origin }| Offer { value: &value.wording, origin }));

        let mut variants: Vec<String> = match accepted {
            Some(accepted) => accepted.variants.clone(),
            None => {
                let in_text = self.concepts.iter().flat_map(|it| [&it.term].into_iter().chain(&it.variants));
                in_text.filter(|name| self.ceded.is_empty() || !self.ceded.contains(&Key::of(name))).cloned().collect()
            }
        };
        let accepted_name = accepted.and_then(|accepted| accepted.name.as_ref()).map(|name| &name.value);
        for name in
            accepted_name.into_iter().chain(self.records.iter().flat_map(|record| record.names())).chain(&own.variants)
        {
            if !variants.contains(name) {
                variants.push(name.clone());
            }
        }
        Fields {
            name: pick(own.name.as_ref(), accepted.map(|it| &it.name), self.names()),
            variants,
            english: pick(own.english.as_ref(), accepted.map(|it| &it.english), self.english(false)),
            definition: pick(own.definition.as_ref(), accepted.map(|it| &it.definition), definitions),
        }
    }
}
