//! The words by which a sentence leans on the one before it.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::text::cues::NAMING;
use crate::text::{Document, Tokens};

/// What ties a sentence to the one before, and means nothing in a glossary.
const OPENERS: &str = "除此之外 此外 另外 因此 所以 因而 于是 但是 然而 不过 同时 其中 这里 在这里 首先 其次 最后 总之 可见 由此可见 实际上 \
    事实上 其实 例如 比如 换句话说 也就是说 简言之 简而言之 简单来说 简单地说 具体来说 具体地说 具体而言 那么 相反 反之 类似地 同样 \
    同样的 同样地 众所周知 注意 我们知道 为此 相应地 另一方面 一方面 接下来 综上所述 如前所述 如上所述";
/// Those that take no comma.
const BARE_OPENERS: &[&str] = &["而", "但", "但是", "因此", "所以", "其中", "那么", "于是", "则"];
const POINTERS: &[&str] =
    &["这", "这种", "这样", "这个", "这些", "这一", "这类", "此", "上述", "该", "此类", "这时", "此时"];

pub fn without_openers(doc: &Document, mut words: Tokens, name: &Tokens) -> Tokens {
    loop {
        let comma =
            words.clone().take(10).find(|&at| matches!(doc.text_at(at), "," | ":")).filter(|&at| at > words.start);
        let is_opener = |comma: &usize| {
            let clause = doc.folded(words.start..*comma);
            static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| OPENERS.split_whitespace().collect());
            WORDS.contains(clause) || (clause.starts_with('如') && clause.ends_with("所示"))
        };
        let bare = BARE_OPENERS.contains(&doc.text_at(words.start)).then_some(words.start);
        match comma.filter(is_opener).or(bare) {
            Some(last) if last + 3 < words.end && !(words.start..=last).contains(&name.start) => words.start = last + 1,
            _ => return words,
        }
    }
}

/// Whether the words only name what the sentence before describes: 这种现象称为X, or 称为X alone.
pub fn points_back(doc: &Document, words: &Tokens, name: &Tokens) -> bool {
    let lead = words.start..name.start.max(words.start);
    let says = |cues: &[&str]| lead.clone().any(|at| cues.contains(&doc.text_at(at)));
    let is_bare = lead.len() <= 10 && !says(&[","]) && (!says(&["的"]) || POINTERS.contains(&doc.text_at(words.start)));
    let has_no_subject = lead.len() <= 2 && NAMING.contains(&doc.text_at(words.start));
    is_bare && (has_no_subject || says(POINTERS)) && (says(NAMING) || says(&["就是", "便是", "即"]))
}
