//! The open project's chapters, to rename and join.

use yew::prelude::*;

use crate::app::page::context::{Page, shared};
use crate::app::page::controls::TextBox;
use crate::app::page::widgets::{button, group, icon, slots, text};
use crate::input::chapters::{Chapter, Correction};
use crate::messages::msg;
use crate::workspace::{Edit, Work};

pub fn view(page: &Page, work: &Work) -> Html {
    let row = |(at, chapter): (usize, &Chapter)| {
        let (corpus, start) = (shared(&work.corpus), chapter.span.start);
        let correct = page.on(move |page, title| {
            page.edit(Edit::CorrectChapters(Correction { anchor: corpus.anchor(start), title }));
        });
        let rename = correct.reform(|typed: String| Some(typed.trim().to_owned()));
        let join = icon("⤒", page.say(msg::JOIN_CHAPTER), (at > 0).then(|| correct.reform(|_| None)));
        html! {
            <li key={start} class="row">
                {text("span", "muted", &chapter.printed_number.to_string())}
                <label class="grow">
                    {text("span", "hidden", &page.fill(msg::CHAPTER_TITLE, &[&chapter.number]))}
                    <TextBox id="" rows=1 value={chapter.title.clone()} commit={rename} live=false />
                </label>
                {join}
            </li>
        }
    };
    let reset = (!work.project.corrections.is_empty())
        .then(|| button("link", page.say(msg::RESET_CHAPTERS), page.click_to_edit(Edit::ResetChapters)));
    let heading = group("div", "row spread", vec![text("h3", "", page.say(msg::CHAPTERS)), slots([reset])]);
    let rows = group("ul", "chapters", work.analysis.chapters.iter().enumerate().map(row).collect());
    group("div", "stack", vec![heading, rows, text("p", "muted", page.say(msg::SPLIT_NOTE))])
}
