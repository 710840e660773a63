//! Coreference.

use shuyu::analysis::Settings;
use shuyu::input::Source;
use shuyu::methods::coreference::scoring::Score;
use shuyu::methods::coreference::{Basis, Kind, Method, paper};
use shuyu::text::span::Span;

use crate::{MODELS, Run, assert_near, run, run_with};

#[track_caller]
fn assert_linked(run: &Run, first: &str, second: &str) {
    assert!(
        run.chains().iter().any(|chain| chain.contains(&first) && chain.contains(&second)),
        "{first} and {second} in {:?}",
        run.chains()
    );
}

#[test]
fn pronouns_and_pointer_phrases_find_their_antecedents() {
    assert_linked(&run("牛顿出生在英格兰。他后来进入剑桥大学。"), "牛顿", "他");
    assert_linked(&run("变压器由铁芯和线圈组成。它可以改变交流电压。"), "变压器", "它");
    assert_linked(&run("西门子公司成立于柏林。柏林当时发展很快。该公司最早生产电报机。"), "西门子公司", "该公司");
}

#[test]
fn a_surname_alone_joins_a_transliterated_name() {
    assert_linked(&run("迈克尔·法拉第是英国物理学家。法拉第发现了电磁感应。"), "迈克尔·法拉第", "法拉第");
}

#[test]
fn pronouns_that_refer_to_nothing_stay_unlinked() {
    let run = run("温度升高了。这说明反应放热。我们做了三次实验，其中两次成功，我们很满意。催化剂是铂。它很贵。");
    assert!(run.chains().concat().contains(&"它"));
    assert!(
        run.chains().concat().iter().all(|mention| !["这", "我们", "其", "其中"].contains(mention)),
        "{:?}",
        run.chains()
    );
}

#[test]
fn no_chain_holds_both_genders() {
    let run = run("居里夫人发现了镭。她获得了诺贝尔奖。皮埃尔是物理学家。他支持她的研究，她也帮助他。");
    assert!(run.chains().iter().all(|chain| !(chain.contains(&"他") && chain.contains(&"她"))), "{:?}", run.chains());
    assert!(run.chains().iter().any(|chain| chain.contains(&"她")));
}

#[test]
fn a_declared_short_name_is_linked_and_joins_its_entry() {
    let run = run("住房公积金管理中心（以下简称管理中心）负责审批。申请人向管理中心提交材料。");
    assert!(
        run.analysis
            .mentions()
            .iter()
            .any(|mention| mention.link.as_ref().is_some_and(|link| link.basis == Basis::Declared))
    );
    assert_eq!(run.term("住房公积金管理中心").variants, ["管理中心"]);
}

#[test]
fn the_speaker_of_a_quotation_is_its_first_person() {
    assert_linked(&run("伽利略对学生说：“我亲眼看到了木星的卫星。”"), "伽利略", "我");
}

#[test]
fn the_six_feature_tree_links_repeated_names_and_shows_its_features() {
    let text = "北京大学位于北京。爱因斯坦没有到过北京大学。";
    let run = run_with(Source::plain("", text), &Settings { coreference_method: Method::Tree, ..Settings::default() });
    let repeated = run.analysis.mentions().iter().rfind(|mention| mention.span.of(text) == "北京大学").unwrap();
    let features = repeated.link.as_ref().unwrap().features;
    assert_eq!(
        (features.kinds, features.distance, features.abbreviation, features.agreement),
        ([Kind::Organisation; 2], 1, true, true)
    );
    assert!(MODELS.coreference.paper.boosted.trees[0].0.print(&paper::describe).starts_with("abbreviation = false"));
}

#[test]
fn the_scores_match_the_worked_example_of_pradhan_and_others() {
    let chains = |chains: &[&str]| -> Vec<Vec<Span>> {
        chains
            .iter()
            .map(|chain| {
                chain.bytes().map(|letter| usize::from(letter - b'a')).map(|at| Span::new(at, at + 1)).collect()
            })
            .collect()
    };
    let mut score = Score::default();
    score.add("abcdefghi", &chains(&["ab", "cd", "fghi"]), &chains(&["abc", "defg"]));
    for (found, wanted) in score.parts().into_iter().zip([0.40, 5.0 / 11.0, 0.52]) {
        assert_near(found, wanted, 1e-9);
    }
}
