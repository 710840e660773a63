//! Makes groups of the names that are one concept.

use std::cmp::Ordering;

use super::Tuning;

const CERTAIN: f32 = 0.9;

/// Two names, and the chance that they are one concept.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub names: [usize; 2],
    pub chance: f32,
}

/// How well a name would head an entry. The fields count in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Prominence {
    /// The user asked for it, so it heads an entry of its own.
    pub is_known: bool,
    pub is_chinese: bool,
    /// It has neither its English nor its symbol in it.
    pub is_bare: bool,
    pub worth: f32,
}

/// Every name is in one group, which has its head first. The surest pairs join first. Two groups that both have several
/// names join only if they are certainly one, so that one mistake cannot make a chain.
pub fn join(names: &[Prominence], pairs: &[Pair], tuning: &Tuning) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = (0..names.len()).map(|name| vec![name]).collect();
    let mut head_of: Vec<usize> = (0..names.len()).collect();
    let mut likely: Vec<&Pair> = pairs.iter().filter(|pair| pair.chance >= tuning.join_from).collect();
    likely.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    for pair in likely {
        let [mut head, mut member] = pair.names.map(|name| head_of[name]);
        if names[head].partial_cmp(&names[member]) == Some(Ordering::Less) {
            (head, member) = (member, head);
        }
        let would_chain = groups[head].len() > 1 && groups[member].len() > 1 && pair.chance < CERTAIN;
        if head == member || would_chain || names[member].is_known {
            continue;
        }
        for name in std::mem::take(&mut groups[member]) {
            head_of[name] = head;
            groups[head].push(name);
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(worth: f32) -> Prominence {
        Prominence { is_known: false, is_chinese: true, is_bare: true, worth }
    }

    fn joined(names: &[Prominence], pairs: &[(usize, usize, f32)]) -> Vec<Vec<usize>> {
        let pairs: Vec<Pair> = pairs.iter().map(|&(a, b, chance)| Pair { names: [a, b], chance }).collect();
        join(names, &pairs, &Tuning::default())
    }

    #[test]
    fn the_worthiest_chinese_name_heads_its_group() {
        let names = [Prominence { is_chinese: false, ..name(0.9) }, name(0.3), name(0.6), name(0.8)];
        assert_eq!(joined(&names, &[(0, 1, 0.9), (1, 2, 0.8), (2, 3, 0.1)]), [vec![2, 1, 0], vec![3]]);
    }

    #[test]
    fn two_groups_join_only_for_certain() {
        let names = [name(0.9), name(0.8), name(0.7), name(0.6)];
        assert_eq!(joined(&names, &[(0, 1, 1.0), (2, 3, 1.0), (1, 2, 0.7)]), [[0, 1], [2, 3]]);
        assert_eq!(joined(&names, &[(0, 1, 1.0), (2, 3, 1.0), (1, 2, 0.95)]), [[0, 1, 2, 3]]);
    }

    #[test]
    fn known_terms_stay_apart() {
        let known = Prominence { is_known: true, ..name(0.1) };
        assert_eq!(joined(&[name(0.9), known, known], &[(0, 1, 0.9), (1, 2, 1.0)]), [vec![1, 0], vec![2]]);
    }
}
