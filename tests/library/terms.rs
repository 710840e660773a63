//! Term extraction.

use proptest::prelude::*;
use shuyu::analysis::Settings;
use shuyu::input::Source;
use shuyu::methods::terms::rules::{Combine, Thresholds};
use shuyu::methods::terms::{Candidates, Evidence, Method};
use shuyu::text::Context;

use crate::{FLIGHT, MODELS, NETWORKS, Run, assert_near, cases, document, run, run_with};

const PETS: &str = "red fox den. red fox. red hen. old fox.";
const ENGLISH: &str = "A heat pump can keep a house warm in winter. Modern heat pumps use a scroll compressor. The scroll \
    compressor raises the pressure of the refrigerant. The refrigerant then flows through the expansion valve. A heat pump is rated by \
    its seasonal performance factor (SPF). The SPF depends on the expansion valve and on the weather.";

/// The support of a phrase, and its confidence in each of the five ways.
fn measures(text: &str, phrase: &str) -> Option<(f32, [f32; 5])> {
    let doc = document(text);
    let candidates = Candidates::new(&Context::new(&doc, &MODELS.lexicon), &Evidence::default());
    let found = candidates.all.iter().find(|candidate| doc.folded(candidate.tokens()) == phrase)?;
    Some((candidates.support(found), Combine::ALL.map(|combine| candidates.confidence(found, combine))))
}

fn by(method: Method, text: &str) -> Run {
    run_with(Source::plain("", text), &Settings { term_method: method, ..Settings::default() })
}

#[test]
fn support_and_the_five_confidences_match_a_worked_example() {
    // "red fox den" occurs once in four sentences. Its splits give 1/3 and 1/1, and 1/2 and 1/1.
    let (support, confidences) = measures(&PETS.replace(". ", "。"), "red fox den").unwrap();
    assert_near(support, 0.25, 0.0);
    for (found, wanted) in confidences.into_iter().zip([1.0, 1.0 / 3.0, 17.0 / 24.0, (1.0f64 / 6.0).powf(0.25), 0.75]) {
        assert_near(found, wanted, 1e-6);
    }
}

#[test]
fn rules_keep_exactly_the_sequences_that_pass_both_thresholds() {
    let passing = |support, confidence| {
        let rules = Thresholds { support, confidence, combine: Combine::Minimum };
        let settings = Settings { term_method: Method::Rules, rules, ..Settings::default() };
        run_with(Source::plain("", &PETS.replace(". ", "。")), &settings).terms().join(", ")
    };
    assert_eq!([passing(0.5, 0.1), passing(0.1, 0.5), passing(0.1, 0.7)], ["red fox", "red fox", ""]);
    assert_eq!(passing(0.25, 0.3).split(", ").count(), 5);
}

#[test]
fn c_value_discounts_a_phrase_that_is_always_nested() {
    let run = by(Method::CValue, "数字信号处理器很快。数字信号处理器很贵。我们用数字信号处理器。");
    assert_eq!(run.terms()[0], "数字信号处理器");
    assert!(!run.terms().contains(&"处理器"));
}

#[test]
fn every_method_ranks_best_first_and_finds_a_recurring_compound() {
    for method in Method::ALL {
        let run = by(method, FLIGHT);
        assert!(run.ranked().is_sorted_by(|a, b| a.score >= b.score), "{method:?}");
        assert!(run.terms().contains(&"诱导阻力"), "{method:?}");
    }
}

#[test]
fn the_default_glossary_has_whole_terms_and_no_everyday_words() {
    let glossary = run(NETWORKS).glossary(&[]);
    let listed: Vec<&str> = glossary.listed().map(|entry| entry.term.as_str()).collect();
    assert!(
        ["传输控制协议", "路由器", "分组交换", "三次握手", "带宽"].iter().all(|term| listed.contains(term)),
        "{listed:?}"
    );
    assert!(["控制协议", "进行", "时间", "过程", "使用"].iter().all(|junk| !listed.contains(junk)), "{listed:?}");
}

#[test]
fn a_stop_word_is_in_no_term() {
    let run = run_with(Source::plain("", FLIGHT), &Settings { stop_words: vec!["阻力".into()], ..Settings::default() });
    assert!(
        run.terms().contains(&"升力") && run.terms().iter().all(|term| !term.contains("阻力")),
        "{:?}",
        run.terms()
    );
}

#[test]
fn an_abbreviation_joins_its_entry_and_the_gloss_is_kept() {
    let run = run(FLIGHT);
    assert_eq!(
        (&run.term("跑道视程").variants[..], run.term("跑道视程").occurrences.len()),
        (&["RVR".to_owned()][..], 3)
    );
    assert_eq!(run.term("迎角").gloss.as_deref(), Some("angle of attack"));
    assert!(!run.terms().contains(&"RVR"));
}

#[test]
fn a_bracket_is_not_given_to_the_tail_of_a_term_and_an_example_is_no_gloss() {
    let run = run(
        "线性规划很常用。线性规划有成熟的解法。非线性规划（nonlinear programming）更难。求解器（GuRoBi）很快。求解器（CP、MIP）很多。",
    );
    assert_eq!(
        (run.term("线性规划").gloss.as_deref(), run.term("非线性规划").gloss.as_deref()),
        (None, Some("nonlinear programming"))
    );
    assert!(crate::run("对称加密很快，对称加密很常用。非对称加密（ASE）较慢。").term("对称加密").variants.is_empty());
    assert_eq!((&run.term("求解器").gloss, &run.term("求解器").variants), (&None, &Vec::new()));
}

#[test]
fn english_terms_are_noun_phrases_with_plurals_merged() {
    let run = run(ENGLISH);
    assert!(run.analysis.has_english && !crate::run(FLIGHT).analysis.has_english);
    assert!(
        ["heat pump", "scroll compressor", "expansion valve"].iter().all(|term| run.terms()[..6].contains(term)),
        "{:?}",
        run.terms()
    );
    assert_eq!(run.term("heat pump").variants, ["heat pumps"]);
    assert_eq!(run.term("seasonal performance factor").variants, ["SPF"]);
}

#[test]
fn mixed_text_gives_terms_of_both_languages() {
    let chinese: String = FLIGHT.split_inclusive('。').take(2).collect();
    let glossary = run(&format!("{chinese}\n{ENGLISH}")).glossary(&[]);
    assert!(["升力", "scroll compressor"].iter().all(|term| glossary.listed().any(|entry| entry.term == *term)));
}

#[test]
fn english_references_under_a_chinese_chapter_give_no_entries() {
    let cited =
        |year| format!("Wing Group. Lift curves near stall. Gliding Review. {year}; 12 (3): 41-58. Gliding Press.\n\n");
    let run = run(&format!("{FLIGHT}\n{}", (1990..1998).map(cited).collect::<String>()));
    let listed = run.listed();
    assert!(listed.contains(&"迎角") && listed.iter().all(|term| !term.is_ascii()), "{listed:?}");
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn the_prefix_tree_counts_as_brute_force_does(words in prop::collection::vec(prop::sample::select(&["red", "fox", "den", "。"][..]), 1..40)) {
        let count = |phrase: &[&str]| words.windows(phrase.len()).filter(|window| *window == phrase).count() as f32;
        let whole = count(&["red", "fox", "den"]);
        let ratios = [&["red"][..], &["fox", "den"], &["red", "fox"], &["den"]].map(|half| whole / count(half));
        let found = measures(&words.join(" "), "red fox den").map(|(_, confidences)| [confidences[0], confidences[1]]);
        prop_assert_eq!(found, (whole > 0.0).then(|| [ratios.into_iter().fold(0.0, f32::max), ratios.into_iter().fold(1.0, f32::min)]));
    }
}

#[test]
fn a_preposition_or_pointer_does_not_join_the_term_after_it() {
    let run = run(&"船厂对集装箱船定期检验。本检验规程适用于集装箱船。检验规程由船级社制定。".repeat(4));
    let listed = |name: &str| run.terms().contains(&name);
    assert_eq!(["集装箱船", "对集装箱船", "检验规程", "本检验规程"].map(listed), [true, false, true, false]);
}
