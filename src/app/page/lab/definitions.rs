//! The lab's view of definition extraction, where the user can also label sentences and retrain.

use yew::prelude::*;

use super::{charts, exhibit, introduction, resampling};
use crate::app::page::analysing::Work;
use crate::app::page::remote::Remote;
use crate::app::page::widgets::{button, decimal, file_button, group, icon, percent, quoted, text, toggle};
use crate::app::page::{App, browser, intake};
use crate::app::protocol::{Experiment, Failure, Request};
use crate::definitions::labels::{self, LabelError, Line};
use crate::lab::definitions::{Ballot, Curves, PAGE};

/// Of a run of words that a sentence lacks, this many are named.
const NAMED: usize = 8;

#[derive(Default)]
pub struct State {
    /// Until the user chooses: the first definition.
    sentence: Option<usize>,
    tree: usize,
    ballot: Remote<Ballot>,
    curves: Remote<Curves>,
}

pub fn want(app: &mut App) {
    let State { sentence, tree, .. } = app.lab.definitions;
    app.ask(|app| &mut app.lab.definitions.ballot, Request::Lab(Experiment::Ballot { sentence, tree }));
    let labels = app.work.as_ref().map(|work| work.project.labels.clone()).unwrap_or_default();
    app.ask(|app| &mut app.lab.definitions.curves, Request::Lab(Experiment::Curves(labels)));
    resampling::want(app);
}

impl App {
    fn label(&mut self, change: impl FnOnce(&mut Vec<Line>)) {
        let Some(work) = &mut self.work else { return };
        change(&mut work.project.labels);
        work.unsaved = true;
    }

    fn upload_labels(&mut self, event: Event) {
        for file in browser::chosen_files(&event) {
            let (engine, name) = (self.engine.channel.clone(), file.name());
            let read = async move { engine.call(&Request::ReadLabels(intake::contents(&file).await?)).await };
            self.when(read, move |app, lines: Result<Vec<Line>, Failure>| match lines {
                Ok(lines) => app.label(|labels| labels.extend(lines)),
                Err(failure) => app.fail(&name, &failure),
            });
        }
    }

    /// Puts the labels as they now are to use, or none.
    fn retrain(&mut self, with_labels: bool) {
        let Some(work) = &mut self.work else { return };
        if with_labels && !labels::is_two_sided(&work.project.labels) {
            return self.fail("", &Failure::Labels(LabelError::OneSided));
        }
        work.project.taught = if with_labels { work.project.labels.clone() } else { Vec::new() };
        work.unsaved = true;
    }
}

fn sentences(app: &App, work: &Work, ballot: &Ballot) -> Html {
    let chosen = ballot.chosen;
    let first = chosen / PAGE * PAGE;
    let row = |(at, (sentence, score, terms)): (usize, &(String, Option<f32>, Vec<String>))| {
        let given = work.project.labels.iter().find(|label| label.text == *sentence).map(|label| label.definition);
        let mark = |(definition, class, label): (bool, &'static str, [&'static str; 2])| {
            let terms = if definition { terms.clone() } else { Vec::new() };
            let line = Line { doc: String::new(), paragraph: None, text: sentence.clone(), definition, terms };
            let press = app.click(move |app| {
                app.label(|labels| {
                    labels.retain(|label| label.text != line.text);
                    labels.extend((given != Some(definition)).then(|| line.clone()));
                });
            });
            toggle(class, app.say(label), None, given == Some(definition), press)
        };
        let marks = [(true, "accept", ["是定义", "Definition"]), (false, "reject", ["不是", "Not one"])].map(mark);
        let choose = toggle(
            "sentence",
            sentence,
            None,
            at == chosen,
            app.click(move |app| app.lab.definitions.sentence = Some(at)),
        );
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
    let turn = |sign, name, to: usize| {
        icon(
            sign,
            app.say(name),
            (to < ballot.total).then(|| app.click(move |app| app.lab.definitions.sentence = Some(to))),
        )
    };
    let slider =
        app.slider(&format!("{} / {}", chosen + 1, ballot.total), chosen, ballot.total.saturating_sub(1), |app, at| {
            app.lab.definitions.sentence = Some(at)
        });
    let pager = vec![
        turn("‹", ["前几句", "Earlier sentences"], first.wrapping_sub(PAGE)),
        slider,
        turn("›", ["后几句", "Later sentences"], first + PAGE),
    ];
    group(
        "div",
        "",
        vec![
            group("ul", "sentences", (first..).zip(&ballot.sentences).map(row).collect()),
            group("div", "row pager", pager),
        ],
    )
}

fn training(app: &App, work: &Work) -> Html {
    let (labels, taught) = (work.project.labels.len(), work.project.taught.len());
    let state = match taught {
        0 => app.fill(
            ["已标注 {} 句。正在使用自带的模型。", "{} sentences labelled. The bundled model is in use."],
            &[&labels],
        ),
        _ => app.fill(
            [
                "已标注 {} 句。正在使用以 {} 句重新训练的模型。",
                "{} sentences labelled. The model in use was retrained on {}.",
            ],
            &[&labels, &taught],
        ),
    };
    let parts = [
        button("primary", app.t("重新训练并使用", "Retrain and use"), app.click(|app| app.retrain(true))),
        file_button(app.t("上传标注", "Upload labels"), ".jsonl,.json,.txt", app.on(App::upload_labels)),
    ];
    let revert = (taught > 0)
        .then(|| button("", app.t("换回自带的模型", "Use the bundled model"), app.click(|app| app.retrain(false))));
    group(
        "div",
        "row",
        parts.into_iter().chain([revert.unwrap_or_default(), text("span", "muted training", &state)]).collect(),
    )
}

fn votes(app: &App, ballot: &Ballot) -> Html {
    let chosen = app.lab.definitions.tree;
    let vote = |(tree, &aye): (usize, &bool)| {
        toggle(
            if aye { "vote aye" } else { "vote" },
            &format!("{} {}", tree + 1, if aye { "✓" } else { "✕" }),
            None,
            tree == chosen,
            app.click(move |app| app.lab.definitions.tree = tree),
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
            quoted("li", "gold", &app.fill(["有“{}”：{}", "Has “{}”: {}"], &[word, &comparison]))
        }
        _ => {
            let named = run.iter().take(NAMED).map(|step| step.0.as_str()).collect::<Vec<_>>().join(" · ");
            let line = if run.len() > NAMED {
                ["没有：{} 等 {} 个词", "Lacks: {} … ({} words)"]
            } else {
                ["没有：{}", "Lacks: {}"]
            };
            quoted("li", "", &app.fill(line, &[&named, &run.len()]))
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
            &app.fill(
                [
                    "{} / {} 棵树认为这是定义。第 {} 棵树依次问了：",
                    "{} of {} trees take it for a definition. Tree {} asks in turn:",
                ],
                &[&ayes, &ballot.votes.len(), &(chosen + 1)],
            ),
        ),
        group("ol", "path", ballot.path.chunk_by(|a, b| a.1 == 0.0 && b.1 == 0.0).map(step).collect()),
        text("strong", "", app.say(leaf)),
    ];
    group("div", "stack", parts)
}

pub fn view(app: &App, work: &Work) -> Vec<Html> {
    let state = &app.lab.definitions;
    let by_trees = app.awaited(&state.curves, |curves| {
        let tick = |trees: usize| if trees == 1 || trees.is_multiple_of(5) { trees.to_string() } else { String::new() };
        let chart =
            charts::curves("F1", &(1..=curves.by_trees[0].len()).map(tick).collect::<Vec<_>>(), &curves.by_trees, None);
        group(
            "div",
            "",
            vec![
                chart,
                charts::legend(&app.say_all(&[["平票算定义", "Ties are definitions"], ["平票不算", "Ties are not"]])),
            ],
        )
    });
    let distances = app.awaited(&state.curves, |curves| {
        let classes = [("first", ["定义句", "Definitions"]), ("second", ["其他句子", "Other sentences"])];
        let chart = |at: usize| {
            let ((class, name), (counts, range)) = (classes[at], &curves.distances[at]);
            group(
                "div",
                "",
                vec![text("h4", "", app.say(name)), charts::histogram(app.say(name), class, counts, *range)],
            )
        };
        group("div", "columns", vec![chart(0), chart(1)])
    });
    vec![
        introduction(
            app,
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
                    app,
                    ["选一句，或给它标注", "Choose a sentence, or label it"],
                    [
                        "百分数是当前分析给它的得分。标注可以用来重新训练。",
                        "The percentage is its score in the analysis. Your labels can retrain the model.",
                    ],
                    vec![app.awaited(&state.ballot, |ballot| sentences(app, work, ballot)), training(app, work)],
                ),
                exhibit(
                    app,
                    ["投票与路径", "Votes and paths"],
                    [
                        "点一棵树，看它怎样判断这一句。数值是词的 TF-IDF。",
                        "Click a tree to follow it through the sentence. The numbers are TF-IDF weights.",
                    ],
                    vec![app.awaited(&state.ballot, |ballot| votes(app, ballot))],
                ),
            ],
        ),
        group(
            "div",
            "columns",
            vec![
                resampling::view(app),
                exhibit(
                    app,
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
            app,
            ["距离分布", "Distances"],
            [
                "每句到同类最近十句的平均距离。论文的重采样靠这个分布决定新样本放在哪里。",
                "Each sentence's mean distance to the ten nearest of its class. The paper's resampling places new samples by this distribution.",
            ],
            vec![distances],
        ),
    ]
}
