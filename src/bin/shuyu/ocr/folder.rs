//! Finds the models in a folder, under the names that the hub, RapidOCR or Shuyu gives them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use shuyu::input::scan::Models;

use crate::data;

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The ONNX file that has `role` in its name, or in that of its own folder. Of several, the one of PP-OCRv6.
fn model(folder: &Path, role: &str) -> Result<PathBuf> {
    let name = |path: &PathBuf| path.strip_prefix(folder).unwrap_or(path).to_string_lossy().to_lowercase();
    let has_role = |path: &PathBuf| name(path).split(|c: char| !c.is_alphabetic()).any(|word| word == role);
    let all = entries(folder).flat_map(|path| entries(&path).chain([path.clone()]));
    let models = all.filter(|path| name(path).ends_with(".onnx") && has_role(path));
    let best = models.max_by_key(|path| (name(path).contains("v6"), name(path)));
    best.with_context(|| format!("{} has no ONNX file for OCR with “{role}” in its name", folder.display()))
}

pub fn models(folder: &Path) -> Result<Models> {
    let (detection, recognition) = (model(folder, "det")?, model(folder, "rec")?);
    let settings = std::fs::read(recognition.with_extension("yml")).unwrap_or_default().into();
    Ok(Models { detection: data::bytes(&detection)?.into(), recognition: data::bytes(&recognition)?.into(), settings })
}
