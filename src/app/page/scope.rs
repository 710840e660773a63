//! The controls of the scope, which every view of the glossary shares.

use yew::prelude::*;

use super::context::{Page, Shared};
use super::controls::choice;
use super::widgets::{button, group, quoted};
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::glossary::Coverage;
use crate::workspace::Edit;

pub struct ScopeControls<'a> {
    pub page: &'a Page,
    pub corpus: &'a Shared<Corpus>,
    pub coverage: &'a Coverage,
}

impl ScopeControls<'_> {
    pub fn on<E: 'static>(&self, change: impl Fn(&mut Coverage, E) + 'static) -> Callback<E> {
        let (corpus, coverage) = (self.corpus.clone(), self.coverage.clone());
        self.page.on(move |page, event| {
            let mut changed = coverage.clone();
            change(&mut changed, event);
            page.edit(Edit::Scope(changed.scope(&corpus)));
        })
    }

    pub fn all_chapters(&self) -> Html {
        let onclick = self.on(|coverage, _| coverage.is_chosen.fill(true));
        html! { <button type="button" class="link" disabled={self.coverage.is_whole()} {onclick}>{self.page.say(msg::ALL_CHAPTERS)}</button> }
    }

    /// While the scope is the whole book no box is ticked, so that the first tick chooses one chapter.
    pub fn tick(&self, chapter: usize) -> Html {
        let checked = !self.coverage.is_whole() && self.coverage.is_chosen[chapter];
        let onchange = self.on(move |coverage, _: Event| {
            if coverage.is_whole() {
                coverage.is_chosen.fill(false);
            }
            coverage.is_chosen[chapter] ^= true;
        });
        let label = self.page.fill(msg::INCLUDE_CHAPTER, &[&self.coverage.chapters[chapter].title]);
        html! { <input type="checkbox" aria-label={label} {checked} {onchange} /> }
    }

    fn chapters(&self) -> Html {
        let Self { page, coverage, .. } = self;
        let row = |at: usize| {
            let heading = quoted("span", "", &coverage.chapters[at].heading(page.locale));
            html! { <li><label>{self.tick(at)}{heading}</label></li> }
        };
        let name = coverage.name(page.locale).unwrap_or_else(|| page.say(msg::ALL_CHAPTERS).to_owned());
        let rows = group("ul", "", (0..coverage.chapters.len()).map(row).collect());
        html! { <details class="chapter-choice"><summary>{name}</summary><div class="card">{self.all_chapters()}{rows}</div></details> }
    }

    /// All or accepted entries, and in a book which chapters.
    pub fn view(&self) -> Html {
        let options = self.page.say_all(&[msg::ALL_TERMS, msg::SCOPE_ACCEPTED]);
        let pick = self.on(|coverage, at: usize| coverage.accepted_only = at == 1);
        let entries = choice(self.page.say(msg::FROM), &options, self.coverage.accepted_only.into(), pick);
        let chapters = (self.coverage.chapters.len() > 1).then(|| self.chapters());
        group("div", "row scope", vec![entries, chapters.unwrap_or_default()])
    }

    /// For the list, which has no room for more: says why it holds only accepted entries.
    pub fn accepted_note(&self) -> Option<Html> {
        let show_all = button("link", self.page.say(msg::SHOW_ALL_TERMS), self.on(|it, _| it.accepted_only = false));
        let note = html! { <p class="muted aside">{self.page.say(msg::ONLY_ACCEPTED_NOTE)}{" "}{show_all}</p> };
        self.coverage.accepted_only.then_some(note)
    }
}
