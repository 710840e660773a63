//! The files that the user has chosen, and how each comes to be a text or a project.

use std::rc::Rc;

use web_sys::File;

use super::browser;
use super::engine::Engine;
use super::figures::Figures;
use super::scans::Scans;
use crate::app::protocol::ReadFile;
use crate::input::{InputError, scan};
use crate::work::project::Project;
use crate::workspace::{Contents, Failure};

/// One file, or the pictures that are the pages of one text.
#[derive(Clone, PartialEq)]
pub struct Chosen {
    files: Vec<File>,
    /// She has asked for more of its pages, even if they are only its covers. Those that are read already stay.
    reads_on: bool,
}

fn is_picture(file: &File) -> bool {
    matches!(file.type_().as_str(), "image/jpeg" | "image/png" | "image/webp")
}

impl Chosen {
    /// The pictures come last, in the order of the numbers in their names.
    pub fn of(files: Vec<File>, reads_on: bool) -> Vec<Self> {
        let (mut pictures, others): (Vec<File>, Vec<File>) = files.into_iter().partition(is_picture);
        pictures.sort_by_cached_key(|picture| {
            let name = picture.name();
            Vec::from_iter(name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u64>().ok()))
        });
        let groups = others.into_iter().map(|file| vec![file]).chain((!pictures.is_empty()).then_some(pictures));
        groups.map(|files| Self { files, reads_on }).collect()
    }

    pub fn name(&self) -> String {
        scan::name_of_pictures(&self.files.iter().map(File::name).collect::<Vec<_>>())
    }

    pub fn to_read_on(&self) -> Self {
        Self { reads_on: true, ..self.clone() }
    }

    /// With its contents comes why the pictures among its pages could not be read, if they could not.
    pub async fn read(
        &self,
        engine: &Engine,
        scans: &Scans,
        figures: &Figures,
    ) -> Result<(Contents, Option<Failure>), Failure> {
        let read = self.contents(engine, scans).await?;
        if let Contents::Text(source) = &read.0 {
            figures.keep(source, &self.files[0]);
        }
        Ok(read)
    }

    async fn contents(&self, engine: &Engine, scans: &Scans) -> Result<(Contents, Option<Failure>), Failure> {
        let (name, text, generation) =
            (self.name(), |source| (Contents::Text(Box::new(source)), None), scans.generation());
        if self.files.len() > 1 {
            return scans.of_pictures(name, &self.files, self.reads_on).await.map(text);
        }
        let bytes = browser::contents(&self.files[0]).await?;
        if Project::is_file(&name, &bytes) {
            let project = Project::from_json(&String::from_utf8_lossy(&bytes)).map_err(Failure::Project)?;
            return Ok((Contents::Project(project.into()), None));
        }
        let read = match engine.long_task(ReadFile { name: name.clone(), bytes }, Rc::new(drop)).await {
            Ok(source) => Ok(source),
            Err(Failure::Input(error)) => Err(error),
            Err(failure) => return Err(failure),
        };
        let is_asked_for = self.reads_on && read.as_ref().is_ok_and(|source| !source.unread_pages().is_empty());
        match read {
            _ if generation != scans.generation() => Err(Failure::Cancelled),
            read if !is_asked_for && !scan::is_wanted(read.as_ref()) => read.map(text).map_err(Failure::Input),
            Err(InputError::Picture) => scans.of_pictures(name, &self.files, self.reads_on).await.map(text),
            Err(_) => scans.of_pdf(name, &self.files[0], self.reads_on).await.map(text),
            // Its other pages are worth having.
            Ok(partly) => Ok(match scans.of_pdf(name, &self.files[0], self.reads_on).await {
                Ok(source) => text(source),
                Err(failure) => (Contents::Text(partly.into()), Some(failure)),
            }),
        }
    }
}
