//! The pairs of names that may be one concept, and what speaks for each.

use std::collections::BTreeMap;

use super::model::Standing;
use super::study::{Name, Study, Use};
use crate::analysis::reading::mean;
use crate::learn::judge::Case;
use crate::learn::linear::feature;
use crate::learn::{columns, log_count};
use crate::text::cues::{NAMING, RENAMING};
use crate::text::{Word, hash};

/// Names that are less likely to belong in a glossary are not paired.
const LEAST_LIKELY: f32 = 0.06;
/// Names that look alike are sought among the likeliest so many of each part.
const MOST_COMPARED: usize = 150;
/// Two names of one thing stand within so many tokens.
const REACH: usize = 6;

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
    }
}

/// Two names, the earlier first, with the places where one closely follows the other.
type Meetings<'a> = BTreeMap<[usize; 2], Vec<[&'a Use; 2]>>;

fn shared_characters(a: &str, b: &str) -> f32 {
    a.chars().filter(|&c| b.contains(c)).count() as f32 / a.chars().count().max(b.chars().count()) as f32
}

fn is_abbreviation(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().all(|c| rest.any(|other| other == c))
}

fn same_english(a: &Name, b: &Name) -> bool {
    a.english.as_ref().is_some_and(|gloss| b.english == a.english || b.term.keys.contains(gloss))
}

impl Study<'_> {
    fn meetings(&self, standings: &[Standing]) -> Meetings<'_> {
        let likely = |name: usize| standings[name].belongs >= LEAST_LIKELY;
        let mut meetings = Meetings::new();
        let uses: Vec<(&Use, usize)> = self.uses_in_order(likely).collect();
        let is_link = |word: &Word| {
            matches!(&*word.text, "或" | "或者" | "/" | "(" | "即" | "就是" | "也就是")
                || word.text.contains(['称', '叫'])
        };
        let is_link: Vec<bool> = self.doc().words.iter().map(is_link).collect();
        for (at, &(first, a)) in uses.iter().enumerate() {
            let near = uses[at..].iter().take_while(|(next, _)| {
                next.sentence == first.sentence && next.tokens.start <= first.tokens.end + REACH
            });
            for &(second, b) in near.filter(|(next, b)| next.tokens.start > first.tokens.end && *b != a) {
                if self.doc().tokens[first.tokens.end..second.tokens.start]
                    .iter()
                    .any(|token| is_link[token.word as usize])
                {
                    meetings.entry([a.min(b), a.max(b)]).or_default().push([first, second]);
                }
            }
        }
        let mut by_part = vec![Vec::new(); self.parts.len()];
        for stay in self.stays.iter().filter(|stay| likely(stay.name)) {
            by_part[stay.part].push(stay.name);
        }
        for names in by_part {
            for pair in self.lookalikes(names, standings) {
                meetings.entry(pair).or_default();
            }
        }
        meetings
    }

    /// Among the names of one part.
    #[inline(never)]
    fn lookalikes(&self, mut names: Vec<usize>, standings: &[Standing]) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        names.sort_by(|&a, &b| standings[b].belongs.total_cmp(&standings[a].belongs));
        names.truncate(MOST_COMPARED);
        for (at, &a) in names.iter().enumerate().filter(|&(_, &a)| standings[a].belongs > 4.0 * LEAST_LIKELY) {
            for &b in &names[at + 1..] {
                let (one, other) = (&self.names[a], &self.names[b]);
                let look_alike = one.letters & other.letters != 0
                    && one.is_chinese()
                    && shared_characters(one.text(), other.text()) >= 0.5;
                if look_alike || same_english(one, other) || same_english(other, one) {
                    pairs.push([a.min(b), a.max(b)]);
                }
            }
        }
        pairs
    }

    pub(super) fn pair_cases(&self, standings: &[Standing]) -> (Vec<[usize; 2]>, Vec<Case<{ PairRow::COUNT }>>) {
        self.meetings(standings).into_iter().map(|(pair, met)| (pair, self.pair_case(pair, &met, standings))).unzip()
    }

    #[inline(never)]
    fn pair_case(&self, mut pair: [usize; 2], met: &[[&Use; 2]], standings: &[Standing]) -> Case<{ PairRow::COUNT }> {
        pair.sort_by_key(|&name| self.names[name].text().len());
        let (doc, [short, long], [a, b]) =
            (self.doc(), pair.map(|name| &self.names[name]), pair.map(|name| &standings[name]));
        let between = |[first, second]: &[&Use; 2]| first.tokens.end..second.tokens.start;
        let following =
            |second: &Use| if second.tokens.end < doc.tokens.len() { doc.text_at(second.tokens.end) } else { "" };
        let closest = met.iter().min_by_key(|meeting| between(meeting).len());
        let has = |test: &dyn Fn(&str) -> bool| {
            f32::from(closest.is_some_and(|it| between(it).any(|token| test(doc.text_at(token)))))
        };
        let renames = |place: &Use| mean(self.marks(place.folded), |marks| marks.renames);
        let (text, longer) = (short.text(), long.text());
        let row = PairRow {
            wording: 0.0,
            draft: 0.0,
            nearest: closest.map_or(99.0, |meeting| between(meeting).len() as f32),
            renaming_between: has(&|word| RENAMING.contains(&word) || matches!(word, "也" | "又" | "亦")),
            naming_between: has(&|word| NAMING.contains(&word)),
            or_between: has(&|word| word.starts_with('或')),
            slash_between: has(&|word| word == "/"),
            in_brackets: has(&|word| word == "(")
                * f32::from(closest.is_some_and(|[_, second]| matches!(following(second), ")" | ","))),
            listed_together: has(&|word| matches!(word, "、" | "和" | "与" | ")")),
            meetings: met.len() as f32,
            same_english: f32::from(same_english(short, long) || same_english(long, short)),
            shared_characters: shared_characters(text, longer),
            is_prefix: f32::from(longer.starts_with(text)),
            is_suffix: f32::from(longer.ends_with(text)),
            is_abbreviation: f32::from(is_abbreviation(text, longer)),
            same_start: text.chars().zip(longer.chars()).take_while(|(a, b)| a == b).count() as f32,
            same_end: text.chars().rev().zip(longer.chars().rev()).take_while(|(a, b)| a == b).count() as f32,
            shorter_characters: text.chars().count() as f32,
            length_difference: longer.chars().count() as f32 - text.chars().count() as f32,
            foreign_names: f32::from(!short.is_chinese()) + f32::from(!long.is_chinese()),
            fewer_uses: log_count(short.uses.len().min(long.uses.len())),
            more_uses: log_count(short.uses.len().max(long.uses.len())),
            shorter_covered: short.uses.iter().filter(|place| place.covered > 0.1).count() as f32
                / short.uses.len().max(1) as f32,
            less_likely: a.draft.min(b.draft),
            more_likely: a.draft.max(b.draft),
            lesser_offer: a.defined.draft.min(b.defined.draft),
            greater_offer: a.defined.draft.max(b.defined.draft),
            same_sentence_defines: f32::from(a.sentence.is_some() && a.sentence == b.sentence),
            read_renames: short.uses.iter().take(8).chain(long.uses.iter().take(8)).map(renames).fold(0.0, f32::max),
            read_renames_when_met: met.iter().map(|[_, second]| renames(second)).fold(0.0, f32::max),
        };
        let only_in = |one: &str, other: &str| hash(&one.chars().filter(|&c| !other.contains(c)).collect::<String>());
        let mut words =
            vec![feature(0, [u64::from(met.is_empty())]), feature(1, [only_in(text, longer), only_in(longer, text)])];
        if let Some(meeting) = closest {
            let all = &doc.sentences[meeting[0].sentence].tokens;
            let shapes = || between(meeting).map(|token| self.context.shape(token, all));
            words.extend(shapes().map(|shape| feature(2, [shape])));
            words.push(feature(3, [shapes().fold(0u64, |all, shape| all.rotate_left(7) ^ shape)]));
            words.push(feature(4, [self.context.shape(meeting[0].tokens.start.wrapping_sub(1), all)]));
            words.push(feature(5, [self.context.shape(meeting[1].tokens.end, all)]));
        }
        Case { row: row.values(), words, is_read: a.is_read && b.is_read }
    }
}
