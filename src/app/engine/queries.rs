//! Answers the page's questions about the glossary and the lab.

use serde_bytes::ByteBuf;
use wasm_bindgen::JsValue;

use super::session::Session;
use super::shards::Shards;
use crate::app::channel::encode;
use crate::app::protocol::{Experiment, Failure, Indexed, Lazy, Query};
use crate::export::Book;
use crate::glossary::map::{MOST_TERMS, Map};
use crate::glossary::quiz::{self, Question};
use crate::glossary::{Edits, Status};
use crate::lab;
use crate::learn::Random;
use crate::relatedness::Model;
use crate::stored::Bundled;

/// Entries are related this many at a time, so that other requests get a turn between.
const BATCH: usize = 40;

pub async fn glossary(
    session: &Session,
    shards: &Shards,
    edits: Edits,
    threshold: f32,
    query: Query,
) -> Result<JsValue, Failure> {
    let see_also = session.see_also(edits, threshold, matches!(query, Query::Export { accepted_only: true, .. }));
    let (entries, all) = (&see_also.entries, 0..see_also.entries.len());
    let wanted: Vec<usize> = match &query {
        Query::Related(keys) => all.filter(|&at| keys.contains(&entries[at].key)).collect(),
        Query::Map => all.take(MOST_TERMS).collect(),
        Query::Export { .. } => all.collect(),
        &Query::Questions { count, accepted_only, seed } => {
            let mut askable = quiz::askable();
            let chosen = all
                .filter(|&at| !accepted_only || entries[at].status == Status::Accepted)
                .filter(|&at| askable(&entries[at]));
            // A short quiz is drawn from the more important terms.
            let mut pool: Vec<usize> = chosen.take(count.saturating_mul(3)).collect();
            Random::new(seed.into()).shuffle(&mut pool);
            pool.truncate(count);
            pool
        }
    };
    let (mut relations, mut trouble) = (Vec::new(), None);
    for batch in wanted.chunks(BATCH) {
        match shards.ask(|index| see_also.of_each(batch, Some(index), Model::bundled())).await {
            Ok(found) => relations.extend(found),
            Err(error) => {
                (relations, trouble) =
                    (see_also.of_each(&wanted, None, Model::bundled()).unwrap_or_default(), Some(error));
                break;
            }
        }
    }
    let related = wanted.iter().map(|&at| &entries[at]).zip(&relations);
    Ok(match query {
        Query::Related(_) => {
            encode(&Indexed { value: related.map(|(entry, found)| (&entry.key, found)).collect::<Vec<_>>(), trouble })
        }
        Query::Map => encode(&Indexed { value: Map::new(&entries[..wanted.len()], &relations), trouble }),
        Query::Questions { .. } => encode(&Indexed {
            value: related.filter_map(|(entry, found)| Question::new(entry, found, entries)).collect::<Vec<_>>(),
            trouble,
        }),
        Query::Export { format, language, .. } => {
            let (corpus, relations) = (&*session.corpus, &relations[..]);
            let written = Book { corpus, language, analysis: &session.analysis(), threshold, entries, relations }
                .write_light(format);
            let value: ByteBuf = match written {
                Ok(bytes) => bytes.into(),
                Err(sheet) => super::delegate(Lazy::Xlsx, &sheet).await?,
            };
            encode(&Indexed { value, trouble })
        }
    })
}

pub async fn lab(session: &Session, shards: &Shards, experiment: Experiment) -> Result<JsValue, Failure> {
    let (findings, models) = (&session.findings, session.models());
    Ok(match experiment {
        Experiment::Rules(thresholds, gold) => encode(&lab::terms::rules(findings, models, thresholds, &gold)),
        Experiment::Others(gold) => encode(&lab::terms::others(findings, models, &gold)),
        Experiment::Ballot { sentence, tree } => {
            encode(&lab::definitions::ballot(findings, &models.definitions.paper, sentence, tree))
        }
        Experiment::Curves(labels) => encode(&lab::definitions::curves(findings, &models.definitions.paper, &labels)),
        Experiment::Scatter(resampler) => encode(&lab::definitions::scatter(resampler)),
        Experiment::Trial { anaphor, antecedent } => {
            encode(&lab::coreference::trial(findings, &models.coreference.paper, anaphor, antecedent))
        }
        Experiment::Vectors([a, b], k) => {
            encode(&shards.ask(|index| lab::relatedness::vectors(index, [&a, &b], k)).await.map_err(Failure::Index)?)
        }
    })
}
