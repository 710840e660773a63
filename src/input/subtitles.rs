//! SRT and WebVTT: the spoken words, without numbers and times, joined into sentences.

use super::writer::Writer;
use super::{Source, html};
use crate::text::layout::Kind;
use crate::text::{ends_sentence, is_han};

/// Subtitles with fewer marks than one to so many cues leave out their punctuation. Each cue is then a clause.
const CUES_PER_MARK: usize = 5;

fn is_timing(line: &str) -> bool {
    let is_time =
        |time: &str| time.contains(':') && time.trim().chars().all(|c| c.is_ascii_digit() || ":,.".contains(c));
    line.split_once("-->").is_some_and(|(start, _)| is_time(start))
}

pub(super) fn is_subtitles(text: &str) -> bool {
    text.starts_with("WEBVTT") || text.trim_start().lines().take(2).any(is_timing)
}

pub(super) fn read(text: &str) -> Source {
    let (mut cues, mut in_cue) = (Vec::new(), false);
    for line in text.lines().map(str::trim) {
        if line.is_empty() || is_timing(line) {
            in_cue = !line.is_empty();
        } else if in_cue {
            // Positions, as in {\an8}, come before the words.
            let words = line.strip_prefix("{\\").and_then(|rest| rest.split_once('}')).map_or(line, |parts| parts.1);
            cues.push(if words.contains(['<', '&']) { html::plain(words) } else { words.to_owned() });
        }
    }
    // Rolling captions show each line twice.
    cues.dedup();
    let (chinese, foreign): (Vec<_>, Vec<_>) = cues.into_iter().partition(|cue| cue.contains(is_han));
    let mut out = Writer::default();
    // A bilingual file takes turns line by line, so each language is read through by itself.
    for (cues, between) in [(chinese, ""), (foreign, " ")] {
        let marks = cues.iter().filter(|cue| ends_sentence(cue) || cue.contains(['，', '。'])).count();
        for cue in &cues {
            out.push(between);
            out.push(cue);
            if ends_sentence(cue) || marks * CUES_PER_MARK < cues.len() {
                out.begin(Kind::Paragraph);
            }
        }
        out.begin(Kind::Paragraph);
    }
    out.finish()
}
