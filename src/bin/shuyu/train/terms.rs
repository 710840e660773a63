//! What the term ranker learns from: abstracts, articles, official documents and two books.

use anyhow::Result;
use shuyu::analysis::{Findings, Models, Supplier};
use shuyu::learn::parallel_map;
use shuyu::methods::definitions;
use shuyu::methods::definitions::labels;
use shuyu::methods::terms::{self, Candidates, Labelled, Method, Ranker, Ranking};
use shuyu::text::{Context, Document, Lexicon};

use crate::data::{Data, TermText};
use crate::models::ModelFiles;

pub const BOOKS: [&str; 2] = ["deep-learning", "graph-theory"];

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Abstract(usize),
    Book(usize),
    Own,
}

/// A text taken as far as its candidates.
pub struct Prepared {
    pub doc: Document,
    pub candidates: Candidates,
    pub gold: Vec<String>,
}

impl Prepared {
    pub fn new(text: &TermText, models: &Models, supplier: &Supplier) -> Result<Self> {
        let Findings { doc, candidates, .. } = supplier.findings(text.source.clone(), models)?;
        Ok(Self { doc, candidates, gold: text.terms.clone() })
    }

    pub fn rank(&self, lexicon: &Lexicon, method: Method, ranker: &Ranker) -> Ranking {
        let context = Context::new(&self.doc, lexicon);
        terms::rank(
            &context,
            &self.candidates,
            terms::score(&context, &self.candidates, method, Default::default(), ranker),
            method,
        )
    }
}

pub struct Material {
    pub texts: Vec<(Origin, Prepared, Labelled)>,
}

impl Material {
    /// "Is defined in the text" is a feature, and many of these texts also train the definition model. Each is
    /// therefore read by a definition model that has not seen it.
    pub fn new(data: &Data, model_files: &ModelFiles) -> Result<Self> {
        let shipped = &model_files.pipeline()?;
        let lexicon = &shipped.lexicon;
        let (published, own) = (data.definitions("train")?, data.own_definitions()?);
        let reader = |texts: &mut dyn Iterator<Item = &labels::Text>, unseen: &[&str]| {
            let admitted = texts.filter(|text| unseen.iter().all(|source| !text.name.starts_with(source)));
            let model = definitions::Model::fit(&admitted.collect::<Vec<_>>(), lexicon);
            Models { definitions: model.into(), ..shipped.clone() }
        };
        let own_but_articles = own.iter().filter(|text| !text.name.starts_with("wiki"));
        let for_books = reader(&mut published.iter().chain(own_but_articles), &["d2l", "oi"]);
        let for_laws = reader(&mut published.iter().chain(&own), &["aviation", "accounting", "law"]);

        let mut texts: Vec<(Origin, TermText, &Models, f32)> = Vec::new();
        texts.extend(
            data.abstracts()?.into_iter().enumerate().map(|(at, text)| (Origin::Abstract(at), text, shipped, 1.0)),
        );
        for text in data.own_terms()? {
            let reader = if text.source.name.ends_with(".md") { &for_laws } else { &for_books };
            texts.push((Origin::Own, text, reader, 0.5));
        }
        for (at, name) in BOOKS.iter().enumerate() {
            texts.push((Origin::Book(at), data.listed(name)?, &for_books, 0.5));
        }
        let texts = parallel_map(&texts, |(origin, text, reader, weight)| {
            let prepared = Prepared::new(text, reader, &model_files.supplier)?;
            let labelled =
                Labelled::new(&Context::new(&prepared.doc, lexicon), &prepared.candidates, &prepared.gold, *weight);
            Ok((*origin, prepared, labelled))
        });
        Ok(Self { texts: texts.into_iter().collect::<Result<_>>()? })
    }

    pub fn fit(&self, admits: impl Fn(Origin) -> bool) -> Ranker {
        Ranker::fit(&self.texts.iter().filter(|text| admits(text.0)).map(|text| &text.2).collect::<Vec<_>>())
    }
}
