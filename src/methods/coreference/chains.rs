//! Builds chains link by link, refusing any link that would make a whole chain disagree with itself.

use super::attributes::{Form, Gender, Kind, Number};
use super::{Link, Mention};

/// What the pronouns and kinship words of a chain have settled.
#[derive(Clone, Copy)]
struct Traits {
    gender: Option<Gender>,
    number: Option<Number>,
    human: Option<bool>,
}

impl Traits {
    fn of(mention: &Mention) -> Self {
        let human = match mention.form {
            // 她 may be a country or a ship.
            Form::Human => (mention.gender == Some(Gender::Male)).then_some(true),
            Form::Thing => Some(false),
            _ => None,
        };
        Self { gender: mention.gender, number: mention.number.filter(|_| mention.kind == Kind::Pronoun), human }
    }

    fn join(self, other: Self) -> Option<Self> {
        fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> Option<Option<T>> {
            (a.is_none() || b.is_none() || a == b).then(|| a.or(b))
        }
        let (gender, number) = (agree(self.gender, other.gender)?, agree(self.number, other.number)?);
        Some(Self { gender, number, human: agree(self.human, other.human)? })
    }
}

pub(super) struct Chains {
    pub links: Vec<Option<Link>>,
    /// By mention: the first mention of its chain, at whose place in `traits` the chain's are kept.
    first: Vec<usize>,
    traits: Vec<Traits>,
}

impl Chains {
    pub fn new(mentions: &[Mention]) -> Self {
        let traits = mentions.iter().map(Traits::of).collect();
        Self { links: vec![None; mentions.len()], first: (0..mentions.len()).collect(), traits }
    }

    /// Anaphors must come in order.
    pub fn link_first_allowed(&mut self, anaphor: usize, links: impl IntoIterator<Item = Link>) {
        for link in links {
            let first = self.first[link.antecedent];
            if let Some(joined) = self.traits[first].join(self.traits[anaphor]) {
                (self.traits[first], self.first[anaphor], self.links[anaphor]) = (joined, first, Some(link));
                return;
            }
        }
    }
}
