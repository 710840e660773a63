//! A long chapter is judged in parts, since a section teaches what the others take as known.

use std::ops::Range;

use super::names::Name;
use crate::text::Document;

const PART_TOKENS: usize = 2000;

/// A name in one part of the text.
pub struct LocalName {
    pub name: usize,
    pub part: usize,
    /// Among those of the name.
    pub mentions: Range<usize>,
    /// From 1, among the judged names of its part.
    pub rank: usize,
}

/// The sentences of each. They are of like size, and start at headings where they can.
pub fn parts(doc: &Document) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, sentence) in doc.sentences.iter().enumerate() {
        let length = sentence.tokens.start - doc.sentences[start].tokens.start;
        let enough = if sentence.kind.is_heading() { PART_TOKENS * 3 / 4 } else { PART_TOKENS * 3 / 2 };
        if length > enough && doc.tokens.len() - sentence.tokens.start > PART_TOKENS / 2 {
            parts.push(start..at);
            start = at;
        }
    }
    parts.push(start..doc.sentences.len());
    parts
}

pub fn local_names(names: &[Name], parts: &[Range<usize>]) -> Vec<LocalName> {
    let (mut local_names, mut ranks) = (Vec::new(), vec![0; parts.len()]);
    for (name, Name { mentions, .. }) in names.iter().enumerate().filter(|(_, name)| name.is_judged) {
        let mut start = 0;
        while let Some(first) = mentions.get(start) {
            let part = parts.partition_point(|part| part.end <= first.sentence);
            let end = start + mentions[start..].iter().take_while(|it| it.sentence < parts[part].end).count();
            ranks[part] += 1;
            local_names.push(LocalName { name, part, mentions: start..end, rank: ranks[part] });
            start = end;
        }
    }
    local_names
}
