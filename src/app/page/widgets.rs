//! Small pieces that several views use.

use yew::prelude::*;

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

pub fn facts(rows: &[(&str, String)]) -> Html {
    group(
        "dl",
        "facts",
        rows.iter().map(|(name, value)| group("div", "", vec![text("dt", "", name), text("dd", "", value)])).collect(),
    )
}

pub fn table(head: Vec<Html>, rows: Vec<Vec<Html>>) -> Html {
    let rows = rows.into_iter().map(|cells| group("tr", "", cells)).collect();
    group("table", "", vec![group("thead", "", vec![group("tr", "", head)]), group("tbody", "", rows)])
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
