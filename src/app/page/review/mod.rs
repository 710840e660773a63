//! The glossary beside the text: a book's contents, the list of entries, the chosen entry, and the text itself.

mod arrangement;
mod contents;
mod definition;
mod detail;
mod english;
mod highlights;
mod links;
mod list;
mod picker;
mod pins;
mod reader;
mod related;
mod scan;
mod summary;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

pub use detail::in_context;
pub use summary::Summary;

use self::contents::Contents;
use self::detail::Detail;
use self::list::List;
use self::reader::Reader;
use super::context::{Page, Shared, State, use_page, use_view_state};
use super::route::use_back_to_close;
use super::widgets::{group, slots, toggle};
use super::{browser, keys};
use crate::analysis::{Analysis, Settings};
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::text::Key;
use crate::text::span::Span;
use crate::work::glossary::{Change, Entry, Glossary, Status};
use crate::workspace::Edit;

/// A touch this soon after the last, in milliseconds, is the second half of a double tap.
const DOUBLE_TAP: f64 = 400.0;

/// What the panes ask of the review.
#[derive(Clone)]
enum Intent {
    /// Shows an entry in the list and in the text, at its definition or else its first occurrence.
    Choose(Key),
    /// Leaves the text where it is.
    ChooseInList {
        key: Key,
        open_sheet: bool,
    },
    ShowInText(Span),
    /// Turns the text to the chapter that starts here.
    OpenChapter(u32),
    CloseSheet,
    /// Giving an entry the status that it has takes the status away.
    Press(Key, Status, MouseEvent),
    Change(Change),
}

/// A narrow screen shows one at a time.
#[derive(Clone, Copy, Default, PartialEq)]
enum Front {
    Contents,
    #[default]
    Terms,
    Text,
}

#[derive(Default)]
struct Focus {
    chosen: Option<Key>,
    /// Counts the choices, so that the list scrolls to an entry that is chosen again.
    choices: u32,
    /// What the text should show, and the number of that wish.
    target: Option<(Span, u32)>,
    /// The entry shares the text's room, and on a narrow screen is a sheet over the list.
    sheet_open: bool,
    front: Front,
    /// The number of the workspace's last lead that was followed.
    followed: u32,
    /// The entry that the last change typed in, which that has only just accepted.
    typed_in: Option<Key>,
    last_press: f64,
    /// A change may have removed the control that had the keyboard's focus.
    may_have_lost_focus: bool,
}

impl Focus {
    fn choose_in_list(&mut self, key: Key, open_sheet: bool) {
        (self.chosen, self.sheet_open) = (Some(key), open_sheet || (self.sheet_open && !browser::is_narrow()));
        self.choices += 1;
    }

    fn choose(&mut self, key: Key, glossary: &Glossary) {
        let place = glossary
            .get(&key)
            .and_then(|entry| entry.wording_in_use().map(|offer| offer.span).or(entry.occurrences.first().copied()));
        self.choose_in_list(key, true);
        if let Some(span) = place {
            self.show_in_text(span);
        }
    }

    fn show_in_text(&mut self, span: Span) {
        self.target = Some((span, self.target.map_or(1, |(_, number)| number + 1)));
    }

    /// The change that a press of Accept or Reject makes. The second half of a double tap makes none: by then
    /// another entry has moved under the finger.
    fn press(&mut self, entry: &Entry, status: Status, event: &MouseEvent) -> Option<Change> {
        let since = event.time_stamp() - std::mem::replace(&mut self.last_press, event.time_stamp());
        let touched = browser::matches_media("(pointer: coarse)");
        if event.detail() > 1 || (touched && since < DOUBLE_TAP) {
            return None;
        }
        let confirms = status == Status::Accepted && (entry.to_check || self.typed_in.as_ref() == Some(&entry.key));
        let status = if entry.status == status && !confirms { Status::Unchecked } else { status };
        Some(Change::Judge(vec![entry.key.clone()], status))
    }
}

fn follow(intent: Intent, focus: &mut Focus, page: &Page, glossary: &Glossary) {
    match intent {
        Intent::Choose(key) => focus.choose(key, glossary),
        Intent::ChooseInList { key, open_sheet } => focus.choose_in_list(key, open_sheet),
        Intent::CloseSheet => focus.sheet_open = false,
        Intent::ShowInText(span) => {
            focus.show_in_text(span);
            focus.front = Front::Text;
            focus.sheet_open &= !browser::is_narrow();
        }
        Intent::OpenChapter(start) => {
            focus.show_in_text(Span { start, end: start });
            (focus.front, focus.sheet_open, focus.chosen) = (Front::Terms, false, None);
        }
        Intent::Press(key, status, event) => {
            if let Some(change) = glossary.get(&key).and_then(|entry| focus.press(entry, status, &event)) {
                follow(Intent::Change(change), focus, page, glossary);
            }
        }
        Intent::Change(change) => {
            focus.typed_in = match &change {
                Change::TypeGloss(key, _) | Change::TypeDefinition(key, _) | Change::Rename(key, _) => {
                    Some(key.clone())
                }
                _ => None,
            };
            focus.may_have_lost_focus = true;
            page.edit(Edit::Entries(change));
        }
    }
}

/// The accept and reject buttons of one entry.
fn verdicts(page: &Page, entry: &Entry, labelled: bool, intend: &Callback<Intent>) -> Html {
    let verdict = |(status, sign, class, name): (Status, &str, &'static str, Message)| {
        let (key, name) = (entry.key.clone(), page.say(name));
        let label = if labelled { format!("{sign} {name}") } else { sign.to_owned() };
        let press = intend.reform(move |event| Intent::Press(key.clone(), status, event));
        toggle(class, &label, Some(name), entry.status == status, press)
    };
    let both = [(Status::Accepted, "✓", "accept", msg::ACCEPT), (Status::Rejected, "✕", "reject", msg::REJECT)];
    group("span", "verdicts", both.map(verdict).into())
}

fn click(intend: &Callback<Intent>, intent: Intent) -> Callback<MouseEvent> {
    intend.reform(move |_| intent.clone())
}

#[hook]
fn use_keys(focus: State<Focus>) {
    use_effect_with((), move |()| {
        let listener = keys::listen(move |press| {
            match press.key.as_str() {
                "escape" if press.is_typed() => browser::focus("#entries"),
                "escape" => focus.update(|focus| focus.sheet_open = false),
                "e" if press.is_shortcut() => {
                    focus.update(|focus| focus.sheet_open = true);
                    Timeout::new(0, || browser::focus("#definition")).forget();
                }
                "/" if press.is_shortcut() => browser::focus("#search"),
                _ => return false,
            }
            true
        });
        || drop(listener)
    });
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub glossary: Shared<Glossary>,
    pub settings: Settings,
    pub led_to: Option<(Key, u32)>,
    pub summary: Summary,
}

#[function_component]
pub fn Review(Props { corpus, analysis, glossary, settings, led_to, summary }: &Props) -> Html {
    let (page, state) = (use_page(), use_view_state::<Focus>());
    if let Some((key, number)) = led_to.clone().filter(|(_, number)| *number != state.get().followed) {
        // After a change the text stays where it is: the definition of a term just added is likely to be there.
        state.adjust(|focus| {
            focus.followed = number;
            if focus.may_have_lost_focus { focus.choose_in_list(key, true) } else { focus.choose(key, glossary) }
        });
    }
    let refocused = state.clone();
    use_effect_with((glossary.clone(), led_to.clone()), move |_| {
        let changed = refocused.adjust(|focus| std::mem::take(&mut focus.may_have_lost_focus));
        // A box commits while the focus is on its way to the next one, so only afterwards is it known to be lost.
        let refocus = || {
            if browser::find("#app :focus").is_none() {
                browser::focus("#entries");
            }
        };
        if changed {
            Timeout::new(0, refocus).forget();
        }
    });
    use_keys(state.clone());
    let (acting, shown) = (page.clone(), glossary.clone());
    let intend = state.on(move |focus, intent| follow(intent, focus, &acting, &shown));
    let asked = state.clone();
    let chosen_by_now = Callback::from(move |()| asked.get().chosen.clone());
    let focus = state.get();
    let entry = focus.chosen.as_ref().and_then(|key| glossary.get(key));
    let sheet_open = focus.sheet_open && entry.is_some();
    use_back_to_close(sheet_open, intend.reform(|()| Intent::CloseSheet));

    let is_book = glossary.coverage.chapters.len() > 1;
    let side = |(front, label): (Front, Message)| {
        let bring_forward = state.click(move |focus| (focus.front, focus.sheet_open) = (front, false));
        toggle("", page.say(label), None, focus.front == front, bring_forward)
    };
    let sides = [(Front::Contents, msg::CONTENTS), (Front::Terms, msg::TERMS), (Front::Text, msg::TEXT)];
    let front = ["contents-in-front", "terms-in-front", "text-in-front"][focus.front as usize];
    let class = classes!("review", front, is_book.then_some("book"), sheet_open.then_some("sheet-open"));
    let (chosen, steps) = (focus.chosen.clone(), summary.steps.clone());
    let contents = is_book.then(|| {
        html! { <Contents corpus={corpus.clone()} glossary={glossary.clone()} summary={summary.clone()} intend={&intend} /> }
    });
    html! {
        <div {class}>
            {group("div", "segments sides", sides.into_iter().skip(usize::from(!is_book)).map(side).collect())}
            {slots([contents])}
            <List corpus={corpus.clone()} glossary={glossary.clone()} chosen={chosen.clone()} {chosen_by_now}
                choices={focus.choices} summary={summary.clone()} settings={settings.clone()} intend={&intend} />
            <div class="beside-list">
                <Detail corpus={corpus.clone()} glossary={glossary.clone()} chosen={chosen.clone()} {steps} intend={&intend} />
                <Reader corpus={corpus.clone()} analysis={analysis.clone()} glossary={glossary.clone()} {chosen}
                    threshold={settings.definition_threshold} target={focus.target} is_alone={!sheet_open} {intend} />
            </div>
        </div>
    }
}
