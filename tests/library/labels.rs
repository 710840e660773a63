//! Her word on a sentence is final, with no retraining.

use shuyu::input::Source;
use shuyu::methods::definitions::labels::Line;
use shuyu::work::glossary::{Glossary, Origin};
use shuyu::work::project::Project;

use crate::{FLIGHT, Run, run, run_project};

fn labelled(text: &str, sentence: &str, definition: bool, terms: &[&str]) -> Run {
    let terms = terms.iter().map(|term| term.to_string()).collect();
    let line = Line { doc: String::new(), paragraph: None, text: sentence.to_owned(), definition, terms };
    run_project(Project { labels: vec![line].into(), ..Project::of(Source::plain("讲义.txt", text)) })
}

fn meaning(glossary: &Glossary, term: &str) -> Option<String> {
    Some(glossary.named(term).filter(|entry| entry.is_listed())?.definition.clone()?.text)
}

#[test]
fn a_labelled_sentence_defines_its_term_wherever_that_stands_and_no_other() {
    let text = "先说窑变。匣钵也在院里。\n釉色在窑里自己起了变化，谁也料不到。素烧是指坯体第一次入窑烧制的工序。";
    for (sentence, term) in
        [("釉色在窑里自己起了变化，谁也料不到。", "窑变"), ("素烧是指坯体第一次入窑烧制的工序。", "初烧")]
    {
        for run in [labelled(text, sentence, true, &[term]), labelled(text, sentence, true, &[term]).read()] {
            let glossary = run.own_glossary();
            let defined: Vec<_> = glossary
                .listed()
                .filter(|entry| meaning(&glossary, &entry.term).as_deref() == Some(sentence))
                .collect();
            assert!(
                matches!(defined[..], [only] if only.term == term && only.origins.definition == Some(Origin::Label))
            );
            assert!(run.defined().contains(&term));
        }
    }
}

#[test]
fn no_holds_under_a_headword_and_in_any_spelling() {
    let text = "3 术语和定义\n3.1\n窑变 transmutation\n釉色在窑内自行发生的变化。\n3.2\n素烧 biscuit firing\n坯体第一次入窑烧制的工序。";
    assert!(meaning(&run(text).own_glossary(), "窑变").is_some());
    for sentence in ["釉色在窑内自行发生的变化。", "釉色在窯內自行發生的變化"] {
        let run = labelled(text, sentence, false, &[]);
        assert_eq!((meaning(&run.own_glossary(), "窑变"), run.defined()), (None, vec!["素烧"]));
    }
    // A label of some words is not one of every sentence that has them.
    assert!(meaning(&labelled(text, "自行发生的变化", false, &[]).own_glossary(), "窑变").is_some());
}

#[test]
fn agreeing_with_a_definition_moves_nothing() {
    let before = run(FLIGHT).own_glossary();
    let shown = |glossary: &Glossary| {
        glossary.listed().map(|entry| (entry.term.clone(), entry.definition.clone())).collect::<Vec<_>>()
    };
    let sentences: Vec<&str> =
        before.listed().filter_map(|entry| Some(entry.wording_in_use()?.span.of(FLIGHT))).collect();
    assert!(sentences.len() > 10);
    for sentence in sentences {
        assert_eq!(shown(&labelled(FLIGHT, sentence, true, &[]).own_glossary()), shown(&before), "{sentence}");
    }
}
