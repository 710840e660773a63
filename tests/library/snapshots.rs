//! Whole glossaries, so that every change of behaviour shows in review. `INSTA_UPDATE=always cargo test` renews them.

use shuyu::export::Format;

use crate::{CELLS, FLIGHT, NETWORKS, run, run_with};

#[test]
fn the_examples_give_these_glossaries() {
    for (name, text) in [("flight", FLIGHT), ("networks", NETWORKS), ("cells", CELLS)] {
        let run = run(text);
        insta::assert_snapshot!(name, String::from_utf8(run.export(Format::Text, &run.own_glossary())).unwrap());
    }
}

#[test]
fn the_close_reading_gives_these_glossaries() {
    let notes = include_str!("../fixtures/kiln-notes.md");
    for (name, file, text) in [("flight_read", "讲义.txt", FLIGHT), ("notes_read", "讲义.md", notes)] {
        let run = run_with(shuyu::input::read(file, text.as_bytes()).unwrap(), &Default::default()).read();
        insta::assert_snapshot!(name, String::from_utf8(run.export(Format::Text, &run.own_glossary())).unwrap());
    }
}
