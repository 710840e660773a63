//! The places where the translation departs from the user's English.

use yew::prelude::*;

use crate::analysis::Analysis;
use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::controls::Pager;
use crate::app::page::widgets::{button, group, percent, text};
use crate::app::page::{Signal, route::View};
use crate::export::{Choices, Format};
use crate::input::Corpus;
use crate::messages::msg;
use crate::work::check::{self, Departure};
use crate::work::glossary::Glossary;
use crate::work::project::Project;
use crate::workspace::Action;

const PLACES_A_PAGE: usize = 20;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
}

fn card(page: &Page, corpus: &Corpus, departure: &Departure) -> Html {
    let (sentences, place, key) = (departure.sentences, departure.place, departure.key.clone());
    let show = page.on(move |page, _| {
        page.send.emit(Signal::Show(None));
        View::Glossary.go();
        page.act(Action::Point(key.clone()));
    });
    let before = corpus.text.get(sentences.chinese.start as usize..place.start as usize);
    let after = corpus.text.get(place.end as usize..sentences.chinese.end as usize);
    let sure = page.fill(msg::SURE_OF_SENTENCES, &[&percent(sentences.confidence)]);
    let parts = vec![
        group("p", "row", vec![button("link", &departure.term, show), text("strong", "", &departure.say(page.locale))]),
        html! { <p lang="zh">{before}<mark>{place.of(&corpus.text)}</mark>{after}</p> },
        html! { <p lang="en">{sentences.english.of(&corpus.text)}</p> },
        text("p", "muted", &format!("{} · {sure}", page.place(&corpus.place(sentences.english.start)))),
    ];
    group("li", "card stack departure", parts)
}

#[function_component]
pub fn Check(Props { corpus, analysis, glossary, project }: &Props) -> Html {
    let (page, turned) = (use_page(), use_state_eq(|| 0));
    let departures = use_memo((glossary.clone(), analysis.clone()), |_| {
        let found = || check::departures(&corpus.text, &analysis.sentence_pairs, &project.termbase, glossary);
        check::has_rules(&project.termbase, glossary).then(found)
    });
    let Some(departures) = &*departures else { return text("p", "", page.say(msg::NOTHING_TO_CHECK)) };
    let count = departures.len().div_ceil(PLACES_A_PAGE);
    let pager = Pager {
        at: (*turned).min(count.saturating_sub(1)),
        count,
        stride: 1,
        names: [msg::EARLIER_PLACES, msg::LATER_PLACES],
    };
    let shown = departures.iter().skip(pager.at * PLACES_A_PAGE).take(PLACES_A_PAGE);
    let save = Action::Export(Choices { format: Format::Check, language: page.language(), ..Choices::default() });
    let turner =
        if count > 1 { pager.plain(page.locale, Callback::from(move |to| turned.set(to))) } else { Html::default() };
    let parts = vec![
        text("p", "", &page.sentence(page.fill(msg::PLACES_TO_CHECK, &[&departures.len()]))),
        group("div", "row spread", vec![button("", page.say(msg::SAVE_AS_SPREADSHEET), page.click(save)), turner]),
        group("ul", "stack", shown.map(|departure| card(&page, corpus, departure)).collect()),
    ];
    group("div", "stack", parts)
}
