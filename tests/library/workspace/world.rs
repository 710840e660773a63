//! A browser for the workspace to run in: a store and an engine whose replies a test delivers in any order.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{MODELS, SUPPLIER};
use shuyu::analysis::{Analysis, Goal, Session};
use shuyu::input::{Corpus, InputError, Source};
use shuyu::text::Key;
use shuyu::work::glossary::{Change, Entry, Status};
use shuyu::work::project::Project;
use shuyu::workspace::{
    Action, AnalysisId, Cached, ChosenFile, Contents, Edit, Effect, Failure, Part, Placement, Saved, Slot, Summary,
    Work, Workspace,
};

pub struct World {
    pub workspace: Workspace,
    pub store: BTreeMap<String, (Slot, Project)>,
    pub remembered: String,
    pub downloads: Vec<(String, Vec<u8>)>,
    pub store_works: bool,
    pub engine_loads: bool,
    pub reader_loads: bool,
    pub tools_load: bool,
    /// How often a text has been analysed, and the chapters that were read closely, by request.
    pub analyses: usize,
    pub readings: Vec<Vec<usize>>,
    cached: BTreeMap<String, Cached>,
    /// Effects of the store, which are carried out as they are delivered, and replies that the workers have sent.
    pending: Vec<Pending>,
    files: Vec<Option<Contents>>,
    session: Option<(AnalysisId, Session)>,
}

enum Pending {
    Store(Effect),
    Engine(Box<Action>),
    Tools(Box<Action>),
}

/// Makes each close reading disagree with its draft about everything.
fn contrary(mut analysis: Analysis) -> Analysis {
    for chapter in analysis.analysed.iter_mut().filter(|chapter| chapter.reading.is_some()) {
        for concept in chapter.concepts.iter_mut().map(Arc::make_mut) {
            concept.gloss = Some("reconsidered".to_owned());
            concept.offers.clear();
        }
        chapter.concepts.reverse();
    }
    analysis
}

fn failed(reply: Action, failure: Failure) -> Action {
    match reply {
        Action::FileRead { job, .. } => Action::FileRead { job, contents: Err(failure) },
        Action::Analysed(analysis_id, _) => Action::Analysed(analysis_id, Err(failure)),
        Action::ReadClosely(analysis_id, _) => Action::ReadClosely(analysis_id, Err(failure)),
        Action::Located(analysis_id, _) => Action::Located(analysis_id, Err(failure)),
        Action::Surveyed(analysis_id, _) => Action::Surveyed(analysis_id, Err(failure)),
        Action::Exported(number, _) => Action::Exported(number, Err(failure)),
        other => other,
    }
}

impl World {
    pub fn new() -> Self {
        Self {
            workspace: Workspace::new("tab".to_owned()),
            store: BTreeMap::new(),
            remembered: String::new(),
            downloads: Vec::new(),
            store_works: true,
            engine_loads: true,
            reader_loads: false,
            tools_load: true,
            analyses: 0,
            readings: Vec::new(),
            cached: BTreeMap::new(),
            pending: Vec::new(),
            files: Vec::new(),
            session: None,
        }
    }

    /// The next visit, begun and not yet answered.
    pub fn reloaded(self) -> Self {
        let mut world = Self {
            workspace: Workspace::new("next".to_owned()),
            store: self.store,
            cached: self.cached,
            ..Self::new()
        };
        world.act(Action::Start { last: Some(self.remembered) });
        world
    }

    pub fn work(&self) -> &Work {
        self.workspace.work.as_ref().expect("a text is open")
    }

    pub fn entry(&self, name: &str) -> Entry {
        Entry::clone(self.work().glossary.named(name).unwrap_or_else(|| panic!("no entry is named {name}")))
    }

    pub fn edit(&mut self, edit: Edit) {
        self.act(Action::Edit(self.work().text, edit));
    }

    pub fn change(&mut self, change: Change) {
        self.edit(Edit::Entries(change));
    }

    pub fn accept(&mut self, name: &str) {
        self.change(Change::Judge(vec![Key::of(name)], Status::Accepted));
    }

    /// `None` is a file that cannot be read.
    pub fn choose(&mut self, files: Vec<Option<Contents>>, placement: Placement) {
        self.files = files;
        let files = (0..self.files.len()).map(|handle| ChosenFile { handle, name: format!("file {handle}") });
        self.act(Action::Choose { files: files.collect(), placement });
    }

    pub fn choose_text(&mut self, name: &str, text: &str) {
        self.choose(vec![Some(Contents::Text(Source::plain(name, text).into()))], Placement::Open);
    }

    pub fn act(&mut self, action: Action) {
        for effect in self.workspace.act(action) {
            self.carry_out(effect);
        }
    }

    fn session(&mut self, analysis_id: AnalysisId) -> Result<&mut Session, Failure> {
        self.session
            .as_mut()
            .filter(|(held, _)| *held == analysis_id)
            .map(|(_, session)| session)
            .ok_or(Failure::Cancelled)
    }

    fn carry_out(&mut self, effect: Effect) {
        let reply = match effect {
            Effect::ReadFile { job, .. } if !self.engine_loads => {
                Action::FileRead { job, contents: Err(Failure::NotLoaded(Part::Engine)) }
            }
            Effect::ReadFile { job, file } => Action::FileRead {
                job,
                contents: self.files[file.handle].clone().ok_or(Failure::Input(InputError::Binary)),
            },
            Effect::Analyse { analysis_id, .. } if !self.engine_loads => {
                Action::Analysed(analysis_id, Err(Failure::NotLoaded(Part::Engine)))
            }
            Effect::Analyse { analysis_id, sources, inputs, readings } => {
                self.analyses += 1;
                let held =
                    self.session.take().filter(|(held, _)| held.text == analysis_id.text).map(|(_, session)| session);
                let fresh = |sources: Vec<_>| {
                    Session::new(Corpus::new(&sources).unwrap().into(), MODELS.clone(), inputs.clone())
                };
                self.session = sources.map(fresh).or(held).map(|session| (analysis_id, session));
                let mut first_chapter = None;
                let analyse = |session: &mut Session| {
                    session.set(inputs);
                    session.remember(&readings);
                    if let [first, _, ..] = session.undrafted()[..] {
                        session.draft(first);
                        first_chapter = session.analysis_of(first);
                    }
                    contrary(SUPPLIER.analyse(session, Goal::Draft).unwrap()).into()
                };
                let analysis = self.session(analysis_id).map(analyse);
                let shown = first_chapter.map(|first| Action::FirstChapter(analysis_id, first.into()));
                self.pending.extend(shown.map(|shown| Pending::Engine(Box::new(shown))));
                Action::Analysed(analysis_id, analysis)
            }
            Effect::ReadClosely(analysis_id, _) if !self.reader_loads => {
                Action::ReadClosely(analysis_id, Err(Failure::NotLoaded(Part::Reader)))
            }
            Effect::ReadClosely(analysis_id, chapters) => {
                self.readings.push(chapters.clone());
                let read = |session: &mut Session| {
                    for &chapter in &chapters {
                        SUPPLIER.prepare(session, Goal::Chapter(chapter)).unwrap();
                    }
                    let readings = chapters.iter().map(|&chapter| session.reading(chapter).unwrap().clone()).collect();
                    (contrary(session.analysis().unwrap()).into(), readings)
                };
                Action::ReadClosely(analysis_id, self.session(analysis_id).map(read))
            }
            Effect::Survey(analysis_id) => {
                let survey = |session: &mut Session| SUPPLIER.analyse(session, Goal::Survey).unwrap().survey.unwrap();
                Action::Surveyed(analysis_id, self.session(analysis_id).map(survey))
            }
            Effect::Locate(analysis_id, keys) => {
                Action::Located(analysis_id, self.session(analysis_id).map(|session| session.locate(&keys)))
            }
            Effect::Export(number, order) => {
                let written = (order.write(&vec![Vec::new(); order.listing.entries.len()]), false);
                let written = if self.tools_load { Ok(written) } else { Err(Failure::NotLoaded(Part::Tools)) };
                return self.pending.push(Pending::Tools(Box::new(Action::Exported(number, written))));
            }
            Effect::StopEngine => return self.end_engine(Failure::Cancelled),
            Effect::Download { name, bytes, .. } => return self.downloads.push((name, bytes)),
            Effect::Remember(id) => return self.remembered = id,
            Effect::Cache(id, cached) => return drop(self.cached.insert(id, cached)),
            Effect::AskToPersist => return,
            Effect::Load { .. } | Effect::Store { .. } | Effect::Delete(_) | Effect::Retire(_) | Effect::List => {
                return self.pending.push(Pending::Store(effect));
            }
        };
        self.pending.push(Pending::Engine(Box::new(reply)));
    }

    fn end_engine(&mut self, why: Failure) {
        self.session = None;
        for pending in &mut self.pending {
            if let Pending::Engine(reply) = pending {
                **reply = failed((**reply).clone(), why.clone());
            }
        }
    }

    pub fn crash(&mut self) {
        self.end_engine(Failure::Crashed("out of memory".to_owned()));
        self.act(Action::EngineLost);
    }

    pub fn crash_tools(&mut self) {
        for pending in &mut self.pending {
            if let Pending::Tools(reply) = pending {
                **reply = failed((**reply).clone(), Failure::Crashed("out of memory".to_owned()));
            }
        }
    }

    fn use_store(&mut self, effect: Effect) -> Action {
        match effect {
            Effect::Store { text, .. } if !self.store_works => {
                Action::Stored(text, Err(Failure::Storage("full".to_owned())))
            }
            Effect::Store { text, slot, .. }
                if self.store.get(&slot.id).map_or(0, |kept| kept.0.revision) != slot.revision =>
            {
                Action::Stored(text, Ok(None))
            }
            Effect::Store { text, slot, project } => {
                let slot = Slot { revision: slot.revision + 1, ..slot };
                self.store.insert(slot.id.clone(), (slot.clone(), Project::from_json(&project.to_json()).unwrap()));
                Action::Stored(text, Ok(Some(slot)))
            }
            Effect::Load { job, id } => {
                let cached = self.cached.get(&id).cloned();
                Action::Loaded {
                    job,
                    saved: Ok(self
                        .store
                        .get(&id)
                        .cloned()
                        .map(|(slot, project)| Saved { project, slot, cached }.into())),
                }
            }
            Effect::Retire(slot) => {
                self.store.retain(|_, (stored, _)| *stored != slot);
                Action::Deleted(slot.id, Ok(()))
            }
            Effect::Delete(id) => {
                self.store.remove(&id);
                Action::Deleted(id, Ok(()))
            }
            _ => {
                let summary = |(id, (slot, project)): (&String, &(Slot, Project))| Summary {
                    id: id.clone(),
                    title: project.title(),
                    edits: project.edits.0.len(),
                    version: slot.version,
                    bytes: Some(project.text_bytes()),
                    saved: Some(0.0),
                };
                Action::Listed(Ok(self.store.iter().map(summary).collect()))
            }
        }
    }

    /// Delivers one of the things under way. Says whether there was any.
    pub fn deliver(&mut self, which: usize) -> bool {
        if self.pending.is_empty() {
            return false;
        }
        let action = match self.pending.remove(which % self.pending.len()) {
            Pending::Store(effect) => self.use_store(effect),
            Pending::Engine(reply) | Pending::Tools(reply) => *reply,
        };
        self.act(action);
        true
    }

    pub fn settle(&mut self) -> &mut Self {
        assert!((0..500).any(|_| !self.deliver(0)), "the workspace never comes to rest");
        self
    }
}
