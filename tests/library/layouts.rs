//! Blocks, headwords, formulas and sections, whatever the format.

use std::io::Write;

use proptest::prelude::*;
use shuyu::analysis::Settings;
use shuyu::export::with_formulas;
use shuyu::input::{self, InputError, Source};
use shuyu::text::layout::{Kind, Layout};
use shuyu::text::outline;

use crate::readers::zipped;
use crate::{cases, document, run, run_with};

const MEANING: &str = "坯体在施釉以前的第一次烧制";

fn read(name: &str, text: &str) -> Source {
    input::read(name, text.as_bytes()).unwrap()
}

#[test]
fn a_headword_gives_its_term_english_and_meaning_in_every_layout() {
    let layouts = [
        ("a.txt", "2.1.4 素烧 biscuit firing\n{}。"),
        ("a.txt", "3.2\n素烧  biscuit firing\n{}。"),
        ("a.txt", "素烧（biscuit firing） {}。"),
        ("a.txt", "| 术语 | 英文 | 定义 |\n|---|---|---|\n| 素烧 | biscuit firing | {} |"),
        ("a.md", "### 素烧（biscuit firing）\n{}"),
        ("a.md", "- 素烧 biscuit firing\n  - {}"),
        ("a.html", "<dl><dt>素烧 biscuit firing<dd>{}</dl>"),
        ("a.html", "<table><tr><td>1<td>素烧<td>biscuit firing<td>{}</table>"),
    ];
    for (name, layout) in layouts {
        let run = run_with(read(name, &layout.replace("{}", MEANING)), &Settings::default());
        let found = (run.meaning("素烧").trim_end_matches('。'), run.term("素烧").gloss.as_deref());
        assert_eq!(found, (MEANING, Some("biscuit firing")), "{layout}");
    }
}

#[test]
fn a_box_of_mkdocs_gives_its_title_and_its_text() {
    assert_eq!(
        read("a.md", "!!! note \"窑变\"\n    釉色**自行**改变。\n\n正文。").text,
        "窑变\n\n釉色自行改变。\n\n正文。"
    );
}

#[test]
fn a_source_names_its_clause() {
    let run = run(&format!("2 术语\n2.1.14 素烧 biscuit firing\n{MEANING}。"));
    assert_eq!(run.term("素烧").offers[0].wording.source.as_ref().unwrap().to_string(), "讲义.txt, §2.1.14");
}

#[test]
fn pasted_markdown_has_the_blocks_of_the_file() {
    let markdown =
        "## 烧成\n\n窑温很高。\n\n- 素烧\n  - 低温\n\n```\nfire()\n```\n\n| 甲 | 乙 |\n|---|---|\n| 一 | 二 |\n";
    let kinds = |text: &str, layout: &Layout| outline(text, layout).iter().map(|block| block.kind).collect::<Vec<_>>();
    let wanted = [Kind::Heading(2), Kind::Paragraph, Kind::Item(0), Kind::Item(1), Kind::Cell(0), Kind::Cell(0)];
    let file = read("a.md", markdown);
    assert_eq!([kinds(markdown, &Layout::default()), kinds(&file.text, &file.layout)], [wanted, wanted]);
}

#[test]
fn contents_and_references_are_shown_and_not_analysed() {
    let doc = document("窑炉结构……………3\n窑温很高。\n参考文献\n[1] 某甲. 陶瓷工艺[M]. 2001.\n# 附录\n釉面光滑。");
    let sentences: Vec<&str> = doc.sentences.iter().map(|sentence| doc.folded(sentence.tokens.clone())).collect();
    assert_eq!(sentences, ["窑温很高。", "附录", "釉面光滑。"]);
}

#[test]
fn a_number_that_opens_a_name_is_no_label() {
    for name in ["2.4 GHz频段", "127.0.0.1是回环地址"] {
        let doc = document(name);
        assert_eq!(doc.span(doc.sentences[0].tokens.clone()).of(name), name);
    }
}

#[test]
fn an_epub_is_read_in_the_order_of_its_spine() {
    let package = r#"<package><manifest><item id="a" href="a%20.xhtml"/><item id="b" href="../b.xhtml"/></manifest>
        <spine><itemref idref="b"/><itemref idref="a"/></spine></package>"#;
    let parts = [
        ("META-INF/container.xml", r#"<container><rootfile full-path="book/all.opf"/></container>"#),
        ("book/all.opf", package),
        ("book/a .xhtml", "<p>釉烧在后，H<sub>2</sub>O。</p>"),
        ("b.xhtml", r#"<?xml version="1.0"?><html><head><title/></head><body><h1>素烧</h1></body></html>"#),
    ];
    assert_eq!(input::read("a.epub", &zipped(&parts)).unwrap().text, "素烧\n\n釉烧在后，H₂O。");
}

#[test]
fn mathml_without_its_source_becomes_tex() {
    let html = "<p>密度是<math><mfrac><mi>m</mi><msup><mi>a</mi><mn>3</mn></msup></mfrac></math>。";
    assert_eq!(read("a.html", html).text, "密度是$\\frac{m}{{a}^{3}}$。");
}

#[test]
fn a_formula_is_set_and_carries_no_markup_of_its_own() {
    assert!(with_formulas("即 $\\frac{F}{S}$。").contains("<mfrac>"));
    for hostile in ["$\\text{<img src=x>}$", "$a<img>b$", "$\\nonsense<img>$", "<img>$"] {
        let html = with_formulas(hostile);
        assert!(html.contains("&lt;") && !html.contains("<img"), "{html}");
    }
}

#[test]
fn a_pdf_that_unpacks_past_the_limit_is_refused() {
    let packed = |bytes: &mut dyn Iterator<Item = &[u8]>| {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        for part in bytes {
            packer.write_all(part).unwrap();
        }
        packer.finish().unwrap()
    };
    let spaces = vec![b' '; 1 << 20];
    let once = packed(&mut std::iter::repeat_n(spaces.as_slice(), (input::MAX_UNPACKED_BYTES >> 20) + 1));
    let opening = b"%PDF-1.4\n1 0 obj <</Filter [/FlateDecode /FlateDecode]>> stream\n";
    let pdf = [opening, packed(&mut [once.as_slice()].into_iter()).as_slice()].concat();
    assert_eq!(input::read("a.pdf", &pdf), Err(InputError::UnpacksTooLarge));
}

#[test]
fn deep_nesting_is_read_or_refused() {
    assert_eq!(read("a.html", &format!("{}窑", "<span>".repeat(20_000))).text, "窑");
    let docx = zipped(&[("word/document.xml", &format!("<document>{}", "<p>".repeat(20_000)))]);
    assert!(matches!(input::read("a.docx", &docx), Err(InputError::Damaged(_))));
}

const PIECES: &[&str] = &[
    "素烧",
    "是指",
    "烧制",
    " ",
    "  ",
    "\n",
    "\n\n",
    "\t",
    "|",
    "**",
    "==",
    "$",
    "# ",
    "- ",
    "3.2",
    "。",
    "：",
    "（",
    "）",
    "kiln",
    "图1 ",
    "参考文献",
    "<td>",
    "<tr>",
    "<table>",
    "<li>",
    "<sup>",
    "</sup>",
    "<b>",
    "<pre>",
    "<math>",
    "<br>",
    "|-|-|\n",
    "[^1]: ",
    ": ",
    "00:00:01,000 --> 00:00:02,000\n",
    "“",
    "”",
    "？",
    "1,3-",
    "称为",
    "这种现象",
    "；",
    "因此，",
];

proptest! {
    #![proptest_config(cases(std::env::var("SHUYU_CASES").map_or(600, |count| count.parse().unwrap())))]

    #[test]
    fn any_text_gives_blocks_and_offers_that_lie_on_it(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40),
        name in prop::sample::select(&["a.md", "a.html", "a.txt"][..]),
    ) {
        let source = input::read(name, format!("{}\n\n窑", pieces.concat()).as_bytes());
        prop_assume!(source != Err(InputError::Empty));
        let source = source.unwrap();
        prop_assert!(source.layout.fits(&source.text));
        let run = run_with(source, &Settings::default());
        for offer in run.book.concepts.iter().flat_map(|concept| &concept.offers) {
            prop_assert!(run.corpus.text.get(offer.span.range()).is_some());
        }
    }
}
