//! Each file of tests/fixtures/cases against its row of CASES.tsv, whose clauses are joined by " ; ".

use regex_lite::Regex;
use shuyu::analysis::Settings;
use shuyu::export::Format;
use shuyu::input;
use shuyu::text::Key;
use shuyu::work::glossary::{Entry, Glossary};
use shuyu::work::import;
use shuyu::work::project::Project;

use crate::{Run, run_project};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/cases");

fn has(text: &str, words: &str) -> bool {
    let plain = |text: &str| text.split_whitespace().collect::<String>();
    plain(text).contains(&plain(words))
}

fn matches(text: &str, pattern: &str) -> bool {
    Regex::new(pattern).unwrap().is_match(text)
}

fn holds(clause: &str, outcome: &Result<(Run, Glossary), String>) -> bool {
    if let Some((cause, otherwise)) =
        clause.strip_prefix("either refused with /").and_then(|rest| rest.split_once("/ or "))
    {
        return outcome.as_ref().is_err_and(|error| matches(error, cause)) || holds(otherwise, outcome);
    }
    let Ok((run, glossary)) = outcome else { return false };
    let entry = |term: &str| -> Option<&Entry> {
        let is_named = |entry: &&Entry| {
            [&entry.term].into_iter().chain(&entry.variants).any(|name| Key::of(name) == Key::of(term))
        };
        glossary.listed().map(|entry| &**entry).find(is_named)
    };
    let definition = |term: &str| entry(term).and_then(|entry| entry.definition.as_ref());
    let page = |term: &str| definition(term).map(|wording| wording.source.as_ref().and_then(|place| place.page));
    let export = |format: &str| {
        let format = <Format as clap::ValueEnum>::from_str(format, true).unwrap();
        String::from_utf8(run.export(format, glossary)).unwrap()
    };
    match clause.split(['«', '»']).map(str::trim).collect::<Vec<_>>()[..] {
        ["text contains", words, _] => has(&run.corpus.text, words),
        ["text lacks", words, _] => !has(&run.corpus.text, words),
        ["term", term, "exists"] => entry(term).is_some(),
        ["term", term, "has gloss", gloss, _] => entry(term).is_some_and(|entry| entry.gloss.as_deref() == Some(gloss)),
        ["term", term, "has a definition containing", words, _] => {
            definition(term).is_some_and(|it| has(&it.text, words))
        }
        ["term", term, "has a definition without", words, _] => {
            definition(term).is_some_and(|it| !has(&it.text, words))
        }
        ["term", term, "has a definition exactly matching", pattern, _] => {
            definition(term).is_some_and(|it| matches(&it.text, pattern))
        }
        ["term", term, "is cited on page", number, _] => page(term) == Some(number.parse().ok()),
        ["term", term, "is not cited on page", number, _] => page(term).is_some_and(|page| page != number.parse().ok()),
        ["no term matches", pattern, _] => !glossary.listed().any(|entry| matches(&entry.term, pattern)),
        ["stderr matches", pattern, _] => {
            run.project.sources[0].warnings.iter().any(|it| matches(&it.to_string(), pattern))
        }
        ["export", format, "matches", pattern, _] => matches(&export(format), pattern),
        ["export", format, "does not match", pattern, _] => !matches(&export(format), pattern),
        _ => panic!("an unknown clause: {clause}"),
    }
}

/// With the known terms and the termbase that lie beside the file, if any do.
fn outcome(file: &str) -> Result<(Run, Glossary), Box<dyn std::error::Error>> {
    let beside = |ending: &str| std::fs::read(format!("{FOLDER}/{file}{ending}"));
    let mut project = Project::of(input::read(file, &beside("")?)?);
    project.settings.known_terms = Settings::word_list(&String::from_utf8(beside(".known").unwrap_or_default())?);
    if let Ok(termbase) = beside(".termbase.csv").or_else(|_| beside(".termbase.tbx")) {
        project.termbase = import::open("termbase", &termbase)?.records("termbase")?.into();
    }
    let run = run_project(project).read();
    let glossary = run.own_glossary();
    Ok((run, glossary))
}

#[test]
fn every_case_holds() {
    let table = std::fs::read_to_string(format!("{FOLDER}/CASES.tsv")).unwrap();
    let mut failed = Vec::new();
    for (file, clauses) in table.lines().map(|line| line.split_once('\t').unwrap()) {
        let outcome = outcome(file).map_err(|error| error.to_string());
        failed.extend(
            clauses.split(" ; ").filter(|clause| !holds(clause, &outcome)).map(|clause| format!("{file}: {clause}")),
        );
    }
    assert_eq!((table.lines().count(), failed), (109, Vec::new()));
}
