//! The set phrases that state a relation: X是一种Y, Y分为A和B, Y的种类 over a list.

use super::Tie;
use super::sightings::Use;
use crate::text::Document;
use crate::text::cues::NAMING;
use crate::text::layout::Kind;

const SORTS: &[&str] = &["分为", "分成", "划分为", "区分为"];
const PARTS: &[&str] = &["部分", "阶段", "步骤", "环节", "层"];

/// A concept in a sentence, by bytes of the sentence's folded text.
#[derive(Clone, Copy)]
struct Mention {
    concept: usize,
    start: usize,
    end: usize,
}

/// The narrower concept, the tie, and the broader one.
type Finding = (usize, Tie, usize);

/// Without a bracket or a quotation mark at its start, and a quotation mark at its end.
fn bare(between: &str) -> &str {
    let between = between.trim_start_matches('”');
    let after_bracket = between.strip_prefix('(').and_then(|rest| rest.split_once(')')).map(|parts| parts.1);
    after_bracket.unwrap_or(between).trim_end_matches('“')
}

fn ends_clause(rest: &str) -> bool {
    bare(rest).chars().next().is_none_or(|c| ",。;:.".contains(c))
}

fn opens_clause(before: &str) -> bool {
    let before = before.trim_end_matches('“');
    before.is_empty() || before.ends_with([',', ';', ':', '\t']) || before.ends_with("所谓") || before.ends_with("所称")
}

/// X是一种Y, X是Y的一部分, …的Y称为X.
#[inline(never)]
fn in_statement(text: &str, first: Mention, second: Mention) -> Option<Finding> {
    let (between, after) = (bare(&text[first.end..second.start]), bare(&text[second.end..]));
    if NAMING.contains(&between.trim_start_matches([',', '就', '被', '则']))
        && text[..first.start].ends_with('的')
        && ends_clause(after)
    {
        return Some((second.concept, Tie::KindOf, first.concept));
    }
    let said = between.trim_start_matches([',', '就', '也', '都', '则']);
    let said = ["是指", "指的是", "属于", "是", "指"].iter().find_map(|verb| said.strip_prefix(verb))?;
    if !opens_clause(&text[..first.start]) || said.contains([',', ';', '(', ':']) {
        return None;
    }
    let follows = |words: &[&str]| words.iter().any(|word| after.trim_start_matches('中').starts_with(word));
    let is_genus = said.is_empty() || said.ends_with('的') || said.ends_with("一种") || said.ends_with("一类");
    let tie = if said.is_empty() && follows(&["的一部分", "的组成部分", "的重要组成部分", "的基本单位", "的基本组成"])
    {
        Tie::PartOf
    } else if (is_genus && ends_clause(after))
        || (said.is_empty() && follows(&["的一种", "的一类", "的特例", "的特殊", "之一"]))
    {
        Tie::KindOf
    } else {
        return None;
    };
    Some((first.concept, tie, second.concept))
}

/// Whether what follows these words is what things are sorted by, as 温度 is in 按温度分为.
fn is_criterion(before: &str) -> bool {
    let clause = before.rsplit([',', ';', ':']).next().unwrap_or_default();
    let after_cue = ["按", "根据", "依据"].iter().find_map(|word| Some(clause.rsplit_once(word)?.1));
    after_cue.is_some_and(|rest| !rest.contains(['将', '把', '分']))
}

/// How a whole is tied to the list that follows these words.
fn list_tie(lead: &str, rest: &str) -> Option<Tie> {
    let ending = rest.split([';', '。']).next().unwrap_or_default();
    if SORTS.iter().any(|verb| lead.contains(verb)) || lead.ends_with("种:") || lead.ends_with("类:") {
        Some(if PARTS.iter().any(|part| ending.contains(part) || lead.contains(part)) {
            Tie::PartOf
        } else {
            Tie::KindOf
        })
    } else {
        (lead.ends_with('由') && (ending.contains("组成") || ending.contains("构成"))).then_some(Tie::PartOf)
    }
}

/// Y分为A和B, Y由A、B组成.
#[inline(never)]
fn in_list(text: &str, mentions: &[Mention]) -> Vec<Finding> {
    let [whole, first, ..] = *mentions else { return Vec::new() };
    let lead = bare(&text[whole.end..first.start]);
    let verb_end =
        lead.rfind(['为', '成', '由', ':']).map_or(0, |at| at + lead[at..].chars().next().map_or(0, char::len_utf8));
    let is_own = !lead.starts_with(['的', '、', '和', '与']) && !lead[..verb_end].contains([';', '把', '将']);
    let tie = (is_own && verb_end > 0).then(|| list_tie(&lead[..verb_end], &text[first.start..]));
    let Some(tie) = tie.flatten() else { return Vec::new() };
    let list_start = first.start - (lead.len() - verb_end).min(first.start);
    let is_member = |member: &&Mention| {
        let (before, after) = (text[..member.start].trim_end_matches('“'), bare(&text[member.end..]));
        let opens =
            before.len() <= list_start || before.ends_with(['、', '和', '与', '及', '或', ',', '为', '由', ':']);
        opens
            && (ends_clause(after)
                || after.starts_with(['、', '和', '与', '及', '或', '以', '等', '两', '三', '四', '组', '构', '所']))
    };
    let in_list =
        mentions[1..].iter().take_while(|member| !text[first.start..member.start].contains([';', '其', '是']));
    in_list.filter(is_member).map(|member| (member.concept, tie, whole.concept)).collect()
}

/// The items or subheadings under "Y分为：" or "Y的种类" that open with a concept.
#[inline(never)]
fn under_lead(doc: &Document, at: usize, mentions: &[Vec<Mention>]) -> Vec<Finding> {
    let (lead, text) = (&doc.sentences[at], doc.folded(doc.sentences[at].tokens.clone()));
    let Some(whole) = mentions[at].last() else { return Vec::new() };
    let rest = bare(&text[whole.end..]);
    let tie = match rest.trim_start_matches('的') {
        "分类" | "种类" | "类型" if lead.kind.is_heading() => Some(Tie::KindOf),
        "组成" | "构成" if lead.kind.is_heading() => Some(Tie::PartOf),
        _ if rest.ends_with(':') && !rest.starts_with('的') => list_tie(rest, ""),
        _ => None,
    };
    let Some(tie) = tie else { return Vec::new() };
    let is_inside = |&next: &usize| match (lead.kind, doc.sentences[next].kind) {
        (Kind::Heading(level), Kind::Heading(other)) => other > level,
        (Kind::Heading(_), _) => true,
        (Kind::Item(depth), Kind::Item(other)) => other > depth,
        (_, kind) => kind.is_item(),
    };
    let below: Vec<usize> = (at + 1..doc.sentences.len()).take(80).take_while(is_inside).collect();
    let level = below.iter().map(|&next| doc.sentences[next].kind).find(|kind| kind.is_heading() || kind.is_item());
    let members = below.into_iter().filter(|&next| {
        Some(doc.sentences[next].kind) == level && doc.sentences[next - 1].paragraph != doc.sentences[next].paragraph
    });
    let member = |next: usize| {
        let first = mentions[next].first().filter(|first| first.start == 0)?;
        let rest = &doc.folded(doc.sentences[next].tokens.clone())[first.end..];
        (ends_clause(rest) || bare(rest).starts_with(['是', '指', '\t'])).then_some((first.concept, tie, whole.concept))
    };
    members.filter_map(member).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Statement,
    List,
    Lead,
}

pub struct Stated {
    pub narrower: usize,
    pub broader: usize,
    pub tie: Tie,
    pub pattern: Pattern,
    pub sentence: usize,
}

pub fn find(doc: &Document, uses: &[Use]) -> Vec<Stated> {
    let mut mentions = vec![Vec::new(); doc.sentences.len()];
    for used in uses {
        let sentence = doc.folded_span(doc.sentences[used.sentence].tokens.clone());
        let [start, end] = [used.folded.start, used.folded.end].map(|edge| (edge - sentence.start) as usize);
        if !is_criterion(&doc.folded_at(sentence)[..start]) {
            mentions[used.sentence].push(Mention { concept: used.concept, start, end });
        }
    }
    let mut found = Vec::new();
    for (sentence, own) in mentions.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
        let text = doc.folded(doc.sentences[sentence].tokens.clone());
        let by = |pattern| move |(narrower, tie, broader)| Stated { narrower, broader, tie, pattern, sentence };
        for (at, &first) in own.iter().enumerate() {
            let stated = own[at + 1..].iter().take(6).filter_map(|&second| in_statement(text, first, second));
            found.extend(stated.map(by(Pattern::Statement)));
            found.extend(in_list(text, &own[at..]).into_iter().map(by(Pattern::List)));
        }
        found.extend(under_lead(doc, sentence, &mentions).into_iter().map(by(Pattern::Lead)));
    }
    found
}
