//! The export panel.

use serde_bytes::ByteBuf;
use yew::prelude::*;

use crate::app::describe;
use crate::app::page::analysing::Work;
use crate::app::page::widgets::{group, text};
use crate::app::page::{App, browser};
use crate::app::protocol::{Failure, Indexed, Query};
use crate::export::{self, Format};
use crate::glossary::{Project, Status};

const FORMATS: [(Format, [&str; 2], [&str; 2]); 9] = [
    (Format::Handout, ["讲义", "Handout"], ["可直接打印的网页", "A page ready to print"]),
    (Format::Quiz, ["试卷", "Quiz sheet"], ["全部题目，附答案", "Every question, with a key"]),
    (Format::Xlsx, ["Excel", "Excel"], ["XLSX 表格", "An XLSX spreadsheet"]),
    (Format::Csv, ["CSV", "CSV"], ["Excel 可以正常打开", "Opens correctly in Excel"]),
    (Format::Anki, ["Anki", "Anki"], ["记忆卡片，用“导入文件”载入", "Flash cards, for Import File"]),
    (Format::Gift, ["Moodle GIFT", "Moodle GIFT"], ["选择题和填空题", "Multiple-choice and short-answer questions"]),
    (Format::Tbx, ["TBX-Basic", "TBX-Basic"], ["翻译软件用的术语库", "A termbase for translation tools"]),
    (Format::Markdown, ["Markdown", "Markdown"], ["便于放进笔记或课程网站", "For notes or a course site"]),
    (Format::Json, ["JSON", "JSON"], ["全部结果，带位置", "Everything found, with offsets"]),
];

impl App {
    /// Names the file after the glossary.
    pub(in crate::app::page) fn offer(&mut self, (ending, media_type): (&str, &str), bytes: &[u8]) {
        let name = self.work.as_ref().map(|work| export::title(&work.corpus, self.language)).unwrap_or_default();
        if let Err(error) = browser::download(&(name + ending), media_type, bytes) {
            self.fail("", &Failure::Storage(describe(&error)));
        }
    }

    fn export(&mut self, format: Format) {
        self.panels.exporting = Some(format);
        let query = Query::Export { format, language: self.language, accepted_only: self.panels.accepted_only };
        let written = self.engine.channel.call(&self.query(query));
        self.when(written, move |app, written: Result<Indexed<ByteBuf>, Failure>| {
            app.panels.exporting = None;
            match written {
                Ok(Indexed { value, trouble }) => {
                    app.offer(format.file_type(), &value);
                    let note = [
                        "取不到维基百科索引，导出文件中的相关术语只依据原文。",
                        "The Wikipedia index could not be had, so the file's related terms rest on your text alone.",
                    ];
                    trouble.iter().for_each(|_| app.tell(false, note.map(str::to_owned)));
                }
                Err(failure) => app.fail("", &failure),
            }
        });
    }
}

fn option(name: &str, note: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! { <button class="option" disabled={onclick.is_none()} {onclick}>{text("strong", "", name)}{text("span", "muted", note)}</button> }
}

pub fn view(app: &App, work: &Work) -> Html {
    let accepted_only = app.panels.accepted_only;
    let count = work.glossary.listed().filter(|entry| !accepted_only || entry.status == Status::Accepted).count();
    let ready = app.panels.exporting.is_none() && app.engine.is_current(Some(work)) && (count > 0 || !accepted_only);
    let formats = FORMATS.map(|(format, name, note)| {
        let note = if app.panels.exporting == Some(format) {
            ["正在查找相关术语…", "Looking up related terms…"]
        } else {
            note
        };
        option(app.say(name), app.say(note), ready.then(|| app.click(move |app| app.export(format))))
    });
    let save = |app: &mut App| {
        let json = app.work.as_ref().map(|work| work.project.to_json()).unwrap_or_default();
        app.offer((Project::EXTENSION, "application/octet-stream"), json.as_bytes());
    };
    let summary = app.fill(
        ["共 {} 条，含你的修改和每条定义的出处。", "Entries: {}, with your edits and each definition's source."],
        &[&count],
    );
    let scope = app.scope(accepted_only, |app, only| app.panels.accepted_only = only);
    let project = option(
        app.t("项目文件", "Project file"),
        app.t("原文、设置和修改，可再次打开", "Text, settings and edits, to open again"),
        Some(app.click(save)),
    );
    group("div", "stack", [scope, text("p", "muted", &summary)].into_iter().chain(formats).chain([project]).collect())
}
