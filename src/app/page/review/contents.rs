//! A book's table of contents: how far each chapter has come, and which are in the scope.

use yew::prelude::*;

use super::{Intent, Summary};
use crate::app::page::Signal;
use crate::app::page::context::{Shared, use_page};
use crate::app::page::panels::Panel;
use crate::app::page::scope::ScopeControls;
use crate::app::page::widgets::{bar, button, group, text};
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::glossary::{Glossary, Status};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub summary: Summary,
    pub intend: Callback<Intent>,
}

/// By chapter: how many of its entries are accepted, and how many it has.
fn progress(glossary: &Glossary) -> Vec<[usize; 2]> {
    let mut counts = vec![[0; 2]; glossary.coverage.chapters.len()];
    for entry in glossary.listed() {
        for chapter in glossary.coverage.chapters_of(entry) {
            counts[chapter][0] += usize::from(entry.status == Status::Accepted);
            counts[chapter][1] += 1;
        }
    }
    counts
}

#[function_component]
pub(super) fn Contents(Props { corpus, glossary, summary, intend }: &Props) -> Html {
    let (page, counts) = (use_page(), use_memo(glossary.clone(), |glossary| progress(glossary)));
    let scope = ScopeControls { page: &page, corpus, coverage: &glossary.coverage };
    let row = |(at, &[accepted, all]): (usize, &[usize; 2])| {
        let (chapter, intend) = (&glossary.coverage.chapters[at], intend.clone());
        let (start, heading) = (chapter.span.start, chapter.heading(page.locale));
        let open = scope.on(move |coverage, _| {
            coverage.is_chosen = (0..coverage.chapters.len()).map(|other| other == at).collect();
            intend.emit(Intent::OpenChapter(start));
        });
        let state = vec![
            text("span", "grow", &page.fill(msg::CHAPTER_PROGRESS, &[&accepted, &all])),
            text("span", "", &summary.of_chapter(&page, at)),
        ];
        let class = classes!((!glossary.coverage.is_whole() && glossary.coverage.is_chosen[at]).then_some("chosen"));
        html! {
            <li {class} data-testid="chapter">
                {scope.tick(at)}
                <button type="button" onclick={open} title={heading.clone()}>
                    <span class="title" lang="zh">{heading}</span>
                    {bar(accepted as f64 / all.max(1) as f64, "")}
                    {group("span", "row muted", state)}
                </button>
            </li>
        }
    };
    let correct = page.send.reform(|_| Signal::Show(Some(Panel::Projects)));
    html! {
        <nav class="pane contents" aria-label={page.say(msg::CONTENTS)}>
            {group("div", "row spread", vec![text("h2", "", page.say(msg::CONTENTS)), scope.all_chapters()])}
            {group("ul", "scroll", counts.iter().enumerate().map(row).collect())}
            {button("link", page.say(msg::CORRECT_CHAPTERS), correct)}
        </nav>
    }
}
