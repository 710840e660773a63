//! The lab's view of coreference: the tree drawn, with the path of one pair.

use yew::prelude::*;

use super::charts::{figure, label, line, rectangle};
use super::{exhibit, introduction};
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::choice;
use crate::app::page::reply::use_reply;
use crate::app::page::review;
use crate::app::page::widgets::{decimal, facts, group, percent, text, toggle};
use crate::app::page::words::{KINDS, PAIR_FEATURES};
use crate::app::protocol::TryPair;
use crate::input::Corpus;
use crate::lab::coreference::{Trial, is_yes};
use crate::learn::tree::{Test, Tree};
use crate::messages::msg;
use crate::text::span::Span;
use crate::workspace::AnalysisId;

const NODE: [f64; 2] = [160.0, 26.0];
const STEP: [f64; 2] = [256.0, 33.0];

#[derive(Default)]
struct Picks {
    anaphor: usize,
    antecedent: Option<usize>,
    whole_tree: bool,
}

fn branch_name(page: &Page, test: Test, branch: usize) -> String {
    match (test.threshold, test.feature) {
        (Some(threshold), _) => format!("{} {}", ["≤", ">"][branch], decimal(threshold, 0)),
        (None, 0 | 1) => page.say(KINDS[branch]).to_owned(),
        (None, _) => page.yes_or_no(Some(branch == 1)),
    }
}

/// Its question, or at a leaf its answer.
fn node_name(page: &Page, tree: &Tree) -> String {
    match tree.test {
        Some(test) => format!("{}?", page.say(PAIR_FEATURES[test.feature as usize])),
        None => page.fill(msg::COREFER, &[&percent(tree.classes[1] / tree.weight().max(1e-6))]),
    }
}

/// Each question that the pair is asked, with the answers that it could have given, and then the leaf.
fn path(page: &Page, trial: &Trial) -> Html {
    let (mut node, mut steps) = (&trial.tree, Vec::new());
    for &taken in &trial.path {
        let Some(test) = node.test else { break };
        let branches = (0..node.branches.len()).filter(|&at| at == taken || node.branches[at].weight() > 0.0);
        let answers = branches.map(|at| text(if at == taken { "mark" } else { "s" }, "", &branch_name(page, test, at)));
        steps.push(group("li", "", [text("span", "", &node_name(page, node))].into_iter().chain(answers).collect()));
        node = &node.branches[taken];
    }
    group(
        "div",
        "",
        vec![group("ol", "path questions", steps), text("strong", "leaf", &format!("→ {}", node_name(page, node)))],
    )
}

/// Lays the whole tree out from left to right, a row to each leaf.
struct Drawing<'a> {
    page: &'a Page,
    parts: Vec<Html>,
    rows: usize,
    columns: usize,
}

impl Drawing<'_> {
    /// `path` is what is left of the pair's path, if this node is on it. Gives the height of the node's middle.
    fn node(&mut self, tree: &Tree, depth: usize, path: Option<&[usize]>) -> f64 {
        let (page, x) = (self.page, 2.0 + depth as f64 * STEP[0]);
        let mut children = Vec::new();
        if let Some(test) = tree.test {
            for (at, branch) in tree.branches.iter().enumerate() {
                let rest = path.and_then(|path| path.strip_prefix(&[at]));
                if branch.weight() > 0.0 || rest.is_some() {
                    children.push((self.node(branch, depth + 1, rest), branch_name(page, test, at), rest.is_some()));
                }
            }
        }
        self.rows += usize::from(children.is_empty());
        self.columns = self.columns.max(depth + 1);
        let y = children
            .first()
            .zip(children.last())
            .map_or((self.rows as f64 - 0.5) * STEP[1], |(first, last)| (first.0 + last.0) / 2.0);
        for (to, name, taken) in children {
            let bend = x + NODE[0] + 10.0;
            self.parts.push(line(
                if taken { "first" } else { "grid" },
                &[[x + NODE[0], y], [bend, y], [bend, to], [x + STEP[0], to]],
            ));
            self.parts.push(label("start", [bend + 5.0, to - 5.0], &name));
        }
        self.parts.push(rectangle(if path.is_some() { "node taken" } else { "node" }, [x, y - NODE[1] / 2.0], NODE));
        self.parts.push(label("middle", [x + NODE[0] / 2.0, y + 5.0], &node_name(page, tree)));
        y
    }
}

fn tree(page: &Page, trial: &Trial) -> Html {
    let mut drawing = Drawing { page, parts: Vec::new(), rows: 0, columns: 0 };
    drawing.node(&trial.tree, 0, Some(&trial.path));
    let size =
        [(drawing.columns - 1) as f64 * STEP[0] + NODE[0] + 4.0, drawing.rows as f64 * STEP[1]].map(|side| side as u32);
    let name = page.say(msg::DECISION_TREE);
    html! {
        <div class="tree" tabindex="0" role="group" aria-label={name}>
            <div style={format!("min-width:{}px;max-width:{}px", size[0] * 4 / 5, size[0] * 5 / 4)}>{figure(name, size, drawing.parts)}</div>
        </div>
    }
}

/// The pronoun, and the phrases before it, each with the trees' yes or no.
fn choices(page: &Page, picks: &State<Picks>, whole: &str, trial: &Trial) -> Vec<Html> {
    let [anaphor, antecedent] = trial.chosen;
    let after = |span: Span| String::from_iter(whole[span.end as usize..].chars().take_while(|&c| c != '\n').take(12));
    let options = Vec::from_iter(trial.anaphors.iter().map(|&span| format!("【{}】{}…", span.of(whole), after(span))));
    let choose = picks.on(|picks, at| (picks.anaphor, picks.antecedent) = (at, None));
    let candidate = |(at, span): (usize, &Span)| {
        let (class, sign) = if is_yes(trial.votes[at]) { ("chip yes", "✓") } else { ("chip", "✕") };
        let pick = picks.click(move |picks| picks.antecedent = Some(at));
        toggle(class, &format!("{} {sign}", span.of(whole)), None, at == antecedent, pick)
    };
    let pronoun = trial.anaphors[anaphor];
    let answer = match trial.answer() {
        Some(at) => page.fill(msg::NEAREST_YES, &[&pronoun.of(whole), &trial.antecedents[at].of(whole)]),
        None => page.say(msg::NO_YES).to_owned(),
    };
    let in_context = |span| group("p", "", vec![review::in_context(whole, &[span])]);
    vec![
        choice(page.say(msg::ANAPHOR), &Vec::from_iter(options.iter().map(String::as_str)), anaphor, choose),
        group("div", "row candidates", trial.antecedents.iter().enumerate().rev().map(candidate).collect()),
        text("strong", "answer", &answer),
        in_context(trial.antecedents[antecedent]),
        in_context(pronoun),
    ]
}

fn pair(page: &Page, picks: &State<Picks>, corpus: &Corpus, trial: &Trial) -> Html {
    let vote = text("strong", "", &page.fill(msg::BOOSTED_VOTE, &[&percent(trial.votes[trial.chosen[1]])]));
    let steps = vec![
        exhibit(page, msg::CHOOSE_A_PAIR, msg::CHOOSE_A_PAIR_NOTE, choices(page, picks, &corpus.text, trial)),
        exhibit(page, msg::THE_SIX_FEATURES, msg::SIX_FEATURES_NOTE, vec![facts(&page.pair_features(&trial.features))]),
        exhibit(page, msg::TREE_PATH, msg::TREE_PATH_NOTE, vec![path(page, trial), vote]),
    ];
    let is_unfolded = picks.get().whole_tree;
    let unfold = picks.click(|picks| picks.whole_tree ^= true);
    let parts = vec![
        group("div", "columns triple", steps),
        group("div", "", vec![toggle("chip", page.say(msg::UNFOLD_THE_WHOLE_TREE), None, is_unfolded, unfold)]),
        if is_unfolded { tree(page, trial) } else { Html::default() },
    ];
    group("div", "stack", parts)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis_id: Option<AnalysisId>,
    pub corpus: Shared<Corpus>,
}

#[function_component]
pub fn Coreference(Props { analysis_id, corpus }: &Props) -> Html {
    let (page, picks) = (&use_page(), use_view_state::<Picks>());
    let Picks { anaphor, antecedent, .. } = *picks.get();
    let trial = use_reply(analysis_id.map(|analysis_id| TryPair { analysis_id, anaphor, antecedent })).or_earlier();
    let none = || text("p", "muted", page.say(msg::NO_ANAPHOR));
    [
        introduction(page, msg::COREFERENCE_TITLE, msg::COREFERENCE_INTRODUCTION),
        trial.draw(page, |trial| trial.as_ref().map_or_else(none, |trial| pair(page, &picks, corpus, trial))),
    ]
    .into_iter()
    .collect()
}
