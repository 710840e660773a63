//! Small pieces that several views use.

use yew::prelude::*;

use super::remote::Remote;
use super::{App, browser, words};
use crate::app::protocol::Failure;

pub fn text(tag: &'static str, class: &'static str, content: &str) -> Html {
    html! { <@{tag} class={Some(class).filter(|class| !class.is_empty())}>{content}</@> }
}

/// The user's own text, which is Chinese whatever the page speaks.
pub fn quoted(tag: &'static str, class: &'static str, content: &str) -> Html {
    html! { <@{tag} class={Some(class).filter(|class| !class.is_empty())} lang="zh">{content}</@> }
}

pub fn group(tag: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    html! { <@{tag} class={Some(class).filter(|class| !class.is_empty())}>{for children}</@> }
}

/// Parts that come and go, as one child. Yew matches children by their places, so with a bare `Option` among them
/// their neighbours would be made anew, and lose their focus and scrolling.
pub fn slots<const N: usize>(parts: [Option<Html>; N]) -> Html {
    parts.into_iter().map(Option::unwrap_or_default).collect()
}

pub fn button(class: &'static str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" {class} {onclick}>{label}</button> }
}

/// A button that shows a sign, and says its name to screen readers and on hovering. `None` disables it.
pub fn icon(sign: &str, name: &'static str, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! { <button type="button" class="icon" aria-label={name} title={name} disabled={onclick.is_none()} {onclick}>{sign}</button> }
}

pub fn toggle(
    class: &'static str,
    label: &str,
    name: Option<&'static str>,
    pressed: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! { <button type="button" {class} aria-label={name} title={name} aria-pressed={if pressed { "true" } else { "false" }} {onclick}>{label}</button> }
}

pub fn file_button(label: &'static str, accept: &'static str, onchange: Callback<Event>) -> Html {
    html! { <label class="button">{label}<input type="file" class="hidden" multiple=true {accept} {onchange} /></label> }
}

pub fn field(label: &str, control: Html) -> Html {
    html! { <label class="field"><span>{label}</span>{control}</label> }
}

impl App {
    pub(super) fn choice(
        &self,
        label: &str,
        options: &[&str],
        chosen: usize,
        pick: impl Fn(&mut Self, usize) + 'static,
    ) -> Html {
        select(label, options, chosen, self.typed(move |app, value| pick(app, value.parse().unwrap_or(0))))
    }

    /// The choice between the whole glossary and its accepted entries.
    pub(super) fn scope(&self, accepted_only: bool, pick: fn(&mut Self, bool)) -> Html {
        let options = self.say_all(&[["整个术语表", "All terms"], ["已确认的术语", "Accepted"]]);
        self.choice(self.t("范围", "From"), &options, accepted_only.into(), move |app, at| pick(app, at == 1))
    }

    /// `step` is a whole number from 0 to `last`.
    pub(super) fn slider(
        &self,
        label: &str,
        step: usize,
        last: usize,
        slide: impl Fn(&mut Self, usize) + 'static,
    ) -> Html {
        range(label, step, last, self.typed(move |app, value| slide(app, value.parse().unwrap_or(0))))
    }

    /// Calls `commit` when the user leaves the box. Typing is not disturbed by redrawing meanwhile.
    pub(super) fn text_box(
        &self,
        label: &str,
        id: &'static str,
        rows: u8,
        value: &str,
        commit: impl Fn(&mut Self, String) + 'static,
    ) -> Html {
        let onchange = self.typed(commit);
        field(label, html! { <TextBox {id} {rows} value={value.to_owned()} {onchange} /> })
    }

    /// A text box that calls `commit` at every keystroke, so that what is typed is saved as it goes.
    pub(super) fn live_box(
        &self,
        label: &str,
        id: &'static str,
        rows: u8,
        value: &str,
        commit: impl Fn(&mut Self, String) + 'static,
    ) -> Html {
        let oninput = self.typed(commit);
        field(label, html! { <TextBox {id} {rows} value={value.to_owned()} {oninput} /> })
    }

    pub(super) fn trouble(&self, failure: &Failure) -> Html {
        let message = &words::failure("", failure)[self.language as usize];
        html! { <p class="notice error" role="alert"><span>{message}</span>{button("", self.t("重试", "Retry"), self.click(Self::retry))}</p> }
    }

    /// Draws an answer, or says why there is none yet.
    pub(super) fn awaited<T>(&self, remote: &Remote<T>, draw: impl FnOnce(&T) -> Html) -> Html {
        match &remote.answer {
            Some(Ok(value)) => draw(value),
            Some(Err(failure)) => self.trouble(failure),
            None => text("p", "muted waiting", self.t("正在计算…", "Working…")),
        }
    }
}

fn select(label: &str, options: &[&str], chosen: usize, onchange: Callback<Event>) -> Html {
    let option = |(at, name): (usize, &&str)| html! { <option value={at.to_string()}>{*name}</option> };
    field(
        label,
        html! { <Select {chosen} {onchange} options={options.iter().enumerate().map(option).collect::<Html>()} /> },
    )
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
        element.cast::<web_sys::HtmlSelectElement>().iter().for_each(|select| select.set_selected_index(chosen as i32))
    });
    html! { <select ref={node} onchange={&props.onchange}>{props.options.clone()}</select> }
}

fn range(label: &str, step: usize, last: usize, oninput: Callback<InputEvent>) -> Html {
    field(label, html! { <input type="range" min="0" max={last.to_string()} value={step.to_string()} {oninput} /> })
}

#[derive(PartialEq, Properties)]
struct TextBoxProps {
    id: &'static str,
    /// 1 makes a one-line input.
    rows: u8,
    value: String,
    #[prop_or_default]
    onchange: Callback<Event>,
    #[prop_or_default]
    oninput: Callback<InputEvent>,
}

/// Yew would put `value` back at every drawing. This leaves the box alone while it has the focus.
#[function_component]
fn TextBox(props: &TextBoxProps) -> Html {
    let (node, TextBoxProps { id, rows, value, onchange, oninput }) = (use_node_ref(), props);
    let (element, shown) = (node.clone(), value.clone());
    let show = Callback::from(move |()| {
        let idle =
            element.cast::<web_sys::Element>().filter(|own| browser::document().active_element().as_ref() != Some(own));
        idle.iter().for_each(|element| browser::set_value(element, &shown));
    });
    let onblur = show.reform(drop);
    use_effect_with(value.clone(), move |_| show.emit(()));
    match rows {
        1 => {
            html! { <input ref={node} id={*id} data-value={value.clone()} lang="zh" autocomplete="off" list={(*id == "merge").then_some("terms")} {onchange} {oninput} {onblur} /> }
        }
        _ => {
            html! { <textarea ref={node} id={*id} data-value={value.clone()} lang="zh" rows={rows.to_string()} {onchange} {oninput} {onblur} /> }
        }
    }
}

pub fn facts(rows: &[(&str, String)]) -> Html {
    group(
        "dl",
        "facts",
        rows.iter().map(|(name, value)| group("div", "", vec![text("dt", "", name), text("dd", "", value)])).collect(),
    )
}

pub fn bar(share: f64, class: &'static str) -> Html {
    html! { <span class={classes!("bar", class)}><span style={format!("width:{}%", (100.0 * share).clamp(0.0, 100.0) as u32)} /></span> }
}

/// A number to a few decimal places.
pub fn decimal(value: impl Into<f64>, places: u8) -> String {
    js_sys::Number::from(value.into()).to_fixed(places).map(String::from).unwrap_or_default()
}

pub fn percent(share: impl Into<f64>) -> String {
    decimal(100.0 * share.into(), 0) + "%"
}
