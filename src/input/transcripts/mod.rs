//! Subtitles and transcripts: the spoken words, without times and speakers' names, joined into sentences.

mod speakers;
mod stamped;
mod subtitles;

use super::{Source, with_line_feeds};
use crate::text::layout::{Block, Kind};
use crate::text::span::Span;
use crate::text::{ends_sentence, is_han};

/// Subtitles with fewer marks than one to so many cues leave out their punctuation. Each cue is then a clause.
const CUES_PER_MARK: usize = 5;

/// One line of speech.
#[derive(PartialEq)]
struct Cue {
    /// Empty if the line does not say.
    speaker: String,
    words: String,
}

impl Cue {
    fn of(words: &str) -> Self {
        Self { speaker: String::new(), words: words.trim().to_owned() }
    }
}

/// The sentences of one language. `between` parts two cues of a sentence.
fn paragraphs(cues: &[Cue], between: &str) -> Vec<String> {
    let marks = cues.iter().filter(|cue| ends_sentence(&cue.words) || cue.words.contains(['，', '。'])).count();
    let is_punctuated = marks * CUES_PER_MARK >= cues.len();
    let runs_on = |cue: &Cue, next: &Cue| {
        is_punctuated && !ends_sentence(&cue.words) && (next.speaker.is_empty() || next.speaker == cue.speaker)
    };
    let joined = |cues: &[Cue]| cues.iter().map(|cue| cue.words.as_str()).collect::<Vec<_>>().join(between);
    cues.chunk_by(runs_on).map(joined).collect()
}

/// `None` if the text is no record of speech.
pub(super) fn read(text: &str) -> Option<Source> {
    let text = &with_line_feeds(text);
    let mut cues = subtitles::cues(text).or_else(|| stamped::cues(text)).or_else(|| speakers::dialogue(text))?;
    speakers::take_names(&mut cues);
    cues.retain(|cue| !cue.words.is_empty());
    // Rolling captions show each line more than once.
    cues.dedup();
    // A bilingual file takes turns line by line, so each language is read through by itself.
    let (chinese, foreign): (Vec<Cue>, Vec<Cue>) = cues.into_iter().partition(|cue| cue.words.contains(is_han));
    let mut source = Source::default();
    for paragraph in [paragraphs(&chinese, ""), paragraphs(&foreign, " ")].concat() {
        source.text.push_str(if source.text.is_empty() { "" } else { "\n\n" });
        let span = Span::new(source.text.len(), source.text.len() + paragraph.len());
        source.text.push_str(&paragraph);
        source.layout.blocks.push(Block { span, kind: Kind::Paragraph });
    }
    Some(source)
}
