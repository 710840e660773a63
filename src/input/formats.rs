//! Which reader a file needs. Content decides where it can, and the name where it cannot.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE};

use super::archive::Archive;
use super::{InputError, MAX_FILE_BYTES, Source, epub, html, latex, markdown, notebook, office, pdf, transcripts};

/// How old Office and WPS files begin, and new ones that have a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const CAJ: [&[u8]; 4] = [b"CAJ\0", b"HN\0\0", b"KDH ", b"\xc8\0\0\0"];
const ENCODINGS: [&Encoding; 6] = [UTF_8, UTF_16LE, UTF_16BE, GBK, GB18030, BIG5];

/// What [`read_light`] found.
pub enum Opened {
    Text(Box<Source>),
    /// For [`pdf::read`] and [`read_package`], which the page loads only now.
    Pdf,
    Package,
}

/// Reads a file of any supported format.
pub fn read(name: &str, bytes: &[u8]) -> Result<Source, InputError> {
    match read_light(name, bytes)? {
        Opened::Text(source) => Ok(*source),
        Opened::Pdf => pdf::read(name, bytes.to_vec()),
        Opened::Package => read_package(name, bytes),
    }
}

/// Reads a file that holds other files: a Word or PowerPoint file, an EPUB, a web archive.
pub fn read_package(name: &str, bytes: &[u8]) -> Result<Source, InputError> {
    let source = if infer::archive::is_zip(bytes) {
        let archive = Archive::new(bytes)?;
        if archive.has(epub::CONTAINER) { epub::read(archive)? } else { office::read(archive)? }
    } else {
        html::read(&html::embedded(bytes)?)
    };
    // Programs that transcribe a recording give a Word file.
    let is_plain = source.layout.blocks.iter().all(|block| !block.kind.is_cell()) && source.warnings.is_empty();
    let source = is_plain.then(|| transcripts::read(&source.text)).flatten().unwrap_or(source);
    Source { name: name.to_owned(), ..source }.checked()
}

/// Reads the formats that are text, and tells the others apart.
pub fn read_light(name: &str, bytes: &[u8]) -> Result<Opened, InputError> {
    let extension = name.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase());
    let source = if bytes.len() > MAX_FILE_BYTES {
        return Err(InputError::FileTooLarge);
    } else if bytes.starts_with(b"%PDF-") || (extension == "pdf" && infer::archive::is_pdf(bytes)) {
        return Ok(Opened::Pdf);
    } else if bytes.starts_with(COMPOUND_FILE) && matches!(extension.as_str(), "wps" | "wpt" | "dps" | "et") {
        return Err(InputError::Wps);
    } else if bytes.starts_with(COMPOUND_FILE) || infer::archive::is_rtf(bytes) {
        return Err(InputError::OldOffice);
    } else if CAJ.iter().any(|opening| bytes.starts_with(opening)) {
        return Err(InputError::Caj);
    } else if infer::archive::is_zip(bytes) || html::is_web_archive(bytes) {
        return Ok(Opened::Package);
    } else if infer::image::is_jpeg(bytes) || infer::image::is_png(bytes) || infer::image::is_webp(bytes) {
        return Err(InputError::Picture);
    } else {
        let text = decode(bytes)?;
        match extension.as_str() {
            "md" | "markdown" => markdown::read(&text),
            "html" | "htm" | "xhtml" => html::read(&text),
            "tex" | "ltx" | "latex" => latex::read(&text),
            "ipynb" => notebook::read(&text)?,
            _ if html::is_page(&text) => html::read(&text),
            _ if latex::is_document(&text) => latex::read(&text),
            _ if notebook::is_notebook(&text) => notebook::read(&text)?,
            _ => transcripts::read(&text).unwrap_or(Source { text, ..Source::default() }),
        }
    };
    Source { name: name.to_owned(), ..source }.checked().map(|source| Opened::Text(source.into()))
}

/// The text of a text file. A web page that says it is in a Chinese or Unicode encoding is read in spite of bad bytes.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    // Detection is slow, and 128 KB from the first byte that is not ASCII settle it.
    detector.feed(&bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + (128 << 10))], false);
    let guess = detector.guess(None, chardetng::Utf8Detection::Allow);
    let encoding = html::declared_encoding(bytes).filter(|_| !ENCODINGS.contains(&guess)).unwrap_or(guess);
    let (text, encoding, _) = encoding.decode(bytes);
    let is_binary = text.bytes().filter(|&byte| byte < 9 || (14..26).contains(&byte)).count() * 200 > text.len();
    match is_binary {
        true if infer::is_image(bytes) => Err(InputError::OtherPicture),
        true => Err(InputError::Binary),
        false if ENCODINGS.contains(&encoding) => Ok(text.into_owned()),
        false => Err(InputError::Encoding),
    }
}
