//! What the rules know of a name.

use rustc_hash::FxHashSet;

use super::decide::{Facts, Rank};
use super::propose::{Lead, Mention, Name, Proposals, Text};
use super::{Scores, Tuning};
use crate::methods::definitions::THRESHOLD;
use crate::methods::terms;
use crate::text::span::Span;
use crate::text::{Document, Key, Sentence, Shape};

/// They name the parts of any document, and so look like headwords.
const DOCUMENT_WORDS: &str = "图注 表注 注释 备注 注意 提示 说明 例题 习题 例子 示例 答案 解析 小结 总结 摘要 引言 前言 绪论 目录 \
    附录 关键词 参考文献 参考资料 思考题 练习题 学习目标 本章 本节 图片 插图 来源 资料来源";
/// A name is asked so often whether a pronoun stands for it.
const FIRST_MENTIONS: usize = 8;
/// In words.
const LONGEST_GLOSS: usize = 24;
/// Of an English text, so many terms are listed beside those that it defines, and one more for every so many words.
const ENGLISH_TERMS: usize = 8;
const WORDS_FOR_AN_ENGLISH_TERM: usize = 2000;

/// Every run of whole words in a phrase.
fn runs_of_words(phrase: &str) -> Vec<&str> {
    let gaps: Vec<usize> = phrase.match_indices(' ').map(|(at, _)| at).take(LONGEST_GLOSS).collect();
    let mut runs = Vec::new();
    for start in [0].into_iter().chain(gaps.iter().map(|gap| gap + 1)) {
        let ends = gaps.iter().copied().chain([phrase.len()]).filter(|&end| end > start);
        runs.extend(ends.map(|end| &phrase[start..end]));
    }
    runs
}

/// Whether only English sentences use it.
fn is_english(doc: &Document, name: &Name) -> bool {
    !name.is_chinese() && !name.mentions.iter().any(|mention| doc.is_chinese(&doc.sentences[mention.sentence]))
}

/// No labelled chapter is in English. Its key terms are those that it defines, and the best few others: those before
/// this rank. `None` unless most of the text is English prose.
fn english_cut_off(proposals: &Proposals) -> Option<usize> {
    let (doc, cut_off) = (proposals.text.doc, proposals.text.inputs.ranking.cut_off);
    if !doc.has_english {
        return None;
    }
    // References and code have few function words.
    let is_prose = |paragraph: &&[Sentence]| {
        let tokens = paragraph[0].tokens.start..paragraph[paragraph.len() - 1].tokens.end;
        let function_words = tokens.clone().filter(|&at| doc.word(at).stop && !doc.tokens[at].tag.is_break()).count();
        tokens.len() > 5 && 5 * function_words >= tokens.len()
    };
    let prose = doc.sentences.chunk_by(|a, b| a.paragraph == b.paragraph).filter(is_prose).flatten();
    let words: usize = prose.filter(|it| !doc.is_chinese(it)).map(|it| it.tokens.len()).sum();
    if 2 * words <= doc.tokens.len() {
        return None;
    }
    let mut ranks = proposals.names.iter().filter(|name| is_english(doc, name)).filter_map(|name| name.rank);
    Some(ranks.nth(ENGLISH_TERMS + words / WORDS_FOR_AN_ENGLISH_TERM).map_or(cut_off, |rank| rank.min(cut_off)))
}

fn is_defined_by_pronoun(text: &Text, name: &Name) -> bool {
    let following = name.mentions.iter().take(FIRST_MENTIONS).flat_map(|it| it.sentence + 1..it.sentence + 3);
    following.filter_map(|at| text.definition_in(at)).any(|definition| {
        let is_its_term = definition.found.terms.first().is_some_and(|it| text.doc.folded(it.clone()) == name.text());
        definition.pronoun.is_some() && definition.found.score >= THRESHOLD && is_its_term
    })
}

/// By name: whether it only ever stands inside headwords, or longer names that a teacher is likelier to keep, and is
/// never set apart itself.
fn fragments(proposals: &Proposals, scores: &Scores, tuning: &Tuning) -> Vec<bool> {
    let mut is_fragment: Vec<bool> = proposals.names.iter().map(|name| !name.mentions.is_empty()).collect();
    let mut open: Vec<(Span, f32)> = Vec::new();
    for (mention, name) in proposals.mentions_in_order() {
        let kept = scores.names[name].kept;
        open.retain(|(other, _)| other.end > mention.folded.start);
        let is_inside = open.iter().any(|&(other, other_kept)| other.contains(mention.folded) && other_kept > kept);
        is_fragment[name] &= is_inside && !mention.is_lead();
        let is_headword = mention.has(Lead::Colon) && kept > tuning.headword_whole_from;
        open.push((mention.folded, if is_headword { 1.0 } else { kept }));
    }
    is_fragment
}

/// A sentence that sets out to define a word of documents makes a term of it, as a course on publishing might.
fn is_document_word(name: &Name) -> bool {
    let is_introduced = |mention: &Mention| mention.has(Lead::Named) || mention.has(Lead::Subject);
    DOCUMENT_WORDS.split_whitespace().any(|word| word == name.text()) && !name.mentions.iter().any(is_introduced)
}

pub struct Rules<'a> {
    proposals: &'a Proposals<'a>,
    known: FxHashSet<Key>,
    gloss_words: FxHashSet<&'a str>,
    english_cut_off: Option<usize>,
    /// By name.
    is_fragment: Vec<bool>,
}

impl<'a> Rules<'a> {
    pub fn new(proposals: &'a Proposals<'a>, scores: &Scores, tuning: &Tuning) -> Self {
        let glosses = proposals.names.iter().filter_map(|name| name.english.as_ref());
        Self {
            proposals,
            known: proposals.text.inputs.settings.known_terms.iter().map(|term| Key::of(term)).collect(),
            gloss_words: glosses.flat_map(|gloss| runs_of_words(gloss.as_str())).collect(),
            english_cut_off: english_cut_off(proposals),
            is_fragment: fragments(proposals, scores, tuning),
        }
    }

    /// Of the name at this place, without the judges' chances. `is_defined` says whether it has a definition to show.
    #[inline(never)]
    pub fn facts(&self, at: usize, is_defined: bool) -> Facts {
        let name = &self.proposals.names[at];
        let (text, doc, inputs) = (&self.proposals.text, self.proposals.text.doc, self.proposals.text.inputs);
        let is_english = is_english(doc, name);
        let cut_off = match inputs.settings.term_method {
            terms::Method::Learned if !is_english => None,
            // In a Chinese text such a name is mostly of a reference or a caption, unless it heads Chinese prose.
            terms::Method::Learned => {
                self.english_cut_off.or((!name.mentions.iter().any(|it| it.is_marked)).then_some(0))
            }
            _ => Some(inputs.ranking.cut_off),
        };
        let facts = Facts {
            is_translation: inputs.settings.is_translated && is_english,
            is_known: name.term.keys.iter().any(|key| self.known.contains(key)),
            rank: cut_off.map(|cut_off| Rank { is_high: name.rank.is_some_and(|rank| rank < cut_off || is_defined) }),
            term_score: name.term.score,
            ..Facts::default()
        };
        if !name.is_judged {
            return facts;
        }
        let is_rare_english = !name.is_chinese() && name.mentions.len() < 3 && self.english_cut_off.is_none();
        let mut headwords = name.mentions.iter().filter_map(|mention| text.headword_at(mention));
        Facts {
            is_in_gloss: is_rare_english && self.gloss_words.contains(name.text()),
            is_declared: headwords.any(|headword| headword.shape >= Shape::GlossaryRow),
            is_document_word: is_document_word(name),
            is_fragment: self.is_fragment[at],
            is_defined_by_pronoun: is_defined_by_pronoun(text, name),
            ..facts
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gloss_is_cut_between_its_words_alone() {
        assert_eq!(
            runs_of_words("wing tip vortex"),
            ["wing", "wing tip", "wing tip vortex", "tip", "tip vortex", "vortex"]
        );
    }
}
