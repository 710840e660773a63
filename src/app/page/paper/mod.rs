//! The test paper: she plans it, sets it, and sees every question.

mod item;

use strum::VariantArray;
use yew::prelude::*;

use self::item::ItemView;
use super::context::{Page, Shared, shared, use_page};
use super::controls::TextBox;
use super::scope::ScopeControls;
use super::task::use_tasks;
use super::widgets::{button, field, group, slots, text};
use super::{browser, undo};
use crate::app::protocol::PoolQuestions;
use crate::export::{Choices, Format};
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::work::glossary::{Glossary, Listing};
use crate::work::project::Project;
use crate::work::quiz::{Kind, MOST_OF_A_KIND, Paper, PaperChange, Plan, Standing, Standings};
use crate::workspace::{Action, Edit, Notice, Side};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
    pub steps: undo::Steps,
    pub is_draft: bool,
}

/// A box that is being typed in is left alone, so that "1." can become "1.5".
fn number(page: &Page, label: Message, value: String, change: impl Fn(f32) -> PaperChange + 'static) -> Html {
    let commit = page.on(move |page, typed: String| {
        let typed = crate::text::fold(&typed.replace('。', "."));
        if let Some(number) = typed.trim().parse::<f32>().ok().filter(|number| number.is_finite()) {
            page.edit(Edit::Paper(change(number.clamp(0.0, MOST_OF_A_KIND as f32))));
        }
    });
    field(page.say(label), html! { <TextBox id="" rows=1 {value} {commit} live=true /> })
}

fn plan(page: &Page, plan: &Plan) -> Html {
    let of_kind = |&kind: &Kind| {
        let count = number(page, msg::QUESTION_COUNT, plan.count(kind).to_string(), move |it| {
            PaperChange::Count(kind, it as usize)
        });
        let marks = number(page, msg::MARKS_EACH, plan.marks(kind).to_string(), move |it| PaperChange::Marks(kind, it));
        let add = page.on(move |page, _| {
            page.edit(Edit::Paper(PaperChange::Add(kind)));
            item::focus_newest(kind);
        });
        let write = button("link", page.say(msg::WRITE_A_QUESTION), add);
        html! { <fieldset><legend>{page.say(kind.name())}</legend>{count}{marks}{write}</fieldset> }
    };
    group("div", "plan", Kind::VARIANTS.iter().map(of_kind).collect())
}

/// Why it is shorter than she planned, and which questions want her attention.
fn warnings(page: &Page, project: &Project, printed: &Paper, standings: &Standings, is_draft: bool) -> Html {
    let mut sentences = printed.shortfalls(page.locale);
    sentences.extend(is_draft.then(|| page.say(msg::PAPER_OF_DRAFT).to_owned()));
    let mut name_questions = |message: Message, is_such: fn(Standing) -> bool| {
        let numbers =
            (1..).zip(&standings.0).filter(|(_, it)| is_such(**it)).map(|(number, _)| usize::to_string(&number));
        let numbers = Vec::from_iter(numbers).join(page.say(msg::LIST_SEPARATOR));
        sentences.extend((!numbers.is_empty()).then(|| page.fill(message, &[&numbers])));
    };
    name_questions(msg::NOT_PRINTED, |standing| !standing.is_printed());
    name_questions(msg::TO_BE_CHECKED, Standing::is_stale);
    let left =
        project.paper.scope.clone().filter(|own| *own != project.scope && standings.0.contains(&Standing::OutOfScope));
    slots([
        (!sentences.is_empty()).then(|| text("p", "aside warning shortfall", &sentences.join("\n"))),
        left.map(|scope| button("primary", page.say(msg::BACK_TO_ITS_SCOPE), page.click_to_edit(Edit::Scope(scope)))),
    ])
}

#[function_component]
pub fn PaperEditor(Props { corpus, glossary, project, steps, is_draft }: &Props) -> Html {
    let (page, paper, tasks) = (use_page(), &project.paper, use_tasks());
    let standings = use_memo((shared(paper), glossary.clone()), |(paper, glossary)| Standings::new(paper, glossary));
    let (setting, asked, count) = (tasks.clone(), (corpus.clone(), glossary.clone()), paper.plan.total_count());
    let outside = standings.subjects_outside(paper);
    let set = page.on(move |page, _| {
        let outside = outside.clone();
        let (page, request) = (page.clone(), PoolQuestions { listing: Listing::new(&asked.0, &asked.1), count });
        setting.start(String::new(), async move || {
            match page.engine.ask(request.clone()).await? {
                questions if questions.is_empty() => page.act(Action::Tell(Notice::NothingToAsk)),
                questions => page.edit(Edit::Paper(PaperChange::Set {
                    questions,
                    seed: browser::random(),
                    outside: outside.clone(),
                })),
            }
            Ok(())
        });
    });
    let printed = standings.to_print(paper);
    let export = |(label, is_paper_b)| {
        let choices = Choices { format: Format::QuizDocx, language: page.language(), is_paper_b, ..Choices::default() };
        html! { <button disabled={printed.items.is_empty()} onclick={page.click(Action::Export(choices))}>{page.say(label)}</button> }
    };
    let label = if paper.items.iter().all(|item| item.is_hers) { msg::SET_THE_PAPER } else { msg::SET_IT_ANEW };
    let mut toolbar = vec![button("primary", page.say(label), set), undo::buttons(&page, Side::Paper, steps)];
    toolbar.extend([(msg::PAPER_A_WORD, false), (msg::PAPER_B_WORD, true)].map(export));
    toolbar.push(text("span", "muted total", &page.fill(msg::PAPER_TOTAL, &[&printed.items.len(), &printed.marks()])));
    let retitle = page.on(|page, title| page.edit(Edit::Paper(PaperChange::Title(title))));
    let heading = vec![
        field(
            page.say(msg::PAPER_TITLE),
            html! { <TextBox id="paper-title" rows=1 value={paper.title.clone()} commit={retitle} live=true /> },
        ),
        ScopeControls { page: &page, corpus, coverage: &glossary.coverage }.view(),
    ];
    let item = |at: usize| {
        ItemView { page: &page, corpus, glossary, tasks: &tasks, paper, at, standing: standings.0[at] }.view()
    };
    let parts = vec![
        group("div", "row controls", heading),
        plan(&page, &paper.plan),
        group("div", "row", toolbar),
        tasks.view(&page),
        warnings(&page, project, &printed, &standings, *is_draft),
        group("ul", "stack questions", (0..paper.items.len()).map(item).collect()),
    ];
    group("section", "sheet paper stack", parts)
}
