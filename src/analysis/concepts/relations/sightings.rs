//! The places where one concept may be said to be narrower than another, each with the words around the two.

use std::ops::Range;

use crate::analysis::blocks::Block;
use crate::analysis::concepts::propose::Text;
use crate::learn::linear::{bucket, templates};
use crate::text::Tokens;
use crate::text::layout::Kind;
use crate::text::span::Span;

/// A list meets so many of the lists after it in its sentence.
const LISTS_AHEAD: usize = 4;
/// In words: between two members of a list, and between two lists that meet.
const WIDEST_GAP: usize = 5;
const FURTHEST: usize = 28;
/// The members of a longer list are not all taken for its own.
const LONGEST_LIST: usize = 16;
/// A block is looked at under so many of the blocks above it, and under so many lists of each.
const LEVELS_ABOVE: usize = 3;
const LISTS_ABOVE: usize = 4;
/// In words. Every concept in so short a block may be what it is about.
const SHORT_BLOCK: usize = 10;

/// A mention of a concept.
pub struct Use {
    pub concept: usize,
    pub folded: Span,
    pub tokens: Tokens,
    pub sentence: usize,
}

/// Uses that are listed together, as A、B和C are, by their places. Most stand alone.
pub type List = Range<usize>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// Both are in one sentence.
    Sentence,
    /// One is in a sentence that goes on about the other without naming it.
    Topic,
    /// The narrower opens a block under the broader.
    Outline,
}

pub struct Sighting {
    pub narrower: List,
    pub broader: List,
    pub way: Way,
    /// The one that shows it.
    pub sentence: usize,
    /// Hashed features, as places in [`Sightings::words`].
    pub words: Range<usize>,
}

templates! {
    enum Template {
        Apart = 0,
        Between = 1,
        Opening = 2,
        Closing = 3,
        Ends = 4,
        Before = 5,
        After = 6,
        TwoBefore = 7,
        TwoAfter = 8,
        Around = 9,
        Length = 10,
        InClause = 11,
        Blocks = 12,
        LaterInClause = 13,
        ClosingAndAfter = 14,
        LastWords = 15,
    }
}

/// The part that a list plays in a sighting. The same words say different things of each.
#[derive(Clone, Copy)]
enum Role {
    NarrowerFirst,
    BroaderSecond,
    BroaderFirst,
    NarrowerSecond,
    NarrowerThanTopic,
    BroaderThanTopic,
    Below,
    Above,
}

pub struct Sightings {
    pub all: Vec<Sighting>,
    pub words: Vec<u32>,
    pub lists: Vec<List>,
}

struct Finder<'a> {
    text: &'a Text<'a>,
    uses: &'a [Use],
    lists: &'a [List],
    all: Vec<Sighting>,
    words: Vec<u32>,
}

/// Where the text goes on after a name, past its closing quotation mark and its bracketed English.
fn past_aside(text: &Text, mut at: usize, limit: usize) -> usize {
    if at < limit && text.doc.text_at(at) == "”" {
        at += 1;
    }
    text.doc.bracket_at(at, limit).map_or(at, |inside| (inside.end + 1).min(limit))
}

fn lists(text: &Text, uses: &[Use]) -> Vec<List> {
    let goes_on = |last: &Use, next: &Use| {
        let gap = past_aside(text, last.tokens.end, next.tokens.start)..next.tokens.start;
        let joins =
            |at: usize| matches!(text.doc.text_at(at), "、" | "和" | "与" | "及" | "以及" | "或" | "或者" | "/");
        let parts = |at: usize| matches!(text.doc.text_at(at), "," | ";" | ":" | "是" | "的" | "为" | "等" | "\t");
        let is_comma = gap.len() == 1 && text.doc.text_at(gap.start) == "," && next.tokens.end < text.doc.tokens.len();
        let is_in_run = is_comma && matches!(text.doc.text_at(next.tokens.end), "," | "。" | "和" | "等");
        let is_joined = (1..=WIDEST_GAP).contains(&gap.len()) && joins(gap.start) && !gap.clone().any(parts);
        last.sentence == next.sentence && (is_joined || is_in_run)
    };
    let (mut lists, mut start) = (Vec::new(), 0);
    for members in uses.chunk_by(goes_on).flat_map(|members| members.chunks(LONGEST_LIST)) {
        lists.push(start..start + members.len());
        start += members.len();
    }
    lists
}

impl<'a> Finder<'a> {
    fn sentence_of(&self, list: &List) -> usize {
        self.uses[list.start].sentence
    }

    fn lists_in(&self, sentence: usize) -> &'a [List] {
        let [first, after] =
            [sentence, sentence + 1].map(|at| self.lists.partition_point(|it| self.sentence_of(it) < at));
        &self.lists[first..after]
    }

    /// With its quotation marks and its English.
    fn tokens_of(&self, list: &List) -> Tokens {
        let (sentence, start) =
            (&self.text.doc.sentences[self.sentence_of(list)].tokens, self.uses[list.start].tokens.start);
        let is_quoted = start > sentence.start && self.text.doc.text_at(start - 1) == "“";
        start - usize::from(is_quoted)..past_aside(self.text, self.uses[list.end - 1].tokens.end, sentence.end)
    }

    /// The word itself if it is an everyday one, such as 种类, and otherwise its tag.
    fn word(&self, token: usize, sentence: usize) -> u64 {
        let within = &self.text.doc.sentences[sentence].tokens;
        match within.contains(&token) && self.text.is_everyday(token) {
            true => self.text.doc.word(token).hash,
            false => self.text.context.shape(token, within),
        }
    }

    fn add_surroundings(&mut self, list: &List, role: Role) {
        let (Tokens { start, end }, sentence, role) = (self.tokens_of(list), self.sentence_of(list), role as u64);
        let [before, earlier] = [1, 2].map(|back| self.word(start.wrapping_sub(back), sentence));
        let [after, later] = [0, 1].map(|on| self.word(end + on, sentence));
        self.words.extend([
            Template::Before.with([role, before]),
            Template::After.with([role, after]),
            Template::TwoBefore.with([role, earlier, before]),
            Template::TwoAfter.with([role, after, later]),
            Template::Around.with([role, before, after]),
            Template::Length.with([role, bucket(list.len())]),
        ]);
    }

    /// The words of its clause that come before a list, and those that come after.
    fn add_clause(&mut self, list: &List, role: Role) {
        let (tokens, sentence, doc) = (self.tokens_of(list), self.sentence_of(list), self.text.doc);
        let (within, is_inside) =
            (&doc.sentences[sentence].tokens, |at: &usize| !matches!(doc.text_at(*at), "," | ";"));
        for at in (within.start..tokens.start).rev().take_while(is_inside).take(WIDEST_GAP) {
            self.words.push(Template::InClause.with([role as u64, self.word(at, sentence)]));
        }
        for at in (tokens.end..within.end).take_while(is_inside).take(WIDEST_GAP) {
            self.words.push(Template::LaterInClause.with([role as u64, self.word(at, sentence)]));
        }
    }

    fn finish(&mut self, [narrower, broader]: [&List; 2], way: Way, sentence: usize) {
        let words = self.all.last().map_or(0, |last| last.words.end)..self.words.len();
        self.all.push(Sighting { narrower: narrower.clone(), broader: broader.clone(), way, sentence, words });
    }

    /// Either of the two may be the narrower.
    #[inline(never)]
    fn in_sentence(&mut self, first: &List, second: &List, lists_apart: usize) {
        let (sentence, following) = (self.sentence_of(first), self.tokens_of(second));
        let between = self.tokens_of(first).end.min(following.start)..following.start;
        if between.len() > FURTHEST {
            return;
        }
        let is_cue = |&at: &usize| self.text.doc.word(at).stop || self.text.is_everyday(at);
        let mut cues: Vec<u64> = between.clone().filter(is_cue).map(|at| self.word(at, sentence)).collect();
        cues.sort_unstable();
        cues.dedup();
        let inside = |at: usize| if between.contains(&at) { self.word(at, sentence) } else { 0 };
        let [opening, next] = [0, 1].map(|on| inside(between.start + on));
        let [closing, last_but_one] = [1, 2].map(|back| inside(between.end.wrapping_sub(back)));
        let after = self.word(following.end, sentence);
        for (roles, lists) in [
            ([Role::NarrowerFirst, Role::BroaderSecond], [first, second]),
            ([Role::BroaderFirst, Role::NarrowerSecond], [second, first]),
        ] {
            let role = roles[0] as u64;
            self.words.extend([
                Template::Apart.with([role, bucket(between.len()), lists_apart as u64]),
                Template::Opening.with([role, opening, next]),
                Template::Closing.with([role, last_but_one, closing]),
                Template::Ends.with([role, opening, closing]),
                Template::ClosingAndAfter.with([role, closing, after]),
            ]);
            self.words.extend(cues.iter().map(|&cue| Template::Between.with([role, cue])));
            self.add_surroundings(first, roles[0]);
            self.add_surroundings(second, roles[1]);
            self.finish(lists, Way::Sentence, sentence);
        }
    }

    /// The list that a sentence opens with.
    fn opening(&self, sentence: usize) -> Option<&'a List> {
        let start = self.text.doc.sentences[sentence].tokens.start;
        self.lists_in(sentence).first().filter(|list| self.tokens_of(list).start == start)
    }

    /// What a sentence may go on about: what the last opens with, or its paragraph, or else the title over that.
    fn topic(&self, sentence: usize) -> Option<&'a List> {
        let first = self.text.blocks.of(sentence).sentences.start;
        let earlier = [sentence.saturating_sub(1), first].into_iter().filter(|&at| first <= at && at < sentence);
        let title = self.text.blocks.parent_head(sentence).map(|head| head.sentence);
        earlier.chain(title).find_map(|at| self.opening(at))
    }

    #[inline(never)]
    fn about_topic(&mut self, sentence: usize) {
        let (Some(topic), lists) = (self.topic(sentence), self.lists_in(sentence)) else { return };
        let is_topic = |at: usize| self.uses[at].concept == self.uses[topic.start].concept;
        if lists.iter().cloned().flatten().any(is_topic) {
            return;
        }
        let (first_word, has_subject) =
            (self.word(self.text.doc.sentences[sentence].tokens.start, sentence), self.opening(sentence).is_some());
        for (place, list) in lists.iter().enumerate().take(LISTS_AHEAD) {
            for (role, lists) in [(Role::NarrowerThanTopic, [list, topic]), (Role::BroaderThanTopic, [topic, list])] {
                let distance = bucket(sentence - self.sentence_of(topic));
                self.words.push(Template::Apart.with([role as u64, distance, place as u64, has_subject.into()]));
                self.words.push(Template::Opening.with([role as u64, first_word]));
                self.add_surroundings(list, role);
                self.add_clause(list, role);
                self.finish(lists, Way::Topic, sentence);
            }
        }
    }

    /// `level` counts the blocks from the one to the other, and is 0 for a lead-in beside it.
    #[inline(never)]
    fn under(&mut self, below: &List, above: &Block, level: usize) {
        let (doc, blocks, own) = (self.text.doc, &self.text.blocks, self.sentence_of(below));
        let kind = |sentence: usize| match doc.sentences[sentence].kind {
            Kind::Heading(_) => 0,
            Kind::Item(_) => 1,
            Kind::Cell(_) => 2,
            _ => 3,
        };
        let shape = |sentence: usize| blocks.own_head(sentence).map_or(9, |head| head.shape as u64);
        let (first, last) = (above.sentences.start, above.sentences.end - 1);
        let opening = self.opening(first).filter(|_| first < last);
        for list in opening.into_iter().chain(self.lists_in(last).iter().rev().take(LISTS_ABOVE)) {
            let (sentence, role) = (self.sentence_of(list), Role::Above as u64);
            let end = doc.sentences[last].tokens.end;
            self.words.extend([
                Template::Blocks.with([0, level as u64, kind(own), kind(sentence)]),
                Template::Blocks.with([1, level as u64, shape(own), shape(sentence)]),
                Template::Apart.with([role, bucket(above.children), level as u64]),
                Template::Length.with([role, bucket(self.lists_in(last).len()), (sentence == last).into()]),
            ]);
            for back in 1..=4 {
                self.words.push(Template::LastWords.with([self.word(end.wrapping_sub(back), last)]));
            }
            self.add_surroundings(below, Role::Below);
            self.add_surroundings(list, Role::Above);
            self.add_clause(list, Role::Above);
            self.finish([below, list], Way::Outline, last);
        }
    }

    fn in_outline(&mut self) {
        let (doc, blocks) = (self.text.doc, &self.text.blocks);
        // By family: the last block that ends with a colon, or a table's first row.
        let mut lead_ins: Vec<Option<&Block>> = vec![None; blocks.families];
        for block in &blocks.all {
            let (first, last) = (block.sentences.start, &doc.sentences[block.sentences.end - 1]);
            let is_short = doc.sentences[first].tokens.len() <= SHORT_BLOCK;
            let opening = self.lists_in(first).iter().take(if is_short { LISTS_ABOVE } else { 1 });
            for below in opening {
                if self.tokens_of(below).start > doc.sentences[first].tokens.start + WIDEST_GAP {
                    break;
                }
                let ancestors = std::iter::successors(block.parent, |&at| blocks.all[at].parent);
                for (level, above) in (1..).zip(ancestors.take(LEVELS_ABOVE)) {
                    self.under(below, &blocks.all[above], level);
                }
                if let Some(lead_in) = lead_ins[block.family] {
                    self.under(below, lead_in, 0);
                }
            }
            let is_header = last.kind.is_cell() && lead_ins[block.family].is_none();
            if is_header || (block.children == 0 && doc.text_at(last.tokens.end - 1) == ":") {
                lead_ins[block.family] = Some(block);
            }
        }
    }
}

/// `uses` are in order, and none overlap.
pub fn find(text: &Text, uses: &[Use]) -> Sightings {
    let lists = lists(text, uses);
    let mut finder = Finder { text, uses, lists: &lists, all: Vec::new(), words: Vec::new() };
    for in_sentence in lists.chunk_by(|a, b| uses[a.start].sentence == uses[b.start].sentence) {
        for (at, first) in in_sentence.iter().enumerate() {
            for (apart, second) in in_sentence[at + 1..].iter().enumerate().take(LISTS_AHEAD) {
                finder.in_sentence(first, second, apart);
            }
        }
        finder.about_topic(uses[in_sentence[0].start].sentence);
    }
    finder.in_outline();
    let Finder { all, words, .. } = finder;
    Sightings { all, words, lists }
}
