//! What Word, PowerPoint, web pages and EPUBs show is what is read, and what is not read is said.

use shuyu::export::with_formulas;
use shuyu::input::{self, Pages, Source, Warning};

use crate::readers::zipped;

fn word(body: &str) -> Source {
    let document = format!("<document><body>{body}</body></document>");
    input::read("a.docx", &zipped(&[("word/document.xml", &document)])).unwrap()
}

fn page(html: &str) -> Source {
    input::read("a.html", html.as_bytes()).unwrap()
}

/// Each slide as its attributes and its shapes.
fn deck(slides: &[(&str, String)]) -> Source {
    let link =
        |id: &str, kind: &str, path: &str| format!(r#"<Relationship Id="{id}" Type="/{kind}" Target="{path}"/>"#);
    let each = |write: &dyn Fn(usize) -> String| (0..slides.len()).map(write).collect::<String>();
    let mut parts = vec![
        ("_rels/.rels".to_owned(), format!("<a>{}</a>", link("1", "officeDocument", "deck.xml"))),
        (
            "deck.xml".to_owned(),
            format!(
                "<presentation><sldIdLst>{}</sldIdLst></presentation>",
                each(&|at| format!(r#"<sldId id="{at}"/>"#))
            ),
        ),
        (
            "_rels/deck.xml.rels".to_owned(),
            format!("<a>{}</a>", each(&|at| link(&at.to_string(), "slide", &format!("{at}.xml")))),
        ),
    ];
    parts.extend(
        slides
            .iter()
            .enumerate()
            .map(|(at, (set, shapes))| (format!("{at}.xml"), format!("<sld {set}>{shapes}</sld>"))),
    );
    input::read("a.pptx", &zipped(&parts.iter().map(|(name, xml)| (&**name, &**xml)).collect::<Vec<_>>())).unwrap()
}

fn text_box(x: u32, y: u32, words: &str) -> String {
    format!(
        r#"<sp><spPr><xfrm><off x="{x}" y="{y}"/><ext cx="90" cy="40"/></xfrm></spPr><p><r><t>{words}</t></r></p></sp>"#
    )
}

#[track_caller]
fn assert_formula(source: &Source, tex: &str) {
    assert_eq!(source.text, format!("${tex}$"));
    assert!(with_formulas(&source.text).starts_with("<math"), "{tex} cannot be set");
}

#[test]
fn mathml_keeps_its_fences_scripts_and_bars() {
    let formulas = [
        (r#"<mfenced open="[" close=")" separators=";"><mi>a</mi><mi>b</mi></mfenced>"#, r"\left[ a;b\right)"),
        (r#"<mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac>"#, r"\begin{matrix}n\\ k\end{matrix}"),
        ("<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>", "{}_{6}^{14}{C}"),
        (r#"<munder><mi mathvariant="double-struck">R</mi><mo>_</mo></munder>"#, r"\underline{\mathbb{R}}"),
    ];
    for (mathml, tex) in formulas {
        assert_formula(&page(&format!("<math>{mathml}</math>")), tex);
        let prefixed = mathml.replace("</m", "</m:m").replace("<m", "<m:m");
        assert_formula(&page(&format!("<m:math>{prefixed}</m:math>")), tex);
    }
}

#[test]
fn a_saved_mathjax_formula_is_read_once_or_is_said_to_be_lost() {
    let drawing =
        r#"<span class="MathJax_Preview">x</span><span class="MathJax" data-mathml="<math><mi>x</mi></math>">x</span>"#;
    assert_formula(&page(drawing), "x");
    assert_formula(&page(&format!(r#"{drawing}<script type="math/tex">x</script>"#)), "x");
    assert_eq!(page("记作<mjx-container><svg></svg></mjx-container>").warnings, [Warning::Formulas(1)]);
}

#[test]
fn words_equations_and_fields_keep_their_meaning() {
    let equations = [
        (
            r#"<f><fPr><type val="noBar"/></fPr><num><t>n</t></num><den><t>k</t></den></f>"#,
            r"\begin{matrix}n\\ k\end{matrix}",
        ),
        ("<bar><barPr/><e><t>x~N</t></e></bar>", r"\underline{x∼N}"),
        (
            r#"<groupChr><groupChrPr/><e><r><rPr><scr val="double-struck"/></rPr><t>R</t></r></e></groupChr>"#,
            r"\underbrace{\mathbb{R}}",
        ),
    ];
    for (equation, tex) in equations {
        assert_formula(&word(&format!("<p><oMath>{equation}</oMath></p>")), tex);
    }
    let field = |code: &str| {
        let mark = |kind: &str| format!(r#"<r><fldChar fldCharType="{kind}"/></r>"#);
        word(&format!("<p>{}<r><instrText>{code}</instrText></r>{}</p>", mark("begin"), mark("end")))
    };
    assert_formula(&field(r"EQ \f(\r(3,x),(a,b))"), r"\frac{\sqrt[3]{x}}{(a,b)}");
    assert_formula(&field(r"eq \o(AB,\s\up6(→))"), r"\vec{AB}");
    assert_formula(&field(r"eq \b\lc\{\rc\ (\a\vs4\al\co1(x,y))"), r"\left\{ \begin{matrix}x\\ y\end{matrix}\right.");
    assert_eq!(field(r#"EQ \* jc2 \* "Font:宋体" \o\ad(\s\up 9(yáo),窑)"#).text, "窑");
}

#[test]
fn a_space_in_a_formula_is_set_as_one() {
    let html = with_formulas(r"$12\ \mathrm{cm}~x$");
    assert!(html.starts_with("<math") && !html.contains("&amp;nbsp"), "{html}");
}

#[test]
fn a_line_break_parts_entries_but_not_a_sentence() {
    let broken = |first: &str, second: &str| word(&format!("<p><r><t>{first}</t><br/><t>{second}</t></r></p>")).text;
    assert_eq!(broken("素烧是指坯体第一次入", "窑烧制的工序。"), "素烧是指坯体第一次入窑烧制的工序。");
    for (first, second) in
        [("窑炉的种类和结构", "窑炉有很多种。"), ("素烧：坯体第一次入窑烧制", "釉烧：上釉以后的烧制。")]
    {
        assert_eq!(broken(first, second), format!("{first}\n{second}"));
    }
}

#[test]
fn a_cell_that_spans_rows_stands_over_them() {
    let html = r#"<table><tr><td rowspan="2">缺陷<td>开片<td>釉面的裂纹<tr><td>缩釉<td>釉层的卷缩</table>"#;
    assert_eq!(page(html).text, "缺陷\n\n开片\t釉面的裂纹\n缩釉\t釉层的卷缩");
}

#[test]
fn cards_side_by_side_are_read_with_their_labels_and_a_hidden_slide_is_named() {
    let meanings = ["坯体第一次入窑烧制的工序，温度较低。", "上釉以后再次入窑烧制的工序，温度较高。"];
    let cards = [
        text_box(100, 50, meanings[1]),
        text_box(0, 0, "素烧"),
        text_box(100, 2, "釉烧"),
        text_box(0, 50, meanings[0]),
    ];
    let source = deck(&[(r#"show="0""#, text_box(0, 0, "旧稿")), ("", cards.concat())]);
    assert_eq!(source.text, ["素烧", meanings[0], "釉烧", meanings[1]].join("\n\n"));
    assert_eq!((source.pages.len(), source.warnings), (2, vec![Warning::Hidden(Pages(vec![1]))]));
}

#[test]
fn a_book_keeps_its_sidebars_and_outlasts_a_missing_file() {
    let package = r#"<package><item id="1" href="1.html"/><item id="2" href="2.html"/><itemref idref="1"/><itemref idref="2"/></package>"#;
    let chapter = r##"<p>窑是烧制坯体的设备，种类很多，各地不同。</p><aside class="sidebar"><p>匣钵是<a href="#a">容器</a>。</p></aside>"##;
    let container = r#"<container><rootfile full-path="book.opf"/></container>"#;
    let book = zipped(&[("META-INF/container.xml", container), ("book.opf", package), ("2.html", chapter)]);
    let source = input::read("a.epub", &book).unwrap();
    assert!(source.text.ends_with("匣钵是容器。"), "{}", source.text);
    assert_eq!(source.warnings, [Warning::Lacking(vec!["1.html".to_owned()])]);
}
