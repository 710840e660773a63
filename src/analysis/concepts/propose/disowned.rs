//! A teacher quotes a wrong definition in order to ask about it or to put it right. That defines nothing.

use super::{Mention, Text};

/// These stand just before the name. Elsewhere they may be a part of what a term means.
const MISTAKEN: [&str; 6] = ["误以为", "误认为", "错误地认为", "同学以为", "学生以为", "有人以为"];
const ASKING: [&str; 4] = ["说法对吗", "话对吗", "正确吗", "说法是否"];
/// How the next sentence opens, if it takes the last one back.
const REFUTING: [&str; 8] =
    ["不对,", "不对。", "这是错", "这是不对", "这不对", "这种说法是错", "这种说法不对", "请指出其错"];

impl Text<'_> {
    pub(super) fn is_disowned(&self, sentence: usize, mention: &Mention) -> bool {
        let doc = self.doc;
        let words = |at: usize| doc.sentences.get(at).map_or("", |it| doc.folded(it.tokens.clone()));
        let (own, next) = (words(sentence), words(sentence + 1));
        let opening = doc.sentences[mention.sentence].tokens.start..mention.tokens.start;
        let before = if opening.is_empty() { "" } else { doc.folded(opening) };
        MISTAKEN.iter().any(|sign| before.trim_end_matches(|c: char| !c.is_alphanumeric()).ends_with(sign))
            || ASKING.iter().any(|sign| own.contains(sign) || (next.starts_with('这') && next.contains(sign)))
            || REFUTING.iter().any(|sign| next.starts_with(sign))
    }
}
