//! What a reading edition draws on besides the text and the entries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::analysis::references::{self, Reference};
use crate::input::Corpus;
use crate::input::figures::{OriginalId, Picture, Wanted};
use crate::text::layout::{Figure, PictureLink};
use crate::text::span::Span;
use crate::work::glossary::Coverage;

/// The URLs of all of an edition's pictures may take so many bytes.
const MOST_PICTURE_BYTES: usize = 60_000_000;

pub type Pictures = BTreeMap<(OriginalId, PictureLink), Picture>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    /// Both in the order of the text.
    pub(super) references: Vec<Reference>,
    pub(super) figures: Vec<(OriginalId, Figure)>,
    pub(super) pictures: Pictures,
    /// The blocks that it leaves out, in order.
    pub(super) omitted: Vec<Span>,
}

impl Edition {
    pub(super) fn new(corpus: &Corpus, analysis: &Analysis, coverage: &Coverage, shows_notes: bool) -> Self {
        let omitted = if shows_notes { Vec::new() } else { corpus.layout.backstage.clone() };
        let mut references = references::find(&corpus.text, analysis.mentions(), references::LEAST_SCORE);
        references.retain(|reference| reference.meaning.among(&omitted).is_empty());
        let figures = corpus.figures().flat_map(|(original, figures)| figures.iter().map(move |it| (original, it)));
        let figures = figures.filter(|(_, figure)| coverage.has_offset(figure.at));
        Self {
            references,
            omitted,
            figures: figures.map(|(original, figure)| (original, figure.clone())).collect(),
            ..Self::default()
        }
    }

    /// By file, each picture once.
    pub fn wanted(&self) -> Vec<Wanted> {
        let of_file = |figures: &[(OriginalId, Figure)]| {
            let mut links: Vec<PictureLink> = figures.iter().map(|(_, figure)| figure.link.clone()).collect();
            links.sort_unstable();
            links.dedup();
            Wanted { original: figures[0].0, links }
        };
        self.figures.chunk_by(|a, b| a.0 == b.0).map(of_file).collect()
    }

    /// Takes as many as there is room for, from the start of the text. Says how many figures are left without one.
    pub fn illustrate(&mut self, pictures: &Pictures) -> usize {
        let (mut room, mut left_out) = (MOST_PICTURE_BYTES, 0);
        for (original, figure) in &mut self.figures {
            let key = (*original, figure.link.clone());
            if let Some(picture) = pictures.get(&key).filter(|picture| picture.url.len() <= room) {
                room -= picture.url.len();
                self.omitted.append(&mut figure.labels);
                self.pictures.insert(key, picture.clone());
            } else {
                left_out += 1;
            }
        }
        self.omitted = Span::outermost(std::mem::take(&mut self.omitted));
        left_out
    }
}
