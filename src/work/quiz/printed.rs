//! A paper as one half of the class gets it: A or B.

use super::{Item, Kind, Paper, Plan};
use crate::learn::Random;
use crate::text::hash;

pub struct Printed {
    pub is_b: bool,
    pub plan: Plan,
    /// Of all its questions.
    pub marks: f32,
    pub items: Vec<Item>,
    /// The answers of the matching questions, in the order in which they are lettered.
    pub bank: Vec<String>,
}

/// So many orders are tried for the letters of paper B.
const TRIES: usize = 200;

/// By matching question of paper B: its letter. That differs from the one which its number has in A, and where there
/// are enough questions for both, from the one which the question itself has there.
fn letters_of_b(of_a: &[usize], random: &mut Random) -> Vec<usize> {
    let (count, mut letters) = (of_a.len(), of_a.to_vec());
    for _ in 0..TRIES {
        random.shuffle(&mut letters);
        if (0..count).all(|at| letters[at] != of_a[at] && letters[at] != of_a[(at + count / 2) % count]) {
            return letters;
        }
    }
    of_a.iter().map(|letter| (letter + 1) % count).collect()
}

impl Paper {
    /// Paper B has the same questions in another order, with their choices in another order, and no matching question
    /// has the letter that its number has in A. All chance is seeded by the terms asked, so that a paper prints the
    /// same every time, and unlike any other.
    pub fn printed(&self, is_b: bool) -> Printed {
        let terms: String = self.items.iter().map(|item| item.question.answer.as_str()).collect();
        let (mut random, mut items) = (Random::new(hash(&terms)), self.items.clone());
        for item in &mut items {
            item.question.choices.retain(|choice| !choice.is_empty());
        }
        let count = items.iter().filter(|item| item.kind == Kind::Matching).count();
        // By matching question: the place of its answer in the bank.
        let mut letters: Vec<usize> = (0..count).collect();
        random.shuffle(&mut letters);
        // A key of A, B, C is the first that a student would guess.
        if count > 2 && letters.is_sorted() {
            letters.rotate_left(1);
        }
        if is_b {
            letters = letters_of_b(&letters, &mut random);
            let mut some_steps = |among: usize| if among > 1 { 1 + random.below(among - 1) } else { 0 };
            for section in items.chunk_by_mut(|a, b| a.kind == b.kind) {
                section.rotate_left(section.len() / 2);
            }
            for choices in
                items.iter_mut().filter(|item| !item.has_fixed_order()).map(|item| &mut item.question.choices)
            {
                let steps = some_steps(choices.len());
                choices.rotate_left(steps);
            }
        }
        let mut bank = vec![String::new(); count];
        for (item, letter) in items.iter().filter(|item| item.kind == Kind::Matching).zip(letters) {
            bank[letter].clone_from(&item.question.answer);
        }
        Printed { is_b, plan: self.plan.clone(), marks: self.marks(), items, bank }
    }
}
