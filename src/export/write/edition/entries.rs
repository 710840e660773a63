//! Each chapter's glossary. What a tapped term opens, and each card, is taken from its entry there.

use super::link;
use super::script_data::item_id;
use crate::analysis::concepts::Tie;
use crate::export::write::formulas::with_formulas;
use crate::export::write::{Contents, Row, escape};
use crate::input::{Place, chapters};
use crate::messages::{Message, msg};
use crate::work::glossary::Coverage;

pub(super) struct Entries<'a> {
    contents: &'a Contents<'a>,
    coverage: &'a Coverage,
    rows: Vec<Row<'a>>,
    /// By entry, the chapter that links lead to. It stands in every other that teaches it too.
    homes: Vec<usize>,
    /// By chapter, in the order of the text.
    members: Vec<Vec<usize>>,
}

impl<'a> Entries<'a> {
    pub fn new(contents: &'a Contents<'a>) -> Self {
        let coverage = &contents.order.listing.coverage;
        // A term of her own, which the text lacks, comes last.
        let last = coverage.is_chosen.iter().rposition(|&is_chosen| is_chosen).unwrap_or_default();
        let homes: Vec<usize> = contents.entries.iter().map(|entry| coverage.home_of(entry).unwrap_or(last)).collect();
        let mut members = vec![Vec::new(); coverage.chapters.len().max(1)];
        for (at, entry) in contents.entries.iter().enumerate() {
            members[homes[at]].push(at);
            for &chapter in entry.taught_in.iter().filter(|&&chapter| chapter != homes[at]) {
                members[chapter].push(at);
            }
        }
        for (members, chapter) in members.iter_mut().zip(coverage.chapters.iter()) {
            members.sort_by_key(|&at| contents.entries[at].place_in(chapter.span).unwrap_or(u32::MAX));
            members.dedup();
        }
        Self { contents, coverage, rows: contents.rows().collect(), homes, members }
    }

    /// Where its definition is from, as a link if the page holds that place.
    fn source(&self, at: usize) -> String {
        let Row { entry, source, .. } = &self.rows[at];
        let Some(found) = entry.found else { return escape(source) };
        let chapter = chapters::at(&self.coverage.chapters, found.start);
        let place = entry.definition.as_ref().and_then(|wording| wording.source.clone()).unwrap_or_default();
        let is_named = self.coverage.chapters.len() > 1 || (place.section.is_none() && place.page.is_none());
        let title = if is_named { self.coverage.title_of(chapter, self.contents.locale) } else { String::new() };
        let section = place.section.filter(|section| !title.contains(section.trim_matches(['§', '…'])));
        let label = Place { file: title, section, page: place.page }.to_string();
        let is_omitted = found.is_among(&self.contents.order.edition.omitted);
        let is_here = self.contents.corpus().is_some() && self.coverage.is_chosen[chapter] && !is_omitted;
        if is_here { link(&format!("d{at}"), &label) } else { escape(&label) }
    }

    fn notes(&self, at: usize) -> String {
        let (row, hierarchy) = (&self.rows[at], &self.contents.hierarchy);
        let term = |other: usize| {
            let name = escape(&self.rows[other].entry.term);
            format!("<a class=\"term\" href=\"#t{other}\" data-entry=\"{other}\">{name}</a>")
        };
        let broader =
            |tie: Tie| Vec::from_iter(hierarchy.from(at).filter(|it| it.link.tie == tie).map(|it| term(it.to)));
        let narrower =
            |tie: Tie| Vec::from_iter(hierarchy.to(at).filter(|it| it.link.tie == tie).map(|it| term(it.from)));
        let notes: [(Message, Vec<String>); 6] = [
            (msg::ALSO_LABEL, row.other_names().map(escape).collect()),
            (msg::KIND_OF_LABEL, broader(Tie::KindOf)),
            (msg::KINDS_LABEL, narrower(Tie::KindOf)),
            (msg::PART_OF_LABEL, broader(Tie::PartOf)),
            (msg::PARTS_LABEL, narrower(Tie::PartOf)),
            (msg::DEFINED_IN_LABEL, Vec::from_iter((!row.definition.is_empty()).then(|| self.source(at)))),
        ];
        let note = |(label, names): &(Message, Vec<String>)| {
            // The search looks among a term's other names.
            let class = if *label == msg::ALSO_LABEL { "note also" } else { "note" };
            format!("<dd class=\"{class}\">{}{}</dd>", self.contents.locale.say(*label), names.join("、"))
        };
        notes.iter().filter(|(_, names)| !names.is_empty()).map(note).collect()
    }

    fn entry(&self, at: usize, chapter: usize) -> String {
        let (Row { entry, gloss, definition, .. }, tag) = (&self.rows[at], self.contents.chinese_tag());
        let id = if self.homes[at] == chapter { format!(" id=\"t{at}\"") } else { String::new() };
        let english = if gloss.is_empty() { String::new() } else { format!(" <i lang=\"en\">{}</i>", escape(gloss)) };
        let (card, meaning) = match *definition {
            "" => {
                (String::new(), format!("<dd class=\"note\">{}</dd>", self.contents.locale.say(msg::NOT_DEFINED_HERE)))
            }
            _ => (
                format!(" data-card=\"{}\"", item_id(&entry.term, definition)),
                format!("<dd class=\"definition\" lang=\"{tag}\">{}</dd>", with_formulas(definition)),
            ),
        };
        let (name, notes) = (escape(&entry.term), self.notes(at));
        format!(
            "<div{id} data-of=\"{at}\"{card}><dt><b lang=\"{tag}\">{name}</b>{english}</dt>{meaning}{notes}</div>\n"
        )
    }

    /// The items of a `<dl>`.
    pub fn of_chapter(&self, chapter: usize) -> String {
        self.members[chapter].iter().map(|&at| self.entry(at, chapter)).collect()
    }
}
