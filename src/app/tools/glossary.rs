//! The requests about entries and words.

use std::rc::Rc;

use serde_bytes::ByteBuf;
use wasm_bindgen_futures::spawn_local;

use super::{Answer, Loaded, Tools};
use crate::app::channel::Reporter;
use crate::app::helpers::Helper;
use crate::app::protocol::{
    Ask, Compare, DealQuestions, DrawNetwork, Export, Indexed, PoolQuestions, Related, RenewQuestion, Resample,
    SetQuiz, ShowWorking, Typeset,
};
use crate::app::turns::next_turn;
use crate::lab;
use crate::methods::relatedness::Comparison;
use crate::wiki::{Index, Missing};
use crate::work::glossary::map::{Topic, neighbours, network};
use crate::work::glossary::{Hierarchy, Listing, Relation, SeeAlso};
use crate::work::quiz::{Question, QuestionMaker, deal};
use crate::workspace::{Failure, Part};

/// Entries are related this many at a time, so that other requests get a turn between.
const BATCH: usize = 400;
/// The same where no one waits for them.
const BATCH_AHEAD: usize = 25;

impl Loaded {
    fn relations(&self, see_also: &SeeAlso, entries: &[usize], index: &Index) -> Result<Vec<Vec<Relation>>, Missing> {
        see_also.of_each_keeping(entries, Some(index), &self.relatedness, &mut self.judgements.borrow_mut())
    }

    /// Fetches the shards of all the entries and judges their pairs, until this is called again or a shard fails.
    async fn relate_ahead(self: Rc<Self>, listing: Listing) {
        let relate = async {
            let see_also = SeeAlso::new(&listing);
            for batch in Vec::from_iter(0..listing.entries.len()).chunks(BATCH_AHEAD) {
                next_turn().await;
                self.shards.complete(|index| self.relations(&see_also, batch, index)).await.map_err(Failure::Index)?;
            }
            Ok(())
        };
        // Whoever needs the rest will ask for it, and hear of any failure.
        _ = self.relating_ahead.run(relate).await;
    }
}

/// The relations of some of a listing's entries. If the index fails for one, all rest on the text alone.
async fn relate(tools: &Tools, listing: &Listing, wanted: &[usize]) -> Result<Indexed<Vec<Vec<Relation>>>, Failure> {
    let (loaded, see_also, mut relations) = (tools.loaded().await?, SeeAlso::new(listing), Vec::new());
    for batch in wanted.chunks(BATCH) {
        match loaded.shards.ask(|index| loaded.relations(&see_also, batch, index)).await {
            Ok(found) => relations.extend(found),
            Err(error) => {
                let value = see_also.of_each(wanted, None, &loaded.relatedness).unwrap_or_default();
                return Ok(Indexed { value, trouble: Some(error) });
            }
        }
    }
    Ok(Indexed { value: relations, trouble: None })
}

/// A teacher takes several formats in a row, and relating a book's entries is most of the work of each.
async fn relate_all(tools: &Tools, listing: &Listing) -> Result<Indexed<Vec<Vec<Relation>>>, Failure> {
    if let Some((_, relations)) = tools.last_export.borrow().as_ref().filter(|(exported, _)| exported == listing) {
        return Ok(Indexed { value: relations.clone(), trouble: None });
    }
    let related = relate(tools, listing, &Vec::from_iter(0..listing.entries.len())).await?;
    tools.last_export.replace(related.trouble.is_none().then(|| (listing.clone(), related.value.clone())));
    Ok(related)
}

impl Answer<Tools> for Related {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let entries = &self.listing.entries;
        let wanted: Vec<usize> = (0..entries.len()).filter(|&at| self.keys.contains(&entries[at].key)).collect();
        let Indexed { value, trouble } = relate(tools, &self.listing, &wanted).await?;
        let value = wanted.iter().map(|&at| entries[at].key.clone()).zip(value).collect();
        if self.then_the_rest && trouble.is_none() {
            spawn_local(tools.loaded().await?.relate_ahead(self.listing));
        }
        Ok(Indexed { value, trouble })
    }
}

impl Answer<Tools> for DrawNetwork {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Indexed<Topic>, Failure> {
        let (listing, hierarchy) = (&self.listing, Hierarchy::new(&self.listing.entries));
        let own = relate(tools, listing, &[self.middle]).await?;
        let near = neighbours(listing, &hierarchy, self.middle, &own.value.concat());
        let theirs = relate(tools, listing, &Vec::from_iter(near.iter().map(|(at, _)| *at))).await?;
        let further =
            near.iter().zip(&theirs.value).map(|((at, _), related)| neighbours(listing, &hierarchy, *at, related));
        let value = network(listing, self.middle, &near, &Vec::from_iter(further));
        Ok(Indexed { value, trouble: own.trouble.or(theirs.trouble) })
    }
}

impl Answer<Tools> for DealQuestions {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Indexed<Vec<Question>>, Failure> {
        let maker = QuestionMaker::new(&self.listing);
        let dealt = deal(&maker.askable(), self.count, self.round);
        let Indexed { value, trouble } = relate(tools, &self.listing, &dealt).await?;
        let questions = dealt.iter().zip(&value).filter_map(|(&at, related)| maker.question(at, related));
        Ok(Indexed { value: questions.collect(), trouble })
    }
}

impl Answer<Tools> for PoolQuestions {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Vec<Question>, Failure> {
        let maker = QuestionMaker::new(&self.listing);
        let pool = maker.pool(self.count);
        Ok(maker.questions(&pool, &relate(tools, &self.listing, &pool).await?.value))
    }
}

impl Answer<Tools> for RenewQuestion {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Option<Question>, Failure> {
        let maker = QuestionMaker::new(&self.listing);
        let Some(subject) = maker.subject_of(&self.earlier) else { return Ok(None) };
        Ok(maker.again(&self.earlier, subject, &relate(tools, &self.listing, &[subject]).await?.value.concat()))
    }
}

impl Answer<Tools> for Export {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Indexed<ByteBuf>, Failure> {
        let Indexed { value, trouble } = match self.order.needs_relations() {
            true => relate_all(tools, &self.order.listing).await?,
            false => Indexed { value: vec![Vec::new(); self.order.listing.entries.len()], trouble: None },
        };
        let value = match self.order.write_light(&value) {
            Ok(bytes) => bytes.into(),
            Err(sheet) => Helper::start(Part::Xlsx).call(&sheet).await?,
        };
        Ok(Indexed { value, trouble })
    }
}

impl Answer<Tools> for Compare {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<Comparison, Failure> {
        let (loaded, [a, b]) = (tools.loaded().await?, &self.words);
        let model = loaded.relatedness.by(self.method);
        loaded.shards.ask(|index| Comparison::new(index, model, [a, b])).await.map_err(Failure::Index)
    }
}

impl Answer<Tools> for Typeset {
    async fn answer(self, _: &Tools, _: Reporter) -> Result<String, Failure> {
        Ok(crate::export::with_formulas(&self.text))
    }
}

impl Answer<Tools> for SetQuiz {
    async fn answer(self, _: &Tools, _: Reporter) -> Result<String, Failure> {
        Ok(crate::export::quiz_sheet(&self.title, &self.paper.printed(false), self.locale))
    }
}

impl Answer<Tools> for Resample {
    async fn answer(self, _: &Tools, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        Ok(lab::definitions::scatter(self.resampler))
    }
}

impl Answer<Tools> for ShowWorking {
    async fn answer(self, tools: &Tools, _: Reporter) -> Result<<Self as Ask>::Reply, Failure> {
        let (loaded, [a, b]) = (tools.loaded().await?, &self.words);
        loaded
            .shards
            .ask(|index| lab::relatedness::working(index, &loaded.relatedness.paper, [a, b], self.k))
            .await
            .map_err(Failure::Index)
    }
}
