//! The sentences that may define each name, and what speaks for each.

use rustc_hash::FxHashMap;

use super::study::{Stay, Study, Use};
use crate::analysis::reading::{as_name, mean};
use crate::learn::judge::Case;
use crate::learn::linear::feature;
use crate::learn::{columns, log_count};

use crate::text::layout::Kind;
use crate::text::{Tag, Tokens};

/// In each part of the text, a name's first sentences are weighed, and after them only those with some mark.
const FIRST_SENTENCES: usize = 4;
const MOST_SENTENCES: usize = 12;

columns! {
    pub(super) struct OfferRow {
        wording,
        draft,
        is_in_sentence,
        sentences_back,
        headword_shape,
        has_english,
        sentence_score,
        score_as_main_term,
        score_as_any_term,
        best_elsewhere,
        has_pronoun,
        earlier_sentences,
        sentences,
        covered,
        is_emphasised,
        kind,
        kind_of_name,
        opens_paragraph,
        after_heading_of_name,
        words,
        words_before,
        words_after,
        opens_clause,
        cue_before,
        cue_after,
        cues_in_sentence,
        colon_after,
        bracket_after,
        ends_clause,
        ends_in_colon,
        is_question,
        formulas,
        read_as_name,
        read_defined,
        read_told_of,
        read_in_definition,
        read_defined_behind_best,
        read_told_of_behind_best,
        read_defined_behind_others,
    }
}

pub(super) struct Proposal {
    pub stay: usize,
    pub sentence: usize,
    /// The use of the name that it speaks of, which may be in an earlier sentence.
    pub place: Use,
}

pub(super) fn kind_number(kind: Kind) -> f32 {
    match kind {
        Kind::Heading(_) => 0.0,
        Kind::Paragraph => 1.0,
        Kind::Item(_) => 2.0,
        Kind::Cell(_) => 3.0,
        _ => 4.0,
    }
}

impl Study<'_> {
    /// Whether these tokens spell one of a stay's names.
    fn spells(&self, stay: &Stay, tokens: &Tokens) -> bool {
        self.names[stay.name].term.keys.iter().any(|key| key.as_str() == self.doc().folded(tokens.clone()))
    }

    /// The score of a sentence as the definition of a stay's name, and whether that is its main term.
    pub(super) fn found_for(&self, stay: &Stay, sentence: usize) -> Option<(f32, bool)> {
        let found = &self.definition_in(sentence)?.found;
        found.terms.iter().position(|term| self.spells(stay, term)).map(|at| (found.score, at == 0))
    }

    /// How well a use suits being the subject of a definition, to choose among those of one sentence.
    fn promise(&self, place: &Use) -> f32 {
        let terms = self.definition_in(place.sentence).map_or(&[][..], |definition| &definition.found.terms);
        f32::from(terms.contains(&place.tokens)) + mean(self.marks(place.folded), |marks| marks.told_of) - place.covered
    }

    #[inline(never)]
    fn proposals_of(&self, at: usize, pointing: &FxHashMap<&str, Vec<usize>>) -> Vec<Proposal> {
        let (doc, stay) = (self.doc(), &self.stays[at]);
        let uses = self.uses(stay);
        let mut proposals: Vec<Proposal> = Vec::new();
        let mut propose = |sentence: usize, place: &Use| {
            let is_prose = doc.sentences.get(sentence).is_some_and(|it| {
                !it.kind.is_heading()
                    && it.tokens.len() > 2
                    && (doc.is_chinese(it) || self.definition_in(sentence).is_some())
            });
            if is_prose && proposals.len() < MOST_SENTENCES && proposals.iter().all(|other| other.sentence != sentence)
            {
                proposals.push(Proposal { stay: at, sentence, place: place.clone() });
            }
        };
        let by_sentence = uses.chunk_by(|a, b| a.sentence == b.sentence);
        let best: Vec<&Use> = by_sentence
            .filter_map(|uses| uses.iter().min_by(|a, b| self.promise(b).total_cmp(&self.promise(a))))
            .collect();
        let keys = &self.names[stay.name].term.keys;
        let pointed_at = keys.iter().filter_map(|key| pointing.get(key.as_str())).flatten();
        for &sentence in pointed_at.filter(|sentence| self.parts[stay.part].contains(sentence)) {
            if let Some(nearest) = best[..best.partition_point(|place| place.sentence <= sentence)].last() {
                propose(sentence, nearest);
            }
        }
        for (count, place) in best.iter().enumerate() {
            let is_marked = self.promise(place) > 0.1 || doc.is_emphasised(place.tokens.clone());
            if count < FIRST_SENTENCES || is_marked {
                propose(place.sentence, place);
            }
        }
        for place in best.iter().take(FIRST_SENTENCES) {
            let (own, next) = (&doc.sentences[place.sentence].tokens, place.sentence + 1);
            let opening = doc.sentences.get(next).map_or("", |next| doc.text_at(next.tokens.start));
            if own.end - place.tokens.end < 3
                || (place.tokens.start == own.start && opening.starts_with(['它', '其', '这', '该', '即', '是', '指']))
            {
                propose(next, place);
            }
        }
        proposals.sort_by_key(|proposal| proposal.sentence);
        proposals
    }

    /// In the order of the stays.
    pub(super) fn proposals(&self) -> Vec<Proposal> {
        let doc = self.doc();
        let defined =
            self.definitions.iter().flat_map(|it| it.found.terms.iter().map(|term| (term, it.found.sentence)));
        let mut pointing: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (term, sentence) in defined.chain(doc.headwords.iter().map(|headword| (&headword.term, headword.sentence)))
        {
            pointing.entry(doc.folded(term.clone())).or_default().push(sentence);
        }
        (0..self.stays.len()).flat_map(|stay| self.proposals_of(stay, &pointing)).collect()
    }

    /// The words around a use, with the subject matter left out.
    pub(super) fn surroundings(&self, place: &Use) -> [u32; 7] {
        let (context, all) = (&self.context, &self.doc().sentences[place.sentence].tokens);
        let end = self.doc().bracket_at(place.tokens.end, all.end).map_or(place.tokens.end, |inside| inside.end + 1);
        let before = |step: usize| context.shape(place.tokens.start.wrapping_sub(step), all);
        let after = |step: usize| context.shape(end + step, all);
        [
            feature(1, [before(1)]),
            feature(2, [after(0)]),
            feature(3, [before(2), before(1)]),
            feature(4, [after(0), after(1)]),
            feature(5, [before(1), after(0)]),
            feature(6, [after(1)]),
            feature(7, [before(2)]),
        ]
    }

    #[inline(never)]
    fn offer_case(&self, proposal: &Proposal, fellows: &[Proposal]) -> Case<{ OfferRow::COUNT }> {
        let (doc, context, stay) = (self.doc(), &self.context, &self.stays[proposal.stay]);
        let (Proposal { sentence: at, place, .. }, sentence) = (proposal, &doc.sentences[proposal.sentence]);
        let (all, own, name) = (&sentence.tokens, &doc.sentences[place.sentence].tokens, &place.tokens);
        let word = |token: usize| if own.contains(&token) { doc.text_at(token) } else { "" };
        let class = |token: usize| if own.contains(&token) { self.cue_class(token) as u8 } else { 0 };
        let bracket = doc.bracket_at(name.end, own.end);
        let after = bracket.as_ref().map_or(name.end, |inside| inside.end + 1);
        let (definition, found) = (self.definition_in(*at), self.found_for(stay, *at));
        let headword = doc.headword_over(*at).filter(|headword| self.spells(stay, &headword.term));
        let others = || fellows.iter().filter(|other| other.sentence != *at);
        let (marks, whole) = (self.marks(place.folded), self.marks(doc.folded_span(all.clone())));
        let best_other = |mark| others().map(|other| mean(self.marks(other.place.folded), mark)).fold(0.0, f32::max);
        let (defined, told_of) = (mean(marks, |marks| marks.defined), mean(marks, |marks| marks.told_of));
        let previous = &doc.sentences[at.saturating_sub(1)];
        let row = OfferRow {
            wording: 0.0,
            draft: 0.0,
            is_in_sentence: f32::from(place.sentence == *at),
            sentences_back: (at - place.sentence) as f32,
            headword_shape: headword.map_or(-1.0, |headword| f32::from(headword.shape as u8)),
            has_english: f32::from(self.names[stay.name].term.gloss.is_some()),
            sentence_score: definition.map_or(0.0, |it| it.found.score),
            score_as_main_term: found.filter(|found| found.1).map_or(0.0, |found| found.0),
            score_as_any_term: found.map_or(0.0, |found| found.0),
            best_elsewhere: others()
                .filter_map(|other| self.found_for(stay, other.sentence))
                .map(|it| it.0)
                .fold(0.0, f32::max),
            has_pronoun: f32::from(definition.is_some_and(|it| it.pronoun.is_some())),
            earlier_sentences: others().filter(|other| other.sentence < *at).count() as f32,
            sentences: log_count(stay.uses.len()),
            covered: place.covered,
            is_emphasised: f32::from(doc.is_emphasised(name.clone())),
            kind: kind_number(sentence.kind),
            kind_of_name: kind_number(doc.sentences[place.sentence].kind),
            opens_paragraph: f32::from(*at == 0 || previous.paragraph != sentence.paragraph),
            after_heading_of_name: f32::from(
                previous.tokens.len() < 8 && self.uses(stay).iter().any(|it| it.sentence + 1 == *at),
            ),
            words: all.len() as f32,
            words_before: (name.start - own.start) as f32,
            words_after: own.end.saturating_sub(name.end) as f32,
            opens_clause: f32::from(context.opens_clause(name.start, own)),
            cue_before: (1..=2)
                .map(|step| class(name.start.wrapping_sub(step)))
                .find(|&class| class > 0)
                .map_or(0.0, f32::from),
            cue_after: (0..3).map(|step| class(after + step)).find(|&class| class > 0).map_or(0.0, f32::from),
            cues_in_sentence: all.clone().filter(|&token| self.cue_class(token).is_link()).count() as f32,
            colon_after: f32::from(matches!(word(after), ":" | "\t" | "—")),
            bracket_after: bracket.map_or(0.0, |inside| inside.len() as f32),
            ends_clause: f32::from(matches!(word(after), "" | "。" | "," | ";" | "”" | ".")),
            ends_in_colon: f32::from(doc.text_at(all.end - 1) == ":"),
            is_question: f32::from(doc.text_at(all.end - 1) == "?"),
            formulas: all.clone().filter(|&token| doc.tokens[token].tag == Tag::Opaque).count() as f32,
            read_as_name: as_name(marks),
            read_defined: defined,
            read_told_of: told_of,
            read_in_definition: mean(whole, |marks| marks.in_definition),
            read_defined_behind_best: defined - best_other(|marks| marks.defined) * f32::from(!marks.is_empty()),
            read_told_of_behind_best: told_of - best_other(|marks| marks.told_of) * f32::from(!marks.is_empty()),
            read_defined_behind_others: defined - whole.iter().map(|marks| marks.defined).fold(0.0, f32::max),
        };
        let mut words = Vec::with_capacity(all.len() + 9);
        words.extend([feature(0, [u64::from(place.sentence == *at)]), feature(8, [context.shape(all.start, all)])]);
        words.extend(self.surroundings(place).into_iter().filter(|_| place.sentence == *at));
        let side = |token: usize| u64::from(token >= name.end);
        words.extend(
            all.clone()
                .filter(|&token| doc.word(token).chinese && context.usage(token).spread > 20)
                .map(|token| feature(9, [side(token), doc.word(token).hash])),
        );
        Case { row: row.values(), words, is_read: !marks.is_empty() && !whole.is_empty() }
    }

    pub(super) fn offer_cases(&self, proposals: &[Proposal]) -> Vec<Case<{ OfferRow::COUNT }>> {
        let by_stay = proposals.chunk_by(|a, b| a.stay == b.stay);
        by_stay.flat_map(|fellows| fellows.iter().map(|proposal| self.offer_case(proposal, fellows))).collect()
    }
}
