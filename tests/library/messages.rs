//! The catalogue, and the script that the exports are labelled in.

use shuyu::export::{Choices, Format, Order};
use shuyu::messages::{self, Language, Locale, msg};
use shuyu::text::{is_han, simplify};

use crate::{CELLS, FLIGHT, Run, run};

fn is_in_big5(text: &str) -> bool {
    !encoding_rs::BIG5.encode(&text.replace(|c| !is_han(c), "")).2
}

#[test]
fn the_wordings_of_a_message_take_the_same_values_and_each_keeps_to_its_script() {
    assert!(messages::all().len() > 500);
    for message in messages::all() {
        let wordings = [Locale::Simplified, Locale::Traditional, Locale::English].map(|locale| locale.say(message));
        let [simplified, traditional, english] = wordings;
        assert!(wordings.iter().all(|it| it.matches("{}").count() == english.matches("{}").count()), "{english}");
        assert_eq!(simplify(simplified), simplified);
        assert!(is_in_big5(traditional) && !english.contains(is_han), "{traditional}");
    }
}

#[test]
fn a_value_that_looks_like_a_gap_is_not_filled() {
    assert_eq!(Locale::English.fill(msg::SUBJECT_AND_CAUSE, &[&"{}", &2]), "{}: 2.");
}

fn in_chinese(run: &Run, format: Format, traditional: Option<bool>) -> String {
    let (choices, glossary) =
        (Choices { format, language: Language::Zh, traditional, ..Choices::default() }, run.own_glossary());
    let order = Order::new(choices, &run.project, &run.corpus, &run.analysis, &glossary);
    String::from_utf8(order.write(&run.related(&glossary).1)).unwrap()
}

#[test]
fn every_label_follows_the_whole_text_or_her_choice() {
    let cells = crate::run_with(shuyu::input::Source::plain("", CELLS), &Default::default());
    for format in [Format::Csv, Format::Handout, Format::Quiz, Format::QuizText, Format::Markdown, Format::Anki] {
        assert!(is_in_big5(&in_chinese(&cells, format, None)), "{format:?}");
    }
    assert!(in_chinese(&cells, Format::Csv, Some(false)).contains("术语,英文"));
    assert!(in_chinese(&run(FLIGHT), Format::Csv, Some(true)).contains("術語,英文"));
    // Its one term is written alike in both scripts.
    let alike = run("升力是指空氣流過機翼時產生的、與氣流方向垂直的力。");
    assert!(in_chinese(&alike, Format::Tbx, None).contains("zh-TW"));
}
