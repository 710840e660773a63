//! The formulas of a web page as TeX.

use scraper::{ElementRef, Html};

use crate::input::MAX_DEPTH;
use crate::input::formulas::{delimited, escaped, in_alphabet, overset, underset};

/// XHTML may write `mml:math`.
fn name<'a>(element: ElementRef<'a>) -> &'a str {
    element.value().name().rsplit(':').next().unwrap_or_default()
}

fn inner<'a>(element: ElementRef<'a>, wanted: &str) -> Option<ElementRef<'a>> {
    element.descendent_elements().find(|&inner| name(inner) == wanted)
}

fn is_tex_script(element: ElementRef) -> bool {
    name(element) == "script" && element.attr("type").is_some_and(|kind| kind.starts_with("math/tex"))
}

/// Its own TeX if it has that, since other annotations are for other programs.
fn of_math(math: ElementRef) -> String {
    let is_tex = |it: &ElementRef| {
        name(*it) == "annotation" && it.attr("encoding").is_some_and(|kind| kind.to_lowercase().ends_with("tex"))
    };
    match math.descendent_elements().find(is_tex) {
        Some(source) => source.text().collect(),
        None if math.child_elements().next().is_none() => {
            math.attr("alttext").map_or_else(|| tex(math, 0), str::to_owned)
        }
        None => tex(math, 0),
    }
}

/// MathJax 2 draws a formula before the script that holds it, and some ways of saving a page drop the scripts.
fn of_mathjax_2(drawing: ElementRef) -> Option<String> {
    let is_scripted = |node: ElementRef| node.next_siblings().find_map(ElementRef::wrap).is_some_and(is_tex_script);
    let is_display = |it: &ElementRef| it.value().classes().any(|class| class.to_lowercase().ends_with("display"));
    if is_scripted(drawing) || drawing.parent().and_then(ElementRef::wrap).filter(is_display).is_some_and(is_scripted) {
        return Some(String::new());
    }
    let kept = || Some(of_math(inner(Html::parse_fragment(drawing.attr("data-mathml")?).root_element(), "math")?));
    inner(drawing, "math").map(of_math).or_else(kept)
}

pub(super) enum Formula {
    Tex(String),
    /// Only its drawing was saved.
    Lost,
}

/// The formula that an element is, or draws. KaTeX, MathJax and MediaWiki each keep its source beside the drawing.
pub(super) fn formula(element: ElementRef) -> Option<Formula> {
    let has_class = |wanted: &[&str]| element.value().classes().any(|class| wanted.contains(&class));
    let given = |attribute: &str| element.attr(attribute).map(str::to_owned);
    let source = match name(element) {
        "script" if is_tex_script(element) => Some(element.text().collect()),
        "img" if element.attr("eeimg").is_some() || has_class(&["math", "latex"]) => given("alt"),
        "math" => Some(of_math(element)),
        "mjx-container" => {
            let typed = element.descendent_elements().find_map(|inner| inner.attr("data-latex"));
            typed.map(str::to_owned).or_else(|| inner(element, "math").map(of_math))
        }
        _ if has_class(&["katex", "mwe-math-element"]) => inner(element, "math").map(of_math),
        _ if has_class(&["MathJax", "MathJax_SVG", "MathJax_CHTML"]) => of_mathjax_2(element),
        _ => return given("data-tex").or_else(|| given("data-formula")).map(Formula::Tex),
    };
    Some(source.map_or(Formula::Lost, Formula::Tex))
}

/// The scripts of `mmultiscripts`, which come in pairs.
fn scripts(pairs: &[String]) -> String {
    let script = |(script, sign): (&String, &str)| match script.as_str() {
        "" => String::new(),
        _ => format!("{sign}{{{script}}}"),
    };
    pairs
        .chunks(2)
        .map(|pair| pair.iter().zip(["_", "^"]).map(script).collect::<String>())
        .collect::<Vec<_>>()
        .join("{}")
}

fn fenced(element: ElementRef, parts: &[String]) -> String {
    let separators: Vec<char> = element.attr("separators").unwrap_or(",").replace(' ', "").chars().collect();
    let mut inside = String::new();
    for (at, part) in parts.iter().enumerate() {
        inside.extend(at.checked_sub(1).and_then(|before| separators.get(before).or(separators.last())));
        inside.push_str(part);
    }
    delimited(element.attr("open").unwrap_or("("), &inside, element.attr("close").unwrap_or(")"))
}

fn tex(element: ElementRef, depth: usize) -> String {
    let parts: Vec<String> =
        element.child_elements().filter(|_| depth < MAX_DEPTH).map(|child| tex(child, depth + 1)).collect();
    let text = || escaped(element.text().collect::<String>().trim());
    let has_no_bar =
        element.attr("linethickness").is_some_and(|width| !width.contains(|c| matches!(c, '1'..='9' | 'h' | 'u')));
    match (name(element), parts.as_slice()) {
        ("annotation" | "annotation-xml" | "mphantom", _) => String::new(),
        ("mspace", _) => "\\,".to_owned(),
        ("mtext", _) => format!("\\text{{{}}}", text()),
        ("mi", _) if element.attr("mathvariant").is_none() && text().chars().count() > 1 => {
            in_alphabet("normal", &text())
        }
        ("mi", _) => in_alphabet(element.attr("mathvariant").unwrap_or_default(), &text()),
        (_, []) => text(),
        ("mfrac", [over, under]) if has_no_bar => format!("\\begin{{matrix}}{over}\\\\ {under}\\end{{matrix}}"),
        ("mfrac", [over, under]) => format!("\\frac{{{over}}}{{{under}}}"),
        ("msup", [base, raised]) => format!("{{{base}}}^{{{raised}}}"),
        ("msub", [base, lowered]) => format!("{{{base}}}_{{{lowered}}}"),
        ("msubsup" | "munderover", [base, lowered, raised]) => format!("{{{base}}}_{{{lowered}}}^{{{raised}}}"),
        ("mmultiscripts", [base, others @ ..]) => {
            let divide = element.child_elements().skip(1).position(|child| name(child) == "mprescripts");
            let (after, before) = others.split_at(divide.unwrap_or(others.len()));
            let before = before.get(1..).map_or(String::new(), |before| format!("{{}}{}", scripts(before)));
            format!("{before}{{{base}}}{}", scripts(after))
        }
        ("mover", [base, mark]) => overset(mark, base),
        ("munder", [base, mark]) => underset(mark, base),
        ("menclose", _) if element.attr("notation") == Some("top") => overset("¯", &parts.concat()),
        ("mroot", [base, degree]) => format!("\\sqrt[{degree}]{{{base}}}"),
        ("msqrt", _) => format!("\\sqrt{{{}}}", parts.concat()),
        ("mfenced", _) => fenced(element, &parts),
        ("mtable", _) => format!("\\begin{{matrix}}{}\\end{{matrix}}", parts.join("\\\\ ")),
        ("mtr", cells) | ("mlabeledtr", [_, cells @ ..]) => cells.join("&"),
        ("semantics" | "maction", [shown, ..]) => shown.clone(),
        _ => parts.concat(),
    }
}
