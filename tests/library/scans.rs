//! Scans and photos. The ignored tests need the models in $SHUYU_OCR, as scripts/test provides them.

use std::io::Cursor;
use std::sync::LazyLock;

use image::{ImageFormat, Luma, imageops};
use proptest::prelude::*;
use shuyu::input::scan::{self, Models, PageId, Picture, RecognisedLine, RecognisedPage, RecognisedPages, Recogniser};
use shuyu::input::{self, Corpus, InputError, Pages, Runs, Warning, pdf};
use shuyu::text::span::Span;
use shuyu::work::project::Project;

use crate::{cases, run_with};

const SCAN: &[u8] = include_bytes!("../fixtures/kiln-scan.pdf");
const SCREENSHOT: &[u8] = include_bytes!("../fixtures/kiln-screenshot.png");
const KILN_CHANGE: &str = "窑变是指釉色在烧成过程中发生的意外变化。";

static RECOGNISER: LazyLock<Recogniser> = LazyLock::new(|| {
    let file = |name: &str| std::fs::read(format!("{}/{name}", std::env::var("SHUYU_OCR").unwrap())).unwrap().into();
    let (detection, recognition) = (file("PP-OCRv6_det_small.onnx"), file("PP-OCRv6_rec_small.onnx"));
    Recogniser::new(Models { detection, recognition, settings: Vec::new().into() }).unwrap()
});

fn text_of(picture: &Picture) -> Result<String, InputError> {
    let page = RECOGNISER.read(PageId::default(), picture).unwrap().0;
    pdf::of_pictures("a.png", 1, &[(1, page)].into()).map(|source| source.text)
}

#[test]
#[ignore = "needs the models for OCR"]
fn a_scan_gives_paragraphs_a_table_and_strips_without_heads_or_stamps() {
    let file = pdf::File::open(SCAN.to_vec()).unwrap();
    let read =
        |number| (number, RECOGNISER.read(PageId::of(SCAN).page(number), &file.picture(number).unwrap()).unwrap().0);
    let source = file.source("窑.pdf", &file.unread_pages().unwrap().into_iter().map(read).collect()).unwrap();
    for wanted in ["保护它不受烟火污染的耐火容器。\n\n窑变", "\n开片\t釉面因收缩不匀而出现的细密裂纹\n"]
    {
        assert!(source.text.contains(wanted), "{}", source.text);
    }
    assert!(!source.text.contains("讲义") && !source.text.contains("library"), "{}", source.text);
    assert_eq!(source.warnings, [Warning::Recognised(Pages(vec![1, 2, 3]))]);
    let run = run_with(source, &Default::default());
    assert_eq!(run.meaning("窑变"), KILN_CHANGE);
    let pages: Vec<PageId> =
        run.corpus.strips(run.term("匣钵").offers[0].span).iter().map(|strip| strip.page).collect();
    assert_eq!(pages, [1, 2].map(|number| PageId::of(SCAN).page(number)));
}

#[test]
#[ignore = "needs the models for OCR"]
fn a_photo_reads_the_same_whichever_way_it_is_turned_or_slanted() {
    let level = scan::decode(SCREENSHOT).unwrap();
    // Each column is lowered, as a turn of three degrees would lower it.
    let slanted = Picture::from_fn(level.width(), level.height() + 40, |x, y| {
        y.checked_sub(x / 19).and_then(|y| level.get_pixel_checked(x, y)).copied().unwrap_or(Luma([255]))
    });
    for picture in [imageops::rotate90(&slanted), imageops::rotate180(&level), imageops::rotate270(&level), slanted] {
        let text = text_of(&picture).unwrap();
        assert!(text.starts_with("受烟火") && text.contains(KILN_CHANGE), "{text}");
    }
    let blots = pdf::File::open(include_bytes!("../fixtures/scanned.pdf").to_vec()).unwrap().picture(1).unwrap();
    for wordless in [Picture::from_pixel(300, 1, Luma([255])), blots] {
        assert_eq!(text_of(&wordless), Err(InputError::NothingRecognised));
    }
}

#[test]
fn a_scan_whose_only_text_is_a_stamp_is_known_for_one() {
    let read = input::read("a.pdf", SCAN);
    assert!(read == Err(InputError::Scanned) && scan::is_wanted(read.as_ref()));
    assert_eq!(pdf::File::open(SCAN.to_vec()).unwrap().unread_pages().unwrap(), [1, 2, 3]);
}

#[test]
fn only_a_picture_between_the_covers_of_a_book_is_read_unasked() {
    let book = |scanned: Vec<u32>| input::Source {
        pages: vec![0; 40],
        warnings: vec![Warning::Scanned(Pages(scanned))],
        ..Default::default()
    };
    assert!(!scan::is_wanted(Ok(&book(vec![1, 41]))) && scan::is_wanted(Ok(&book(vec![1, 17]))));
}

#[test]
fn a_picture_is_white_where_it_is_transparent_and_one_past_the_limit_is_refused() {
    let mut png = Cursor::new(Vec::new());
    image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([0, 0, 0, 255 * x as u8]))
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    assert_eq!(scan::decode(png.get_ref()).unwrap().into_raw(), [255, 0]);
    let mut jpeg = Cursor::new(Vec::new());
    Picture::new(8, 8).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let mut jpeg = jpeg.into_inner();
    let frame = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert_eq!(scan::decode(&jpeg).err(), Some(InputError::PictureTooLarge));
}

#[test]
fn the_characters_of_the_hubs_model_are_read_as_they_are_written() {
    let yaml = "Global:\n  model_name: a\nPostProcess:\n  name: CTC\n  character_dict:\n  - '!'\n  - ''''\n  - \\\n  - '1'\n  - ~\n  \
                - \u{3000}\n  - 窑\n  - \"\\U0001F6C0\"\nPreProcess:\n  steps:\n  - other\n";
    assert_eq!(scan::alphabet(yaml), ["!", "'", "\\", "1", "~", "\u{3000}", "窑", "🛀"]);
}

#[test]
fn pages_are_chosen_as_people_type_them() {
    let runs = Runs::parse("3～5， 9").unwrap();
    assert_eq!((1..12).filter(|&page| runs.contains(page)).collect::<Vec<_>>(), [3, 4, 5, 9]);
    assert_eq!([Runs::parse("5-3"), Runs::parse("三")], [None, None]);
}

fn any_page() -> impl Strategy<Value = RecognisedPage> {
    let text = prop::sample::select(
        &["素烧是指坯体第一次入窑烧制的工序，它使坯", "体坚固。", "1", "kiln-", "fired", "图1 窑", "𠮷"][..],
    );
    let line = (text, 0..900u16, 0..1200u16, 8..60u16, any::<bool>()).prop_map(|(text, x, y, size, is_turned)| {
        let area = [x, y, x + size * text.chars().count() as u16, y + size];
        RecognisedLine { text: text.to_owned(), area, size: size.into(), is_turned, doubts: vec![0] }
    });
    let page = |lines| RecognisedPage { width: 1000, height: 1400, lines, ..Default::default() };
    prop::collection::vec(line, 0..20).prop_map(page)
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn strips_lie_on_their_own_words_and_outlast_saving(pages in prop::collection::btree_map(1..6u32, any_page(), 1..4)) {
        let pages: RecognisedPages = pages;
        let Ok(source) = pdf::of_pictures("a.png", 5, &pages) else { return Ok(()) };
        let project = Project::of(source);
        prop_assert_eq!(&Project::from_json(&project.to_json()).unwrap(), &project);
        let corpus = Corpus::new(&[input::Source::plain("", "前言").into(), project.sources[0].clone()]).unwrap();
        let strips = corpus.strips(Span::new(0, corpus.text.len()));
        prop_assert_eq!(strips.len(), project.sources[0].strips.len());
        for strip in strips {
            let opening = corpus.text[strip.span.start as usize..].chars().next().unwrap();
            let mut lines = pages.values().flat_map(|page| &page.lines);
            prop_assert!(lines.any(|line| line.area == strip.area && line.text.starts_with(opening)));
            prop_assert_eq!(&strip.doubts, &[strip.span.start]);
        }
    }
}
