//! Transcripts whose lines carry times: `[00:01:05] words`, `1:05` over the words, or `name 01:05` over or before them.

use super::Cue;

const FEWEST_STAMPS: usize = 3;
/// At least one line in so many has a time.
const LINES_PER_STAMP: usize = 4;
/// In characters.
const LONGEST_NAME: usize = 16;
/// In seconds. A timetable starts later, unless its times have seconds too.
const LATEST_START: u32 = 5 * 60;
const OPENING: [char; 5] = ['[', '(', '（', '【', ' '];

struct Stamped<'a> {
    speaker: &'a str,
    seconds: u32,
    has_hours: bool,
    words: &'a str,
}

/// The time that a text opens with, as its seconds and its number of parts, and what follows it.
fn time(text: &str) -> Option<(u32, usize, &str)> {
    let (time, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(text.len()));
    let parts: Vec<&str> = time.trim_end_matches(':').split(':').collect();
    let is_time = matches!(parts.len(), 2 | 3) && parts[0].len() < 4 && parts[1..].iter().all(|part| part.len() == 2);
    let seconds =
        parts.iter().filter(|_| is_time).try_fold(0, |sum, part| Some(60 * sum + part.parse::<u32>().ok()?))?;
    let rest = rest.strip_prefix(['.', ',']).map_or(rest, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    is_time.then_some((seconds, parts.len(), rest))
}

fn stamped(line: &str) -> Option<Stamped<'_>> {
    let may_start = |&at: &usize| at == 0 || line[..at].ends_with(OPENING) || line[..at].ends_with('\u{3000}');
    let mut starts = line.char_indices().take(LONGEST_NAME + 2).map(|(at, _)| at).filter(may_start);
    let (start, (seconds, parts, rest)) = starts.find_map(|at| Some((at, time(&line[at..])?)))?;
    // A time may be a range.
    let end = time(rest.trim_start_matches([' ', '-', '–', '~', '>'])).filter(|_| rest.contains(['-', '–', '~']));
    let rest = end.map_or(rest, |(.., rest)| rest).trim_start_matches([']', ')', '）', '】', ' ']);
    let (speaker, words) = (line[..start].trim_end_matches(OPENING).trim(), rest.trim_start_matches([':', '：']));
    // After a name, the time ends the line or is set off from the words. Otherwise it is a part of a sentence.
    let is_apart = words.is_empty() || words.len() < rest.len() || line[..start].ends_with(&OPENING[..4]);
    (speaker.is_empty() || (is_apart && !speaker.contains(['，', '。']))).then_some(Stamped {
        speaker,
        seconds,
        has_hours: parts == 3,
        words,
    })
}

pub(super) fn cues(text: &str) -> Option<Vec<Cue>> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    // Most texts are told from their opening.
    lines().take(30).find_map(stamped)?;
    let stamps: Vec<Stamped> = lines().filter_map(stamped).collect();
    let steps_back = stamps.windows(2).filter(|pair| pair[1].seconds < pair[0].seconds).count();
    let is_transcript = stamps.len() >= FEWEST_STAMPS
        && LINES_PER_STAMP * stamps.len() >= lines().count()
        && 10 * steps_back < stamps.len()
        && (stamps[0].has_hours || stamps[0].seconds <= LATEST_START);
    if !is_transcript {
        return None;
    }
    // A title, a date and keywords may come before the first time, and each stands by itself.
    let heading = lines().take_while(|line| stamped(line).is_none());
    let mut cues: Vec<Cue> = heading.map(|line| Cue { speaker: line.to_owned(), ..Cue::of(line) }).collect();
    let mut speaker = "-";
    for line in lines().skip(cues.len()) {
        let stamp = stamped(line);
        speaker = stamp.as_ref().map(|stamp| stamp.speaker).filter(|name| !name.is_empty()).unwrap_or(speaker);
        cues.push(Cue { speaker: speaker.to_owned(), ..Cue::of(stamp.map_or(line, |stamp| stamp.words)) });
    }
    Some(cues)
}
