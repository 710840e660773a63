//! SmartArt, as a nested list.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::drawing::write_runs;
use crate::input::InputError;
use crate::input::archive::{Xml, parse};
use crate::input::writer::Writer;
use crate::text::layout::Kind;

pub(super) fn write(xml: &str, out: &mut Writer) -> Result<(), InputError> {
    let tree = parse(xml)?;
    let is_content = |point: &Node| matches!(point.get("type"), None | Some("node" | "asst" | "doc"));
    let points: Vec<Node> = tree.root().all("pt").filter(is_content).collect();
    let mut unwritten: FxHashMap<_, _> = points.iter().map(|point| (point.get("modelId"), *point)).collect();
    let mut children: FxHashMap<_, Vec<Node>> = FxHashMap::default();
    for link in tree.root().all("cxn").filter(|link| matches!(link.get("type"), None | Some("parOf"))) {
        children.entry(link.get("srcId")).or_default().push(link);
    }
    // The root comes first. Any point that it does not lead to follows, in the order of the file.
    let mut waiting: Vec<_> = points.iter().rev().map(|point| (point.get("modelId"), 0)).collect();
    while let Some((id, depth)) = waiting.pop() {
        let Some(point) = unwritten.remove(&id) else { continue };
        for paragraph in point.all("p") {
            out.begin_item(depth, None);
            write_runs(paragraph, out);
        }
        let (mut links, below) =
            (children.remove(&id).unwrap_or_default(), usize::from(point.get("type") != Some("doc")));
        links.sort_by_key(|link| link.get("srcOrd").and_then(|place| place.parse::<u32>().ok()));
        waiting.extend(links.iter().rev().map(|link| (link.get("destId"), depth + below)));
    }
    out.begin(Kind::Paragraph);
    Ok(())
}
