//! A worker that reads scans and photos. The page keeps several, and hands them a page each. As it has the
//! renderer and the decoders, it draws an edition's figures too.

use std::cell::{Cell, RefCell};

use serde_bytes::ByteBuf;

use super::answering::{Answer, make_serve};
use super::channel::Reporter;
use super::fetch::{program_file, program_sizes};
use super::protocol::{
    DrawPictures, FetchOcr, ListUnread, LoadOcr, OpenPdf, Progress, Recognise, SetText, ocr_requests,
};
use crate::input::figures::{self, Picture};
use crate::input::scan::{self, Models, RecognisedPage, Recogniser};
use crate::input::{Source, pdf};
use crate::workspace::{Failure, Part};

type Worker = Ocr;
ocr_requests!(make_serve);

const NOT_LOADED: Failure = Failure::NotLoaded(Part::Ocr);

#[derive(Default)]
struct Ocr {
    recogniser: RefCell<Option<Recogniser>>,
    pdf: RefCell<Option<pdf::File>>,
}

impl Answer<Ocr> for FetchOcr {
    async fn answer(self, _: &Ocr, reporter: Reporter) -> Result<Models, Failure> {
        let sizes = program_sizes().await.ok_or(NOT_LOADED)?;
        let size = |name: &str| sizes.iter().find(|(file, _)| file == name).map(|(_, size)| *size);
        let [detection, recognition, _] = Models::FILES;
        let whole = size(detection).zip(size(recognition)).map(|(one, other)| one + other).ok_or(Failure::NoOcr)?;
        let fetched = Cell::new(0.0);
        let arrived = |bytes: usize| {
            let hundredths = |bytes: f64| (100.0 * bytes / whole) as u32;
            if hundredths(fetched.replace(fetched.get() + bytes as f64)) != hundredths(fetched.get()) {
                reporter.report(Progress::Fetched((fetched.get() / whole).min(1.0) as f32));
            }
        };
        let file = async |name| match size(name) {
            Some(_) => program_file(name, &arrived).await.map(ByteBuf::from).map_err(|_| NOT_LOADED),
            None => Ok(ByteBuf::new()),
        };
        let [detection, recognition, settings] = Models::FILES.map(file);
        let (detection, recognition, settings) = futures::future::try_join3(detection, recognition, settings).await?;
        Ok(Models { detection, recognition, settings })
    }
}

impl Answer<Ocr> for LoadOcr {
    async fn answer(self, ocr: &Ocr, _: Reporter) -> Result<(), Failure> {
        ocr.recogniser.replace(Some(Recogniser::new(self.models).map_err(|_| NOT_LOADED)?));
        Ok(())
    }
}

impl Answer<Ocr> for OpenPdf {
    async fn answer(self, ocr: &Ocr, _: Reporter) -> Result<(), Failure> {
        ocr.pdf.replace(Some(pdf::File::open(self.bytes.into_vec()).map_err(Failure::Input)?));
        Ok(())
    }
}

impl Answer<Ocr> for ListUnread {
    async fn answer(self, ocr: &Ocr, _: Reporter) -> Result<Vec<u32>, Failure> {
        ocr.pdf.borrow().as_ref().ok_or(Failure::Cancelled)?.unread_pages().map_err(Failure::Input)
    }
}

impl Answer<Ocr> for Recognise {
    async fn answer(self, ocr: &Ocr, _: Reporter) -> Result<(RecognisedPage, ByteBuf), Failure> {
        let picture = match &*ocr.pdf.borrow() {
            Some(pdf) => pdf.picture(self.number),
            None => scan::decode(&self.picture),
        };
        let (picture, recogniser) = (picture.map_err(Failure::Input)?, ocr.recogniser.borrow());
        let read = recogniser.as_ref().ok_or(Failure::Cancelled)?.read(self.id, &picture);
        read.map(|(page, jpeg)| (page, jpeg.into())).map_err(|error| Failure::Crashed(error.to_string()))
    }
}

impl Answer<Ocr> for SetText {
    async fn answer(self, ocr: &Ocr, _: Reporter) -> Result<Source, Failure> {
        let source = match &*ocr.pdf.borrow() {
            Some(pdf) => pdf.source(&self.name, &self.pages),
            None => pdf::of_pictures(&self.name, self.pictures, &self.pages),
        };
        source.map_err(Failure::Input)
    }
}

impl Answer<Ocr> for DrawPictures {
    async fn answer(self, _: &Ocr, reporter: Reporter) -> Result<Vec<Option<Picture>>, Failure> {
        let pictures = figures::pictures(&self.original, &self.links, &|_| None).enumerate();
        let reported =
            pictures.inspect(|(at, _)| reporter.report(Progress::Read(*at as f32 / self.links.len() as f32)));
        Ok(reported.map(|(_, picture)| picture).collect())
    }
}
