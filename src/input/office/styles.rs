//! What Word's styles and numbering say of a paragraph or a run.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use crate::input::archive::Xml;
use crate::text::layout::Kind;

/// How many styles a chain of `basedOn` is followed through.
const LONGEST_CHAIN: usize = 8;

#[derive(Default)]
pub(super) struct Styles<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    /// The lists whose items have numbers and not bullets, with the level at which they do.
    numbered: Vec<(&'a str, usize)>,
}

impl<'a> Styles<'a> {
    pub fn new(styles: Node<'a, 'a>, numbering: Node<'a, 'a>) -> Self {
        let by_id = styles.all("style").filter_map(|style| Some((style.get("styleId")?, style))).collect();
        let patterns: FxHashMap<_, _> =
            numbering.all("abstractNum").map(|node| (node.get("abstractNumId"), node)).collect();
        let mut numbered = Vec::new();
        for list in numbering.all("num") {
            let levels = patterns.get(&list.setting("abstractNumId")).into_iter().flat_map(|node| node.all("lvl"));
            let counted = levels.enumerate().filter(|(_, level)| level.setting("numFmt") != Some("bullet"));
            numbered.extend(counted.map(|(depth, _)| (list.get("numId").unwrap_or_default(), depth)));
        }
        numbered.sort_unstable();
        Self { by_id, numbered }
    }

    fn chain(&self, id: Option<&str>) -> impl Iterator<Item = Node<'a, 'a>> {
        let style = |id: Option<&str>| self.by_id.get(id?).copied();
        std::iter::successors(style(id), move |node| style(node.setting("basedOn"))).take(LONGEST_CHAIN)
    }

    /// The properties of a paragraph (`pPr`) or a run (`rPr`): its own, and then those of its styles.
    pub fn properties(&self, node: Node<'a, 'a>, name: &str, style: &str) -> Vec<Node<'a, 'a>> {
        let own = node.child(name);
        own.into_iter()
            .chain(self.chain(own.and_then(|own| own.setting(style))).filter_map(|style| style.child(name)))
            .collect()
    }

    /// Chinese Word numbers its style ids, so styles are known by their names.
    pub fn kind(&self, paragraph: Node<'a, 'a>) -> Kind {
        let named = |style: Node<'a, 'a>| match style.setting("name")?.to_lowercase().as_str() {
            "title" => Some(Kind::Heading(1)),
            "caption" | "image caption" | "table caption" => Some(Kind::Caption),
            "source code" | "html preformatted" => Some(Kind::Code),
            name if name.starts_with("toc ") || matches!(name, "bibliography" | "table of figures") => {
                Some(Kind::Aside)
            }
            name => name.strip_prefix("heading ")?.parse().ok().map(Kind::Heading),
        };
        let outlined = || {
            let level =
                self.properties(paragraph, "pPr", "pStyle").into_iter().find_map(|set| set.setting("outlineLvl"));
            level?.parse::<u8>().ok().filter(|&level| level < 9).map(|level| Kind::Heading(level + 1))
        };
        let style = paragraph.child("pPr").and_then(|own| own.setting("pStyle"));
        self.chain(style).find_map(named).or_else(outlined).unwrap_or_default()
    }

    /// The list that a paragraph is an item of, and its depth.
    pub fn list(&self, paragraph: Node<'a, 'a>) -> Option<(&'a str, usize)> {
        let list = self.properties(paragraph, "pPr", "pStyle").into_iter().find_map(|set| set.child("numPr"))?;
        let depth = list.setting("ilvl").and_then(|level| level.parse().ok()).unwrap_or(0);
        Some((list.setting("numId").filter(|&id| id != "0")?, depth))
    }

    pub fn is_numbered(&self, item: (&str, usize)) -> bool {
        self.numbered.binary_search(&item).is_ok()
    }
}
