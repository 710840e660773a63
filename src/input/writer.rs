//! Collects a reader's text with its headings, emphasis and code.

use super::Source;
use crate::span::Span;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Heading,
    Emphasis,
    Code,
}

#[derive(Default)]
pub(super) struct Writer {
    pub source: Source,
    /// By style: how deeply it is nested, and where the outermost began.
    open: [(usize, usize); 3],
}

impl Writer {
    pub fn push(&mut self, text: &str) {
        self.source.text.push_str(text);
    }

    pub fn at_line_start(&self) -> bool {
        self.source.text.is_empty() || self.source.text.ends_with('\n')
    }

    pub fn end_line(&mut self) {
        if !self.at_line_start() {
            self.push("\n");
        }
    }

    pub fn end_paragraph(&mut self) {
        self.end_line();
        if !self.source.text.is_empty() && !self.source.text.ends_with("\n\n") {
            self.push("\n");
        }
    }

    pub fn start_page(&mut self) {
        self.source.pages.push(self.source.text.len() as u32);
    }

    pub fn open(&mut self, style: Style) {
        let (depth, start) = &mut self.open[style as usize];
        if *depth == 0 {
            *start = self.source.text.len();
        }
        *depth += 1;
    }

    pub fn is_open(&self, style: Style) -> bool {
        self.open[style as usize].0 > 0
    }

    pub fn close(&mut self, style: Style) {
        let (depth, start) = self.open[style as usize];
        self.open[style as usize].0 = depth.saturating_sub(1);
        let span = Span::new(start, self.source.text.len());
        if depth != 1 || span.start == span.end {
            return;
        }
        let layout = &mut self.source.layout;
        let spans = match style {
            Style::Heading => &mut layout.headings,
            Style::Emphasis => &mut layout.emphasis,
            Style::Code => &mut layout.code,
        };
        match spans.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => spans.push(span),
        }
    }

    pub fn styled(&mut self, style: Style, text: &str) {
        self.open(style);
        self.push(text);
        self.close(style);
    }
}
