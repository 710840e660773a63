//! What a session asks for, and what it keeps.

use serde::Serialize;
use serde::de::DeserializeOwned;
use shuyu::analysis::{Goal, Inputs, Lack, Session, Settings, Supply};
use shuyu::input::Source;
use shuyu::methods::definitions::Method;
use shuyu::methods::terms;
use shuyu::work::project::Project;

use crate::{FLIGHT, MODELS, SUPPLIER, run};

const ENGLISH: &str =
    "A glaze is the glassy coat that seals a clay body. Most potters mix the glaze in a large bucket.";

fn session(text: &str, settings: Settings) -> Session {
    Session::new(Project::of(Source::plain("讲义.txt", text)).corpus().unwrap().into(), MODELS.clone(), settings.into())
}

/// Supplies it until it has reached the goal, and names all that it asked for.
fn asked_for(session: &mut Session, goal: Goal) -> Vec<&'static str> {
    let mut asked = Vec::new();
    while let Err(lacks) = session.prepare(goal, drop) {
        for lack in lacks {
            asked.push(match lack {
                Lack::Forest => "forest",
                Lack::EnglishModel => "English",
                Lack::Dictionary => "dictionary",
                Lack::Tags(_) => "tags",
                Lack::Reading(_) => "reading",
                Lack::Linker => "linker",
            });
            session.supply(SUPPLIER.supply(lack).unwrap());
        }
    }
    asked
}

#[test]
fn it_asks_once_for_what_the_text_and_the_settings_need() {
    let forest = Settings { definition_method: Method::Forest, ..Settings::default() };
    let paired = Settings { is_translated: true, ..Settings::default() };
    let cases: [(_, _, _, &[&str]); 5] = [
        (FLIGHT, Settings::default(), Goal::Draft, &[]),
        (FLIGHT, Settings::default(), Goal::Lab, &["forest"]),
        (FLIGHT, forest, Goal::CloseReading, &["forest", "reading", "linker"]),
        (ENGLISH, Settings::default(), Goal::Draft, &["English", "tags"]),
        (ENGLISH, paired, Goal::Draft, &["dictionary", "tags"]),
    ];
    for (text, settings, goal, wanted) in cases {
        let mut session = session(text, settings);
        assert_eq!(asked_for(&mut session, goal), wanted);
        assert!(asked_for(&mut session, goal).is_empty());
    }
}

#[test]
fn it_does_without_what_cannot_be_had_says_so_and_asks_again_later() {
    let mut session = session(ENGLISH, Settings::default());
    assert!(session.prepare(Goal::Draft, drop).is_err());
    session.supply(Supply::EnglishModel(None));
    session.supply(Supply::Tags(None));
    assert!(asked_for(&mut session, Goal::Draft).is_empty() && session.analysis().unwrap().lacks_english);
    session.set(Inputs::default());
    assert_eq!(asked_for(&mut session, Goal::Draft), ["English", "tags"]);
    assert!(!session.analysis().unwrap().lacks_english);
}

#[test]
fn a_reading_outlasts_its_session_and_the_settings_but_not_its_text() {
    let read = run(FLIGHT).read();
    let remembering = |text| {
        let mut session = session(text, Settings::default());
        session.remember(&[read.session.reading(0).unwrap().clone()]);
        session
    };
    let mut later = remembering(FLIGHT);
    assert_eq!(asked_for(&mut later, Goal::CloseReading), ["linker"]);
    assert_eq!(later.analysis().unwrap().analysed, read.analysis.analysed);
    later.set(Settings { is_translated: true, ..Settings::default() }.into());
    assert_eq!(asked_for(&mut later, Goal::CloseReading), ["dictionary"]);
    assert_eq!(asked_for(&mut remembering(crate::NETWORKS), Goal::CloseReading), ["reading", "linker"]);
}

#[test]
fn a_book_is_read_a_chapter_at_a_time_and_a_revision_costs_only_its_own() {
    let mut project = crate::books::course();
    let mut session = Session::new(project.corpus().unwrap().into(), MODELS.clone(), project.inputs());
    assert_eq!(asked_for(&mut session, Goal::Chapter(1)), ["reading", "linker"]);
    assert_eq!(session.analysis().unwrap().unread().collect::<Vec<_>>(), [0, 2]);
    assert_eq!(asked_for(&mut session, Goal::CloseReading), ["reading"; 2]);

    project.sources[0] = Source::plain("飞行.txt", &format!("{FLIGHT}\n襟翼是机翼后缘可以偏转的翼面。")).into();
    session.revise(project.corpus().unwrap().into());
    assert_eq!(asked_for(&mut session, Goal::CloseReading), ["reading"]);
    assert_eq!(session.analysis().unwrap().analysed, crate::run_project(project).read().analysis.analysed);
}

/// As a message between threads.
fn sent<T: Serialize + DeserializeOwned>(value: T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(&value).unwrap()).unwrap()
}

/// The course, with a chapter in English.
fn book_session(settings: Settings) -> Session {
    let mut project = crate::books::course();
    project.sources.insert(1, Source::plain("glazes.txt", ENGLISH).into());
    Session::new(project.corpus().unwrap().into(), MODELS.clone(), settings.into())
}

#[test]
fn chapters_that_are_drafted_in_other_threads_give_the_same_analysis_at_every_later_goal() {
    let known = Settings { known_terms: vec!["相对气流".to_owned()], ..Settings::default() };
    let by_rules = Settings { term_method: terms::Method::Rules, ..Settings::default() };
    for settings in [known, by_rules, Settings { is_translated: true, ..Settings::default() }] {
        let (mut plain, mut shared) = (book_session(settings.clone()), book_session(settings));
        assert_eq!(shared.undrafted(), [0, 1, 2, 3]);
        for chapter in [1, 0] {
            let draft = sent(shared.assignment(chapter)).draft(&MODELS);
            shared.take_draft(chapter, sent(draft));
        }
        shared.draft(2);
        assert_eq!(shared.undrafted(), [3]);
        for goal in [Goal::Draft, Goal::Chapter(0), Goal::Survey] {
            let analysis = SUPPLIER.analyse(&mut shared, goal).unwrap();
            assert!(analysis.analysed[0].listed > 0);
            assert!(analysis == SUPPLIER.analyse(&mut plain, goal).unwrap(), "{goal:?}");
        }
    }
}

#[test]
fn a_chapter_drafted_elsewhere_takes_the_reading_that_the_session_remembers() {
    let mut read = book_session(Settings::default());
    let wanted = SUPPLIER.analyse(&mut read, Goal::Chapter(0)).unwrap();
    let mut shared = book_session(Settings::default());
    shared.remember(&[read.reading(0).unwrap().clone()]);
    for chapter in shared.undrafted() {
        shared.take_draft(chapter, sent(shared.assignment(chapter).draft(&MODELS)));
    }
    assert!(SUPPLIER.analyse(&mut shared, Goal::Draft).unwrap() == wanted);
}

#[test]
fn nothing_is_drafted_apart_by_a_model_that_other_threads_lack() {
    let forest = Settings { definition_method: Method::Forest, ..Settings::default() };
    assert!(book_session(forest).undrafted().is_empty());
}
