//! Chapters with the glossaries that a teacher would want, laid out as docs/training.md says.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use shuyu::analysis::concepts::wanted::Wanted;
use shuyu::input::{self, Source};

use crate::data;

/// What may learn from a chapter.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Use {
    /// Everything.
    Teach,
    /// All but the reader, so that the stage that weighs the reader's word sees it on new text.
    Weigh,
    #[default]
    Test,
}

pub struct Chapter {
    /// That of its labels' file, without the extension.
    pub name: String,
    pub source: Source,
    pub book: String,
    pub used_to: Use,
    pub entries: Vec<Wanted>,
    /// Of mentions, each `[start, end)` in Unicode scalar values.
    pub chains: Vec<Vec<[usize; 2]>>,
}

/// In the order of their names.
pub fn read(folder: &Path) -> Result<Vec<Chapter>> {
    #[derive(Deserialize)]
    struct Labels {
        file: String,
        #[serde(default)]
        book: String,
        /// The book and the path in it, where `book` is not given.
        #[serde(default)]
        from: String,
        #[serde(default, rename = "use")]
        used_to: Use,
        entries: Vec<Wanted>,
        #[serde(default)]
        chains: Vec<Vec<[usize; 2]>>,
    }
    let listing = std::fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    let mut chapters = Vec::new();
    for path in paths {
        let Labels { file, book, from, used_to, entries, chains } =
            serde_json::from_str(&data::text(&path)?).with_context(|| path.display().to_string())?;
        let source = input::read(&file, &data::bytes(&folder.join(&file))?).context(file)?;
        let book = if book.is_empty() { from.split('/').next().unwrap_or_default().to_owned() } else { book };
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        chapters.push(Chapter { name, source, book, used_to, entries, chains });
    }
    Ok(chapters)
}
