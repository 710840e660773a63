//! English sentences: their parts of speech, and the singular of a plural.
//!
//! Tagging is three steps, so that the page can run the middle one in a worker that it loads only when needed.

use super::{Document, Sentence, Tag};

/// Fewer words than this are a caption or a name, not a sentence worth tagging.
const SHORTEST: usize = 3;
/// English words in a text that is mostly Chinese are tagged only once there are this many.
const WORTH_LOADING: usize = 12;

fn english(doc: &Document) -> Vec<Sentence> {
    let words = |sentence: &Sentence| {
        sentence.tokens.clone().filter(|&at| doc.text_at(at).starts_with(|c: char| c.is_ascii_alphabetic())).count()
    };
    let found = doc.sentences.iter().filter(|sentence| !doc.is_chinese(sentence) && words(sentence) >= SHORTEST);
    let found: Vec<Sentence> = found.cloned().collect();
    let total: usize = found.iter().map(words).sum();
    if total * 50 >= doc.tokens.len() && (total >= WORTH_LOADING || total * 2 >= doc.tokens.len()) {
        found
    } else {
        vec![]
    }
}

pub(super) fn is_present(doc: &Document) -> bool {
    !english(doc).is_empty()
}

/// The words of the sentences that need tags. Empty for a Chinese text with no more than a sprinkling of English.
pub fn sentences(doc: &Document) -> Vec<Vec<String>> {
    let english = if doc.has_english { english(doc) } else { Vec::new() };
    english.into_iter().map(|sentence| sentence.tokens.map(|at| doc.text_at(at).to_owned()).collect()).collect()
}

#[cfg(feature = "engine")]
pub fn tag(sentences: &[Vec<String>]) -> Vec<Vec<Tag>> {
    use harper_brill::{Tagger, UPOS};

    let convert = |tag| match tag {
        Some(UPOS::NOUN) => Tag::Noun,
        Some(UPOS::PROPN) => Tag::Proper,
        Some(UPOS::ADJ) => Tag::Adjective,
        Some(UPOS::VERB) => Tag::Verb,
        Some(UPOS::ADV) => Tag::Adverb,
        Some(UPOS::ADP) => Tag::Preposition,
        Some(UPOS::NUM) => Tag::Numeral,
        Some(_) => Tag::Particle,
        None => Tag::Foreign,
    };
    let tag = |words: &Vec<String>| harper_brill::brill_tagger().tag_sentence(words).into_iter().map(convert).collect();
    sentences.iter().map(tag).collect()
}

/// Gives the tokens of [`sentences`] the tags that [`tag`] found.
pub fn apply(doc: &mut Document, tags: &[Vec<Tag>]) {
    for (sentence, tags) in english(doc).into_iter().zip(tags) {
        for (at, &tag) in sentence.tokens.zip(tags) {
            // The tagger knows many technical nouns only as verbs, but no verb follows an article.
            let after_article = at > 0 && matches!(doc.text_at(at - 1), "a" | "an" | "the");
            if doc.tokens[at].tag == Tag::Foreign {
                doc.tokens[at].tag =
                    if tag == Tag::Verb && after_article && !doc.text_at(at).ends_with("ed") { Tag::Noun } else { tag };
            }
        }
    }
}

/// The words that `plural` may be the plural of, likeliest first. The caller keeps one that the text has.
pub fn singulars(plural: &str) -> impl Iterator<Item = String> {
    const ENDINGS: &[(&str, &str)] = &[
        ("ies", "y"),
        ("ices", "ex"),
        ("ices", "ix"),
        ("s", ""),
        ("ves", "f"),
        ("es", ""),
        ("ses", "sis"),
        ("men", "man"),
        ("ia", "ion"),
        ("ena", "enon"),
        ("ii", "ius"),
    ];
    let inflected = plural.len() > 3 && !plural.ends_with("ss");
    let stems = ENDINGS.iter().filter(move |_| inflected);
    stems.filter_map(|(ending, singular)| Some(format!("{}{singular}", plural.strip_suffix(ending)?)))
}

/// Whether two phrases are one, whatever their case, hyphens and number.
pub fn is_same_phrase(one: &str, other: &str) -> bool {
    let forms = |phrase: &str| {
        let plain = super::fold(phrase).replace('-', " ");
        singulars(&plain).chain([plain.clone()]).collect::<Vec<_>>()
    };
    let others = forms(other);
    forms(one).iter().any(|form| others.contains(form))
}

pub fn is_abbreviation(name: &str) -> bool {
    !name.contains(' ') && name.chars().filter(char::is_ascii_uppercase).count() > 1
}

/// Whether the capitals of `short` can be found in `full` in order, from its first letter on: DNA, deoxyribonucleic acid.
pub fn abbreviates(short: &str, full: &str) -> bool {
    let (capitals, full) = (short.replace(|c: char| !c.is_ascii_uppercase(), ""), full.to_ascii_uppercase());
    let mut rest = full.chars();
    is_abbreviation(short) && full.starts_with(&capitals[..1]) && capitals.chars().all(|c| rest.any(|own| own == c))
}
