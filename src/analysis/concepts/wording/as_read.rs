//! Where the reader would start and end a definition: more places, and what speaks for each.

use super::clauses::{Clauses, Edge, Side};
use crate::analysis::concepts::propose::{Name, Offer, Proposals, Text};
use crate::analysis::reading::{mean, most};
use crate::learn::linear::templates;
use crate::text::{Tag, Tokens};

/// A definition may start or end inside a clause if the reader gives that this chance.
const LEAST_INSIDE: f32 = 0.1;

templates! {
    /// Each is filled with the side first. The numbers follow those of the clauses' own.
    enum Template {
        Boundary = 30,
        KeptWording = 31,
        KeptCore = 32,
        KeptOwner = 33,
        DroppedWording = 34,
        DroppedCore = 35,
        InsideClause = 36,
        NextSentence = 37,
        NextSentenceOwner = 38,
        NextSentenceWord = 39,
        // What the words say counts for less beside the reader's word, so it has other weights than in a draft.
        BesideReader = 40,
        WordAtCut = 41,
    }
}

/// A chance in steps of its log odds.
fn level(chance: f32) -> u64 {
    [0.02, 0.06, 0.15, 0.3, 0.5, 0.7, 0.85, 0.94, 0.98].partition_point(|&step| step <= chance) as u64
}

pub struct AsRead<'a> {
    text: &'a Text<'a>,
    name: &'a Name,
    offer: &'a Offer,
    clauses: &'a Clauses<'a>,
}

impl<'a> AsRead<'a> {
    pub fn new(proposals: &'a Proposals, offer: &'a Offer, clauses: &'a Clauses) -> Self {
        Self { text: &proposals.text, name: &proposals.names[offer.name], offer, clauses }
    }

    /// The chance that the wording opens at this token, or closes before it. The reader marks its outermost letters.
    fn boundary(&self, side: Side, token: usize) -> f32 {
        let words = self.clauses.words();
        match side {
            Side::Start => {
                let first = (token..words.end).find(|&at| self.has_letters(at)).unwrap_or(token);
                most(self.text.marks_of(token..first + 1), |marks| marks.opens_wording)
            }
            Side::End => {
                let last = (words.start..token).rfind(|&at| self.has_letters(at)).unwrap_or(words.start);
                most(self.text.marks_of(last..token), |marks| marks.closes_wording)
            }
        }
    }

    fn has_letters(&self, token: usize) -> bool {
        self.text.doc.text_at(token).contains(char::is_alphanumeric)
    }

    fn owned(&self, tokens: Tokens) -> f32 {
        mean(self.text.marks_of(tokens), |marks| self.text.owned_by(self.name, marks))
    }

    /// What the reader says of the edge, and of each clause between the name's own and that end of the sentence.
    fn heard(&self, side: Side, Edge { token, features }: Edge) -> Edge {
        let (words, number) = (self.clauses.words(), side as u64);
        let is_outermost = token == words.start || token == words.end;
        let mut features: Vec<u32> = features.into_iter().map(|it| Template::BesideReader.with([it.into()])).collect();
        features.push(Template::Boundary.with([number, level(self.boundary(side, token)), is_outermost.into()]));
        for clause in self.clauses.beyond_own(side) {
            let marks = self.text.marks_of(clause.clone());
            let wording = level(mean(marks, |marks| marks.in_wording));
            let core = level(mean(marks, |marks| marks.in_core));
            let is_kept = if side == Side::Start { clause.end > token } else { clause.start < token };
            if is_kept {
                let owned = level(self.owned(clause));
                features.push(Template::KeptWording.with([number, wording]));
                features.push(Template::KeptCore.with([number, core, owned / 3]));
                features.push(Template::KeptOwner.with([number, owned]));
            } else {
                features.push(Template::DroppedWording.with([number, wording]));
                features.push(Template::DroppedCore.with([number, core]));
            }
        }
        Edge { token, features }
    }

    /// The edge that takes in the sentence before or after, if that is of the same paragraph. `whole` cuts nothing.
    fn with_neighbour(&self, side: Side, whole: &Edge) -> Option<Edge> {
        let (doc, at) = (self.text.doc, self.offer.sentence);
        let neighbour = if side == Side::Start { at.checked_sub(1)? } else { at + 1 };
        let is_whole_sentence = self.clauses.words() == doc.sentences[at].tokens;
        let may_take = is_whole_sentence && (side == Side::End || self.offer.mention.sentence == at);
        if !may_take || !self.text.blocks.of(at).sentences.contains(&neighbour) {
            return None;
        }
        let (tokens, number) = (doc.sentences[neighbour].tokens.clone(), side as u64);
        if doc.text_at(tokens.end - 1) == ":" && side == Side::End {
            // It would come without what it leads in.
            return None;
        }
        let defining = level(mean(self.text.sentence_marks(neighbour), |marks| marks.in_definition));
        let mut features = whole.features.clone();
        features.extend([
            Template::NextSentence.with([number, level(self.boundary(side, whole.token))]),
            Template::NextSentenceOwner.with([number, level(self.owned(tokens.clone())) / 2, defining / 2]),
            Template::NextSentenceWord.with([number, self.text.context.shape(tokens.start, &tokens)]),
        ]);
        Some(Edge { token: if side == Side::Start { tokens.start } else { tokens.end }, features })
    }

    /// The places on one side of the name where only the reader would cut. A definition ends only before a mark, such
    /// as a bracket or a dash, or after a formula.
    fn inside_clauses(&self, side: Side, known: &[Edge]) -> Vec<Edge> {
        let (doc, words, name) = (self.text.doc, self.clauses.words(), &self.offer.mention.tokens);
        let places = match (side, words.contains(&name.start)) {
            (_, false) => words.start + 1..words.end,
            (Side::Start, true) => words.start + 1..name.start + 1,
            (Side::End, true) => name.end..words.end,
        };
        let is_known = |token: usize| known.iter().any(|edge| edge.token == token);
        let is_formula = |token: usize| doc.tokens[token].tag == Tag::Opaque;
        let may_cut = |&token: &usize| match side {
            Side::Start => !is_known(token) && (self.has_letters(token) || is_formula(token)),
            Side::End => {
                let is_mark = matches!(doc.text_at(token), "(" | ")" | "—" | "——" | "," | ";" | ":");
                !is_known(token) && !is_known(token + 1) && (is_mark || is_formula(token - 1))
            }
        };
        let edge = |token: usize| {
            let dropped = self.text.context.shape(if side == Side::Start { token - 1 } else { token }, &words);
            let beside_name = u64::from(token == name.start || token == name.end);
            let features = [
                Template::InsideClause.with([side as u64, beside_name]),
                Template::WordAtCut.with([side as u64, dropped]),
            ];
            Edge { token, features: features.into() }
        };
        places.filter(may_cut).filter(|&token| self.boundary(side, token) >= LEAST_INSIDE).map(edge).collect()
    }

    /// `edges` are those of the clauses, of which the first cuts nothing.
    pub fn edges(&self, side: Side, mut edges: Vec<Edge>) -> Vec<Edge> {
        edges.extend(self.inside_clauses(side, &edges));
        let mut edges: Vec<Edge> = edges.into_iter().map(|edge| self.heard(side, edge)).collect();
        edges.extend(self.with_neighbour(side, &edges[0]));
        edges
    }
}
