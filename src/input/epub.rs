//! EPUB: the chapters of its spine, in order, and its table of contents.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::archive::{Archive, Xml, parse, resolve};
use super::contents::{self, Bookmark, MOST_BOOKMARKS};
use super::writer::Writer;
use super::{InputError, Source, Warning, decode, html};

pub(super) const CONTAINER: &str = "META-INF/container.xml";
const ENCRYPTION: &str = "META-INF/encryption.xml";

/// The table of contents at `path`: EPUB 3's list of links, or EPUB 2's points. `spine` has the files that were read.
fn bookmarks(xml: &str, path: &str, spine: &[String]) -> Vec<Bookmark> {
    let Ok(table) = parse(xml) else { return Vec::new() };
    let is_entry = |node: &Node| matches!(node.name(), "li" | "navPoint");
    let bookmark = |entry: Node| {
        let (label, link) = match entry.child("a") {
            Some(link) => (link, link.get("href")?),
            None => (entry.child("navLabel")?, entry.child("content")?.get("src")?),
        };
        let file = resolve(path, link.split('#').next()?);
        Some(Bookmark {
            page: spine.iter().position(|read| *read == file)?,
            level: entry.ancestors().filter(is_entry).count() as u8,
            title: label.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect(),
        })
    };
    let list = table.root().all("nav").find(|list| list.get("type") == Some("toc")).unwrap_or(table.root());
    list.descendants().filter(is_entry).take(MOST_BOOKMARKS).filter_map(bookmark).collect()
}

pub(super) fn read(mut archive: Archive) -> Result<Source, InputError> {
    let container = archive.text(CONTAINER)?;
    let container = parse(&container)?;
    let path = container.root().all("rootfile").find_map(|file| file.get("full-path"));
    let path = path.ok_or_else(|| InputError::damaged("it names no package"))?;
    let package = archive.text(path)?;
    let package = parse(&package)?;
    let items: FxHashMap<_, _> = package.root().all("item").map(|item| (item.get("id"), item)).collect();
    let encrypted = if archive.has(ENCRYPTION) { archive.text(ENCRYPTION)? } else { String::new() };
    let listed = || package.root().all("item");
    let mut looks = html::Looks::default();
    for sheet in listed().filter(|item| item.get("media-type") == Some("text/css")).filter_map(|item| item.get("href"))
    {
        looks.add(&archive.text(&resolve(path, sheet)).unwrap_or_default());
    }
    let (mut out, mut spine, mut lacking) = (Writer::default(), Vec::new(), Vec::new());
    for item in package.root().all("itemref").filter_map(|entry| items.get(&entry.get("idref"))) {
        let chapter = resolve(path, item.get("href").unwrap_or_default());
        if encrypted.contains(&chapter) {
            return Err(InputError::Encrypted);
        }
        if item.get("properties") == Some("nav") || item.get("media-type").is_some_and(|it| it.starts_with("image/")) {
            continue;
        }
        match archive.bytes(&chapter).and_then(|bytes| decode(&bytes)) {
            Ok(page) => {
                out.start_page();
                html::write_chapter(&page, &chapter, &looks, &mut out);
                spine.push(chapter);
            }
            Err(error @ InputError::UnpacksTooLarge) => return Err(error),
            Err(error) => lacking.push((chapter, error)),
        }
    }
    let mut source = out.finish();
    if let Some((_, error)) = lacking.first() {
        if source.text.is_empty() {
            return Err(error.clone());
        }
        source.warnings.push(Warning::Lacking(lacking.into_iter().map(|(chapter, _)| chapter).collect()));
    }
    // These are where its files start. A book that flows has no pages to cite.
    let starts = std::mem::take(&mut source.pages);
    let table = listed().find(|item| item.get("properties").is_some_and(|them| them.split(' ').any(|it| it == "nav")));
    let table = table.or_else(|| listed().find(|item| item.get("media-type") == Some("application/x-dtbncx+xml")));
    if let Some(table) = table.and_then(|item| item.get("href")).map(|href| resolve(path, href)) {
        // Without its contents, a book's chapters are found by their headings.
        let xml = archive.text(&table).unwrap_or_default();
        source.contents = contents::headings(bookmarks(&xml, &table, &spine), &source.text, &starts);
    }
    Ok(source)
}
