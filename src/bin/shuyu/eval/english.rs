//! Term pairs from two editions, and English definitions.

use std::sync::Arc;

use anyhow::Result;
use shuyu::analysis::{Goal, Session, Settings};
use shuyu::input;
use shuyu::text::english;
use shuyu::work::project::Project;

use super::{row, table};
use crate::data::{self, Data};
use crate::models::ModelFiles;
use crate::train::english::{BOOKS, fit};

/// Each set's name, and its Chinese and English files.
const SETS: [(&str, [&str; 2]); 2] = [
    ("deep-learning", ["terms/deep-learning.txt", "bilingual/deep-learning.en.md"]),
    ("typography", ["bilingual/typography.zh.txt", "bilingual/typography.en.txt"]),
];

pub fn pairs(data: &Data, model_files: &ModelFiles) -> Result<()> {
    table("Term pairs, with the Chinese terms given", ["pairs", "right"]);
    for (name, files) in SETS {
        let listed = data::text(&data.folder.join(format!("bilingual/{name}.pairs.tsv")))?;
        let pairs: Vec<(&str, &str)> = listed.lines().filter_map(|line| line.split_once('\t')).collect();
        let source = |file: &str| anyhow::Ok(Arc::new(input::read(file, &data::bytes(&data.folder.join(file))?)?));
        let known_terms = pairs.iter().map(|pair| pair.0.to_owned()).collect();
        let settings = Settings { known_terms, is_translated: true, ..Settings::default() };
        let project = Project { sources: vec![source(files[0])?, source(files[1])?], settings, ..Project::default() };
        let mut session = Session::new(project.corpus()?.into(), model_files.pipeline()?, project.inputs());
        let glossary = project.glossary(&model_files.analyse(&mut session, Goal::Draft)?, &session);
        let is_right = |(chinese, english): &&(&str, &str)| {
            glossary
                .named(chinese)
                .and_then(|entry| entry.gloss.as_deref())
                .is_some_and(|gloss| english::is_same_phrase(gloss, english))
        };
        row(name, [pairs.len() as f64, pairs.iter().filter(is_right).count() as f64 / pairs.len() as f64]);
    }
    Ok(())
}

pub fn definitions(data: &Data, model_files: &ModelFiles) -> Result<()> {
    table("English definitions, leaving one book out", ["P", "R", "F1"]);
    for (book, tally) in BOOKS.iter().zip(fit(data, &model_files.get()?)?.1) {
        row(book, [tally.precision(), tally.recall(), tally.f(1.0)]);
    }
    Ok(())
}
