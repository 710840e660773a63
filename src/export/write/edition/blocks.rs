//! A chapter's text as HTML: its headings, paragraphs, lists, tables and figures.

use super::tables;
use super::words::Words;
use crate::export::write::formulas::formula_as_html;
use crate::export::write::{Contents, escape};
use crate::input::chapters::Chapter;
use crate::input::figures::OriginalId;
use crate::messages::msg;
use crate::text::layout::{Figure, Kind};
use crate::text::span::Span;
use crate::text::{ShownBlock, formula_spans, is_caption, shown_blocks};

pub(super) struct Heading {
    pub id: String,
    /// Of its element.
    pub level: usize,
    pub title: String,
}

#[derive(Default)]
pub(super) struct ChapterText {
    pub html: String,
    pub headings: Vec<Heading>,
}

struct Setter<'a> {
    contents: &'a Contents<'a>,
    words: &'a Words<'a>,
    /// Those of the chapter that are not yet set.
    figures: &'a [(OriginalId, Figure)],
    /// The source's levels of the headings that are open. The page's have no gaps, whatever these have.
    levels: Vec<u8>,
    out: ChapterText,
}

/// Without the signs that make it one in pasted Markdown.
fn title_of(heading: Span, text: &str) -> Span {
    Span { start: heading.end - heading.of(text).trim_start_matches(['#', ' ']).len() as u32, ..heading }
}

impl Setter<'_> {
    /// Sets those that stand before this offset, or at it.
    fn figures_up_to(&mut self, offset: u32) {
        let (due, later) = self.figures.split_at(self.figures.partition_point(|(_, figure)| figure.at <= offset));
        for (original, Figure { link, description, .. }) in due {
            let Some(picture) = self.contents.order.edition.pictures.get(&(*original, link.clone())) else {
                let lack = self.contents.locale.say(msg::FIGURE_NOT_SHOWN);
                self.out.html += &format!("<p class=\"caption\">{lack}{}</p>\n", escape(description));
                continue;
            };
            let name = if description.is_empty() { self.contents.locale.say(msg::A_FIGURE) } else { description };
            let size = picture.size.map(|[width, height]| format!(" width=\"{width}\" height=\"{height}\""));
            let (name, size, url) = (escape(name), size.unwrap_or_default(), &picture.url);
            self.out.html += &format!("<figure><img alt=\"{name}\"{size} loading=\"lazy\" src=\"{url}\"></figure>\n");
        }
        self.figures = later;
    }

    fn heading(&mut self, block: &ShownBlock, given_level: u8) -> String {
        self.levels.retain(|&open| open < given_level);
        self.levels.push(given_level);
        let (title, level) = (title_of(block.span(), &self.words.corpus.text), (2 + self.levels.len()).min(6));
        let id = format!("h{}", title.start);
        let html = format!(
            "<h{level} id=\"{id}\">{}{}</h{level}>\n",
            self.words.targets(block.span()),
            self.words.of(&[title])
        );
        self.out.headings.push(Heading { id, level, title: title.of(&self.words.corpus.text).replace("**", "") });
        html
    }

    fn block(&mut self, block: &ShownBlock) -> String {
        let (text, targets) = (block.span().of(&self.words.corpus.text), self.words.targets(block.span()));
        let is_formula = || formula_spans(text).next().is_some_and(|(whole, _)| whole.range() == (0..text.len()));
        let class = match block.kind {
            Kind::Heading(level) if !text.trim_matches(['#', ' ', '*']).is_empty() => {
                return self.heading(block, level);
            }
            Kind::Code => {
                return format!("<pre class=\"wide\">{targets}{}</pre>\n", escape(text.trim_matches(['\n', '\r'])));
            }
            Kind::Formula => {
                return format!("<p class=\"wide formula\">{targets}{}</p>\n", formula_as_html(text.trim_matches('$')));
            }
            Kind::Item(depth) => {
                let depth = depth.min(4);
                return format!("<li class=\"depth{depth}\">{targets}{}</li>\n", self.words.of(&block.lines));
            }
            _ if is_formula() => " class=\"wide formula\"",
            Kind::Caption => " class=\"caption\"",
            _ if is_caption(text) => " class=\"caption\"",
            Kind::Note | Kind::Aside => " class=\"minor\"",
            _ => "",
        };
        format!("<p{class}>{targets}{}</p>\n", self.words.of(&block.lines))
    }

    /// Sets the first of these blocks, or the table or the list that it opens. Says how many it has taken.
    fn next(&mut self, blocks: &[ShownBlock]) -> usize {
        let next_figure = self.figures.first().map_or(u32::MAX, |(_, figure)| figure.at);
        let rows = tables::length(self.words.corpus, blocks);
        let items = blocks.iter().take_while(|it| it.kind.is_item() && it.span().start < next_figure).count();
        let html = if rows > 0 {
            tables::write(self.words, &blocks[..rows])
        } else if items > 0 {
            format!("<ul>\n{}</ul>\n", blocks[..items].iter().map(|item| self.block(item)).collect::<String>())
        } else {
            self.block(&blocks[0])
        };
        self.out.html += &html;
        if rows > 0 { rows } else { items.max(1) }
    }
}

pub(super) fn write(contents: &Contents, words: &Words, chapter: &Chapter) -> ChapterText {
    let (corpus, Span { start, end }) = (words.corpus, chapter.span);
    let mut blocks = shown_blocks(chapter.span.of(&corpus.text), &corpus.layout.part(chapter.span));
    for line in blocks.iter_mut().flat_map(|block| &mut block.lines) {
        *line = line.shifted(start as usize);
    }
    let next_chapter =
        contents.order.listing.coverage.chapters.iter().find(|other| other.span.start >= end.max(start + 1));
    let figures = &contents.order.edition.figures;
    let [from, to] = [start, next_chapter.map_or(u32::MAX, |next| next.span.start)]
        .map(|offset| figures.partition_point(|(_, figure)| figure.at < offset));
    let mut setter =
        Setter { contents, words, figures: &figures[from..to], levels: Vec::new(), out: ChapterText::default() };
    blocks.retain(|block| block.span().among(&contents.order.edition.omitted).is_empty());
    let mut rest = &blocks[..];
    // The page has already given the chapter's title.
    if let Some(first) = rest.first().filter(|it| title_of(it.span(), &corpus.text).of(&corpus.text) == chapter.title) {
        setter.out.html += &words.targets(first.span());
        rest = &rest[1..];
    }
    while let Some(first) = rest.first() {
        setter.figures_up_to(first.span().start);
        rest = &rest[setter.next(rest)..];
    }
    setter.figures_up_to(u32::MAX);
    setter.out
}
