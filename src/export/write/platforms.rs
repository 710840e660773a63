//! Questions in the forms that 学习通 and 问卷星 import. Their words are fixed, and are Simplified Chinese.

use super::sheet::{Asked, Section, letter, sections};
use super::tables::Sheet;
use crate::messages::Locale;
use crate::work::quiz::{BLANK, Kind, Printed};

const TRUTHS: [&str; 2] = ["正确", "错误"];
const CHAOXING_COLUMNS: [(&str, f64); 11] = [
    ("目录", 16.0),
    ("题目类型", 10.0),
    ("大题题干", 60.0),
    ("小题题型", 10.0),
    ("小题题干", 10.0),
    ("正确答案", 10.0),
    ("答案解析", 40.0),
    ("难易度", 8.0),
    ("知识点", 16.0),
    ("标签", 8.0),
    ("选项数", 8.0),
];
const CHAOXING_OPTIONS: usize = 8;

/// A matching question is a choice among its section's terms, if there is room for them all, and else a blank.
fn options<'a>(asked: &Asked<'a>, paper: &'a Printed, room: usize) -> (Kind, Vec<&'a str>) {
    let all = |names: &'a [String]| names.iter().map(String::as_str).collect();
    match asked.item.kind {
        Kind::Choice => (Kind::Choice, all(&asked.item.question.choices)),
        Kind::Matching if (2..=room).contains(&paper.bank.len()) => (Kind::Choice, all(&paper.bank)),
        Kind::Matching => (Kind::Blank, Vec::new()),
        Kind::TrueOrFalse => (Kind::TrueOrFalse, TRUTHS.into()),
        kind => (kind, Vec::new()),
    }
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Choice | Kind::Matching => "单选题",
        Kind::Blank => "填空题",
        Kind::TrueOrFalse => "判断题",
        Kind::Explain | Kind::Short => "简答题",
    }
}

/// As a 简答题, a term alone would not say what is wanted. A stem that she wrote may lack its blank.
fn stem(asked: &Asked, kind: Kind) -> String {
    match kind {
        Kind::Explain => format!("名词解释：{}", asked.stem),
        Kind::Blank if !asked.stem.contains(BLANK) => format!("{}{BLANK}", asked.stem),
        _ => asked.stem.clone(),
    }
}

fn questions<'a>(sections: &'a [Section<'a>]) -> impl Iterator<Item = &'a Asked<'a>> {
    sections.iter().flat_map(|section| &section.questions)
}

/// `folder` is that of the question bank which they go into.
pub(super) fn chaoxing(folder: &str, paper: &Printed) -> Sheet {
    let row = |asked: &Asked| {
        let (item, question) = (asked.item, &asked.item.question);
        let (kind, options) = options(asked, paper, CHAOXING_OPTIONS);
        let (stem, mut options) = (stem(asked, kind), Vec::from_iter(options.into_iter().map(str::to_owned)));
        let key = match kind {
            Kind::TrueOrFalse => letter(usize::from(!item.is_true())),
            Kind::Choice | Kind::Matching => asked.key.clone(),
            Kind::Blank => {
                let right = [&question.answer].into_iter().chain(&question.also_right).map(String::as_str);
                options = match item.answers_by_blank() {
                    Some(answers) => answers.into_iter().map(str::to_owned).collect(),
                    None => vec![Vec::from_iter(right).join(";"); stem.matches(BLANK).count()],
                };
                String::new()
            }
            Kind::Explain | Kind::Short => {
                options = vec![item.answer().to_owned()];
                letter(0)
            }
        };
        let (folder, count) = (format!("/{}", folder.replace('/', " ")), options.len().to_string());
        let why = if kind.is_written_out() || item.verdict.is_some() { "" } else { &question.definition.text };
        let cells = [&folder, kind_name(kind), &stem, "", "", &key, why, "中", &question.answer, "", &count];
        cells.into_iter().map(str::to_owned).chain(options).collect()
    };
    let fixed = CHAOXING_COLUMNS.into_iter().map(|(name, width)| (name.to_owned(), width));
    Sheet {
        name: "课程题库".to_owned(),
        columns: fixed.chain((0..CHAOXING_OPTIONS).map(|at| (format!("选项{}", letter(at)), 18.0))).collect(),
        counted: CHAOXING_COLUMNS.len() as u16 - 1,
        rows: questions(&sections(paper, Locale::Simplified)).map(row).collect(),
    }
}

/// The form has no place for a key. The text's own square brackets would be read as tags, so they become wide ones.
pub(super) fn wenjuanxing(title: &str, paper: &Printed) -> String {
    let line =
        |text: &str| text.replace(char::is_control, " ").replace('[', "［").replace(']', "］").replace("{_}", "{ _ }");
    let mut lines = vec![line(title)];
    for asked in questions(&sections(paper, Locale::Simplified)) {
        let (kind, options) = options(asked, paper, usize::MAX);
        let stem = line(&stem(asked, kind)).replace(BLANK, if kind == Kind::Blank { "{_}" } else { BLANK });
        lines.extend([String::new(), format!("{}. {stem}[{}]", asked.number, kind_name(kind))]);
        lines.extend(options.into_iter().map(line));
    }
    lines.join("\n") + "\n"
}
