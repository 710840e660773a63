//! Which of a project's texts do some new files revise, and what are its texts then?

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::input::Source;

/// An earlier text is known by so many clauses from its start.
const COMPARED: usize = 1000;
/// A clause of fewer bytes, such as a heading's number or "for example", is in any text.
const SHORTEST_CLAUSE: usize = 12;
/// A text is revised if one in so many of its clauses is kept: under another file name, and under its own.
const KEPT_ONE_IN: usize = 3;
const KEPT_ONE_IN_SAME_FILE: usize = 10;

type Sources = Vec<Arc<Source>>;

/// The stretches between marks of any kind, so that neither the language nor the choice of stops matters.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let stretches = text.split(|c: char| !c.is_alphanumeric() && c != ' ').map(str::trim);
    stretches.filter(|clause| clause.len() >= SHORTEST_CLAUSE)
}

/// For each of the `earlier` texts, the one of the `new` that keeps most of it, if together they revise it.
fn successors(earlier: &[Arc<Source>], new: &[Arc<Source>]) -> Vec<Option<usize>> {
    let mut holders: FxHashMap<&str, usize> = FxHashMap::default();
    for (at, source) in new.iter().enumerate() {
        holders.extend(clauses(&source.text).take(earlier.len().max(4) * COMPARED).map(|clause| (clause, at)));
    }
    let successor = |old: &Arc<Source>| {
        let (mut kept, mut count) = (vec![0; new.len()], 0);
        for clause in clauses(&old.text).take(COMPARED) {
            count += 1;
            if let Some(&holder) = holders.get(clause) {
                kept[holder] += 1;
            }
        }
        let best = (0..new.len()).filter(|&at| kept[at] > 0).max_by_key(|&at| kept[at])?;
        let is_same_file = !old.name.is_empty() && old.name == new[best].name;
        let one_in = if is_same_file { KEPT_ONE_IN_SAME_FILE } else { KEPT_ONE_IN };
        (one_in * kept.iter().sum::<usize>() >= count).then_some(best)
    };
    // A text that is there already revises no other, however alike they are.
    let is_known = |at: &usize| earlier.iter().any(|old| old.text == new[*at].text);
    let unchanged = |old: &Arc<Source>| new.iter().position(|source| source.text == old.text);
    earlier.iter().map(|old| unchanged(old).or_else(|| successor(old).filter(|at| !is_known(at)))).collect()
}

/// Each new text stands in place of those that it revises, or else comes last.
fn in_place(earlier: &[Arc<Source>], new: &[Arc<Source>], successors: &[Option<usize>]) -> Sources {
    let replaced = earlier.iter().zip(successors).map(|(old, successor)| match successor {
        Some(at) if new[*at].text != old.text => &new[*at],
        _ => old,
    });
    each_once(replaced.chain(new))
}

fn each_once<'a>(sources: impl Iterator<Item = &'a Arc<Source>>) -> Sources {
    let mut once: Sources = Vec::new();
    for source in sources {
        if once.iter().all(|kept| kept.text != source.text) {
            once.push(source.clone());
        }
    }
    once
}

/// A project's texts once these are added. A revised file counts once, in its new wording.
pub fn added(earlier: &[Arc<Source>], new: &[Arc<Source>]) -> Sources {
    in_place(earlier, new, &successors(earlier, new))
}

/// A project's texts with these in place of the one at `at`.
pub fn replaced(earlier: &[Arc<Source>], at: usize, new: &[Arc<Source>]) -> Sources {
    each_once(earlier.iter().take(at).chain(new).chain(earlier.iter().skip(at + 1)))
}

/// The texts that a project's work goes on with when these are opened. `None` if they have nothing to do with it. If
/// they revise only some of its files, it keeps the others.
pub fn opened(earlier: &[Arc<Source>], new: &[Arc<Source>]) -> Option<Sources> {
    let successors = successors(earlier, new);
    if successors.iter().all(Option::is_none) {
        return None;
    }
    let is_changed =
        |(old, successor): (&Arc<Source>, &Option<usize>)| successor.is_some_and(|at| new[at].text != old.text);
    let revises_some = successors.contains(&None) && earlier.iter().zip(&successors).any(is_changed);
    Some(if revises_some { in_place(earlier, new, &successors) } else { new.to_vec() })
}
