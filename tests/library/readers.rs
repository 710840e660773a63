//! Bytes of a file to text.

use std::io::Write;

use proptest::prelude::*;
use shuyu::input::{self, Corpus, InputError, MAX_FILE_BYTES, MAX_TEXT_BYTES, Source};
use shuyu::text::span::Span;

use crate::{CELLS, FLIGHT, cases, run, run_with};

const TIDES: &[u8] = include_bytes!("../fixtures/tides-gbk.pdf");

fn marked<'a>(source: &'a Source, spans: &[Span]) -> Vec<&'a str> {
    spans.iter().map(|span| span.of(&source.text)).collect()
}

fn headings(source: &Source) -> Vec<Span> {
    source.layout.spans(shuyu::text::layout::Kind::is_heading)
}

pub fn zipped(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_usual_encoding_reads_as_utf8_does() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{FLIGHT}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let rare = format!("{FLIGHT}𠮷");
    let files = [
        (FLIGHT, encoding_rs::GBK.encode(FLIGHT).0.into_owned()),
        (&rare, encoding_rs::GB18030.encode(&rare).0.into_owned()),
        (CELLS, encoding_rs::BIG5.encode(CELLS).0.into_owned()),
        (FLIGHT, utf16(u16::to_le_bytes)),
        (FLIGHT, utf16(u16::to_be_bytes)),
        (FLIGHT, format!("\u{feff}{FLIGHT}").into_bytes()),
    ];
    for (text, bytes) in files {
        assert_eq!(input::read("a.txt", &bytes).unwrap().text, text);
    }
}

#[test]
fn line_endings_change_no_finding() {
    for ending in ["\r\n", "\r"] {
        let (plain, other) = (run(FLIGHT), run(&FLIGHT.replace('\n', ending)));
        assert_eq!((plain.terms(), plain.defined(), plain.chains()), (other.terms(), other.defined(), other.chains()));
    }
}

#[test]
fn markdown_gives_prose_with_its_headings_and_emphasis() {
    let markdown = "# 潮汐\n\n海水的涨落叫做*潮汐*（tide），详见[手册](http://a.example)，\n下同。![图](a.png)\n\n```\nlevel = 1\n```\n\n1. 高潮\n2. 低潮\n";
    let source = input::read("a.md", markdown.as_bytes()).unwrap();
    assert_eq!(
        source.text.trim(),
        "潮汐\n\n海水的涨落叫做潮汐（tide），详见手册，下同。\n\nlevel = 1\n\n1. 高潮\n2. 低潮"
    );
    assert_eq!([&headings(&source), &source.layout.emphasis].map(|spans| marked(&source, spans)), [["潮汐"], ["潮汐"]]);
    assert!(!run_with(source, &Default::default()).terms().contains(&"level"));
}

#[test]
fn the_anchor_of_a_heading_is_not_its_english() {
    let source = input::read("a.md", "# 潮汐 { #tides }\n\n## 集合 {1, 2}\n\n海水的涨落。\n".as_bytes()).unwrap();
    assert_eq!(marked(&source, &headings(&source)), ["潮汐", "集合 {1, 2}"]);
}

#[test]
fn chinese_words_in_backticks_are_stressed_and_code_is_code() {
    let source = input::read("a.md", "`潮差`可以用 `print(\"潮差\")` 和 `range` 算出。".as_bytes()).unwrap();
    assert_eq!(marked(&source, &source.layout.emphasis), ["潮差"]);
    assert_eq!(marked(&source, &source.layout.code), ["print(\"潮差\")", "range"]);
}

#[test]
fn html_gives_what_a_reader_sees() {
    let html = "<title>标签页</title><style>p{}</style><script>if(a<b)x='<p>脚本'</script><h2>潮差</h2><p><b>潮差</b>是\n  水位差 &amp; 落差<ruby>汐<rt>xī</rt></ruby>\
                <table><tr><td><p>大潮</p><td>朔望</table><dl><dt>平潮<dd>水位不变的时段</dl>";
    let source = input::read("a.HTML", html.as_bytes()).unwrap();
    let lines: Vec<&str> = source.text.lines().filter(|line| !line.is_empty()).collect();
    assert_eq!(lines, ["潮差", "潮差是水位差 & 落差汐", "大潮\t朔望", "平潮", "水位不变的时段"]);
    assert_eq!(marked(&source, &headings(&source)), ["潮差"]);
}

#[test]
fn docx_gives_its_text_with_changes_accepted() {
    let styles = r#"<w:styles xmlns:w="w"><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>"#;
    let body = r#"<w:document xmlns:w="w"><w:body><w:p><w:pPr><w:pStyle w:val="1"/></w:pPr><w:r><w:t>潮汐</w:t></w:r></w:p>
        <w:p><w:r><w:rPr><w:b/></w:rPr><w:t>潮</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>差</w:t></w:r><w:del><w:r><w:delText>不</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>是A&amp;B</w:t></w:r></w:ins></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:lastRenderedPageBreak/><w:t>大潮</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>小潮</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
        </w:body></w:document>"#;
    let source = input::read("a.docx", &zipped(&[("word/styles.xml", styles), ("word/document.xml", body)])).unwrap();
    assert_eq!(source.text, "潮汐\n\n潮差是A&B\n\n大潮\t小潮");
    assert_eq!([&headings(&source), &source.layout.emphasis].map(|spans| marked(&source, spans)), [["潮汐"], ["潮差"]]);
    assert_eq!(source.pages, [0, source.text.find("大潮").unwrap() as u32]);
}

#[test]
fn a_pdf_in_a_gbk_cmap_gives_paragraphs_and_pages_without_furniture() {
    let source = input::read("潮汐.pdf", TIDES).unwrap();
    assert_eq!(marked(&source, &headings(&source)), ["认识潮汐"]);
    assert!(source.text.contains("周期性涨落现象。相邻的高潮与低潮之间的水位差称为潮差。"), "{}", source.text);
    assert!(!source.text.contains("讲义") && !source.text.contains(['1', '2']));
    let corpus = Corpus::new(&[Source::plain("前言.txt", "前言").into(), source.into()]).unwrap();
    let places =
        ["前言", "引力", "潮汐表"].map(|word| corpus.place(corpus.text.find(word).unwrap() as u32).to_string());
    assert_eq!(places, ["前言.txt", "潮汐.pdf, §认识潮汐, p. 1", "潮汐.pdf, §认识潮汐, p. 2"]);
}

#[test]
fn a_file_that_cannot_be_read_names_its_cause() {
    let files: [(&[u8], InputError); 9] = [
        (b"", InputError::Empty),
        (b" \r\n", InputError::Empty),
        (include_bytes!("../fixtures/scanned.pdf"), InputError::Scanned),
        (include_bytes!("../fixtures/encrypted.pdf"), InputError::Encrypted),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", InputError::OldOffice),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01", InputError::Picture),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0", InputError::Binary),
        (&zipped(&[("xl/workbook.xml", "<a/>")]), InputError::OtherArchive),
        (b"CAJ\0\x01\0", InputError::Caj),
    ];
    for (bytes, cause) in files {
        assert_eq!(input::read("a.txt", bytes), Err(cause));
    }
    assert_eq!(input::read("a.wps", b"\xd0\xcf\x11\xe0\xa1\xb1"), Err(InputError::Wps));
    assert!(matches!(input::read("a.pdf", b"%PDF-1.4 and no more"), Err(InputError::Damaged(_))));
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(input::read("a.txt", &vec![b'a'; MAX_FILE_BYTES + 1]), Err(InputError::FileTooLarge));
    let half = Source::plain("a.txt", &"a".repeat(MAX_TEXT_BYTES / 2 + 1));
    assert_eq!(Corpus::new(&[half.clone().into(), half.into()]), Err(InputError::TooMuchText));
    // The directory entry is made to declare 1 GB.
    let mut docx = zipped(&[("word/document.xml", "<w:document/>")]);
    let directory = docx.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    docx[directory + 24..directory + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(input::read("a.docx", &docx), Err(InputError::UnpacksTooLarge));
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn marks_stay_ordered_and_on_the_text(
        pieces in prop::collection::vec(prop::sample::select(&["#", " ", "*", "**", "`", "$", "\n", "\n\n", "潮", "。", "- ", "|", "<b>", "</b>", "<h1>", "</h1>", "<pre>", "<td>", "<!--", "![", "](", ")", "&"][..]), 0..40),
        name in prop::sample::select(&["a.md", "a.html"][..]),
    ) {
        let Ok(source) = input::read(name, pieces.concat().as_bytes()) else { return Ok(()) };
        for spans in [&headings(&source), &source.layout.emphasis, &source.layout.code] {
            prop_assert!(spans.iter().all(|span| source.text.get(span.range()).is_some()));
            prop_assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
        run_with(source, &Default::default());
    }
}

#[test]
fn a_cut_off_pdf_gives_some_of_its_text_or_an_error() {
    let read: Vec<_> =
        (8..TIDES.len()).step_by(23).filter_map(|length| input::read("a.pdf", &TIDES[..length]).ok()).collect();
    assert!(!read.is_empty() && read.iter().all(|source| source.text.contains('潮')));
    assert!(matches!(read[0].warnings[..], [input::Warning::Truncated(1..)]));
}
