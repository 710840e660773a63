//! Progress and messages.

use yew::prelude::*;

use super::context::Page;
use super::widgets::{button, group, icon};
use super::{browser, scans};
use crate::analysis::Stage;
use crate::input::InputError;
use crate::messages::msg;
use crate::workspace::{Action, Busy, Edit, Failure, Notice, Workspace};

pub fn alert(error: bool, message: &str, buttons: Vec<Html>) -> Html {
    html! { <p class={classes!("notice", error.then_some("error"))} role="alert"><span>{message}</span>{for buttons}</p> }
}

fn retry(page: &Page) -> Html {
    button("", page.say(msg::RETRY), page.click(Action::Retry))
}

pub fn trouble(page: &Page, failure: &Failure) -> Html {
    alert(true, &page.failure("", failure), vec![retry(page)])
}

/// How much of the engine has come, in tenths of a megabyte.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Download(u32);

impl Download {
    pub fn of(bytes: f64) -> Self {
        Self((bytes / 1e5) as u32)
    }

    fn whole() -> Self {
        Self::of(browser::configured("shuyu-engine-bytes").parse::<u32>().map_or(0.0, f64::from))
    }

    fn megabytes(self) -> String {
        format!("{}.{}", self.0 / 10, self.0 % 10)
    }
}

fn progress(page: &Page, busy: Busy, download: Download) -> Html {
    let whole = Download::whole();
    let ([step, steps], label) = match busy {
        Busy::Reading(_) | Busy::Waiting if download.0 < whole.0 => {
            let words = msg::FETCHING_ENGINE;
            ([download.0, whole.0], page.fill(words, &[&download.megabytes(), &whole.megabytes()]))
        }
        Busy::Reading(name) => ([0, 5], page.fill(msg::READING, &[&name])),
        Busy::Waiting => ([1, 5], page.say(msg::GETTING_READY).to_owned()),
        Busy::Analysing(Stage::Words) => ([2, 5], page.say(msg::FINDING_WORDS).to_owned()),
        Busy::Analysing(Stage::Definitions) => ([3, 5], page.say(msg::FINDING_DEFINITIONS).to_owned()),
        Busy::Analysing(Stage::Terms) => ([4, 5], page.say(msg::RANKING_TERMS).to_owned()),
        Busy::Analysing(Stage::Chapters { done, of }) => {
            ([of + 3 * done, 5 * of].map(|steps| steps as u32), page.fill(msg::DRAFTING_CHAPTERS, &[&done, &of]))
        }
    };
    html! {
        <p class="notice" role="status">
            <progress max={steps.to_string()} value={step.to_string()} aria-label={page.say(msg::PROGRESS)} />
            <span>{label}</span>{button("", page.say(msg::CANCEL), page.click(Action::Cancel))}
        </p>
    }
}

/// A line for each cause, with the files that it has stopped.
pub fn failed_files<'a>(page: &Page, failed: impl Iterator<Item = (&'a String, &'a Failure)>) -> String {
    let mut by_cause: Vec<(&Failure, Vec<String>)> = Vec::new();
    for (name, failure) in failed {
        let is_alike = |other: &Failure| match (other, failure) {
            (Failure::Input(InputError::Damaged(_)), Failure::Input(InputError::Damaged(_))) => true,
            _ => other == failure,
        };
        match by_cause.iter_mut().find(|(other, _)| is_alike(other)) {
            Some((_, names)) => names.push(name.clone()),
            None => by_cause.push((failure, vec![name.clone()])),
        }
    }
    by_cause.iter().map(|(failure, names)| page.failure(&page.some_of(names), failure)).collect::<Vec<_>>().join("\n")
}

fn wording(page: &Page, notice: &Notice) -> String {
    let (message, values): (_, &[&dyn std::fmt::Display]) = match notice {
        Notice::Failed { subject, failure } | Notice::NotExported { name: subject, failure, .. } => {
            return page.failure(subject, failure);
        }
        Notice::Unread { files, .. } => {
            return failed_files(page, files.iter().map(|(file, failure)| (&file.name, failure)));
        }
        Notice::Undone(deed) => (msg::UNDONE, &[&page.deed(deed)]),
        Notice::Redone(deed) => (msg::REDONE, &[&page.deed(deed)]),
        Notice::Replaced(names) => (msg::FILES_REPLACED, &[&page.some_of(names)]),
        Notice::ExportedDraft => (msg::EXPORTED_DRAFT, &[]),
        Notice::FiguresLeftOut(count) => (msg::FIGURES_LEFT_OUT, &[count]),
        Notice::NothingPasted => (msg::NOTHING_PASTED, &[]),
        Notice::NothingToAsk => (msg::NOTHING_TO_ASK, &[]),
        Notice::CannotRenew => (msg::CANNOT_RENEW, &[]),
        Notice::ChoiceRepeated => (msg::CHOICE_REPEATED, &[]),
        Notice::QuestionsLeftOut(count) => (msg::QUESTIONS_LEFT_OUT, &[count]),
        Notice::QuestionsStale(count) => (msg::QUESTIONS_STALE, &[count]),
        Notice::CarriedOver { from, edits } => (msg::CARRIED_OVER, &[from, edits]),
        Notice::AlreadyThere(names) => (msg::ALREADY_THERE, &[&page.some_of(names)]),
        Notice::Overruled(terms) => (msg::EDITS_OVERRULED, &[&terms.join("、")]),
        Notice::SavedAsCopy => (msg::SAVED_AS_COPY, &[]),
        Notice::NotPersistent => (msg::NOT_PERSISTENT, &[]),
        Notice::ExportedWithoutIndex => (msg::EXPORTED_WITHOUT_INDEX, &[]),
        Notice::DownloadCutOff => (msg::DOWNLOAD_CUT_OFF, &[]),
    };
    page.fill(message, values)
}

fn dismiss(page: &Page, notice: &Notice) -> Html {
    icon("×", page.say(msg::DISMISS), Some(page.click(Action::Dismiss(notice.clone()))))
}

fn notice(page: &Page, notice: &Notice) -> Html {
    let error = matches!(
        notice,
        Notice::Failed { .. }
            | Notice::NothingPasted
            | Notice::Unread { .. }
            | Notice::NotExported { .. }
            | Notice::DownloadCutOff
    );
    let start_clean = matches!(notice, Notice::CarriedOver { .. })
        .then(|| button("", page.say(msg::START_CLEAN), page.click_to_edit(Edit::StartClean)));
    let again =
        notice.can_try_again().then(|| button("", page.say(msg::RETRY), page.click(Action::TryAgain(notice.clone()))));
    alert(error, &wording(page, notice), start_clean.into_iter().chain(again).chain([dismiss(page, notice)]).collect())
}

/// It stays for as long as the store lacks any project's work.
fn unsaved(page: &Page, (titles, why): (Vec<String>, &Failure)) -> Html {
    let message = page.fill(msg::IS_NOT_SAVED, &[&titles.join("、"), &page.failure("", why)]);
    alert(
        true,
        &message,
        vec![button("", page.say(msg::SAVE_AS_A_FILE), page.click(Action::ExportUnsaved)), retry(page)],
    )
}

/// It must be said before she has done any work, and again where she would export that.
pub fn inside_wechat(page: &Page) -> Option<Html> {
    let is_inside = browser::window().navigator().user_agent().is_ok_and(|agent| agent.contains("MicroMessenger"));
    is_inside.then(|| alert(true, page.say(msg::INSIDE_WECHAT), Vec::new()))
}

pub fn view(page: &Page, workspace: &Workspace, download: Download) -> Html {
    let standing = [
        inside_wechat(page).filter(|_| workspace.work.is_none()),
        workspace.busy().map(|busy| scans::progress(page).unwrap_or_else(|| progress(page, busy, download))),
        workspace.failed_intake().map(|failure| {
            let cancel = button("", page.say(msg::CANCEL), page.click(Action::Cancel));
            alert(true, &page.failure("", failure), vec![retry(page), cancel])
        }),
        workspace.stuck().filter(|_| workspace.failed_intake().is_none()).map(|failure| trouble(page, failure)),
        workspace.refused().map(|refused| unsaved(page, refused)),
    ];
    // These come in the middle of her work, so they lie over the top of the page, where they move and hide no row.
    let is_aside = |told: &&Notice| matches!(told, Notice::NotPersistent | Notice::Undone(_) | Notice::Redone(_));
    let (aside, others): (Vec<_>, Vec<_>) = workspace.notices.iter().partition(is_aside);
    let toast = aside.last().map(|told| {
        let role = if **told == Notice::NotPersistent { "note" } else { "status" };
        let words = wording(page, told);
        // It fades after a while, and the key starts that anew for each message.
        html! { <><p key={words.as_str()} class="notice toast" {role}><span>{&words}</span>{dismiss(page, told)}</p></> }
    });
    let told = others.into_iter().map(|told| notice(page, told));
    html! { <>{group("div", "notices", standing.into_iter().flatten().chain(told).collect())}{toast.unwrap_or_default()}</> }
}
