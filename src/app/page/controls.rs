//! Controls that keep their own state in the browser: lists to choose from, sliders, pagers and text boxes.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::browser;
use super::keys::Press;
use super::widgets::{field, group, icon, text};
use crate::messages::{Locale, Message};
use crate::text::Key;

/// The control's value is read at once. By the time that a change is handled, a drawing may have replaced it.
pub fn valued<E: AsRef<Event> + 'static>(change: &Callback<String>) -> Callback<E> {
    change.reform(|event: E| browser::value(event.as_ref()))
}

fn numbered<E: AsRef<Event> + 'static>(change: Callback<usize>) -> Callback<E> {
    valued(&change.reform(|value: String| value.parse().unwrap_or(0)))
}

pub fn choice(label: &str, options: &[&str], chosen: usize, pick: Callback<usize>) -> Html {
    let option = |(at, name): (usize, &&str)| html! { <option value={at.to_string()}>{*name}</option> };
    let options: Html = options.iter().enumerate().map(option).collect();
    field(label, html! { <Select {chosen} onchange={numbered::<Event>(pick)} {options} /> })
}

/// `step` is a whole number from 0 to `last`.
pub fn slider(label: &str, step: usize, last: usize, slide: Callback<usize>) -> Html {
    field(
        label,
        html! { <input type="range" min="0" max={last.to_string()} value={step.to_string()} oninput={numbered::<InputEvent>(slide)} /> },
    )
}

/// Steps through `count` things, `stride` at a time by its buttons, which `names` names.
pub struct Pager {
    pub at: usize,
    pub count: usize,
    pub stride: usize,
    pub names: [Message; 2],
}

impl Pager {
    fn with(&self, locale: Locale, middle: Html, turn: &Callback<usize>) -> Html {
        let arrow =
            |sign, name, to: usize| icon(sign, locale.say(name), (to < self.count).then(|| turn.reform(move |_| to)));
        let first = self.at / self.stride * self.stride;
        let (back, forward) = (
            arrow("‹", self.names[0], first.wrapping_sub(self.stride)),
            arrow("›", self.names[1], first + self.stride),
        );
        group("div", "row pager", vec![back, middle, forward])
    }

    fn position(&self) -> String {
        format!("{} / {}", self.at + 1, self.count)
    }

    pub fn plain(&self, locale: Locale, turn: Callback<usize>) -> Html {
        self.with(locale, text("span", "muted", &self.position()), &turn)
    }

    pub fn sliding(&self, locale: Locale, turn: Callback<usize>) -> Html {
        self.with(locale, slider(&self.position(), self.at, self.count.saturating_sub(1), turn.clone()), &turn)
    }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    chosen: usize,
    options: Html,
    onchange: Callback<Event>,
}

#[function_component]
fn Select(props: &SelectProps) -> Html {
    let node = use_node_ref();
    let (element, chosen) = (node.clone(), props.chosen);
    use_effect(move || {
        if let Some(select) = element.cast::<web_sys::HtmlSelectElement>() {
            select.set_selected_index(chosen as i32);
        }
    });
    html! { <select ref={node} onchange={&props.onchange}>{props.options.clone()}</select> }
}

/// Calls `commit` when the user leaves the box. In a box of one line, Esc drops what she has typed.
pub fn text_box(label: &str, id: &'static str, rows: u8, value: &str, commit: Callback<String>) -> Html {
    field(label, html! { <TextBox {id} {rows} value={value.to_owned()} {commit} live=false /> })
}

#[derive(PartialEq, Properties)]
pub struct TextBoxProps {
    /// Empty for one of many.
    pub id: &'static str,
    /// 1 makes a one-line input.
    pub rows: u8,
    pub value: String,
    pub commit: Callback<String>,
    /// Whether it commits at every keystroke, so that what is typed is saved as it goes.
    pub live: bool,
    /// The entry that it is about. One box serves them all in turn, so that it keeps the focus when an edit leads to another.
    #[prop_or_default]
    pub subject: Option<Key>,
}

/// Yew would put `value` back at every drawing. This leaves the box alone while it has the focus.
#[function_component]
pub fn TextBox(TextBoxProps { id, rows, value, commit, live, subject }: &TextBoxProps) -> Html {
    let node = use_node_ref();
    let (element, shown) = (node.clone(), value.clone());
    let show = Callback::from(move |even_if_focused: bool| {
        if let Some(own) = element.cast::<HtmlElement>().filter(|own| even_if_focused || !browser::has_focus(own)) {
            browser::set_value(&own, &shown);
        }
    });
    let (onblur, revert) = (show.reform(|_| false), show.clone());
    let replace = show.clone();
    use_effect_with(subject.clone(), move |_| replace.emit(true));
    use_effect_with(value.clone(), move |_| show.emit(false));
    let onkeydown = (!live && *rows == 1).then_some(move |event: KeyboardEvent| {
        if Press::of(&event).is_some_and(|press| press.key == "escape") {
            revert.emit(true);
        }
    });
    let (oninput, onchange) = (live.then(|| valued::<InputEvent>(commit)), (!live).then(|| valued::<Event>(commit)));
    let id = Some(*id).filter(|id| !id.is_empty());
    let committed = (!live).then(|| value.clone());
    match rows {
        1 => html! {
            <input ref={node} {id} data-committed={committed} lang="zh" autocomplete="off"
                {onchange} {oninput} {onblur} {onkeydown} />
        },
        _ => {
            html! { <textarea ref={node} {id} data-committed={committed} lang="zh" rows={rows.to_string()} {onchange} {oninput} {onblur} /> }
        }
    }
}
