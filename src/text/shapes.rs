//! What the shape of one line says of it.

use super::label::{label, starts_with_label};
use super::script::{is_han, is_wide};

pub fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['”', '」', '）', ')', '"'])
        .ends_with(['。', '！', '？', '!', '?', '：', ':', '；', ';', '.', '．'])
}

/// In characters: the longest name that opens an entry, and the shortest clause that may close one with no stop.
const LONGEST_NAME: usize = 12;
const SHORTEST_CLAUSE: usize = 7;
const DEFINING: [&str; 5] = ["：", "是指", "指的是", "——", "又称"];

/// Whether `next` starts an entry of its own after a `line` that has no stop. Notes are often written so. Where the
/// line has only begun a clause, that may be the first half of the name.
pub fn opens_entry(line: &str, next: &str) -> bool {
    let is_mark = |c: char| "，。、；：,;:\n".contains(c);
    let clause = line.chars().rev().take(SHORTEST_CLAUSE).take_while(|&c| !is_mark(c)).count();
    let opening = next.char_indices().take(LONGEST_NAME + 1).take_while(|&(_, c)| c == '：' || !is_mark(c));
    let name = opening.map(|(at, _)| at).find(|&at| DEFINING.iter().any(|cue| next[at..].starts_with(cue)));
    let is_name = |name: &str| name.len() > 3 && !name.contains(['的', '为', '有', '是', '如', '下', '括', '了']);
    starts_with_label(next) || (clause == SHORTEST_CLAUSE && name.is_some_and(|end| is_name(&next[..end])))
}

/// As in 图 2-1 机组布置. A sentence that opens with 图1 is none.
pub fn is_caption(line: &str) -> bool {
    let number = ["图", "圖", "表", "Figure", "Fig.", "Table"].iter().find_map(|word| line.strip_prefix(word));
    let Some(number) = number.map(str::trim_start).filter(|rest| rest.starts_with(char::is_numeric)) else {
        return false;
    };
    let title = number.trim_start_matches(|c: char| c.is_numeric() || ".．-–—".contains(c));
    let is_set_off = title.is_empty() || title.starts_with(|c: char| c.is_whitespace() || ":：".contains(c));
    // A PDF may have lost the space.
    let is_short_name =
        title.len() < 45 && !title.starts_with(['中', '所', '是', '为', '给', '的', '显', '表', '和', '列', '可']);
    (is_set_off || is_short_name) && title.len() < 150 && !title.contains(['，', '。'])
}

/// A Chinese term and its English, alone on a line: 2.1.4 素烧 biscuit firing.
pub fn is_headword(line: &str) -> bool {
    let words = label(line).map_or(line, |(length, _)| &line[length..]);
    let term = words.trim_end_matches(|c: char| !is_wide(c));
    let letters = words[term.len()..].chars().filter(char::is_ascii_alphabetic).count();
    letters > 2 && term.len() < 50 && term.ends_with(is_han) && !term.contains(['，', '。', '、', '；', '：'])
}

/// Where the term ends, in a line that holds a term, a space and its meaning.
#[inline(never)]
pub(super) fn spaced_term(line: &str) -> Option<usize> {
    let indent = line.len() - line.trim_start().len();
    let (end, _) = line.char_indices().skip_while(|&(at, _)| at < indent).take(60).find(|&(at, c)| {
        c.is_whitespace() && line[at..].trim_start().starts_with(is_han) && line[indent..at].contains(is_han)
    })?;
    let (head, meaning) = (line[indent..end].trim_end_matches('*'), line[end..].trim_start());
    let is_bare =
        head.chars().filter(|&c| is_han(c)).count() <= 12 && !head.contains(['，', '。', '、', '；', '：', ':', '$']);
    // Many writers put spaces around any English word or formula.
    let is_closed = head.ends_with(|c| is_han(c) || "）)".contains(c))
        || (is_headword(head) && head.contains(' ') && head.starts_with(is_han));
    let is_prose = meaning.chars().take(8).take_while(|c| !c.is_whitespace()).count() == 8;
    let runs_on = meaning.starts_with(['是', '的', '和', '与', '为', '在', '中', '时']) && !head.ends_with(is_han);
    (is_bare && is_closed && is_prose && !runs_on && head.len() > 3).then_some(end)
}

/// A title, leaders and a page number.
#[inline(never)]
pub(super) fn is_contents_entry(line: &str) -> bool {
    let title = line.trim_end_matches(|c: char| c.is_numeric() || c.is_whitespace() || "()（）".contains(c));
    let leaders = title.chars().rev().take_while(|c| ".．…·⋯ ".contains(*c)).filter(|&c| c != ' ').count();
    leaders > 2 && line[title.len()..].contains(char::is_numeric)
}

/// An entry of a reference list in the style of GB/T 7714.
pub(super) fn is_reference(line: &str) -> bool {
    let marks = ["[J]", "[M]", "[D]", "[C]", "[S]", "[R]", "[EB/OL]", "［J］", "［M］"];
    let is_numbered = line.starts_with(|c: char| c.is_ascii_digit() || "[［".contains(c));
    (is_numbered && marks.iter().any(|mark| line.contains(mark))) || line.starts_with("doi:") || line.starts_with("DOI")
}

/// The title of a list of references.
pub(super) fn opens_references(line: &str) -> bool {
    const TITLES: &str = "参考文献 參考文獻 参考资料 參考資料 references bibliography";
    line.len() < 40 && {
        let letters: String = line.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
        TITLES.split(' ').any(|title| title == letters)
    }
}
