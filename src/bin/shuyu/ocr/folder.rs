//! Finds the models in a folder, under the names that the hub, RapidOCR or Shuyu gives them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use shuyu::input::scan::Models;

use crate::data;

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn model(folder: &Path, role: &str) -> Result<PathBuf> {
    let all = entries(folder).flat_map(|path| entries(&path).chain([path.clone()]));
    let names: Vec<String> =
        all.filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_str()?.to_owned())).collect();
    let best = Models::path_among(names.iter().map(String::as_str), role).map(|name| folder.join(name));
    best.with_context(|| format!("{} has no ONNX file for OCR with “{role}” in its name", folder.display()))
}

pub fn models(folder: &Path) -> Result<Models> {
    let (detection, recognition) = (model(folder, "det")?, model(folder, "rec")?);
    let settings = std::fs::read(recognition.with_extension("yml")).unwrap_or_default().into();
    Ok(Models { detection: data::bytes(&detection)?.into(), recognition: data::bytes(&recognition)?.into(), settings })
}
