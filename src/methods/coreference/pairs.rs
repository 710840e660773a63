//! The antecedents worth weighing for each mention, and the default method's evidence about each pair.

use super::attributes::{Form, Kind};
use super::opinions::{Opinions, level};
use super::{Mention, paper};
use crate::learn::columns;
use crate::learn::linear::{Linear, Problem, bucket, chances, templates};
use crate::text::{Context, Tag, cues};

templates! {
    /// Of an anaphor alone, each crossed with its form.
    enum AnaphorFeature {
        MentionChance = 0,
        FirstShape = 1,
        ShapeAfter = 2,
        ShapeBefore = 3,
        LastWord = 4,
    }
}

templates! {
    /// Of an antecedent and an anaphor. A feature that names neither is of the antecedent.
    enum PairFeature {
        SentencesApart = 10,
        ClausesApart = 11,
        MentionsApart = 12,
        SubjectsBetween = 13,
        AnaphorWordAndKind = 14,
        Likeness = 15,
        MentionChance = 16,
        ShapeBefore = 17,
        ShapeAfter = 18,
        AnaphorWordAndLastCharacter = 19,
        GenderAndNumber = 20,
        Repeats = 21,
        ParagraphsApart = 22,
        IsPersonName = 23,
        OthersOfKindBetween = 24,
        LastTag = 25,
        ShapeBeforeAnaphor = 26,
        LikenessAndKinds = 27,
        SameNextWord = 28,
        BothProminences = 29,
        EarlierMentions = 30,
        NamedInPredicate = 31,
        EndsSentence = 32,
        Spread = 33,
        WordBefore = 34,
        ReadLink = 35,
        ReadLinkToName = 36,
        ReadRivals = 37,
    }
}

columns! {
    /// What the trees know of a pair. The first four are how the ranker rates it against its rivals.
    pub(super) struct PairRow {
        ranker_score,
        ranker_chance,
        behind_best,
        chance_of_any,
        form,
        is_human_pronoun,
        antecedent_form,
        antecedent_chance,
        anaphor_chance,
        lesser_chance,
        joint_chance,
        likeness,
        longer,
        sentences,
        clauses,
        paragraphs,
        mentions_between,
        subjects_between,
        of_its_kind_between,
        antecedent_prominence,
        anaphor_prominence,
        antecedent_modifies,
        anaphor_modifies,
        antecedent_is_topic,
        antecedent_as_subject,
        anaphor_before,
        antecedent_repeats,
        anaphor_repeats,
        antecedent_kind,
        same_type,
        antecedent_is_person,
        antecedent_is_name,
        anaphor_is_name,
        gender,
        number,
        same_next,
        antecedent_characters,
        anaphor_characters,
        antecedent_is_title,
        anaphor_spread,
        antecedent_ends_in_verb,
        quoted,
        same_kind,
        named_again,
        closes_sentence,
        antecedent_spread,
        read_link,
        read_link_to_name,
        read_any_link,
        read_antecedent,
        read_anaphor,
        read_in_sight,
    }
}

/// A pronoun looks back over this many mentions. Any mention looks farther for one that is worded like it, and
/// weighs the nearest few. These bounds make the time linear.
const NEAR: usize = 28;
const FAR: usize = 120;
const MOST_ALIKE: usize = 3;
/// In sentences.
const PRONOUN_REACH: usize = 2;

/// Where a mention stands in its sentence: the stuff of salience.
#[derive(Clone, Copy)]
struct Salience {
    /// 0 opens the sentence, 1 opens a clause, 2 is the first of its clause, 3 is none of these.
    prominence: u64,
    /// Before 的 or another noun.
    modifier: bool,
    /// Before 是 or after 称为: the term just defined.
    topic: bool,
    clause: usize,
    /// A bit for each of its characters.
    letters: u64,
    /// How often it has stood as a subject, and at all, among the mentions just before.
    as_subject: u8,
    before: u8,
}

pub(super) struct Pairs<'a> {
    context: &'a Context<'a>,
    mentions: &'a [Mention],
    saliences: Vec<Salience>,
    opinions: Option<Opinions<'a>>,
}

/// One anaphor against its possible antecedents.
#[derive(Default)]
pub(super) struct Contest {
    /// Nearest first.
    pub antecedents: Vec<usize>,
    pub problem: Problem,
    rows: Vec<PairRow>,
}

impl Contest {
    /// The evidence for each antecedent, led by how the ranker rates it against the others.
    #[inline(never)]
    pub fn rows(&self, ranker: &Linear) -> Vec<[f32; PairRow::COUNT]> {
        let scores = ranker.scores(&self.problem);
        let (chances, best) = (chances(&scores), scores.iter().copied().fold(f32::MIN, f32::max));
        let chance_of_any = chances.iter().sum();
        let rated = |((row, &ranker_score), &ranker_chance): ((&PairRow, &f32), &f32)| {
            PairRow { ranker_score, ranker_chance, behind_best: ranker_score - best, chance_of_any, ..*row }.values()
        };
        self.rows.iter().zip(&scores).zip(&chances).map(rated).collect()
    }
}

impl<'a> Pairs<'a> {
    pub fn new(context: &'a Context, mentions: &'a [Mention], opinions: Option<Opinions<'a>>) -> Self {
        let doc = context.doc;
        let (mut saliences, mut clause, mut scanned) = (Vec::<Salience>::new(), 0, 0);
        for (at, mention) in mentions.iter().enumerate() {
            let (tokens, all) = (&mention.tokens, &doc.sentences[mention.sentence].tokens);
            clause += (scanned..tokens.start).filter(|&at| matches!(doc.text_at(at), "," | ";" | "。" | ":")).count();
            scanned = tokens.start;
            let text = |at: usize| if all.contains(&at) { doc.text_at(at) } else { "" };
            let after = doc.bracket_at(tokens.end, all.end).map_or(tokens.end, |inside| inside.end + 1);
            let same = (at.saturating_sub(FAR / 2)..at).filter(|&earlier| mentions[earlier].key == mention.key);
            saliences.push(Salience {
                prominence: match saliences.last() {
                    _ if tokens.start == all.start => 0,
                    _ if context.opens_clause(tokens.start, all) => 1,
                    Some(previous) if previous.clause == clause => 3,
                    _ => 2,
                },
                modifier: text(after) == "的" || (after < all.end && doc.tokens[after].tag.is_nominal()),
                topic: text(after).starts_with('是') || cues::NAMING.contains(&text(tokens.start.wrapping_sub(1))),
                clause,
                letters: doc.folded(tokens.clone()).chars().fold(0, |letters, c| letters | 1 << (c as u32 % 61)),
                as_subject: same.clone().filter(|&earlier| saliences[earlier].prominence < 2).count() as u8,
                before: same.count() as u8,
            });
        }
        Self { context, mentions, saliences, opinions }
    }

    fn head(&self, mention: usize) -> u32 {
        self.context.doc.tokens[self.mentions[mention].tokens.end - 1].word
    }

    fn text(&self, mention: usize) -> &str {
        self.context.doc.folded(self.mentions[mention].tokens.clone())
    }

    /// 0 unlike, 1 same last character, 2 same head, 3 subsequence, 4 infix, 5 prefix, 6 suffix, 7 the same but for
    /// a pointer, 8 identical.
    fn likeness(&self, a: usize, b: usize) -> u64 {
        if self.mentions[a].key == self.mentions[b].key {
            return 8;
        }
        let (first, second) = (self.text(a), self.text(b));
        let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
        let pointer = &self.mentions[b].tokens;
        let pointed = self.mentions[b].form == Form::Pointer && pointer.len() > 1;
        match () {
            _ if pointed && self.context.doc.folded(pointer.start + 1..pointer.end) == first => 7,
            _ if long.ends_with(short) => 6,
            _ if long.starts_with(short) => 5,
            _ if long.contains(short) => 4,
            _ if paper::abbreviates(short, long) => 3,
            _ if self.head(a) == self.head(b)
                || (pointed && first.ends_with(self.context.doc.text_at(pointer.end - 1))) =>
            {
                2
            }
            _ => u64::from(first.chars().next_back() == second.chars().next_back()),
        }
    }

    fn antecedents(&self, anaphor: usize) -> Vec<usize> {
        let (mention, own) = (&self.mentions[anaphor], self.saliences[anaphor]);
        // The author's 我们 and the reader's 你 refer to nothing in the text.
        if matches!(mention.form, Form::First | Form::Second) && !mention.quoted && self.text(anaphor) != "我" {
            return Vec::new();
        }
        let near = if mention.form == Form::Noun { anaphor } else { anaphor.saturating_sub(NEAR) };
        let alike = |&other: &usize| {
            let (letters, candidate) = (self.saliences[other].letters, &self.mentions[other]);
            let shared = letters & own.letters;
            match mention.form {
                Form::Noun => {
                    let nested = shared == letters || shared == own.letters;
                    nested && candidate.kind != Kind::Pronoun && self.likeness(other, anaphor) > 2
                }
                Form::Pointer => self.head(other) == self.head(anaphor),
                _ => candidate.key == mention.key || (mention.form == Form::Human && candidate.names[0] > 0.3),
            }
        };
        let far = (anaphor.saturating_sub(FAR)..near).rev().filter(alike).take(MOST_ALIKE);
        // 它 and 其 do not reach far, however prominent something was there.
        let short_reach =
            matches!(mention.form, Form::Thing | Form::Possessive | Form::Reflexive | Form::Demonstrative);
        let in_reach =
            |&other: &usize| !short_reach || mention.sentence - self.mentions[other].sentence <= PRONOUN_REACH;
        let mut antecedents: Vec<usize> = (near..anaphor).rev().chain(far).filter(in_reach).collect();
        if let Some(opinions) = self.opinions {
            let pointed_at = opinions.targets(&mention.tokens).filter_map(|token| self.mention_with(token));
            antecedents.extend(pointed_at.filter(|&other| other < anaphor));
            antecedents.sort_unstable_by_key(|&other| anaphor - other);
            antecedents.dedup();
        }
        antecedents
    }

    fn mention_with(&self, token: usize) -> Option<usize> {
        let at = self.mentions.partition_point(|mention| mention.tokens.end <= token);
        self.mentions.get(at)?.tokens.contains(&token).then_some(at)
    }

    /// Adds the reader's word on a pair to its row, and gives that as features.
    fn as_read(&self, opinions: Opinions, antecedent: usize, anaphor: usize, row: &mut PairRow) -> [u32; 3] {
        let (a, b) = (&self.mentions[antecedent], &self.mentions[anaphor]);
        let has_same_name = |token| self.mention_with(token).is_some_and(|other| self.mentions[other].key == a.key);
        let is_in_sight = a.tokens.start >= opinions.0[b.tokens.start].first_in_sight;
        row.read_link = opinions.pointing(&b.tokens, |token| a.tokens.contains(&token));
        row.read_link_to_name = opinions.pointing(&b.tokens, has_same_name);
        row.read_any_link = opinions.pointing(&b.tokens, |token| token < b.tokens.start);
        row.read_antecedent = opinions.as_mention(&a.tokens);
        row.read_anaphor = opinions.as_mention(&b.tokens);
        row.read_in_sight = is_in_sight.into();
        let (pronoun, fifths) = ((b.form as u64).min(2), |chance: f32| (chance * 5.0).ceil() as u64);
        [
            PairFeature::ReadLink.with([pronoun, level(row.read_link), is_in_sight.into()]),
            PairFeature::ReadLinkToName.with([pronoun, fifths(row.read_link_to_name), (a.key == b.key).into()]),
            PairFeature::ReadRivals.with([
                pronoun,
                fifths(row.read_any_link - row.read_link_to_name),
                is_in_sight.into(),
            ]),
        ]
    }

    #[inline(never)]
    pub fn contest(&self, anaphor: usize) -> Contest {
        let mut contest = Contest { antecedents: self.antecedents(anaphor), ..Contest::default() };
        if contest.antecedents.is_empty() {
            return contest;
        }
        let shared = contest.problem.bag(self.anaphor_features(anaphor));
        // How many subjects, and how many mentions of each kind, lie between the two.
        let (mut subjects, mut kinds) = (0, [0; 6]);
        for &antecedent in &contest.antecedents {
            let kind = self.mentions[antecedent].kind as usize;
            let (features, mut row) = self.pair(antecedent, anaphor, subjects, kinds[kind]);
            let as_read = self.opinions.map(|opinions| self.as_read(opinions, antecedent, anaphor, &mut row));
            let own = contest.problem.bag(features.into_iter().chain(as_read.into_iter().flatten()));
            contest.problem.options.push([shared, own, Problem::EMPTY, Problem::EMPTY]);
            contest.rows.push(row);
            subjects += usize::from(self.saliences[antecedent].prominence < 2);
            kinds[kind] += 1;
        }
        contest
    }

    /// These say whether it refers to any phrase at all: 这说明… does not.
    fn anaphor_features(&self, anaphor: usize) -> [u32; 5] {
        let (context, mention) = (self.context, &self.mentions[anaphor]);
        let (form, all) = (mention.form as u64, &context.doc.sentences[mention.sentence].tokens);
        [
            AnaphorFeature::MentionChance.with([form, level(mention.chance)]),
            AnaphorFeature::FirstShape.with([form, context.shape(mention.tokens.start, all)]),
            AnaphorFeature::ShapeAfter.with([form, context.shape(mention.tokens.end, all)]),
            AnaphorFeature::ShapeBefore.with([form, context.shape(mention.tokens.start.wrapping_sub(1), all)]),
            AnaphorFeature::LastWord.with([form, context.word(mention.tokens.end - 1, all)]),
        ]
    }

    fn pair(&self, antecedent: usize, anaphor: usize, subjects: usize, of_kind: usize) -> ([u32; 25], PairRow) {
        let (context, doc) = (self.context, self.context.doc);
        let (a, b) = (&self.mentions[antecedent], &self.mentions[anaphor]);
        let (its, own) = (self.saliences[antecedent], self.saliences[anaphor]);
        let (first, second) = (&doc.sentences[a.sentence], &doc.sentences[b.sentence]);
        let (form, likeness, all) = (b.form as u64, self.likeness(antecedent, anaphor), &first.tokens);
        let (sentences, clauses, paragraphs) =
            (b.sentence - a.sentence, own.clause - its.clause, second.paragraph - first.paragraph);
        let (before, after) = (context.shape(a.tokens.start.wrapping_sub(1), all), context.shape(a.tokens.end, all));
        let (lead, pronoun) = (context.shape(b.tokens.start.wrapping_sub(1), &second.tokens), form.min(2));
        let word = if b.kind == Kind::Pronoun { b.key } else { form };
        let [gender, number] = [paper::agree(a.gender, b.gender), paper::agree(a.number, b.number)]
            .map(|v| v.map_or(1, |v| 2 * u64::from(v)));
        let same_next =
            a.tokens.end < all.end && context.word(a.tokens.end, all) == context.word(b.tokens.end, &second.tokens);
        let longer = context.chars(a.tokens.clone()) as f32 - context.chars(b.tokens.clone()) as f32;
        let clause_end =
            (b.tokens.end..second.tokens.end).find(|&at| doc.tokens[at].tag.is_break()).unwrap_or(second.tokens.end);
        // In "它是一种…仪表" the last word is the kind of thing that the antecedent is, and no other word is the antecedent.
        let same_kind =
            clause_end > b.tokens.end && context.last_char(clause_end - 1) == context.last_char(a.tokens.end - 1);
        let named_again = b.kind == Kind::Pronoun
            && clause_end > b.tokens.end
            && doc.folded(b.tokens.end..clause_end).contains(self.text(antecedent));
        let (closes, rarity) = (a.tokens.end + 1 >= all.end, context.usage(a.tokens.end - 1).spread);
        let features = [
            PairFeature::NamedInPredicate.with([form, u64::from(same_kind), u64::from(named_again)]),
            PairFeature::EndsSentence.with([form, u64::from(closes), u64::from(own.topic), bucket(sentences).min(2)]),
            PairFeature::Spread.with([pronoun, u64::from(rarity / 4), a.tokens.len().min(3) as u64]),
            PairFeature::WordBefore.with([
                pronoun,
                if a.tokens.start > all.start { context.word(a.tokens.start - 1, all) } else { 0 },
                u64::from(closes),
            ]),
            PairFeature::SentencesApart.with([form, bucket(sentences), its.prominence]),
            PairFeature::ClausesApart.with([form, bucket(clauses), own.prominence.min(2)]),
            PairFeature::MentionsApart.with([form, bucket(anaphor - antecedent)]),
            PairFeature::SubjectsBetween.with([pronoun, bucket(subjects), its.prominence, u64::from(its.modifier)]),
            PairFeature::AnaphorWordAndKind.with([word, a.kind as u64, a.form as u64]),
            PairFeature::Likeness.with([pronoun, likeness, u64::from(longer > 0.0)]),
            PairFeature::MentionChance.with([pronoun, level(a.chance)]),
            PairFeature::ShapeBefore.with([pronoun, before]),
            PairFeature::ShapeAfter.with([pronoun, after]),
            PairFeature::AnaphorWordAndLastCharacter.with([word, context.last_char(a.tokens.end - 1)]),
            PairFeature::GenderAndNumber.with([form, gender, number]),
            PairFeature::Repeats.with([pronoun, bucket(a.repeats as usize), u64::from(its.as_subject.min(2))]),
            PairFeature::ParagraphsApart.with([form, u64::from(paragraphs.min(2)), u64::from(its.topic)]),
            PairFeature::IsPersonName.with([form, (a.names[0].sqrt() * 4.0) as u64]),
            PairFeature::OthersOfKindBetween.with([form, a.kind as u64, bucket(of_kind).min(3)]),
            PairFeature::LastTag.with([form, context.tag(a.tokens.end - 1, all)]),
            PairFeature::ShapeBeforeAnaphor.with([pronoun, lead, bucket(clauses).min(3), its.prominence.min(2)]),
            PairFeature::LikenessAndKinds.with([pronoun, likeness.min(3), a.kind as u64, b.kind as u64]),
            PairFeature::SameNextWord.with([pronoun, u64::from(same_next), u64::from(a.key == b.key)]),
            PairFeature::BothProminences.with([pronoun, its.prominence, own.prominence, u64::from(sentences == 0)]),
            PairFeature::EarlierMentions.with([pronoun, u64::from(antecedent == 0), u64::from(its.before.min(3))]),
        ];
        let row = PairRow {
            form: form as f32,
            is_human_pronoun: f32::from(b.form == Form::Human),
            antecedent_form: a.form as u8 as f32,
            antecedent_chance: a.chance,
            anaphor_chance: b.chance,
            lesser_chance: a.chance.min(b.chance),
            joint_chance: a.chance * b.chance,
            likeness: likeness as f32,
            longer,
            sentences: sentences as f32,
            clauses: clauses as f32,
            paragraphs: paragraphs as f32,
            mentions_between: (anaphor - antecedent) as f32,
            subjects_between: subjects as f32,
            of_its_kind_between: of_kind as f32,
            antecedent_prominence: its.prominence as f32,
            anaphor_prominence: own.prominence as f32,
            antecedent_modifies: f32::from(its.modifier),
            anaphor_modifies: f32::from(own.modifier),
            antecedent_is_topic: f32::from(its.topic),
            antecedent_as_subject: f32::from(its.as_subject),
            anaphor_before: f32::from(own.before),
            antecedent_repeats: a.repeats as f32,
            anaphor_repeats: b.repeats as f32,
            antecedent_kind: a.kind as u8 as f32,
            same_type: f32::from(a.kind == b.kind),
            antecedent_is_person: a.names[0],
            antecedent_is_name: a.names.iter().sum(),
            anaphor_is_name: b.names.iter().sum(),
            gender: gender as f32,
            number: number as f32,
            same_next: f32::from(same_next),
            antecedent_characters: context.chars(a.tokens.clone()) as f32,
            anaphor_characters: context.chars(b.tokens.clone()) as f32,
            antecedent_is_title: f32::from(context.lexicon.is_title(a.key)),
            anaphor_spread: f32::from(context.usage(b.tokens.end - 1).spread),
            antecedent_ends_in_verb: f32::from(doc.tokens[a.tokens.end - 1].tag == Tag::Verb),
            quoted: f32::from(b.quoted),
            same_kind: f32::from(same_kind),
            named_again: f32::from(named_again),
            closes_sentence: f32::from(closes),
            antecedent_spread: f32::from(rarity),
            ..PairRow::default()
        };
        (features, row)
    }
}
