//! Which concept is a kind of which, and which a part: by a definition's genus, a list, a head word or a heading.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::wording::quoted;
use super::{Concept, Inputs, propose};
use crate::text::cues::NAMING;
use crate::text::layout::Kind;
use crate::text::{Document, Key};

/// What makes a word name something else than its head does: 非金属 is no metal.
const ALIENATING: &[char] =
    &['非', '反', '逆', '伪', '准', '类', '无', '不', '半', '假', '去', '抗', '超', '亚', '前', '后', '子', '的'];
const SORTS: &[&str] = &["分为", "分成", "划分为", "区分为"];
const PARTS: &[&str] = &["部分", "阶段", "步骤", "环节", "层"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tie {
    KindOf,
    PartOf,
    SeeAlso,
}

/// From one concept to another. A named tie leads to the broader one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub tie: Tie,
    pub to: Key,
    /// The sentence that shows it. Empty if the names do, or the user made it.
    pub evidence: String,
}

/// A concept in a sentence, by bytes of the sentence's folded text.
#[derive(Clone, Copy)]
struct Mention {
    concept: usize,
    start: usize,
    end: usize,
}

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

/// The longest other concept that a name ends with. A word of two characters, such as 熊猫, is not made so.
fn by_head(concept: &Concept, by_key: &FxHashMap<&str, usize>) -> Option<usize> {
    let name = concept.keys[0].as_str();
    let mut heads = name.char_indices().skip(1).map(|(at, _)| name.split_at(at));
    let (modifier, head) = heads
        .find(|(modifier, head)| modifier.len() + head.len() > 6 && !head.is_ascii() && by_key.contains_key(head))?;
    (!modifier.ends_with(ALIENATING) || modifier.len() > 3 && modifier.ends_with('子')).then(|| by_key[head])
}

/// Whether `from` may yet be linked to `to` as the narrower.
fn may_link(concepts: &[Concept], from: usize, to: usize) -> bool {
    let links = |a: usize, b: usize| concepts[a].links.iter().any(|link| link.to == concepts[b].keys[0]);
    let is_inverted = concepts[to].keys[0].as_str().ends_with(concepts[from].keys[0].as_str());
    from != to && !links(from, to) && !links(to, from) && !is_inverted
}

/// Makes each of these concepts a kind of the one among them that its name ends with.
pub(in crate::analysis) fn link_by_heads(concepts: &mut [Concept]) {
    let keys = concepts.iter().enumerate().flat_map(|(at, concept)| concept.keys.iter().map(move |key| (key, at)));
    let by_key: FxHashMap<&str, usize> = keys.map(|(key, at)| (key.as_str(), at)).collect();
    let heads: Vec<Option<usize>> = concepts.iter().map(|concept| by_head(concept, &by_key)).collect();
    for (from, head) in heads.into_iter().enumerate() {
        if let Some(to) = head.filter(|&to| may_link(concepts, from, to)) {
            let link = Link { tie: Tie::KindOf, to: concepts[to].keys[0].clone(), evidence: String::new() };
            concepts[from].links.push(link);
        }
    }
}

/// Links each of these concepts to the broader ones among them. `uses` are theirs in order, each with its concept's place.
pub(super) fn link(inputs: Inputs, concepts: &mut [Concept], mut uses: Vec<(&propose::Mention, usize)>) {
    let doc = inputs.doc;
    uses.dedup_by(|later, earlier| later.0.folded.overlaps(earlier.0.folded));
    let mut mentions = vec![Vec::new(); doc.sentences.len()];
    for (place, concept) in uses {
        let offset = doc.folded_span(doc.sentences[place.sentence].tokens.clone()).start;
        let [start, end] = [place.folded.start, place.folded.end].map(|edge| (edge - offset) as usize);
        mentions[place.sentence].push(Mention { concept, start, end });
    }
    let mut found: Vec<(Finding, usize)> = Vec::new();
    for (at, own) in mentions.iter().enumerate().filter(|(_, own)| !own.is_empty()) {
        let text = doc.folded(doc.sentences[at].tokens.clone());
        let pairs =
            (0..own.len()).flat_map(|first| own[first + 1..].iter().take(6).map(move |&second| (own[first], second)));
        let stated = pairs.filter_map(|(first, second)| in_statement(text, first, second));
        let listed = (0..own.len()).flat_map(|first| in_list(text, &own[first..]));
        found.extend(stated.chain(listed).chain(under_lead(doc, at, &mentions)).map(|finding| (finding, at)));
    }
    for ((from, tie, to), sentence) in found {
        if may_link(concepts, from, to) {
            let evidence = quoted(inputs.corpus, doc.span(doc.sentences[sentence].tokens.clone()));
            let link = Link { tie, to: concepts[to].keys[0].clone(), evidence };
            concepts[from].links.push(link);
        }
    }
    link_by_heads(concepts);
}
