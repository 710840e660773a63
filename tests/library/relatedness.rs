//! Relatedness.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shuyu::input::{Corpus, Source};
use shuyu::methods::relatedness::document::Together;
use shuyu::methods::relatedness::features::LinkMeasures;
use shuyu::methods::relatedness::{Comparison, Estimate, Knowledge, Method};
use shuyu::text::span::Span;
use shuyu::wiki::{Index, LinkSet, MANIFEST};

use crate::{MODELS, RELATEDNESS, ask_starter, assert_near, cases, starter_file};

fn compare(method: Method, a: &str, b: &str) -> Comparison {
    ask_starter(|index| Comparison::new(index, RELATEDNESS.by(method), [a, b]))
}

fn estimate(a: &str, b: &str) -> Estimate {
    compare(Method::Learned, a, b).estimate.unwrap()
}

fn score(a: &str, b: &str) -> f64 {
    estimate(a, b).score
}

/// Where a text, a passage a line, has two words.
fn together(text: &str, words: [&str; 2]) -> Together {
    let corpus = Corpus::new(&[Source::plain("", text).into()]).unwrap();
    let places =
        words.map(|word| Vec::from_iter(text.match_indices(word).map(|(at, _)| Span::new(at, at + word.len()))));
    Together::new(&corpus.passages, [&places[0], &places[1]])
}

#[test]
fn synonyms_beat_related_words_which_beat_chance() {
    let [synonyms, related, unrelated] = [score("脚踏车", "自行车"), score("火山", "岩浆"), score("火山", "税率")];
    assert!(
        synonyms > related && related > RELATEDNESS.chance[1] && RELATEDNESS.chance[1] > unrelated,
        "{synonyms} {related} {unrelated}"
    );
    let paper = |a, b| compare(Method::Paper, a, b).estimate.unwrap().score;
    assert!(paper("火山", "岩浆") > paper("火山", "税率"));
}

#[test]
fn a_score_ignores_order_and_script() {
    assert_near(score("飛機", "跑道"), score("跑道", "飞机"), 1e-9);
    assert_near(score("飛機", "飞机"), 1.0, 0.0);
}

#[test]
fn terms_of_one_field_beat_terms_of_two() {
    for [term, colleague, stranger] in
        [["缓存", "寄存器", "胰岛素"], ["催化剂", "活化能", "继承权"], ["特征值", "行列式", "叶绿体"]]
    {
        assert!(score(term, colleague) > score(term, stranger) + 0.2, "{term}");
    }
}

#[test]
fn a_compound_that_the_index_lacks_says_which_part_stands_in() {
    let [compound, word] = compare(Method::Learned, "火山喷发预警卫星", "岩浆").words;
    assert_eq!((compound.knowledge, compound.stand_in.as_deref()), (Knowledge::Parts, Some("卫星")));
    assert_eq!((word.knowledge, word.stand_in), (Knowledge::Common, None));
}

#[test]
fn nonsense_has_no_score() {
    for nonsense in ["qzxqzxqzx", "鲲筷", "裙锰啃橱", "噗啦咕叽呱"] {
        let found = compare(Method::Learned, "岩浆", nonsense);
        assert_eq!((found.estimate, found.words[1].knowledge), (None, Knowledge::TooLittle), "{nonsense}");
    }
}

#[test]
fn the_less_is_known_the_wider_the_margin() {
    assert!(estimate("火山喷发预警卫星", "岩浆").margin > 1.1 * estimate("火山", "岩浆").margin);
}

#[test]
fn a_passing_mention_is_no_shared_concept() {
    let (related, unrelated) = (compare(Method::Learned, "火山", "岩浆"), compare(Method::Learned, "足球", "哲学"));
    assert!(!related.shared_concepts.is_empty());
    assert!(unrelated.measures.concept_cosine > 0.0 && unrelated.shared_concepts.is_empty());
}

#[test]
fn shared_passages_raise_a_score_and_can_give_one_where_the_index_has_none() {
    let by_index = Estimate { score: 0.2, margin: 0.3 };
    let text = "匣钵保护坯体。\n坯体装进了那只匣钵。\n釉要过筛。\n窑要封门。\n";
    let (near, apart) = (together(text, ["匣钵", "坯体"]), together(text, ["匣钵", "釉"]));
    let between = |[first, second]: [Span; 2]| &text[first.end as usize..second.start as usize];
    assert_eq!(Vec::from_iter(near.meetings.iter().copied().map(between)), ["保护", "装进了那只"]);
    let raised = near.added_to(Some(by_index)).unwrap();
    assert!(raised.score > 0.4 && raised.margin < 0.3 && near.added_to(None).unwrap().margin > raised.margin);
    assert_near(apart.added_to(Some(by_index)).unwrap().score, 0.2, 1e-9);
    assert_eq!(apart.added_to(None), None);
}

#[test]
fn a_word_inside_the_other_is_not_beside_it() {
    assert_eq!(together("升力系数随迎角增大。\n升力向上。", ["升力", "升力系数"]).counts.both, 0);
}

#[test]
fn a_joined_phrase_that_is_a_title_gives_f6_and_f7() {
    let found = compare(Method::Learned, "系统", "操作");
    assert!(found.measures.anchor_share > 0.5 && found.measures.joined_uses > 50 && !found.shared_concepts.is_empty());
}

#[test]
fn a_cold_comparison_of_long_terms_moves_under_200_kb() {
    let manifest = starter_file(MANIFEST).unwrap();
    let mut moved = manifest.len();
    let fetch = |file: &str| starter_file(file).inspect(|bytes| moved += bytes.len());
    let words = ["民用无人驾驶航空器运行安全管理", "深度卷积神经网络图像识别算法"];
    Index::open(&manifest, &MODELS.dictionary)
        .unwrap()
        .complete(fetch, |index| Comparison::new(index, &RELATEDNESS.default, words))
        .unwrap();
    assert!(moved <= 200_000, "{moved}");
}

#[test]
fn sampled_link_sets_estimate_their_overlap() {
    let (thirds, fifths) =
        (LinkSet::new((0..90_000).step_by(3).collect(), 2000), LinkSet::new((0..90_000).step_by(5).collect(), 500));
    assert_near(thirds.overlap(&fifths), 6000.0, 900.0);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn passages_are_counted_as_a_search_of_each_line_would(lines in prop::collection::vec("[甲乙丙]{1,6}", 1..12)) {
        let found = together(&lines.join("\n"), ["甲", "乙"]);
        let having = |words: &[char]| lines.iter().filter(|line| words.iter().all(|&it| line.contains(it))).count() as u32;
        prop_assert_eq!((found.counts.each, found.counts.both), ([having(&['甲']), having(&['乙'])], having(&['甲', '乙'])));
        let Estimate { score, margin } = found.added_to(Some(Estimate { score: 0.5, margin: 0.3 })).unwrap();
        prop_assert!((0.5..1.0).contains(&score) && (0.0..=0.3).contains(&margin));
    }

    #[test]
    fn link_measures_agree_with_brute_force(a in prop::collection::btree_set(0u32..40, 0..25), b in prop::collection::btree_set(0u32..40, 0..25)) {
        let (articles, in_degree) = (1000.0, |concept: u32| concept + 1);
        let stored = |ids: &BTreeSet<u32>| LinkSet::new(ids.iter().copied().collect(), 100);
        let found = LinkMeasures::new(&stored(&a), &stored(&b), articles as u32, in_degree);
        let (shared, sizes) = (a.intersection(&b).count() as f64, [a.len() as f64, b.len() as f64]);
        if shared == 0.0 {
            prop_assert_eq!(found, LinkMeasures { jaccard: 0.0, distance: 1.0, cosine: 0.0 });
            return Ok(());
        }
        let vector = |ids: &BTreeSet<u32>| (0..40).map(|id| f64::from(ids.contains(&id)) * (articles / f64::from(in_degree(id))).ln()).collect::<Vec<_>>();
        let dot = |x: &BTreeSet<u32>, y: &BTreeSet<u32>| vector(x).iter().zip(vector(y)).map(|(x, y)| x * y).sum::<f64>();
        assert_near(found.jaccard, shared / a.union(&b).count() as f64, 1e-12);
        assert_near(found.distance, (sizes[0].max(sizes[1]).ln() - shared.ln()) / (articles.ln() - sizes[0].min(sizes[1]).ln()), 1e-12);
        assert_near(found.cosine, dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt(), 1e-12);
    }
}
