//! Relates the entries of a glossary. The text shortlists each entry's partners and the index judges them, so one
//! entry needs only a few shards.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Coverage, Entry, Glossary, Hierarchy};
use crate::analysis::concepts::Tie;
use crate::input::Corpus;
use crate::learn::parallel_map;
use crate::methods::relatedness::document::{Cooccurrence, raised};
use crate::methods::relatedness::features::Measures;
use crate::methods::relatedness::{Model, Profile, Recipe};
use crate::text::{Key, hash};
use crate::wiki::{self, Index, Missing};

const SHORTLIST: usize = 10;
const MOST_SHOWN: usize = 4;
/// A relation is shown from this score, if it also beats 95% of random pairs.
/// Any two terms of one field score a little less.
const LEAST_SHOWN: f64 = 0.55;
/// What a named relation adds, as evidence from 0 to 1.
const NAMED: f64 = 0.5;
/// Two words whose dense vectors are closer than this may be synonyms.
const SYNONYM_COSINE: f64 = 0.78;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relation {
    pub key: Key,
    pub term: String,
    pub score: f64,
    /// Whether it beats 95% of random pairs, and is among the best few: whether it belongs under "see also".
    pub shown: bool,
    pub may_be_synonym: bool,
}

/// The entries on show, with all that relating them needs. A request carries one, so its answer can only be about
/// what was on screen when it was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub entries: Vec<Arc<Entry>>,
    pub coverage: Coverage,
    passages: Arc<[u32]>,
}

impl Listing {
    /// No term outside the scope can turn up as a relation or a wrong answer, and no use outside it counts.
    pub fn new(corpus: &Corpus, glossary: &Glossary) -> Self {
        let coverage = glossary.coverage.clone();
        if coverage.is_whole() {
            return Self {
                entries: glossary.in_scope().cloned().collect(),
                coverage,
                passages: corpus.passages.clone(),
            };
        }
        let narrowed = |entry: &Arc<Entry>| {
            let occurrences = entry.occurrences.iter().filter(|span| coverage.has_offset(span.start));
            Arc::new(Entry { occurrences: occurrences.copied().collect(), ..Entry::clone(entry) })
        };
        let passages = corpus.passages.iter().copied().filter(|&start| coverage.has_offset(start)).collect();
        Self { entries: glossary.in_scope().map(narrowed).collect(), coverage, passages }
    }
}

/// What the index says of two terms.
#[derive(Clone, Copy)]
struct Judgement {
    score: f64,
    may_be_synonym: bool,
}

impl Judgement {
    fn unknown(model: &Model) -> Self {
        Self { score: model.chance[0], may_be_synonym: false }
    }
}

/// Those that one index and model have given, by the hashes of the two terms. An edit leaves nearly all of them true.
#[derive(Default)]
pub struct Judgements(FxHashMap<[u64; 2], Judgement>);

pub struct SeeAlso<'a> {
    pub entries: &'a [Arc<Entry>],
    pub hierarchy: Hierarchy<'a>,
    together: Cooccurrence,
    /// The entries that have each pair of adjacent characters, as sorted (pair, entry).
    by_bigram: Vec<([char; 2], u32)>,
}

fn bigrams(key: &Key) -> impl Iterator<Item = [char; 2]> {
    let key = key.as_str();
    key.chars().zip(key.chars().skip(1)).map(<[char; 2]>::from).filter(|pair| !pair[0].is_ascii())
}

impl<'a> SeeAlso<'a> {
    pub fn new(Listing { entries, passages, .. }: &'a Listing) -> Self {
        let mut by_bigram: Vec<_> =
            (0..).zip(entries).flat_map(|(at, entry)| bigrams(&entry.key).map(move |pair| (pair, at))).collect();
        by_bigram.sort_unstable();
        Self {
            together: Cooccurrence::new(passages, entries.iter().map(|entry| &entry.occurrences[..])),
            hierarchy: Hierarchy::new(entries),
            entries,
            by_bigram,
        }
    }

    /// The likeliest partners, each with the text's own evidence from 0 to 1.
    fn shortlist(&self, at: usize) -> Vec<(usize, f64)> {
        // By entry: its priority, and the evidence.
        let mut partners: FxHashMap<usize, (f64, f64)> =
            (0..self.entries.len().min(SHORTLIST + 1)).map(|other| (other, (0.0, 0.0))).collect();
        for (other, counts) in self.together.partners(at) {
            partners.insert(other, (counts.cosine(), if counts.is_significant() { counts.cosine() } else { 0.0 }));
        }
        let pairs: Vec<[char; 2]> = bigrams(&self.entries[at].key).collect();
        for pair in &pairs {
            let sharing = self.by_bigram[self.by_bigram.partition_point(|entry| entry.0 < *pair)..]
                .iter()
                .take_while(|entry| entry.0 == *pair);
            for &(_, other) in sharing.take(200) {
                partners.entry(other as usize).or_default().0 += 0.15 / pairs.len() as f64;
            }
        }
        partners.remove(&at);
        let (named, own): (Vec<_>, Vec<_>) =
            self.hierarchy.from(at).chain(self.hierarchy.to(at)).partition(|edge| edge.link.tie != Tie::SeeAlso);
        partners.extend(named.iter().map(|edge| (edge.from + edge.to - at, (100.0 * NAMED, NAMED))));
        let unlinked = self.entries[at].unlinked.iter().filter(|(tie, _)| *tie == Tie::SeeAlso);
        partners.retain(|&other, _| unlinked.clone().all(|(_, key)| *key != self.entries[other].key));
        partners.extend(own.iter().map(|edge| (edge.from + edge.to - at, (100.0, 1.0))));
        // A reader is better sent to an entry that is surely a term, or has a definition to read.
        let usefulness =
            |entry: &Entry| if entry.definition.is_some() { 1.0 } else { 0.1 + 0.9 * f64::from(entry.score) };
        for (&other, partner) in &mut partners {
            partner.0 *= usefulness(&self.entries[other]);
        }
        let mut ranked: Vec<_> = partners.into_iter().collect();
        ranked
            .sort_by(|a, b| b.1.1.floor().total_cmp(&a.1.1.floor()).then(b.1.0.total_cmp(&a.1.0)).then(a.0.cmp(&b.0)));
        let own = ranked.iter().filter(|partner| partner.1.1 >= 1.0).count();
        ranked.into_iter().take(SHORTLIST + own).map(|(other, (_, evidence))| (other, evidence)).collect()
    }

    /// The relations of each of these entries, best first. With no index, the text's evidence is all there is.
    /// All the shards that they lack are named at once.
    pub fn of_each(
        &self,
        entries: &[usize],
        index: Option<&Index>,
        model: &Model,
    ) -> Result<Vec<Vec<Relation>>, Missing> {
        self.of_each_keeping(entries, index, model, &mut Judgements::default())
    }

    /// The same, where the index is asked only about the pairs that `kept` lacks. They are added to it.
    pub fn of_each_keeping(
        &self,
        entries: &[usize],
        index: Option<&Index>,
        model: &Model,
        kept: &mut Judgements,
    ) -> Result<Vec<Vec<Relation>>, Missing> {
        let shortlists = parallel_map(entries, |&at| (at, self.shortlist(at)));
        if let Some(index) = index {
            let pairs = shortlists.iter().flat_map(|(at, partners)| partners.iter().map(|partner| [*at, partner.0]));
            let pairs: Vec<[usize; 2]> = pairs.filter(|&pair| !kept.0.contains_key(&self.hashes(pair))).collect();
            let judgements = self.judge(&pairs, index, model)?;
            kept.0.extend(pairs.into_iter().map(|pair| self.hashes(pair)).zip(judgements));
        }
        let judgements = index.and(Some(&*kept));
        Ok(parallel_map(&shortlists, |(at, shortlist)| self.relations(*at, shortlist, judgements, model)))
    }

    fn hashes(&self, pair: [usize; 2]) -> [u64; 2] {
        pair.map(|at| hash(&self.entries[at].term))
    }

    fn judge(&self, pairs: &[[usize; 2]], index: &Index, model: &Model) -> Result<Vec<Judgement>, Missing> {
        let mut involved: Vec<usize> = pairs.concat();
        involved.sort_unstable();
        involved.dedup();
        let profile = |&at: &usize| Profile::new(index, &self.entries[at].term, Recipe::default());
        let profiles: FxHashMap<usize, Option<Profile>> =
            involved.iter().copied().zip(wiki::all(parallel_map(&involved, profile))?).collect();
        Ok(parallel_map(pairs, |[a, b]| {
            let Some((a, b)) = profiles[a].as_ref().zip(profiles[b].as_ref()) else {
                return Judgement::unknown(model);
            };
            let measures = Measures::new(index, a, b);
            let is_close = measures.vector_cosine.is_some_and(|cosine| cosine > SYNONYM_COSINE);
            Judgement { score: model.default.score(&measures), may_be_synonym: measures.own_vectors == 2 && is_close }
        }))
    }

    fn relations(
        &self,
        at: usize,
        shortlist: &[(usize, f64)],
        judgements: Option<&Judgements>,
        model: &Model,
    ) -> Vec<Relation> {
        // With no index, the text alone never reaches the usual bar.
        let least = if judgements.is_some() { model.chance[1].max(LEAST_SHOWN) } else { model.chance[1] };
        let relation = |&(other, evidence): &(usize, f64)| {
            let Judgement { score, may_be_synonym } =
                judgements.map_or(Judgement::unknown(model), |judgements| judgements.0[&self.hashes([at, other])]);
            let score = raised(score, evidence);
            let Entry { key, term, .. } = &*self.entries[other];
            Relation { key: key.clone(), term: term.clone(), score, shown: score > least, may_be_synonym }
        };
        let mut relations: Vec<Relation> = shortlist.iter().map(relation).collect();
        relations.sort_by(|a, b| b.score.total_cmp(&a.score));
        for relation in relations.iter_mut().skip(MOST_SHOWN) {
            relation.shown = relation.score >= 1.0;
        }
        relations
    }
}
