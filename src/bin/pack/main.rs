//! Packs a built site into one page, `shuyu.html`, which needs no server: `pack dist`.
//!
//! ```text
//! index.html with its style sheet, and the scripts that start it
//! the page's own program, and then the workers and the models
//! an abridged index, as large as the limit leaves room for
//! ```
//!
//! Each file is a `<script>` that no browser runs. www/packed/ finds and unpacks one when it is asked for.

mod encoding;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use shuyu::input::scan::Models;
use shuyu::wiki::build::abridge;

const MOST_BYTES: usize = 35_000_000;
/// Of the room that is left, the share that the index's shards may take. The rest goes to their encoding, their tags
/// and the manifest.
const SHARE_FOR_SHARDS: f64 = 0.915;
const FILES_SCRIPT: &str = include_str!("../../../www/packed/files.js");
const PAGE_SCRIPT: &str = include_str!("../../../www/packed/page.js");
const WORKER_SCRIPT: &str = include_str!("../../../www/packed/worker.js");
/// The page takes input once these are read, while the browser is still reading the others.
const FIRST_FILES: [&str; 2] = ["page.js", "page_bg.wasm"];
/// They are in the page as they are, or serve only a site.
const NOT_PACKED: [&str; 4] = ["style.css", "start.js", "worker.js", "files.json"];

fn text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| path.display().to_string())
}

fn element(name: &str, bytes: &[u8]) -> String {
    format!("<script type=\"application/gzip\" id=\"file:{name}\">{}</script>\n", encoding::encoded(bytes))
}

fn elements(paths: &[PathBuf]) -> Result<String> {
    let packed = |path: &PathBuf| {
        let bytes = fs::read(path).with_context(|| path.display().to_string())?;
        Ok(element(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes))
    };
    paths.par_iter().map(packed).collect()
}

/// The folder that index.html names.
fn program_folder(site: &Path, page: &str) -> Result<PathBuf> {
    let named = page.split_once("name=\"shuyu-program\" content=\"").and_then(|(_, rest)| rest.split_once('"'));
    Ok(site.join(named.context("index.html names no program")?.0))
}

/// Those that come after the first, with the engine's before the close reader's large model.
fn later_files(site: &Path, program: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(program)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let left_out = [&FIRST_FILES[..], &NOT_PACKED, &Models::FILES].concat();
    paths.retain(|path| left_out.iter().all(|name| !path.ends_with(name)));
    paths.sort_by_key(|path| (path.ends_with("reader.onnx"), path.clone()));
    paths.extend(["NOTICE.txt", "LICENSES.txt"].map(|name| site.join(name)));
    Ok(paths)
}

/// index.html up to the end of its body, with no link to any other file, and a policy that allows no request.
fn opening(site: &Path, page: &str, program: &Path, scripts: &[String]) -> Result<String> {
    let hash = |script: &String| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)));
    let of_read_view =
        page.split([' ', ';']).find(|word| word.starts_with("'sha256-")).context("index.html has no hash")?;
    let policy = format!(
        "default-src 'none'; script-src blob: 'wasm-unsafe-eval' {of_read_view}{}; worker-src blob:; \
         style-src 'unsafe-inline'; img-src blob: data:; base-uri 'none'; form-action 'none'",
        scripts.iter().map(hash).collect::<String>()
    );
    let (style, icon) = (text(&program.join("style.css"))?, BASE64_STANDARD.encode(text(&site.join("icon.svg"))?));
    let replacements = [
        ("<meta charset", String::new()),
        ("Content-Security-Policy", format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\">")),
        ("rel=\"icon\"", format!("<link rel=\"icon\" href=\"data:image/svg+xml;base64,{icon}\">")),
        ("rel=\"manifest\"", String::new()),
        ("rel=\"stylesheet\"", format!("<style>{style}</style>")),
        ("/start.js", String::new()),
    ];
    let mut lines: Vec<String> = page.lines().take_while(|line| !line.contains("</body>")).map(str::to_owned).collect();
    for (sign, replacement) in replacements {
        *lines.iter_mut().find(|line| line.contains(sign)).with_context(|| format!("index.html lacks {sign}"))? =
            replacement;
    }
    Ok(lines.join("\n") + "\n")
}

fn abridged_index(folder: &Path, room: usize) -> Result<String> {
    let mut packed = String::new();
    let emit = |name: &str, bytes: &[u8]| {
        packed.push_str(&element(name, bytes));
        Ok(())
    };
    abridge(|name| fs::read(folder.join(name)), (room as f64 * SHARE_FOR_SHARDS) as usize, emit)
        .with_context(|| folder.display().to_string())?;
    Ok(packed)
}

/// The byte-order mark outranks whatever charset a server or a chat program claims.
fn utf16(page: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(page.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

fn main() -> Result<()> {
    let site = PathBuf::from(std::env::args_os().nth(1).context("name the folder of a built site")?);
    let index_page = text(&site.join("index.html"))?;
    let program = program_folder(&site, &index_page)?;
    let scripts = [format!("{FILES_SCRIPT}{PAGE_SCRIPT}"), text(&program.join("start.js"))?];
    let worker = [FILES_SCRIPT, WORKER_SCRIPT, &text(&program.join("worker.js"))?].concat();

    let mut page = opening(&site, &index_page, &program, &scripts)?;
    page += &format!("<script type=\"text/plain\" id=\"worker-source\">{worker}</script>\n");
    page.extend(scripts.iter().map(|script| format!("<script>{script}</script>\n")));
    page += &elements(&FIRST_FILES.map(|name| program.join(name)))?;
    page += &elements(&later_files(&site, &program)?)?;
    page += &abridged_index(&site.join("index"), MOST_BYTES.saturating_sub(2 * page.chars().count()))?;
    // By this the page tells that it was copied whole.
    page += "<template id=\"end\"></template>\n</body>\n</html>\n";

    let (path, bytes) = (site.join("shuyu.html"), utf16(&page));
    ensure!(bytes.len() < MOST_BYTES, "the page would take {} bytes, and may take {MOST_BYTES}", bytes.len());
    fs::write(&path, &bytes).with_context(|| path.display().to_string())?;
    println!("Wrote {} ({:.1} MB)", path.display(), bytes.len() as f64 / 1e6);
    Ok(())
}
