//! The reader's passages with their labels, as JSON lines for the scripts that train it.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::json;
use shuyu::analysis::concepts::wanted::Wanted;
use shuyu::text::{Context, fold};

use crate::chapters;
use crate::models::ModelFiles;

pub fn write(folder: &Path, model_files: &ModelFiles) -> Result<()> {
    let models = model_files.pipeline()?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    let folded = |phrases: &[String]| phrases.iter().map(|phrase| fold(phrase)).collect();
    for chapter in chapters::read(folder)? {
        let findings = model_files.supplier.findings(chapter.source, &models)?;
        let context = Context::new(&findings.doc, &models.lexicon);
        let entries = chapter.entries.iter().map(|entry| Wanted {
            names: folded(&entry.names),
            need: entry.need,
            defined_by: folded(&entry.defined_by),
            partly_by: folded(&entry.partly_by),
            wordings: entry.wordings.clone(),
        });
        let passages = shuyu::analysis::reading::passages(&context);
        writeln!(
            out,
            "{}",
            json!({ "use": chapter.used_to, "entries": entries.collect::<Vec<_>>(), "passages": passages })
        )?;
    }
    Ok(out.flush()?)
}
