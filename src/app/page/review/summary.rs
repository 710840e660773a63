//! How the work stands: its counts, whether it is saved, and how far the close reading has come.

use yew::prelude::*;

use crate::analysis::Settings;
use crate::app::page::context::Page;
use crate::app::page::panels::Panel;
use crate::app::page::widgets::{button, group, percent, slots};
use crate::app::page::{Signal, scans, undo};
use crate::input::Warning;
use crate::messages::msg;
use crate::work::glossary::{Glossary, Status};
use crate::workspace::{Action, Edit, Reading, SaveState, Side, Work, Workspace};

#[derive(Clone, PartialEq)]
pub struct Summary {
    /// The files' names, unless the user is waiting for another glossary.
    done: Option<String>,
    saved: Option<SaveState>,
    pub steps: undo::Steps,
    reading: Reading,
    /// By chapter, whether it has been read closely, and the places of those that the reading is at.
    is_read: Vec<bool>,
    being_read: Vec<usize>,
    is_bilingual: bool,
    lacks_english: bool,
    /// What could not be read, by file.
    warnings: Vec<(String, Warning)>,
    /// How many concepts the analysis would list, and how many it has.
    pub sizes: [usize; 2],
}

impl Summary {
    /// Whether the reader's model may be on its way, so that the line should be left to it.
    pub fn awaits_reader(&self) -> bool {
        !self.is_read.contains(&true) && !matches!(self.reading, Reading::Reading(_) | Reading::Failed(_))
    }

    pub fn of(workspace: &Workspace, work: &Work) -> Self {
        Self {
            done: (workspace.busy().is_none() && !work.is_locating())
                .then(|| work.corpus.names().collect::<Vec<_>>().join(", ")),
            saved: workspace.save_state(),
            steps: work.next_steps(Side::Glossary),
            reading: work.reading.clone(),
            is_read: work.analysis.analysed.iter().map(|chapter| chapter.reading.is_some()).collect(),
            being_read: work.being_read.clone(),
            is_bilingual: work.analysis.is_bilingual,
            lacks_english: work.analysis.lacks_english,
            warnings: (work.project.sources.iter())
                .flat_map(|source| source.warnings.iter().map(|warning| (source.name.clone(), warning.clone())))
                .collect(),
            sizes: [work.joined.listed, work.joined.concepts.len()],
        }
    }

    pub fn chapters_read(&self) -> usize {
        self.is_read.iter().filter(|&&is_read| is_read).count()
    }

    /// How far the close reading of one chapter has come. Empty once it is done.
    pub fn of_chapter(&self, page: &Page, chapter: usize) -> String {
        match self.reading {
            _ if self.is_read[chapter] => String::new(),
            Reading::Reading(share) if self.being_read == [chapter] => {
                page.fill(msg::CHAPTER_IS_BEING_READ, &[&percent(share)])
            }
            Reading::Reading(_) if self.being_read.contains(&chapter) => {
                page.say(msg::CHAPTER_IS_AMONG_THOSE_READ).to_owned()
            }
            _ => page.say(msg::CHAPTER_IS_DRAFT).to_owned(),
        }
    }

    /// Always one line high, so that no row moves when it changes.
    fn reading(&self, page: &Page, sort_again: Option<Html>) -> Html {
        let (read, chapters) = (self.chapters_read(), self.is_read.len());
        let of_book = page.fill(msg::READING_CHAPTERS, &[&read, &chapters]);
        let (words, action) = match &self.reading {
            Reading::Due | Reading::Fetching(_) if read > 0 => (of_book, None),
            Reading::Reading(_) if chapters > 1 => (of_book, None),
            Reading::Due => (page.say(msg::DRAFT).to_owned(), None),
            Reading::Fetching(share) => (page.fill(msg::FETCHING_READER, &[&percent(*share)]), None),
            Reading::Reading(share) => (page.fill(msg::DRAFT_READING_CLOSELY, &[&percent(*share)]), None),
            Reading::Shown => (page.say(msg::READ_CLOSELY).to_owned(), None),
            Reading::Failed(_) => {
                let words = page.say(msg::READER_FAILED);
                (words.to_owned(), Some((page.say(msg::TRY_AGAIN), Action::Retry)))
            }
        };
        let title = if let Reading::Failed(failure) = &self.reading { Some(page.failure("", failure)) } else { None };
        let action = action.map(|(label, action)| button("link", label, page.click(action)));
        html! { <p id="reading" class="row muted" {title}><span>{words}</span>{action.or(sort_again).unwrap_or_default()}</p> }
    }

    pub fn view(&self, page: &Page, glossary: &Glossary, settings: &Settings, sort_again: Option<Html>) -> Html {
        let defined = glossary.in_scope().filter(|entry| entry.definition.is_some()).count();
        let accepted = glossary.in_scope().filter(|entry| entry.status == Status::Accepted).count();
        let counts = page.fill(msg::TERMS_DEFINED_ACCEPTED, &[&glossary.in_scope().count(), &defined, &accepted]);
        let saved = match self.saved {
            Some(SaveState::Saved) => msg::SAVED,
            Some(SaveState::Saving) => msg::SAVING,
            _ => msg::NOT_SAVED,
        };
        let pairing = (self.is_bilingual || settings.is_translated).then(|| {
            let toggled = Edit::Settings(Settings { is_translated: !settings.is_translated, ..settings.clone() });
            let (words, action) = match settings.is_translated {
                true => (msg::PAIRING_NOTE, msg::STOP_PAIRING),
                false => (msg::OFFER_TO_PAIR, msg::PAIR_THE_TERMS),
            };
            let show_check = page.send.reform(|_| Signal::Show(Some(Panel::Check)));
            let check = settings.is_translated.then(|| button("link", page.say(msg::CHECK_THE_TRANSLATION), show_check));
            html! { <p class="muted aside">{page.say(words)}{" "}{slots([check])}{" "}{button("link", page.say(action), page.click_to_edit(toggled))}</p> }
        });
        let untagged = self.lacks_english.then(|| {
            let words = page.say(msg::ENGLISH_MODELS_MISSING);
            html! { <p class="muted aside">{words}{button("link", page.say(msg::TRY_AGAIN), page.click(Action::Retry))}</p> }
        });
        let warning = |(file, warning): &(String, Warning)| {
            let read_on = matches!(warning, Warning::Scanned(_)).then(|| scans::read_on(page, file));
            let class = if matches!(warning, Warning::Recognised(_)) { "aside muted" } else { "aside warning" };
            html! { <p {class}>{format!("{file}: {} ", warning.say(page.locale))}{slots([read_on])}</p> }
        };
        let stage = if self.reading == Reading::Shown { "read" } else { "draft" };
        html! {
            <>
                <div class="row summary">
                    <span data-testid={self.done.as_ref().map(|_| "done")} data-source={self.done.clone()} data-stage={stage}>{counts}</span>
                    <span class="muted" id="saved">{page.say(saved)}</span>
                    {undo::buttons(page, Side::Glossary, &self.steps)}
                </div>
                {self.reading(page, sort_again)}
                {group("div", "warnings", self.warnings.iter().map(warning).collect())}
                {slots([pairing, untagged])}
            </>
        }
    }
}
