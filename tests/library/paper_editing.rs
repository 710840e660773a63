//! What she can do to a paper, and how it follows the glossary.

use shuyu::export::Format;
use shuyu::messages::Locale;
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Status};
use shuyu::work::project::Project;
use shuyu::work::quiz::{Kind, Paper, PaperChange, Plan, QuestionChange, Standing, Standings};

use crate::books::{choose, course};
use crate::papers::{questions, set};
use crate::{FLIGHT, Run, run, run_project};

fn change(paper: &mut Paper, at: usize, changes: impl IntoIterator<Item = QuestionChange>) {
    for change in changes {
        paper.apply(&PaperChange::Question(at, change));
    }
}

fn as_text(run: &mut Run, paper: &Paper) -> String {
    run.project =
        Project::from_json(&Project { paper: paper.clone().into(), ..run.project.clone() }.to_json()).unwrap();
    String::from_utf8(run.export(Format::QuizText, &run.own_glossary())).unwrap()
}

#[test]
fn her_own_question_is_printed_once_it_has_a_key() {
    let (mut run, mut paper) = (run(FLIGHT), Paper::default());
    paper.apply(&PaperChange::Add(Kind::Choice));
    let typed = |at, choice: &str| QuestionChange::TypeChoice(at, choice.into());
    change(&mut paper, 0, [QuestionChange::Reword("哪一个在机尾？".into()), typed(0, "副翼"), typed(1, "方向舵")]);
    assert!(!as_text(&mut run, &paper).contains("机尾"));
    change(&mut paper, 0, [QuestionChange::MarkRight(1)]);
    let text = as_text(&mut run, &paper);
    assert!(text.contains("哪一个在机尾？") && text.contains("Answer: B") && !text.contains("C."), "{text}");
}

#[test]
fn she_sets_a_true_or_false_key_and_half_marks() {
    let mut run = run_project(course());
    let mut paper = set(Plan::of(&[(Kind::TrueOrFalse, 1)]), questions(&run));
    paper.apply(&PaperChange::Marks(Kind::TrueOrFalse, 1.5));
    for (verdict, key) in [(true, "Answer: True"), (false, "Answer: False")] {
        change(&mut paper, 0, [QuestionChange::Verdict(verdict)]);
        assert!(as_text(&mut run, &paper).contains(key));
    }
    assert_eq!(run.project.paper.marks(), 1.5);
}

#[test]
fn setting_the_paper_anew_keeps_her_rewording_and_does_not_ask_its_term_again() {
    let all = questions(&run_project(course()));
    let mut paper = set(Plan::of(&[(Kind::Blank, 4)]), all.clone());
    change(&mut paper, 2, [QuestionChange::Reword("她的题干＿＿＿".into())]);
    let hers = paper.items[2].clone();
    for seed in 2..12 {
        paper.apply(&PaperChange::Set { questions: all.clone(), seed, outside: Vec::new() });
        let about_it: Vec<_> = paper.items.iter().filter(|item| item.question.answer == hers.question.answer).collect();
        assert_eq!((paper.items.len(), about_it), (4, vec![&hers]));
    }
}

#[test]
fn her_question_from_another_chapter_is_kept_and_fills_no_place() {
    let mut run = run_project(course());
    choose(&mut run, &[0]);
    let mut paper = set(Plan::of(&[(Kind::Explain, 2)]), questions(&run));
    change(&mut paper, 0, [QuestionChange::Answer("她的答案。".into())]);
    choose(&mut run, &[1]);
    let outside = Standings::new(&paper, &run.own_glossary()).subjects_outside(&paper);
    paper.apply(&PaperChange::Set { questions: questions(&run), seed: 1, outside });
    assert_eq!(Standings::new(&paper, &run.own_glossary()).to_print(&paper).items.len(), 2);
    assert!(paper.items.iter().any(|item| item.answer() == "她的答案。"));
}

#[test]
fn a_question_is_flagged_when_its_entry_changes_and_left_out_with_its_chapter() {
    let mut run = run_project(course());
    let about_it = questions(&run).into_iter().filter(|question| question.answer == "迎角").collect();
    let mut paper = set(Plan::of(&[(Kind::Explain, 1)]), about_it);
    let (key, standing) = (Key::of("迎角"), |paper: &Paper, glossary| Standings::new(paper, &glossary).0[0]);
    let redefined = run.glossary(&[Change::TypeDefinition(key.clone(), "另一种说法。".into())]);
    assert_eq!(
        standing(&paper, run.glossary(&[Change::Judge(vec![key.clone()], Status::Accepted)])),
        Standing::Current
    );
    assert_eq!(standing(&paper, run.glossary(&[Change::Judge(vec![key], Status::Rejected)])), Standing::Rejected);
    assert_eq!(standing(&paper, redefined.clone()), Standing::Changed);
    let kept = QuestionChange::Keep(paper.items[0].current_basis(&redefined));
    change(&mut paper, 0, [kept]);
    assert_eq!(standing(&paper, redefined), Standing::Current);
    choose(&mut run, &[1]);
    assert_eq!(standing(&paper, run.own_glossary()), Standing::OutOfScope);
    assert!(!as_text(&mut run, &paper).contains("迎角"));
}

#[test]
fn a_paper_says_why_it_is_short() {
    let all = questions(&run(FLIGHT));
    assert!(set(Plan::of(&[(Kind::Explain, 2)]), all.clone()).shortfalls(Locale::English).is_empty());
    let short = set(Plan::of(&[(Kind::Explain, 90)]), all);
    assert!(short.shortfalls(Locale::English)[0].contains(&(90 - short.items.len()).to_string()));
}

#[test]
fn choices_that_speak_of_each_other_keep_their_order_in_paper_b() {
    for (last, is_fixed) in [("以上都不对", true), ("A 和 B", true), ("维生素A", false)] {
        let mut paper = Paper::default();
        paper.apply(&PaperChange::Add(Kind::Choice));
        change(
            &mut paper,
            0,
            (0..).zip(["副翼", "襟翼", last]).map(|(at, it)| QuestionChange::TypeChoice(at, it.into())),
        );
        assert_eq!(paper.printed(true).items[0].question.choices[2] == last, is_fixed, "{last}");
    }
}

#[test]
fn blanks_that_she_types_are_the_platforms_blanks() {
    let (mut run, mut paper) = (run(FLIGHT), Paper::default());
    paper.apply(&PaperChange::Add(Kind::Blank));
    change(
        &mut paper,
        0,
        [QuestionChange::Reword("a_1 分为____和＿＿＿＿。".into()), QuestionChange::Answer("甲；乙".into())],
    );
    run.project.paper = paper.into();
    let text = String::from_utf8(run.export(Format::Wenjuanxing, &run.own_glossary())).unwrap();
    assert!(text.contains("a_1 分为{_}和{_}。["), "{text}");
    let gift = String::from_utf8(run.export(Format::Gift, &run.own_glossary())).unwrap();
    assert!(["=甲；乙\n", "=甲、乙\n", "=甲 乙\n"].iter().all(|answer| gift.contains(answer)), "{gift}");
}

#[test]
fn two_questions_are_flagged_once_their_entries_are_one() {
    let run = run(FLIGHT);
    let two = questions(&run).into_iter().filter(|it| ["迎角", "翼弦"].contains(&&*it.answer) && it.basis().len() == 1);
    let paper = set(Plan::of(&[(Kind::Explain, 2)]), two.collect());
    let merged = run.glossary(&[Change::Merge { from: Key::of("翼弦"), into: Key::of("迎角") }]);
    assert_eq!(Standings::new(&paper, &merged).stale(), 2);
}
