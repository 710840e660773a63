//! The reader's passages with their labels, as JSON lines for the scripts that train it.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use shuyu::analysis::concepts::wanted::Wanted;
use shuyu::analysis::reading::{Passage, Piece, TRAITS, passages};
use shuyu::text::{Context, Document, fold};

use crate::chapters;
use crate::models::ModelFiles;

/// With its words folded, as the pieces are. A wording is given as the parts between its ….
fn entry(entry: &Wanted) -> Value {
    let folded = |phrases: &[String]| phrases.iter().map(|phrase| fold(phrase)).collect::<Vec<_>>();
    let parts = |quotation: &str| quotation.split('…').map(fold).collect::<Vec<_>>();
    let wordings =
        entry.wordings.iter().flatten().map(|it| json!({ "core": parts(&it.core), "full": parts(&it.full) }));
    json!({
        "names": folded(&entry.names),
        "need": entry.need,
        "defined_by": folded(&entry.defined_by),
        "partly_by": folded(&entry.partly_by),
        "wordings": wordings.collect::<Vec<_>>(),
    })
}

/// A column for each thing that is known of a piece, with those of the outline first. `offsets` are bytes of the
/// source, or -1 for a break. `traits` has a character for each trait of each piece, from `0` up.
fn columns(passage: &Passage, doc: &Document) -> Value {
    let pieces = || passage.outline.iter().chain(&passage.pieces);
    let offset = |piece: &Piece| piece.folded.map_or(-1, |folded| i64::from(doc.source_at(folded).start));
    json!({
        "outline": passage.outline.len(),
        "texts": pieces().map(|piece| &piece.text).collect::<Vec<_>>(),
        "sentences": pieces().map(|piece| piece.sentence).collect::<Vec<_>>(),
        "offsets": pieces().map(offset).collect::<Vec<_>>(),
        "traits": pieces().flat_map(|piece| piece.traits).map(|value| char::from(b'0' + value)).collect::<String>(),
    })
}

/// The first line names the traits, and each other is a chapter.
pub fn write(folder: &Path, model_files: &ModelFiles) -> Result<()> {
    let models = model_files.pipeline()?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    writeln!(out, "{}", json!({ "traits": TRAITS }))?;
    for chapter in chapters::read(folder)? {
        let doc = model_files.supplier.findings(chapter.source, &models)?.doc;
        let passages = passages(&Context::new(&doc, &models.lexicon));
        let line = json!({
            "name": chapter.name,
            "entries": chapter.entries.iter().map(entry).collect::<Vec<_>>(),
            "passages": passages.iter().map(|passage| columns(passage, &doc)).collect::<Vec<_>>(),
        });
        writeln!(out, "{line}")?;
    }
    Ok(out.flush()?)
}
