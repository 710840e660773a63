//! The names before what is said. 老师：… looks just like a term and its meaning, except that it recurs.

use rustc_hash::FxHashMap;

use super::Cue;

/// In characters.
const LONGEST_NAME: usize = 16;
const FEWEST_TURNS: usize = 4;
/// Notes repeat their own labels, such as 定义 and 举例, so a dialogue without times must name one of these.
const ROLES: &str =
    "老师 老師 教师 教師 讲师 講師 教授 学生 學生 同学 同學 主持 主讲 主講 说话人 說話人 发言人 發言人 讲话人 Speaker";

/// The name that a line opens with, and its words.
fn turn(line: &str) -> Option<(&str, &str)> {
    let (at, colon) = line.char_indices().take(LONGEST_NAME + 1).find(|(_, c)| ":：，。,".contains(*c))?;
    (":：".contains(colon) && at > 0).then(|| (line[..at].trim(), line[at + colon.len_utf8()..].trim()))
}

fn is_role(name: &str) -> bool {
    matches!(name, "师" | "師" | "生") || ROLES.split(' ').any(|role| name.contains(role))
}

/// How many of the lines each name opens.
fn turns<'a>(lines: impl Iterator<Item = &'a str>) -> FxHashMap<String, usize> {
    let mut turns = FxHashMap::default();
    for (name, _) in lines.filter_map(turn) {
        *turns.entry(name.to_owned()).or_default() += 1;
    }
    turns
}

/// The lines of a text in which speakers take turns.
pub(super) fn dialogue(text: &str) -> Option<Vec<Cue>> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines().take(30).filter_map(turn).find(|(name, _)| is_role(name))?;
    let recurring: Vec<(String, usize)> = turns(lines()).into_iter().filter(|(_, count)| *count > 1).collect();
    let spoken: usize = recurring.iter().map(|(_, count)| count).sum();
    let has_role = recurring.iter().any(|(name, _)| is_role(name));
    (has_role && spoken >= FEWEST_TURNS && 2 * spoken > lines().count()).then(|| lines().map(Cue::of).collect())
}

/// Moves the speakers' names out of the words. Where most cues open with a recurring name, every one has a speaker.
pub(super) fn take_names(cues: &mut [Cue]) {
    let turns = turns(cues.iter().map(|cue| cue.words.as_str()));
    let spoken: usize = turns.values().filter(|&&count| count > 1).sum();
    let all_are_named = spoken > 2 && 2 * spoken > cues.len();
    for cue in cues {
        let is_speaker = |name: &str| turns[name] > 2 || (all_are_named && (turns[name] > 1 || is_role(name)));
        if let Some((name, words)) = turn(&cue.words).filter(|(name, _)| is_speaker(name)) {
            *cue = Cue { speaker: name.to_owned(), ..Cue::of(words) };
        }
    }
}
