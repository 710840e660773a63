//! The pictures of an edition's figures, from the files that were named.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shuyu::export::{Edition, Pictures};
use shuyu::input::MAX_FILE_BYTES;
use shuyu::input::figures::{self, OriginalId, Wanted};

/// The file that each text with figures was read from.
pub(super) type Originals = Vec<(OriginalId, PathBuf)>;

/// LaTeX names a picture without its ending.
const ENDINGS: [&str; 4] = ["", ".png", ".jpg", ".jpeg"];

/// A document from elsewhere must not put any picture on this computer into a page that is published. So it reaches
/// only those under its own folder, or under the one above, where books often keep them, if the work is done there.
fn beside(original: &Path, address: &str) -> Option<Vec<u8>> {
    let folder = original.canonicalize().ok()?.parent()?.to_owned();
    let working = std::env::current_dir().and_then(|working| working.canonicalize()).ok();
    let root = folder.parent().filter(|above| Some(*above) == working.as_deref()).unwrap_or(&folder);
    if address.contains(':') || address.starts_with(['/', '\\']) {
        return None;
    }
    let path = ENDINGS.iter().find_map(|ending| folder.join(format!("{address}{ending}")).canonicalize().ok())?;
    let is_usable = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64);
    if is_usable && path.starts_with(root) { std::fs::read(path).ok() } else { None }
}

pub(super) fn pictures(edition: &Edition, originals: &Originals) -> Pictures {
    let mut pictures = Pictures::new();
    for Wanted { original, links } in edition.wanted() {
        let Some((_, path)) = originals.iter().find(|(id, _)| *id == original) else { continue };
        let Ok(bytes) = std::fs::read(path) else { continue };
        let shares = links.par_chunks(links.len().div_ceil(rayon::current_num_threads()));
        let beside = |address: &str| beside(path, address);
        let drawn: Vec<_> = shares.flat_map_iter(|links| figures::pictures(&bytes, links, &beside)).collect();
        pictures.extend(links.into_iter().zip(drawn).filter_map(|(link, drawn)| Some(((original, link), drawn?))));
    }
    pictures
}
