//! The list of entries. Only the rows near the scroll position exist, so thousands cost no more than fifty.

use std::rc::Rc;

use strum::VariantArray;
use yew::prelude::*;

use super::arrangement::{Arrangement, Filter, Order, Query, Row};
use super::pins::{Mark, Pins};
use super::related::{Related, use_related};
use super::{Intent, Summary, click, scan, verdicts};
use crate::analysis::Settings;
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::{choice, slider, valued};
use crate::app::page::meaning::meaning;
use crate::app::page::notices::trouble;
use crate::app::page::scope::ScopeControls;
use crate::app::page::widgets::{button, group, slots, text};
use crate::app::page::{browser, keys};
use crate::input::Corpus;
use crate::messages::msg;
use crate::text::Key;
use crate::work::glossary::{Change, Glossary, Status};
use crate::workspace::Edit;

/// In tenths of a rem, as in review.css.
const ROW_HEIGHT: usize = 35;
const DRAWN: usize = 44;
const DRAWN_ABOVE: usize = 8;
const IN_SIGHT: usize = 16;
/// The size control reaches this many times the length that the analysis chose.
const LONGEST: usize = 4;

#[derive(Default)]
struct Place {
    query: Query,
    /// The first row in sight.
    first: usize,
    /// The row that the chosen entry has, or last had.
    chosen_row: usize,
    /// Whether she has pointed at the list or worked in it, so that its rows may no longer move by themselves.
    is_touched: bool,
    pins: Option<Pins>,
    drawn: Option<Drawn>,
}

/// The last arrangement, and what it was made from.
struct Drawn {
    arrangement: Rc<Arrangement>,
    glossary: Shared<Glossary>,
    query: Query,
    settings: Settings,
    chapters_read: usize,
}

impl Place {
    fn arrangement(&mut self, props: &Props) -> Rc<Arrangement> {
        let (Props { glossary, settings, .. }, chapters_read) = (props, props.summary.chapters_read());
        let is_outdated = |drawn: &Drawn| {
            drawn.query != self.query || drawn.settings != *settings || drawn.glossary.coverage != glossary.coverage
        };
        match self.drawn.take() {
            Some(drawn) if is_outdated(&drawn) || drawn.chapters_read > chapters_read => self.pins = None,
            Some(drawn) if drawn.chapters_read < chapters_read => {
                // A finger gives no warning of where it is about to land.
                let is_watched = self.is_touched || props.chosen.is_some() || browser::matches_media("(hover: none)");
                self.pins = is_watched.then(|| Pins::new(&drawn.arrangement.rows, glossary));
            }
            Some(drawn) if drawn.glossary == *glossary => return self.drawn.insert(drawn).arrangement.clone(),
            _ => {}
        }
        let arrangement = Rc::new(Arrangement::new(glossary, &self.query, self.pins.as_ref()));
        let (glossary, query, settings) = (glossary.clone(), self.query.clone(), settings.clone());
        self.drawn.insert(Drawn { arrangement, glossary, query, settings, chapters_read }).arrangement.clone()
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub chosen: Option<Key>,
    /// On a slow machine a key can come before the last one's choice has been drawn.
    pub chosen_by_now: Callback<(), Option<Key>>,
    pub choices: u32,
    pub summary: Summary,
    pub settings: Settings,
    pub intend: Callback<Intent>,
}

fn pixels_per_unit(list: &web_sys::Element) -> f64 {
    let style = browser::window().get_computed_style(list).ok().flatten();
    style.map_or(16.0, |style| js_sys::parse_float(&style.get_property_value("font-size").unwrap_or_default())) / 10.0
}

/// The height of so many rows.
fn rems(rows: usize) -> String {
    let tenths = rows * ROW_HEIGHT;
    format!("{}.{}rem", tenths / 10, tenths % 10)
}

fn row(page: &Page, props: &Props, related: &Related, Row { entry, mark, .. }: &Row, at: usize) -> Html {
    let is_gone = *mark == Some(Mark::Merged);
    let (chosen, intend) = (props.chosen.as_ref() == Some(&entry.key), &props.intend);
    let class = classes!("entry", chosen.then_some("chosen"), (is_gone || !entry.is_listed()).then_some("unlisted"));
    let others = entry.variants.iter().filter(|name| Some(*name) != entry.gloss.as_ref());
    let beside = entry.gloss.iter().chain(others).take(4).map(String::as_str).collect::<Vec<_>>().join(" · ");
    let count = match (entry.absent, entry.to_check) {
        (true, _) => text("span", "count flag", page.say(msg::NOT_IN_THE_TEXT)),
        (_, true) => text("span", "count flag", page.say(msg::TO_CHECK)),
        _ if entry.status == Status::Unchecked && entry.is_rendered_twice() => {
            text("span", "count flag", page.say(msg::TWO_RENDERINGS))
        }
        _ if entry.status == Status::Unchecked && scan::has_doubts(entry, &props.corpus) => {
            text("span", "count flag", page.say(msg::MAY_BE_MISREAD))
        }
        _ => text("span", "count", &format!("×{}", entry.occurrences.len())),
    };
    let mark = mark.map(|mark| text("span", "mark", page.say(mark.name())));
    let owner = if is_gone { props.glossary.named(&entry.term) } else { None };
    let key = owner.map_or(&entry.key, |owner| &owner.key);
    let second_line = match &entry.definition {
        Some(wording) => meaning("meaning", &wording.text),
        None => group("div", "related", related.links(&entry.key, &props.glossary, intend)),
    };
    html! { <li key={entry.key.as_str()} {class} data-testid="entry" lang="zh" style={format!("top:{}", rems(at))}>
            <div class="head">
                <button class="term" aria-current={chosen.then_some("true")} onclick={click(intend, Intent::Choose(key.clone()))}>{&entry.term}</button>
                {slots([mark])}
                {text("span", "gloss", &beside)}
                {count}
                {slots([(!is_gone).then(|| verdicts(page, entry, false, intend))])}
            </div>
            {second_line}
        </li>
    }
}

/// What she has searched for, if no entry has that name.
fn new_term(query: &Query, glossary: &Glossary) -> Option<String> {
    let wanted = query.search.trim();
    (!wanted.is_empty() && glossary.named(wanted).is_none()).then(|| wanted.to_owned())
}

/// J and K move, and A and X judge and move on.
#[hook]
fn use_keys(place: &State<Place>, arrangement: &Rc<Arrangement>, props: &Props) {
    let (place, drawn, drawn_for) = (place.clone(), arrangement.clone(), place.get().query.clone());
    let (glossary, chosen_by_now, intend) = (props.glossary.clone(), props.chosen_by_now.clone(), props.intend.clone());
    use_effect(move || {
        let listener = keys::listen(move |press| {
            // On a slow machine a key can come before her search has been drawn.
            let query = place.get().query.clone();
            let arrangement =
                if query == drawn_for { drawn.clone() } else { Rc::new(Arrangement::new(&glossary, &query, None)) };

            let (step, status) = match press.key.as_str() {
                "enter" if press.within("#search") => {
                    if let Some(best) = arrangement.rows.first() {
                        intend.emit(Intent::Choose(best.entry.key.clone()));
                    } else if let Some(name) = new_term(&query, &glossary) {
                        intend.emit(Intent::Change(Change::Add(name)));
                    }
                    return true;
                }
                _ if !press.is_shortcut() => return false,
                "j" => (1, None),
                "k" => (-1, None),
                "arrowdown" if press.within("#entries") => (1, None),
                "arrowup" if press.within("#entries") => (-1, None),
                "a" => (1, Some(Status::Accepted)),
                "x" => (1, Some(Status::Rejected)),
                _ => return false,
            };
            let chosen = chosen_by_now.emit(());
            let (row, step) = match arrangement.row_of(chosen.as_ref()) {
                Some(row) => (row, step),
                // An entry that has left the list has left its place to the next.
                None => (place.get().chosen_row, step.min(0)),
            };
            let next = row.checked_add_signed(step).and_then(|row| arrangement.rows.get(row));
            if let Some((key, status)) = chosen.clone().zip(status) {
                intend.emit(Intent::Change(Change::Judge(vec![key], status)));
            }
            if let Some(next) = next.filter(|_| status.is_none() || chosen.is_some()) {
                intend.emit(Intent::Choose(next.entry.key.clone()));
            }
            true
        });
        || drop(listener)
    });
}

/// Offers to put the rows in the order that the close reading gives them.
fn sort_again(page: &Page, place: &State<Place>, rows: &[Row]) -> Option<Html> {
    let new = rows.iter().filter(|row| row.mark == Some(Mark::New)).count();
    let label = page.fill(msg::NEW_ROWS_SORT_AGAIN, &[&new]);
    let label = if new > 0 { &label } else { page.say(msg::SORT_AGAIN) };
    let release = place.click(|place| (place.pins, place.drawn) = (None, None));
    place.get().pins.is_some().then(|| button("link", label, release))
}

fn toolbar(page: &Page, place: &State<Place>) -> Html {
    let Query { filter, order, .. } = place.get().query;
    let filters: Vec<&str> = Filter::VARIANTS.iter().map(|filter| page.say(filter.name())).collect();
    let orders: Vec<&str> = Order::VARIANTS.iter().map(|order| page.say(order.name())).collect();
    html! {
        <div class="toolbar">
            // The box keeps its own text, so that redrawing cannot disturb typing or an input method.
            <input id="search" type="search" aria-label={page.say(msg::SEARCH)} placeholder={page.say(msg::SEARCH_PROMPT)}
                oninput={valued::<InputEvent>(&place.on(|place, search| place.query.search = search))} />
            {choice(page.say(msg::SHOW), &filters, filter as usize, place.on(|place, at: usize| place.query.filter = Filter::VARIANTS[at]))}
            {choice(page.say(msg::SORT_BY), &orders, order as usize, place.on(|place, at: usize| place.query.order = Order::VARIANTS[at]))}
        </div>
    }
}

/// The glossary's size, and a verdict on all the unchecked rows at once.
fn footer(page: &Page, props: &Props, arrangement: &Arrangement) -> Html {
    let ([chosen, all], settings) = (props.summary.sizes, props.settings.clone());
    let size = settings.size.unwrap_or(chosen).min(all);
    let resize = page.on(move |page, size| {
        page.edit(Edit::Settings(Settings { size: Some(size).filter(|&size| size != chosen), ..settings.clone() }));
    });
    let unchecked: Rc<[Key]> = arrangement.unchecked().into();
    let bulk = |status: Status, label| {
        let keys = unchecked.clone();
        let onclick = props.intend.filter_reform(move |event: MouseEvent| {
            // By the second half of a double click the button is about other rows.
            (event.detail() <= 1).then(|| Intent::Change(Change::Judge(keys.to_vec(), status)))
        });
        let onclick = move |event| _ = onclick.emit(event);
        html! { <button class="quiet" disabled={unchecked.is_empty()} {onclick}>{page.fill(label, &[&unchecked.len()])}</button> }
    };
    let parts = vec![
        slider(page.say(msg::SIZE), size, (LONGEST * chosen.max(10)).max(size).min(all), resize),
        bulk(Status::Accepted, msg::ACCEPT_ALL),
        bulk(Status::Rejected, msg::REJECT_ALL),
    ];
    group("div", "row pager bulk", parts)
}

#[function_component]
pub(super) fn List(props: &Props) -> Html {
    let (page, place, pane) = (use_page(), use_view_state::<Place>(), use_node_ref());
    let Props { corpus, glossary, chosen, intend, .. } = props;
    let query = place.get().query.clone();
    let arrangement = place.adjust(|place| place.arrangement(props));
    let rows = &arrangement.rows;
    let chosen_row = arrangement.row_of(chosen.as_ref());
    place.adjust(|place| place.chosen_row = chosen_row.unwrap_or(place.chosen_row));

    let (scrolled, reset) = (pane.clone(), place.clone());
    use_effect_with((query.clone(), glossary.coverage.is_chosen.clone()), move |(query, _)| {
        if let Some(search) = browser::find("#search").filter(|search| browser::value_of(search) != query.search) {
            browser::set_value(&search, &query.search);
        }
        if let Some(pane) = scrolled.cast::<web_sys::Element>() {
            pane.set_scroll_top(0);
            reset.update(|place| (place.first, place.chosen_row) = (0, 0));
        }
    });
    let (scrolled, extent) = (pane.clone(), chosen_row.map(|row| [row, row + 1].map(|at| (at * ROW_HEIGHT) as f64)));
    use_effect_with((props.choices, chosen_row.is_some()), move |_| {
        if let Some((pane, [top, bottom])) = scrolled.cast::<web_sys::Element>().zip(extent) {
            let unit = pixels_per_unit(&pane);
            let lowest = (bottom * unit) as i32 - pane.client_height();
            pane.set_scroll_top(pane.scroll_top().max(lowest).min((top * unit) as i32));
        }
    });
    use_keys(&place, &arrangement, props);
    let touched = place.clone();
    let touch = Callback::from(move |()| touched.adjust(|place| place.is_touched = true));
    let first = place.get().first;
    let undefined = rows.iter().skip(first).take(IN_SIGHT).filter(|row| row.entry.definition.is_none());
    // The chosen entry is among them so that the list tells if its related terms cannot be had.
    let wanted = undefined.map(|row| row.entry.key.clone()).chain(props.chosen.clone()).collect();
    let related = use_related(corpus, glossary, wanted, !props.summary.awaits_reader());

    let following = place.clone();
    let onscroll = move |event: Event| {
        let Some(pane) = browser::target(&event) else { return };
        let first = (f64::from(pane.scroll_top()) / pixels_per_unit(&pane)) as usize / ROW_HEIGHT;
        if first != following.get().first {
            following.update(|place| place.first = first);
        }
    };
    let add = new_term(&query, glossary).map(|wanted| {
        let (label, cleared) = (page.fill(msg::ADD_AS_A_TERM, &[&wanted]), place.clone());
        let add = intend.reform(move |_| {
            cleared.update(|place| place.query.search.clear());
            Intent::Change(Change::Add(wanted.clone()))
        });
        button("link add", &format!("＋ {label}"), add)
    });
    let empty = rows.is_empty().then(|| text("p", "muted aside", page.say(msg::NO_TERMS_HERE)));
    let drawn = rows.iter().enumerate().skip(first.saturating_sub(DRAWN_ABOVE)).take(DRAWN);
    html! {
        <section class="pane list" aria-label={page.say(msg::GLOSSARY)}
            onpointermove={touch.reform(drop)} onpointerdown={touch.reform(drop)} onwheel={touch.reform(drop)} onkeydown={touch.reform(drop)}>
            {toolbar(&page, &place)}
            {props.summary.view(&page, glossary, &props.settings, sort_again(&page, &place, rows))}
            {slots([ScopeControls { page: &page, corpus, coverage: &glossary.coverage }.accepted_note(), add, empty])}
            <div ref={pane} id="entries" class="scroll" tabindex="0" role="group" aria-label={page.say(msg::ENTRIES)} {onscroll}>
                <ul style={format!("height:{}", rems(rows.len()))}>{for drawn.map(|(at, one)| row(&page, props, &related, one, at))}</ul>
            </div>
            {slots([related.trouble.as_ref().map(|failure| trouble(&page, failure))])}
            {footer(&page, props, &arrangement)}
        </section>
    }
}
