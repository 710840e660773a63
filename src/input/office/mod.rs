//! Office Open XML: a package of parts that name each other.

mod breaks;
mod diagram;
mod docx;
mod drawing;
mod equation_field;
mod formula;
mod pictures;
mod placement;
mod pptx;
mod styles;

use super::archive::{Archive, Xml, parse, resolve};
use super::{InputError, Source};

/// One part's link to another.
struct Link {
    id: String,
    /// The last word of its type, such as `footnotes`.
    kind: String,
    path: String,
}

fn links(archive: &mut Archive, part: &str) -> Result<Vec<Link>, InputError> {
    let list = resolve(part, &format!("_rels/{}.rels", part.rsplit('/').next().unwrap_or_default()));
    if !archive.has(&list) {
        return Ok(Vec::new());
    }
    let link = |node: roxmltree::Node| {
        let kind = node.attribute("Type")?.rsplit('/').next()?.to_owned();
        Some(Link { id: node.attribute("Id")?.to_owned(), kind, path: resolve(part, node.attribute("Target")?) })
    };
    Ok(parse(&archive.text(&list)?)?.descendants().filter_map(link).collect())
}

/// Whether an embedded object is a formula of MathType or of the old Equation Editor, which only they can read.
fn is_equation_object(object: roxmltree::Node) -> bool {
    let program = object.get("ProgID").or(object.get("progId"));
    program.is_some_and(|program| program.starts_with("Equation") || program.contains("MathType"))
}

pub(super) fn read(mut archive: Archive) -> Result<Source, InputError> {
    let main = links(&mut archive, "")?.into_iter().find(|link| link.kind == "officeDocument");
    let path = main.map_or("word/document.xml".to_owned(), |link| link.path);
    if !archive.has(&path) {
        return Err(InputError::OtherArchive);
    }
    let xml = archive.text(&path)?;
    let tree = parse(&xml)?;
    match tree.root_element().name() {
        "document" => docx::read(archive, &path, tree.root_element()),
        "presentation" => pptx::read(archive, &path, tree.root_element()),
        _ => Err(InputError::OtherArchive),
    }
}
