//! Cuts a stretch of the text into pieces that each have one look, and draws them.

use yew::prelude::*;

use crate::analysis::{Analysis, Mention};
use crate::app::page::context::Shared;
use crate::input::Corpus;
use crate::text::Key;
use crate::text::layout::Kind;
use crate::text::span::Span;
use crate::work::glossary::Glossary;

const CHAIN_COLOURS: [&str; 6] = ["chain c0", "chain c1", "chain c2", "chain c3", "chain c4", "chain c5"];
/// The text is drawn in blocks of whole lines and about this many bytes. The browser lays out only those in sight.
const BLOCK: usize = 1000;

/// An occurrence of an entry.
#[derive(PartialEq)]
pub struct Marked {
    pub span: Span,
    pub key: Key,
    chosen: bool,
}

/// The occurrences in a section, in the order in which they are painted: the longest term wins a character, but
/// the chosen one wins all of its own.
pub fn marked_terms(glossary: &Glossary, section: Span, chosen: Option<&Key>, listed_too: bool) -> Vec<Marked> {
    let mut marked = Vec::new();
    for entry in &glossary.entries {
        let chosen = Some(&entry.key) == chosen;
        if chosen || (listed_too && entry.is_listed()) {
            marked.extend(section.among(&entry.occurrences).iter().map(|&span| Marked {
                span,
                key: entry.key.clone(),
                chosen,
            }));
        }
    }
    marked.sort_by_key(|marked| (marked.chosen, marked.span.range().len()));
    marked
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub terms: std::rc::Rc<Vec<Marked>>,
    pub section: Span,
    pub threshold: f32,
    pub definitions: bool,
    pub chains: bool,
    pub target: Option<Span>,
    pub chain: Option<u32>,
}

pub fn mentions_in(analysis: &Analysis, span: Span) -> &[Mention] {
    let all = analysis.mentions();
    let rest = &all[all.partition_point(|mention| mention.span.end <= span.start)..];
    &rest[..rest.partition_point(|mention| mention.span.start < span.end)]
}

/// What is true of one byte.
#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    format: &'static str,
    definition: bool,
    target: bool,
    /// A place in [`Props::terms`].
    term: Option<usize>,
    chain: Option<u32>,
}

fn looks(props: &Props) -> Vec<Look> {
    let (corpus, analysis, section) = (&props.corpus, &props.analysis, props.section);
    let mut looks = vec![Look::default(); section.range().len()];
    let mut paint = |span: Span, change: &dyn Fn(&mut Look)| {
        let [from, to] =
            [span.start, span.end].map(|at| (at.clamp(section.start, section.end) - section.start) as usize);
        for look in &mut looks[from..to] {
            change(look);
        }
    };
    let blocks = &corpus.layout.blocks;
    let shown = &blocks[blocks.partition_point(|block| block.span.end <= section.start)..];
    for &span in section.among(&corpus.layout.emphasis).iter() {
        paint(span, &|look| look.format = "emphasis");
    }
    for block in shown.iter().take_while(|block| block.span.start < section.end) {
        let format = match block.kind {
            Kind::Heading(_) => "heading",
            Kind::Code | Kind::Formula => "code",
            Kind::Caption | Kind::Note | Kind::Aside => "minor",
            _ => continue,
        };
        paint(block.span, &|look| look.format = format);
    }
    for &span in section.among(&corpus.layout.code).iter() {
        paint(span, &|look| look.format = "code");
    }
    for (at, _) in section.of(&corpus.text).match_indices("\n\n") {
        paint(Span::new(at + 1, at + 2).shifted(section.start as usize), &|look| look.format = "gap");
    }
    for definition in analysis.accepted(props.threshold).filter(|_| props.definitions) {
        for span in [definition.span].into_iter().chain(definition.list) {
            paint(span, &|look| look.definition = true);
        }
    }
    if let Some(span) = props.target {
        paint(span, &|look| look.target = true);
    }
    for (at, marked) in props.terms.iter().enumerate() {
        paint(marked.span, &|look| look.term = Some(at));
    }
    // A chain that only repeats one word tells the reader nothing, and is not coloured.
    let mentions = if props.chains { mentions_in(analysis, section) } else { &[] };
    let reworded = |mention: &&Mention| {
        mention.link.as_ref().is_some_and(|link| link.antecedent.of(&corpus.text) != mention.span.of(&corpus.text))
    };
    let coloured: Vec<u32> = mentions.iter().filter(reworded).map(|mention| mention.chain).chain(props.chain).collect();
    for mention in mentions.iter().filter(|mention| coloured.contains(&mention.chain)) {
        paint(mention.span, &|look| look.chain = Some(mention.chain));
    }
    looks
}

/// Each piece carries its offset in `data-at`, and its place in [`Props::terms`] in `data-term`.
#[function_component]
pub fn Highlights(props: &Props) -> Html {
    let (looks, mut start) = (looks(props), props.section.start as usize);
    let mut piece = |run: &[Look]| {
        let (look, from) = (run[0], start);
        start += run.len();
        let chosen = look.term.is_some_and(|at| props.terms[at].chosen);
        let class = classes!(
            Some(look.format).filter(|format| !format.is_empty()),
            look.definition.then_some("defining"),
            look.target.then_some("target"),
            look.term.map(|_| if chosen { "term chosen" } else { "term" }),
            look.chain.map(|chain| CHAIN_COLOURS[chain as usize % CHAIN_COLOURS.len()]),
            look.chain.filter(|_| look.chain == props.chain).map(|_| "followed"),
        );
        html! { <span {class} data-at={from.to_string()} data-term={look.term.map(|at| at.to_string())}>{&props.corpus.text[from..start]}</span> }
    };
    let (mut blocks, mut rest) = (Vec::new(), &looks[..]);
    let text = props.section.of(&props.corpus.text).as_bytes();
    while !rest.is_empty() {
        let line_end = text[text.len() - rest.len()..].iter().skip(BLOCK).position(|&byte| byte == b'\n');
        let (block, after) = rest.split_at(line_end.map_or(rest.len(), |at| BLOCK + at + 1));
        blocks.push(html! { <div>{for block.chunk_by(|a, b| a == b).map(&mut piece)}</div> });
        rest = after;
    }
    blocks.into_iter().collect()
}
