//! Fair questions, the paper, and the files that a class gets.

use shuyu::analysis::Settings;
use shuyu::export::{Counts, Format};
use shuyu::input::{self, Source};
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Glossary, Status};
use shuyu::work::project::Project;
use shuyu::work::quiz::{BLANK, Form, Item, Kind, Paper, PaperChange, Plan, Question, QuestionMaker, cards};

use crate::{FLIGHT, Run, run, run_project, run_with};

pub fn questions_of(run: &Run, glossary: &Glossary) -> Vec<Question> {
    let (listing, relations) = run.related(glossary);
    QuestionMaker::new(&listing).questions(&Vec::from_iter(0..relations.len()), &relations)
}

pub fn questions(run: &Run) -> Vec<Question> {
    questions_of(run, &run.own_glossary())
}

pub fn set(plan: Plan, questions: Vec<Question>) -> Paper {
    let mut paper = Paper::default();
    paper.plan = plan;
    paper.apply(&PaperChange::Set { questions, seed: 1, outside: Vec::new() });
    paper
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
fn a_term_that_its_stem_spells_out_is_asked_the_other_way_round() {
    let question = asked(
        "还原焰是指氧气不足而具有还原作用的火焰。\n匣钵、支钉、釉缸都在院里。",
        "还原焰,匣钵,支钉,釉缸",
        "还原焰",
    )
    .unwrap();
    assert!(question.choices.is_empty() && question.form == Form::Meaning);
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
    let run = run("迎风坡是指正对着气流、降水较多的那一侧山地。");
    assert!(questions(&run)[0].accepts("迎風坡"));
    assert!(String::from_utf8(run.export(Format::Gift, &run.own_glossary())).unwrap().contains("=迎風坡"));
}

#[test]
fn a_paper_has_each_kind_asks_a_term_once_and_is_what_every_format_holds() {
    let first = run_project(crate::books::course());
    let paper = set(
        Plan::of(&[Kind::Choice, Kind::Blank, Kind::TrueOrFalse, Kind::Matching, Kind::Explain].map(|kind| (kind, 2))),
        questions(&first),
    );
    let mut answers: Vec<&String> = paper.items.iter().map(|item| &item.question.answer).collect();
    answers.sort();
    answers.dedup();
    assert_eq!((answers.len(), paper.marks(), paper.items[9].kind), (10, 22.0, Kind::Explain));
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
    let counts = Counts::new(&run.corpus, &glossary, &Paper::default());
    let found = |format, mark: &str| String::from_utf8(run.export(format, &glossary)).unwrap().matches(mark).count();
    assert!(counts.of(Format::Anki) > 5);
    assert_eq!(
        [found(Format::Anki, "— 讲义.txt"), found(Format::QuizText, "Answer: ")],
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
    let mut paper = set(Plan::default(), questions(&without));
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
    let (all, plan) = (questions(&run_project(crate::books::course())), Plan::of(&[(Kind::Matching, 5)]));
    let mut keys = std::collections::BTreeSet::new();
    for skipped in 0..6 {
        let paper = set(plan.clone(), all[skipped..].to_vec());
        let (a, b) = (key(&paper, false), key(&paper, true));
        assert!(a.len() == 5 && !a.is_sorted() && a.iter().zip(&b).all(|(a, b)| a != b), "{a:?} {b:?}");
        assert_eq!(a, key(&paper, false));
        keys.insert(a);
    }
    assert!(keys.len() > 3);
}

#[test]
fn siblings_are_listed_and_told_apart() {
    let text = "窑内的火焰分为氧化焰和还原焰。氧化焰是指燃料在空气充足时完全燃烧所形成的火焰。还原焰是指燃料在空气不足时不完全燃烧所形成的火焰。";
    let settings = Settings { known_terms: Settings::word_list("火焰,氧化焰,还原焰"), ..Settings::default() };
    let all = questions(&run_with(Source::plain("", text), &settings));
    let names_both = |text: &str| text.contains("氧化焰") && text.contains("还原焰");
    let of = |form| all.iter().find(|question| question.form == form).unwrap_or_else(|| panic!("{form:?} in {all:?}"));
    assert!(names_both(&of(Form::Difference).prompt) && of(Form::Difference).definition.text.contains("空气不足"));
    assert!(!names_both(&of(Form::List).prompt) && names_both(&of(Form::List).definition.text));
}

#[test]
fn the_choice_that_shares_most_with_the_stem_is_seldom_the_answer() {
    let mut all = questions(&run_project(crate::books::course()));
    all.retain(|question| question.form == Form::Name && !question.choices.is_empty());
    let chance = |question: &Question| {
        let shared = |choice: &String| choice.chars().filter(|&c| question.prompt.contains(c)).count();
        let most = question.choices.iter().map(shared).max().unwrap();
        let best = question.choices.iter().filter(|choice| shared(choice) == most).count();
        f32::from(shared(&question.answer) == most) / best as f32
    };
    assert!(all.len() > 5 && all.iter().map(chance).sum::<f32>() < 0.3 * all.len() as f32);
}

#[test]
fn an_answer_is_right_without_its_pinyin() {
    let run = run(FLIGHT);
    let glossary = run.glossary(&[Change::Rename(Key::of("迎角"), "釉（yòu）料".into())]);
    let all = cards(&run.related(&glossary).0, 100, 0);
    let card = all.iter().find(|card| card.answer.starts_with('釉')).unwrap();
    assert!(card.accepts("釉料") && !card.accepts("釉"));
}

#[test]
fn rounds_of_cards_reach_every_defined_term() {
    let run = run_project(crate::books::course());
    let listing = run.related(&run.own_glossary()).0;
    let defined = listing.entries.iter().filter(|entry| entry.definition.is_some()).count();
    let rounds = (0..defined.div_ceil(7) as u32).flat_map(|round| cards(&listing, 7, round));
    assert!(defined > 14);
    assert_eq!(std::collections::BTreeSet::from_iter(rounds.map(|card| card.answer)).len(), defined);
}

#[test]
fn a_doubtful_entry_is_asked_only_once_she_accepts_it() {
    let run = run_project(crate::books::course());
    let glossary = run.own_glossary();
    let doubtful = glossary.listed().find(|entry| entry.found.is_some_and(|found| found.sureness < 0.6)).unwrap();
    let is_asked = |glossary| {
        questions_of(&run, glossary).iter().any(|it| it.basis()[0].key == doubtful.key && it.basis().len() == 1)
    };
    let accepted = run.glossary(&[Change::Judge(vec![doubtful.key.clone()], Status::Accepted)]);
    assert!(!is_asked(&glossary) && is_asked(&accepted));
}
