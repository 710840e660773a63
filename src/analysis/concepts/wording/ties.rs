//! The words by which a sentence leans on the one before it.

use crate::text::cues::NAMING;
use crate::text::{Document, Tokens};

const POINTERS: &[&str] =
    &["这", "这种", "这样", "这个", "这些", "这一", "这类", "此", "上述", "该", "此类", "这时", "此时"];

/// Whether the words only name what the sentence before describes: 这种现象称为X, or 称为X alone.
pub fn points_back(doc: &Document, words: &Tokens, name: &Tokens) -> bool {
    let lead = words.start..name.start.max(words.start);
    let says = |cues: &[&str]| lead.clone().any(|at| cues.contains(&doc.text_at(at)));
    let is_bare = lead.len() <= 10 && !says(&[","]) && (!says(&["的"]) || POINTERS.contains(&doc.text_at(words.start)));
    let has_no_subject = lead.len() <= 2 && NAMING.contains(&doc.text_at(words.start));
    is_bare && (has_no_subject || says(POINTERS)) && (says(NAMING) || says(&["就是", "便是", "即"]))
}
