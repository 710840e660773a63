//! Flash cards and the quiz.

use yew::prelude::*;

use super::analysing::Work;
use super::remote::Remote;
use super::widgets::{bar, button, group, quoted, text, toggle};
use super::{App, browser};
use crate::app::protocol::{Indexed, Query};
use crate::export;
use crate::glossary::quiz::Question;

const COUNTS: [usize; 4] = [10, 20, 50, usize::MAX];

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Choice,
    Blank,
    Cards,
}

#[derive(Default)]
pub struct Study {
    questions: Remote<Indexed<Vec<Question>>>,
    mode: Mode,
    count: usize,
    accepted_only: bool,
    seed: u32,
    /// The round's questions. They stay as they are while it is played.
    round: Vec<Question>,
    results: Vec<bool>,
    /// What was answered to the question on show; a turned card has an empty answer.
    given: Option<String>,
}

impl App {
    fn deal(&mut self, change: &dyn Fn(&mut Study)) {
        change(&mut self.study);
        (self.study.results, self.study.given) = Default::default();
    }

    fn respond(&mut self, given: String) {
        self.study.given.get_or_insert(given);
        self.afterwards.push(Box::new(|| browser::focus(".verdict button")));
    }

    fn next_question(&mut self, right: bool) {
        self.study.results.extend(self.study.given.take().map(|_| right));
        self.afterwards.push(Box::new(|| browser::focus(".question input, .question button")));
    }
}

pub fn want(app: &mut App) {
    let study = &mut app.study;
    let dealt = study.questions.value().map(|questions| &questions.value).filter(|&dealt| *dealt != study.round);
    if let Some(dealt) = dealt.filter(|_| study.results.is_empty() && study.given.is_none()) {
        study.round.clone_from(dealt);
    }
    let query = Query::Questions { count: COUNTS[study.count], accepted_only: study.accepted_only, seed: study.seed };
    app.ask(|app| &mut app.study.questions, app.query(query));
}

fn card(app: &App, question: &Question) -> Vec<Html> {
    let front = quoted("p", "front", &question.answer);
    if app.study.given.is_none() {
        return vec![front, button("primary", app.t("翻面", "Turn over"), app.click(|app| app.respond(String::new())))];
    }
    let known = button("primary", app.t("记得", "I knew it"), app.click(|app| app.next_question(true)));
    let forgotten = button("", app.t("没记住", "Not yet"), app.click(|app| app.next_question(false)));
    vec![front, quoted("p", "prompt", &question.definition.text), group("div", "row verdict", vec![known, forgotten])]
}

fn asked(app: &App, question: &Question) -> Vec<Html> {
    let given = app.study.given.as_ref();
    let choice = |choice: &String| {
        let class = match given {
            Some(_) if *choice == question.answer => "right",
            Some(given) if given == choice => "wrong",
            _ => "",
        };
        let picked = choice.clone();
        html! { <button {class} lang="zh" disabled={given.is_some()} onclick={app.click(move |app| app.respond(picked.clone()))}>{choice}</button> }
    };
    let onsubmit = app
        .on(|app, _| app.respond(browser::find("#answer").map(|input| browser::value_of(&input)).unwrap_or_default()));
    let answers = match app.study.mode == Mode::Choice && !question.choices.is_empty() {
        true => group("div", "choices", question.choices.iter().map(choice).collect()),
        false => html! {
            <form class="row" onsubmit={onsubmit.reform(|event: SubmitEvent| event.prevent_default())}>
                <input id="answer" lang="zh" autocomplete="off" aria-label={app.t("你的答案", "Your answer")} disabled={given.is_some()} />
                <button class="primary" disabled={given.is_some()}>{app.t("检查", "Check")}</button>
            </form>
        },
    };
    let verdict = given.map(|given| {
        let right = question.accepts(given);
        let words = app.fill(if right { ["✓ 对了：{}", "✓ Right: {}"] } else { ["✕ 正确答案是：{}", "✕ The answer is {}"] }, &[&question.answer]);
        let next = button("primary", app.t("下一题", "Next"), app.click(move |app| app.next_question(right)));
        html! { <div class="row spread verdict" role="status">{text("strong", "", &words)}{text("span", "muted grow", &export::source(&question.definition, app.language))}{next}</div> }
    });
    vec![quoted("p", "prompt", &question.prompt), answers, verdict.unwrap_or_default()]
}

fn finished(app: &App) -> Vec<Html> {
    let study = &app.study;
    let missed = study.round.iter().zip(&study.results).filter(|(_, right)| !**right).map(|(question, _)| question);
    let review = |question: &Question| {
        group("li", "card", vec![quoted("strong", "", &question.answer), quoted("p", "", &question.definition.text)])
    };
    let score = app
        .fill(["答对 {} / {}", "{} of {} right"], &[&(study.round.len() - missed.clone().count()), &study.round.len()]);
    let again =
        button("primary", app.t("再来一组", "Another round"), app.click(|app| app.deal(&|study| study.seed += 1)));
    vec![text("p", "front", &score), again, group("ul", "stack", missed.map(review).collect())]
}

fn print(app: &mut App) {
    let Some(work) = &app.work else { return };
    let mut questions = app.study.round.clone();
    questions.iter_mut().filter(|_| app.study.mode != Mode::Choice).for_each(|question| question.choices.clear());
    browser::print(&export::quiz_sheet(&export::title(&work.corpus, app.language), &questions, app.language));
}

pub fn view(app: &App, _: &Work) -> Html {
    let study = &app.study;
    let mode = |(mode, label): (Mode, [&'static str; 2])| {
        toggle("", app.say(label), None, study.mode == mode, app.click(move |app| app.deal(&|study| study.mode = mode)))
    };
    let modes = [
        (Mode::Choice, ["选择题", "Multiple choice"]),
        (Mode::Blank, ["填空题", "Fill in the blank"]),
        (Mode::Cards, ["记忆卡", "Flash cards"]),
    ];
    let toolbar = vec![
        group("div", "segments", modes.map(mode).into()),
        app.choice(
            app.t("题数", "Questions"),
            &["10", "20", "50", app.t("全部", "All")],
            study.count,
            |app, at| app.deal(&|study| study.count = at),
        ),
        app.scope(study.accepted_only, |app, only| app.deal(&|study| study.accepted_only = only)),
        button("", app.t("打印（附答案）", "Print with key"), app.click(print)),
    ];
    let round = app.awaited(&study.questions, |_| {
        let (done, all) = (study.results.len(), study.round.len());
        let parts = match study.round.get(done) {
            _ if all == 0 => {
                return text(
                    "p",
                    "muted hint",
                    app.t(
                        "题目来自有定义的术语，而这个范围里还没有。",
                        "Questions are made from terms with definitions, and there are none here yet.",
                    ),
                );
            }
            None => finished(app),
            Some(question) if study.mode == Mode::Cards => card(app, question),
            Some(question) => asked(app, question),
        };
        let position = group(
            "div",
            "row",
            vec![
                bar(done as f64 / all as f64, "grow"),
                text("span", "muted", &format!("{} / {all}", all.min(done + 1))),
            ],
        );
        html! { <><div key={done} class="question stack">{position}{for parts}</div></> }
    });
    let partial = study.questions.value().and(study.questions.trouble()).map(|failure| app.trouble(&failure));
    group(
        "section",
        "sheet study stack",
        vec![group("div", "row controls", toolbar), partial.unwrap_or_default(), round],
    )
}
