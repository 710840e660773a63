//! Whatever the text, every span lies on it, and nothing panics.

use proptest::prelude::*;
use shuyu::text::fold;
use shuyu::text::span::{ScalarIndex, Span};

use crate::{cases, document, run};

pub const PIECES: &[&str] = &[
    "升力",
    "是指",
    "機翼",
    "它",
    "该系统",
    "称为",
    "以下简称",
    "的",
    "和",
    "CPU",
    "ＣＰＵ",
    "C4.5",
    "wind turbines",
    "the",
    "𠮷",
    "😀",
    "⽤",
    "ﬁ",
    "㍿",
    "İ",
    "12",
    "第六条",
    "（三）",
    "(xué)",
    "[1]",
    "$x$",
    "$",
    "`",
    "```",
    "**",
    "<b>",
    "http://a.b",
    "。",
    "，",
    "：",
    ".",
    "“",
    "”",
    "（",
    "）",
    "-",
    "·",
    " ",
    "   ",
    "\t",
    "\n",
    "\n\n",
    "\r\n",
    "\u{feff}",
    "\u{301}",
    "\0",
    "# ",
    "我",
    "说",
    "¨",
];

fn awkward_text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn sentences_share_out_the_tokens_in_order(text in prop_oneof![awkward_text(), any::<String>()]) {
        let doc = document(&text);
        let covered: Vec<usize> = doc.sentences.iter().flat_map(|sentence| sentence.tokens.clone()).collect();
        prop_assert_eq!(covered, (0..doc.tokens.len()).collect::<Vec<_>>());
        let spans: Vec<Span> = (0..doc.tokens.len()).map(|at| doc.span(at..at + 1)).collect();
        prop_assert!(spans.iter().all(|span| text.get(span.range()).is_some()));
        prop_assert!(spans.is_sorted_by_key(|span| span.start));
    }

    #[test]
    fn a_chinese_word_leads_back_to_a_spelling_of_itself(text in awkward_text()) {
        let doc = document(&text);
        for at in (0..doc.tokens.len()).filter(|&at| doc.word(at).chinese) {
            let (spelled, word) = (doc.spelling(at..at + 1), doc.text_at(at));
            // ㍿ is one character for the two words 株式 and 会社, and is the only spelling of either.
            let agrees = if spelled.contains('㍿') { fold(&spelled).contains(word) } else { fold(&spelled) == word };
            prop_assert!(agrees);
        }
    }

    #[test]
    fn every_reported_span_lies_on_the_text(text in awkward_text()) {
        let run = run(&text);
        let occurrences = run.book.concepts.iter().flat_map(|term| term.occurrences.clone());
        let definitions = run.analysis.definitions.iter().flat_map(|found| [Some(found.span), found.list, found.pronoun]).flatten();
        for span in occurrences.chain(definitions).chain(run.analysis.chains().concat()) {
            prop_assert!(text.get(span.range()).is_some_and(|covered| !covered.is_empty()));
        }
        prop_assert!(run.analysis.chains().iter().all(|chain| chain.len() > 1));
        prop_assert!(run.ranked().iter().all(|term| (0.0..=1.0).contains(&term.score)));
        prop_assert_eq!(run.own_glossary().entries.len(), run.book.concepts.len());
    }

    #[test]
    fn scalar_offsets_go_there_and_back(text in ".{0,200}", at in any::<prop::sample::Index>()) {
        let (index, count) = (ScalarIndex::new(&text), text.chars().count());
        let scalar = at.index(count + 1);
        let span = index.span([0, scalar]).unwrap();
        prop_assert_eq!(span.of(&text).chars().count(), scalar);
        prop_assert_eq!(index.scalar(span.end), scalar);
        prop_assert_eq!(index.span([0, count + 1]), None);
    }
}
