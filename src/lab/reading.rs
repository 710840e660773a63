//! What the close reading saw in one sentence.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::analysis::Session;
use crate::analysis::reading::{as_name, mean};
use crate::input::chapters;
use crate::text::span::Span;

const MOST_NAMES: usize = 4;

/// A word of the sentence, with the space before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    pub text: String,
    /// The chances that it is in the name of a term, and in the words that define one.
    pub in_name: f32,
    pub in_meaning: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    /// The chances that it is the whole name of a term, that the text teaches that, and that it is defined here.
    pub chances: [f32; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub words: Vec<Word>,
    /// The likeliest first.
    pub names: Vec<Name>,
}

/// `None` if its chapter has not been read, or the reader passed over it.
pub fn seen(session: &Session, sentence: Span) -> Option<Seen> {
    let chapter = chapters::at(session.chapters(), sentence.start);
    let (doc, reading) = session.as_read(chapter)?;
    let tokens = Some(doc.tokens_in(sentence.inside(session.chapters()[chapter].span)?)).filter(|it| !it.is_empty())?;
    let folded = Some(doc.folded_span(tokens.clone())).filter(|&folded| !reading.of(folded).is_empty())?;
    let mut written = doc.span(tokens.clone()).start as usize;
    let word = |at: usize| {
        let (marks, end) = (reading.of(doc.tokens[at].folded), written.max(doc.span(at..at + 1).end as usize));
        Word {
            text: doc.text[std::mem::replace(&mut written, end)..end].to_owned(),
            in_name: mean(marks, |marks| marks.inside),
            in_meaning: mean(marks, |marks| marks.in_definition * marks.in_core),
        }
    };
    let name = |span: Span| {
        let marks = reading.of(span);
        let chances = [as_name(marks), mean(marks, |marks| marks.taught), mean(marks, |marks| marks.defined)];
        Name { text: doc.spelling_at(span), chances }
    };
    let mut names: Vec<Name> = reading.names().into_iter().filter(|&span| folded.contains(span)).map(name).collect();
    names.sort_by(|a, b| b.chances[0].total_cmp(&a.chances[0]));
    let mut spellings = FxHashSet::default();
    names.retain(|name| spellings.insert(name.text.clone()));
    names.truncate(MOST_NAMES);
    Some(Seen { words: tokens.map(word).collect(), names })
}
