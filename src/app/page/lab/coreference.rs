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
use crate::lab::coreference::Trial;
use crate::learn::tree::{Test, Tree};
use crate::messages::msg;
use crate::workspace::AnalysisId;

const NODE: [f64; 2] = [160.0, 26.0];
const STEP: [f64; 2] = [256.0, 33.0];

#[derive(Default)]
struct Picks {
    anaphor: usize,
    antecedent: Option<usize>,
    whole_tree: bool,
}

/// Lays the tree out from left to right, a row to each leaf or folded subtree.
struct Drawing<'a> {
    page: &'a Page,
    unfolded: bool,
    parts: Vec<Html>,
    rows: usize,
    columns: usize,
}

impl Drawing<'_> {
    fn branch_name(&self, test: Test, branch: usize) -> String {
        match (test.threshold, test.feature) {
            (Some(threshold), _) => format!("{} {}", ["≤", ">"][branch], decimal(threshold, 0)),
            (None, 0 | 1) => self.page.say(KINDS[branch]).to_owned(),
            (None, _) => self.page.yes_or_no(Some(branch == 1)),
        }
    }

    /// `path` is what is left of the pair's path, if this node is on it. Gives the height of the node's middle.
    fn node(&mut self, tree: &Tree, depth: usize, path: Option<&[usize]>) -> f64 {
        let (page, x) = (self.page, 2.0 + depth as f64 * STEP[0]);
        let mut children = Vec::new();
        if let Some(test) = tree.test.filter(|_| path.is_some() || self.unfolded) {
            for (at, branch) in tree.branches.iter().enumerate() {
                let rest = path.and_then(|path| path.strip_prefix(&[at]));
                if branch.weight() > 0.0 || rest.is_some() {
                    children.push((self.node(branch, depth + 1, rest), self.branch_name(test, at), rest.is_some()));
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
        let name = match tree.test {
            Some(test) => format!(
                "{}{}",
                page.say(PAIR_FEATURES[test.feature as usize]),
                if path.is_some() || self.unfolded { "?" } else { " …" }
            ),
            None => page.fill(msg::COREFER, &[&percent(tree.classes[1] / tree.weight().max(1e-6))]),
        };
        self.parts.push(rectangle(if path.is_some() { "node taken" } else { "node" }, [x, y - NODE[1] / 2.0], NODE));
        self.parts.push(label("middle", [x + NODE[0] / 2.0, y + 5.0], &name));
        y
    }
}

fn tree(page: &Page, unfolded: bool, trial: &Trial) -> Html {
    let mut drawing = Drawing { page, unfolded, parts: Vec::new(), rows: 0, columns: 0 };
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

fn pair(page: &Page, picks: &State<Picks>, corpus: &Corpus, trial: &Trial) -> Html {
    let (whole, [anaphor, antecedent]) = (&corpus.text, trial.chosen);
    let after = |span: crate::text::span::Span| {
        whole[span.end as usize..].chars().take_while(|&c| c != '\n').take(12).collect::<String>()
    };
    let options: Vec<String> =
        trial.anaphors.iter().map(|&span| format!("【{}】{}…", span.of(whole), after(span))).collect();
    let choose = choice(
        page.say(msg::ANAPHOR),
        &options.iter().map(String::as_str).collect::<Vec<_>>(),
        anaphor,
        picks.on(|picks, at| (picks.anaphor, picks.antecedent) = (at, None)),
    );
    let candidate = |(at, span): (usize, &crate::text::span::Span)| {
        toggle("chip", span.of(whole), None, at == antecedent, picks.click(move |picks| picks.antecedent = Some(at)))
    };
    let contexts = [trial.antecedents[antecedent], trial.anaphors[anaphor]]
        .map(|span| group("p", "", vec![review::in_context(whole, span)]));
    let candidates = group("div", "row", trial.antecedents.iter().enumerate().rev().map(candidate).collect());
    let vote = text("strong", "", &page.fill(msg::BOOSTED_VOTE, &[&percent(trial.vote)]));
    let note = msg::CHOOSE_A_PAIR_NOTE;
    let both = vec![
        exhibit(page, msg::CHOOSE_A_PAIR, note, [choose, candidates].into_iter().chain(contexts).collect()),
        exhibit(
            page,
            msg::THE_SIX_FEATURES,
            msg::SIX_FEATURES_NOTE,
            vec![facts(&page.pair_features(&trial.features)), vote],
        ),
    ];
    let unfold = toggle(
        "chip",
        page.say(msg::UNFOLD_THE_WHOLE_TREE),
        None,
        picks.get().whole_tree,
        picks.click(|picks| picks.whole_tree ^= true),
    );
    let note = msg::TREE_PATH_NOTE;
    group(
        "div",
        "stack",
        vec![
            group("div", "columns", both),
            exhibit(
                page,
                msg::TREE_PATH,
                note,
                vec![group("div", "", vec![unfold]), tree(page, picks.get().whole_tree, trial)],
            ),
        ],
    )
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
