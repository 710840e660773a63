//! The aligned sentences as TMX, and the places where the translation departs from her English as a spreadsheet.

use super::tables::Sheet;
use super::{Contents, escape};
use crate::analysis::translation::SentencePair;
use crate::export::on_one_line;
use crate::input::Corpus;
use crate::messages::{Message, msg};
use crate::work::check::Departure;

const CHECK_COLUMNS: [(Message, f64); 7] = [
    (msg::TERM, 18.0),
    (msg::YOUR_ENGLISH, 24.0),
    (msg::FINDING, 28.0),
    (msg::CHINESE_SENTENCE, 55.0),
    (msg::TRANSLATED_SENTENCE, 70.0),
    (msg::CONFIDENCE_OF_PAIR, 12.0),
    (msg::SOURCE, 28.0),
];

pub(super) fn tmx(contents: &Contents, corpus: &Corpus) -> String {
    let (tag, version) = (contents.chinese_tag(), env!("CARGO_PKG_VERSION"));
    let unit = |pair: &SentencePair| {
        let [chinese, english] = [pair.chinese, pair.english].map(|span| escape(&on_one_line(span.of(&corpus.text))));
        format!(
            r#"    <tu>
      <prop type="x-confidence">{:.2}</prop>
      <tuv xml:lang="{tag}"><seg>{chinese}</seg></tuv>
      <tuv xml:lang="en"><seg>{english}</seg></tuv>
    </tu>
"#,
            pair.confidence
        )
    };
    let units: String = contents.order.sentence_pairs.iter().map(unit).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header creationtool="Shuyu" creationtoolversion="{version}" segtype="sentence" o-tmf="Shuyu" adminlang="en" srclang="{tag}" datatype="plaintext"/>
  <body>
{units}  </body>
</tmx>
"#
    )
}

pub(super) fn check(contents: &Contents, corpus: &Corpus) -> Sheet {
    let locale = contents.locale;
    let row = |departure: &Departure| {
        let SentencePair { chinese, english, confidence } = departure.sentences;
        vec![
            departure.term.clone(),
            departure.wanted.clone(),
            departure.say(locale),
            on_one_line(chinese.of(&corpus.text)),
            on_one_line(english.of(&corpus.text)),
            format!("{confidence:.2}"),
            corpus.place(english.start).to_string(),
        ]
    };
    Sheet::of(msg::TRANSLATION_CHECK, &CHECK_COLUMNS, 5, contents.order.departures.iter().map(row).collect(), locale)
}
