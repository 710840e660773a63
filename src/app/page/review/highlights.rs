//! Cuts a stretch of the text into pieces that each have one look, and draws them.

use std::rc::Rc;

use yew::prelude::*;

use crate::Analysis;
use crate::analysis::Mention;
use crate::glossary::Glossary;
use crate::input::Corpus;
use crate::span::Span;

const CHAIN_COLOURS: [&str; 6] = ["chain c0", "chain c1", "chain c2", "chain c3", "chain c4", "chain c5"];
/// The text is drawn in blocks of whole lines and about this many bytes. The browser lays out only those in sight.
const BLOCK: usize = 1000;

/// Compares by address, so that a large value costs nothing to compare.
pub struct Shared<T>(pub Rc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub corpus: Shared<Corpus>,
    pub analysis: Shared<Analysis>,
    pub glossary: Shared<Glossary>,
    pub section: Span,
    pub threshold: f32,
    /// Whether to mark terms, definitions and chains.
    pub layers: [bool; 3],
    pub selected: Option<String>,
    pub target: Option<Span>,
    pub chain: Option<u32>,
}

pub fn mentions_in(analysis: &Analysis, span: Span) -> &[Mention] {
    let rest = &analysis.mentions[analysis.mentions.partition_point(|mention| mention.span.end <= span.start)..];
    &rest[..rest.partition_point(|mention| mention.span.start < span.end)]
}

/// What is true of one byte.
#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    format: &'static str,
    definition: bool,
    target: bool,
    /// The entry, and the occurrence of it.
    term: Option<(usize, Span)>,
    chain: Option<u32>,
}

fn looks(props: &Props) -> Vec<Look> {
    let (corpus, analysis, section) = (&props.corpus.0, &props.analysis.0, props.section);
    let mut looks = vec![Look::default(); section.range().len()];
    let mut paint = |span: Span, change: &dyn Fn(&mut Look)| {
        let [from, to] =
            [span.start, span.end].map(|at| (at.clamp(section.start, section.end) - section.start) as usize);
        looks[from..to].iter_mut().for_each(change);
    };
    for (spans, format) in
        [(&corpus.layout.emphasis, "emphasis"), (&corpus.layout.headings, "heading"), (&corpus.layout.code, "code")]
    {
        section.among(spans).iter().for_each(|&span| paint(span, &|look| look.format = format));
    }
    for (at, _) in section.of(&corpus.text).match_indices("\n\n") {
        paint(Span::new(at + 1, at + 2).shifted(section.start as usize), &|look| look.format = "gap");
    }
    for definition in analysis.accepted(props.threshold).filter(|_| props.layers[1]) {
        [definition.span]
            .into_iter()
            .chain(definition.list)
            .for_each(|span| paint(span, &|look| look.definition = true));
    }
    props.target.into_iter().for_each(|span| paint(span, &|look| look.target = true));
    // The longest term wins a byte, but the chosen one wins all of its own.
    let entries = props.glossary.0.entries.iter().enumerate();
    let (chosen, others): (Vec<_>, Vec<_>) =
        entries.partition(|(_, entry)| Some(&entry.key) == props.selected.as_ref());
    for (at, entry) in others.into_iter().filter(|(_, entry)| props.layers[0] && entry.is_listed()) {
        for &span in section.among(&entry.occurrences) {
            paint(span, &|look| {
                look.term = look.term.filter(|other| other.1.range().len() >= span.range().len()).or(Some((at, span)))
            });
        }
    }
    for (at, entry) in chosen {
        section.among(&entry.occurrences).iter().for_each(|&span| paint(span, &|look| look.term = Some((at, span))));
    }
    // A chain that only repeats one word tells the reader nothing, and is not coloured.
    let mentions = if props.layers[2] { mentions_in(analysis, section) } else { &[] };
    let reworded = |mention: &&Mention| {
        mention.link.as_ref().is_some_and(|link| link.antecedent.of(&corpus.text) != mention.span.of(&corpus.text))
    };
    let coloured: Vec<u32> = mentions.iter().filter(reworded).map(|mention| mention.chain).chain(props.chain).collect();
    for mention in mentions.iter().filter(|mention| coloured.contains(&mention.chain)) {
        paint(mention.span, &|look| look.chain = Some(mention.chain));
    }
    looks
}

/// Each piece carries its offset in `data-at`, and its entry's place in `data-entry`.
#[function_component]
pub fn Highlights(props: &Props) -> Html {
    let (looks, mut start) = (looks(props), props.section.start as usize);
    let mut piece = |run: &[Look]| {
        let (look, from) = (run[0], start);
        start += run.len();
        let chosen =
            look.term.is_some_and(|(at, _)| Some(&props.glossary.0.entries[at].key) == props.selected.as_ref());
        let class = classes!(
            Some(look.format).filter(|format| !format.is_empty()),
            look.definition.then_some("defining"),
            look.target.then_some("target"),
            look.term.map(|_| if chosen { "term chosen" } else { "term" }),
            look.chain.map(|chain| CHAIN_COLOURS[chain as usize % CHAIN_COLOURS.len()]),
            look.chain.filter(|_| look.chain == props.chain).map(|_| "followed"),
        );
        html! { <span {class} data-at={from.to_string()} data-entry={look.term.map(|(at, _)| at.to_string())}>{&props.corpus.0.text[from..start]}</span> }
    };
    let (mut blocks, mut rest) = (Vec::new(), &looks[..]);
    let text = props.section.of(&props.corpus.0.text).as_bytes();
    while !rest.is_empty() {
        let line_end = text[text.len() - rest.len()..].iter().skip(BLOCK).position(|&byte| byte == b'\n');
        let (block, after) = rest.split_at(line_end.map_or(rest.len(), |at| BLOCK + at + 1));
        blocks.push(html! { <div>{for block.chunk_by(|a, b| a == b).map(&mut piece)}</div> });
        rest = after;
    }
    blocks.into_iter().collect()
}
