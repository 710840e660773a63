//! The short cuts that the draft of a long text takes must cost it nothing that a teacher would see.

use shuyu::analysis::{Goal, Session};
use shuyu::methods::coreference::{Form, Method};
use shuyu::methods::definitions::{self, THRESHOLD};
use shuyu::text::Context;

use crate::{CELLS, FLIGHT, MODELS, NETWORKS, SUPPLIER, document, run};

/// A long text, with a term that only its end defines, through a pronoun, and a short name that only that declares.
pub fn book() -> String {
    let ending = "\n\n下面介绍空速管。它是一种测量气流总压的装置。\n\n住房公积金管理中心（以下简称管理中心）负责审批。申请人向管理中心提交材料。";
    [FLIGHT, NETWORKS, CELLS].join("\n\n").repeat(24) + ending
}

#[test]
fn skimming_finds_the_definitions_that_a_thorough_search_does() {
    let doc = document(&book());
    let context = Context::new(&doc, &MODELS.lexicon);
    let accepted = |found: Vec<definitions::Found>| -> Vec<_> {
        found.into_iter().filter(|it| it.score >= THRESHOLD + 0.1).map(|it| (it.sentence, it.terms)).collect()
    };
    let thorough = accepted(MODELS.definitions.find(&context, definitions::Method::Learned));
    let skimmed = accepted(MODELS.definitions.skim(&context));
    let missed = thorough.iter().filter(|it| !skimmed.contains(it)).count();
    assert!(thorough.len() > 200 && 50 * missed <= thorough.len(), "{missed} of {} are missed", thorough.len());
}

#[test]
fn the_mentions_found_for_some_sentences_are_those_of_the_whole_text() {
    let doc = document(&book());
    let context = Context::new(&doc, &MODELS.lexicon);
    let whole = MODELS.coreference.resolve(&context, Method::Learned).mentions;
    let some = MODELS.coreference.resolve_subjects(&context, (0..doc.sentences.len()).step_by(7)).mentions;
    assert!(some.iter().any(|mention| mention.form == Form::Thing) && 2 * some.len() < whole.len());
    for mention in some {
        assert!(whole.iter().any(|it| it.tokens == mention.tokens && it.chance == mention.chance), "{mention:?}");
    }
}

#[test]
fn a_long_draft_resolves_what_its_glossary_needs_and_the_survey_changes_nothing_of_it() {
    let run = run(&book());
    assert!(run.session.findings().unwrap().doc.is_long());
    assert_eq!(run.meaning("空速管"), "［空速管］是一种测量气流总压的装置。");
    assert_eq!(run.term("住房公积金管理中心").variants, ["管理中心"]);
    assert!(run.listed().contains(&"迎角"));

    let mut session = Session::new(run.corpus.clone(), MODELS.clone(), run.project.inputs());
    let draft = SUPPLIER.analyse(&mut session, Goal::Draft).unwrap();
    assert!(run.analysis.mentions().iter().any(|mention| mention.span.of(&run.corpus.text) == "它"));
    assert!(draft.survey.is_none() && draft.analysed == run.analysis.analysed);
}
