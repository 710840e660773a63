//! Questions about several entries: which is a kind or a part of which, and how two siblings differ.

use super::choices::{WRONG_ANSWERS, may_be_same};
use super::echo::shared_characters;
use super::{Basis, Form, Question, QuestionMaker, mask};
use crate::analysis::concepts::Tie;
use crate::learn::Random;
use crate::messages::{Language, Locale, msg};
use crate::text::{hash, is_han, is_mostly_traditional};
use crate::work::glossary::{Edge, Entry, Wording};

/// Two definitions that start within so many bytes of each other are given side by side.
const SIDE_BY_SIDE: u32 = 700;
/// So many stated links either side of one are searched for its wrong answers.
const NEARBY: usize = 60;

/// A question is in the language and the script of the text.
fn locale_of(entry: &Entry) -> Locale {
    let words = entry.term.clone() + entry.definition.as_ref().map_or("", |wording| &wording.text);
    if words.contains(is_han) { Language::Zh.in_script(is_mostly_traditional(&words)) } else { Locale::English }
}

/// Whether two names end in one word and differ before it: 层流边界层 and 湍流边界层, 素烧 and 釉烧.
fn are_parallel(a: &str, b: &str) -> bool {
    let shared = a.chars().rev().zip(b.chars().rev()).take_while(|(a, b)| a == b).count();
    let lengths = [a, b].map(|name| name.chars().count());
    let is_negation = [(a, b), (b, a)].into_iter().any(|(long, short)| long.strip_prefix(['非', '不']) == Some(short));
    let is_near = lengths[0].abs_diff(lengths[1]) < 2 && 2 * shared >= lengths[0].min(lengths[1]);
    is_negation || (is_near && a.ends_with(is_han) && !may_be_same(a, b))
}

impl QuestionMaker<'_> {
    /// Whether the text or the user says so. A link that the names alone make is nothing to ask.
    fn is_stated(&self, edge: &Edge) -> bool {
        let is_by_name = self.entries[edge.from].key.as_str().ends_with(self.entries[edge.to].key.as_str());
        edge.link.tie != Tie::SeeAlso && (!edge.link.evidence.is_empty() || !is_by_name)
    }

    fn basis_of_link(&self, edge: &Edge) -> Basis {
        Basis { link: Some((edge.link.tie, edge.link.to.clone())), ..Basis::of_name(&self.entries[edge.from]) }
    }

    /// It asks for as many as one sentence gives, since the text may have more.
    fn list(&self, whole: usize) -> Option<Question> {
        let stated: Vec<&Edge> = self.hierarchy.to(whole).filter(|edge| self.is_stated(edge)).take(NEARBY).collect();
        let with_its_evidence = |edge: &&Edge| -> Vec<&Edge> {
            let is_alike = |other: &&Edge| other.link.tie == edge.link.tie && other.link.evidence == edge.link.evidence;
            stated.iter().copied().filter(is_alike).collect()
        };
        let members = stated.iter().map(with_its_evidence).max_by_key(Vec::len).filter(|members| members.len() > 1)?;
        let (entry, link) = (&self.entries[whole], members[0].link);
        let locale = locale_of(entry);
        let names: Vec<&str> = members.iter().map(|edge| self.entries[edge.from].term.as_str()).collect();
        let text = match names.iter().all(|name| link.evidence.contains(name)) {
            true => link.evidence.clone(),
            false => names.join(locale.say(msg::LIST_SEPARATOR)),
        };
        let are_kinds = link.tie == Tie::KindOf || link.evidence.contains(['类', '類', '种', '種']);
        let asked = if are_kinds { msg::NAME_THE_KINDS } else { msg::NAME_THE_PARTS };
        let links = members.iter().map(|edge| self.basis_of_link(edge));
        Some(Question {
            form: Form::List,
            answer: entry.term.clone(),
            prompt: locale.fill(asked, &[&entry.term, &members.len()]),
            definition: Wording { text, ..entry.definition.clone().unwrap_or_default() },
            basis: Some([Basis::of_name(entry)].into_iter().chain(links).collect()),
            ..Question::default()
        })
    }

    /// The wrong answers are `others`' members, which the text gives to another whole.
    fn member(&self, edge: &Edge, others: &[&Edge]) -> Option<Question> {
        let (part, whole) = (&self.entries[edge.from], &self.entries[edge.to]);
        if shared_characters(part.key.as_str(), whole.key.as_str()) > 0 {
            return None;
        }
        let family = self.broader(edge.to);
        let is_elsewhere = |other: &&&Edge| {
            let above = self.broader(other.from);
            other.link.tie == edge.link.tie
                && !family.iter().any(|kin| above.contains(kin))
                && self.hierarchy.from(other.from).all(|link| link.to != edge.to)
                && !edge.link.evidence.contains(&self.entries[other.from].term)
        };
        let mut choices = vec![part.term.clone()];
        for wrong in others.iter().filter(is_elsewhere).map(|other| &self.entries[other.from].term) {
            if choices.len() <= WRONG_ANSWERS && choices.iter().all(|chosen| !may_be_same(chosen, wrong)) {
                choices.push(wrong.clone());
            }
        }
        Random::new(hash(part.key.as_str())).shuffle(&mut choices);
        let asked = if edge.link.tie == Tie::KindOf { msg::WHICH_IS_A_KIND } else { msg::WHICH_IS_A_PART };
        (choices.len() > WRONG_ANSWERS).then(|| Question {
            form: Form::Member,
            answer: part.term.clone(),
            prompt: locale_of(part).fill(asked, &[&whole.term]),
            definition: Wording { text: edge.link.evidence.clone(), ..part.definition.clone().unwrap_or_default() },
            choices,
            basis: Some(vec![self.basis_of_link(edge), Basis::of_name(whole)]),
            ..Question::default()
        })
    }

    /// One for each whole that has a fair one.
    fn members(&self) -> Vec<Question> {
        let stated: Vec<&Edge> = self.hierarchy.edges.iter().filter(|edge| self.is_stated(edge)).collect();
        let (mut questions, mut is_asked) = (Vec::new(), vec![false; self.entries.len()]);
        for (at, edge) in stated.iter().enumerate() {
            let others = &stated[at.saturating_sub(NEARBY)..stated.len().min(at + NEARBY)];
            if !is_asked[edge.to]
                && let Some(question) = self.member(edge, others)
            {
                is_asked[edge.to] = true;
                questions.push(question);
            }
        }
        questions
    }

    fn are_siblings(&self, one: usize, other: usize) -> bool {
        let parents = |at: usize| {
            let kinds = self.hierarchy.from(at).filter(|edge| edge.link.tie == Tie::KindOf && self.is_stated(edge));
            kinds.map(|edge| edge.to)
        };
        let [a, b] = [one, other].map(|at| self.entries[at].key.as_str());
        are_parallel(a, b) || (!may_be_same(a, b) && parents(one).any(|parent| parents(other).any(|it| it == parent)))
    }

    /// Of siblings that the text defines one after the other. Each is in one pair at most.
    fn differences(&self) -> Vec<Question> {
        let placed = self.askable().into_iter().filter_map(|at| Some((self.entries[at].found?.start, at)));
        let mut in_text_order: Vec<(u32, usize)> = placed.collect();
        in_text_order.sort_unstable();
        let (mut pairs, mut rest) = (Vec::new(), &in_text_order[..]);
        while let [(start, one), (next_start, other), ..] = *rest {
            let is_pair = next_start - start < SIDE_BY_SIDE && self.are_siblings(one, other);
            pairs.extend(is_pair.then_some([one, other]));
            rest = &rest[if is_pair { 2 } else { 1 }..];
        }
        pairs.sort_unstable();
        let question = |pair: [usize; 2]| {
            let [one, other] = pair.map(|at| &*self.entries[at]);
            let with_name = |entry: &Entry| match entry.definition.as_ref().map_or("", |wording| &wording.text) {
                text if mask(text, &entry.spellings().collect::<Vec<_>>()) != text => text.to_owned(),
                text => format!("{}：{text}", entry.term),
            };
            let text = [one, other].map(with_name).join("\n");
            Question {
                form: Form::Difference,
                answer: one.term.clone(),
                prompt: locale_of(one).fill(msg::TELL_THE_DIFFERENCE, &[&one.term, &other.term]),
                definition: Wording { text, ..one.definition.clone().unwrap_or_default() },
                basis: Some([one, other].map(Basis::of_definition).into()),
                ..Question::default()
            }
        };
        pairs.into_iter().map(question).collect()
    }

    pub fn comparisons(&self) -> Vec<Question> {
        let lists = (0..self.entries.len()).filter_map(|whole| self.list(whole));
        self.members().into_iter().chain(lists).chain(self.differences()).collect()
    }
}
