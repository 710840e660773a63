//! Teaches the English definition model from textbooks that mark their terms, and builds the dictionary.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;
use serde::Deserialize;
use shuyu::analysis::translation::Bilingual;
use shuyu::learn::metrics::Tally;
use shuyu::methods::definitions::THRESHOLD;
use shuyu::methods::definitions::english::{Lesson, Model, key};
use shuyu::text::span::{ScalarIndex, Span};
use shuyu::text::{Context, Document, Lexicon, english, fold, is_han};

use crate::data::{self, Data};

pub const BOOKS: [&str; 4] = ["anatomy", "chemistry", "economics", "psychology"];
const MOST_SENSES: usize = 5;

#[derive(Deserialize)]
struct Mark {
    start: usize,
    end: usize,
}

#[derive(Deserialize)]
struct Section {
    text: String,
    marks: Vec<Mark>,
}

/// A marked term without its article and its abbreviation.
fn bare(span: Span, text: &str) -> Span {
    let term = span.of(text).split(" (").next().unwrap_or_default();
    let article = ["the ", "The ", "a ", "an "]
        .iter()
        .find(|article| term.starts_with(**article))
        .map_or(0, |article| article.len());
    Span::new(article, term.trim_end().len().max(article)).shifted(span.start as usize)
}

fn tally(Lesson { context, terms, .. }: &Lesson, model: &Model) -> Tally {
    let (doc, mut found) = (context.doc, model.find(context));
    found.retain(|found| found.score >= THRESHOLD);
    found.sort_by(|a, b| a.score.total_cmp(&b.score));
    // Each term's best sentence.
    let reported: BTreeMap<u64, usize> =
        found.iter().map(|it| (key(doc.span(it.terms[0].clone()).of(&doc.text)), it.sentence)).collect();
    let is_right = |(term, at): &(&u64, &usize)| {
        terms.iter().any(|mark| {
            key(mark.of(&doc.text)) == **term && doc.span(doc.sentences[**at].tokens.clone()).overlaps(*mark)
        })
    };
    let wanted = terms.iter().map(|mark| key(mark.of(&doc.text))).collect::<BTreeSet<_>>().len();
    Tally { right: reported.iter().filter(is_right).count(), reported: reported.len(), wanted }
}

/// The model of all the books, and the score of each book by a model that has not seen it.
pub fn fit(data: &Data, lexicon: &Lexicon) -> Result<(Model, Vec<Tally>)> {
    let mut sections = Vec::new();
    for (book, name) in BOOKS.iter().enumerate() {
        let read: Vec<Section> = data::json_lines(&data.folder.join(format!("english/openstax-{name}.jsonl.bz2")))?;
        sections.extend(read.into_iter().map(|section| (book, section)));
    }
    let dictionary = &data.dictionary;
    let tagged = |(_, section): &(usize, Section)| {
        let mut doc = Document::plain(&section.text, dictionary);
        let tags = english::tag(&english::sentences(&doc));
        english::apply(&mut doc, &tags);
        doc
    };
    let docs: Vec<Document> = sections.par_iter().map(tagged).collect();
    let lessons = sections.iter().zip(&docs).map(|((book, Section { text, marks }), doc)| {
        let index = ScalarIndex::new(text);
        let terms = marks.iter().filter_map(|mark| Some(bare(index.span([mark.start, mark.end])?, text))).collect();
        Lesson { context: Context::new(doc, lexicon), terms, book: *book }
    });
    let lessons: Vec<Lesson> = lessons.collect();
    let mut models = Model::fit(&lessons);
    let of_book = |book: usize| {
        lessons.iter().filter(|lesson| lesson.book == book).map(|lesson| tally(lesson, &models[book])).sum()
    };
    let tallies = (0..BOOKS.len()).map(of_book).collect();
    Ok((models.remove(BOOKS.len()), tallies))
}

/// School terms come first, then the titles that are no proper names, then CC-CEDICT.
pub fn dictionary(data: &Data) -> Result<Bilingual> {
    let text = |file: &str| data::text(&data.folder.join("lexicons").join(file));
    let mut entries: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut add = |chinese: &str, english: &str| {
        let english = english.split('(').next().unwrap_or_default().trim().trim_start_matches("to ");
        let is_plain = english.is_ascii()
            && !english.contains([':', '[', '/', ','])
            && (1..=4).contains(&english.split_whitespace().count());
        if is_plain && chinese.chars().all(is_han) && chinese.chars().count() <= 8 {
            let senses = entries.entry(fold(chinese)).or_default();
            let is_new = senses.len() < MOST_SENSES && !senses.iter().any(|sense| sense.eq_ignore_ascii_case(english));
            senses.extend(is_new.then(|| english.to_owned()));
        }
    };
    for line in text("naer-school-terms.tsv")?.lines() {
        if let [chinese, english, _] = line.split('\t').collect::<Vec<_>>()[..] {
            for english in english.split(';') {
                add(chinese, english);
            }
        }
    }
    for line in text("wikipedia-zh-en.tsv.gz")?.lines() {
        if let [chinese, english, languages] = line.split('\t').collect::<Vec<_>>()[..]
            && languages.parse::<u32>().is_ok_and(|count| count >= 3)
            && !english.chars().skip(1).any(char::is_uppercase)
        {
            add(chinese, &english.to_lowercase());
        }
    }
    for line in text("cc-cedict.txt.gz")?.lines().filter(|line| !line.starts_with('#')) {
        let Some((head, senses)) = line.split_once("] /") else { continue };
        let (word, is_name) = (
            head.split(' ').nth(1).unwrap_or_default(),
            head.split('[').nth(1).is_some_and(|pinyin| pinyin.starts_with(char::is_uppercase)),
        );
        if !is_name && !senses.contains("idiom") {
            let senses = senses.split(['/', ';']).map(|sense| {
                sense.trim().strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(sense, |parts| parts.1)
            });
            for sense in senses {
                add(word, sense);
            }
        }
    }
    Ok(Bilingual::new(entries))
}
