//! The places where a definition may start and end once the reader has been: between its clauses, inside one, and
//! beyond its sentence.

use super::Cutter;
use super::clauses::{Clauses, Edge};
use crate::analysis::concepts::propose::{Offer, Text};
use crate::analysis::reading::most;
use crate::methods::definitions::list_after;
use crate::text::{Tag, Tokens};

/// A definition may start or end inside a clause if the reader gives that this chance.
const LEAST_INSIDE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Where {
    Uncut,
    BetweenClauses,
    InsideClause,
    /// It takes in the sentence before or after.
    Beyond,
    /// It drops the list that the sentence leads in.
    BeforeList,
}

/// A token at which a definition may start, or before which it may end.
#[derive(Clone, Copy)]
pub struct Bound {
    pub token: usize,
    pub place: Where,
    /// How far the draft's cutter puts it below its best on that side, in log odds.
    pub doubt: f32,
}

/// The first of each side cuts nothing of `words`.
pub struct Bounds<'a> {
    text: &'a Text<'a>,
    offer: &'a Offer,
    pub words: Tokens,
    pub starts: Vec<Bound>,
    pub ends: Vec<Bound>,
}

fn between_clauses(edges: &[Edge], cutter: &Cutter) -> Vec<Bound> {
    let scores: Vec<f32> = edges.iter().map(|edge| cutter.score(edge)).collect();
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let bound = |at: usize| Bound {
        token: edges[at].token,
        place: if at == 0 { Where::Uncut } else { Where::BetweenClauses },
        doubt: best - scores[at],
    };
    (0..edges.len()).map(bound).collect()
}

/// It shares the doubt about the nearest of the bounds that there are.
fn inside_clause(token: usize, known: &[Bound]) -> Bound {
    let nearest = known.iter().min_by_key(|bound| bound.token.abs_diff(token));
    Bound { token, place: Where::InsideClause, doubt: nearest.map_or(0.0, |bound| bound.doubt) }
}

impl<'a> Bounds<'a> {
    pub fn new(text: &'a Text<'a>, offer: &'a Offer, words: Tokens, cutter: &Cutter) -> Self {
        let clauses = Clauses::new(text, offer, words.clone());
        let [starts, ends] = [clauses.starts(), clauses.ends()].map(|edges| between_clauses(&edges, cutter));
        let mut bounds = Self { text, offer, words, starts, ends };
        bounds.starts.extend(bounds.inner_starts().into_iter().chain(bounds.with_sentence_before()));
        bounds
            .ends
            .extend(bounds.inner_ends().into_iter().chain(bounds.with_sentence_after()).chain(bounds.before_list()));
        bounds
    }

    fn has_letters(&self, token: usize) -> bool {
        self.text.doc.text_at(token).contains(char::is_alphanumeric)
    }

    fn is_formula(&self, token: usize) -> bool {
        self.text.doc.tokens[token].tag == Tag::Opaque
    }

    /// The chance that the wording opens at this token. The reader marks its first letter.
    pub fn opens(&self, token: usize) -> f32 {
        let first = (token..self.words.end).find(|&at| self.has_letters(at)).unwrap_or(token);
        most(self.text.marks_of(token..first + 1), |marks| marks.opens_wording)
    }

    /// The chance that it closes before this token. The reader marks its last letter.
    pub fn closes(&self, token: usize) -> f32 {
        let last = (self.words.start..token).rfind(|&at| self.has_letters(at)).unwrap_or(self.words.start);
        most(self.text.marks_of(last..token), |marks| marks.closes_wording)
    }

    /// The offer's name, if it is among the words. No cut drops it.
    fn name(&self) -> Option<&Tokens> {
        Some(&self.offer.mention.tokens).filter(|name| self.words.contains(&name.start))
    }

    fn inner_starts(&self) -> Vec<Bound> {
        let places = self.words.start + 1..self.name().map_or(self.words.end, |name| name.start + 1);
        let may_start = |&token: &usize| {
            self.starts.iter().all(|known| known.token != token)
                && (self.has_letters(token) || self.is_formula(token))
                && self.opens(token) >= LEAST_INSIDE
        };
        places.filter(may_start).map(|token| inside_clause(token, &self.starts)).collect()
    }

    /// A definition ends only before a mark, such as a bracket or a dash, or after a formula.
    fn inner_ends(&self) -> Vec<Bound> {
        let places = self.name().map_or(self.words.start + 1, |name| name.end)..self.words.end;
        let may_end = |&token: &usize| {
            let is_mark = matches!(self.text.doc.text_at(token), "(" | ")" | "—" | "——" | "," | ";" | ":");
            self.ends.iter().all(|known| known.token != token && known.token != token + 1)
                && (is_mark || self.is_formula(token - 1))
                && self.closes(token) >= LEAST_INSIDE
        };
        places.filter(may_end).map(|token| inside_clause(token, &self.ends)).collect()
    }

    /// The tokens of a sentence beside the offer's, if that is of the same paragraph.
    fn neighbour(&self, sentence: usize) -> Option<Tokens> {
        let (doc, own) = (self.text.doc, self.offer.sentence);
        let may_take =
            self.words == doc.sentences[own].tokens && self.text.blocks.of(own).sentences.contains(&sentence);
        may_take.then(|| doc.sentences[sentence].tokens.clone())
    }

    fn with_sentence_before(&self) -> Option<Bound> {
        let before = self.neighbour(self.offer.sentence.checked_sub(1)?).filter(|_| self.name().is_some())?;
        Some(Bound { token: before.start, place: Where::Beyond, ..self.starts[0] })
    }

    /// Never one that would come without what it leads in.
    fn with_sentence_after(&self) -> Option<Bound> {
        let after = self.neighbour(self.offer.sentence + 1).filter(|it| self.text.doc.text_at(it.end - 1) != ":")?;
        Some(Bound { token: after.end, place: Where::Beyond, ..self.ends[0] })
    }

    /// The list that the words lead in. A definition has it unless its end is cut.
    pub fn list(&self) -> Option<Tokens> {
        let (doc, at) = (self.text.doc, self.offer.sentence);
        let list = list_after(doc, at).filter(|_| self.words.end == doc.sentences[at].tokens.end)?;
        Some(doc.tokens_in(list))
    }

    fn before_list(&self) -> Option<Bound> {
        self.list().map(|_| Bound { token: self.words.end - 1, place: Where::BeforeList, ..self.ends[0] })
    }
}
