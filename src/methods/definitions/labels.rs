//! Labelled sentences: their file format, and scores against them.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::learn::metrics::Tally;
use crate::messages::{Locale, msg};
use crate::text::span::Span;
use crate::text::{Dictionary, Document, Sentence, Tokens, fold};

const EXAMPLE: &str = r#"{"text": "…", "definition": true, "terms": ["…"]}"#;

/// One line of a labels file. Lines of the same `doc` that follow each other are read as one text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    #[serde(default)]
    pub doc: String,
    /// Lines with the same number run on in one paragraph. With none, each line is its own.
    #[serde(default)]
    pub paragraph: Option<u32>,
    pub text: String,
    pub definition: bool,
    #[serde(default)]
    pub terms: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", self.say(Locale::English))]
pub enum LabelError {
    Malformed { line: usize, problem: String },
    OneSided,
}

impl LabelError {
    pub fn say(&self, locale: Locale) -> String {
        match self {
            Self::Malformed { line, problem } => locale.fill(msg::LABEL_MALFORMED, &[line, problem, &EXAMPLE]),
            Self::OneSided => locale.say(msg::LABELS_ONE_SIDED).to_owned(),
        }
    }
}

pub fn parse(file: &str) -> Result<Vec<Line>, LabelError> {
    let line = |(at, line): (usize, &str)| {
        serde_json::from_str(line).map_err(|error| {
            let message = error.to_string();
            let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem).to_owned();
            LabelError::Malformed { line: at + 1, problem }
        })
    };
    file.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(line).collect()
}

/// A sentence has one label: a new one takes the old one's place.
pub fn add(lines: &mut Vec<Line>, more: Vec<Line>) {
    let relabelled: FxHashSet<&str> = more.iter().map(|line| line.text.as_str()).collect();
    lines.retain(|line| !relabelled.contains(line.text.as_str()));
    let mut seen = FxHashSet::default();
    let once: Vec<&Line> = more.iter().rev().filter(|line| seen.insert(&line.text)).collect();
    lines.extend(once.into_iter().rev().cloned());
}

pub fn is_two_sided(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.definition) && lines.iter().any(|line| !line.definition)
}

/// The published forest needs so many sentences of each class. With fewer, no word is common enough to split on.
pub const FEWEST_FOR_FOREST: usize = 30;

pub fn can_grow_forest(lines: &[Line]) -> bool {
    [true, false].iter().all(|&class| lines.iter().filter(|line| line.definition == class).count() >= FEWEST_FOR_FOREST)
}

pub struct Label {
    pub span: Span,
    pub definition: bool,
    pub terms: Vec<String>,
}

impl Label {
    /// Every place in `sentence` where one of the terms stands, widened to whole tokens.
    pub(super) fn term_tokens(&self, doc: &Document, sentence: &Sentence) -> Vec<Tokens> {
        let (all, mut places) = (&sentence.tokens, Vec::new());
        let (tokens, base) = (&doc.tokens[all.clone()], doc.tokens[all.start].folded.start as usize);
        for term in self.terms.iter().map(|term| fold(term)).filter(|term| !term.is_empty()) {
            for (at, _) in doc.folded(all.clone()).match_indices(&term) {
                let start = tokens.partition_point(|token| token.folded.end as usize <= base + at);
                let end = tokens.partition_point(|token| (token.folded.start as usize) < base + at + term.len());
                places.push(all.start + start..all.start + end);
            }
        }
        places
    }
}

/// A text put back together from its labelled sentences, and cut again as any other is.
pub struct Text {
    pub name: String,
    pub doc: Document,
    /// In order.
    pub labels: Vec<Label>,
}

impl Text {
    pub fn all(lines: &[Line], dictionary: &Dictionary) -> Vec<Self> {
        let documents: Vec<&[Line]> = lines.chunk_by(|a, b| a.doc == b.doc).collect();
        crate::learn::parallel_map(&documents, |lines| Self::new(lines, dictionary))
    }

    fn new(lines: &[Line], dictionary: &Dictionary) -> Self {
        let (mut text, mut labels, mut paragraph) = (String::new(), Vec::new(), None);
        for line in lines {
            if !text.is_empty() && (line.paragraph.is_none() || line.paragraph != paragraph) {
                text.push('\n');
            }
            paragraph = line.paragraph;
            let span = Span::new(0, line.text.len()).shifted(text.len());
            text.push_str(&line.text);
            labels.push(Label { span, definition: line.definition, terms: line.terms.clone() });
        }
        Self { name: lines[0].doc.clone(), doc: Document::plain(&text, dictionary), labels }
    }

    /// The label that makes one of the document's own sentences a definition.
    pub fn definition_at(&self, sentence: usize) -> Option<&Label> {
        let span = self.doc.span(self.doc.sentences[sentence].tokens.clone());
        let from = self.labels.partition_point(|label| label.span.end <= span.start);
        self.labels[from..].iter().take_while(|label| label.span.start < span.end).find(|label| label.definition)
    }

    /// A labelled sentence counts as found if a reported one overlaps it. Each comes with its first term.
    pub fn score(&self, reported: &[(Span, Option<String>)]) -> Score {
        let score = |label: &Label| {
            let found = reported.iter().find(|(span, _)| span.overlaps(label.span));
            let term_right = found.and_then(|found| found.1.as_ref()).is_some_and(|term| label.terms.contains(term));
            Score { sentences: Tally::of(found.is_some(), label.definition), terms_right: term_right.into() }
        };
        self.labels.iter().map(score).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub sentences: Tally,
    pub terms_right: usize,
}

impl Score {
    /// The share of true positives whose first term is a labelled one.
    pub fn term_accuracy(self) -> f64 {
        self.terms_right as f64 / self.sentences.right.max(1) as f64
    }
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |a, b| Self {
            sentences: a.sentences + b.sentences,
            terms_right: a.terms_right + b.terms_right,
        })
    }
}
