//! The teacher's guide. scripts/guide_pictures.ts takes its pictures.

use yew::prelude::*;

use super::address::{Illustration, in_program};
use super::context::Page;
use super::widgets::text;
use crate::messages::{Language, Message, msg};

/// Each with the name of its picture, its title, its words, and any button that those name.
const STEPS: [(&str, Message, Message, Option<Message>); 5] = [
    ("open", msg::GUIDE_OPEN, msg::GUIDE_OPEN_TEXT, None),
    ("check", msg::GUIDE_CHECK, msg::GUIDE_CHECK_TEXT, None),
    ("handout", msg::GUIDE_HANDOUT, msg::GUIDE_HANDOUT_TEXT, Some(msg::WORD_HANDOUT)),
    ("exam", msg::GUIDE_EXAM, msg::GUIDE_EXAM_TEXT, Some(msg::SET_THE_PAPER)),
    ("students", msg::GUIDE_STUDENTS, msg::GUIDE_STUDENTS_TEXT, Some(msg::READING_EDITION)),
];

pub fn view(page: &Page) -> Html {
    let language = if page.language() == Language::En { "en" } else { "zh" };
    let mut parts = vec![text("h2", "", page.say(msg::GUIDE)), text("p", "", page.say(msg::GUIDE_OPENING))];
    for (number, (picture, title, words, button)) in (1..).zip(STEPS) {
        let path = in_program(&format!("guide_{picture}_{language}.webp"));
        parts.extend([
            text("h3", "", &format!("{number}. {}", page.say(title))),
            text("p", "", &page.fill(words, &[&button.map_or("", |button| page.say(button))])),
            html! { <Illustration {path} label={page.say(title)} /> },
        ]);
    }
    let keeping = page.fill(msg::GUIDE_KEEP_TEXT, &[&page.say(msg::PROJECT_FILE)]);
    parts.extend([text("h3", "", page.say(msg::GUIDE_KEEP)), text("p", "", &keeping)]);
    // It has no control, so it takes the focus itself, to be scrolled by keys.
    html! { <article class="guide" tabindex="0">{for parts}</article> }
}
