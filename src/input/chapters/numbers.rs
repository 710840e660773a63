//! The numbers in titles: 第三章, 第 12 讲, Chapter 4.

/// What a book may call its chapters. Where it has several of these, the earlier is meant.
const UNITS: [&[&str]; 4] = [&["章"], &["讲", "講"], &["课", "課"], &["单元", "單元"]];
pub(super) const UNIT_COUNT: usize = UNITS.len();

/// The number that opens `text`, in digits of any width or in Chinese below a hundred, and what follows it.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let digit = |c: char| {
        let rows = ["0123456789", "０１２３４５６７８９", "〇一二三四五六七八九"];
        rows.iter().find_map(|digits| digits.chars().position(|digit| digit == c))
    };
    let rest = text.trim_start_matches(|c| c == '十' || digit(c).is_some());
    let numeral = Some(&text[..text.len() - rest.len()]).filter(|it| (1..=3).contains(&it.chars().count()))?;
    let value = |digits: &str| digits.chars().filter_map(digit).fold(0, |value, digit| 10 * value + digit);
    Some((numeral.split_once('十').map_or(value(numeral), |(tens, ones)| 10 * value(tens).max(1) + value(ones)), rest))
}

/// A chapter's title, taken apart.
pub(super) struct Numbered<'a> {
    /// Its place in [`UNITS`].
    pub unit: usize,
    pub number: usize,
    pub name: &'a str,
}

pub(super) fn of_chapter(title: &str) -> Option<Numbered<'_>> {
    if let Some(rest) = ["Chapter", "CHAPTER"].iter().find_map(|word| title.strip_prefix(word)) {
        let (number, name) = leading_number(rest.trim_start())?;
        return Some(Numbered { unit: 0, number, name });
    }
    let (number, rest) = leading_number(title.strip_prefix('第')?.trim_start())?;
    let name_after = |words: &[&str]| words.iter().find_map(|word| rest.trim_start().strip_prefix(word));
    (0..).zip(UNITS).find_map(|(unit, words)| Some(Numbered { unit, number, name: name_after(words)? }))
}

/// As in 3.2 边界层, 第二节 and 三、对流.
pub(super) fn is_of_section(title: &str) -> bool {
    leading_number(title.trim_start_matches(['第', '§', ' '])).is_some_and(|(_, rest)| {
        let is_dotted = rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_numeric));
        is_dotted || rest.trim_start().starts_with(['节', '節', '、'])
    })
}

/// The number of a title such as 3 对流, which has no word for a chapter.
pub(super) fn bare(title: &str) -> Option<usize> {
    leading_number(title).filter(|(_, rest)| rest.starts_with(' ') || rest.starts_with(". ")).map(|(number, _)| number)
}
