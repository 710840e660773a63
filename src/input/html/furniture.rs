//! Which parts of a web page are the site's, and not the document's?

use ego_tree::NodeId;
use ego_tree::iter::Edge;
use rustc_hash::{FxHashMap, FxHashSet};
use scraper::ElementRef;

const ROLES: &[&str] = &["navigation", "banner", "contentinfo", "complementary", "search", "dialog", "menu"];
/// Words that sites use in the classes and ids of their furniture.
const NAMES: &str = "nav navbar navbox menu sidebar footer breadcrumb breadcrumbs toc comment comments share related \
    recommend advert ads cookie copyright login toolbar pagination editsection headerlink catlinks noprint";

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    text: usize,
    linked: usize,
    links: usize,
}

pub(super) type Sizes = FxHashMap<NodeId, Size>;

pub(super) fn sizes(root: ElementRef) -> Sizes {
    let mut sizes = Sizes::default();
    for edge in root.traverse() {
        let Edge::Close(node) = edge else { continue };
        let mut size = sizes.get(&node.id()).copied().unwrap_or_default();
        size.text += node.value().as_text().map_or(0, |text| text.trim().len());
        match node.value().as_element().map(|element| (element.name(), element.attr("href"))) {
            Some(("script" | "style" | "template" | "head", _)) => size = Size::default(),
            Some(("a", Some(_))) => size = Size { linked: size.text, links: 1, ..size },
            _ => {}
        }
        if let Some(parent) = node.parent() {
            let sum = sizes.entry(parent.id()).or_default();
            *sum = Size { text: sum.text + size.text, linked: sum.linked + size.linked, links: sum.links + size.links };
        }
    }
    sizes
}

fn is_named_furniture(element: ElementRef) -> bool {
    let names = element.value().classes().chain(element.value().id());
    let mut words = names.flat_map(|name| name.split(['-', '_']));
    words.any(|word| NAMES.split_whitespace().any(|name| name.eq_ignore_ascii_case(word)))
}

/// The elements that hold most of a page's text. If one is hidden, a script was to show it.
pub(super) fn holders(root: ElementRef, sizes: &Sizes) -> FxHashSet<NodeId> {
    let all = sizes.get(&root.id()).map_or(0, |size| size.text);
    sizes.iter().filter(|(_, size)| 2 * size.text > all).map(|(&id, _)| id).collect()
}

/// A book has no menus but its contents. Its sidebars and notes are its own.
pub(super) fn of_book(root: ElementRef, sizes: &Sizes) -> FxHashSet<NodeId> {
    let is_contents = |element: &ElementRef| {
        let Size { text, linked, links } = sizes.get(&element.id()).copied().unwrap_or_default();
        let name = element.value().name();
        name == "nav" || (matches!(name, "ul" | "ol" | "div") && links > 2 && 10 * linked > 7 * text)
    };
    root.descendent_elements().filter(is_contents).map(|element| element.id()).collect()
}

pub(super) fn of_site(root: ElementRef, sizes: &Sizes) -> FxHashSet<NodeId> {
    let size = |id: NodeId| sizes.get(&id).copied().unwrap_or_default();
    let prose = |id: NodeId| size(id).text - size(id).linked;
    let is_main = |element: &ElementRef| {
        let named = matches!(element.value().name(), "main" | "article") || element.attr("role") == Some("main");
        named && 2 * prose(element.id()) > prose(root.id())
    };
    let mut furniture = FxHashSet::default();
    // Where the page marks its main matter, all that lies beside it is furniture.
    let main = root.descendent_elements().filter(is_main).last();
    for holder in main.iter().flat_map(|main| std::iter::once(**main).chain(main.ancestors())) {
        let beside = holder.prev_siblings().chain(holder.next_siblings());
        furniture.extend(
            beside.filter(|node| node.value().as_element().is_none_or(|it| it.name() != "h1")).map(|node| node.id()),
        );
    }
    for element in root.descendent_elements() {
        let Size { text, linked, links } = size(element.id());
        let is_furniture = match element.value().name() {
            "nav" | "footer" => true,
            "aside" if main.is_none() => links > 0,
            "ul" | "ol" | "div" | "header" | "table" | "aside" if links > 2 && 10 * linked > 7 * text => true,
            // A heading's id is its own words, and highlighted code has comments.
            "h1" | "h2" | "h3" | "h4" | "section" => false,
            "span" if element.value().classes().any(|class| class.contains("comment")) => false,
            _ => element.attr("role").is_some_and(|role| ROLES.contains(&role)) || is_named_furniture(element),
        };
        if is_furniture && 2 * prose(element.id()) < prose(root.id()) {
            furniture.insert(element.id());
        }
    }
    furniture
}
