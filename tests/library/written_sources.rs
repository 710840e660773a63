//! LaTeX, MyST, notebooks, transcripts, notes without stops and exam papers.

use proptest::prelude::*;
use shuyu::input::{self, Source, Warning};
use shuyu::text::outline;

use crate::{cases, run};

fn read(name: &str, text: &str) -> Source {
    input::read(name, text.as_bytes()).unwrap()
}

fn lines(source: &Source) -> Vec<&str> {
    source.text.lines().filter(|line| !line.is_empty()).collect()
}

/// The blocks of a plain text that are analysed.
fn analysed(text: &str) -> Vec<&str> {
    outline(text, &Default::default()).iter().map(|block| block.span.of(text)).collect()
}

#[test]
fn latex_gives_what_it_prints() {
    let source = read(
        "讲义.txt",
        r"\documentclass{ctexbook}
\newcommand{\R}{\mathbb{R}} \newcommand{\key}[2][]{\textbf{#2}#1}
\begin{document}
\chapter{窑炉}\label{ch:1}
\key[（kiln）]{窑}是烧制
坯体的设备\upcite{a}，见图~\ref{fig:1}。% 待改
温度升高 5\%，记作 $t\in\R$\footnote{单位是度。}。
\begin{figure}[ht]\includegraphics[width=3cm]{a.png}\caption{窑的剖面}\end{figure}
\begin{definition}[匣钵]{\bfseries 匣钵}是耐火容器。\end{definition}
\begin{description}\item[素烧] 第一次烧制。\end{description}
\begin{table}[ht]{\begin{tabular}{|l|l|}\hline 开片 & 釉面的裂纹 \\ \hline\end{tabular}}\end{table}
\begin{align}a&=b\label{eq:1}\end{align}
\input{附录}
\end{document} 草稿",
    );
    let wanted = [
        "窑炉",
        "窑（kiln）是烧制坯体的设备，见图。温度升高5%，记作$t\\in{\\mathbb{R}}$。",
        "单位是度。",
        "窑的剖面",
        "匣钵",
        "匣钵是耐火容器。",
        "• 素烧：第一次烧制。",
        "开片\t釉面的裂纹",
        "$\\begin{aligned}a&=b\\end{aligned}$",
    ];
    assert_eq!(lines(&source), wanted);
    let stressed: Vec<&str> = source.layout.emphasis.iter().map(|span| span.of(&source.text)).collect();
    assert_eq!(stressed, ["窑", "匣钵", "匣钵", "素烧"]);
    assert_eq!(
        (&*source.contents[0].title, &source.warnings),
        ("窑炉", &vec![Warning::Lacking(vec!["附录".to_owned()])])
    );
}

#[test]
fn a_macro_that_multiplies_itself_is_cut_short() {
    let source = read("a.tex", &format!("\\def\\a{{{}}}\\a 窑是烧制坯体的设备。", "\\a".repeat(40)));
    assert_eq!(source.text, "窑是烧制坯体的设备。");
}

#[test]
fn myst_gives_its_boxes_and_the_words_of_its_roles() {
    let markdown = "(kiln)=\n````{prf:definition} 匣钵\n:label: box\n\n{term}`匣钵`是耐火容器（{numref}`fig-1`），如 :numref:`fig_2`所示\
                    {cite:p}`a`。\n```python\n{math}`x`\n```\n````\n\n```{math}\n:label: e\nx^2\n```\n::: tip 提示\n<del>别</del>烧到 3~5 或 8~9 度。\n:::\n";
    assert_eq!(
        lines(&read("a.md", markdown)),
        ["匣钵", "匣钵是耐火容器，如图所示。", "{math}`x`", "$x^2$", "提示", "烧到 3~5 或 8~9 度。"]
    );
}

#[test]
fn a_transcript_loses_its_times_and_speakers_however_they_are_set() {
    let said = ["今天讲窑炉。", "素烧是指坯体第一次", "入窑烧制的工序。", "下课。"];
    let forms: [fn(usize, &str) -> String; 7] = [
        |at, words| format!("[00:0{at}.50]{words}\n"),
        |at, words| format!("0:0{at}\n{words}\n"),
        |at, words| format!("说话人 1 00:0{at}\n{words}\n\n"),
        |at, words| format!("主讲(10:15:0{at}): {words}\n"),
        |at, words| format!("00:0{at} - 00:0{} {words}\r\n", at + 1),
        |at, words| format!("00:00:0{at},000 --> 00:00:0{at},900\r{words}\r\r"),
        |_, words| format!("老师：{words}\n"),
    ];
    for form in forms {
        let text: String = said.iter().enumerate().map(|(at, words)| form(at, words)).collect();
        let wanted = ["今天讲窑炉。", "素烧是指坯体第一次入窑烧制的工序。", "下课。"];
        assert_eq!([lines(&read("a.txt", &text)), lines(&Source::pasted(&text))], [wanted; 2], "{text}");
    }
}

#[test]
fn a_timetable_and_notes_with_repeated_labels_are_no_transcripts() {
    for text in
        ["08:00 装窑\n09:30 点火\n17:00 停火\n", "定义：第一次烧制\n特点：温度低\n定义：第二次烧制\n特点：温度高\n"]
    {
        assert_eq!(read("a.txt", text).text, text);
    }
}

#[test]
fn paragraphs_with_no_final_stop_stay_apart_and_wrapped_lines_are_joined() {
    let notes = [
        "坯体第一次入窑烧制的工序叫做素烧，它的温度通常比第二次烧制低得多",
        "匣钵是指烧窑时盛放坯件的耐火容器，多用黏土制成",
        "釉色在烧成的过程中发生了意外的变化，这种现象叫做窑变，古人很看重它的效果",
        "釉面因收缩不匀而出现细密的裂纹，称为开片",
    ];
    for between in ["\n", "\n\n"] {
        assert_eq!(analysed(&notes.join(between)), notes);
        let characters: Vec<char> = (notes.join("。") + "。").chars().collect();
        let wrapped: Vec<String> = characters.chunks(24).map(String::from_iter).collect();
        assert_eq!(analysed(&wrapped.join(between)).len(), 1);
    }
}

#[test]
fn only_what_a_paper_says_is_true_is_analysed() {
    let paper = "一、单项选择题（每题2分）\n1.下列属于耐火容器的是\nA.匣钵是指釉面的裂纹 B.开片\n答案：A\n二、填空题\n1.素烧是指____的工序。\n\
                 三、判断题\n1.窑变是指釉面的裂纹。\n答案：错\n2.开片是指釉色的变化。（ ）\n3.缩釉是指釉层卷缩的现象。（对）\n\
                 四、名词解释\n1.匣钵（5分）\n【答案】烧窑时盛放坯件的耐火容器。\n第二章 釉\n1.釉是指覆盖在坯体表面的玻璃质薄层。";
    let taught: Vec<&str> = analysed(paper).into_iter().filter(|block| !block.contains('、')).collect();
    let wanted = [
        "3.缩釉是指釉层卷缩的现象。",
        "1.匣钵",
        "烧窑时盛放坯件的耐火容器。",
        "第二章 釉",
        "1.釉是指覆盖在坯体表面的玻璃质薄层。",
    ];
    assert_eq!(taught, wanted);
    assert!(run(paper).read().meaning("匣钵").contains("盛放坯件"));
}

#[test]
fn a_lettered_list_a_call_and_a_symbol_are_no_questions() {
    let notes = "1.窑分为两种：\nA.龙窑是指依山而建的长窑。\nB.馒头窑是指圆顶的窑。\n2.函数 fire() 用来点火。\n3.温度记作自变量（x）";
    assert_eq!(analysed(notes), notes.lines().collect::<Vec<_>>());
}

#[test]
fn a_comma_between_the_places_of_atoms_parts_no_known_term() {
    let list = shuyu::analysis::Settings::word_list("N,N-二甲基甲酰胺,2,4,6-三硝基甲苯，顺-1,4-聚丁二烯,CPU,GPU");
    assert_eq!(list, ["N,N-二甲基甲酰胺", "2,4,6-三硝基甲苯", "顺-1,4-聚丁二烯", "CPU", "GPU"]);
}

const PIECES: [&str; 40] = [
    "\\",
    "{",
    "}",
    "[",
    "]",
    "$",
    "%",
    "&",
    "\\\\",
    "\n",
    "\n\n",
    " ",
    "窑",
    "é",
    "。",
    "\\begin{tabular}",
    "\\end{tabular}",
    "\\begin{a}",
    "\\item",
    "\\def\\a#1{#1#",
    "\\a",
    "\\verb",
    "\\bf",
    "\\footnote",
    "\\'",
    "```{note}",
    ":::",
    "{math}",
    "`",
    ":ref:",
    "00:01",
    "老师：",
    "-->",
    "<",
    "一、判断题",
    "1.",
    "A.",
    "（",
    "×）",
    "答案：",
];

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_source_gives_a_layout_that_lies_on_its_text(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..30),
        name in prop::sample::select(&["a.tex", "a.md", "a.txt"][..]),
    ) {
        let Ok(source) = input::read(name, pieces.concat().as_bytes()) else { return Ok(()) };
        prop_assert!(source.is_sound());
        let blocks = outline(&source.text, &source.layout);
        prop_assert!(blocks.iter().all(|block| source.text.get(block.span.range()).is_some()));
    }
}
