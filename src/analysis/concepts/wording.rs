//! A definition as the glossary shows it. It is only ever cut and joined from the text's own words.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::offers::Proposal;
use super::study::Study;
use crate::input::{Corpus, Place};
use crate::methods::definitions::cues::Cue;
use crate::methods::definitions::list_after;
use crate::text::cues::NAMING;
use crate::text::span::Span;
use crate::text::{Document, Tokens, is_wide};

/// What ties a sentence to the one before, and means nothing in a glossary.
const OPENERS: &str = "除此之外 此外 另外 因此 所以 因而 于是 但是 然而 不过 同时 其中 这里 在这里 首先 其次 最后 总之 可见 由此可见 实际上 \
    事实上 其实 例如 比如 换句话说 也就是说 简言之 简而言之 简单来说 简单地说 具体来说 具体地说 具体而言 那么 相反 反之 类似地 同样 \
    同样的 同样地 众所周知 注意 我们知道 为此 相应地 另一方面 一方面 接下来 综上所述 如前所述 如上所述";
/// Those that take no comma.
const BARE_OPENERS: &[&str] = &["而", "但", "但是", "因此", "所以", "其中", "那么", "于是", "则"];
const POINTERS: &[&str] =
    &["这", "这种", "这样", "这个", "这些", "这一", "这类", "此", "上述", "该", "此类", "这时", "此时"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub text: String,
    /// Where it came from. `None` if the user wrote it from nothing.
    pub source: Option<Place>,
    /// Whether the user has changed the source's words.
    #[serde(default)]
    pub edited: bool,
}

impl Wording {
    /// A stretch of the text that the user picked.
    pub fn selected(corpus: &Corpus, span: Span) -> Self {
        Self { text: unwrapped(span.of(&corpus.text)), source: Some(corpus.place(span.start)), edited: false }
    }
}

/// Between the semicolons around a name, if another clause is of the same kind and so has a term of its own.
fn own_clause(doc: &Document, sentence: Tokens, name: &Tokens) -> Tokens {
    let start = (sentence.start..name.start).rfind(|&at| doc.text_at(at) == ";").map_or(sentence.start, |at| at + 1);
    let end = (name.end..sentence.end).find(|&at| doc.text_at(at) == ";").map_or(sentence.end, |at| at + 1);
    let links = |word: &str| Cue::of(word).is_link() || Cue::of(word) == Cue::Being || word == ":";
    let defines = |mut clause: Tokens| clause.any(|at| links(doc.text_at(at)));
    let is_own = defines(start..end) && end - start > name.len() + 4;
    let start = if is_own && defines(sentence.start..start) { start } else { sentence.start };
    start..if is_own && defines(end..sentence.end) { end } else { sentence.end }
}

/// Between the commas that part clauses of one pattern: 甲是指…，乙是指….
fn own_parallel(doc: &Document, words: Tokens, name: &Tokens) -> Tokens {
    let after_name = doc.folded(name.end.min(words.end - 1)..words.end);
    let Some(cue) = ["是指", "指的是", "系指", "指"].into_iter().find(|cue| after_name.starts_with(cue)) else {
        return words;
    };
    let opens_parallel = |start: usize| {
        let subject = doc.folded(start..words.end).split_once(cue).map_or("", |parts| parts.0);
        (2..=10).contains(&subject.chars().count()) && !subject.contains([',', '的', '也', '又', '还', '常'])
    };
    let follows_parallel =
        name.start > words.start && doc.text_at(name.start - 1) == "," && opens_parallel(words.start);
    let comma = (name.end..words.end - 1).find(|&at| doc.text_at(at) == "," && opens_parallel(at + 1));
    (if follows_parallel { name.start } else { words.start })..comma.map_or(words.end, |comma| comma + 1)
}

fn without_openers(doc: &Document, mut words: Tokens, name: &Tokens) -> Tokens {
    loop {
        let comma =
            words.clone().take(10).find(|&at| matches!(doc.text_at(at), "," | ":")).filter(|&at| at > words.start);
        let is_opener = |comma: &usize| {
            let clause = doc.folded(words.start..*comma);
            static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| OPENERS.split_whitespace().collect());
            WORDS.contains(clause) || (clause.starts_with('如') && clause.ends_with("所示"))
        };
        let bare = BARE_OPENERS.contains(&doc.text_at(words.start)).then_some(words.start);
        match comma.filter(is_opener).or(bare) {
            Some(last) if last + 3 < words.end && !(words.start..=last).contains(&name.start) => words.start = last + 1,
            _ => return words,
        }
    }
}

/// Whether the words only name what the sentence before describes: 这种现象称为X.
fn points_back(doc: &Document, words: &Tokens, name: &Tokens) -> bool {
    let lead = words.start..name.start.max(words.start);
    let says = |cues: &[&str]| lead.clone().any(|at| cues.contains(&doc.text_at(at)));
    let is_bare = lead.len() <= 10 && !says(&[","]) && (!says(&["的"]) || POINTERS.contains(&doc.text_at(words.start)));
    is_bare && says(POINTERS) && (says(NAMING) || says(&["就是", "便是", "即"]))
}

impl Study<'_> {
    /// With the stretch of the text that it was cut from. A pronoun gives way to its term in ［］, the mark of an
    /// editor's substitution.
    #[inline(never)]
    pub(super) fn wording(&self, corpus: &Corpus, proposal: &Proposal) -> (Wording, Span) {
        let (doc, at, name) = (self.doc(), proposal.sentence, &proposal.place.tokens);
        let (sentence, stay) = (doc.sentences[at].tokens.clone(), &self.stays[proposal.stay]);
        let quote = |tokens: Tokens| {
            if tokens.is_empty() { String::new() } else { unwrapped(doc.span(tokens).of(&corpus.text)) }
        };
        let words = match doc.headword_over(at).filter(|headword| headword.term == *name) {
            Some(headword) => headword.meaning.clone(),
            None if sentence.contains(&name.start) => own_parallel(doc, own_clause(doc, sentence.clone(), name), name),
            None => sentence.clone(),
        };
        let (words, mut span) = (without_openers(doc, words, name), doc.span(sentence.clone()));
        let pronoun =
            self.definition_in(at).and_then(|it| it.pronoun.clone()).filter(|pronoun| words.contains(&pronoun.start));
        let mut text = match pronoun.filter(|_| self.found_for(stay, at).is_some_and(|found| found.1)) {
            Some(pronoun) => {
                format!(
                    "{}［{}］{}",
                    quote(words.start..pronoun.start),
                    self.names[stay.name].term.term,
                    quote(pronoun.end..words.end)
                )
            }
            None => quote(words.clone()),
        };
        if at > 0
            && words.start < sentence.start + 3
            && points_back(doc, &words, name)
            && !doc.sentences[at - 1].kind.is_heading()
        {
            let before = without_openers(doc, doc.sentences[at - 1].tokens.clone(), name);
            span.start = doc.span(before.clone()).start;
            text.insert_str(0, &quote(before));
        }
        if text.ends_with(['；', ';']) || (words.end < sentence.end && text.ends_with(['，', ','])) {
            text.pop();
            text.push('。');
        }
        let sequel =
            list_after(doc, at).or_else(|| formula_after(doc, corpus, at)).filter(|_| words.end == sentence.end);
        for line in sequel
            .iter()
            .flat_map(|sequel| sequel.of(&corpus.text).split(['\n', '\r']))
            .map(unwrapped)
            .filter(|line| !line.is_empty())
        {
            text.extend(["\n", &line]);
        }
        (Wording { text, source: Some(corpus.place(doc.span(sentence).start)), edited: false }, span)
    }
}

/// The formula that a sentence breaks off for.
fn formula_after(doc: &Document, corpus: &Corpus, at: usize) -> Option<Span> {
    let sentence = doc.sentences[at].tokens.clone();
    if matches!(doc.text_at(sentence.end - 1), "。" | "." | "?" | "!" | ";") {
        return None;
    }
    let (end, code) = (doc.span(sentence).end, &corpus.layout.code);
    let next = *code.get(code.partition_point(|span| span.start < end))?;
    let is_next = corpus.text[end as usize..next.start as usize].trim_start().is_empty();
    Some(next).filter(|next| is_next && next.of(&corpus.text).starts_with('$') && next.range().len() < 400)
}

/// On one line, without Markdown's stars and the page numbers that a wrapped sentence may run across.
pub(super) fn unwrapped(text: &str) -> String {
    let mut joined = String::new();
    let lines = text.split(['\n', '\r']).map(str::trim);
    for line in lines.filter(|line| line.contains(|c: char| !c.is_numeric() && !"- ".contains(c))) {
        if joined.ends_with(|c| !is_wide(c)) && line.starts_with(|c| !is_wide(c)) {
            joined.push(' ');
        }
        joined.push_str(line);
    }
    joined.replace("**", "").replace('\t', " ")
}
