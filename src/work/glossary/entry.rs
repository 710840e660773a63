//! One entry as it is shown: the pick of its offers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::offers::{Fields, Offer, Origin, Sources};
use super::{Edit, Status};
use crate::analysis::concepts::{Link, ScoredWording, Tie, Why, Wording};
use crate::text::span::Span;
use crate::text::{Key, english, is_han};

/// Where each shown field came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origins {
    pub term: Origin,
    pub gloss: Option<Origin>,
    pub definition: Option<Origin>,
}

/// Where the text has the wording that an entry's definition was made from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub start: u32,
    /// How likely it is both that the name is a term and that the wording defines it.
    pub sureness: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// What edits know it by. It stays when the entry is renamed.
    pub key: Key,
    pub term: String,
    pub variants: Vec<String>,
    pub gloss: Option<String>,
    pub definition: Option<Wording>,
    pub origins: Origins,
    pub found: Option<Found>,
    /// The places of the chapters that list it, in order.
    pub taught_in: Vec<usize>,
    /// To broader entries, and to those that the user said to see also.
    pub links: Vec<Link>,
    /// The links that she has removed.
    pub unlinked: Vec<(Tie, Key)>,
    pub score: f32,
    pub occurrences: Arc<[Span]>,
    pub status: Status,
    /// Whether it is in the glossary unless she rejects it. The rest wait under "More terms".
    pub proposed: bool,
    /// It was accepted before wordings were kept, so it may not read as it did then.
    pub to_check: bool,
    /// The text has none of its names.
    pub absent: bool,
    /// It is one concept of the analysis and no more, so that concept's keys are those of its names.
    pub(super) is_as_found: bool,
    #[serde(skip)]
    pub sources: Sources,
    /// The entries that the user merged into this one.
    #[serde(skip)]
    pub merged: Vec<Arc<Entry>>,
    /// The forms of an English that is not the one shown. They are counted in the text, and are no longer its names.
    #[serde(skip)]
    pub replaced_names: Vec<String>,
}

impl Found {
    pub fn is_among(self, sorted: &[Span]) -> bool {
        !Span { start: self.start, end: self.start + 1 }.among(sorted).is_empty()
    }
}

impl Entry {
    /// A merged entry adds its names and links, and fills the fields that would be blank. Nothing of it is copied into
    /// the edit, so splitting it off takes it all away again.
    pub(super) fn new(key: Key, sources: Sources, edit: Option<&Edit>, merged: Vec<Arc<Entry>>) -> Self {
        let is_as_found = edit.is_none() && sources.records.is_empty() && sources.ceded.is_empty();
        let unedited = Edit::default();
        let edit = edit.unwrap_or(&unedited);
        let Fields { name, mut variants, english, definition } = sources.pick(&edit.own, edit.accepted.as_ref());
        let name = name.unwrap_or_else(|| Offer { value: edit.spelling.clone(), origin: Origin::Text });
        let accepted = edit.accepted.as_ref();
        let was_blank = edit.own.english.is_none() && accepted.is_some_and(|it| it.english.is_none());
        let english = or_of_part(english, was_blank, merged.iter().find_map(|part| part.shown_english()));
        let was_blank = edit.own.definition.is_none() && accepted.is_some_and(|it| it.definition.is_none());
        let definition = or_of_part(definition, was_blank, merged.iter().find_map(|part| part.shown_definition()));
        for spelling in merged.iter().flat_map(|part| part.spellings()) {
            if variants.iter().all(|variant| variant != spelling) {
                variants.push(spelling.to_owned());
            }
        }
        variants.retain(|variant| *variant != name.value && !edit.dropped_names.contains(variant));
        let is_replaced = |variant: &mut String| {
            english.as_ref().is_some_and(|shown| goes_with_other_english(variant, shown, &sources, edit))
        };
        let replaced_names = variants.extract_if(.., is_replaced).collect();

        let offered = sources.links().chain(merged.iter().flat_map(|part| &part.links));
        let kept = offered.filter(|link| !edit.unlinked.iter().any(|(tie, to)| *tie == link.tie && *to == link.to));
        let english = english.filter(|english| !english.value.is_empty());
        let definition = definition.filter(|definition| !definition.value.text.trim().is_empty());
        let all_sources = || [&sources].into_iter().chain(merged.iter().map(|part| &part.sources));
        let in_text = sources.concepts.first();
        // A published method's score is no chance.
        let as_term = in_text.filter(|concept| concept.why != Why::Ranked && sources.records.is_empty());
        let term_chance = as_term.map_or(1.0, |concept| concept.score);
        let wordings = all_sources().flat_map(Sources::wordings);
        let found = definition.as_ref().and_then(|shown| found(&shown.value, wordings, term_chance));
        let concepts = all_sources().flat_map(|sources| &sources.concepts);
        let mut taught_in: Vec<usize> = concepts.flat_map(|concept| concept.taught_in.iter().copied()).collect();
        taught_in.sort_unstable();
        Self {
            key,
            origins: Origins {
                term: name.origin,
                gloss: english.as_ref().map(|english| english.origin),
                definition: definition.as_ref().map(|definition| definition.origin),
            },
            found,
            taught_in,
            term: name.value,
            variants,
            gloss: english.map(|english| english.value),
            definition: definition.map(|definition| definition.value),
            links: edit.links.iter().chain(kept).cloned().collect(),
            unlinked: edit.unlinked.clone(),
            score: in_text.filter(|_| sources.records.is_empty()).map_or(1.0, |concept| concept.score),
            occurrences: in_text.map_or_else(Arc::default, |concept| concept.occurrences.as_slice().into()),
            status: edit.status,
            proposed: false,
            to_check: edit.to_check || edit.lacks_wording(),
            absent: false,
            is_as_found,
            sources,
            merged,
            replaced_names,
        }
    }

    pub fn shown_english(&self) -> Option<Offer<String>> {
        Some(Offer { value: self.gloss.clone()?, origin: self.origins.gloss? })
    }

    pub fn shown_definition(&self) -> Option<Offer<Wording>> {
        Some(Offer { value: self.definition.clone()?, origin: self.origins.definition? })
    }

    pub fn is_listed(&self) -> bool {
        self.status == Status::Accepted || (self.proposed && self.status != Status::Rejected)
    }

    /// Where a chapter defines it, or else first uses it.
    pub fn place_in(&self, chapter: Span) -> Option<u32> {
        let defined = self.found.map(|found| found.start).filter(|at| (chapter.start..chapter.end).contains(at));
        defined.or(chapter.among(&self.occurrences).first().map(|used| used.start))
    }

    pub fn is_in_termbase(&self) -> bool {
        self.all_sources().any(|sources| !sources.records.is_empty())
    }

    /// Whether the translation has more than one English for it.
    pub fn is_rendered_twice(&self) -> bool {
        self.sources.renderings().any(|rendering| rendering.is_rival)
    }

    /// The term and its variants.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.term].into_iter().chain(&self.variants).map(String::as_str)
    }

    /// The Chinese variants that may be terms of their own: not its term respelled, nor those of an entry merged in.
    pub fn separable_names(&self) -> impl Iterator<Item = &str> {
        let mut seen: Vec<Key> = self.merged.iter().flat_map(|part| part.spellings()).map(Key::of).collect();
        seen.push(Key::of(&self.term));
        self.variants.iter().map(String::as_str).filter(move |name| {
            let is_new = name.contains(is_han) && !seen.contains(&Key::of(name));
            seen.push(Key::of(name));
            is_new
        })
    }

    /// Every way of writing it, its gloss included.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.spellings().chain(self.gloss.as_deref())
    }

    /// Its own, and then those of the entries merged into it.
    pub fn all_sources(&self) -> impl Iterator<Item = &Sources> {
        [&self.sources].into_iter().chain(self.merged.iter().map(|part| &part.sources))
    }

    /// The wording of the text that it shows, if it shows one.
    pub fn wording_in_use(&self) -> Option<&ScoredWording> {
        let mut wordings = self.all_sources().flat_map(Sources::wordings).map(|offer| offer.value);
        wordings.find(|found| Some(&found.wording) == self.definition.as_ref())
    }
}

/// The one of the text's wordings that is `shown`, or else one from the same place, which she has edited.
fn found<'a>(
    shown: &Wording,
    offers: impl Iterator<Item = Offer<&'a ScoredWording>>,
    term_chance: f32,
) -> Option<Found> {
    let from_its_place = offers.map(|offer| offer.value).filter(|offer| offer.wording.source == shown.source);
    let nearest = from_its_place.min_by_key(|offer| offer.wording.text != shown.text)?;
    Some(Found { start: nearest.span.start, sureness: term_chance * nearest.score })
}

/// Where a field `was_blank` when she merged, what she saw in it was the part's, which no later source displaces.
fn or_of_part<T>(own: Option<T>, was_blank: bool, of_part: Option<T>) -> Option<T> {
    if was_blank { of_part.or(own) } else { own.or(of_part) }
}

/// Whether a name is only a form of an English that was offered and is not the one `shown`.
fn goes_with_other_english(name: &str, shown: &Offer<String>, sources: &Sources, edit: &Edit) -> bool {
    if name.contains(is_han) {
        return false;
    }
    let accepted = edit.accepted.iter().filter_map(|accepted| accepted.english.as_ref()).map(|offer| &offer.value);
    let mut others = sources.english(true).map(|offer| offer.value).chain(accepted).filter(|it| **it != shown.value);
    let is_of_shown = || english::is_same_phrase(name, &shown.value) || english::abbreviates(name, &shown.value);
    // Importing a termbase takes no name that the termbase has, and no abbreviation.
    let outlasts_termbase = || {
        let mut hers = sources.records.iter().flat_map(|record| record.names());
        shown.origin == Origin::Termbase && (english::is_abbreviation(name) || hers.any(|own| own == name))
    };
    others.any(|other| english::is_same_phrase(name, other)) && !is_of_shown() && !outlasts_termbase()
}
