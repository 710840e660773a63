//! Names of people, places and organisations, learned from a treebank. The segmenter's own name tags are weak.

use serde::{Deserialize, Serialize};

use super::spans;
use crate::learn::linear::{Linear, Problem, Schedule, chances, templates};
use crate::text::span::Span;
use crate::text::{Context, Dictionary, Document, Lexicon, Tokens};

templates! {
    /// What suggests that a phrase names a person, a place or an organisation.
    enum NameFeature {
        TagPattern = 0,
        FirstCharacter = 1,
        LastCharacter = 2,
        LastWord = 3,
        TagsAtEnds = 4,
        ShapeBefore = 5,
        ShapeAfter = 6,
        CharacterBefore = 7,
        LastWordUsage = 8,
        FirstWordUsage = 9,
        Character = 10,
    }
}

/// A sentence with its names: 0 for a person, 1 for a place, 2 for an organisation.
pub struct NamedSentence {
    pub text: String,
    pub names: Vec<(Span, usize)>,
}

impl NamedSentence {
    /// Reads Universal NER's IOB2 files: a token a line, as `number ⇥ token ⇥ tag`.
    pub fn parse_all(file: &str) -> Vec<Self> {
        let sentence = |block: &str| {
            let mut sentence = Self { text: String::new(), names: Vec::new() };
            for line in block.lines().filter(|line| !line.starts_with('#')) {
                let [_, token, tag, ..] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
                let span = Span::new(0, token.len()).shifted(sentence.text.len());
                sentence.text.push_str(token);
                match (
                    ["B-PER", "B-LOC", "B-ORG"].iter().position(|&opening| opening == tag),
                    sentence.names.last_mut(),
                ) {
                    (Some(class), _) => sentence.names.push((span, class)),
                    (None, Some((name, _))) if tag.starts_with("I-") && name.end == span.start => name.end = span.end,
                    _ => {}
                }
            }
            sentence
        };
        file.split("\n\n").map(sentence).filter(|sentence| !sentence.text.is_empty()).collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Names(Linear);

/// Each feature takes three adjacent weights, one for each class.
fn features(context: &Context, span: &Tokens, all: &Tokens) -> impl Iterator<Item = u32> {
    let (first, last, before) = (span.start, span.end - 1, span.start.wrapping_sub(1));
    let (chars, several) = (context.chars(span.clone()).min(8) as u64, u64::from(span.len() > 1));
    let fixed = [
        NameFeature::TagPattern.with([context.pattern(span.clone())]),
        NameFeature::FirstCharacter.with([context.first_char(first), chars.min(4)]),
        NameFeature::LastCharacter.with([context.last_char(last)]),
        NameFeature::LastWord.with([context.word(last, all), several]),
        NameFeature::TagsAtEnds.with([context.tag(first, all), context.tag(last, all), chars]),
        NameFeature::ShapeBefore.with([context.shape(before, all)]),
        NameFeature::ShapeAfter.with([context.shape(span.end, all)]),
        NameFeature::CharacterBefore.with([if before < first { context.last_char(before) } else { 0 }]),
        NameFeature::LastWordUsage.with([
            context.tag(last, all),
            u64::from(context.usage(last).spread / 4),
            u64::from(context.usage(last).burst / 3),
        ]),
        NameFeature::FirstWordUsage.with([
            context.tag(first, all),
            u64::from(context.usage(first).spread / 4),
            several,
        ]),
    ];
    let characters = context.doc.folded(span.clone()).chars().take(8).map(|c| NameFeature::Character.with([c.into()]));
    fixed.into_iter().chain(characters).map(|slot| slot & !3)
}

impl Names {
    pub fn fit(sentences: &[NamedSentence], dictionary: &Dictionary, lexicon: &Lexicon) -> Self {
        let problems = crate::learn::parallel_map(sentences, |sentence| {
            let doc = Document::plain(&sentence.text, dictionary);
            let (context, all) = (Context::new(&doc, lexicon), 0..doc.tokens.len());
            let problem = |span: Tokens| {
                let mut problem = Problem::default();
                for class in 0..3 {
                    problem.option(features(&context, &span, &all).map(|slot| slot + class));
                }
                problem
                    .right
                    .extend(sentence.names.iter().filter(|name| name.0 == doc.span(span.clone())).map(|name| name.1));
                problem
            };
            spans::candidates(&doc, &all).into_iter().map(problem).collect::<Vec<_>>()
        });
        Self(Linear::fit(
            &problems.iter().flatten().collect::<Vec<_>>(),
            Schedule { epochs: 5, rate: 0.12, dropout: 0.15 },
        ))
    }

    /// The chances that a span names a person, a place and an organisation.
    pub fn chances(&self, context: &Context, span: &Tokens, sentence: &Tokens) -> [f32; 3] {
        let mut scores = [0.0; 3];
        for slot in features(context, span, sentence) {
            for (class, score) in (0..).zip(&mut scores) {
                *score += self.0.weight(slot + class);
            }
        }
        if scores.iter().all(|&score| score < -4.0) {
            [0.0; 3]
        } else {
            chances(&scores).try_into().unwrap_or_default()
        }
    }
}
