//! Makes one entry of a term, its other spellings, its abbreviation, its English gloss and its short names.

use rustc_hash::FxHashMap;

use super::candidates::Candidates;
use super::{Term, glosses};
use crate::text::span::Span;
use crate::text::{Document, Key, Tokens};

/// A declared short name is merged only if at least this share of its uses follow the declaration. One that was in
/// use before has a meaning of its own, as 机场 has beside 军民合用机场（以下简称机场）.
const USES_AFTER: f32 = 0.8;

#[derive(Default)]
pub(super) struct Merges {
    /// By candidate: those merged into it.
    members: FxHashMap<usize, Vec<usize>>,
    glosses: FxHashMap<usize, Tokens>,
}

/// Sets the score of each merged candidate to 0, and gives its entry the better of the two. A wrong merge costs
/// more than a missed one, so an entry takes one gloss and one abbreviation: those that fit it best.
pub(super) fn merge(doc: &Document, candidates: &Candidates, scores: &mut [f32]) -> Merges {
    let (mut merges, mut pairs, mut abbreviated) = (Merges::default(), Vec::new(), rustc_hash::FxHashSet::default());
    for (full, short, declared) in candidates.aliases.iter().copied() {
        let after = candidates.all[short].each().filter(|tokens| tokens.start >= declared).count();
        pairs.extend((after as f32 >= USES_AFTER * candidates.all[short].count() as f32).then_some((full, short)));
    }
    for found in glosses::find(doc, candidates, scores) {
        let member = |tokens: Tokens| Some((found.owner, candidates.find(doc, tokens)?));
        if let Some(gloss) = found.gloss {
            let kept = merges.glosses.entry(found.owner).or_insert(gloss.clone());
            if doc.folded(kept.clone()) != doc.folded(gloss.clone()) {
                continue;
            }
            pairs.extend(member(gloss));
        }
        pairs.extend(found.abbreviation.filter(|_| abbreviated.insert(found.owner)).and_then(member));
    }
    for (owner, member) in pairs {
        let free = scores[owner] > 0.0 && !merges.members.contains_key(&member) && !candidates.all[member].known;
        let taken = scores[member] < 0.0;
        if owner != member && free && !taken {
            scores[owner] = scores[owner].max(std::mem::replace(&mut scores[member], -1.0));
            merges.members.entry(owner).or_default().push(member);
        }
    }
    for score in scores.iter_mut() {
        *score = score.max(0.0);
    }
    merges
}

impl Merges {
    #[inline(never)]
    pub fn term(&self, doc: &Document, candidates: &Candidates, at: usize, score: f32) -> Term {
        let (own, members) = (&candidates.all[at], self.members.get(&at).map_or(&[][..], Vec::as_slice));
        let gloss = self.glosses.get(&at);
        let mut occurrences: Vec<Span> = own.each().map(|tokens| doc.span(tokens)).collect();
        let mut variants = spellings(doc, own.each().zip(occurrences.iter().copied()));
        let term = variants.remove(0);
        for member in members.iter().map(|&member| &candidates.all[member]) {
            let placed = || member.each().map(|tokens| (tokens.clone(), doc.span(tokens)));
            let in_brackets = |tokens: &Tokens| {
                doc.tokens
                    .get(tokens.end)
                    .is_some_and(|_| matches!(doc.text_at(tokens.end), ")" | "," | ";") && follows_bracket(doc, tokens))
            };
            let before = occurrences.len();
            occurrences.extend(placed().filter(|(tokens, _)| !in_brackets(tokens)).map(|(_, span)| span));
            // A gloss that is never used on its own is no spelling of the term.
            if occurrences.len() > before
                || gloss.is_none_or(|gloss| doc.folded(gloss.clone()) != doc.folded(member.tokens()))
            {
                variants.extend(spellings(doc, placed()));
            }
        }
        let mut keys: Vec<Key> = Vec::new();
        for key in [&term].into_iter().chain(&variants).map(|spelling| Key::of(spelling)) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        // A short name inside the full one is not another occurrence.
        let count = Span::outermost(occurrences).len();
        Term { term, score, variants, keys, gloss: gloss.map(|gloss| doc.spelling(gloss.clone())), count }
    }
}

/// Whether a bracket opened a few words before.
fn follows_bracket(doc: &Document, tokens: &Tokens) -> bool {
    let mark = (tokens.start.saturating_sub(8)..tokens.start)
        .map(|at| doc.text_at(at))
        .rfind(|mark| matches!(*mark, "(" | ")"));
    mark == Some("(")
}

/// The distinct spellings, commonest first.
fn spellings(doc: &Document, occurrences: impl Iterator<Item = (Tokens, Span)>) -> Vec<String> {
    let (mut found, mut by_source) = (Vec::<(String, usize)>::new(), FxHashMap::default());
    for (tokens, span) in occurrences {
        if let Some(first) = found.first_mut().filter(|first| first.0 == span.of(&doc.text)) {
            first.1 += 1;
            continue;
        }
        let at = *by_source.entry(span.of(&doc.text)).or_insert_with(|| {
            let spelling = doc.spelling(tokens);
            found.iter().position(|known| known.0 == spelling).unwrap_or_else(|| {
                found.push((spelling, 0));
                found.len() - 1
            })
        });
        found[at].1 += 1;
    }
    found.sort_by_key(|spelling| std::cmp::Reverse(spelling.1));
    found.into_iter().map(|spelling| spelling.0).collect()
}
