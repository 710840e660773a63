//! Builds the lexicon: how Wikipedia uses each word, and which of its titles may be terms.

use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use shuyu::text::{Lexicon, LexiconBuilder, fold};

use crate::data::{self, Data};

/// The parts of THUOCL that are no names, idioms or verse.
const FIELDS: [&str; 5] = ["IT", "caijing", "car", "food", "medical"];

/// From the lists of school terms and of words by field, and CC-CEDICT's common words. Folded.
pub fn technical_terms(data: &Data) -> Result<Vec<String>> {
    let text = |file: &str| data::text(&data.folder.join("lexicons").join(file));
    let (school, by_field, cedict) =
        (text("naer-school-terms.tsv")?, text("thuocl.tsv.gz")?, text("cc-cedict.txt.gz")?);
    let by_field = by_field.lines().filter(|line| line.rsplit('\t').next().is_some_and(|it| FIELDS.contains(&it)));
    let listed = school.lines().chain(by_field).filter_map(|line| line.split('\t').next());
    let is_common = |line: &&str| {
        !line.contains("idiom") && line.split('[').nth(1).is_some_and(|pinyin| pinyin.starts_with(char::is_lowercase))
    };
    let common = cedict.lines().filter(is_common).filter_map(|line| line.split(' ').nth(1));
    Ok(listed.chain(common).map(fold).collect())
}

/// The titles whose English is a phrase such as "Riemannian geometry": it has no capital after its first word, and
/// ends in a common word, which a species' Latin name does not. Folded.
fn translated_terms(data: &Data, common: &FxHashSet<&str>) -> Result<Vec<String>> {
    let term = |line: &str| {
        let [title, english, _] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let (_, rest) = english.split(" (").next()?.split_once(' ')?;
        (!rest.contains(char::is_uppercase) && common.contains(rest.rsplit(' ').next()?)).then(|| fold(title))
    };
    Ok(data::text(&data.folder.join("lexicons/wikipedia-zh-en.tsv.gz"))?.lines().filter_map(term).collect())
}

pub fn build(data: &Data, english: &Path) -> Result<Lexicon> {
    let mut builder = LexiconBuilder::default();
    for title in crate::index_build::titles(&data.folder.join("wikipedia/all-titles-in-ns0.gz"))? {
        builder.add_title(&title, &data.dictionary);
    }
    data.each_article(|_, text| builder.add_article(text, &data.dictionary))?;
    let (frequencies, mut common) = (data::text(english)?, FxHashSet::default());
    for (number, line) in (1..).zip(frequencies.lines()) {
        let entry = line.split_once('\t').and_then(|(word, count)| Some((word, count.parse().ok()?)));
        let (word, count) = entry
            .with_context(|| format!("{}, line {number}: expected a word, a tab and a count", english.display()))?;
        builder.add_english(word, count);
        common.insert(word);
    }
    let terms = [technical_terms(data)?, translated_terms(data, &common)?].concat();
    builder.finish(&terms).context("the list of titles is empty")
}
