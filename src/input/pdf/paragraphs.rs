//! Joins a PDF's lines into blocks. Captions and footnotes wait until the paragraph that they cut has ended.

use super::lines::{Line, run_on};
use super::{Page, median};
use crate::input::Source;
use crate::input::writer::Writer;
use crate::text::layout::Kind;
use crate::text::{ends_sentence, is_caption, is_headword, is_wide, opens_entry, starts_with_label};

/// Text this much larger than the body's is a heading, and this much smaller may be a footnote.
const HEADING_SCALE: f64 = 1.15;
const NOTE_SCALE: f64 = 0.93;
/// How many lines either side show where the column ends.
const NEARBY: usize = 6;
/// So many lines of sentences show the size of a page's prose.
const FEWEST_PROSE_LINES: usize = 3;
/// In ems, of one that is set no larger than the body.
const LONGEST_HEADING: f64 = 14.0;

/// A line in its column.
struct Placed<'a> {
    line: &'a Line,
    /// In ems, from the column's left edge.
    indent: f64,
    /// Whether it runs to the column's right edge.
    is_full: bool,
    /// Whether other lines of its page, further away, run well past its end.
    is_outrun: bool,
    /// In points: how far apart the lines of a paragraph are here. `None` if none is seen to wrap.
    leading: Option<f64>,
}

/// `page_right` is where the longest of the lines ends.
fn placed(lines: &[Line], at: usize, page_right: f64) -> Placed<'_> {
    let line = &lines[at];
    let nearby = &lines[at.saturating_sub(NEARBY)..lines.len().min(at + NEARBY + 1)];
    let column = || nearby.iter().filter(|other| other.left < line.right && line.left < other.right);
    // A title or an abstract may span two columns, so lines that end together count for more than the longest.
    let fellows = column().filter(|other| (other.right - line.right).abs() < 1.2 * line.size).count();
    let is_longest = column().all(|other| other.right < line.right + 2.0 * line.size);
    // Numbered headings with as many characters end together too.
    let is_like_heading = line.ems() < LONGEST_HEADING && starts_with_label(&line.text);
    let left = column()
        .filter(|other| other.left > line.left - 6.0 * line.size)
        .map(|other| other.left)
        .fold(line.left, f64::min);
    let is_wrapped = |pair: &&[Line]| {
        let is_alike =
            (pair[0].size - line.size).abs() < 0.05 * line.size && pair[0].right > line.right - 2.0 * line.size;
        is_alike && !ends_sentence(&pair[0].text) && pair[1].baseline > pair[0].baseline + 0.9 * line.size
    };
    let steps = nearby.windows(2).filter(is_wrapped).map(|pair| pair[1].baseline - pair[0].baseline);
    Placed {
        line,
        is_outrun: line.right + 3.0 * line.size < page_right,
        leading: steps.reduce(f64::min),
        indent: (line.left - left) / line.size,
        is_full: line.ems() > 7.0 && !line.is_row && (is_longest || (fellows > 2 && !is_like_heading)),
    }
}

/// Whether a paragraph that has no final stop is seen to end all the same: by a gap, an indent or a new entry.
fn ends_unmarked(before: &Placed, next: &Placed) -> bool {
    let (line, above) = (next.line, before.line);
    let is_spaced = before.leading.is_some_and(|leading| line.baseline - above.baseline > 1.4 * leading);
    let is_indented = next.indent > before.indent + 1.5 && (line.left - above.left) < 2.6 * line.size;
    let is_hanging = starts_with_label(&above.text) || above.text.contains(['\t', '：']) || !next.is_full;
    // A formula pushes lines apart too, and a sentence with one has other signs than letters.
    let is_plain = |text: &str| text.chars().all(|c| is_wide(c) || c.is_ascii_alphanumeric() || c == ' ');
    let is_set_off = (is_spaced || (is_indented && !is_hanging)) && is_plain(&above.text) && is_plain(&line.text);
    let is_next_item = starts_with_label(&above.text) && (line.left - above.left).abs() < line.size;
    let is_phrase =
        |line: &Line| !line.text.contains(['，', '。', '；', '：', '的', ',', '.']) && line.text.contains(is_wide);
    let is_entry = match starts_with_label(&line.text) {
        true => is_next_item || (before.is_outrun && !line.text.starts_with('(')),
        false => opens_entry(&above.text, &line.text) || (before.is_outrun && is_phrase(above) && is_phrase(line)),
    };
    !above.text.ends_with(['，', '、']) && !ends_sentence(&above.text) && (is_set_off || is_entry)
}

fn continues(before: &Placed, next: &Placed) -> bool {
    let (line, above) = (next.line, before.line);
    let opens_block = starts_with_label(&line.text) || (next.indent > 0.8 && next.indent > before.indent - 0.5);
    // Beside a number in the margin, a paragraph may open with an indent.
    let reach = if above.text.split('\t').next().is_some_and(|first| first.contains(is_wide)) { 1.0 } else { 2.6 };
    let is_in_cell = !above.text.contains('\t') || (-1.0..reach).contains(&((above.last_cell - line.left) / line.size));
    before.is_full
        && is_in_cell
        && !line.text.contains('\t')
        && (above.size - line.size).abs() < 0.2 * above.size
        && line.baseline - above.baseline < 3.2 * line.size
        && !(ends_sentence(&above.text) && opens_block)
        && !ends_unmarked(before, next)
        && !line.text.starts_with(['•', '●', '■', '◆', '▪'])
}

/// A block, with where in its text each page starts.
struct Block<'a> {
    kind: Kind,
    text: String,
    pages: Vec<usize>,
    last: Placed<'a>,
}

/// The size of a page's own prose, where that is larger than the document's, as a covering letter's is.
fn prose_size(page: &Page, body_size: f64) -> f64 {
    let prose = || page.lines.iter().filter(|line| line.text.len() > 40 && line.text.contains(['，', '。', ',']));
    let own = median(prose().map(|line| line.size)).filter(|_| prose().count() >= FEWEST_PROSE_LINES);
    own.map_or(body_size, |own| own.max(body_size))
}

fn kind(line: &Line, [body_size, prose_size]: [f64; 2], rest: &[Line]) -> Kind {
    let is_small = |line: &Line| line.size < NOTE_SCALE * body_size;
    let is_marked = line.text.starts_with(|c: char| c.is_numeric() || "*†[".contains(c));
    let ends_column = || rest.iter().take_while(|other| other.baseline > line.baseline).all(is_small);
    if line.is_turned || (is_small(line) && is_marked && ends_column()) {
        Kind::Note
    } else if is_caption(&line.text) {
        Kind::Caption
    } else if line.size > HEADING_SCALE * prose_size && line.text.len() < 120 && !line.text.contains(['，', '。']) {
        Kind::Heading(if line.size > 1.5 * prose_size { 1 } else { 2 })
    } else {
        Kind::Paragraph
    }
}

pub(super) fn assemble(pages: &[Page]) -> Source {
    let long = pages.iter().flat_map(|page| &page.lines).filter(|line| line.text.len() > 40);
    let body_size = median(long.map(|line| line.size)).unwrap_or(f64::NAN);
    let mut blocks: Vec<Block> = Vec::new();
    // The paragraph that the next line of the body may continue, and the pages that have begun since the last.
    let (mut open, mut new_pages) = (None, 0);
    for page in pages {
        new_pages += 1;
        let page_right = page.lines.iter().map(|line| line.right).fold(f64::MIN, f64::max);
        let sizes = [body_size, prose_size(page, body_size)];
        let opens_with_title =
            page.lines.first().is_some_and(|line| line.ems() < 12.0 && !line.text.contains(['，', '。', '.']));
        open = open.filter(|_| !page.is_slide && !opens_with_title);
        for (at, line) in page.lines.iter().enumerate() {
            let (next, kind) = (placed(&page.lines, at, page_right), kind(line, sizes, &page.lines[at + 1..]));
            let is_in_note = |note: &usize| {
                let Block { kind, last, .. } = &blocks[*note];
                at > 0 && *kind == Kind::Note && (last.line.size - line.size).abs() < 0.03 * line.size
            };
            let last = blocks.len().checked_sub(1);
            let earlier = last.filter(is_in_note).or(open).filter(|_| kind == Kind::Paragraph);
            let is_headword = |block: &Block| block.text == block.last.line.text && is_headword(&block.text);
            match earlier.map(|at| &mut blocks[at]).filter(|block| continues(&block.last, &next) && !is_headword(block))
            {
                Some(block) => {
                    run_on(&mut block.text, &line.text);
                    block.pages.extend(vec![block.text.len() - line.text.len(); std::mem::take(&mut new_pages)]);
                    block.last = next;
                }
                None if kind.floats() && at + 1 < page.lines.len() => {
                    blocks.push(Block { kind, text: line.text.clone(), pages: Vec::new(), last: next });
                }
                None => {
                    if !kind.floats() {
                        open = (kind == Kind::Paragraph).then_some(blocks.len());
                    }
                    blocks.push(Block {
                        kind,
                        text: line.text.clone(),
                        pages: vec![0; std::mem::take(&mut new_pages)],
                        last: next,
                    });
                }
            }
        }
    }
    let mut out = Writer::default();
    for block in blocks {
        write(block, &mut out);
    }
    out.finish()
}

fn write(block: Block, out: &mut Writer) {
    out.begin(block.kind);
    if block.last.line.is_row {
        for _ in &block.pages {
            out.start_page();
        }
        let cell = |text: &str| {
            let mut cell = Writer::default();
            cell.push(text);
            cell
        };
        return out.row(block.text.split('\t').map(cell).collect());
    }
    let mut done = 0;
    for start in block.pages {
        out.push(&block.text[std::mem::replace(&mut done, start)..start]);
        out.start_page();
    }
    out.push(&block.text[done..]);
}
