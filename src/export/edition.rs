//! What a reading edition draws on besides the text and the entries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::Analysis;
use crate::analysis::references::{self, Reference};
use crate::input::Corpus;
use crate::input::figures::{OriginalId, Picture, Wanted};
use crate::text::layout::{Figure, PictureLink};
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
}

impl Edition {
    pub(super) fn new(corpus: &Corpus, analysis: &Analysis, coverage: &Coverage) -> Self {
        let figures = corpus.figures().flat_map(|(original, figures)| figures.iter().map(move |it| (original, it)));
        let figures = figures.filter(|(_, figure)| coverage.has_offset(figure.at));
        Self {
            references: references::find(&corpus.text, analysis.mentions(), references::LEAST_SCORE),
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
        let (mut room, mut kept) = (MOST_PICTURE_BYTES, Vec::new());
        let count = self.figures.len();
        for (original, figure) in self.figures.drain(..) {
            let key = (original, figure.link.clone());
            let Some(picture) = pictures.get(&key).filter(|picture| picture.url.len() <= room) else { continue };
            room -= picture.url.len();
            self.pictures.insert(key, picture.clone());
            kept.push((original, figure));
        }
        self.figures = kept;
        count - self.figures.len()
    }
}
