//! TBX, in the forms of 2008 and of 2019 and in either style, and MultiTerm's XML, which is built the same way.

use roxmltree::Node;

use crate::analysis::concepts::Tie;
use crate::input::InputError;
use crate::input::archive::{Xml, parse};
use crate::text::{english, is_han};
use crate::work::termbase::{Field, Record, Standing, tbx_label};

const ENTRIES: [&str; 3] = ["termEntry", "conceptEntry", "conceptGrp"];
const LANGUAGES: [&str; 3] = ["langSet", "langSec", "languageGrp"];
const TERMS: [&str; 4] = ["tig", "ntig", "termSec", "termGrp"];
/// These say nothing that a field of hers would: they are numbers and dates of the program that wrote them.
const BOOKKEEPING: [&str; 7] = ["concept", "language", "system", "transac", "date", "transacNote", "transactionType"];

fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect::<String>().trim().to_owned()
}

/// What a value is: TBX's DCA style and MultiTerm say so in an attribute, and the DCT style by the element's name.
fn category<'a>(node: Node<'a, 'a>) -> &'a str {
    node.attribute("type").unwrap_or(node.name())
}

fn language(section: Node) -> String {
    let named = section.child("language").and_then(|it| it.get("lang").or(it.get("type")));
    section.get("lang").or(named).unwrap_or_default().to_owned()
}

fn standing(term: Node) -> Standing {
    let is_status =
        |node: &Node| ["status", "normative"].iter().any(|word| category(*node).to_lowercase().contains(word));
    let holders = term.ancestors().skip(1).take_while(|above| TERMS.contains(&above.name()));
    let mut said =
        holders.flat_map(|holder| holder.descendants()).filter(is_status).map(|node| Standing::of(&words(node)));
    said.find(|standing| *standing != Standing::Admitted).unwrap_or_default()
}

/// The terms in the languages whose tags start so, the preferred ones first.
fn terms(entry: Node, tags: [&str; 2]) -> Vec<(Standing, String)> {
    let is_wanted = |section: &Node| tags.iter().any(|tag| language(*section).to_lowercase().starts_with(tag));
    let sections = entry.children().filter(|node| LANGUAGES.contains(&node.name())).filter(is_wanted);
    let mut terms: Vec<_> = sections.flat_map(|it| it.all("term")).map(|term| (standing(term), words(term))).collect();
    terms.sort_by_key(|(standing, _)| *standing);
    terms
}

fn take_names(record: &mut Record, entry: Node) {
    let (chinese, english) = (terms(entry, ["zh", "chinese"]), terms(entry, ["en", "english"]));
    record.standing = chinese.first().or(english.first()).map(|(standing, _)| *standing).unwrap_or_default();
    for (standing, name) in chinese.into_iter().chain(english) {
        // An abbreviation is one more spelling, unless it is the preferred English.
        let is_english =
            !name.contains(is_han) && (standing == Standing::Preferred || !english::is_abbreviation(&name));
        match standing {
            _ if record.term.is_empty() => record.term = name,
            Standing::Deprecated => record.forbidden.push(name),
            _ if is_english && record.english.is_empty() && record.term.contains(is_han) => record.english = name,
            _ => record.variants.push(name),
        }
    }
}

fn take_value(record: &mut Record, node: Node) {
    let words = words(node);
    // Shuyu writes a value that TBX has no place for as a note that opens with its name.
    let named = words.strip_prefix('[').and_then(|rest| rest.split_once("] ")).filter(|_| node.name() == "note");
    let (category, value) = named.map_or((category(node), words.clone()), |(name, value)| (name, value.to_owned()));
    let section = node.ancestors().find(|above| LANGUAGES.contains(&above.name())).map(language).unwrap_or_default();
    let is_ours = ["zh", "ch", "en"].iter().any(|tag| section.to_lowercase().starts_with(tag));
    let field = match category.to_lowercase().as_str() {
        _ if value.is_empty() => return,
        "term" if is_ours => return,
        "term" => (section, value),
        "administrativestatus" | "normativeauthorization" => return,
        "partofspeech" if value == "noun" => return,
        "definition" if record.definition.is_empty() => return record.definition = value,
        "source" if record.source.is_empty() => return record.source = value,
        "crossreference" => {
            let named =
                [Tie::KindOf, Tie::PartOf].into_iter().find_map(|tie| Some((tie, value.strip_prefix(tbx_label(tie))?)));
            let (tie, name) = named.unwrap_or((Tie::SeeAlso, &value));
            return record.link(tie, [name]);
        }
        _ => (category.to_owned(), value),
    };
    match (record.fields.iter_mut().find(|earlier| earlier.name == field.0), field) {
        (Some(earlier), (_, value)) if earlier.value.contains(&value) => {}
        (Some(earlier), (_, value)) => earlier.value.extend(["\n", &value]),
        (None, (name, value)) => record.fields.push(Field { name, value }),
    }
}

fn record(entry: Node, name: &str) -> Record {
    let mut record = Record::default();
    take_names(&mut record, entry);
    let holds_words = |node: Node| {
        node.children().any(|child| child.is_text() && child.text().is_some_and(|it| !it.trim().is_empty()))
    };
    let is_value = |node: &Node| {
        let is_bookkeeping =
            BOOKKEEPING.contains(&node.name()) || node.parent().is_some_and(|it| it.name() == "transacGrp");
        holds_words(*node) && !is_bookkeeping && node.parent().is_some_and(|parent| !holds_words(parent))
    };
    for node in entry.descendants().filter(is_value) {
        take_value(&mut record, node);
    }
    record.found_in(name)
}

pub(super) fn read(xml: &str, name: &str) -> Result<Vec<Record>, InputError> {
    let tree = parse(xml.trim_start())?;
    Ok(tree.descendants().filter(|node| ENTRIES.contains(&node.name())).map(|entry| record(entry, name)).collect())
}
