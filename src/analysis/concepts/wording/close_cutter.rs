//! Learns which cut of a sentence can be printed, from the reader's marks and the word of the draft's cutter.

use serde::{Deserialize, Serialize};

use super::as_read::{CutRow, cuts};
use super::{Cutter, is_marked, labelled_offers, written_out};
use crate::analysis::concepts::Lesson;
use crate::analysis::concepts::propose::{Offer, Proposals};
use crate::analysis::concepts::wanted::Wanted;
use crate::learn::gradient_boost::{GradientBoost, Options, Row};
use crate::learn::judge::FOLDS;
use crate::learn::parallel_map;
use crate::learn::stored::{Columns, ModelFile};
use crate::text::Tokens;

/// By how much a cut must raise the chance of being printable, for each end that it moves. A word too many harms less
/// than a word too few.
const RELUCTANCE: f32 = 0.03;

#[derive(Clone, Serialize, Deserialize)]
pub struct CloseCutter(GradientBoost);

impl ModelFile for CloseCutter {
    const FILE: &str = "cuts.bin";
    const NAME: &str = "close reading's wording model";
    const KIND: u8 = b'U';

    fn columns(&mut self) -> Columns<'_> {
        vec![(&mut self.0, CutRow::NAMES)]
    }
}

/// One for each cut of an offer. A cut is right if it can be printed and still defines the term. An offer teaches
/// nothing if no cut is right, or if there is no choice.
fn rows(proposals: &Proposals, offer: &Offer, wanted: &Wanted, cutter: &Cutter) -> Vec<Row<{ CutRow::COUNT }>> {
    let mut rows = Vec::new();
    for cut in cuts(proposals, offer, cutter) {
        let text = written_out(proposals, offer, cut.words).0.text;
        let positive = wanted.printed_as(&text).is_some() && wanted.accepts(&text);
        rows.push(Row { features: cut.row, positive, weight: 1.0 });
    }
    if rows.len() > 1 && rows.iter().any(|row| row.positive) { rows } else { Vec::new() }
}

impl CloseCutter {
    /// From the lessons that were read. It hears draft cutters that have not learned from the same book.
    pub fn fit<'a>(lessons: impl IntoIterator<Item = &'a Lesson<'a>>) -> Self {
        let lessons: Vec<&Lesson> = lessons.into_iter().collect();
        let without = |fold: usize| Cutter::fit(lessons.iter().copied().filter(|lesson| lesson.book % FOLDS != fold));
        let cutters: Vec<Cutter> = (0..FOLDS).map(without).collect();
        let rows = parallel_map(&lessons, |lesson| {
            let (proposals, cutter) = (&lesson.proposals, &cutters[lesson.book % FOLDS]);
            let marked = labelled_offers(lesson).filter(|(offer, _)| is_marked(&proposals.text, offer));
            marked.flat_map(|(offer, wanted)| rows(proposals, offer, wanted, cutter)).collect::<Vec<_>>()
        });
        Self(GradientBoost::fit(&rows.concat(), Options { trees: 300, depth: 5, rate: 0.1, shrink: 30.0 }))
    }

    /// The words that an offer's definition keeps: of its sentence, and perhaps of one beside it.
    pub(super) fn cut(&self, proposals: &Proposals, offer: &Offer) -> Tokens {
        let mut cuts = cuts(proposals, offer, proposals.text.inputs.cutter);
        let chances = self.0.predict(&cuts.iter().map(|cut| cut.row).collect::<Vec<_>>());
        let score = |at: usize| chances[at] - RELUCTANCE * f32::from(cuts[at].changes);
        let best = (0..cuts.len()).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0);
        cuts.swap_remove(best).words
    }
}
