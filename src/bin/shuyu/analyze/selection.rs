//! The values of `--chapters` and `--questions`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use shuyu::input::chapters::Chapter;
use shuyu::work::quiz::{Kind, MOST_OF_A_KIND, Plan};

/// As a Chinese keyboard types them too.
const COMMAS: [char; 3] = [',', '，', '、'];
const DASHES: [char; 6] = ['-', '–', '—', '－', '~', '～'];

/// With no runs, all.
#[derive(Clone)]
pub struct ChapterNumbers(Vec<RangeInclusive<usize>>);

impl FromStr for ChapterNumbers {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> Result<Self> {
        let run = |typed: &str| {
            let (first, last) = typed.split_once(DASHES).unwrap_or((typed, typed));
            Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|run| !run.is_empty())
        };
        let runs = if typed == "all" { Some(Vec::new()) } else { typed.split(COMMAS).map(run).collect() };
        runs.map(Self).context("give numbers and rising runs of them, as in 1-4,6, or all")
    }
}

impl ChapterNumbers {
    /// By chapter, whether it is chosen.
    pub fn among(&self, chapters: &[Chapter]) -> Result<Vec<bool>> {
        let mut ends = self.0.iter().flat_map(|run| [*run.start(), *run.end()]);
        if let Some(missing) = ends.find(|&end| chapters.iter().all(|chapter| chapter.number != end)) {
            let line = |it: &Chapter| format!("\n{:>4}  {}", it.number, it.title.replace(char::is_control, " "));
            bail!(
                "there is no chapter {missing}. The text has these:{}",
                chapters.iter().map(line).collect::<String>()
            );
        }
        Ok(chapters.iter().map(|it| self.0.is_empty() || self.0.iter().any(|run| run.contains(&it.number))).collect())
    }
}

pub fn plan(typed: &str) -> Result<Plan> {
    let mut plan = Plan::of(&[]);
    for part in typed.split(COMMAS) {
        let (kind, numbers) =
            part.split_once('=').context("give a count for each kind, as in choice=10,explain=4x5")?;
        let kind = Kind::from_str(kind.trim(), true)
            .map_err(|_| anyhow!("the kinds are choice, blank, true-or-false, matching, explain and short"))?;
        let (count, marks) =
            numbers.split_once(['x', '×']).map_or((numbers, None), |(count, marks)| (count, Some(marks)));
        let (count, marks) = (count.trim().parse()?, marks.map_or(Ok(plan.marks(kind)), |marks| marks.trim().parse())?);
        let is_in_range = count <= MOST_OF_A_KIND && (0.0..=MOST_OF_A_KIND as f32).contains(&marks);
        ensure!(is_in_range, "a count and its marks are from 0 to {MOST_OF_A_KIND}");
        plan.set_count(kind, count);
        plan.set_marks(kind, marks);
    }
    Ok(plan)
}
