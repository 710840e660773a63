//! The numbering and bullets that open a line: 第六条, （三）, 3.2.1, 定理3.2, •.

use super::script::{fold_char, is_han};
use crate::text::layout::Kind;

/// Words after which a number is part of a name, as in 3.5毫米接口, and not a label or a count.
pub(super) const UNITS: &[&str] = &["毫米", "厘米", "纳米", "微米", "英寸", "赫兹", "维", "阶", "型", "位"];
/// The same in Latin letters, as in 2.4 GHz频段.
const SYMBOLS: &str = "hz khz mhz ghz nm μm mm cm km mg kg ml mol kb mb gb tb mbps gbps v kv w kw mw pa kpa mpa db g m";
/// What textbooks number, or set off with a colon: 定理3.2, 例 4, 注：.
const NUMBERED: &[&str] =
    &["定义", "定義", "定理", "引理", "命题", "命題", "推论", "推論", "例", "示例", "注", "註", "习题", "習題"];
const LOOKAHEAD: usize = 24;

pub(super) fn is_numeral(c: char) -> bool {
    c.is_ascii_digit() || "一二三四五六七八九十百千零〇".contains(c)
}

pub fn starts_with_label(line: &str) -> bool {
    label(line.trim_start()).is_some()
}

/// The length in bytes of the label that opens `line`, and the kind that it gives the line.
#[inline(never)]
pub(super) fn label(line: &str) -> Option<(usize, Kind)> {
    let may_open =
        |c: char| !is_han(c) || c == '第' || is_numeral(c) || NUMBERED.iter().any(|word| word.starts_with(c));
    if !line.starts_with(may_open) {
        return None;
    }
    let mut head = ['\0'; LOOKAHEAD];
    for (slot, c) in head.iter_mut().zip(line.chars()) {
        match c {
            '•' | '⑴'..='⒛' | '㈠'..='㈩' => *slot = '●',
            _ => fold_char(c, |folded| *slot = folded),
        }
    }
    let (chars, kind) = measure(&head)?;
    Some((line.chars().take(chars).map(char::len_utf8).sum(), kind))
}

/// The number of an item that has only a space after it, as in "2 润版液是指…", and its length with that space.
pub(super) fn bare_number(line: &str) -> Option<(u8, usize)> {
    let (digits, rest) = line.split_at(line.bytes().take(2).take_while(u8::is_ascii_digit).count());
    let (number, words) = (digits.parse().ok()?, rest.strip_prefix([' ', '\u{3000}'])?.trim_start());
    let counts = UNITS.iter().any(|unit| words.starts_with(unit))
        || words.starts_with(['年', '月', '日', '个', '個', '号', '號', '级', '級', '次', '种', '種', '岁']);
    // Without a mark in it, it is a clause's title.
    let says_something = words.starts_with(is_han) && words.contains(['。', '，', '：']);
    (says_something && !counts).then_some((number, line.len() - words.len()))
}

/// The length of a section's number that has a space after each stop, as 4. 1. 2 has. With two parts it must be set
/// well apart from its title, since 1. 3 种方法 is an item.
fn spaced_number(head: &[char]) -> Option<usize> {
    let digits_end = |from: usize| from + head[from..].iter().take_while(|c| c.is_ascii_digit()).count();
    let (mut end, mut parts) = (digits_end(0), 1);
    while let ['.', ' ', '0'..='9', ..] = head[end..] {
        (end, parts) = (digits_end(end + 2), parts + 1);
    }
    matches!((parts, &head[end..]), (2.., ['\0', ..] | [' ', ' ', ..]) | (3.., [' ', ..])).then_some(end)
}

fn measure(head: &[char]) -> Option<(usize, Kind)> {
    let at = |index: usize| head.get(index).copied().unwrap_or('\0');
    let run = |from: usize, test: fn(char) -> bool| from + head[from..].iter().take_while(|&&c| test(c)).count();
    let opens = |word: &&&str| word.chars().zip(head).all(|(a, &b)| a == b);
    if let Some(word) = NUMBERED.iter().find(opens) {
        let number = run(word.chars().count(), |c| c == ' ');
        let end = run(number, |c| c.is_ascii_digit() || c == '.');
        let closed = at(end) == ':' || (at(number).is_ascii_digit() && matches!(at(end), ' ' | '(' | '\0'));
        return closed.then_some((end + usize::from(at(end) == ':'), Kind::Paragraph));
    }
    match head[0] {
        '#' => Some(run(0, |c| c == '#')).filter(|&end| at(end) == ' ').map(|end| (end, Kind::Heading(end as u8))),
        '●' | '○' | '◆' | '◇' | '■' | '□' | '▪' | '★' | '►' | '①'..='⑳' => {
            Some((1, Kind::Item(0)))
        }
        '-' | '*' | '+' | '>' | '·' if at(1) == ' ' => Some((1, Kind::Item(0))),
        '第' => {
            let end = run(1, |c| is_numeral(c) || c == ' ');
            match at(end) {
                _ if end == 1 => None,
                '条' | '條' if at(end + 1) == '之' => Some((run(end + 2, is_numeral), Kind::Paragraph)),
                '条' | '條' => Some((end + 1, Kind::Paragraph)),
                '章' | '节' | '節' | '编' | '編' | '篇' if matches!(at(end + 1), ' ' | '\0') => {
                    Some((end + 1, Kind::Heading(if matches!(at(end), '节' | '節') { 2 } else { 1 })))
                }
                _ => None,
            }
        }
        '(' => {
            let end = if at(1).is_ascii_alphabetic() { run(2, |c| "ivx".contains(c)) } else { run(1, is_numeral) };
            (end > 1 && end < 6 && at(end) == ')').then_some((end + 1, Kind::Item(0)))
        }
        // A clause's number, as in [2.0.1]. That of a citation has no stop in it.
        '[' | '【' => {
            let end = run(1, |c| c.is_ascii_alphanumeric() || c == '.' || c == '-');
            let is_number = head[..end].contains(&'.') && at(end - 1).is_ascii_digit();
            (is_number && matches!(at(end), ']' | '】')).then_some((end + 1, Kind::Paragraph))
        }
        first if first.is_ascii_alphabetic() => {
            (at(1) == ')' || (matches!(at(1), '.' | '、') && is_han(at(2)))).then_some((2, Kind::Item(0)))
        }
        first if is_numeral(first) => {
            let number = run(0, is_numeral);
            if matches!(at(number), '、' | ')') && number < 4 {
                return Some((number + 1, Kind::Item(0)));
            }
            let end = spaced_number(head).unwrap_or(run(0, |c| c.is_ascii_digit() || c == '.'));
            let levels = head[..end].split(|&c| c == '.').filter(|part| !part.is_empty()).count();
            let after: String = head[run(end, |c| c == ' ')..].iter().collect();
            let counts = UNITS.iter().any(|unit| after.starts_with(unit)) || after.starts_with(['年', '月', '%']);
            let symbol = after.split(|c: char| is_han(c) || !c.is_alphabetic()).next();
            let counts = counts || SYMBOLS.split(' ').any(|unit| Some(unit) == symbol);
            // 127.0.0.1 is an address.
            let is_address = levels == 4 && head[..end].split(|&c| c == '.').any(|part| part.len() == 3);
            // A standard's headword may have lost its space: 3.1迎角 angle of attack.
            let term_end = run(end, is_han);
            let heads_english = term_end > end + 1 && at(term_end) == ' ' && at(term_end + 1).is_ascii_alphabetic();
            let is_apart = matches!(at(end), ' ' | '\t' | '\0') || (end > 0 && at(end - 1) == '.');
            let is_headword = heads_english && !head[term_end..].iter().any(|&c| is_han(c));
            match levels {
                _ if end == 0 || number > 3 || is_address => None,
                1 if at(end - 1) == '.' => Some((end, Kind::Item(0))),
                2 if (is_apart || is_headword) && !counts => Some((end, Kind::Paragraph)),
                3.. => Some((end, Kind::Paragraph)),
                _ => None,
            }
        }
        _ => None,
    }
}
