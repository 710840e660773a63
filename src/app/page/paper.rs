//! The test paper: she plans it, sees every question, and drops, rewords and reorders them.

use strum::VariantArray;
use yew::prelude::*;

use super::browser;
use super::context::{Page, Shared, use_page};
use super::controls::valued;
use super::meaning::meaning;
use super::widgets::{button, field, group, icon, quoted, text};
use crate::app::protocol::MakeQuestions;
use crate::export::{Choices, Format};
use crate::input::Corpus;
use crate::work::glossary::{Glossary, Listing};
use crate::work::project::Project;
use crate::work::quiz::{Item, Kind, Paper, Plan};
use crate::workspace::{Action, Edit, Notice};

const MOST_OF_A_KIND: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
}

fn changing<E: 'static>(
    page: &Page,
    project: &Shared<Project>,
    change: impl Fn(&mut Paper, E) + 'static,
) -> Callback<E> {
    let project = project.clone();
    page.on(move |page, value| {
        let mut paper = Paper::clone(&project.paper);
        change(&mut paper, value);
        page.edit(Edit::Paper(paper));
    })
}

fn plan(page: &Page, project: &Shared<Project>) -> Html {
    let number = |kind: Kind, label: &str, part: fn(&mut Plan) -> &mut [usize; 5]| {
        let set = changing(page, project, move |paper, typed: String| {
            part(&mut paper.plan)[kind as usize] = typed.parse().unwrap_or(0).min(MOST_OF_A_KIND);
        });
        let value = part(&mut { project.paper.plan })[kind as usize].to_string();
        field(label, html! { <input type="number" min="0" max="100" {value} oninput={valued::<InputEvent>(&set)} /> })
    };
    let of_kind = |&kind: &Kind| {
        let boxes = [
            number(kind, page.t("题数", "Count"), |plan| &mut plan.counts),
            number(kind, page.t("每题分", "Marks"), |plan| &mut plan.marks),
        ];
        html! { <fieldset><legend>{page.say(kind.name())}</legend>{for boxes}</fieldset> }
    };
    group("div", "plan", Kind::VARIANTS.iter().map(of_kind).collect())
}

fn item(page: &Page, project: &Shared<Project>, at: usize, item: &Item) -> Html {
    let (items, question) = (&project.paper.items, &item.question);
    let exchange = |other: Option<usize>| {
        let other = other.filter(|&other| items.get(other).is_some_and(|it| it.kind == item.kind))?;
        Some(changing(page, project, move |paper, _| paper.items.swap(at, other)))
    };
    let tools = vec![
        text("strong", "grow", &format!("{}. {}", at + 1, page.say(item.kind.name()))),
        icon("↑", page.t("上移", "Move up"), exchange(at.checked_sub(1))),
        icon("↓", page.t("下移", "Move down"), exchange(Some(at + 1))),
        icon(
            "✕",
            page.t("删去此题", "Drop this question"),
            Some(changing(page, project, move |paper, _| drop(paper.items.remove(at)))),
        ),
    ];
    let is_explained = item.kind == Kind::Explain;
    let reword = changing(page, project, move |paper, typed: String| {
        let question = &mut paper.items[at].question;
        *(if is_explained { &mut question.definition.text } else { &mut question.prompt }) = typed;
    });
    let (label, value) = if is_explained {
        (page.t("参考答案", "Model answer"), &question.definition.text)
    } else {
        (page.t("题干", "Wording"), &question.prompt)
    };
    let editor = html! { <textarea lang="zh" rows="2" aria-label={label} value={value.clone()} oninput={valued::<InputEvent>(&reword)} /> };
    let choice = |name: &String| {
        let (picked, is_right) = (name.clone(), *name == question.answer);
        let (title, onclick) = match item.kind {
            Kind::Choice => (
                page.t("换一个干扰项", "Swap this wrong answer"),
                changing(page, project, move |paper, _| paper.items[at].swap(&picked)),
            ),
            _ => (
                page.t("用它填空", "Put it in the statement"),
                changing(page, project, move |paper, _| paper.items[at].claim.clone_from(&picked)),
            ),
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
pub fn PaperEditor(Props { corpus, glossary, project }: &Props) -> Html {
    let (page, paper) = (use_page(), &project.paper);
    let (listing, plan_now) = (Listing::new(corpus, glossary, false), paper.plan);
    let set = page.on(move |page, _| {
        let (page, seed) = (page.clone(), browser::random());
        let request =
            MakeQuestions { listing: listing.clone(), count: plan_now.counts.iter().sum(), accepted_only: false, seed };
        wasm_bindgen_futures::spawn_local(async move {
            match page.engine.ask(request).await {
                Ok(dealt) if dealt.value.is_empty() => page.act(Action::Tell(Notice::NothingToAsk)),
                Ok(dealt) => page.edit(Edit::Paper(Paper::new(plan_now, dealt.value, seed))),
                Err(failure) => page.act(Action::Tell(Notice::Failed { subject: String::new(), failure })),
            }
        });
    });
    let export = |(label, is_paper_b)| {
        let onclick = page.click(Action::Export(Choices {
            format: Format::QuizDocx,
            language: page.language,
            is_paper_b,
            ..Choices::default()
        }));
        html! { <button disabled={paper.items.is_empty()} {onclick}>{page.say(label)}</button> }
    };
    let label = if paper.items.is_empty() { ["出题", "Set the paper"] } else { ["重新出题", "Set it anew"] };
    let mut toolbar = vec![
        button("primary", page.say(label), set),
        icon("↶", page.t("撤销", "Undo"), Some(page.click(Action::Undo))),
    ];
    toolbar
        .extend([(["A 卷（Word）", "Paper A (Word)"], false), (["B 卷（Word）", "Paper B (Word)"], true)].map(export));
    toolbar.push(text(
        "span",
        "muted total",
        &page.fill(
            ["{} 题，共 {} 分。其他格式见“导出”。", "{} questions, {} marks. Export has other formats."],
            &[&paper.items.len(), &paper.marks()],
        ),
    ));
    let items = paper.items.iter().enumerate().map(|(at, one)| item(&page, project, at, one));
    group(
        "section",
        "sheet paper stack",
        vec![plan(&page, project), group("div", "row", toolbar), group("ul", "stack", items.collect())],
    )
}
