//! Reads a scan or some photos with a pool of workers, while the user watches, chooses pages or stops it.

mod kept;
mod pool;
mod view;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use web_sys::File;
use yew::Callback;

pub use kept::picture;
pub use view::{progress, read_on};

use self::pool::{Original, Pool};
use super::browser;
use super::chosen::Chosen;
use crate::input::scan::PageId;
use crate::input::{Runs, Source};
use crate::workspace::Failure;

/// One text is read at a time.
#[derive(Clone)]
pub struct Scans(Rc<Inner>);

struct Inner {
    under_way: RefCell<Option<Rc<Pool>>>,
    /// Counts the cancellations, so that work begun before one can tell.
    generation: Cell<u32>,
    /// What she has chosen in this tab, so that she need not choose a file again to read on in it.
    chosen: RefCell<Vec<Chosen>>,
    redraw: Callback<()>,
}

impl PartialEq for Scans {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Scans {
    pub fn new(redraw: Callback<()>) -> Self {
        Self(Rc::new(Inner {
            under_way: RefCell::default(),
            generation: Cell::new(0),
            chosen: RefCell::default(),
            redraw,
        }))
    }

    pub fn remember(&self, chosen: &[Chosen]) {
        self.0.chosen.borrow_mut().extend_from_slice(chosen);
    }

    pub fn generation(&self) -> u32 {
        self.0.generation.get()
    }

    /// The pages that have been read stay stored.
    pub fn cancel(&self) {
        self.0.generation.update(|generation| generation + 1);
        if let Some(pool) = self.0.under_way.take() {
            pool.stop();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.under_way().is_some()
    }

    fn under_way(&self) -> Option<Rc<Pool>> {
        self.0.under_way.borrow().clone()
    }

    async fn read(
        &self,
        name: String,
        original: impl Future<Output = Result<Original, Failure>>,
        reads_on: bool,
    ) -> Result<Source, Failure> {
        let generation = self.generation();
        let is_wanted = || if generation == self.generation() { Ok(()) } else { Err(Failure::Cancelled) };
        let pool = Rc::new(Pool::new(name, original.await?, self.0.redraw.clone()));
        is_wanted()?;
        self.0.under_way.replace(Some(pool.clone()));
        let read = pool.read().await;
        is_wanted()?;
        self.0.under_way.take();
        self.0.redraw.emit(());
        pool.text(read.err(), reads_on).await
    }

    pub async fn of_pdf(&self, name: String, file: &File, reads_on: bool) -> Result<Source, Failure> {
        self.read(name, async { Ok(Original::Pdf(browser::contents(file).await?)) }, reads_on).await
    }

    pub async fn of_pictures(&self, name: String, files: &[File], reads_on: bool) -> Result<Source, Failure> {
        let named = async {
            let mut pictures = Vec::new();
            for file in files {
                pictures.push((PageId::of(&browser::contents(file).await?), file.clone()));
            }
            Ok(Original::Pictures(pictures))
        };
        self.read(name, named, reads_on).await
    }
}

/// `None` if what she typed names none of these pages.
fn chosen_pages(typed: &str, pages: &[u32]) -> Option<Runs> {
    let runs = if typed.trim().is_empty() { Runs::default() } else { Runs::parse(typed.trim())? };
    pages.iter().any(|&page| runs.contains(page as usize)).then_some(runs)
}
