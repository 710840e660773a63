//! What the page's script needs and its HTML does not hold: the questions, and the words of its controls.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::export::write::Contents;
use crate::export::write::formulas::with_formulas;
use crate::messages::{Message, msg};
use crate::text::{hash, is_han, simplified_pairs};
use crate::work::quiz::Question;

const LABELS: [(&str, Message); 30] = [
    ("contents", msg::CONTENTS),
    ("search", msg::SEARCH),
    ("found", msg::MATCHES_FOUND),
    ("foundMore", msg::FIRST_MATCHES),
    ("close", msg::CLOSE),
    ("standsFor", msg::STANDS_FOR),
    ("likelyStandsFor", msg::LIKELY_STANDS_FOR),
    ("seeThere", msg::SEE_IT_THERE),
    ("previousChapter", msg::PREVIOUS_CHAPTER),
    ("nextChapter", msg::NEXT_CHAPTER),
    ("review", msg::REVIEW_ALL_CHAPTERS),
    ("glossary", msg::GLOSSARY),
    ("cards", msg::CARDS),
    ("quiz", msg::QUIZ),
    ("turn", msg::TURN_OVER),
    ("knew", msg::I_KNEW_IT),
    ("missed", msg::NOT_YET),
    ("check", msg::CHECK),
    ("answer", msg::YOUR_ANSWER),
    ("right", msg::RIGHT),
    ("wrong", msg::YOU_ANSWERED),
    ("rightAnswer", msg::RIGHT_ANSWER),
    ("next", msg::NEXT),
    ("score", msg::OF_RIGHT),
    ("again", msg::ANOTHER_ROUND),
    ("retry", msg::TRY_THE_MISSED_ONES),
    ("standing", msg::KNOWN_DUE_AND_NEW),
    ("forget", msg::FORGET_PROGRESS),
    ("forgetSure", msg::FORGET_PROGRESS_SURE),
    ("notKept", msg::PROGRESS_NOT_KEPT),
];

/// Progress is kept under this, so it holds in any later export that has the same words.
pub(super) fn item_id(asked: &str, answer: &str) -> String {
    format!("{:x}", hash(&format!("{asked}\n{answer}")))
}

/// As JSON that cannot close its `<script>`. `articles` is the page's HTML, which is searched in either script.
pub(super) fn write(contents: &Contents, articles: &str) -> String {
    let question = |it: &Question| {
        Some(json!({
            "id": item_id(&it.prompt, &it.answer),
            "entry": contents.places.get(&it.basis().first()?.key)?.to_string(),
            "html": with_formulas(&it.prompt),
            "answer": it.answer,
            "alsoRight": it.also_right,
            "choices": it.choices,
        }))
    };
    let paper = contents.paper();
    let markable = paper.items.iter().filter(|item| !item.kind.is_written_out()).map(|item| &item.question);
    let characters: BTreeSet<char> = articles.chars().filter(|&c| is_han(c)).collect();
    let titles: String = contents.order.listing.coverage.chosen().map(|chapter| chapter.title.as_str()).collect();
    let data = json!({
        "id": item_id(contents.title, &[&titles, contents.order.choices.format.file_type().0].concat()),
        "questions": markable.filter_map(question).collect::<Vec<Value>>(),
        "simplified": BTreeMap::from_iter(simplified_pairs(&String::from_iter(characters))),
        "labels": BTreeMap::from(LABELS.map(|(key, label)| (key, contents.locale.say(label)))),
    });
    data.to_string().replace('<', "\\u003c")
}
