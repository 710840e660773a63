//! Which entries the user is at work on. The list, the map, the cards, the paper and every export keep to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Status};
use crate::input::chapters::{self, Chapter};
use crate::input::{Anchor, Corpus};
use crate::messages::{Locale, msg};

/// As a project keeps it, so that it outlasts a revision of the files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scope {
    /// The start of each chosen chapter. With none that the text has, all are chosen.
    pub chapters: Vec<Anchor>,
    pub accepted_only: bool,
}

/// A scope among the chapters that the text now has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub chapters: Arc<[Chapter]>,
    /// By chapter.
    pub is_chosen: Vec<bool>,
    pub accepted_only: bool,
}

impl Scope {
    pub fn coverage(&self, corpus: &Corpus, chapters: &Arc<[Chapter]>) -> Coverage {
        let starts = self.chapters.iter().filter_map(|anchor| corpus.offset_of(anchor));
        let chosen: Vec<usize> = starts.map(|start| chapters::at(chapters, start)).collect();
        let is_chosen = (0..chapters.len()).map(|at| chosen.is_empty() || chosen.contains(&at)).collect();
        Coverage { chapters: chapters.clone(), is_chosen, accepted_only: self.accepted_only }
    }
}

impl Coverage {
    pub fn scope(&self, corpus: &Corpus) -> Scope {
        let chosen = self.chosen().filter(|_| !self.is_whole());
        Scope { chapters: chosen.map(|it| corpus.anchor(it.span.start)).collect(), accepted_only: self.accepted_only }
    }

    /// Whether every chapter is chosen.
    pub fn is_whole(&self) -> bool {
        !self.is_chosen.contains(&false)
    }

    pub fn chosen(&self) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().zip(&self.is_chosen).filter(|(_, is_chosen)| **is_chosen).map(|(chapter, _)| chapter)
    }

    pub fn has_offset(&self, offset: u32) -> bool {
        self.is_chosen.get(chapters::at(&self.chapters, offset)) != Some(&false)
    }

    /// The places of the chapters that teach an entry. A term that none lists, and that she wants all the same, belongs
    /// to the one that defines it. Any other belongs wherever it is used.
    pub fn chapters_of(&self, entry: &Entry) -> Vec<usize> {
        let at = |offset: u32| chapters::at(&self.chapters, offset);
        let mut places = match entry.found {
            _ if !entry.taught_in.is_empty() => entry.taught_in.clone(),
            Some(found) if entry.is_listed() => vec![at(found.start)],
            _ => entry.occurrences.iter().map(|span| at(span.start)).collect(),
        };
        places.dedup();
        places
    }

    /// The one chosen chapter that an entry is printed under: that of its definition, or else its first.
    pub fn home_of(&self, entry: &Entry) -> Option<usize> {
        let defining = entry.found.map(|found| chapters::at(&self.chapters, found.start));
        defining.into_iter().chain(self.chapters_of(entry)).find(|&at| self.is_chosen.get(at) == Some(&true))
    }

    /// An accepted term that the text lacks is of no chapter, and so stands in every scope.
    pub fn holds(&self, entry: &Entry) -> bool {
        let is_of_no_chapter = entry.absent && entry.status == Status::Accepted;
        (!self.accepted_only || entry.status == Status::Accepted)
            && (self.is_whole() || is_of_no_chapter || self.chapters_of(entry).into_iter().any(|at| self.is_chosen[at]))
    }

    /// A chapter's heading. A text that is one chapter needs no number.
    pub fn title_of(&self, chapter: usize, locale: Locale) -> String {
        match &self.chapters[..] {
            [only] => only.title.clone(),
            all => all[chapter].heading(locale),
        }
    }

    /// As in "Chapters 1–4, 6". `None` for the whole text.
    pub fn name(&self, locale: Locale) -> Option<String> {
        let mut numbers: Vec<usize> = self.chosen().map(|chapter| chapter.printed_number).collect();
        numbers.dedup();
        let run = |run: &[usize]| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        };
        let runs: Vec<String> = numbers.chunk_by(|before, next| before + 1 == *next).map(run).collect();
        let message = if numbers.len() == 1 { msg::CHAPTER_NUMBER } else { msg::CHAPTER_NUMBERS };
        (!self.is_whole()).then(|| locale.fill(message, &[&runs.join(locale.say(msg::LIST_SEPARATOR))]))
    }
}
