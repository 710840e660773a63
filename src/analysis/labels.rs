//! Takes the user's labels at their word. They overrule the models last, so nothing earlier need know of them.

use rustc_hash::FxHashMap;

use super::Definition;
use super::concepts::{Concept, ScoredWording, Why, Wording};
use crate::input::Corpus;
use crate::methods::definitions::labels::Line;
use crate::methods::definitions::{Reason, THRESHOLD, list_after};
use crate::text::span::Span;
use crate::text::{Document, Key};

/// A label, and a place where the text has its sentences.
pub(super) struct Labelled<'a> {
    doc: &'a Document,
    line: &'a Line,
    span: Span,
    /// The items that it leads in.
    list: Option<Span>,
}

/// A label is of whole sentences, spelled as in the text or folding to the same.
pub(super) fn in_text<'a>(doc: &'a Document, lines: &'a [Line]) -> Vec<Labelled<'a>> {
    if lines.is_empty() {
        return Vec::new();
    }
    // Each as a label's place in `lines`, and its first and last sentences.
    let mut places: Vec<(usize, usize, usize)> = Vec::new();
    // Folding hides code and formulas, so a sentence that has any is known only by its spelling.
    let spelled: FxHashMap<&str, usize> = lines.iter().enumerate().map(|(at, line)| (line.text.trim(), at)).collect();
    for (at, sentence) in doc.sentences.iter().enumerate() {
        if let Some(&label) = spelled.get(doc.span(sentence.tokens.clone()).of(&doc.text)) {
            places.push((label, at, at));
        }
    }
    let keys: Vec<Key> = lines.iter().map(|line| Key::of(&line.text)).collect();
    for (label, found) in doc.find_folded(&keys.iter().collect::<Vec<_>>()).into_iter().enumerate() {
        for tokens in found.into_iter().map(|folded| doc.tokens_at(folded)).filter(|tokens| !tokens.is_empty()) {
            let [first, last] = [tokens.start, tokens.end - 1].map(|token| doc.sentence_of(token));
            let mut beside =
                (doc.sentences[first].tokens.start..tokens.start).chain(tokens.end..doc.sentences[last].tokens.end);
            if beside.all(|token| doc.tokens[token].tag.is_break()) {
                places.push((label, first, last));
            }
        }
    }
    places.sort_unstable();
    places.dedup();
    let labelled = |(label, first, last): (usize, usize, usize)| Labelled {
        doc,
        line: &lines[label],
        span: doc.span(doc.sentences[first].tokens.start..doc.sentences[last].tokens.end),
        list: list_after(doc, last),
    };
    places.into_iter().map(labelled).collect()
}

impl Labelled<'_> {
    /// Afterwards its sentence defines the labelled terms, which are all listed, and no others.
    pub fn overrule(
        &self,
        corpus: &Corpus,
        definitions: &mut Vec<Definition>,
        concepts: &mut Vec<Concept>,
        listed: &mut usize,
    ) {
        let found: Vec<Definition> = definitions.extract_if(.., |found| found.span.overlaps(self.span)).collect();
        let terms = self.terms(&concepts[..*listed], &found);
        // The wordings that were cut from it, by their concepts' keys.
        let mut withdrawn: Vec<(Key, ScoredWording)> = Vec::new();
        for concept in concepts.iter_mut() {
            let own = concept.offers.extract_if(.., |offer| self.is_source_of(offer));
            withdrawn.extend(own.map(|offer| (concept.keys[0].clone(), offer)));
        }
        if !self.line.definition {
            return;
        }
        for term in &terms {
            let at = self.list_concept(term, concepts, listed);
            let concept = &mut concepts[at];
            let (wording, span) = match withdrawn.iter().find(|(key, _)| *key == concept.keys[0]) {
                Some((_, cut)) => (cut.wording.clone(), cut.span),
                None => {
                    let whole = Span { end: self.list.map_or(self.span.end, |list| list.end), ..self.span };
                    (Wording::selected(corpus, whole), self.span)
                }
            };
            concept.offers.insert(0, ScoredWording { wording, span, score: 1.0, reasons: vec![Reason::Labelled] });
        }
        let pronoun = found.first().filter(|found| found.terms.first() == terms.first()).and_then(|it| it.pronoun);
        let (span, list, reasons) = (self.span, self.list, vec![Reason::Labelled]);
        let place = definitions.partition_point(|other| other.span < span);
        definitions.insert(place, Definition { span, score: 1.0, terms, list, pronoun, reasons });
    }

    /// A wording may begin with the sentence before its own, so its end tells.
    fn is_source_of(&self, offer: &ScoredWording) -> bool {
        self.span.start < offer.span.end && offer.span.end <= self.span.end
    }

    /// Where the label names no term, the sentence stays with the entries that it defines already. Only if there are
    /// none is the definition model's guess taken.
    fn terms(&self, listed: &[Concept], found: &[Definition]) -> Vec<String> {
        let named: Vec<String> = self.line.terms.iter().filter(|term| !Key::of(term).is_empty()).cloned().collect();
        if !named.is_empty() {
            return named;
        }
        let is_shown = |offer: &ScoredWording| offer.score >= THRESHOLD && self.is_source_of(offer);
        let defined = listed.iter().filter(|concept| concept.offers.first().is_some_and(is_shown));
        let defined: Vec<String> = defined.map(|concept| concept.term.clone()).collect();
        if defined.is_empty() { found.iter().flat_map(|found| found.terms.clone()).collect() } else { defined }
    }

    /// Finds or makes the concept of a term, and gives its place among the listed ones.
    fn list_concept(&self, term: &str, concepts: &mut Vec<Concept>, listed: &mut usize) -> usize {
        let key = Key::of(term);
        let headed = concepts.iter().position(|concept| concept.keys[0] == key);
        let concept = match headed.or_else(|| concepts.iter().position(|concept| concept.keys.contains(&key))) {
            Some(at) if at < *listed => return at,
            Some(at) => concepts.remove(at),
            None => Concept {
                term: term.trim().to_owned(),
                occurrences: self.doc.find(&[&key]).concat(),
                keys: vec![key],
                ..Concept::default()
            },
        };
        concepts.insert(*listed, Concept { score: 1.0, why: Why::Labelled, ..concept });
        *listed += 1;
        *listed - 1
    }
}
