//! The glossary that a teacher wants of a chapter, and how far another is from it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::text::{Key, fold};

/// A printable definition holds this share of a core, and this share of it is in the full wording.
const NEARLY_ALL: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    /// She would add it if it were missing.
    Must,
    /// She would neither add it nor delete it.
    May,
}

/// A place where the text gives a definition that could be printed once it is cut. … stands for words left out.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct WantedWording {
    /// The least that still says what the concept is.
    pub core: String,
    /// The most that a teacher would leave in.
    pub full: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Wanted {
    pub names: Vec<String>,
    pub need: Need,
    /// Words from each sentence that defines it, and from each that says a part of what it is.
    pub defined_by: Vec<String>,
    pub partly_by: Vec<String>,
    /// `None` if they have not been labelled.
    pub wordings: Option<Vec<WantedWording>>,
}

fn letters(text: &str) -> String {
    fold(&text.chars().filter(|c| c.is_alphanumeric()).collect::<String>())
}

fn quotes(definition: &str, quotations: &[String]) -> bool {
    let definition = letters(definition);
    quotations.iter().any(|quotation| definition.contains(&letters(quotation)))
}

/// Pairs of neighbouring letters, by which wordings are compared.
pub(super) struct LetterPairs(FxHashSet<[char; 2]>);

impl LetterPairs {
    /// None is of one of the names, or spans a ….
    pub fn of(text: &str, without: &[String]) -> Self {
        let mut names: Vec<String> = without.iter().map(|name| letters(name)).filter(|it| !it.is_empty()).collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let mut text = text.split('…').map(letters).collect::<Vec<_>>().join("…");
        for name in names {
            text = text.replace(&name, "…");
        }
        let pairs = text.chars().zip(text.chars().skip(1)).map(<[char; 2]>::from);
        Self(pairs.filter(|pair| !pair.contains(&'…')).collect())
    }

    /// The share of these that the others have too.
    pub fn share_in(&self, others: &Self) -> f32 {
        if self.0.is_empty() { 1.0 } else { self.0.intersection(&others.0).count() as f32 / self.0.len() as f32 }
    }
}

impl Wanted {
    pub fn is_defined_by(&self, definition: &str) -> bool {
        quotes(definition, &self.defined_by)
    }

    pub fn accepts(&self, definition: &str) -> bool {
        self.is_defined_by(definition) || quotes(definition, &self.partly_by)
    }

    pub fn has_wordings(&self) -> bool {
        self.wordings.as_ref().is_some_and(|wordings| !wordings.is_empty())
    }

    /// The wording that a definition can be printed as, if there is one.
    pub fn printed_as(&self, definition: &str) -> Option<&WantedWording> {
        let (shown, beside_names) = (LetterPairs::of(definition, &[]), LetterPairs::of(definition, &self.names));
        self.wordings.iter().flatten().find(|wording| {
            LetterPairs::of(&wording.core, &[]).share_in(&shown) >= NEARLY_ALL
                && beside_names.share_in(&LetterPairs::of(&wording.full, &[])) >= NEARLY_ALL
        })
    }

    pub fn keys(&self) -> Vec<Key> {
        self.names.iter().map(|name| Key::of(name)).collect()
    }

    /// The place in `all` of the entry that has one of these names.
    pub fn named(all: &[Self], keys: &[Key]) -> Option<usize> {
        keys.iter().find_map(|key| all.iter().position(|wanted| wanted.keys().contains(key)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Correction {
    Delete,
    Merge,
    Add,
    WrongDefinition,
    MissedDefinition,
}

/// Each correction, with the name that it is about. `listed` gives each entry's names and its definition.
pub fn corrections<'a>(
    listed: impl Iterator<Item = (&'a [Key], Option<&'a str>)>,
    wanted: &[Wanted],
) -> Vec<(Correction, String)> {
    let (mut corrections, mut is_listed) = (Vec::new(), vec![false; wanted.len()]);
    for (keys, definition) in listed {
        let correction = match (Wanted::named(wanted, keys), definition) {
            (None, _) => Correction::Delete,
            (Some(at), _) if std::mem::replace(&mut is_listed[at], true) => Correction::Merge,
            (Some(at), Some(shown)) if !wanted[at].accepts(shown) => Correction::WrongDefinition,
            (Some(at), None) if !wanted[at].defined_by.is_empty() => Correction::MissedDefinition,
            _ => continue,
        };
        corrections.push((correction, format!("{} {}", keys[0].as_str(), definition.unwrap_or_default())));
    }
    let missing = wanted.iter().zip(is_listed).filter(|(wanted, is_listed)| wanted.need == Need::Must && !is_listed);
    corrections.extend(missing.map(|(wanted, _)| (Correction::Add, wanted.names[0].clone())));
    corrections
}
