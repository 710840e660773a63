//! Progress and messages.

use yew::prelude::*;

use super::browser;
use super::context::Page;
use super::widgets::{button, group, icon};
use crate::workspace::{Action, Busy, Edit, Failure, Notice, Workspace};

const STAGES: [[&str; 2]; 4] = [
    ["正在分词…", "Finding words…"],
    ["正在寻找定义…", "Finding definitions…"],
    ["正在消解指代…", "Resolving pronouns…"],
    ["正在给术语排序…", "Ranking terms…"],
];

fn alert(error: bool, message: &str, buttons: Vec<Html>) -> Html {
    html! { <p class={classes!("notice", error.then_some("error"))} role="alert"><span>{message}</span>{for buttons}</p> }
}

fn retry(page: &Page) -> Html {
    button("", page.t("重试", "Retry"), page.click(Action::Retry))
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
            let words = ["正在下载分析引擎：{} / {} MB", "Fetching the engine: {} of {} MB"];
            ([download.0, whole.0], page.fill(words, &[&download.megabytes(), &whole.megabytes()]))
        }
        Busy::Reading(name) => ([0, 6], page.fill(["正在读取 {}…", "Reading {}…"], &[&name])),
        Busy::Waiting => ([1, 6], page.t("正在准备…", "Getting ready…").to_owned()),
        Busy::Analysing(stage) => ([2 + stage as u32, 6], page.say(STAGES[stage as usize]).to_owned()),
    };
    html! {
        <p class="notice" role="status">
            <progress max={steps.to_string()} value={step.to_string()} aria-label={page.t("进度", "Progress")} />
            <span>{label}</span>{button("", page.t("取消", "Cancel"), page.click(Action::Cancel))}
        </p>
    }
}

fn wording(page: &Page, notice: &Notice) -> String {
    let (pair, values): (_, &[&dyn std::fmt::Display]) = match notice {
        Notice::Failed { subject, failure } => return page.failure(subject, failure),
        Notice::NothingPasted => (["请先粘贴一段文本，或选择文件。", "Paste some text first, or choose a file."], &[]),
        Notice::NothingToAsk => {
            (["还没有适合出题的定义。", "No entry has a definition that makes a fair question yet."], &[])
        }
        Notice::NoSuchEntry(name) => (["术语表里没有“{}”。", "The glossary has no “{}”."], &[name]),
        Notice::CarriedOver { from, edits } => (
            [
                "已沿用“{}”的设置和修改（{} 条术语）。",
                "The settings and edits of “{}” were carried over (terms edited: {}).",
            ],
            &[from, edits],
        ),
        Notice::AlreadyThere(name) => (
            ["{} 的文字已在项目中，不再重复计算。", "The text of {} is in the project already, and counts once."],
            &[name],
        ),
        Notice::Overruled(terms) => (
            [
                "两个项目对这些术语的修改不同，已采用后一个的：{}。",
                "The projects had edited these terms differently, and the later one's edit is used: {}.",
            ],
            &[&terms.join("、")],
        ),
        Notice::SavedAsCopy => (
            [
                "这个项目已在另一个标签页中改动。为了两边都不丢失，本页的工作已另存为一份副本。",
                "Another tab has changed this project. So that neither is lost, this tab's work is saved as a copy.",
            ],
            &[],
        ),
        Notice::NotPersistent => (
            [
                "浏览器不保证长期保留这里的工作（Safari 七天不用就会清除）。请在“导出”里保存一份项目文件。",
                "The browser will not promise to keep your work (Safari clears it after seven days away). Save a project file from Export.",
            ],
            &[],
        ),
        Notice::ExportedWithoutIndex => (
            [
                "取不到维基百科索引，导出文件中的相关术语只依据原文。",
                "The Wikipedia index could not be had, so the file's related terms rest on your text alone.",
            ],
            &[],
        ),
        Notice::DownloadCutOff => (
            [
                "下载中断了。已下载的部分都在，再按一次即可继续。",
                "The download was cut off. What arrived is kept: press the button again to resume.",
            ],
            &[],
        ),
    };
    page.fill(pair, values)
}

fn dismiss(page: &Page, notice: &Notice) -> Html {
    icon("×", page.t("关闭", "Dismiss"), Some(page.click(Action::Dismiss(notice.clone()))))
}

fn notice(page: &Page, notice: &Notice) -> Html {
    let error = matches!(
        notice,
        Notice::Failed { .. } | Notice::NothingPasted | Notice::NoSuchEntry(_) | Notice::DownloadCutOff
    );
    let start_clean = matches!(notice, Notice::CarriedOver { .. })
        .then(|| button("", page.t("从头开始", "Start clean"), page.click_to_edit(Edit::StartClean)));
    alert(error, &wording(page, notice), start_clean.into_iter().chain([dismiss(page, notice)]).collect())
}

/// It stays for as long as the store lacks any project's work.
fn unsaved(page: &Page, (titles, why): (Vec<String>, &Failure)) -> Html {
    let message =
        page.fill(["“{}”尚未保存。{}", "“{}” is not saved. {}"], &[&titles.join("、"), &page.failure("", why)]);
    alert(
        true,
        &message,
        vec![button("", page.t("存为文件", "Save as a file"), page.click(Action::ExportUnsaved)), retry(page)],
    )
}

pub fn view(page: &Page, workspace: &Workspace, download: Download) -> Html {
    let standing = [
        workspace.busy().map(|busy| progress(page, busy, download)),
        workspace.stuck().map(|failure| trouble(page, failure)),
        workspace.refused().map(|refused| unsaved(page, refused)),
    ];
    // This one comes in the middle of the first edit, so it lies over a corner and moves nothing.
    let (aside, others): (Vec<_>, Vec<_>) = workspace.notices.iter().partition(|told| **told == Notice::NotPersistent);
    let toast = aside.first().map(|told| {
        html! { <p class="notice toast" role="note"><span>{wording(page, told)}</span>{dismiss(page, told)}</p> }
    });
    let told = others.into_iter().map(|told| notice(page, told));
    html! { <>{group("div", "notices", standing.into_iter().flatten().chain(told).collect())}{toast.unwrap_or_default()}</> }
}
