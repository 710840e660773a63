//! Fair questions, the paper, and the files that a class gets.

use shuyu::analysis::Settings;
use shuyu::export::{Counts, Format};
use shuyu::input::{self, Source};
use shuyu::work::glossary::Listing;
use shuyu::work::project::Project;
use shuyu::work::quiz::{BLANK, Item, Kind, Paper, Plan, Question, QuestionMaker};

use crate::{FLIGHT, Run, run, run_project, run_with};

fn questions(run: &Run) -> Vec<Question> {
    let (listing, relations) = run.related(&run.own_glossary());
    let maker = QuestionMaker::new(&listing.entries);
    relations.iter().enumerate().filter_map(|(at, relations)| maker.question(at, relations)).collect()
}

fn asked(text: &str, terms: &str, answer: &str) -> Option<Question> {
    let settings = Settings { known_terms: Settings::word_list(terms), ..Settings::default() };
    questions(&run_with(Source::plain("", text), &settings)).into_iter().find(|question| question.answer == answer)
}

#[test]
fn no_wrong_answer_is_another_name_or_a_broader_term() {
    let text =
        "素烧窑是一种专门烧制未上釉坯体的设备，属于热工装置。素烧窑是一种窑炉。\n素烧用窑、匣钵、支钉、釉缸都在院里。";
    let question = asked(text, "素烧窑,素烧用窑,窑炉,匣钵,支钉,釉缸", "素烧窑").unwrap();
    let mut offered = [question.choices, question.spares].concat();
    offered.retain(|name| name != "素烧窑");
    offered.sort();
    assert_eq!(offered, ["匣钵", "支钉", "釉缸"]);
}

#[test]
fn a_term_that_its_stem_spells_out_is_not_asked_as_a_choice() {
    let question = asked(
        "还原焰是指氧气不足而具有还原作用的火焰。\n匣钵、支钉、釉缸都在院里。",
        "还原焰,匣钵,支钉,釉缸",
        "还原焰",
    )
    .unwrap();
    assert!(question.choices.is_empty());
}

#[test]
fn a_stem_has_one_blank_something_to_go_on_and_no_part_of_another_term() {
    assert_eq!(asked("这种现象被称为窑变。", "窑变", "窑变"), None);
    let under_headword = asked("2.1 窑变 transmutation\n釉色在窑内自行发生的变化。", "窑变", "窑变").unwrap();
    assert_eq!(under_headword.prompt, format!("{BLANK}：釉色在窑内自行发生的变化。"));
    let nested =
        asked("窑变（transmutation）是指釉色在窑内自行发生的变化，钧瓷窑变最有名。", "窑变,钧瓷窑变", "窑变").unwrap();
    assert_eq!(nested.prompt, format!("{BLANK}是指釉色在窑内自行发生的变化。"));
}

#[test]
fn either_script_is_right_in_the_page_and_in_gift() {
    let run = run("民用机场是指专供民用航空器起飞、降落和停放的划定区域。");
    assert!(questions(&run)[0].accepts("民用機場"));
    assert!(String::from_utf8(run.export(Format::Gift, &run.own_glossary())).unwrap().contains("=民用機場"));
}

#[test]
fn a_paper_has_each_kind_asks_a_term_once_and_is_what_every_format_holds() {
    let first = run(FLIGHT);
    let paper = Paper::new(Plan { counts: [2; 5], ..Plan::default() }, questions(&first), 1);
    let mut answers: Vec<&String> = paper.items.iter().map(|item| &item.question.answer).collect();
    answers.sort();
    answers.dedup();
    assert_eq!((answers.len(), paper.marks(), paper.items[9].kind), (10, 22, Kind::Explain));
    assert_ne!(paper.printed(true).items[1].question.choices, paper.items[0].question.choices);

    let kept = run_project(
        Project::from_json(&Project { paper: paper.clone().into(), ..first.project.clone() }.to_json()).unwrap(),
    );
    let export = |format| kept.export(format, &kept.own_glossary());
    let (word, text) = (
        input::read("a.docx", &export(Format::QuizDocx)).unwrap().text,
        String::from_utf8(export(Format::QuizText)).unwrap(),
    );
    assert!(
        paper.items.iter().all(|item| word.contains(&item.asked()) && text.contains(&item.asked().replace('\n', " ")))
    );
    assert_eq!(text.matches("Answer: ").count(), 10);
}

#[test]
fn each_format_says_how_much_it_will_hold() {
    let run = run(FLIGHT);
    let glossary = run.own_glossary();
    let counts = Counts::new(&Listing::new(&run.corpus, &glossary, false), &Paper::default());
    let found = |format, mark: &str| String::from_utf8(run.export(format, &glossary)).unwrap().matches(mark).count();
    assert!(counts.of(Format::Anki) > 5);
    assert_eq!(
        [found(Format::Anki, "\"\t\""), found(Format::QuizText, "Answer: ")],
        [Format::Anki, Format::QuizText].map(|format| counts.of(format))
    );
}

#[test]
fn sounds_and_control_characters_stay_inert_in_anki() {
    let run = run("窑变是指釉色[sound:a.mp3]在窑内自行\u{7}发生的变化。");
    let anki = String::from_utf8(run.export(Format::Anki, &run.own_glossary())).unwrap();
    assert!(anki.contains("a.mp3") && !anki.contains("[sound:") && !anki.contains('\u{7}'));
}

#[test]
fn the_practice_page_is_the_same_with_a_paper_and_without() {
    let without = run(FLIGHT);
    let mut paper = Paper::new(Plan::default(), questions(&without), 1);
    paper.items[0].question.prompt = "只有考卷上才有的题干".to_owned();
    let with = run_project(Project { paper: paper.into(), ..without.project.clone() });
    let text = |run: &Run, format| String::from_utf8(run.export(format, &run.own_glossary())).unwrap();
    assert!(text(&with, Format::QuizText).contains("只有考卷") && text(&with, Format::Practice).contains("alsoRight"));
    assert_eq!(text(&with, Format::Practice), text(&without, Format::Practice));
}

#[test]
fn matching_has_another_key_in_b_and_in_another_paper_and_the_same_when_printed_again() {
    let key = |paper: &Paper, is_b| {
        let printed = paper.printed(is_b);
        let letter = |item: &Item| printed.bank.iter().position(|term| *term == item.question.answer).unwrap();
        printed.items.iter().map(letter).collect::<Vec<_>>()
    };
    let (all, plan) = (questions(&run(FLIGHT)), Plan { counts: [0, 0, 0, 5, 0], ..Plan::default() });
    let mut keys = std::collections::BTreeSet::new();
    for skipped in 0..6 {
        let paper = Paper::new(plan, all[skipped..].to_vec(), 1);
        let (a, b) = (key(&paper, false), key(&paper, true));
        assert!(a.len() == 5 && !a.is_sorted() && a.iter().zip(&b).all(|(a, b)| a != b), "{a:?} {b:?}");
        assert_eq!(a, key(&paper, false));
        keys.insert(a);
    }
    assert!(keys.len() > 3);
}
