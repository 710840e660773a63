//! Finds the mentions, ranks the antecedents of each, and lets trees decide.

use serde::{Deserialize, Serialize};

use super::mentions::{self, Search};
use super::{Basis, Form, Link, Mention, Resolution, chains, pairs, rules};
use crate::learn::gradient_boost::GradientBoost;
use crate::learn::linear::Linear;
use crate::learn::stored::{Columns, ModelFile};

/// The least chance at which the default method links a pronoun or pointer phrase, and a plain noun phrase.
const PRONOUN_THRESHOLD: f32 = 0.25;
const NOUN_THRESHOLD: f32 = 0.33;

/// The coreference model holds the one for drafts. The one that hears the reader has a file of its own.
#[derive(Clone, Serialize, Deserialize)]
pub struct Linker {
    pub(super) spans: Linear,
    pub(super) ranker: Linear,
    pub(super) trees: GradientBoost,
}

impl ModelFile for Linker {
    const FILE: &str = "linker.bin";
    const NAME: &str = "close reading's linker";
    const KIND: u8 = b'N';

    fn columns(&mut self) -> Columns<'_> {
        vec![(&mut self.trees, pairs::PairRow::NAMES)]
    }
}

impl Linker {
    /// The model weighs antecedents only for the mentions that are `wanted`. The rules link any.
    pub(super) fn resolve(&self, search: Search, wanted: fn(&Mention) -> bool) -> Resolution {
        let (context, mentions) = (search.context, mentions::find(search, &self.spans));
        let (pairs, mut chains) =
            (pairs::Pairs::new(context, &mentions, search.opinions), chains::Chains::new(&mentions));
        let contest =
            |&anaphor: &usize| if wanted(&mentions[anaphor]) { pairs.contest(anaphor) } else { Default::default() };
        // Blocks of anaphors, so that the trees run on many rows at once and memory stays flat.
        for block in (0..mentions.len()).collect::<Vec<_>>().chunks(512) {
            let contests: Vec<pairs::Contest> = block.iter().map(contest).collect();
            let rows: Vec<_> = contests.iter().flat_map(|contest| contest.rows(&self.ranker)).collect();
            let mut chances = self.trees.predict(&rows).into_iter();
            for (&anaphor, contest) in block.iter().zip(&contests) {
                let least = if mentions[anaphor].form == Form::Noun { NOUN_THRESHOLD } else { PRONOUN_THRESHOLD };
                let link = |(&antecedent, score)| Link { antecedent, score, basis: Basis::Model };
                let mut links: Vec<Link> = contest.antecedents.iter().zip(&mut chances).map(link).collect();
                rules::favour_the_defined(context, &mentions, anaphor, &mut links);
                links.retain(|link| link.score >= least);
                links.sort_by(|a, b| b.score.total_cmp(&a.score));
                chains.link_first_allowed(
                    anaphor,
                    rules::certain_link(context.doc, &mentions, anaphor).into_iter().chain(links),
                );
            }
        }
        Resolution { links: chains.links, mentions }
    }
}
