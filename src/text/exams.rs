//! Exam papers and exercises. A question's stem, its choices and a statement that may be false teach nothing, so they
//! are not analysed. A statement that is keyed true is, and so is the answer under a term.

use super::label::label;
use super::lines::Line;
use super::script::is_han;
use crate::text::span::Span;

/// In bytes: a section's title with its instructions, and prose that shows that the questions have ended.
const LONGEST_TITLE: usize = 240;
const SHORTEST_PROSE: usize = 120;
const ANSWER_LABELS: [&str; 9] =
    ["参考答案", "參考答案", "正确答案", "正確答案", "标准答案", "答案", "Answer", "答", "解答"];
const TRUE: [&str; 9] = ["√", "✓", "✔", "对", "對", "正确", "正確", "T", "True"];
const FALSE: [&str; 12] = ["×", "✗", "✘", "╳", "X", "x", "错", "錯", "错误", "錯誤", "F", "False"];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// Choices and blanks.
    Closed,
    TrueOrFalse,
    /// Questions that are answered in words.
    Open,
}

const TITLES: [(Section, &str); 3] = [
    (Section::Closed, "选择题 選擇題 单选 單選 多选题 多選題 项选择 項選擇 填空 填充題 连线题"),
    (Section::TrueOrFalse, "判断题 判斷題 是非题 是非題 判断正误 判断对错 改错题 辨析题"),
    (Section::Open, "名词解释 名詞解釋 解釋名詞 简答 簡答 问答题 問答題 论述题 論述題 计算题 計算題 思考题"),
];

fn unlabelled(line: &str) -> &str {
    let line = line.trim_start_matches(['#', '*', ' ']);
    label(line).map_or(line, |(length, _)| &line[length..]).trim_start()
}

fn section(line: &str) -> Option<Section> {
    let name = unlabelled(line).split(['（', '(', '：', ':', '。', ' ', '*']).next().filter(|name| name.len() < 25)?;
    let is_title = |titles: &str| {
        titles.split(' ').any(|title| name.ends_with(title) || name.trim_end_matches(['题', '題']).ends_with(title))
    };
    // 单选 and 填空 are terms too.
    let is_of_paper = line.contains(['题', '題', '分', '、']) || name.contains('解');
    TITLES.iter().find(|(_, titles)| line.len() < LONGEST_TITLE && is_of_paper && is_title(titles)).map(|title| title.0)
}

/// What follows 答案： or 【答案】.
fn answer(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(['【', '[']);
    let rest = ANSWER_LABELS.iter().find_map(|label| line.strip_prefix(label)?.strip_prefix(['：', ':', '】', ']']))?;
    Some(rest.trim_start_matches(['：', ':']).trim_start())
}

fn is_letters(key: &str) -> bool {
    key.len() < 16 && key.chars().all(|c| matches!(c, 'A'..='F' | 'Ａ'..='Ｆ' | ' ' | '、' | ','))
}

fn verdict(key: &str) -> Option<bool> {
    let key = key.trim().split(['。', '，', ' ']).next()?;
    if TRUE.contains(&key) { Some(true) } else { FALSE.contains(&key).then_some(false) }
}

fn is_choice(line: &str) -> bool {
    let mut chars = line.trim_start_matches(['(', '（']).chars();
    matches!(chars.next(), Some('A'..='F' | 'Ａ'..='Ｆ')) && chars.next().is_some_and(|c| ".．、)）：".contains(c))
}

/// The words before the brackets that a line ends with, and what those hold.
fn before_brackets(line: &str) -> Option<(&str, &str)> {
    let (words, inside) = line.trim_end_matches(['。', '.']).strip_suffix(['）', ')'])?.rsplit_once(['（', '('])?;
    Some((words.trim_end(), inside.trim()))
}

/// Whether a line has empty brackets or a rule to write on. A function's name has its brackets closed up.
fn has_blank(line: &str) -> bool {
    let is_blank = |(at, open): (usize, &str)| {
        let rest = &line[at + open.len()..];
        let is_wide_open = rest.starts_with(char::is_whitespace) || line[..at].ends_with(|c| is_han(c) || c == '。');
        is_wide_open && rest.trim_start().starts_with(['）', ')'])
    };
    line.contains("___") || line.contains("＿＿") || line.match_indices(['（', '(']).any(is_blank)
}

/// A block that may be a question, with the choices and the key under it.
struct Question<'a> {
    /// Its last line, where any key or empty brackets stand.
    end: &'a str,
    has_blank: bool,
    is_numbered: bool,
    choices: usize,
    key: Option<&'a str>,
}

impl Question<'_> {
    /// In brackets, a cross after a word may be its symbol, so it must follow the sentence's stop.
    fn verdict(&self, section: Option<Section>) -> Option<bool> {
        let is_key = |(words, _): &(&str, &str)| section == Some(Section::TrueOrFalse) || words.ends_with('。');
        let inline = before_brackets(self.end).filter(is_key).map(|(_, key)| key);
        let after_stop = self.end.rsplit_once('。').map(|(_, rest)| answer(rest.trim()).unwrap_or(rest));
        inline.into_iter().chain(self.key).chain(after_stop).find_map(verdict)
    }

    fn is_closed(&self, section: Option<Section>) -> bool {
        let is_keyed = before_brackets(self.end).map(|(_, key)| key).into_iter().chain(self.key).any(is_letters);
        let is_asked = self.has_blank || is_keyed || self.end.ends_with(['？', '?']);
        (self.choices > 1 && is_asked)
            || (self.is_numbered && self.has_blank)
            || (matches!(section, Some(Section::Closed | Section::TrueOrFalse)) && (self.is_numbered || is_asked))
    }
}

fn shorten(line: &mut Line, text: &str, kept: &str) {
    let start = kept.as_ptr().addr() - text.as_ptr().addr();
    line.span = Span::new(start, start + kept.len());
}

/// Whether a text is worth the search.
fn may_have_questions(text: &str) -> bool {
    ["题", "題", "答", "（ ", "（\u{3000}", "（）", "×", "___", "＿＿", "( "].iter().any(|sign| text.contains(sign))
}

pub(super) fn without_questions(text: &str, mut lines: Vec<Line>) -> Vec<Line> {
    if !may_have_questions(text) {
        return lines;
    }
    let (mut is_kept, mut open, mut start) = (vec![true; lines.len()], None, 0);
    while start < lines.len() {
        let words = |at: usize| lines.get(at).map_or("", |line| line.span.of(text));
        let run = |from: usize, test: &dyn Fn(usize) -> bool| {
            (from..lines.len()).find(|&at| !test(at)).unwrap_or(lines.len())
        };
        let (first, kind) = (words(start), label(words(start)).map_or(lines[start].kind, |(_, kind)| kind));
        let stem_end =
            run(start + 1, &|at| lines[at].continues && !is_choice(words(at)) && answer(words(at)).is_none());
        let choices_end =
            run(stem_end, &|at| is_choice(words(at)) || (lines[at].continues && answer(words(at)).is_none()));
        let key = answer(words(choices_end)).filter(|key| is_letters(key) || verdict(key).is_some());
        let question = Question {
            end: words(stem_end - 1),
            has_blank: (start..stem_end).any(|at| has_blank(words(at))),
            is_numbered: kind.is_item() && !first.starts_with(['•', '-', '*']),
            choices: (stem_end..choices_end)
                .map(|at| 1 + words(at).matches("B.").chain(words(at).matches("B．")).count())
                .sum(),
            key,
        };
        let (end, mut next) = (choices_end + usize::from(key.is_some()), stem_end);
        if let Some(section) = section(first) {
            open = Some(section);
        } else if kind.is_heading() || lines[start].kind.is_heading() || (kind.is_item() && first.starts_with(is_han)) {
            open = None;
        } else if let Some(answer) = answer(first) {
            is_kept[start] = !answer.is_empty();
            shorten(&mut lines[start], text, answer);
            lines[start].continues = false;
        } else if question.verdict(open) == Some(true) {
            let statement = question.end.rfind('。').map(|stop| &question.end[..stop + '。'.len_utf8()]);
            let statement = statement.or(before_brackets(question.end).map(|(words, _)| words));
            shorten(&mut lines[stem_end - 1], text, statement.filter(|it| !it.is_empty()).unwrap_or(question.end));
            is_kept[stem_end..end].fill(false);
            next = end;
        } else if question.verdict(open) == Some(false) || question.is_closed(open) {
            is_kept[start..end].fill(false);
            next = end;
        } else if let Some((term, _)) =
            before_brackets(question.end).filter(|it| open.is_some() && it.1.ends_with('分'))
        {
            is_kept[stem_end - 1] = !term.is_empty();
            shorten(&mut lines[stem_end - 1], text, term);
        } else if !question.is_numbered && first.len() > SHORTEST_PROSE && !first.starts_with(['解', '【']) {
            open = open.filter(|&section| section == Section::Open);
        } else {
            // A list with letters is looked through once, and not again from each of its items.
            next = choices_end;
        }
        start = next;
    }
    let mut is_kept = is_kept.into_iter();
    lines.retain(|_| is_kept.next() == Some(true));
    lines
}
