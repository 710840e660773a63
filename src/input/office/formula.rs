//! Office's equations as TeX.

use roxmltree::Node;

use crate::input::archive::Xml;
use crate::input::formulas::{delimited, escaped, in_alphabet, overset, underset};

pub(super) fn tex(node: Node) -> String {
    let part = |name: &str| node.child(name).map(tex).unwrap_or_default();
    let each = |name: &str| node.children().filter(|child| child.name() == name).map(tex).collect::<Vec<_>>();
    let setting = |name: &str| node.first_element_child().and_then(|settings| settings.setting(name));
    let script = |sign: &str, name: &str| match part(name) {
        text if text.is_empty() => text,
        text => format!("{sign}{{{text}}}"),
    };
    match node.name() {
        "t" => escaped(node.text().unwrap_or_default()),
        "r" if node.first_element_child().is_some_and(|set| set.switch("nor") == Some(true)) => {
            format!("\\text{{{}}}", each("t").concat())
        }
        "r" => in_alphabet(setting("scr").unwrap_or_default(), &each("t").concat()),
        "f" if setting("type") == Some("noBar") => {
            format!("\\begin{{matrix}}{}\\\\ {}\\end{{matrix}}", part("num"), part("den"))
        }
        "f" => format!("\\frac{{{}}}{{{}}}", part("num"), part("den")),
        "sSup" | "sSub" | "sSubSup" => format!("{{{}}}{}{}", part("e"), script("_", "sub"), script("^", "sup")),
        "sPre" => format!("{{}}{}{}{}", script("_", "sub"), script("^", "sup"), part("e")),
        "rad" if part("deg").is_empty() => format!("\\sqrt{{{}}}", part("e")),
        "rad" => format!("\\sqrt[{}]{{{}}}", part("deg"), part("e")),
        "nary" => {
            format!("{}{}{} {}", setting("chr").unwrap_or("∫"), script("_", "sub"), script("^", "sup"), part("e"))
        }
        "d" => {
            let [open, close] = [("begChr", "("), ("endChr", ")")].map(|(name, usual)| setting(name).unwrap_or(usual));
            delimited(open, &each("e").join(setting("sepChr").unwrap_or("|")), close)
        }
        "limLow" => format!("\\underset{{{}}}{{{}}}", part("lim"), part("e")),
        "limUpp" => format!("\\overset{{{}}}{{{}}}", part("lim"), part("e")),
        "bar" if setting("pos") == Some("top") => overset("¯", &part("e")),
        "bar" => underset("¯", &part("e")),
        "groupChr" if setting("pos") == Some("top") => overset(setting("chr").unwrap_or("⏞"), &part("e")),
        "groupChr" => underset(setting("chr").unwrap_or("⏟"), &part("e")),
        "acc" => overset(&escaped(setting("chr").unwrap_or("^")), &part("e")),
        "phant" if matches!(setting("show"), Some("0" | "off" | "false")) => String::new(),
        "func" => format!("{}\\,{}", part("fName"), part("e")),
        "m" => format!("\\begin{{matrix}}{}\\end{{matrix}}", each("mr").join("\\\\ ")),
        "mr" => each("e").join("&"),
        // There # sets off an equation's number.
        "eqArr" => format!("\\begin{{matrix}}{}\\end{{matrix}}", each("e").join("\\\\ ").replace("\\#", "\\qquad ")),
        "del" => String::new(),
        _ => node.children().map(tex).collect(),
    }
}
