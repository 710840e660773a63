//! The lab's view of definition extraction, where the user can also label sentences and retrain.

use yew::prelude::*;

use super::resampling::Resampling;
use super::{charts, exhibit, introduction};
use crate::app::page::browser;
use crate::app::page::context::{Page, Shared, State, use_page, use_view_state};
use crate::app::page::controls::Pager;
use crate::app::page::reply::use_reply;
use crate::app::page::widgets::{button, decimal, file_button, group, percent, quoted, text, toggle};
use crate::app::protocol::{CountVotes, PlotCurves, ReadLabels};
use crate::lab::definitions::{PAGE, Votes};
use crate::methods::definitions::labels::{self, Line};
use crate::work::project::Project;
use crate::workspace::{Action, AnalysisId, Edit, Notice};

/// Of a run of words that a sentence lacks, this many are named.
const NAMED: usize = 8;

#[derive(Default)]
struct Picks {
    /// Until the user chooses: the first definition.
    sentence: Option<usize>,
    tree: usize,
}

fn upload_labels(page: &Page, event: Event) {
    for file in browser::chosen_files(&event) {
        let page = page.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let read = async { page.engine.ask(ReadLabels { bytes: browser::contents(&file).await? }).await };
            match read.await {
                Ok(lines) => page.edit(Edit::Label(lines)),
                Err(failure) => page.act(Action::Tell(Notice::Failed { subject: file.name(), failure })),
            }
        });
    }
}

fn sentences(page: &Page, picks: &State<Picks>, project: &Project, ballot: &Votes) -> Html {
    let chosen = ballot.chosen;
    let first = chosen / PAGE * PAGE;
    let row = |(at, (sentence, score, terms)): (usize, &(String, Option<f32>, Vec<String>))| {
        let given = project.labels.iter().find(|label| label.text == *sentence).map(|label| label.definition);
        let mark = |(definition, class, label): (bool, &'static str, [&'static str; 2])| {
            let terms = if definition { terms.clone() } else { Vec::new() };
            let line = Line { doc: String::new(), paragraph: None, text: sentence.clone(), definition, terms };
            let edit = if given == Some(definition) { Edit::Unlabel(line.text) } else { Edit::Label(vec![line]) };
            let press = page.click_to_edit(edit);
            toggle(class, page.say(label), None, given == Some(definition), press)
        };
        let marks = [(true, "accept", ["是定义", "Definition"]), (false, "reject", ["不是", "Not one"])].map(mark);
        let choose =
            toggle("sentence", sentence, None, at == chosen, picks.click(move |picks| picks.sentence = Some(at)));
        group(
            "li",
            "row",
            vec![
                choose,
                text("span", "muted", &score.map_or(String::new(), percent)),
                group("span", "verdicts", marks.into()),
            ],
        )
    };
    let names = [["前几句", "Earlier sentences"], ["后几句", "Later sentences"]];
    let pager = Pager { at: chosen, count: ballot.total, stride: PAGE, names };
    let rows = group("ul", "sentences", (first..).zip(&ballot.sentences).map(row).collect());
    group("div", "", vec![rows, pager.sliding(page.language, picks.on(|picks, at| picks.sentence = Some(at)))])
}

fn training(page: &Page, project: &Project) -> Html {
    let (labels, taught) = (project.labels.len(), project.taught.len());
    let state = match taught {
        0 => page.fill(
            ["已标注 {} 句。正在使用自带的模型。", "{} sentences labelled. The bundled model is in use."],
            &[&labels],
        ),
        _ => page.fill(
            [
                "已标注 {} 句。正在使用以 {} 句重新训练的模型。",
                "{} sentences labelled. The model in use was retrained on {}.",
            ],
            &[&labels, &taught],
        ),
    };
    let parts = [
        button("primary", page.t("重新训练并使用", "Retrain and use"), page.click_to_edit(Edit::Teach(true))),
        file_button(page.t("上传标注", "Upload labels"), ".jsonl,.json,.txt", page.on(upload_labels)),
    ];
    let revert = (taught > 0)
        .then(|| button("", page.t("换回自带的模型", "Use the bundled model"), page.click_to_edit(Edit::Teach(false))));
    let kept = [
        "论文的森林需要定义和非定义各 {} 句才能重新长出，所以仍用自带的。",
        "The published forest needs {} definitions and as many other sentences to be grown anew, so the bundled one stays.",
    ];
    let kept = (taught > 0 && !labels::can_grow_forest(&project.taught))
        .then(|| text("p", "muted", &page.fill(kept, &[&labels::FEWEST_FOR_FOREST])));
    let row = group(
        "div",
        "row",
        parts.into_iter().chain([revert.unwrap_or_default(), text("span", "muted training", &state)]).collect(),
    );
    group("div", "stack", vec![row, kept.unwrap_or_default(), super::labels::list(page, &project.labels)])
}

fn votes(page: &Page, picks: &State<Picks>, ballot: &Votes) -> Html {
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
            quoted("li", "gold", &page.fill(["有“{}”：{}", "Has “{}”: {}"], &[word, &comparison]))
        }
        _ => {
            let named = run.iter().take(NAMED).map(|step| step.0.as_str()).collect::<Vec<_>>().join(" · ");
            let line = if run.len() > NAMED {
                ["没有：{} 等 {} 个词", "Lacks: {} … ({} words)"]
            } else {
                ["没有：{}", "Lacks: {}"]
            };
            quoted("li", "", &page.fill(line, &[&named, &run.len()]))
        }
    };
    let ayes = ballot.votes.iter().filter(|&&vote| vote).count();
    let leaf = if ballot.votes.get(chosen) == Some(&true) {
        ["→ 是定义", "→ a definition"]
    } else {
        ["→ 不是定义", "→ not a definition"]
    };
    let parts = vec![
        group("div", "row", ballot.votes.iter().enumerate().map(vote).collect()),
        text(
            "p",
            "",
            &page.fill(
                [
                    "{} / {} 棵树认为这是定义。第 {} 棵树依次问了：",
                    "{} of {} trees take it for a definition. Tree {} asks in turn:",
                ],
                &[&ayes, &ballot.votes.len(), &(chosen + 1)],
            ),
        ),
        group("ol", "path", ballot.path.chunk_by(|a, b| a.1 == 0.0 && b.1 == 0.0).map(step).collect()),
        text("strong", "", page.say(leaf)),
    ];
    group("div", "stack", parts)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub analysis_id: Option<AnalysisId>,
    pub project: Shared<Project>,
}

#[function_component]
pub fn Definitions(Props { analysis_id, project }: &Props) -> Html {
    let (page, picks) = (&use_page(), use_view_state::<Picks>());
    let Picks { sentence, tree } = *picks.get();
    let ballot = use_reply(analysis_id.map(|analysis_id| CountVotes { analysis_id, sentence, tree })).or_earlier();
    let curves = use_reply(analysis_id.map(|analysis_id| PlotCurves { analysis_id, labels: project.labels.clone() }))
        .or_earlier();
    let by_trees = curves.draw(page, |curves| {
        let tick = |trees: usize| if trees == 1 || trees.is_multiple_of(5) { trees.to_string() } else { String::new() };
        let chart =
            charts::curves("F1", &(1..=curves.by_trees[0].len()).map(tick).collect::<Vec<_>>(), &curves.by_trees, None);
        group(
            "div",
            "",
            vec![
                chart,
                charts::legend(&page.say_all(&[["平票算定义", "Ties are definitions"], ["平票不算", "Ties are not"]])),
            ],
        )
    });
    let distances = curves.draw(page, |curves| {
        let classes = [("first", ["定义句", "Definitions"]), ("second", ["其他句子", "Other sentences"])];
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
        introduction(
            page,
            ["用平衡森林找定义", "Definitions by a balanced forest"],
            [
                "定义句不到十分之一，直接训练的分类器会一律说“不是”。所以先在少数类附近合成新样本，再让每棵决策树只看两类一样多的句子，最后投票。",
                "Fewer than one sentence in ten is a definition, so a plain classifier learns to say no. Here new samples are first made near the rare class, each tree then sees equally many of both classes, and the trees vote.",
            ],
        ),
        group(
            "div",
            "columns",
            vec![
                exhibit(
                    page,
                    ["选一句，或给它标注", "Choose a sentence, or label it"],
                    [
                        "百分数是当前分析给它的得分。标注可以用来重新训练。",
                        "The percentage is its score in the analysis. Your labels can retrain the model.",
                    ],
                    vec![ballot.draw(page, |ballot| sentences(page, &picks, project, ballot)), training(page, project)],
                ),
                exhibit(
                    page,
                    ["投票与路径", "Votes and paths"],
                    [
                        "点一棵树，看它怎样判断这一句。数值是词的 TF-IDF。",
                        "Click a tree to follow it through the sentence. The numbers are TF-IDF weights.",
                    ],
                    vec![ballot.draw(page, |ballot| votes(page, &picks, ballot))],
                ),
            ],
        ),
        group(
            "div",
            "columns",
            vec![
                html! { <Resampling /> },
                exhibit(
                    page,
                    ["F1 与树的数量", "F1 against the number of trees"],
                    [
                        "在你的文本上计算。标注过的句子以你的标注为准，其余以当前分析的结果为准。",
                        "On your text. The right answer is your label where there is one, and otherwise the analysis's verdict.",
                    ],
                    vec![by_trees],
                ),
            ],
        ),
        exhibit(
            page,
            ["距离分布", "Distances"],
            [
                "每句到同类最近十句的平均距离。论文的重采样靠这个分布决定新样本放在哪里。",
                "Each sentence's mean distance to the ten nearest of its class. The paper's resampling places new samples by this distribution.",
            ],
            vec![distances],
        ),
    ]
    .into_iter()
    .collect()
}
