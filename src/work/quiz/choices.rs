//! Wrong answers that are surely wrong, and that cannot be ruled out without knowing the subject.

use super::QuestionMaker;
use super::echo::shared_characters;
use crate::analysis::concepts::Tie;
use crate::learn::Random;
use crate::text::{english, fold, hash};
use crate::work::glossary::{Entry, Relation};

pub(super) const WRONG_ANSWERS: usize = 3;
const SPARES: usize = 5;
/// So many entries either side in the glossary are weighed, beside the related ones.
const NEARBY: usize = 40;
/// Characters by which two names of one thing often differ.
const ALIKE_ENDINGS: &[&str] = &["器仪机计表", "法术", "性度率", "学论", "症病", "式型", "值量数"];

/// Whether one may be the other, shortened or with another word for the same thing: 测试集 and 测试数据集.
pub(super) fn may_be_same(a: &str, b: &str) -> bool {
    let is_within = |short: &str, long: &str| {
        let mut rest = long.chars();
        long.contains(short) || (!short.is_ascii() && short.chars().all(|c| rest.any(|other| other == c)))
    };
    let differing: Vec<(char, char)> = a.chars().zip(b.chars()).filter(|(a, b)| a != b).collect();
    let is_reworded = matches!(differing[..], [(one, other)] if a.len() == b.len() && ALIKE_ENDINGS.iter().any(|alike| alike.contains(one) && alike.contains(other)));
    is_within(a, b) || is_within(b, a) || is_reworded
}

/// Whether the English of one is that of the other, or is abbreviated by it.
fn shares_english(one: &Entry, other: &Entry) -> bool {
    let is_same =
        |a: &str, b: &str| english::is_same_phrase(a, b) || english::abbreviates(a, b) || english::abbreviates(b, a);
    let latin = |entry| Entry::names(entry).filter(|name| name.is_ascii());
    latin(one).any(|a| latin(other).any(|b| is_same(a, b)))
}

impl QuestionMaker<'_> {
    /// This entry, and those that it is a kind of at any remove.
    pub(super) fn broader(&self, at: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![at], 0);
        while let Some(&below) = found.get(next) {
            let above: Vec<usize> = self
                .hierarchy
                .from(below)
                .filter(|edge| edge.link.tie == Tie::KindOf && !found.contains(&edge.to))
                .map(|edge| edge.to)
                .collect();
            found.extend(above);
            next += 1;
        }
        found
    }

    /// The choices with the answer among them, and the spare wrong answers.
    pub(super) fn choices(&self, at: usize, stem: &str, relations: &[Relation]) -> (Vec<String>, Vec<String>) {
        let (entry, stem, broader) = (&self.entries[at], fold(stem), self.broader(at));
        let own: Vec<String> = entry.spellings().map(fold).collect();
        let relation = |other: &Entry| relations.iter().find(|relation| relation.key == other.key);
        let is_fair = |&other: &usize| {
            let theirs = &self.entries[other];
            let is_twin = relation(theirs).is_some_and(|it| it.may_be_synonym) || shares_english(entry, theirs);
            let shares_sentence =
                theirs.definition.as_ref().map(|it| &it.text) == entry.definition.as_ref().map(|it| &it.text);
            let is_apart = |name: String| !stem.contains(&name) && own.iter().all(|own| !may_be_same(own, &name));
            !is_twin
                && !shares_sentence
                && !broader.contains(&other)
                && !self.broader(other).contains(&at)
                && theirs.spellings().map(fold).all(is_apart)
        };
        let parents = self.hierarchy.from(at).filter(|edge| edge.link.tie != Tie::SeeAlso);
        let siblings: Vec<usize> =
            parents.flat_map(|parent| self.hierarchy.to(parent.to)).map(|edge| edge.from).take(NEARBY).collect();
        let related =
            relations.iter().filter_map(|relation| self.entries.iter().position(|other| other.key == relation.key));
        let mut others: Vec<usize> = related
            .chain(siblings.iter().copied())
            .chain(at.saturating_sub(NEARBY)..self.entries.len().min(at + NEARBY))
            .collect();
        others.sort_unstable();
        others.dedup();
        let echo = |name: &str| shared_characters(name, &stem);
        let answer = echo(&own[0]);
        let worth = |other: usize| {
            let (theirs, name) = (&self.entries[other], self.entries[other].key.as_str());
            let same_ending = name.chars().next_back() == own[0].chars().next_back();
            let likeness = f32::from(siblings.contains(&other))
                + 0.5 * f32::from(same_ending)
                + relation(theirs).map_or(0.0, |it| it.score as f32);
            let misfit = 0.08 * name.chars().count().abs_diff(own[0].chars().count()) as f32
                + f32::from(name.is_ascii() != own[0].is_ascii());
            // A wrong answer should share as many characters with the stem as the right one does.
            likeness - misfit - answer.saturating_sub(echo(name)) as f32 + theirs.score
        };
        let mut ranked: Vec<(f32, usize)> =
            others.into_iter().filter(is_fair).map(|other| (worth(other), other)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut wrong: Vec<&Entry> = Vec::new();
        for other in ranked.into_iter().map(|(_, other)| &*self.entries[other]) {
            if wrong.len() < WRONG_ANSWERS + SPARES
                && wrong.iter().all(|chosen| !may_be_same(chosen.key.as_str(), other.key.as_str()))
            {
                wrong.push(other);
            }
        }
        // Whoever picks the choice that shares most characters with the stem must do little better than by chance.
        let is_hidden = wrong.iter().take(WRONG_ANSWERS).any(|other| echo(other.key.as_str()) >= answer);
        let mut choices: Vec<String> = wrong.iter().map(|other| other.term.clone()).collect();
        if choices.len() < WRONG_ANSWERS || !is_hidden {
            return (Vec::new(), choices);
        }
        let spares = choices.split_off(WRONG_ANSWERS);
        choices.push(entry.term.clone());
        Random::new(hash(entry.key.as_str())).shuffle(&mut choices);
        (choices, spares)
    }
}
