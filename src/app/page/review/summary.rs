//! How the work stands: its counts, whether it is saved, and how far the close reading has come.

use yew::prelude::*;

use crate::analysis::Settings;
use crate::app::page::context::Page;
use crate::app::page::widgets::{button, icon, percent, slots, text};
use crate::app::page::words;
use crate::input::Warning;
use crate::work::glossary::{Glossary, Status};
use crate::workspace::{Action, Edit, Reading, SaveState, Work, Workspace};

#[derive(Clone, PartialEq)]
pub struct Summary {
    /// The files' names, unless the user is waiting for another glossary.
    done: Option<String>,
    saved: Option<SaveState>,
    /// Whether there is anything to undo, and to redo.
    pub history: [bool; 2],
    reading: Reading,
    is_bilingual: bool,
    lacks_tagger: bool,
    /// What could not be read, by file.
    warnings: Vec<(String, Warning)>,
    /// How many concepts the analysis would list, and how many it has.
    pub sizes: [usize; 2],
}

pub fn history_buttons(page: &Page, [can_undo, can_redo]: [bool; 2]) -> Html {
    let undo = icon("↶", page.t("撤销", "Undo"), can_undo.then(|| page.click(Action::Undo)));
    html! { <>{undo}{icon("↷", page.t("重做", "Redo"), can_redo.then(|| page.click(Action::Redo)))}</> }
}

impl Summary {
    pub fn of(workspace: &Workspace, work: &Work) -> Self {
        Self {
            done: workspace.busy().is_none().then(|| work.corpus.names().collect::<Vec<_>>().join(", ")),
            saved: workspace.save_state(),
            history: [work.can_undo(), work.can_redo()],
            reading: work.reading.clone(),
            is_bilingual: work.analysis.is_bilingual,
            lacks_tagger: work.analysis.lacks_tagger,
            warnings: (work.project.sources.iter())
                .flat_map(|source| source.warnings.iter().map(|warning| (source.name.clone(), warning.clone())))
                .collect(),
            sizes: [work.analysis.listed, work.analysis.concepts.len()],
        }
    }

    /// Always one line high, so that no row moves when it changes.
    fn reading(&self, page: &Page) -> Html {
        let (words, action) = match &self.reading {
            Reading::Due => (page.t("草稿", "Draft").to_owned(), None),
            Reading::Fetching(share) => (
                page.fill(["草稿 · 正在下载精读模型 {}", "Draft · fetching the close reader {}"], &[&percent(*share)]),
                None,
            ),
            Reading::Reading(share) => {
                (page.fill(["草稿 · 正在精读 {}", "Draft · reading closely {}"], &[&percent(*share)]), None)
            }
            Reading::Ready(_) => {
                let words = page.t("精读完成，你核对过的条目不会改动", "A better glossary is ready");
                (words.to_owned(), Some((page.t("显示", "Show it"), Action::ShowReading)))
            }
            Reading::Shown => (page.t("已精读", "Read closely").to_owned(), None),
            Reading::Failed(_) => {
                let words = page.t("这是草稿：取不到精读模型", "A draft: the close reader could not be had");
                (words.to_owned(), Some((page.t("再试一次", "Try again"), Action::Retry)))
            }
        };
        let title = if let Reading::Failed(failure) = &self.reading { Some(page.failure("", failure)) } else { None };
        let action = action.map(|(label, action)| button("link", label, page.click(action)));
        html! { <p id="reading" class="row muted" {title}><span>{words}</span>{action.unwrap_or_default()}</p> }
    }

    pub fn view(&self, page: &Page, glossary: &Glossary, settings: &Settings) -> Html {
        let defined = glossary.listed().filter(|entry| entry.definition.is_some()).count();
        let accepted = glossary.listed().filter(|entry| entry.status == Status::Accepted).count();
        let counts = page.fill(
            ["术语 {}，有定义 {}，已确认 {}", "{} terms, {} defined, {} accepted"],
            &[&glossary.listed().count(), &defined, &accepted],
        );
        let saved = match self.saved {
            Some(SaveState::Saved) => ["已保存", "Saved"],
            Some(SaveState::Saving) => ["保存中…", "Saving…"],
            _ => ["未能保存", "Not saved"],
        };
        let pairing = (self.is_bilingual || settings.is_translated).then(|| {
            let toggled = Edit::Settings(Settings { is_translated: !settings.is_translated, ..settings.clone() });
            let (words, action) = match settings.is_translated {
                true => (["英文取自译文。按 A 确认一对。", "The English comes from the translation. A confirms a pair."], ["不再配对", "Stop pairing"]),
                false => (["这是同一文本的中英两版吗？", "Is this one text in two languages?"], ["配对术语", "Pair the terms"]),
            };
            html! { <p class="muted aside">{page.say(words)}{" "}{button("link", page.say(action), page.click_to_edit(toggled))}</p> }
        });
        let untagged = self.lacks_tagger.then(|| {
            let words = page.t("取不到英文模型或词典，英文的结果会差一些。", "The English models could not be had, so the English is poorer.");
            html! { <p class="muted aside">{words}{button("link", page.t("再试一次", "Try again"), page.click(Action::Retry))}</p> }
        });
        let warning = |(file, warning): &(String, Warning)| {
            text("p", "aside warning", &format!("{file}: {}", words::warning(warning, page.language)))
        };
        let stage = if self.reading == Reading::Shown { "read" } else { "draft" };
        html! {
            <>
                <div class="row summary">
                    <span data-testid={self.done.as_ref().map(|_| "done")} data-source={self.done.clone()} data-stage={stage}>{counts}</span>
                    <span class="muted" id="saved">{page.say(saved)}</span>
                    {history_buttons(page, self.history)}
                </div>
                {self.reading(page)}
                {self.warnings.iter().map(warning).collect::<Html>()}
                {slots([pairing, untagged])}
            </>
        }
    }
}
