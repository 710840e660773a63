//! What the reader says of one piece: as it is sent and stored, and as chances.

use serde::{Deserialize, Serialize};

use crate::learn::sigmoid;

/// The names by which a model's file knows them, in the order of [`Said::odds`] and [`Said::pointers`].
pub const MARKS: [&str; 15] = [
    "begins",
    "ends",
    "inside",
    "taught",
    "defined",
    "told_of",
    "renames",
    "in_definition",
    "in_core",
    "in_wording",
    "opens_wording",
    "closes_wording",
    "opens_mention",
    "closes_mention",
    "in_mention",
];
pub const POINTERS: [&str; 2] = ["owner", "antecedent"];
/// Of each pointer, so many of the likeliest targets are kept.
pub const TARGETS: usize = 2;
/// Log odds are counted in steps this fine. That hides the last bits, in which processors differ.
const STEPS: f32 = 16.0;

/// A piece that another points at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// Its place in the passage, counting the outline.
    pub piece: u16,
    /// Out of 255.
    pub chance: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub odds: [i8; MARKS.len()],
    pub pointers: [[Target; TARGETS]; POINTERS.len()],
}

impl Said {
    /// Stands for a mark that the model does not give. Its chance is 0, which no other mark's is.
    pub const NO_MARK: i8 = i8::MIN;

    pub fn in_steps(log_odds: f32) -> i8 {
        ((log_odds * STEPS).round() as i8).max(Self::NO_MARK + 1)
    }
}

/// Where a piece points: the end of each target in the folded text, with its chance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer(pub [(u32, f32); TARGETS]);

impl Pointer {
    /// The chance that it points at something wanted. `is_wanted` says how surely what ends at a place is.
    pub fn at(&self, is_wanted: impl Fn(u32) -> f32) -> f32 {
        self.0.iter().filter(|(_, chance)| *chance > 0.0).map(|&(end, chance)| chance * is_wanted(end)).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    /// Of a name that belongs in a glossary: the piece begins it, ends it, or is anywhere in it.
    pub begins: f32,
    pub ends: f32,
    pub inside: f32,
    /// Of that name: the text teaches it, defines it here, or says here at least a part of what it is.
    pub taught: f32,
    pub defined: f32,
    pub told_of: f32,
    /// It is another name for one just given.
    pub renames: f32,
    pub in_definition: f32,
    /// If its sentence is printed as a definition: the piece cannot be done without, may be left in, is the first that
    /// is printed, or the last.
    pub in_core: f32,
    pub in_wording: f32,
    pub opens_wording: f32,
    pub closes_wording: f32,
    /// Of a mention of something that is mentioned more than once.
    pub opens_mention: f32,
    pub closes_mention: f32,
    pub in_mention: f32,
    /// If the piece is in a definition, the name that it defines.
    pub owner: Pointer,
    /// If it is in a mention, an earlier one of the same thing.
    pub antecedent: Pointer,
}

impl Marks {
    /// Whether they are by a reader that marks wordings and their owners, as one of version 2 does not.
    pub fn knows_wordings(&self) -> bool {
        self.in_wording > 0.0
    }

    /// `end_of` gives where a piece of the passage ends, if it is one that can be pointed at.
    pub(super) fn new(said: &Said, end_of: impl Fn(usize) -> Option<u32>) -> Self {
        let chance = |at: usize| match said.odds[at] {
            Said::NO_MARK => 0.0,
            odds => sigmoid(f32::from(odds) / STEPS),
        };
        let placed = |Target { piece, chance }| end_of(piece.into()).map(|end| (end, f32::from(chance) / 255.0));
        let [owner, antecedent] = said.pointers.map(|all| Pointer(all.map(|it| placed(it).unwrap_or_default())));
        Self {
            begins: chance(0),
            ends: chance(1),
            inside: chance(2),
            taught: chance(3),
            defined: chance(4),
            told_of: chance(5),
            renames: chance(6),
            in_definition: chance(7),
            in_core: chance(8),
            in_wording: chance(9),
            opens_wording: chance(10),
            closes_wording: chance(11),
            opens_mention: chance(12),
            closes_mention: chance(13),
            in_mention: chance(14),
            owner,
            antecedent,
        }
    }
}

/// How likely it is that these pieces are one whole name.
pub fn as_name(marks: &[Marks]) -> f32 {
    let (Some(first), Some(last)) = (marks.first(), marks.last()) else { return 0.0 };
    let unbroken = marks.windows(2).map(|pair| 1.0 - pair[0].ends.min(pair[1].begins)).fold(1.0, f32::min);
    let inside = marks.iter().map(|marks| marks.inside).fold(1.0, f32::min);
    first.begins.min(last.ends).min(inside) * unbroken
}

/// The mean of one mark over some pieces.
#[inline]
pub fn mean(marks: &[Marks], mark: impl Fn(&Marks) -> f32) -> f32 {
    marks.iter().map(mark).sum::<f32>() / marks.len().max(1) as f32
}

/// The greatest.
#[inline]
pub fn most(marks: &[Marks], mark: impl Fn(&Marks) -> f32) -> f32 {
    marks.iter().map(mark).fold(0.0, f32::max)
}
