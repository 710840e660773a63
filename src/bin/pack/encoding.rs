//! A file as text for a page in UTF-16: gzipped, and then fifteen bits to a character. That adds a fifteenth to its
//! size, where Base64 adds a third. `unpack` in www/packed/files.js undoes it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

const BITS: u32 = 15;
/// The 32,768 characters from here on mean nothing to HTML, and none is a surrogate.
const FIRST_CHARACTER: u32 = 0x3400;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written to")
}

fn character(bits: u32) -> char {
    char::from_u32(FIRST_CHARACTER + (bits & ((1 << BITS) - 1))).expect("it is below the surrogates")
}

/// The first character says whether the last one's spare bits make up a byte, which is then no part of the file.
pub fn encoded(file: &[u8]) -> String {
    let bytes = gzipped(file);
    let characters = (8 * bytes.len()).div_ceil(BITS as usize);
    let mut text = String::from(character((characters * BITS as usize / 8 - bytes.len()) as u32));
    let (mut waiting, mut count) = (0u32, 0);
    for byte in bytes {
        (waiting, count) = (waiting << 8 | u32::from(byte), count + 8);
        if count >= BITS {
            count -= BITS;
            text.push(character(waiting >> count));
        }
    }
    if count > 0 {
        text.push(character(waiting << (BITS - count)));
    }
    text
}
