//! A name that ends with another concept's mostly names a kind of that: 平方损失, 损失.

use rustc_hash::FxHashMap;

use super::{Link, Tie, may_link};
use crate::analysis::concepts::Concept;

/// What makes a word name something else than its head does: 非金属 is no metal.
const ALIENATING: &[char] =
    &['非', '反', '逆', '伪', '准', '类', '无', '不', '半', '假', '去', '抗', '超', '亚', '前', '后', '子', '的'];

/// The concept of each name, by its place.
pub type ByKey<'a> = FxHashMap<&'a str, usize>;

pub fn by_key(concepts: &[Concept]) -> ByKey<'_> {
    let keys = concepts.iter().enumerate().flat_map(|(at, concept)| concept.keys.iter().map(move |key| (key, at)));
    keys.map(|(key, at)| (key.as_str(), at)).collect()
}

/// The longest other concept that a name ends with. A word of two characters, such as 熊猫, is not made so.
pub fn head_of(concept: &Concept, by_key: &ByKey) -> Option<usize> {
    let name = concept.keys[0].as_str();
    let mut heads = name.char_indices().skip(1).map(|(at, _)| name.split_at(at));
    let (modifier, head) = heads
        .find(|(modifier, head)| modifier.len() + head.len() > 6 && !head.is_ascii() && by_key.contains_key(head))?;
    (!modifier.ends_with(ALIENATING) || modifier.len() > 3 && modifier.ends_with('子')).then(|| by_key[head])
}

/// Makes each of a book's concepts a kind of the one that its name ends with, unless a chapter that teaches both has
/// already judged that.
pub fn link_across_chapters(concepts: &mut [Concept]) {
    let by_key = by_key(concepts);
    let heads: Vec<Option<usize>> = concepts.iter().map(|concept| head_of(concept, &by_key)).collect();
    for (from, head) in heads.into_iter().enumerate() {
        let is_elsewhere = |&to: &usize| concepts[to].taught_in.iter().all(|it| !concepts[from].taught_in.contains(it));
        if let Some(to) = head.filter(is_elsewhere).filter(|&to| may_link(concepts, from, to)) {
            let link = Link { tie: Tie::KindOf, to: concepts[to].keys[0].clone(), evidence: String::new() };
            concepts[from].links.push(link);
        }
    }
}
