//! Teaches the linker that hears the reader, from passages whose mentions are labelled.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shuyu::methods::coreference::{Linker, Passage};

use super::refs;
use crate::models::ModelFiles;
use crate::{chapters, marks};

pub fn fit(folder: &Path, marks: Option<&Path>, model_files: &ModelFiles) -> Result<Linker> {
    let (models, supplier, mut passages) = (model_files.pipeline()?, &model_files.supplier, Vec::new());
    for chapter in chapters::read(folder)? {
        let findings = supplier.findings(chapter.source.clone(), &models)?;
        let reading = marks::reading(&chapter, &findings.passages(&models), marks, supplier)?;
        if let Some(opinions) = reading.and_then(|reading| reading.opinions(&findings.doc)) {
            let labelled = Passage::new(findings.doc, &chapter.chains).context("a mention lies outside its text");
            passages.push(Passage { opinions: Some(opinions), ..labelled.context(chapter.name)? });
        }
    }
    ensure!(!passages.is_empty(), "no passage of {} has a file in the folder given as --marks", folder.display());
    Ok(models.coreference.fit_linker(&refs(&passages), &models.lexicon))
}
