//! What a person sees at a glance: the blocks of a text, and the marks inside them.

use serde::{Deserialize, Serialize};

use crate::text::span::Span;

/// Of a figure, in characters.
const LONGEST_DESCRIPTION: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// With its level, from 1.
    Heading(u8),
    #[default]
    Paragraph,
    /// With its depth, from 0.
    Item(u8),
    /// With its column, from 0. The cells of a row share a line, with tabs between them.
    Cell(u8),
    Caption,
    /// A footnote, a text box or a speaker's note.
    Note,
    Formula,
    Code,
    /// Part of the document but not of its matter, such as its contents and references.
    Aside,
}

impl Kind {
    pub fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_))
    }

    pub fn is_item(self) -> bool {
        matches!(self, Self::Item(_))
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Self::Cell(_))
    }

    /// Whether a page's layout may set it in the middle of a sentence.
    pub fn floats(self) -> bool {
        matches!(self, Self::Caption | Self::Note)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub span: Span,
    pub kind: Kind,
}

/// Where a file has a picture. Only that is kept, and the picture is fetched from the file when it is wanted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureLink {
    /// A part of the file, or a file beside it. `crop` is the thousandths cut from its left, top, right and bottom.
    File { path: String, crop: [u16; 4] },
    /// The hash of its Base64 in the file's text.
    Inline(u64),
    /// Of a PDF's page, from 1: its left, top, right and bottom in points.
    Area { page: u32, area: [u16; 4] },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// It stands before the block that starts here, or after the one that this lies in.
    pub at: u32,
    pub link: PictureLink,
    /// What its author wrote for those who cannot see it.
    pub description: String,
    /// The blocks of the text that are its labels. Its picture shows them, and so stands in for them.
    pub labels: Vec<Span>,
}

impl Figure {
    pub fn new(at: u32, link: PictureLink, description: &str, labels: Vec<Span>) -> Self {
        Self { at, link, description: description.trim().chars().take(LONGEST_DESCRIPTION).collect(), labels }
    }

    fn shifted(&self, by: usize) -> Self {
        let labels = self.labels.iter().map(|label| label.shifted(by)).collect();
        Self { at: self.at + by as u32, labels, ..self.clone() }
    }
}

/// What a file's format says of its text. Each list is in order and disjoint. Where there is no block, as in plain
/// text, [`crate::text::outline`] infers one. Superscripts and subscripts are in the text itself: 10⁹, H₂O.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub blocks: Vec<Block>,
    pub emphasis: Vec<Span>,
    /// Program code, and formulas as `$TeX$`: shown, never analysed.
    pub code: Vec<Span>,
    #[serde(default)]
    pub figures: Vec<Figure>,
    /// An empty cell has no block, so this has the start and the true column of each cell that follows one. It also has
    /// the paragraphs that are alone in a row.
    #[serde(default)]
    pub columns: Vec<(u32, u8)>,
    /// The blocks that no audience sees: a speaker's notes, and what lies beside a slide.
    #[serde(default)]
    pub backstage: Vec<Span>,
}

impl Layout {
    /// Whether every span lies on `text`, and the lists are as they should be.
    pub fn fits(&self, text: &str) -> bool {
        let fits = |spans: &Vec<Span>| {
            spans.iter().all(|span| text.get(span.range()).is_some())
                && spans.windows(2).all(|pair| pair[0].end <= pair[1].start)
        };
        [&self.spans(|_| true), &self.emphasis, &self.code, &self.backstage].into_iter().all(fits)
    }

    /// Where the blocks of some kinds are.
    pub fn spans(&self, wanted: impl Fn(Kind) -> bool) -> Vec<Span> {
        self.blocks.iter().filter(|block| wanted(block.kind)).map(|block| block.span).collect()
    }

    /// What the analysis of one stretch of the text needs.
    pub fn part(&self, span: Span) -> Self {
        let inside = |spans: &[Span]| span.among(spans).iter().filter_map(|it| it.inside(span)).collect();
        let from = &self.blocks[self.blocks.partition_point(|block| block.span.end <= span.start)..];
        let blocks = from.iter().take_while(|block| block.span.start < span.end);
        let blocks = blocks.filter_map(|block| Some(Block { span: block.span.inside(span)?, ..*block })).collect();
        Self { blocks, emphasis: inside(&self.emphasis), code: inside(&self.code), ..Self::default() }
    }

    /// Adds the layout of a text that starts at `start`, after all of this one.
    pub fn append(&mut self, other: &Self, start: usize) {
        self.blocks.extend(other.blocks.iter().map(|block| Block { span: block.span.shifted(start), ..*block }));
        self.emphasis.extend(other.emphasis.iter().map(|span| span.shifted(start)));
        self.code.extend(other.code.iter().map(|span| span.shifted(start)));
        self.figures.extend(other.figures.iter().map(|figure| figure.shifted(start)));
        self.backstage.extend(other.backstage.iter().map(|span| span.shifted(start)));
        self.columns.extend(other.columns.iter().map(|&(at, column)| (at + start as u32, column)));
    }
}
