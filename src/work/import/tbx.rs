//! TBX, in the forms of 2008 and of 2019.

use roxmltree::Node;

use crate::analysis::concepts::Tie;
use crate::input::InputError;
use crate::input::archive::{Xml, parse};
use crate::work::termbase::{Record, tbx_label};

fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect::<String>().trim().to_owned()
}

fn record(entry: Node, name: &str) -> Record {
    let terms = |language: &str| -> Vec<String> {
        let sections = entry
            .children()
            .filter(|node| node.get("lang").is_some_and(|tag| tag.to_lowercase().starts_with(language)));
        sections.flat_map(|section| section.all("term")).map(words).collect()
    };
    let typed =
        |kind: &'static str| entry.descendants().filter(move |node| node.attribute("type") == Some(kind)).map(words);
    let (mut names, mut english) = (terms("zh").into_iter(), terms("en").into_iter().peekable());
    let term = names.next().or_else(|| english.next()).unwrap_or_default();
    let mut record = Record {
        term,
        // An abbreviation is one more spelling, and not its English.
        english: english
            .next_if(|name| name.contains(|c: char| c.is_lowercase() || crate::text::is_han(c)))
            .unwrap_or_default(),
        variants: names.chain(english).collect(),
        definition: typed("definition").next().unwrap_or_default(),
        source: typed("source").next().unwrap_or_else(|| name.to_owned()),
        ..Record::default()
    };
    for other in typed("crossReference") {
        let named =
            [Tie::KindOf, Tie::PartOf].into_iter().find_map(|tie| Some((tie, other.strip_prefix(tbx_label(tie))?)));
        let (tie, name) = named.unwrap_or((Tie::SeeAlso, &other));
        record.link(tie, [name]);
    }
    record
}

pub(super) fn read(xml: &str, name: &str) -> Result<Vec<Record>, InputError> {
    let tree = parse(xml.trim_start())?;
    let entries = tree.descendants().filter(|node| matches!(node.name(), "termEntry" | "conceptEntry"));
    Ok(entries.map(|entry| record(entry, name)).collect())
}
