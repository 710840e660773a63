//! The test paper: she plans it, sees every question, and drops, rewords and reorders them.

use strum::VariantArray;
use yew::prelude::*;

use super::context::{Page, Shared, use_page};
use super::controls::valued;
use super::meaning::meaning;
use super::task::use_tasks;
use super::widgets::{button, field, group, icon, quoted, text};
use super::{browser, undo};
use crate::app::protocol::MakeQuestions;
use crate::export::{Choices, Format};
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::glossary::{Glossary, Listing};
use crate::work::project::Project;
use crate::work::quiz::{Item, Kind, Paper, PaperChange, Plan, QuestionChange};
use crate::workspace::{Action, Edit, Notice, Side};

const MOST_OF_A_KIND: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
    pub steps: undo::Steps,
}

fn plan(page: &Page, plan: &Plan) -> Html {
    let of_kind = |&kind: &Kind| {
        let number = |label: &str, value: usize, change: fn(Kind, usize) -> PaperChange| {
            let set = page.on(move |page, typed: String| {
                page.edit(Edit::Paper(change(kind, typed.parse().unwrap_or(0).min(MOST_OF_A_KIND))))
            });
            field(
                label,
                html! { <input type="number" min="0" max="100" value={value.to_string()} oninput={valued::<InputEvent>(&set)} /> },
            )
        };
        let boxes = [
            number(page.say(msg::QUESTION_COUNT), plan.counts[kind as usize], PaperChange::Count),
            number(page.say(msg::MARKS_EACH), plan.marks[kind as usize], PaperChange::Marks),
        ];
        html! { <fieldset><legend>{page.say(kind.name())}</legend>{for boxes}</fieldset> }
    };
    group("div", "plan", Kind::VARIANTS.iter().map(of_kind).collect())
}

fn item(page: &Page, items: &[Item], at: usize) -> Html {
    let (item, question) = (&items[at], &items[at].question);
    let edit = move |change| Edit::Paper(PaperChange::Question(at, change));
    let exchange = |other: Option<usize>| {
        let other = other.filter(|&other| items.get(other).is_some_and(|it| it.kind == item.kind))?;
        Some(page.click_to_edit(edit(QuestionChange::ExchangeWith(other))))
    };
    let tools = vec![
        text("strong", "grow", &format!("{}. {}", at + 1, page.say(item.kind.name()))),
        icon("↑", page.say(msg::MOVE_UP), exchange(at.checked_sub(1))),
        icon("↓", page.say(msg::MOVE_DOWN), exchange(Some(at + 1))),
        icon("✕", page.say(msg::DROP_THIS_QUESTION), Some(page.click_to_edit(edit(QuestionChange::Drop)))),
    ];
    let reword = page.on(move |page, typed| page.edit(edit(QuestionChange::Reword(typed))));
    let label = if item.kind == Kind::Explain { page.say(msg::MODEL_ANSWER) } else { page.say(msg::STEM) };
    let editor = html! { <textarea lang="zh" rows="2" aria-label={label} value={item.wording().to_owned()} oninput={valued::<InputEvent>(&reword)} /> };
    let choice = |name: &String| {
        let (picked, is_right) = (name.clone(), *name == question.answer);
        let (title, onclick) = match item.kind {
            Kind::Choice => {
                (page.say(msg::SWAP_THIS_WRONG_ANSWER), page.click_to_edit(edit(QuestionChange::Swap(picked))))
            }
            _ => (page.say(msg::PUT_IN_STATEMENT), page.click_to_edit(edit(QuestionChange::Claim(picked)))),
        };
        let disabled = item.kind == Kind::Choice && (is_right || question.spares.is_empty());
        html! { <button class="chip" lang="zh" {title} {disabled} {onclick}>{format!("{name} {}", if is_right { "✓" } else { "↻" })}</button> }
    };
    let answers = match item.kind {
        Kind::Choice | Kind::TrueOrFalse => group("div", "row", question.choices.iter().map(choice).collect()),
        _ => quoted("p", "gold", &question.answer),
    };
    let statement = (item.kind == Kind::TrueOrFalse).then(|| meaning("muted", &item.asked()));
    group("li", "card stack", vec![group("div", "row", tools), editor, answers, statement.unwrap_or_default()])
}

#[function_component]
pub fn PaperEditor(Props { corpus, glossary, project, steps }: &Props) -> Html {
    let (page, paper) = (use_page(), &project.paper);
    let (listing, plan_now) = (Listing::new(corpus, glossary, false), paper.plan);
    let tasks = use_tasks();
    let setting = tasks.clone();
    let set = page.on(move |page, _| {
        let (page, seed) = (page.clone(), browser::random());
        let request =
            MakeQuestions { listing: listing.clone(), count: plan_now.counts.iter().sum(), accepted_only: false, seed };
        setting.start(String::new(), async move || {
            match page.engine.ask(request.clone()).await?.value {
                questions if questions.is_empty() => page.act(Action::Tell(Notice::NothingToAsk)),
                questions => page.edit(Edit::Paper(PaperChange::Set(Paper::new(plan_now, questions, seed).items))),
            }
            Ok(())
        });
    });
    let export = |(label, is_paper_b)| {
        let onclick = page.click(Action::Export(Choices {
            format: Format::QuizDocx,
            language: page.language(),
            is_paper_b,
            ..Choices::default()
        }));
        html! { <button disabled={paper.items.is_empty()} {onclick}>{page.say(label)}</button> }
    };
    let label = if paper.items.is_empty() { msg::SET_THE_PAPER } else { msg::SET_IT_ANEW };
    let mut toolbar = vec![button("primary", page.say(label), set), undo::buttons(&page, Side::Paper, steps)];
    toolbar.extend([(msg::PAPER_A_WORD, false), (msg::PAPER_B_WORD, true)].map(export));
    toolbar.push(text("span", "muted total", &page.fill(msg::PAPER_TOTAL, &[&paper.items.len(), &paper.marks()])));
    let items = (0..paper.items.len()).map(|at| item(&page, &paper.items, at));
    group(
        "section",
        "sheet paper stack",
        vec![
            plan(&page, &paper.plan),
            group("div", "row", toolbar),
            tasks.view(&page),
            group("ul", "stack", items.collect()),
        ],
    )
}
