//! What speaks for a sentence as the definition of a name.

use super::statements::Statement;
use crate::analysis::blocks::{Head, HeadShape};
use crate::analysis::concepts::propose::{Lead, Mention, Offer, Proposals, Text};
use crate::analysis::reading::{Marks, as_name, mean, most};
use crate::learn::judge::Case;
use crate::learn::linear::{bucket, templates};
use crate::learn::{columns, log_count};
use crate::methods::definitions::cues::Cue;
use crate::text::layout::Kind;
use crate::text::{Tag, hash};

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
        head_shape,
        head_meaning,
        heads_sentence,
        heads_parent,
        has_other_head,
        is_named,
        is_subject,
        is_inside_lead,
        leads_elsewhere,
        names_another,
        only_renames,
        children,
        offered_sentences,
        is_first_mention,
        ends_in_stop,
        chinese_words,
        read_inside_longer,
        read_in_definition_behind_best,
        read_taught,
        genus_clauses,
        enumerating,
        numeric,
        opinions,
        echo,
        term_score,
        characters,
        read_owned,
        read_owned_core,
        read_owned_pieces,
        read_owned_by_any,
        read_core_pieces,
        read_opens,
        read_closes,
    }
}

templates! {
    enum Template {
        IsInSentence = 0,
        Before = 1,
        After = 2,
        TwoBefore = 3,
        TwoAfter = 4,
        BeforeAndAfter = 5,
        SecondAfter = 6,
        SecondBefore = 7,
        FirstWord = 8,
        EverydayWord = 9,
        OtherHead = 20,
        MeaningOpens = 21,
        Ending = 22,
        DistanceAndOpening = 23,
    }
}

fn kind_number(kind: Kind) -> f32 {
    match kind {
        Kind::Heading(_) => 0.0,
        Kind::Paragraph => 1.0,
        Kind::Item(_) => 2.0,
        Kind::Cell(_) => 3.0,
        _ => 4.0,
    }
}

pub(super) fn shape_number(head: Option<&Head>) -> f32 {
    match head.map(|head| head.shape) {
        None => 0.0,
        Some(HeadShape::Emphasised) => 1.0,
        Some(HeadShape::Alone) => 2.0,
        Some(HeadShape::BeforeColon) => 3.0,
    }
}

/// The first token after a mention and the bracket that follows it.
fn after_bracket(text: &Text, mention: &Mention) -> usize {
    let limit = text.doc.sentences[mention.sentence].tokens.end;
    text.doc.bracket_at(mention.tokens.end, limit).map_or(mention.tokens.end, |inside| inside.end + 1)
}

/// The words around a mention, with the subject matter left out.
pub(super) fn surroundings(text: &Text, mention: &Mention) -> [u32; 7] {
    let (sentence, end) = (&text.doc.sentences[mention.sentence].tokens, after_bracket(text, mention));
    let before = |step: usize| text.context.shape(mention.tokens.start.wrapping_sub(step), sentence);
    let after = |step: usize| text.context.shape(end + step, sentence);
    [
        Template::Before.with([before(1)]),
        Template::After.with([after(0)]),
        Template::TwoBefore.with([before(2), before(1)]),
        Template::TwoAfter.with([after(0), after(1)]),
        Template::BeforeAndAfter.with([before(1), after(0)]),
        Template::SecondAfter.with([after(1)]),
        Template::SecondBefore.with([before(2)]),
    ]
}

/// For a reader that gives no owners, from the marks that it does give. The sentence has so many pieces.
fn guess_ownership(row: &mut OfferRow, pieces: f32) {
    let owned = (2.0 * row.read_told_of.min(row.read_as_name)).min(0.8);
    (row.read_owned, row.read_owned_core, row.read_owned_by_any) = (owned, owned, 0.8);
    (row.read_owned_pieces, row.read_core_pieces) = (owned * row.read_in_definition * pieces, pieces / 2.0);
    (row.read_opens, row.read_closes) = (row.read_in_definition.sqrt(), row.read_in_definition.sqrt());
}

/// An offer, among those of the same local name.
struct Evidence<'a> {
    proposals: &'a Proposals<'a>,
    text: &'a Text<'a>,
    offer: &'a Offer,
    fellows: &'a [Offer],
}

impl Evidence<'_> {
    fn rivals(&self) -> impl Iterator<Item = &Offer> {
        self.fellows.iter().filter(|other| other.sentence != self.offer.sentence)
    }

    fn is_own(&self, head: &Head) -> bool {
        self.proposals.names[self.offer.name].is_spelled(self.text.doc.folded(head.name.clone()))
    }

    /// Where the name stands in its own sentence, and among which words.
    fn of_mention(&self, row: &mut OfferRow) {
        let (text, doc, mention) = (self.text, self.text.doc, &self.offer.mention);
        let (sentence, name, after) = (&doc.sentences[mention.sentence], &mention.tokens, after_bracket(text, mention));
        let next_word = if sentence.tokens.contains(&after) { doc.text_at(after) } else { "" };
        let nearest_cue = |tokens: &[usize]| {
            let cues = tokens.iter().filter(|token| sentence.tokens.contains(token)).map(|&token| text.cue(token));
            cues.map(|cue| cue as u8).find(|&cue| cue > 0).map_or(0.0, f32::from)
        };
        row.is_in_sentence = f32::from(mention.sentence == self.offer.sentence);
        row.sentences_back = (self.offer.sentence - mention.sentence) as f32;
        row.covered = mention.inside.ranked;
        row.is_emphasised = f32::from(doc.is_emphasised(name.clone()));
        row.kind_of_name = kind_number(sentence.kind);
        row.words_before = (name.start - sentence.tokens.start) as f32;
        row.words_after = sentence.tokens.end.saturating_sub(name.end) as f32;
        row.opens_clause = f32::from(text.context.opens_clause(name.start, &sentence.tokens));
        row.cue_before = nearest_cue(&[1, 2].map(|step| name.start.wrapping_sub(step)));
        row.cue_after = nearest_cue(&[after, after + 1, after + 2]);
        row.colon_after = f32::from(matches!(next_word, ":" | "\t" | "—"));
        row.bracket_after = after.saturating_sub(name.end + 2) as f32;
        row.ends_clause = f32::from(matches!(next_word, "" | "。" | "," | ";" | "”" | "."));
        row.is_named = f32::from(mention.has(Lead::Named));
        row.is_subject = f32::from(mention.has(Lead::Subject));
        row.is_inside_lead = f32::from(mention.inside.is_lead);
        row.is_first_mention =
            f32::from(self.proposals.names[self.offer.name].mentions[0].sentence == mention.sentence);
    }

    /// What the offered sentence is like, and what the definition model made of it.
    fn of_sentence(&self, row: &mut OfferRow) {
        let (text, doc, at) = (self.text, self.text.doc, self.offer.sentence);
        let (name, sentence) = (&self.proposals.names[self.offer.name], &doc.sentences[at]);
        let (definition, found) = (text.definition_in(at), text.found_for(name, at));
        let last_word = doc.text_at(sentence.tokens.end - 1);
        let count = |test: &dyn Fn(usize) -> bool| sentence.tokens.clone().filter(|&token| test(token)).count() as f32;
        row.has_english = f32::from(name.term.gloss.is_some());
        row.sentence_score = definition.map_or(0.0, |it| it.found.score);
        row.score_as_main_term = found.filter(|found| found.is_main_term).map_or(0.0, |found| found.score);
        row.score_as_any_term = found.map_or(0.0, |found| found.score);
        row.has_pronoun = f32::from(definition.is_some_and(|it| it.pronoun.is_some()));
        row.kind = kind_number(sentence.kind);
        row.words = sentence.tokens.len() as f32;
        row.chinese_words = count(&|token| doc.word(token).chinese);
        row.cues_in_sentence = count(&|token| text.cue(token).is_link());
        row.formulas = count(&|token| doc.tokens[token].tag == Tag::Opaque);
        row.ends_in_colon = f32::from(last_word == ":");
        row.is_question = f32::from(last_word == "?");
        row.ends_in_stop = f32::from(last_word == "。");
        row.names_another = count(&|token| text.cue(token) == Cue::Naming) - row.is_named * row.is_in_sentence;
        row.only_renames = f32::from(text.only_renames(self.offer));
        row.term_score = name.term.score;
        row.characters = name.text().chars().count() as f32;
        Statement {
            genus_clauses: row.genus_clauses,
            enumerating: row.enumerating,
            numeric: row.numeric,
            opinions: row.opinions,
            echo: row.echo,
            ..
        } = Statement::of(text, self.offer);
    }

    /// Whose headword it stands under.
    fn of_layout(&self, row: &mut OfferRow) {
        let (text, doc, at) = (self.text, self.text.doc, self.offer.sentence);
        let name = &self.proposals.names[self.offer.name];
        let mentions = self.proposals.mentions_of(&self.proposals.local_names[self.offer.local_name]);
        let headword = doc.headword_over(at).filter(|headword| name.is_spelled(doc.folded(headword.term.clone())));
        let (block, head) = (text.blocks.of(at), text.head_at(&self.offer.mention));
        let follows_short_line = at > 0 && doc.sentences[at - 1].tokens.len() < 8;
        row.headword_shape = headword.map_or(-1.0, |headword| f32::from(headword.shape as u8));
        row.opens_paragraph = f32::from(block.sentences.start == at);
        row.after_heading_of_name = f32::from(follows_short_line && mentions.iter().any(|it| it.sentence + 1 == at));
        row.head_shape = shape_number(head);
        row.head_meaning = head.map_or(-1.0, |head| head.meaning.len() as f32);
        row.heads_sentence = shape_number(block.head.as_ref().filter(|head| self.is_own(head)));
        row.has_other_head = shape_number(block.head.as_ref().filter(|head| !self.is_own(head)));
        row.heads_parent = shape_number(text.blocks.parent_head(at).filter(|head| self.is_own(head)));
        row.children = block.children as f32;
        row.sentences = log_count(mentions.len());
    }

    /// How it compares with the name's other sentences.
    fn of_rivals(&self, row: &mut OfferRow) {
        let name = &self.proposals.names[self.offer.name];
        let found = self.rivals().filter_map(|other| self.text.found_for(name, other.sentence));
        row.best_elsewhere = found.map(|found| found.score).fold(0.0, f32::max);
        row.earlier_sentences = self.rivals().filter(|other| other.sentence < self.offer.sentence).count() as f32;
        row.offered_sentences = self.fellows.len() as f32;
        let is_other_lead =
            |other: &&Offer| other.mention.is_lead() && other.mention.folded != self.offer.mention.folded;
        row.leads_elsewhere = self.rivals().filter(is_other_lead).count() as f32;
    }

    /// The reader's word. Says whether it had any.
    fn of_reading(&self, row: &mut OfferRow) -> bool {
        let text = self.text;
        let of_sentence = |offer: &Offer| text.sentence_marks(offer.sentence);
        let (name, sentence) = (text.marks(self.offer.mention.folded), of_sentence(self.offer));
        if name.is_empty() || sentence.is_empty() {
            return false;
        }
        let best_rival = |mark: fn(&Marks) -> f32| {
            self.rivals().map(|other| mean(text.marks(other.mention.folded), mark)).fold(0.0, f32::max)
        };
        let in_definition = |offer: &Offer| mean(of_sentence(offer), |marks| marks.in_definition);
        row.read_as_name = as_name(name);
        row.read_inside_longer = self.offer.mention.inside.read;
        row.read_taught = mean(name, |marks| marks.taught);
        row.read_defined = mean(name, |marks| marks.defined);
        row.read_told_of = mean(name, |marks| marks.told_of);
        row.read_in_definition = in_definition(self.offer);
        row.read_defined_behind_best = row.read_defined - best_rival(|marks| marks.defined);
        row.read_told_of_behind_best = row.read_told_of - best_rival(|marks| marks.told_of);
        row.read_defined_behind_others = row.read_defined - most(sentence, |marks| marks.defined);
        row.read_in_definition_behind_best =
            row.read_in_definition - self.rivals().map(in_definition).fold(0.0, f32::max);
        true
    }

    /// Whom the reader gives the sentence's words to, and whether it finds a wording there.
    fn of_ownership(&self, row: &mut OfferRow) {
        let (text, name) = (self.text, &self.proposals.names[self.offer.name]);
        let sentence = text.sentence_marks(self.offer.sentence);
        if !sentence.iter().any(Marks::knows_wordings) {
            return guess_ownership(row, sentence.len() as f32);
        }
        for marks in sentence {
            let owned = text.owned_by(name, marks);
            row.read_owned += owned / sentence.len() as f32;
            row.read_core_pieces += marks.in_core;
            row.read_owned_core += marks.in_core * owned;
            row.read_owned_pieces += marks.in_definition * owned;
        }
        row.read_owned_core /= 1.0 + row.read_core_pieces;
        row.read_owned_by_any = mean(sentence, |marks| marks.owner.at(|_| 1.0));
        row.read_opens = most(sentence, |marks| marks.opens_wording);
        row.read_closes = most(sentence, |marks| marks.closes_wording);
    }

    fn words(&self) -> Vec<u32> {
        let (text, doc, Offer { mention, sentence: at, .. }) = (self.text, self.text.doc, self.offer);
        let (sentence, is_in_sentence) = (&doc.sentences[*at].tokens, mention.sentence == *at);
        let shape = |token: usize| text.context.shape(token, sentence);
        let mut words = Vec::with_capacity(sentence.len() + 12);
        words.push(Template::IsInSentence.with([is_in_sentence.into()]));
        words.push(Template::FirstWord.with([shape(sentence.start)]));
        words.push(Template::Ending.with([shape(sentence.end - 2), shape(sentence.end - 1)]));
        if is_in_sentence {
            words.extend(surroundings(text, mention));
        } else {
            words.push(Template::DistanceAndOpening.with([bucket(at - mention.sentence), shape(sentence.start)]));
        }
        if let Some(head) = text.blocks.own_head(*at).filter(|head| head.sentence == *at) {
            words.push(match self.is_own(head) {
                true => Template::MeaningOpens.with([shape(head.meaning.start)]),
                false => Template::OtherHead.with([hash(doc.folded(head.name.clone())), is_in_sentence.into()]),
            });
        }
        for token in sentence.clone() {
            if text.is_everyday(token) {
                words.push(Template::EverydayWord.with([(token >= mention.tokens.end).into(), doc.word(token).hash]));
            }
        }
        words
    }

    #[inline(never)]
    fn case(&self) -> Case<{ OfferRow::COUNT }> {
        let mut row = OfferRow::default();
        self.of_mention(&mut row);
        self.of_sentence(&mut row);
        self.of_layout(&mut row);
        self.of_rivals(&mut row);
        let is_read = self.of_reading(&mut row);
        if is_read {
            self.of_ownership(&mut row);
        }
        Case { row: row.values(), words: self.words(), is_read }
    }
}

/// One for each offer.
pub(super) fn cases(proposals: &Proposals) -> Vec<Case<{ OfferRow::COUNT }>> {
    let mut cases = Vec::with_capacity(proposals.offers.len());
    for fellows in proposals.offers.chunk_by(|a, b| a.local_name == b.local_name) {
        cases.extend(fellows.iter().map(|offer| Evidence { proposals, text: &proposals.text, offer, fellows }.case()));
    }
    cases
}
