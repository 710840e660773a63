//! The sentences that may define each name.

use rustc_hash::FxHashMap;

use super::{Mention, Name, Proposals, Text};
use crate::analysis::blocks::{Head, HeadShape};
use crate::analysis::reading::{as_name, mean};
use crate::methods::definitions::cues::Cue;
use crate::text::{Headword, Tokens, is_han};

/// In each part of the text, a name's first sentences are offered, and after them only those with some mark.
const FIRST_SENTENCES: usize = 4;
const MOST_SENTENCES: usize = 14;
/// Of what stands under a name that has a line to itself, so many sentences are offered.
const UNDER_HEAD: usize = 3;
/// A mention takes the sentences that the reader gives it if it is this likely to be a whole name.
const OWNER_FROM: f32 = 0.2;
/// In words, of one that is plainly a name.
const LONGEST_SUBJECT: usize = 3;
/// A sentence that opens with one of these may go on about the subject of the last.
const GOING_ON: [char; 7] = ['它', '其', '这', '该', '即', '是', '指'];

/// A sentence that may define a name.
pub struct Offer {
    pub name: usize,
    pub local_name: usize,
    pub sentence: usize,
    /// The mention that it speaks of, which may be in an earlier sentence.
    pub mention: Mention,
}

/// What the definition model says of a sentence as the definition of a name.
#[derive(Clone, Copy)]
pub struct FoundFor {
    pub score: f32,
    pub is_main_term: bool,
}

impl Text<'_> {
    pub fn found_for(&self, name: &Name, sentence: usize) -> Option<FoundFor> {
        let found = &self.definition_in(sentence)?.found;
        let place = found.terms.iter().position(|term| name.is_spelled(self.doc.folded(term.clone())))?;
        Some(FoundFor { score: found.score, is_main_term: place == 0 })
    }

    /// The head of a block, if it is this mention.
    pub fn head_at(&self, mention: &Mention) -> Option<&Head> {
        self.blocks.own_head(mention.sentence).filter(|head| head.name == mention.tokens)
    }

    /// The same for the headwords that the definition model knows, which stand over their meanings.
    pub fn headword_at(&self, mention: &Mention) -> Option<&Headword> {
        let mut below = (mention.sentence..mention.sentence + 3).filter_map(|at| self.doc.headword_over(at));
        if mention.is_marked { below.find(|headword| headword.term == mention.tokens) } else { None }
    }

    /// How much a mention looks like the subject of a definition.
    fn as_subject(&self, mention: &Mention) -> f32 {
        let terms = self.definition_in(mention.sentence).map_or(&[][..], |definition| &definition.found.terms);
        let told_of = mean(self.marks(mention.folded), |marks| marks.told_of);
        f32::from(terms.contains(&mention.tokens)) + f32::from(mention.is_lead()) + told_of - mention.inside.ranked
    }

    fn could_define(&self, sentence: usize) -> bool {
        self.doc.sentences.get(sentence).is_some_and(|it| {
            let is_read = self.doc.is_chinese(it) || self.definition_in(sentence).is_some();
            !it.kind.is_heading() && it.tokens.len() > 2 && is_read
        })
    }

    /// Whether a later sentence says outright that it defines something else: 电容是指…, under the heading 静电场.
    fn defines_another(&self, sentence: usize, mention: &Mention) -> bool {
        let tokens = &self.doc.sentences[sentence].tokens;
        let is_named = |&at: &usize| self.doc.word(at).chinese && !self.doc.word(at).stop && self.cue(at) == Cue::None;
        let length = tokens.clone().take(LONGEST_SUBJECT).take_while(is_named).count();
        if sentence <= mention.sentence || !(1..tokens.len()).contains(&length) {
            return false;
        }
        let (subject, name) =
            (self.doc.folded(tokens.start..tokens.start + length), self.doc.folded_at(mention.folded));
        let rest = self.doc.folded(tokens.start + length..tokens.end);
        let is_akin = || subject.chars().filter(|&c| name.contains(c)).count() > 1 || !name.contains(is_han);
        (rest.starts_with("是指") || rest.starts_with("指的是")) && !is_akin() && subject != name
    }

    /// The sentences after that of a mention which may speak of it without naming it.
    fn sequels(&self, mention: &Mention, is_early: bool) -> std::ops::Range<usize> {
        let (doc, next) = (self.doc, mention.sentence + 1);
        let own = &doc.sentences[mention.sentence].tokens;
        if let Some(head) = self.head_at(mention) {
            let reach = if head.shape == HeadShape::Alone { UNDER_HEAD } else { 1 };
            let is_under = |&at: &usize| self.blocks.is_under(at, head.sentence) || (at == next && reach > 1);
            return next..next + (next..doc.sentences.len()).take(reach).take_while(is_under).count();
        }
        let goes_on = doc.sentences.get(next).is_some_and(|next| doc.text_at(next.tokens.start).starts_with(GOING_ON));
        let is_last = own.end - mention.tokens.end < 3;
        next..next + usize::from(is_early && (is_last || (mention.tokens.start == own.start && goes_on)))
    }
}

/// The sentences that are given to names before any is judged.
struct Given<'a> {
    /// By the folded name, from the definition model and the layout.
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// By the end of a mention, from the reader.
    by_end: FxHashMap<u32, Vec<usize>>,
}

#[inline(never)]
fn of_local_name(proposals: &Proposals, local_name: usize, given: &Given) -> Vec<Offer> {
    let (text, local) = (&proposals.text, &proposals.local_names[local_name]);
    let mut offers: Vec<Offer> = Vec::new();
    let mut offer = |sentence: usize, mention: &Mention| {
        let is_new = offers.iter().all(|other| other.sentence != sentence);
        if offers.len() < MOST_SENTENCES
            && is_new
            && text.could_define(sentence)
            && !text.is_disowned(sentence, mention)
            && !text.defines_another(sentence, mention)
        {
            offers.push(Offer { name: local.name, local_name, sentence, mention: mention.clone() });
        }
    };
    let by_sentence = proposals.mentions_of(local).chunk_by(|a, b| a.sentence == b.sentence);
    let subjects: Vec<&Mention> = by_sentence
        .filter_map(|mentions| mentions.iter().min_by(|a, b| text.as_subject(b).total_cmp(&text.as_subject(a))))
        .collect();

    let keys = &proposals.names[local.name].term.keys;
    for &sentence in keys.iter().filter_map(|key| given.by_name.get(key.as_str())).flatten() {
        let earlier = &subjects[..subjects.partition_point(|mention| mention.sentence <= sentence)];
        if let Some(nearest) = earlier.last().filter(|_| proposals.parts[local.part].contains(&sentence)) {
            offer(sentence, nearest);
        }
    }
    for (count, mention) in subjects.iter().enumerate() {
        if count < FIRST_SENTENCES || text.as_subject(mention) > 0.1 {
            offer(mention.sentence, mention);
        }
    }
    for (count, mention) in subjects.iter().enumerate() {
        for sentence in text.sequels(mention, count < FIRST_SENTENCES) {
            offer(sentence, mention);
        }
    }
    for mention in proposals.mentions_of(local).iter().filter(|it| as_name(text.marks(it.folded)) > OWNER_FROM) {
        let owned = given.by_end.get(&mention.folded.end).into_iter().flatten();
        for &sentence in owned.filter(|&&sentence| sentence >= mention.sentence) {
            offer(sentence, mention);
        }
    }
    offers.sort_by_key(|offer| offer.sentence);
    offers
}

pub fn gather(proposals: &Proposals) -> Vec<Offer> {
    let doc = proposals.text.doc;
    let mut given = Given { by_name: FxHashMap::default(), by_end: proposals.text.owned_sentences() };
    for found in proposals.text.inputs.definitions.iter().map(|definition| &definition.found) {
        for term in &found.terms {
            given.by_name.entry(doc.folded(term.clone())).or_default().push(found.sentence);
        }
    }
    for headword in &doc.headwords {
        given.by_name.entry(doc.folded(headword.term.clone())).or_default().push(headword.sentence);
    }
    (0..proposals.local_names.len()).flat_map(|local_name| of_local_name(proposals, local_name, &given)).collect()
}

/// A sentence that only renames has no more Chinese words than this beside its names and cues.
const MOST_BESIDE_NAMES: usize = 2;

impl Text<'_> {
    /// The first of these tokens that is a cue for another name: 又称, or the 叫做 of 也叫做.
    pub(super) fn renaming_cue(&self, tokens: Tokens) -> Option<usize> {
        let follows_also = |at: usize| at > tokens.start && matches!(self.doc.text_at(at - 1), "也" | "又" | "亦");
        tokens.clone().find(|&at| self.cue(at) == Cue::Renaming || (self.cue(at) == Cue::Naming && follows_also(at)))
    }

    /// Whether all that the sentence says of the name is that it has another: 迎角又称攻角。
    pub fn only_renames(&self, offer: &Offer) -> bool {
        let (doc, sentence) = (self.doc, &self.doc.sentences[offer.sentence].tokens);
        let Some(cue) = self.renaming_cue(sentence.clone()) else { return false };
        let clause_end = (cue..sentence.end).find(|&at| matches!(doc.text_at(at), "," | ";" | ":" | ")" | "是"));
        let is_content =
            |at: &usize| doc.word(*at).chinese && !doc.word(*at).stop && !offer.mention.tokens.contains(at);
        let beside = (sentence.start..cue).chain(clause_end.unwrap_or(sentence.end)..sentence.end);
        beside.filter(is_content).count() <= MOST_BESIDE_NAMES
    }
}
