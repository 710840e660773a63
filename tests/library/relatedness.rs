//! Relatedness.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shuyu::methods::relatedness::features::LinkMeasures;
use shuyu::methods::relatedness::{Comparison, Method};
use shuyu::wiki::{Index, LinkSet, MANIFEST};

use crate::{MODELS, RELATEDNESS, ask_starter, assert_near, cases, starter_file};

fn compare(method: Method, a: &str, b: &str) -> Result<Comparison, String> {
    ask_starter(|index| Comparison::new(index, RELATEDNESS.by(method), [a, b]))
}

fn score(a: &str, b: &str) -> f64 {
    compare(Method::Learned, a, b).unwrap().score
}

#[test]
fn synonyms_beat_related_words_which_beat_chance() {
    let [synonyms, related, unrelated] = [score("脚踏车", "自行车"), score("火山", "岩浆"), score("火山", "税率")];
    assert!(
        synonyms > related && related > RELATEDNESS.chance[1] && RELATEDNESS.chance[1] > unrelated,
        "{synonyms} {related} {unrelated}"
    );
    let paper = |a, b| compare(Method::Paper, a, b).unwrap().score;
    assert!(paper("火山", "岩浆") > paper("火山", "税率"));
}

#[test]
fn a_score_ignores_order_and_script() {
    assert_near(score("飛機", "跑道"), score("跑道", "飞机"), 1e-9);
    assert_near(score("飛機", "飞机"), 1.0, 0.0);
}

#[test]
fn an_unknown_compound_falls_back_to_its_segments_and_nonsense_has_no_score() {
    let found = compare(Method::Learned, "火山喷发预警卫星", "岩浆").unwrap();
    assert!(found.words[0].articles == 0 && !found.words[0].segments.is_empty() && found.uncertainty > 0.0);
    assert_eq!(compare(Method::Learned, "岩浆", "qzxqzxqzx").err().as_deref(), Some("qzxqzxqzx"));
}

#[test]
fn a_joined_phrase_that_is_a_title_gives_f6_and_f7() {
    let found = compare(Method::Learned, "系统", "操作").unwrap();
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
        .unwrap()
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
