//! `shuyu relate`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use shuyu::input::{self, Corpus};
use shuyu::messages::{Locale, msg};
use shuyu::methods::relatedness::document::Together;
use shuyu::methods::relatedness::{Comparison, Estimate, Method, Model, Profile, Recipe, Regression};
use shuyu::text::span::Span;
use shuyu::text::{Dictionary, Document, Key};
use shuyu::wiki::{self, LinkOrigin};

use crate::index::{Location, Opened};
use crate::models::ModelFiles;

const SHOWN_PASSAGES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The two words
    #[arg(num_args = 2, value_names = ["A", "B"], required_unless_present = "pairs", conflicts_with = "pairs")]
    words: Vec<String>,
    /// Read A⇥B lines and print A⇥B⇥score, from 0 to 1, empty if too little is known of a word
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
    /// A document whose passages count as evidence too
    #[arg(long, value_name = "FILE", conflicts_with = "pairs")]
    text: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    method: Method,
}

fn score_pairs(path: &Path, model: &Regression, index: &mut Opened) -> Result<String> {
    let (text, mut reader, mut out) = (crate::data::text(path)?, csv::ReaderBuilder::new(), String::new());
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
            Ok(profiles[0].as_ref().zip(profiles[1].as_ref()).and_then(|(a, b)| model.relate(index, a, b)))
        })?;
        out += &format!("{a}\t{b}\t{}\n", score.map_or(String::new(), |score| format!("{score:.4}")));
    }
    Ok(out)
}

/// Where a document has the two words, and the lines that tell of that.
fn in_text(path: &Path, words: [&str; 2], dictionary: &Dictionary) -> Result<(Together, Vec<String>)> {
    let name = path.display().to_string();
    let source = input::read(&name, &crate::data::bytes(path)?).context(name)?;
    let corpus = Corpus::new(&[Arc::new(source)])?;
    let places = Document::new(&corpus.text, &corpus.layout, &[], dictionary).find(&words.map(Key::of).each_ref());
    let together = Together::new(&corpus.passages, [&places[0], &places[1]]);
    let quoted = |[first, second]: &[Span; 2]| format!("  …{}…", Span { end: second.end, ..*first }.of(&corpus.text));
    let passages = together.meetings.iter().take(SHOWN_PASSAGES).map(quoted);
    let lines = [together.summary(words, Locale::English)].into_iter().chain(passages).collect();
    Ok((together, lines))
}

pub fn run(args: Args, model_files: &ModelFiles, location: &Location) -> Result<()> {
    let (models, dictionary) = (model_files.get::<Model>()?, model_files.dictionary()?);
    let (model, mut index) = (models.by(args.method), location.open(&dictionary, model_files.composer()?)?);
    if let Some(path) = &args.pairs {
        return Ok(std::io::stdout().write_all(score_pairs(path, model, &mut index)?.as_bytes())?);
    }
    let words = [args.words[0].as_str(), args.words[1].as_str()];
    let comparison = index.ask(|index| Comparison::new(index, model, words))?;
    let (together, passages) = args.text.map(|path| in_text(&path, words, &dictionary)).transpose()?.unzip();
    let caveats: Vec<String> = (0..2).flat_map(|at| comparison.words[at].caveats(words[at], Locale::English)).collect();
    let Some(Estimate { score, margin }) = together.map_or(comparison.estimate, |it| it.added_to(comparison.estimate))
    else {
        bail!("{} {}", caveats.join(" "), Locale::English.say(msg::NO_SCORE))
    };
    let heading = format!("{} ~ {}: {score:.2} ± {margin:.2}", words[0], words[1]);
    let lines = [vec![heading], caveats, passages.unwrap_or_default(), explain(words, &comparison)].concat();
    Ok(writeln!(std::io::stdout(), "{}", lines.join("\n"))?)
}

fn explain(words: [&str; 2], comparison: &Comparison) -> Vec<String> {
    let value = |value: Option<f64>| value.map_or("–".to_owned(), |value| format!("{value:.3}"));
    let features = comparison.features().map(|(name, it)| format!("  {:<48}{}", Locale::English.say(name), value(it)));
    let mut lines = [&[String::new()][..], &features, &[String::new()]].concat();
    for (word, known) in words.iter().zip(&comparison.words) {
        let senses: Vec<String> =
            known.senses.iter().map(|(title, share)| format!("{title} ({:.0}%)", 100.0 * share)).collect();
        let whose = known.stand_in.as_ref().map(|part| format!(" of {part}")).unwrap_or_default();
        let segments =
            if known.segments.is_empty() { String::new() } else { format!("; segments: {}", known.segments.join(" ")) };
        lines.push(format!("{word}: in {} articles; senses{whose}: {}{segments}", known.articles, senses.join(", ")));
    }
    let shared: Vec<&str> = comparison.shared_concepts.iter().map(|concept| concept.title.as_str()).collect();
    lines.push(format!("Shared concepts: {}", if shared.is_empty() { "none".to_owned() } else { shared.join(", ") }));
    if comparison.links != LinkOrigin::Real {
        lines.push("This index's links are inferred from mentions of titles.".to_owned());
    }
    lines
}
