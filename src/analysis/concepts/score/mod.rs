//! Learned judges give the proposals their chances, each hearing those before it: on each sentence that may define a
//! name (`offers`), on each name (`names`), and on each pair of names that may be one concept (`pairs`).

mod names;
mod offers;
mod pairs;
mod siblings;
mod statements;
mod training;

use serde::{Deserialize, Serialize};

pub(super) use statements::Statement;
pub use training::Lesson;

use self::names::NameRow;
use self::offers::OfferRow;
use self::pairs::PairRow;
use super::join::Pair;
use super::{Proposals, Tuning};
use crate::learn::judge::{Case, Judge, Verdict};
use crate::learn::stored::{Columns, ModelFile};

#[derive(Clone, Serialize, Deserialize)]
pub struct Model {
    /// Given that a name is a term, does this sentence define it?
    defines: Judge,
    /// Would a teacher keep this name, and would she miss it?
    is_kept: Judge,
    is_missed: Judge,
    is_same: Judge,
}

impl ModelFile for Model {
    const FILE: &str = "concepts.bin";
    const NAME: &str = "concept model";
    const KIND: u8 = b'G';

    fn columns(&mut self) -> Columns<'_> {
        let judges = [&mut self.defines, &mut self.is_kept, &mut self.is_missed, &mut self.is_same];
        let names = [OfferRow::NAMES, NameRow::NAMES, NameRow::NAMES, PairRow::NAMES];
        judges.into_iter().zip(names).flat_map(|(judge, names)| judge.columns(names)).collect()
    }
}

/// What the judges make of one name, in the part of the text where it stands best.
#[derive(Clone, Copy, Default)]
pub(super) struct NameScore {
    /// The chances that a teacher would keep it, and that she would miss it.
    pub kept: f32,
    pub missed: f32,
    /// `kept` without the reader's word.
    kept_in_draft: f32,
    /// That on its best offer, and the sentence of that.
    pub defined: Verdict,
    sentence: Option<usize>,
    is_read: bool,
}

/// The chances of the proposals.
pub struct Scores {
    /// By offer.
    pub(super) offers: Vec<Verdict>,
    /// By name.
    pub(super) names: Vec<NameScore>,
    pub(super) pairs: Vec<Pair>,
}

impl Scores {
    /// By sentence: the chance that it defines a name which a teacher would keep.
    pub fn defining(&self, proposals: &Proposals) -> Vec<f32> {
        let mut chances = vec![0.0f32; proposals.text.doc.sentences.len()];
        for (offer, verdict) in proposals.offers.iter().zip(&self.offers) {
            chances[offer.sentence] = chances[offer.sentence].max(verdict.chance * self.names[offer.name].kept);
        }
        chances
    }
}

/// `cases` are by local name, and `judges` say whether each is kept and whether it is missed.
fn name_scores(
    proposals: &Proposals,
    offers: &[Verdict],
    cases: &[Case<{ NameRow::COUNT }>],
    judges: [&Judge; 2],
    tuning: &Tuning,
) -> Vec<NameScore> {
    let [mut kept, mut missed] = judges.map(|judge| judge.decide(cases));
    let families = siblings::Families::new(proposals);
    families.pull_together(&mut kept, tuning.sibling_pull);
    families.pull_together(&mut missed, tuning.sibling_pull);
    let mut scores = vec![NameScore::default(); proposals.names.len()];
    for (at, local) in proposals.local_names.iter().enumerate() {
        let (best, is_read) = (&mut scores[local.name], cases[at].is_read);
        let (kept_in_draft, kept, missed) = (kept[at].draft, kept[at].chance, missed[at].chance);
        if kept + missed > best.kept + best.missed {
            *best = NameScore { kept, missed, kept_in_draft, is_read, ..*best };
        }
    }
    for (offer, &verdict) in proposals.offers.iter().zip(offers) {
        let best = &mut scores[offer.name];
        if verdict.chance > best.defined.chance {
            (best.defined, best.sentence) = (verdict, Some(offer.sentence));
        }
    }
    scores
}

impl Model {
    pub fn score(&self, proposals: &Proposals, tuning: &Tuning) -> Scores {
        let offers = self.defines.decide(&offers::cases(proposals));
        let cases = names::cases(proposals, &offers);
        let names = name_scores(proposals, &offers, &cases, [&self.is_kept, &self.is_missed], tuning);
        let (paired, cases) = pairs::cases(proposals, &names);
        let verdicts = self.is_same.decide(&cases);
        let pairs = paired.into_iter().zip(verdicts).map(|(names, verdict)| Pair { names, chance: verdict.chance });
        Scores { offers, names, pairs: pairs.collect() }
    }
}
