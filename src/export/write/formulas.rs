//! The formulas of a definition, as each kind of file shows them. HTML has MathML, which needs no script.

use pulldown_latex::event::Content;
use pulldown_latex::{Event, Parser, RenderConfig, Storage};

use super::escape;
use crate::text::{Stretch, stretches};

/// The converter recurses on groups.
const MOST_GROUPS: usize = 200;

/// Commands by which TeX can link, load, restyle or redefine, where MathJax or KaTeX sets it.
const ACTIVE_COMMANDS: [&str; 17] = [
    "href",
    "url",
    "html",
    "class",
    "style",
    "cssId",
    "data",
    "mmlToken",
    "require",
    "includegraphics",
    "bbox",
    "unicode",
    "def",
    "let",
    "csname",
    "new",
    "renew",
];

/// As the parser knows it: a displayed formula may have a number, a label and several lines, which it takes for errors.
fn as_inline(tex: &str) -> String {
    let mut tex = tex.replace("\\nonumber", "").replace("\\notag", "");
    for (command, is_shown) in [("\\tag{", true), ("\\label{", false)] {
        while let Some((before, (name, after))) =
            tex.split_once(command).and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            tex = if is_shown { format!("{before}\\qquad({name}){after}") } else { [before, after].concat() };
        }
    }
    let has_lines = tex.contains("\\\\") && !tex.contains("\\begin") && !tex.contains("\\substack");
    if has_lines { format!("\\begin{{aligned}}{tex}\\end{{aligned}}") } else { tex }
}

/// What `write` makes of a formula. `None` for TeX that the parser does not know.
pub(super) fn parsed<T>(tex: &str, write: impl FnOnce(Vec<Event>) -> T) -> Option<T> {
    if tex.matches(['{', '\\']).count() > MOST_GROUPS || tex.contains("\\def") || tex.contains("command") {
        return None;
    }
    // The parser gives a space as HTML would write it, whatever is to be written.
    let spaced = |event| match event {
        Event::Content(Content::Text("&nbsp;")) => Event::Content(Content::Text("\u{a0}")),
        other => other,
    };
    let tex = as_inline(tex);
    Parser::new(&tex, &Storage::new()).map(|event| event.map(spaced)).collect::<Result<Vec<_>, _>>().ok().map(write)
}

fn mathml(tex: &str) -> Option<String> {
    // The converter copies some characters as they are, so those that open or close a tag become their look-alikes.
    let tex = tex
        .replace("\\left<", "\\left\\langle ")
        .replace("\\right>", "\\right\\rangle ")
        .replace("\\lt", "<")
        .replace('<', "＜")
        .replace('>', "＞")
        .replace('"', "″");
    let mut written = String::new();
    let push = |events: Vec<Event>| {
        let events = events.into_iter().map(Ok::<_, std::fmt::Error>);
        pulldown_latex::push_mathml(&mut written, events, RenderConfig::default())
    };
    parsed(&tex, push)?.ok()?;
    Some(written.replace('＜', "&lt;").replace('＞', "&gt;"))
}

/// For text that another program will search for TeX. An active command gets a wide backslash, and is then only words.
pub(super) fn defused(text: &str) -> String {
    let is_active = |rest: &str| {
        let name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
        let is_definer = name.ends_with("def") || name.ends_with("command");
        name != "newline" && (is_definer || ACTIVE_COMMANDS.iter().any(|active| name.starts_with(active)))
    };
    if !["$", "\\(", "\\[", "\\begin"].iter().any(|opening| text.contains(opening)) {
        return text.to_owned();
    }
    let mut pieces = text.split('\\');
    let opening = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(opening, |done, rest| done + if is_active(rest) { "＼" } else { "\\" } + rest)
}

/// As its TeX, if it cannot be set.
pub(super) fn formula_as_html(tex: &str) -> String {
    mathml(tex).unwrap_or_else(|| format!("<code>{}</code>", escape(tex)))
}

pub fn with_formulas(text: &str) -> String {
    let written = |stretch| match stretch {
        Stretch::Text(text) => escape(text),
        Stretch::Tex(tex) => formula_as_html(tex),
    };
    stretches(text).into_iter().map(written).collect()
}

/// With `\(…\)` around each formula, as Anki and Moodle take them.
pub(super) fn with_delimiters(text: &str) -> String {
    let written = |stretch| match stretch {
        Stretch::Text(text) => text.to_owned(),
        Stretch::Tex(tex) => format!("\\({tex}\\)"),
    };
    defused(&stretches(text).into_iter().map(written).collect::<String>())
}
