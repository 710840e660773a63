//! The tables of a text: those that its reader found, and rows typed with tabs or bars.

use super::words::Words;
use crate::input::Corpus;
use crate::text::ShownBlock;
use crate::text::layout::Kind;
use crate::text::span::Span;

/// In bytes, of a cell in a table's head.
const LONGEST_HEAD: usize = 36;

/// The rule under the head of a table that is typed with bars.
fn is_rule(line: &str) -> bool {
    line.contains('|') && line.chars().all(|c| "|-:= ".contains(c))
}

fn true_column(corpus: &Corpus, start: u32) -> Option<usize> {
    let columns = &corpus.layout.columns;
    columns.binary_search_by_key(&start, |(at, _)| *at).ok().map(|at| columns[at].1.into())
}

/// How many of these blocks, from the first, are the rows of one table.
pub(super) fn length(corpus: &Corpus, blocks: &[ShownBlock]) -> usize {
    let is_row = |block: &&ShownBlock| {
        let line = block.span().of(&corpus.text);
        let is_typed =
            block.kind == Kind::Paragraph && block.lines.len() == 1 && (line.contains('\t') || is_rule(line));
        block.kind.is_cell() || is_typed
    };
    let is_lone_cell = |block: &&ShownBlock| true_column(corpus, block.span().start).is_some();
    let rows = &blocks[..blocks.iter().take_while(|block| is_row(block) || is_lone_cell(block)).count()];
    // One line with a tab in it is only a line.
    if rows.iter().any(|block| block.kind.is_cell()) || rows.iter().filter(is_row).count() > 1 { rows.len() } else { 0 }
}

/// By column. An empty span is an empty cell.
fn cells(corpus: &Corpus, row: Span) -> Vec<Span> {
    let line = row.of(&corpus.text);
    let (inner, separator) = match line.strip_prefix('|').filter(|_| !line.contains('\t')) {
        Some(inner) => (inner.strip_suffix('|').unwrap_or(inner), '|'),
        None => (line, '\t'),
    };
    let (mut cells, mut start) = (Vec::new(), row.start as usize + usize::from(separator == '|'));
    for cell in inner.split(separator) {
        let column = true_column(corpus, start as u32).unwrap_or_default();
        cells.resize(cells.len().max(column), Span::default());
        cells.push(Span::new(start, start + cell.len()));
        start += cell.len() + 1;
    }
    cells
}

struct Row {
    /// Of the text that it shows.
    span: Span,
    cells: Vec<Span>,
    /// How many rows its first cell spans. 0 if one above reaches into it.
    first_spans: usize,
}

/// A reader sets a cell that spans rows on a line of its own, over rows that lack it. Here it goes back beside them.
fn with_groups(corpus: &Corpus, lines: &[Span]) -> Vec<Row> {
    let row = |&span: &Span| Row { span, cells: cells(corpus, span), first_spans: 1 };
    let mut rows: Vec<Row> = Vec::new();
    let mut group: Option<usize> = None;
    for mut next in lines.iter().map(row) {
        match group.filter(|_| next.cells[0] == Span::default()).map(|at| &mut rows[at]) {
            Some(head) if head.cells.len() == 1 => {
                head.cells.extend(&next.cells[1..]);
                head.span.end = next.span.end;
                continue;
            }
            Some(head) => (head.first_spans, next.first_spans) = (head.first_spans + 1, 0),
            None => group = (next.cells.len() == 1).then_some(rows.len()),
        }
        rows.push(next);
    }
    rows
}

/// The first row is its head, if it is short enough to be one.
pub(super) fn write(words: &Words, blocks: &[ShownBlock]) -> String {
    let corpus = words.corpus;
    let lines = blocks.iter().map(ShownBlock::span).filter(|line| !is_rule(line.of(&corpus.text)));
    let rows = with_groups(corpus, &Vec::from_iter(lines));
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    let mut html = "<div class=\"wide\"><table>\n".to_owned();
    for (at, Row { span, cells, first_spans }) in rows.iter().enumerate() {
        let is_head = at == 0 && rows.len() > 1 && cells.iter().all(|cell| cell.range().len() <= LONGEST_HEAD);
        let mut targets = words.targets(*span);
        html += "<tr>";
        for (column, &cell) in cells.iter().enumerate().skip(usize::from(*first_spans == 0)) {
            let tag = if is_head && !cell.of(&corpus.text).trim().is_empty() { "th" } else { "td" };
            let reach = match column {
                0 if *first_spans > 1 => format!(" rowspan=\"{first_spans}\""),
                _ if column + 1 == cells.len() && cells.len() < width => format!(" colspan=\"{}\"", width - column),
                _ => String::new(),
            };
            html += &format!("<{tag}{reach}>{}{}</{tag}>", std::mem::take(&mut targets), words.of(&[cell]));
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}
