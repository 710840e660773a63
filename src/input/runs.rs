//! Chapters or pages as a person types them: 1-4,6.

use std::ops::RangeInclusive;

/// As a Chinese keyboard types them too.
pub const COMMAS: [char; 3] = [',', '，', '、'];
const DASHES: [char; 6] = ['-', '–', '—', '－', '~', '～'];

/// With no runs, all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Runs(Vec<RangeInclusive<usize>>);

impl Runs {
    pub fn parse(typed: &str) -> Option<Self> {
        let run = |typed: &str| {
            let (first, last) = typed.split_once(DASHES).unwrap_or((typed, typed));
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|run| !run.is_empty())
        };
        if typed == "all" {
            Some(Self::default())
        } else {
            typed.split(COMMAS).map(run).collect::<Option<_>>().map(Self)
        }
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.is_empty() || self.0.iter().any(|run| run.contains(&number))
    }

    /// The numbers that were typed.
    pub fn ends(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|run| [*run.start(), *run.end()])
    }
}
