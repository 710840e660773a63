//! The library's behaviour, in one program so that it is linked once.

mod coreference;
mod definitions;
mod exports;
mod glossary;
mod hard_inputs;
mod index;
mod lab;
mod learners;
mod offsets;
mod readers;
mod relatedness;
mod resampling;
mod terms;
mod trees;

use proptest::test_runner::{Config, RngSeed};
use shuyu::glossary::{Edits, Glossary};
use shuyu::input::{Corpus, Source};
use shuyu::wiki::{Index, IndexError, MANIFEST, Missing};
use shuyu::{Analysis, Models, Settings};

const FLIGHT: &str = include_str!("../../www/examples/flight.txt");
const NETWORKS: &str = include_str!("../../www/examples/networks.txt");
const CELLS: &str = include_str!("../../www/examples/cells.txt");

/// Seeded and quick.
fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

struct Run {
    corpus: Corpus,
    analysis: Analysis,
}

fn run(text: &str) -> Run {
    run_with(Source::plain("讲义.txt", text), &Settings::default())
}

fn run_with(source: Source, settings: &Settings) -> Run {
    let corpus = Corpus::new(&[source]).unwrap();
    Run { analysis: shuyu::analyze(&corpus, settings, Models::bundled()), corpus }
}

impl Run {
    fn terms(&self) -> Vec<&str> {
        self.analysis.ranking.terms.iter().map(|term| term.term.as_str()).collect()
    }

    fn keys(&self) -> Vec<&str> {
        self.analysis.ranking.terms.iter().map(|term| term.key.as_str()).collect()
    }

    fn term(&self, name: &str) -> &shuyu::terms::Term {
        let found = self.analysis.ranking.terms.iter().find(|term| term.term == name);
        found.unwrap_or_else(|| panic!("{name} is not among {:?}", self.terms()))
    }

    /// The main term of each accepted definition.
    fn defined(&self) -> Vec<&str> {
        let accepted = self.analysis.accepted(shuyu::definitions::THRESHOLD);
        accepted.filter_map(|definition| Some(definition.terms.first()?.spelling.as_str())).collect()
    }

    fn chains(&self) -> Vec<Vec<&str>> {
        self.analysis
            .chains()
            .iter()
            .map(|chain| chain.iter().map(|span| span.of(&self.corpus.text)).collect())
            .collect()
    }

    fn glossary(&self, edits: &Edits) -> Glossary {
        Glossary::new(&self.corpus, &self.analysis, edits, shuyu::definitions::THRESHOLD)
    }
}

fn starter_file(file: &str) -> Result<Vec<u8>, IndexError> {
    Ok(std::fs::read(format!("{}/www/index/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

fn ask_starter<T>(ask: impl Fn(&Index) -> Result<T, Missing>) -> T {
    Index::open(&starter_file(MANIFEST).unwrap()).unwrap().complete(starter_file, ask).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<f64>, wanted: f64, within: f64) {
    let found = found.into();
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
