//! The messages between the page and the engine worker. Each request names the type of its answer.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Settings;
use crate::definitions::labels::{LabelError, Line};
use crate::export::{Format, Language};
use crate::glossary::{Edits, ProjectError};
use crate::input::{InputError, Source};
use crate::learn::resample::Resampler;
use crate::pipeline::Stage;
use crate::relatedness;
use crate::terms::rules::Thresholds;
use crate::wiki::IndexError;

/// A large value that crosses as one block of bytes. As a graph of objects, a book's analysis would hold up the page.
#[derive(Clone, PartialEq)]
pub struct Packed<T>(pub T);

impl<T: Serialize> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(&postcard::to_stdvec(&self.0).map_err(serde::ser::Error::custom)?)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        postcard::from_bytes(&serde_bytes::ByteBuf::deserialize(input)?).map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Says where the index is, and loads the dictionary and models. → `()`
    Start {
        index: String,
    },
    /// → `Packed<Source>`
    Read(File),
    /// → `Vec<Line>`
    ReadLabels(File),
    /// With no sources, analyses the last ones again. → `Packed<Analysis>`
    Analyze {
        sources: Option<Packed<Vec<Source>>>,
        settings: Settings,
        labels: Vec<Line>,
    },
    /// Ranks the terms again, with no new segmentation. → `Packed<Ranking>`
    Rank(Settings),
    /// → `Indexed<_>`, as the query says
    Glossary {
        edits: Edits,
        threshold: f32,
        query: Query,
    },
    /// → `Result<Comparison, String>`, the error being a word that the index lacks
    Compare([String; 2], relatedness::Method),
    /// Says what is stored for offline use, after storing the rest if asked. → `Vec<Part>`
    Offline {
        store: bool,
    },
    Lab(Experiment),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// → `Vec<(String, Vec<Relation>)>` for these keys
    Related(Vec<String>),
    /// → `Map`
    Map,
    /// → `Vec<Question>`
    Questions { count: usize, accepted_only: bool, seed: u32 },
    /// → `ByteBuf`
    Export { format: Format, language: Language, accepted_only: bool },
}

/// Each is answered by the function of [`crate::lab`] that it is named for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Experiment {
    Rules(Thresholds, Vec<String>),
    Others(Vec<String>),
    Ballot { sentence: Option<usize>, tree: usize },
    Curves(Vec<Line>),
    Scatter(Resampler),
    Trial { anaphor: usize, antecedent: Option<usize> },
    Vectors([String; 2], usize),
}

/// An answer that should draw on the index. If that failed, it is made from the text alone, and says why.
#[derive(Serialize, Deserialize)]
pub struct Indexed<T> {
    pub value: T,
    pub trouble: Option<IndexError>,
}

/// What is fetched only when needed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lazy {
    Engine,
    Pdf,
    English,
    Xlsx,
    Index,
}

impl Lazy {
    /// The workers that the engine starts.
    pub const HELPERS: [Self; 3] = [Self::Pdf, Self::English, Self::Xlsx];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub which: Lazy,
    pub bytes: f64,
    pub files: usize,
    pub stored: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Progress {
    Stage(Stage),
    /// The share of the missing files that is now stored.
    Storing(f32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Input(InputError),
    Labels(LabelError),
    Project(ProjectError),
    Index(IndexError),
    /// A worker's files could not be fetched.
    NotLoaded(Lazy),
    Crashed(String),
    /// The worker was stopped on purpose.
    Cancelled,
    /// The browser would not store something.
    Storage(String),
}
