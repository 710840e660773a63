//! `shuyu index build`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use shuyu::text::Dictionary;
use shuyu::wiki::build::sources::{self, Body, Page};
use shuyu::wiki::build::{Census, Counter, Options};
use shuyu::wiki::{Index, MANIFEST, Manifest};

/// Pages go to the worker threads in batches of about this many bytes.
const BATCH_BYTES: usize = 4 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// pages-articles.xml dumps or WikiExtractor JSON lines, plain or as .bz2 or .gz
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// The index's folder. An index already there is replaced once the new one is whole
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Dense word vectors in word2vec's text format
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,
    /// More titles, one a line (all-titles-in-ns0.gz), to infer links to where a source has none
    #[arg(long, value_name = "FILE")]
    titles: Option<PathBuf>,
    /// The most articles kept for a word
    #[arg(long, default_value_t = Options::default().k)]
    k: usize,
    /// Leave out words in fewer articles, unless they are titles or have vectors
    #[arg(long, default_value_t = Options::default().fewest_articles)]
    fewest_articles: u32,
    /// The size that a shard stays under
    #[arg(long, default_value_t = Options::default().shard_bytes)]
    shard_bytes: usize,
}

/// Opens a file and unpacks it as its name says, with a bar that follows the reading.
pub fn open(path: &Path, doing: &str) -> Result<impl BufRead + Send + use<>> {
    let file = File::open(path).with_context(|| path.display().to_string())?;
    let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}")?;
    eprintln!("{doing}: {}", path.display());
    let file = BufReader::new(ProgressBar::new(file.metadata()?.len()).with_style(style).wrap_read(file));
    let unpacked: Box<dyn Read + Send> = match path.extension().and_then(|extension| extension.to_str()) {
        Some("bz2") => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
        Some("gz") => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
        _ => Box::new(file),
    };
    Ok(BufReader::with_capacity(1 << 16, unpacked))
}

/// One thread unpacks and parses while `take` works on the batch before.
pub fn each_batch(path: &Path, doing: &str, mut take: impl FnMut(&[Page])) -> Result<()> {
    let (input, (sender, batches)) = (open(path, doing)?, std::sync::mpsc::sync_channel(2));
    let reader = std::thread::spawn(move || {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        let read = sources::read_pages(input, |page| {
            let (Body::Wikitext(text) | Body::Extracted(text) | Body::Redirect(text)) = &page.body;
            bytes += text.len() + 100;
            batch.push(page);
            bytes < BATCH_BYTES || sender.send((std::mem::take(&mut batch), std::mem::take(&mut bytes)).0).is_ok()
        });
        read.inspect(|()| drop(sender.send(batch)))
    });
    for batch in batches {
        take(&batch);
    }
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).with_context(|| path.display().to_string())
}

pub fn titles(path: &Path) -> Result<Vec<String>> {
    open(path, "Reading titles")?.lines().collect::<Result<_, _>>().with_context(|| path.display().to_string())
}

pub fn run(args: Args, dictionary: &Dictionary) -> Result<()> {
    let read_vectors = |path: &PathBuf| {
        sources::read_vectors(open(path, "Reading vectors")?).with_context(|| path.display().to_string())
    };
    let vectors = args.vectors.as_ref().map(read_vectors).transpose()?.unwrap_or_default();
    let mut census = Census::default();
    census.list_words(vectors.iter().map(|(word, _)| word.as_str()));
    if let Some(path) = &args.titles {
        census.list_titles(&titles(path)?);
    }
    for (source, path) in args.sources.iter().enumerate() {
        each_batch(path, "Pass 1 of 2, titles and links", |pages| census.add(source, pages))?;
    }
    let options = Options {
        k: args.k,
        fewest_articles: args.fewest_articles,
        shard_bytes: args.shard_bytes,
        ..Options::default()
    };
    let mut counter = Counter::new(census, options, dictionary.clone());
    for (source, path) in args.sources.iter().enumerate() {
        each_batch(path, "Pass 2 of 2, words", |pages| counter.add(source, pages))?;
    }
    ensure!(counter.articles() > 0, "the sources hold no article");

    eprintln!("Writing shards");
    let staging = args.output.join(format!(".building-{}", std::process::id()));
    fs::create_dir_all(&staging).with_context(|| args.output.display().to_string())?;
    let written = counter.write(vectors, |file, bytes| fs::write(staging.join(file), bytes));
    let installed =
        written.and_then(|manifest| install(&staging, &args.output, &manifest, dictionary).map(|()| manifest));
    fs::remove_dir_all(&staging)?;
    let manifest = installed.with_context(|| args.output.display().to_string())?;
    let (files, megabytes) = (manifest.files().count() + 1, manifest.bytes as f64 / 1e6);
    eprintln!(
        "{} articles and {} concepts in {files} files, {megabytes:.1} MB; links: {:?}",
        manifest.articles, manifest.concepts, manifest.links
    );
    Ok(())
}

/// Shards of two builds cannot clash, so the folder holds a whole index at every moment: the old one until the
/// manifest is moved, and the new one after. Only files that the old manifest names are removed.
fn install(staging: &Path, folder: &Path, manifest: &Manifest, dictionary: &Dictionary) -> std::io::Result<()> {
    let old = fs::read(folder.join(MANIFEST)).ok().and_then(|bytes| Index::open(&bytes, dictionary).ok());
    let files: std::collections::BTreeSet<String> = manifest.files().collect();
    for file in files.iter().map(String::as_str).chain([MANIFEST]) {
        fs::rename(staging.join(file), folder.join(file))?;
    }
    for file in old.iter().flat_map(|old| old.manifest.files()).filter(|file| !files.contains(file)) {
        // One that is gone already is no fault.
        let _ = fs::remove_file(folder.join(file));
    }
    Ok(())
}
