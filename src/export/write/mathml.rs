//! The formulas of a definition, as each kind of file shows them. HTML has MathML, which needs no script.

use pulldown_latex::{Parser, RenderConfig, Storage};

use super::escape;
use crate::text::{Stretch, stretches};

/// The converter recurses on groups.
const MOST_GROUPS: usize = 100;

/// `None` for TeX that it does not know.
fn mathml(tex: &str) -> Option<String> {
    if tex.matches(['{', '\\']).count() > MOST_GROUPS || tex.contains("\\def") || tex.contains("command") {
        return None;
    }
    let (storage, mut written) = (Storage::new(), String::new());
    // The converter copies some characters as they are, so those that open or close a tag become their look-alikes.
    let tex = tex
        .replace("\\left<", "\\left\\langle ")
        .replace("\\right>", "\\right\\rangle ")
        .replace("\\lt", "<")
        .replace('<', "＜")
        .replace('>', "＞")
        .replace('"', "″");
    let events = Parser::new(&tex, &storage).collect::<Result<Vec<_>, _>>().ok()?;
    let events = events.into_iter().map(Ok::<_, std::fmt::Error>);
    pulldown_latex::push_mathml(&mut written, events, RenderConfig::default()).ok()?;
    Some(written.replace('＜', "&lt;").replace('＞', "&gt;"))
}

pub fn with_formulas(text: &str) -> String {
    let written = |stretch| match stretch {
        Stretch::Text(text) => escape(text),
        Stretch::Tex(tex) => mathml(tex).unwrap_or_else(|| format!("<code>{}</code>", escape(tex))),
    };
    stretches(text).into_iter().map(written).collect()
}

/// With `\(…\)` around each formula, as Anki and Moodle take them.
pub(super) fn with_delimiters(text: &str) -> String {
    let written = |stretch| match stretch {
        Stretch::Text(text) => text.to_owned(),
        Stretch::Tex(tex) => format!("\\({tex}\\)"),
    };
    stretches(text).into_iter().map(written).collect()
}
