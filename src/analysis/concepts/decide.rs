//! Whether the glossary lists a concept, and why. It takes plain facts, and knows neither the text nor the models.

use serde::{Deserialize, Serialize};

use super::Tuning;
use crate::learn::leaning;

/// What settled whether a concept is listed. The first of these that applies does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Why {
    /// Listed: the user labelled a definition of it. This overrules the others afterwards.
    Labelled,
    /// Left out: it is a word of the translation, which only gives the entries their English.
    Translation,
    /// Listed: it is among the user's known terms.
    Known,
    /// Left out: its words are those of another term's English.
    InGloss,
    /// The judges have no say, and its rank among the terms decides: a published method is chosen, or it is English.
    Ranked,
    /// Listed: it is a numbered headword of a standard, or heads a row in a table of definitions.
    Declared,
    /// Left out: it names a part of a document, as 图注 does.
    DocumentWord,
    /// Left out: it only ever stands inside a longer and likelier name, as 准差 does in 标准差.
    Fragment,
    /// Listed: a pronoun stands for it in a definition. The labelled chapters have too few of those to learn from.
    DefinedByPronoun,
    /// Listed: it heads a plain meaning, as in 总跨径：各孔净跨径的总和, however rare or common the name is.
    PlainlyDefined,
    /// Left out: nothing spoke for it, so the judges were not asked.
    #[default]
    Unjudged,
    /// The judges' chances decide.
    Judged,
}

/// What the judges make of a concept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chances {
    /// That a teacher would keep it, and that she would miss it.
    pub kept: f32,
    pub missed: f32,
    /// That she would have to correct its definition, or give it one.
    pub misdefined: f32,
    /// That it is another name for a concept that is listed already.
    pub duplicate: f32,
}

/// Its standing in the ranked list of terms, where that decides.
#[derive(Clone, Copy, Debug)]
pub struct Rank {
    /// It is among the best, or is defined.
    pub is_high: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    pub is_translation: bool,
    pub is_known: bool,
    pub is_in_gloss: bool,
    pub rank: Option<Rank>,
    pub is_declared: bool,
    pub is_document_word: bool,
    pub is_fragment: bool,
    pub is_defined_by_pronoun: bool,
    pub is_plainly_defined: bool,
    pub chances: Option<Chances>,
    /// The term ranker's, from 0 to 1.
    pub term_score: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub is_listed: bool,
    pub why: Why,
    /// For the order of the list: from a half to 1 if it is listed, and below a half if not.
    pub score: f32,
}

/// Where the concepts that a rule lists stand among the judged ones.
const DECLARED_SCORE: f32 = 0.9;
const PRONOUN_SCORE: f32 = 0.7;

/// The corrections that listing a concept saves, on a scale from 0 to 1.
pub fn worth(chances: Chances, tuning: &Tuning) -> f32 {
    let kept_as_it_stands = chances.kept * (1.0 - tuning.definition_doubt * chances.misdefined);
    let if_new = tuning.missed_share * chances.missed + (1.0 - tuning.missed_share) * kept_as_it_stands;
    if_new * (1.0 - tuning.duplicate_doubt * chances.duplicate)
}

pub fn decide(facts: &Facts, tuning: &Tuning) -> Decision {
    let listed = |why, score| Decision { is_listed: true, why, score };
    let left_out = |why, score| Decision { is_listed: false, why, score };
    let judged = facts.chances.map_or(0.0, |chances| leaning(worth(chances, tuning), tuning.list_from));
    // What the judges have not seen, or think nothing of, waits in the ranker's order.
    let last_place = 0.001 * facts.term_score;
    let may_be_kept = facts.chances.is_some_and(|chances| chances.kept > tuning.pronoun_subject_from);
    let may_be_term =
        facts.chances.is_some_and(|it| it.kept > tuning.plain_name_from && it.duplicate < tuning.suggest_from);
    match facts {
        Facts { is_translation: true, .. } => left_out(Why::Translation, 0.0),
        Facts { is_known: true, .. } => listed(Why::Known, 1.0),
        Facts { is_in_gloss: true, .. } => left_out(Why::InGloss, 0.0),
        Facts { rank: Some(Rank { is_high: true }), .. } => listed(Why::Ranked, 0.5 + 0.499 * facts.term_score),
        Facts { rank: Some(Rank { is_high: false }), .. } => left_out(Why::Ranked, 0.499 * facts.term_score),
        Facts { is_declared: true, .. } => listed(Why::Declared, judged.max(DECLARED_SCORE)),
        Facts { is_document_word: true, .. } => left_out(Why::DocumentWord, last_place),
        Facts { is_fragment: true, .. } => left_out(Why::Fragment, last_place),
        Facts { is_defined_by_pronoun: true, .. } if may_be_kept => {
            listed(Why::DefinedByPronoun, judged.max(PRONOUN_SCORE))
        }
        Facts { is_plainly_defined: true, .. } if may_be_term && judged < 0.5 => listed(Why::PlainlyDefined, 0.5),
        Facts { chances: None, .. } => left_out(Why::Unjudged, last_place),
        _ if judged >= 0.5 => listed(Why::Judged, judged),
        _ => left_out(Why::Judged, judged.max(last_place)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIKELY: Chances = Chances { kept: 0.9, missed: 0.5, misdefined: 0.1, duplicate: 0.0 };
    const UNLIKELY: Chances = Chances { kept: 0.3, missed: 0.1, ..LIKELY };

    fn outcome(facts: Facts) -> (bool, Why) {
        let decision = decide(&facts, &Tuning::default());
        assert_eq!(decision.is_listed, decision.score >= 0.5, "{decision:?}");
        (decision.is_listed, decision.why)
    }

    fn judged(chances: Chances) -> Facts {
        Facts { chances: Some(chances), ..Facts::default() }
    }

    #[test]
    fn the_judges_decide_where_no_rule_does() {
        assert_eq!(outcome(judged(LIKELY)), (true, Why::Judged));
        assert_eq!(outcome(judged(UNLIKELY)), (false, Why::Judged));
        assert_eq!(outcome(Facts { term_score: 1.0, ..Facts::default() }), (false, Why::Unjudged));
    }

    #[test]
    fn a_likely_duplicate_and_a_doubtful_definition_count_against_a_concept() {
        assert_eq!(outcome(judged(Chances { duplicate: 0.45, ..LIKELY })), (false, Why::Judged));
        let tuning = Tuning::default();
        assert!(worth(Chances { misdefined: 0.5, ..LIKELY }, &tuning) < worth(LIKELY, &tuning));
    }

    #[test]
    fn the_user_and_the_layout_overrule_the_judges() {
        assert_eq!(outcome(Facts { is_known: true, is_fragment: true, ..judged(UNLIKELY) }), (true, Why::Known));
        assert_eq!(outcome(Facts { is_declared: true, ..judged(UNLIKELY) }), (true, Why::Declared));
        assert_eq!(outcome(Facts { is_defined_by_pronoun: true, ..judged(UNLIKELY) }), (true, Why::DefinedByPronoun));
    }

    #[test]
    fn a_plain_definition_lists_any_name_that_could_be_a_new_term() {
        let defined = |chances| Facts { is_plainly_defined: true, ..judged(chances) };
        assert_eq!(outcome(defined(Chances { kept: 0.6, ..UNLIKELY })), (true, Why::PlainlyDefined));
        assert_eq!(outcome(defined(Chances { kept: 0.01, ..UNLIKELY })), (false, Why::Judged));
        assert_eq!(outcome(defined(Chances { kept: 0.6, duplicate: 0.4, ..UNLIKELY })), (false, Why::Judged));
    }

    #[test]
    fn what_is_no_term_is_left_out_however_likely() {
        assert_eq!(outcome(Facts { is_fragment: true, ..judged(LIKELY) }), (false, Why::Fragment));
        assert_eq!(outcome(Facts { is_document_word: true, ..judged(LIKELY) }), (false, Why::DocumentWord));
        assert_eq!(outcome(Facts { is_in_gloss: true, ..judged(LIKELY) }), (false, Why::InGloss));
        assert_eq!(outcome(Facts { is_translation: true, ..judged(LIKELY) }), (false, Why::Translation));
    }

    #[test]
    fn a_published_method_decides_by_its_own_ranks() {
        let ranked = |is_high, chances| Facts { rank: Some(Rank { is_high }), term_score: 1.0, ..judged(chances) };
        assert_eq!(outcome(ranked(true, UNLIKELY)), (true, Why::Ranked));
        assert_eq!(outcome(ranked(false, LIKELY)), (false, Why::Ranked));
    }
}
