//! The text as a tree of headings, paragraphs and items: what stands under what, what beside what, and the name that
//! each opens with.

mod edges;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::edges::is_colon;
pub use self::edges::{LONGEST_NAME, after_asides, name_from};
use crate::text::layout::Kind;
use crate::text::{Document, Tokens};

/// What a heading adds to the name that it is about: 迎角的定义, 什么是迎角.
const ABOUT: &[&str] = &["定义", "概念", "含义", "简介", "概述", "介绍"];
const ASKING: &[&str] = &["什么是", "何谓", "何为"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeadShape {
    /// The block's first sentence is the name and no more: a heading, a short line, or 迎角： over a list.
    Alone,
    /// 迎角：翼弦与气流的夹角。 Or with 【迎角】.
    BeforeColon,
    /// It is in emphasis, and the sentence runs on.
    Emphasised,
}

/// The name that a block opens with.
#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    pub name: Tokens,
    pub shape: HeadShape,
    pub sentence: usize,
    /// What the rest of its sentence says of it.
    pub meaning: Tokens,
}

pub struct Block {
    pub sentences: Range<usize>,
    pub parent: Option<usize>,
    /// The block that it speaks of: its parent, or the one above that if the parent only says 定义.
    topic: Option<usize>,
    /// Blocks of one kind and depth under one parent are siblings, and have the same number here.
    pub family: usize,
    pub children: usize,
    pub head: Option<Head>,
}

pub struct Blocks {
    pub all: Vec<Block>,
    pub families: usize,
    by_sentence: Vec<u32>,
}

fn without_heading_words(doc: &Document, mut name: Tokens) -> Tokens {
    let asking = (name.start + 1..name.end).take(2).find(|&end| ASKING.contains(&doc.folded(name.start..end)));
    name.start = asking.unwrap_or(name.start);
    if name.len() > 1 && ABOUT.contains(&doc.text_at(name.end - 1)) {
        name.end -= if name.len() > 2 && doc.text_at(name.end - 2) == "的" { 2 } else { 1 };
    }
    name
}

#[inline(never)]
fn head(doc: &Document, sentence: usize) -> Option<Head> {
    let Tokens { start, end } = doc.sentences[sentence].tokens;
    let name = name_from(doc, start, end).unwrap_or(start..start);
    let after = after_asides(doc, name.end, end);
    let is_stop = |at: usize| matches!(doc.text_at(at), "。" | "?" | ".") || is_colon(doc, at);
    if !name.is_empty() && (after == end || (after + 1 == end && is_stop(after))) {
        return Some(Head {
            name: without_heading_words(doc, name),
            shape: HeadShape::Alone,
            sentence,
            meaning: end..end,
        });
    }
    let is_bracketed = doc.text_at(start) == "【" && after > name.end;
    if !name.is_empty() && (is_bracketed || is_colon(doc, after)) {
        let meaning = (after..end).find(|&at| !is_colon(doc, at)).unwrap_or(end)..end;
        return Some(Head { name: without_heading_words(doc, name), shape: HeadShape::BeforeColon, sentence, meaning });
    }
    let name = (start + 1..end).take(10).map(|end| start..end).find(|name| doc.is_emphasised(name.clone()))?;
    Some(Head { meaning: after_asides(doc, name.end, end)..end, name, shape: HeadShape::Emphasised, sentence })
}

/// Whether the block is only a word such as 定义, over what gives the meaning of the name above it.
fn is_title_of_meaning(doc: &Document, block: &Block) -> bool {
    let is_label = |head: &Head| head.shape == HeadShape::Alone && ABOUT.contains(&doc.folded(head.name.clone()));
    block.head.as_ref().is_some_and(is_label)
}

/// A block stands under the last one before it that is less deep.
fn depth(kind: Kind, is_title_line: bool) -> u16 {
    match kind {
        Kind::Heading(level) => level.into(),
        Kind::Paragraph if is_title_line => 300,
        Kind::Paragraph => 301,
        // There is room under each for the paragraphs that it is the title of.
        Kind::Item(depth) => 302 + 2 * u16::from(depth),
        _ => 900,
    }
}

/// Whether an item has a label such as 1. or （一）, and not a bullet.
fn has_counter(doc: &Document, paragraph: u32) -> bool {
    doc.paragraph_span(paragraph).of(&doc.text).starts_with(|c: char| c.is_alphanumeric() || matches!(c, '(' | '（'))
}

impl Blocks {
    pub fn new(doc: &Document) -> Self {
        let (mut all, mut by_sentence) = (Vec::<Block>::new(), Vec::with_capacity(doc.sentences.len()));
        let mut families: FxHashMap<(Option<usize>, u16), usize> = FxHashMap::default();
        // The blocks that the next one may stand under, each with its depth.
        let mut open: Vec<(usize, u16)> = Vec::new();
        // The depth of a paragraph, while the last item is a title such as （一）流动资产.
        let mut under_title: Option<u16> = None;
        for paragraph in doc.sentences.chunk_by(|a, b| a.paragraph == b.paragraph) {
            let sentences = by_sentence.len()..by_sentence.len() + paragraph.len();
            by_sentence.resize(sentences.end, all.len() as u32);
            let head = head(doc, sentences.start);
            let is_title_line = paragraph.len() == 1
                && doc.text_at(paragraph[0].tokens.end - 1) != "。"
                && head.as_ref().is_some_and(|head| head.shape == HeadShape::Alone);
            let kind = paragraph[0].kind;
            let depth = under_title.filter(|_| kind == Kind::Paragraph).unwrap_or(depth(kind, is_title_line));
            if kind != Kind::Paragraph {
                // A bare item straight after its sibling only ends a list of names.
                let follows_sibling = open.last().is_some_and(|&(_, last)| last == depth);
                let is_title = kind.is_item() && is_title_line && has_counter(doc, paragraph[0].paragraph);
                under_title = (is_title && !follows_sibling).then_some(depth + 1);
            }
            open.truncate(open.partition_point(|&(_, above)| above < depth));
            let parent = open.last().map(|&(parent, _)| parent);
            if let Some(parent) = parent {
                all[parent].children += 1;
            }
            let new_family = families.len();
            let family = *families.entry((parent, depth)).or_insert(new_family);
            open.push((all.len(), depth));
            let is_label = |parent: usize| is_title_of_meaning(doc, &all[parent]);
            let topic = parent.and_then(|parent| if is_label(parent) { all[parent].parent } else { Some(parent) });
            all.push(Block { sentences, parent, topic, family, children: 0, head });
        }
        Self { all, families: families.len(), by_sentence }
    }

    #[inline]
    pub fn of(&self, sentence: usize) -> &Block {
        &self.all[self.by_sentence[sentence] as usize]
    }

    /// The head of the block that a sentence is in.
    pub fn own_head(&self, sentence: usize) -> Option<&Head> {
        self.of(sentence).head.as_ref()
    }

    /// The head of the block above, which the sentence speaks of.
    pub fn parent_head(&self, sentence: usize) -> Option<&Head> {
        self.all[self.of(sentence).topic?].head.as_ref()
    }

    /// Whether a sentence is in the block of the sentence `above`, or in one directly under it.
    pub fn is_under(&self, sentence: usize, above: usize) -> bool {
        let block = self.by_sentence[above];
        self.by_sentence[sentence] == block
            || [self.of(sentence).parent, self.of(sentence).topic].contains(&Some(block as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::stored::ModelFile;
    use crate::text::{Dictionary, WordList};

    fn document(markdown: &str) -> Document {
        let words = WordList::from_bytes(include_bytes!("../../../models/words.bin")).unwrap();
        let source = crate::input::read("a.md", markdown.as_bytes()).unwrap();
        Document::new(&source.text, &source.layout, &[], &Dictionary::new(words))
    }

    #[test]
    fn a_head_is_the_name_without_its_english_or_what_the_heading_adds() {
        let doc = document(
            "# 什么是素烧\n\n# 釉烧的定义\n\n- 坯体的收缩率（shrinkage）：干燥前后的长度之比。\n- 【窑变】釉色自行改变。\n\
             - 化妆土 slip：盖住坯色的泥浆。\n\n**匣钵**用来隔开火焰，也能承重。\n\n工人点火，然后封门。",
        );
        let heads = Blocks::new(&doc).all.into_iter().map(|block| block.head.map(|it| (doc.folded(it.name), it.shape)));
        use HeadShape::{Alone, BeforeColon, Emphasised};
        let expected = [
            Some(("素烧", Alone)),
            Some(("釉烧", Alone)),
            Some(("坯体的收缩率", BeforeColon)),
            Some(("窑变", BeforeColon)),
            Some(("化妆土", BeforeColon)),
            Some(("匣钵", Emphasised)),
            None,
        ];
        assert_eq!(heads.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_numbered_title_has_its_paragraphs_and_the_last_of_a_list_of_names_has_none() {
        let parents = |text: &str| Blocks::new(&document(text)).all.iter().map(|it| it.parent).collect::<Vec<_>>();
        let titled = parents("一、烧成\n\n（一）素烧\n\n温度较低。\n\n不必施釉。\n\n（二）釉烧\n\n温度较高。\n");
        assert_eq!(titled, [None, Some(0), Some(1), Some(1), Some(0), Some(4)]);
        assert_eq!(parents("1. 素烧\n2. 釉烧\n\n两者都要入窑。\n"), [None, None, None]);
    }

    #[test]
    fn items_stand_under_their_parent_and_beside_their_own_siblings() {
        let blocks = Blocks::new(&document("# 烧成\n\n- 素烧\n  - 温度较低\n- 釉烧\n  - 温度较高\n\n# 装饰\n"));
        let parents: Vec<_> = blocks.all.iter().map(|block| block.parent).collect();
        assert_eq!(parents, [None, Some(0), Some(1), Some(0), Some(3), None]);
        assert_eq!(blocks.all.iter().map(|block| block.family).collect::<Vec<_>>(), [0, 1, 2, 1, 3, 0]);
    }
}
