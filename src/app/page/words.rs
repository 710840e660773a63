//! The message for each of the library's values.

use super::widgets::percent;
use crate::analysis::Link;
use crate::app::packed::packed;
use crate::input::Place;
use crate::messages::{Locale, Message, msg};
use crate::methods::coreference::Basis;
use crate::methods::coreference::paper::PairFeatures;
use crate::methods::definitions::Reason;
use crate::wiki::IndexError;
use crate::work::glossary::{Entry, Origin, Status};
use crate::workspace::{Deed, DeedKind, Failure, Part};

/// Of a long list of names, so many are said.
const MOST_NAMED: usize = 3;

pub const TERM_METHODS: [Message; 6] = [
    msg::LEARNED_RANKING,
    msg::ASSOCIATION_RULES,
    msg::MUTUAL_INFORMATION,
    msg::JUSTESON_AND_KATZ,
    msg::C_VALUE,
    msg::NC_VALUE,
];
pub const COMBINES: [Message; 5] = [msg::MAXIMUM, msg::MINIMUM, msg::MEAN, msg::GEOMETRIC_MEAN, msg::MEDIAN];
pub const KINDS: [Message; 6] =
    [msg::PERSON, msg::PLACE, msg::ORGANISATION, msg::TIME, msg::PRONOUN, msg::GENERAL_NOUN];
/// The columns of the coreference tree.
pub const PAIR_FEATURES: [Message; 7] = [
    msg::ANTECEDENT_TYPE,
    msg::ANAPHOR_TYPE,
    msg::SAME_GENDER,
    msg::SAME_NUMBER,
    msg::SENTENCES_APART,
    msg::SAME_OR_ABBREVIATED,
    msg::TYPES_AGREE,
];
pub const PARTS: [Message; 8] = [
    msg::ANALYSIS_ENGINE,
    msg::PDF_READER,
    msg::ENGLISH_MODELS_AND_DICTIONARY,
    msg::EXCEL_WRITER,
    msg::CLOSE_READING_MODEL,
    msg::WIKIPEDIA_INDEX,
    msg::PART_TOOLS,
    msg::OCR_MODELS,
];

impl Locale {
    /// The cause and the way out, as a clause.
    pub(super) fn cause(self, failure: &Failure) -> String {
        match failure {
            Failure::Input(error) => error.say(self),
            Failure::Termbase(error) => error.say(self),
            Failure::Labels(error) => error.say(self),
            Failure::Project(error) => error.say(self),
            Failure::Index(IndexError::Unavailable { cause, .. }) => self.fill(msg::INDEX_UNAVAILABLE, &[cause]),
            Failure::Index(IndexError::Corrupt { file }) => self.fill(msg::INDEX_DAMAGED, &[file]),
            Failure::Index(IndexError::Version { found }) => self.fill(msg::INDEX_TOO_NEW, &[found]),
            Failure::NotLoaded(part) => {
                let message = match part {
                    Part::Engine | Part::Tools => msg::PART_NOT_LOADED,
                    _ => msg::LAZY_PART_NOT_LOADED,
                };
                self.fill(message, &[&self.say(PARTS[*part as usize])])
            }
            Failure::Stopped => self.say(msg::STOPPED_TOO_SOON).to_owned(),
            Failure::NoOcr if packed().is_some() => self.say(msg::OCR_NEEDS_A_FOLDER).to_owned(),
            Failure::NoOcr => self.say(msg::BUILT_WITHOUT_OCR).to_owned(),
            Failure::Crashed(cause) => self.fill(msg::ENGINE_CRASHED, &[cause]),
            Failure::Cancelled => self.say(msg::ANALYSIS_CANCELLED).to_owned(),
            Failure::Storage(cause) => self.fill(msg::STORAGE_REFUSED, &[cause]),
        }
    }

    /// A whole sentence. `subject` is the name of the file at fault, if any.
    pub(super) fn failure(self, subject: &str, failure: &Failure) -> String {
        match subject {
            "" => self.sentence(self.cause(failure)),
            _ => self.fill(msg::SUBJECT_AND_CAUSE, &[&subject, &self.cause(failure)]),
        }
    }

    pub(super) fn sentence(self, mut clause: String) -> String {
        if let Some(initial) = clause.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        self.fill(msg::SENTENCE, &[&clause])
    }

    /// The first few, and how many there are.
    pub(super) fn some_of(self, names: &[String]) -> String {
        let named = names[..names.len().min(MOST_NAMED)].join(self.say(msg::LIST_SEPARATOR));
        if names.len() > MOST_NAMED { self.fill(msg::IN_ALL, &[&named, &names.len()]) } else { named }
    }

    pub(super) fn origin(self, origin: Origin) -> &'static str {
        self.say(match origin {
            Origin::Typed => msg::TYPED_BY_YOU,
            Origin::Saved => msg::AS_SAVED,
            Origin::Label => msg::FROM_YOUR_LABEL,
            Origin::Termbase => msg::FROM_YOUR_TERMBASE,
            Origin::Text => msg::FROM_THE_TEXT,
            Origin::Translation => msg::FROM_THE_TRANSLATION,
            Origin::Dictionary => msg::FROM_THE_DICTIONARIES,
        })
    }

    /// Of a field that is shown. Accepting an entry holds its fields against later sources and labels.
    pub(super) fn origin_in(self, entry: &Entry, origin: Origin) -> String {
        match entry.status == Status::Accepted && origin != Origin::Typed {
            true => self.fill(msg::AS_ACCEPTED, &[&self.origin(origin)]),
            false => self.origin(origin).to_owned(),
        }
    }

    pub(super) fn deed(self, Deed { kind, subjects }: &Deed) -> String {
        let message = match kind {
            DeedKind::Judge(Status::Accepted) => msg::ACCEPTING,
            DeedKind::Judge(Status::Rejected) => msg::REJECTING,
            DeedKind::Judge(Status::Unchecked) => msg::UNTICKING,
            DeedKind::Add => msg::ADDING,
            DeedKind::Rename => msg::RENAMING,
            DeedKind::DropVariant => msg::REMOVING_A_NAME_OF,
            DeedKind::TypeGloss | DeedKind::PickGloss => msg::CHANGING_THE_ENGLISH_OF,
            DeedKind::TypeDefinition | DeedKind::PickDefinition => msg::CHANGING_THE_DEFINITION_OF,
            DeedKind::Merge => msg::MERGING,
            DeedKind::Split => msg::SPLITTING,
            DeedKind::Link => msg::LINKING,
            DeedKind::Unlink => msg::UNLINKING,
            DeedKind::Threshold | DeedKind::Support | DeedKind::Confidence => msg::MOVING_A_THRESHOLD,
            DeedKind::Size => msg::CHANGING_THE_SIZE,
            DeedKind::Settings => msg::CHANGING_A_SETTING,
            DeedKind::Title => msg::RENAMING_THE_PROJECT,
            DeedKind::Chapters => msg::CHANGING_THE_CHAPTERS,
            DeedKind::Labels => msg::CHANGING_THE_LABELS,
            DeedKind::Teach => msg::CHANGING_THE_DEFINITION_MODEL,
            DeedKind::Termbase => msg::CHANGING_THE_TERMBASE,
            DeedKind::Gold => msg::CHANGING_THE_GOLD_LIST,
            DeedKind::StartClean => msg::STARTING_CLEAN,
            DeedKind::SetPaper => msg::SETTING_THE_PAPER,
            DeedKind::Count(kind) => return self.fill(msg::CHANGING_THE_COUNT, &[&self.say(kind.name())]),
            DeedKind::Marks(kind) => return self.fill(msg::CHANGING_THE_MARKS, &[&self.say(kind.name())]),
            DeedKind::DropQuestion => msg::DROPPING_QUESTION,
            DeedKind::MoveQuestion => msg::MOVING_QUESTION,
            DeedKind::Reword => msg::REWORDING_QUESTION,
            DeedKind::SwapChoice => msg::CHANGING_A_CHOICE,
            DeedKind::TypeAnswer | DeedKind::ChangeKey => msg::CHANGING_THE_KEY,
            DeedKind::RenewQuestion => msg::RENEWING_QUESTION,
            DeedKind::KeepQuestion => msg::KEEPING_QUESTION,
            DeedKind::AddQuestion => msg::ADDING_A_QUESTION,
            DeedKind::PaperTitle => msg::RENAMING_THE_PAPER,
        };
        self.fill(message, &[&self.some_of(subjects)])
    }

    pub(super) fn place(self, place: &Place) -> String {
        place.page.map_or(place.file.clone(), |page| self.fill(msg::P, &[&place.file, &page]))
    }

    pub(super) fn reason(self, reason: &Reason) -> String {
        match reason {
            Reason::Wording(words) => self.fill(msg::REASON_WORDING, &[&words.join("、")]),
            Reason::Votes { ayes, trees } => self.fill(msg::REASON_VOTES, &[trees, ayes]),
            Reason::TermOpens => self.say(msg::THE_TERM_LEADS).to_owned(),
            Reason::FirstMention => self.say(msg::FIRST_MENTION).to_owned(),
            Reason::Gloss => self.say(msg::HAS_A_GLOSS).to_owned(),
            Reason::WikipediaTitle => self.say(msg::A_WIKIPEDIA_TITLE).to_owned(),
            Reason::Emphasis => self.say(msg::THE_TERM_IS_EMPHASISED).to_owned(),
            Reason::Heading => self.say(msg::MATCHES_THE_HEADING).to_owned(),
            Reason::Headword => self.say(msg::UNDER_ITS_HEADWORD).to_owned(),
            Reason::Labelled => self.say(msg::REASON_LABELLED).to_owned(),
            Reason::LeadsList => self.say(msg::LEADS_IN_A_LIST).to_owned(),
        }
    }

    pub(super) fn yes_or_no(self, value: Option<bool>) -> String {
        self.say(value.map_or(msg::UNKNOWN, |yes| if yes { msg::YES } else { msg::NO })).to_owned()
    }

    pub(super) fn pair_features(self, features: &PairFeatures) -> Vec<(&'static str, String)> {
        let [first, second] = features.kinds.map(|kind| self.say(KINDS[kind as usize]).to_owned());
        let [gender, number, abbreviation, agreement] =
            [features.gender, features.number, Some(features.abbreviation), Some(features.agreement)]
                .map(|value| self.yes_or_no(value));
        self.say_all(&PAIR_FEATURES)
            .into_iter()
            .zip([first, second, gender, number, features.distance.to_string(), abbreviation, agreement])
            .collect()
    }

    pub(super) fn basis(self, link: &Link) -> String {
        match link.basis {
            Basis::Model => self.fill(msg::SURE, &[&percent(link.score)]),
            Basis::Declared => self.say(msg::NAME_IS_DECLARED).to_owned(),
            Basis::Speaker => self.say(msg::SPEAKER_OF_QUOTATION).to_owned(),
        }
    }
}
