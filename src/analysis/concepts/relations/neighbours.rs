//! What the pairs around a pair say of it. If A、B、C are listed together and two are kinds of Y, so is the third.

use super::evidence::{Candidate, Scene};

/// A pair with less has no say, and is not judged again.
const LEAST_CHANCE: f32 = 0.01;

/// By concept: those that it may be narrower than, each with the chance of that.
struct Parents(Vec<Vec<(usize, f32)>>);

impl Parents {
    fn chance(&self, narrower: usize, broader: usize) -> f32 {
        self.0[narrower].iter().find(|parent| parent.0 == broader).map_or(0.0, |parent| parent.1)
    }
}

fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

/// The candidates that have any chance, with the last columns of their rows filled in. `chances` are the first ones.
pub fn among_neighbours(scene: &Scene, candidates: Vec<Candidate>, chances: &[f32]) -> Vec<Candidate> {
    let mut likely: Vec<(Candidate, f32)> = candidates.into_iter().zip(chances.iter().copied()).collect();
    likely.retain(|(_, chance)| *chance >= LEAST_CHANCE);
    let mut parents = Parents(vec![Vec::new(); scene.subjects.len()]);
    let mut members = vec![Vec::new(); scene.subjects.len()];
    for (candidate, chance) in &likely {
        parents.0[candidate.narrower].push((candidate.broader, *chance));
        members[candidate.broader].push((candidate.narrower, *chance));
    }
    for &mut (Candidate { narrower, broader, ref mut row, .. }, chance) in &mut likely {
        let subject = &scene.subjects[narrower];
        let rivals = || parents.0[narrower].iter().filter(|parent| parent.0 != broader);
        let others = || members[broader].iter().filter(|member| member.0 != narrower);
        let siblings = || others().filter(|member| subject.siblings.contains(&member.0)).map(|member| member.1);
        let namesakes = others().filter(|member| scene.subjects[member.0].ending(1) == subject.ending(1));
        row.first_chance = chance;
        row.reversed = parents.chance(broader, narrower);
        row.best_rival = greatest(rivals().map(|rival| rival.1)) - chance;
        row.best_sibling = greatest(siblings());
        row.mean_sibling =
            if subject.siblings.is_empty() { -1.0 } else { siblings().sum::<f32>() / subject.siblings.len() as f32 };
        row.best_namesake = greatest(namesakes.map(|member| member.1));
        row.other_members = others().map(|member| member.1).sum();
        row.by_way_of_another = greatest(rivals().map(|&(rival, it)| it.min(parents.chance(rival, broader))));
        row.share_a_parent = greatest(rivals().map(|&(rival, it)| it.min(parents.chance(broader, rival))));
    }
    likely.into_iter().map(|(candidate, _)| candidate).collect()
}
