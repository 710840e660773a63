//! Reads the user's small files, and the training and test data laid out as docs/training.md says.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use shuyu::input::{self, Source};
use shuyu::methods::coreference::{NamedSentence, Passage};
use shuyu::methods::definitions::labels;
use shuyu::text::span::ScalarIndex;
use shuyu::text::{Dictionary, Document};
use shuyu::wiki::build::sources::Body;

/// Labels made for this project. They point into the data by offset, so they hold none of its text.
const OWN_DEFINITIONS: &str = include_str!("../../../models/labels/definitions.jsonl");
const OWN_CHAINS: &str = include_str!("../../../models/labels/coreference.jsonl");
const OWN_TERMS: &str = include_str!("../../../models/labels/terms.jsonl");

pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == "-" {
        std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    read.with_context(|| path.display().to_string())
}

pub fn text(path: &Path) -> Result<String> {
    let (packed, mut bytes) = (bytes(path)?, Vec::new());
    let mut reader: Box<dyn std::io::Read> = match path.extension().and_then(|extension| extension.to_str()) {
        Some("gz") => Box::new(flate2::read::GzDecoder::new(packed.as_slice())),
        Some("bz2") => Box::new(bzip2::read::MultiBzDecoder::new(packed.as_slice())),
        _ => Box::new(packed.as_slice()),
    };
    reader.read_to_end(&mut bytes).with_context(|| path.display().to_string())?;
    input::decode(&bytes).with_context(|| path.display().to_string())
}

pub fn json_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    parse_lines(&text(path)?).with_context(|| path.display().to_string())
}

fn parse_lines<T: DeserializeOwned>(file: &str) -> Result<Vec<T>> {
    let lines = (1..).zip(file.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| serde_json::from_str(line).with_context(|| format!("line {number}"))).collect()
}

/// A text with its right terms.
#[derive(Clone)]
pub struct TermText {
    pub source: Source,
    pub terms: Vec<String>,
    pub discipline: String,
}

#[derive(Deserialize)]
struct Excerpt<L> {
    /// An article's title, or the path of a file in the data.
    from: String,
    span: [usize; 2],
    labels: L,
}

/// The source that an excerpt counts as when sources are left out, by the names that the published labels use.
fn source_of(from: &str) -> &'static str {
    match from {
        "terms/deep-learning.txt" => "d2l",
        "terms/graph-theory.txt" => "oi",
        "documents/accounting-standards.md" => "accounting",
        "documents/civil-code.md" => "law",
        "documents/all-weather-operations.md" => "aviation",
        _ => "wiki",
    }
}

pub struct Data {
    pub folder: PathBuf,
    pub dictionary: Dictionary,
    /// The texts that the project's own labels point into, read on first use.
    originals: std::cell::OnceCell<HashMap<String, String>>,
}

impl Data {
    pub fn new(folder: PathBuf, dictionary: Dictionary) -> Self {
        Self { folder, dictionary, originals: Default::default() }
    }

    pub fn each_article(&self, mut take: impl FnMut(&str, &str)) -> Result<()> {
        for part in ["core", "tail-1", "tail-2"] {
            crate::index_build::each_batch(
                &self.folder.join(format!("wikipedia/articles-{part}.jsonl.bz2")),
                "Reading",
                |pages| {
                    for page in pages {
                        if let Body::Extracted(text) = &page.body {
                            take(&page.title, text);
                        }
                    }
                },
            )?;
        }
        Ok(())
    }

    fn excerpts<L: DeserializeOwned>(&self, file: &str) -> Result<Vec<(String, String, L)>> {
        if self.originals.get().is_none() {
            let all: Vec<Excerpt<serde::de::IgnoredAny>> =
                parse_lines(&[OWN_DEFINITIONS, OWN_CHAINS, OWN_TERMS].concat())?;
            let mut originals: HashMap<String, String> =
                all.into_iter().map(|excerpt| (excerpt.from, String::new())).collect();
            self.each_article(|title, text| {
                if let Some(kept) = originals.get_mut(title).filter(|kept| kept.is_empty()) {
                    kept.push_str(text);
                }
            })?;
            for (name, kept) in originals.iter_mut().filter(|(name, _)| source_of(name) != "wiki") {
                *kept = text(&self.folder.join(name))?;
            }
            self.originals.get_or_init(|| originals);
        }
        let cut = |Excerpt { from, span, labels }: Excerpt<L>| {
            let whole = self.originals.get().and_then(|originals| originals.get(&from)).map_or("", String::as_str);
            let span = ScalarIndex::new(whole)
                .span(span)
                .ok_or_else(|| anyhow!("the data lacks the labelled part of {from}"))?;
            Ok((from, span.of(whole).to_owned(), labels))
        };
        parse_lines(file)?.into_iter().map(cut).collect()
    }

    pub fn definitions(&self, split: &str) -> Result<Vec<labels::Text>> {
        let path = self.folder.join(format!("definitions/zh-{split}.jsonl"));
        Ok(labels::Text::all(
            &labels::parse(&text(&path)?).with_context(|| path.display().to_string())?,
            &self.dictionary,
        ))
    }

    /// Only the definitions are listed, each as its sentence and then its terms. All the rest is not one.
    pub fn own_definitions(&self) -> Result<Vec<labels::Text>> {
        let labelled = |(title, text, definitions): &(String, String, Vec<Vec<[usize; 2]>>)| {
            let index = ScalarIndex::new(text);
            let label = |spans: &Vec<[usize; 2]>| {
                let terms = spans[1..]
                    .iter()
                    .map(|&term| Some(index.span(term)?.of(text).to_owned()))
                    .collect::<Option<_>>()?;
                Some(labels::Label { span: index.span(spans[0])?, definition: true, terms })
            };
            let labels =
                definitions.iter().map(label).collect::<Option<_>>().context("a label lies outside its text")?;
            Ok(labels::Text {
                name: format!("{}/{title}", source_of(title)),
                doc: Document::plain(text, &self.dictionary),
                labels,
            })
        };
        self.excerpts(OWN_DEFINITIONS)?.iter().map(labelled).collect()
    }

    pub fn passages(&self, split: &str) -> Result<Vec<Passage>> {
        #[derive(Deserialize)]
        struct Line {
            text: String,
            chains: Vec<Vec<[usize; 2]>>,
        }
        let lines: Vec<Line> = json_lines(&self.folder.join(format!("coreference/zh-{split}.jsonl")))?;
        lines
            .iter()
            .map(|line| {
                Passage::new(Document::plain(&line.text, &self.dictionary), &line.chains)
                    .context("a mention lies outside its text")
            })
            .collect()
    }

    pub fn own_passages(&self) -> Result<Vec<Passage>> {
        let excerpts = self.excerpts::<Vec<Vec<[usize; 2]>>>(OWN_CHAINS)?;
        excerpts
            .iter()
            .map(|(_, text, chains)| {
                Passage::new(Document::plain(text, &self.dictionary), chains).context("a mention lies outside its text")
            })
            .collect()
    }

    pub fn named_sentences(&self) -> Result<Vec<NamedSentence>> {
        let read = |split| {
            Ok(NamedSentence::parse_all(&text(&self.folder.join(format!("treebank/zh_gsdsimp-ud-{split}.iob2")))?))
        };
        Ok(["train", "dev", "test"].into_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Each with those of its keywords that occur in it.
    pub fn abstracts(&self) -> Result<Vec<TermText>> {
        #[derive(Deserialize)]
        struct Line {
            text: String,
            keywords: Vec<String>,
            discipline: String,
        }
        let convert = |Line { text, mut keywords, discipline }: Line| {
            keywords.retain(|keyword| text.to_lowercase().contains(&keyword.to_lowercase()));
            TermText { source: Source::plain("", &text), terms: keywords, discipline }
        };
        Ok(json_lines(&self.folder.join("terms/csl.jsonl"))?.into_iter().map(convert).collect())
    }

    /// A book or an ACTER corpus.
    pub fn listed(&self, name: &str) -> Result<TermText> {
        let read = |ending: &str| text(&self.folder.join(format!("terms/{name}{ending}")));
        let terms = read(".terms.txt")?.lines().map(str::to_owned).collect();
        Ok(TermText { source: Source::plain(name, &read(".txt")?), terms, discipline: String::new() })
    }

    /// Articles, and then the openings of long official documents, whose sources' names end in .md.
    pub fn own_terms(&self) -> Result<Vec<TermText>> {
        let convert = |(name, text, terms): (String, String, Vec<String>)| {
            Ok(TermText { source: input::read(&name, text.as_bytes())?, terms, discipline: String::new() })
        };
        self.excerpts(OWN_TERMS)?.into_iter().map(convert).collect()
    }

    /// Two words and people's score, on the set's own scale.
    pub fn word_pairs(&self, name: &str) -> Result<Vec<(String, String, f64)>> {
        let pair = |(number, line): (usize, &str)| match line.split('\t').collect::<Vec<_>>()[..] {
            [a, b, score] => Ok((a.to_owned(), b.to_owned(), score.trim().parse()?)),
            _ => Err(anyhow!("{name}.tsv, line {number}: expected two words and a score")),
        };
        (1..).zip(text(&self.folder.join(format!("relatedness/{name}.tsv")))?.lines()).map(pair).collect()
    }
}
