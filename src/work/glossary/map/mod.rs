//! The maps of a glossary. Both are trees, so that no line need cross another, or a term.

mod layout;
mod network;
mod outline;

use serde::{Deserialize, Serialize};

pub use layout::{Diagram, FONT_SIZE, KNOB, Node, Shape, TAG_SIZE};
pub use network::{neighbours, network};
pub use outline::{Heading, headings, mind_map};

use crate::messages::{Message, msg};

/// How a term stands to the one that it hangs from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bond {
    Kind,
    Part,
    /// The other is a kind of this one.
    Genus,
    Whole,
    Related,
}

impl Bond {
    /// What is written before the term.
    pub fn tag(self) -> Option<Message> {
        match self {
            Self::Kind => Some(msg::A_KIND),
            Self::Part => Some(msg::PART),
            Self::Genus => Some(msg::ARROW_KIND_OF),
            Self::Whole => Some(msg::ARROW_PART_OF),
            Self::Related => None,
        }
    }
}

/// A term, or a title that terms stand under.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Topic {
    pub label: String,
    /// A place in the listing.
    pub entry: Option<usize>,
    pub bond: Option<Bond>,
    pub children: Vec<Topic>,
}

impl Topic {
    /// How many it has at the ends of its branches, if those stop at this depth below it.
    fn leaves(&self, depth: usize) -> usize {
        match depth.checked_sub(1) {
            Some(depth) if !self.children.is_empty() => self.children.iter().map(|child| child.leaves(depth)).sum(),
            _ => 1,
        }
    }

    /// The most levels that can be open with no more than so many rows. It is at least 1.
    pub fn depth_for(&self, rows: usize) -> usize {
        (1..=outline::DEEPEST).rfind(|&depth| self.leaves(depth) <= rows).unwrap_or(1)
    }
}
