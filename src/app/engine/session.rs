//! One analysed text, kept for the questions that the page asks of it.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsValue;

use crate::app::channel::{encode, report};
use crate::app::protocol::{Failure, Lazy, Packed, Progress};
use crate::definitions::{self, labels};
use crate::glossary::{Edits, Glossary, SeeAlso};
use crate::input::Corpus;
use crate::pipeline::{self, Findings, Stage};
use crate::stored::Bundled;
use crate::text::{Tag, english};
use crate::{Analysis, Models, Settings};

pub struct Session {
    pub corpus: Rc<Corpus>,
    pub findings: Findings,
    taught: Option<definitions::Model>,
    analysis: RefCell<Analysis>,
    see_also: RefCell<Option<Kept>>,
}

/// The arguments of [`Session::see_also`], and its answer.
type Kept = (Edits, f32, bool, Rc<SeeAlso>);

fn models(taught: Option<&definitions::Model>) -> Models<'_> {
    let bundled = Models::bundled();
    Models { definitions: taught.unwrap_or(bundled.definitions), ..bundled }
}

impl Session {
    /// The steps of [`crate::analyze`], with progress, and with the English tagger in a worker of its own.
    pub async fn new(corpus: Rc<Corpus>, settings: &Settings, labels: &[labels::Line]) -> Result<Self, Failure> {
        report(Progress::Stage(Stage::Words));
        let mut doc = pipeline::segment(&corpus, settings);
        let sentences = english::sentences(&doc);
        if !sentences.is_empty() {
            english::apply(&mut doc, &super::delegate::<Vec<Vec<Tag>>>(Lazy::English, &sentences).await?);
        }
        let taught = definitions::Model::bundled().taught(labels, crate::text::Lexicon::bundled());
        let findings = Findings::new(doc, settings, models(taught.as_ref()), |stage| report(Progress::Stage(stage)));
        let analysis = findings.analysis(settings, models(taught.as_ref())).into();
        Ok(Self { corpus, findings, taught, analysis, see_also: None.into() })
    }

    pub fn models(&self) -> Models<'_> {
        models(self.taught.as_ref())
    }

    pub fn analysis(&self) -> Ref<'_, Analysis> {
        self.analysis.borrow()
    }

    pub fn encoded_analysis(&self) -> JsValue {
        encode(&Packed(&*self.analysis()))
    }

    pub fn rank(&self, settings: &Settings) -> JsValue {
        self.analysis.borrow_mut().ranking = self.findings.ranking(settings, self.models());
        self.see_also.take();
        encode(&Packed(&self.analysis().ranking))
    }

    pub fn see_also(&self, edits: Edits, threshold: f32, accepted_only: bool) -> Rc<SeeAlso> {
        let mut kept = self.see_also.borrow_mut();
        kept.take_if(|kept| (&kept.0, kept.1, kept.2) != (&edits, threshold, accepted_only));
        let (.., see_also) = kept.get_or_insert_with(|| {
            let mut glossary = Glossary::new(&self.corpus, &self.analysis(), &edits, threshold);
            if accepted_only {
                glossary.keep_accepted();
            }
            (edits, threshold, accepted_only, Rc::new(SeeAlso::new(&self.corpus.text, &glossary)))
        });
        Rc::clone(see_also)
    }
}
