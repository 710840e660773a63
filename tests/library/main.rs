//! The library's behaviour, in one program so that it is linked once.

mod books;
mod cases;
mod chapters;
mod concepts;
mod coreference;
mod definitions;
mod edition;
mod exports;
mod figures;
mod glossary;
mod handing_in;
mod hard_inputs;
mod index;
mod lab;
mod labels;
mod layers;
mod layouts;
mod learners;
mod licences;
mod links;
mod long_texts;
mod maps;
mod messages;
mod offers;
mod offsets;
mod packaged_sources;
mod paper_editing;
mod papers;
mod pdf_pages;
mod readers;
mod reading;
mod relatedness;
mod resampling;
mod scans;
mod session;
mod snapshots;
mod stored;
mod termbases;
mod terms;
mod translators;
mod trees;
mod words;
mod workspace;
mod written_sources;

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};
use shuyu::analysis::concepts::Concept;
use shuyu::analysis::{Analysis, Goal, Joined, Models, Session, Settings, Supplier};
use shuyu::export::{Choices, Format, Order};
use shuyu::input::{Corpus, Source};
use shuyu::learn::stored::ModelFile;
use shuyu::methods::terms::Term;
use shuyu::text::{Document, Key};
use shuyu::wiki::{Composer, Index, IndexError, MANIFEST, Missing};
use shuyu::work::glossary::{Change, Glossary, Listing, Relation, SeeAlso};
use shuyu::work::project::Project;

const FLIGHT: &str = include_str!("../../www/examples/flight.txt");
const NETWORKS: &str = include_str!("../../www/examples/networks.txt");
const CELLS: &str = include_str!("../../www/examples/cells.txt");

/// Seeded and quick.
fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn model_file(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/models/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

static SUPPLIER: LazyLock<Supplier> = LazyLock::new(|| Supplier::new(|file| Ok(model_file(file))));
static MODELS: LazyLock<Models> = LazyLock::new(|| SUPPLIER.models().unwrap());
static RELATEDNESS: LazyLock<shuyu::methods::relatedness::Model> =
    LazyLock::new(|| ModelFile::from_bytes(&model_file(shuyu::methods::relatedness::Model::FILE)).unwrap());

fn document(text: &str) -> Document {
    Document::plain(text, &MODELS.dictionary)
}

fn imported(name: &str, bytes: &[u8]) -> Vec<shuyu::work::termbase::Record> {
    shuyu::work::import::open(name, bytes).unwrap().records(name).unwrap()
}

struct Run {
    project: Project,
    corpus: Arc<Corpus>,
    analysis: Arc<Analysis>,
    book: Joined,
    session: Session,
}

fn run(text: &str) -> Run {
    run_with(Source::plain("讲义.txt", text), &Settings::default())
}

fn run_with(source: Source, settings: &Settings) -> Run {
    run_project(Project { settings: settings.clone(), ..Project::of(source) })
}

fn run_project(project: Project) -> Run {
    Run::new(project, MODELS.clone())
}

fn run_with_models(text: &str, models: Models) -> Run {
    Run::new(Project::of(Source::plain("", text)), models)
}

impl Run {
    fn new(project: Project, models: Models) -> Self {
        let corpus = Arc::new(project.corpus().unwrap());
        let mut session = Session::new(corpus.clone(), models, project.inputs());
        let analysis = Arc::new(SUPPLIER.analyse(&mut session, Goal::Survey).unwrap());
        Self { book: analysis.book(), analysis, project, corpus, session }
    }

    /// After the close reading.
    fn read(mut self) -> Self {
        let analysis = Arc::new(SUPPLIER.analyse(&mut self.session, Goal::CloseReading).unwrap());
        Self { book: analysis.book(), analysis, ..self }
    }

    fn ranked(&self) -> &[Term] {
        &self.analysis.survey.as_ref().unwrap().terms
    }

    fn listed(&self) -> Vec<&str> {
        self.book.concepts[..self.book.listed].iter().map(|concept| concept.term.as_str()).collect()
    }

    /// The wording of the best definition on offer.
    fn meaning(&self, name: &str) -> &str {
        self.term(name).offers.first().map_or("", |offer| &offer.wording.text)
    }

    fn terms(&self) -> Vec<&str> {
        self.ranked().iter().map(|term| term.term.as_str()).collect()
    }

    fn keys(&self) -> Vec<Key> {
        self.terms().into_iter().map(Key::of).collect()
    }

    fn term(&self, name: &str) -> &Concept {
        let found = self.book.concepts.iter().find(|concept| concept.term == name);
        found.unwrap_or_else(|| panic!("{name} is not among {:?}", self.terms()))
    }

    /// The main term of each accepted definition.
    fn defined(&self) -> Vec<&str> {
        let accepted = self.analysis.accepted(shuyu::methods::definitions::THRESHOLD);
        accepted.filter_map(|definition| Some(definition.terms.first()?.as_str())).collect()
    }

    fn chains(&self) -> Vec<Vec<&str>> {
        self.analysis
            .chains()
            .iter()
            .map(|chain| chain.iter().map(|span| span.of(&self.corpus.text)).collect())
            .collect()
    }

    fn own_glossary(&self) -> Glossary {
        self.project.glossary(&self.analysis, &self.session)
    }

    /// Its project after these changes, made in turn.
    fn changed(&self, changes: &[Change]) -> Project {
        let mut project = self.project.clone();
        for change in changes {
            let shown = project.glossary(&self.analysis, &self.session);
            project.edits.apply(change, &shown);
        }
        project
    }

    fn glossary(&self, changes: &[Change]) -> Glossary {
        self.changed(changes).glossary(&self.analysis, &self.session)
    }

    fn related(&self, glossary: &Glossary) -> (Listing, Vec<Vec<Relation>>) {
        let listing = Listing::new(&self.corpus, glossary);
        let all: Vec<usize> = (0..listing.entries.len()).collect();
        let relations = ask_starter(|index| SeeAlso::new(&listing).of_each(&all, Some(index), &RELATEDNESS));
        (listing, relations)
    }

    fn export(&self, format: Format, glossary: &Glossary) -> Vec<u8> {
        self.export_as(Choices { format, ..Choices::default() }, glossary)
    }

    fn export_as(&self, choices: Choices, glossary: &Glossary) -> Vec<u8> {
        let order = Order::new(choices, &self.project, &self.corpus, &self.analysis, glossary);
        order.write(&self.related(glossary).1)
    }
}

fn starter_file(file: &str) -> Result<Vec<u8>, IndexError> {
    Ok(std::fs::read(format!("{}/www/index/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn ask_starter<T>(ask: impl Fn(&Index) -> Result<T, Missing>) -> T {
    static COMPOSER: LazyLock<Arc<Composer>> =
        LazyLock::new(|| Composer::from_bytes(&model_file(Composer::FILE)).unwrap().into());
    let index = Index::open(&starter_file(MANIFEST).unwrap(), &MODELS.dictionary).unwrap();
    index.with(COMPOSER.clone()).complete(starter_file, ask).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, wanted: f64, within: f64) {
    let found = found.into();
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
