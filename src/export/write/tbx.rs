//! TBX-Basic, in the `martif` form of ISO 30042:2008, which tools import most widely, and in the form of 2019.

use super::{Contents, Row, escape};
use crate::analysis::concepts::Tie;
use crate::text::{english, is_han};
use crate::work::glossary::Status;
use crate::work::termbase::tbx_label;

/// The names of the elements for a concept, a language and a term.
type Names = [&'static str; 3];
const OF_2008: Names = ["termEntry", "langSet", "tig"];
const OF_2019: Names = ["conceptEntry", "langSec", "termSec"];

/// Full forms come before abbreviations, and a form that differs from an earlier one only in case or number goes.
fn english_names<'a>(row: &Row<'a>) -> Vec<&'a str> {
    let foreign = |name: &&str| !name.contains(is_han);
    let term = Some(row.entry.term.as_str()).filter(foreign);
    // Her English is English even if it quotes a Chinese character.
    let gloss = row.entry.gloss.as_deref();
    let mut names: Vec<&str> =
        term.into_iter().chain(gloss).chain(row.entry.variants.iter().map(String::as_str).filter(foreign)).collect();
    names.sort_by_key(|name| english::is_abbreviation(name));
    let mut kept: Vec<&str> = Vec::new();
    for name in names {
        if !kept.iter().any(|other| english::is_same_phrase(name, other)) {
            kept.push(name);
        }
    }
    kept
}

fn concept(contents: &Contents, at: usize, row: &Row, [entry, language, group]: Names) -> String {
    let mut xml = format!("      <{entry} id=\"c{}\">\n", at + 1);
    if !row.definition.is_empty() {
        let (definition, source) = (escape(row.definition), escape(&row.source));
        xml += &format!(
            "        <descripGrp><descrip type=\"definition\">{definition}</descrip><admin type=\"source\">{source}</admin></descripGrp>\n"
        );
    }
    let named =
        contents.hierarchy.from(at).filter(|edge| edge.link.tie != Tie::SeeAlso).map(|edge| (edge.link.tie, edge.to));
    let related = contents.relations[at]
        .iter()
        .filter(|it| it.shown)
        .filter_map(|it| Some((Tie::SeeAlso, *contents.places.get(&it.key)?)));
    for (tie, to) in named.chain(related) {
        let (label, term) = (tbx_label(tie), escape(&contents.entries[to].term));
        xml += &format!("        <ref type=\"crossReference\" target=\"c{}\">{label}{term}</ref>\n", to + 1);
    }
    let chinese = row.entry.spellings().filter(|name| name.contains(is_han)).collect();
    for (tag, names) in [(contents.chinese_tag(), chinese), ("en", english_names(row))] {
        let term = |name: &&str| {
            let is_own = *name == row.entry.term;
            let status = (is_own && row.entry.status == Status::Accepted)
                .then_some("<termNote type=\"administrativeStatus\">preferredTerm-admn-sts</termNote>");
            let context = contents.order.contexts.get(at).filter(|context| is_own && !context.is_empty());
            let context = context.map(|context| format!("<descrip type=\"context\">{}</descrip>", escape(context)));
            let (name, status, context) = (escape(name), status.unwrap_or_default(), context.unwrap_or_default());
            format!(
                "          <{group}><term>{name}</term><termNote type=\"partOfSpeech\">noun</termNote>{status}{context}</{group}>\n"
            )
        };
        if !names.is_empty() {
            let terms: String = names.iter().map(term).collect();
            xml += &format!("        <{language} xml:lang=\"{tag}\">\n{terms}        </{language}>\n");
        }
    }
    xml + &format!("      </{entry}>\n")
}

fn body(contents: &Contents, names: Names) -> [String; 2] {
    let description = format!(
        "<fileDesc><titleStmt><title>{}</title></titleStmt><sourceDesc><p>Made with Shuyu</p></sourceDesc></fileDesc>",
        escape(contents.title)
    );
    let concepts: String = contents.rows().enumerate().map(|(at, row)| concept(contents, at, &row, names)).collect();
    [description, format!("  <text>\n    <body>\n{concepts}    </body>\n  </text>")]
}

pub(super) fn of_2008(contents: &Contents) -> String {
    let ([description, text], tag) = (body(contents, OF_2008), contents.chinese_tag());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">
<martif type="TBX-Basic" xml:lang="{tag}">
  <martifHeader>
    {description}
    <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
  </martifHeader>
{text}
</martif>
"#
    )
}

pub(super) fn of_2019(contents: &Contents) -> String {
    let ([description, text], tag) = (body(contents, OF_2019), contents.chinese_tag());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tbx type="TBX-Basic" style="dca" xml:lang="{tag}" xmlns="urn:iso:std:iso:30042:ed-2">
  <tbxHeader>
    {description}
  </tbxHeader>
{text}
</tbx>
"#
    )
}
