//! The values of `--chapters` and `--questions`.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use shuyu::input::chapters::Chapter;
use shuyu::input::{COMMAS, Runs};
use shuyu::work::quiz::{Kind, MOST_OF_A_KIND, Plan};

pub fn runs(typed: &str) -> Result<Runs> {
    Runs::parse(typed).context("give numbers and rising runs of them, as in 1-4,6, or all")
}

/// By chapter, whether it is chosen.
pub fn chosen(numbers: &Runs, chapters: &[Chapter]) -> Result<Vec<bool>> {
    if let Some(missing) = numbers.ends().find(|&end| chapters.iter().all(|chapter| chapter.number != end)) {
        let line = |it: &Chapter| format!("\n{:>4}  {}", it.number, it.title.replace(char::is_control, " "));
        bail!("there is no chapter {missing}. The text has these:{}", chapters.iter().map(line).collect::<String>());
    }
    Ok(chapters.iter().map(|chapter| numbers.contains(chapter.number)).collect())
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
