//! The list of entries. Only the rows near the scroll position exist, so thousands cost no more than fifty.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use strum::VariantArray;
use yew::prelude::*;

use super::arrangement::{Arrangement, Filter, Order, Query};
use super::related::{Related, use_related};
use super::{Intent, Summary, click, verdicts};
use crate::analysis::Settings;
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::{choice, slider, valued};
use crate::app::page::meaning::meaning;
use crate::app::page::notices::trouble;
use crate::app::page::widgets::{button, group, slots, text};
use crate::app::page::{browser, keys};
use crate::input::Corpus;
use crate::text::Key;
use crate::work::glossary::{Change, Entry, Glossary, Status};
use crate::workspace::{Action, Edit};

const DRAWN: usize = 40;
const DRAWN_ABOVE: usize = 8;
const IN_SIGHT: usize = 12;
/// The user's hand is on the list for so many milliseconds after it last moved there.
const HAND_LINGERS: u32 = 2500;
/// The size control reaches this many times the length that the analysis chose.
const LONGEST: usize = 4;

#[derive(Default)]
struct Place {
    query: Query,
    /// The first row in sight.
    first: usize,
    /// The row that the chosen entry has, or last had.
    chosen_row: usize,
    /// Running while the pointer has lately moved over the list.
    hand: Option<Timeout>,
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

fn rems(tenths: u32) -> String {
    format!("{}.{}rem", tenths / 10, tenths % 10)
}

fn row(page: &Page, props: &Props, related: &Related, entry: &Entry, top: u32) -> Html {
    let (chosen, intend) = (props.chosen.as_ref() == Some(&entry.key), &props.intend);
    let class = classes!(
        "entry",
        entry.definition.as_ref().map(|_| "defined"),
        chosen.then_some("chosen"),
        (!entry.is_listed()).then_some("unlisted")
    );
    let others = entry.variants.iter().filter(|name| Some(*name) != entry.gloss.as_ref());
    let beside = entry.gloss.iter().chain(others).take(4).map(String::as_str).collect::<Vec<_>>().join(" · ");
    let count = match (entry.absent, entry.to_check) {
        (true, _) => text("span", "count flag", page.t("原文中没有", "not in the text")),
        (_, true) => text("span", "count flag", page.t("待复核", "to check")),
        _ if entry.status == Status::Unchecked && entry.is_rendered_twice() => {
            text("span", "count flag", page.t("译法不一", "two renderings"))
        }
        _ => text("span", "count", &format!("×{}", entry.occurrences.len())),
    };
    html! {
        <li key={entry.key.as_str()} {class} data-testid="entry" lang="zh" style={format!("top:{}", rems(top))}>
            <div class="head">
                <button class="term" aria-current={chosen.then_some("true")} onclick={click(intend, Intent::Choose(entry.key.clone()))}>{&entry.term}</button>
                {text("span", "gloss", &beside)}
                {count}
                {verdicts(page, entry, false, intend)}
            </div>
            {slots([entry.definition.as_ref().map(|wording| meaning("meaning", &wording.text))])}
            {group("div", "related", related.links(&entry.key, &props.glossary, intend))}
        </li>
    }
}

/// J and K move, and A and X judge and move on.
#[hook]
fn use_keys(place: &State<Place>, arrangement: &Rc<Arrangement>, props: &Props) {
    let (place, arrangement) = (place.clone(), arrangement.clone());
    let (chosen_by_now, intend) = (props.chosen_by_now.clone(), props.intend.clone());
    use_effect(move || {
        let listener = keys::listen(move |press| {
            let (step, status) = match press.key.as_str() {
                "enter" if press.within("#search") => (1, None),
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
                intend.emit(Intent::Choose(next.key.clone()));
            }
            true
        });
        || drop(listener)
    });
}

/// Tells the workspace whether the user is at work in the list. Gives the handler for a movement over it.
#[hook]
fn use_hand(place: &State<Place>, has_chosen: bool) -> Callback<()> {
    let page = use_page();
    use_effect_with(has_chosen || place.get().hand.is_some(), move |&handling| {
        page.act(Action::Handling(handling));
    });
    let leaving = use_page();
    use_effect_with((), move |()| move || leaving.act(Action::Handling(false)));
    let place = place.clone();
    Callback::from(move |()| {
        let resting = place.clone();
        let timer = Timeout::new(HAND_LINGERS, move || resting.update(|place| place.hand = None));
        if place.adjust(|place| place.hand.replace(timer)).is_none() {
            place.update(|_| ());
        }
    })
}

fn toolbar(page: &Page, place: &State<Place>) -> Html {
    let Query { filter, order, .. } = place.get().query;
    let filters: Vec<&str> = Filter::VARIANTS.iter().map(|filter| page.say(filter.name())).collect();
    let orders: Vec<&str> = Order::VARIANTS.iter().map(|order| page.say(order.name())).collect();
    html! {
        <div class="toolbar">
            // The box keeps its own text, so that redrawing cannot disturb typing or an input method.
            <input id="search" type="search" aria-label={page.t("搜索", "Search")} placeholder={page.t("搜索或添加术语", "Search, or add a term")}
                oninput={valued::<InputEvent>(&place.on(|place, search| place.query.search = search))} />
            {choice(page.t("显示", "Show"), &filters, filter as usize, place.on(|place, at: usize| place.query.filter = Filter::VARIANTS[at]))}
            {choice(page.t("排序", "Sort by"), &orders, order as usize, place.on(|place, at: usize| place.query.order = Order::VARIANTS[at]))}
        </div>
    }
}

/// The glossary's size, and a verdict on all the unchecked rows at once.
fn footer(page: &Page, props: &Props, rows: &[std::sync::Arc<Entry>]) -> Html {
    let ([chosen, all], settings) = (props.summary.sizes, props.settings.clone());
    let size = settings.size.unwrap_or(chosen).min(all);
    let resize = page.on(move |page, size| {
        page.edit(Edit::Settings(Settings { size: Some(size).filter(|&size| size != chosen), ..settings.clone() }));
    });
    let unchecked: Rc<[Key]> =
        rows.iter().filter(|entry| entry.status == Status::Unchecked).map(|entry| entry.key.clone()).collect();
    let bulk = |status: Status, label| {
        let keys = unchecked.clone();
        let onclick = props.intend.reform(move |_| Intent::Change(Change::Judge(keys.to_vec(), status)));
        html! { <button class="quiet" disabled={unchecked.is_empty()} {onclick}>{page.fill(label, &[&unchecked.len()])}</button> }
    };
    let parts = vec![
        slider(page.t("篇幅", "Size"), size, (LONGEST * chosen.max(10)).max(size).min(all), resize),
        bulk(Status::Accepted, ["✓ 其余 {} 条", "✓ all {}"]),
        bulk(Status::Rejected, ["✕ 其余 {} 条", "✕ all {}"]),
    ];
    group("div", "row pager bulk", parts)
}

#[function_component]
pub(super) fn List(props: &Props) -> Html {
    let (page, place, pane) = (use_page(), use_view_state::<Place>(), use_node_ref());
    let Props { corpus, glossary, chosen, intend, .. } = props;
    let query = place.get().query.clone();
    let arrangement =
        use_memo((glossary.clone(), query.clone()), |(glossary, query)| Arrangement::new(glossary, query));
    let Arrangement { rows, tops } = &*arrangement;
    let chosen_row = arrangement.row_of(chosen.as_ref());
    place.adjust(|place| place.chosen_row = chosen_row.unwrap_or(place.chosen_row));

    let (scrolled, reset) = (pane.clone(), place.clone());
    use_effect_with(query.clone(), move |query| {
        if let Some(search) = browser::find("#search").filter(|search| browser::value_of(search) != query.search) {
            browser::set_value(&search, &query.search);
        }
        if let Some(pane) = scrolled.cast::<web_sys::Element>() {
            pane.set_scroll_top(0);
            reset.update(|place| (place.first, place.chosen_row) = (0, 0));
        }
    });
    let (scrolled, extent) = (pane.clone(), chosen_row.map(|row| [tops[row], tops[row + 1]].map(f64::from)));
    use_effect_with((props.choices, chosen_row.is_some()), move |_| {
        if let Some((pane, [top, bottom])) = scrolled.cast::<web_sys::Element>().zip(extent) {
            let unit = pixels_per_unit(&pane);
            let lowest = (bottom * unit) as i32 - pane.client_height();
            pane.set_scroll_top(pane.scroll_top().max(lowest).min((top * unit) as i32));
        }
    });
    use_keys(&place, &arrangement, props);
    let moved = use_hand(&place, chosen.is_some());
    let first = place.get().first;
    let related =
        use_related(corpus, glossary, rows.iter().skip(first).take(IN_SIGHT).map(|entry| entry.key.clone()).collect());

    let (following, arranged) = (place.clone(), arrangement.clone());
    let onscroll = move |event: Event| {
        let Some(pane) = browser::target(&event) else { return };
        let top = (f64::from(pane.scroll_top()) / pixels_per_unit(&pane)) as u32;
        let first = arranged.tops.partition_point(|&start| start <= top).saturating_sub(1);
        if first != following.get().first {
            following.update(|place| place.first = first);
        }
    };
    let wanted = query.search.trim().to_owned();
    let add = (!wanted.is_empty() && glossary.named(&wanted).is_none()).then(|| {
        let (label, cleared) = (page.fill(["＋ 把“{}”添加为术语", "＋ Add “{}” as a term"], &[&wanted]), place.clone());
        let add = intend.reform(move |_| {
            cleared.update(|place| place.query.search.clear());
            Intent::Change(Change::Add(wanted.clone()))
        });
        button("link add", &label, add)
    });
    let empty = rows.is_empty().then(|| text("p", "muted aside", page.t("这里没有术语。", "No terms here.")));
    let drawn = rows.iter().zip(tops).skip(first.saturating_sub(DRAWN_ABOVE)).take(DRAWN);
    html! {
        <section class="pane list" aria-label={page.t("术语表", "Glossary")}>
            {toolbar(&page, &place)}
            {props.summary.view(&page, glossary, &props.settings)}
            {slots([add, empty])}
            <div ref={pane} id="entries" class="scroll" tabindex="0" role="group" aria-label={page.t("术语", "Entries")} {onscroll}
                onpointermove={moved.reform(drop)} onpointerdown={moved.reform(drop)} onwheel={moved.reform(drop)}>
                <ul style={format!("height:{}", rems(tops[rows.len()]))}>{for drawn.map(|(entry, &top)| row(&page, props, &related, entry, top))}</ul>
            </div>
            {slots([related.trouble.as_ref().map(|failure| trouble(&page, failure))])}
            {footer(&page, props, rows)}
        </section>
    }
}
