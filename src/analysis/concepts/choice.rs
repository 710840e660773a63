//! What speaks for listing a name, in one part of the text.

use super::offers::Proposal;
use super::study::{Stay, Study, Use};
use crate::analysis::reading::{Marks, as_name, mean};
use crate::learn::judge::{Case, Verdict};
use crate::learn::linear::feature;
use crate::learn::{columns, log_count};
use crate::text::cues::introduces_name;

/// A name is judged by so many of its uses.
const MOST_USES: usize = 24;

columns! {
    pub(super) struct NameRow {
        wording,
        draft,
        term_score,
        rank_in_part,
        best_offer,
        second_offer,
        best_offer_behind_rivals,
        score_as_main_term,
        score_as_any_term,
        uses,
        free_uses,
        use_rate,
        paragraphs,
        covered,
        least_covered,
        has_english,
        variants,
        characters,
        words,
        is_chinese,
        is_title,
        spread,
        least_spread,
        burst,
        first_tag,
        last_tag,
        has_name,
        splits_words,
        in_headings,
        is_heading,
        headword_shape,
        emphasised,
        emphasis_in_part,
        quoted,
        named,
        opens_sentences,
        before_colon,
        in_lists,
        offers_in_part,
        read_best_offer,
        read_best_as_name,
        read_mean_as_name,
        read_names,
        read_best_taught,
        read_mean_taught,
        read_first_taught,
        read_best_defined,
        read_best_told_of,
        read_inside,
        read_renames,
    }
}

/// The best two offers of a stay, and how far the best is behind that sentence's best for any name.
#[derive(Clone, Copy, Default)]
struct Offered {
    best: Verdict,
    second: f32,
    behind: f32,
    as_main_term: f32,
    as_any_term: f32,
}

impl Study<'_> {
    fn offered(&self, proposals: &[Proposal], verdicts: &[Verdict]) -> Vec<Offered> {
        let mut by_sentence = vec![0.0f32; self.doc().sentences.len()];
        for (proposal, verdict) in proposals.iter().zip(verdicts) {
            by_sentence[proposal.sentence] = by_sentence[proposal.sentence].max(verdict.draft);
        }
        let mut offered = vec![Offered::default(); self.stays.len()];
        for (proposal, verdict) in proposals.iter().zip(verdicts) {
            let it = &mut offered[proposal.stay];
            it.second = it.second.max(it.best.draft.min(verdict.draft));
            if verdict.draft > it.best.draft {
                it.behind = by_sentence[proposal.sentence] - verdict.draft;
            }
            it.best = Verdict { draft: it.best.draft.max(verdict.draft), chance: it.best.chance.max(verdict.chance) };
            if let Some((score, is_main)) = self.found_for(&self.stays[proposal.stay], proposal.sentence) {
                it.as_any_term = it.as_any_term.max(score);
                it.as_main_term = it.as_main_term.max(score * f32::from(is_main));
            }
        }
        offered
    }

    /// One for each stay.
    pub(super) fn name_cases(&self, proposals: &[Proposal], verdicts: &[Verdict]) -> Vec<Case<{ NameRow::COUNT }>> {
        let (doc, offered) = (self.doc(), self.offered(proposals, verdicts));
        let mut rows = vec![NameRow::default(); self.parts.len()];
        for (row, part) in rows.iter_mut().zip(self.parts.iter().filter(|part| !part.is_empty())) {
            let tokens = doc.sentences[part.start].tokens.start..doc.sentences[part.end - 1].tokens.end;
            // Until a name takes it, this is the rate of one use.
            row.use_rate = 1000.0 / tokens.len().max(500) as f32;
            row.emphasis_in_part = doc.span(tokens).among(&doc.emphasis).len() as f32 * row.use_rate;
        }
        for (stay, _) in self.stays.iter().zip(&offered).filter(|(_, offered)| offered.as_main_term > 0.5) {
            rows[stay.part].offers_in_part += rows[stay.part].use_rate;
        }
        let case = |(stay, offered): (&Stay, Offered)| {
            let of_part = rows[stay.part];
            self.name_case(stay, offered, NameRow { rank_in_part: stay.rank as f32 * of_part.use_rate, ..of_part })
        };
        self.stays.iter().zip(offered).map(case).collect()
    }

    /// `of_part` has the columns that are about the part of the text.
    #[inline(never)]
    fn name_case(&self, stay: &Stay, offered: Offered, of_part: NameRow) -> Case<{ NameRow::COUNT }> {
        let (doc, context, name) = (self.doc(), &self.context, &self.names[stay.name]);
        let uses = &self.uses(stay)[..stay.uses.len().min(MOST_USES)];
        let plainest = uses.iter().find(|place| doc.folded(place.tokens.clone()) == name.text()).unwrap_or(&uses[0]);
        let (tokens, last) = (plainest.tokens.clone(), plainest.tokens.end - 1);
        let count = |test: &dyn Fn(&Use) -> bool| uses.iter().filter(|place| test(place)).count() as f32;
        let share = |test: &dyn Fn(&Use) -> bool| count(test) / uses.len() as f32;
        let sentence = |place: &Use| &doc.sentences[place.sentence];
        let word =
            |place: &Use, token: usize| if sentence(place).tokens.contains(&token) { doc.text_at(token) } else { "" };
        let before = |place: &Use| word(place, place.tokens.start.wrapping_sub(1));
        let after = |place: &Use| word(place, place.tokens.end);
        let headword = |place: &Use| {
            let mut below = (place.sentence..place.sentence + 3).filter_map(|at| doc.headword_over(at));
            below.find(|headword| headword.term == place.tokens).map(|headword| headword.shape as u8)
        };
        let read: Vec<&[Marks]> =
            uses.iter().map(|place| self.marks(place.folded)).filter(|marks| !marks.is_empty()).collect();
        let best = |value: &dyn Fn(&[Marks]) -> f32| read.iter().map(|marks| value(marks)).fold(0.0, f32::max);
        let sum = |value: &dyn Fn(&[Marks]) -> f32| read.iter().map(|marks| value(marks)).sum::<f32>();
        // A mark of a longer name says nothing of a part of it.
        let own = |mark: fn(&Marks) -> f32| move |marks: &[Marks]| mean(marks, mark).min(as_name(marks));
        let row = NameRow {
            term_score: name.term.score,
            best_offer: offered.best.draft,
            second_offer: offered.second,
            best_offer_behind_rivals: offered.behind,
            score_as_main_term: offered.as_main_term,
            score_as_any_term: offered.as_any_term,
            uses: log_count(stay.uses.len()),
            free_uses: count(&|place| place.covered < name.term.score.max(0.1)),
            use_rate: stay.uses.len() as f32 * of_part.use_rate,
            paragraphs: uses.chunk_by(|a, b| sentence(a).paragraph == sentence(b).paragraph).count() as f32,
            covered: uses.iter().map(|place| place.covered).sum::<f32>() / uses.len() as f32,
            least_covered: uses.iter().map(|place| place.covered).fold(1.0, f32::min) - name.term.score,
            has_english: f32::from(name.term.gloss.is_some()),
            variants: name.term.keys.len() as f32,
            characters: name.text().chars().count() as f32,
            words: tokens.len() as f32,
            is_chinese: f32::from(name.is_chinese()),
            is_title: f32::from(context.is_title(tokens.clone())),
            spread: f32::from(context.usage(last).spread),
            least_spread: tokens.clone().map(|at| context.usage(at).spread).min().map_or(0.0, f32::from),
            burst: f32::from(context.usage(last).burst),
            first_tag: f32::from(doc.tokens[tokens.start].tag as u8),
            last_tag: f32::from(doc.tokens[last].tag as u8),
            has_name: f32::from(tokens.clone().any(|at| doc.tokens[at].tag.is_name())),
            splits_words: share(&|place| doc.folded_span(place.tokens.clone()) != place.folded),
            in_headings: count(&|place| sentence(place).kind.is_heading()),
            is_heading: count(&|place| sentence(place).kind.is_heading() && sentence(place).tokens == place.tokens),
            headword_shape: uses.iter().filter_map(headword).max().map_or(-1.0, f32::from),
            emphasised: count(&|place| doc.is_emphasised(place.tokens.clone())),
            quoted: count(&|place| before(place) == "“" && after(place) == "”"),
            named: count(&|place| {
                introduces_name(before(place)) && matches!(after(place), "" | "。" | "," | "(" | ";" | ".")
            }),
            opens_sentences: count(&|place| place.tokens.start == sentence(place).tokens.start),
            before_colon: count(&|place| {
                place.tokens.start == sentence(place).tokens.start && matches!(after(place), ":" | "\t" | "(" | "")
            }),
            in_lists: share(&|place| before(place) == "、" || after(place) == "、"),
            read_best_offer: offered.best.chance * f32::from(!read.is_empty()),
            read_best_as_name: best(&as_name),
            read_mean_as_name: sum(&as_name) / read.len().max(1) as f32,
            read_names: sum(&as_name),
            read_best_taught: best(&own(|marks| marks.taught)),
            read_mean_taught: sum(&own(|marks| marks.taught)) / read.len().max(1) as f32,
            read_first_taught: read.first().map_or(0.0, |marks| own(|marks| marks.taught)(marks)),
            read_best_defined: best(&own(|marks| marks.defined)),
            read_best_told_of: best(&own(|marks| marks.told_of)),
            read_inside: best(&|marks| mean(marks, |marks| marks.inside)),
            read_renames: best(&own(|marks| marks.renames)),
            ..of_part
        };
        let mut words = vec![
            feature(0, []),
            feature(10, [doc.word(last).hash, u64::from(tokens.len() > 1)]),
            feature(11, [context.last_char(last)]),
            feature(12, [context.pattern(tokens.clone())]),
            feature(13, [context.shape(tokens.start, &tokens), u64::from(tokens.len() > 1)]),
            feature(14, [context.first_char(tokens.start)]),
        ];
        words.extend(uses.iter().take(4).flat_map(|place| self.surroundings(place)));
        words.sort_unstable();
        words.dedup();
        Case { row: row.values(), words, is_read: !read.is_empty() }
    }
}
