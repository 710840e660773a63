//! One page for students, with the glossary, cards and a quiz of every question that it can mark. It needs no server, and may ask none for anything.

use serde_json::json;

use super::formulas::with_formulas;
use super::{Contents, escape};
use crate::messages::{Message, msg};
use crate::text::simplified_pairs;

const SCRIPT: &str = include_str!("../../../www/practice.js");
const STYLE: &str = include_str!("../../../www/practice.css");
const LABELS: [(&str, Message); 11] = [
    ("glossary", msg::GLOSSARY),
    ("cards", msg::CARDS),
    ("quiz", msg::QUIZ),
    ("turn", msg::TURN_OVER),
    ("knew", msg::I_KNEW_IT),
    ("missed", msg::NOT_YET),
    ("check", msg::CHECK),
    ("answer", msg::ANSWER),
    ("next", msg::NEXT),
    ("again", msg::START_AGAIN),
    ("retry", msg::TRY_THE_MISSED_ONES),
];

pub(super) fn write(contents: &Contents) -> String {
    let entries = contents
        .rows()
        .map(|row| json!({ "term": row.entry.term, "gloss": row.gloss, "html": with_formulas(row.definition) }));
    let paper = contents.paper();
    let questions = paper.items.iter().filter(|item| !item.kind.is_written_out()).map(|item| &item.question);
    let names: String =
        questions.clone().flat_map(|it| [&it.answer].into_iter().chain(&it.also_right)).map(String::as_str).collect();
    let questions = questions.map(|it| json!({ "html": with_formulas(&it.prompt), "answer": it.answer, "alsoRight": it.also_right, "choices": it.choices }));
    let data = json!({
        "entries": entries.collect::<Vec<_>>(),
        "questions": questions.collect::<Vec<_>>(),
        "simplified": simplified_pairs(&names).into_iter().collect::<std::collections::BTreeMap<_, _>>(),
        "labels": LABELS.iter().map(|(key, label)| (*key, contents.locale.say(*label))).collect::<std::collections::BTreeMap<_, _>>(),
    });
    let (title, data, tag) = (escape(contents.title), data.to_string().replace('<', "\\u003c"), contents.chinese_tag());
    format!(
        r#"<!doctype html>
<html lang="{tag}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
<nav></nav>
<main></main>
<script type="application/json" id="data">{data}</script>
<script type="module">{SCRIPT}</script>
</html>
"#
    )
}
