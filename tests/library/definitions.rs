//! Definition extraction.

use shuyu::analysis::{Models, Settings};
use shuyu::input::{self, Source};
use shuyu::methods::definitions::labels::{self, LabelError, Line};
use shuyu::methods::definitions::{Method, Reason};

use crate::{FLIGHT, MODELS, run, run_with, run_with_models};

#[test]
fn each_form_of_definition_gives_its_exact_term() {
    let forms = [
        ("窑变是指釉料在烧制中自然产生的色彩变化。", "窑变"),
        ("坯体第一次入窑烧制的工序称为素烧。", "素烧"),
        ("第三条 本办法所称古树，是指树龄在一百年以上的树木。", "古树"),
        ("匣钵是一种用来保护坯体的耐火容器。", "匣钵"),
        ("测温锥是用来测量窑内温度的小三角锥。", "测温锥"),
        ("釉浆由长石、石英、黏土和水按一定比例组成。", "釉浆"),
        ("气孔率：材料中孔隙的体积占总体积的百分比。", "气孔率"),
        ("还原焰（REDUCING FLAME）燃料在缺氧条件下燃烧所形成的火焰。", "还原焰"),
    ];
    for (sentence, term) in forms {
        assert_eq!(run(sentence).defined(), [term], "{sentence}");
    }
}

#[test]
fn duties_remarks_and_history_are_not_definitions() {
    let run = run("操作人员应当在开窑前戴好手套。这个步骤非常重要。1954年，工厂迁到了城东。今天我们先练习拉坯。");
    assert_eq!(run.defined(), [""; 0]);
}

#[test]
fn a_sentence_that_opens_with_other_names_defines_its_heading() {
    assert_eq!(run("化妆土\n也称陶衣、护胎釉，是一种涂在坯体表面用来遮盖颜色的泥浆。").defined(), ["化妆土"]);
}

#[test]
fn a_sentence_may_define_two_terms() {
    let run = run("表面施釉的陶器称为釉陶，表面不施釉的陶器称为素陶。");
    let mut terms: Vec<&str> = run.analysis.definitions[0].terms.iter().map(String::as_str).collect();
    terms.sort_unstable();
    assert_eq!(terms, ["素陶", "釉陶"]);
}

#[test]
fn a_lead_in_keeps_its_list() {
    let glossary = run(FLIGHT).glossary(&[]);
    let definition = &glossary.named("主操纵面").unwrap().definition.as_ref().unwrap().text;
    assert!(
        definition.starts_with("主操纵面是指") && definition.ends_with("\n（三）方向舵，控制飞机的偏航。"),
        "{definition}"
    );
}

#[test]
fn a_pronoun_is_replaced_by_its_term_and_marked() {
    let glossary = run(FLIGHT).glossary(&[]);
    assert!(glossary.named("襟翼").unwrap().definition.as_ref().unwrap().text.starts_with("［襟翼］是一种"));
}

#[test]
fn headings_and_emphasis_raise_a_score_and_are_given_as_reasons() {
    let found = |markdown: &str| {
        run_with(input::read("a.md", markdown.as_bytes()).unwrap(), &Settings::default()).analysis.definitions[0]
            .clone()
    };
    let (plain, marked) = (found("利坯是把坯体修薄修光的工序。"), found("## 利坯\n\n**利坯**是把坯体修薄修光的工序。"));
    assert!(
        marked.score > plain.score
            && marked.reasons.contains(&Reason::Emphasis)
            && marked.reasons.contains(&Reason::Heading)
    );
}

#[test]
fn the_best_definition_of_a_term_comes_first() {
    let glossary = run("釉是陶瓷表面的一层东西。釉是指覆盖在陶瓷表面的玻璃质薄层。").glossary(&[]);
    assert!(glossary.named("釉").unwrap().definition.as_ref().unwrap().text.contains("玻璃质"));
}

#[test]
fn the_published_forest_can_be_chosen_and_shows_its_votes() {
    let run =
        run_with(Source::plain("", FLIGHT), &Settings { definition_method: Method::Forest, ..Settings::default() });
    assert!(run.defined().contains(&"临界迎角"));
    assert!(
        run.analysis.definitions.iter().all(|found| matches!(found.reasons[..], [Reason::Votes { trees: 30, .. }]))
    );
}

#[test]
fn the_users_labels_teach_a_new_form() {
    let line = |text: &str, term: Option<&str>| Line {
        doc: String::new(),
        paragraph: None,
        text: text.into(),
        definition: term.is_some(),
        terms: term.iter().map(|&term| term.into()).collect(),
    };
    let lines = [
        line("拉坯这活儿呢，说白了转着轮子捏泥巴。", Some("拉坯")),
        line("施釉这活儿呢，说白了给坯子穿衣裳。", Some("施釉")),
        line("装窑这活儿呢，说白了把坯子码进窑里。", Some("装窑")),
        line("今天天气不错，大家早点收工。", None),
    ];
    let (unseen, taught) = (
        "揉泥这活儿呢，说白了把气泡挤出去。",
        MODELS.definitions.taught(&lines, &MODELS.dictionary, &MODELS.lexicon).unwrap(),
    );
    let after = run_with_models(unseen, Models { definitions: taught.into(), ..MODELS.clone() }).analysis;
    assert!(run(unseen).defined().is_empty() && after.accepted(0.5).count() == 1);
    assert!(MODELS.definitions.taught(&lines[..3], &MODELS.dictionary, &MODELS.lexicon).is_none());
    // Labels that it agrees with change nothing.
    let agreed = [line("窑变是指釉料在烧制中自然产生的色彩变化。", Some("窑变")), lines[3].clone()];
    let taught = MODELS.definitions.taught(&agreed, &MODELS.dictionary, &MODELS.lexicon).unwrap();
    let before = run(FLIGHT);
    let after = run_with_models(&before.corpus.text, Models { definitions: taught.into(), ..MODELS.clone() }).analysis;
    assert_eq!(after.definitions, before.analysis.definitions);
}

#[test]
fn a_bad_label_names_its_line() {
    let error = labels::parse("{\"text\": \"甲\", \"definition\": true}\n\n{\"text\": \"乙\"}\n").unwrap_err();
    assert_eq!(error, LabelError::Malformed { line: 3, problem: "missing field `definition`".into() });
}

#[test]
fn a_textbooks_numbering_is_not_the_term() {
    let run = run(
        "定义2.1 (有界性) 绝对值不超过某个常数的数列称为有界数列。\n注：子列是指从数列中按原顺序取出无穷多项所得的数列。",
    );
    assert_eq!(run.defined(), ["有界数列", "子列"]);
}

#[test]
fn a_row_of_data_defines_nothing_and_a_row_of_a_glossary_does() {
    let data = "停用\t白天是允许的\t夜间是不允许的\t白天是允许的\t夜间是不允许的\n";
    let glossary = "1\t素烧\tbiscuit\t素烧是指未施釉的坯体第一次入窑烧制的工序。";
    assert_eq!(run(&format!("{data}{glossary}")).defined(), ["素烧"]);
}
