//! The messages between the page and its workers. Each request has one type of reply.
//!
//! A request about the glossary carries the entries that it is about, and one about the analysed text names its
//! [`AnalysisId`], so no answer can be about other work than was asked of.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::analysis::reading::PackedReading;
use crate::analysis::{Analysis, Inputs, Located, Stage, Survey};
use crate::export::Order;
use crate::input::figures::Picture;
use crate::input::{Source, scan};
use crate::lab;
use crate::learn::resample::Resampler;
use crate::messages::Locale;
use crate::methods::definitions::labels::Line;
use crate::methods::relatedness::{self, Comparison};
use crate::methods::terms::{self, rules::Thresholds};
use crate::text::Key;
use crate::text::layout::PictureLink;
use crate::text::span::Span;
use crate::wiki::IndexError;
use crate::work::glossary::map::Topic;
use crate::work::glossary::{Listing, Relation};
use crate::work::import;
use crate::work::quiz::{Paper, Question};
use crate::workspace::{AnalysisId, Part};

pub trait Ask: Sized {
    /// The worker that answers it, and all that can be asked of that.
    const PART: Part;
    type Request: Serialize + From<Self>;
    type Reply: Serialize + DeserializeOwned + 'static;
}

/// Calls `$with!` on the engine's requests, which the types, the enum and the worker's dispatch are all made from.
macro_rules! engine_requests {
    ($with:ident) => {
        $with! {
            Engine EngineRequest:
            /// Loads the dictionary and the models.
            Start {} -> ();
            WarmUp {} -> ();
            ReadFile { name: String, bytes: ByteBuf } -> Source;
            /// English from the dictionaries.
            Suggest { term: String } -> Vec<String>;
            /// With no sources, it is of the text that the engine has.
            Analyse { analysis_id: AnalysisId, sources: Option<Vec<Arc<Source>>>, readings: Vec<PackedReading>, inputs: Inputs } -> Arc<Analysis>;
            ReadClosely { analysis_id: AnalysisId, chapters: Vec<usize> } -> (Arc<Analysis>, Vec<PackedReading>);
            MakeSurvey { analysis_id: AnalysisId } -> Arc<Survey>;
            Locate { analysis_id: AnalysisId, keys: Vec<Key> } -> Located;
            TryRules { analysis_id: AnalysisId, thresholds: Thresholds, gold: Vec<String> } -> lab::terms::Rules;
            TryOthers { analysis_id: AnalysisId, gold: Vec<String> } -> Vec<(terms::Method, lab::terms::Listing)>;
            CountVotes { analysis_id: AnalysisId, sentence: Option<usize>, tree: usize } -> lab::definitions::Votes;
            PlotCurves { analysis_id: AnalysisId, labels: Arc<Vec<Line>> } -> lab::definitions::Curves;
            ShowReading { analysis_id: AnalysisId, sentence: Span } -> Option<lab::reading::Seen>;
            TryPair { analysis_id: AnalysisId, anaphor: usize, antecedent: Option<usize> } -> Option<lab::coreference::Trial>;
        }
    };
}

/// The same for the tools.
macro_rules! tools_requests {
    ($with:ident) => {
        $with! {
            Tools ToolsRequest:
            UseIndex { url: String } -> ();
            ReadPackage { name: String, bytes: ByteBuf } -> Source;
            ReadLabels { bytes: ByteBuf } -> Vec<Line>;
            ReadTermbase { name: String, bytes: ByteBuf } -> import::Opened;
            /// With `then_the_rest`, it goes on to relate the other entries after it has answered, ready for an export.
            Related { listing: Listing, keys: Vec<Key>, then_the_rest: bool } -> Indexed<Vec<(Key, Vec<Relation>)>>;
            DrawNetwork { listing: Listing, middle: usize } -> Indexed<Topic>;
            /// Those of one round of study, and those to set a paper of `count` from.
            DealQuestions { listing: Listing, count: usize, round: u32 } -> Indexed<Vec<Question>>;
            PoolQuestions { listing: Listing, count: usize } -> Vec<Question>;
            RenewQuestion { listing: Listing, earlier: Box<Question> } -> Option<Question>;
            Export { order: Arc<Order> } -> Indexed<ByteBuf>;
            Compare { words: [String; 2], method: relatedness::Method } -> Comparison;
            /// A definition as HTML, and a quiz as a page to print, each with its formulas set.
            Typeset { text: String } -> String;
            SetQuiz { title: String, paper: Paper, locale: Locale } -> String;
            ListStored {} -> Vec<StoredPart>;
            /// Stores all that is missing for use offline.
            StoreAll {} -> ();
            StopStoring {} -> ();
            Resample { resampler: Resampler } -> lab::definitions::Scatter;
            ShowWorking { words: [String; 2], k: usize } -> lab::relatedness::Working;
        }
    };
}

/// The same for a worker that reads scans, or draws figures.
macro_rules! ocr_requests {
    ($with:ident) => {
        $with! {
            Ocr OcrRequest:
            /// One worker fetches the models for all.
            FetchOcr {} -> scan::Models;
            LoadOcr { models: scan::Models } -> ();
            OpenPdf { bytes: ByteBuf } -> ();
            ListUnread {} -> Vec<u32>;
            /// The open PDF's page of this number, or else the picture. With it comes the page as a JPEG file.
            Recognise { id: scan::PageId, number: u32, picture: ByteBuf } -> (scan::RecognisedPage, ByteBuf);
            /// That of the open PDF, or else of so many pictures.
            SetText { name: String, pictures: u32, pages: scan::RecognisedPages } -> Source;
            /// It needs no models.
            DrawPictures { original: ByteBuf, links: Vec<PictureLink> } -> Vec<Option<Picture>>;
        }
    };
}
#[cfg(feature = "workers")]
pub(crate) use {engine_requests, ocr_requests, tools_requests};

macro_rules! declare {
    ($part:ident $requests:ident: $($(#[$about:meta])* $name:ident { $($field:ident: $type:ty),* } -> $reply:ty;)*) => {
        #[derive(Serialize, Deserialize)]
        pub enum $requests {
            $($name($name),)*
        }

        $(
            $(#[$about])*
            #[derive(Clone, PartialEq, Serialize, Deserialize)]
            pub struct $name {
                $(pub $field: $type,)*
            }

            impl From<$name> for $requests {
                fn from(request: $name) -> Self {
                    Self::$name(request)
                }
            }

            impl Ask for $name {
                const PART: Part = Part::$part;
                type Request = $requests;
                type Reply = $reply;
            }
        )*
    };
}
engine_requests!(declare);
tools_requests!(declare);
ocr_requests!(declare);

/// An answer that should draw on the index. If that failed, it is made from the text alone, and says why.
#[derive(Serialize, Deserialize)]
pub struct Indexed<T> {
    pub value: T,
    pub trouble: Option<IndexError>,
}

/// How much of a part is stored for use offline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPart {
    pub part: Part,
    pub bytes: f64,
    pub files: usize,
    pub stored: usize,
}

/// What a request reports on its way. Shares are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Progress {
    Stage(Stage),
    /// Of the first chapter of a book that has entries.
    FirstChapter(Arc<Analysis>),
    Fetched(f32),
    Read(f32),
}
