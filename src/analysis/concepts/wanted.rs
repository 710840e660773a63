//! The glossary that a teacher wants of a chapter, and the corrections that she would make to another.

use serde::{Deserialize, Serialize};

use crate::text::{Key, fold};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    /// She would add it if it were missing.
    Must,
    /// She would neither add it nor delete it.
    May,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Wanted {
    pub names: Vec<String>,
    pub need: Need,
    /// Words from each sentence that defines it, and from each that says a part of what it is.
    pub defined_by: Vec<String>,
    pub partly_by: Vec<String>,
}

fn quotes(definition: &str, quotations: &[String]) -> bool {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let definition = fold(&letters(definition));
    quotations.iter().any(|quotation| definition.contains(&fold(&letters(quotation))))
}

impl Wanted {
    pub fn is_defined_by(&self, definition: &str) -> bool {
        quotes(definition, &self.defined_by)
    }

    pub fn accepts(&self, definition: &str) -> bool {
        self.is_defined_by(definition) || quotes(definition, &self.partly_by)
    }

    /// The place in `all` of the entry that has one of these names.
    pub fn named(all: &[Self], keys: &[Key]) -> Option<usize> {
        keys.iter().find_map(|key| all.iter().position(|wanted| wanted.names.iter().any(|name| Key::of(name) == *key)))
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
