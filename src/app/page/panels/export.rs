//! The export panel.

use yew::prelude::*;

use crate::app::page::context::{Page, Shared, State, use_lasting_state, use_page};
use crate::app::page::controls::{choice, live_box, scope};
use crate::app::page::widgets::{group, text, toggle};
use crate::app::page::words::Pair;
use crate::export::{self, Arrangement, Choices, Format};
use crate::input::Corpus;
use crate::work::glossary::{Glossary, Listing};
use crate::work::project::Project;
use crate::workspace::{Action, Edit};

/// A format, its name and a note.
type Offer = (Format, Pair, Pair);

const FORMATS: [(Pair, &[Offer]); 3] = [
    (
        ["给学生", "For students"],
        &[
            (Format::Handout, ["讲义", "Handout"], ["可直接打印的网页", "A page ready to print"]),
            (Format::Docx, ["Word 讲义", "Word handout"], ["带样式，可再编辑", "With styles, to edit further"]),
            (
                Format::Practice,
                ["练习网页", "Practice page"],
                ["术语表、记忆卡和练习，一个文件，离线可用", "Glossary, cards and quiz in one file, for any phone"],
            ),
            (Format::Anki, ["Anki", "Anki"], ["记忆卡片，用“导入文件”载入", "Flash cards, for Import File"]),
        ],
    ),
    (
        ["试题", "Questions"],
        &[
            (Format::Quiz, ["试卷", "Quiz sheet"], ["可打印，附答案", "To print, with a key"]),
            (Format::QuizDocx, ["Word 试卷", "Word paper"], ["答案另起一页", "With the key on a new page"]),
            (Format::Gift, ["Moodle GIFT", "Moodle GIFT"], ["导入 Moodle 题库", "For Moodle's question bank"]),
            (
                Format::QuizText,
                ["试题文本", "Questions as text"],
                ["编号排列，可粘贴到教学平台", "Numbered, to paste into a teaching platform"],
            ),
            (
                Format::QuizXlsx,
                ["试题表格", "Questions as a table"],
                ["每题一行，可复制到平台的模板", "One a row, to copy into a platform's template"],
            ),
        ],
    ),
    (
        ["数据", "Data"],
        &[
            (Format::Xlsx, ["Excel", "Excel"], ["XLSX 表格", "An XLSX spreadsheet"]),
            (Format::Csv, ["CSV", "CSV"], ["Excel 可以正常打开", "Opens correctly in Excel"]),
            (Format::Tbx, ["TBX-Basic", "TBX-Basic"], ["翻译软件用的术语库", "A termbase for translation tools"]),
            (Format::Tbx2019, ["TBX 2019", "TBX 2019"], ["同上，新版格式", "The same, in the newer form"]),
            (Format::Markdown, ["Markdown", "Markdown"], ["便于放进笔记或课程网站", "For notes or a course site"]),
            (Format::Json, ["JSON", "JSON"], ["全部结果，带位置", "Everything found, with offsets"]),
        ],
    ),
];

fn option(name: &str, note: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
    html! { <button class="option" disabled={onclick.is_none()} {onclick}>{text("strong", "", name)}{text("span", "muted", note)}</button> }
}

fn details(page: &Page, wishes: &State<Choices>, project: &Project) -> Html {
    let choices = *wishes.get();
    let orders = page.say_all(&[["原文顺序", "As in the text"], ["按章节", "By section"], ["按拼音", "By pinyin"]]);
    let scripts = page.say_all(&[
        ["随原文", "As the text is"],
        ["简体（zh-CN）", "Simplified (zh-CN)"],
        ["繁体（zh-TW）", "Traditional (zh-TW)"],
    ]);
    let switch = |label: Pair, is_on: bool, flip: fn(&mut Choices)| {
        toggle("chip", page.say(label), None, is_on, wishes.click(flip))
    };
    let switches = vec![
        switch(["出处", "Sources"], !choices.hides_sources, |choices| choices.hides_sources ^= true),
        switch(["参见", "See also"], !choices.hides_related, |choices| choices.hides_related ^= true),
        switch(["B 卷", "Paper B"], choices.is_paper_b, |choices| choices.is_paper_b ^= true),
    ];
    let arrange = |choices: &mut Choices, at: usize| {
        choices.arrangement = [Arrangement::Text, Arrangement::Section, Arrangement::Pinyin][at]
    };
    let parts = vec![
        live_box(page.t("标题", "Title"), "title", 1, &project.name, page.on(|page, name| page.edit(Edit::Name(name)))),
        choice(page.t("讲义的顺序", "Order of the handout"), &orders, choices.arrangement as usize, wishes.on(arrange)),
        choice(
            page.t("字形", "Script"),
            &scripts,
            choices.traditional.map_or(0, |is| 1 + usize::from(is)),
            wishes.on(|choices, at: usize| choices.traditional = (at > 0).then_some(at == 2)),
        ),
        group("div", "row", switches),
    ];
    html! { <details><summary>{page.t("标题和版式", "Title and layout")}</summary>{group("div", "stack", parts)}</details> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub glossary: Shared<Glossary>,
    pub project: Shared<Project>,
    pub under_way: Vec<Format>,
    /// Whether the chains, which JSON holds, are known yet.
    pub has_chains: bool,
}

#[function_component]
pub fn Exports(Props { corpus, glossary, project, under_way, has_chains }: &Props) -> Html {
    let (page, wishes) = (use_page(), use_lasting_state::<Choices>());
    let choices = Choices { language: page.language, ..*wishes.get() };
    let counts =
        use_memo((glossary.clone(), project.paper.items.len(), choices.accepted_only), |&(_, _, accepted_only)| {
            export::Counts::new(&Listing::new(corpus, glossary, accepted_only), &project.paper)
        });
    let format = |&(format, name, note): &Offer| {
        let (count, is_busy) = (counts.of(format), under_way.contains(&format));
        let is_early = format == Format::Json && !has_chains;
        let note = match (is_busy, is_early) {
            (true, _) => ["正在查找相关术语…", "Looking up related terms…"],
            (_, true) => ["正在消解指代…", "Resolving pronouns…"],
            _ => note,
        };
        let holds = page
            .fill(if format.is_questions() { ["{} 题", "Questions: {}"] } else { ["{} 条", "Entries: {}"] }, &[&count]);
        let is_offered = !is_busy && !is_early && (count > 0 || format == Format::Json);
        option(
            page.say(name),
            &format!("{holds} · {}", page.say(note)),
            is_offered.then(|| page.click(Action::Export(Choices { format, ..choices }))),
        )
    };
    let mut parts = vec![
        scope(page.language, choices.accepted_only, wishes.on(|wishes, only| wishes.accepted_only = only)),
        details(&page, &wishes, project),
    ];
    for (heading, formats) in FORMATS {
        parts.push(text("h3", "", page.say(heading)));
        parts.extend(formats.iter().map(format));
    }
    let save = page.click(Action::ExportProject { language: page.language });
    parts.push(option(
        page.t("项目文件", "Project file"),
        page.t("原文、设置和修改，可再次打开", "Text, settings and edits, to open again"),
        Some(save),
    ));
    group("div", "stack", parts)
}
