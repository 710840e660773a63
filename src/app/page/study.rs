//! Flash cards and the quiz.

use yew::prelude::*;

use super::browser;
use super::context::{Page, Shared, State, use_page, use_view_state};
use super::controls::choice;
use super::reply::use_reply;
use super::scope::ScopeControls;
use super::task::use_tasks;
use super::widgets::{bar, button, group, quoted, text, toggle};
use crate::app::page::meaning::meaning;
use crate::app::protocol::{DealQuestions, SetQuiz};
use crate::export;
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::glossary::{Glossary, Listing};
use crate::work::quiz::{Form, Paper, Question, cards};

const COUNTS: [usize; 4] = [10, 20, 50, usize::MAX];

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
enum Mode {
    #[default]
    Choice,
    Blank,
    Cards,
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Round {
    /// The hash of the text that it is about. `None` until the tab has been asked for a round in progress.
    text: Option<u64>,
    /// It asks again what the last round missed.
    is_retry: bool,
    mode: Mode,
    count: usize,
    /// Of the scope that it was dealt from: whether each chapter is chosen, and whether only accepted entries are.
    scope: (Vec<bool>, bool),
    /// How many rounds came before.
    number: u32,
    /// They stay as they are once one has been answered.
    questions: Vec<Question>,
    results: Vec<bool>,
    /// What was answered to the question on show; a turned card has an empty answer.
    given: Option<String>,
}

impl Round {
    fn has_begun(&self) -> bool {
        self.is_retry || !self.results.is_empty() || self.given.is_some()
    }

    fn restart(&mut self) -> &mut Self {
        (self.results, self.given, self.is_retry) = Default::default();
        self
    }

    fn take_up(&mut self, mode: Mode) {
        if mode != self.mode {
            self.restart().mode = mode;
        }
    }

    fn retry_missed(&mut self) {
        let mut results = self.results.iter();
        self.questions.retain(|_| results.next() == Some(&false));
        self.restart().is_retry = true;
    }

    fn respond(&mut self, given: String) {
        self.given.get_or_insert(given);
    }

    fn next_question(&mut self, right: bool) {
        self.results.extend(self.given.take().map(|_| right));
    }
}

fn card(page: &Page, state: &State<Round>, question: &Question) -> Vec<Html> {
    let front = quoted("p", "front", &question.answer);
    if state.get().given.is_none() {
        return vec![
            front,
            button("primary", page.say(msg::TURN_OVER), state.click(|round| round.respond(String::new()))),
        ];
    }
    let known = button("primary", page.say(msg::I_KNEW_IT), state.click(|round| round.next_question(true)));
    let forgotten = button("", page.say(msg::NOT_YET), state.click(|round| round.next_question(false)));
    vec![front, meaning("prompt", &question.definition.text), group("div", "row verdict", vec![known, forgotten])]
}

fn asked(page: &Page, state: &State<Round>, question: &Question) -> Vec<Html> {
    let round = state.get();
    let given = round.given.as_ref();
    let choice = |choice: &String| {
        let class = match given {
            Some(_) if *choice == question.answer => "right",
            Some(given) if given == choice => "wrong",
            _ => "",
        };
        let picked = choice.clone();
        html! { <button {class} lang="zh" disabled={given.is_some()} onclick={state.click(move |round| round.respond(picked.clone()))}>{choice}</button> }
    };
    let onsubmit = state.on(|round, _| {
        round.respond(browser::find("#answer").map(|input| browser::value_of(&input)).unwrap_or_default())
    });
    let answers = match round.mode == Mode::Choice && !question.choices.is_empty() {
        true => group("div", "choices", question.choices.iter().map(choice).collect()),
        false => html! {
            <form class="row" onsubmit={onsubmit.reform(|event: SubmitEvent| event.prevent_default())}>
                <input id="answer" lang="zh" autocomplete="off" aria-label={page.say(msg::YOUR_ANSWER)} disabled={given.is_some()} />
                <button class="primary" disabled={given.is_some()}>{page.say(msg::CHECK)}</button>
            </form>
        },
    };
    let verdict = given.map(|given| {
        let right = question.accepts(given);
        let words = page.fill(if right { msg::RIGHT } else { msg::THE_ANSWER_IS }, &[&question.answer]);
        let next = button("primary", page.say(msg::NEXT), state.click(move |round| round.next_question(right)));
        html! { <div class="row spread verdict" role="status">{text("strong", "", &words)}{text("span", "muted grow", &export::source(&question.definition, page.locale))}{next}</div> }
    });
    vec![meaning("prompt", &question.prompt), answers, verdict.unwrap_or_default()]
}

fn finished(page: &Page, state: &State<Round>) -> Vec<Html> {
    let round = state.get();
    let missed = round.questions.iter().zip(&round.results).filter(|(_, right)| !**right).map(|(question, _)| question);
    let review = |question: &Question| {
        group("li", "card", vec![quoted("strong", "", &question.answer), meaning("", &question.definition.text)])
    };
    let score = page.fill(msg::OF_RIGHT, &[&(round.questions.len() - missed.clone().count()), &round.questions.len()]);
    let again = button("primary", page.say(msg::ANOTHER_ROUND), state.click(|round| round.restart().number += 1));
    let retry = round
        .results
        .contains(&false)
        .then(|| button("", page.say(msg::TRY_THE_MISSED_ONES), state.click(Round::retry_missed)));
    vec![
        text("p", "front", &score),
        group("div", "row", vec![retry.unwrap_or_default(), again]),
        group("ul", "stack", missed.map(review).collect()),
    ]
}

fn playing(page: &Page, state: &State<Round>) -> Html {
    let round = state.get();
    let (done, all) = (round.results.len(), round.questions.len());
    let none = msg::NO_QUESTIONS_YET;
    let parts = match round.questions.get(done) {
        _ if all == 0 => return text("p", "muted hint", page.say(none)),
        None => finished(page, state),
        Some(question) if question.form == Form::Meaning => card(page, state, question),
        Some(question) => asked(page, state, question),
    };
    let position =
        vec![bar(done as f64 / all as f64, "grow"), text("span", "muted", &format!("{} / {all}", all.min(done + 1)))];
    html! { <><div key={done} class="question stack">{group("div", "row", position)}{for parts}</div></> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub title: String,
}

#[function_component]
pub fn Study(Props { corpus, glossary, title }: &Props) -> Html {
    let (page, state) = (use_page(), use_view_state::<Round>());
    if state.get().text.is_none() {
        let text = Some(crate::text::hash(&corpus.text));
        let kept = browser::recall_in_tab("round").and_then(|json| serde_json::from_str::<Round>(&json).ok());
        state.adjust(|round| {
            *round = kept.filter(|kept| kept.text == text).unwrap_or(Round { text, ..Round::default() })
        });
    }
    let scope = (glossary.coverage.is_chosen.clone(), glossary.coverage.accepted_only);
    if state.get().scope != scope {
        state.adjust(|round| (round.restart().scope, round.number) = (scope, 0));
    }
    let Round { mode, count, number, .. } = *state.get();
    let listing = Listing::new(corpus, glossary);
    let own_cards = (mode == Mode::Cards).then(|| cards(&listing, COUNTS[count], number));
    let reply = use_reply(own_cards.is_none().then(|| DealQuestions { listing, count: COUNTS[count], round: number }));
    let begun = state.get().has_begun();
    if !begun {
        let dealt = own_cards.or_else(|| Some(reply.value()?.value.clone()));
        state.adjust(|round| round.questions = dealt.unwrap_or_default());
    }
    let kept = state.clone();
    use_effect_with((state.get().results.len(), state.get().given.is_some()), move |&(_, answered)| {
        browser::remember_in_tab("round", &serde_json::to_string(&*kept.get()).unwrap_or_default());
        if begun {
            browser::focus(if answered { ".verdict button" } else { ".question input, .question button" });
        }
    });
    let modes =
        [(Mode::Choice, msg::MULTIPLE_CHOICE), (Mode::Blank, msg::FILL_IN_THE_BLANK), (Mode::Cards, msg::FLASH_CARDS)];
    let modes = modes.map(|(other, label)| {
        toggle("", page.say(label), None, mode == other, state.click(move |round| round.take_up(other)))
    });
    let tasks = use_tasks();
    let (printed, title, printing) = (state.clone(), title.clone(), tasks.clone());
    let print = page.on(move |page, _| {
        let paper = Paper::of_all(printed.get().questions.clone(), mode == Mode::Choice);
        let (engine, request) = (page.engine.clone(), SetQuiz { title: title.clone(), paper, locale: page.locale });
        printing
            .start(String::new(), async move || engine.ask(request.clone()).await.map(|sheet| browser::print(&sheet)));
    });
    let counts = ["10", "20", "50", page.say(msg::ALL_QUESTIONS)];
    let toolbar = vec![
        group("div", "segments", modes.into()),
        choice(page.say(msg::ROUND_LENGTH), &counts, count, state.on(|round, at| round.restart().count = at)),
        ScopeControls { page: &page, corpus, coverage: &glossary.coverage }.view(),
        html! { <button disabled={state.get().questions.is_empty()} onclick={print}>{page.say(msg::PRINT_WITH_KEY)}</button> },
    ];
    let round = if begun || mode == Mode::Cards {
        playing(&page, &state)
    } else {
        reply.draw(&page, |_| playing(&page, &state))
    };
    group(
        "section",
        "sheet study stack",
        vec![group("div", "row controls", toolbar), tasks.view(&page), reply.lack(&page), round],
    )
}
