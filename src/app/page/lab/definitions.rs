//! The lab's view of definition extraction, where the user can also label sentences and retrain.

use yew::prelude::*;

use super::labels::{Labels, term_box};
use super::resampling::Resampling;
use super::{charts, exhibit, introduction, reading};
use crate::analysis::Analysis;
use crate::analysis::concepts::ScoredWording;
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::Pager;
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{decimal, group, percent, quoted, text, toggle};
use crate::app::protocol::{CountVotes, PlotCurves};
use crate::lab::definitions::{PAGE, Sentence, Votes};
use crate::messages::{Message, msg};
use crate::methods::definitions::labels::Line;
use crate::methods::definitions::{LOWEST_THRESHOLD, THRESHOLD};
use crate::work::glossary::{Entry, Glossary};
use crate::work::project::Project;
use crate::workspace::{AnalysisId, Edit};

/// Of a run of words that a sentence lacks, this many are named.
const NAMED: usize = 8;

#[derive(Default)]
struct Picks {
    /// Until the user chooses: the first definition.
    sentence: Option<usize>,
    tree: usize,
}

/// The entries that the sentence defines already, so that labelling it moves nothing. Or else the entry that it opens
/// with, or else the model's guess.
fn defined_terms(sentence: &Sentence, glossary: &Glossary) -> Vec<String> {
    let is_from_here =
        |wording: &ScoredWording| sentence.span.start < wording.span.end && wording.span.end <= sentence.span.end;
    let defined = glossary.listed().filter(|entry| {
        let best = entry.sources.wordings().next().map(|offer| offer.value).filter(|best| best.score >= THRESHOLD);
        entry.wording_in_use().or(best).is_some_and(is_from_here)
    });
    // The text's name is the one that the analysis knows.
    let name = |entry: &Entry| entry.sources.concepts.first().map_or(&entry.term, |concept| &concept.term).clone();
    let terms: Vec<String> = defined.map(|entry| name(entry)).collect();
    if !terms.is_empty() {
        return terms;
    }
    let opening = |entry: &Entry| {
        sentence.span.among(&entry.occurrences).first().filter(|it| it.start == sentence.span.start).copied()
    };
    let subject = glossary.listed().filter_map(|entry| Some((entry, opening(entry)?))).max_by_key(|(_, span)| span.end);
    subject.map_or_else(|| sentence.terms.clone(), |(entry, _)| vec![name(entry)])
}

fn sentences(page: &Page, picks: &State<Picks>, Props { project, glossary, .. }: &Props, tally: &Votes) -> Html {
    let chosen = tally.chosen;
    let first = chosen / PAGE * PAGE;
    let row = |(at, sentence): (usize, &Sentence)| {
        let label = project.labels.iter().find(|label| label.text == sentence.text);
        let given = label.map(|label| label.definition);
        let mark = |(definition, class, label): (bool, &'static str, Message)| {
            let terms = if definition { defined_terms(sentence, glossary) } else { Vec::new() };
            let line = Line { doc: String::new(), paragraph: None, text: sentence.text.clone(), definition, terms };
            let edit = if given == Some(definition) { Edit::Unlabel(line.text) } else { Edit::Label(vec![line]) };
            let press = page.click_to_edit(edit);
            toggle(class, page.say(label), None, given == Some(definition), press)
        };
        let marks = [(true, "accept", msg::IS_DEFINITION), (false, "reject", msg::NOT_ONE)].map(mark);
        let choose =
            toggle("sentence", &sentence.text, None, at == chosen, picks.click(move |picks| picks.sentence = Some(at)));
        group(
            "li",
            "row",
            vec![
                choose,
                match label.filter(|label| label.definition) {
                    Some(label) => term_box(page, label),
                    None => text("span", "muted", &sentence.score.map_or(String::new(), percent)),
                },
                group("span", "verdicts", marks.into()),
            ],
        )
    };
    let names = [msg::EARLIER_SENTENCES, msg::LATER_SENTENCES];
    let pager = Pager { at: chosen, count: tally.total, stride: PAGE, names };
    let rows = group("ul", "sentences", (first..).zip(&tally.sentences).map(row).collect());
    group("div", "", vec![rows, pager.sliding(page.locale, picks.on(|picks, at| picks.sentence = Some(at)))])
}

fn votes(page: &Page, picks: &State<Picks>, tally: &Votes) -> Html {
    let chosen = picks.get().tree;
    let vote = |(tree, &aye): (usize, &bool)| {
        toggle(
            if aye { "vote aye" } else { "vote" },
            &format!("{} {}", tree + 1, if aye { "✓" } else { "✕" }),
            None,
            tree == chosen,
            picks.click(move |picks| picks.tree = tree),
        )
    };
    // Words that the sentence lacks come in long runs, which are told in one line each.
    let step = |run: &[(String, f32, f32)]| match run {
        [(word, weight, threshold)] if *weight > 0.0 => {
            let comparison = format!(
                "{} {} {}",
                decimal(*weight, 2),
                if weight > threshold { ">" } else { "≤" },
                decimal(*threshold, 2)
            );
            quoted("li", "gold", &page.fill(msg::HAS, &[word, &comparison]))
        }
        _ => {
            let named = run.iter().take(NAMED).map(|step| step.0.as_str()).collect::<Vec<_>>().join(" · ");
            let line = if run.len() > NAMED { msg::LACKS_WORDS } else { msg::LACKS };
            quoted("li", "", &page.fill(line, &[&named, &run.len()]))
        }
    };
    let ayes = tally.votes.iter().filter(|&&vote| vote).count();
    let leaf = if tally.votes.get(chosen) == Some(&true) { msg::A_DEFINITION } else { msg::LEAF_NOT_DEFINITION };
    let by_default = tally
        .sentence()
        .and_then(|sentence| sentence.score)
        .map_or(format!("< {}", percent(LOWEST_THRESHOLD)), percent);
    let parts = vec![
        group("div", "row", tally.votes.iter().enumerate().map(vote).collect()),
        text("p", "", &page.fill(msg::TREE_VOTES, &[&ayes, &tally.votes.len(), &(chosen + 1)])),
        group("ol", "path", tally.path.chunk_by(|a, b| a.1 == 0.0 && b.1 == 0.0).map(step).collect()),
        text("strong", "", page.say(leaf)),
        text("p", "muted", &page.fill(msg::ANOTHER_MODEL, &[&by_default])),
    ];
    group("div", "stack", parts)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis_id: Option<AnalysisId>,
    pub analysis: Shared<Analysis>,
    pub project: Shared<Project>,
    pub glossary: Shared<Glossary>,
}

#[function_component]
pub fn Definitions(props: &Props) -> Html {
    let Props { analysis_id, analysis, project, glossary } = props;
    let (page, picks) = (&use_page(), use_view_state::<Picks>());
    let Picks { sentence, tree } = *picks.get();
    let tally = use_reply(analysis_id.map(|analysis_id| CountVotes { analysis_id, sentence, tree })).or_earlier();
    let curves = use_reply(analysis_id.map(|analysis_id| PlotCurves { analysis_id, labels: project.labels.clone() }))
        .or_earlier();
    let added = tally.value().and_then(Votes::sentence).map(|sentence| {
        html! { <reading::AsRead analysis_id={*analysis_id} analysis={analysis.clone()} glossary={glossary.clone()} sentence={sentence.span} /> }
    });
    let by_trees = curves.draw(page, |curves| {
        let tick = |trees: usize| if trees == 1 || trees.is_multiple_of(5) { trees.to_string() } else { String::new() };
        let chart =
            charts::curves("F1", &(1..=curves.by_trees[0].len()).map(tick).collect::<Vec<_>>(), &curves.by_trees, None);
        group("div", "", vec![chart, charts::legend(&page.say_all(&[msg::TIES_ARE_DEFINITIONS, msg::TIES_ARE_NOT]))])
    });
    let distances = curves.draw(page, |curves| {
        let classes = [("first", msg::DEFINITION_SENTENCES), ("second", msg::OTHER_SENTENCES)];
        let chart = |at: usize| {
            let ((class, name), (counts, range)) = (classes[at], &curves.distances[at]);
            group(
                "div",
                "",
                vec![text("h4", "", page.say(name)), charts::histogram(page.say(name), class, counts, *range)],
            )
        };
        group("div", "columns", vec![chart(0), chart(1)])
    });
    [
        introduction(page, msg::DEFINITIONS_TITLE, msg::DEFINITIONS_INTRODUCTION),
        group(
            "div",
            "columns",
            vec![
                exhibit(
                    page,
                    msg::LABELLING,
                    msg::LABELLING_NOTE,
                    vec![
                        tally.draw(page, |tally| sentences(page, &picks, props, tally)),
                        html! { <Labels project={project.clone()} /> },
                    ],
                ),
                exhibit(
                    page,
                    msg::VOTES_AND_PATHS,
                    msg::VOTES_NOTE,
                    vec![tally.draw(page, |tally| votes(page, &picks, tally))],
                ),
            ],
        ),
        added.unwrap_or_default(),
        group(
            "div",
            "columns",
            vec![html! { <Resampling /> }, exhibit(page, msg::F1_BY_TREES, msg::F1_BY_TREES_NOTE, vec![by_trees])],
        ),
        exhibit(page, msg::DISTANCES, msg::DISTANCES_NOTE, vec![distances]),
    ]
    .into_iter()
    .collect()
}
