//! The cuts that may be made of a sentence which the reader has marked, and what speaks for each.

use std::ops::{Add, Sub};

use super::bounds::{Bound, Bounds, Where};
use super::limits::{content_words, keeps_pairs};
use super::{Cutter, said_of};
use crate::analysis::concepts::propose::{Offer, Proposals};
use crate::analysis::reading::{mean, most};
use crate::learn::columns;
use crate::text::Tokens;

columns! {
    /// Amounts are in letters. "Before" and "after" are of what the cut leaves out.
    pub(super) struct CutRow {
        start_place,
        end_place,
        start_doubt,
        end_doubt,
        doubt,
        leads_in_list,
        tag_before_start,
        tag_at_start,
        words_before_name,
        words_after_name,
        content_words,
        letters,
        letters_before,
        letters_after,
        opens,
        closes,
        opens_later,
        closes_earlier,
        wording_share,
        outside_wording,
        wording_before,
        wording_after,
        core,
        core_share,
        core_before,
        core_after,
        own_core,
        own_core_kept,
        own_core_before,
        own_core_after,
        own_share,
        own_meaning_share,
        own_meaning_before,
        own_meaning_after,
    }
}

/// How many letters some words have, and how many of those the reader expects to be of each kind.
#[derive(Clone, Copy, Default)]
struct Letters {
    all: f32,
    wording: f32,
    core: f32,
    /// Given to the offer's name: all those, those of a core, and those of a definition.
    own: f32,
    own_core: f32,
    own_meaning: f32,
}

impl Letters {
    fn of(proposals: &Proposals, offer: &Offer, token: usize) -> Self {
        let (text, marks) = (&proposals.text, proposals.text.marks_of(token..token + 1));
        // A formula is one token, however many letters it prints.
        let printed = text.doc.span(token..token + 1).of(&text.doc.text);
        let all = printed.chars().filter(|c| c.is_alphanumeric()).count() as f32;
        let own = all * mean(marks, |marks| text.owned_by(&proposals.names[offer.name], marks));
        let in_core = mean(marks, |marks| marks.in_core);
        Self {
            all,
            wording: all * mean(marks, |marks| marks.in_wording),
            core: all * in_core,
            own,
            own_core: own * in_core,
            own_meaning: own * mean(marks, |marks| marks.in_definition),
        }
    }

    fn combined(self, other: Self, by: fn(f32, f32) -> f32) -> Self {
        Self {
            all: by(self.all, other.all),
            wording: by(self.wording, other.wording),
            core: by(self.core, other.core),
            own: by(self.own, other.own),
            own_core: by(self.own_core, other.own_core),
            own_meaning: by(self.own_meaning, other.own_meaning),
        }
    }
}

fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

pub struct Cut {
    pub words: Tokens,
    /// At how many of its two ends it departs from the uncut words.
    pub changes: u8,
    pub row: [f32; CutRow::COUNT],
}

struct Evidence<'a> {
    proposals: &'a Proposals<'a>,
    offer: &'a Offer,
    bounds: &'a Bounds<'a>,
    list: Option<Tokens>,
    /// All that some cut keeps.
    reach: Tokens,
    /// For each token of that, and for its end: the letters before it.
    running: Vec<Letters>,
}

impl<'a> Evidence<'a> {
    fn new(proposals: &'a Proposals<'a>, offer: &'a Offer, bounds: &'a Bounds<'a>) -> Self {
        let list = bounds.list();
        let first = bounds.starts.iter().map(|start| start.token).fold(bounds.words.start, usize::min);
        let ends = bounds.ends.iter().map(|end| end.token).chain(list.as_ref().map(|list| list.end));
        let (reach, mut running) = (first..ends.fold(bounds.words.end, usize::max), vec![Letters::default()]);
        for token in reach.clone() {
            running.push(running[running.len() - 1].combined(Letters::of(proposals, offer, token), f32::add));
        }
        Self { proposals, offer, bounds, list, reach, running }
    }

    fn letters(&self, tokens: Tokens) -> Letters {
        let [before, through] = [tokens.start, tokens.end].map(|token| self.running[token - self.reach.start]);
        through.combined(before, f32::sub)
    }

    /// Where it starts and ends, and what the reader and the draft's cutter think of those places.
    fn of_bounds(&self, row: &mut CutRow, start: Bound, end: Bound) {
        let (text, name) = (&self.proposals.text, &self.offer.mention.tokens);
        let tag = |token: usize| f32::from(text.doc.tokens[token].tag as u8);
        (row.start_place, row.end_place) = (f32::from(start.place as u8), f32::from(end.place as u8));
        (row.start_doubt, row.end_doubt, row.doubt) = (start.doubt, end.doubt, start.doubt + end.doubt);
        row.leads_in_list = self.list.is_some().into();
        row.tag_before_start = if start.place == Where::InsideClause { tag(start.token - 1) } else { -1.0 };
        row.tag_at_start = tag(start.token);
        row.words_before_name = name.start as f32 - start.token as f32;
        row.words_after_name = end.token as f32 - name.end as f32;
        row.content_words = content_words(text, self.offer, start.token..end.token) as f32;
        (row.opens, row.closes) = (self.bounds.opens(start.token), self.bounds.closes(end.token));
        // Its own first and last letters are among the two tokens at either end.
        let inner = text.marks_of(start.token + 2..end.token.saturating_sub(2));
        row.opens_later = most(inner, |marks| marks.opens_wording);
        row.closes_earlier = most(inner, |marks| marks.closes_wording);
    }

    /// What it keeps and what it leaves out.
    fn of_letters(&self, row: &mut CutRow, tokens: Tokens) {
        let (before, after) = (self.letters(self.reach.start..tokens.start), self.letters(tokens.end..self.reach.end));
        let kept = self.letters(tokens);
        (row.letters, row.letters_before, row.letters_after) = (kept.all, before.all, after.all);
        (row.wording_share, row.outside_wording) = (share(kept.wording, kept.all), kept.all - kept.wording);
        (row.wording_before, row.wording_after) = (before.wording, after.wording);
        (row.core, row.core_before, row.core_after) = (kept.core, before.core, after.core);
        (row.own_core, row.own_core_before, row.own_core_after) = (kept.own_core, before.own_core, after.own_core);
        (row.own_meaning_before, row.own_meaning_after) = (before.own_meaning, after.own_meaning);
        row.core_share = share(kept.core, kept.all);
        row.own_core_kept = share(kept.own_core, before.own_core + kept.own_core + after.own_core);
        row.own_share = share(kept.own, kept.all);
        row.own_meaning_share = share(kept.own_meaning, kept.all);
    }

    fn cut(&self, start: Bound, end: Bound) -> Cut {
        let mut row = CutRow::default();
        let list = self.list.as_ref().filter(|_| end.place == Where::Uncut);
        self.of_bounds(&mut row, start, end);
        self.of_letters(&mut row, start.token..list.map_or(end.token, |list| list.end));
        let changes = u8::from(start.place != Where::Uncut) + u8::from(end.place != Where::Uncut);
        Cut { words: start.token..end.token, changes, row: row.values() }
    }
}

/// The first cuts nothing. `cutter` is the draft's.
pub fn cuts(proposals: &Proposals, offer: &Offer, cutter: &Cutter) -> Vec<Cut> {
    let text = &proposals.text;
    let bounds = Bounds::new(text, offer, said_of(text, offer), cutter);
    let (evidence, mut cuts) = (Evidence::new(proposals, offer, &bounds), Vec::new());
    for &start in &bounds.starts {
        for &end in &bounds.ends {
            let words = start.token..end.token;
            let is_sound =
                || keeps_pairs(text.doc, words.clone(), &bounds.words) && content_words(text, offer, words.clone()) > 0;
            if words == bounds.words || is_sound() {
                cuts.push(evidence.cut(start, end));
            }
        }
    }
    cuts
}
