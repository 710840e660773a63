//! The cues of SRT, WebVTT and ASS files.

use super::Cue;

/// Any other `<` is a sign of the text.
const TAGS: [&str; 10] = ["b", "i", "u", "s", "c", "v", "font", "lang", "ruby", "rt"];
const ENTITIES: [(&str, &str); 6] =
    [("&lt;", "<"), ("&gt;", ">"), ("&nbsp;", " "), ("&lrm;", ""), ("&rlm;", ""), ("&amp;", "&")];
/// The words of an ASS line follow so many fields.
const ASS_FIELDS: usize = 9;

fn is_time(time: &str) -> bool {
    time.contains(':') && time.trim().chars().all(|c| c.is_ascii_digit() || ":,.".contains(c))
}

fn is_timing(line: &str) -> bool {
    line.split_once("-->").is_some_and(|(start, _)| is_time(start))
}

/// Without the overrides of style and position, as in {\an8}.
fn without_overrides(line: &str) -> String {
    let mut pieces = line.split("{\\");
    let opening = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(opening, |words, piece| words + piece.split_once('}').map_or(piece, |(_, rest)| rest))
}

fn cue(line: &str) -> Cue {
    let line = without_overrides(line);
    let mut pieces = line.split('<');
    let (mut speaker, mut words) = (String::new(), pieces.next().unwrap_or_default().to_owned());
    for piece in pieces {
        let name = |tag: &str| tag.trim_start_matches('/').split([' ', '.']).next().unwrap_or_default().to_lowercase();
        match piece.split_once('>').filter(|(tag, _)| is_time(tag) || TAGS.contains(&name(tag).as_str())) {
            Some(("rt", _)) => {}
            Some((tag, rest)) => {
                if let Some(voice) = tag.strip_prefix("v ") {
                    speaker = voice.to_owned();
                }
                words.push_str(rest);
            }
            None => words.extend(["<", piece]),
        }
    }
    Cue { speaker, ..Cue::of(&ENTITIES.iter().fold(words, |words, (entity, sign)| words.replace(entity, sign))) }
}

fn timed(text: &str) -> Vec<Cue> {
    let (mut cues, mut in_cue) = (Vec::new(), false);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let is_number = line.trim().parse::<u32>().is_ok() && lines.peek().is_some_and(|next| is_timing(next));
        // A line of spaces ends no cue: rolling captions hold a place with one.
        if line.is_empty() || is_timing(line) {
            in_cue = !line.is_empty();
        } else if in_cue && !is_number {
            cues.push(cue(line));
        }
    }
    cues
}

fn of_ass(text: &str) -> Vec<Cue> {
    let spoken = text.lines().filter_map(|line| line.strip_prefix("Dialogue:")?.splitn(ASS_FIELDS + 1, ',').last());
    // \p1 turns a line into a drawing.
    let lines = spoken.filter(|words| !words.contains("\\p1")).flat_map(|words| words.split("\\N"));
    lines.map(|line| Cue::of(&without_overrides(line).replace("\\n", "").replace("\\h", " "))).collect()
}

pub(super) fn cues(text: &str) -> Option<Vec<Cue>> {
    let text = text.trim_start();
    if text.starts_with("[Script Info]") {
        Some(of_ass(text))
    } else {
        (text.starts_with("WEBVTT") || text.lines().take(2).any(is_timing)).then(|| timed(text))
    }
}
