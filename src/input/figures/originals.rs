//! Finds pictures in the file that a text was read from.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use mail_parser::{Message, MessageParser, MimeHeaders};
use rustc_hash::FxHashMap;

use super::{Picture, fitting};
use crate::input::archive::{Archive, resolve};
use crate::input::{decode, html, pdf};
use crate::text::hash;
use crate::text::layout::PictureLink;

/// No picture's Base64 is shorter.
const SHORTEST_INLINE: usize = 40;
/// A longer address is no file's.
const LONGEST_ADDRESS: usize = 1000;

fn base64_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '/')
}

/// The link for a picture's `address`, as the part `from` of a package gives it. That is empty outside a package.
pub(in crate::input) fn link_of(address: &str, from: &str) -> Option<PictureLink> {
    if let Some(data) = address.strip_prefix("data:") {
        return Some(PictureLink::Inline(hash(base64_runs(data.split_once(";base64,")?.1).next()?)));
    }
    let path = if from.is_empty() { address.to_owned() } else { resolve(from, address) };
    (1..LONGEST_ADDRESS).contains(&address.len()).then_some(PictureLink::File { path, crop: [0; 4] })
}

enum Original<'a> {
    Pdf(Box<pdf::File>),
    Package(Archive<'a>),
    WebArchive(Message<'a>),
    /// With its runs of Base64, by their hashes.
    Text(FxHashMap<u64, String>),
}

/// Gives a file by its path from the original's folder.
type Beside<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

impl<'a> Original<'a> {
    fn open(bytes: &'a [u8], first_link: &PictureLink) -> Option<Self> {
        Some(if matches!(first_link, PictureLink::Area { .. }) {
            Self::Pdf(pdf::File::open(bytes.to_vec()).ok()?.into())
        } else if infer::archive::is_zip(bytes) {
            Self::Package(Archive::new(bytes).ok()?)
        } else if html::is_web_archive(bytes) {
            Self::WebArchive(MessageParser::default().parse(bytes)?)
        } else {
            let text = decode(bytes).ok()?;
            let runs = base64_runs(&text).filter(|run| run.len() >= SHORTEST_INLINE);
            Self::Text(runs.map(|run| (hash(run), run.to_owned())).collect())
        })
    }

    fn file(&mut self, path: &str, beside: Beside) -> Option<Vec<u8>> {
        match self {
            Self::Package(archive) => archive.bytes(path).ok(),
            Self::WebArchive(message) => {
                let ending = path.trim_start_matches(['.', '/']).trim_start_matches("cid:");
                let is_it = |name: Option<&str>| name.is_some_and(|name| name.ends_with(ending));
                let part = message.parts.iter().find(|it| is_it(it.content_location()) || is_it(it.content_id()))?;
                Some(part.contents().to_vec())
            }
            Self::Text(_) => beside(&percent_encoding::percent_decode_str(path).decode_utf8_lossy()),
            Self::Pdf(_) => None,
        }
    }

    fn picture(&mut self, link: &PictureLink, beside: Beside) -> Option<Picture> {
        match (self, link) {
            (original, PictureLink::File { path, crop }) => fitting::of_file(&original.file(path, beside)?, *crop),
            (Self::Text(runs), PictureLink::Inline(hash)) => {
                fitting::of_file(&BASE64_STANDARD_NO_PAD.decode(runs.get(hash)?).ok()?, [0; 4])
            }
            (Self::Pdf(file), PictureLink::Area { page, area }) => {
                let (pixels, density) = file.area(*page, *area)?;
                fitting::of_pixels(pixels.into(), density)
            }
            _ => None,
        }
    }
}

/// One for each link, and `None` where it cannot be had or shown.
pub fn pictures<'a>(
    original: &'a [u8],
    links: &'a [PictureLink],
    beside: Beside<'a>,
) -> impl Iterator<Item = Option<Picture>> + 'a {
    let mut original = links.first().and_then(|link| Original::open(original, link));
    links.iter().map(move |link| original.as_mut()?.picture(link, beside))
}
