//! Text as people really type, paste and save it.

use shuyu::analysis::Settings;
use shuyu::input::Source;
use shuyu::text::fold;

use crate::{CELLS, FLIGHT, document, run, run_with};

fn sentences(text: &str) -> Vec<String> {
    let doc = document(text);
    doc.sentences.iter().map(|sentence| doc.span(sentence.tokens.clone()).of(text).to_owned()).collect()
}

#[test]
fn names_with_dots_signs_and_numerals_stay_whole() {
    for name in ["ID3.2算法", "C++", "802.11ax", "α射线", "Ⅲ型胶原", "Wi-Fi 7协议", "6.35毫米插头"] {
        let text = format!("本节介绍{name}。我们先看{name}的来历，再说{name}的用途。");
        assert_eq!(sentences(&text).len(), 2, "{name}");
        assert_eq!(run(&text).term(name).occurrences.len(), 3, "{name}");
    }
}

#[test]
fn full_width_forms_and_radicals_are_their_plain_characters() {
    assert_eq!(fold("ＧＰＵ２０３０ ⽤⽅⻓⻔"), "gpu2030用方长门");
    assert_eq!(fold("Mo\u{308}bius"), fold("Möbius"));
    let run = run("ＧＰＵ很快。GPU也很贵。使⽤⽅程求解，这个方程有两个根。");
    assert_eq!((run.term("ＧＰＵ").occurrences.len(), &run.term("ＧＰＵ").variants[..]), (2, &["GPU".to_owned()][..]));
    assert_eq!((run.term("方程").occurrences.len(), run.term("方程").variants.len()), (2, 0));
}

#[test]
fn spaces_beside_chinese_change_nothing() {
    let (tight, spaced) =
        (run("深度学习需要GPU集群。深度学习很耗电。"), run("深度 学习需要 GPU 集群。深度　学习 很耗电。"));
    assert_eq!(tight.terms(), spaced.terms());
}

#[test]
fn traditional_text_gives_the_same_findings_in_its_own_spelling() {
    let simplified =
        ferrous_opencc::OpenCC::from_config(ferrous_opencc::config::BuiltinConfig::T2s).unwrap().convert(CELLS);
    let (traditional, simplified) = (run(CELLS), run(&simplified));
    assert_eq!(traditional.keys(), simplified.keys());
    assert_eq!(traditional.analysis.chains(), simplified.analysis.chains());
    assert_eq!(traditional.defined().len(), simplified.defined().len());
    assert!(traditional.defined().contains(&"滲透作用") && simplified.defined().contains(&"渗透作用"));
}

#[test]
fn both_scripts_make_one_entry() {
    assert_eq!(run("卷积很常用。卷積需要卷积核。离散的卷积也一样。").term("卷积").variants, ["卷積"]);
}

#[test]
fn pinyin_stuck_into_a_word_is_read_past() {
    let run = run("機(jī)器學(xué)習(xí)很有用。我們研究機器學習。");
    assert_eq!((run.term("機器學習").occurrences.len(), run.term("機器學習").variants.len()), (2, 0));
}

#[test]
fn known_terms_are_found_however_spelled_and_cut_no_english_word() {
    let settings =
        Settings { known_terms: vec!["頭肩 顶".into(), "v形".into(), "w".into()], ..Settings::default() };
    let run = run_with(Source::plain("", "图上出现头肩頂和V形反转，在view窗口和window菜单里都能看到。"), &settings);
    assert_eq!(run.terms()[..2], ["头肩頂", "V形"]);
    assert!(run.terms().contains(&"view") && run.terms().contains(&"window"));
}

#[test]
fn a_known_term_does_not_cut_the_words_that_it_happens_to_lie_across() {
    let settings = Settings { known_terms: vec!["空气".into()], ..Settings::default() };
    let run = run_with(Source::plain("", "航空气象研究空气的运动。航空气象很重要。"), &settings);
    assert_eq!([run.term("空气"), run.term("航空气象")].map(|term| term.occurrences.len()), [1, 2]);
}

#[test]
fn a_closing_quote_stays_with_its_sentence() {
    assert_eq!(
        sentences("老师说：“这叫失速。”随后她画了图：「看这里！」"),
        ["老师说：“这叫失速。”", "随后她画了图：「看这里！」"]
    );
}

#[test]
fn any_full_stop_ends_a_chinese_sentence() {
    assert_eq!(
        sentences("水会结冰．冰会融化.为什么?温度是0.5度. 完了"),
        ["水会结冰．", "冰会融化.", "为什么?", "温度是0.5度.", "完了"]
    );
}

#[test]
fn text_with_no_punctuation_is_cut_to_a_sane_length() {
    assert!(sentences(&"空气流过机翼产生升力".repeat(300)).iter().all(|sentence| sentence.chars().count() < 400));
}

#[test]
fn hard_wrapped_lines_are_joined_at_any_width() {
    for width in [14, 25, 38] {
        let wrap = |line: &str| {
            line.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\r\n")
        };
        let text = "连接翼型前缘和后缘的直线叫做翼弦，翼弦与相对气流之间的夹角叫做迎角，迎角过大时气流分离，升力系数骤然下降，飞机随即进入失速状态。";
        assert_eq!(run(&wrap(text)).terms(), run(text).terms(), "at {width}");
    }
}

#[test]
fn headings_and_list_items_stay_apart() {
    let found = sentences("机翼的构造\n机翼由下列部件组成，它们各有各的用处：\n（一）翼梁\n（二）翼肋\n蒙皮\n桁条");
    assert_eq!(found, ["机翼的构造", "机翼由下列部件组成，它们各有各的用处：", "翼梁", "翼肋", "蒙皮", "桁条"]);
}

#[test]
fn labels_citations_and_page_furniture_are_in_no_term() {
    let text = "第九条承运人应当出具客票[7]。\n（四）承运人应当依照第九条赔偿，并且妥善保管旅客交运的托运\n- 12 -\n运输手册\n行李，不得丢失。\n\
                2.4.1承运人责任\n13\n运输手册\n承运人负责托运行李。";
    let run = run(text);
    assert!(
        run.terms().iter().all(|term| !term.contains(|c: char| c.is_ascii() || "九四册".contains(c))),
        "{:?}",
        run.terms()
    );
    assert_eq!(run.term("托运行李").occurrences.len(), 2);
}

#[test]
fn numbers_addresses_formulas_code_and_tags_are_never_terms() {
    let text = "梯度见 https://example.org/grad 和 $\\nabla loss$ ，共 2048 个，<span class=\"x\">梯度</span>由 `backward` 或 get_grad() 算出。\n\
                ```\nimport tensor\n```\n梯度写作 \\frac{dy}{dx} 。";
    assert_eq!(run(text).term("梯度").occurrences.len(), 3);
    assert!(run(text).terms().iter().all(|term| !term.contains(|c: char| c.is_ascii())), "{:?}", run(text).terms());
}

#[test]
fn characters_past_the_basic_plane_shift_nothing() {
    let text = format!("😀𠮷\n{FLIGHT}");
    let spelled: Vec<&str> = run(&text).term("迎角").occurrences.iter().map(|span| span.of(&text)).collect();
    assert_eq!(spelled, vec!["迎角"; text.matches("迎角").count()]);
}

#[test]
fn a_list_of_references_ends_where_prose_begins_again_in_either_language() {
    for prose in ["素烧是第一次烧制。", "The rotor is the part that turns."] {
        let text =
            format!("References\n\nSmith, A. Kilns and clays. London, 1998.\n\nWind power, second edition\n\n{prose}");
        assert_eq!(sentences(&text), [prose]);
    }
}
