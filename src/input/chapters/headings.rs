//! Which headings of one file open its chapters. No other file has a say, so a file is cut alike alone and in a book.

use super::numbers::{self, UNIT_COUNT};
use crate::input::corpus::File;
use crate::input::{Corpus, Heading, lines};
use crate::text::is_han;
use crate::text::layout::Kind;
use crate::text::span::Span;

/// In bytes. A longer line is no heading.
const LONGEST_HEADING: usize = 160;
/// The level of a line that only its words mark as a heading.
const UNMARKED: u8 = u8::MAX;
/// Headings without a chapter's number open chapters in a file of so many bytes, if the mean chapter has so many.
const SHORTEST_BOOK: usize = 90_000;
const SHORTEST_MEAN_CHAPTER: usize = 3_000;
/// Under a title of the whole file, they are a chapter's sections unless the file has so many bytes.
const SHORTEST_TITLED_BOOK: usize = 240_000;
/// In bytes: line breaks, and the marks of a heading.
const MARKS_AROUND_TITLE: usize = 8;
const BACK_MATTER: [&str; 8] = ["附录", "附錄", "Appendix", "参考文献", "參考文獻", "索引", "后记", "後記"];

/// Without Markdown's marks, as pasted text may have them.
pub(super) fn unmarked(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || "#*\u{feff}".contains(c))
}

pub(super) fn is_back_matter(title: &str) -> bool {
    BACK_MATTER.iter().any(|word| title.starts_with(word))
}

/// Whether a line ends with dots and a page's number, as a line of the printed contents does.
fn leads_to_page(line: &str) -> bool {
    let before = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let leaders = before.chars().rev().filter(|c| !c.is_whitespace()).take_while(|&c| ".．…⋯·".contains(c));
    before.len() < line.len() && leaders.count() > 1
}

/// Whether a line that opens with a chapter's number is its title, and not a sentence or a line of the contents.
fn is_bare_title(line: &str) -> bool {
    numbers::of_chapter(line).is_some_and(|it| {
        it.name.chars().count() < 40
            && !it.name.contains(['。', '，', '；', ','])
            && !it.name.ends_with(char::is_numeric)
    })
}

/// The file's headings, and the lines that may be chapters' titles.
fn in_text(corpus: &Corpus, file: Span) -> Vec<Heading> {
    let (text, blocks) = (file.of(&corpus.text), &corpus.layout.blocks);
    let (mut headings, mut is_fenced) = (Vec::new(), false);
    for (start, line) in lines(text).filter(|(_, line)| line.len() <= LONGEST_HEADING && !line.trim().is_empty()) {
        let offset = file.start + start as u32;
        let block = blocks.get(blocks.partition_point(|block| block.span.end <= offset));
        let hashes = line.len() - line.trim_start_matches('#').len();
        is_fenced ^= line.starts_with("```");
        let level = match block.filter(|block| block.span.start <= offset).map(|block| block.kind) {
            _ if leads_to_page(line.trim_end()) => continue,
            Some(Kind::Heading(level)) => level,
            None if is_fenced => continue,
            None if hashes > 0 && line[hashes..].starts_with(' ') => hashes as u8,
            None | Some(Kind::Paragraph) if is_bare_title(unmarked(line)) => UNMARKED,
            _ => continue,
        };
        let mut title = unmarked(line).to_owned();
        // A book may set the number on one line and the name on the next.
        if numbers::of_chapter(&title).is_some_and(|it| it.name.trim().is_empty()) {
            let next = lines(&text[start + line.len()..]).map(|(_, next)| unmarked(next)).find(|it| !it.is_empty());
            let is_name = |next: &&str| !next.starts_with('第') && is_bare_title(&format!("{title} {next}"));
            title = next.filter(is_name).map_or(title.clone(), |name| format!("{title} {name}"));
        }
        // A PDF's text may lack the space between the two.
        if let Some(name) = numbers::of_chapter(&title).map(|it| it.name).filter(|name| name.starts_with(is_han)) {
            title.insert(title.len() - name.len(), ' ');
        }
        headings.push(Heading { start: start as u32, level, title });
    }
    headings
}

/// Those that count the chapters by `number`. A running head repeats its chapter's number, and a table of contents or
/// a preface runs through the numbers in a small part of the room that the chapters take.
fn counting(headings: &[Heading], number: impl Fn(&str) -> Option<usize>) -> Vec<Vec<Heading>> {
    let mut numbered: Vec<(usize, &Heading)> =
        headings.iter().filter_map(|it| Some((number(&it.title)?, it))).collect();
    if numbered.iter().filter(|(_, heading)| heading.level != UNMARKED).count() > 1 {
        numbered.retain(|(_, heading)| heading.level != UNMARKED);
    }
    numbered.dedup_by_key(|(number, _)| *number);
    let runs = || numbered.chunk_by(|before, next| before.0 < next.0);
    let room = |run: &[(usize, &Heading)]| (run[run.len() - 1].1.start - run[0].1.start) as usize;
    let most_room = runs().map(room).max().unwrap_or(0);
    let is_roomy =
        |run: &&[(usize, &Heading)]| 5 * room(run) > most_room || room(run) / run.len() >= SHORTEST_MEAN_CHAPTER;
    runs().filter(is_roomy).map(|run| run.iter().map(|&(_, heading)| heading.clone()).collect()).collect()
}

/// The chapters of `runs`, and the appendices after them. `None` if the file is a collection, as of laws, where they
/// belong to the several works under its higher headings.
fn with_appendices(runs: Vec<Vec<Heading>>, headings: &[Heading], bytes: usize) -> Option<Vec<Heading>> {
    let mut chapters = runs.concat();
    let (first, last) = (chapters.first()?.clone(), chapters.last()?.clone());
    let higher = headings.iter().filter(|heading| first.level != UNMARKED && heading.level < first.level);
    let are_the_whole = runs.len() == 1 && 4 * (last.start - first.start) as usize > bytes;
    if higher.count() > 1 && bytes >= SHORTEST_BOOK && !are_the_whole {
        return None;
    }
    let follows = |heading: &&Heading| heading.start > last.start && heading.level <= last.level;
    chapters.extend(headings.iter().filter(follows).filter(|heading| is_back_matter(&heading.title)).cloned());
    Some(chapters)
}

/// 第一章, 第二章 and so on.
fn numbered(headings: &[Heading], bytes: usize) -> Option<Vec<Heading>> {
    let in_unit =
        |unit| counting(headings, |title| Some(numbers::of_chapter(title).filter(|it| it.unit == unit)?.number));
    with_appendices((0..UNIT_COUNT).map(in_unit).find(|runs| runs.concat().len() > 1)?, headings, bytes)
}

/// 1 集合论, 2 范畴论 and so on, at the top of a table of contents.
fn barely_numbered(contents: &[Heading], bytes: usize) -> Option<Vec<Heading>> {
    let top: Vec<Heading> = contents.iter().filter(|heading| heading.level == 1).cloned().collect();
    let runs = counting(&top, numbers::bare);
    (bytes >= SHORTEST_BOOK && runs.concat().len() > 1).then(|| with_appendices(runs, &top, bytes))?
}

/// Those of the highest level that has several. `is_contents` says that they are from the file's table of contents.
fn highest(headings: &[Heading], bytes: usize, is_contents: bool) -> Option<Vec<Heading>> {
    let level = (1..=3).find(|&level| headings.iter().filter(|heading| heading.level == level).count() > 1)?;
    let mut chapters: Vec<Heading> = headings.iter().filter(|heading| heading.level == level).cloned().collect();
    // A heading with nothing under it, such as the book's name above each part, belongs to the next.
    chapters.dedup_by(|next, empty| {
        let is_empty = (next.start - empty.start) as usize <= empty.title.len() + MARKS_AROUND_TITLE;
        if is_empty {
            empty.title = std::mem::take(&mut next.title);
        }
        is_empty
    });
    let is_long_enough = match headings.iter().any(|heading| heading.level < level) {
        true if is_contents => bytes >= SHORTEST_BOOK,
        true => bytes >= SHORTEST_TITLED_BOOK,
        false => is_contents || bytes >= SHORTEST_BOOK,
    };
    let is_one_chapter = headings.first().is_some_and(|first| numbers::of_chapter(&first.title).is_some());
    let are_sections = 2 * chapters.iter().filter(|it| numbers::is_of_section(&it.title)).count() > chapters.len();
    let are_short = !is_contents && bytes / chapters.len() < SHORTEST_MEAN_CHAPTER;
    (is_long_enough && !is_one_chapter && !are_sections && !are_short).then_some(chapters)
}

/// At least one, in order. A file that is one chapter has the title of the heading that opens it, or else its own name.
pub(super) fn of_chapters(corpus: &Corpus, file: &File) -> Vec<Heading> {
    let (text, headings) = (file.span.of(&corpus.text), in_text(corpus, file.span));
    let several = numbered(&file.contents, text.len())
        .or_else(|| barely_numbered(&file.contents, text.len()))
        .or_else(|| numbered(&headings, text.len()))
        .or_else(|| highest(&file.contents, text.len(), true))
        .or_else(|| highest(&headings, text.len(), false));
    several.unwrap_or_else(|| {
        let opening = headings.first().filter(|first| text[..first.start as usize].trim().is_empty());
        let name = file.name.rsplit_once('.').map_or(&*file.name, |(stem, _)| stem);
        vec![Heading { start: 0, level: 1, title: opening.map_or(name, |heading| &heading.title).to_owned() }]
    })
}
