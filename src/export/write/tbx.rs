//! TBX-Basic, in the `martif` form of ISO 30042:2008, which tools import most widely, and in the form of 2019.

use rustc_hash::FxHashSet;

use super::termbase::Spellings;
use super::{Contents, Row, escape};
use crate::analysis::concepts::Tie;
use crate::messages::{Locale, msg};
use crate::text::{english, fold, is_han};
use crate::work::glossary::Status;
use crate::work::termbase::{Field, Record, Standing, tbx_label};

/// The names of the elements for a concept, a language and a term.
type Names = [&'static str; 3];
const OF_2008: Names = ["termEntry", "langSet", "tig"];
const OF_2019: Names = ["conceptEntry", "langSec", "termSec"];

/// An entry, or a row of her termbase that has none.
struct Concept<'a> {
    term: &'a str,
    english: &'a str,
    variants: &'a [String],
    definition: &'a str,
    source: String,
    /// Each with the place of its concept, if the file has that.
    links: Vec<(Tie, &'a str, Option<usize>)>,
    /// Those of its term and its English.
    standings: [Standing; 2],
    contexts: [&'a str; 2],
    forbidden: &'a [String],
    fields: Vec<Field>,
}

impl<'a> Concept<'a> {
    /// A deprecated row of a term that is `in_use` deprecates only its English.
    fn of_record(record: &'a Record, spellings: &Spellings<'a>, in_use: &FxHashSet<&str>) -> Self {
        let is_spared = record.standing == Standing::Deprecated && in_use.contains(record.term.as_str());
        let linked = |tie| spellings.linked(record, tie).into_iter().map(move |name| (tie, name, None));
        Self {
            term: &record.term,
            english: &record.english,
            variants: &record.variants,
            definition: &record.definition,
            source: record.source.clone(),
            links: [Tie::KindOf, Tie::PartOf, Tie::SeeAlso].into_iter().flat_map(linked).collect(),
            standings: [if is_spared { Standing::Admitted } else { record.standing }, record.standing],
            contexts: [""; 2],
            forbidden: &record.forbidden,
            fields: record.fields.clone(),
        }
    }

    fn of_entry(contents: &'a Contents, at: usize, row: Row<'a>) -> Self {
        let (hers, pairing) = (contents.order.her_rows.of_entries[at].as_ref(), contents.order.pairings[at].as_ref());
        let named =
            contents.hierarchy.from(at).map(|edge| (edge.link.tie, edge.to)).filter(|(tie, _)| *tie != Tie::SeeAlso);
        let shown = contents.relations[at].iter().filter(|it| it.shown);
        let related = shown.filter_map(|it| Some((Tie::SeeAlso, *contents.places.get(&it.key)?)));
        let is_preferred =
            row.entry.status == Status::Accepted || hers.is_some_and(|it| it.standing == Standing::Preferred);
        let name = Locale::English.say(msg::CONFIDENCE_OF_PAIR);
        let own_fields =
            hers.iter().flat_map(|record| &record.fields).filter(|field| pairing.is_none() || field.name != name);
        let confidence = pairing.map(|it| Field { name: name.to_owned(), value: format!("{:.2}", it.confidence) });
        Self {
            term: &row.entry.term,
            english: row.gloss,
            variants: &row.entry.variants,
            definition: row.definition,
            source: row.source,
            links: named.chain(related).map(|(tie, to)| (tie, contents.entries[to].term.as_str(), Some(to))).collect(),
            standings: [if is_preferred { Standing::Preferred } else { Standing::Admitted }; 2],
            contexts: [&contents.order.contexts[at], pairing.map_or("", |it| &it.context)],
            forbidden: hers.map_or(&[], |record| &record.forbidden),
            fields: own_fields.cloned().chain(confidence).collect(),
        }
    }

    /// Full forms come before abbreviations, and a form that differs from an earlier one only in case or number goes.
    fn english_names(&self) -> Vec<&'a str> {
        let foreign = |name: &&str| !name.contains(is_han);
        // Her English is English even if it quotes a Chinese character.
        let own = Some(self.term).filter(foreign).into_iter().chain(Some(self.english).filter(|it| !it.is_empty()));
        let mut names: Vec<&str> = own.chain(self.variants.iter().map(String::as_str).filter(foreign)).collect();
        names.sort_by_key(|name| english::is_abbreviation(name));
        let mut kept: Vec<&str> = Vec::new();
        for name in names {
            if !kept.iter().any(|other| english::is_same_phrase(name, other)) {
                kept.push(name);
            }
        }
        kept
    }

    /// What is said of the whole concept.
    fn description(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.definition.is_empty() {
            let (definition, source) = (escape(self.definition), escape(&self.source));
            lines.push(format!(
                "<descripGrp><descrip type=\"definition\">{definition}</descrip><admin type=\"source\">{source}</admin></descripGrp>"
            ));
        } else if !self.source.is_empty() {
            lines.push(format!("<admin type=\"source\">{}</admin>", escape(&self.source)));
        }
        let is_new = |field: &&Field| field.name != "context" || !self.contexts.contains(&field.value.as_str());
        for Field { name, value } in self.fields.iter().filter(|field| !is_language(&field.name)).filter(is_new) {
            let value = escape(value);
            lines.push(match fold(name).as_str() {
                "subjectfield" | "subject" | "domain" | "领域" | "学科" => {
                    format!("<descrip type=\"subjectField\">{value}</descrip>")
                }
                "note" => format!("<note>{value}</note>"),
                _ => format!("<note>[{}] {value}</note>", escape(name)),
            });
        }
        for (tie, name, to) in &self.links {
            let (label, name) = (tbx_label(*tie), escape(name));
            lines.push(match to {
                Some(to) => format!("<ref type=\"crossReference\" target=\"c{}\">{label}{name}</ref>", to + 1),
                None => format!("<note>[crossReference] {label}{name}</note>"),
            });
        }
        lines
    }

    fn term_group(&self, name: &str, group: &str) -> String {
        let own = [self.term, self.english].iter().position(|own| *own == name);
        let status = match own.map_or(Standing::Admitted, |at| self.standings[at]) {
            Standing::Preferred => "preferredTerm-admn-sts",
            Standing::Admitted if self.forbidden.iter().all(|it| it != name) => "",
            _ => "deprecatedTerm-admn-sts",
        };
        let element = |tag: &str, kind: &str, value: &str| match value {
            "" => String::new(),
            _ => format!("<{tag} type=\"{kind}\">{}</{tag}>", escape(value)),
        };
        let notes = [
            element("termNote", "partOfSpeech", "noun"),
            element("termNote", "administrativeStatus", status),
            element("descrip", "context", own.map_or("", |at| self.contexts[at])),
        ];
        format!("          <{group}><term>{}</term>{}</{group}>\n", escape(name), notes.concat())
    }

    fn xml(&self, at: usize, chinese_tag: &str, [entry, language, group]: Names) -> String {
        let mut xml = format!("      <{entry} id=\"c{}\">\n", at + 1);
        xml.extend(self.description().into_iter().map(|line| format!("        {line}\n")));
        let forbidden = || self.forbidden.iter().map(String::as_str);
        let names = [self.term].into_iter().chain(self.variants.iter().map(String::as_str)).chain(forbidden());
        let english = self.english_names().into_iter().chain(forbidden().filter(|name| !name.contains(is_han)));
        let mut sections: Vec<(&str, Vec<&str>)> =
            vec![(chinese_tag, names.filter(|name| name.contains(is_han)).collect()), ("en", english.collect())];
        let in_others = self.fields.iter().filter(|field| is_language(&field.name));
        sections.extend(in_others.map(|field| (field.name.as_str(), field.value.lines().collect())));
        for (tag, names) in sections.into_iter().filter(|(_, names)| !names.is_empty()) {
            let terms: String = names.iter().map(|name| self.term_group(name, group)).collect();
            xml += &format!("        <{language} xml:lang=\"{tag}\">\n{terms}        </{language}>\n");
        }
        xml + &format!("      </{entry}>\n")
    }
}

/// Whether a field is named as the terms of a third language are: ja, de-DE.
fn is_language(name: &str) -> bool {
    let (language, region) = name.split_once('-').unwrap_or((name, ""));
    let is_code = language.len() == 2 && language.bytes().all(|byte| byte.is_ascii_lowercase());
    is_code && !matches!(language, "id" | "no") && region.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn body(contents: &Contents, names: Names) -> [String; 2] {
    let description = format!(
        "<fileDesc><titleStmt><title>{}</title></titleStmt><sourceDesc><p>Made with Shuyu</p></sourceDesc></fileDesc>",
        escape(contents.title)
    );
    let spellings = Spellings::new(contents);
    let entries = contents.rows().enumerate().map(|(at, row)| Concept::of_entry(contents, at, row));
    let others = &contents.order.her_rows.others;
    let admitted = others.iter().filter(|record| record.standing != Standing::Deprecated).map(|record| &record.term);
    let in_use = contents.entries.iter().map(|entry| &entry.term).chain(admitted).map(String::as_str).collect();
    let all = entries.chain(others.iter().map(|record| Concept::of_record(record, &spellings, &in_use)));
    let concepts: String =
        all.enumerate().map(|(at, concept)| concept.xml(at, contents.chinese_tag(), names)).collect();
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
