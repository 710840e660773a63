//! The steps that the default adds to the papers': what the close reading saw in a sentence, and why each of its terms
//! is listed or left out.

use yew::prelude::*;

use super::exhibit;
use crate::analysis::Analysis;
use crate::analysis::concepts::{Concept, Why};
use crate::app::page::context::{Page, Shared, use_page};
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{group, percent, quoted, table, text};
use crate::app::protocol::ShowReading;
use crate::input::chapters;
use crate::lab::reading::{Name, Seen, Word};
use crate::messages::{Message, msg};
use crate::text::span::Span;
use crate::work::glossary::{Entry, Glossary, Status};
use crate::workspace::AnalysisId;

const MOST_ENTRIES: usize = 4;

fn seen(page: &Page, seen: &Seen) -> Html {
    let word = |word: &Word| {
        let style = format!("--name:{};--meaning:{}", percent(word.in_name), percent(word.in_meaning));
        html! { <span {style}>{&word.text}</span> }
    };
    let head =
        [msg::TERM, msg::IS_A_NAME, msg::IS_TAUGHT, msg::IS_DEFINED_HERE].map(|name| text("th", "", page.say(name)));
    let row = |name: &Name| {
        [quoted("td", "", &name.text)].into_iter().chain(name.chances.map(|it| text("td", "", &percent(it)))).collect()
    };
    let names = match seen.names.is_empty() {
        true => text("p", "", page.say(msg::NO_NAME_SEEN)),
        false => table(head.into(), seen.names.iter().map(row).collect()),
    };
    group("div", "stack", vec![html! { <p class="as-read" lang="zh">{for seen.words.iter().map(word)}</p> }, names])
}

fn reason(concept: &Concept) -> Message {
    match concept.why {
        Why::Labelled => msg::WHY_LABELLED,
        Why::Translation => msg::WHY_TRANSLATION,
        Why::Known => msg::WHY_KNOWN,
        Why::InGloss => msg::WHY_IN_GLOSS,
        Why::Ranked => msg::WHY_RANKED,
        Why::Declared => msg::WHY_DECLARED,
        Why::DocumentWord => msg::WHY_DOCUMENT_WORD,
        Why::Fragment => msg::WHY_FRAGMENT,
        Why::DefinedByPronoun => msg::WHY_PRONOUN,
        Why::PlainlyDefined => msg::WHY_PLAINLY_DEFINED,
        Why::Unjudged => msg::WHY_UNJUDGED,
        Why::Judged => msg::WHY_JUDGED,
    }
}

fn verdict(page: &Page, entry: &Entry) -> Html {
    let found = entry.sources.concepts.first().filter(|_| entry.status == Status::Unchecked);
    let why = found.map_or(page.say(msg::WHY_HERS).to_owned(), |concept| {
        let figures = page.fill(msg::ENTRY_FIGURES, &[&percent(concept.score), &entry.occurrences.len()]);
        format!("{} {figures}", page.say(reason(concept)))
    });
    let (class, outcome) = if entry.is_listed() { ("gold", msg::IS_LISTED) } else { ("muted", msg::IS_LEFT_OUT) };
    let heading = vec![quoted("strong", "", &entry.term), text("span", class, page.say(outcome))];
    group("li", "", vec![group("div", "row", heading), text("p", "", &why)])
}

/// Of the likeliest terms in the sentence.
fn verdicts(page: &Page, glossary: &Glossary, sentence: Span) -> Html {
    let is_here = |entry: &&Entry| !sentence.among(&entry.occurrences).is_empty();
    let mut entries: Vec<&Entry> = glossary.entries.iter().map(|entry| &**entry).filter(is_here).collect();
    entries.sort_by(|a, b| b.score.total_cmp(&a.score));
    match entries.is_empty() {
        true => text("p", "", page.say(msg::NO_NAME_SEEN)),
        false => {
            group("ul", "stack why", entries.iter().take(MOST_ENTRIES).map(|entry| verdict(page, entry)).collect())
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis_id: Option<AnalysisId>,
    pub analysis: Shared<Analysis>,
    pub glossary: Shared<Glossary>,
    pub sentence: Span,
}

#[function_component]
pub fn AsRead(&Props { analysis_id, ref analysis, ref glossary, sentence }: &Props) -> Html {
    let page = &use_page();
    let chapter = chapters::at(&analysis.chapters, sentence.start);
    let is_read = analysis.unread().all(|unread| unread != chapter);
    let reply = use_reply(analysis_id.filter(|_| is_read).map(|analysis_id| ShowReading { analysis_id, sentence }));
    let passed_over = || text("p", "", page.say(msg::PASSED_OVER));
    let reading = match is_read {
        true => reply.or_earlier().draw(page, |reply| reply.as_ref().map_or_else(passed_over, |it| seen(page, it))),
        false => text("p", "", page.say(msg::NOT_READ_YET)),
    };
    let steps = vec![
        exhibit(page, msg::WHAT_THE_READER_SAW, msg::READER_SAW_NOTE, vec![reading]),
        exhibit(page, msg::WHY_LISTED, msg::WHY_LISTED_NOTE, vec![verdicts(page, glossary, sentence)]),
    ];
    group("div", "columns", steps)
}
