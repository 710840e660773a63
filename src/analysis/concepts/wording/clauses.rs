//! The places where a definition may start and end in its sentence, and what speaks for each.

use crate::analysis::concepts::propose::{Lead, Offer, Text};
use crate::learn::linear::{bucket, templates};
use crate::methods::definitions::cues::Cue;
use crate::text::{Tag, Tokens, hash};

/// No more clauses are weighed on either side of the name's.
const MOST_CLAUSES: usize = 8;
/// A clause of so few tokens, as 一般来说，, leads in the next.
const LONGEST_LEAD_IN: usize = 3;

templates! {
    /// Each is filled with the side first. "Outer" is the clause that a cut drops, and "inner" the one that it keeps.
    enum Template {
        Kept = 0,
        KeptLength = 1,
        KeptWord = 2,
        AtName = 3,
        Mark = 4,
        OuterAndOwn = 5,
        OuterAndInner = 6,
        OuterLength = 7,
        OuterOpens = 8,
        OuterOpensWithTwo = 9,
        OuterEnds = 10,
        InnerOpens = 11,
        InnerEnds = 12,
        OuterWord = 13,
        Parallel = 14,
        Dropped = 15,
        BeforeName = 16,
        AfterTie = 17,
        TieWord = 18,
        OuterText = 19,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Start,
    End,
}

/// A token at which a definition may start, or before which it may end.
pub struct Edge {
    pub token: usize,
    pub features: Vec<u32>,
}

/// What a clause has in it, as bits.
mod has {
    pub const OWN_NAME: u64 = 1;
    pub const OTHER_NAME: u64 = 2;
    pub const NAMING: u64 = 4;
    pub const MEANING: u64 = 8;
    pub const BEING: u64 = 16;
    pub const COLON: u64 = 32;
    pub const RENAMING: u64 = 64;
}

struct Clause {
    /// With the mark that ends it.
    tokens: Tokens,
    contents: u64,
}

pub struct Clauses<'a> {
    text: &'a Text<'a>,
    offer: &'a Offer,
    all: Vec<Clause>,
    /// The one that has the name, or the first if none has.
    own: usize,
}

/// 1 for a mark that opens a bracket or a quotation, and -1 for one that closes it.
pub fn nesting(word: &str) -> isize {
    match word {
        "(" | "“" | "《" => 1,
        ")" | "”" | "》" => -1,
        _ => 0,
    }
}

fn contents(text: &Text, tokens: Tokens, name: &Tokens) -> u64 {
    let (doc, mut contents) = (text.doc, 0);
    for token in tokens.clone() {
        contents |= match text.cue(token) {
            Cue::Naming => has::NAMING,
            Cue::Renaming => has::RENAMING,
            Cue::Meaning | Cue::SoCalled => has::MEANING,
            Cue::Being => has::BEING,
            _ => 0,
        };
    }
    let is_other =
        |other: &Tokens| tokens.contains(&other.start) && (other.end <= name.start || name.end <= other.start);
    let defined = text.definition_in(doc.sentence_of(tokens.start)).map_or(&[][..], |it| &it.found.terms);
    let is_glossed =
        |at: usize| at != name.end && doc.text_at(at) == "(" && at + 1 < tokens.end && doc.word(at + 1).chars > 3;
    let has_other_name = text.leads_in(tokens.clone()).iter().any(|(lead, _)| is_other(lead))
        || defined.iter().any(is_other)
        || tokens.clone().any(is_glossed);
    let flags = [
        (has::OWN_NAME, doc.folded(tokens.clone()).contains(doc.folded(name.clone()))),
        (has::OTHER_NAME, has_other_name),
        (has::COLON, doc.text_at(tokens.end - 1) == ":"),
    ];
    flags.into_iter().filter(|&(_, is_set)| is_set).fold(contents, |contents, (bit, _)| contents | bit)
}

impl<'a> Clauses<'a> {
    /// Of these words of the offer's sentence. A mark inside brackets or quotation marks parts none.
    pub fn new(text: &'a Text<'a>, offer: &'a Offer, words: Tokens) -> Self {
        let (mut all, mut start, mut depth) = (Vec::new(), words.start, 0usize);
        for at in words.clone() {
            depth = depth.saturating_add_signed(nesting(text.doc.text_at(at)));
            if at + 1 == words.end || (depth == 0 && matches!(text.doc.text_at(at), "," | ";" | ":")) {
                all.push(Clause {
                    tokens: start..at + 1,
                    contents: contents(text, start..at + 1, &offer.mention.tokens),
                });
                start = at + 1;
            }
        }
        let own = all.iter().position(|clause| clause.tokens.contains(&offer.mention.tokens.start)).unwrap_or(0);
        Self { text, offer, all, own }
    }

    /// Leaves out the clauses that define other terms as the name's own does: 甲是指…，乙是指…, or 甲：…；乙：….
    pub fn drop_parallels(&mut self) {
        let cues = self.all[self.own].contents & (has::MEANING | has::NAMING | has::BEING | has::COLON);
        let is_parallel = |at: usize| {
            let contents = self.all[at].contents;
            contents & (has::OWN_NAME | has::OTHER_NAME) == has::OTHER_NAME && contents & cues != 0
        };
        let follows_semicolon = |at: usize| at > 0 && self.text.doc.text_at(self.all[at].tokens.start - 1) == ";";
        // Other cues are too common for a comma to part two definitions.
        let opens_definition = |at: usize| follows_semicolon(at) || self.all[at].contents & cues & has::MEANING != 0;
        if !self.all[self.own].tokens.contains(&self.offer.mention.tokens.start) {
            return;
        }
        let end = (self.own + 1..self.all.len()).find(|&at| is_parallel(at) && opens_definition(at));
        let earlier = (0..self.own).rfind(|&at| is_parallel(at));
        let start = earlier.and_then(|earlier| (earlier + 1..=self.own).find(|&at| opens_definition(at))).unwrap_or(0);
        self.all.truncate(end.unwrap_or(self.all.len()));
        self.all.drain(..start);
        self.own -= start;
    }

    fn shape(&self, token: usize, clause: &Clause) -> u64 {
        self.text.context.shape(token, &clause.tokens)
    }

    fn everyday_words(&self, tokens: Tokens) -> impl Iterator<Item = u64> {
        tokens.filter(|&at| self.text.is_everyday(at)).map(|at| self.text.doc.word(at).hash)
    }

    /// Of keeping the clauses from the name's own as far as `inner`.
    fn of_keeping(&self, side: Side, inner: usize) -> Vec<u32> {
        let beyond_own = if side == Side::Start { inner..self.own } else { self.own + 1..inner + 1 };
        let (side, own) = (side as u64, &self.all[self.own]);
        let kept_words: usize = self.all[beyond_own.clone()].iter().map(|clause| clause.tokens.len()).sum();
        let beside_name = (kept_words + own.tokens.len()).saturating_sub(self.offer.mention.tokens.len());
        let mut features = vec![Template::KeptLength.with([side, bucket(beside_name), own.contents])];
        for clause in &self.all[beyond_own] {
            features.push(Template::Kept.with([side, clause.contents]));
            features
                .extend(self.everyday_words(clause.tokens.clone()).map(|word| Template::KeptWord.with([side, word])));
        }
        features
    }

    /// Of cutting between two clauses, and dropping `outer` and those beyond it.
    fn of_cutting(&self, side: Side, inner: &Clause, outer: &Clause, dropped: &[Clause]) -> Vec<u32> {
        let (doc, own) = (self.text.doc, &self.all[self.own]);
        let mark = doc.word(if side == Side::Start { outer } else { inner }.tokens.end - 1).hash;
        let is_shared = |&at: &usize| {
            doc.word(at).chinese && own.tokens.clone().any(|it| doc.tokens[it].word == doc.tokens[at].word)
        };
        let shared = bucket(outer.tokens.clone().filter(is_shared).count());
        let opens_alike = self.shape(outer.tokens.start, outer) == self.shape(own.tokens.start, own);
        let (side, first) = (side as u64, outer.tokens.start);
        let mut features = vec![
            Template::Mark.with([side, mark]),
            Template::OuterAndOwn.with([side, outer.contents, own.contents]),
            Template::OuterAndInner.with([side, outer.contents, inner.contents & has::OTHER_NAME, mark]),
            Template::OuterLength.with([side, bucket(outer.tokens.len()), mark]),
            Template::OuterOpens.with([side, self.shape(first, outer)]),
            Template::OuterOpensWithTwo.with([side, self.shape(first, outer), self.shape(first + 1, outer)]),
            Template::OuterEnds.with([side, self.shape(outer.tokens.end.wrapping_sub(2), outer)]),
            Template::InnerOpens.with([side, self.shape(inner.tokens.start, inner), inner.contents & has::NAMING]),
            Template::InnerEnds.with([side, self.shape(inner.tokens.end.wrapping_sub(2), inner)]),
            Template::Parallel.with([side, shared, opens_alike.into(), mark]),
            Template::Dropped.with([side, dropped.iter().fold(0, |all, clause| all | clause.contents), mark]),
        ];
        if outer.tokens.len() <= LONGEST_LEAD_IN + 1 {
            features.push(Template::OuterText.with([side, hash(doc.folded(outer.tokens.clone()))]));
        }
        features.extend(self.everyday_words(outer.tokens.clone()).map(|word| Template::OuterWord.with([side, word])));
        features
    }

    /// The edge after a conjunction, such as 而, that opens a clause. `opening` is the edge before it.
    fn after_tie(&self, clause: &Clause, opening: &Edge) -> Option<Edge> {
        let (doc, tie) = (self.text.doc, clause.tokens.start);
        let may_tie = matches!(doc.tokens[tie].tag, Tag::Conjunction | Tag::Pronoun | Tag::Adverb);
        let leaves_clause = clause.tokens.len() > LONGEST_LEAD_IN && !self.offer.mention.tokens.contains(&tie);
        let own = [Template::AfterTie.with([doc.tokens[tie].tag as u64]), Template::TieWord.with([doc.word(tie).hash])];
        (may_tie && leaves_clause).then(|| Edge { token: tie + 1, features: [&opening.features[..], &own].concat() })
    }

    /// From the first clause to the name's own, and then the name itself, as in 本法所称X. Where the name is in another
    /// sentence, the first clause may be dropped, as 定义： is.
    pub fn starts(&self) -> Vec<Edge> {
        let (mention, own) = (&self.offer.mention, &self.all[self.own]);
        let has_name = own.tokens.contains(&mention.tokens.start);
        let last = if has_name { self.own } else { 1.min(self.all.len() - 1) };
        let mut edges = Vec::new();
        for at in (0..=last).filter(|&at| at == 0 || at + MOST_CLAUSES > last) {
            let mut features = self.of_keeping(Side::Start, at.min(self.own));
            if at > 0 {
                features.extend(self.of_cutting(Side::Start, &self.all[at], &self.all[at - 1], &self.all[..at]));
            }
            let edge = Edge { token: self.all[at].tokens.start, features };
            let after_tie = self.after_tie(&self.all[at], &edge);
            edges.extend([edge].into_iter().chain(after_tie));
        }
        let before = mention.tokens.start.wrapping_sub(1);
        if has_name
            && own.tokens.contains(&before)
            && self.text.cue(before) == Cue::SoCalled
            && mention.has(Lead::Named)
        {
            let mut features = self.of_keeping(Side::Start, self.own);
            features.push(Template::AtName.with([bucket(mention.tokens.start - self.all[0].tokens.start)]));
            features.push(Template::BeforeName.with([self.shape(before, own)]));
            edges.push(Edge { token: mention.tokens.start, features });
        }
        edges
    }

    /// All the words that a definition may keep.
    pub fn words(&self) -> Tokens {
        self.all[0].tokens.start..self.all[self.all.len() - 1].tokens.end
    }

    /// From the last clause back to the name's own.
    pub fn ends(&self) -> Vec<Edge> {
        let last = self.all.len() - 1;
        let edge = |at: usize| {
            let mut features = self.of_keeping(Side::End, at);
            if at < last {
                features.extend(self.of_cutting(Side::End, &self.all[at], &self.all[at + 1], &self.all[at + 1..]));
            }
            Edge { token: self.all[at].tokens.end, features }
        };
        let may_end = |&at: &usize| {
            let leads_in = self.all[at].contents & has::COLON != 0
                || (at > self.own && self.all[at].tokens.len() <= LONGEST_LEAD_IN);
            at == last || (at < self.own + MOST_CLAUSES && !leads_in)
        };
        (self.own..=last).rev().filter(may_end).map(edge).collect()
    }
}
