//! `shuyu relate`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use shuyu::messages::Locale;
use shuyu::methods::relatedness::{Comparison, Method, Model, Profile, Recipe};
use shuyu::wiki::{self, LinkOrigin};

use crate::index::Location;
use crate::models::ModelFiles;

#[derive(clap::Args)]
pub struct Args {
    /// The two words
    #[arg(num_args = 2, value_names = ["A", "B"], required_unless_present = "pairs", conflicts_with = "pairs")]
    words: Vec<String>,
    /// Read A⇥B lines and print A⇥B⇥score, from 0 to 1, empty if a word is unknown
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
}

pub fn run(args: Args, model_files: &ModelFiles, location: &Location) -> Result<()> {
    let models: Model = model_files.get()?;
    let (model, mut index, mut out) =
        (models.by(args.method), location.open(&model_files.dictionary()?, model_files.composer()?)?, String::new());
    let Some(path) = &args.pairs else {
        let words = [args.words[0].as_str(), args.words[1].as_str()];
        let comparison = index.ask(|index| Comparison::new(index, model, words))?;
        let comparison = comparison.map_err(|word| anyhow!("the index knows neither “{word}” nor any part of it"))?;
        return Ok(std::io::stdout().write_all(explain(words, &comparison).as_bytes())?);
    };
    let (text, mut reader) = (crate::data::text(path)?, csv::ReaderBuilder::new());
    reader.delimiter(b'\t').has_headers(false).flexible(true).trim(csv::Trim::All);
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record?;
        let [a, b] = match record.iter().collect::<Vec<_>>()[..] {
            [a, b, ..] => [a, b],
            [] | [""] => continue,
            [_] => {
                let line = record.position().map_or(0, csv::Position::line);
                bail!("{}, line {line}: give two words with a tab between them", path.display())
            }
        };
        let score = index.ask(|index| {
            let profiles = wiki::all([a, b].map(|word| Profile::new(index, word, Recipe::default())))?;
            Ok(profiles[0].as_ref().zip(profiles[1].as_ref()).map(|(a, b)| model.relate(index, a, b)))
        })?;
        out += &format!("{a}\t{b}\t{}\n", score.map_or(String::new(), |score| format!("{score:.4}")));
    }
    Ok(std::io::stdout().write_all(out.as_bytes())?)
}

fn explain(words: [&str; 2], comparison: &Comparison) -> String {
    let mut lines =
        vec![format!("{} ~ {}: {:.2} ± {:.2}\n", words[0], words[1], comparison.score, comparison.uncertainty)];
    let value = |value: Option<f64>| value.map_or("–".to_owned(), |value| format!("{value:.3}"));
    lines.extend(
        comparison
            .features()
            .into_iter()
            .map(|(name, found)| format!("  {:<48}{}", Locale::English.say(name), value(found))),
    );
    lines.push(String::new());
    for (word, known) in words.iter().zip(&comparison.words) {
        let senses: Vec<String> =
            known.senses.iter().map(|(title, share)| format!("{title} ({:.0}%)", 100.0 * share)).collect();
        let segments =
            if known.segments.is_empty() { String::new() } else { format!("; segments: {}", known.segments.join(" ")) };
        lines.push(format!("{word}: in {} articles; senses: {}{segments}", known.articles, senses.join(", ")));
    }
    let shared: Vec<&str> = comparison.shared_concepts.iter().map(|concept| concept.title.as_str()).collect();
    lines.push(format!("Shared concepts: {}", if shared.is_empty() { "none".to_owned() } else { shared.join(", ") }));
    if comparison.links != LinkOrigin::Real {
        lines.push("This index's links are inferred from mentions of titles.".to_owned());
    }
    lines.join("\n") + "\n"
}
