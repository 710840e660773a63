//! Authors break a line by hand both to part two entries and to make a sentence fit its box.

use roxmltree::{Node, NodeId};
use rustc_hash::FxHashSet;

use crate::input::archive::Xml;
use crate::text::{ends_sentence, is_headword, opens_entry};

/// In characters. A shorter line is a name or a title, unless it has begun to say something.
const LONGEST_TITLE: usize = 18;

fn is_cut(line: &str, next: &str) -> bool {
    let has_begun = line.contains(['是', '指', '称', '稱', '叫', '，', '：']) || line.chars().count() > LONGEST_TITLE;
    let is_whole = ends_sentence(line) || is_headword(line) || next.is_empty() || opens_entry(line, next);
    !is_whole && (has_begun || line.ends_with('、'))
}

/// The line breaks of a paragraph that stand in the middle of a sentence.
pub(super) fn in_sentences(paragraph: Node) -> FxHashSet<NodeId> {
    let (mut lines, mut breaks) = (vec![String::new()], Vec::new());
    for node in paragraph.children().flat_map(|child| [child].into_iter().chain(child.children())) {
        match (node.name(), lines.last_mut()) {
            ("t", Some(line)) => line.push_str(node.text().unwrap_or_default()),
            ("br", _) => {
                breaks.push(node.id());
                lines.push(String::new());
            }
            _ => {}
        }
    }
    // A break is inside a sentence only if that goes on to an end, or if a comma says that it must.
    let (mut inside, mut will_end) = (FxHashSet::default(), false);
    for (at, &node) in breaks.iter().enumerate().rev() {
        let (line, next) = (lines[at].trim(), lines[at + 1].trim());
        will_end |= next.contains(['。', '；', '，']);
        will_end = is_cut(line, next) && (will_end || line.ends_with(['，', '、']));
        inside.extend(will_end.then_some(node));
    }
    inside
}
