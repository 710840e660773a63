//! Collects what a reader finds into blocks, and sets them as one text.

use super::{Source, Warning, scripts};
use crate::text::layout::{Block, Figure, Kind, Layout, PictureLink};
use crate::text::span::Span;
use crate::text::{ends_sentence, is_caption, is_wide};

/// A paragraph of fewer bytes that stops with no full stop is a title, and not a sentence that a figure has cut.
const SHORTEST_CUT: usize = 45;
/// A cell of more paragraphs holds a part of the page, and not a value.
const MOST_PARAGRAPHS_IN_CELL: usize = 2;
/// Stands where a formula could not be read.
const LOST_FORMULA: &str = "〔公式〕";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Emphasis,
    Code,
}

/// One block. Its offsets are into its own text.
#[derive(Default)]
struct Draft {
    kind: Kind,
    text: String,
    marks: Layout,
    pages: Vec<u32>,
}

impl Draft {
    fn join(&mut self, next: Self) {
        let is_latin = |c: char| !is_wide(c) && !c.is_whitespace();
        if self.text.ends_with(is_latin) && next.text.starts_with(is_latin) {
            self.text.push(' ');
        }
        let start = self.text.len();
        self.marks.append(&next.marks, start);
        self.pages.extend(next.pages.iter().map(|page| page + start as u32));
        self.text.push_str(&next.text);
    }

    fn is_cut_short(&self) -> bool {
        let stops_on_word = self.text.ends_with(|c: char| c.is_alphanumeric() || "，、".contains(c));
        self.kind == Kind::Paragraph && self.text.len() >= SHORTEST_CUT && stops_on_word
    }
}

#[derive(Default)]
pub(super) struct Writer {
    done: Vec<Draft>,
    current: Draft,
    /// Notes that wait for the current block to end.
    floats: Vec<Draft>,
    /// By style, how deeply it is nested.
    open: [usize; 2],
    /// The bullet or number that the next text takes.
    label: String,
    is_spanned: bool,
}

impl Writer {
    /// Keeps the place in a row that a cell above it, or to its left, reaches into.
    pub fn spanned() -> Self {
        Self { is_spanned: true, ..Self::default() }
    }

    pub fn kind(&self) -> Kind {
        self.current.kind
    }

    /// The current block's text so far.
    pub fn text(&self) -> &str {
        &self.current.text
    }

    /// Ends the current block.
    pub fn begin(&mut self, kind: Kind) {
        let mut block = std::mem::replace(&mut self.current, Draft { kind, ..Draft::default() });
        block.text.truncate(block.text.trim_end().len());
        let end = block.text.len() as u32;
        for spans in [&mut block.marks.emphasis, &mut block.marks.code] {
            spans.retain(|span| span.start < end);
            for span in spans.iter_mut() {
                span.end = span.end.min(end);
            }
        }
        // A figure that has no words around it stands before the next block.
        if end == 0 {
            self.current.marks.figures = std::mem::take(&mut block.marks.figures);
        }
        for figure in block.marks.figures.iter_mut().chain(&mut self.current.marks.figures) {
            figure.at = figure.at.min(end);
        }
        // A page that starts after the last word starts with the next block.
        let pages = block.pages.partition_point(|&page| page < end);
        self.current.pages.resize(block.pages.len() - pages, 0);
        block.pages.truncate(pages);
        if block.kind == Kind::Paragraph && is_caption(&block.text) {
            block.kind = Kind::Caption;
        }
        self.done.extend((end > 0).then_some(block));
        self.done.append(&mut self.floats);
    }

    /// `number` is `None` for a bullet.
    pub fn begin_item(&mut self, depth: usize, number: Option<u64>) {
        let depth = depth.min(8);
        self.begin(Kind::Item(depth as u8));
        self.label = "  ".repeat(depth) + &number.map_or("• ".to_owned(), |number| format!("{number}. "));
    }

    /// Like [`Self::begin`], but the first paragraph of an item is that item.
    pub fn begin_paragraph(&mut self) {
        if !self.current.kind.is_item() || !self.current.text.is_empty() {
            self.begin(Kind::Paragraph);
        }
    }

    pub fn push(&mut self, text: &str) {
        let block = &mut self.current;
        let text = if block.text.is_empty() && block.kind != Kind::Code { text.trim_start() } else { text };
        if text.is_empty() {
            return;
        }
        if block.text.is_empty() && block.kind.is_item() {
            block.text = std::mem::take(&mut self.label);
        }
        let span = Span::new(block.text.len(), block.text.len() + text.len());
        block.text.push_str(text);
        for (spans, depth) in [&mut block.marks.emphasis, &mut block.marks.code].into_iter().zip(self.open) {
            match spans.last_mut() {
                _ if depth == 0 => {}
                Some(last) if last.end == span.start => last.end = span.end,
                _ => spans.push(span),
            }
        }
    }

    pub fn break_line(&mut self) {
        if !self.current.text.ends_with('\n') {
            self.push("\n");
        }
    }

    /// Where a line was broken in the middle of a sentence.
    pub fn run_on(&mut self) {
        if self.current.text.ends_with(|c: char| c.is_ascii_graphic()) {
            self.push(" ");
        }
    }

    pub fn start_page(&mut self) {
        self.current.pages.push(self.current.text.len() as u32);
    }

    pub fn open(&mut self, style: Style) {
        self.open[style as usize] += 1;
    }

    pub fn is_open(&self, style: Style) -> bool {
        self.open[style as usize] > 0
    }

    pub fn close(&mut self, style: Style) {
        self.open[style as usize] = self.open[style as usize].saturating_sub(1);
    }

    pub fn styled(&mut self, style: Style, text: &str) {
        self.open(style);
        self.push(text);
        self.close(style);
    }

    pub fn formula(&mut self, tex: &str) {
        let tex = tex.split_whitespace().collect::<Vec<_>>().join(" ");
        if !tex.is_empty() {
            self.styled(Style::Code, &format!("${tex}$"));
        }
    }

    pub fn lost_formula(&mut self) {
        self.styled(Style::Code, LOST_FORMULA);
    }

    pub fn figure(&mut self, link: PictureLink, description: &str) {
        self.current.marks.figures.push(Figure::new(self.current.text.len() as u32, link, description, Vec::new()));
    }

    pub fn superscript(&mut self, text: &str) {
        self.push(&scripts::raised(self.text(), text));
    }

    pub fn subscript(&mut self, text: &str) {
        self.push(&scripts::lowered(text));
    }

    /// The figures that none of the other writer's blocks follows become this one's.
    fn blocks_of(&mut self, mut other: Self) -> Vec<Draft> {
        other.begin(Kind::Paragraph);
        for Figure { link, description, .. } in other.current.marks.figures {
            self.figure(link, &description);
        }
        other.done
    }

    /// Sets another writer's blocks after the current one, as notes.
    pub fn float(&mut self, note: Self) {
        let as_note = |block: Draft| {
            let kind = if block.kind == Kind::Paragraph { Kind::Note } else { block.kind };
            Draft { kind, pages: Vec::new(), ..block }
        };
        let blocks = self.blocks_of(note);
        self.floats.extend(blocks.into_iter().map(as_note));
    }

    /// Marks all that it has as hidden from an audience, and drops its figures.
    pub fn backstage(mut self) -> Self {
        self.begin(Kind::Paragraph);
        self.current.marks.figures.clear();
        for block in &mut self.done {
            block.marks.figures.clear();
            block.marks.backstage = vec![Span::new(0, block.text.len())];
        }
        self
    }

    /// A first cell that `spans_rows` names their group, and not this row's subject, so it stands over them.
    pub fn row_of_group(&mut self, mut cells: Vec<Self>, spans_rows: bool) {
        if let Some(first) = cells.iter_mut().find(|cell| !cell.is_spanned).filter(|_| spans_rows) {
            self.row(vec![std::mem::take(first)]);
        }
        self.row(cells);
    }

    /// A row of values keeps its cells. One that only lays out a page gives up its paragraphs.
    pub fn row(&mut self, cells: Vec<Self>) {
        self.begin(Kind::Paragraph);
        let earlier_figures = std::mem::take(&mut self.current.marks.figures);
        let cells: Vec<Vec<Draft>> = cells.into_iter().map(|cell| self.blocks_of(cell)).collect();
        let is_value = |cell: &Vec<Draft>| {
            cell.len() <= MOST_PARAGRAPHS_IN_CELL
                && !cell.iter().any(|block| block.kind.is_heading() || block.kind.is_cell())
        };
        let holds_values = cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && cells.iter().all(is_value);
        let (first, mut column) = (self.done.len(), 0u8);
        let is_alone = cells.iter().map(Vec::len).sum::<usize>() == 1;
        for (place, mut blocks) in cells.into_iter().enumerate() {
            let true_column = place.min(u8::MAX.into()) as u8;
            if !holds_values {
                if let Some(block) = blocks.first_mut().filter(|_| is_alone) {
                    block.marks.columns = vec![(0, true_column)];
                }
                self.done.extend(blocks);
                continue;
            }
            let mut cell = Draft { kind: Kind::Cell(column), ..Draft::default() };
            for mut block in blocks {
                if !cell.text.is_empty() && !ends_sentence(&cell.text) {
                    cell.text.push(' ');
                }
                block.text = block.text.replace(['\n', '\t'], " ");
                cell.join(block);
            }
            if !cell.text.is_empty() {
                cell.marks.columns = Vec::from_iter((true_column != column).then_some((0, true_column)));
                column = column.saturating_add(1);
                self.done.push(cell);
            }
        }
        if let Some(block) = self.done.get_mut(first) {
            block.pages.splice(0..0, self.current.pages.drain(..));
        }
        self.done.get_mut(first).unwrap_or(&mut self.current).marks.figures.splice(0..0, earlier_figures);
    }

    pub fn finish(mut self) -> Source {
        self.begin(Kind::Paragraph);
        let mut source = Source::default();
        let mut before = None;
        for block in around_floats(self.done) {
            source.text.push_str(match (before.replace(block.kind), block.kind) {
                (None, _) => "",
                (_, Kind::Cell(1..)) => "\t",
                (Some(Kind::Cell(_)), Kind::Cell(_)) | (Some(Kind::Item(_)), Kind::Item(_)) => "\n",
                _ => "\n\n",
            });
            let start = source.text.len();
            source.text.push_str(&block.text);
            source.layout.append(&block.marks, start);
            source.layout.blocks.push(Block { span: Span::new(start, source.text.len()), kind: block.kind });
            source.pages.extend(block.pages.iter().map(|page| page + start as u32));
        }
        source.layout.append(&self.current.marks, source.text.len());
        let code = source.layout.code.iter().map(|span| span.of(&source.text));
        let lost = code.map(|code| code.matches(LOST_FORMULA).count() as u32).sum();
        source.warnings.extend((lost > 0).then_some(Warning::Formulas(lost)));
        source
    }
}

/// Joins each sentence that captions or notes have cut, and puts them after it.
fn around_floats(blocks: Vec<Draft>) -> Vec<Draft> {
    let (mut set, mut floats): (Vec<Draft>, Vec<Draft>) = (Vec::new(), Vec::new());
    for mut block in blocks {
        match set.last_mut().filter(|last| last.is_cut_short()) {
            Some(_) if block.kind.floats() => floats.push(block),
            Some(cut) if block.kind == Kind::Paragraph && !floats.is_empty() && block.text.contains('。') => {
                block.pages.splice(0..0, floats.iter_mut().flat_map(|float| float.pages.drain(..)).map(|_| 0));
                cut.join(block);
            }
            _ => {
                set.append(&mut floats);
                set.push(block);
            }
        }
    }
    set.append(&mut floats);
    set
}
