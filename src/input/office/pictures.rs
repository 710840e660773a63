//! The pictures of Word and PowerPoint files.

use roxmltree::Node;

use super::Link;
use crate::input::archive::Xml;
use crate::input::writer::Writer;
use crate::text::layout::PictureLink;

/// Word's frame, which describes a picture, is within so many elements of it.
const FRAME_DEPTH: usize = 4;

/// `picture` is DrawingML's `pic`, the `imagedata` of an old Word file, or a `chart`, which cannot be drawn and is
/// noted so that its lack can be told. `links` are those of its part.
pub(super) fn write(picture: Node, links: &[Link], out: &mut Writer) {
    let id = picture.all("blip").next().map_or(picture.get("id"), |blip| blip.get("embed"));
    let Some(link) = links.iter().find(|link| Some(link.id.as_str()) == id) else { return };
    let edges = picture.all("srcRect").next();
    let cut = |edge: &str, old_name: &str| {
        let share = match picture.get(old_name) {
            Some(old) => old.strip_suffix('f').map_or(old.parse().ok(), |n| Some(n.parse::<f32>().ok()? / 65536.0)),
            None => edges.and_then(|edges| Some(edges.get(edge)?.parse::<f32>().ok()? / 100_000.0)),
        };
        (1000.0 * share.unwrap_or_default()).ceil() as u16
    };
    let crop = [cut("l", "cropleft"), cut("t", "croptop"), cut("r", "cropright"), cut("b", "cropbottom")];
    let frame =
        picture.ancestors().take(FRAME_DEPTH).find_map(|frame| frame.child("docPr")).or(picture.all("cNvPr").next());
    let description = frame.and_then(|frame| frame.get("descr")).unwrap_or_default();
    // Office puts the path that a picture was inserted from here.
    let description = if description.contains(['\\', '/']) { "" } else { description };
    out.figure(PictureLink::File { path: link.path.clone(), crop }, description);
}
