//! The pairs of names that may be one concept: those that meet around a word such as 又称, and those that look alike.

use std::collections::BTreeMap;

use super::opposites::{are_spelled_apart, contrasts};
use super::{Lead, Mention, Name, Proposals};
use crate::analysis::blocks::after_asides;
use crate::methods::terms::is_product_name;
use crate::text::{Document, Tokens, Word, has_char};

/// Names that a teacher is less likely to keep are not paired.
const LEAST_KEPT: f32 = 0.06;
/// One of two names that only look alike must be so likely.
const LEAST_KEPT_LOOKALIKE: f32 = 0.24;
/// Names that look alike are sought among the likeliest so many of each part.
const MOST_COMPARED: usize = 150;
/// Two names of one thing stand within so many tokens, beside the English of the first.
const REACH: usize = 6;
/// In tokens, of such words as 也被称为.
const LONGEST_CUE: usize = 3;

/// A place where one name closely follows another.
pub struct Meeting<'a> {
    pub first: &'a Mention,
    pub second: &'a Mention,
    /// The words between them, less the English of the first.
    pub between: Tokens,
}

pub struct NamePair<'a> {
    pub names: [usize; 2],
    pub meetings: Vec<Meeting<'a>>,
}

impl Name {
    /// The share of the longer name's characters that both have.
    pub fn shared_characters(&self, other: &Self) -> f32 {
        let (own, other) = (self.text(), other.text());
        own.chars().filter(|&c| has_char(other, c)).count() as f32
            / own.chars().count().max(other.chars().count()) as f32
    }

    pub fn has_same_english(&self, other: &Self) -> bool {
        let is_glossed_as = |one: &Self, other: &Self| {
            one.english.as_ref().is_some_and(|gloss| other.english == one.english || other.term.keys.contains(gloss))
        };
        is_glossed_as(self, other) || is_glossed_as(other, self)
    }

    /// A bit for each of its characters. Names that share no bit share no character.
    fn character_bits(&self) -> u64 {
        self.text().chars().fold(0, |bits, c| bits | 1 << (c as u32 % 61))
    }
}

fn may_link_names(word: &Word) -> bool {
    matches!(&*word.text, "或" | "或者" | "/" | "(" | "即" | "就是" | "也就是" | "又名")
        || word.text.contains(['称', '叫'])
}

/// Whether the second stands in the first's bracket as one of a list, or as a product: 求解器（CPLEX、SCIP）.
fn is_example(doc: &Document, first: &Mention, second: &Mention) -> bool {
    let bracket = doc.bracket_at(first.tokens.end, doc.sentences[first.sentence].tokens.end);
    let Some(inside) = bracket.filter(|inside| inside.contains(&second.tokens.start)) else { return false };
    let has = |test: fn(&Word) -> bool| inside.clone().any(|at| test(doc.word(at)));
    !has(may_link_names) && (has(|word| &*word.text == "、") || is_product_name(&doc.spelling(inside.clone())))
}

impl Proposals<'_> {
    /// `kept` is by name: the chance that a teacher would keep it.
    pub(in crate::analysis::concepts) fn pairs(&self, kept: &[f32]) -> Vec<NamePair<'_>> {
        let mut pairs = self.meetings(kept);
        let mut by_part = vec![Vec::new(); self.parts.len()];
        for local in self.local_names.iter().filter(|local| kept[local.name] >= LEAST_KEPT) {
            by_part[local.part].push(local.name);
        }
        for pair in by_part.into_iter().flat_map(|names| self.lookalikes(names, kept)) {
            pairs.entry(pair).or_default();
        }
        let pairs = pairs.into_iter().map(|(names, meetings)| NamePair { names, meetings });
        pairs.filter(|pair| !self.are_opposites(pair)).collect()
    }

    fn are_opposites(&self, NamePair { names, meetings }: &NamePair) -> bool {
        are_spelled_apart(self.names[names[0]].text(), self.names[names[1]].text())
            || meetings.iter().any(|meeting| contrasts(self.text.doc, &meeting.between))
    }

    /// Where a later clause gives the sentence's subject another name: 自由扩散：不耗能的运输，也叫简单扩散。
    /// `earlier` are the mentions before `second`, each with its name. Gives the subject's name too.
    fn renaming<'a>(&self, earlier: &[(&'a Mention, usize)], second: &'a Mention) -> Option<(usize, Meeting<'a>)> {
        let (text, sentence) = (&self.text, &self.text.doc.sentences[second.sentence].tokens);
        let comma = (sentence.start..second.tokens.start)
            .rev()
            .take(LONGEST_CUE + 1)
            .find(|&at| text.doc.text_at(at) == ",")?;
        let between = comma..second.tokens.start;
        if !second.has(Lead::Named) || text.renaming_cue(between.clone()).is_none() {
            return None;
        }
        let in_sentence = earlier.iter().rev().take_while(|(mention, _)| mention.sentence == second.sentence);
        // The new name is for the last thing that was named, and otherwise for the subject.
        let is_subject =
            |it: &Mention| it.tokens.start == sentence.start && (it.has(Lead::Colon) || it.has(Lead::Subject));
        let mut owners =
            in_sentence.filter(|(it, _)| it.tokens.end <= comma && (it.has(Lead::Named) || is_subject(it)));
        let &(first, name) = owners.next().filter(|(first, _)| second.tokens.start > first.tokens.end + REACH)?;
        Some((name, Meeting { first, second, between }))
    }

    fn meetings(&self, kept: &[f32]) -> BTreeMap<[usize; 2], Vec<Meeting<'_>>> {
        let (doc, mut meetings) = (self.text.doc, BTreeMap::<_, Vec<_>>::new());
        let mentions: Vec<_> = self.mentions_in_order().filter(|&(_, name)| kept[name] >= LEAST_KEPT).collect();
        let is_link: Vec<bool> = doc.words.iter().map(may_link_names).collect();
        let links = |between: &Tokens| doc.tokens[between.clone()].iter().any(|token| is_link[token.word as usize]);
        for (at, &(first, name)) in mentions.iter().enumerate() {
            if let Some((subject, meeting)) = self.renaming(&mentions[..at], first).filter(|&(it, _)| it != name) {
                meetings.entry([name.min(subject), name.max(subject)]).or_default().push(meeting);
            }
            let past_english = after_asides(doc, first.tokens.end, doc.sentences[first.sentence].tokens.end);
            for &(second, other) in &mentions[at + 1..] {
                let start = second.tokens.start;
                if second.sentence != first.sentence || start > past_english + REACH {
                    break;
                }
                let between = if start > past_english { past_english..start } else { first.tokens.end..start };
                let is_listed_after_cue = first.has(Lead::Named) && second.has(Lead::Named);
                if other != name
                    && !is_example(doc, first, second)
                    && (1..=REACH).contains(&between.len())
                    && (links(&between) || is_listed_after_cue)
                {
                    let meeting = Meeting { first, second, between };
                    meetings.entry([name.min(other), name.max(other)]).or_default().push(meeting);
                }
            }
        }
        meetings
    }

    /// Among the names of one part.
    #[inline(never)]
    fn lookalikes(&self, mut names: Vec<usize>, kept: &[f32]) -> Vec<[usize; 2]> {
        names.sort_by(|&a, &b| kept[b].total_cmp(&kept[a]));
        names.truncate(MOST_COMPARED);
        let bits: Vec<u64> = names.iter().map(|&name| self.names[name].character_bits()).collect();
        let mut pairs = Vec::new();
        for (at, &a) in names.iter().enumerate().take_while(|&(_, &a)| kept[a] > LEAST_KEPT_LOOKALIKE) {
            let (one, is_chinese) = (&self.names[a], self.names[a].is_chinese());
            for (&b, other_bits) in names.iter().zip(&bits).skip(at + 1) {
                let other = &self.names[b];
                let holds = |outer: &Name, inner: &Name| !inner.is_chinese() && outer.text().contains(inner.text());
                let look_alike = bits[at] & other_bits != 0
                    && ((is_chinese && one.shared_characters(other) >= 0.5) || holds(one, other) || holds(other, one));
                if look_alike || one.has_same_english(other) {
                    pairs.push([a.min(b), a.max(b)]);
                }
            }
        }
        pairs
    }
}
