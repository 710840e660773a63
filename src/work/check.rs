//! Where does a translation depart from her English?

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::glossary::{Entry, Glossary, Origin, Status};
use super::termbase::{Record, deprecated_rows};
use crate::analysis::translation::SentencePair;
use crate::messages::{Locale, msg};
use crate::text::span::Span;
use crate::text::{Key, english, fold, is_han};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    pub key: Key,
    pub term: String,
    /// Empty if she only forbids.
    pub wanted: String,
    /// The one that the translation uses. `None` if it only lacks her English.
    pub forbidden: Option<String>,
    pub place: Span,
    pub sentences: SentencePair,
}

impl Departure {
    pub fn say(&self, locale: Locale) -> String {
        match &self.forbidden {
            Some(english) => locale.fill(msg::USES_FORBIDDEN, &[english]),
            None => locale.fill(msg::LACKS_ENGLISH, &[&self.wanted]),
        }
    }
}

/// What she asks of one term's translation.
struct Rule<'a> {
    entry: &'a Entry,
    /// The first is the one that she prefers.
    allowed: Vec<&'a str>,
    forbidden: Vec<&'a str>,
}

/// A cell may offer several.
fn alternatives(english: &str) -> impl Iterator<Item = &str> {
    english
        .split([';', '；', '(', ')', '（', '）', '\n'])
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.contains(is_han))
}

fn rule<'a>(entry: &'a Entry, deprecated: &FxHashMap<Key, Vec<&'a Record>>) -> Option<Rule<'a>> {
    let records = || entry.all_sources().flat_map(|sources| &sources.records);
    let is_hers =
        entry.origins.gloss.is_some_and(|origin| origin <= Origin::Termbase) || entry.status == Status::Accepted;
    let hers = entry.gloss.iter().filter(|_| is_hers).chain(records().map(|record| &record.english));
    let mut allowed: Vec<&str> = hers.flat_map(|english| alternatives(english)).collect();
    if !allowed.is_empty() {
        let abbreviations = entry.variants.iter().filter(|name| english::is_abbreviation(name));
        allowed
            .extend(records().flat_map(|record| &record.variants).chain(abbreviations).flat_map(|it| alternatives(it)));
    }
    let rows = entry.spellings().filter(|_| !deprecated.is_empty()).filter_map(|name| deprecated.get(&Key::of(name)));
    let of_rows = rows.flatten().flat_map(|record| record.forbidden.iter().chain([&record.english]));
    let forbidden = records().flat_map(|record| &record.forbidden).chain(of_rows).flat_map(|it| alternatives(it));
    let forbidden: Vec<&str> =
        forbidden.filter(|it| !allowed.iter().any(|own| english::is_same_phrase(own, it))).collect();
    (allowed.len() + forbidden.len() > 0).then_some(Rule { entry, allowed, forbidden })
}

fn rules<'a>(termbase: &'a [Record], glossary: &'a Glossary) -> Vec<Rule<'a>> {
    let deprecated = deprecated_rows(termbase);
    let chinese =
        glossary.entries.iter().filter(|entry| entry.status != Status::Rejected && entry.term.contains(is_han));
    chinese.filter_map(|entry| rule(entry, &deprecated)).collect()
}

/// Whether any of the text's terms has English of hers.
pub fn has_rules(termbase: &[Record], glossary: &Glossary) -> bool {
    !rules(termbase, glossary).is_empty()
}

fn words(english: &str) -> Vec<String> {
    fold(english).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Where a sentence has a phrase, whatever its case, hyphens and number, by the places of its words.
fn uses(sentence: &[String], phrase: &str) -> Vec<Span> {
    let is_form = |(one, other): (&String, &String)| {
        one == other || english::singulars(one).any(|it| it == *other) || english::singulars(other).any(|it| it == *one)
    };
    let wanted = words(phrase);
    let starts = sentence.windows(wanted.len().max(1)).enumerate();
    let found = starts.filter(|(_, words)| !wanted.is_empty() && words.iter().zip(&wanted).all(is_form));
    found.map(|(start, _)| Span::new(start, start + wanted.len())).collect()
}

/// Those of one pair of sentences, which has these terms at these places.
fn in_pair(text: &str, sentences: &SentencePair, terms: &[(Span, &Rule)]) -> Vec<Departure> {
    let translation = words(sentences.english.of(text));
    let of = |rule: &Rule| rule.allowed.iter().flat_map(|phrase| uses(&translation, phrase)).collect::<Vec<Span>>();
    // What one term forbids may be a part of its own English, or the English of another.
    let rightful: Vec<Span> = terms.iter().flat_map(|(_, rule)| of(rule)).collect();
    let is_used =
        |phrase: &&&str| uses(&translation, phrase).iter().any(|&it| rightful.iter().all(|own| !own.contains(it)));
    let mut departures: Vec<Departure> = Vec::new();
    for &(place, rule @ Rule { entry, allowed, forbidden }) in terms {
        let forbidden = forbidden.iter().find(is_used).map(|&phrase| phrase.to_owned());
        let is_lacking = !allowed.is_empty() && of(rule).is_empty();
        if (forbidden.is_some() || is_lacking) && departures.iter().all(|earlier| earlier.key != entry.key) {
            let (key, term, wanted) =
                (entry.key.clone(), entry.term.clone(), allowed.first().copied().unwrap_or_default());
            departures.push(Departure {
                key,
                term,
                wanted: wanted.to_owned(),
                forbidden,
                place,
                sentences: *sentences,
            });
        }
    }
    departures
}

/// In the order of the text, within the scope's chapters. A term inside a longer one of hers is not asked for.
pub fn departures(text: &str, pairs: &[SentencePair], termbase: &[Record], glossary: &Glossary) -> Vec<Departure> {
    let rules = if pairs.is_empty() { Vec::new() } else { rules(termbase, glossary) };
    let places = rules.iter().flat_map(|rule| rule.entry.occurrences.iter().map(move |&span| (span, rule)));
    let mut places: Vec<(Span, &Rule)> = places.filter(|(span, _)| span.of(text).contains(is_han)).collect();
    places.sort_by_key(|(span, _)| span.outer_first());
    places.dedup_by(|inner, outer| outer.0.contains(inner.0));
    let of_pair = |pair: &SentencePair| {
        let from = &places[places.partition_point(|(span, _)| span.start < pair.chinese.start)..];
        match &from[..from.partition_point(|(span, _)| span.start < pair.chinese.end)] {
            [] => Vec::new(),
            terms => in_pair(text, pair, terms),
        }
    };
    pairs.iter().filter(|pair| glossary.coverage.has_offset(pair.chinese.start)).flat_map(of_pair).collect()
}
