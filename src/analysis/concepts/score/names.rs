//! What speaks for listing a name, in one part of the text.

use super::offers::{shape_number, surroundings};
use super::siblings::{Families, first_head};
use super::statements::Statement;
use crate::analysis::concepts::propose::{Lead, LocalName, Mention, Name, Offer, Proposals, Text};
use crate::analysis::reading::{Marks, as_name, mean};
use crate::learn::judge::{Case, Verdict};
use crate::learn::linear::templates;
use crate::learn::{columns, log_count};
use crate::text::cues::introduces_name;
use crate::text::{Tag, Tokens, hash};

/// A name is judged by so many of its mentions, and by the words around so many.
const MOST_MENTIONS: usize = 24;
const MOST_SURROUNDINGS: usize = 4;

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
        is_ranked,
        stop_words,
        conjunctions,
        leads_alone,
        leads_before_colon,
        leads_named,
        leads_as_subject,
        inside_leads,
        free_of_leads,
        head_shape,
        head_meaning,
        head_children,
        heads,
        siblings,
        headed_share,
        siblings_term_score,
        siblings_offer,
        siblings_english,
        siblings_uses,
        read_inside_longer,
        read_least_inside_longer,
        read_raw_taught,
        read_raw_defined,
        read_offer_behind_rivals,
        read_siblings_offer,
        read_siblings_taught,
        read_siblings_as_name,
        offer_sentence_score,
        offer_genus_clauses,
        offer_enumerating,
        offer_echo,
        siblings_genus_clauses,
        read_in_definition,
        read_owned,
        read_mentioned,
    }
}

templates! {
    enum Template {
        Bias = 0,
        LastWord = 10,
        LastCharacter = 11,
        Tags = 12,
        FirstShape = 13,
        FirstCharacter = 14,
        Head = 15,
        WordOfHead = 16,
        ParentEnding = 17,
    }
}

/// A local name's best offers.
#[derive(Clone, Copy, Default)]
struct Offered<'a> {
    /// The best in the draft.
    offer: Option<&'a Offer>,
    best: Verdict,
    second_in_draft: f32,
    /// How far the best is behind its sentence's best for any name.
    behind: Verdict,
    /// The best scores of the definition model for it.
    as_main_term: f32,
    as_any_term: f32,
}

/// By local name.
fn offered<'a>(proposals: &'a Proposals, verdicts: &[Verdict]) -> Vec<Offered<'a>> {
    let mut by_sentence = vec![Verdict::default(); proposals.text.doc.sentences.len()];
    for (offer, verdict) in proposals.offers.iter().zip(verdicts) {
        let best = &mut by_sentence[offer.sentence];
        *best = Verdict { draft: best.draft.max(verdict.draft), chance: best.chance.max(verdict.chance) };
    }
    let mut all = vec![Offered::default(); proposals.local_names.len()];
    for (offer, verdict) in proposals.offers.iter().zip(verdicts) {
        let (offered, rival) = (&mut all[offer.local_name], by_sentence[offer.sentence]);
        offered.second_in_draft = offered.second_in_draft.max(offered.best.draft.min(verdict.draft));
        if verdict.draft > offered.best.draft {
            offered.offer = Some(offer);
            (offered.best.draft, offered.behind.draft) = (verdict.draft, rival.draft - verdict.draft);
        }
        if verdict.chance > offered.best.chance {
            (offered.best.chance, offered.behind.chance) = (verdict.chance, rival.chance - verdict.chance);
        }
        if let Some(found) = proposals.text.found_for(&proposals.names[offer.name], offer.sentence) {
            offered.as_any_term = offered.as_any_term.max(found.score);
            offered.as_main_term = offered.as_main_term.max(if found.is_main_term { found.score } else { 0.0 });
        }
    }
    all
}

/// How much a part of the text has of some things, for each thousand tokens.
#[derive(Clone, Copy, Default)]
struct Rates {
    /// That of a thing that it has once.
    one: f32,
    emphasis: f32,
    defined_names: f32,
}

/// By part.
fn rates(proposals: &Proposals, offered: &[Offered]) -> Vec<Rates> {
    let (doc, mut all) = (proposals.text.doc, vec![Rates::default(); proposals.parts.len()]);
    for (rates, part) in all.iter_mut().zip(&proposals.parts).filter(|(_, part)| !part.is_empty()) {
        let tokens = doc.sentences[part.start].tokens.start..doc.sentences[part.end - 1].tokens.end;
        rates.one = 1000.0 / tokens.len().max(500) as f32;
        rates.emphasis = doc.span(tokens).among(&doc.emphasis).len() as f32 * rates.one;
    }
    for (local, _) in proposals.local_names.iter().zip(offered).filter(|(_, offered)| offered.as_main_term > 0.5) {
        all[local.part].defined_names += all[local.part].one;
    }
    all
}

struct Evidence<'a> {
    text: &'a Text<'a>,
    name: &'a Name,
    /// The first of those in its part.
    mentions: &'a [Mention],
    /// One that is of whole words, if there is any.
    tokens: Tokens,
    /// The first that heads a block.
    head: Option<&'a Mention>,
}

impl<'a> Evidence<'a> {
    fn new(proposals: &'a Proposals<'a>, local: &LocalName) -> Self {
        let (text, name) = (&proposals.text, &proposals.names[local.name]);
        let mentions = &proposals.mentions_of(local)[..local.mentions.len().min(MOST_MENTIONS)];
        let plainest = mentions.iter().find(|it| text.doc.folded(it.tokens.clone()) == name.text());
        let head = first_head(text, mentions);
        Self { text, name, mentions, tokens: plainest.unwrap_or(&mentions[0]).tokens.clone(), head }
    }

    fn count(&self, test: impl Fn(&Mention) -> bool) -> f32 {
        self.mentions.iter().filter(|mention| test(mention)).count() as f32
    }

    fn share(&self, test: impl Fn(&Mention) -> bool) -> f32 {
        self.count(test) / self.mentions.len() as f32
    }

    /// What the name is made of.
    fn of_name(&self, row: &mut NameRow) {
        let (doc, context, name) = (self.text.doc, &self.text.context, self.name);
        let (tokens, last) = (self.tokens.clone(), self.tokens.end - 1);
        row.term_score = name.term.score;
        row.is_ranked = f32::from(name.rank.is_some());
        row.has_english = f32::from(name.term.gloss.is_some());
        row.variants = name.term.keys.len() as f32;
        row.characters = name.text().chars().count() as f32;
        row.words = tokens.len() as f32;
        row.is_chinese = f32::from(name.is_chinese());
        row.is_title = f32::from(context.is_title(tokens.clone()));
        row.spread = context.usage(last).spread.into();
        row.least_spread = tokens.clone().map(|at| context.usage(at).spread).min().map_or(0.0, f32::from);
        row.burst = context.usage(last).burst.into();
        row.first_tag = f32::from(doc.tokens[tokens.start].tag as u8);
        row.last_tag = f32::from(doc.tokens[last].tag as u8);
        row.has_name = f32::from(tokens.clone().any(|at| doc.tokens[at].tag.is_name()));
        row.stop_words = tokens.clone().filter(|&at| doc.word(at).stop).count() as f32;
        row.conjunctions =
            tokens.filter(|&at| doc.tokens[at].tag == Tag::Conjunction || doc.text_at(at) == "与").count() as f32;
    }

    /// Whether it stands by itself, or inside longer names and words.
    fn of_nesting(&self, row: &mut NameRow) {
        let score = self.name.term.score;
        let covers = || self.mentions.iter().map(|mention| mention.inside.ranked);
        row.free_uses = self.count(|mention| mention.inside.ranked < score.max(0.1));
        row.covered = covers().sum::<f32>() / self.mentions.len() as f32;
        row.least_covered = covers().fold(1.0, f32::min) - score;
        row.splits_words = self.share(|mention| self.text.doc.folded_span(mention.tokens.clone()) != mention.folded);
        row.inside_leads = self.share(|mention| mention.inside.is_lead);
        row.free_of_leads = self.count(|mention| !mention.inside.is_lead);
    }

    /// How the text sets it apart.
    fn of_mentions(&self, row: &mut NameRow) {
        let doc = self.text.doc;
        let sentence = |it: &Mention| &doc.sentences[it.sentence];
        let word = |it: &Mention, at: usize| if sentence(it).tokens.contains(&at) { doc.text_at(at) } else { "" };
        let before = |it: &Mention| word(it, it.tokens.start.wrapping_sub(1));
        let after = |it: &Mention| word(it, it.tokens.end);
        let opens = |it: &Mention| it.tokens.start == sentence(it).tokens.start;
        let shapes = self.mentions.iter().filter_map(|it| self.text.headword_at(it)).map(|it| it.shape as u8);
        row.paragraphs = self.mentions.chunk_by(|a, b| sentence(a).paragraph == sentence(b).paragraph).count() as f32;
        row.in_headings = self.count(|it| sentence(it).kind.is_heading());
        row.is_heading = self.count(|it| sentence(it).kind.is_heading() && sentence(it).tokens == it.tokens);
        row.headword_shape = shapes.max().map_or(-1.0, f32::from);
        row.emphasised = self.count(|it| doc.is_emphasised(it.tokens.clone()));
        row.quoted = self.count(|it| before(it) == "“" && after(it) == "”");
        row.named =
            self.count(|it| introduces_name(before(it)) && matches!(after(it), "" | "。" | "," | "(" | ";" | "."));
        row.opens_sentences = self.count(opens);
        row.before_colon = self.count(|it| opens(it) && matches!(after(it), ":" | "\t" | "(" | ""));
        row.in_lists = self.share(|it| before(it) == "、" || after(it) == "、");
        row.leads_alone = self.count(|it| it.has(Lead::Alone));
        row.leads_before_colon = self.count(|it| it.has(Lead::Colon));
        row.leads_named = self.count(|it| it.has(Lead::Named));
        row.leads_as_subject = self.count(|it| it.has(Lead::Subject));
        row.heads = self.count(|it| it.has(Lead::Alone) || it.has(Lead::Colon));
        let head = self.head.and_then(|mention| self.text.head_at(mention));
        row.head_shape = shape_number(head);
        row.head_meaning = head.map_or(-1.0, |head| head.meaning.len() as f32);
        row.head_children = head.map_or(-1.0, |head| self.text.blocks.of(head.sentence).children as f32);
    }

    /// What its best offer says of it.
    fn of_offer(&self, row: &mut NameRow, offer: &Offer) {
        let (text, statement) = (self.text, Statement::of(self.text, offer));
        let marks = text.sentence_marks(offer.sentence);
        row.offer_sentence_score = text.definition_in(offer.sentence).map_or(0.0, |it| it.found.score);
        row.offer_genus_clauses = statement.genus_clauses;
        row.offer_enumerating = statement.enumerating;
        row.offer_echo = statement.echo;
        row.read_in_definition = mean(marks, |marks| marks.in_definition);
        row.read_owned = mean(marks, |marks| marks.in_definition * text.owned_by(self.name, marks));
    }

    /// The reader's word. Says whether it had any.
    fn of_reading(&self, row: &mut NameRow, offered: Offered) -> bool {
        let all = self.mentions.iter().map(|mention| self.text.marks(mention.folded));
        let read: Vec<&[Marks]> = all.filter(|marks| !marks.is_empty()).collect();
        let Some(first) = read.first() else { return false };
        let best = |value: &dyn Fn(&[Marks]) -> f32| read.iter().map(|marks| value(marks)).fold(0.0, f32::max);
        let sum = |value: &dyn Fn(&[Marks]) -> f32| read.iter().map(|marks| value(marks)).sum::<f32>();
        let raw = |mark: fn(&Marks) -> f32| move |marks: &[Marks]| mean(marks, mark);
        // A mark of a longer name says nothing of a part of it.
        let own = |mark: fn(&Marks) -> f32| move |marks: &[Marks]| mean(marks, mark).min(as_name(marks));
        let longer = || self.mentions.iter().map(|mention| mention.inside.read);
        row.read_best_offer = offered.best.chance;
        row.read_offer_behind_rivals = offered.behind.chance;
        row.read_best_as_name = best(&as_name);
        row.read_names = sum(&as_name);
        row.read_mean_as_name = row.read_names / read.len() as f32;
        row.read_best_taught = best(&own(|marks| marks.taught));
        row.read_mean_taught = sum(&own(|marks| marks.taught)) / read.len() as f32;
        row.read_first_taught = own(|marks| marks.taught)(first);
        row.read_best_defined = best(&own(|marks| marks.defined));
        row.read_best_told_of = best(&own(|marks| marks.told_of));
        row.read_renames = best(&own(|marks| marks.renames));
        row.read_inside = best(&raw(|marks| marks.inside));
        row.read_mentioned = best(&raw(|marks| marks.in_mention));
        row.read_raw_taught = best(&raw(|marks| marks.taught));
        row.read_raw_defined = best(&raw(|marks| marks.defined));
        row.read_inside_longer = longer().sum::<f32>() / self.mentions.len() as f32;
        row.read_least_inside_longer = longer().fold(1.0, f32::min);
        true
    }

    fn words(&self) -> Vec<u32> {
        let (text, doc, context, tokens) = (self.text, self.text.doc, &self.text.context, &self.tokens);
        let (last, is_compound) = (tokens.end - 1, u64::from(tokens.len() > 1));
        let mut words = vec![
            Template::Bias.with([]),
            Template::LastWord.with([doc.word(last).hash, is_compound]),
            Template::LastCharacter.with([context.last_char(last)]),
            Template::Tags.with([context.pattern(tokens.clone())]),
            Template::FirstShape.with([context.shape(tokens.start, tokens), is_compound]),
            Template::FirstCharacter.with([context.first_char(tokens.start)]),
        ];
        if let Some(head) = self.head {
            // 优点, 注意 and 步骤 head items as often as terms do, and so do the items under 优点.
            words.push(Template::Head.with([hash(self.name.text())]));
            words.extend(tokens.clone().map(|at| Template::WordOfHead.with([doc.word(at).hash])));
            if let Some(parent) = text.blocks.of(head.sentence).parent.map(|parent| &text.blocks.all[parent]) {
                let ending =
                    doc.sentences[parent.sentences.end - 1].tokens.clone().rev().filter(|&at| doc.word(at).chinese);
                words.extend(ending.take(2).map(|at| Template::ParentEnding.with([doc.word(at).hash])));
            }
        }
        words.extend(self.mentions.iter().take(MOST_SURROUNDINGS).flat_map(|mention| surroundings(text, mention)));
        words.sort_unstable();
        words.dedup();
        words
    }
}

/// A case whose row can still be added to.
struct OpenCase {
    row: NameRow,
    words: Vec<u32>,
    is_read: bool,
}

#[inline(never)]
fn own_case(proposals: &Proposals, local: &LocalName, offered: Offered, rates: Rates) -> OpenCase {
    let evidence = Evidence::new(proposals, local);
    let mut row = NameRow {
        rank_in_part: local.rank as f32 * rates.one,
        uses: log_count(local.mentions.len()),
        use_rate: local.mentions.len() as f32 * rates.one,
        emphasis_in_part: rates.emphasis,
        offers_in_part: rates.defined_names,
        best_offer: offered.best.draft,
        second_offer: offered.second_in_draft,
        best_offer_behind_rivals: offered.behind.draft,
        score_as_main_term: offered.as_main_term,
        score_as_any_term: offered.as_any_term,
        ..NameRow::default()
    };
    evidence.of_name(&mut row);
    evidence.of_nesting(&mut row);
    evidence.of_mentions(&mut row);
    if let Some(offer) = offered.offer {
        evidence.of_offer(&mut row, offer);
    }
    let is_read = evidence.of_reading(&mut row, offered);
    OpenCase { row, words: evidence.words(), is_read }
}

/// Tells each headword what speaks for those beside it.
fn add_siblings(families: &Families, cases: &mut [OpenCase]) {
    type Column = fn(&mut NameRow) -> &mut f32;
    let shared: [(Column, Column); 8] = [
        (|row| &mut row.offer_genus_clauses, |row| &mut row.siblings_genus_clauses),
        (|row| &mut row.term_score, |row| &mut row.siblings_term_score),
        (|row| &mut row.best_offer, |row| &mut row.siblings_offer),
        (|row| &mut row.has_english, |row| &mut row.siblings_english),
        (|row| &mut row.uses, |row| &mut row.siblings_uses),
        (|row| &mut row.read_best_offer, |row| &mut row.read_siblings_offer),
        (|row| &mut row.read_best_taught, |row| &mut row.read_siblings_taught),
        (|row| &mut row.read_best_as_name, |row| &mut row.read_siblings_as_name),
    ];
    for (own, of_siblings) in shared {
        let values: Vec<f32> = cases.iter_mut().map(|case| *own(&mut case.row)).collect();
        for (case, mean) in cases.iter_mut().zip(families.means(|at| values[at])) {
            *of_siblings(&mut case.row) = mean.unwrap_or(-1.0);
        }
    }
    for (at, case) in cases.iter_mut().enumerate() {
        case.row.siblings = families.siblings(at) as f32;
        case.row.headed_share = families.headed_share(at).unwrap_or(-1.0);
    }
}

/// One for each local name. `verdicts` are those on the offers.
pub(super) fn cases(proposals: &Proposals, verdicts: &[Verdict]) -> Vec<Case<{ NameRow::COUNT }>> {
    let offered = offered(proposals, verdicts);
    let rates = rates(proposals, &offered);
    let locals = proposals.local_names.iter().zip(offered);
    let mut cases: Vec<OpenCase> =
        locals.map(|(local, offered)| own_case(proposals, local, offered, rates[local.part])).collect();
    add_siblings(&Families::new(proposals), &mut cases);
    cases.into_iter().map(|OpenCase { row, words, is_read }| Case { row: row.values(), words, is_read }).collect()
}
