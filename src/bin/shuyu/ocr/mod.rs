//! Reads scans and photos. What is read of a page is kept in the user's cache, so that a second export costs nothing.

mod download;
mod folder;

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use shuyu::input::scan::{self, PageId, Picture, RecognisedPage, RecognisedPages, Recogniser};
use shuyu::input::{InputError, Runs, Source, pdf};
use shuyu::learn::parallel_map;

const HOW_TO_GET: &str =
    "OCR needs PaddleOCR's models; put them in a folder and give --ocr DIR, or set HF_ENDPOINT to a mirror";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A folder with the PP-OCRv6 models that read scans and photos [default: $SHUYU_OCR, or fetched from Hugging Face once]
    #[arg(long, value_name = "DIR")]
    ocr: Option<PathBuf>,
    /// Of the scanned pages, read only these, as in 12-40,55 [default: all, unless only a book's covers are pictures]
    #[arg(long, value_name = "NUMBERS", value_parser = crate::analyze::runs)]
    ocr_pages: Option<Runs>,
}

pub struct Ocr<'a> {
    args: &'a Args,
    /// Loaded at the first need, with the folder of the pages that these models have read.
    loaded: OnceCell<Result<(Recogniser, Option<PathBuf>), String>>,
}

fn cache(name: &str) -> Option<PathBuf> {
    let root = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(root.or_else(dirs::cache_dir)?.join("shuyu").join(name))
}

impl<'a> Ocr<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, loaded: OnceCell::new() }
    }

    pub fn is_wanted(&self, read: Result<&Source, &InputError>) -> bool {
        let has_unread = read.is_ok_and(|source| !source.unread_pages().is_empty());
        scan::is_wanted(read) || (has_unread && self.args.ocr_pages.is_some())
    }

    fn load(&self) -> Result<(Recogniser, Option<PathBuf>)> {
        let given =
            self.args.ocr.clone().or_else(|| std::env::var_os("SHUYU_OCR").filter(|it| !it.is_empty()).map(Into::into));
        let models = match given {
            Some(given) => folder::models(&given)?,
            None => {
                let own = cache("ocr").context(HOW_TO_GET)?;
                download::complete(&own, &download::hub(), download::PINS).context(HOW_TO_GET)?;
                folder::models(&own)?
            }
        };
        let name = format!("pages/{}-{}", env!("CARGO_PKG_VERSION"), PageId::of(&models.recognition));
        Ok((Recogniser::new(models)?, cache(&name)))
    }

    fn recognise(
        &self,
        mut pages: Vec<(u32, PageId)>,
        picture: impl Fn(u32) -> Result<Picture, InputError> + Sync,
    ) -> Result<RecognisedPages> {
        pages.retain(|&(number, _)| self.args.ocr_pages.as_ref().is_none_or(|runs| runs.contains(number as usize)));
        ensure!(!pages.is_empty(), "--ocr-pages names none of its scanned pages");
        let loaded = self.loaded.get_or_init(|| self.load().map_err(|error| format!("{error:#}")));
        let (recogniser, kept) = loaded.as_ref().map_err(|cause| anyhow!("{cause}"))?;
        let style = ProgressStyle::with_template("OCR {bar:30} page {pos} of {len}, {eta} left")?;
        let progress = ProgressBar::new(pages.len() as u64).with_style(style);
        let read = |&(number, id): &(u32, PageId)| -> Result<(u32, RecognisedPage)> {
            let file = kept.as_ref().map(|folder| folder.join(format!("{id}.json")));
            let earlier = file.as_ref().and_then(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok());
            let page = match earlier {
                Some(page) => page,
                None => {
                    let page = recogniser.read(id, &picture(number).with_context(|| format!("page {number}"))?)?.0;
                    if let Some(file) =
                        file.filter(|file| file.parent().is_some_and(|it| std::fs::create_dir_all(it).is_ok()))
                    {
                        // Without it the page is only read again.
                        _ = crate::output::write(&file, &serde_json::to_vec(&page)?);
                    }
                    page
                }
            };
            progress.inc(1);
            Ok((number, page))
        };
        // A page for each core, a few at a time, since each takes much memory.
        let each = pages
            .chunks(rayon::current_num_threads())
            .flat_map(|some| rten::thread_pool().run(|| parallel_map(some, read)));
        let (read, failed): (Vec<_>, Vec<_>) = each.partition(Result::is_ok);
        progress.finish_and_clear();
        // A page that fails stays among the unread ones.
        if read.is_empty() { failed } else { read }.into_iter().collect()
    }

    pub fn pdf(&self, name: &str, bytes: Vec<u8>) -> Result<Source> {
        let (id, file) = (PageId::of(&bytes), pdf::File::open(bytes)?);
        let pages = file.unread_pages()?.into_iter().map(|number| (number, id.page(number))).collect();
        Ok(file.source(name, &self.recognise(pages, |number| file.picture(number))?)?)
    }

    /// As the pages of one text.
    pub fn pictures(&self, name: &str, files: &[Vec<u8>]) -> Result<Source> {
        let pages = (1..).zip(files.iter().map(|file| PageId::of(file))).collect();
        let recognised = self.recognise(pages, |number| scan::decode(&files[number as usize - 1]))?;
        Ok(pdf::of_pictures(name, files.len() as u32, &recognised)?)
    }
}
