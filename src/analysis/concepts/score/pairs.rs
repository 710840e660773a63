//! What speaks for two names being one concept.

use super::NameScore;
use crate::analysis::concepts::propose::{Lead, Meeting, Mention, Name, NamePair, Proposals, Text};
use crate::analysis::reading::mean;
use crate::learn::judge::Case;
use crate::learn::linear::templates;
use crate::learn::{columns, log_count};
use crate::text::cues::{NAMING, RENAMING};
use crate::text::{has_char, hash};

/// Stands for the distance of names that never meet.
const APART: f32 = 99.0;
/// The reader is asked of so many mentions of each name whether they rename.
const MOST_MENTIONS: usize = 8;

columns! {
    pub(super) struct PairRow {
        wording,
        draft,
        nearest,
        renaming_between,
        naming_between,
        or_between,
        slash_between,
        in_brackets,
        listed_together,
        meetings,
        same_english,
        shared_characters,
        is_prefix,
        is_suffix,
        is_abbreviation,
        same_start,
        same_end,
        shorter_characters,
        length_difference,
        foreign_names,
        fewer_uses,
        more_uses,
        shorter_covered,
        less_likely,
        more_likely,
        lesser_offer,
        greater_offer,
        same_sentence_defines,
        read_renames,
        read_renames_when_met,
        different_english,
        first_is_lead,
        first_is_named,
        second_is_named,
        met_inside_longer,
        fewer_leads,
        head_siblings,
        heads_other,
        same_sentences,
        shorter_free_uses,
        difference_is_particle,
        read_less_likely,
        read_lesser_offer,
        read_met_inside_longer,
        read_linked,
        read_shared_meaning,
    }
}

templates! {
    enum Template {
        NeverMeet = 0,
        Differences = 1,
        WordBetween = 2,
        AllBetween = 3,
        WordBefore = 4,
        WordAfter = 5,
        AddedCharacter = 6,
    }
}

fn is_abbreviation(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().all(|c| rest.any(|other| other == c))
}

/// The characters of one name that the other lacks.
fn only_in(one: &Name, other: &Name) -> String {
    one.text().chars().filter(|&c| !has_char(other.text(), c)).collect()
}

struct Evidence<'a> {
    text: &'a Text<'a>,
    short: &'a Name,
    long: &'a Name,
    meetings: &'a [Meeting<'a>],
}

impl Evidence<'_> {
    fn closest(&self) -> Option<&Meeting<'_>> {
        self.meetings.iter().min_by_key(|meeting| meeting.between.len())
    }

    fn of_spelling(&self, row: &mut PairRow) {
        let (short, long) = (self.short.text(), self.long.text());
        let is_same_english = self.short.has_same_english(self.long);
        let differences = only_in(self.short, self.long) + &only_in(self.long, self.short);
        row.same_english = f32::from(is_same_english);
        row.different_english =
            f32::from(self.short.english.is_some() && self.long.english.is_some() && !is_same_english);
        row.shared_characters = self.short.shared_characters(self.long);
        row.is_prefix = f32::from(long.starts_with(short));
        row.is_suffix = f32::from(long.ends_with(short));
        row.is_abbreviation = f32::from(is_abbreviation(short, long));
        row.same_start = short.chars().zip(long.chars()).take_while(|(a, b)| a == b).count() as f32;
        row.same_end = short.chars().rev().zip(long.chars().rev()).take_while(|(a, b)| a == b).count() as f32;
        row.shorter_characters = short.chars().count() as f32;
        row.length_difference = long.chars().count() as f32 - row.shorter_characters;
        row.foreign_names = f32::from(!self.short.is_chinese()) + f32::from(!self.long.is_chinese());
        row.difference_is_particle = f32::from(differences.chars().all(|c| has_char("的之性式型法化", c)));
    }

    /// Where each of them stands.
    fn of_mentions(&self, row: &mut PairRow) {
        let (text, blocks) = (self.text, &self.text.blocks);
        let [short, long] =
            [self.short, self.long].map(|name| &name.mentions[..name.mentions.len().min(MOST_MENTIONS)]);
        let [fewer, more] = [self.short, self.long].map(|name| name.mentions.len());
        let covered = self.short.mentions.iter().filter(|mention| mention.inside.ranked > 0.1).count();
        let leads = |mentions: &[Mention]| mentions.iter().filter(|mention| mention.is_lead()).count();
        let renames = |mention: &Mention| mean(text.marks(mention.folded), |marks| marks.renames);
        row.fewer_uses = log_count(fewer.min(more));
        row.more_uses = log_count(fewer.max(more));
        row.shorter_covered = covered as f32 / fewer.max(1) as f32;
        row.shorter_free_uses = log_count(fewer - covered);
        row.fewer_leads = leads(short).min(leads(long)) as f32;
        row.read_renames = short.iter().chain(long).map(renames).fold(0.0, f32::max);
        for one in short {
            for other in long.iter().filter(|other| !other.folded.overlaps(one.folded)) {
                let [is_head, other_is_head] = [one, other].map(|mention| text.head_at(mention).is_some());
                let are_beside = blocks.of(one.sentence).family == blocks.of(other.sentence).family;
                let heads = |head: &Mention, under: &Mention| blocks.is_under(under.sentence, head.sentence);
                row.head_siblings += f32::from(is_head && other_is_head && are_beside);
                row.heads_other += f32::from((is_head && heads(one, other)) || (other_is_head && heads(other, one)));
                row.same_sentences += f32::from(one.sentence == other.sentence);
            }
        }
    }

    /// Whether the reader leads from one to the other, or shares a definition's words between them.
    fn of_pointers(&self, row: &mut PairRow) {
        let text = self.text;
        for (one, other) in [(self.short, self.long), (self.long, self.short)] {
            for mention in one.mentions.iter().take(MOST_MENTIONS) {
                let linked = mean(text.marks(mention.folded), |it| it.antecedent.at(|end| other.ends_at(text, end)));
                let sentence = text.sentence_marks(mention.sentence);
                let shared =
                    mean(sentence, |it| it.in_definition * text.owned_by(one, it).min(text.owned_by(other, it)));
                row.read_linked = row.read_linked.max(linked);
                row.read_shared_meaning = row.read_shared_meaning.max(shared);
            }
        }
    }

    /// What stands between them where they are closest.
    fn of_meetings(&self, row: &mut PairRow) {
        let (text, doc) = (self.text, self.text.doc);
        row.meetings = self.meetings.len() as f32;
        row.nearest = APART;
        let Some(Meeting { first, second, between }) = self.closest() else { return };
        let has = |test: &dyn Fn(&str) -> bool| between.clone().any(|token| test(doc.text_at(token)));
        let following = if second.tokens.end < doc.tokens.len() { doc.text_at(second.tokens.end) } else { "" };
        let renames = |meeting: &Meeting| mean(text.marks(meeting.second.folded), |marks| marks.renames);
        row.nearest = between.len() as f32;
        row.renaming_between = has(&|word| RENAMING.contains(&word) || matches!(word, "也" | "又" | "亦")).into();
        row.naming_between = has(&|word| NAMING.contains(&word)).into();
        row.or_between = has(&|word| word.starts_with('或')).into();
        row.slash_between = has(&|word| word == "/").into();
        row.in_brackets = (has(&|word| word == "(") && matches!(following, ")" | ",")).into();
        row.listed_together = has(&|word| matches!(word, "、" | "和" | "与" | ")")).into();
        row.first_is_lead = first.is_lead().into();
        row.first_is_named = first.has(Lead::Named).into();
        row.second_is_named = second.has(Lead::Named).into();
        row.met_inside_longer = first.inside.ranked.max(second.inside.ranked);
        row.read_met_inside_longer = first.inside.read.max(second.inside.read);
        row.read_renames_when_met = self.meetings.iter().map(renames).fold(0.0, f32::max);
    }

    fn words(&self) -> Vec<u32> {
        let (dropped, added) = (only_in(self.short, self.long), only_in(self.long, self.short));
        let mut words = vec![
            Template::NeverMeet.with([self.meetings.is_empty().into()]),
            Template::Differences.with([hash(&dropped), hash(&added)]),
        ];
        if dropped.is_empty() {
            let is_prefix = self.long.text().starts_with(self.short.text());
            words.extend(added.chars().take(4).map(|c| Template::AddedCharacter.with([c.into(), is_prefix.into()])));
        }
        if let Some(Meeting { first, second, between }) = self.closest() {
            let shape = |token: usize| self.text.context.shape(token, &self.text.doc.sentences[first.sentence].tokens);
            let all_between = between.clone().fold(0u64, |all, token| all.rotate_left(7) ^ shape(token));
            words.extend(between.clone().map(|token| Template::WordBetween.with([shape(token)])));
            words.push(Template::AllBetween.with([all_between]));
            words.push(Template::WordBefore.with([shape(first.tokens.start.wrapping_sub(1))]));
            words.push(Template::WordAfter.with([shape(second.tokens.end)]));
        }
        words
    }
}

#[inline(never)]
fn case(proposals: &Proposals, pair: &NamePair, scores: &[NameScore]) -> Case<{ PairRow::COUNT }> {
    let mut names = pair.names;
    names.sort_by_key(|&name| proposals.names[name].text().len());
    let ([short, long], [a, b]) = (names.map(|name| &proposals.names[name]), names.map(|name| &scores[name]));
    let is_read = a.is_read && b.is_read;
    let mut row = PairRow {
        less_likely: a.kept_in_draft.min(b.kept_in_draft),
        more_likely: a.kept_in_draft.max(b.kept_in_draft),
        lesser_offer: a.defined.draft.min(b.defined.draft),
        greater_offer: a.defined.draft.max(b.defined.draft),
        same_sentence_defines: f32::from(a.sentence.is_some() && a.sentence == b.sentence),
        ..PairRow::default()
    };
    if is_read {
        row.read_less_likely = a.kept.min(b.kept);
        row.read_lesser_offer = a.defined.chance.min(b.defined.chance);
    }
    let evidence = Evidence { text: &proposals.text, short, long, meetings: &pair.meetings };
    evidence.of_spelling(&mut row);
    evidence.of_mentions(&mut row);
    evidence.of_meetings(&mut row);
    if is_read {
        evidence.of_pointers(&mut row);
    }
    Case { row: row.values(), words: evidence.words(), is_read }
}

/// The pairs that are worth asking about, and the case of each. `scores` are by name.
pub(super) fn cases(proposals: &Proposals, scores: &[NameScore]) -> (Vec<[usize; 2]>, Vec<Case<{ PairRow::COUNT }>>) {
    let kept: Vec<f32> = scores.iter().map(|score| score.kept).collect();
    proposals.pairs(&kept).iter().map(|pair| (pair.names, case(proposals, pair, scores))).unzip()
}
