//! The interpreter passes over what it cannot read. This tells whether it has had to.

use std::io;

use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::{Array, Dict, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, Pdf};

/// No stream of drawing commands has so many zeros in a row.
const HOLE_BYTES: usize = 512;

fn is_sound(stream: &Stream<'_>) -> bool {
    let packed = stream.raw_data();
    if stream.filters().first() != Some(&Filter::FlateDecode) {
        return !packed.chunks_exact(HOLE_BYTES).any(|chunk| chunk.iter().all(|&byte| byte == 0));
    }
    // Some writers leave out the checksum at the end.
    let unpacked = io::copy(&mut ZlibDecoder::new(&*packed), &mut io::sink());
    unpacked.err().is_none_or(|error| error.kind() == io::ErrorKind::UnexpectedEof)
}

/// Whether its drawing commands are there, and whole.
pub(super) fn is_whole(page: &Page<'_>) -> bool {
    match page.raw().get::<Object>("Contents") {
        Some(Object::Stream(stream)) => is_sound(&stream),
        Some(Object::Array(parts)) => parts.iter::<Stream>().filter(is_sound).count() == parts.raw_iter().count(),
        _ => page.raw().get_ref("Contents").is_none(),
    }
}

/// Whether the file names pages that it does not have.
pub(super) fn lacks_pages(pdf: &Pdf) -> bool {
    let tree = pdf.xref().get::<Dict>(pdf.xref().root_id()).and_then(|catalogue| catalogue.get::<Dict>("Pages"));
    let named = |tree: Dict| tree.get::<usize>("Count").or_else(|| Some(tree.get::<Array>("Kids")?.raw_iter().count()));
    tree.and_then(named).is_some_and(|count| count > pdf.pages().len())
}
